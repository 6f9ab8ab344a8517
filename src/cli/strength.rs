use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use croupier::{Output, Street, Strength};

use super::choices::{self, one_of};
use super::console::{Console, Work};
use super::options::Threads;
use super::{Status, signals};

#[derive(Args)]
#[command(after_help = "\
There is a row for each two hole cards and board that differ by more than the naming of suits: 169,
1,286,792, 13,960,050 or 123,156,254 of them. In Python, croupier.index(holes, boards) finds a hand's row.

Examples:
  croupier strength --street river -o river.npy
  croupier strength --street flop --bins 50 -o flop.npy")]
pub struct Arguments {
    /// How much of the board is out
    #[arg(long, value_parser = one_of::<Street>(choices::STREET))]
    street: Street,

    /// In place of the equity, count the run-outs whose equity on the river falls in each of B equal bins
    #[arg(long, value_name = "B")]
    bins: Option<usize>,

    /// The array to write, which appears whole or not at all; .npy.gz and .npy.zst compress it
    #[arg(short, long, value_name = "FILE.npy")]
    output: PathBuf,

    #[command(flatten)]
    threads: Threads,
}

pub fn run(Arguments { street, bins, output: path, threads }: Arguments) -> anyhow::Result<Status> {
    let table = Strength::new(street).bins(bins)?;
    let mut output = Output::open(Some(&path), [], signals::remove_when_killed)?;
    let is_piped = path.as_os_str() == "-" && !output.is_terminal();
    ensure!(output.is_array() || is_piped, "the table is a .npy array, so the name must end in .npy");
    let console = Console::new(Work::Millionths, false);
    table.run(&console.follow(threads.run())).write_array(&mut output)?;
    output.finish("")?;
    Ok(Status::Done)
}
