//! From counts of events to a test.

use super::marks::{EventCounts, Join, Marks, at_least};
use crate::audit::TestResult;
use crate::audit::trials::Trials;
use crate::audit::wording::{capitalised, how_often};
use crate::stats::inference::{Cell, least_of};

/// A test has too little data until one of its counts varies this much by chance.
const LEAST_VARIANCE: f64 = 10.0;

/// That something happens as often as chance has it.
pub struct Claim {
    /// As in `the river pairs a card of seat 1`.
    event: String,
    cell: Cell,
    trials: Trials,
}

impl Claim {
    /// For an event that has the same chance in every deal.
    pub fn by_odds(event: String, hits: u64, deals: u64, chance: f64) -> Claim {
        Claim::by_chances(event, hits, [(chance, deals)].into_iter())
    }

    /// From how many deals had each chance.
    pub fn by_chances(event: String, hits: u64, chances: impl Iterator<Item = (f64, u64)> + Clone) -> Claim {
        let expected = chances.clone().map(|(chance, deals)| deals as f64 * chance).sum();
        Claim { event, cell: Cell { observed: hits as f64, expected }, trials: Trials::new(hits, chances) }
    }
}

/// Tests the claims together, and words the one that is furthest from chance. It holds however small the counts are.
pub fn test(deals: u64, claims: impl IntoIterator<Item = Claim>) -> TestResult {
    let claims: Vec<_> = claims.into_iter().filter(|claim| claim.trials.variance() > 0.0).collect();
    // Where nothing has varied yet, one more deal might have.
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

/// Stands in for a chi-square test that has fewer deals than it `needed`, so that an extreme count still fails.
pub fn one_by_one(deals: u64, needed: f64, claims: impl IntoIterator<Item = Claim>) -> TestResult {
    test(deals, claims).needing(deals, needed)
}

/// The events of some peers that fair dealing cannot tell apart: the seats of a deal, or the versions of a street.
#[derive(Clone, Debug)]
pub struct Peers {
    /// Those of each peer that is under test. They come first.
    tested: Vec<EventCounts>,
    /// For each number from 1, the deals in which at least so many peers had the event.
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

    /// That a peer has the event as often as the others.
    pub fn claim(&self, peer: usize, event: u8, words: String) -> Claim {
        let (peers, hits) = (self.len(), self.hits(peer, event));
        let at_least = |count: usize| self.at_least.get(count - 1).map_or(0, |counts| counts.of(event));
        let groups =
            (1..=peers).map(|count| (count as f64 / peers as f64, at_least(count) - at_least(count + 1)));
        // Peers that are not under test are known to be fair, and so say best what chance gives.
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
