//! The flags that describe a table: its game, seats, board and known cards.

use anyhow::Context;
use clap::Args;
use clap::builder::Resettable;
use croupier::text::{counted, excerpt};
use croupier::{CardError, Game, GameError, Hand, Input, KnownCards, Seating, Table};
use itertools::Itertools;

use super::options::GameOptions;
use super::range::{self, OrderFlag};

#[derive(Args)]
#[command(mut_arg("cards", |flag| flag.requires(Resettable::Reset).help("The cards of each seat [default: the game's; or 5, or 2 with a board]")))]
pub struct Seated {
    #[command(flatten)]
    played: GameOptions,

    /// How many seats [default: 1, or one for each --hold]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,

    /// Some or all of a seat's cards, or its range; give it once for each seat, from the first
    #[arg(long, value_name = "CARDS|RANGE")]
    hold: Vec<String>,

    #[command(flatten)]
    order: OrderFlag,

    /// How many cards the board has, or those that are known: QhJh2c is dealt out to five, and QhJh2c?? stops at the turn [default: the game's whole board]
    #[arg(long, value_name = "N|CARDS", value_parser = board)]
    board: Option<BoardFlag>,

    /// Cards that are out of the deck
    #[arg(long, value_name = "CARDS")]
    dead: Option<Hand>,
}

#[derive(Clone)]
enum BoardFlag {
    Size(usize),
    Cards(KnownCards),
}

fn board(text: &str) -> Result<BoardFlag, CardError> {
    text.trim().parse().map(BoardFlag::Size).or_else(|_| text.parse().map(BoardFlag::Cards))
}

impl Seated {
    /// Returns the files that the flags name, which the output must not replace.
    pub fn files(&self) -> Vec<Input> {
        self.hold.iter().filter_map(|seat| range::file(seat)).chain(self.order.file()).collect()
    }

    pub fn game(&self) -> Result<Game, GameError> {
        self.played.game()
    }

    /// Describes the table in one line, with its known cards and ranges as they were typed.
    pub fn describe(&self, Seating { game, seats, .. }: Seating) -> String {
        let held = self
            .hold
            .iter()
            .zip(1..)
            .map(|(seat, number)| format!("Seat {number}: {}", excerpt(seat.as_bytes())));
        let board = self.board.iter().map(|board| match board {
            BoardFlag::Size(cards) => format!("Board: {}", counted(*cards as u64, "card")),
            BoardFlag::Cards(cards) => format!("Board: {cards}"),
        });
        let table = format!("{} of {game}, {} rules", counted(seats as u64, "seat"), game.rules());
        itertools::chain!([table], held, board, self.dead.map(|dead| format!("Dead: {dead}"))).join(". ")
    }

    /// Lays the table. Without `--seats` it has `usual_seats` or one for each hold, or the job decides.
    pub fn table(&self, usual_seats: Option<usize>) -> anyhow::Result<Table> {
        let Seated { played, seats, hold, order, board, dead } = self;
        let (game, hand_order) = (played.game()?, order.read()?);
        let seats = seats.or(usual_seats.map(|usual| usual.max(hold.len())));
        let mut table = seats.into_iter().fold(Table::new(game), Table::seats).dead(dead.unwrap_or_default());
        for (seat, number) in hold.iter().zip(1..) {
            table = match range::file(seat) {
                Some(_) => range::read(game, &hand_order, seat).map(|range| table.range(range)),
                None => table.hold_text(seat, hand_order.clone()).map_err(Into::into),
            }
            .with_context(|| format!("--hold of seat {number}"))?;
        }
        let table = match board.clone() {
            None => table,
            Some(BoardFlag::Size(cards)) => table.board_size(cards),
            Some(BoardFlag::Cards(cards)) => table.board(cards),
        };
        if hand_order.is_some() {
            table.seating()?;
            order.check(table.order_name().as_ref())?;
        }
        Ok(table)
    }
}
