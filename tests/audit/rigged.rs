//! Rigged tables fail, with a finding that names what was done.

use croupier::{Auditor, Category, Game, Rules, Seating};
use itertools::Itertools;

use super::dealer::{Deck, audit, table};

/// What is done to a deal, and the words that name it.
#[derive(Clone, Copy)]
struct Rig(fn(&mut Deck), &'static str);

const RIVER_PAIRS: Rig = Rig(|deck| pair(deck, deck.board(4), 0), "The river pairs a card of seat 1 ");
const TURN_PAIRS: Rig = Rig(|deck| pair(deck, deck.board(3), 1), "The turn pairs a card of seat 2 ");
const RIVER_PAIRS_ANYONE: Rig = Rig(
    |deck| {
        let seat = deck.random.usize(..deck.table.seats);
        pair(deck, deck.board(4), seat)
    },
    "The river pairs ",
);
const FLUSH_DRAWS: Rig =
    Rig(|deck| complete(deck, 0, Category::Flush), "The river completes a flush draw of seat 1 ");
const STRAIGHT_DRAWS: Rig =
    Rig(|deck| complete(deck, 1, Category::Straight), "The river completes a straight draw of seat 2 ");
const BEHIND_HITS: Rig = Rig(
    |deck| {
        let ahead = deck.leaders(4);
        deck.redeal(&[deck.board(4)], |deck| deck.leaders(5).iter().all(|seat| !ahead.contains(seat)))
    },
    "The river puts a hand that was behind into the lead ",
);
const AHEAD_HOLDS: Rig = Rig(
    |deck| {
        let ahead = deck.leaders(4);
        deck.redeal(&[deck.board(4)], |deck| deck.leaders(5).iter().any(|seat| ahead.contains(seat)))
    },
    "The river puts a hand that was behind into the lead ",
);
const BETTER_HOLE: Rig =
    Rig(|deck| deck.redeal(&[0, 1], |deck| is_strong(deck.hole(0))), "Seat 1's hole cards ");
const HIGHER_HOLE: Rig = Rig(
    |deck| {
        let undealt = deck.random.usize(deck.table.cards()..deck.ids.len());
        if deck.ids[undealt] > deck.ids[2] {
            deck.ids.swap(2, undealt);
        }
    },
    "Seat 2's hole cards ",
);
const KEPT_FROM_WINNING: Rig =
    Rig(|deck| deck.redeal(&[deck.board(4)], |deck| !deck.leaders(5).contains(&1)), "The river leaves seat ");
const WINNING_HAND_MOVED: Rig = Rig(
    |deck| {
        let (winner, hole) = (deck.leaders(deck.table.board)[0], deck.table.hole);
        (0..hole).for_each(|card| deck.ids.swap(card, winner * hole + card));
    },
    "Seat 1 wins ",
);
const ACTION_FLOPS: Rig = Rig(
    |deck| {
        let flop = [0, 1, 2].map(|card| deck.board(card));
        let is_hit = |deck: &Deck, seat| flop.iter().any(|&card| pairs(deck, card, seat));
        deck.redeal(&flop, |deck| (0..deck.table.seats).filter(|&seat| is_hit(deck, seat)).count() > 1)
    },
    "The flop pairs cards of two seats at once ",
);
const COOLERS: Rig = Rig(
    |deck| {
        let mut seats = (0..deck.table.seats).collect_vec();
        deck.random.shuffle(&mut seats);
        for &seat in &seats[..2] {
            let is_big_pair = |deck: &Deck| matches!(*deck.hole(seat), [a, b] if a / 4 == b / 4 && a >= 32);
            deck.redeal(&[2 * seat, 2 * seat + 1], is_big_pair);
        }
    },
    "In one deal, two seats' hole cards ",
);

fn pairs(deck: &Deck, position: usize, seat: usize) -> bool {
    deck.hole(seat).iter().any(|id| id / 4 == deck.ids[position] / 4)
}

fn pair(deck: &mut Deck, position: usize, seat: usize) {
    deck.redeal(&[position], |deck| pairs(deck, position, seat));
}

fn complete(deck: &mut Deck, seat: usize, category: Category) {
    deck.redeal(&[deck.board(4)], |deck| deck.score(seat, 5).category() == category);
}

fn is_strong(hole: &[u8]) -> bool {
    hole[0] / 4 == hole[1] / 4 || hole[0].min(hole[1]) >= 32
}

#[track_caller]
fn assert_named(table: Seating, Rig(cheat, words): Rig, share: f64) -> String {
    let audit = audit(table, &Deck::new(table, 31).rows(50_000, share, cheat));
    let finding = audit.finding.unwrap_or_default();
    assert!(
        !audit.passed && finding.starts_with(words),
        "{} seats, {share} of deals: {finding}",
        table.seats
    );
    finding
}

#[track_caller]
fn assert_named_at_any_table(rig: Rig, shares: &[f64]) {
    for (seats, &share) in [2, 6, 9].into_iter().cartesian_product(shares) {
        assert_named(table(Game::HOLDEM, seats), rig, share);
    }
}

#[test]
fn the_river_pairs_a_seats_card() {
    assert_named_at_any_table(RIVER_PAIRS, &[0.02, 1.0]);
    // A fair river pairs 11.5% of seats, so a fifth of the rest is 153% more.
    let finding = assert_named(table(Game::HOLDEM, 2), RIVER_PAIRS, 0.2);
    let excess = finding.strip_prefix(RIVER_PAIRS.1).unwrap().strip_suffix("% too often").unwrap();
    assert!((140..166).contains(&excess.parse::<u32>().unwrap()), "{finding}");
}

#[test]
fn a_seats_flush_draws_come_in() {
    assert_named_at_any_table(FLUSH_DRAWS, &[0.1, 1.0]);
}

#[test]
fn the_hand_that_is_behind_gets_its_card() {
    assert_named_at_any_table(BEHIND_HITS, &[0.02, 0.2]);
}

#[test]
fn one_seat_is_dealt_better_hole_cards() {
    assert_named_at_any_table(BETTER_HOLE, &[0.02, 1.0]);
    assert_named_at_any_table(HIGHER_HOLE, &[0.2]);
}

#[test]
fn other_streets_and_draws() {
    assert_named_at_any_table(TURN_PAIRS, &[0.02]);
    assert_named_at_any_table(RIVER_PAIRS_ANYONE, &[0.1]);
    assert_named_at_any_table(STRAIGHT_DRAWS, &[0.1]);
    assert!(assert_named(table(Game::HOLDEM, 6), AHEAD_HOLDS, 0.1).ends_with("too seldom"));
}

#[test]
fn a_seat_is_helped_or_kept_from_winning() {
    assert_named_at_any_table(WINNING_HAND_MOVED, &[0.05]);
    assert_named(table(Game::DRAW, 5), WINNING_HAND_MOVED, 0.02);
    let finding = assert_named(table(Game::HOLDEM, 6), KEPT_FROM_WINNING, 0.1);
    assert!(finding.contains("seat 2 ahead") && finding.ends_with("too seldom"), "{finding}");
}

#[test]
fn action_flops_and_coolers() {
    assert_named_at_any_table(ACTION_FLOPS, &[0.1]);
    assert_named_at_any_table(COOLERS, &[0.01]);
}

#[test]
fn other_games() {
    for game in [Game::OMAHA, Game::OMAHA_HI_LO, Game::HOLDEM.under(Rules::ShortDeck).unwrap()] {
        for (rig, share) in [(RIVER_PAIRS, 0.03), (FLUSH_DRAWS, 0.2), (BEHIND_HITS, 0.05)] {
            assert_named(table(game, 4), rig, share);
        }
    }
    let seventh_pairs = Rig(
        |deck| deck.redeal(&[13], |deck| deck.hole(1)[..6].iter().any(|id| id / 4 == deck.ids[13] / 4)),
        "Seventh street pairs a card of seat 2 ",
    );
    let low_river = Rig(
        |deck| {
            let has_low = |deck: &Deck| {
                let cards = [deck.hole(0), &deck.ids[deck.board(0)..][..5]].map(croupier::Hand::from_ids);
                deck.table
                    .game
                    .score_low(cards[0].clone().unwrap(), cards[1].clone().unwrap())
                    .unwrap()
                    .is_some()
            };
            deck.redeal(&[deck.board(4)], has_low)
        },
        "The river leaves seat 1 ahead for the low ",
    );
    for game in [Game::STUD, Game::RAZZ, Game::STUD_HI_LO] {
        assert_named(table(game, 4), seventh_pairs, 0.05);
    }
    assert_named(table(Game::OMAHA_HI_LO, 2), low_river, 0.2);
    assert_named(table(Game::HOLDEM, 1), FLUSH_DRAWS, 0.2);
}

#[test]
fn a_faulty_shuffle_is_not_blamed_on_a_seat() {
    let swaps_with_any_position = Rig(
        |deck| {
            deck.ids.sort();
            (0..52).for_each(|at| deck.ids.swap(at, deck.random.usize(..52)));
        },
        "",
    );
    assert!(assert_named(table(Game::HOLDEM, 6), swaps_with_any_position, 1.0).contains("Position "));
}

/// The manual's table.
#[test]
#[ignore = "a measurement, which takes minutes"]
fn sizes_at_which_faults_show() {
    let faults = [
        ("river pairs seat 1", RIVER_PAIRS, [0.02, 0.005]),
        ("river pairs any seat", RIVER_PAIRS_ANYONE, [0.1, 0.02]),
        ("flush draws", FLUSH_DRAWS, [1.0, 0.1]),
        ("behind hits", BEHIND_HITS, [0.05, 0.02]),
        ("better hole cards", BETTER_HOLE, [0.1, 0.02]),
        ("kept from winning", KEPT_FROM_WINNING, [1.0, 0.1]),
        ("action flops", ACTION_FLOPS, [0.1, 0.02]),
        ("coolers", COOLERS, [0.01, 0.002]),
    ];
    for (name, Rig(cheat, words), shares) in faults {
        for (share, seats) in shares.into_iter().cartesian_product([2, 6, 9]) {
            let table = table(Game::HOLDEM, seats);
            let mut corpora =
                (0..20).map(|seed| (Deck::new(table, seed), Auditor::seated(table))).collect_vec();
            let sizes =
                [100, 1_000, 10_000, 100_000].into_iter().flat_map(|ten| [2 * ten, 5 * ten, 10 * ten]);
            let found = [0].into_iter().chain(sizes).tuple_windows().find_map(|(dealt, size)| {
                let findings = corpora.iter_mut().filter_map(|(deck, auditor)| {
                    auditor.add(&deck.rows(size - dealt, share, cheat)).unwrap();
                    auditor.report().unwrap().finding
                });
                let named = findings.map(|finding| finding.starts_with(words)).collect_vec();
                (named.len() >= 18).then(|| (size, named.len(), named.iter().filter(|&&is| is).count()))
            });
            println!("{name}, {share} of deals, {seats} seats: (deals, failed of 20, named) {found:?}");
        }
    }
}
