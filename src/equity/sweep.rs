//! Exact equity for hold'em ranges, in time linear in the sizes of the two widest.
//!
//! On each board, up to suit symmetry, every hand is scored once and stands on a rung with those that it ties.
//! A rung beats all the weight below it, less the weight that shares a card with it, which a running total for
//! each card gives. Any other seats are given their hands in turn, and the ladder is climbed for each way.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Each;
use super::by_card::{self, ByCard};
use super::enumerate::dearness;
use super::holes::{self, COMBINATIONS, HoleList, IDS};
use super::ladder::Ladder;
use super::runouts::each_choice;
use super::spot::Spot;
use super::tally::Tally;
use super::tuples::{Tuple, Tuples};
use crate::cards::Hand;
use crate::dealing::binomial;
use crate::game::Choice;
use crate::run::Cancelled;

// Nanoseconds of one thread, as rough as those in `enumerate`, with which they are compared.
/// To find that a board is another with its suits renamed.
const SKIP_BOARD: f64 = 10.0;
/// To score a hand on a board, and find its rung.
const PLACE_HAND: f64 = 4.0;
/// To clear and climb the rungs.
const CLIMB: f64 = 2_000.0;
/// To add a hand's weight to its rung.
const WEIGH_HAND: f64 = 4.0;
/// Subtracting all but this share of a sum leaves twelve of an `f64`'s sixteen digits.
pub const LEAST_UNCLASHING: f64 = 1e-4;
/// So many tuples share the scoring of a board.
const BATCH: usize = 64;

/// The two widest seats, and the others, each in the table's order.
fn divide(spot: &Spot) -> ([usize; 2], Vec<usize>) {
    let mut seats =
        (0..spot.seats.len()).sorted_by_key(|&seat| Reverse(spot.seats[seat].len())).collect_vec();
    seats[..2].sort_unstable();
    seats[2..].sort_unstable();
    ([seats[0], seats[1]], seats.split_off(2))
}

fn tuples<'a>(spot: &'a Spot, seats: &[usize]) -> Tuples<'a> {
    Tuples::new(seats.iter().map(|&seat| &spot.seats[seat][..]))
}

/// Roughly, in nanoseconds, if it can be used at all.
pub fn cost(spot: &Spot) -> Option<f64> {
    let (swept, others) = divide(spot);
    let hands = swept.iter().map(|&seat| spot.seats[seat].len()).sum::<usize>().min(COMBINATIONS) as f64;
    let [tuples, _] = tuples(spot, &others).expected();
    let batches = (tuples / BATCH as f64).ceil();
    let play = batches * PLACE_HAND * dearness(spot) * hands + tuples * (CLIMB + WEIGH_HAND * hands);
    let board = batches * SKIP_BOARD + play / spot.symmetry.size() as f64;
    (spot.game.choice() != Choice::TwoAndThree)
        .then(|| binomial(spot.live.len(), spot.to_draw) as f64 * board)
}

/// Why a sweep ends early.
enum Halt {
    Cancelled,
    /// Clashes are subtracted, which loses the answer if they are all but a sliver of the weight.
    Imprecise,
}

impl From<Cancelled> for Halt {
    fn from(_: Cancelled) -> Halt {
        Halt::Cancelled
    }
}

/// The tally, and how many ways there are to give every seat a hand; unless the weights need another method.
pub fn run(spot: &Spot) -> Result<Option<(Tally, u64)>, Cancelled> {
    let (plan, cards) = (Plan::new(spot), spot.live.by_suit().map(Hand::from).collect_vec());
    let mut tuples = tuples(spot, &plan.others);
    let batches = std::iter::from_fn(|| {
        let before = tuples.share_done();
        Some((tuples.next_batch(BATCH, Some)?, before..tuples.share_done()))
    });
    // A job is a batch of tuples, on the boards whose first drawn cards are the same.
    let jobs = batches.flat_map(|batch| {
        let firsts = (0..cards.len()).combinations(spot.to_draw / 2);
        firsts.enumerate().map(move |(place, first)| (batch.clone(), first, place == 0))
    });
    let all_boards = binomial(cards.len(), spot.to_draw) as f64;
    let (mut total, mut ways, mut share_done) = (Tally::new(spot), 0, 0.0);
    let outcome = spot.run.in_order::<_, Option<(Tally, u64, f64)>, Halt>(
        jobs,
        |((batch, shares), first, is_first), result| {
            let (mut sweep, mut boards) = (Sweep::new(&plan), 0);
            let drawn = first.iter().fold(Hand::EMPTY, |drawn, &at| drawn | cards[at]);
            let later = &cards[first.last().map_or(0, |last| last + 1)..];
            each_choice(later, spot.to_draw - first.len(), drawn, &mut |drawn| {
                if let Some(alike) = spot.symmetry.stands_for(&[drawn]).filter(|_| !spot.run.is_cancelled()) {
                    spot.level.accelerate(
                        #[inline(always)]
                        || sweep.play(drawn, alike as f64, &batch),
                    );
                    boards += alike;
                }
            });
            let ways = batch.iter().filter(|_| is_first).map(|tuple| plan.pairs_beside(tuple.cards())).sum();
            let share = (shares.end - shares.start) * boards as f64 / all_boards;
            *result = (sweep.is_precise || plan.is_whole).then_some((sweep.tally, ways, share));
        },
        |result| {
            let (tally, more_ways, share) = result.as_ref().ok_or(Halt::Imprecise)?;
            total.add(tally);
            (ways, share_done) = (ways + more_ways, share_done + share);
            spot.report_progress(share_done);
            Ok(())
        },
    );
    match outcome {
        Ok(()) => Ok(Some((total, ways))),
        Err(Halt::Imprecise) => Ok(None),
        Err(Halt::Cancelled) => Err(Cancelled),
    }
}

/// What is the same on every board.
struct Plan<'a> {
    spot: &'a Spot,
    swept: [usize; 2],
    others: Vec<usize>,
    /// The hands of all the seats.
    list: HoleList,
    /// For each hand by number, its cards, and its weights in the two swept ranges.
    entries: Vec<(Hand, [f64; 2])>,
    /// Whether those weights are whole numbers, whose sums never round.
    is_whole: bool,
}

impl<'a> Plan<'a> {
    fn new(spot: &'a Spot) -> Plan<'a> {
        let (swept, others) = divide(spot);
        let mut entries = vec![(Hand::EMPTY, [0.0; 2]); COMBINATIONS];
        for (seat, range) in spot.seats.iter().enumerate() {
            let side = swept.iter().position(|&swept| swept == seat);
            for combo in range {
                let (hand, weights) = &mut entries[holes::number(combo.hand)];
                *hand = combo.hand;
                side.into_iter().for_each(|side| weights[side] = combo.weight);
            }
        }
        let list = entries.iter().positions(|(hand, _)| !hand.is_empty()).collect();
        let is_whole = swept.iter().flat_map(|&seat| &spot.seats[seat]).all(|combo| combo.weight == 1.0);
        Plan { spot, swept, others, list, entries, is_whole }
    }

    /// How many ways there are to give both swept seats a hand, without these cards.
    fn pairs_beside(&self, taken: Hand) -> u64 {
        let held = |side: usize| {
            let is_held = move |(_, (hand, weights)): &(_, &(Hand, [f64; 2]))| {
                weights[side] > 0.0 && (*hand & taken).is_empty()
            };
            IDS.iter().zip(&self.entries).filter(is_held)
        };
        let mut second = ByCard::default();
        held(1).for_each(|(&ids, _)| second.insert(ids, 1));
        held(0).map(|(&ids, (_, weights))| second.beside(ids, u64::from(weights[1] > 0.0))).sum()
    }
}

/// The hands of the two swept ranges that stand below some rung.
#[derive(Clone, Copy, Default)]
struct Below {
    weights: [ByCard<f64>; 2],
    /// Of the pairs of one hand twice.
    twins: f64,
}

/// The weight of the deals in which each swept seat stands on one of these rungs.
#[inline(always)]
fn pairs(below: &[Below], first: [usize; 2], second: [usize; 2]) -> f64 {
    let (from, to) = (first[0].max(second[0]), first[1].min(second[1]));
    let twins = if from < to { below[to].twins - below[from].twins } else { 0.0 };
    let sets = |[from, to]: [usize; 2], side: usize| [&below[from].weights[side], &below[to].weights[side]];
    by_card::pairs(sets(first, 0), sets(second, 1), twins)
}

/// The best of the seats that are not swept.
#[derive(Clone, Copy)]
struct Leaders {
    /// A bit for each.
    seats: usize,
    /// The rung that ties with them, and the first that beats them.
    tying: usize,
    beating: usize,
}

struct Sweep<'a> {
    plan: &'a Plan<'a>,
    ladder: Ladder,
    /// By number. Only those of the seats that are not swept are needed.
    rungs: [u16; COMBINATIONS],
    /// For each rung, and then for one above them all.
    below: Vec<Below>,
    tally: Tally,
    is_precise: bool,
}

impl<'a> Sweep<'a> {
    fn new(plan: &'a Plan<'a>) -> Sweep<'a> {
        let Plan { spot, .. } = plan;
        let ladder = Ladder::new(spot.game, spot.level);
        Sweep { plan, ladder, rungs: [0; _], below: Vec::new(), tally: Tally::new(spot), is_precise: true }
    }

    #[inline(always)]
    fn play(&mut self, drawn: Hand, alike: f64, batch: &[Tuple]) {
        let Plan { spot, list, others, swept, .. } = self.plan;
        self.ladder.place(list, spot.board | drawn);
        if !others.is_empty() {
            self.ladder.standings().for_each(|(number, rung)| self.rungs[number] = rung as u16);
        }
        for tuple in batch.iter().filter(|tuple| (tuple.cards() & drawn).is_empty()) {
            let (times, taken) = (alike * tuple.weight, tuple.cards());
            self.weigh(taken);
            let leaders = self.categories_and_leaders(tuple, times);
            let outcomes = self.outcomes(leaders).map(|(winners, weight)| (winners, times * weight));
            for (winners, weight) in outcomes {
                self.tally.outcomes[winners] += weight;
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

    /// Tallies what each seat ends with.
    #[inline(always)]
    fn categories_and_leaders(&mut self, tuple: &Tuple, times: f64) -> Leaders {
        let Sweep { plan, ladder, rungs, below, tally, .. } = self;
        let (all, mut from) = ([0, ladder.scores().len()], 0);
        for (count, category) in ladder.scores().map(|score| score.category()).dedup_with_count() {
            let rungs = [from, from + count];
            tally.categories[plan.swept[0]][category as usize] += times * pairs(below, rungs, all);
            tally.categories[plan.swept[1]][category as usize] += times * pairs(below, all, rungs);
            from += count;
        }
        let (dealt, [first, second]) = (pairs(below, all, all), &below[all[1]].weights);
        self.is_precise &= dealt >= LEAST_UNCLASHING * first.total() * second.total();

        let mut leaders = Leaders { seats: 0, tying: 0, beating: 0 };
        for (&seat, &hand) in plan.others.iter().zip(&tuple.hands) {
            let rung = usize::from(rungs[holes::number(hand)]);
            let score = ladder.scores().nth(rung).unwrap_or_default();
            tally.categories[seat][score.category() as usize] += times * dealt;
            if rung >= leaders.beating {
                leaders = Leaders { seats: 0, tying: rung, beating: rung + 1 };
            }
            leaders.seats |= usize::from(rung == leaders.tying) << seat;
        }
        leaders
    }

    /// Each set of winners that there may be, and its weight.
    #[inline(always)]
    fn outcomes(&self, Leaders { seats, tying, beating }: Leaders) -> [(usize, f64); 7] {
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

    /// How each hand of the first seat, which is swept, comes out.
    #[inline(always)]
    fn add_to_hands(&mut self, leaders: Leaders, taken: Hand, times: f64) {
        let Sweep { plan, ladder, below, tally, .. } = self;
        let all = &below[below.len() - 1].weights[1];
        let (least, mut is_precise) = (LEAST_UNCLASHING * all.total(), true);
        let with_leaders = leaders.seats.count_ones() as usize;
        for (number, rung) in ladder.standings() {
            let (ids, (hand, [weight, own])) = (IDS[number], plan.entries[number]);
            if weight == 0.0 || !(hand & taken).is_empty() {
                continue;
            }
            let (dealt, times) = (all.beside(ids, own), times * weight);
            is_precise &= dealt >= least;
            let beaten = below[rung].weights[1].beside(ids, 0.0);
            let not_better = below[rung + 1].weights[1].beside(ids, own);
            let by_sharers = tally.part(number);
            if rung < leaders.tying {
                by_sharers[0] += times * dealt;
            } else {
                let sharers = if rung < leaders.beating { 1 + with_leaders } else { 1 };
                by_sharers[0] += times * (dealt - not_better);
                by_sharers[sharers] += times * beaten;
                by_sharers[sharers + 1] += times * (not_better - beaten);
            }
        }
        self.is_precise &= is_precise;
    }
}
