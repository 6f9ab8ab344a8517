//! Questions in the Poker Query Language, by `openpql-runner`.

use anyhow::{Context, Result};
use croupier_peers::timed;
use opql::PQLRunner;

/// Prints the mean, or the share of the trials that were counted. It is rounded to a tenth, since this peer's
/// samples of ranges are biased.
pub fn select(trials: usize, query: &str) -> Result<()> {
    let mut printed = Vec::new();
    timed(1, || PQLRunner::run(query, Some(trials), Some(1), &mut printed, &mut std::io::stderr()))?;
    let printed = String::from_utf8(printed)?;
    let answer = printed.lines().next().and_then(|line| line.split_once(" = ")).context("no answer")?.1;
    let divisor = if query.contains("count(") { trials as f64 } else { 1.0 };
    println!("{:.1}", answer.parse::<f64>()? / divisor);
    Ok(())
}
