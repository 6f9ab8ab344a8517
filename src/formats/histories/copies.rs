//! Hands that are there more than once, as downloads that overlap leave them.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
use rustc_hash::FxHasher;

use super::{Amount, DealtCards, History, Stated, known};

/// What is kept of a hand in order to know it again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fingerprint {
    /// The site and the number. 0 marks an empty slot of a table.
    key: u64,
    /// A hash of the chips and cards that every player at the table saw. It is 0 if the hand is unfinished.
    public: u32,
    /// The low byte says which further facts this log has, such as its owner's cards. The rest is their hash.
    private: u32,
}

/// How a hand stands to those that came before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting {
    First,
    Copy,
    /// The hand has come before, but was cut off.
    Completion,
    /// An earlier hand has the same site and number, but other cards or chips.
    Conflict,
}

/// The finaliser of SplitMix64. No two words mix to the same.
fn mixed(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

#[inline]
fn hash(value: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    value.hash(&mut hasher);
    mixed(hasher.finish())
}

impl Fingerprint {
    /// A hand has none unless a site numbered it. Names are left out, since GGPoker gives each reader other ones.
    #[inline]
    pub fn of(hand: &History) -> Option<Fingerprint> {
        if hand.site.is_empty() || hand.number.is_empty() {
            return None;
        }
        let (mut public, mut private) = (0u64, hash((hand.fees, hand.pot, &hand.currency)));
        let mut known_seats = u64::from(hand.fees.is_some())
            + 2 * u64::from(hand.pot.is_some())
            + 4 * u64::from(hand.currency.is_empty());
        // Formats list different seats first, so places are counted from the button.
        let (up_to_button, others) = hand.seats.split_at(hand.button.map_or(0, |button| button + 1));
        for (place, seat) in others.iter().chain(up_to_button).enumerate() {
            let paid = seat.stated + if hand.result == Stated::Net { seat.put_in() } else { seat.returned };
            let chips = hash((
                place,
                seat.stack.unwrap_or(Amount::MOST),
                seat.put_in(),
                seat.after_cash_out(paid) + seat.insurance,
            ));
            public = public.wrapping_add(chips);
            match known(&seat.hole).mask() {
                0 => {}
                cards if seat.has_shown => public = public.wrapping_add(mixed(chips ^ cards)),
                cards => {
                    private = private.wrapping_add(mixed(chips ^ cards));
                    known_seats = known_seats.wrapping_add(mixed(chips ^ u64::from(cards.count_ones())));
                }
            }
        }
        // Only the cards of the flop may come in any order.
        let streets =
            |board: &DealtCards| [3, 4, 5].map(|cards| known(&board[..cards.min(board.len())]).mask());
        let public = hand.boards.iter().fold(public, |sum, board| sum.wrapping_add(hash(streets(board))));
        let public = hash((public, hand.impossible.is_some() || hand.contradiction.is_some())) as u32;
        Some(Fingerprint {
            key: key(&hand.site, &hand.number),
            public: if hand.unfinished.is_some() && hand.impossible.is_none() { 0 } else { public.max(1) },
            private: (private as u32) << 8 | u32::from(known_seats as u8),
        })
    }

    /// Two players' logs of one hand show different hole cards, so those count only if the same ones are known.
    fn contradicts(self, other: Fingerprint) -> bool {
        self.public != other.public
            || self.private as u8 == other.private as u8 && self.private != other.private
    }
}

/// The digits that end a number are added as they stand, so that one site's numbers cannot collide.
#[inline]
fn key(site: &str, number: &str) -> u64 {
    let (prefix, digits) = number.split_at(number.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let site =
        site.bytes().fold(0u64, |sum, byte| sum.wrapping_mul(0x0100_0000_01b3) ^ u64::from(byte | 0x20));
    let digits =
        digits.bytes().fold(0u64, |sum, digit| sum.wrapping_mul(10).wrapping_add(u64::from(digit - b'0')));
    mixed(hash((site, prefix)).wrapping_add(digits)).max(1)
}

/// The hands that have been read, by site and number, in at most 32 bytes each. Clones share one set.
///
/// Give one to [several corpora](crate::Corpus::seen_hands), and a hand counts once among them all.
#[derive(Clone, Debug, Default)]
pub struct SeenHands(Arc<Mutex<Vec<FingerprintTable>>>);

/// A hash table with linear probing. The standard one doubles, and so would take up to 39 bytes a hand.
#[derive(Clone, Debug, Default)]
struct FingerprintTable {
    slots: Vec<Fingerprint>,
    used: usize,
}

/// Each shard grows by itself, so that only a small part of the set is ever held twice.
const SHARDS: usize = 256;

impl FingerprintTable {
    /// The slot that holds the key, or else the empty one where it belongs. There is always an empty one.
    #[inline]
    fn place(&self, key: u64) -> usize {
        let mut place = (((key >> 32) * self.slots.len() as u64) >> 32) as usize;
        while self.slots[place].key != key && self.slots[place].key != 0 {
            place = if place + 1 == self.slots.len() { 0 } else { place + 1 };
        }
        place
    }

    #[inline]
    fn enter(&mut self, hand: Fingerprint) -> Sighting {
        if 5 * self.used >= 4 * self.slots.len() {
            self.grow();
        }
        let place = self.place(hand.key);
        let earlier = self.slots[place];
        if earlier.key == 0 || earlier.public == 0 && hand.public != 0 {
            self.used += usize::from(earlier.key == 0);
            self.slots[place] = hand;
            return if earlier.key == 0 { Sighting::First } else { Sighting::Completion };
        }
        if hand.public != 0 && hand.contradicts(earlier) { Sighting::Conflict } else { Sighting::Copy }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Fingerprint::default(); (self.slots.len() * 3 / 2).max(8)];
        for hand in std::mem::replace(&mut self.slots, larger).into_iter().filter(|hand| hand.key != 0) {
            let place = self.place(hand.key);
            self.slots[place] = hand;
        }
    }
}

impl SeenHands {
    /// An empty set.
    pub fn new() -> SeenHands {
        SeenHands::default()
    }

    fn shards(&self) -> MutexGuard<'_, Vec<FingerprintTable>> {
        let mut shards = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        shards.resize_with(SHARDS, FingerprintTable::default);
        shards
    }

    /// Adds some hands in order, and says how each stands to those before it.
    pub(crate) fn enter(&self, hands: &[Fingerprint]) -> Vec<Sighting> {
        let mut shards = self.shards();
        hands.iter().map(|&hand| shards[hand.key as usize % SHARDS].enter(hand)).collect()
    }

    /// The set as bytes, for another machine that runs the same release. They are not meant to be stored.
    pub fn to_bytes(&self) -> Vec<u8> {
        let shards = self.shards();
        let hands = shards.iter().flat_map(|shard| &shard.slots).filter(|hand| hand.key != 0);
        // In the order of their slots, they would all probe one end of a table that is still growing.
        hands.sorted_unstable_by_key(|hand| hand.key as u32).flat_map(|hand| hand.to_bytes()).collect()
    }

    /// Adds the hands of [`SeenHands::to_bytes`]. It gives, in the same form, those of them that it had already.
    pub fn add_bytes(&self, bytes: &[u8]) -> Vec<u8> {
        let (mut shards, mut shared) = (self.shards(), Vec::new());
        for hand in bytes.as_chunks().0.iter().map(Fingerprint::from_bytes) {
            let shard = &mut shards[hand.key as usize % SHARDS];
            let earlier = (shard.used > 0).then(|| shard.slots[shard.place(hand.key)]);
            shared.extend(
                earlier.filter(|earlier| earlier.key != 0).into_iter().flat_map(Fingerprint::to_bytes),
            );
            shard.enter(hand);
        }
        shared
    }
}

impl Fingerprint {
    fn to_bytes(self) -> [u8; 16] {
        (u128::from(self.key) << 64 | u128::from(self.public) << 32 | u128::from(self.private)).to_le_bytes()
    }

    fn from_bytes(bytes: &[u8; 16]) -> Fingerprint {
        let bits = u128::from_le_bytes(*bytes);
        Fingerprint { key: ((bits >> 64) as u64).max(1), public: (bits >> 32) as u32, private: bits as u32 }
    }
}
