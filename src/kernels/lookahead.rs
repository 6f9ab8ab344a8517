use super::simd::Simd;

/// Far enough ahead to hide the wait for memory, and near enough to stay in the first cache.
const DISTANCE: usize = 3072;
const CACHE_LINE: usize = 64;

/// Prefetches that keep pace with a kernel. Spread through its work they cost little, but in one
/// burst they would stall it.
pub struct Lookahead<'a, S> {
    simd: S,
    input: &'a [u8],
    fetched: usize,
}

impl<'a, S: Simd> Lookahead<'a, S> {
    /// For a kernel that is about to work on the start of `input`.
    #[inline(always)]
    pub fn new(simd: S, input: &'a [u8]) -> Self {
        Lookahead { simd, input, fetched: 0 }
    }

    #[inline(always)]
    pub fn fetch(&mut self, bytes: usize) {
        for _ in 0..bytes.div_ceil(CACHE_LINE) {
            self.simd.prefetch(self.input, DISTANCE + self.fetched);
            self.fetched += CACHE_LINE;
        }
    }

    #[inline(always)]
    pub fn fetch_up_to(&mut self, total: usize) {
        self.fetch(total.saturating_sub(self.fetched));
    }
}
