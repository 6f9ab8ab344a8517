//! Tricky deals catch faulty evaluators.

mod evaluator;

use croupier::{Game, Seating};
use evaluator::Evaluator;
use itertools::Itertools;

use crate::common::{seated, tables, tricky_rows};
use crate::reference::games;

const LINES: usize = 5_000;
/// A fault that is caught so often is missed by about one seed in 20,000 or fewer.
const LEAST_CATCHES: usize = 10;

const OF_FIVE: &[&str] = &[
    "no wheel",
    "no broadway",
    "round the corner",
    "the wheel is ace high",
    "a span of four is a straight",
    "four make a flush",
    "no steel wheel",
    "straight flushes all tie",
    "quads beat a straight flush",
    "the pair of a full house first",
    "a flush is its top card",
    "the lower pair first",
    "no kicker of two pairs",
    "two kickers of a pair",
    "four high cards",
    "ranks are summed",
    "the first of equals wins",
];
/// In Omaha no two flushes have the same four top cards.
const OF_FLUSHES: &[&str] = &["four cards of a flush"];
const OF_SEVEN: &[&str] = &[
    "a pair breaks a straight",
    "the lowest of a long straight",
    "a flush is just five",
    "a straight and a flush",
    "only the top five suited",
    "only the best straight is suited",
    "the top of any straight",
    "two sets are no full house",
    "the lower of two sets",
    "two pairs beside a set",
    "a straight is found before a flush",
    "every suited card counts",
    "the lowest five suited",
    "a flush takes any high cards",
    "three pairs are one",
    "the third pair is no kicker",
    "the third pair is the kicker",
    "the lowest two of three pairs",
    "four kickers of a pair",
    "six high cards",
];
/// These need a rank that two seats hold three times, which only a board allows.
const OF_BOARDS: &[&str] =
    &["no pair of a full house", "one kicker of a set", "unused hole cards break ties"];
const OF_HOLDEM: &[&str] = &[
    "no kicker of quads",
    "the kicker of quads is single",
    "the kicker of quads is the next group",
    "the lower pair fills",
    "kickers come from the hole",
    "the board cannot play",
];
const OF_OMAHA: &[&str] = &[
    "one hole card may play",
    "three hole cards may play",
    "four hole cards may play",
    "the board may play",
    "one hole card makes a flush",
    "the last hole card is forgotten",
];
const OF_LOWS: &[&str] = &[
    "the ace is high in a low",
    "a flush spoils a low",
    "a straight spoils a low",
    "lows are compared from the bottom",
];
const OF_RAZZ: &[&str] =
    &["a pair is compared by its top card", "a set beats two pairs", "the five lowest cards play"];
const OF_HI_LO: &[&str] = &[
    "a nine qualifies",
    "an eight does not qualify",
    "a pair qualifies",
    "lows are summed",
    "four cards of a low",
    "the high hand's cards play",
    "no quartering",
    "a winner of the high takes no low",
];
const COUNTERFEITS: &[&str] =
    &["any five make a low", "the two lowest hole cards play", "the three lowest of the board play"];

fn catches(game: Game, seats: usize, faults: &[&[&str]]) {
    let table = game.seating(seats, None).unwrap();
    let ids = tricky_rows(table, seats as u64, LINES);
    let deals = ids.chunks(table.cards()).map(|row| seated(table, row)).collect_vec();
    let right = deals
        .iter()
        .map(|(holes, board)| games::winners(game.name(), game.rules().name(), holes, board))
        .collect_vec();
    let caught = |fault| {
        let evaluator = Evaluator { game: game.name(), fault };
        let wrong = deals
            .iter()
            .zip(&right)
            .filter(|((holes, board), right)| evaluator.winners(holes, board) != **right);
        wrong.take(LEAST_CATCHES).count()
    };
    assert_eq!(caught(""), 0, "with no fault, it is right");
    let rare = faults
        .concat()
        .into_iter()
        .map(|fault| (fault, caught(fault)))
        .filter(|&(_, count)| count < LEAST_CATCHES);
    assert_eq!(rare.collect_vec(), [], "in {game} with {seats} seats");
}

#[test]
fn in_holdem() {
    catches(Game::HOLDEM, 2, &[OF_FIVE, OF_FLUSHES, OF_SEVEN, OF_BOARDS, OF_HOLDEM]);
}

#[test]
fn at_a_full_table() {
    catches(
        Game::HOLDEM,
        9,
        &[OF_FIVE, OF_FLUSHES, OF_SEVEN, OF_BOARDS, OF_HOLDEM, &["a pot splits two ways at most"]],
    );
}

#[test]
fn in_stud() {
    catches(Game::STUD, 2, &[OF_FIVE, OF_FLUSHES, OF_SEVEN]);
}

#[test]
fn in_draw() {
    catches(Game::DRAW, 2, &[OF_FIVE, OF_FLUSHES]);
}

#[test]
fn in_omaha() {
    catches(Game::OMAHA, 2, &[OF_FIVE, OF_BOARDS, OF_OMAHA]);
}

#[test]
fn in_razz() {
    catches(Game::RAZZ, 2, &[OF_LOWS, OF_RAZZ]);
}

#[test]
fn in_omaha_hi_lo() {
    catches(Game::OMAHA_HI_LO, 2, &[OF_LOWS, OF_HI_LO, COUNTERFEITS, OF_OMAHA]);
}

#[test]
fn in_stud_hi_lo() {
    catches(Game::STUD_HI_LO, 2, &[OF_LOWS, OF_HI_LO, OF_SEVEN, &["the five lowest cards play"]]);
}

/// With one seat, a fault shows as two hands in the wrong order.
#[test]
fn for_one_seat() {
    for (game, faults) in [
        (Game::HOLDEM, [OF_FIVE, OF_FLUSHES, OF_SEVEN, OF_HOLDEM].concat()),
        (Game::STUD, [OF_FIVE, OF_FLUSHES, OF_SEVEN, &OF_HOLDEM[..4]].concat()),
    ] {
        let table = game.seating(1, None).unwrap();
        let ids = tricky_rows(table, 1, LINES);
        let worths = |fault| {
            ids.chunks(7)
                .map(|row| {
                    Evaluator { game: game.name(), fault }.high(&row[..table.hole], &row[table.hole..])
                })
                .collect_vec()
        };
        for &fault in faults.iter().filter(|&&fault| fault != "the first of equals wins") {
            let pairs = worths("").into_iter().zip(worths(fault)).sorted().collect_vec();
            assert!(
                pairs.windows(2).any(|two| two[0].0.cmp(&two[1].0) != two[0].1.cmp(&two[1].1)),
                "{game}: {fault}"
            );
        }
    }
}

#[test]
#[ignore = "exhaustive"]
fn every_table_can_be_dealt_from_any_deal_on() {
    let is_full = |table: &Seating| table.game.seating(table.seats + 1, Some(table.board)).is_err();
    for table in (1..=23).flat_map(tables).filter(|table| table.seats <= 2 || is_full(table)) {
        let (ids, lowest) = (tricky_rows(table, 7, 100), crate::common::deck(table.game.rules()).start);
        assert!(
            ids.chunks(table.cards())
                .all(|row| row.iter().all_unique() && row.iter().all(|id| (lowest..52).contains(id))),
            "{table:?}"
        );
        let alone = croupier::Dealer::tricky_for(table, 7).unwrap().deal(99).unwrap();
        assert!(alone.iter().map(|card| card.id()).eq(ids[99 * table.cards()..].iter().copied()));
    }
}
