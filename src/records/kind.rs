//! What each command expects of a line's cards and marks.

use itertools::Itertools;

use super::gaps::between;
use super::grammar::Spread;
use super::{Fault, Shape};
use crate::cards::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Black's five cards, then White's.
    TwoHands,
    /// Five to seven cards, or one seat and a board.
    OneHand,
    /// Any number of seats and perhaps a board, or a hand of an ACPC log.
    Seats,
    /// Only a hand of an ACPC log.
    Log,
    /// Any cards, however they are grouped, or the hole cards of an ACPC log.
    Deal,
}

impl Kind {
    /// The fewest cards that a line can have.
    pub(super) fn fewest_cards(self) -> usize {
        match self {
            Kind::TwoHands => 10,
            _ => 5,
        }
    }

    /// For lines of bare cards, the card before which any gap may stand without changing what they mean.
    pub(super) fn seam(self) -> Option<usize> {
        match self {
            Kind::TwoHands => Some(5),
            Kind::OneHand | Kind::Deal => Some(2),
            Kind::Seats | Kind::Log => None,
        }
    }

    pub(super) fn reads_logs(self) -> bool {
        matches!(self, Kind::Seats | Kind::Log | Kind::Deal)
    }

    #[inline]
    pub(super) fn shape(self, spread: &Spread, line: &[u8]) -> Result<Shape, Fault> {
        match self {
            Kind::TwoHands => two_hands(spread, line),
            Kind::OneHand => one_hand(spread),
            Kind::Seats => several_seats(spread),
            Kind::Deal if spread.ids().is_empty() => Err(Fault::EmptySeat),
            Kind::Deal => Ok(Shape::one_seat(spread.ids().len())),
            Kind::Log => Err(Fault::NotALog),
        }
    }
}

fn sizes(shape: Shape) -> Vec<usize> {
    shape.seats().map(|seat| seat.len()).collect()
}

#[inline]
fn two_hands(spread: &Spread, line: &[u8]) -> Result<Shape, Fault> {
    let found = spread.ids().len();
    if spread.slashes != 0 {
        return Err(Fault::UnwantedBoard);
    }
    if spread.black_labels & !1 != 0 || spread.white_labels & 1 != 0 {
        return Err(Fault::Labels);
    }
    let cuts = spread.cuts() | spread.white_labels;
    let grouped = Shape::new(cuts | 1 << found, found);
    if cuts != 0 && grouped != Shape::TWO_HANDS || cuts >> 10 != 0 {
        return Err(Fault::NotTwoHands(
            sizes(grouped).into_iter().chain((cuts >> found != 0).then_some(0)).collect(),
        ));
    }
    if found != 10 {
        return Err(Fault::NotTenCards { found, line: text::excerpt(line) });
    }
    match spread.gaps.cuts(found) {
        gaps if cuts == 0 && gaps != 0 && gaps & 1 << 5 == 0 => {
            Err(Fault::NotTwoHands(sizes(Shape::new(gaps | 1 << found, found))))
        }
        _ => Ok(Shape::TWO_HANDS),
    }
}

#[inline]
fn one_hand(spread: &Spread) -> Result<Shape, Fault> {
    let shape = seats(spread)?;
    match shape.seats().next() {
        // Four cards and then three may be Omaha on the flop, which plays otherwise than any five of seven.
        Some(only) if only.len() == 7 && shape.cards() == 7 && spread.gaps.cuts(7) == 1 << 4 => {
            Err(Fault::NotOneHand(vec![4, 3]))
        }
        Some(only) if only.end == shape.board().start => playable(shape),
        // `[Ah Ks] [Jc 9s 2h]` can only be a hold'em seat and its board.
        Some(first) if first.len() == 2 && shape.board().is_empty() && spread.bars == 0 => {
            playable(Shape::new(1 << 2, shape.cards()))
        }
        _ => Err(Fault::NotOneHand(sizes(shape))),
    }
}

/// One seat alone makes no showdown, so where no mark parts the seats, the gaps do.
#[inline]
fn several_seats(spread: &Spread) -> Result<Shape, Fault> {
    let marked = seats(spread)?;
    let seated = marked.board().start;
    let (by_marks, by_gaps) = (marked.seat_ends() & between(seated), spread.gaps.cuts(seated));
    let cuts = match (by_marks, by_gaps) {
        (0, 0) if !marked.board().is_empty() => spread.gaps.wide_cuts(seated),
        (0, _) => by_gaps,
        _ => by_marks,
    };
    let by_cells = cuts & !spread.bars & !spread.white_labels;
    if cuts != 0 && spread.vacancies & (cuts | 1) != 0 || spread.gaps.has_empty_cell(by_cells) {
        return Err(Fault::EmptySeat);
    }
    let shape = playable(Shape::new(cuts | 1 << seated, marked.cards()))?;
    let is_mixed = !shape.seats().map(|seat| seat.len() == 2).all_equal();
    if is_mixed && (by_marks == 0 || by_gaps & !by_marks != 0) {
        return Err(Fault::UnclearSeats(sizes(shape)));
    }
    Ok(shape)
}

/// Groups before the first `/` are seats, and everything after it is the board.
#[inline]
fn seats(spread: &Spread) -> Result<Shape, Fault> {
    let cards = spread.ids().len();
    let board = (spread.slashes | 1 << cards).trailing_zeros();
    let (seated, inner) = (u64::MAX >> (63 - board), (1 << cards) - 1);
    let labels = (spread.black_labels | spread.white_labels) & !1;
    if spread.black_labels & !1 != 0 || spread.white_labels & 1 != 0 {
        return Err(Fault::Labels);
    }
    if (spread.bars & spread.cuts() | labels) & !seated & inner != 0 {
        return Err(Fault::SeatAfterBoard);
    }
    // A table's frame has a bar at both ends. Any other bar with no cards before it would renumber the seats.
    if spread.doubled_bars & inner != 0 || spread.bars & 1 != 0 && spread.bars >> cards == 0 || board == 0 {
        return Err(Fault::EmptySeat);
    }
    Ok(Shape::new((spread.cuts() | labels) & seated | 1 << board, cards))
}

#[inline]
fn playable(shape: Shape) -> Result<Shape, Fault> {
    for seat in shape.seats() {
        match (seat.len(), shape.board().len()) {
            (5..=7, 0) | (2 | 4..=6, 3..=5) => {}
            (found, 0) => return Err(Fault::SeatSize(found)),
            (found, 3..=5) => return Err(Fault::HoleSize(found)),
            (_, found) => return Err(Fault::BoardSize(found)),
        }
    }
    Ok(shape)
}
