//! The chart of answers: a bar for each figure, with its interval.

use anyhow::{Result, ensure};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{COOL, GREY, GRID, INK, WARM, draw, font};
use crate::cli::ask::panels::Panel;

const WIDTH: i32 = 1000;
const ROW: i32 = 26;
/// The height of a panel's title, with the space above it.
const TITLE: i32 = 50;
/// A generous width for one character of a label, in pixels.
const CHARACTER: i32 = 8;

/// The most bars, beyond which a chart could not be read, and some programs could not show it.
const MOST_BARS: usize = 500;

/// Cuts `text` to about `pixels` wide.
fn fitted(text: &str, pixels: i32) -> String {
    let most = (pixels / CHARACTER) as usize;
    if text.chars().count() > most {
        text.chars().take(most - 1).chain(['…']).collect()
    } else {
        text.to_owned()
    }
}

pub fn answers(panels: &[Panel], heading: &[String], has_intervals: bool) -> Result<String> {
    let labels = panels.iter().flat_map(|panel| &panel.rows).map(|(label, _)| label.chars().count());
    let bars = labels.clone().count();
    ensure!(
        bars <= MOST_BARS,
        "the chart would have {bars} bars, and {MOST_BARS} is the most; ask for fewer values"
    );
    let (left, right) = (40 + (CHARACTER * labels.max().unwrap_or(0) as i32).min(520), WIDTH - 130);
    let top = 40 + 22 * heading.len() as i32;
    let foot = top + panels.iter().map(|panel| TITLE + ROW * panel.rows.len() as i32).sum::<i32>();
    let line = |text: &str| fitted(text, WIDTH - 48);
    draw((WIDTH as u32, foot as u32 + 50), ["Answers", &line(&heading[0])], |canvas| {
        for (text, y) in heading[1..].iter().zip((78..).step_by(22)) {
            canvas.draw_text(&line(text), &font(16, HPos::Left), (24, y))?;
        }
        let mut y = top;
        for panel in panels {
            let unit = if panel.has_shares { "share" } else { "mean" };
            let title = format!("{}: {unit}", fitted(&panel.title, WIDTH - 200));
            canvas.draw_text(&title, &font(18, HPos::Left), (24, y + TITLE - 16))?;
            y += TITLE;
            let figures = || panel.rows.iter().flat_map(|&(_, figures)| figures);
            // A lone share has nothing to be compared with but the whole.
            let floor = if panel.has_shares && panel.rows.len() == 1 { 1.0 } else { f64::MIN_POSITIVE };
            let (least, most) = (figures().fold(0.0, f64::min), figures().fold(floor, f64::max));
            let across =
                |figure: f64| left + ((figure - least) / (most - least) * f64::from(right - left)) as i32;
            for (label, figures) in &panel.rows {
                let ([low, figure, high], middle) = (figures.map(across), y + ROW / 2);
                canvas.draw(&PathElement::new([(24, y), (WIDTH - 24, y)], GRID))?;
                canvas.draw_text(&fitted(label, left - 40), &font(16, HPos::Right), (left - 12, middle))?;
                let (zero, colour) = (across(0.0), if figures[1] < 0.0 { WARM } else { COOL });
                canvas.draw(&Rectangle::new(
                    [(zero, y + 5), (figure, y + ROW - 5)],
                    colour.mix(0.6).filled(),
                ))?;
                canvas.draw(&PathElement::new([(zero, y), (zero, y + ROW)], GREY))?;
                if has_intervals {
                    canvas.draw(&PathElement::new([(low, middle), (high, middle)], INK.stroke_width(2)))?;
                }
                canvas.draw_text(
                    &panel.format(figures[1], *figures),
                    &font(16, HPos::Right),
                    (WIDTH - 24, middle),
                )?;
                y += ROW;
            }
        }
        let key = if has_intervals { "Lines are 95% intervals. " } else { "" };
        Ok(canvas.draw_text(
            &format!("{key}Each list has its own scale."),
            &font(15, HPos::Left),
            (24, foot + 26),
        )?)
    })
}
