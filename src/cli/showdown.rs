use std::ffi::OsString;

use clap::Args;
use croupier::{Answers, Verdicts};

use super::files::{self, Files};
use super::options::{Acpc, Played, Results};
use super::{Status, console, differences};

#[derive(Args)]
#[command(after_help = "\
Seats are parted by | and the board follows /. Beside a board of three to five cards, a seat of two
is hold'em and one of four to six is Omaha. With no board, a seat has five to seven cards.
With --game, a row with no marks is the seats in order and then the whole board.
Lines of an ACPC dealer log (STATE:...) are read too. The result is the winning seats, from 1;
in hi-lo, such as 1 low 2,3.

Examples:
  croupier showdown --explain 'AhKs|7d2c/Jc9s2h5dQh'
  croupier showdown --game omaha-hi-lo deals.txt --summary
  croupier showdown deals.txt --expect my-winners.txt
  croupier showdown match.log --verify")]
#[command(mut_arg("acpc_game", |flag| flag.requires("verify")))]
pub struct Arguments {
    #[command(flatten)]
    played: Played,

    /// Add the reason for each result
    #[arg(long)]
    explain: bool,

    /// Print only the totals
    #[arg(long, conflicts_with = "explain")]
    summary: bool,

    /// Check the payoffs of an ACPC log to the chip, as settle --verify does
    #[arg(long, conflicts_with_all = ["summary", "game"])]
    verify: bool,

    /// Check another program's winning seats, one deal a line, and show where they differ
    #[arg(long, value_name = "FILE", conflicts_with_all = ["summary", "verify"])]
    expect: Option<OsString>,

    /// For two seats, its own words for the first, the second and a tie, such as 1,2,0
    #[arg(long, value_name = "B,W,T", requires = "expect", allow_hyphen_values = true)]
    verdicts: Option<Verdicts>,

    #[command(flatten)]
    acpc: Acpc,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    files: Files,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { played, explain, summary, verify, expect, verdicts, acpc, results, files } = arguments;
    let (game, inputs) = (played.game()?, files.inputs_of_seats());
    if let Some(theirs) = expect.as_deref().map(files::input) {
        return differences::compare(game, inputs, theirs, &files, &results, |corpus, theirs| {
            corpus.expect_showdown(Answers::from(theirs).verdicts(verdicts))
        });
    }
    let mut output = results.open(&inputs)?;
    let console = files::console(&inputs, &output, !summary && !verify);
    if verify {
        let acpc_game = acpc.game()?;
        let verified = files.read(game, inputs, console, |corpus| corpus.acpc_game(acpc_game).verify())?;
        console::total_bad_lines(verified.findings.errors, files.reading.on_error);
        return differences::payoffs(&verified, results.format, output);
    }

    let records = files::records(&mut output, results.format, summary).explain(explain);
    let wins = files.read(game, inputs, console, |corpus| corpus.showdown(records))?;
    console::total_bad_lines(wins.errors, files.reading.on_error);
    output.finish(&if summary { results.format.report(&wins) } else { String::new() })?;
    Ok(Status::Done)
}
