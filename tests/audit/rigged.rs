//! Rigged tables fail, with a finding that names what was done.

use croupier::{Game, Rules, Seating};
use itertools::Itertools;

use super::dealer::{Deck, audit, table};
use super::rigs::*;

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
        "Position ",
    );
    assert_named(table(Game::HOLDEM, 6), swaps_with_any_position, 1.0);
}
