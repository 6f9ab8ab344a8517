//! Reads the strings of a column a group at a time.

use super::letters::CardLetters;
use super::template::Template;
use super::{Counts, MOST_CARDS, Text, TextReader, slot};

/// The most strings that [`TextReader::read_many`] takes.
pub const GROUP: usize = u64::BITS as usize;

impl TextReader {
    /// Reads up to [`GROUP`] strings into rows of ids in `out`, which needs room for [`MOST_CARDS`] more. A row may hold
    /// a card twice, or an id that is no card.
    ///
    /// A string that does not have the `wanted` counts goes to `other` instead, in order. It comes with its own counts
    /// and ids, unless it is missing or only the library's parser can read it.
    pub fn read_many(
        &mut self,
        texts: &[Option<Text<'_>>],
        wanted: Counts,
        out: &mut [u8],
        other: impl FnMut(usize, Option<(Counts, &[u8; MOST_CARDS])>),
    ) {
        let texts = &texts[..texts.len().min(GROUP)];
        match wanted.cards {
            ..=2 => self.read_group::<2>(texts, wanted, out, other),
            3..=5 => self.read_group::<5>(texts, wanted, out, other),
            6..=7 => self.read_group::<7>(texts, wanted, out, other),
            _ => self.read_group::<MOST_CARDS>(texts, wanted, out, other),
        }
    }

    /// Tries the usual template on every string, and then each string's own. Each stage is a short loop, so that the
    /// processor can work on several strings at once.
    #[inline(never)]
    fn read_group<const CARDS: usize>(
        &mut self,
        texts: &[Option<Text<'_>>],
        wanted: Counts,
        out: &mut [u8],
        mut other: impl FnMut(usize, Option<(Counts, &[u8; MOST_CARDS])>),
    ) {
        let unusual = match self.usual.filter(|usual| usual.counts == wanted) {
            Some(usual) => read_alike::<CARDS>(&usual, self.letters, texts, out),
            None => u64::MAX.unbounded_shr((GROUP - texts.len()) as u32),
        };
        if unusual == 0 {
            return;
        }
        let mut own = [None; GROUP];
        for row in each_bit(unusual) {
            own[row] = texts[row].and_then(|text| {
                let window = text.window()?;
                Some((self.template(slot(window, text.length))?, window, text.length))
            });
        }
        let (mut ids, mut counts) = ([[0; MOST_CARDS]; GROUP], [None; GROUP]);
        for row in each_bit(unusual) {
            if let Some((template, window, length)) = own[row] {
                let fits = match CARDS {
                    ..=7 => template.read::<7>(window, length, self.letters, &mut ids[row]),
                    _ => template.read::<MOST_CARDS>(window, length, self.letters, &mut ids[row]),
                };
                counts[row] = fits.then_some(template.counts);
            }
        }
        if unusual.count_ones() as usize > texts.len() * 3 / 4 {
            let mut templates = own.iter().flatten().map(|&(template, ..)| template);
            self.usual =
                templates.find(|template| template.counts == wanted && template.is_narrow()).copied();
        }
        let width = usize::from(wanted.cards);
        for row in each_bit(unusual) {
            let ids = &mut ids[row];
            match counts[row].or_else(|| self.read_ids(texts[row]?, ids)) {
                Some(counts) if counts == wanted && width == CARDS => {
                    out[row * CARDS..][..CARDS].copy_from_slice(&ids[..CARDS])
                }
                Some(counts) if counts == wanted => {
                    out[row * width..][..width].copy_from_slice(&ids[..width])
                }
                counts => other(row, counts.map(|counts| (counts, &*ids))),
            }
        }
    }
}

/// Reads every string by one narrow template, into rows in `out`. Returns a bit for each string that does not fit it.
#[inline(never)]
fn read_alike<const CARDS: usize>(
    template: &Template,
    letters: &CardLetters,
    texts: &[Option<Text<'_>>],
    out: &mut [u8],
) -> u64 {
    let (template, width, mut misfits) = (*template, usize::from(template.counts.cards), 0u64);
    for (row, text) in texts.iter().enumerate() {
        // The next row overwrites the ids that are written past this one's end.
        let fits = match (text, out.get_mut(row * width..).and_then(<[u8]>::first_chunk_mut)) {
            (Some(text), Some(ids)) if let Some(window) = text.window() => {
                template.read_narrow::<CARDS>(window, text.length, letters, ids)
            }
            _ => false,
        };
        misfits = misfits << 1 | u64::from(!fits);
    }
    misfits.reverse_bits().unbounded_shr((GROUP - texts.len()) as u32)
}

/// Returns the position of each set bit, from the lowest.
fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
