//! The counts that the shuffle tests need from a sequence of deals.

use std::ops::Range;

use croupier_core::cards::sizes::HAND;
use croupier_core::cards::{Card, Deck};
use croupier_core::kernels::{Column, ROWS, VectorLevel, score};
use croupier_core::ranking::{CategoryCounts, Rules};

/// The length of a table that is indexed by card id.
pub const IDS: usize = 64;
/// The number of a deal's first cards that form its key for detecting repeats. Each card takes six bits.
pub const KEY_CARDS: usize = 10;

/// The counts of consecutive deals.
#[derive(Clone, Debug, Default)]
pub struct ShuffleCounts {
    pub deals: u64,
    /// For each position, how often each card was dealt there.
    pub by_position: Vec<[u64; IDS]>,
    /// For each card, how often each card came right after it.
    pub followers: Vec<[u64; IDS]>,
    /// The category counts of each of the deal's [`hands`].
    pub categories: Vec<CategoryCounts>,
    /// Entry `n` counts the deals that shared `n` of their first [`compared_cards`] with the previous deal.
    pub shared: Vec<u64>,
    /// The compared cards of the first deal and of the last deal, as bit masks of card ids.
    ends: Option<[u64; 2]>,
}

/// Returns the positions of the hands to rank: the whole deal if it has five to seven cards, and otherwise each
/// consecutive group of five.
pub fn hands(cards: usize) -> Vec<Range<usize>> {
    let size = if HAND.allows(cards) { cards } else { HAND.fewest };
    (0..cards / size).map(|hand| hand * size..(hand + 1) * size).collect()
}

/// Returns how many cards to compare between consecutive deals. It is at most half a deck, because whole decks
/// always share every card.
pub fn compared_cards(deck: Deck, cards: usize) -> usize {
    cards.min(deck.size() / 2)
}

pub fn cards_of(deck: Deck) -> impl Iterator<Item = Card> + Clone {
    (deck.lowest_id()..52).map(Card::from_valid_id)
}

/// Increments `counts[place(item)]` for each item. The loop is unrolled by eight, because its overhead would
/// otherwise cost as much as the counting.
#[inline(always)]
fn count_each<T>(items: &[T], place: impl Fn(&T) -> usize, counts: &mut [u64]) {
    let (groups, rest) = items.as_chunks::<8>();
    for group in groups {
        group.iter().for_each(|item| counts[place(item)] += 1);
    }
    rest.iter().for_each(|item| counts[place(item)] += 1);
}

impl ShuffleCounts {
    pub fn cards(&self) -> usize {
        self.by_position.len()
    }

    fn make_room(&mut self, cards: usize) {
        self.by_position.resize(cards, [0; IDS]);
        self.followers.resize(IDS, [0; IDS]);
        self.categories.resize(hands(cards).len(), CategoryCounts::default());
        self.shared.resize(IDS + 1, 0);
    }

    /// Counts a batch of deals, and appends each deal's key to `keys`.
    pub fn add_batch(
        &mut self,
        level: VectorLevel,
        rules: Rules,
        columns: &[Column],
        rows: usize,
        keys: &mut Vec<u64>,
    ) {
        self.make_room(columns.len());
        self.deals += rows as u64;
        for (hand, counts) in hands(columns.len()).into_iter().zip(&mut self.categories) {
            score::count_hands(level, rules, &columns[hand], rows, counts);
        }
        level.accelerate(
            #[inline(always)]
            || {
                let followers = &mut self.followers.as_flattened_mut()[..IDS * IDS];
                for (counts, column) in self.by_position.iter_mut().zip(columns) {
                    count_each(&column[..rows], |&id| usize::from(id) % IDS, counts);
                }
                let mut cells = [0u16; ROWS];
                for pair in columns.windows(2) {
                    for (cell, (&id, &next)) in
                        cells[..rows].iter_mut().zip(pair[0].iter().zip(pair[1].iter()))
                    {
                        *cell = u16::from(id) * IDS as u16 + u16::from(next);
                    }
                    count_each(&cells[..rows], |&cell| usize::from(cell) % (IDS * IDS), followers);
                }

                let (start, mut masks) = (keys.len(), [0u64; ROWS]);
                keys.resize(start + rows, 0);
                for column in columns.iter().take(KEY_CARDS) {
                    keys[start..]
                        .iter_mut()
                        .zip(&column[..rows])
                        .for_each(|(key, &id)| *key = *key << 6 | u64::from(id));
                }
                for column in &columns[..compared_cards(rules.deck(), columns.len())] {
                    masks.iter_mut().zip(&column[..rows]).for_each(|(mask, &id)| *mask |= 1 << (id % 64));
                }
                masks[..rows]
                    .windows(2)
                    .for_each(|pair| self.shared[(pair[0] & pair[1]).count_ones() as usize] += 1);
                self.join([masks[0], masks[rows - 1]]);
            },
        );
    }

    /// Adds the counts of the deals that come next.
    pub fn append(&mut self, next: &ShuffleCounts) {
        let Some(ends) = next.ends else { return };
        self.make_room(next.cards());
        self.deals += next.deals;
        let add = |ours: &mut [u64], theirs: &[u64]| {
            ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours += theirs)
        };
        add(self.by_position.as_flattened_mut(), next.by_position.as_flattened());
        add(self.followers.as_flattened_mut(), next.followers.as_flattened());
        add(&mut self.shared, &next.shared);
        self.categories.iter_mut().zip(&next.categories).for_each(|(ours, &theirs)| *ours += theirs);
        self.join(ends);
    }

    fn join(&mut self, [first, last]: [u64; 2]) {
        if let Some([_, before]) = self.ends {
            self.shared[(before & first).count_ones() as usize] += 1;
        }
        self.ends.get_or_insert([first, last])[1] = last;
    }
}
