use std::ffi::OsString;

use anyhow::ensure;
use clap::Args;

use super::files::{self, Files};
use super::options::{GameOptions, Results, Unchecked};
use super::{Status, console, differences};

#[derive(Args)]
#[command(after_help = "\
A line is five to seven cards, of which the best five play, or HOLE / BOARD for hold'em and Omaha.
An input may be a .npy array of uint8 ids or uint64 masks, and -o FILE.npy writes uint32 scores.

Examples:
  croupier rank As Ks Qs Js Ts 2d 2c
  croupier rank AhKdQc2s / Kh9h7h4h3c
  croupier rank --game omaha-hi-lo Ac2dKhKd / Ah3s5c8dKs
  croupier rank hands.txt --summary
  croupier rank hands.txt --expect my-numbers.txt
  croupier rank hands.npy -o scores.npy")]
#[command(mut_arg("allow_unchecked", |flag| flag.requires("expect")))]
pub struct Arguments {
    #[command(flatten)]
    played: GameOptions,

    /// Print only how many hands are in each category
    #[arg(long)]
    summary: bool,

    /// Check another program's categories or numbers, one a line, and show where they differ
    #[arg(long, value_name = "FILE", conflicts_with = "summary")]
    expect: Option<OsString>,

    #[command(flatten)]
    unchecked: Unchecked,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    files: Files,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { played, summary, expect, unchecked, results, files } = arguments;
    let (game, inputs) = (played.game()?, files.inputs());
    if let Some(theirs) = expect.as_deref().map(files::input) {
        return differences::compare(game, inputs, theirs, &files, &results, unchecked, |corpus, theirs| {
            corpus.expect_rank(theirs)
        });
    }
    let mut output = results.open_text_or_array(&inputs)?;
    ensure!(!(output.is_array() && summary), "a .npy file holds scores, not a summary");
    let console = files::console(&inputs, &output, !summary);
    let ranked = files.read(game, inputs, console, |corpus| match output.is_array() {
        true => corpus.rank_to_array(&mut output),
        false => corpus.rank(files::records(&mut output, results.format(), summary)),
    })?;
    console::total_bad_lines(ranked.errors, files.reading.on_error);
    output.finish(&if summary { results.format().report(&ranked) } else { String::new() })?;
    Ok(Status::Done)
}
