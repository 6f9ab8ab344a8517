//! Exact equity for any seats: each way to give them hands, up to suit symmetry, against each board.

use std::convert::Infallible;
use std::sync::LazyLock;

use super::runouts::{Boards, Kinds, Listed};
use super::showdowns::Showdowns;
use super::table::{BOARD, Combo, MOST_SEATS, Table, report_progress};
use super::tally::Tally;
use crate::cards::Hand;
use crate::corpus;
use crate::kernels::ROWS;
use crate::kernels::score::Seat;
use crate::ranking::{Category, TIER_SHIFT};
use crate::records::Listener;

/// Roughly, in nanoseconds.
fn cost_of_tuple(table: &Table) -> f64 {
    let boards = if table.board.is_empty() { 70_000.0 } else { table.runouts() as f64 + 64.0 };
    boards
        * table
            .holes()
            .map(|cards| if cards == 2 { 4.0 } else { 3.0 * (cards * (cards - 1)) as f64 })
            .sum::<f64>()
}

/// Roughly, in nanoseconds.
pub fn cost(table: &Table) -> f64 {
    let tuples: f64 = table.seats.iter().map(|range| range.len() as f64).product();
    tuples * (30.0 + cost_of_tuple(table) / table.symmetry.size() as f64)
}

/// The tally, and how many ways there are to give every seat a hand.
pub fn run(table: &Table, listener: Listener<'_>) -> (Tally, u64) {
    static KINDS: [LazyLock<Kinds>; 2] =
        [LazyLock::new(|| Kinds::new(false)), LazyLock::new(|| Kinds::new(true))];
    let is_suited = |combo: &Combo| combo.hand.suits().iter().any(|ranks| ranks.count_ones() >= 2);
    let kinds = &KINDS[usize::from(table.seats.iter().flatten().any(is_suited))];
    let listed = (!table.board.is_empty()).then(|| Listed::new(table.board, table.live));
    let (mut tuples, job_size) =
        (Tuples { table, chosen: vec![0], count: 0 }, (4e6 / cost_of_tuple(table)).ceil() as usize);
    let mut total = Tally::new(table.seats.len());
    let Ok(()) = corpus::in_order::<_, (Tally, f64), Infallible>(
        table.threads,
        |_| tuples.next_job(job_size),
        |(job, share_done), result| {
            let mut player = Player::new(table);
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
            report_progress(listener, *share_done);
            Ok(())
        },
    );
    (total, tuples.count)
}

/// A hand for each seat, and none for seats that are not there.
struct Tuple {
    hands: [Hand; MOST_SEATS],
    weight: f64,
}

/// A depth-first walk over the seats' hands.
struct Tuples<'a> {
    table: &'a Table,
    /// The place in each range, down to the one in hand.
    chosen: Vec<usize>,
    count: u64,
}

impl Tuples<'_> {
    /// Up to `most` tuples, and the share of the walk then done.
    fn next_job(&mut self, most: usize) -> Option<(Vec<Tuple>, f64)> {
        const MOST_STEPS: usize = 1 << 20;
        let (seats, mut job) = (&self.table.seats, Vec::new());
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
        for ((hand, range), &place) in tuple.hands.iter_mut().zip(&self.table.seats).zip(&self.chosen) {
            (*hand, tuple.weight) = (range[place].hand, tuple.weight * range[place].weight);
        }
        self.count += 1;
        tuple.weight *= self.table.symmetry.stands_for(&tuple.hands[..self.chosen.len()])? as f64;
        Some(tuple)
    }
}

/// Plays tuples against boards. The board is the first columns, and each seat's cards follow.
struct Player<'a> {
    table: &'a Table,
    showdowns: Showdowns,
    tally: Tally,
}

impl<'a> Player<'a> {
    fn new(table: &'a Table) -> Player<'a> {
        let mut cards = BOARD;
        let seats = table.holes().map(|hole| {
            cards += hole;
            Seat { hole: cards - hole..cards, board: 0..BOARD }
        });
        let seats = seats.collect();
        Player { table, showdowns: Showdowns::new(cards, seats), tally: Tally::new(table.seats.len()) }
    }

    fn left(&self, tuple: &Tuple) -> Hand {
        tuple.hands.iter().fold(self.table.live, |left, &hand| left - hand)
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
        let Player { table, showdowns, tally } = self;
        for (column, card) in
            showdowns.columns[BOARD..].iter_mut().zip(tuple.hands.iter().flat_map(|hand| hand.by_suit()))
        {
            column.fill(card.id() ^ as_clubs);
        }
        // Whole numbers first, and two sets of them, so that one row's sum need not wait for the last's.
        let mut by_winners = vec![[0; 2]; tally.by_winners.len()];
        let mut by_tier = [[[0; 2]; TIERS]; MOST_SEATS];
        for (board, weights) in boards.0.iter().zip(weights.chunks(ROWS)) {
            showdowns.columns[..BOARD].copy_from_slice(board);
            showdowns.play(table, weights.len());
            add_up(&mut by_winners, &showdowns.winners, weights, |winners| winners as usize);
            for (sums, scores) in by_tier.iter_mut().zip(&showdowns.scores) {
                add_up(sums, &scores.0, weights, |score| (u32::from(score) >> TIER_SHIFT) as usize % TIERS);
            }
        }
        let weighted = |[even, odd]: [u32; 2]| tuple.weight * f64::from(even + odd);
        tally.by_winners.iter_mut().zip(by_winners).for_each(|(total, sums)| *total += weighted(sums));
        for (totals, by_tier) in tally.categories.iter_mut().zip(&by_tier) {
            Category::ALL.into_iter().for_each(|category| {
                totals[category as usize] += weighted(by_tier[usize::from(table.rules.tier(category))])
            });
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
