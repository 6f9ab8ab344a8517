use std::ffi::OsString;

use clap::Args;
use croupier::{Answers, Rules, Verdicts};

use super::choices::{self, one_of};
use super::files::{self, Files};
use super::options::{Results, Unchecked};
use super::{Status, console, differences};

#[derive(Args)]
#[command(after_help = "\
A line is ten cards, Black's five and then White's.

Examples:
  croupier judge showdowns.txt
  croupier judge --explain 2H 3D 5S 9C KD 2C 3H 4S 8C AH
  croupier judge showdowns.txt --expect my-verdicts.txt
  croupier judge table.csv.gz --columns 2-11 --summary")]
#[command(mut_arg("allow_unchecked", |flag| flag.requires("expect")))]
pub struct Arguments {
    /// How hands are ranked. Under ace-high, A-2-3-4-5 is not a straight [default: ace-high]
    #[arg(long, value_parser = one_of::<Rules>(choices::RULES))]
    rules: Option<Rules>,

    /// Add the reason for each verdict
    #[arg(long)]
    explain: bool,

    /// Print only the totals
    #[arg(long, conflicts_with = "explain")]
    summary: bool,

    /// Check another program's verdicts, one a line, and show where they differ
    #[arg(long, value_name = "FILE", conflicts_with = "summary")]
    expect: Option<OsString>,

    /// The other program's words for Black, White and a tie, such as 1,2,0
    #[arg(long, value_name = "B,W,T", requires = "expect", allow_hyphen_values = true)]
    verdicts: Option<Verdicts>,

    #[command(flatten)]
    unchecked: Unchecked,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    files: Files,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { rules, explain, summary, expect, verdicts: words, unchecked, results, files } = arguments;
    let (inputs, verdicts) = (files.inputs_of_seats(), expect.as_deref().map(files::input));
    let mut output = results.open(inputs.iter().chain(&verdicts))?;
    let mut console = files::console(&inputs, &output, !summary && verdicts.is_none());
    console.notes_wheel = rules.is_none();
    let rules = rules.unwrap_or(Rules::AceHigh);
    if let Some(verdicts) = verdicts {
        let their_file = verdicts.name();
        let checked = files
            .read(rules, inputs, console, |corpus| corpus.expect(Answers::from(verdicts).verdicts(words)))?;
        console::total_bad_lines(checked.findings.errors, files.reading.on_error);
        return differences::verdicts(&checked, &their_file, results.format(), output, unchecked);
    }

    let records = files::records(&mut output, results.format(), summary).explain(explain);
    let judged = files.read(rules, inputs, console, |corpus| corpus.judge(records))?;
    console::total_bad_lines(judged.summary.errors, files.reading.on_error);
    output.finish(&if summary { results.format().report(&judged) } else { String::new() })?;
    Ok(Status::Done)
}
