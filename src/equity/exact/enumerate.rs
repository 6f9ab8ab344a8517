//! Computes exact equity for any seats by enumeration. Each tuple (one hand per seat), up to suit isomorphism, is
//! played against each board.

use croupier_core::cards::{Hand, binomial};
use croupier_core::game::Choice;
use croupier_core::kernels::{Batch, Column, ROWS, Showdowns};
use croupier_core::ranking::{Category, TIER_SHIFT};

use super::pair_scores::{PairScores, best_of};
use super::runouts::{BoardKinds, Boards, ListedBoards, copies};
use super::tuples::{Tuple, Tuples};
use crate::dealing::Combo;
use crate::equity::Each;
use crate::equity::spot::{MOST_SEATS, Spot};
use crate::equity::tally::{Tally, each_outcome};
use crate::ranges::is_omaha;
use crate::run::Cancelled;

// The costs below are nanoseconds on one thread, rounded from runs with AVX2. They only decide which exact method runs
// and whether a matchup is quick. They are fixed so that every machine makes the same choice.
/// The cost of scoring a hold'em hand and tallying it.
const SCORE_HAND: f64 = 4.0;
/// The cost of scoring one pair of Omaha hole cards with the board's ten triples.
const SCORE_PAIR: f64 = 6.0;
/// The cost of taking an Omaha hand's score from [`PairScores`] and tallying it.
const LOOK_UP_OMAHA_HAND: f64 = 6.0;
/// The cost of trying one hand for one seat.
const STEP: f64 = 8.0;
/// The cost of reaching a tuple and checking whether it is suit-isomorphic to another.
const WALK_TUPLE: f64 = 30.0;
/// The target length of a job: long enough that threads seldom synchronise, and short enough to cancel promptly.
const JOB: f64 = 4e6;
/// The approximate number of board kinds that a tuple is played against before the flop. See [`BoardKinds`].
const KINDS_OF_BOARD: f64 = 70_000.0;
/// Setting up a tuple costs about as much as one more vector of boards.
const SET_UP_BOARDS: f64 = 64.0;

/// Returns how many times slower scoring is in this game. It is slower if every five of seven cards must be tried.
pub fn scoring_cost_factor(spot: &Spot) -> f64 {
    if spot.game.choice() == Choice::AnyFive { 4.0 } else { 1.0 }
}

pub fn cost_of_deal(spot: &Spot) -> f64 {
    let seat = |(known, unknown)| match spot.game.choice() {
        Choice::TwoAndThree => SCORE_PAIR * binomial(known + unknown, 2) as f64,
        _ => SCORE_HAND * scoring_cost_factor(spot),
    };
    spot.holes().zip(spot.unknown.iter().copied()).map(seat).sum()
}

fn cost_of_tuple(spot: &Spot) -> f64 {
    match spot.board.is_empty() {
        true if is_omaha(spot.game) => KINDS_OF_BOARD * spot.seats.len() as f64 * LOOK_UP_OMAHA_HAND,
        true => KINDS_OF_BOARD * cost_of_deal(spot),
        false => (spot.runouts() as f64 + SET_UP_BOARDS) * cost_of_deal(spot),
    }
}

fn tuples(spot: &Spot) -> Tuples<'_> {
    Tuples::new(spot.seats.iter().map(Vec::as_slice))
}

/// Estimates the time that `run` takes, in nanoseconds.
pub fn cost(spot: &Spot) -> f64 {
    let [tuples, steps] = tuples(spot).expected();
    steps * STEP + tuples * (WALK_TUPLE + cost_of_tuple(spot) / spot.symmetry.size() as f64)
}

/// Returns the tally, and the number of ways to give every seat a hand.
pub fn run(spot: &Spot) -> Result<(Tally, u64), Cancelled> {
    let is_suited = |combo: &Combo| combo.hand.suits().iter().any(|ranks| ranks.count_ones() >= 2);
    let kinds = if spot.seats.iter().flatten().any(is_suited) {
        BoardKinds::all()
    } else {
        BoardKinds::for_unsuited_hands()
    };
    let listed = (!spot.board.is_empty()).then(|| ListedBoards::new(spot.board, spot.live));
    let (mut tuples, job_size) = (tuples(spot), (JOB / cost_of_tuple(spot)).ceil() as usize);
    let first_of_its_kind = |tuple: Tuple| {
        let alike = spot.symmetry.orbit_size(&tuple.hands[..spot.seats.len()])?;
        Some(Tuple { weight: tuple.weight * alike as f64, ..tuple })
    };
    let pair_scores = is_omaha(spot.game)
        .then(|| [&kinds.plain_boards, &kinds.suited_boards].map(|boards| PairScores::new(spot, boards)));
    let mut total = Tally::new(spot);
    spot.run.in_order::<_, (Tally, f64), Cancelled>(
        std::iter::from_fn(|| Some((tuples.next_batch(job_size, first_of_its_kind)?, tuples.share_done()))),
        |(job, share_done), result| {
            let mut player = TuplePlayer::new(spot);
            for tuple in job {
                match &listed {
                    Some(listed) => player.after_the_flop(&tuple, listed),
                    None => player.before_the_flop(&tuple, kinds, pair_scores.as_ref()),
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

/// Plays tuples against boards. A row may hold a card twice, if it only represents a kind of deal or has weight 0.
struct TuplePlayer<'a> {
    spot: &'a Spot,
    columns: Vec<Column>,
    showdowns: Showdowns,
    tally: Tally,
}

impl<'a> TuplePlayer<'a> {
    fn new(spot: &'a Spot) -> TuplePlayer<'a> {
        let columns = vec![Column::default(); spot.seating.cards()];
        TuplePlayer { spot, columns, showdowns: Showdowns::default(), tally: Tally::new(spot) }
    }

    fn after_the_flop(&mut self, tuple: &Tuple, listed: &ListedBoards) {
        let mut weights = Vec::new();
        listed.weigh(self.spot.live - tuple.cards(), &mut weights);
        self.play(tuple, 0, &listed.boards, None, &weights);
    }

    fn before_the_flop(&mut self, tuple: &Tuple, kinds: &BoardKinds, pairs: Option<&[PairScores<'_>; 2]>) {
        let (left, mut plain, mut suited) = (self.spot.live - tuple.cards(), Vec::new(), Vec::new());
        kinds.weigh_plain(copies(left), &mut plain);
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
            self.play(tuple, suit as u8, &kinds.suited_boards, pairs.map(|[_, suited]| suited), &suited);
        }
        self.play(tuple, 0, &kinds.plain_boards, pairs.map(|[plain, _]| plain), &plain);
    }

    /// Plays `tuple` against `boards`, with the seats' suits permuted so that the suit `as_clubs` becomes clubs.
    fn play(
        &mut self,
        tuple: &Tuple,
        as_clubs: u8,
        boards: &Boards,
        pairs: Option<&PairScores<'_>>,
        weights: &[u32],
    ) {
        if weights.is_empty() {
            return;
        }
        let TuplePlayer { spot, columns, showdowns, tally } = self;
        for (column, card) in columns.iter_mut().zip(tuple.hands.iter().flat_map(|hand| hand.by_suit())) {
            column.fill(card.id() ^ as_clubs);
        }
        // Sum in integers first. Even and odd rows have separate sums, so that no add waits for the previous one.
        let mut outcomes = vec![[0; 2]; tally.outcomes.len()];
        let mut by_tier = [[[0; 2]; TIERS]; MOST_SEATS];
        let hands = tuple.hands[..spot.seats.len()].iter();
        let pairs = pairs.map(|pairs| hands.map(|&hand| pairs.of(hand, as_clubs)).collect::<Vec<_>>());
        for (number, (board, weights)) in boards.0.iter().zip(weights.chunks(ROWS)).enumerate() {
            columns[spot.seating.board_places()].copy_from_slice(board);
            let batch = Batch {
                seating: spot.seating,
                columns,
                rows: weights.len(),
                level: spot.level,
                upcoming: &[],
            };
            let showdowns = match &pairs {
                Some(seats) => showdowns.play_with(
                    &batch,
                    #[inline(always)]
                    |half, seat, scores| best_of(&seats[seat][half], number, scores),
                ),
                None => showdowns.play(&batch),
            };
            each_outcome(&batch, showdowns, |places| {
                add_up(&mut outcomes, places, weights, |place| place as usize);
                if spot.each == Some(Each::Card) {
                    let weights = weights.iter().map(|&weight| tuple.weight * f64::from(weight));
                    tally.add_to_cards(&board[spot.board.len()..], places, weights);
                }
            });
            for (sums, scores) in by_tier.iter_mut().zip(showdowns.score_columns()) {
                add_up(sums, &scores.0, weights, |score| (u32::from(score) >> TIER_SHIFT) as usize % TIERS);
            }
        }
        let weighted = |[even, odd]: [u32; 2]| tuple.weight * f64::from(even + odd);
        tally.outcomes.iter_mut().zip(&outcomes).for_each(|(total, &sums)| *total += weighted(sums));
        if spot.each == Some(Each::Hand) {
            tally.add_to_hand(spot.number_of(tuple.hands[0]), outcomes.into_iter().map(weighted).enumerate());
        }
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
