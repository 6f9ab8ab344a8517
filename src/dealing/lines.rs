//! Deals as lines, in the spelling of the command that will read them.

use std::io::{self, Write};
use std::ops::Range;

use itertools::Itertools;

use super::Dealer;
use crate::corpus::npy;
use crate::kernels::{Encoder, Template};
use crate::records::{Event, Format, Listener};

/// How a deal's cards fall to seats and the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Table {
    /// How many seats.
    pub seats: usize,
    /// The cards of each.
    pub hole: usize,
    /// The cards of the board.
    pub board: usize,
}

impl Table {
    /// What `judge` reads.
    pub const TWO_HANDS: Table = Table { seats: 2, hole: 5, board: 0 };

    /// The cards of one deal.
    pub fn cards(self) -> usize {
        self.seats.saturating_mul(self.hole).saturating_add(self.board)
    }

    /// A line with `@` and a suit in place of each card.
    fn model(self, format: Format) -> String {
        let cards = |count: usize, card: &str, gap: &str| vec![card; count].join(gap);
        let seats = |seat: &str, gap: &str| vec![seat; self.seats].join(gap);
        let board = |slash: &str, gap: &str| {
            if self.board == 0 { String::new() } else { format!("{slash}{}", cards(self.board, "@s", gap)) }
        };
        match format {
            Format::Text if self == Table::TWO_HANDS => cards(10, "@S", " "),
            Format::Text if self.seats == 1 => cards(self.hole, "@s", " ") + &board(" / ", " "),
            Format::Text => seats(&cards(self.hole, "@s", ""), "|") + &board("/", ""),
            Format::Csv => cards(self.cards(), "@s", ","),
            Format::Json => {
                let list = |count| format!("[{}]", cards(count, "\"@s\"", ","));
                format!("{{\"seats\":[{}],\"board\":{}}}", seats(&list(self.hole), ","), list(self.board))
            }
        }
    }

    fn csv_header(self) -> String {
        let holes = (1..=self.seats)
            .cartesian_product(1..=self.hole)
            .map(|(seat, card)| format!("seat{seat}_card{card}"));
        holes.chain((1..=self.board).map(|card| format!("board{card}"))).join(",") + "\n"
    }
}

/// How deals are written.
#[derive(Clone, Copy, Debug)]
pub enum Spelling {
    /// A line each.
    Lines(Table, Format),
    /// A `.npy` array of ids.
    Array,
}

/// Writes the deals with these numbers, which the dealer must have.
pub fn write_deals(
    dealer: &Dealer,
    numbers: Range<u64>,
    spelling: Spelling,
    out: &mut (dyn Write + Send),
    listener: Listener<'_>,
) -> io::Result<()> {
    let encoder = match spelling {
        Spelling::Array => {
            out.write_all(&npy::header("|u1", numbers.end - numbers.start, Some(dealer.cards)))?;
            Encoder::ids(dealer.cards)
        }
        Spelling::Lines(table, format) => {
            if format == Format::Csv {
                out.write_all(table.csv_header().as_bytes())?;
            }
            let line = (table.model(format) + "\n").into_bytes();
            Encoder::text(&Template { cards: line.iter().positions(|&byte| byte == b'@').collect(), line })
        }
    };
    dealer.encode(numbers, &encoder, |bytes, done| {
        out.write_all(bytes).map(|()| listener(Event::Progress(done)))
    })
}
