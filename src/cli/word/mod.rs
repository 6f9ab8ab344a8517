//! `croupier word`.

mod contest;
mod lis;
mod play;
mod replay;
mod solve;

use std::time::Duration;

use clap::{Args, Subcommand};
use croupier::text::excerpt;
use croupier::word::{Level, Solver, WordError};

use super::Status;
use super::console::Console;
use super::figures::seconds_text;
use super::options::Threads;

#[derive(Args)]
#[command(after_help = "\
Two players take turns deleting one letter of a word. Whoever leaves it strictly increasing wins.
Positions count from 1, in the word as it then stands.

Examples:
  croupier word solve bad aaa --moves
  croupier word play")]
pub struct Arguments {
    #[command(subcommand)]
    command: WordCommand,
}

#[derive(Subcommand)]
enum WordCommand {
    /// Say who wins with perfect play
    Solve(solve::Arguments),
    /// Play against the computer, or another person
    Play(play::Arguments),
    /// Show each step of a game, and who won
    Replay(replay::Arguments),
    /// Play one level against another, on random words
    Match(contest::Arguments),
    /// Print a longest strictly increasing subsequence
    Lis(lis::Arguments),
}

fn level(name: &str) -> Option<Level> {
    Level::ALL.iter().copied().find(|level| level.name() == name)
}

#[derive(Args)]
struct Limits {
    /// How long to search one word
    #[arg(long, value_name = "SECONDS", default_value = seconds_text(Solver::DEFAULT_TIME_LIMIT), value_parser = seconds)]
    time_limit: Duration,

    /// The most memory for the search's memo
    #[arg(long, value_name = "MIB", default_value_t = 256)]
    memo: u32,

    #[command(flatten)]
    threads: Threads,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write a number of seconds, such as 60 or 0.5")
}

impl Limits {
    fn solver(&self, console: &Console) -> Solver {
        Solver::new()
            .time_limit(self.time_limit)
            .memo_bytes((self.memo as usize).saturating_mul(1 << 20))
            .run(&console.follow(self.threads.run()))
    }
}

/// Adds `word` to an error whose message would not otherwise identify it.
fn in_word(word: &str, error: WordError) -> anyhow::Error {
    match error {
        WordError::NotALetter(_) | WordError::TooLong => {
            anyhow::anyhow!("\"{}\": {error}", excerpt(word.as_bytes()))
        }
        _ => error.into(),
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    match arguments.command {
        WordCommand::Solve(arguments) => solve::run(arguments),
        WordCommand::Play(arguments) => play::run(arguments),
        WordCommand::Replay(arguments) => replay::run(arguments),
        WordCommand::Match(arguments) => contest::run(arguments),
        WordCommand::Lis(arguments) => lis::run(arguments),
    }
}
