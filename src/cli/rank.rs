use anyhow::ensure;
use clap::Args;
use croupier::Notation;

use super::files::{self, Files};
use super::options::{Results, StandardRules};
use super::{Status, console};

#[derive(Args)]
#[command(after_help = "\
A line is five to seven cards, of which the best five play, or HOLE / BOARD for hold'em and Omaha.
An input may be a .npy array of uint8 ids or uint64 masks, and -o FILE.npy writes uint32 scores.

Examples:
  croupier rank As Ks Qs Js Ts 2d 2c
  croupier rank AhKdQc2s / Kh9h7h4h3c
  croupier rank hands.txt --summary
  croupier rank hands.npy -o scores.npy")]
pub struct Arguments {
    #[command(flatten)]
    rules: StandardRules,

    /// Print only how many hands are in each category
    #[arg(long)]
    summary: bool,

    /// How the input writes cards
    #[arg(long, value_enum, default_value_t, value_name = "NOTATION")]
    from: Notation,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    files: Files,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { rules: StandardRules { rules }, summary, from, results, files } = arguments;
    let inputs = files.inputs();
    let mut output = results.open_text_or_array(&inputs)?;
    ensure!(!(output.is_array() && summary), "a .npy file holds scores, not a summary");
    let console = files::console(&inputs, &output, !summary);
    let ranked = files.read(rules, inputs, console, |corpus| match output.is_array() {
        true => corpus.notation(from).rank_to_array(&mut output),
        false => corpus.notation(from).rank(files::records(&mut output, results.format, summary)),
    })?;
    console::total_bad_lines(ranked.errors, files.on_error);
    output.finish(&if summary { results.format.report(&ranked) } else { String::new() })?;
    Ok(Status::Done)
}
