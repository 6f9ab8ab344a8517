//! A bar for each ratio: wins to the right of the middle line, and losses to the left.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::finish::{Finish, Heat, outcome};
use crate::machine::Machine;

const INK: RGBColor = RGBColor(34, 34, 34);
const FAINT: RGBColor = RGBColor(100, 100, 100);
const GRID: RGBColor = RGBColor(226, 226, 226);
/// For the widest level, and for the next.
const WINS: [RGBColor; 2] = [RGBColor(33, 102, 172), RGBColor(146, 190, 222)];
const LOSSES: [RGBColor; 2] = [RGBColor(190, 48, 38), RGBColor(238, 160, 140)];

const WIDTH: i32 = 960;
const TOP: i32 = 112;
const ROW: i32 = 40;
const BAR: i32 = 13;
/// Where the bars may go. The ratios stand to the right of that.
const PLOT: [i32; 2] = [380, 800];
/// Longer bars are cut off, so that the others can be told apart.
const MOST_DOUBLINGS: f64 = 7.0;

fn font(size: u32, colour: &'static RGBColor, across: HPos) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(colour).pos(Pos::new(across, VPos::Center))
}

pub fn draw(finishes: &[&Finish], machine: &Machine) -> Result<String> {
    let heats = || finishes.iter().flat_map(|finish| finish.charted());
    let ratios = heats().map(Heat::times_as_fast);
    let (least, most) =
        ratios.map(f64::log2).fold((-1.0, 1.0), |(least, most), at| (at.min(least), at.max(most)));
    let (least, most) = (least.floor().max(-MOST_DOUBLINGS), most.ceil().min(MOST_DOUBLINGS));
    let x = |ratio: f64| {
        PLOT[0]
            + (f64::from(PLOT[1] - PLOT[0]) * (ratio.log2().clamp(least, most) - least) / (most - least))
                as i32
    };

    let (mut svg, foot) = (String::new(), TOP + ROW * finishes.len() as i32);
    let canvas = SVGBackend::with_string(&mut svg, (WIDTH as u32, foot as u32 + 60)).into_drawing_area();
    canvas.fill(&WHITE)?;
    canvas.draw_text("How many times as fast croupier is", &font(26, &INK, HPos::Left), (24, 30))?;
    let subtitle = format!("{machine}; {}", machine.versions[0]);
    canvas.draw_text(&subtitle, &font(16, &FAINT, HPos::Left), (24, 58))?;
    draw_key(&canvas, finishes)?;
    for doublings in least as i32..=most as i32 {
        let (at, times) = (x(2f64.powi(doublings)), 1 << doublings.abs());
        canvas
            .draw(&PathElement::new([(at, TOP - 6), (at, foot)], if doublings == 0 { INK } else { GRID }))?;
        let label = match doublings {
            ..0 => format!("1/{times}"),
            _ if f64::from(doublings) == MOST_DOUBLINGS => format!("{times}+"),
            _ => times.to_string(),
        };
        canvas.draw_text(&label, &font(15, &FAINT, HPos::Center), (at, foot + 14))?;
    }
    let axis = "Times as fast (log scale): below 1, croupier is the slower";
    canvas.draw_text(axis, &font(15, &FAINT, HPos::Center), ((PLOT[0] + PLOT[1]) / 2, foot + 40))?;

    for (finish, top) in finishes.iter().zip((TOP..).step_by(ROW as usize)) {
        canvas.draw_text(&finish.job.replace('`', ""), &font(16, &INK, HPos::Left), (24, top + 7))?;
        let rival = format!("against {}", finish.rival.replace('`', ""));
        canvas.draw_text(&rival, &font(14, &FAINT, HPos::Left), (24, top + 22))?;
        let top = top + if finish.charted().len() == 1 { BAR / 2 } else { 0 };
        for (level, heat) in finish.charted().iter().enumerate() {
            let (ratio, y) = (heat.times_as_fast(), top + (BAR + 1) * level as i32);
            let colour = if ratio >= 1.0 { WINS } else { LOSSES }[level];
            canvas.draw(&Rectangle::new([(x(1.0), y), (x(ratio), y + BAR)], colour.filled()))?;
            canvas.draw_text(&outcome(ratio), &font(15, &INK, HPos::Left), (PLOT[1] + 14, y + BAR / 2))?;
        }
    }
    canvas.present()?;
    drop(canvas);
    Ok(svg)
}

fn draw_key(
    canvas: &DrawingArea<SVGBackend<'_>, plotters::coord::Shift>,
    finishes: &[&Finish],
) -> Result<()> {
    let (mut x, y) = (PLOT[0], TOP - 28);
    let levels =
        finishes.iter().map(|finish| finish.charted()).max_by_key(|heats| heats.len()).unwrap_or_default();
    for (level, heat) in levels.iter().enumerate() {
        for (left, colour) in [(x, LOSSES[level]), (x + BAR, WINS[level])] {
            canvas
                .draw(&Rectangle::new([(left, y - BAR / 2), (left + BAR, y + BAR / 2)], colour.filled()))?;
        }
        canvas.draw_text(heat.level, &font(15, &INK, HPos::Left), (x + 2 * BAR + 6, y))?;
        x += 110;
    }
    Ok(())
}
