//! Scores and the comparing kernel against the reference, on every five-card hand.

use std::collections::BTreeMap;

use croupier::internal::{self, Column, ROWS, VectorLevel};
use croupier::{Card, CardError, Hand, Rules, Score};
use itertools::Itertools;

use crate::common::{deck, rich_cards, run};
use crate::reference::ranking::{self as reference, CATEGORIES, Value};

fn score(rules: Rules, cards: &str) -> Score {
    rules.score(cards.parse().unwrap()).unwrap()
}

fn assert_kernel_agrees(rules: Rules, showdowns: &[([u8; 5], [u8; 5], std::cmp::Ordering)]) {
    let mut columns = [Column::default(); 10];
    for batch in showdowns.chunks(ROWS) {
        for (row, (black, white, _)) in batch.iter().enumerate() {
            columns.iter_mut().zip(black.iter().chain(white)).for_each(|(column, &id)| column[row] = id);
        }
        for level in VectorLevel::available() {
            let outcomes = internal::compare(level, rules, &columns, batch.len(), &[]);
            for (row, (black, white, order)) in batch.iter().enumerate() {
                let found = (outcomes.black.contains(row), outcomes.white.contains(row));
                assert_eq!(
                    found,
                    (order.is_gt(), order.is_lt()),
                    "{black:?} {white:?} under {rules} at {level}"
                );
            }
        }
    }
}

fn check_every_hand(rules: Rules, counts: [usize; 9], distinct: usize) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut classes: BTreeMap<Value, (Score, Vec<[u8; 5]>)> = BTreeMap::new();
    for mut cards in deck(rules).array_combinations::<5>() {
        random.shuffle(&mut cards);
        let (value, score) =
            (reference::five(rules.name(), &cards), rules.score(Hand::from_ids(&cards).unwrap()).unwrap());
        assert_eq!(score.category().name(), value.category, "{cards:?}");
        let class = classes.entry(value).or_insert((score, Vec::new()));
        assert_eq!(score, class.0, "{cards:?}");
        class.1.push(cards);
    }
    assert!(
        classes
            .values()
            .tuple_windows()
            .all(|(lower, higher)| Score::default() < lower.0 && lower.0 < higher.0)
    );
    assert_eq!(classes.len(), distinct);
    assert!(classes.values().rev().zip(1..).all(|(class, place)| rules.class(class.0) == Some(place)));
    assert!(classes.values().all(|class| Score::from_bits(class.0.into()) == Some(class.0)));
    let count = |category| {
        classes
            .iter()
            .filter(|(value, _)| value.category == category)
            .map(|(_, class)| class.1.len())
            .sum::<usize>()
    };
    assert_eq!(CATEGORIES.map(count), counts);

    // The kernel compares keys. If each hand ties with the next of its class and the last loses to
    // the first of the next class, from both sides, then its whole order is right.
    let hands = classes
        .values()
        .enumerate()
        .flat_map(|(place, class)| class.1.iter().map(move |&hand| (place, hand)));
    let neighbours =
        hands.tuple_windows().flat_map(|(a, b)| [(a.1, b.1, a.0.cmp(&b.0)), (b.1, a.1, b.0.cmp(&a.0))]);
    assert_kernel_agrees(rules, &neighbours.collect_vec());
}

const ACE_HIGH: [usize; 9] = [1_303_560, 1_098_240, 123_552, 54_912, 9_180, 5_112, 3_744, 624, 36];

#[test]
fn every_hand_under_ace_high() {
    check_every_hand(Rules::AceHigh, ACE_HIGH, 7_462);
}

#[test]
fn every_hand_under_standard() {
    check_every_hand(
        Rules::Standard,
        [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40],
        7_462,
    );
}

#[test]
fn every_hand_under_short_deck() {
    check_every_hand(Rules::ShortDeck, [122_400, 193_536, 36_288, 16_128, 6_120, 480, 1_728, 288, 24], 1_404);
}

#[test]
fn every_hand_under_ace_to_five() {
    check_every_hand(Rules::AceToFive, [1_317_888, 1_098_240, 123_552, 54_912, 0, 0, 3_744, 624, 0], 6_175);
}

#[test]
fn every_hand_under_deuce_to_seven() {
    check_every_hand(Rules::DeuceToSeven, ACE_HIGH, 7_462);
}

#[test]
fn the_kernel_agrees_on_unrelated_hands() {
    let mut random = fastrand::Rng::with_seed(2);
    for &rules in Rules::ALL {
        let mut hand = || <[u8; 5]>::try_from(rich_cards(&mut random, rules, 5)).unwrap();
        let value = |cards: &[u8]| reference::five(rules.name(), cards);
        let showdowns = (0..50_000).map(|_| (hand(), hand())).map(|(a, b)| (a, b, value(&a).cmp(&value(&b))));
        assert_kernel_agrees(rules, &showdowns.collect_vec());
    }
}

/// Users store scores. These are worked out from the documented layout, and must never change.
#[test]
fn the_layout_of_scores_is_pinned() {
    let bits = |tier: u32, groups: u32, others: u32| tier << 26 | groups << 13 | others;
    for (rules, cards, expected) in [
        (Rules::Standard, "7c 5d 4h 3s 2c", bits(1, 0, 0b10_1111)),
        (Rules::Standard, "3c 3d 6h 4s 2c", bits(2, 0b10, 0b1_0101)),
        (Rules::Standard, "3c 3d 4h 4s 2c", bits(3, 0b110, 0b1)),
        (Rules::Standard, "3c 3d 3h 4s 2c", bits(4, 0b10, 0b101)),
        (Rules::Standard, "Ac 5d 4h 3s 2c", bits(5, 0, 0b1000)),
        (Rules::Standard, "7c 5c 4c 3c 2c", bits(6, 0, 0b10_1111)),
        (Rules::Standard, "2c 2d 2h 3s 3c", bits(7, 0b1, 0b10)),
        (Rules::Standard, "2c 2d 2h 2s Ac", bits(9, 0b1, 1 << 12)),
        (Rules::Standard, "As Ks Qs Js Ts", bits(10, 0, 1 << 12)),
        (Rules::AceHigh, "Ac 5d 4h 3s 2c", bits(1, 0, 1 << 12 | 0b1111)),
        (Rules::ShortDeck, "Ac 9d 8h 7s 6c", bits(5, 0, 1 << 7)),
        (Rules::ShortDeck, "Jc 9c 8c 7c 6c", bits(8, 0, 0b10_1111_0000)),
        (Rules::AceToFive, "Ac 5c 4c 3c 2c", !bits(17, 0, 0b1_1111)),
        (Rules::AceToFive, "Ac Ad 4c 3c 2c", !bits(18, 0b1, 0b1110)),
        (Rules::DeuceToSeven, "7c 5d 4h 3s 2c", !bits(1, 0, 0b10_1111)),
    ] {
        assert_eq!(u32::from(score(rules, cards)), expected, "{cards} under {rules}");
    }
}

#[test]
fn ids_and_masks_are_as_documented() {
    for id in 0..52 {
        let card = Card::from_id(id).unwrap();
        assert_eq!(crate::common::name(id).parse(), Ok(card));
        assert_eq!(Hand::from(card).mask(), 1 << (16 * (id % 4) + id / 4));
        assert_eq!(Card::new(card.rank(), card.suit()), card);
    }
}

#[test]
fn what_is_no_hand_has_no_score() {
    let hand = |cards: &str| cards.parse::<Hand>();
    assert_eq!([0, 1 << 26, u32::MAX].map(Score::from_bits), [None; 3]);
    assert_eq!(Rules::ShortDeck.class(score(Rules::Standard, "7c 5d 4h 3s 2c")), None);
    assert_eq!(Hand::from_ids(&[1, 52]), Err(CardError::BadId(52)));
    assert_eq!(Hand::from_mask(1 << 13), Err(CardError::BadMask(1 << 13)));
    assert_eq!(hand("As Kd as"), Err(CardError::Repeated("As".parse().unwrap())));
    assert_eq!(hand("As 1S Kd").unwrap_err().to_string(), "\"1S\" is not a card");
    assert_eq!(Rules::Standard.score(hand("As Ks Qs Js").unwrap()), Err(CardError::HandSize(4)));
    assert_eq!(Rules::Standard.score(hand("AsKsQsJsTs9s8s7s").unwrap()), Err(CardError::HandSize(8)));
    assert_eq!(
        Rules::ShortDeck.score(hand("As Ks Qs Js 5s").unwrap()),
        Err(CardError::NotInDeck("5s".parse().unwrap()))
    );
}

#[test]
fn both_halves_of_an_omaha_hand_must_be_in_the_deck() {
    for (hole, board) in [("5sKdQcJs", "Kh9h7h"), ("AhKdQcJs", "Kh9h5s")] {
        let score = Rules::ShortDeck.score_omaha(hole.parse().unwrap(), board.parse().unwrap());
        assert_eq!(score, Err(CardError::NotInDeck("5s".parse().unwrap())));
    }
}

#[test]
fn a_rank_that_a_description_names_is_no_kicker() {
    for (arguments, expected) in [
        ("KcKd9c9d2c KhKs8c8d3c", "Two pairs, kings and nines beats two pairs, kings and eights"),
        ("KcKd9c9d3c KhKs9h9s2c", "Two pairs, kings and nines, three kicker over two"),
        ("--rules ace-to-five 8c6d4c3d2c 8h7s4h3s2h", "Eight-six low beats eight-seven low"),
        ("--rules ace-to-five 8c6d4c3d2c 8h6s5h3s2h", "Eight-six low, four kicker under five"),
    ] {
        assert_eq!(run(&format!("judge --explain {arguments}")).done(), format!("Black wins. {expected}\n"));
    }
    assert_eq!(format!("{:?}", score(Rules::Standard, "As Ks Qs Js Ts")), "Score(0x28001000: Royal flush)");
}
