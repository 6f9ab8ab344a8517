//! Deals as lines, in the spelling of the job that will read them, or as an array.

use std::io::Write;

use itertools::Itertools;

use super::{DealError, Dealer};
use crate::formats::npy;
use crate::game::Seating;
use crate::input::FileError;
use crate::kernels::{Encoder, Template};
use crate::output::Format;

impl Dealer {
    /// Writes `count` deals from number `skip` on, a line each. The seating must hold just a deal's cards.
    pub fn write(
        &self,
        skip: u64,
        count: u64,
        seating: Seating,
        format: Format,
        out: impl Write + Send,
    ) -> Result<(), FileError> {
        if seating.cards() != self.cards {
            return Err(FileError::impossible(DealError::Length {
                length: seating.cards(),
                cards: self.cards,
            }));
        }
        let line = (model(seating, format) + "\n").into_bytes();
        let encoder =
            Encoder::text(&Template { cards: line.iter().positions(|&byte| byte == b'@').collect(), line });
        let header = format.header(&field_names(seating).iter().map(String::as_str).collect_vec());
        self.write_encoded(skip, count, header.as_bytes(), &encoder, out)
    }

    /// As [`Dealer::write`], as a `.npy` array with a row of `uint8` ids for each deal.
    pub fn write_array(&self, skip: u64, count: u64, out: impl Write + Send) -> Result<(), FileError> {
        self.write_encoded(
            skip,
            count,
            &npy::header("|u1", count, Some(self.cards)),
            &Encoder::ids(self.cards),
            out,
        )
    }

    fn write_encoded(
        &self,
        skip: u64,
        count: u64,
        header: &[u8],
        encoder: &Encoder,
        mut out: impl Write + Send,
    ) -> Result<(), FileError> {
        let numbers = self.numbers(skip, count).map_err(FileError::impossible)?;
        out.write_all(header).map_err(FileError::Write)?;
        self.encode(numbers, encoder, |bytes| out.write_all(bytes).map_err(FileError::Write))?;
        out.flush().map_err(FileError::Write)
    }
}

/// A line with `@` and a suit in place of each card, which the encoder fills in.
fn model(seating: Seating, format: Format) -> String {
    let cards = |count: usize, gap: &str| vec!["@s"; count].join(gap);
    let board = |slash: &str, gap: &str| match seating.board {
        0 => String::new(),
        count => slash.to_owned() + &cards(count, gap),
    };
    match format {
        Format::Text if seating == Seating::TWO_HANDS => cards(10, " ").to_uppercase(),
        Format::Text if seating.seats == 1 => cards(seating.hole, " ") + &board(" / ", " "),
        Format::Text => vec![cards(seating.hole, ""); seating.seats].join("|") + &board("/", ""),
        Format::Csv => cards(seating.cards(), ","),
        Format::Json => {
            let record = JsonRecord {
                seats: vec![vec!["@s"; seating.hole]; seating.seats],
                board: vec!["@s"; seating.board],
            };
            format.report(&record).trim_end().to_owned()
        }
    }
}

#[derive(serde::Serialize)]
struct JsonRecord {
    seats: Vec<Vec<&'static str>>,
    board: Vec<&'static str>,
}

fn field_names(Seating { seats, hole, board, .. }: Seating) -> Vec<String> {
    let holes = (1..=seats).cartesian_product(1..=hole).map(|(seat, card)| format!("seat{seat}_card{card}"));
    holes.chain((1..=board).map(|card| format!("board{card}"))).collect()
}
