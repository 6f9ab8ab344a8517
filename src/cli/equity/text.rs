//! Formats a matchup's result as human-readable text.

use croupier::text::{counted, excerpt};
use croupier::{Equity, Hand};
use itertools::Itertools;

use crate::cli::figures::percent;
use crate::cli::{range, report};

fn method(equity: &Equity) -> String {
    let deals = counted(equity.deals, "deal");
    equity
        .seed
        .map_or_else(|| format!("Exact over {deals}"), |seed| format!("Sampled from {deals}, seed {seed}"))
}

/// Returns the two lines of a chart's caption: the matchup, and the first seat's overall equity.
pub fn caption(equity: &Equity, seats: &[String], board: Hand) -> [String; 2] {
    let seats = seats.iter().map(|seat| excerpt(seat.as_bytes())).join(" against ");
    let board = if board.is_empty() { String::new() } else { format!(" on {board}") };
    [seats, format!("{} in all{board}. {}.", percent(equity.seats[0].equity, 2), method(equity))]
}

pub fn report(equity: &Equity, seats: &[String], board: Hand, dead: Hand) -> String {
    let method = method(equity);
    let cards: String = [("Board", board), ("Dead", dead)]
        .iter()
        .filter(|(_, cards)| !cards.is_empty())
        .map(|(name, cards)| format!("{name}: {cards}\n"))
        .chain(equity.order.as_deref().map(|order| range::order_line(order) + "\n"))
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
    let is_long_omaha = equity.hole > 4 && equity.game.name().starts_with("omaha");
    let size = if is_long_omaha { format!(", {} cards", equity.hole) } else { String::new() };
    format!(
        "{method}, {} rules\nGame: {}{size}\n{cards}\n{shares}\n{}",
        equity.rules,
        equity.game,
        report::table(&header, endings)
    )
}
