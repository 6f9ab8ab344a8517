//! Whether another program's numbers order and tie hands as the rules do, in memory that does not grow.
//!
//! A right numbering pairs each score with one number, and rises with it or falls. Of a wrong one, the heaviest
//! chain of pairs that does so is taken for what was meant, and every hand outside it is a difference.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::fmt;

use croupier_core::ranking::Score;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// A score's further numbers are wrong whatever the rest are, and count with its last.
const MOST_NUMBERS_OF_A_SCORE: usize = 16;

/// Any number, in an order that keeps apart whole ones too long for a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number {
    /// The nearest float, [`in_order`].
    rounded: i64,
    /// What that leaves of a whole number.
    rest: i128,
}

/// A float's bits as an integer that rises with it, and back again.
fn in_order(bits: i64) -> i64 {
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

impl Number {
    pub fn parse(text: &str) -> Option<Number> {
        let whole = text.parse().map(|whole: i128| (whole as f64, whole - whole as f64 as i128));
        let (float, rest) = whole.or_else(|_| text.parse().map(|float: f64| (float, 0))).ok()?;
        // Adding zero turns -0 into 0.
        float.is_finite().then(|| Number { rounded: in_order((float + 0.0).to_bits().cast_signed()), rest })
    }

    /// In the opposite order.
    fn flipped(self) -> Number {
        Number { rounded: !self.rounded, rest: -self.rest }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let float = f64::from_bits(in_order(self.rounded).cast_unsigned());
        let is_whole = float as i128 as f64 == float;
        if is_whole { (float as i128 + self.rest).fmt(f) } else { write!(f, "{float:?}") }
    }
}

/// The hands that have one score and were given one number.
pub struct Pair<H> {
    pub score: Score,
    pub number: Number,
    pub hands: u64,
    pub first: H,
}

pub struct AnswerOrder<H>(FxHashMap<Score, Vec<Pair<H>>>);

impl<H> Default for AnswerOrder<H> {
    fn default() -> AnswerOrder<H> {
        AnswerOrder(FxHashMap::default())
    }
}

impl<H> AnswerOrder<H> {
    /// Says whether the score still has just one number.
    #[inline]
    pub fn add(&mut self, score: Score, number: Number, hand: impl FnOnce() -> H) -> bool {
        let pairs = self.0.entry(score).or_default();
        match pairs.iter().position(|pair| pair.number == number) {
            Some(known) => pairs[known].hands += 1,
            None if pairs.len() == MOST_NUMBERS_OF_A_SCORE => pairs[MOST_NUMBERS_OF_A_SCORE - 1].hands += 1,
            None => pairs.push(Pair { score, number, hands: 1, first: hand() }),
        }
        pairs.len() == 1
    }

    /// Which numbers stand for better hands, if that shows; and each pair outside the chain, beside the one
    /// in it that it contradicts and whose number is nearest.
    pub fn contradictions(&self) -> (Option<&'static str>, Vec<[&Pair<H>; 2]>) {
        let directions: [fn(Number) -> Number; 2] = [|number| number, Number::flipped];
        let [rising, falling] = directions.map(|rising| {
            let key = |pair: &&Pair<H>| (pair.score, Reverse(rising(pair.number)));
            let pairs = self.0.values().flatten().sorted_by_key(key).collect_vec();
            let chain = heaviest_chain(&pairs, rising);
            let outside = pairs.iter().filter(|pair| chain.binary_search_by_key(&key(pair), key).is_err());
            let contradicted = |pair: &Pair<H>| {
                let at = chain.partition_point(|link| rising(link.number) < rising(pair.number));
                match chain.get(at) {
                    Some(link) if link.score <= pair.score || link.number == pair.number => *link,
                    _ => chain[at - 1],
                }
            };
            outside.map(|&pair| [pair, contradicted(pair)]).collect_vec()
        });
        let hands = |outside: &[[&Pair<H>; 2]]| outside.iter().map(|[pair, _]| pair.hands).sum::<u64>();
        match hands(&rising).cmp(&hands(&falling)) {
            Ordering::Less => (Some("greater"), rising),
            Ordering::Equal => (None, rising),
            Ordering::Greater => (Some("lesser"), falling),
        }
    }
}

/// Those of the pairs, whose scores rise and whose numbers fall within a score, in which both rise.
fn heaviest_chain<'a, H>(pairs: &[&'a Pair<H>], rising: fn(Number) -> Number) -> Vec<&'a Pair<H>> {
    // By the number that a chain ends with, its weight and its last link. The weights rise too.
    let (mut ends, mut before) = (BTreeMap::<Number, (u64, usize)>::new(), Vec::new());
    for (at, pair) in pairs.iter().enumerate() {
        let number = rising(pair.number);
        let below = ends.range(..number).next_back().map(|(_, &end)| end);
        let weight = pair.hands + below.map_or(0, |(weight, _)| weight);
        before.push(below.map(|(_, link)| link));
        while let Some((&lighter, _)) = ends.range(number..).next().filter(|(_, end)| end.0 <= weight) {
            ends.remove(&lighter);
        }
        ends.entry(number).or_insert((weight, at));
    }
    let last = ends.last_key_value().map(|(_, &(_, link))| link);
    let mut chain = std::iter::successors(last, |&link| before[link]).map(|link| pairs[link]).collect_vec();
    chain.reverse();
    chain
}
