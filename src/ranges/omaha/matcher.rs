//! Tests one set of cards against a pattern. Unlike a set of hands, this serves any number of cards.

use super::pattern::{Expression, Pattern};
use super::set::{ones, packed};
use super::term::{self, MOST_CARDS, Place, Places, RANK, SUIT_OF_CARD, VARIABLES, Value, cards_with};
use crate::ranges::RangeError;
use croupier_core::cards::Hand;

/// The most ways to choose among a pattern's lists and spans, each of which is tried on every hand.
const MOST_ALTERNATIVES: usize = 10_000;

#[derive(Debug)]
pub enum Matcher {
    /// The places to fill, and for ranks and for suits, the cards whose value the term does not spell out.
    Term(Places, [u64; 2]),
    Union(Vec<Matcher>),
    Intersection(Vec<(bool, Matcher)>),
}

/// What a pattern can tell about cards. Each field is a bit mask.
#[derive(Clone, Copy, Default)]
pub struct Distinctions {
    /// The ranks that it tells from every other rank.
    pub ranks: u16,
    /// The ranks whose suit it looks at.
    pub suited_ranks: u16,
    /// The suits that it names.
    pub suits: u8,
}

impl Matcher {
    /// Prepares `pattern` for sets of `size` cards.
    pub fn new(pattern: &Pattern, size: usize) -> Result<Matcher, RangeError> {
        pattern.check_size(size.min(MOST_CARDS))?;
        let mut room = MOST_ALTERNATIVES;
        let items = pattern.items.iter().map(|(item, _)| Matcher::of(pattern, item, &mut room));
        Ok(Matcher::Union(items.collect::<Result<_, _>>()?))
    }

    fn of(pattern: &Pattern, expression: &Expression, room: &mut usize) -> Result<Matcher, RangeError> {
        Ok(match expression {
            Expression::Term(parts) => {
                let terms = term::alternatives(parts).map(|places| {
                    *room = room.checked_sub(1).ok_or(RangeError::TooComplex)?;
                    let free = term::unspelled(&places);
                    Ok(Matcher::Term(places, free))
                });
                Matcher::Union(terms.collect::<Result<_, RangeError>>()?)
            }
            &Expression::Shares { at, .. } => {
                return Err(
                    pattern.error(at, "a percentage has a meaning only for a seat of hold'em or Omaha")
                );
            }
            Expression::Union(items) => Matcher::Union(
                items.iter().map(|item| Matcher::of(pattern, item, room)).collect::<Result<_, _>>()?,
            ),
            Expression::Intersection(operands) => {
                let operands =
                    operands.iter().map(|(keeps, item)| Ok((*keeps, Matcher::of(pattern, item, room)?)));
                Matcher::Intersection(operands.collect::<Result<_, RangeError>>()?)
            }
        })
    }

    pub fn matches(&self, cards: Hand) -> bool {
        self.matches_packed(packed(cards))
    }

    fn matches_packed(&self, cards: u64) -> bool {
        match self {
            Matcher::Term(places, free) => fills(places, cards, *free, [[None; _]; 2]),
            Matcher::Union(items) => items.iter().any(|item| item.matches_packed(cards)),
            Matcher::Intersection(operands) => {
                operands.iter().all(|(keeps, item)| item.matches_packed(cards) == *keeps)
            }
        }
    }

    fn each_term(&self, visit: &mut impl FnMut(&Places)) {
        match self {
            Matcher::Term(places, _) => visit(places),
            Matcher::Union(items) => items.iter().for_each(|item| item.each_term(visit)),
            Matcher::Intersection(operands) => operands.iter().for_each(|(_, item)| item.each_term(visit)),
        }
    }

    pub fn alternatives(&self) -> usize {
        let mut count = 0;
        self.each_term(&mut |_| count += 1);
        count
    }

    pub fn distinctions(&self) -> Distinctions {
        let mut found = Distinctions::default();
        self.each_term(&mut |places| {
            for &Place { cards, pattern } in places {
                for rank in 0..13 {
                    let allowed = cards & cards_with(RANK, rank);
                    let is_partial = allowed != 0 && allowed != cards_with(RANK, rank);
                    let is_suited = is_partial || allowed != 0 && pattern[SUIT_OF_CARD] != Value::Any;
                    let is_named = allowed != 0 && (cards.count_ones() < 52 || pattern[RANK] != Value::Any);
                    found.ranks |= u16::from(is_named) << rank;
                    found.suited_ranks |= u16::from(is_suited) << rank;
                    found.suits |=
                        ones(allowed).filter(|_| is_partial).map(|card| 1 << (card / 13)).sum::<u8>();
                }
            }
        });
        found
    }
}

/// Returns whether each of `places` can take a different one of `cards`. `values` has the variables that are bound,
/// and `free` the cards whose rank, and whose suit, an unbound one may take.
fn fills(places: &[Place], cards: u64, free: [u64; 2], values: [[Option<u8>; VARIABLES]; 2]) -> bool {
    let Some((place, later)) = places.split_first() else { return true };
    ones(place.cards & cards).any(|card| {
        let (mut free, mut values) = (free, values);
        let agrees = [card % 13, card / 13].into_iter().enumerate().all(|(aspect, value)| {
            let Value::Variable(variable) = place.pattern[aspect] else { return true };
            let (bound, is_free) =
                (&mut values[aspect][usize::from(variable)], free[aspect] >> card & 1 == 1);
            free[aspect] &= !cards_with(aspect, value as u8);
            bound.replace(value as u8).map_or(is_free, |bound| bound == value as u8)
        });
        agrees && fills(later, cards ^ 1 << card, free, values)
    })
}
