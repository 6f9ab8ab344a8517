use super::simd::prefetch;

/// Far enough ahead to hide the wait for memory, and near enough to stay in the first cache.
const DISTANCE: usize = 3072;
const CACHE_LINE: usize = 64;

/// Prefetches that keep pace with a kernel. Spread through its work they cost little, but in one
/// burst they would stall it.
pub struct Lookahead<'a> {
    bytes: &'a [u8],
    fetched: usize,
}

impl<'a> Lookahead<'a> {
    /// For a kernel that is about to read or write the start of `bytes`.
    #[inline(always)]
    pub fn new(bytes: &'a [u8]) -> Self {
        Lookahead { bytes, fetched: 0 }
    }

    #[inline(always)]
    pub fn fetch(&mut self, count: usize) {
        for _ in 0..count.div_ceil(CACHE_LINE) {
            prefetch(self.bytes, DISTANCE + self.fetched);
            self.fetched += CACHE_LINE;
        }
    }

    #[inline(always)]
    pub fn fetch_up_to(&mut self, total: usize) {
        self.fetch(total.saturating_sub(self.fetched));
    }
}
