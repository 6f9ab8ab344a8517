use clap::Args;
use croupier::Format;
use croupier::word::Subsequence;

use super::in_word;
use crate::cli::Status;
use crate::cli::options::Results;

#[derive(Args)]
#[command(after_help = "Example:\n  croupier word lis croupier")]
pub struct Arguments {
    /// Letters from a to z
    word: String,
    #[command(flatten)]
    results: Results,
}

pub fn run(Arguments { word, results }: Arguments) -> anyhow::Result<Status> {
    let longest = Subsequence::longest(&word).map_err(|error| in_word(&word, error))?;
    results.open([])?.finish(&match results.format() {
        Format::Text => longest.subsequence + "\n",
        format => format.report(&longest),
    })?;
    Ok(Status::Done)
}
