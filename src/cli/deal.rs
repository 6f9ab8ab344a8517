use anyhow::ensure;
use clap::Args;
use croupier::{Dealer, Seating};

use super::console::{self, Console, Work};
use super::options::{Results, Seed, StandardRules, Threads};
use super::{Status, count};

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
    let seats = seats.unwrap_or(if all { 1 } else { 2 });
    let table = Seating::new(seats, cards.unwrap_or(if board == 0 { 5 } else { 2 }), board)?;
    ensure!(!all || (seats, board) == (1, 0), "--all deals one seat and no board");
    ensure!(!tricky || table == Seating::TWO_HANDS, "--tricky deals two seats of five and no board");
    // Before a seed is chosen and reported, in case nothing can be dealt.
    Dealer::seeded(rules, table.cards(), 0)?;

    let dealer = match (all, tricky) {
        (true, _) => Dealer::every_hand(rules, table.cards())?,
        (_, true) => Dealer::tricky(rules, seed.or_chosen()?),
        _ => Dealer::seeded(rules, table.cards(), seed.or_chosen()?)?,
    };
    let count = count.unwrap_or(dealer.count().saturating_sub(skip));
    let mut output = results.open_text_or_array(&[])?;
    if output.is_array() && board > 0 {
        console::say(
            "note: a .npy row does not say where the board begins, so rank would take it for one hand's own cards",
        );
    }
    let console = Console::new(
        Work::Deals(count),
        output.is_terminal() || results.output.is_none() && stdout_is_piped(),
    );
    let dealer = dealer.run(&console.follow(threads.run()));
    match output.is_array() {
        true => dealer.write_array(skip, count, &mut output)?,
        false => dealer.write(skip, count, table, results.format, &mut output)?,
    }
    output.finish("")?;
    Ok(Status::Done)
}

/// The program at the other end may show progress of its own.
fn stdout_is_piped() -> bool {
    cfg_select! {
        unix => {
            std::fs::metadata("/dev/stdout").is_ok_and(|metadata| std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type()))
        }
        _ => { false }
    }
}
