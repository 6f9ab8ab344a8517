//! Infers the game, and the hands that each seat may be dealt, from the ranges given for the seats.

use croupier_core::cards::Hand;
use croupier_core::cards::sizes::{BOARD, HOLDEM_HOLE};
use croupier_core::game::{Choice, Game, GameError};
use itertools::Itertools;

use super::EquityError;
use crate::ranges::HandRange;

/// The hands that one seat may hold in a particular game.
pub struct SeatHands {
    /// The hands and their weights, sorted by mask.
    pub hands: Vec<(Hand, f64)>,
    /// The number of further cards that the seat is dealt at random.
    pub unknown: usize,
}

/// Returns the number of cards that the range's text specifies, counting `??`. Returns `None` for
/// `random`, which fits any game.
fn written(range: &HandRange) -> Option<usize> {
    range.hands().next().filter(|_| !range.is_random()).map(|(hand, _)| hand.len() + range.unknown)
}

pub fn game(asked: Game, ranges: &[HandRange]) -> Result<Game, EquityError> {
    if !asked.is_guessed() {
        return Ok(asked);
    }
    let guess = |(range, seat)| {
        written(range)
            .map(|hole| asked.fitted(hole, BOARD.most).map_err(|_| EquityError::UnclearGame(seat, hole)))
    };
    match ranges.iter().zip(1..).filter_map(guess).collect::<Result<Vec<_>, _>>()?[..] {
        [] => Ok(Game::HOLDEM.ranked_by(asked.rules())),
        ref games if games.iter().all_equal() => Ok(games[0]),
        _ => Err(EquityError::MixedGames),
    }
}

/// Returns each seat's hands and the size of the complete board. `board` is the number of board cards dealt so far.
pub fn holdings(
    game: Game,
    ranges: &[HandRange],
    board: usize,
) -> Result<(Vec<SeatHands>, usize), EquityError> {
    // Four Omaha cards are a complete hand, but six stud cards still need a seventh.
    let said = |range: &HandRange| {
        let is_whole = |&hole: &usize| range.unknown > 0 || game.fitted(hole, BOARD.most).is_ok();
        written(range).filter(|hole| game.choice() == Choice::TwoAndThree && is_whole(hole))
    };
    if let Some((first, other)) =
        ranges.iter().filter_map(said).tuple_windows().find(|(first, other)| first != other)
    {
        return Err(EquityError::UnequalSeats(first, other));
    }
    let usual = ranges.iter().filter_map(said).max().unwrap_or(game.usual_hole(board));
    let whole_board = game.whole_board(game.with_cards(usual)?.usual_hole(board));
    if !(board == 0 || board == whole_board || BOARD.allows(board) && board < whole_board) {
        let misfit = GameError::Sizes { game, hole: usual, board };
        return Err(if whole_board == BOARD.most { EquityError::Board(board) } else { misfit.into() });
    }
    let holdings = ranges.iter().zip(1..).map(|(range, seat)| {
        let hole = usual.max(written(range).unwrap_or(0));
        game.fitted(hole, whole_board)?;
        let known = match range.hands().exactly_one() {
            Ok((hand, _)) => hand,
            Err(hands) if HOLDEM_HOLE.allows(hole) => {
                return Ok(SeatHands { hands: hands.collect(), unknown: 0 });
            }
            Err(_) if range.is_random() => Hand::EMPTY,
            Err(_) => return Err(EquityError::RangeInOtherGame(seat, game)),
        };
        Ok(match hole - known.len() {
            // Expand a partly known hold'em hand to a range, so that it can use hold'em's fast exact methods.
            unknown @ 1.. if HOLDEM_HOLE.allows(hole) => {
                let rest = (game.rules().deck().cards() - known).iter().combinations(unknown);
                let hands = rest.map(|rest| known | Hand::from_iter(rest)).sorted_by_key(|hand| hand.mask());
                SeatHands { hands: hands.map(|hand| (hand, 1.0)).collect(), unknown: 0 }
            }
            unknown => SeatHands { hands: vec![(known, 1.0)], unknown },
        })
    });
    Ok((holdings.collect::<Result<_, _>>()?, whole_board))
}
