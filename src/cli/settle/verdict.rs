//! Writes the verdict of `--verify`.

use croupier::report::Verification;
use croupier::text::{counted, grouped};
use croupier::{Format, Outcome, Output, Settled};
use itertools::Itertools;

use crate::cli::{Status, console, report};

pub fn conclude(verification: &Verification, output: Output, format: Format) -> anyhow::Result<Status> {
    let Settled { hands, agrees, differs, no_result, unsettled, errors, unread_files, .. } =
        verification.totals;
    let all = counted(hands, "hand");
    let opening = match verification.outcome {
        Outcome::Failed => format!("{} in {all}", counted(differs, "difference")),
        _ if agrees == 0 => format!("Nothing was checked in {all}"),
        Outcome::Unchecked => format!("Not all checked in {all}"),
        Outcome::Passed => format!("No difference in {all}"),
    };
    let statuses = [(agrees, "agreed"), (no_result, "had no result"), (unsettled, "could not be settled")];
    let statuses = statuses
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{} {what}", grouped(*count)));
    let unread = [(errors, "more hand"), (unread_files, "file")].into_iter().filter(|(count, _)| *count > 0);
    let unread = unread.map(|(count, noun)| format!("; {} could not be read", counted(count, noun))).join("");
    let sentence = format!(
        "{}{unread}.",
        format!("{opening}: {}", { statuses }.join(", ")).trim_end_matches([':', ' '])
    );
    let ending = match format {
        Format::Text => sentence + "\n",
        Format::Json => format.report(verification),
        _ => {
            console::say(sentence);
            String::new()
        }
    };
    report::conclude(output, &ending, verification.outcome)
}
