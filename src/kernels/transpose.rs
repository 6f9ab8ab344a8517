use seq_macro::seq;

use super::simd::Vector;

/// Transposes the 16 by 16 bytes that each segment of these vectors makes. `meanwhile` runs after
/// each of the four steps, which keep only the shuffle unit busy.
#[inline(always)]
pub fn transpose<V: Vector>(mut rows: [V; 16], mut meanwhile: impl FnMut()) -> [V; 16] {
    seq!(_ in 0..4 {
        rows = riffle(rows);
        meanwhile();
    });
    rows
}

/// Rotates the eight bits that name a byte (four of vector, four of place) by one.
#[inline(always)]
fn riffle<V: Vector>(rows: [V; 16]) -> [V; 16] {
    let mut riffled = rows;
    seq!(INDEX in 0..8 {
        [riffled[2 * INDEX], riffled[2 * INDEX + 1]] = rows[INDEX].zip8(rows[INDEX + 8]);
    });
    riffled
}
