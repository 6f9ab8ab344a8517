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
    for index in 0..8 {
        [riffled[2 * index], riffled[2 * index + 1]] = rows[index].zip8(rows[index + 8]);
    }
    riffled
}
