use clap::Args;

use super::files::{self, Files};
use super::options::{Results, StandardRules};
use super::{Status, check, console};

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
    let inputs = files.inputs_of_seats();
    let mut output = results.open(&inputs)?;
    let console = files::console(&inputs, &output, !summary && !verify);
    if verify {
        let verified = files.read(rules, inputs, console, |corpus| corpus.verify())?;
        console::total_bad_lines(verified.findings.errors, files.on_error);
        return check::payoffs(&verified, results.format, output);
    }

    let records = files::records(&mut output, results.format, summary).explain(explain);
    let wins = files.read(rules, inputs, console, |corpus| corpus.showdown(records))?;
    console::total_bad_lines(wins.errors, files.on_error);
    output.finish(&if summary { results.format.report(&wins) } else { String::new() })?;
    Ok(Status::Done)
}
