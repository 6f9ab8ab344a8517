use std::ffi::OsString;

use clap::Args;
use croupier::{Answers, Verdicts};

use super::files::{self, Files};
use super::options::{Acpc, GameOptions, Results, Unchecked};
use super::{Status, console, differences};

#[derive(Args)]
#[command(after_help = "\
Seats are separated by | and the board follows /. Beside a board of three to five cards, a seat of
two is hold'em and one of four to six is Omaha. With no board, a seat has five to seven cards.
With --game, a row with no separators is the seats in order and then the whole board.
An ACPC dealer log (STATE:...) is read too. The result is the winning seats, from 1;
in hi-lo, such as 1 low 2,3.

Examples:
  croupier showdown --explain 'AhKs|7d2c/Jc9s2h5dQh'
  croupier showdown --game omaha-hi-lo deals.txt --summary
  croupier showdown deals.txt --expect my-winners.txt
  croupier showdown match.log --acpc-game holdem.limit.game")]
#[command(mut_arg("allow_unchecked", |flag| flag.requires("expect")))]
pub struct Arguments {
    #[command(flatten)]
    played: GameOptions,

    /// Add the reason for each result
    #[arg(long)]
    explain: bool,

    /// Print only the totals
    #[arg(long, conflicts_with = "explain")]
    summary: bool,

    /// Check another program's winning seats, one deal a line, and show where they differ
    #[arg(long, value_name = "FILE", conflicts_with = "summary")]
    expect: Option<OsString>,

    /// For two seats, its own words for the first, the second and a tie, such as 1,2,0
    #[arg(long, value_name = "B,W,T", requires = "expect", allow_hyphen_values = true)]
    verdicts: Option<Verdicts>,

    #[command(flatten)]
    acpc: Acpc,

    #[command(flatten)]
    unchecked: Unchecked,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    files: Files,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { played, explain, summary, expect, verdicts, acpc, unchecked, results, files } = arguments;
    let (game, inputs, acpc_game) = (played.game()?, files.inputs_of_seats(), acpc.game(&results)?);
    if let Some(theirs) = expect.as_deref().map(files::input) {
        return differences::compare(game, inputs, theirs, &files, &results, unchecked, |corpus, theirs| {
            corpus.acpc_game(acpc_game).expect_showdown(Answers::from(theirs).verdicts(verdicts))
        });
    }
    let mut output = results.open(&inputs)?;
    let console = files::console(&inputs, &output, !summary);
    let records = files::records(&mut output, results.format(), summary).explain(explain);
    let wins = files.read(game, inputs, console, |corpus| corpus.acpc_game(acpc_game).showdown(records))?;
    console::total_bad_lines(wins.errors, files.reading.on_error);
    output.finish(&if summary { results.format().report(&wins) } else { String::new() })?;
    Ok(Status::Done)
}
