//! Writes deals as lines, in the spelling of the job that will read them, or as an array.

use std::array::from_fn;
use std::io::Write;
use std::ops::Range;

use croupier_core::cards::Card;
use croupier_core::game::Seating;
use croupier_core::kernels::{Encoder, ROWS, Template};
use itertools::Itertools;

use super::dealer::PART_BYTES;
use super::{DealError, Dealer, Spelling};
use crate::formats::{Notation, npy};
use crate::input::FileError;
use crate::output::{Buffer, Format};

impl Dealer {
    /// Writes `count` deals, one per line, starting at deal number `skip`. `seating` must have exactly as many
    /// cards as a deal.
    pub fn write(
        &self,
        skip: u64,
        count: u64,
        seating: Seating,
        format: Format,
        out: impl Write + Send,
    ) -> Result<(), FileError> {
        if seating.cards() != self.seating.cards() {
            return Err(FileError::impossible(DealError::Length {
                length: seating.cards(),
                cards: self.seating.cards(),
            }));
        }
        let are_ids = self.spelling.is_some_and(|spelling| spelling.notation() == Notation::Ids);
        let line = model(seating, format, are_ids) + "\n";
        let header = format.header(&field_names(seating).iter().map(String::as_str).collect_vec());
        self.write_with_header(skip, count, header.as_bytes(), out, |numbers, write| match self.spelling {
            Some(spelling) => self.spell(numbers, &line, spelling, write),
            None => {
                let is_for_a_judge = format == Format::Text && seating.is_two_hands();
                let line = if is_for_a_judge { line.to_uppercase() } else { line }.into_bytes();
                let template =
                    Template { cards: line.iter().positions(|&byte| byte == b'@').collect(), line };
                self.encode(numbers, &Encoder::text(&template), write)
            }
        })
    }

    /// Like [`Dealer::write`], but writes a `.npy` array with a row of `uint8` card ids for each deal.
    pub fn write_array(&self, skip: u64, count: u64, out: impl Write + Send) -> Result<(), FileError> {
        self.write_with_header(
            skip,
            count,
            &npy::header("|u1", count, Some(self.seating.cards())),
            out,
            |numbers, write| self.encode(numbers, &Encoder::ids(self.seating.cards()), write),
        )
    }

    fn write_with_header(
        &self,
        skip: u64,
        count: u64,
        header: &[u8],
        mut out: impl Write + Send,
        deals: impl FnOnce(Range<u64>, ByteSink<'_>) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        let numbers = self.numbers(skip, count).map_err(FileError::impossible)?;
        out.write_all(header).map_err(FileError::Write)?;
        deals(numbers, &mut |bytes| out.write_all(bytes).map_err(FileError::Write))?;
        out.flush().map_err(FileError::Write)
    }

    /// Writes lines whose lengths may differ. Each card and the separator after it are copied with one wide store.
    fn spell(
        &self,
        numbers: Range<u64>,
        line: &str,
        spelling: Spelling,
        write: ByteSink<'_>,
    ) -> Result<(), FileError> {
        const STORE: usize = 32;
        let marks = line.split(CARD).collect_vec();
        let piece = |place: usize, id: usize| {
            let before = if place == 0 { marks[0] } else { "" };
            let text = [before, &spelling.write(Card::from_valid_id(id as u8)), marks[place + 1]].concat();
            (from_fn::<u8, STORE, _>(|at| text.as_bytes().get(at).copied().unwrap_or(0)), text.len())
        };
        let pieces =
            (0..self.seating.cards()).map(|place| from_fn::<_, 52, _>(|id| piece(place, id))).collect_vec();
        self.in_parts(
            numbers,
            PART_BYTES.div_ceil(ROWS * line.len()),
            |batch, out: &mut Buffer| {
                for row in 0..batch.rows {
                    let (room, mut length) = (out.room(STORE * self.seating.cards()), 0);
                    for (pieces, column) in pieces.iter().zip(batch.columns) {
                        let (padded, written) = &pieces[usize::from(column[row])];
                        room[length..][..STORE].copy_from_slice(padded);
                        length += written;
                    }
                    out.keep(length);
                }
            },
            |out| write(out).map(|()| out.clear()),
        )
    }
}

type ByteSink<'a> = &'a mut (dyn FnMut(&[u8]) -> Result<(), FileError> + Send);

/// The placeholder for a card in a template line. The case of its `s` sets the case of the suits written.
const CARD: &str = "@s";

fn model(seating: Seating, format: Format, are_ids: bool) -> String {
    let cards = |count: usize, gap: &str| vec![CARD; count].join(gap);
    let board = |slash: &str, gap: &str| match seating.board {
        0 => String::new(),
        count => slash.to_owned() + &cards(count, gap),
    };
    let least_gap = if are_ids { " " } else { "" };
    match format {
        Format::Text if seating.is_two_hands() => cards(10, " "),
        Format::Text if seating.seats == 1 => cards(seating.hole, " ") + &board(" / ", " "),
        Format::Text => {
            vec![cards(seating.hole, least_gap); seating.seats].join("|") + &board("/", least_gap)
        }
        Format::Csv => cards(seating.cards(), ","),
        Format::Json => {
            let record = JsonRecord {
                seats: vec![vec![CARD; seating.hole]; seating.seats],
                board: vec![CARD; seating.board],
            };
            let line = format.report(&record).trim_end().to_owned();
            if are_ids { line.replace(&format!("\"{CARD}\""), CARD) } else { line }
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
