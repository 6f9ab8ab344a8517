//! Infers the game, and the hands that each seat may be dealt, from the ranges given for the seats.

use croupier_core::cards::sizes::{BOARD, HOLDEM_HOLE};
use croupier_core::cards::{Hand, binomial};
use croupier_core::game::{Choice, Game, GameError};
use itertools::Itertools;

use super::{Each, EquityError, Matchup};
use crate::dealing::{DealError, MOST_LISTED, each_choice};
use crate::ranges::omaha::OmahaHands;
use crate::ranges::{HandRange, is_omaha};

/// The hands that one seat may hold in a particular game.
pub struct SeatHands {
    /// The hands and their weights, sorted by mask.
    pub hands: Vec<(Hand, f64)>,
    /// The number of further cards that the seat is dealt at random.
    pub unknown: usize,
    /// The hands of an Omaha range that has too many to list. The seat then counts as wholly unknown.
    pub wide: Option<OmahaHands>,
}

/// Returns the number of cards that the range's text specifies, counting `??`. Returns `None` for
/// `random`, which fits any game, and for an Omaha pattern.
fn written(range: &HandRange) -> Option<usize> {
    (!range.is_random() && !range.is_omaha_only())
        .then(|| range.hands().next())?
        .map(|(hand, _)| hand.len() + range.unknown)
}

/// Returns the cards that a seat is sure to hold, as its text says.
pub fn given_cards(game: Game, range: &HandRange) -> Hand {
    let only_hand = || range.hands().exactly_one().ok().map(|(hand, _)| hand);
    if is_omaha(game) { range.bare_cards() } else { only_hand() }.unwrap_or_default()
}

pub fn game(&Matchup { game: asked, ref seats, board, .. }: &Matchup) -> Result<Game, EquityError> {
    if !asked.is_guessed() {
        return Ok(asked);
    }
    let guess = |(range, seat)| {
        written(range)
            .map(|hole| asked.fitted(hole, BOARD.most).map_err(|_| EquityError::UnclearGame(seat, hole)))
    };
    // Beside Omaha hands, `QQ` is an Omaha pattern. But two cards may be a hold'em hand, and the last seat a board.
    let is_two_cards =
        |range: &HandRange| range.known_cards().is_some() && written(range) == Some(HOLDEM_HOLE.most);
    let may_end_in_a_board = board.is_empty()
        && seats.len() > 2
        && seats
            .split_last()
            .is_some_and(|(last, others)| last.unknown == 0 && !others.iter().any(HandRange::implies_omaha));
    match seats.iter().zip(1..).filter_map(guess).collect::<Result<Vec<_>, _>>()?[..] {
        _ if seats.iter().any(HandRange::is_omaha_only) => Ok(Game::OMAHA.under(asked.rules())?),
        [] => Ok(Game::HOLDEM.ranked_by(asked.rules())),
        ref games if games.iter().all_equal() => Ok(games[0]),
        _ if may_end_in_a_board || seats.iter().any(is_two_cards) => Err(EquityError::MixedGames),
        _ => Ok(Game::OMAHA.under(asked.rules())?),
    }
}

/// Returns each seat's hands and the size of the complete board.
pub fn holdings(game: Game, matchup: &Matchup) -> Result<(Vec<SeatHands>, usize), EquityError> {
    let (ranges, board) = (&matchup.seats, matchup.board.len());
    let is_pattern = |range: &HandRange| is_omaha(game) && range.is_pattern();
    // Four Omaha cards are a complete hand, but six stud cards still need a seventh.
    let said = |range: &HandRange| {
        let is_whole = |&hole: &usize| range.unknown > 0 || game.fitted(hole, BOARD.most).is_ok();
        written(range)
            .filter(|hole| game.choice() == Choice::TwoAndThree && !is_pattern(range) && is_whole(hole))
    };
    if let Some((first, other)) =
        ranges.iter().filter_map(said).tuple_windows().find(|(first, other)| first != other)
    {
        return Err(EquityError::UnequalSeats(first, other));
    }
    let longest_term =
        ranges.iter().filter_map(HandRange::longest_term).max().filter(|_| is_omaha(game)).unwrap_or(0);
    let usual = ranges
        .iter()
        .find_map(said)
        .unwrap_or(game.with_extra_hole_cards(longest_term, board).usual_hole(board));
    let whole_board = game.whole_board(game.with_cards(usual)?.usual_hole(board));
    if !(board == 0 || board == whole_board || BOARD.allows(board) && board < whole_board) {
        let misfit = GameError::Sizes { game, hole: usual, board };
        return Err(if whole_board == BOARD.most { EquityError::Board(board) } else { misfit.into() });
    }
    let deck = game.rules().deck().cards();
    let left = ranges
        .iter()
        .fold(deck - matchup.board - matchup.dead, |left, range| left - given_cards(game, range));
    let most_listed = MOST_LISTED / ranges.len();
    let listed = |hands| SeatHands { hands, unknown: 0, wide: None };
    let holdings = ranges.iter().zip(1..).map(|(range, seat)| {
        let located = |cause| DealError::SeatRange { seat, cause };
        if is_pattern(range) {
            let hands = range.omaha_hands(game, usual).map_err(located)?.within(left);
            return Ok(match hands.len() <= most_listed {
                true => listed(hands.hands().collect()),
                false => SeatHands { hands: vec![(Hand::EMPTY, 1.0)], unknown: usual, wide: Some(hands) },
            });
        } else if range.is_omaha_only() {
            return Err(EquityError::RangeInOtherGame(seat, game));
        } else if is_omaha(game) {
            range.check_cards_are_no_list().map_err(located)?;
        }
        let hole = usual.max(written(range).unwrap_or(0));
        game.fitted(hole, whole_board)?;
        let known = match range.hands().exactly_one() {
            Ok((hand, _)) => hand,
            Err(hands) if HOLDEM_HOLE.allows(hole) => return Ok(listed(hands.collect())),
            Err(_) if range.is_random() => Hand::EMPTY,
            Err(_) => return Err(EquityError::RangeInOtherGame(seat, game)),
        };
        // A partly known hand becomes a range where the fast exact methods for ranges, or `each`, need that.
        let unknown = hole - known.len();
        let is_needed = ranges.iter().any(is_pattern)
            || matchup.each == Some(Each::Hand) && ranges[0].named.len() < usual;
        let rest = if HOLDEM_HOLE.allows(hole) { deck - known } else { left };
        let is_listed = HOLDEM_HOLE.allows(hole)
            || is_omaha(game) && is_needed && binomial(rest.len(), unknown) <= most_listed as u64;
        if unknown == 0 || !is_listed {
            return Ok(SeatHands { hands: vec![(known, 1.0)], unknown, wide: None });
        }
        let mut hands = Vec::new();
        each_choice(&rest.by_suit().map(Hand::from).collect_vec(), unknown, known, &mut |hand| {
            hands.push((hand, 1.0))
        });
        hands.sort_unstable_by_key(|(hand, _)| hand.mask());
        Ok(listed(hands))
    });
    Ok((holdings.collect::<Result<_, _>>()?, whole_board))
}
