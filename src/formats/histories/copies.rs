//! Detects duplicate hands, such as overlapping downloads produce.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
use rustc_hash::FxHasher;

use super::{Amount, DealtCards, History, Stated, known};

/// The hashes that are kept of a hand in order to recognise it later.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fingerprint {
    /// A hash of the site and the hand number. 0 marks an empty slot in a hash table.
    key: u64,
    /// A hash of the chips and cards that every player at the table saw. It is 0 if the hand is unfinished.
    public: u32,
    /// The low byte identifies which private facts this log has, such as its owner's hole cards. The upper
    /// bytes are a hash of those facts.
    private: u32,
}

/// How a hand relates to the hands that were read before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyStatus {
    First,
    Copy,
    /// The hand was seen before, but the earlier copy was unfinished.
    Completion,
    /// An earlier hand has the same site and number, but different cards or chips.
    Conflict,
}

/// Applies the finaliser of SplitMix64. It is a bijection, so different words never collide.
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
    /// Returns the hand's fingerprint, or `None` if the hand has no site or no number. Player names are left
    /// out, because GGPoker shows different names to each player.
    #[inline]
    pub fn of(hand: &History) -> Option<Fingerprint> {
        if hand.site.is_empty() || hand.number.is_empty() {
            return None;
        }
        let (mut public, mut private) = (0u64, hash((hand.fees, hand.pot, &hand.currency)));
        let mut known_seats = u64::from(hand.fees.is_some())
            + 2 * u64::from(hand.pot.is_some())
            + 4 * u64::from(hand.currency.is_empty());
        // Formats differ in which seat they list first, so positions are counted from the button.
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
        // The order of the flop's cards is ignored, but the order of the turn and the river matters.
        let streets =
            |board: &DealtCards| [3, 4, 5].map(|cards| known(&board[..cards.min(board.len())]).mask());
        let public = hand.boards.iter().fold(public, |sum, board| sum.wrapping_add(hash(streets(board))));
        let public = hash((public, hand.impossible.is_some() || hand.contradiction.is_some())) as u32;
        Some(Fingerprint {
            key: key(&hand.site, if hand.id.is_empty() { &hand.number } else { &hand.id }),
            public: if hand.unfinished.is_some() && hand.impossible.is_none() { 0 } else { public.max(1) },
            private: (private as u32) << 8 | u32::from(known_seats as u8),
        })
    }

    /// Returns whether two fingerprints of the same hand disagree. Two players' logs of one hand show different
    /// hole cards, so private facts are compared only if both logs have the same ones.
    fn contradicts(self, other: Fingerprint) -> bool {
        self.public != other.public
            || self.private as u8 == other.private as u8 && self.private != other.private
    }
}

/// Hashes a site and a hand number. The number's trailing digits are added as an integer, so that the numbers
/// of one site cannot collide.
#[inline]
fn key(site: &str, number: &str) -> u64 {
    let (prefix, digits) = number.split_at(number.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let site =
        site.bytes().fold(0u64, |sum, byte| sum.wrapping_mul(0x0100_0000_01b3) ^ u64::from(byte | 0x20));
    let digits =
        digits.bytes().fold(0u64, |sum, digit| sum.wrapping_mul(10).wrapping_add(u64::from(digit - b'0')));
    mixed(hash((site, prefix)).wrapping_add(digits)).max(1)
}

/// The set of hands that have been read, keyed by site and number. It takes at most 32 bytes per hand. Clones
/// share one set.
///
/// Give one set to [several corpora](crate::Corpus::seen_hands) to count each hand once across all of them.
#[derive(Clone, Debug, Default)]
pub struct SeenHands(Arc<Mutex<Vec<FingerprintTable>>>);

/// A hash table with linear probing. The standard library's table doubles when it grows, so it would take up to
/// 39 bytes per hand.
#[derive(Clone, Debug, Default)]
struct FingerprintTable {
    slots: Vec<Fingerprint>,
    used: usize,
}

/// The number of shards. Each grows separately, so that only a small part of the set is ever in memory twice.
const SHARDS: usize = 256;

impl FingerprintTable {
    /// Returns the slot that holds `key`, or else the empty slot where it belongs. The table is never full.
    #[inline]
    fn place(&self, key: u64) -> usize {
        let mut place = (((key >> 32) * self.slots.len() as u64) >> 32) as usize;
        while self.slots[place].key != key && self.slots[place].key != 0 {
            place = if place + 1 == self.slots.len() { 0 } else { place + 1 };
        }
        place
    }

    #[inline]
    fn enter(&mut self, hand: Fingerprint) -> CopyStatus {
        if 5 * self.used >= 4 * self.slots.len() {
            self.grow();
        }
        let place = self.place(hand.key);
        let earlier = self.slots[place];
        if earlier.key == 0 || earlier.public == 0 && hand.public != 0 {
            self.used += usize::from(earlier.key == 0);
            self.slots[place] = hand;
            return if earlier.key == 0 { CopyStatus::First } else { CopyStatus::Completion };
        }
        if hand.public != 0 && hand.contradicts(earlier) { CopyStatus::Conflict } else { CopyStatus::Copy }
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
    /// Creates an empty set.
    pub fn new() -> SeenHands {
        SeenHands::default()
    }

    fn shards(&self) -> MutexGuard<'_, Vec<FingerprintTable>> {
        let mut shards = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        shards.resize_with(SHARDS, FingerprintTable::default);
        shards
    }

    /// Adds `hands` in order, and returns how each relates to the hands before it.
    pub(crate) fn enter(&self, hands: &[Fingerprint]) -> Vec<CopyStatus> {
        let mut shards = self.shards();
        hands.iter().map(|&hand| shards[hand.key as usize % SHARDS].enter(hand)).collect()
    }

    /// Serializes the set for another machine that runs the same release. The bytes are not meant to be stored.
    pub fn to_bytes(&self) -> Vec<u8> {
        let shards = self.shards();
        let hands = shards.iter().flat_map(|shard| &shard.slots).filter(|hand| hand.key != 0);
        // The hands are reordered because, in slot order, they would all probe one end of the receiver's table
        // while it is still growing.
        hands.sorted_unstable_by_key(|hand| hand.key as u32).flat_map(|hand| hand.to_bytes()).collect()
    }

    /// Adds the hands serialized by [`SeenHands::to_bytes`]. Returns, in the same form, the ones that the set
    /// already had.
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
