use clap::Args;
use croupier::text::counted;
use croupier::{Format, Hand, HandRange, Input, RangeListing};

use super::figures::percent;
use super::options::Results;
use super::{Status, files, grid};

#[derive(Args)]
#[command(after_help = "\
A range is words such as AhKh, AKs, AKo, AK, TT+, A2s+, 66-, 99-22, A5s-A2s, Ax, 15%, 5%-15% and random.
!KK takes hands out again. Weights are AA:0.5, AA:50%, AA@50, [50]AA,KK[/50] or 0.5(AA,KK).

Examples:
  croupier range 'TT+, AQs+, AKo:0.5'
  croupier range '15%, !AA' --dead Ah7c2d
  croupier range @button.txt --format csv")]
pub struct Arguments {
    /// The range; or @FILE to read it from a file, and @- from standard input
    #[arg(value_name = "TEXT")]
    text: String,

    /// Cards that are out of play
    #[arg(long, value_name = "CARDS", value_parser = Hand::parse_board)]
    dead: Option<Hand>,

    #[command(flatten)]
    results: Results,
}

/// Returns the file that an `@FILE` argument names, or `None` if the argument is a literal range.
pub fn file(argument: &str) -> Option<Input> {
    argument.strip_prefix('@').filter(|path| !path.is_empty()).map(|path| files::input(path.as_ref()))
}

pub fn read(argument: &str) -> anyhow::Result<HandRange> {
    Ok(match file(argument) {
        Some(file) => HandRange::read(file)?,
        None => argument.parse()?,
    })
}

pub fn run(Arguments { text, dead, results }: Arguments) -> anyhow::Result<Status> {
    let dead = dead.unwrap_or_default();
    let listing = read(&text)?.list(dead)?;
    let output = results.open(&file(&text))?;
    let report = match results.format() {
        Format::Text => {
            let RangeListing { combinations, share, hands, .. } = &listing;
            let counted = counted(*combinations as u64, "combination");
            let by_weight = if hands.iter().any(|hand| hand.weight < 1.0) { " by weight" } else { "" };
            let grid = grid::of_range(hands, dead, output.is_terminal());
            format!("{counted}, {} of all hands{by_weight}\n\n{grid}", percent(*share, 1))
        }
        format => format.report(&listing),
    };
    output.finish(&report)?;
    Ok(Status::Done)
}
