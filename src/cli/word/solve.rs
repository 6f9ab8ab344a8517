use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anyhow::bail;
use clap::Args;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Limits, spelled};
use crate::cards::text::excerpt;
use crate::cli::console::{self, Console, Work};
use crate::cli::options::Results;
use crate::cli::output::Output;
use crate::cli::{Status, report};
use crate::corpus::{self, Access, Input, Source, lines};
use crate::records::{Error, Format, OnError};
use crate::word::{self, Player, Solver, Unsettled, WordError};

/// Words are first tried side by side for this long. Those that need more then get every thread in turn.
const FIRST_TRY: Duration = Duration::from_millis(50);
const LONGEST_LINE: usize = word::MOST_LETTERS + lines::LONGEST;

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
    #[arg(long, value_enum, default_value_t, value_name = "ACTION")]
    on_error: OnError,

    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    results: Results,
}

pub type Answer = Result<(Player, Vec<usize>), Unsettled>;

/// A line of the input.
enum Tried {
    Blank,
    /// With its answer so far.
    Word(Vec<u8>, Answer),
    Bad(String),
    /// A bad line that may have been cut in two, so that no run goes on past it.
    Endless(String),
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { words, moves, on_error, limits, results } = arguments;
    let are_arguments = !words.is_empty() && words != ["-"];
    let one_a_line = || words.iter().map(|word| word.replace(['\n', '\r'], " ") + "\n").join("");
    let input = if are_arguments { Input::Typed(one_a_line().into_bytes()) } else { Input::Stdin };
    let (file, mut output) = (input.name(), Output::open(results.text_file()?, [&input])?);
    let (solver, threads) = (limits.solver(), limits.threads.count());
    let hasty = solver.clone().threads(1).time_limit(FIRST_TRY.min(limits.time_limit));
    let names = ["word", "winner", "moves", "reason", "error"]
        .into_iter()
        .filter(|&field| (moves || field != "moves") && (on_error == OnError::Mark || field != "error"))
        .collect_vec();
    if results.format == Format::Csv {
        output.write_all(report::csv(&names, []).as_bytes()).map_err(Error::Write)?;
    }
    let record = |text: String, fields: Value| match results.format {
        Format::Text => text,
        Format::Csv => report::csv_record(&names, &fields),
        Format::Json => format!("{fields}\n"),
    };

    let access = Access { map: false, threads, chunk_size: 4 << 10, longest_line: LONGEST_LINE };
    let mut source = Source::open(input, access).map_err(|cause| Error::read(&file, cause))?;
    let (mut lines, mut errors, mut status, mut output) = (0, 0, Status::Done, BufWriter::new(output));
    corpus::in_order(
        threads,
        |stop| source.next(stop).transpose(),
        |chunk, tried: &mut Option<io::Result<Vec<Tried>>>| {
            let try_line = |line: &[u8]| try_line(line, are_arguments, |word| solve(&hasty, word, moves));
            *tried = Some(chunk.map(|chunk| lines::split(&chunk).map(try_line).collect()))
        },
        |tried| {
            for tried in
                tried.take().transpose().map_err(|cause| Error::read(&file, cause))?.into_iter().flatten()
            {
                lines += 1;
                let text = match tried {
                    Tried::Blank => continue,
                    Tried::Word(word, mut answer) => {
                        if answer == Err(Unsettled::TimeLimit) {
                            output.flush().map_err(Error::Write)?;
                            answer = solve(&solver, &word, moves);
                        }
                        status = if answer.is_ok() { status } else { Status::Failed };
                        record(line(answer.clone()), fields(&word, answer, moves))
                    }
                    Tried::Bad(cause) if on_error != OnError::Stop => {
                        errors += 1;
                        if errors <= 10 {
                            console::say(format_args!("{file}:{lines}: {cause}"));
                        }
                        if on_error == OnError::Skip {
                            continue;
                        }
                        record("Error.\n".to_owned(), json!({"error": cause}))
                    }
                    Tried::Bad(cause) | Tried::Endless(cause) => bail!("{file}:{lines}: {cause}"),
                };
                output.write_all(text.as_bytes()).map_err(Error::Write)?;
            }
            Ok(output.flush().map_err(Error::Write)?)
        },
    )?;
    Console::new(Work::Games(0), true).close(errors, on_error);
    output.into_inner().map_err(|failure| Error::Write(failure.into_error()))?.finish("")?;
    Ok(status)
}

/// A blank line of a list is passed over, but an empty argument is the empty word.
fn try_line(line: &[u8], is_argument: bool, solve: impl Fn(&[u8]) -> Answer) -> Tried {
    let cause = |error: WordError| format!("\"{}\": {error}", excerpt(line));
    match word::letters(&String::from_utf8_lossy(line)) {
        _ if line.len() > LONGEST_LINE => Tried::Endless(cause(WordError::TooLong)),
        Ok(word) if word.is_empty() && !is_argument => Tried::Blank,
        Ok(word) => {
            let answer = solve(&word);
            Tried::Word(word, answer)
        }
        Err(error) => Tried::Bad(cause(error)),
    }
}

/// Without `moves`, the list of them is left empty.
pub fn solve(solver: &Solver, word: &[u8], moves: bool) -> Answer {
    match moves {
        true => solver
            .winning_moves(word)
            .map(|moves| (if moves.is_empty() { Player::Second } else { Player::First }, moves)),
        false => solver.winner(word).map(|winner| (winner, Vec::new())),
    }
}

pub fn fields(word: &[u8], answer: Answer, moves: bool) -> Value {
    let mut fields =
        json!({"word": spelled(word), "winner": answer.as_ref().map_or("unknown", |answer| answer.0.name())});
    if moves {
        fields["moves"] = answer
            .as_ref()
            .ok()
            .map(|answer| answer.1.iter().map(|position| position + 1).collect_vec())
            .into();
    }
    if let Err(reason) = answer {
        fields["reason"] = reason.to_string().into();
    }
    fields
}

fn line(answer: Answer) -> String {
    match answer {
        Ok((winner, moves)) => {
            moves.iter().fold(winner.to_string(), |line, position| line + &format!(" {}", position + 1))
                + "\n"
        }
        Err(reason) => format!("unknown: {reason}\n"),
    }
}
