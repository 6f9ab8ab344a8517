//! Reads a string by comparing it with an earlier one that differs only in its cards.

use wide::i8x16;

use super::Counts;
use super::letters::{CardLetters, NO_CARD};
use super::scan::{MOST_CARDS, Scan};

/// The length of the longest string that a template can describe.
const LONGEST: usize = 32;

/// A string and whatever bytes come after it, so that it can be read with no checks of its length. The extra byte means
/// that a pair of bytes can start at any offset below [`LONGEST`].
pub type Window = [u8; LONGEST + 1];

#[inline(always)]
fn halves(window: &Window) -> [i8x16; 2] {
    bytemuck::pod_read_unaligned(&window[..LONGEST])
}

/// Returns a number that strings with the same template share, and that most others do not. It holds the length, and
/// where the gaps and the digits of `10` are.
#[inline(always)]
pub fn fingerprint(window: &Window, length: usize) -> u64 {
    let [low, high] =
        halves(window).map(|half| u64::from(half.simd_lt(i8x16::splat(b'2' as i8)).to_bitmask()));
    let end = 1 << length.min(LONGEST);
    (low | high << 16) & (end - 1) | end
}

#[derive(Clone, Copy)]
pub struct Template {
    /// The bytes that must be the same in every string, and a mask of where they are.
    marks: [i8x16; 2],
    mask: [i8x16; 2],
    length: usize,
    /// The offset of each card's last two bytes. The unused entries repeat the first.
    places: [u8; MOST_CARDS],
    /// What turns each card's last two bytes into its two letters, by XOR. It is 0 except for a `10`.
    respellings: [u16; MOST_CARDS],
    pub counts: Counts,
}

impl Template {
    /// Returns `None` if the string is too long, or has no cards, or has a suit that is not a letter.
    pub fn of(text: &[u8], scan: &Scan, counts: Counts) -> Option<Template> {
        let (mut marks, mut mask, cards) = ([0; LONGEST], [0; LONGEST], scan.ids().len());
        marks.get_mut(..text.len()).filter(|_| text.is_ascii() && cards > 0)?.copy_from_slice(text);
        mask[..text.len()].fill(u8::MAX);
        let (mut places, mut respellings) = ([0; _], [0; _]);
        for (card, start) in scan.starts().enumerate() {
            let is_ten = text[start] == b'1';
            let suit = start + 1 + usize::from(is_ten);
            mask[if is_ten { suit } else { start }..=suit].fill(0);
            (places[card], respellings[card]) =
                (suit as u8 - 1, if is_ten { u16::from(b'0' ^ b'T') } else { 0 });
        }
        let (place, respelling) = (places[0], respellings[0]);
        places[cards..].fill(place);
        respellings[cards..].fill(respelling);
        let [marks, mask] = [marks, mask].map(bytemuck::cast);
        Some(Template { marks, mask, length: text.len(), places, respellings, counts })
    }

    /// Returns whether no card is spelled with `10`.
    pub fn is_narrow(&self) -> bool {
        self.respellings == [0; _]
    }

    #[inline(always)]
    fn has_same_marks(&self, window: &Window, length: usize) -> bool {
        let [low, high] = halves(window);
        let other_marks = (low ^ self.marks[0]) & self.mask[0] | (high ^ self.marks[1]) & self.mask[1];
        (length == self.length) & (other_marks == i8x16::ZERO)
    }

    #[inline(always)]
    fn last_two_bytes(&self, window: &Window, card: usize) -> u16 {
        let at = usize::from(self.places[card]) % LONGEST;
        u16::from_le_bytes([window[at], window[at + 1]])
    }

    /// Fills `ids` with the cards of a string, and returns whether the string fits. It does not look for a card that is
    /// there twice.
    ///
    /// It reads `CARDS` cards, however few the template has, so that the loop is unrolled and has no branches.
    #[inline(always)]
    pub fn read<const CARDS: usize>(
        &self,
        window: &Window,
        length: usize,
        letters: &CardLetters,
        ids: &mut [u8],
    ) -> bool {
        let mut all = 0;
        for (card, id) in ids[..CARDS].iter_mut().enumerate() {
            let own = letters.pair(self.last_two_bytes(window, card) ^ self.respellings[card]);
            (*id, all) = (own, all | own);
        }
        self.has_same_marks(window, length) & (usize::from(self.counts.cards) <= CARDS) & (all != NO_CARD)
    }

    /// Like [`Template::read`] for a narrow template, but a string fits even if some of its ids are [`NO_CARD`].
    #[inline(always)]
    pub fn read_narrow<const CARDS: usize>(
        &self,
        window: &Window,
        length: usize,
        letters: &CardLetters,
        ids: &mut [u8; CARDS],
    ) -> bool {
        for (card, id) in ids.iter_mut().enumerate() {
            *id = letters.pair(self.last_two_bytes(window, card));
        }
        self.has_same_marks(window, length)
    }
}
