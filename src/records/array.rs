//! Which `.npy` arrays a command can read.

use std::io;

use super::{Fault, Kind, Reading, Shape};
use crate::cards::{Card, Hand};
use crate::corpus::npy::Array;

/// What an array's rows are.
#[derive(Clone, Copy)]
pub enum Rows {
    Ids(Shape),
    Masks,
}

impl Rows {
    pub fn of(array: &Array, kind: Kind) -> io::Result<Rows> {
        let is_ids = array.dtype.ends_with("u1");
        let wanted = match (kind, &array.shape[1..]) {
            (Kind::TwoHands, [10] | [2, 5]) if is_ids => return Ok(Rows::Ids(Shape::TWO_HANDS)),
            (Kind::OneHand, &[cards @ 5..=7]) if is_ids => {
                return Ok(Rows::Ids(Shape::one_seat(cards as usize)));
            }
            (Kind::OneHand, []) if array.dtype == "<u8" => return Ok(Rows::Masks),
            (Kind::Deal, &[cards @ 1..=52]) if is_ids => {
                return Ok(Rows::Ids(Shape::one_seat(cards as usize)));
            }
            (Kind::Deal, _) => "uint8 ids (|u1) of shape (N, 1) to (N, 52)",
            (Kind::TwoHands, _) => "uint8 ids (|u1) of shape (N, 10)",
            (Kind::OneHand, _) => {
                "uint8 ids (|u1) of shape (N, 5) to (N, 7), or uint64 masks (<u8) of shape (N,)"
            }
            (Kind::Seats | Kind::Log, _) => "text, which says where each seat ends",
        };
        let cause =
            format!("expected {wanted}, found an array of {} of shape {:?}", array.dtype, array.shape);
        Err(io::Error::new(io::ErrorKind::InvalidData, cause))
    }

    /// What is wrong with a row that a kernel has refused.
    pub fn fault(self, row: &[u8], reading: &Reading) -> Fault {
        let check = || -> Result<(), Fault> {
            match self {
                Rows::Ids(shape) => {
                    row.iter().try_for_each(|&id| Card::from_id(id).map(drop))?;
                    shape.check(row, reading.rules.deck(), reading.multi_deck)
                }
                Rows::Masks => {
                    Ok(reading.rules.score(Hand::from_mask(bytemuck::pod_read_unaligned(row))?).map(drop)?)
                }
            }
        };
        check().expect_err("the kernels refuse only bad rows")
    }
}
