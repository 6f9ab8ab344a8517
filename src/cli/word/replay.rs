use anyhow::bail;
use clap::Args;
use serde_json::json;

use super::{letters, spelled};
use crate::cards::text::excerpt;
use crate::cli::options::Results;
use crate::cli::output::Output;
use crate::cli::{Status, report};
use crate::records::Format;
use crate::word;

#[derive(Args)]
#[command(after_help = "Example:\n  croupier word replay poker 1 1 1")]
pub struct Arguments {
    /// The word at the start
    word: String,
    /// Each move in turn
    #[arg(value_name = "POSITION")]
    positions: Vec<usize>,
    #[command(flatten)]
    results: Results,
}

pub fn run(Arguments { word, positions, results }: Arguments) -> anyhow::Result<Status> {
    let report = replay(letters(&word)?, &positions, results.format)?;
    Output::open(results.text_file()?, [])?.finish(&report)?;
    Ok(Status::Done)
}

fn replay(mut word: Vec<u8>, positions: &[usize], format: Format) -> anyhow::Result<String> {
    let (start, mut steps) = (spelled(&word), Vec::new());
    for (&position, number) in positions.iter().zip(1..) {
        if word::is_increasing(&word) {
            bail!("move {number}: the game is already over, at \"{}\"", excerpt(&word));
        } else if !(1..=word.len()).contains(&position) {
            bail!("move {number}: \"{}\" has positions 1 to {}, not {position}", excerpt(&word), word.len());
        }
        let (player, letter) = (["second", "first"][number % 2], char::from(word.remove(position - 1)));
        steps.push(json!({"player": player, "position": position, "letter": letter, "left": spelled(&word)}));
    }
    let winner = if word::is_increasing(&word) { ["second", "first"][steps.len() % 2] } else { "unfinished" };
    Ok(match format {
        Format::Text => {
            let lines = steps.iter().map(|step| {
                ["left", "player", "letter", "position"].map(|field| report::plain(&step[field]))
            });
            let lines = lines.map(|[left, player, letter, position]| {
                format!("{left:0$}  {player} deletes {letter} at {position}\n", start.len().min(80))
            });
            format!("{start}\n{}{winner}\n", lines.collect::<String>())
        }
        Format::Csv if steps.is_empty() => report::totals(&json!({"word": start, "winner": winner}), format),
        _ => report::with_list(&json!({"word": start, "winner": winner, "steps": steps}), "steps", format),
    })
}
