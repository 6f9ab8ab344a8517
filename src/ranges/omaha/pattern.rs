//! The parsed form of an Omaha range.

use super::macros::Macro;
use super::term::Parts;
use crate::ranges::RangeError;

/// A set of hands, as it was written.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Term(Parts),
    /// The hands between two shares of an order, which begin at the byte offset `at`.
    Shares {
        from: f64,
        to: f64,
        at: usize,
    },
    Union(Vec<Expression>),
    /// The hands that are in each expression marked `true`, and in none marked `false`. The first is marked `true`.
    Intersection(Vec<(bool, Expression)>),
}

/// An error that holds only for some numbers of hole cards.
#[derive(Clone, Debug)]
pub struct SizeRule {
    pub refuses: std::ops::RangeInclusive<usize>,
    pub at: usize,
    pub cause: String,
}

/// An Omaha range, for any number of hole cards.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub(super) text: String,
    /// The expressions between the outermost commas, with their weights. A hand takes the last weight that it is given.
    pub(super) items: Vec<(Expression, f64)>,
    /// The number of cards in the longest term.
    pub longest: usize,
    /// For each number of hole cards, the first error that it would cause.
    pub(super) size_rules: Vec<SizeRule>,
    /// Each macro that was used, and what it stands for.
    pub(super) macros: Vec<Macro>,
    pub has_percentages: bool,
}

impl Pattern {
    pub fn has_macros(&self) -> bool {
        !self.macros.is_empty()
    }

    pub fn has_weights(&self) -> bool {
        self.items.iter().any(|&(_, weight)| weight != 1.0)
    }

    pub(super) fn check_size(&self, size: usize) -> Result<(), RangeError> {
        let broken = self.size_rules.iter().find(|rule| rule.refuses.contains(&size));
        broken.map_or(Ok(()), |rule| Err(self.error(rule.at, &rule.cause)))
    }

    pub(super) fn error(&self, at: usize, cause: impl Into<String>) -> RangeError {
        RangeError::at(&self.text, at, cause.into())
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Pattern) -> bool {
        self.items == other.items
    }
}
