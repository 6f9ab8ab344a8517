//! Turns event counts into test results.

use super::marks::{EventCounts, Join, Marks, at_least};
use crate::audit::TestResult;
use crate::audit::trials::Trials;
use crate::audit::wording::{capitalised, how_often};
use crate::stats::inference::{Cell, least_of};

/// A test has too little data until at least one of its counts has this variance.
const LEAST_VARIANCE: f64 = 10.0;

/// The null hypothesis that one event happens as often as chance predicts.
pub struct Claim {
    /// A description of the event, such as `the river pairs a card of seat 1`.
    event: String,
    cell: Cell,
    trials: Trials,
}

impl Claim {
    /// Creates a claim for an event that has the same probability in every deal.
    pub fn by_odds(event: String, hits: u64, deals: u64, chance: f64) -> Claim {
        Claim::by_chances(event, hits, [(chance, deals)].into_iter())
    }

    /// Creates a claim from `chances`, each of which is a probability and the number of deals that had it.
    pub fn by_chances(event: String, hits: u64, chances: impl Iterator<Item = (f64, u64)> + Clone) -> Claim {
        let expected = chances.clone().map(|(chance, deals)| deals as f64 * chance).sum();
        Claim { event, cell: Cell { observed: hits as f64, expected }, trials: Trials::new(hits, chances) }
    }
}

/// Tests the claims together, and describes the one that deviates most. The test is valid however small the counts.
pub fn test(deals: u64, claims: impl IntoIterator<Item = Claim>) -> TestResult {
    let claims: Vec<_> = claims.into_iter().filter(|claim| claim.trials.variance() > 0.0).collect();
    // The floor of 0.25 is the variance that one more deal could add if no count has any yet.
    let variance = claims.iter().map(|claim| claim.trials.variance()).fold(0.25, f64::max);
    let surprises = claims.iter().map(|claim| (claim.trials.surprise(), claim));
    let (surprise, finding) =
        surprises.max_by(|a, b| a.0.total_cmp(&b.0)).map_or_else(Default::default, |(surprise, claim)| {
            (surprise, format!("{} {}", capitalised(&claim.event), how_often(claim.cell)))
        });
    let p_value = least_of(claims.len().max(1), (-surprise).exp());
    TestResult { p_value, surprise, finding, deals_needed: None }
        .needing(deals, deals as f64 * LEAST_VARIANCE / variance)
}

/// Replaces a chi-square test that has fewer `deals` than `needed`, so that an extreme count still fails.
pub fn small_sample_test(deals: u64, needed: f64, claims: impl IntoIterator<Item = Claim>) -> TestResult {
    test(deals, claims).needing(deals, needed)
}

/// The event counts of peers that are interchangeable under fair dealing: a deal's seats, or a street's versions.
#[derive(Clone, Debug)]
pub struct Peers {
    /// The event counts of each peer under test. The tested peers come first among all peers.
    tested: Vec<EventCounts>,
    /// Entry `n` counts the deals in which at least `n + 1` peers had each event.
    at_least: Vec<EventCounts>,
}

impl Peers {
    pub fn new(peers: usize, tested: usize) -> Peers {
        Peers { tested: vec![EventCounts::default(); tested], at_least: vec![EventCounts::default(); peers] }
    }

    #[inline(always)]
    pub fn add(&mut self, peers: &[Marks], rows: usize) {
        let levels = at_least(peers.len(), peers);
        for (counts, marks) in self.tested.iter_mut().zip(peers).chain(self.at_least.iter_mut().zip(&levels))
        {
            counts.add(marks, rows);
        }
    }

    pub fn len(&self) -> usize {
        self.at_least.len()
    }

    pub fn hits(&self, peer: usize, event: u8) -> u64 {
        self.tested[peer].of(event)
    }

    /// Returns the claim that `peer` has `event` as often as the other peers.
    pub fn claim(&self, peer: usize, event: u8, words: String) -> Claim {
        let (peers, hits) = (self.len(), self.hits(peer, event));
        let at_least = |count: usize| self.at_least.get(count - 1).map_or(0, |counts| counts.of(event));
        let groups =
            (1..=peers).map(|count| (count as f64 / peers as f64, at_least(count) - at_least(count + 1)));
        // Peers that are not under test are known to be fair, so they give the best estimate of the expected count.
        let all: u64 = (1..=peers).map(at_least).sum();
        let expected = match self.tested.len() {
            1 => (all - hits) as f64 / (peers - 1) as f64,
            _ => all as f64 / peers as f64,
        };
        Claim {
            event: words,
            cell: Cell { observed: hits as f64, expected },
            trials: Trials::new(hits, groups),
        }
    }
}

impl Join for Peers {
    fn join(&mut self, other: &Peers) {
        self.tested.join(&other.tested);
        self.at_least.join(&other.at_least);
    }
}
