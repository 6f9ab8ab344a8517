use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use croupier::text::counted;
use croupier::{Classifier, FullHouse, Input, Rules};

use super::choices::{self, one_of};
use super::{Status, console, files, options};

#[derive(Args)]
#[command(after_help = "\
After each fifth card it names the hand. 0 or the end of the input ends it.

Example:
  printf '%s\\n' 2s 5s 4s 3s 6s 0 | croupier classify")]
pub struct Arguments {
    /// A file of cards, one a line [default: standard input]
    file: Option<OsString>,

    /// How hands are ranked. Under ace-high, A-2-3-4-5 is not a straight
    #[arg(long, default_value = "ace-high", value_parser = one_of::<Rules>(choices::RULES))]
    rules: Rules,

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
    let held =
        Classifier::new(arguments.rules, arguments.full_house).converse(input, &mut output, |held| {
            if is_typed {
                write!(io::stderr(), "Card {} of 5 (0 ends): ", held.len() + 1).ok();
            }
        })?;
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
