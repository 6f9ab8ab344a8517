//! The reports of `--expect`.

use croupier::report::{Difference, Findings, Mismatch, MistakeKind};
use croupier::text::{counted, grouped, printable};
use croupier::{Checked, Compared, Corpus, FileError, Format, Game, Input, Outcome, Output, Rules};
use itertools::Itertools;
use serde::Serialize;

use super::files::{self, Files};
use super::options::{Results, Unchecked};
use super::report::{self};
use super::{Status, console};

pub fn verdicts(
    checked: &Checked,
    their_file: &str,
    format: Format,
    output: Output,
    unchecked: Unchecked,
) -> anyhow::Result<Status> {
    let (&Checked { rules, showdowns, verdicts, ref findings, .. }, their_file) =
        (checked, printable(their_file));
    let conclusion =
        conclusion_of_answers(findings, [(verdicts, "verdict"), (showdowns, "showdown")], &their_file, rules);
    let paragraph = |Difference { file, line, black, white, winner, expected, reason, .. }: &Difference| {
        let [black, white] = [black, white].map(|cards| cards.iter().join(" "));
        let said = expected.map_or("Error.".to_owned(), |verdict| verdict.to_string());
        let showdown = format!("{}:{line}: Black: {black}  White: {white}", printable(file));
        format!("{showdown}\n  {winner} {reason}\n  {their_file} says: {said}\n")
    };
    let fields = ["file", "line", "black", "white", "winner", "expected", "reason"];
    report::conclude(
        output,
        &render(checked, findings, &checked.kinds, &fields, paragraph, conclusion, format),
        unchecked.applied_to(findings.outcome),
    )
}

/// Runs `rank --expect` or `showdown --expect` and writes its report.
pub fn compare(
    game: Game,
    inputs: Vec<Input>,
    theirs: Input,
    files: &Files,
    results: &Results,
    unchecked: Unchecked,
    job: impl FnOnce(Corpus<'_>, Input) -> Result<Compared, FileError>,
) -> anyhow::Result<Status> {
    let (output, their_file) = (results.open(inputs.iter().chain([&theirs]))?, printable(&theirs.name()));
    let console = files::console(&inputs, &output, false);
    let compared = files.read(game, inputs, console, |corpus| job(corpus, theirs))?;
    let Compared { rules, cases, answers, ref findings, ref kinds, .. } = compared;
    console::total_bad_lines(findings.errors, files.reading.on_error);
    let conclusion =
        conclusion_of_answers(findings, [(answers, "answer"), (cases, "line")], &their_file, rules);
    let conclusion = [conclusion].into_iter().chain(coverage(compared.better, &compared.untested)).join("\n");
    let paragraph = |Mismatch { file, line, cards, reason, expected, .. }: &Mismatch| {
        format!("{}:{line}: {cards}\n  {reason}\n  {their_file} says: {expected}\n", printable(file))
    };
    let fields = ["file", "line", "cards", "reason", "expected"];
    report::conclude(
        output,
        &render(&compared, findings, kinds, &fields, paragraph, conclusion, results.format()),
        unchecked.applied_to(findings.outcome),
    )
}

/// Returns the report's conclusion, including any mismatch in length. `given` and `due` count the answers
/// received and the answers required, each with the noun to print.
fn conclusion_of_answers<D>(
    findings: &Findings<D>,
    [given, due]: [(u64, &str); 2],
    their_file: &str,
    rules: Rules,
) -> String {
    let conclusion = conclusion(findings, counted(given.0.min(due.0), given.1), rules);
    let lengths = format!(
        "The lengths differ: {their_file} has {} for {}.",
        counted(given.0, given.1),
        counted(due.0, due.1)
    );
    match findings.differences {
        _ if given.0 == due.0 => conclusion,
        0 => lengths,
        _ => format!("{lengths}\n{conclusion}"),
    }
}

fn conclusion<D>(findings: &Findings<D>, compared: String, rules: Rules) -> String {
    let mut text = match (findings.differences, findings.outcome) {
        (0, Outcome::Unchecked) => format!(
            "Not all checked: {} with an answer could not be read. The other answers are right under {rules} rules.",
            counted(findings.unchecked, "line")
        ),
        (0, _) => format!("No difference in {compared} under {rules} rules."),
        (differences, _) => {
            format!("{} in {compared} under {rules} rules.", counted(differences, "difference"))
        }
    };
    if findings.differences > findings.first_differences.len() as u64 {
        text += &format!(" The first {} are shown.", findings.first_differences.len());
    }
    [text].into_iter().chain(explanation(rules, findings.explained_by, findings.swapped_under)).join("\n")
}

/// Returns sentences that say whether the program's higher or lower numbers are better, and what was not tested.
pub fn coverage(better: Option<&str>, untested: &[&str]) -> impl Iterator<Item = String> {
    let direction = better.map(|number| format!("The {number} number stands for the better hand."));
    direction
        .into_iter()
        .chain((!untested.is_empty()).then(|| format!("Not tested: {}.", untested.join("; "))))
}

pub fn explanation(
    rules: Rules,
    explained_by: Option<Rules>,
    swapped_under: Option<Rules>,
) -> Option<String> {
    const SWAPPED: &str =
        "verdict is the other way round: Black and White are swapped, or the order of hands is reversed.";
    Some(match (explained_by, swapped_under) {
        (Some(other), _) => format!("--rules {other} explains every difference."),
        (_, Some(same)) if same == rules => format!("Every {SWAPPED}"),
        (_, other) => format!("Under --rules {} every {SWAPPED}", other?),
    })
}

fn table(kinds: &[MistakeKind]) -> String {
    let rows = kinds.iter().map(|kind| vec![kind.kind.clone(), grouped(kind.count), kind.example.clone()]);
    if kinds.is_empty() {
        String::new()
    } else {
        format!("\n{}\n", report::table(&["<Kind", "Count", "<Example"], rows))
    }
}

/// Formats the report. Text has a `paragraph` for each difference, CSV has a row of `fields` for each, and
/// JSON is `whole`.
fn render<D: Serialize>(
    whole: &impl Serialize,
    findings: &Findings<D>,
    kinds: &[MistakeKind],
    fields: &[&str],
    paragraph: impl Fn(&D) -> String,
    conclusion: String,
    format: Format,
) -> String {
    let differences = findings.first_differences.iter();
    match format {
        Format::Text => format!("{}{}{conclusion}\n", differences.map(paragraph).join(""), table(kinds)),
        Format::Csv => {
            console::say(conclusion);
            format.header(fields) + &differences.map(|difference| format.record(fields, difference)).join("")
        }
        _ => format.report(whole),
    }
}
