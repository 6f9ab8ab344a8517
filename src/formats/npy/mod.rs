//! Reads NumPy's `.npy` arrays of card ids or bit masks. Each row counts as a line.

mod header;

use std::io;
use std::ops::Range;

use croupier_core::cards::sizes::HAND;
use croupier_core::cards::{Card, Hand};
use croupier_core::kernels::score::{self, Scores};
use croupier_core::kernels::{self, ROWS};
use header::Array;
pub use header::{header, write_counted};

use super::{Columns, Fault, InputFormat, OpenedInput, Reading, Record, Request, Scan, Schema, Shape, flat};
use crate::input::{Cut, FileError, Uncut};

pub fn begins(head: &[u8]) -> bool {
    head.starts_with(header::MAGIC)
}

pub fn open(mut input: Uncut, request: &Request<'_>) -> Result<OpenedInput, FileError> {
    let array = Array::read(&mut input).map_err(|cause| input.read_error(cause))?;
    let rows = Rows::of(&array, request.schema, request.reading).map_err(|cause| input.read_error(cause))?;
    let format: Box<dyn InputFormat> = match (&request.reading.columns, rows) {
        (Some(columns), Rows::Ids(_)) => {
            let picked = Picked::new(columns, array.row_bytes, rows)
                .map_err(|fault| fault.worded(request.reading).to_string());
            Box::new(
                picked
                    .map_err(|cause| input.read_error(io::Error::new(io::ErrorKind::InvalidData, cause)))?,
            )
        }
        _ => Box::new(rows),
    };
    let source = input.cut(Cut::Rows { bytes: array.row_bytes, count: array.shape[0] })?;
    Ok(OpenedInput { source, format, lines_before: 0, note: None })
}

/// The kind of data in an array's rows.
#[derive(Clone, Copy)]
enum Rows {
    Ids(Shape),
    Masks,
}

impl Rows {
    fn of(array: &Array, schema: Schema, reading: &Reading) -> io::Result<Rows> {
        if schema.takes_one_hand {
            let of_seats = Rows::of(array, Schema { takes_one_hand: false, ..schema }, reading);
            return of_seats.or_else(|error| Rows::of(array, Schema::ONE_HAND, reading).or(Err(error)));
        }
        let is_ids = array.dtype.ends_with("u1");
        let invalid = |cause: String| io::Error::new(io::ErrorKind::InvalidData, cause);
        let (game, cards) = (reading.game, reading.columns.as_ref().map_or(array.row_bytes, Columns::count));
        if let (true, true, [_, _], Some(shape)) =
            (schema.has_ranges, is_ids, &array.shape[..], flat::spot(game, cards))
        {
            return Ok(Rows::Ids(shape));
        }
        if is_ids && !game.is_guessed() {
            let shape = flat::shape(game, schema.seats == Some(1), cards)
                .map_err(|fault| invalid(fault.worded(reading).to_string()))?;
            // In a three-dimensional array, the last axis must match the number of cards in each seat.
            let is_grouped_alike =
                |&hole: &u64| shape.seats().all(|seat| seat.len() as u64 == hole) && shape.board().is_empty();
            if array.shape.len() == 2 || array.shape.len() == 3 && is_grouped_alike(&array.shape[2]) {
                return Ok(Rows::Ids(shape));
            }
        }
        let needs_game =
            format!("text, which says where each seat ends, or ids and {}", (reading.spell_setting)("game"));
        let one_seat = Ok(Rows::Ids(Shape::one_seat(cards.min(52))));
        let expected = match (schema.seats, &array.shape[1..]) {
            _ if !game.is_guessed() => "uint8 ids (|u1) of shape (N, cards)",
            (Some(2), [_] | [2, 5]) if is_ids && cards == 10 => return Ok(Rows::Ids(Shape::TWO_HANDS)),
            (Some(2), _) => "uint8 ids (|u1) of shape (N, 10)",
            (Some(_), [_]) if is_ids && HAND.allows(cards) => return one_seat,
            (Some(_), []) if array.dtype == "<u8" => return Ok(Rows::Masks),
            (Some(_), _) => "uint8 ids (|u1) of shape (N, 5) to (N, 7), or uint64 masks (<u8) of shape (N,)",
            (_, [_]) if schema.is_as_dealt && is_ids && cards <= 52 => return one_seat,
            _ if schema.is_as_dealt => "uint8 ids (|u1) of shape (N, 1) to (N, 52)",
            _ if schema.has_ranges => {
                "uint8 ids (|u1) of shape (N, 2), or (N, 5) to (N, 7): two hole cards and a board"
            }
            _ => &needs_game,
        };
        Err(invalid(format!(
            "expected {expected}, found an array of {} of shape {:?}",
            array.dtype, array.shape
        )))
    }

    fn width(self) -> usize {
        match self {
            Rows::Ids(shape) => shape.cards(),
            Rows::Masks => size_of::<u64>(),
        }
    }

    /// Passes up to one batch of valid rows to the job, and returns their number.
    fn read_batch(self, bytes: &[u8], scan: &mut Scan<'_>) -> usize {
        let &Reading { game, level, multi_deck, .. } = scan.request.reading;
        let rules = game.rules();
        if let Rows::Ids(shape) = self {
            let distinct = shape.distinct(multi_deck);
            return scan
                .deals(shape, |columns| kernels::decode_ids(level, rules.deck(), distinct, bytes, columns));
        }
        let (masks, mut scores) = (bytes.as_chunks().0, Scores::default());
        let most = masks.len().min(ROWS);
        let rows = score::masks(level, rules, masks[..most].as_flattened(), &mut scores.0[..most]);
        if scan.request.schema.takes_one_hand {
            for &mask in &masks[..rows] {
                let cards = Hand::from_mask(u64::from_le_bytes(mask)).unwrap_or_default();
                let ids: arrayvec::ArrayVec<_, { HAND.most }> = cards.iter().map(Card::id).collect();
                scan.deal(Shape::one_seat(ids.len()), &ids);
            }
        } else {
            scan.record(rows, Record::Masks { masks: &masks[..rows], scores: &scores.0[..rows] });
        }
        rows
    }

    /// Returns the reason that `row` is bad. The kernels stop at a bad row without saying why.
    fn check(self, row: &[u8], reading: &Reading) -> Result<(), Fault> {
        match self {
            Rows::Ids(shape) => {
                row.iter().try_for_each(|&id| Card::from_id(id).map(drop))?;
                shape.check(row, reading.rules().deck(), reading.multi_deck)
            }
            Rows::Masks => {
                Ok(reading.rules().score(Hand::from_mask(bytemuck::pod_read_unaligned(row))?).map(drop)?)
            }
        }
    }
}

impl InputFormat for Rows {
    fn count_lines(&self, chunk: &[u8]) -> u64 {
        (chunk.len() / self.width()) as u64
    }

    fn read(&self, mut bytes: &[u8], scan: &mut Scan<'_>) {
        let width = self.width();
        if let &Rows::Ids(shape) = self
            && let Err(fault) = scan.request.admit(shape)
        {
            return scan.fail(&fault);
        }
        while bytes.len() >= width && scan.goes_on() {
            let good = self.read_batch(bytes, scan);
            if good == 0 {
                scan.bad_line(
                    &self
                        .check(&bytes[..width], scan.request.reading)
                        .expect_err("the kernels refuse only bad rows"),
                );
            }
            bytes = &bytes[good.max(1) * width..];
        }
    }
}

/// Rows of ids, of which only some columns are read.
struct Picked {
    places: Vec<Range<usize>>,
    width: usize,
    rows: Rows,
}

impl Picked {
    fn new(columns: &Columns, width: usize, rows: Rows) -> Result<Picked, Fault> {
        let mut places = Vec::new();
        columns.pick(&Vec::from_iter((0..width).map(|at| at..at + 1)), &mut places)?;
        Ok(Picked { places, width, rows })
    }
}

impl InputFormat for Picked {
    fn count_lines(&self, chunk: &[u8]) -> u64 {
        (chunk.len() / self.width) as u64
    }

    fn read(&self, bytes: &[u8], scan: &mut Scan<'_>) {
        let mut ids = Vec::new();
        for batch in bytes.chunks(ROWS * self.width) {
            ids.clear();
            batch
                .chunks_exact(self.width)
                .for_each(|row| ids.extend(self.places.iter().map(|at| row[at.start])));
            self.rows.read(&ids, scan);
        }
    }
}
