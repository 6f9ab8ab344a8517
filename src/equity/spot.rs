//! A validated matchup, with each range reduced to the hands that can be dealt.

use croupier_core::cards::{Hand, binomial, sizes};
use croupier_core::game::{Game, Seating};
use croupier_core::kernels::VectorLevel;
use itertools::Itertools;

use super::exact::symmetry::Symmetry;
use super::{Each, EquityError, Matchup, seats};
use crate::dealing::{Combo, DealError, fit_together};
use crate::ranges::holdem::holes;
use crate::ranges::is_omaha;
use crate::ranges::omaha::OmahaHands;
use crate::run::Run;

pub const MOST_SEATS: usize = sizes::SEATS.most;
pub const BOARD: usize = sizes::BOARD.most;

pub struct Spot {
    pub game: Game,
    pub seating: Seating,
    pub level: VectorLevel,
    pub run: Run,
    /// Each seat's hands, sorted by mask. If a seat has only one hand, no hand of another seat shares a card with it.
    pub seats: Vec<Vec<Combo>>,
    /// The number of further cards that each seat is dealt at random. It is 0 in hold'em.
    pub unknown: Vec<usize>,
    /// The hands of each Omaha range that has too many to list. Its seat counts as wholly unknown.
    pub wide: Vec<Option<OmahaHands>>,
    pub board: Hand,
    /// The number of board cards still to be dealt.
    pub to_draw: usize,
    /// The deck, without the board and the dead cards.
    pub live: Hand,
    pub symmetry: Symmetry,
    pub each: Option<Each>,
}

impl Spot {
    pub fn new(matchup: &Matchup) -> Result<Spot, EquityError> {
        let &Matchup { game, board, dead, ref run, level, each, .. } = matchup;
        let (deck, ranges) = (game.rules().deck(), &matchup.seats);
        if !sizes::SEATS.allows(ranges.len()) {
            return Err(EquityError::Seats(ranges.len()));
        }
        let game = seats::game(matchup)?;
        let (holdings, whole_board) = seats::holdings(game, matchup)?;
        if let Some(seat) = holdings.iter().position(|seat| seat.hands.is_empty()) {
            return Err(DealError::Blocked(seat + 1).into());
        }
        let holes = holdings.iter().map(|seat| seat.hands[0].0.len() + seat.unknown).collect_vec();
        if !matchup.game.is_guessed() {
            game.with_cards(holes[0])?.seating(holes.len(), None)?;
        }
        match each {
            Some(Each::Hand) if is_omaha(game) && holdings[0].unknown > 0 => {
                return Err(EquityError::TooWide(1));
            }
            Some(Each::Hand) if !sizes::HOLDEM_HOLE.allows(holes[0]) && !is_omaha(game) => {
                return Err(EquityError::EachHand(game));
            }
            Some(Each::Card) if whole_board < BOARD || board.is_empty() || board.len() == BOARD => {
                return Err(EquityError::EachCard);
            }
            _ => {}
        }
        let needed = holes.iter().sum::<usize>() + whole_board + dead.len();
        deck.check(ranges.iter().fold(board | dead, |cards, range| cards | range.named))?;
        let given_hands = ranges.iter().map(|range| seats::given_cards(game, range));
        let certain = given_hands.chain([board, dead]).try_fold(Hand::EMPTY, |seen, cards| {
            match (seen & cards).iter().next() {
                Some(card) => Err(EquityError::TwoPlaces(card)),
                None => Ok(seen | cards),
            }
        })?;
        if needed > deck.size() {
            return Err(EquityError::DeckTooSmall { needed, deck: deck.size() });
        }

        let live = deck.cards() - board - dead;
        let mut seats = Vec::new();
        for (range, holding) in ranges.iter().zip(&holdings) {
            let own = seats::given_cards(game, range);
            let allowed = live - (certain - own);
            let hands = holding.hands.iter().copied().filter(|&(hand, _)| (hand - allowed).is_empty());
            seats.push(hands.map(|(hand, weight)| Combo { hand, weight }).collect_vec());
        }
        fit_together(&mut seats)?;
        // With one board left to play, looking for symmetry takes longer than it saves, unless it groups Omaha hands.
        let is_useless = board.len() == BOARD && !(is_omaha(game) && each.is_some());
        let is_unknown = holdings.iter().any(|seat| seat.wide.is_some());
        let symmetry =
            if is_useless || is_unknown { Symmetry::default() } else { Symmetry::of(&seats, board, live) };
        Ok(Spot {
            game,
            seating: Seating::new_unchecked(game, holes.len(), holes[0], whole_board),
            level,
            run: run.clone(),
            symmetry,
            each,
            seats,
            unknown: holdings.iter().map(|seat| seat.unknown).collect(),
            wide: holdings.into_iter().map(|seat| seat.wide).collect(),
            board,
            to_draw: whole_board - board.len(),
            live,
        })
    }

    /// Returns the number of cards that each seat holds, not counting unknown cards.
    pub fn holes(&self) -> impl Iterator<Item = usize> + Clone {
        self.seats.iter().map(|range| range[0].hand.len())
    }

    /// Returns whether no seat has unknown cards and the complete board has five cards.
    pub fn has_whole_hands(&self) -> bool {
        self.board.len() + self.to_draw == BOARD && self.unknown.iter().all(|&cards| cards == 0)
    }

    /// Returns the number of ways to deal the remaining cards, once every seat has one of its hands.
    pub fn runouts(&self) -> u64 {
        let mut left = self.live.len() - self.holes().sum::<usize>();
        let groups = self.unknown.iter().chain([&self.to_draw]);
        groups.fold(1, |ways, &cards| {
            left -= cards;
            binomial(left + cards, cards).saturating_mul(ways)
        })
    }

    /// Fails if a seat has too many hands to list, and there are ranges, which only lists can count.
    pub fn check_is_countable(&self) -> Result<(), EquityError> {
        let has_ranges =
            self.seats.iter().any(|range| range.len() > 1) || self.wide.iter().any(Option::is_some);
        let unlisted = self.unknown.iter().position(|&cards| cards > 0).filter(|_| has_ranges);
        unlisted.map_or(Ok(()), |seat| Err(EquityError::TooWide(seat + 1)))
    }

    /// Returns the number under which the first seat's `hand` is tallied.
    #[inline]
    pub fn number_of(&self, hand: Hand) -> usize {
        match is_omaha(self.game) {
            true => self.seats[0].partition_point(|combo| combo.hand.mask() < hand.mask()),
            false => holes::number(hand),
        }
    }

    pub fn report_progress(&self, share_done: f64) {
        self.run.report((1e6 * share_done).round() as u64);
    }
}
