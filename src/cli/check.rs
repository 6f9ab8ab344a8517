//! The reports of `judge --expect` and `showdown --verify`.

use croupier::{Checked, Difference, Findings, Format, Mispaid, Output, Rules, Verified, printable};
use itertools::Itertools;
use serde::Serialize;

use super::report::{self, counted};
use super::{Status, console};

pub fn verdicts(
    checked: &Checked,
    their_file: &str,
    format: Format,
    output: Output,
) -> anyhow::Result<Status> {
    let (&Checked { rules, showdowns, verdicts, ref findings, .. }, their_file) =
        (checked, printable(their_file));
    let mut conclusion = conclusion(findings, counted(showdowns.min(verdicts), "verdict"), rules);
    if showdowns != verdicts {
        let (given, due) = (counted(verdicts, "verdict"), counted(showdowns, "showdown"));
        let lengths = format!("The lengths differ: {their_file} has {given} for {due}.");
        conclusion = if findings.differences == 0 { lengths } else { format!("{lengths}\n{conclusion}") };
    }
    let paragraph = |Difference { file, line, black, white, winner, expected, reason, .. }: &Difference| {
        let [black, white] = [black, white].map(|cards| cards.iter().join(" "));
        let said = expected.map_or("Error.".to_owned(), |verdict| verdict.to_string());
        let showdown = format!("{}:{line}: Black: {black}  White: {white}", printable(file));
        format!("{showdown}\n  {winner} {reason}\n  {their_file} says: {said}\n")
    };
    let fields = ["file", "line", "black", "white", "winner", "expected", "reason"];
    report::conclude(
        output,
        &render(checked, findings, &fields, paragraph, conclusion, format),
        findings.passed,
    )
}

pub fn payoffs(verified: &Verified, format: Format, output: Output) -> anyhow::Result<Status> {
    let &Verified { rules, deals, ref findings, .. } = verified;
    let paragraph = |Mispaid { file, line, cards, winners, payoffs, reason, .. }: &Mispaid| {
        let outcome = match &winners[..] {
            [winner] => format!("Seat {winner} wins."),
            _ => format!("Seats {} split.", winners.iter().join(",")),
        };
        let (file, paid) = (printable(file), payoffs.iter().join(" | "));
        format!("{file}:{line}: {cards}\n  {outcome} {reason}\n  The log pays: {paid}\n")
    };
    let fields = ["file", "line", "cards", "winners", "payoffs", "reason"];
    let conclusion = conclusion(findings, counted(deals, "deal"), rules);
    report::conclude(
        output,
        &render(verified, findings, &fields, paragraph, conclusion, format),
        findings.passed,
    )
}

fn conclusion<D>(findings: &Findings<D>, compared: String, rules: Rules) -> String {
    let found = match findings.differences {
        0 => "No difference".to_owned(),
        differences => counted(differences, "difference"),
    };
    let mut text = format!("{found} in {compared} under {rules} rules.");
    if findings.differences > findings.first_differences.len() as u64 {
        text += &format!(" The first {} are shown.", findings.first_differences.len());
    }
    const SWAPPED: &str =
        "verdict is the other way round: Black and White are swapped, or the order of hands is reversed.";
    match (findings.explained_by, findings.swapped_under) {
        (Some(other), _) => format!("{text}\n--rules {other} explains every difference."),
        (_, Some(same)) if same == rules => format!("{text}\nEvery {SWAPPED}"),
        (_, Some(other)) => format!("{text}\nUnder --rules {other} every {SWAPPED}"),
        (None, None) => text,
    }
}

/// Text has a `paragraph` for each difference, and CSV a row with these `fields`.
fn render<D: Serialize>(
    whole: &impl Serialize,
    findings: &Findings<D>,
    fields: &[&str],
    paragraph: impl Fn(&D) -> String,
    conclusion: String,
    format: Format,
) -> String {
    let differences = findings.first_differences.iter();
    match format {
        Format::Text => format!("{}{conclusion}\n", differences.map(paragraph).join("")),
        Format::Csv => {
            console::say(conclusion);
            format.header(fields) + &differences.map(|difference| format.record(fields, difference)).join("")
        }
        _ => format.report(whole),
    }
}
