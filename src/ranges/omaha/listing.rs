//! Describes the hands of an Omaha range.

use std::collections::BTreeMap;

use croupier_core::cards::{Hand, binomial};
use croupier_core::game::Game;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::order::{class_of, class_size};
use super::set::{DECK, OmahaHands, unpacked};
use crate::ranges::listing::{as_word, highest_first};
use crate::ranges::{HandRange, RangeError, is_omaha};

/// The most rows that a listing has. All the classes of five cards fit.
const MOST_ROWS: usize = 300_000;

/// The hands of an Omaha range, and how they divide.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OmahaListing {
    /// The number of hands, ignoring their weights.
    pub combinations: usize,
    /// The range's share of all the hands of its size in a full deck, by weight.
    pub share: f64,
    /// Whether some hand has a weight below 1. It is left out of JSON.
    #[serde(skip)]
    pub is_weighted: bool,
    /// The number of cards in a hand.
    pub cards: usize,
    /// What the range's percentages are ordered by, if it has any.
    pub order: Option<String>,
    /// Each macro in the range, and what it stands for.
    pub macros: BTreeMap<&'static str, &'static str>,
    /// The number of hands with each pairing and suitedness, the least paired and the least suited first.
    pub kinds: Vec<HandKind>,
    /// The hands, highest ranks first, or `None` if they would take over 300,000 rows.
    pub hands: Option<Vec<HandClass>>,
}

/// The hands of a range that have one pairing and one suitedness.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HandKind {
    /// `unpaired`, `one_pair`, `two_pairs`, `three_pairs`, `trips` or `quads`. Trips may come with a pair or other trips.
    pub pairing: &'static str,
    /// `rainbow`, `single_suited`, `double_suited` or `triple_suited`, by the number of suits with two cards or more.
    /// Where one suit alone has them, three or more of it are `three_of_a_suit`.
    pub suitedness: &'static str,
    /// The number of hands, ignoring their weights.
    pub combinations: usize,
}

/// A hand of a range, and the other hands that it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HandClass {
    /// The hole cards.
    #[serde(serialize_with = "as_word")]
    pub hand: Hand,
    /// The weight of each of these hands.
    pub weight: f64,
    /// The number of hands. If the range holds every renaming of the hand's suits with one weight, they share a row.
    /// Otherwise each has its own, and this is 1.
    pub combinations: u64,
}

const PAIRINGS: [&str; 6] = ["unpaired", "one_pair", "two_pairs", "three_pairs", "trips", "quads"];
const SUITEDNESS: [&str; 5] = HandKind::SUITEDNESS;

impl HandKind {
    /// The values of `suitedness`, the least suited first.
    pub const SUITEDNESS: [&str; 5] =
        ["rainbow", "single_suited", "three_of_a_suit", "double_suited", "triple_suited"];
}

/// Returns the hand's positions in [`PAIRINGS`] and [`SUITEDNESS`].
fn kind_of(hand: Hand) -> (usize, usize) {
    let [_, twice, thrice, quads] = croupier_core::ranking::held(hand.suits());
    let pairing = if quads != 0 {
        5
    } else if thrice != 0 {
        4
    } else {
        twice.count_ones() as usize
    };
    let lengths = hand.suits().map(u16::count_ones);
    let suited = lengths.iter().filter(|&&length| length >= 2).count();
    (pairing, suited + usize::from(suited >= 2 || lengths.iter().any(|&length| length >= 3)))
}

impl HandRange {
    /// Describes the hands that this range holds in an Omaha `game`, without those that need a `dead` card.
    pub fn list_omaha(&self, game: Game, dead: Hand) -> Result<OmahaListing, RangeError> {
        let game = if is_omaha(game) { game } else { Game::OMAHA.ranked_by(game.rules()) };
        let (pattern, cards) = (self.pattern()?, self.omaha_size(game));
        let hands = self.omaha_hands(game, cards)?.within(game.rules().deck().cards() - dead);
        let mut counts = [[0; SUITEDNESS.len()]; PAIRINGS.len()];
        for (pairing, suitedness) in hands.0.iter().flat_map(|(_, set)| set.hands()).map(kind_of) {
            counts[pairing][suitedness] += 1;
        }
        let kinds = PAIRINGS.into_iter().cartesian_product(SUITEDNESS).zip(counts.as_flattened());
        let kinds = kinds.map(|((pairing, suitedness), &combinations)| HandKind {
            pairing,
            suitedness,
            combinations,
        });
        let weight = hands.0.iter().fold(0.0, |sum, (weight, set)| sum + weight * set.len() as f64);
        Ok(OmahaListing {
            combinations: hands.len(),
            share: weight / binomial(DECK, cards) as f64,
            is_weighted: hands.0.iter().any(|&(weight, _)| weight < 1.0),
            cards,
            order: self.order_name(game, cards),
            macros: pattern.macros.iter().copied().collect(),
            kinds: kinds.filter(|kind| kind.combinations > 0).collect(),
            hands: rows(&hands),
        })
    }
}

fn rows(hands: &OmahaHands) -> Option<Vec<HandClass>> {
    let mut rows = Vec::new();
    for &(weight, ref set) in &hands.0 {
        let mut held = FxHashMap::<u64, u64>::default();
        for cards in set.packed_hands() {
            *held.entry(class_of(cards)).or_default() += 1;
            (held.len() <= MOST_ROWS).then_some(())?;
        }
        for cards in set.packed_hands() {
            let (class, hand) = (class_of(cards), unpacked(cards));
            match held[&class] {
                combinations if combinations < class_size(class) => {
                    rows.push(HandClass { hand, weight, combinations: 1 })
                }
                combinations => {
                    rows.extend((cards == class).then_some(HandClass { hand, weight, combinations }))
                }
            }
            (rows.len() <= MOST_ROWS).then_some(())?;
        }
    }
    rows.sort_by_cached_key(|row| highest_first(row.hand));
    Some(rows)
}
