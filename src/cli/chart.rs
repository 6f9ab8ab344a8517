//! Charts, as SVG.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use croupier::{Card, Input, Output, Stats};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::figures::grouped;
use super::options::{self, Results};

const INK: RGBColor = RGBColor(34, 34, 34);
const GRID: RGBColor = RGBColor(226, 226, 226);
const COOL: RGBColor = RGBColor(33, 102, 172);
const WARM: RGBColor = RGBColor(190, 48, 38);

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub fn path(text: &str) -> Result<PathBuf, &'static str> {
    let is_svg = Path::new(text).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
    if is_svg { Ok(text.into()) } else { Err("charts are SVG, so the name must end in .svg") }
}

/// Opened before the work, so that a path that cannot be written costs no time.
pub fn open(path: Option<&Path>, results: &Results, inputs: &[Input]) -> Result<Option<Output>> {
    let absolute = |path: &Path| std::path::absolute(path).ok();
    ensure!(
        path.is_none() || path.map(absolute) != results.output.as_deref().map(absolute),
        "--chart and -o name the same file"
    );
    Ok(path.map(|path| options::open_text(Some(path), inputs)).transpose()?)
}

fn font(size: u32, across: HPos) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK).pos(Pos::new(across, VPos::Center))
}

fn draw(
    size: (u32, u32),
    [title, subtitle]: [&str; 2],
    body: impl FnOnce(&Canvas<'_>) -> Result<()>,
) -> Result<String> {
    let mut svg = String::new();
    {
        let canvas = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        canvas.fill(&WHITE)?;
        canvas.draw_text(title, &font(24, HPos::Left), (24, 30))?;
        canvas.draw_text(subtitle, &font(16, HPos::Left), (24, 56))?;
        body(&canvas)?;
        canvas.present()?;
    }
    Ok(svg)
}

/// Each category's share and interval beside its exact probability, on a log scale.
pub fn frequencies(stats: &Stats, subtitle: &str) -> Result<String> {
    let rows: Vec<_> = stats.categories.iter().filter(|row| row.probability > 0.0).collect();
    let least = rows
        .iter()
        .flat_map(|row| [row.probability, row.low])
        .filter(|&share| share > 0.0)
        .fold(1.0, f64::min);
    let (floor, top) = (10f64.powf((least / 1.2).log10().floor()), rows.len() as f64 - 0.5);
    draw((860, 160 + 38 * rows.len() as u32), ["Hand categories, observed and exact", subtitle], |canvas| {
        let area = canvas.margin(100, 60, 150, 50);
        let plot = ChartBuilder::on(&area).build_cartesian_2d((floor..1.0).log_scale(), -0.5..top)?;
        for power in 0..=-floor.log10().round() as u32 {
            let (at, one_in) = (0.1f64.powi(power as i32), 10u64.pow(power));
            let [foot, head] = [-0.5, top].map(|height| plot.backend_coord(&(at, height)));
            canvas.draw(&PathElement::new([foot, head], GRID))?;
            let label = if power == 0 { "1".to_owned() } else { format!("1 in {}", grouped(one_in)) };
            canvas.draw_text(&label, &font(15, HPos::Center), (foot.0, foot.1 + 14))?;
            if power == 0 {
                canvas.draw_text(
                    "Share of hands (log scale)",
                    &font(16, HPos::Center),
                    (480, foot.1 + 40),
                )?;
            }
        }
        for (row, height) in rows.iter().rev().zip(0..) {
            let [edge, low, share, high, exact] = [floor, row.low, row.share, row.high, row.probability]
                .map(|share| plot.backend_coord(&(share.max(floor), f64::from(height))));
            canvas.draw_text(&row.category.to_string(), &font(17, HPos::Right), (edge.0 - 14, edge.1))?;
            exact_mark(canvas, exact)?;
            observed_mark(canvas, low, (row.count > 0).then_some(share), high)?;
        }
        observed_mark(canvas, (150, 84), Some((164, 84)), (178, 84))?;
        let observed = if stats.seed.is_some() {
            "Observed, with its 95% interval (no dot: never seen)"
        } else {
            "Counted"
        };
        canvas.draw_text(observed, &font(15, HPos::Left), (186, 84))?;
        exact_mark(canvas, (560, 84))?;
        Ok(canvas.draw_text("Exact probability", &font(15, HPos::Left), (572, 84))?)
    })
}

fn exact_mark(canvas: &Canvas<'_>, (x, y): (i32, i32)) -> Result<()> {
    Ok(canvas.draw(&PathElement::new([(x, y - 11), (x, y + 11)], WARM.stroke_width(2)))?)
}

fn observed_mark(
    canvas: &Canvas<'_>,
    low: (i32, i32),
    share: Option<(i32, i32)>,
    high: (i32, i32),
) -> Result<()> {
    canvas.draw(&PathElement::new([low, high], COOL.stroke_width(2)))?;
    Ok(share.map_or(Ok(()), |share| canvas.draw(&Circle::new(share, 4, COOL.filled())))?)
}

/// A square for each card at each position, coloured by its distance from chance.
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

/// Faint for what chance does every day, and full at six standard deviations.
fn shade(deviation: f64) -> RGBColor {
    let (RGBColor(red, green, blue), strength) =
        (if deviation > 0.0 { WARM } else { COOL }, (deviation.abs() / 6.0).min(1.0).powf(1.5));
    let mix = |full: u8| (244.0 + (f64::from(full) - 244.0) * strength) as u8;
    RGBColor(mix(red), mix(green), mix(blue))
}
