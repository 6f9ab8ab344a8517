use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use croupier::{Dealer, Format, Stats};

use super::console::{Console, Work};
use super::figures::{bar, grouped, p_value, percent};
use super::options::{Results, Seed, StandardRules, Threads};
use super::{Status, chart, count, report};

#[derive(Args)]
#[command(after_help = "\
The counts are those of `deal --seats 1` with the same options.

Examples:
  croupier stats -n 1G --cards 7 --chart odds.svg
  croupier stats --exact --rules short-deck")]
pub struct Arguments {
    /// How many hands to deal
    #[arg(short = 'n', long = "count", value_name = "N", value_parser = count::parse, default_value = "10M")]
    count: u64,

    /// The cards of each hand: 5, 6 or 7
    #[arg(long, value_name = "C", default_value_t = 5)]
    cards: u8,

    #[command(flatten)]
    seed: Seed,

    /// Start at this deal, from 0
    #[arg(long, value_name = "K", value_parser = count::parse, default_value = "0")]
    skip: u64,

    /// Count every hand once instead
    #[arg(long, conflicts_with_all = ["count", "seed", "skip"])]
    exact: bool,

    /// Draw the shares against the exact probabilities
    #[arg(long, value_name = "FILE.svg", value_parser = chart::path)]
    chart: Option<PathBuf>,

    #[command(flatten)]
    rules: StandardRules,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments {
        count,
        cards,
        seed,
        skip,
        exact,
        chart,
        rules: StandardRules { rules },
        results,
        threads,
    } = arguments;
    ensure!(count > 0, "statistics need at least one deal");
    let output = results.open([])?;
    let chart = chart::open(chart.as_deref(), &results, &[])?;
    let dealer = if exact {
        Dealer::every_hand(rules, cards.into())?
    } else {
        Dealer::seeded(rules, cards.into(), seed.or_chosen()?)?
    };
    let count = if exact { dealer.count() } else { count };
    let console = Console::new(Work::Deals(count), false);
    let stats = dealer.run(&console.follow(threads.run())).stats(skip, count)?;
    drop(console);

    if let Some(file) = chart {
        file.finish(&chart::frequencies(&stats, &title(&stats))?)?;
    }
    let report = match results.format {
        Format::Text => text(&stats, output.is_terminal()),
        format => format.report(&stats),
    };
    output.finish(&report)?;
    Ok(Status::Done)
}

fn title(stats: &Stats) -> String {
    let Stats { rules, cards, deals, .. } = stats;
    match stats.seed {
        Some(seed) => {
            format!("{} of {cards} cards, {rules} rules, seed {seed}", report::counted(*deals, "deal"))
        }
        None => format!("All {} hands of {cards} cards, {rules} rules", grouped(*deals)),
    }
}

fn text(stats: &Stats, with_bars: bool) -> String {
    let is_sample = stats.seed.is_some();
    // Enough places to show how wide the narrowest interval of a common category is.
    let places = if is_sample { (stats.deals.ilog10() as usize / 2).max(1) } else { 4 };
    let commonest = stats.categories.iter().map(|row| row.share).fold(0.0, f64::max);
    let rows = stats.categories.iter().filter(|row| row.probability > 0.0).map(|row| {
        let sampled = [
            format!("{} to {}", percent(row.low, places), percent(row.high, places)),
            percent(row.probability, places),
        ];
        let one_in = 1.0 / row.probability;
        let one_in = if one_in < 100.0 { format!("{one_in:.1}") } else { grouped(one_in.round() as u64) };
        let counted = [row.category.to_string(), grouped(row.count), percent(row.share, places)];
        let rest = sampled
            .into_iter()
            .filter(|_| is_sample)
            .chain([one_in])
            .chain(with_bars.then(|| bar(row.share / commonest)));
        counted.into_iter().chain(rest).collect()
    });
    let header: &[_] = if is_sample {
        &["<Category", "Count", "Share", "95% interval", "Exact", "1 in", "<"]
    } else {
        &["<Category", "Count", "Share", "1 in", "<"]
    };
    let fit = match (stats.chi_square, stats.degrees_of_freedom, stats.p_value) {
        (Some(statistic), Some(freedom), Some(p)) => {
            let degrees = if freedom == 1 { "degree" } else { "degrees" };
            format!(
                "\nChi-square {statistic:.2} on {freedom} {degrees} of freedom, p-value {}.\n",
                p_value(p)
            )
        }
        _ if is_sample => "\nToo few deals for a chi-square test.\n".to_owned(),
        _ => String::new(),
    };
    format!("{}\n\n{}{fit}", title(stats), report::table(header, rows))
}
