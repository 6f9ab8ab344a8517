//! Sets of hands that all have the same number of cards.
//!
//! A hand is packed into 52 bits, thirteen for each suit. Its number is its position among the hands of its size, in
//! ascending order of those bits, which is also the order of [`Hand::mask`].

use std::array::from_fn;
use std::sync::LazyLock;

use croupier_core::cards::{Hand, binomial};
use itertools::Itertools;

pub const DECK: usize = 52;
pub const SUIT: u64 = 0x1fff;

#[inline]
pub fn packed(hand: Hand) -> u64 {
    (0..4).map(|suit| u64::from(hand.suits()[suit]) << (13 * suit)).sum()
}

#[inline]
pub fn unpacked(cards: u64) -> Hand {
    Hand::from_mask((0..4).map(|suit| (cards >> (13 * suit) & SUIT) << (16 * suit)).sum()).unwrap_or_default()
}

/// Returns the positions of the set bits, the lowest first.
#[inline]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

#[inline]
pub fn number_of(cards: u64) -> usize {
    ones(cards).zip(1..).map(|(card, place)| binomial(card, place) as usize).sum()
}

/// For each place in a hand, the amount that each card adds to the hand's number from there.
static AMOUNTS: LazyLock<[[i32; DECK]; 7]> =
    LazyLock::new(|| from_fn(|place| from_fn(|card| binomial(card, place) as i32)));

fn numbered(number: u64, size: usize) -> u64 {
    let (mut cards, mut number) = (0, number as i32);
    for amounts in AMOUNTS[1..=size].iter().rev() {
        // Counting needs no branch, which a search would mispredict.
        let card = amounts.iter().map(|&amount| i32::from(amount <= number)).sum::<i32>() as usize - 1;
        (cards, number) = (cards | 1 << card, number - amounts[card]);
    }
    cards
}

/// Returns the hand with the next number.
#[inline]
fn successor(cards: u64) -> u64 {
    let carried = cards + (cards & cards.wrapping_neg());
    carried | (carried ^ cards) >> 2 >> cards.trailing_zeros()
}

/// The hands with 64 consecutive numbers.
#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub index: u32,
    /// The number of the set's hands in earlier words.
    before: u32,
    pub bits: u64,
}

impl Word {
    pub fn new(index: u32, bits: u64) -> Word {
        Word { index, before: 0, bits }
    }

    fn hands(self, size: usize) -> impl Iterator<Item = (usize, u64)> {
        let mut at = self.bits.trailing_zeros() as usize;
        let mut cards = numbered(64 * u64::from(self.index) + at as u64, size);
        ones(self.bits).map(move |bit| {
            (cards, at) = ((at..bit).fold(cards, |cards, _| successor(cards)), bit);
            (bit, cards)
        })
    }
}

/// A set of hands, stored as the nonzero words of a bitmap.
#[derive(Clone, Debug)]
pub struct HandSet {
    /// The number of cards in each hand.
    pub size: usize,
    pub words: Vec<Word>,
}

impl HandSet {
    /// Builds the union of `words`, which may come in any order.
    pub fn of(size: usize, mut words: Vec<Word>) -> HandSet {
        words.retain(|word| word.bits != 0);
        words.sort_by_key(|word| word.index);
        words.dedup_by(|later, kept| {
            kept.bits |= if later.index == kept.index { later.bits } else { 0 };
            later.index == kept.index
        });
        words.iter_mut().fold(0, |before, word| {
            word.before = before;
            before + word.bits.count_ones()
        });
        words.shrink_to_fit();
        HandSet { size, words }
    }

    pub fn all(size: usize) -> HandSet {
        let hands = binomial(DECK, size);
        let word = |index: u64| Word::new(index as u32, u64::MAX >> (64 - (hands - 64 * index).min(64)));
        HandSet::of(size, (0..hands.div_ceil(64)).map(word).collect())
    }

    pub fn len(&self) -> usize {
        self.words.last().map_or(0, |last| (last.before + last.bits.count_ones()) as usize)
    }

    /// Returns the packed hands in ascending order.
    pub fn packed_hands(&self) -> impl Iterator<Item = u64> {
        self.words.iter().flat_map(|word| word.hands(self.size)).map(|(_, cards)| cards)
    }

    pub fn hands(&self) -> impl Iterator<Item = Hand> {
        self.packed_hands().map(unpacked)
    }

    fn bits_at(&self, index: u32) -> u64 {
        self.words.binary_search_by_key(&index, |word| word.index).map_or(0, |at| self.words[at].bits)
    }

    /// Keeps the hands that are in `other` if `keeps` is true, and otherwise those that are not.
    pub fn restricted(&self, other: &HandSet, keeps: bool) -> HandSet {
        let restricted = |word: &Word| {
            let theirs = other.bits_at(word.index);
            Word::new(word.index, word.bits & if keeps { theirs } else { !theirs })
        };
        HandSet::of(self.size, self.words.iter().map(restricted).collect())
    }

    fn within(&self, live: Hand) -> HandSet {
        let out = !packed(live);
        let live_bits =
            |word: &Word| word.hands(self.size).map(|(bit, cards)| u64::from(cards & out == 0) << bit).sum();
        HandSet::of(self.size, self.words.iter().map(|word| Word::new(word.index, live_bits(word))).collect())
    }
}

/// A set with an index that finds its hands by their position.
#[derive(Debug)]
pub struct IndexedSet {
    pub set: HandSet,
    /// The position in `set.words` of every 64th hand.
    starts: Vec<u32>,
}

impl IndexedSet {
    pub fn new(set: HandSet) -> IndexedSet {
        let mut starts = Vec::new();
        for (word, at) in set.words.iter().zip(0..) {
            starts.resize((word.before + word.bits.count_ones()).div_ceil(64) as usize, at);
        }
        IndexedSet { set, starts }
    }

    /// Returns the hand at `position` in ascending order, which must be below the set's length.
    pub fn nth(&self, position: usize) -> Hand {
        let later = self.set.words[self.starts[position / 64] as usize..].iter();
        let word =
            later.take_while(|word| word.before as usize <= position).last().unwrap_or(&self.set.words[0]);
        let bit = ones(word.bits).nth(position - word.before as usize).unwrap_or(0);
        unpacked(numbered(64 * u64::from(word.index) + bit as u64, self.set.size))
    }
}

/// A dense bitmap that collects hands in any order, and is cheap to empty if few were added.
pub struct Collector {
    size: usize,
    bits: Vec<u64>,
    touched: Vec<u32>,
}

impl Collector {
    pub fn new(size: usize) -> Collector {
        Collector { size, bits: vec![0; binomial(DECK, size).div_ceil(64) as usize], touched: Vec::new() }
    }

    #[inline]
    pub fn add(&mut self, number: usize) {
        let word = &mut self.bits[number / 64];
        if *word == 0 {
            self.touched.push((number / 64) as u32);
        }
        *word |= 1 << (number % 64);
    }

    /// Adds each hand that is one of `smaller` and one more card.
    pub fn add_extensions(&mut self, smaller: &HandSet) {
        for cards in smaller.packed_hands() {
            // A new card moves every card above it up one place.
            let mut others: u64 = ones(cards).zip(2..).map(|(card, place)| binomial(card, place)).sum();
            let mut from = 0;
            for (card, place) in ones(cards).chain([DECK]).zip(1..) {
                (from..card).for_each(|new| self.add((others + binomial(new, place)) as usize));
                others = others.wrapping_add(binomial(card, place)).wrapping_sub(binomial(card, place + 1));
                from = card + 1;
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.touched.is_empty()
    }

    pub fn take(&mut self) -> HandSet {
        let words = self
            .touched
            .drain(..)
            .map(|index| Word::new(index, std::mem::take(&mut self.bits[index as usize])));
        HandSet::of(self.size, words.collect())
    }
}

/// The hands of an Omaha range in one game: a set for each weight, the heaviest first. No set is empty.
#[derive(Clone, Debug)]
pub struct OmahaHands(pub Vec<(f64, HandSet)>);

impl OmahaHands {
    pub fn len(&self) -> usize {
        self.0.iter().map(|(_, set)| set.len()).sum()
    }

    /// Keeps the hands that take all their cards from `live`.
    pub fn within(&self, live: Hand) -> OmahaHands {
        if live.len() == DECK {
            return self.clone();
        }
        OmahaHands(
            self.0
                .iter()
                .map(|(weight, set)| (*weight, set.within(live)))
                .filter(|(_, set)| set.len() > 0)
                .collect(),
        )
    }

    pub fn weight_of(&self, hand: Hand) -> Option<f64> {
        let number = number_of(packed(hand));
        let holds = |set: &HandSet| set.bits_at((number / 64) as u32) >> (number % 64) & 1 == 1;
        self.0.iter().find(|(_, set)| holds(set)).map(|&(weight, _)| weight)
    }

    /// Returns each hand and its weight, sorted by mask.
    pub fn hands(&self) -> impl Iterator<Item = (Hand, f64)> {
        let sets = self.0.iter().map(|(weight, set)| set.hands().map(|hand| (hand, *weight)));
        sets.kmerge_by(|a, b| a.0.mask() < b.0.mask())
    }
}
