//! Formats answers as human-readable text.

use croupier::Asked;
use croupier::text::counted;
use itertools::Itertools;

use super::panels::{Panel, label};
use crate::cli::figures::{bar, one_in, percent};
use crate::cli::report::table;

/// Returns lines that say what was dealt or read, how it was counted, and which deals were kept.
pub fn heading(asked: &Asked, table: Option<String>, given: Option<&str>) -> Vec<String> {
    // A greater number would show digits that a float does not hold.
    let deals = if asked.deals < 1e15 {
        counted(asked.deals as u64, "deal")
    } else {
        format!("{:.3e} deals", asked.deals)
    };
    let method = match (asked.seed, &table, asked.game) {
        (Some(seed), ..) => format!("Sampled from {deals}, seed {seed}"),
        (_, Some(_), _) => format!("Exact over {deals} of the cards that matter"),
        (.., Some(game)) => format!("{deals} of {game}, {} rules", asked.rules),
        _ => format!("{deals} of several games, {} rules", asked.rules),
    };
    let kept = given.map(|given| format!("Given {}: {} of deals", label(given), percent(asked.given, 2)));
    table.into_iter().chain([method]).chain(kept).collect()
}

pub fn report(asked: &Asked, heading: &[String], panels: &[Panel], with_bars: bool) -> String {
    let tables = panels.iter().map(|panel| {
        let (title, is_sample) = (format!("<{}", panel.title), asked.seed.is_some());
        let shown = [true, true, is_sample, panel.has_shares, panel.has_shares && with_bars];
        let header =
            [title.as_str(), if panel.has_shares { "Share" } else { "Mean" }, "95% interval", "1 in", "<"];
        let rows = panel.rows.iter().map(|(label, figures)| {
            let [low, figure, high] = figures.map(|figure| panel.format(figure, *figures));
            let share = if panel.has_shares { figures[1] } else { 0.0 };
            only(shown, [label.clone(), figure, format!("{low} to {high}"), one_in(share), bar(share)])
        });
        table(&only(shown, header), rows)
    });
    std::iter::once(heading.join("\n") + "\n").chain(tables).join("\n")
}

fn only<T>(shown: [bool; 5], cells: [T; 5]) -> Vec<T> {
    cells.into_iter().zip(shown).filter_map(|(cell, is_shown)| is_shown.then_some(cell)).collect()
}
