//! Formats statistics as human-readable text.

use croupier::report::Share;
use croupier::text::{counted, grouped};
use croupier::{Category, TableStats};
use itertools::Itertools;

use super::super::figures::{bar, one_in, p_value, percent};
use super::super::report::table;

/// Returns a line that describes what was dealt, and a line for the known cards if there are any.
pub fn heading(stats: &TableStats) -> Vec<String> {
    let TableStats { rules, cards, deals, game, seats, .. } = stats;
    let (board, is_lone) = (stats.board.to_string(), *seats == 1);
    let (noun, what) = match board.is_empty() {
        true if is_lone && !game.is_hi_lo() => ("hand", format!("{cards} cards")),
        _ if is_lone => ("deal", game.to_string()),
        _ => ("deal", format!("{game} to {seats} seats")),
    };
    let title = match stats.seed {
        Some(seed) => format!("{} of {what}, {rules} rules, seed {seed}", counted(*deals, "deal")),
        None => format!("All {} of {what}, {rules} rules", counted(*deals, noun)),
    };
    let held = (0..stats.hold.len().max(stats.ranges.len())).map(|seat| {
        let range = stats
            .ranges
            .get(seat)
            .filter(|&range| range != "*")
            .map(|range| croupier::text::excerpt(range.as_bytes()));
        let cards = range.or(stats.hold.get(seat).map(ToString::to_string));
        format!("Seat {}: {}", seat + 1, cards.unwrap_or_else(|| vec!["??"; stats.cards].join(" ")))
    });
    let is_usual_board = board.is_empty() || board == ["??"; 5].join(" ");
    let board = (!is_usual_board).then(|| format!("Board: {board}"));
    let dead = (!stats.dead.is_empty()).then(|| format!("Dead: {}", stats.dead));
    let known = held.chain(board).chain(dead).join(". ");
    [title, known, stats.order.as_deref().map(crate::cli::range::order_line).unwrap_or_default()]
        .into_iter()
        .filter(|line| !line.is_empty())
        .collect()
}

pub fn report(stats: &TableStats, with_bars: bool) -> String {
    let figures = Figures {
        is_sample: stats.seed.is_some(),
        // Use enough decimal places to show the width of the narrowest interval of a common category.
        places: if stats.seed.is_some() { (stats.deals.ilog10() as usize / 2).max(1) } else { 4 },
        with_bars,
    };
    let parts = [
        heading(stats).join("\n") + "\n",
        winners(stats, figures),
        at_least(stats, figures),
        first_seat(stats, figures),
        fit(stats),
    ];
    parts.iter().filter(|part| !part.is_empty()).join("\n")
}

#[derive(Clone, Copy)]
struct Figures {
    is_sample: bool,
    places: usize,
    with_bars: bool,
}

impl Figures {
    /// Formats a table with a row for each of `rows`, showing its count, share and odds, and its interval and
    /// exact probability where they apply.
    fn table(self, subject: &str, rows: &[(String, Share)]) -> String {
        let percent = |share| percent(share, self.places);
        let has_exact = self.is_sample && rows.iter().all(|(_, found)| found.probability.is_some());
        let is_shown = [true, true, true, self.is_sample, has_exact, true, self.with_bars];
        let commonest = rows.iter().map(|(_, found)| found.share).fold(f64::MIN_POSITIVE, f64::max);
        let rows = rows.iter().map(|(name, found)| {
            let likeliest = found.probability.unwrap_or(found.share);
            let cells = [
                name.clone(),
                grouped(found.count),
                percent(found.share),
                format!("{} to {}", percent(found.low), percent(found.high)),
                percent(likeliest),
                one_in(likeliest),
                bar(found.share / commonest),
            ];
            shown(cells, is_shown)
        });
        let subject = format!("<{subject}");
        table(&shown([&*subject, "Count", "Share", "95% interval", "Exact", "1 in", "<"], is_shown), rows)
    }

    fn sentence(self, what: &str, found: Share) -> String {
        match found.count {
            0 => format!("{what} in no deal.\n"),
            _ => format!(
                "{what} in {} of deals, or 1 in {}.\n",
                percent(found.share, self.places),
                one_in(found.share)
            ),
        }
    }
}

fn shown<T, const N: usize>(cells: [T; N], is_shown: [bool; N]) -> Vec<T> {
    cells.into_iter().zip(is_shown).filter_map(|(cell, is_shown)| is_shown.then_some(cell)).collect()
}

fn first_seat(stats: &TableStats, figures: Figures) -> String {
    let royal = ("  of which royal".to_owned(), stats.royal_flushes);
    let rows = stats.categories.iter().flat_map(|row| {
        let royal = (row.category == Category::StraightFlush).then(|| royal.clone());
        std::iter::once((row.category.to_string(), row.found)).chain(royal)
    });
    let possible = rows.filter(|(_, found)| found.probability != Some(0.0)).collect_vec();
    figures.table(if stats.seats == 1 { "Category" } else { "Seat 1 ends with" }, &possible)
}

fn winners(stats: &TableStats, figures: Figures) -> String {
    let splits = stats.splits.map(|found| figures.sentence("The pot is split", found));
    let lows = stats.lows.map(|found| figures.sentence("There is a low", found));
    let sentences = splits.into_iter().chain(lows).join("");
    if stats.seats == 1 {
        return sentences;
    }
    let pairs = || {
        stats
            .winner
            .iter()
            .zip(&stats.runner_up)
            .map(|(best, next)| (best.category, [best.found, next.found]))
    };
    let shares = || pairs().flat_map(|(_, both)| both);
    let commonest = shares().map(|found| found.share).fold(0.0, f64::max);
    let rows = pairs().filter(|(_, [best, next])| best.count + next.count > 0).map(|(category, both)| {
        let cells = both.into_iter().flat_map(|found| {
            let cells =
                [percent(found.share, figures.places), one_in(found.share), bar(found.share / commonest)];
            shown(cells, [true, true, figures.with_bars])
        });
        std::iter::once(category.to_string()).chain(cells).collect()
    });
    let header = [
        if stats.lows.is_some() { "<High hand" } else { "<Hand" },
        "Winner",
        "1 in",
        "<",
        "Runner-up",
        "1 in",
        "<",
    ];
    let header = shown(header, header.map(|heading| heading != "<" || figures.with_bars));
    let widest = shares().map(Share::margin).fold(0.0, f64::max);
    let margin = figures
        .is_sample
        .then(|| format!("The 95% intervals are within {} of these shares.\n", percent(widest, 0)));
    format!("{}\n{sentences}{}", table(&header, rows), margin.unwrap_or_default())
}

fn at_least(stats: &TableStats, figures: Figures) -> String {
    let Some(hand) = &stats.least_hand else { return String::new() };
    // Stop after the first row with a count of zero, because all later rows are zero too.
    let rows = stats.at_least.iter().take_while_inclusive(|row| row.found.count > 0);
    let label = |seats| match seats {
        _ if seats == stats.seats => counted(seats as u64, "seat"),
        _ => counted(seats as u64, "seat") + " or more",
    };
    let rows = rows.map(|row| (label(row.seats), row.found)).collect_vec();
    format!("{hand}, or better\n{}", figures.table("Held by", &rows))
}

fn fit(stats: &TableStats) -> String {
    let possible = stats.categories.iter().filter(|row| row.found.probability > Some(0.0)).count();
    match (stats.chi_square, stats.degrees_of_freedom, stats.p_value) {
        (Some(statistic), Some(freedom), Some(p)) => {
            let degrees = if freedom == 1 { "degree" } else { "degrees" };
            format!("Chi-square {statistic:.2} on {freedom} {degrees} of freedom, p-value {}.\n", p_value(p))
        }
        _ if stats.seed.is_some() && possible > 1 => "Too few deals for a chi-square test.\n".to_owned(),
        _ => String::new(),
    }
}
