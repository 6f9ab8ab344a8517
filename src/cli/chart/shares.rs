//! The chart of statistics: each share and its interval, on a log scale.

use anyhow::Result;
use croupier::report::Share;
use croupier::text::grouped;
use croupier::{Category, TableStats};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::super::figures::one_in;
use super::{COOL, Canvas, GOLD, GREY, GRID, WARM, draw, font};

const WIDTH: i32 = 1000;
/// The left and right margins of the plot, in pixels.
const MARGINS: (i32, i32) = (190, 170);

type Point = (i32, i32);

/// A label, and the shares drawn beside it, one below another.
struct ChartRow {
    label: String,
    marks: Vec<(Share, RGBColor)>,
}

fn rows(stats: &TableStats) -> Vec<ChartRow> {
    let own = if stats.seats == 1 { COOL } else { GREY };
    let mut rows = Vec::new();
    for (place, row) in stats.categories.iter().enumerate() {
        if row.category == Category::StraightFlush {
            rows.push(ChartRow { label: "Royal flush".to_owned(), marks: vec![(stats.royal_flushes, own)] });
        }
        let lists = [(&stats.winner, COOL), (&stats.runner_up, GOLD), (&stats.categories, own)];
        let marks = lists.into_iter().filter_map(|(list, colour)| Some((list.get(place)?.found, colour)));
        rows.push(ChartRow { label: row.category.to_string(), marks: marks.collect() });
    }
    rows.retain(|row| row.marks.iter().any(|(found, _)| found.count > 0 || found.probability > Some(0.0)));
    let reached = stats.at_least.iter().filter(|row| row.seats == 1 || row.found.count > 0);
    rows.extend(reached.map(|row| ChartRow {
        label: format!("{} or more with it", row.seats),
        marks: vec![(row.found, WARM)],
    }));
    rows
}

pub fn shares(stats: &TableStats, heading: &[String]) -> Result<String> {
    let rows = rows(stats);
    let marks = || rows.iter().flat_map(|row| &row.marks).map(|&(found, _)| found);
    let shares = marks().flat_map(|found| [found.probability.unwrap_or(0.0), found.low, found.high]);
    let least = shares.filter(|&share| share > 0.0).fold(1.0, f64::min);
    let decades = -(least / 1.2).log10().floor();
    let across = |share: f64| {
        let along = (1.0 + share.log10() / decades).max(0.0);
        MARGINS.0 + (along * f64::from(WIDTH - MARGINS.0 - MARGINS.1)) as i32
    };

    let height = |row: &ChartRow| 16 * row.marks.len() as i32 + 18;
    let (legend, caption) = (62 + 22 * heading.len() as i32, if stats.least_hand.is_some() { 34 } else { 0 });
    let (top, first_reached) = (legend + 24, rows.iter().position(|row| row.marks[0].1 == WARM));
    let foot = top + rows.iter().map(height).sum::<i32>() + caption;
    let title =
        if stats.seats == 1 { "How often each hand comes" } else { "The winning hand and the runner-up" };
    draw((WIDTH as u32, foot as u32 + 64), [title, &heading[0]], |canvas| {
        heading.get(1).map(|known| canvas.draw_text(known, &font(16, HPos::Left), (24, 78))).transpose()?;
        draw_legend(canvas, stats, legend)?;
        // Beyond six powers of ten the axis labels would overlap, so some are skipped.
        for power in (0..=decades as u32).step_by(1 + decades as usize / 7) {
            let x = across(0.1f64.powi(power as i32));
            canvas.draw(&PathElement::new([(x, top), (x, foot)], GRID))?;
            let label = if power == 0 {
                "Always".to_owned()
            } else {
                format!("1 in {}", grouped(10u64.saturating_pow(power)))
            };
            canvas.draw_text(&label, &font(15, HPos::Center), (x, foot + 14))?;
        }
        canvas.draw_text("Share of deals (log scale)", &font(16, HPos::Center), (WIDTH / 2, foot + 40))?;

        let mut y = top;
        for (place, row) in rows.iter().enumerate() {
            if let Some(hand) = stats.least_hand.as_ref().filter(|_| first_reached == Some(place)) {
                canvas.draw(&Rectangle::new([(0, y), (WIDTH, y + caption)], WHITE.filled()))?;
                canvas.draw_text(
                    &format!("Seats that hold: {hand}, or better"),
                    &font(17, HPos::Left),
                    (24, y + 20),
                )?;
                y += caption;
            }
            canvas.draw(&PathElement::new([(MARGINS.0, y), (WIDTH - 24, y)], GRID))?;
            canvas.draw_text(&row.label, &font(17, HPos::Right), (MARGINS.0 - 14, y + height(row) / 2))?;
            for (&(found, colour), line) in row.marks.iter().zip((y + 17..).step_by(16)) {
                let at = |share| (across(share), line);
                if let Some(exact) = found.probability.filter(|&exact| exact > 0.0 && stats.seed.is_some()) {
                    exact_mark(canvas, at(exact))?;
                }
                mark(
                    canvas,
                    colour,
                    [at(found.low), at(found.high)],
                    (found.count > 0).then(|| at(found.share)),
                )?;
                let odds = match found.probability.unwrap_or(found.share) {
                    0.0 if found.probability.is_some() => "never".to_owned(),
                    0.0 => "never seen".to_owned(),
                    share => format!("1 in {}", one_in(share)),
                };
                canvas.draw_text(&odds, &font(15, HPos::Right).color(&colour), (WIDTH - 24, line))?;
            }
            y += height(row);
        }
        Ok(())
    })
}

fn draw_legend(canvas: &Canvas<'_>, stats: &TableStats, y: i32) -> Result<()> {
    let series: &[_] = match (stats.seats, stats.seed) {
        (1, None) => &[("Counted", COOL)],
        (1, _) => &[("Observed", COOL)],
        _ => &[("Winner", COOL), ("Runner-up", GOLD), ("Seat 1", GREY)],
    };
    let mut x = MARGINS.0;
    for &(name, colour) in series {
        mark(canvas, colour, [(x, y), (x + 28, y)], Some((x + 14, y)))?;
        canvas.draw_text(name, &font(15, HPos::Left), (x + 36, y))?;
        x += 125;
    }
    if stats.seed.is_some() {
        canvas.draw_text("Lines are 95% intervals", &font(15, HPos::Left), (x, y))?;
    }
    if stats.seed.is_some() && stats.royal_flushes.probability.is_some() {
        exact_mark(canvas, (x + 190, y))?;
        canvas.draw_text("Exact probability", &font(15, HPos::Left), (x + 202, y))?;
    }
    Ok(())
}

fn exact_mark(canvas: &Canvas<'_>, (x, y): Point) -> Result<()> {
    Ok(canvas.draw(&PathElement::new([(x, y - 9), (x, y + 9)], BLACK.stroke_width(2)))?)
}

fn mark(canvas: &Canvas<'_>, colour: RGBColor, interval: [Point; 2], share: Option<Point>) -> Result<()> {
    canvas.draw(&PathElement::new(interval, colour.stroke_width(2)))?;
    Ok(share.map_or(Ok(()), |share| canvas.draw(&Circle::new(share, 4, colour.filled())))?)
}
