//! Finds the cards that the questions cannot tell apart.

use std::array::from_fn;

use croupier_core::cards::Hand;
use itertools::Itertools;

use crate::dealing::Combo;
use crate::questions::holds::Membership;
use crate::questions::masks::{EVERY_RANK, EVERY_SUIT, LOW_RANKS, hand};
use crate::questions::plan::Places;
use crate::ranges::omaha::{Distinctions, ones};

/// The most hands that a range may have for its symmetries to be sought. That takes some tens of milliseconds.
const MOST_STUDIED: usize = 300_000;

/// What a function can tell about the cards that it reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Dependence {
    Ranks,
    /// The ranks from ace to eight, and nothing about other cards.
    LowRanks,
    Suits,
    /// Ranks, and also a suit if each of these sets of places has at least that many cards of it.
    Flush(Vec<(Places, usize)>),
    Membership(usize),
}

/// The swaps of cards that leave some functions unchanged, apart from flushes.
#[derive(Clone, Copy, Debug)]
pub struct Likeness {
    /// For each rank, a mask of the ranks whose cards can stand in for its cards.
    pub ranks: [u16; 13],
    /// The ranks whose cards differ by suit.
    pub suited_ranks: u16,
    /// For each suit, a mask of the suits that it can swap with.
    pub suits: [u8; 4],
}

impl Likeness {
    /// All cards are alike.
    pub const TOTAL: Likeness = Likeness { ranks: [EVERY_RANK; 13], suited_ranks: 0, suits: [0b1111; 4] };

    /// Returns the likeness in which only the ranks and the suits in `told` stand out.
    fn except(told: Distinctions) -> Likeness {
        let ranks = told.ranks | told.suited_ranks;
        Likeness {
            ranks: from_fn(|rank| if ranks >> rank & 1 == 1 { 1 << rank } else { EVERY_RANK & !ranks }),
            suited_ranks: told.suited_ranks,
            suits: from_fn(|suit| if told.suits >> suit & 1 == 1 { 1 << suit } else { 0b1111 & !told.suits }),
        }
    }

    /// Returns the likeness in which no suit of `cards` can swap with another.
    pub fn around(cards: Hand) -> Likeness {
        let suits = (0..4).map(|suit| u8::from(cards.suits()[suit] != 0) << suit).sum();
        Likeness::except(Distinctions { suits, ..Distinctions::default() })
    }

    /// Returns the swaps that both likenesses allow.
    pub fn and(self, other: Likeness) -> Likeness {
        Likeness {
            ranks: from_fn(|rank| self.ranks[rank] & other.ranks[rank]),
            suited_ranks: self.suited_ranks | other.suited_ranks,
            suits: from_fn(|suit| self.suits[suit] & other.suits[suit]),
        }
    }

    /// Returns the likeness of the cards in `deck`, for a function with this `dependence`.
    pub fn of(dependence: &Dependence, memberships: &[Membership], deck: Hand) -> Likeness {
        let of_ranks = |ranks, suited_ranks| Likeness::except(Distinctions { ranks, suited_ranks, suits: 0 });
        let combo = |(hand, weight)| Combo { hand, weight };
        match *dependence {
            Dependence::Ranks | Dependence::Flush(_) => of_ranks(EVERY_RANK, 0),
            Dependence::LowRanks => of_ranks(LOW_RANKS, 0),
            Dependence::Suits => of_ranks(EVERY_RANK, EVERY_RANK),
            Dependence::Membership(index) => match &memberships[index] {
                Membership::Pattern(matcher) => Likeness::except(matcher.distinctions()),
                Membership::Holdem(_, range) => {
                    Likeness::of_range(&range.hands().map(combo).collect_vec(), deck)
                }
                Membership::Omaha(hands) => {
                    Likeness::of_range(&hands.hands().take(MOST_STUDIED + 1).map(combo).collect_vec(), deck)
                }
            },
        }
    }

    /// Finds the swaps among the cards of `deck` that keep each weight of a range, which is sorted by mask.
    pub fn of_range(range: &[Combo], deck: Hand) -> Likeness {
        let mut likeness =
            Likeness::except(Distinctions { ranks: EVERY_RANK, suited_ranks: EVERY_RANK, suits: 0b1111 });
        if range.len() > MOST_STUDIED {
            return likeness;
        }
        // Swaps the cards in `low` with those that are `shift` bits above them.
        let is_kept_by_swap = |low: u64, shift: usize| {
            range.iter().all(|combo| {
                let differing = (combo.hand.mask() ^ combo.hand.mask() >> shift) & low;
                let swapped = combo.hand.mask() ^ (differing | differing << shift);
                let found = || range.binary_search_by_key(&swapped, |combo| combo.hand.mask());
                differing == 0 || found().is_ok_and(|at| range[at].weight == combo.weight)
            })
        };
        let are_alike = |(a, b): (usize, usize)| is_kept_by_swap(1 << a.min(b), a.abs_diff(b));
        let cards_of = |rank: usize| ones((deck & hand(EVERY_SUIT << rank)).mask());
        let mut classes: Vec<(usize, u16)> = Vec::new();
        for rank in (0..13).filter(|&rank| cards_of(rank).tuple_windows().all(are_alike)) {
            likeness.suited_ranks ^= 1 << rank;
            let Some(card) = cards_of(rank).next() else { continue };
            match classes.iter_mut().find(|(example, _)| are_alike((*example, card))) {
                Some((_, ranks)) => *ranks |= 1 << rank,
                None => classes.push((card, 1 << rank)),
            }
        }
        for (_, ranks) in classes {
            ones(ranks.into()).for_each(|rank| likeness.ranks[rank] = ranks);
        }
        for [low, high] in (0..4).array_combinations() {
            let is_implied = likeness.suited_ranks == 0 && deck.suits()[low] == deck.suits()[high];
            if is_implied || is_kept_by_swap(u64::from(EVERY_RANK) << (16 * low), 16 * (high - low)) {
                likeness.suits[low] |= 1 << high;
                likeness.suits[high] |= 1 << low;
            }
        }
        likeness
    }
}
