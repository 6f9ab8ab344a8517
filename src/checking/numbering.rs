//! Checks whether another program's numbers order and tie hands as the rules do, in bounded memory.
//!
//! A correct numbering gives each score one number, and the numbers either rise or fall with the score. For a wrong
//! numbering, the monotonic chain of (score, number) pairs that covers the most hands is taken as the intended one, and
//! every hand outside that chain counts as a difference.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;
use std::fmt;

use croupier_core::ranking::Score;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// The most distinct numbers stored for one score. Any further numbers must be wrong, and their hands are counted under
/// the last stored number.
const MOST_NUMBERS_OF_A_SCORE: usize = 16;

/// An integer or a float, ordered so that integers too large for a float's precision stay distinct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number {
    /// The nearest float, encoded by [`in_order`].
    rounded: i64,
    /// For an integer, its difference from the nearest float. For a float, 0.
    rest: i128,
}

/// Converts a float's bits to an integer that sorts in the same order. The function is its own inverse.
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

    /// Returns a number that sorts in the opposite order.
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
    /// Records that a hand with `score` was given `number`. Returns whether the score still has just one number.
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

    /// Returns whether `greater` or `lesser` numbers stand for better hands, if the answers show it. Also returns each
    /// pair outside the chain, with the pair in the chain that it contradicts and whose number is nearest.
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

/// Returns the chain that covers the most hands and in which both score and number strictly rise. `pairs` must be
/// sorted by rising score, and by falling number within a score.
fn heaviest_chain<'a, H>(pairs: &[&'a Pair<H>], rising: fn(Number) -> Number) -> Vec<&'a Pair<H>> {
    // `ends` maps a chain's last number to its weight and the index of its last pair. Weights rise with the keys.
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
