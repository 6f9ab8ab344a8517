use std::path::PathBuf;

use clap::Args;

use super::console::{Console, Work};
use super::options::{Seed, Threads};
use super::output::Output;
use super::{Status, count};
use crate::cards::Deck;
use crate::dealing::{self, Deals};
use crate::kernels::Level;
use crate::records::Error;

#[derive(Args)]
#[command(after_help = "Example:\n  croupier deal -n 1M --seed 7 -o showdowns.txt")]
pub struct Arguments {
    /// How many deals, such as 1000, 1e6 or 1M
    #[arg(short = 'n', long = "count", value_name = "N", value_parser = count::parse)]
    count: u64,

    #[command(flatten)]
    seed: Seed,

    /// Write the deals to a file, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let mut output = Output::open(arguments.output.as_deref(), [])?;
    let deals = Deals { deck: Deck::Full, seed: arguments.seed.or_chosen()?, numbers: 0..arguments.count };
    let console = Console::new(Work::Deals(arguments.count), output.is_terminal());
    dealing::write_deals(&deals, Level::current(), arguments.threads.count(), &mut output, &|event| console.hear(event)).map_err(Error::Write)?;
    output.finish("")?;
    Ok(Status::Done)
}
