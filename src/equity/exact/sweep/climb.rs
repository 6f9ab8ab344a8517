//! Tallies one board of a sweep. A rung is a group of hands that tie on that board.

use croupier_core::cards::Hand;
use itertools::Itertools;

use super::MIN_UNBLOCKED_SHARE;
use super::plan::SweepPlan;
use crate::equity::exact::tuples::Tuple;
use crate::equity::holdem::by_card;
use crate::equity::holdem::by_card::ByCard;
use crate::equity::holdem::ladder::Ladder;
use crate::equity::tally::Tally;
use crate::equity::{Each, tally};
use crate::ranges::holdem::holes;
use crate::ranges::holdem::holes::{COMBINATIONS, IDS};

/// The total weights of each swept range's hands that are below some rung.
#[derive(Clone, Copy, Default)]
struct Below {
    weights: [ByCard<f64>; 2],
    /// The total weight of the pairs in which both seats hold the same hand.
    twins: f64,
}

/// Returns the weight of the deals in which the swept seats' rungs are in the half-open ranges `first` and `second`.
#[inline(always)]
fn pairs(below: &[Below], first: [usize; 2], second: [usize; 2]) -> f64 {
    let (from, to) = (first[0].max(second[0]), first[1].min(second[1]));
    let twins = if from < to { below[to].twins - below[from].twins } else { 0.0 };
    let sets = |[from, to]: [usize; 2], side: usize| [&below[from].weights[side], &below[to].weights[side]];
    by_card::pairs(sets(first, 0), sets(second, 1), twins)
}

/// The seats with the best hand among those that are not swept.
#[derive(Clone, Copy)]
struct Leaders {
    /// A bit mask of those seats.
    seats: usize,
    /// The rung that ties with those seats. `beating` is the lowest rung that beats them.
    tying: usize,
    beating: usize,
}

/// Each possible set of winners, as a bit mask of seats, with its weight.
type WinnerWeights = [(usize, f64); 7];

pub struct Sweep<'a> {
    plan: &'a SweepPlan<'a>,
    ladder: Ladder,
    /// The rung of each hand, by hand number. It is needed only for the seats that are not swept.
    rungs: [u16; COMBINATIONS],
    /// The weights below each rung. One extra entry at the end holds the totals.
    below: Vec<Below>,
    pub tally: Tally,
}

impl<'a> Sweep<'a> {
    pub fn new(plan: &'a SweepPlan<'a>) -> Sweep<'a> {
        let SweepPlan { spot, .. } = plan;
        let ladder = Ladder::new(spot.game, spot.level);
        Sweep { plan, ladder, rungs: [0; _], below: Vec::new(), tally: Tally::new(spot) }
    }

    #[inline(always)]
    pub fn play(&mut self, drawn: Hand, alike: f64, batch: &[Tuple]) {
        let SweepPlan { spot, list, others, swept, .. } = self.plan;
        self.ladder.place(list, spot.board | drawn);
        if !others.is_empty() {
            self.ladder.standings().for_each(|(number, rung)| self.rungs[number] = rung as u16);
        }
        for tuple in batch.iter().filter(|tuple| (tuple.cards() & drawn).is_empty()) {
            let (times, taken) = (alike * tuple.weight, tuple.cards());
            self.weigh(taken);
            let (leaders, all) = (self.leaders(tuple), [0, self.below.len() - 1]);
            let [first, second] = &self.below[all[1]].weights;
            let mut outcomes = self.outcomes(leaders);
            if pairs(&self.below, all, all) >= MIN_UNBLOCKED_SHARE * first.total() * second.total() {
                self.add_categories(times);
            } else {
                self.pair_one_by_one(leaders, taken, times, &mut outcomes);
            }
            let outcomes = outcomes.map(|(winners, weight)| (winners, times * weight));
            outcomes.iter().for_each(|&(winners, weight)| self.tally.outcomes[winners] += weight);
            for (&seat, &hand) in others.iter().zip(&tuple.hands) {
                let category = self.category(self.rungs[holes::number(hand)].into());
                self.tally.categories[seat][category] +=
                    outcomes.iter().map(|(_, weight)| weight).sum::<f64>();
            }
            match spot.each {
                None => {}
                Some(Each::Hand) if swept[0] == 0 => self.add_to_hands(leaders, taken, times),
                Some(Each::Hand) => self.tally.add_to_hand(holes::number(tuple.hands[0]), outcomes),
                Some(Each::Card) => {
                    drawn.by_suit().for_each(|card| self.tally.add_to_card(card.id(), outcomes))
                }
            }
        }
    }

    #[inline(always)]
    fn weigh(&mut self, taken: Hand) {
        let Sweep { plan, ladder, below, .. } = self;
        below.clear();
        below.resize(ladder.scores().len() + 1, Below::default());
        for (number, rung) in ladder.standings() {
            let (ids, (hand, [first, second])) = (IDS[number], plan.entries[number]);
            if (hand & taken).is_empty() {
                let Below { weights, twins } = &mut below[rung + 1];
                weights[0].insert(ids, first);
                weights[1].insert(ids, second);
                *twins += first * second;
            }
        }
        for rung in 1..below.len() {
            let (lower, this) = below.split_at_mut(rung);
            let (lower, this) = (&lower[rung - 1], &mut this[0]);
            this.weights[0].add(&lower.weights[0]);
            this.weights[1].add(&lower.weights[1]);
            this.twins += lower.twins;
        }
    }

    #[inline(always)]
    fn category(&self, rung: usize) -> usize {
        self.ladder.scores().nth(rung).unwrap_or_default().category() as usize
    }

    /// Tallies the hand categories that the swept seats end with.
    #[inline(always)]
    fn add_categories(&mut self, times: f64) {
        let Sweep { plan, ladder, below, tally, .. } = self;
        let (all, mut from) = ([0, ladder.scores().len()], 0);
        for (count, category) in ladder.scores().map(|score| score.category()).dedup_with_count() {
            let rungs = [from, from + count];
            tally.categories[plan.swept[0]][category as usize] += times * pairs(below, rungs, all);
            tally.categories[plan.swept[1]][category as usize] += times * pairs(below, all, rungs);
            from += count;
        }
    }

    #[inline(always)]
    fn leaders(&self, tuple: &Tuple) -> Leaders {
        let mut leaders = Leaders { seats: 0, tying: 0, beating: 0 };
        for (&seat, &hand) in self.plan.others.iter().zip(&tuple.hands) {
            let rung = usize::from(self.rungs[holes::number(hand)]);
            if rung >= leaders.beating {
                leaders = Leaders { seats: 0, tying: rung, beating: rung + 1 };
            }
            leaders.seats |= usize::from(rung == leaders.tying) << seat;
        }
        leaders
    }

    /// Returns the rung, cards and weight of each hand of swept seat `side` that has none of the `taken` cards.
    fn held(&self, side: usize, taken: Hand) -> Vec<(usize, Hand, f64)> {
        let held = self.ladder.standings().filter_map(|(number, rung)| {
            let (hand, weights) = self.plan.entries[number];
            (weights[side] > 0.0 && (hand & taken).is_empty()).then_some((rung, hand, weights[side]))
        });
        held.collect()
    }

    /// Returns the bit mask of the winning seats when the swept seats are on `rungs`.
    fn winners(&self, leaders: Leaders, rungs: [usize; 2]) -> usize {
        let best = leaders.tying.max(rungs[0]).max(rungs[1]);
        let swept = (0..2).map(|side| usize::from(rungs[side] == best) << self.plan.swept[side]);
        swept.sum::<usize>() | if best == leaders.tying { leaders.seats } else { 0 }
    }

    /// Recomputes the `outcomes` and tallies the swept seats' categories by visiting every pair of hands. This avoids
    /// subtraction, and so loses no precision.
    #[cold]
    fn pair_one_by_one(&mut self, leaders: Leaders, taken: Hand, times: f64, outcomes: &mut WinnerWeights) {
        outcomes.iter_mut().for_each(|(_, weight)| *weight = 0.0);
        let [firsts, seconds] = [0, 1].map(|side| self.held(side, taken));
        for (first, second) in
            firsts.iter().cartesian_product(&seconds).filter(|(a, b)| (a.1 & b.1).is_empty())
        {
            let (rungs, weight) = ([first.0, second.0], first.2 * second.2);
            let winners = self.winners(leaders, rungs);
            outcomes
                .iter_mut()
                .filter(|outcome| outcome.0 == winners)
                .take(1)
                .for_each(|outcome| outcome.1 += weight);
            for (seat, rung) in self.plan.swept.into_iter().zip(rungs) {
                let category = self.category(rung);
                self.tally.categories[seat][category] += times * weight;
            }
        }
    }

    #[inline(always)]
    fn outcomes(&self, Leaders { seats, tying, beating }: Leaders) -> WinnerWeights {
        let (below, [first, second]) = (&self.below[..], self.plan.swept.map(|seat| 1 << seat));
        let (mut first_wins, mut both_win, top) = (0.0, 0.0, below.len() - 1);
        for rung in beating..top {
            first_wins += pairs(below, [rung, rung + 1], [0, rung]);
            both_win += pairs(below, [rung, rung + 1], [rung, rung + 1]);
        }
        let (all, losing, level) = ([0, top], [0, tying], [tying, beating]);
        let either_wins = pairs(below, all, all) - pairs(below, [0, beating], [0, beating]);
        [
            (first, first_wins),
            (second, either_wins - first_wins - both_win),
            (first | second, both_win),
            (seats, pairs(below, losing, losing)),
            (seats | first, pairs(below, level, losing)),
            (seats | second, pairs(below, losing, level)),
            (seats | first | second, pairs(below, level, level)),
        ]
    }

    /// Tallies the outcomes of each hand of the first seat, which must be one of the swept seats.
    #[inline(always)]
    fn add_to_hands(&mut self, leaders: Leaders, taken: Hand, times: f64) {
        let Sweep { plan, ladder, below, tally, .. } = self;
        let all = &below[below.len() - 1].weights[1];
        let (least, mut blockers) = (MIN_UNBLOCKED_SHARE * all.total(), Vec::new());
        let with_leaders = leaders.seats.count_ones() as usize;
        for (number, rung) in ladder.standings() {
            let (ids, (hand, [weight, own])) = (IDS[number], plan.entries[number]);
            if weight == 0.0 || !(hand & taken).is_empty() {
                continue;
            }
            let (dealt, times) = (all.beside(ids, own), times * weight);
            if dealt < least {
                blockers.push((number, rung, hand, times));
                continue;
            }
            let beaten = below[rung].weights[1].beside(ids, 0.0);
            let not_better = below[rung + 1].weights[1].beside(ids, own);
            let shares = [dealt - not_better, beaten, not_better - beaten].map(|weight| times * weight);
            // In the usual case the indices do not depend on the rung, so later loads need not wait for them.
            if rung >= leaders.beating {
                tally::add(&mut tally.part(number)[..3], &shares);
            } else {
                let places =
                    if rung < leaders.tying { [0; 3] } else { [0, with_leaders + 1, with_leaders + 2] };
                places.into_iter().zip(shares).for_each(|(place, share)| tally.part(number)[place] += share);
            }
        }
        for (number, rung, hand, times) in blockers {
            for (theirs, _, weight) in self.held(1, taken | hand) {
                self.tally.add_to_hand(number, [(self.winners(leaders, [rung, theirs]), times * weight)]);
            }
        }
    }
}
