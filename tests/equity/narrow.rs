//! Ranges so narrow, or decks so small, that the seats take each other's cards.

use std::collections::{BTreeMap, BTreeSet};

use croupier::{Equity, Matchup, Rules};
use fastrand::Rng;
use itertools::Itertools;

use super::{HIGH_RULES, assert_matches_brute_force, matchup, range};
use crate::common;
use crate::reference::equity::Seat;

#[track_caller]
fn assert_sample_is_near_exact(matchup: &Matchup, seed: u64) {
    const DEALS: f64 = 20_000.0;
    let shares = |equity: Equity| {
        equity.seats.into_iter().flat_map(|seat| {
            let categories = seat.categories.into_iter().map(|(_, share)| share);
            [seat.equity, seat.win, seat.tie].into_iter().chain(categories)
        })
    };
    let (exact, sample) =
        (matchup.exact().unwrap(), matchup.sample(croupier::Sample::of(DEALS as u64).seed(seed)).unwrap());
    for (exact, sampled) in shares(exact).zip_eq(shares(sample)) {
        // What cannot happen must never be sampled. What is rare may be, a few times.
        let variance = exact * (1.0 - exact);
        let slack = if variance < 1e-12 { 1e-9 } else { 5.0 * (variance / DEALS).sqrt() + 3.0 / DEALS };
        assert!((sampled - exact).abs() < slack, "{sampled} for {exact} in {matchup:?}");
    }
}

#[test]
fn a_range_left_with_one_hand_keeps_its_cards() {
    let sample =
        matchup(Rules::Standard, "AA KK+ AsAh").sample(croupier::Sample::of(1_000_000).seed(1)).unwrap();
    let near = |(seat, equity): (&croupier::SeatEquity, f64)| (seat.equity - equity).abs() < 0.002;
    assert!(sample.seats.iter().zip_eq([0.398, 0.204, 0.398]).all(near), "{sample:?}");

    for (seats, board, dead) in [
        ("AA AK,KQ", "AsAh2c", ""),
        ("AA random", "2c7d9h", "AsAh"),
        ("JJ+ KcKd,AcKc KcQc,KcAd,JhQh AA", "2c7d9h", "AsAh"),
    ] {
        let matchup = matchup(Rules::Standard, seats);
        assert_sample_is_near_exact(&matchup.board(board.parse().unwrap()).dead(dead.parse().unwrap()), 1);
    }
}

struct Case {
    rules: Rules,
    seats: Vec<Seat>,
    board: Vec<u8>,
    dead: Vec<u8>,
    live: Vec<u8>,
}

impl Case {
    fn new(random: &mut Rng) -> Case {
        let (rules, board) = (random.choice(HIGH_RULES).unwrap(), random.choice([0, 3, 4, 5, 5]).unwrap());
        let is_omaha = random.u8(..10) == 0;
        let holes = vec![if is_omaha { random.usize(4..=6) } else { 2 }; random.usize(2..=4)];
        let in_play = if board > 3 && random.bool() {
            common::deck(rules).len() - random.usize(..3)
        } else {
            holes.iter().sum::<usize>() + 5 + random.usize(..4)
        };
        let mut live = common::rich_cards(random, rules, in_play);
        let dead = common::deck(rules).filter(|id| !live.contains(id)).collect_vec();
        let board = live.split_off(in_play - board);

        // The seats vie for a few live cards, and for some that they cannot have.
        let blocked = board.iter().take(1).chain(dead.iter().take(1));
        let pool = live.iter().take(2 * holes.len() + 2).chain(blocked).copied().collect_vec();
        let mut undealt = &live[..];
        let seats = holes.iter().map(|&hole| match random.u8(..8) {
            _ if is_omaha => vec![(undealt.split_off(..hole).unwrap().to_vec(), 1.0)],
            0 => live.iter().copied().combinations(2).map(|hand| (hand, 1.0)).collect(),
            1 => {
                // As many hands as `random` has beside a seat or two of one hand, but not the same ones.
                let cards = live.len().saturating_sub(2 * random.usize(1..=2)).max(2);
                let hands = live.iter().copied().combinations(2).map(|hand| (hand, 1.0));
                random.choose_multiple(hands, cards * (cards - 1) / 2)
            }
            kind => range(random, &pool, usize::from(kind / 2 + kind / 7), false),
        });
        Case { rules, seats: seats.collect(), board, dead, live }
    }

    fn is_small_enough_for_brute_force(&self) -> bool {
        let tuples: usize = self.seats.iter().map(Vec::len).product();
        tuples * (0..self.left_for_the_board()).combinations(5 - self.board.len()).count() <= 5_000
    }

    fn left_for_the_board(&self) -> usize {
        self.live.len() - self.seats.iter().map(|seat| seat[0].0.len()).sum::<usize>()
    }

    /// What is special about a case that can be dealt.
    fn features(&self) -> BTreeSet<&'static str> {
        let is_weighted = self.seats.iter().any(|seat| !seat.iter().map(|hand| hand.1).all_equal());
        let is_all_given = self.seats.iter().all(|seat| seat.len() == 1);
        let mut features = vec![
            ("weights", is_weighted),
            ("the short deck", self.rules == Rules::ShortDeck),
            ("Omaha", self.seats[0][0].0.len() > 2),
            ("no board", self.board.is_empty()),
            ("single hands, and two cards besides", is_all_given && self.left_for_the_board() == 2),
            ("no card to spare", self.left_for_the_board() == 5 - self.board.len()),
        ];

        let mut seats = self.seats.clone();
        let mut taken = [&self.board[..], &self.dead].concat();
        for cause in ["the board or dead cards", "another seat", "a chain of seats"] {
            let wide = seats.iter().positions(|seat| seat.len() > 1).collect_vec();
            let holds_any = |hand: &[u8], cards: &[u8]| hand.iter().any(|card| cards.contains(card));
            wide.iter().for_each(|&seat| seats[seat].retain(|hand| !holds_any(&hand.0, &taken)));
            let (forced, wide): (Vec<_>, Vec<_>) =
                wide.iter().map(|&seat| &seats[seat]).partition(|seat| seat.len() == 1);
            let forced = forced.iter().flat_map(|seat| seat[0].0.clone()).collect_vec();
            let robbed = wide.iter().filter(|seat| seat.iter().any(|hand| holds_any(&hand.0, &forced)));
            let lengths = robbed.map(|seat| seat.len()).collect_vec();

            taken = seats.iter().filter(|seat| seat.len() == 1).flat_map(|seat| seat[0].0.clone()).collect();
            let pairs = |cards: usize| cards * (cards - 1) / 2;
            features.extend([
                (cause, !lengths.is_empty()),
                ("random beside a forced hand", lengths.contains(&pairs(self.live.len()))),
                ("a range as long as random", lengths.contains(&pairs(1.max(self.live.len() - taken.len())))),
            ]);
        }
        features.into_iter().filter(|feature| feature.1).map(|feature| feature.0).collect()
    }
}

#[test]
fn samples_exact_counts_and_brute_force_agree() {
    let (mut random, mut reached) = (Rng::with_seed(34), BTreeMap::new());
    let cases = std::iter::repeat_with(|| Case::new(&mut random));
    for (case, seed) in cases.filter(Case::is_small_enough_for_brute_force).zip(0..1_000) {
        let features = match assert_matches_brute_force(case.rules, &case.seats, &case.board, &case.dead) {
            Some(matchup) => {
                assert_sample_is_near_exact(&matchup.run(&croupier::Run::new().threads(1)), seed);
                case.features()
            }
            None => ["no deal"].into(),
        };
        features.into_iter().for_each(|feature| *reached.entry(feature).or_insert(0) += 1);
    }
    eprintln!("{reached:?}");
    assert!(reached.len() == 12 && reached.values().all(|&cases| cases >= 5), "{reached:?}");
}
