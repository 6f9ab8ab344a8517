//! The chart of an audit.

use anyhow::Result;
use croupier::Card;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{COOL, WARM, draw, font};

/// Draws a square for each card at each position, coloured by how far its count deviates from the expected count.
pub fn positions(deviations: &[(usize, Card, f64)], subtitle: &str) -> Result<String> {
    const SIDE: i32 = 20;
    const CORNER: (i32, i32) = (70, 100);
    let (Some(&(_, lowest, _)), Some(&(last, highest, _))) = (deviations.first(), deviations.last()) else {
        return Ok(String::new());
    };
    let (width, foot) = (
        CORNER.0 + SIDE * i32::from(highest.id() - lowest.id() + 1) + 24,
        CORNER.1 + SIDE * (last as i32 + 1),
    );
    let square = |(x, y): (i32, i32), deviation| {
        Rectangle::new([(x, y), (x + SIDE - 1, y + SIDE - 1)], shade(deviation).filled())
    };
    draw((width as u32, foot as u32 + 90), ["Each card at each position", subtitle], |canvas| {
        for &(position, card, deviation) in deviations {
            let (x, y) =
                (CORNER.0 + SIDE * i32::from(card.id() - lowest.id()), CORNER.1 + SIDE * position as i32);
            canvas.draw(&square((x, y), deviation))?;
            if position == 0 {
                canvas.draw_text(&card.to_string(), &font(13, HPos::Center), (x + SIDE / 2, y - 10))?;
            }
            if card == lowest {
                canvas.draw_text(
                    &format!("Card {}", position + 1),
                    &font(14, HPos::Right),
                    (x - 6, y + SIDE / 2),
                )?;
            }
        }
        for (step, deviation) in (0..).zip(-6..=6) {
            let x = CORNER.0 + SIDE * step;
            canvas.draw(&square((x, foot + 28), deviation.into()))?;
            if deviation % 3 == 0 {
                canvas.draw_text(
                    &format!("{deviation:+}").replace("+0", "0"),
                    &font(14, HPos::Center),
                    (x + SIDE / 2, foot + 60),
                )?;
            }
        }
        let key = [
            "Standard deviations from a fair count: blue is too seldom, red too often.",
            "Chance alone keeps nearly every square within 3.",
        ];
        Ok(key.iter().zip([34, 54]).try_for_each(|(line, below)| {
            canvas.draw_text(line, &font(15, HPos::Left), (CORNER.0 + 14 * SIDE, foot + below))
        })?)
    })
}

/// Returns the colour for `deviation`: faint within normal random variation, and saturated at six standard deviations.
fn shade(deviation: f64) -> RGBColor {
    let (RGBColor(red, green, blue), strength) =
        (if deviation > 0.0 { WARM } else { COOL }, (deviation.abs() / 6.0).min(1.0).powf(1.5));
    let mix = |full: u8| (244.0 + (f64::from(full) - 244.0) * strength) as u8;
    RGBColor(mix(red), mix(green), mix(blue))
}
