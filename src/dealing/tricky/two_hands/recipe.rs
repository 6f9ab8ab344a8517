//! The kinds of tricky showdown. The list determines which deals a seed gives, so it must not change.

use croupier_core::cards::Deck;
use croupier_core::ranking::Category::{self, *};
use itertools::{Itertools, iproduct};

/// A description of one hand. Ranks count from the lowest in the deck.
#[derive(Clone, Copy, Debug)]
pub enum Sketch {
    Any(Category),
    /// Five consecutive ranks starting at `from`, wrapping from the ace to the lowest rank if necessary.
    Run {
        from: u8,
        suited: bool,
    },
    /// An unpaired hand that is all of one suit, except for the card at position `odd`.
    AlmostFlush {
        odd: usize,
    },
    /// Five ranks at these offsets above a random rank.
    AlmostStraight([u8; 5]),
}

#[derive(Clone, Copy, Debug)]
pub enum Recipe {
    Meet(Sketch, Sketch),
    /// The first hand's main rank and highest card are both lower than the second's.
    Undercut(Category, Category),
    /// The hands' deciding ranks are equal before this index. The first hand's rank is higher at the index, and
    /// its later ranks are lower.
    Decide(Category, usize),
    /// Both hands have the same ranks, in different suits.
    Tie(Category),
    /// The first hand has this main rank, and the second hand has the rank just below it.
    Neighbours(Category, u8),
}

/// Returns how many cards each deciding rank has. A straight is decided by its top card alone.
pub fn groups(category: Category) -> &'static [usize] {
    match category {
        HighCard | Flush => &[1; 5],
        Pair => &[2, 1, 1, 1],
        TwoPairs => &[2, 2, 1],
        ThreeOfAKind => &[3, 1, 1],
        FullHouse => &[3, 2],
        FourOfAKind => &[4, 1],
        Straight | StraightFlush => &[1],
    }
}

impl Recipe {
    pub fn all(deck: Deck) -> Vec<Recipe> {
        let ranks = deck.size() as u8 / 4;
        let categories = || Category::ALL.into_iter();
        let pairs = categories()
            .enumerate()
            .flat_map(|(index, lower)| categories().skip(index + 1).map(move |higher| (higher, lower)));
        let meetings = pairs.flat_map(|(higher, lower)| {
            [Recipe::Meet(Sketch::Any(higher), Sketch::Any(lower)), Recipe::Undercut(higher, lower)]
        });

        // One deck cannot give two hands the same three or four of a kind.
        let places = |category| if groups(category)[0] > 2 { 1 } else { groups(category).len() };
        let decisions = categories().flat_map(|category| {
            (0..places(category)).flat_map(move |place| [Recipe::Decide(category, place); 3])
        });
        let ties = categories()
            .filter(|&category| groups(category)[0] <= 2)
            .flat_map(|category| [Recipe::Tie(category); 3]);
        let neighbours =
            iproduct!([Pair, ThreeOfAKind, FourOfAKind], 1..ranks).chain(iproduct!([Straight], 5..ranks));

        // The four runs that wrap around the ace meet every category, and the runs that are nearest to them.
        let runs = |from| [false, true].map(|suited| Sketch::Run { from, suited });
        let corners = (ranks - 4..ranks).flat_map(runs).collect_vec();
        let rivals = categories()
            .map(Sketch::Any)
            .chain([0, ranks - 5, ranks - 1].into_iter().flat_map(runs))
            .collect_vec();

        let almost_straights = [
            [0, 1, 2, 3, 5],
            [0, 2, 3, 4, 5],
            [0, 1, 3, 4, 5],
            [0, 0, 1, 2, 3],
            [0, 1, 2, 3, 3],
            [0, 1, 1, 3, 4],
            [0, 2, 2, 2, 4],
        ];
        let near_misses =
            (0..5).map(|odd| Sketch::AlmostFlush { odd }).chain(almost_straights.map(Sketch::AlmostStraight));
        let between = [Pair, TwoPairs, ThreeOfAKind, Straight].map(Sketch::Any);
        let sketched = iproduct!(corners, rivals)
            .chain(iproduct!(near_misses, between))
            .map(|(first, second)| Recipe::Meet(first, second));

        meetings
            .chain(decisions)
            .chain(ties)
            .chain(neighbours.map(|(category, rank)| Recipe::Neighbours(category, rank)))
            .chain(sketched)
            .collect()
    }
}
