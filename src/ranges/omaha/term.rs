//! One term of a pattern, such as `AxAyxy` or `A[2,3]R`, and the search for the cards that match it.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::set::{Collector, DECK, SUIT, number_of, ones};

pub const MOST_CARDS: usize = 6;
const EVERY_CARD: u64 = (1 << DECK) - 1;
const TWOS: u64 = 1 | 1 << 13 | 1 << 26 | 1 << 39;

/// What a term says about a card's rank or its suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Any,
    Fixed(u8),
    /// A variable, numbered by its letter.
    Variable(u8),
}

/// One card of a term: its rank at [`RANK`] and its suit at [`SUIT_OF_CARD`].
pub type CardPattern = [Value; 2];
pub const RANK: usize = 0;
pub const SUIT_OF_CARD: usize = 1;
pub const ANY_CARD: CardPattern = [Value::Any; 2];

/// Some cards that are written one after another.
pub type Run = ArrayVec<CardPattern, MOST_CARDS>;

/// A term's parts. Each part is a list of alternatives, of which a hand must hold one.
pub type Parts = Vec<Vec<Run>>;

/// Returns the packed cards that have this rank or this suit.
pub fn cards_with(aspect: usize, value: u8) -> u64 {
    if aspect == RANK { TWOS << value } else { SUIT << (13 * value) }
}

/// The cards that may fill one place of a term, and the variables that they must agree with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub cards: u64,
    pub pattern: CardPattern,
}

pub type Places = ArrayVec<Place, MOST_CARDS>;

impl Place {
    fn of(pattern: CardPattern) -> Place {
        let allowed = |aspect| {
            if let Value::Fixed(value) = pattern[aspect] { cards_with(aspect, value) } else { EVERY_CARD }
        };
        Place { cards: allowed(RANK) & allowed(SUIT_OF_CARD), pattern }
    }
}

/// The search has used up its steps.
pub struct TooComplex;

pub fn spend(steps: &mut u64, cost: usize) -> Result<(), TooComplex> {
    *steps = steps.checked_sub(cost as u64).ok_or(TooComplex)?;
    Ok(())
}

/// Adds each set of cards that matches the term's cards other than `*` to the collector for its size.
pub fn collect(parts: &Parts, collectors: &mut [Collector], steps: &mut u64) -> Result<(), TooComplex> {
    for places in alternatives(parts) {
        spend(steps, 100)?;
        Search::new(&places, &mut collectors[places.len()], steps).fill(0, 0, 0)?;
    }
    Ok(())
}

/// Returns the places other than `*` for each way to choose among the term's lists, the narrowest place first.
pub fn alternatives(parts: &Parts) -> impl Iterator<Item = Places> + use<> {
    let all = || parts.iter().flatten().flatten();
    let is_varied =
        [RANK, SUIT_OF_CARD].map(|aspect| all().any(|card| matches!(card[aspect], Value::Variable(_))));
    // A list of single cards is one place, unless a variable must know which of them was chosen.
    let is_simple =
        |run: &Run| run.len() == 1 && (0..2).all(|aspect| !is_varied[aspect] || run[0][aspect] == Value::Any);
    let alternatives = parts.iter().map(|part| -> Vec<Places> {
        if part.len() > 1 && part.iter().all(is_simple) {
            let cards = part.iter().fold(0, |cards, run| cards | Place::of(run[0]).cards);
            return vec![ArrayVec::from_iter([Place { cards, pattern: ANY_CARD }])];
        }
        part.iter().map(|run| run.iter().copied().map(Place::of).collect()).collect()
    });
    alternatives.multi_cartesian_product().map(|runs| {
        let is_star = |place: &Place| place.cards == EVERY_CARD && place.pattern == ANY_CARD;
        let mut places: Places = runs.into_iter().flatten().filter(|place| !is_star(place)).collect();
        places.sort_unstable_by_key(|&place| (place.cards.count_ones(), place));
        places
    })
}

/// Returns, for ranks and for suits, the cards whose value no place spells out.
pub fn unspelled(places: &[Place]) -> [u64; 2] {
    [RANK, SUIT_OF_CARD].map(|aspect| {
        places.iter().fold(EVERY_CARD, |free, place| match place.pattern[aspect] {
            Value::Fixed(value) => free & !cards_with(aspect, value),
            _ => free,
        })
    })
}

/// The most variables of one aspect: thirteen letters are free for ranks.
pub const VARIABLES: usize = 13;

/// A depth-first search that gives each place a card, and each variable a value when it first occurs.
struct Search<'a> {
    places: &'a [Place],
    collector: &'a mut Collector,
    steps: &'a mut u64,
    /// For ranks and for suits, the cards whose value is neither spelled out nor taken by a variable.
    free: [u64; 2],
    values: [[Option<u8>; VARIABLES]; 2],
    /// For each variable, an earlier one that it could swap with. Only the ascending order of their values is tried.
    twins: [[Option<u8>; VARIABLES]; 2],
}

impl<'a> Search<'a> {
    fn new(places: &'a [Place], collector: &'a mut Collector, steps: &'a mut u64) -> Search<'a> {
        let mut twins = [[None; VARIABLES]; 2];
        for (aspect, twins) in twins.iter_mut().enumerate() {
            let mut seen: ArrayVec<u8, MOST_CARDS> = ArrayVec::new();
            let partners = |variable: u8| {
                let places =
                    places.iter().filter(move |place| place.pattern[aspect] == Value::Variable(variable));
                places.map(|place| place.pattern[1 - aspect]).sorted()
            };
            for place in places {
                match place.pattern[aspect] {
                    Value::Variable(variable) if !seen.contains(&variable) => {
                        let twin = seen.iter().rfind(|&&earlier| partners(earlier).eq(partners(variable)));
                        twins[usize::from(variable)] = twin.copied();
                        seen.push(variable);
                    }
                    _ => {}
                }
            }
        }
        Search { places, collector, steps, free: unspelled(places), values: [[None; _]; 2], twins }
    }

    /// Fills the places from `at` on. `taken` holds the earlier places' cards, of which `last` is the latest.
    fn fill(&mut self, at: usize, taken: u64, last: usize) -> Result<(), TooComplex> {
        let Some(&Place { mut cards, pattern }) = self.places.get(at) else {
            self.collector.add(number_of(taken));
            return Ok(());
        };
        // Equal places take their cards in ascending order, since other orders would give the same hands.
        if at > 0 && self.places[at - 1] == self.places[at] {
            cards &= u64::MAX << last;
        }
        let mut unbound = ArrayVec::<_, 2>::new();
        for (aspect, value) in pattern.into_iter().enumerate() {
            let Value::Variable(variable) = value else { continue };
            let variable = usize::from(variable);
            cards &=
                self.values[aspect][variable].map(|value| cards_with(aspect, value)).unwrap_or_else(|| {
                    unbound.push((aspect, variable));
                    let least =
                        self.twins[aspect][variable].and_then(|twin| self.values[aspect][usize::from(twin)]);
                    (0..least.unwrap_or(0))
                        .fold(self.free[aspect], |cards, value| cards & !cards_with(aspect, value))
                });
        }
        spend(self.steps, 10 + 8 * (cards & !taken).count_ones() as usize)?;
        let free = self.free;
        for card in ones(cards & !taken) {
            for &(aspect, variable) in &unbound {
                let value = [card % 13, card / 13][aspect] as u8;
                (self.values[aspect][variable], self.free[aspect]) =
                    (Some(value), free[aspect] & !cards_with(aspect, value));
            }
            self.fill(at + 1, taken | 1 << card, card)?;
        }
        unbound.into_iter().for_each(|(aspect, variable)| self.values[aspect][variable] = None);
        self.free = free;
        Ok(())
    }
}
