//! How often something happened, in independent trials whose chances are known but need not be equal.

use statrs::distribution::{ContinuousCDF, Normal};

#[derive(Clone, Debug)]
pub struct Trials {
    hits: f64,
    /// Each chance, which is neither 0 nor 1, and how many trials had it.
    groups: Vec<(f64, f64)>,
}

impl Trials {
    /// From how many trials had each chance.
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

    /// The negative logarithm of the two-sided p-value.
    pub fn surprise(&self) -> f64 {
        let ln_tail = if self.are_hits_too_few() { self.misses().ln_tail() } else { self.ln_tail() };
        (-ln_tail - std::f64::consts::LN_2).max(0.0)
    }

    fn misses(&self) -> Trials {
        let groups = self.groups.iter().map(|&(chance, count)| (1.0 - chance, count));
        Trials { hits: self.sum(|_| 1.0) - self.hits, groups: groups.collect() }
    }

    /// The logarithm of the chance of so many hits or more, for hits that are not too few.
    ///
    /// This is the saddlepoint approximation, in Barndorff-Nielsen's form for whole numbers. Unlike the
    /// normal one, its relative error stays small far into the tail, and for events that are very rare.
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

    /// What must be added to the logarithm of each trial's odds for the hits to be just as expected.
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
    // Further out the tail underflows, and is the density over the distance.
    if deviations < 30.0 {
        Normal::standard().sf(deviations).ln()
    } else {
        -deviations.powi(2) / 2.0 - (deviations * std::f64::consts::TAU.sqrt()).ln()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chance of each number of hits, one trial at a time.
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
