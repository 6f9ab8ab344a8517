//! The reports of `judge --expect` and `showdown --verify`.

use anyhow::ensure;
use itertools::Itertools;
use serde_json::{Value, json};

use super::output::Output;
use super::report::{self, counted};
use super::{Status, console};
use crate::cards::text::{Spaced, printable};
use crate::judging::{Difference, Explanation, Findings, Mispaid};
use crate::ranking::Rules;
use crate::records::{Format, OnError, Reading};

pub fn verdicts(
    findings: &Findings<Difference>,
    given: u64,
    their_file: &str,
    &Reading { rules, on_error, .. }: &Reading,
    format: Format,
    output: Output,
) -> anyhow::Result<Status> {
    let their_file = printable(their_file);
    let marked = if on_error == OnError::Mark { findings.errors } else { 0 };
    ensure!(
        findings.checked > marked || findings.checked != given,
        "nothing was checked: the input has no showdown"
    );
    let compared = findings.checked.min(given);
    let mut conclusion = conclusion(findings, counted(compared, "verdict"), rules);
    if findings.checked != given {
        let (given, due) = (counted(given, "verdict"), counted(findings.checked, "showdown"));
        let lengths = format!("The lengths differ: {their_file} has {given} for {due}.");
        conclusion = if findings.differences == 0 { lengths } else { format!("{lengths}\n{conclusion}") };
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
    let passed = findings.differences == 0 && findings.checked == given;
    report::conclude(output, &report.render(findings, rules, passed, format), passed)
}

pub fn payoffs(
    findings: &Findings<Mispaid>,
    rules: Rules,
    format: Format,
    output: Output,
) -> anyhow::Result<Status> {
    ensure!(findings.checked > 0, "nothing was checked: the log has no hand");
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
    let passed = findings.differences == 0;
    report::conclude(output, &report.render(findings, rules, passed, format), passed)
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
    const SWAPPED: &str = "Black and White are swapped, or the order of hands is reversed.";
    text + &match findings.explanation(rules) {
        None => String::new(),
        Some(Explanation { rules, is_swapped: false }) => {
            format!("\n--rules {rules} explains every difference.")
        }
        Some(found) if found.rules == rules => format!("\nEvery verdict is the other way round: {SWAPPED}"),
        Some(Explanation { rules, .. }) => {
            format!("\nUnder --rules {rules} every verdict is the other way round: {SWAPPED}")
        }
    }
}

struct Report {
    totals: Value,
    fields: &'static [&'static str],
    /// Each difference as text, and as a record with those fields.
    shown: Vec<(String, Value)>,
    conclusion: String,
}

impl Report {
    fn render<D>(mut self, findings: &Findings<D>, rules: Rules, passed: bool, format: Format) -> String {
        let (paragraphs, records): (String, Vec<_>) = self.shown.into_iter().unzip();
        match format {
            Format::Text => format!("{paragraphs}{}\n", self.conclusion),
            Format::Csv => {
                console::say(self.conclusion);
                report::csv(self.fields, &records)
            }
            Format::Json => {
                let explanation = findings.explanation(rules);
                self.totals["errors"] = findings.errors.into();
                self.totals["differences"] = findings.differences.into();
                self.totals["explained_by"] =
                    explanation.filter(|found| !found.is_swapped).map(|found| found.rules.name()).into();
                self.totals["first_differences"] = records.into();
                self.totals["swapped"] = explanation.is_some_and(|found| found.is_swapped).into();
                self.totals["passed"] = passed.into();
                report::totals(&self.totals, format)
            }
        }
    }
}
