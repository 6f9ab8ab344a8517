//! Divides a line's cards into seats and a board, in the way that each job expects.

use std::ops::Range;

use croupier_core::cards::Card;
use croupier_core::cards::sizes::{HAND, HOLDEM_HOLE};
use croupier_core::game::{Choice, Game, GameError};
use croupier_core::quote::excerpt;
use itertools::Itertools;

use super::gaps::between;
use super::grammar::LineCards;
use crate::formats::{Fault, Schema, Shape, flat};

/// The bit for the position before the first card.
const START: u64 = 1;

impl Schema {
    /// The fewest cards that a line can have.
    pub(super) fn fewest_cards(self) -> usize {
        if self.has_ranges { HOLDEM_HOLE.fewest } else { HAND.fewest * self.seats.unwrap_or(1) }
    }

    #[inline]
    pub(super) fn shape(self, found: &LineCards, line: &[u8], game: Game) -> Result<Shape, Fault> {
        match self.seats {
            Some(2) => two_hands(found, line),
            None if self.takes_one_hand => {
                Schema { takes_one_hand: false, ..self }.shape(found, line, game).or_else(|fault| {
                    lone_seat(found, game)
                        .or_else(|| Schema::ONE_HAND.shape(found, line, game).ok())
                        .ok_or(fault)
                })
            }
            _ if self.has_ranges => spot(found, game),
            seats if !game.is_guessed() && found.slashes == 0 => flat_row(found, game, seats == Some(1)),
            Some(_) => one_hand(found, game),
            None if self.is_as_dealt && found.ids().is_empty() => Err(Fault::EmptySeat),
            None if self.is_as_dealt && game.is_guessed() => Ok(any_groups(found, game)),
            None => several_seats(found, game),
        }
    }
}

fn sizes(shape: Shape) -> Vec<usize> {
    shape.seats().map(|seat| seat.len()).collect()
}

/// Checks that Black's label is only before the first card, and that White's label is not.
#[inline]
fn check_labels(found: &LineCards) -> Result<(), Fault> {
    if found.black_labels & !START != 0 || found.white_labels & START != 0 {
        Err(Fault::Labels)
    } else {
        Ok(())
    }
}

#[inline]
fn two_hands(found: &LineCards, line: &[u8]) -> Result<Shape, Fault> {
    const MIDDLE: u64 = 1 << 5;
    if found.slashes != 0 {
        return Err(Fault::UnwantedBoard);
    }
    check_labels(found)?;
    let (cards, cuts) = (found.ids().len(), found.cuts() | found.white_labels);
    let grouped = |cuts: u64| Shape::new(cuts | 1 << cards, cards);
    let ends_with_label = cuts >> cards != 0;
    if cuts != 0 && grouped(cuts) != Shape::TWO_HANDS || ends_with_label {
        return Err(Fault::NotTwoHands(
            sizes(grouped(cuts)).into_iter().chain(ends_with_label.then_some(0)).collect(),
        ));
    }
    if cards != Shape::TWO_HANDS.cards() {
        return Err(Fault::NotTenCards { found: cards, line: excerpt(line) });
    }
    match found.gaps.cuts(cards) {
        gaps if cuts == 0 && gaps != 0 && gaps & MIDDLE == 0 => Err(Fault::NotTwoHands(sizes(grouped(gaps)))),
        _ => Ok(Shape::TWO_HANDS),
    }
}

#[inline]
fn one_hand(found: &LineCards, game: Game) -> Result<Shape, Fault> {
    if found.slashes & START != 0 {
        return Err(Fault::Sizes(GameError::NoSuchGame(0)));
    }
    let shape = seats(found)?;
    match shape.seats().next() {
        // Four cards and then three may be Omaha on the flop, which ranks differently from the best five of seven.
        Some(only)
            if only.len() == 7
                && shape.cards() == 7
                && (found.gaps.cuts(7) == 1 << 4 || found.gaps.loose_cuts(7).trailing_zeros() == 4) =>
        {
            Err(Fault::NotOneHand(vec![4, 3]))
        }
        Some(only) if only.end == shape.board().start => playable(shape, game),
        // `[Ah Ks] [Jc 9s 2h]` can only be a hold'em seat and its board.
        Some(first) if HOLDEM_HOLE.allows(first.len()) && shape.board().is_empty() && found.bars == 0 => {
            playable(Shape::new(1 << first.end, shape.cards()), game)
        }
        _ => Err(Fault::NotOneHand(sizes(shape))),
    }
}

/// Reads `AhKh Qh7h2c` as a hold'em seat and its board. As one hand it has the same rank, but other hole cards.
fn lone_seat(found: &LineCards, game: Game) -> Option<Shape> {
    let cards = found.ids().len();
    let has_hole = found.slashes == 0 && found.bars == 0 && found.gaps.cuts(cards).trailing_zeros() == 2;
    (game.is_guessed() && has_hole).then(|| playable(Shape::new(1 << 2, cards), game).ok())?
}

#[inline]
fn several_seats(found: &LineCards, game: Game) -> Result<Shape, Fault> {
    let shape = split_seats(found, game, |shape| playable(shape, game))?;
    let (first, board) = (shape.seat_ends().trailing_zeros() as usize, shape.board());
    let may_be_holdem = if board.is_empty() { first == 7 } else { first == 4 || first == 6 };
    match shape.seats().all(|seat| seat.len() == first) {
        true if first == board.start && may_be_holdem && game.is_guessed() && !found.is_enclosed => {
            Err(Fault::LoneSeat(first))
        }
        true => Ok(shape),
        false => Err(Fault::UnequalSeats(sizes(shape))),
    }
}

/// Finds the shape of an equity spot. It is parsed like a showdown, but the seats and the board may be incomplete.
fn spot(found: &LineCards, game: Game) -> Result<Shape, Fault> {
    let (cards, marked) = (found.ids().len(), seats(found)?);
    let seated = marked.board().start;
    let (by_marks, by_gaps) = (marked.seat_ends() & between(seated), found.gaps.cuts(seated));
    let has_bars = (found.bars | found.white_labels) & by_marks != 0;
    // `AhKh,AsKs | 7d2c,7h2d` is two ranges.
    if has_bars && by_gaps & !by_marks != 0 {
        return Err(Fault::UnclearSeats(sizes(marked)));
    }
    if !has_bars && found.slashes == 0 {
        let cuts = if by_marks == 0 { by_gaps } else { by_marks };
        let is_all_seats =
            cuts != 0 && Shape::new(cuts | 1 << cards, cards).seats().map(|seat| seat.len()).all_equal();
        let one_seat = flat::spot(game, cards).filter(|&shape| !is_all_seats && flat::agrees(shape, cuts));
        if let Some(shape) = one_seat.filter(|&shape| {
            cuts == 0
                && shape.board().start == 2
                && cards >= 6
                && !flat::agrees(shape, found.gaps.loose_cuts(cards))
        }) {
            return Err(seat_or_seats(found.ids(), shape.board().start));
        }
        let whole_table = || flat_row(found, game, false).ok();
        if let Some(shape) = one_seat.or_else(|| if game.is_guessed() { None } else { whole_table() }) {
            return Ok(shape);
        }
    }
    split_seats(found, game, Ok)
}

#[cold]
fn seat_or_seats(ids: &[u8], hole: usize) -> Fault {
    let text = |ids: &[u8]| ids.iter().map(|&id| Card::from_valid_id(id)).join("");
    let (first, rest) = ids.split_at(hole);
    let (second, board) = rest.split_at(hole.min(rest.len()));
    let seats = format!(
        "{} | {} {} {}",
        text(first),
        text(second),
        if board.len() < 3 { '|' } else { '/' },
        text(board)
    );
    Fault::SeatOrSeats(format!("{} / {}", text(first), text(rest)), seats)
}

/// Finds the seats of a line that should have several. If no bars, brackets or labels separate the seats, the
/// gaps do, because a single seat is not a showdown.
#[inline]
fn split_seats(
    found: &LineCards,
    game: Game,
    check: impl Fn(Shape) -> Result<Shape, Fault>,
) -> Result<Shape, Fault> {
    let marked = seats(found)?;
    let seated = marked.board().start;
    let (by_marks, by_gaps) = (marked.seat_ends() & between(seated), found.gaps.cuts(seated));
    let cuts = match (by_marks, by_gaps) {
        (0, 0) if !marked.board().is_empty() => found.gaps.wide_cuts(seated),
        (0, _) => by_gaps,
        _ => by_marks,
    };
    let by_cells = cuts & !found.bars & !found.white_labels;
    if found.vacancies & (cuts | START) != 0 || found.gaps.has_empty_cell(by_cells) {
        return Err(Fault::EmptySeat);
    }
    let shape = check(Shape::new(cuts | 1 << seated, marked.cards()))?;
    let is_mixed = !shape.seats().map(|seat| HOLDEM_HOLE.allows(seat.len())).all_equal();
    // `[AhKs 7d2c]` and `AhKs QdQh, 7d2c 8c8d` may each be hold'em or Omaha.
    let is_enclosed = !shape.board().is_empty() && found.enclosures >> seated & 1 != 0;
    let wider = if is_enclosed { 0 } else { found.gaps.strongest(cuts) };
    let is_omaha = |seat: Range<usize>| Game::OMAHA.fitted(seat.len(), shape.board().len()).is_ok();
    let may_be_omaha = by_marks == 0
        && wider != cuts
        && Shape::new(wider | 1 << seated, shape.cards()).seats().all(is_omaha);
    if game.is_guessed() && (may_be_omaha || is_mixed && (by_marks == 0 || by_gaps & !by_marks != 0)) {
        return Err(Fault::UnclearSeats(sizes(shape)));
    }
    Ok(shape)
}

/// Returns the shape of a showdown if the line is one, or else the groups that its punctuation marks.
fn any_groups(found: &LineCards, game: Game) -> Shape {
    several_seats(found, game).or_else(|_| seats(found)).unwrap_or(Shape::one_seat(found.ids().len()))
}

/// Finds the shape of a row with no `/`. The game decides the shape, and any groups in the line must agree with it.
fn flat_row(found: &LineCards, game: Game, is_one_seat: bool) -> Result<Shape, Fault> {
    let (cards, marked) = (found.ids().len(), seats(found)?);
    let by_marks = marked.seat_ends() & between(cards);
    let cuts = if by_marks == 0 { found.gaps.cuts(cards) } else { by_marks };
    let misfit = || Fault::NotARow { game, is_one_seat, groups: sizes(Shape::new(cuts | 1 << cards, cards)) };
    // Where any five may play, it does not matter how one seat's cards are grouped.
    let is_one_hand = is_one_seat && game.choice() != Choice::TwoAndThree;
    if is_one_hand && (found.bars | found.white_labels) & by_marks == 0 {
        return flat::shape(game, is_one_seat, cards);
    }
    let shape = flat::shape(game, is_one_seat, cards)
        .ok()
        .filter(|&shape| flat::agrees(shape, cuts))
        .ok_or_else(misfit)?;
    // Trailing empty cells are ambiguous: they may be empty seats or an incomplete board.
    let last = u64::from(!is_one_seat && !shape.board().is_empty()) << cards;
    let is_vacant = found.vacancies & (between(cards) | START | last) != 0;
    if is_vacant || found.gaps.has_empty_cell(between(cards) & !found.bars | last) {
        Err(Fault::EmptyCell)
    } else {
        Ok(shape)
    }
}

/// Returns the shape in which the groups before the first `/` are seats, and everything after it is the board.
#[inline]
fn seats(found: &LineCards) -> Result<Shape, Fault> {
    check_labels(found)?;
    let cards = found.ids().len();
    let board = (found.slashes | 1 << cards).trailing_zeros();
    let (up_to_board, before_a_card) = (u64::MAX >> (63 - board), (1 << cards) - 1);
    let (cuts, labels) = (found.cuts(), found.white_labels);
    if (found.bars & cuts | labels) & !up_to_board & before_a_card != 0 {
        return Err(Fault::SeatAfterBoard);
    }
    // A table's border has a bar at both ends. Any other bar with no cards before it is an empty seat, and
    // ignoring it would renumber the seats.
    let begins_with_lone_bar = found.bars & START != 0 && found.bars >> cards == 0;
    if found.doubled_bars & before_a_card != 0 || begins_with_lone_bar || board == 0 {
        return Err(Fault::EmptySeat);
    }
    Ok(Shape::new((cuts | labels) & up_to_board | 1 << board, cards))
}

#[inline]
fn playable(shape: Shape, game: Game) -> Result<Shape, Fault> {
    match shape.seats().find_map(|seat| game.fitted(seat.len(), shape.board().len()).err()) {
        Some(error) => Err(Fault::Sizes(error)),
        None => Ok(shape),
    }
}
