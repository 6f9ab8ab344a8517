use std::collections::BTreeMap;
use std::io::Write;

use clap::Args;
use croupier::word::Solution;
use croupier::{BadLine, Event, FileError, Format, Input, OnError, Output};
use itertools::Itertools;

use super::Limits;
use crate::cli::Status;
use crate::cli::choices::{self, one_of};
use crate::cli::console::{self, Console, Work};
use crate::cli::options::Results;

#[derive(Args)]
#[command(after_help = "\
It prints first or second, or unknown and the reason; it never guesses. After an unknown it exits 2.

Example:
  croupier word solve bad aaa --moves")]
pub struct Arguments {
    /// Words of letters from a to z [default: one a line from standard input]
    #[arg(value_name = "WORD")]
    words: Vec<String>,

    /// Also list every winning first move
    #[arg(long)]
    moves: bool,

    /// What to do about a line that is no word
    #[arg(long, value_parser = one_of::<OnError>(choices::ON_ERROR), default_value = choices::default::<OnError>(choices::ON_ERROR), value_name = "ACTION")]
    on_error: OnError,

    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    results: Results,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { words, moves, on_error, limits, results } = arguments;
    let one_a_line = || words.iter().map(|word| word.replace(['\n', '\r'], " ") + "\n").join("");
    let input = if words.is_empty() || words == ["-"] {
        Input::Stdin
    } else {
        Input::Typed(one_a_line().into_bytes())
    };
    let is_written =
        |&field: &&str| (moves || field != "moves") && (on_error == OnError::Mark || field != "error");
    let fields = ["word", "winner", "moves", "reason", "error"].into_iter().filter(is_written).collect_vec();
    let mut output = results.open([&input])?;
    write(&mut output, &results.format().header(&fields))?;

    let mut answers =
        SolutionWriter { format: results.format(), fields, on_error, errors: 0, status: Status::Done };
    let searching = Console::new(Work::Positions, false);
    limits.solver(&searching).solve_list(input, moves, |some| {
        searching.clear();
        let mut text = String::new();
        let worded =
            some.into_iter().try_for_each(|answer| answers.record(answer).map(|record| text += &record));
        write(&mut output, &text)?;
        Ok(worded?)
    })?;
    console::total_bad_lines(answers.errors, on_error);
    output.finish("")?;
    Ok(answers.status)
}

fn write(output: &mut Output, text: &str) -> Result<(), FileError> {
    output.write_all(text.as_bytes()).and_then(|()| output.flush()).map_err(FileError::Write)
}

struct SolutionWriter {
    format: Format,
    fields: Vec<&'static str>,
    on_error: OnError,
    errors: u64,
    status: Status,
}

impl SolutionWriter {
    fn record(&mut self, answer: Result<Solution, BadLine>) -> Result<String, BadLine> {
        match answer {
            Ok(solution) => {
                self.status = if solution.winner.is_ok() { self.status } else { Status::Failed };
                Ok(if self.format == Format::Text {
                    text(&solution)
                } else {
                    self.format.record(&self.fields, &solution)
                })
            }
            Err(bad) if self.on_error == OnError::Stop => Err(bad),
            Err(bad) => {
                self.errors += 1;
                if self.errors <= Event::REPORTED_BAD_LINES as u64 {
                    console::say(&bad);
                }
                Ok(match self.format {
                    _ if self.on_error == OnError::Skip => String::new(),
                    Format::Text => "Error.\n".to_owned(),
                    format => format.record(&self.fields, &BTreeMap::from([("error", bad.cause())])),
                })
            }
        }
    }
}

fn text(Solution { winner, moves, .. }: &Solution) -> String {
    match winner {
        Ok(winner) => {
            format!("{winner}{}\n", moves.iter().flatten().map(|position| format!(" {position}")).join(""))
        }
        Err(reason) => format!("unknown: {reason}\n"),
    }
}
