//! Normalizes lines of varying width to a fixed width, so that the decoder can read them.
//!
//! This module does not parse cards. It replaces `10` with `T` and removes padding wherever they occur.

use super::lookahead::Lookahead;
use super::simd::{Simd, Vector, VectorLevel, dispatch};

/// Two lookup tables indexed by a mask of the bytes to remove from a chunk of eight: the indices of the bytes
/// that remain, and how many remain.
static KEPT: ([[u8; 8]; 256], [u8; 256]) = {
    let (mut places, mut counts) = ([[0; 8]; 256], [0; 256]);
    let mut at = 0;
    while at < 256 * 8 {
        let (gone, place) = (at / 8, at % 8);
        if gone >> place & 1 == 0 {
            places[gone][counts[gone] as usize] = place as u8;
            counts[gone] += 1;
        }
        at += 1;
    }
    (places, counts)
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
    let (mut read, mut written, mut spelled) = (0, 0, [0; 64]);
    let (space, padding) = (simd.splat8(b' '), simd.splat8(if padding { u8::MAX } else { 0 }));
    while let Some(window) = text.get(read..read + S::BYTES + 2) {
        Lookahead::new(window).fetch(S::BYTES);
        let (before, bytes, after) = (simd.load(window), simd.load(&window[1..]), simd.load(&window[2..]));
        let is_spare = after.min8(space).eq8(after) | before.eq8(simd.splat8(b'\n'));
        let is_padding = padding & bytes.eq8(space) & !before.eq8(simd.splat8(b'\r')) & is_spare;
        let begins_ten = bytes.eq8(simd.splat8(b'1')) & after.eq8(simd.splat8(b'0'));
        let ends_ten = before.eq8(simd.splat8(b'1')) & bytes.eq8(simd.splat8(b'0'));
        ends_ten.select8(simd.splat8(b'T'), bytes).store(&mut spelled);

        let (gone, mut kept) = ((is_padding | begins_ten).bits8().to_le_bytes(), 0u8);
        let out = &mut out[written..][..256 + 8];
        for (&eight, gone) in spelled[..S::BYTES].as_chunks().0.iter().zip(gone.map(usize::from)) {
            out[usize::from(kept)..][..8].copy_from_slice(&simd.pick(eight, KEPT.0[gone]));
            kept = kept.wrapping_add(KEPT.1[gone]);
        }
        (read, written) = (read + S::BYTES, written + usize::from(kept));
    }
    (read, written)
}
