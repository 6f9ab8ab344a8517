//! Settings for how many deals a job takes.

use super::DealError;

/// A consecutive range of a seed's deals. The default is the first ten million deals of seed 0.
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
    /// The seed that determines the sequence of deals.
    pub seed: u64,
    /// The number of the first deal to take, from 0.
    pub skip: u64,
}

impl Sample {
    /// The default number of deals. Ten million deals give a standard error of at most 0.016%.
    pub const DEFAULT_DEALS: u64 = 10_000_000;

    /// Creates a sample of the first `deals` deals of seed 0.
    pub fn of(deals: u64) -> Sample {
        Sample { deals, seed: 0, skip: 0 }
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> Sample {
        Sample { seed, ..self }
    }

    /// Starts the sample at deal number `skip`. Skipping takes no time.
    pub fn skip(self, skip: u64) -> Sample {
        Sample { skip, ..self }
    }
}

/// Whether to count every deal or to sample. By default a job is exact if that is quick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    pub(crate) exact: Option<bool>,
    /// How many deals to take if the job samples.
    pub(crate) deals: Option<u64>,
}

impl Effort {
    /// Counts every deal, however long that takes.
    pub const EXACT: Effort = Effort { exact: Some(true), deals: None };

    /// Creates an effort from the user's options: whether to be exact, and how many deals to sample. `None`
    /// leaves a choice to the job, except that giving only `deals` implies sampling.
    pub fn new(exact: Option<bool>, deals: Option<u64>) -> Effort {
        Effort { exact: exact.or(deals.map(|_| false)), deals }
    }

    /// Decides between exact counting and sampling, for every job. `is_quick` is called only if the user has
    /// not chosen.
    pub(crate) fn is_exact(self, is_quick: impl FnOnce() -> bool) -> bool {
        self.exact.unwrap_or_else(is_quick)
    }
}

/// Returns how many deals to add to the `done` ones, whose widest interval reaches `margin` from its figure, so that it
/// may come within `precision`. It is 0 once they are enough.
pub fn deals_to_add(done: u64, margin: f64, precision: f64) -> Result<u64, DealError> {
    // A finer precision would need more deals than can be numbered.
    const FINEST: f64 = 0.999e-9;
    // The first deals show how many more are needed. Later samples are multiples of them.
    const FIRST_DEALS: u64 = 1_000;
    if !(FINEST..1.0).contains(&precision) {
        return Err(DealError::Precision);
    }
    // Intervals narrow with the square root of the number of deals, but a rare event's first interval overestimates
    // the deals needed, so limit the growth to ten times.
    let times = (margin / precision).powi(2).min(10.0);
    let more = ((times - 1.0) * done as f64).ceil() as u64;
    Ok(if done == 0 { FIRST_DEALS } else { more.next_multiple_of(FIRST_DEALS) })
}
