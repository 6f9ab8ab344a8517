//! The reports of `--expect` and `--verify`.

use croupier::{
    Checked, Compared, Corpus, Difference, FileError, Findings, Format, Game, Input, Kind, Mismatch, Mispaid,
    Output, Rules, Verified, printable,
};
use itertools::Itertools;
use serde::Serialize;

use super::figures::grouped;
use super::files::{self, Files};
use super::options::Results;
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
        findings.passed,
    )
}

/// The whole of `rank --expect` or `showdown --expect`.
pub fn compare(
    game: Game,
    inputs: Vec<Input>,
    theirs: Input,
    files: &Files,
    results: &Results,
    job: impl FnOnce(Corpus<'_>, Input) -> Result<Compared, FileError>,
) -> anyhow::Result<Status> {
    let (output, their_file) = (results.open(inputs.iter().chain([&theirs]))?, printable(&theirs.name()));
    let console = files::console(&inputs, &output, false);
    let compared = files.read(game, inputs, console, |corpus| job(corpus, theirs))?;
    let Compared { rules, cases, answers, ref findings, ref kinds, .. } = compared;
    console::total_bad_lines(findings.errors, files.reading.on_error);
    let conclusion =
        conclusion_of_answers(findings, [(answers, "answer"), (cases, "line")], &their_file, rules);
    let paragraph = |Mismatch { file, line, cards, reason, expected, .. }: &Mismatch| {
        format!("{}:{line}: {cards}\n  {reason}\n  {their_file} says: {expected}\n", printable(file))
    };
    let fields = ["file", "line", "cards", "reason", "expected"];
    report::conclude(
        output,
        &render(&compared, findings, kinds, &fields, paragraph, conclusion, results.format),
        findings.passed,
    )
}

pub fn payoffs(verified: &Verified, format: Format, output: Output) -> anyhow::Result<Status> {
    let &Verified { rules, deals, ref findings, .. } = verified;
    let paragraph = |Mispaid { file, line, cards, winners, payoffs, reason, difference, .. }: &Mispaid| {
        let outcome = match &winners[..] {
            [] => "Nobody wins.".to_owned(),
            [winner] => format!("Seat {winner} wins."),
            _ => format!("Seats {} split.", winners.iter().join(",")),
        };
        let (file, paid) = (printable(file), payoffs.iter().join(" | "));
        format!(
            "{file}:{line}: {cards}\n  {outcome} {reason}\n  The log pays: {paid}\n  It differs: {}\n",
            printable(difference)
        )
    };
    let fields = ["file", "line", "cards", "winners", "payoffs", "reason", "difference"];
    let conclusion = conclusion(findings, counted(deals, "deal"), rules);
    report::conclude(
        output,
        &render(verified, findings, &[], &fields, paragraph, conclusion, format),
        findings.passed,
    )
}

/// The counts are of the answers given and of those due, each with its noun.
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
    let found = match findings.differences {
        0 => "No difference".to_owned(),
        differences => counted(differences, "difference"),
    };
    let mut text = format!("{found} in {compared} under {rules} rules.");
    if findings.differences > findings.first_differences.len() as u64 {
        text += &format!(" The first {} are shown.", findings.first_differences.len());
    }
    [text].into_iter().chain(explanation(rules, findings.explained_by, findings.swapped_under)).join("\n")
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

fn table(kinds: &[Kind]) -> String {
    let rows = kinds.iter().map(|kind| vec![kind.kind.clone(), grouped(kind.count), kind.example.clone()]);
    if kinds.is_empty() {
        String::new()
    } else {
        format!("\n{}\n", report::table(&["<Kind", "Count", "<Example"], rows))
    }
}

/// Text has a `paragraph` for each difference, and CSV a row with these `fields`.
fn render<D: Serialize>(
    whole: &impl Serialize,
    findings: &Findings<D>,
    kinds: &[Kind],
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
