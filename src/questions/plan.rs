//! The compiled form of some questions, for one layout of cards.

use croupier_core::cards::Hand;
use croupier_core::game::{Seating, Stage};

use super::AskError;
use super::exact::Dependence;
use super::holds::Membership;
use super::language::{Arithmetic, Comparison, Measure};

/// The index of a node in its plan. A node's inputs come before it.
pub type Id = usize;

/// A bit mask of positions in a deal's row of cards.
pub type Places = u64;

pub fn places_of(places: impl Iterator<Item = usize>) -> Places {
    places.fold(0, |all, place| all | 1 << place)
}

pub fn each_place(places: Places) -> impl Iterator<Item = usize> {
    crate::ranges::omaha::ones(places)
}

/// Where the deals come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// Cards alone, so every seat goes to the showdown.
    Cards,
    /// Hand histories, in which folds and side pots also decide who takes the pot.
    Histories,
}

/// What a node computes. Each gives a column of card masks, of `f64` or of `i32`.
///
/// The `i32` form of a yes is 1, of a hand its score, and of a category the score's tier, so that the better is the
/// greater. A low has its sign bit cleared, so that it is greater than the 0 for no low.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Whole(i32),
    /// A constant, as the bits of an `f64`.
    Fraction(u64),
    Cards(Places),
    High(usize, Stage),
    Low(usize, Stage),
    /// The seats with the best high hand, and above them those with the best low, given each seat's high and then low.
    Winners,
    /// The number of next cards that lift a seat from below a score to that score or better. The stage is the next one.
    Outs(usize, Stage, i32),

    // These take one set of cards.
    Measure(Measure),
    Holds(usize),

    // These take a seat's cards and the board.
    Plays,
    Set,
    HoldsOverpair,
    HoldsTopRank,
    StraightOuts,
    FlushOuts,
    /// `Nuts` also takes the seat's high hand.
    Nuts,
    Strength,
    /// The positive and the negative potential, as two columns.
    Potential,
    /// A column for each seat's equity, given the board and then every seat's cards.
    Equities,

    // These take the winners.
    Ahead(usize),
    Share(usize),
    Wins(usize),

    // The caller supplies these, which are `share` and `wins` in a hand history.
    PlayedShare(usize),
    PlayedWins(usize),

    Category,
    /// One of the columns of a node that has several.
    Column(usize),
    Not,
    All,
    Any,
    If {
        is_fraction: bool,
    },
    Compare {
        comparison: Comparison,
        is_fraction: bool,
    },
    /// Combines any number of inputs, from the left.
    Calculate {
        arithmetic: Arithmetic,
        is_fraction: bool,
    },
    ToFraction,
    Floor {
        is_fraction: bool,
    },
}

#[derive(Debug)]
pub struct Node {
    pub operation: Operation,
    pub inputs: Vec<Id>,
    /// The nanoseconds that one row takes, roughly. It is the same on every machine, so that results are too.
    pub cost: f64,
    /// The cost of this node and all that it needs.
    pub full_cost: f64,
    /// The error to report if the value is not a number or too large, where the types do not rule that out.
    pub failure: Option<AskError>,
    /// Whether this node or any that it needs has a `failure`.
    pub may_fail: bool,
}

#[derive(Debug)]
pub struct Plan {
    pub seating: Seating,
    /// The deck without the dead cards.
    pub live: Hand,
    pub nodes: Vec<Node>,
    pub memberships: Vec<Membership>,
    /// Which cards the questions read, and what they can tell about them.
    pub dependences: Vec<(Places, Dependence)>,
    pub answers: Vec<Id>,
    pub given: Option<Id>,
    pub by: Option<Id>,
    /// An error to report if the table has only one seat by default, because some question compares seats.
    pub lacks_opponent: Option<AskError>,
    /// An error to report if the board is unfinished by accident, because some question asks who takes the pot.
    pub lacks_river: Option<AskError>,
}

impl Plan {
    /// Whether the questions need to know who takes the pot of a hand history.
    pub fn needs_shares(&self) -> bool {
        self.nodes
            .iter()
            .any(|node| matches!(node.operation, Operation::PlayedShare(_) | Operation::PlayedWins(_)))
    }

    /// Returns the positions of the cards that can change an answer.
    pub fn places(&self) -> Places {
        self.dependences.iter().fold(0, |all, (places, _)| all | places)
    }
}
