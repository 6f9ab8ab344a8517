use clap::Args;
use serde_json::json;

use super::options::{self, Files, Results, StandardRules};
use super::output::Output;
use super::{Status, check, report};
use crate::judging::{self, Style};

#[derive(Args)]
#[command(after_help = "\
Seats are parted by | and the board follows /. Beside a board of three to five cards, a seat of two
is hold'em and one of four to six is Omaha. With no board, a seat has five to seven cards.
Lines of an ACPC dealer log (STATE:...) are read too. The result is the winning seats, from 1.

Examples:
  croupier showdown --explain 'AhKs|7d2c/Jc9s2h5dQh'
  croupier showdown deals.txt --summary
  croupier showdown match.log --verify")]
pub struct Arguments {
    #[command(flatten)]
    rules: StandardRules,

    /// Add the reason for each result
    #[arg(long)]
    explain: bool,

    /// Print only the totals
    #[arg(long, conflicts_with = "explain")]
    summary: bool,

    /// Check the payoffs of an ACPC log, and show where they do not fit the winners
    #[arg(long, conflicts_with = "summary")]
    verify: bool,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    files: Files,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { rules: StandardRules { rules }, explain, summary, verify, results, files } = arguments;
    let (reading, inputs) = (files.reading(rules), files.inputs());
    let mut output = Output::open(results.text_file()?, &inputs)?;
    let console = options::console(&inputs, &output, !summary && !verify);
    if verify {
        let findings = judging::verify(inputs, &reading, &|event| console.hear(event))?;
        console.close(findings.errors, reading.on_error);
        return check::payoffs(&findings, rules, results.format, output);
    }

    let style = Style { format: results.format, explain, totals_only: summary };
    let totals = judging::showdown(inputs, &reading, style, &mut output, &|event| console.hear(event))?;
    console.close(totals.errors, reading.on_error);
    let totals = json!({
        "rules": rules.name(),
        "deals": totals.deals,
        "wins": totals.wins,
        "splits": totals.splits(),
        "errors": totals.errors,
    });
    output.finish(&if summary { report::totals(&totals, results.format) } else { String::new() })?;
    Ok(Status::Done)
}
