//! The flags that describe a table: its game, seats, board and known cards.

use clap::Args;
use clap::builder::Resettable;
use croupier::{CardError, GameError, Hand, HandRange, KnownCards, Table};

use super::options::GameOptions;

#[derive(Args)]
#[command(mut_arg("cards", |flag| flag.requires(Resettable::Reset).help("The cards of each seat [default: the game's; or 5, or 2 with a board]")))]
pub struct Seated {
    #[command(flatten)]
    played: GameOptions,

    /// How many seats [default: 1, or one for each --hold]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,

    /// Some or all of a seat's cards; give it once for each seat, from the first
    #[arg(long, value_name = "CARDS", value_parser = held)]
    hold: Vec<KnownCards>,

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

fn held(text: &str) -> Result<KnownCards, String> {
    text.parse().map_err(|error: CardError| match text.parse::<HandRange>() {
        Ok(_) => format!("{error}; a seat cannot hold a range, so name the suits, as in AhKh"),
        Err(_) => error.to_string(),
    })
}

fn board(text: &str) -> Result<BoardFlag, CardError> {
    text.trim().parse().map(BoardFlag::Size).or_else(|_| text.parse().map(BoardFlag::Cards))
}

impl Seated {
    pub fn table(self, usual_seats: usize) -> Result<Table, GameError> {
        let Seated { played, seats, hold, board, dead } = self;
        let table = Table::new(played.game()?).seats(seats.unwrap_or(usual_seats.max(hold.len())));
        let table = hold.into_iter().fold(table, Table::hold).dead(dead.unwrap_or_default());
        Ok(match board {
            None => table,
            Some(BoardFlag::Size(cards)) => table.board_size(cards),
            Some(BoardFlag::Cards(cards)) => table.board(cards),
        })
    }
}
