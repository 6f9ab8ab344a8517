//! Deals one hand to one seat that holds a range.

use croupier_core::cards::{Card, Hand, binomial};
use croupier_core::kernels::WideDraws;
use croupier_core::random::Words;
use itertools::Itertools;

use super::fitting::scaled;
use super::{Combo, SeatRange};
use crate::ranges::omaha::{HandSet, IndexedSet, OmahaHands};

/// The hands of a range that have one weight, sorted by mask.
#[derive(Debug)]
enum Group {
    /// Bit masks of temporary card ids.
    Listed(Vec<u64>),
    Wide(IndexedSet),
}

/// Draws hands from one range.
#[derive(Debug)]
pub struct RangeSampler {
    /// The groups, the heaviest first.
    groups: Vec<Group>,
    /// The cumulative weights of all groups but the last, scaled so that the total weight is 2^64.
    thresholds: Vec<u64>,
    total: f64,
    cards: usize,
    /// The bit of each card's temporary id.
    bits: [u64; 52],
}

#[inline]
fn temporary(bits: &[u64; 52], hand: Hand) -> u64 {
    hand.by_suit().map(|card| bits[usize::from(card.id())]).sum()
}

impl RangeSampler {
    fn new(range: SeatRange<'_>, bits: &[u64; 52]) -> RangeSampler {
        let (cards, weighed): (_, Vec<_>) = match range {
            SeatRange::Listed(range) => {
                let heaviest_first =
                    range.iter().sorted_by(|a, b| b.weight.total_cmp(&a.weight)).collect_vec();
                let groups = heaviest_first.chunk_by(|a, b| a.weight == b.weight).map(|group| {
                    let hands = group.iter().map(|combo| temporary(bits, combo.hand)).collect();
                    (group[0].weight * group.len() as f64, Group::Listed(hands))
                });
                (range[0].hand.len(), groups.collect())
            }
            SeatRange::Wide(OmahaHands(sets)) => {
                let group = |(weight, set): &(f64, HandSet)| {
                    (scaled(*weight, sets[0].0) * set.len() as f64, Group::Wide(IndexedSet::new(set.clone())))
                };
                (sets[0].1.size, sets.iter().map(group).collect())
            }
        };
        let (mut sums, groups): (Vec<_>, _) = weighed.into_iter().unzip();
        (1..sums.len()).for_each(|group| sums[group] += sums[group - 1]);
        let total = sums.pop().unwrap_or_default();
        let thresholds = sums.iter().map(|sum| (sum / total * 2f64.powi(64)) as u64).collect();
        RangeSampler { groups, thresholds, total, cards, bits: *bits }
    }

    #[inline(always)]
    pub fn draw(&self, draws: &mut WideDraws) -> u64 {
        if let [Group::Listed(hands)] = &self.groups[..] {
            hands[draws.below(hands.len())]
        } else {
            self.draw_any(draws)
        }
    }

    fn draw_any(&self, draws: &mut WideDraws) -> u64 {
        let drawn = if self.thresholds.is_empty() { 0 } else { draws.wide_word() };
        match &self.groups[self.thresholds.partition_point(|&threshold| threshold <= drawn)] {
            Group::Listed(hands) => hands[draws.below(hands.len())],
            Group::Wide(hands) => temporary(&self.bits, hands.nth(draws.below(hands.set.len()))),
        }
    }
}

/// Deals any hand from the cards that are left, and accepts it as often as its weight says.
#[derive(Debug)]
pub struct RangeTester {
    hands: Tested,
    /// Each card of the stock with the bit of its temporary id, in order of id.
    stock: Vec<(Hand, u64)>,
    cards: usize,
}

#[derive(Debug)]
enum Tested {
    Listed(Vec<Combo>),
    Wide(OmahaHands),
}

impl RangeTester {
    fn draw(&self, draws: &mut WideDraws, taken: u64) -> Option<u64> {
        let (mut hand, mut bits) = (Hand::EMPTY, 0);
        for _ in 0..self.cards {
            let mut cards = std::iter::repeat_with(|| self.stock[draws.below(self.stock.len())]);
            let (card, bit) = cards.find(|&(_, bit)| bit & (taken | bits) == 0)?;
            (hand, bits) = (hand | card, bits | bit);
        }
        let weight = match &self.hands {
            Tested::Listed(range) => {
                range[range.binary_search_by_key(&hand.mask(), |combo| combo.hand.mask()).ok()?].weight
            }
            Tested::Wide(hands) => scaled(hands.weight_of(hand)?, hands.0[0].0),
        };
        (weight == 1.0 || draws.wide_word() < (weight * 2f64.powi(64)) as u64).then_some(bits)
    }
}

#[derive(Debug)]
pub enum SeatDealer {
    Draws(Box<RangeSampler>),
    Tests(RangeTester),
}

impl SeatDealer {
    /// Chooses the way that succeeds more often, once earlier seats have taken `taken` cards.
    pub fn new(range: SeatRange<'_>, bits: &[u64; 52], taken: usize) -> SeatDealer {
        let sampler = RangeSampler::new(range, bits);
        let cards = (0..).map(Card::from_valid_id).map(Hand::from);
        let stock = bits
            .iter()
            .zip(cards)
            .filter(|(bit, _)| **bit != 0)
            .map(|(&bit, card)| (card, bit))
            .collect_vec();
        if sampler.total <= binomial(stock.len() - taken, sampler.cards) as f64 {
            return SeatDealer::Draws(Box::new(sampler));
        }
        let hands = match range {
            SeatRange::Listed(range) => Tested::Listed(range.to_vec()),
            SeatRange::Wide(hands) => Tested::Wide(hands.clone()),
        };
        SeatDealer::Tests(RangeTester { hands, stock, cards: sampler.cards })
    }

    #[inline]
    pub fn cards(&self) -> usize {
        match self {
            SeatDealer::Draws(sampler) => sampler.cards,
            SeatDealer::Tests(tester) => tester.cards,
        }
    }

    /// Tries once to deal a hand that has none of the `taken` cards.
    #[inline]
    pub fn try_hand(&self, draws: &mut WideDraws, taken: u64) -> Option<u64> {
        match self {
            SeatDealer::Draws(sampler) => Some(sampler.draw(draws)).filter(|hand| hand & taken == 0),
            SeatDealer::Tests(tester) => tester.draw(draws, taken),
        }
    }
}
