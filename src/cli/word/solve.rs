use std::io::Write;
use std::time::Duration;

use anyhow::{Context, anyhow};
use clap::Args;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{Limits, spelled};
use crate::cards::text::excerpt;
use crate::cli::options::Results;
use crate::cli::output::Output;
use crate::cli::{Status, report};
use crate::corpus::{self, Access, Input, Source, lines};
use crate::records::{Error, Format};
use crate::word::{self, Player, Solver, Unsettled, WordError};

/// Words are first tried side by side for this long. Those that need more then get every thread in turn.
const FIRST_TRY: Duration = Duration::from_millis(50);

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

    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    results: Results,
}

pub type Answer = Result<(Player, Vec<usize>), Unsettled>;

/// A chunk's words up to the first bad line, and their answers so far.
#[derive(Default)]
struct Tried {
    words: Vec<(Vec<u8>, Answer)>,
    lines: u64,
    fault: Option<anyhow::Error>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { words, moves, limits, results } = arguments;
    let input = if words.is_empty() || words == ["-"] {
        Input::Stdin
    } else {
        Input::Typed(words.join("\n").into_bytes())
    };
    let (file, mut output) = (input.name(), Output::open(results.text_file()?, [&input])?);
    let (solver, threads) = (limits.solver(), limits.threads.count());
    let hasty = solver.clone().threads(1).time_limit(FIRST_TRY.min(limits.time_limit));
    let names = ["word", "winner", "moves", "reason"]
        .into_iter()
        .filter(|&field| moves || field != "moves")
        .collect_vec();
    if results.format == Format::Csv {
        output.write_all(report::csv(&names, []).as_bytes()).map_err(Error::Write)?;
    }

    let access = Access {
        map: false,
        threads,
        chunk_size: 4 << 10,
        longest_line: word::MOST_LETTERS + lines::LONGEST,
    };
    let mut source = Source::open(input, access).map_err(|cause| Error::read(&file, cause))?;
    let (mut lines, mut status) = (0, Status::Done);
    corpus::in_order(
        threads,
        |stop| source.next(stop).transpose(),
        |chunk, tried: &mut Tried| {
            tried.fault = chunk
                .map_err(anyhow::Error::from)
                .and_then(|chunk| try_lines(&chunk, access, tried, |word| solve(&hasty, word, moves)))
                .err()
        },
        |tried| {
            let mut text = String::new();
            for (word, mut answer) in tried.words.drain(..) {
                if answer == Err(Unsettled::TimeLimit) {
                    output.write_all(std::mem::take(&mut text).as_bytes()).map_err(Error::Write)?;
                    answer = solve(&solver, &word, moves);
                }
                status = if answer.is_ok() { status } else { Status::Failed };
                text += &match results.format {
                    Format::Text => line(answer),
                    Format::Csv => report::csv_record(&names, &fields(&word, answer, moves)),
                    Format::Json => format!("{}\n", fields(&word, answer, moves)),
                };
            }
            output.write_all(text.as_bytes()).map_err(Error::Write)?;
            lines += std::mem::take(&mut tried.lines);
            tried.fault.take().map_or(Ok(()), |fault| Err(fault.context(format!("{file}:{lines}"))))
        },
    )?;
    output.finish("")?;
    Ok(status)
}

fn try_lines(
    chunk: &[u8],
    access: Access,
    tried: &mut Tried,
    solve: impl Fn(&[u8]) -> Answer,
) -> anyhow::Result<()> {
    for line in lines::split(chunk) {
        tried.lines += 1;
        let word = if line.len() > access.longest_line {
            Err(WordError::TooLong)
        } else {
            word::letters(&String::from_utf8_lossy(line))
        };
        let word = word.with_context(|| anyhow!("\"{}\"", excerpt(line)))?;
        if !word.is_empty() {
            let answer = solve(&word);
            tried.words.push((word, answer));
        }
    }
    Ok(())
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
