use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use croupier::text::counted;
use croupier::word::{Level, MOST_LETTERS, Match};

use super::{Limits, level};
use crate::cli::console::{self, Console, Work};
use crate::cli::options::{Results, Seed};
use crate::cli::{Status, count};

#[derive(Args)]
#[command(after_help = "Example:\n  croupier word match smart perfect -n 10k --seed 1")]
pub struct Arguments {
    /// The level that moves first
    #[arg(value_parser = level_parser())]
    first: Level,
    /// The other
    #[arg(value_parser = level_parser())]
    second: Level,
    /// How many games
    #[arg(short = 'n', long = "count", value_name = "N", value_parser = count::parse, default_value_t = Match::DEFAULT_GAMES)]
    games: u64,
    /// The letters in each word
    #[arg(long, value_name = "N", default_value_t = Match::DEFAULT_LENGTH)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MOST_LETTERS as i64))]
    length: u32,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    results: Results,
}

fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.iter().map(|level| level.name()))
        .try_map(|name| level(&name).ok_or("no such level"))
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { first, second, games, length, seed, limits, results } = arguments;
    let output = results.open([])?;
    let contest = Match::new(first, second, length as usize, seed.or_chosen()?);
    let console = Console::new(Work::Games(games), false);
    let totals = contest.play(games, &limits.solver(&console));
    drop(console);
    if totals.unsettled + totals.guesses > 0 {
        console::say(format_args!(
            "note: first_could_win leaves out {} that could not be settled, and perfect had to guess {}",
            counted(totals.unsettled, "word"),
            counted(totals.guesses, "move"),
        ));
    }
    output.finish(&results.format().report(&totals))?;
    Ok(Status::Done)
}
