use super::simd::prefetch;

/// The prefetch distance in bytes: far enough to hide memory latency, and near enough to stay in the L1 cache.
const DISTANCE: usize = 3072;
const CACHE_LINE: usize = 64;

/// Prefetches memory ahead of a kernel as it advances. Prefetches are cheap when spread through the kernel's
/// work, but a single burst of them would stall it.
pub struct Lookahead<'a> {
    bytes: &'a [u8],
    fetched: usize,
}

impl<'a> Lookahead<'a> {
    /// Creates a prefetcher for a kernel that is about to read or write the start of `bytes`.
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
