mod text;

use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use clap::Args;
use croupier::{DealError, Format, LeastHand, Sample, Simulation};

use super::console::{self, Console, Work};
use super::options::{Results, Seed, Threads, share};
use super::table::Seated;
use super::{Status, chart, count};

#[derive(Args)]
#[command(after_help = "\
The counts are those of `deal` with the same options and as many seats.

Examples:
  croupier stats --hold AhKh --board 3 --exact             what does it flop?
  croupier stats --hold 7c7d --dead Kh9s2d --exact         drawing three to a pair
  croupier stats --game holdem --seats 9 --chart wins.svg  what wins at nine seats?
  croupier stats --game holdem --seats 9 --at-least AsAhAdJcJd --precision 0.01%")]
pub struct Arguments {
    /// How many deals, such as 1000, 1e6 or 1M
    #[arg(short = 'n', long = "count", value_name = "N", value_parser = count::parse, default_value_t = Sample::DEFAULT_DEALS)]
    count: u64,

    /// Count every deal once instead, if that takes under a minute
    #[arg(long, conflicts_with_all = ["count", "seed", "skip"])]
    exact: bool,

    /// Deal until every 95% interval is within this of its share, such as 0.01%
    #[arg(long, value_name = "P", value_parser = share, conflicts_with_all = ["count", "exact"])]
    precision: Option<f64>,

    #[command(flatten)]
    seated: Seated,

    /// Count the seats that hold this or better: a category, royal_flush, five cards, or ranks such as JJ
    #[arg(long, value_name = "HAND")]
    at_least: Option<LeastHand>,

    #[command(flatten)]
    seed: Seed,

    /// Start at this deal, from 0
    #[arg(long, value_name = "K", value_parser = count::parse, default_value = "0")]
    skip: u64,

    /// Draw the shares, on a log scale
    #[arg(long, value_name = "FILE.svg", value_parser = chart::path)]
    chart: Option<PathBuf>,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { count, exact, precision, seated, at_least, seed, skip, chart, results, threads } =
        arguments;
    ensure!(count > 0, "statistics need at least one deal");
    let (inputs, table) = (seated.files(), seated.table(Some(1))?);
    let simulation = at_least.into_iter().try_fold(Simulation::new(table.clone())?, Simulation::at_least)?;
    precision.map(|precision| simulation.shortfall(&[], precision)).transpose()?;
    let output = results.open(&inputs)?;
    let chart = chart::open(chart.as_deref(), &results, &inputs)?;

    let seed = if exact { None } else { Some(seed.or_chosen()?) };
    let deals = match precision {
        // This is the worst case: a share of 50% needs the most deals.
        Some(precision) => (0.98 / precision).powi(2) as u64,
        None if exact => table.every_deal().map_err(suggest_sampling)?.count(),
        None => count,
    };
    let console = Console::new(Work::Deals(deals), false);
    let simulation = simulation.run(&console.follow(threads.run()));
    let stats = match (seed, precision) {
        (None, _) => simulation.exact().map_err(suggest_sampling)?,
        (Some(seed), None) => simulation.sample(Sample::of(count).seed(seed).skip(skip))?,
        (Some(seed), Some(precision)) => simulation.sample_to(seed, skip, precision)?,
    };
    drop(console);
    if precision.is_some() {
        console::say(format_args!("note: -n {} in place of --precision repeats this run", stats.deals));
    }

    if let Some(file) = chart {
        file.finish(&chart::shares(&stats, &text::heading(&stats))?)?;
    }
    let report = match results.format() {
        Format::Text => text::report(&stats, output.is_terminal()),
        format => format.report(&stats),
    };
    output.finish(&report)?;
    Ok(Status::Done)
}

fn suggest_sampling(error: DealError) -> anyhow::Error {
    match error {
        DealError::Countless | DealError::TooMany(_) => {
            anyhow!("{error}: sample them instead, with -n 100M or --precision 0.01% in place of --exact")
        }
        other => other.into(),
    }
}
