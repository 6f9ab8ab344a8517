//! `judge --expect`.

use anyhow::ensure;
use serde_json::{Value, json};

use super::options::{self, Results};
use super::output::Output;
use super::report::{self, counted};
use super::{Status, console};
use crate::cards::text::{printable, spaced};
use crate::corpus::Input;
use crate::judging::{self, Comparison, Difference};
use crate::ranking::Rules;
use crate::records::{Format, Reading};

pub fn run(inputs: Vec<Input>, verdicts: Input, reading: &Reading, note_wheel: bool, results: &Results) -> anyhow::Result<Status> {
    let is_stdin = |input: &Input| matches!(input, Input::Stdin);
    ensure!(!(is_stdin(&verdicts) && inputs.iter().any(is_stdin)), "the showdowns and the verdicts cannot both come from standard input");
    let output = Output::open(results.output.as_deref(), inputs.iter().chain([&verdicts]))?;
    let console = options::console(&inputs, &output, false);
    let theirs = printable(&verdicts.name());
    let comparison = judging::expect(inputs, verdicts, reading, note_wheel, &|event| console.hear(event))?;
    console.close(comparison.errors, reading.on_error);

    let conclusion = conclusion(&comparison, reading.rules, &theirs);
    let records: Vec<_> = comparison.first_differences.iter().map(record).collect();
    let report = match results.format {
        Format::Text => comparison.first_differences.iter().map(|difference| paragraph(difference, &theirs)).collect::<String>() + &conclusion + "\n",
        Format::Csv => {
            console::say(conclusion);
            report::csv(&["file", "line", "black", "white", "winner", "expected", "reason"], &records)
        }
        Format::Json => {
            let report = json!({
                "rules": reading.rules.name(),
                "showdowns": comparison.due,
                "verdicts": comparison.given,
                "errors": comparison.errors,
                "differences": comparison.differences,
                "explained_by": comparison.explained_by.map(Rules::name),
                "first_differences": records,
            });
            format!("{report}\n")
        }
    };
    report::conclude(output, &report, comparison.agrees())
}

fn record(difference: &Difference) -> Value {
    json!({
        "file": difference.file,
        "line": difference.line,
        "black": spaced(difference.hands[0]),
        "white": spaced(difference.hands[1]),
        "winner": difference.ours.name(),
        "expected": difference.theirs.map_or("error", |verdict| verdict.name()),
        "reason": difference.reason,
    })
}

fn paragraph(difference: &Difference, their_file: &str) -> String {
    let Difference { file, line, hands, ours, theirs, reason } = difference;
    let (file, [black, white]) = (printable(file), hands.map(spaced));
    let theirs = theirs.map_or("Error.", |verdict| verdict.sentence());
    format!("{file}:{line}: Black: {black}  White: {white}\n  {ours} {reason}\n  {their_file} says: {theirs}\n")
}

fn conclusion(comparison: &Comparison, rules: Rules, their_file: &str) -> String {
    let &Comparison { due, given, differences, explained_by, .. } = comparison;
    let (compared, shown) = (counted(due.min(given), "verdict"), comparison.first_differences.len());
    let mut text = match differences {
        0 => format!("No difference in {compared} under {rules} rules."),
        _ => format!("{} in {compared} under {rules} rules.", counted(differences, "difference")),
    };
    if differences > shown as u64 {
        text += &format!(" The first {shown} are shown.");
    }
    if due != given {
        text += &format!("\nThe lengths differ: {their_file} has {} for {}.", counted(given, "verdict"), counted(due, "showdown"));
    }
    if let Some(other) = explained_by {
        text += &format!("\n--rules {other} explains every difference.");
    }
    text
}
