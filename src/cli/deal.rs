use anyhow::ensure;
use clap::Args;
use croupier::text::grouped;
use croupier::{Game, Notation, Seating, Spelling};

use super::console::{self, Console, Work};
use super::options::{Results, Seed, Threads};
use super::table::Seated;
use super::{Status, count};

/// The most deals of a table that `--all` writes without `-n`. More would fill a disk.
const MAX_DEALS_WITHOUT_COUNT: u64 = 1_000_000_000;

#[derive(Args)]
#[command(after_help = "\
One seat gives lines for rank, and more for showdown; with no --game, two of five are for judge.
-o FILE.npy writes ids. Deals are for simulation, not for games played for money.

Examples:
  croupier deal -n 1M --seed 7 -o showdowns.txt
  croupier deal -n 10 --game holdem --seats 6 --spelling 10h
  croupier deal -n 10 --game holdem --hold AhKh --board QhJh2c
  croupier deal --all --cards 5 -o hands.npy
  croupier deal -n 5000 --tricky --game omaha-hi-lo")]
#[command(mut_arg("game", |flag| flag.help("What is played [default: two hands of five]")))]
#[command(mut_arg("seats", |flag| flag.help("How many seats [default: 2, or 1 with --all, or one for each --hold if that is more]")))]
pub struct Arguments {
    /// How many deals, such as 1000, 1e6 or 1M
    #[arg(short = 'n', long = "count", value_name = "N", value_parser = count::parse, required_unless_present = "all")]
    count: Option<u64>,

    #[command(flatten)]
    seed: Seed,

    /// Start at this deal, from 0; it costs nothing, and shards join up exactly
    #[arg(long, value_name = "K", value_parser = count::parse, default_value = "0")]
    skip: u64,

    /// Every deal once, whatever the order of the cards within a seat or the board
    #[arg(long, conflicts_with_all = ["seed", "tricky"])]
    all: bool,

    /// Deals that catch faulty evaluators; take 5,000, or 20,000 with no --game
    #[arg(long)]
    tricky: bool,

    /// How to write the ten of hearts: Th, TH, 10h, 10H, T♥, HT; or ids
    #[arg(long, value_name = "X")]
    spelling: Option<Spelling>,

    #[command(flatten)]
    seated: Seated,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { count, seed, skip, all, tricky, spelling, seated, results, threads } = arguments;
    let inputs = seated.files();
    let table = seated.table(Some(if all { 1 } else { 2 }))?;
    let dealer_of = |seed| match (all, tricky) {
        (true, _) => table.every_deal(),
        (_, true) => table.tricky(seed),
        _ => table.seeded(seed),
    };
    // Try a dummy seed first, so that a table that cannot be dealt fails before a seed is chosen and reported.
    let unseeded = dealer_of(0)?;
    let (dealer, table) = (if all { unseeded } else { dealer_of(seed.or_chosen()?)? }, table.seating()?);
    ensure!(
        count.is_some() || (table.seats, table.board) == (1, 0) || dealer.count() <= MAX_DEALS_WITHOUT_COUNT,
        "--all deals one seat with no board, or a table of up to a billion deals; this one has {}, so give -n",
        grouped(dealer.count())
    );
    let count = count.unwrap_or(dealer.count().saturating_sub(skip));
    let mut output = results.open_text_or_array(&inputs)?;
    if output.is_array() {
        ensure!(
            spelling.is_none_or(|spelling| spelling.notation() == Notation::Ids),
            "a .npy file holds ids, so leave out --spelling"
        );
        check_unmarked(table)?;
    }
    let console = Console::new(
        Work::Deals(count),
        output.is_terminal() || results.output.is_none() && stdout_is_piped(),
    );
    let dealer = dealer.spelling(spelling).run(&console.follow(threads.run()));
    match output.is_array() {
        true => dealer.write_array(skip, count, &mut output)?,
        false => dealer.write(skip, count, table, results.format(), &mut output)?,
    }
    output.finish("")?;
    Ok(Status::Done)
}

/// Checks that the rows of a `.npy` array can be read back, and notes any flags that the reader will need. A
/// row has no separators, so only the game says where the seats and the board begin.
fn check_unmarked(Seating { game, seats, hole, board, .. }: Seating) -> anyhow::Result<()> {
    const UNMARKED: &str = "a .npy row does not say where a seat or the board begins";
    let note =
        |flags: &str| console::say(format_args!("note: {UNMARKED}, so whatever reads it needs {flags}"));
    if game.is_guessed() {
        if board > 0 {
            note("--game");
        }
        return Ok(());
    }
    ensure!(
        seats == 1 || board == game.with_cards(hole)?.seating(seats, None)?.board,
        "{UNMARKED}, so it must end with the game's whole board; write text or CSV, or leave out --board"
    );
    if hole != game.name().parse::<Game>()?.seating(1, None)?.hole {
        note(&format!("--cards {hole}"));
    }
    Ok(())
}

/// Returns whether standard output is a pipe. If so, the program that reads it may show its own progress bar.
fn stdout_is_piped() -> bool {
    cfg_select! {
        unix => {
            std::fs::metadata("/dev/stdout").is_ok_and(|metadata| std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type()))
        }
        _ => { false }
    }
}
