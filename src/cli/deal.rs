use anyhow::ensure;
use clap::Args;

use super::console::{Console, Work};
use super::options::{Results, Seed, StandardRules, Threads};
use super::output::Output;
use super::{Status, count};
use crate::dealing::{self, Dealer, Spelling, Table};
use crate::records::Error;

#[derive(Args)]
#[command(after_help = "\
Two seats of five give lines for judge, one seat for rank, and anything else for showdown.
-o FILE.npy writes ids. Deals are for simulation, not for games played for money.

Examples:
  croupier deal -n 1M --seed 7 -o showdowns.txt
  croupier deal -n 10 --seats 6 --board 5
  croupier deal --all --cards 5 -o hands.npy
  croupier deal -n 2000 --tricky")]
pub struct Arguments {
    /// How many deals, such as 1000, 1e6 or 1M
    #[arg(short = 'n', long = "count", value_name = "N", value_parser = count::parse, required_unless_present = "all")]
    count: Option<u64>,

    #[command(flatten)]
    seed: Seed,

    /// Start at this deal, from 0; it costs nothing, and shards join up exactly
    #[arg(long, value_name = "K", value_parser = count::parse, default_value = "0")]
    skip: u64,

    /// How many seats [default: 2, or 1 with --all]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,

    /// The cards of each seat [default: 5, or 2 with a board]
    #[arg(long, value_name = "C")]
    cards: Option<usize>,

    /// The cards of the board: 0, or 3 to 5
    #[arg(long, value_name = "B", default_value_t = 0)]
    board: usize,

    /// Every hand once, for one seat
    #[arg(long, conflicts_with_all = ["seed", "tricky"])]
    all: bool,

    /// Showdowns of two seats of five that catch faulty judges; 2000 hold every kind
    #[arg(long)]
    tricky: bool,

    #[command(flatten)]
    rules: StandardRules,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments {
        count,
        seed,
        skip,
        seats,
        cards,
        board,
        all,
        tricky,
        rules: StandardRules { rules },
        results,
        threads,
    } = arguments;
    let table = Table {
        seats: seats.unwrap_or(if all { 1 } else { 2 }),
        hole: cards.unwrap_or(if board == 0 { 5 } else { 2 }),
        board,
    };
    ensure!(table.seats > 0 && table.hole > 0, "a deal needs a seat, and a card for it");
    ensure!(matches!(board, 0 | 3..=5), "a board has 3 to 5 cards, not {board}");
    ensure!(!all || (table.seats, board) == (1, 0), "--all deals one seat and no board");
    ensure!(!tricky || table == Table::TWO_HANDS, "--tricky deals two seats of five and no board");
    // Before a seed is chosen and reported, in case nothing can be dealt.
    Dealer::seeded(rules, table.cards(), 0)?;

    let dealer = match (all, tricky) {
        (true, _) => Dealer::every_hand(rules, table.cards())?,
        (_, true) => Dealer::tricky(rules, seed.or_chosen()?),
        _ => Dealer::seeded(rules, table.cards(), seed.or_chosen()?)?,
    };
    let count = count.unwrap_or(dealer.count().saturating_sub(skip));
    let numbers = dealer.numbers(skip, count)?;
    let spelling = if results.is_array()? { Spelling::Array } else { Spelling::Lines(table, results.format) };
    let mut output = Output::open_text_or_array(results.output.as_deref(), [])?;
    let console = Console::new(Work::Deals(count), output.is_terminal() || output.is_piped());
    dealing::write_deals(&dealer.threads(threads.count()), numbers, spelling, &mut output, &|event| {
        console.hear(event)
    })
    .map_err(Error::Write)?;
    output.finish("")?;
    Ok(Status::Done)
}
