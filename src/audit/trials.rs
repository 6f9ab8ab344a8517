//! Computes p-values for the number of hits in independent trials whose probabilities are known but may differ.

use statrs::distribution::{ContinuousCDF, Normal};

#[derive(Clone, Debug)]
pub struct Trials {
    hits: f64,
    /// Each probability (never 0 or 1), with the number of trials that had it.
    groups: Vec<(f64, f64)>,
}

impl Trials {
    /// Creates the trials from `groups`, each of which is a probability and the number of trials that had it.
    pub fn new(hits: u64, groups: impl Iterator<Item = (f64, u64)>) -> Trials {
        let mut trials = Trials { hits: hits as f64, groups: Vec::new() };
        for (chance, count) in groups.filter(|&(chance, count)| chance > 0.0 && count > 0) {
            if chance < 1.0 {
                trials.groups.push((chance, count as f64));
            } else {
                trials.hits -= count as f64;
            }
        }
        trials
    }

    fn sum(&self, of_chance: impl Fn(f64) -> f64) -> f64 {
        self.groups.iter().map(|&(chance, count)| count * of_chance(chance)).sum()
    }

    pub fn variance(&self) -> f64 {
        self.sum(|chance| chance * (1.0 - chance))
    }

    fn are_hits_too_few(&self) -> bool {
        self.hits < self.sum(|chance| chance)
    }

    /// Returns the negative logarithm of the two-sided p-value.
    pub fn surprise(&self) -> f64 {
        let ln_tail = if self.are_hits_too_few() { self.misses().ln_tail() } else { self.ln_tail() };
        (-ln_tail - std::f64::consts::LN_2).max(0.0)
    }

    fn misses(&self) -> Trials {
        let groups = self.groups.iter().map(|&(chance, count)| (1.0 - chance, count));
        Trials { hits: self.sum(|_| 1.0) - self.hits, groups: groups.collect() }
    }

    /// Returns the log probability of `hits` or more hits. `hits` must not be below the mean.
    ///
    /// This is the saddlepoint approximation, in Barndorff-Nielsen's form for integer counts. Unlike the normal
    /// approximation, its relative error stays small far into the tail, and for very rare events.
    fn ln_tail(&self) -> f64 {
        if self.hits >= self.sum(|_| 1.0) {
            return self.sum(f64::ln);
        }
        // The formula is singular at the mean, where the normal curve is good enough.
        let (excess, deviation) = (self.hits - self.sum(|chance| chance), self.variance().sqrt());
        if excess < deviation / 8.0 {
            return ln_normal_tail((excess - 0.5) / deviation);
        }
        let tilt = self.tilt_to_hits();
        let root = (2.0 * (tilt * self.hits - self.sum(|chance| (chance * tilt.exp_m1()).ln_1p()))).sqrt();
        let variance = self.sum(|chance| tilted(chance, tilt) * (1.0 - tilted(chance, tilt)));
        let scale = -(-tilt).exp_m1() * variance.sqrt();
        ln_normal_tail(root + (scale / root).ln() / root)
    }

    /// Returns the amount to add to each trial's log odds so that the expected number of hits equals `hits`.
    fn tilt_to_hits(&self) -> f64 {
        let (mut low, mut high) = (0.0, 64.0);
        for _ in 0..48 {
            let tilt = f64::midpoint(low, high);
            if self.sum(|chance| tilted(chance, tilt)) < self.hits { low = tilt } else { high = tilt }
        }
        high
    }
}

fn tilted(chance: f64, tilt: f64) -> f64 {
    chance / (chance + (1.0 - chance) * (-tilt).exp())
}

fn ln_normal_tail(deviations: f64) -> f64 {
    // Beyond 30 standard deviations the tail underflows, so it is approximated as density divided by distance.
    if deviations < 30.0 {
        Normal::standard().sf(deviations).ln()
    } else {
        -deviations.powi(2) / 2.0 - (deviations * std::f64::consts::TAU.sqrt()).ln()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the exact probability of each number of hits, computed by adding one trial at a time.
    fn exactly(groups: &[(f64, u64)]) -> Vec<f64> {
        let trials = groups.iter().flat_map(|&(chance, count)| (0..count).map(move |_| chance));
        trials.fold(vec![1.0], |law, chance| {
            let (missed, hit) = (law.iter().chain(&[0.0]), [0.0].iter().chain(&law));
            missed.zip(hit).map(|(missed, hit)| missed * (1.0 - chance) + hit * chance).collect()
        })
    }

    #[test]
    fn tails_are_those_of_the_exact_law() {
        let cases: [&[(f64, u64)]; 8] = [
            &[(0.5, 12)],
            &[(0.5, 3_000)],
            &[(1e-7, 1_000)],
            &[(3e-4, 2_000)],
            &[(1.0 / 17.0, 200)],
            &[(0.25, 30), (0.5, 4), (0.75, 1)],
            &[(0.0, 50), (0.1, 900), (0.2, 40), (0.9, 7), (1.0, 20)],
            &[(0.999, 500)],
        ];
        for groups in cases {
            let law = exactly(groups);
            for hits in (0..law.len()).filter(|&hits| law[hits] > 1e-290) {
                let exact = 2.0 * f64::min(law[..=hits].iter().sum(), law[hits..].iter().sum());
                let found = (-Trials::new(hits as u64, groups.iter().copied()).surprise()).exp();
                let allowed = if exact < 0.05 { 0.97..1.2 } else { 0.85..1.2 };
                assert!(
                    allowed.contains(&(found / exact.min(1.0))),
                    "{hits} of {groups:?}: {found}, {exact}"
                );
            }
        }
    }

    #[test]
    fn huge_counts_follow_the_normal_curve() {
        let trials = Trials::new(500_000_000_000 + 979_982, [(0.5, 1_000_000_000_000)].into_iter());
        assert!(((-trials.surprise()).exp() - 0.05).abs() < 1e-4);
    }
}
