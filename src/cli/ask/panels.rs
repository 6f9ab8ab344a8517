//! Arranges answers as titled lists of figures, which the text and the chart both show.

use croupier::Asked;
use croupier::report::Answer;
use croupier::text::printable;

use crate::cli::figures::percent;

pub struct Panel {
    pub title: String,
    /// Whether the figures are shares of the deals, and not means.
    pub has_shares: bool,
    /// Each figure's label, and the figure between the ends of its interval.
    pub rows: Vec<(String, [f64; 3])>,
}

impl Panel {
    /// Formats a figure, with enough places to tell it from the ends of its interval.
    pub fn format(&self, figure: f64, [low, _, high]: [f64; 3]) -> String {
        let scale = if self.has_shares { 100.0 } else { 1.0 };
        let places =
            if low < high { (1.0 - (scale * (high - low)).log10().floor()).clamp(0.0, 9.0) } else { 4.0 };
        match figure {
            _ if self.has_shares => percent(figure, places as usize),
            0.0 => "0".to_owned(),
            _ => format!("{figure:.*}", places.max(2.0 - figure.abs().log10().floor()) as usize),
        }
    }
}

/// Returns a question as one line that is safe to show.
pub fn label(question: &str) -> String {
    printable(&itertools::join(question.split_whitespace(), " "))
}

fn mean(answer: &Answer) -> Option<[f64; 3]> {
    Some([answer.low?, answer.mean?, answer.high?])
}

fn values(answer: &Answer, title: String) -> Panel {
    let rows = answer.values.iter().map(|row| (row.value.to_string(), [row.low, row.share, row.high]));
    Panel { title, has_shares: true, rows: rows.collect() }
}

/// `by` is the text of the grouping.
pub fn of(asked: &Asked, by: &str) -> Vec<Panel> {
    let by = label(by);
    let means = [true, false].map(|has_shares| {
        let answers = asked.answers.iter().filter(|answer| answer.is_yes_or_no == has_shares);
        let rows = answers.filter_map(|answer| Some((label(&answer.question), mean(answer)?)));
        Panel { title: "Question".to_owned(), has_shares, rows: rows.collect() }
    });
    let mut panels = Vec::from(means);
    panels.extend(asked.answers.iter().map(|answer| values(answer, label(&answer.question))));

    let groups =
        asked.groups.iter().map(|group| (group.value.to_string(), [group.low, group.share, group.high]));
    panels.push(Panel { title: by.clone(), has_shares: true, rows: groups.collect() });
    for (index, overall) in asked.answers.iter().enumerate() {
        let (question, groups) = (label(&overall.question), asked.groups.iter());
        let answers = groups.map(|group| (group.value.to_string(), &group.answers[index]));
        if overall.mean.is_some() {
            let rows = answers.filter_map(|(value, answer)| Some((value, mean(answer)?))).collect();
            panels.push(Panel {
                title: format!("{question}, by {by}"),
                has_shares: overall.is_yes_or_no,
                rows,
            });
        } else {
            panels.extend(
                answers.map(|(value, answer)| values(answer, format!("{question}, where {by} is {value}"))),
            );
        }
    }
    panels.retain(|panel| !panel.rows.is_empty());
    panels
}
