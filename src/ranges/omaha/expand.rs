//! Expands a pattern into the hands that it holds.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use croupier_core::cards::binomial;
use croupier_core::quote::excerpt;
use rustc_hash::FxHashMap;

use super::order::HandOrder;
use super::pattern::{Expression, Pattern};
use super::set::{Collector, DECK, HandSet, OmahaHands, Word};
use super::term::{self, Parts, TooComplex, spend};
use crate::ranges::RangeError;

/// The most steps that a range may take with four, five and six cards. A step is about a nanosecond.
const MOST_STEPS: [u64; 3] = [60_000_000, 1_000_000_000, 8_000_000_000];
/// A term that takes more steps than this is remembered, since filters such as `xxyy` tend to recur.
const WORTH_REMEMBERING: u64 = 5_000;
/// The most words that the remembered terms may hold, which is 32 MiB.
const MOST_REMEMBERED: usize = 1 << 21;

impl Pattern {
    /// Returns the hands of `size` cards. `order` is needed if the range has percentages.
    pub fn hands(&self, size: usize, order: Option<&HandOrder>) -> Result<OmahaHands, RangeError> {
        self.check_size(size)?;
        let mut expander = Expander {
            pattern: self,
            size,
            order,
            collectors: (0..=size).map(Collector::new).collect(),
            remembered: FxHashMap::default(),
            room: MOST_REMEMBERED,
            steps: MOST_STEPS[size - 4],
        };
        // A hand takes its last weight, so the items are read backwards. The bits of a weight sort as it does.
        let (mut is_weighed, mut by_weight) = (vec![0; words_of(size)], BTreeMap::<_, Vec<Word>>::new());
        for (item, weight) in self.items.iter().rev() {
            let words = by_weight.entry(Reverse(weight.to_bits())).or_default();
            for &Word { index, bits, .. } in &expander.expand(item)?.words {
                let is_weighed = &mut is_weighed[index as usize];
                words.extend((bits & !*is_weighed != 0).then(|| Word::new(index, bits & !*is_weighed)));
                *is_weighed |= bits;
            }
        }
        let sets = by_weight
            .into_iter()
            .map(|(Reverse(weight), words)| (f64::from_bits(weight), HandSet::of(size, words)));
        let hands = OmahaHands(sets.filter(|(weight, set)| *weight > 0.0 && set.len() > 0).collect());
        if hands.len() == 0 {
            Err(RangeError::EmptyRange(excerpt(self.text.trim().as_bytes())))
        } else {
            Ok(hands)
        }
    }
}

fn words_of(size: usize) -> usize {
    binomial(DECK, size).div_ceil(64) as usize
}

struct Expander<'a> {
    pattern: &'a Pattern,
    size: usize,
    order: Option<&'a HandOrder>,
    /// A collector for each number of cards. They are all empty between terms.
    collectors: Vec<Collector>,
    remembered: FxHashMap<&'a Parts, Rc<HandSet>>,
    /// How many more words may be remembered.
    room: usize,
    steps: u64,
}

impl From<TooComplex> for RangeError {
    fn from(_: TooComplex) -> RangeError {
        RangeError::TooComplex
    }
}

impl<'a> Expander<'a> {
    fn expand(&mut self, expression: &'a Expression) -> Result<Rc<HandSet>, RangeError> {
        let hands = match expression {
            Expression::Term(term) => self.term(term)?,
            &Expression::Shares { from, to, at } => {
                let order = self.order.filter(|order| order.cards == self.size).ok_or_else(|| {
                    self.pattern
                        .error(at, format!("a percentage needs an order of the hands of {} cards", self.size))
                })?;
                spend(&mut self.steps, order.steps_between(from, to))?;
                order.add_between(from, to, &mut self.collectors[self.size]);
                Rc::new(self.collectors[self.size].take())
            }
            Expression::Union(items) => {
                let mut words = Vec::new();
                for item in items {
                    words.extend(&self.expand(item)?.words);
                    if words.len() > 2 * words_of(self.size) {
                        words = HandSet::of(self.size, words).words;
                    }
                }
                Rc::new(HandSet::of(self.size, words))
            }
            Expression::Intersection(operands) => {
                let mut hands = self.expand(&operands[0].1)?;
                for (keeps, operand) in &operands[1..] {
                    spend(&mut self.steps, 30 * hands.words.len())?;
                    hands = Rc::new(hands.restricted(&*self.expand_operand(operand)?, *keeps));
                }
                hands
            }
        };
        spend(&mut self.steps, 10 * hands.words.len())?;
        Ok(hands)
    }

    /// Like [`Expander::expand`], for a set that is only searched. That costs nothing for its size.
    fn expand_operand(&mut self, operand: &'a Expression) -> Result<Rc<HandSet>, RangeError> {
        if let Expression::Term(term) = operand { Ok(self.term(term)?) } else { self.expand(operand) }
    }

    fn term(&mut self, parts: &'a Parts) -> Result<Rc<HandSet>, TooComplex> {
        if let Some(hands) = self.remembered.get(parts) {
            return Ok(hands.clone());
        }
        let before = self.steps;
        let hands = Rc::new(if parts.iter().flatten().flatten().all(|&card| card == term::ANY_CARD) {
            spend(&mut self.steps, 10 * words_of(self.size))?;
            HandSet::all(self.size)
        } else {
            term::collect(parts, &mut self.collectors, &mut self.steps)?;
            for size in 0..self.size {
                if !self.collectors[size].is_empty() {
                    let smaller = self.collectors[size].take();
                    spend(&mut self.steps, 2 * DECK * smaller.len())?;
                    self.collectors[size + 1].add_extensions(&smaller);
                }
            }
            self.collectors[self.size].take()
        });
        if before - self.steps > WORTH_REMEMBERING && hands.words.len() <= self.room {
            self.room -= hands.words.len();
            self.remembered.insert(parts, hands.clone());
        }
        Ok(hands)
    }
}
