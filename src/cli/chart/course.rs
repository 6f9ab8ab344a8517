//! The chart of a player's results.

use anyhow::Result;
use croupier::report::Course;
use croupier::text::{counted, grouped, printable};
use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{COOL, GOLD, GREY, GRID, draw, font};

pub fn course(player: &str, course: &Course) -> Result<String> {
    let unit = printable(course.currency().unwrap_or("chips"));
    let totals = course.points().flat_map(|(_, totals)| totals.map(|total| total.to_f64()));
    let (least, most) = totals.minmax().into_option().unwrap_or_default();
    let room = if most > least { (most - least) / 20.0 } else { 1.0 };
    let (hands, [net, expected]) = course.points().last().unwrap_or_default();
    let luck = (net - expected).to_f64();
    let subtitle = match luck {
        0.0 => format!("{}, in {unit}. The all-ins came out just as expected.", counted(hands, "hand")),
        _ => {
            let side = if luck > 0.0 { "more" } else { "less" };
            format!(
                "{}, in {unit}. The all-ins brought {:.2} {side} than expected.",
                counted(hands, "hand"),
                luck.abs()
            )
        }
    };
    draw((1000, 560), [&format!("Results of {}", printable(player)), &subtitle], |canvas| {
        let area = canvas.margin(110, 14, 14, 40);
        let mut plot = ChartBuilder::on(&area)
            .x_label_area_size(52)
            .y_label_area_size(90)
            .build_cartesian_2d(0..hands, least - room..most + room)?;
        plot.configure_mesh()
            .max_light_lines(1)
            .light_line_style(TRANSPARENT)
            .bold_line_style(GRID)
            .axis_style(GREY)
            .label_style(("sans-serif", 15))
            .x_label_formatter(&|&hands| grouped(hands))
            .x_desc("Hands, in the order read")
            .y_desc(&unit)
            .draw()?;
        plot.draw_series([PathElement::new([(0, 0.0), (hands, 0.0)], GREY)])?;
        let lines = [
            (1, GOLD, format!("With all-ins at their expectation: {:+.2}", expected.to_f64())),
            (0, COOL, format!("Won or lost: {net:+}")),
        ];
        for (line, colour, label) in lines {
            let points = course.points().map(|(hands, totals)| (hands, totals[line].to_f64())).collect_vec();
            plot.draw_series([PathElement::new(points, colour.stroke_width(2))])?;
            let x = 104 + 280 * line as i32;
            canvas.draw(&PathElement::new([(x, 88), (x + 28, 88)], colour.stroke_width(3)))?;
            canvas.draw_text(&label, &font(16, HPos::Left), (x + 36, 88))?;
        }
        Ok(())
    })
}
