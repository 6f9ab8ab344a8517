use seq_macro::seq;

use super::simd::Vector;

/// Transposes the 16 by 16 bytes that each segment of these vectors makes.
#[inline(always)]
pub fn transpose<V: Vector>(rows: [V; 16]) -> [V; 16] {
    riffle(riffle(riffle(riffle(rows))))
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

/// As [`riffle`], for 16-bit lanes and up to eight vectors.
#[inline(always)]
pub fn riffle16<V: Vector, const N: usize>(rows: [V; N]) -> [V; N] {
    let mut riffled = rows;
    seq!(INDEX in 0..4 {
        if let Some(pair) = riffled.as_chunks_mut().0.get_mut(INDEX) {
            *pair = rows[INDEX % N].zip16(rows[N / 2..][INDEX]);
        }
    });
    riffled
}
