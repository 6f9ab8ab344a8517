//! Binomial coefficients, for counting combinations of cards.

static BINOMIALS: [[u64; 53]; 53] = {
    let mut table = [[0; 53]; 53];
    let mut at = 0;
    while at < 53 * 53 {
        let (of, chosen) = (at / 53, at % 53);
        table[of][chosen] = if chosen == 0 {
            1
        } else if of == 0 {
            0
        } else {
            table[of - 1][chosen - 1] + table[of - 1][chosen]
        };
        at += 1;
    }
    table
};

/// Returns the number of ways to choose `chosen` items out of `of`. Both must be at most 52.
#[inline]
pub fn binomial(of: usize, chosen: usize) -> u64 {
    BINOMIALS[of][chosen]
}
