//! Exact equity for any seats: each way to give them hands, up to suit symmetry, against each board.

use std::sync::LazyLock;

use super::runouts::{Boards, Kinds, Listed};
use super::showdowns::Showdowns;
use super::spot::{BOARD, Combo, MOST_SEATS, Spot};
use super::tally::Tally;
use crate::cards::Hand;
use crate::dealing::binomial;
use crate::game::Choice;
use crate::kernels::ROWS;
use crate::ranking::{Category, TIER_SHIFT};
use crate::run::Cancelled;

// The times are nanoseconds of one thread, rounded from runs with AVX2. They choose only between exact
// methods and whether a question is quick, and are the same on every machine so that the choice is too.
/// To score a hold'em hand, and add it up.
const SCORE_HAND: f64 = 4.0;
/// For Omaha, for each pair of hole cards, which meets ten triples of the board.
const SCORE_PAIR: f64 = 6.0;
/// To reach a tuple, and find whether it is another with its suits renamed.
const WALK_TUPLE: f64 = 30.0;
/// Long enough that threads meet seldom, and short enough to answer a cancelling at once.
const JOB: f64 = 4e6;
/// About how many kinds of board a tuple meets before the flop: see [`Kinds`].
const KINDS_OF_BOARD: f64 = 70_000.0;
/// Setting up a tuple costs about as much as one more vector of boards.
const SET_UP_BOARDS: f64 = 64.0;

/// How many times as long a hand takes, where each five of its seven cards must be tried.
pub fn dearness(spot: &Spot) -> f64 {
    if spot.game.choice() == Choice::AnyFive { 4.0 } else { 1.0 }
}

pub fn cost_of_deal(spot: &Spot) -> f64 {
    let seat = |(known, unknown)| match spot.game.choice() {
        Choice::TwoAndThree => SCORE_PAIR * binomial(known + unknown, 2) as f64,
        _ => SCORE_HAND * dearness(spot),
    };
    spot.holes().zip(spot.unknown.iter().copied()).map(seat).sum()
}

fn cost_of_tuple(spot: &Spot) -> f64 {
    let boards = if spot.board.is_empty() { KINDS_OF_BOARD } else { spot.runouts() as f64 + SET_UP_BOARDS };
    boards * cost_of_deal(spot)
}

/// Roughly, in nanoseconds.
pub fn cost(spot: &Spot) -> f64 {
    let tuples: f64 = spot.seats.iter().map(|range| range.len() as f64).product();
    tuples * (WALK_TUPLE + cost_of_tuple(spot) / spot.symmetry.size() as f64)
}

/// The tally, and how many ways there are to give every seat a hand.
pub fn run(spot: &Spot) -> Result<(Tally, u64), Cancelled> {
    static KINDS: [LazyLock<Kinds>; 2] =
        [LazyLock::new(|| Kinds::new(false)), LazyLock::new(|| Kinds::new(true))];
    let is_suited = |combo: &Combo| combo.hand.suits().iter().any(|ranks| ranks.count_ones() >= 2);
    let kinds = &KINDS[usize::from(spot.seats.iter().flatten().any(is_suited))];
    let listed = (!spot.board.is_empty()).then(|| Listed::new(spot.board, spot.live));
    let (mut tuples, job_size) =
        (Tuples { spot, chosen: vec![0], count: 0 }, (JOB / cost_of_tuple(spot)).ceil() as usize);
    let mut total = Tally::new(spot.game, spot.seats.len());
    spot.run.in_order::<_, (Tally, f64), Cancelled>(
        std::iter::from_fn(|| tuples.next_job(job_size)),
        |(job, share_done), result| {
            let mut player = Player::new(spot);
            for tuple in job {
                match &listed {
                    Some(listed) => player.after_the_flop(&tuple, listed),
                    None => player.before_the_flop(&tuple, kinds),
                }
            }
            *result = (player.tally, share_done);
        },
        |(tally, share_done)| {
            total.add(tally);
            spot.report_progress(*share_done);
            Ok(())
        },
    )?;
    Ok((total, tuples.count))
}

/// A hand for each seat, and none for seats that are not there.
struct Tuple {
    hands: [Hand; MOST_SEATS],
    weight: f64,
}

/// A depth-first walk over the seats' hands.
struct Tuples<'a> {
    spot: &'a Spot,
    /// The place in each range, down to the one in hand.
    chosen: Vec<usize>,
    count: u64,
}

impl Tuples<'_> {
    /// Up to `most` tuples, and the share of the walk then done.
    fn next_job(&mut self, most: usize) -> Option<(Vec<Tuple>, f64)> {
        const MOST_STEPS: usize = 1 << 20;
        let (seats, mut job) = (&self.spot.seats, Vec::new());
        self.chosen.first()?;
        for _ in 0..MOST_STEPS {
            let Some((&place, earlier)) = self.chosen.split_last().filter(|_| job.len() < most) else {
                break;
            };
            let taken = seats
                .iter()
                .zip(earlier)
                .fold(Hand::EMPTY, |taken, (range, &place)| taken | range[place].hand);
            match seats[earlier.len()].get(place).map(|combo| (combo.hand & taken).is_empty()) {
                None => drop(self.chosen.pop()),
                Some(false) => {}
                Some(true) if self.chosen.len() == seats.len() => job.extend(self.tuple()),
                Some(true) => {
                    self.chosen.push(0);
                    continue;
                }
            }
            if let Some(place) = self.chosen.last_mut() {
                *place += 1;
            }
        }
        let share_done = seats
            .iter()
            .zip(&self.chosen)
            .rev()
            .fold(0.0, |share, (range, &place)| (share + place as f64) / range.len() as f64);
        Some((job, if self.chosen.is_empty() { 1.0 } else { share_done }))
    }

    fn tuple(&mut self) -> Option<Tuple> {
        let mut tuple = Tuple { hands: [Hand::EMPTY; MOST_SEATS], weight: 1.0 };
        for ((hand, range), &place) in tuple.hands.iter_mut().zip(&self.spot.seats).zip(&self.chosen) {
            (*hand, tuple.weight) = (range[place].hand, tuple.weight * range[place].weight);
        }
        self.count += 1;
        tuple.weight *= self.spot.symmetry.stands_for(&tuple.hands[..self.chosen.len()])? as f64;
        Some(tuple)
    }
}

/// Plays tuples against boards. The board is the first columns, and each seat's cards follow.
struct Player<'a> {
    spot: &'a Spot,
    showdowns: Showdowns<'a>,
    tally: Tally,
}

impl<'a> Player<'a> {
    fn new(spot: &'a Spot) -> Player<'a> {
        let mut cards = BOARD;
        let seats = spot.holes().map(|hole| {
            cards += hole;
            (cards - hole..cards).collect()
        });
        let seats = seats.collect();
        Player {
            spot,
            showdowns: Showdowns::new(spot, cards, seats, 0..BOARD),
            tally: Tally::new(spot.game, spot.seats.len()),
        }
    }

    fn left(&self, tuple: &Tuple) -> Hand {
        tuple.hands.iter().fold(self.spot.live, |left, &hand| left - hand)
    }

    fn after_the_flop(&mut self, tuple: &Tuple, listed: &Listed) {
        let mut weights = Vec::new();
        listed.weigh(self.left(tuple), &mut weights);
        self.play(tuple, 0, &listed.boards, &weights);
    }

    fn before_the_flop(&mut self, tuple: &Tuple, kinds: &Kinds) {
        let (left, mut plain, mut suited) = (self.left(tuple), Vec::new(), Vec::new());
        kinds.weigh_plain(left, &mut plain);
        for suit in 0..4 {
            // The fewest board cards of this suit that give someone a flush. Omaha plays exactly three.
            let needs = |hand: &Hand| match (hand.len(), hand.suits()[suit].count_ones()) {
                (2, held) => 5 - held,
                (_, 2..) => 3,
                _ => u32::MAX,
            };
            kinds.weigh_suited(
                left,
                suit,
                tuple.hands.iter().map(needs).min().unwrap_or(3),
                &mut suited,
                &mut plain,
            );
            self.play(tuple, suit as u8, &kinds.suited_boards, &suited);
        }
        self.play(tuple, 0, &kinds.plain_boards, &plain);
    }

    /// The seats' suits are renamed so that `as_clubs` becomes clubs.
    fn play(&mut self, tuple: &Tuple, as_clubs: u8, boards: &Boards, weights: &[u32]) {
        let Player { spot, showdowns, tally } = self;
        for (column, card) in
            showdowns.columns[BOARD..].iter_mut().zip(tuple.hands.iter().flat_map(|hand| hand.by_suit()))
        {
            column.fill(card.id() ^ as_clubs);
        }
        // Whole numbers first, and two sets of them, so that one row's sum need not wait for the last's.
        let mut outcomes = vec![[0; 2]; tally.outcomes.len()];
        let mut by_tier = [[[0; 2]; TIERS]; MOST_SEATS];
        for (board, weights) in boards.0.iter().zip(weights.chunks(ROWS)) {
            showdowns.columns[..BOARD].copy_from_slice(board);
            showdowns
                .play(weights.len(), |places| add_up(&mut outcomes, places, weights, |place| place as usize));
            for (sums, scores) in by_tier.iter_mut().zip(&showdowns.scores) {
                add_up(sums, &scores.0, weights, |score| (u32::from(score) >> TIER_SHIFT) as usize % TIERS);
            }
        }
        let weighted = |[even, odd]: [u32; 2]| tuple.weight * f64::from(even + odd);
        tally.outcomes.iter_mut().zip(outcomes).for_each(|(total, sums)| *total += weighted(sums));
        let rules = spot.game.rules();
        for category in Category::ALL {
            let tier = if rules.is_lowball() { !rules.tier(category) } else { rules.tier(category) };
            for (totals, by_tier) in tally.categories.iter_mut().zip(&by_tier) {
                totals[category as usize] += weighted(by_tier[usize::from(tier) % TIERS]);
            }
        }
    }
}

const TIERS: usize = 16;

#[inline]
fn add_up<T: Copy>(sums: &mut [[u32; 2]], rows: &[T], weights: &[u32], bin: impl Fn(T) -> usize) {
    let (pairs, last) = weights.as_chunks::<2>();
    for (rows, weights) in rows.as_chunks::<2>().0.iter().zip(pairs) {
        sums[bin(rows[0])][0] += weights[0];
        sums[bin(rows[1])][1] += weights[1];
    }
    if let [weight] = last {
        sums[bin(rows[weights.len() - 1])][0] += weight;
    }
}
