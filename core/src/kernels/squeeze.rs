//! Normalizes lines of varying width to a fixed width, so that the decoder can read them.
//!
//! This module does not parse cards. It replaces `10` with `T` and removes padding wherever they occur.

use super::lookahead::Lookahead;
use super::simd::{SEGMENT, Simd, Vector, VectorLevel, dispatch};

/// For each mask of the bytes to remove from half a segment, the indices of the bytes that remain: at offset 0 as if it
/// were the first half, and at offset 16 as if it were the second. The zeros between them let a load from an earlier
/// offset move the second half's indices up against the first half's.
static KEPT: [[u8; 2 * SEGMENT]; 256] = {
    let mut table = [[0; 2 * SEGMENT]; 256];
    let mut at: usize = 0;
    while at < 256 * 8 {
        let (gone, place) = (at / 8, at % 8);
        let kept_before = place - (gone % (1 << place)).count_ones() as usize;
        if gone >> place & 1 == 0 {
            (table[gone][kept_before], table[gone][SEGMENT + kept_before]) = (place as u8, 8 + place as u8);
        }
        at += 1;
    }
    table
};

/// Copies `text`, which must be whole lines, into `room` with each `10` replaced by `T`, and returns the copy.
///
/// If `padding` is true, a space is also removed when it begins a line or is followed by white space. A space
/// after a CR is kept, because removing it could join the CR to an LF.
pub fn squeeze<'a>(level: VectorLevel, text: &[u8], padding: bool, room: &'a mut Vec<u8>) -> &'a [u8] {
    // The output is never longer than `text`, but the bounds check on each store needs room for a whole vector.
    room.resize(room.len().max(text.len() + 512), 0);
    let start = one_at_a_time(text, 0..text.len().min(1), padding, room);
    let (read, written) =
        dispatch!(level, simd => in_vectors(simd, text, padding, &mut room[start..]), else (0, 0));
    let end = one_at_a_time(text, 1 + read..text.len(), padding, &mut room[start + written..]);
    &room[..start + written + end]
}

/// Squeezes the bytes of `text` in the range `places` with scalar code, and returns the number of bytes written.
fn one_at_a_time(text: &[u8], places: std::ops::Range<usize>, padding: bool, out: &mut [u8]) -> usize {
    let beside = |at: usize| text.get(at).copied().unwrap_or(b'\n');
    places.fold(0, |written, at| {
        let (before, byte, after) = (beside(at.wrapping_sub(1)), text[at], beside(at + 1));
        let is_padding = padding & (byte == b' ') & (before != b'\r') & ((after <= b' ') | (before == b'\n'));
        out[written] = if (before == b'1') & (byte == b'0') { b'T' } else { byte };
        written + usize::from(!(is_padding | (byte == b'1') & (after == b'0')))
    })
}

/// Squeezes whole vectors of `text`, starting at the second byte and stopping before the last. Returns the
/// numbers of bytes read and written.
#[inline(always)]
fn in_vectors<S: Simd>(simd: S, text: &[u8], padding: bool, out: &mut [u8]) -> (usize, usize) {
    let (mut read, mut written) = (0, 0);
    while let Some(window) = text.get(read..read + S::BYTES + 2) {
        let (bytes, gone) = examine(simd, window, padding);
        store_kept(simd, bytes, gone, &mut out[written..written + 2 * S::BYTES]);
        (read, written) = (read + S::BYTES, written + S::BYTES - gone.count_ones() as usize);
    }
    (read, written)
}

/// Returns the vector at the second byte of `window` with each ten's `0` as `T`, and a bit mask of the bytes to remove.
#[inline(always)]
fn examine<S: Simd>(simd: S, window: &[u8], padding: bool) -> (S::Vector, u64) {
    Lookahead::new(window).fetch(S::BYTES);
    let (space, one, zero) = (simd.splat8(b' '), simd.splat8(b'1'), simd.splat8(b'0'));
    let (before, bytes, after) = (simd.load(window), simd.load(&window[1..]), simd.load(&window[2..]));
    let is_spare = after.min8(space).eq8(after) | before.eq8(simd.splat8(b'\n'));
    let is_padding = bytes.eq8(space) & !before.eq8(simd.splat8(b'\r')) & is_spare;
    let (begins_ten, ends_ten) = (bytes.eq8(one) & after.eq8(zero), before.eq8(one) & bytes.eq8(zero));
    let gone = if padding { is_padding | begins_ten } else { begins_ten };
    (ends_ten.select8(simd.splat8(b'T'), bytes), gone.bits8())
}

/// Stores the `bytes` that are not `gone` at the start of `out`. It may write a few more bytes after them.
#[inline(always)]
fn store_kept<S: Simd>(simd: S, bytes: S::Vector, gone: u64, out: &mut [u8]) {
    let (mut firsts, mut seconds) = ([[0; SEGMENT]; 4], [[0; SEGMENT]; 4]);
    for segment in 0..S::BYTES / SEGMENT {
        let [first, second] = ((gone >> (SEGMENT * segment)) as u16).to_le_bytes();
        firsts[segment].copy_from_slice(&KEPT[usize::from(first)][..SEGMENT]);
        seconds[segment]
            .copy_from_slice(&KEPT[usize::from(second)][8 + first.count_ones() as usize..][..SEGMENT]);
    }
    let kept = bytes.lookup(simd.load(firsts.as_flattened()) | simd.load(seconds.as_flattened()));
    for segment in 0..S::BYTES / SEGMENT {
        let gone_before = (gone & ((1 << (SEGMENT * segment)) - 1)).count_ones() as usize;
        out[SEGMENT * segment - gone_before..][..SEGMENT].copy_from_slice(&kept.segment(segment));
    }
}
