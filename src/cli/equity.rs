use anyhow::Context;
use clap::Args;
use croupier::{CardError, Equity, Format, Hand, HandRange, Matchup, excerpt};

use super::console::{Console, Work};
use super::figures::percent;
use super::options::{Played, Results, Seed, Threads};
use super::{Status, count, range, report};

#[derive(Args)]
#[command(after_help = "\
A seat is a hold'em range; or in any game random, or some or all of its cards written together,
perhaps with ?? for each of the rest. `croupier range --help` tells how a range
is written, and @FILE reads one from a file.
With neither --exact nor -n, it is exact when that is quick, and samples otherwise.

Examples:
  croupier equity AcAs KhKd
  croupier equity QQ+,AKs 22+,A2s+,KTs+,AJo+ --board Jh9h2c
  croupier equity AsAhKsKh 9c8c7d6d
  croupier equity --game omaha-hi-lo AsAh2s random
  croupier equity --game razz As2d3c 4h5hKd --dead 7c7d
  croupier equity AKs random random random -n 100M --seed 1")]
pub struct Arguments {
    /// Two to ten seats
    #[arg(value_name = "SEAT", required = true)]
    seats: Vec<String>,

    /// The board so far: three, four or five cards; in stud, the one that is shared
    #[arg(long, value_name = "CARDS", value_parser = cards)]
    board: Option<Hand>,

    /// Cards that are out of play
    #[arg(long, value_name = "CARDS", value_parser = cards)]
    dead: Option<Hand>,

    /// Count every deal, however long that takes
    #[arg(long)]
    exact: bool,

    /// Sample this many deals
    #[arg(short = 'n', long = "count", value_name = "N", value_parser = count::parse, conflicts_with = "exact")]
    count: Option<u64>,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    played: Played,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    threads: Threads,
}

/// A board may have `/` between its streets.
pub fn cards(text: &str) -> Result<Hand, CardError> {
    text.replace('/', " ").parse()
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { seats, board, dead, exact, count, seed, played, results, threads } = arguments;
    let (game, board, dead) = (played.game()?, board.unwrap_or_default(), dead.unwrap_or_default());
    let ranges = seats
        .iter()
        .zip(1..)
        .map(|(seat, number)| range::read(seat).with_context(|| format!("seat {number}")));
    let ranges: Vec<HandRange> = ranges.collect::<Result<_, _>>()?;
    let matchup = Matchup::new(game.rules(), ranges).game(game).board(board).dead(dead);
    let is_exact = matchup.is_quick()? && count.is_none() || exact;
    let seed = (!is_exact).then(|| seed.or_chosen()).transpose()?;
    let files: Vec<_> = seats.iter().filter_map(|seat| range::file(seat)).collect();
    let (output, console) = (results.open(&files)?, Console::new(Work::Millionths, false));
    let matchup = matchup.run(&console.follow(threads.run()));
    let equity = match (seed, count) {
        (None, _) => matchup.exact(),
        (Some(seed), None) => matchup.estimate(seed),
        (Some(seed), Some(deals)) => matchup.sample(deals, seed),
    }?;
    drop(console);
    output.finish(&match results.format {
        Format::Text => text(&equity, &seats, board, dead),
        format => format.report(&equity),
    })?;
    Ok(Status::Done)
}

fn text(equity: &Equity, seats: &[String], board: Hand, dead: Hand) -> String {
    let deals = report::counted(equity.deals, "deal");
    let method = equity
        .seed
        .map_or_else(|| format!("Exact over {deals}"), |seed| format!("Sampled from {deals}, seed {seed}"));
    let cards: String = [("Board", board), ("Dead", dead)]
        .iter()
        .filter(|(_, cards)| !cards.is_empty())
        .map(|(name, cards)| format!("{name}: {cards}\n"))
        .collect();

    let is_sample = equity.seed.is_some();
    let shares = equity.seats.iter().zip(seats).map(|(seat, range)| {
        let error = is_sample.then(|| percent(seat.standard_error, 2));
        let shares = [seat.equity, seat.win, seat.tie].map(|share| percent(share, 2));
        let halves =
            seat.hi_lo.iter().flat_map(|halves| [halves.high, halves.low]).map(|share| percent(share, 2));
        [seat.seat.to_string(), excerpt(range.as_bytes())]
            .into_iter()
            .chain(shares)
            .chain(halves)
            .chain(error)
            .collect()
    });
    let outcomes: &[_] = if equity.game.is_hi_lo() {
        &["Scoops", "Splits", "From high", "From low"]
    } else {
        &["Wins", "Splits"]
    };
    let header = [&["Seat", "<Holds", "Equity"], outcomes, &["Standard error"][..is_sample.into()]].concat();
    let shares = report::table(&header, shares);

    let header: Vec<_> = (1..=seats.len()).map(|number| format!("Seat {number}")).collect();
    let header: Vec<_> = ["<Ends with"].into_iter().chain(header.iter().map(String::as_str)).collect();
    let endings = equity
        .rules
        .categories()
        .into_iter()
        .enumerate()
        .filter(|&(row, _)| equity.seats.iter().any(|seat| seat.categories[row].1 > 0.0));
    let endings = endings.map(|(row, category)| {
        [category.to_string()]
            .into_iter()
            .chain(equity.seats.iter().map(|seat| percent(seat.categories[row].1, 2)))
            .collect()
    });
    format!(
        "{method}, {} rules\nGame: {}\n{cards}\n{shares}\n{}",
        equity.rules,
        equity.game,
        report::table(&header, endings)
    )
}
