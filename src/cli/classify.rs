use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use croupier::text::counted;
use croupier::{Classifier, FullHouse, Hand, Input, Rules};

use super::choices::{self, one_of};
use super::console::{self, Console, Work};
use super::{Status, files, options};

#[derive(Args)]
#[command(after_help = "\
After each fifth card it names the hand. 0 or the end of the input ends it.

Example:
  printf '%s\\n' 2s 5s 4s 3s 6s 0 | croupier classify")]
pub struct Arguments {
    /// A file of cards, one a line [default: standard input]
    file: Option<OsString>,

    /// How hands are ranked. Under ace-high, A-2-3-4-5 is not a straight [default: ace-high]
    #[arg(long, value_parser = one_of::<Rules>(choices::RULES))]
    rules: Option<Rules>,

    /// Whether a full house is three and two of a rank, or of a suit as one wording of the exercise has it
    #[arg(long, value_parser = one_of::<FullHouse>(choices::FULL_HOUSE), default_value = choices::default::<FullHouse>(choices::FULL_HOUSE), value_name = "BY")]
    full_house: FullHouse,

    /// Write the answers to a file, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let input = arguments.file.as_deref().map_or(Input::Stdin, files::input);
    let mut output = options::open_text(arguments.output.as_deref(), [&input])?;
    let is_typed = matches!(input, Input::Stdin) && io::stdin().is_terminal();
    let prompt = |held: Hand| {
        if is_typed {
            write!(io::stderr(), "Card {} of 5 (0 ends): ", held.len() + 1).ok();
        }
    };
    let mut console = Console::new(Work::Bytes(None), true);
    console.notes_wheel = arguments.rules.is_none();
    let classifier = Classifier::new(arguments.rules.unwrap_or(Rules::AceHigh), arguments.full_house);
    let held = classifier.converse_with_events(input, &mut output, prompt, |event| console.hear(event))?;
    if is_typed {
        console::say("");
    }
    if !held.is_empty() {
        console::say(format_args!(
            "note: the last hand is unfinished, with {}: {held}",
            counted(held.len() as u64, "card")
        ));
    }
    output.finish("")?;
    Ok(Status::Done)
}
