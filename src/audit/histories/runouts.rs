//! Compares the cards that were dealt once the hands were known with other cards that could have been dealt.
//!
//! A fair run-out is indistinguishable from the simulated versions. So if an event occurs in `k` of all the
//! versions, it occurs in the real one with a probability of `k` in [`VERSIONS`].

use std::array::from_fn;
use std::hash::BuildHasher;

use croupier_core::cards::sizes::BOARD;
use croupier_core::cards::{Card, Hand};
use croupier_core::game::Game;
use croupier_core::random::{Draws, Purpose, Words};
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::events::{DealEvent, Events};
use crate::formats::histories::{History, known};
use crate::settling::{all_in_at, first_cards};

pub const VERSIONS: usize = 32;

/// The number of board cards, and the number of hole cards per seat.
type CardsDealt = (usize, usize);

/// The versions of a run-out from one stage of a hand to a later stage, for some seats. Version 0 is the real one.
pub struct RunOut<'a> {
    hand: &'a History,
    seats: Vec<usize>,
    /// For each version, a bit mask of the seats with the best hand.
    leaders: [u32; VERSIONS],
    /// For each version, the new board cards.
    fresh: [Hand; VERSIONS],
}

/// Returns the run-out of the hand's all-in. The result is `None` if there was no all-in with cards to come,
/// and `Some(None)` if there was one but some of its cards are not shown.
pub fn all_in(hand: &History, game: Game) -> Option<Option<RunOut<'_>>> {
    let seats = hand.seats.iter().positions(|seat| !seat.folded).collect_vec();
    let (from, shared) = (all_in_at(hand).filter(|_| seats.len() > 1)?, hand.board_size());
    let hole = game.usual_hole(shared);
    (shared == game.whole_board(hole)).then(|| RunOut::new(hand, game, seats, from, (shared, hole)))
}

/// Counts the events of each street, for a hand that shows every seat's cards.
pub fn count_streets(hand: &History, game: Game, events: &mut Events) {
    let (Some(board), hole) = (hand.boards.first(), game.usual_hole(0)) else { return };
    for size in BOARD.fewest..=board.len() {
        let before = if size == BOARD.fewest { 0 } else { size - 1 };
        let seats = hand.seats.iter().positions(|seat| !seat.folded || seat.board_at_fold >= size).collect();
        let Some(spot) = RunOut::new(hand, game, seats, (before, hole), (size, hole)) else { continue };
        let holes = spot.seats.iter().map(|&seat| (seat, known(&hand.seats[seat].hole))).collect_vec();
        let pairs = |hole: Hand, version: usize| ranks(hole) & ranks(spot.fresh[version]) != 0;
        for &(seat, hole) in &holes {
            count(events, DealEvent::LeavesAhead(size, seat), |version| spot.leads(seat, version));
            count(events, DealEvent::Pairs(size, Some(seat)), |version| pairs(hole, version));
        }
        count(events, DealEvent::Pairs(size, None), |version| {
            holes.iter().any(|&(_, hole)| pairs(hole, version))
        });
        if before > 0 {
            let led = leaders(game, &holes, known(&board[..before]));
            count(events, DealEvent::TakesLead(size), |version| spot.leaders[version] & led == 0);
        }
    }
}

impl<'a> RunOut<'a> {
    /// Builds the run-out, or returns `None` if a card is not shown. The simulated versions are seeded by the
    /// hand's own number and cards.
    fn new(
        hand: &'a History,
        game: Game,
        seats: Vec<usize>,
        from: CardsDealt,
        to: CardsDealt,
    ) -> Option<RunOut<'a>> {
        let first =
            |cards: &[_], count| Some(known(cards.get(..count)?)).filter(|cards| cards.len() == count);
        let board = hand.boards.first().map_or(&[][..], |board| board);
        let holes_at = |count| {
            seats
                .iter()
                .map(|&seat| Some((seat, first(&hand.seats[seat].hole, count)?)))
                .collect::<Option<Vec<_>>>()
        };
        let (board_then, holes_then) = (first(board, from.0)?, holes_at(from.1)?);
        let (board_now, holes_now) = (first(board, to.0)?, holes_at(to.1)?);
        game.fitted(to.1, to.0).ok()?;

        let out = hand.seats.iter().flat_map(|seat| seat.hole.iter().take(from.1).flatten().copied());
        let out =
            hand.boards.iter().fold(Hand::from_iter(out), |out, board| out | first_cards(board, from.0));
        let mut left = (game.rules().deck().cards() - out).iter().collect_vec();
        if left.len() < to.0 - from.0 + seats.len() * to.1.saturating_sub(from.1) {
            return None;
        }
        let mut draws =
            Draws::new(FxBuildHasher.hash_one(&hand.number), Purpose::Redeal, hand.seen.mask() + to.0 as u64);
        let mut spot = RunOut {
            hand,
            seats,
            leaders: [leaders(game, &holes_now, board_now); _],
            fresh: [board_now - board_then; _],
        };
        for version in 1..VERSIONS {
            let mut taken = 0;
            let mut draw = |count| -> Hand {
                for place in taken..taken + count {
                    let other = place + draws.below(left.len() - place);
                    left.swap(place, other);
                }
                taken += count;
                left[taken - count..taken].iter().copied().collect()
            };
            spot.fresh[version] = draw(to.0 - from.0);
            let holes = holes_then
                .iter()
                .map(|&(seat, hole)| (seat, hole | draw(to.1.saturating_sub(from.1))))
                .collect_vec();
            spot.leaders[version] = leaders(game, &holes, board_then | spot.fresh[version]);
        }
        Some(spot)
    }

    fn leads(&self, seat: usize, version: usize) -> bool {
        self.leaders[version] >> seat & 1 == 1
    }

    pub fn count_all_in(&self, events: &mut Events) {
        let (hand, seats) = (self.hand, || self.seats.iter().copied());
        // The favourite is chosen from all versions equally, so that the real version gets no special treatment.
        let favourite =
            seats().max_by_key(|&seat| (0..VERSIONS).filter(|&version| self.leads(seat, version)).count());
        favourite
            .into_iter()
            .for_each(|seat| count(events, DealEvent::Underdog, |version| !self.leads(seat, version)));
        let mut count_wins = |event, seat| count(events, event, |version| self.leads(seat, version));
        if let [seat] = seats().max_set_by_key(|&seat| hand.seats[seat].stack)[..] {
            count_wins(DealEvent::BiggestStack, seat);
        }
        for seat in seats() {
            count_wins(
                if hand.owner == Some(seat) {
                    DealEvent::Owner
                } else {
                    DealEvent::Player(hand.name(seat).to_owned())
                },
                seat,
            );
        }
    }
}

fn count(events: &mut Events, event: DealEvent, happens: impl Fn(usize) -> bool) {
    let versions: [u64; VERSIONS] = from_fn(|version| happens(version).into());
    events.add(event, versions[0], 1, (versions.iter().sum(), VERSIONS as u64));
}

fn leaders(game: Game, holes: &[(usize, Hand)], board: Hand) -> u32 {
    holes
        .iter()
        .max_set_by_key(|&&(_, hole)| game.score_valid(hole, board))
        .iter()
        .map(|(seat, _)| 1 << seat)
        .sum()
}

fn ranks(cards: Hand) -> u16 {
    cards.iter().fold(0, |ranks, card: Card| ranks | 1 << card.rank() as u16)
}
