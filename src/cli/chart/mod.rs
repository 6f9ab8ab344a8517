//! Charts, as SVG.

mod answers;
mod course;
mod equities;
mod positions;
mod shares;

use std::path::{Path, PathBuf};

pub use answers::answers;
use anyhow::{Result, ensure};
pub use course::course;
use croupier::{Input, Output};
pub use equities::equities;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
pub use positions::positions;
pub use shares::shares;

use super::options::{self, Results};

const INK: RGBColor = RGBColor(34, 34, 34);
const GRID: RGBColor = RGBColor(226, 226, 226);
const COOL: RGBColor = RGBColor(33, 102, 172);
const GOLD: RGBColor = RGBColor(214, 140, 0);
const GREY: RGBColor = RGBColor(120, 120, 120);
const WARM: RGBColor = RGBColor(190, 48, 38);

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub fn path(text: &str) -> Result<PathBuf, &'static str> {
    let is_svg = Path::new(text).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
    if is_svg { Ok(text.into()) } else { Err("charts are SVG, so the name must end in .svg") }
}

/// Opens the chart's file, if there is one. Call this before the work, so that an unwritable path fails at once.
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
