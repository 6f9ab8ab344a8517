//! How much to deal.

/// Some of a seed's deals. By default they are the first ten million of seed 0.
///
/// ```
/// let sample = croupier::Sample::of(1_000).seed(7).skip(5_000);
/// assert_eq!((sample.deals, sample.seed, sample.skip), (1_000, 7, 5_000));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Sample {
    /// How many deals to take.
    pub deals: u64,
    /// The seed that names the list of deals.
    pub seed: u64,
    /// The number of the first deal to take, from 0.
    pub skip: u64,
}

impl Default for Sample {
    fn default() -> Sample {
        Sample::of(Sample::DEFAULT_DEALS)
    }
}

impl Sample {
    /// Ten million deals give a standard error of at most 0.016%.
    pub const DEFAULT_DEALS: u64 = 10_000_000;

    /// The first `deals` deals of seed 0.
    pub fn of(deals: u64) -> Sample {
        Sample { deals, seed: 0, skip: 0 }
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> Sample {
        Sample { seed, ..self }
    }

    /// Starts at a later deal, which costs nothing.
    pub fn skip(self, skip: u64) -> Sample {
        Sample { skip, ..self }
    }
}

/// Whether to count every deal or to sample. By default a job is exact if that is quick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    pub(crate) exact: Option<bool>,
    /// How many deals to take, if it samples.
    pub(crate) deals: Option<u64>,
}

impl Effort {
    /// Counts every deal, however long that takes.
    pub const EXACT: Effort = Effort { exact: Some(true), deals: None };

    /// What a user asked for: to be exact or not, or a number of deals. Either may be left to the job.
    pub fn new(exact: Option<bool>, deals: Option<u64>) -> Effort {
        Effort { exact: exact.or(deals.map(|_| false)), deals }
    }

    /// The one place that chooses. `is_quick` is asked only if the user has not chosen.
    pub(crate) fn is_exact(self, is_quick: impl FnOnce() -> bool) -> bool {
        self.exact.unwrap_or_else(is_quick)
    }
}
