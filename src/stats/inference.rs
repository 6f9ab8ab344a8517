//! Confidence intervals and tail probabilities.

use statrs::distribution::{Binomial, ChiSquared, ContinuousCDF, Discrete, DiscreteCDF, Normal, Poisson};

/// Below this expected count, a cell does not follow the chi-square approximation.
pub const LEAST_EXPECTED: f64 = 5.0;

/// The number of standard deviations within which 95% of a normal distribution lies.
const Z: f64 = 1.959_963_984_540_054;

/// Returns how far the 95% interval of a mean reaches towards a bound of its values that is `distance` away.
///
/// This is Wilson's interval for any bounded number. It asks what share of the values could lie at the bound, unseen,
/// before the sample's mean would be a surprise. So it has some width even if all the values were equal. With no bound
/// it is the normal interval.
pub fn reach_towards(distance: Option<f64>, variance: f64, count: f64) -> f64 {
    match distance {
        None => Z * (variance / count).sqrt(),
        Some(0.0) => 0.0,
        Some(distance) => {
            let half = Z * Z * (distance - variance / distance) / 2.0;
            (half + (half * half + Z * Z * variance * (count + Z * Z)).sqrt()) / (count + Z * Z)
        }
    }
}

/// Wilson's 95% interval for a share.
pub fn interval(count: u64, total: u64) -> (f64, f64) {
    let (hits, trials) = (count as f64, total as f64);
    let (centre, spread) = (hits + Z * Z / 2.0, Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt());
    let bound = |offset: f64| (centre + offset) / (trials + Z * Z);
    (if count == 0 { 0.0 } else { bound(-spread) }, if count == total { 1.0 } else { bound(spread) })
}

/// An observed count and its expected value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub observed: f64,
    pub expected: f64,
}

impl Cell {
    /// Returns the Pearson residual: roughly how many standard deviations the count is from its expected value.
    pub fn residual(self) -> f64 {
        (self.observed - self.expected) / self.expected.sqrt()
    }

    /// Approximates the negative logarithm of the count's p-value, even if that p-value is too small for an `f64`.
    pub fn surprise(self) -> f64 {
        let Cell { observed, expected } = self;
        observed * (observed.max(f64::MIN_POSITIVE) / expected).ln() - (observed - expected)
    }

    fn plus(self, other: Cell) -> Cell {
        Cell { observed: self.observed + other.observed, expected: self.expected + other.expected }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChiSquare {
    pub statistic: f64,
    pub freedom: usize,
}

impl ChiSquare {
    /// Runs Pearson's test, pooling the rarest cells until each expects at least `least_expected`. Returns `None` if
    /// fewer than two cells remain.
    pub fn pooled(cells: impl Iterator<Item = Cell>, least_expected: f64) -> Option<ChiSquare> {
        let mut cells: Vec<_> = cells.collect();
        loop {
            cells.sort_by(|a, b| b.expected.total_cmp(&a.expected));
            let [.., next, rarest] = cells[..] else { return None };
            if rarest.expected >= least_expected {
                return Some(ChiSquare {
                    statistic: cells.iter().map(|cell| cell.residual().powi(2)).sum(),
                    freedom: cells.len() - 1,
                });
            }
            cells.truncate(cells.len() - 2);
            cells.push(next.plus(rarest));
        }
    }

    pub fn p_value(self) -> f64 {
        ChiSquared::new(self.freedom as f64).map_or(1.0, |law| law.sf(self.statistic))
    }

    /// Like [`Cell::surprise`], for a statistic above its mean.
    pub fn surprise(self) -> f64 {
        Cell { observed: self.freedom as f64, expected: self.statistic }.surprise() / 2.0
    }
}

/// The exact two-sided p-value of a count that is expected to be small.
pub fn rare_p_value(count: u64, trials: u64, probability: f64) -> f64 {
    // The tail is summed term by term, since the incomplete beta function fails at large counts.
    const TERMS: u64 = 1_000;
    let Ok(law) = Binomial::new(probability, trials) else { return 1.0 };
    let tail = if count as f64 > trials as f64 * probability {
        count..=trials.min(count + TERMS)
    } else {
        0..=count
    };
    (2.0 * tail.map(|count| law.ln_pmf(count).exp()).sum::<f64>()).min(1.0)
}

/// The two-sided p-value of a count of rare coincidences.
pub fn poisson_p_value(count: u64, expected: f64) -> f64 {
    let tail = match Poisson::new(expected) {
        Ok(law) if expected < 1e4 && count < 100_000 => {
            law.cdf(count).min(count.checked_sub(1).map_or(1.0, |below| law.sf(below)))
        }
        _ => Normal::standard().sf(Cell { observed: count as f64, expected }.residual().abs()),
    };
    (2.0 * tail).min(1.0)
}

/// Returns the chance that the smallest of `tests` independent p-values is at most `p_value` (the Šidák correction).
pub fn least_of(tests: usize, p_value: f64) -> f64 {
    -(tests as f64 * (-p_value).ln_1p()).exp_m1()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_near(found: f64, expected: f64) {
        assert!((found / expected - 1.0).abs() < 1e-3, "{found} is not {expected}");
    }

    #[test]
    fn values_that_can_be_worked_by_hand() {
        assert_near(interval(50, 100).0, 0.403_83);
        assert_near(interval(0, 100).1, 0.036_993);
        assert_near(0.1 + reach_towards(Some(0.9), 0.09, 30.0), interval(3, 30).1);
        assert_near(0.1 - reach_towards(Some(0.1), 0.09, 30.0), interval(3, 30).0);
        assert_near(ChiSquare { statistic: 4.0, freedom: 2 }.p_value(), (-2f64).exp());
        assert_near(rare_p_value(9, 10, 0.5), 22.0 / 1024.0);
        assert_near(rare_p_value(0, 100_000_000_000, 1e-10), 2.0 * (-10f64).exp());
        assert_near(poisson_p_value(1, 1e-9), 2e-9);
        assert_near(poisson_p_value(0, 5.0), 2.0 * (-5f64).exp());
        assert_near(poisson_p_value(1_001_960, 1e6), 0.05);
        assert_near(least_of(2, 0.1), 0.19);
    }

    #[test]
    fn rare_cells_are_pooled() {
        let cells = [(50.0, 60.0), (40.0, 34.0), (6.0, 4.0), (4.0, 2.0), (0.0, 0.0)]
            .map(|(observed, expected)| Cell { observed, expected });
        let test = ChiSquare::pooled(cells.into_iter(), LEAST_EXPECTED).unwrap();
        assert_eq!(test.freedom, 2);
        assert_near(test.statistic, 100.0 / 60.0 + 36.0 / 34.0 + 16.0 / 6.0);
        assert_eq!(ChiSquare::pooled(cells.into_iter(), 45.0), None);
    }
}
