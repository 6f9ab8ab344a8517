use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;

use super::output::Output;
use super::{Status, console, options, report};
use crate::cards::text;
use crate::corpus::{Access, Input, Source, Stop, lines};
use crate::dealing::{Classifier, FullHouse, Reply};
use crate::ranking::Rules;
use crate::records::{Error, Fault};

#[derive(Args)]
#[command(after_help = "\
After each fifth card it names the hand. 0 or the end of the input ends it.

Example:
  printf '%s\\n' 2s 5s 4s 3s 6s 0 | croupier classify")]
pub struct Arguments {
    /// A file of cards, one a line [default: standard input]
    file: Option<OsString>,

    /// How hands are ranked
    #[arg(long, default_value = "ace-high", value_parser = options::rules_parser())]
    rules: Rules,

    /// What makes a full house
    #[arg(long, value_enum, default_value_t, value_name = "BY")]
    full_house: FullHouse,

    /// Write the answers to a file, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let input = arguments.file.as_ref().map_or(Input::Stdin, options::input);
    let mut output = Output::open(arguments.output.as_deref(), [&input])?;
    let mut classifier = Classifier::new(arguments.rules, arguments.full_house);
    converse(input, &mut classifier, &mut output)?;
    let held = classifier.held();
    if !held.is_empty() {
        console::say(format_args!(
            "note: the last hand is unfinished, with {}: {held}",
            report::counted(held.len() as u64, "card")
        ));
    }
    output.finish("")?;
    Ok(Status::Done)
}

fn converse(input: Input, classifier: &mut Classifier, output: &mut Output) -> Result<(), Error> {
    let (file, is_typed) = (input.name(), matches!(input, Input::Stdin) && io::stdin().is_terminal());
    let prompt = |classifier: &Classifier| {
        if is_typed {
            write!(io::stderr(), "Card {} of 5 (0 ends): ", classifier.held().len() + 1).ok();
        }
    };
    let unreadable = |cause| Error::read(&file, cause);

    prompt(classifier);
    let mut source = Source::open(input, Access::on_threads(1)).map_err(unreadable)?;
    let mut number = 0;
    while let Some(chunk) = source.next(&Stop::default()).map_err(unreadable)? {
        for line in lines::split(&chunk) {
            number += 1;
            if line.len() > lines::LONGEST {
                return Err(Error::line(&file, number, Fault::TooLong(text::excerpt(line))));
            }
            match classifier.answer(&String::from_utf8_lossy(line)) {
                Reply::Goodbye => return Ok(()),
                Reply::Silence => {}
                reply => output.write_all(format!("{reply}\n").as_bytes()).map_err(Error::Write)?,
            }
        }
        prompt(classifier);
    }
    if is_typed {
        console::say("");
    }
    Ok(())
}
