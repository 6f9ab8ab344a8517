//! `croupier word`.

mod play;
pub mod solve;

use std::time::Duration;

use anyhow::{Context, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use serde_json::json;

use super::console::{self, Console, Work};
use super::options::{Results, Seed, Threads};
use super::output::Output;
use super::{Status, count, report};
use crate::cards::text::excerpt;
use crate::records::{Event, Format};
use crate::word::{self, Level, Match, Solver};

#[derive(Args)]
#[command(after_help = "\
Two players take turns deleting one letter of a word. Whoever leaves it strictly increasing wins.
Positions count from 1, in the word as it then stands.

Examples:
  croupier word solve bad aaa --moves
  croupier word play")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Say who wins with perfect play
    Solve(solve::Arguments),
    /// Play against the computer, or another person
    Play(play::Arguments),
    /// Show each step of a game, and who won
    #[command(after_help = "Example:\n  croupier word replay poker 1 1 1")]
    Replay {
        /// The word at the start
        word: String,
        /// Each move in turn
        #[arg(value_name = "POSITION")]
        positions: Vec<usize>,
        #[command(flatten)]
        results: Results,
    },
    /// Play one level against another, on random words
    #[command(after_help = "Example:\n  croupier word match smart perfect -n 10k --seed 1")]
    Match {
        /// The level that moves first
        #[arg(value_parser = level_parser())]
        first: Level,
        /// The other
        #[arg(value_parser = level_parser())]
        second: Level,
        /// How many games
        #[arg(short = 'n', long = "count", value_name = "N", value_parser = count::parse, default_value = "1000")]
        games: u64,
        /// The letters in each word
        #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..=word::MOST_LETTERS as i64))]
        length: u32,
        #[command(flatten)]
        seed: Seed,
        #[command(flatten)]
        limits: Limits,
        #[command(flatten)]
        results: Results,
    },
    /// Print a longest strictly increasing subsequence
    #[command(after_help = "Example:\n  croupier word lis croupier")]
    Lis {
        /// Letters from a to z
        word: String,
        #[command(flatten)]
        results: Results,
    },
}

fn level(name: &str) -> Option<Level> {
    Level::ALL.iter().copied().find(|level| level.name() == name)
}

fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.iter().map(|level| level.name()))
        .try_map(|name| level(&name).ok_or("no such level"))
}

#[derive(Args)]
struct Limits {
    /// How long to search one word
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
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
    fn solver(&self) -> Solver {
        Solver::new()
            .time_limit(self.time_limit)
            .memo_bytes((self.memo as usize).saturating_mul(1 << 20))
            .threads(self.threads.count())
    }
}

fn letters(text: &str) -> anyhow::Result<Vec<u8>> {
    word::letters(text).with_context(|| format!("\"{}\"", excerpt(text.as_bytes())))
}

fn spelled(letters: &[u8]) -> String {
    letters.iter().copied().map(char::from).collect()
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let (results, report) = match arguments.command {
        Command::Solve(arguments) => return solve::run(arguments),
        Command::Play(arguments) => return play::run(arguments),
        Command::Replay { word, positions, results } => {
            let report = replay(letters(&word)?, &positions, results.format)?;
            (results, report)
        }
        Command::Lis { word, results } => {
            let report = lis(&letters(&word)?, results.format);
            (results, report)
        }
        Command::Match { first, second, games, length, seed, limits, results } => {
            let (output, seed) = (Output::open(results.text_file()?, [])?, seed.or_chosen()?);
            let console = Console::new(Work::Games(games), false);
            let totals = Match::new(first, second, length as usize, seed).play_with_progress(
                games,
                &limits.solver(),
                &|done| console.hear(Event::Progress(done)),
            );
            drop(console);
            if totals.unsettled + totals.guesses > 0 {
                let (words, moves) =
                    (report::counted(totals.unsettled, "word"), report::counted(totals.guesses, "move"));
                console::say(format_args!(
                    "note: first_could_win leaves out {words} that could not be settled, and perfect had to guess {moves}"
                ));
            }
            let fields = json!({"games": totals.games, "first_wins": totals.first_wins, "second_wins": totals.second_wins, "first_could_win": totals.first_could_win});
            output.finish(&report::totals(&fields, results.format))?;
            return Ok(Status::Done);
        }
    };
    Output::open(results.text_file()?, [])?.finish(&report)?;
    Ok(Status::Done)
}

fn lis(word: &[u8], format: Format) -> String {
    let positions = word::longest_increasing(word);
    let subsequence: String = positions.iter().map(|&at| char::from(word[at])).collect();
    match format {
        Format::Text => subsequence + "\n",
        _ => report::totals(
            &json!({"word": spelled(word), "subsequence": subsequence, "positions": positions.iter().map(|at| at + 1).collect::<Vec<_>>()}),
            format,
        ),
    }
}

fn replay(mut word: Vec<u8>, positions: &[usize], format: Format) -> anyhow::Result<String> {
    let (start, mut steps) = (spelled(&word), Vec::new());
    for (&position, number) in positions.iter().zip(1..) {
        if word::is_increasing(&word) {
            bail!("move {number}: the game is already over, at \"{}\"", excerpt(&word));
        } else if !(1..=word.len()).contains(&position) {
            bail!("move {number}: \"{}\" has positions 1 to {}, not {position}", excerpt(&word), word.len());
        }
        let (player, letter) = (["second", "first"][number % 2], char::from(word.remove(position - 1)));
        steps.push(json!({"player": player, "position": position, "letter": letter, "left": spelled(&word)}));
    }
    let winner = if word::is_increasing(&word) { ["second", "first"][steps.len() % 2] } else { "unfinished" };
    Ok(match format {
        Format::Text => {
            let lines = steps.iter().map(|step| {
                ["left", "player", "letter", "position"].map(|field| report::plain(&step[field]))
            });
            let lines = lines.map(|[left, player, letter, position]| {
                format!("{left:0$}  {player} deletes {letter} at {position}\n", start.len().min(80))
            });
            format!("{start}\n{}{winner}\n", lines.collect::<String>())
        }
        Format::Csv if steps.is_empty() => report::totals(&json!({"word": start, "winner": winner}), format),
        _ => report::with_list(&json!({"word": start, "winner": winner, "steps": steps}), "steps", format),
    })
}
