//! The chart of a player's results.

use anyhow::Result;
use croupier::Amount;
use croupier::report::Course;
use croupier::text::{counted, grouped, printable};
use itertools::Itertools;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{COOL, GOLD, GREY, GRID, WARM, draw, font};

const GREEN: RGBColor = RGBColor(27, 120, 55);

/// `others` is the number of the player's other currencies and tournaments, which the chart does not show.
pub fn course(player: &str, course: &Course, others: usize) -> Result<String> {
    let line = |points: &mut dyn Iterator<Item = (u64, [Amount; 2])>, index: usize| {
        points.map(|(hands, totals)| (hands, totals[index].to_f64())).collect_vec()
    };
    // The colours are the ones that trackers use for these lines.
    let lines = [
        ("Won or lost", GREEN, 2, line(&mut course.points(), 0)),
        ("All-in adjusted", GOLD, 2, line(&mut course.points(), 1)),
        ("With showdown", COOL, 1, line(&mut course.showdown_points(), 0)),
        ("Without showdown", WARM, 1, line(&mut course.showdown_points(), 1)),
    ];
    let totals = lines.iter().flat_map(|(.., points)| points).map(|&(_, total)| total);
    let (least, most) = totals.minmax().into_option().unwrap_or_default();
    let room = if most > least { (most - least) / 20.0 } else { 1.0 };
    let unit = printable(course.currency().unwrap_or("chips"));
    let order =
        if course.is_in_time_order() { "in order of time" } else { "with those of no known time as read" };

    draw(
        (1000, 560),
        [&format!("Results of {}", printable(player)), &subtitle(course, &unit, others)],
        |canvas| {
            let area = canvas.margin(110, 14, 14, 40);
            let mut plot = ChartBuilder::on(&area)
                .x_label_area_size(52)
                .y_label_area_size(90)
                .build_cartesian_2d(0..course.hands(), least - room..most + room)?;
            plot.configure_mesh()
                .max_light_lines(1)
                .light_line_style(TRANSPARENT)
                .bold_line_style(GRID)
                .axis_style(GREY)
                .label_style(("sans-serif", 15))
                .x_label_formatter(&|&hands| grouped(hands))
                .x_desc(format!("Hands, {order}"))
                .y_desc(&unit)
                .draw()?;
            plot.draw_series([PathElement::new([(0, 0.0), (course.hands(), 0.0)], GREY)])?;
            for (place, (name, colour, width, points)) in lines.into_iter().enumerate().rev() {
                let (x, total) = (24 + 236 * place as i32, points.last().map_or(0.0, |&(_, total)| total));
                canvas.draw(&PathElement::new([(x, 88), (x + 20, 88)], colour.stroke_width(3)))?;
                let places = if total.abs() < 10_000.0 { 2 } else { 0 };
                canvas.draw_text(
                    &format!("{name} {total:+.places$}"),
                    &font(16, HPos::Left),
                    (x + 26, 88),
                )?;
                plot.draw_series([PathElement::new(points, colour.stroke_width(width))])?;
            }
            Ok(())
        },
    )
}

fn subtitle(course: &Course, unit: &str, others: usize) -> String {
    let (_, [net, expected]) = course.points().last().unwrap_or_default();
    let luck = match (net - expected).to_f64() {
        0.0 => "came out just as expected".to_owned(),
        luck => {
            format!("brought {:.2} {} than expected", luck.abs(), if luck > 0.0 { "more" } else { "less" })
        }
    };
    let tournament =
        course.tournament().map(|name| format!(" of tournament {}", printable(name))).unwrap_or_default();
    let rest = if others > 0 { " Other currencies and tournaments are not shown." } else { "" };
    format!("{}{tournament}, in {unit}. The all-ins {luck}.{rest}", counted(course.hands(), "hand"))
}
