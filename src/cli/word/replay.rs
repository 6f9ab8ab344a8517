use clap::Args;
use croupier::Format;
use croupier::word::{Player, Replay, ReplayStep};

use super::in_word;
use crate::cli::Status;
use crate::cli::options::Results;

#[derive(Args)]
#[command(after_help = "Example:\n  croupier word replay poker 1 1 1")]
pub struct Arguments {
    /// The word at the start
    word: String,
    /// Each move in turn
    #[arg(value_name = "POSITION")]
    positions: Vec<usize>,
    #[command(flatten)]
    results: Results,
}

pub fn run(Arguments { word, positions, results }: Arguments) -> anyhow::Result<Status> {
    let replay = Replay::new(&word, &positions).map_err(|error| in_word(&word, error))?;
    let outcome = ["word", "winner"];
    results.open([])?.finish(&match results.format() {
        Format::Text => text(&replay),
        format @ Format::Csv if replay.steps.is_empty() => {
            format.header(&outcome) + &format.record(&outcome, &replay)
        }
        format => format.report(&replay),
    })?;
    Ok(Status::Done)
}

fn text(Replay { word, winner, steps, .. }: &Replay) -> String {
    let lines = steps.iter().map(|ReplayStep { player, position, letter, left, .. }| {
        format!("{left:0$}  {player} deletes {letter} at {position}\n", word.len().min(80))
    });
    format!("{word}\n{}{}\n", lines.collect::<String>(), winner.map_or("unfinished", Player::name))
}
