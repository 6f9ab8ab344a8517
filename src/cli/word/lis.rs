use clap::Args;
use itertools::Itertools;
use serde_json::json;

use super::{letters, spelled};
use crate::cli::options::Results;
use crate::cli::output::Output;
use crate::cli::{Status, report};
use crate::records::Format;
use crate::word;

#[derive(Args)]
#[command(after_help = "Example:\n  croupier word lis croupier")]
pub struct Arguments {
    /// Letters from a to z
    word: String,
    #[command(flatten)]
    results: Results,
}

pub fn run(Arguments { word, results }: Arguments) -> anyhow::Result<Status> {
    let word = letters(&word)?;
    let kept = word::longest_increasing(&word);
    let subsequence: String = kept.iter().map(|&at| char::from(word[at])).collect();
    let positions = kept.iter().map(|at| at + 1).collect_vec();
    let fields = json!({"word": spelled(&word), "subsequence": subsequence, "positions": positions});
    Output::open(results.text_file()?, [])?.finish(&match results.format {
        Format::Text => subsequence + "\n",
        format => report::totals(&fields, format),
    })?;
    Ok(Status::Done)
}
