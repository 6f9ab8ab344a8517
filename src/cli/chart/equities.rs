//! The chart of equity by starting hand or by next card.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{draw, font};
use crate::cli::grid::{self, EquityGrid};

/// Draws the grid as SVG. Each cell is shaded by its equity and also shows it as a number.
pub fn equities(grid: &EquityGrid, [question, answer]: &[String; 2]) -> Result<String> {
    const CELL: (i32, i32) = (58, 48);
    const CORNER: (i32, i32) = (24, 100);
    const UNDEALT: (RGBColor, RGBColor) = (RGBColor(243, 243, 243), RGBColor(165, 165, 165));
    let (width, foot) = (CELL.0 * grid::SIDE as i32, CORNER.1 + CELL.1 * grid.rows.len() as i32);
    draw(((width + 2 * CORNER.0) as u32, foot as u32 + 64), [&grid.title, question], |canvas| {
        canvas.draw_text(answer, &font(16, HPos::Left), (CORNER.0, 78))?;
        for (row, y) in grid.rows.iter().zip((CORNER.1..).step_by(CELL.1 as usize)) {
            for ((name, equity), x) in row.iter().zip((CORNER.0..).step_by(CELL.0 as usize)) {
                let square = [(x, y), (x + CELL.0 - 2, y + CELL.1 - 2)];
                canvas.draw(&Rectangle::new(square, equity.map_or(UNDEALT.0, shade).filled()))?;
                let (middle, text) = (x + CELL.0 / 2 - 1, font(16, HPos::Center));
                if let Some(equity) = *equity {
                    canvas.draw_text(name, &font(19, HPos::Center), (middle, y + 15))?;
                    canvas.draw_text(&grid::figure(equity), &text, (middle, y + 34))?;
                } else {
                    canvas.draw_text(name, &text.color(&UNDEALT.1), (middle, y + CELL.1 / 2))?;
                }
            }
        }
        for percent in (0..=100).step_by(5) {
            let x = CORNER.0 + 4 * percent;
            let colour = shade(f64::from(percent) / 100.0);
            canvas.draw(&Rectangle::new([(x, foot + 14), (x + 20, foot + 30)], colour.filled()))?;
            if percent % 25 == 0 {
                canvas.draw_text(&format!("{percent}%"), &font(15, HPos::Center), (x + 10, foot + 44))?;
            }
        }
        Ok(canvas.draw_text("Grey is never dealt.", &font(15, HPos::Right), (CORNER.0 + width, foot + 22))?)
    })
}

/// Returns the colour for `equity`, from red through yellow to green as is usual in poker tools.
fn shade(equity: f64) -> RGBColor {
    const EVEN: [f64; 3] = [255.0, 243.0, 178.0];
    let end = if equity < 0.5 { [232.0, 92.0, 80.0] } else { [70.0, 176.0, 112.0] };
    let mix =
        |channel: usize| (EVEN[channel] + (end[channel] - EVEN[channel]) * (2.0 * equity - 1.0).abs()) as u8;
    RGBColor(mix(0), mix(1), mix(2))
}
