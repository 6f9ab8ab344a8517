//! The tree of deals: which groups of cards are dealt, in which order, and what can be told about each.

use croupier_core::cards::Hand;
use croupier_core::kernels::{VectorLevel, WideDraws};
use croupier_core::random::Words;
use itertools::Itertools;

use super::choices::Choices;
use super::likeness::{Dependence, Likeness};
use crate::dealing::{Combo, ListedRange, Stock};
use crate::questions::masks::{EVERY_RANK, EVERY_SUIT, hand};
use crate::questions::plan::{Places, Plan, each_place, places_of};

/// A group of cards whose order cannot matter, since each function reads all of them or none.
pub struct Level {
    pub places: Places,
    /// The range that the group is dealt from, if it is a seat that has one.
    range: Option<Vec<Combo>>,
    /// What the functions that read this group, or a later one, cannot tell apart.
    likeness: Likeness,
    /// For each such function that depends on flushes, the conditions under which it can still see a suit.
    flushes: Vec<Vec<SuitCount>>,
}

/// The condition that some cards that are already dealt include enough of a suit.
struct SuitCount {
    known: Hand,
    levels: Vec<usize>,
    least: usize,
}

/// A deal of the first levels.
#[derive(Clone, Copy)]
pub struct Branch {
    deck: Hand,
    /// For each suit, a mask that includes the earlier suits that it can swap with.
    suits: [u8; 4],
    /// The number of deals that this one stands for.
    pub deals: f64,
    /// The product of its hands' weights in their ranges.
    pub weight: f64,
}

impl Branch {
    #[inline]
    pub fn after(self, choices: &Choices, cards: Hand, deals: f64, weight: f64) -> Branch {
        let (deck, suits) = (self.deck - cards, choices.suits_after(cards));
        Branch { deck, suits, deals: self.deals * deals, weight: self.weight * weight }
    }
}

/// Returns the levels, and the branch at which nothing is dealt yet. `ranges` has the seats that hold one.
pub fn lay_out(plan: &Plan, stock: &Stock, ranges: Vec<ListedRange>) -> (Vec<Level>, Branch) {
    let (seating, deck) = (plan.seating, stock.left);
    let ranged = ranges
        .into_iter()
        .map(|(seat, range)| (places_of(seating.hole_places(seat)), Some(range)))
        .collect_vec();
    let of_ranges =
        ranged.iter().flat_map(|(places, range)| Some((*places, Likeness::of_range(range.as_ref()?, deck))));
    let by_dependence = plan.dependences.iter().map(|(_, dependence)| dependence).unique();
    let by_dependence: rustc_hash::FxHashMap<_, _> = by_dependence
        .map(|dependence| (dependence, Likeness::of(dependence, &plan.memberships, deck)))
        .collect();
    let of_questions =
        plan.dependences.iter().map(|(places, dependence)| (*places, by_dependence[dependence]));
    let likenesses = of_ranges.chain(of_questions).collect_vec();

    // Ranges come first, since they prune the most. The board comes next, since it rules out most flushes.
    let taken = ranged.iter().fold(0, |all, (places, _)| all | places);
    let open = plan.places() & !taken & places_of(stock.row.iter().positions(Option::is_none));
    let owners = std::iter::once(seating.board_places())
        .chain((0..seating.seats).map(|seat| seating.hole_places(seat)));
    let mut groups = owners.map(places_of).map(|places| places & open).collect_vec();
    for (read, _) in &plan.dependences {
        groups =
            groups.iter().flat_map(|group| [group & read, group & !read]).filter(|&part| part != 0).collect();
    }
    let groups =
        ranged.into_iter().chain(groups.into_iter().filter(|&group| group != 0).map(|group| (group, None)));

    let (places, ranges): (Vec<_>, Vec<_>) = groups.unzip();
    let level = |(depth, range)| {
        let to_come = places[depth..].iter().fold(0, |all, places| all | places);
        let unfinished = likenesses.iter().filter(|(places, _)| places & to_come != 0);
        let count = |&(counted, least): &(Places, usize)| SuitCount {
            known: each_place(counted).filter_map(|place| stock.row[place]).collect(),
            levels: places[..depth].iter().positions(|places| places & counted != 0).collect(),
            least: least.saturating_sub((counted & to_come).count_ones() as usize),
        };
        let flushes = plan.dependences.iter().filter_map(|(places, dependence)| match dependence {
            Dependence::Flush(counts) if places & to_come != 0 => Some(counts),
            _ => None,
        });
        Level {
            places: places[depth],
            range,
            likeness: unfinished.fold(Likeness::TOTAL, |all, &(_, likeness)| all.and(likeness)),
            flushes: flushes.unique().map(|counts| counts.iter().map(count).collect()).collect(),
        }
    };
    let levels = ranges.into_iter().enumerate().map(level).collect_vec();
    let out = Likeness::around(seating.game.rules().deck().cards() - deck);
    let suits = levels.first().map_or(out, |first| first.likeness.and(out)).suits;
    (levels, Branch { deck, suits, deals: 1.0, weight: 1.0 })
}

impl Level {
    /// Returns the ways to deal this level at `branch`. `dealt` has the cards of each earlier level.
    pub fn choices(&self, branch: &Branch, dealt: &[Hand]) -> Choices {
        let mut distinct = u64::from(self.likeness.suited_ranks) * EVERY_SUIT;
        for counts in &self.flushes {
            let has_enough = |count: &SuitCount| {
                let suits =
                    count.levels.iter().fold(count.known, |cards, &level| cards | dealt[level]).suits();
                let possible = (0..4).filter(|&suit| suits[suit].count_ones() as usize >= count.least);
                possible.map(|suit| u64::from(EVERY_RANK) << (16 * suit)).sum()
            };
            distinct |= counts.iter().map(has_enough).fold(u64::MAX, |all, suits: u64| all & suits);
        }
        Choices::new(branch.deck, hand(distinct), self.likeness.ranks, branch.suits)
    }

    /// Visits hands with the number of hands that each stands for, and its weight. Of `parts` calls that differ only in
    /// `part`, exactly one visits each hand.
    #[inline]
    pub fn each(
        &self,
        branch: &Branch,
        choices: &Choices,
        [part, parts]: [usize; 2],
        mut visit: impl FnMut(Hand, f64, f64),
    ) {
        let Some(range) = &self.range else {
            let mut turns = (0..parts).cycle();
            let size = self.places.count_ones() as usize;
            return choices.each(
                size,
                || turns.next() == Some(part),
                |cards, deals| visit(cards, deals, 1.0),
            );
        };
        for combo in
            range.iter().skip(part).step_by(parts).filter(|combo| (combo.hand - branch.deck).is_empty())
        {
            if let (deals, true) = choices.likes_of(combo.hand) {
                visit(combo.hand, deals, combo.weight);
            }
        }
    }

    /// Draws one of the hands that [`Level::each`] visits. Also returns the number of hands that it tries, and an
    /// estimate of how many it visits.
    fn probe(&self, branch: &Branch, choices: &Choices, draws: &mut WideDraws) -> (Option<Hand>, f64, f64) {
        const DRAWS: usize = 64;
        let Some(range) = &self.range else {
            let (cards, tried) = choices.draw(self.places.count_ones() as usize, draws);
            return (Some(cards), tried, tried * choices.share_of_sorted(cards));
        };
        let drawn = (0..DRAWS).map(|_| range[draws.below(range.len())].hand);
        let possible = drawn.filter(|&cards| (cards - branch.deck).is_empty()).collect_vec();
        let share = possible.iter().map(|&cards| 1.0 / choices.likes_of(cards).0).sum::<f64>() / DRAWS as f64;
        (possible.first().copied(), range.len() as f64, share * range.len() as f64)
    }
}

/// Estimates, by Knuth's method of random probes, how many branches there are at each depth and how many hands are
/// tried in all. The seed is fixed, so the choice between counting and sampling is always the same.
pub fn estimate(levels: &[Level], root: Branch) -> (Vec<f64>, f64) {
    const PROBES: u32 = 64;
    let (mut branches, mut tried) = (vec![0.0; levels.len() + 1], 0.0);
    let mut draws = WideDraws::new(VectorLevel::current(), 0, 0);
    branches[0] = 1.0;
    for _ in 0..PROBES {
        let (mut branch, mut dealt, mut count) = (root, Vec::new(), 1.0 / f64::from(PROBES));
        for (level, total) in levels.iter().zip(&mut branches[1..]) {
            let choices = level.choices(&branch, &dealt);
            let (cards, hands, visited) = level.probe(&branch, &choices, &mut draws);
            (tried, count) = (tried + count * hands, count * visited);
            *total += count;
            let Some(cards) = cards else { break };
            branch = branch.after(&choices, cards, 1.0, 1.0);
            dealt.push(cards);
        }
    }
    (branches, tried)
}
