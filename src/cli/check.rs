//! The reports of `judge --expect` and `showdown --verify`.

use itertools::Itertools;
use serde_json::{Value, json};

use super::output::Output;
use super::report::{self, counted};
use super::{Status, console};
use crate::cards::text::{Spaced, printable};
use crate::judging::{Difference, Findings, Mispaid};
use crate::ranking::Rules;
use crate::records::Format;

pub fn verdicts(
    findings: &Findings<Difference>,
    given: u64,
    their_file: &str,
    rules: Rules,
    format: Format,
    output: Output,
) -> anyhow::Result<Status> {
    let their_file = printable(their_file);
    let mut conclusion = conclusion(findings, counted(findings.checked.min(given), "verdict"), rules);
    if findings.checked != given {
        let (given, due) = (counted(given, "verdict"), counted(findings.checked, "showdown"));
        conclusion += &format!("\nThe lengths differ: {their_file} has {given} for {due}.");
    }
    let shown = findings.first.iter().map(|Difference { file, line, hands, ours, theirs, reason }| {
        let [black, white] = hands.map(|cards| Spaced(cards).to_string());
        let said = theirs.map_or("Error.", |verdict| verdict.sentence());
        let showdown = format!("{}:{line}: Black: {black}  White: {white}", printable(file));
        let text = format!("{showdown}\n  {ours} {reason}\n  {their_file} says: {said}\n");
        let expected = theirs.map_or("error", |verdict| verdict.name());
        (
            text,
            json!({
                "file": file,
                "line": line,
                "black": black,
                "white": white,
                "winner": ours.name(),
                "expected": expected,
                "reason": reason,
            }),
        )
    });
    let report = Report {
        totals: json!({"rules": rules.name(), "showdowns": findings.checked, "verdicts": given}),
        fields: &["file", "line", "black", "white", "winner", "expected", "reason"],
        shown: shown.collect(),
        conclusion,
    };
    report::conclude(
        output,
        &report.render(findings, format),
        findings.differences == 0 && findings.checked == given,
    )
}

pub fn payoffs(
    findings: &Findings<Mispaid>,
    rules: Rules,
    format: Format,
    output: Output,
) -> anyhow::Result<Status> {
    let shown = findings.first.iter().map(|Mispaid { file, line, seats, board, winners, reason }| {
        let holes = seats
            .iter()
            .map(|seat| if seat.folded { "folded".to_owned() } else { seat.hole.to_string() })
            .join(" | ");
        let cards = if board.is_empty() { holes } else { format!("{holes} / {board}") };
        let payoffs = seats.iter().map(|seat| seat.payoff).collect_vec();
        let outcome = if winners.0.count_ones() > 1 {
            format!("Seats {winners} split.")
        } else {
            format!("Seat {winners} wins.")
        };
        let (place, paid) = (printable(file), payoffs.iter().join(" | "));
        let text = format!("{place}:{line}: {cards}\n  {outcome} {reason}\n  The log pays: {paid}\n");
        let winners = winners.seats().map(|seat| seat + 1).collect_vec();
        (
            text,
            json!({
                "file": file,
                "line": line,
                "cards": cards,
                "winners": winners,
                "payoffs": payoffs,
                "reason": reason,
            }),
        )
    });
    let report = Report {
        totals: json!({"rules": rules.name(), "deals": findings.checked}),
        fields: &["file", "line", "cards", "winners", "payoffs", "reason"],
        shown: shown.collect(),
        conclusion: conclusion(findings, counted(findings.checked, "deal"), rules),
    };
    report::conclude(output, &report.render(findings, format), findings.differences == 0)
}

fn conclusion<D>(findings: &Findings<D>, compared: String, rules: Rules) -> String {
    let found = if findings.differences == 0 {
        "No difference".to_owned()
    } else {
        counted(findings.differences, "difference")
    };
    let mut text = format!("{found} in {compared} under {rules} rules.");
    if findings.differences > findings.first.len() as u64 {
        text += &format!(" The first {} are shown.", findings.first.len());
    }
    if let Some(other) = findings.explained_by() {
        text += &format!("\n--rules {other} explains every difference.");
    }
    text
}

struct Report {
    totals: Value,
    fields: &'static [&'static str],
    /// Each difference as text, and as a record with those fields.
    shown: Vec<(String, Value)>,
    conclusion: String,
}

impl Report {
    fn render<D>(mut self, findings: &Findings<D>, format: Format) -> String {
        let (paragraphs, records): (String, Vec<_>) = self.shown.into_iter().unzip();
        match format {
            Format::Text => format!("{paragraphs}{}\n", self.conclusion),
            Format::Csv => {
                console::say(self.conclusion);
                report::csv(self.fields, &records)
            }
            Format::Json => {
                self.totals["errors"] = findings.errors.into();
                self.totals["differences"] = findings.differences.into();
                self.totals["explained_by"] = findings.explained_by().map(Rules::name).into();
                self.totals["first_differences"] = records.into();
                format!("{}\n", self.totals)
            }
        }
    }
}
