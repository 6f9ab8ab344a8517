use seq_macro::seq;

use super::simd::Vector;

/// Transposes 16 by 16 byte matrices. Each matrix consists of the same segment from all sixteen vectors.
#[inline(always)]
pub fn transpose<V: Vector>(rows: [V; 16]) -> [V; 16] {
    riffle(riffle(riffle(riffle(rows))))
}

/// Performs one perfect shuffle. It rotates each byte's 8-bit address by one bit, where the address is four
/// bits of vector index and four bits of position in the segment.
#[inline(always)]
fn riffle<V: Vector>(rows: [V; 16]) -> [V; 16] {
    let mut riffled = rows;
    seq!(INDEX in 0..8 {
        [riffled[2 * INDEX], riffled[2 * INDEX + 1]] = rows[INDEX].zip8(rows[INDEX + 8]);
    });
    riffled
}

/// Like [`riffle`], but for 16-bit lanes and up to eight vectors.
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
