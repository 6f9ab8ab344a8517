use anyhow::ensure;
use clap::Args;
use clap::builder::Resettable;
use croupier::{Dealer, Game, Notation, Seating, Spelling};

use super::console::{self, Console, Work};
use super::options::{Played, Results, Seed, Threads};
use super::{Status, count};

#[derive(Args)]
#[command(after_help = "\
One seat gives lines for rank, and more for showdown; with no --game, two of five are for judge.
-o FILE.npy writes ids. Deals are for simulation, not for games played for money.

Examples:
  croupier deal -n 1M --seed 7 -o showdowns.txt
  croupier deal -n 10 --game holdem --seats 6 --spelling 10h
  croupier deal --all --cards 5 -o hands.npy
  croupier deal -n 5000 --tricky --game omaha-hi-lo")]
#[command(mut_arg("game", |flag| flag.help("What is played [default: two hands of five]")))]
#[command(mut_arg("cards", |flag| flag.requires(Resettable::Reset).help("The cards of each seat [default: the game's; or 5, or 2 with a board]")))]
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

    /// The cards of the board: 0, or 3 to 5; in stud, 1 [default: the game's whole board]
    #[arg(long, value_name = "B")]
    board: Option<usize>,

    /// Every hand once, for one seat
    #[arg(long, conflicts_with_all = ["seed", "tricky"])]
    all: bool,

    /// Deals that catch faulty evaluators; take 5,000, or 20,000 with no --game
    #[arg(long)]
    tricky: bool,

    /// How to write the ten of hearts: Th, TH, 10h, 10H, T♥, HT; or ids
    #[arg(long, value_name = "X")]
    spelling: Option<Spelling>,

    #[command(flatten)]
    played: Played,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { count, seed, skip, seats, board, all, tricky, spelling, played, results, threads } =
        arguments;
    let table = played.game()?.seating(seats.unwrap_or(if all { 1 } else { 2 }), board)?;
    let rules = table.game.rules();
    ensure!(!all || (table.seats, table.board) == (1, 0), "--all deals one seat and no board");
    if tricky {
        // Before a seed is chosen and reported, in case nothing can be dealt.
        Dealer::tricky_for(table, 0)?;
    }

    let dealer = match (all, tricky) {
        (true, _) => Dealer::every_hand(rules, table.cards())?,
        (_, true) => Dealer::tricky_for(table, seed.or_chosen()?)?,
        _ => Dealer::seeded(rules, table.cards(), seed.or_chosen()?)?,
    };
    let count = count.unwrap_or(dealer.count().saturating_sub(skip));
    let mut output = results.open_text_or_array(&[])?;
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
        false => dealer.write(skip, count, table, results.format, &mut output)?,
    }
    output.finish("")?;
    Ok(Status::Done)
}

/// A row of an array has no marks, so only the game can say how it falls.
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

/// The program at the other end may show progress of its own.
fn stdout_is_piped() -> bool {
    cfg_select! {
        unix => {
            std::fs::metadata("/dev/stdout").is_ok_and(|metadata| std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type()))
        }
        _ => { false }
    }
}
