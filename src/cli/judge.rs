use std::ffi::OsString;

use anyhow::ensure;
use clap::Args;
use serde_json::json;

use super::options::{self, Files, Results};
use super::output::Output;
use super::{Status, check, report};
use crate::corpus::Input;
use crate::judging::{self, Style};
use crate::ranking::Rules;

#[derive(Args)]
#[command(after_help = "\
A line is ten cards, Black's five and then White's.

Examples:
  croupier judge showdowns.txt
  croupier judge --explain 2H 3D 5S 9C KD 2C 3H 4S 8C AH
  croupier judge showdowns.txt --expect my-verdicts.txt
  croupier judge table.csv.gz --columns 2-11 --summary")]
pub struct Arguments {
    /// How hands are ranked [default: ace-high]
    #[arg(long, value_parser = options::rules_parser())]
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

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    files: Files,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { rules, explain, summary, expect, results, files } = arguments;
    let reading = files.reading(rules.unwrap_or(Rules::AceHigh));
    let inputs = files.inputs();
    let verdicts = expect.as_ref().map(options::input);
    let is_stdin = |input: &Input| matches!(input, Input::Stdin);
    ensure!(
        !(verdicts.iter().any(is_stdin) && inputs.iter().any(is_stdin)),
        "the showdowns and the verdicts cannot both come from standard input"
    );
    let mut output = Output::open(results.text_file()?, inputs.iter().chain(&verdicts))?;
    let console = options::console(&inputs, &output, !summary && verdicts.is_none());
    if let Some(verdicts) = verdicts {
        let their_file = verdicts.name();
        let (findings, given) =
            judging::expect(inputs, verdicts, &reading, rules.is_none(), &|event| console.hear(event))?;
        console.close(findings.errors, reading.on_error);
        return check::verdicts(&findings, given, &their_file, &reading, results.format, output);
    }

    let style = Style { format: results.format, explain, totals_only: summary };
    let totals =
        judging::judge(inputs, &reading, style, rules.is_none(), &mut output, &|event| console.hear(event))?;
    console.close(totals.errors, reading.on_error);

    let totals = json!({
        "rules": reading.rules.name(),
        "showdowns": totals.showdowns,
        "black": totals.black,
        "white": totals.white,
        "tie": totals.tie,
        "errors": totals.errors,
    });
    output.finish(&if summary { report::totals(&totals, results.format) } else { String::new() })?;
    Ok(Status::Done)
}
