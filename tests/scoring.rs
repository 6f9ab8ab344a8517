//! Batches, at every vector level, against the one-hand path and the reference.

use std::collections::BTreeMap;

use croupier::internal::VectorLevel;
use croupier::{BatchError, Card, CardError, Category, Hand, Rules, Score};
use itertools::{Itertools, iproduct};

use crate::common::{deck, rich_cards};
use crate::reference::ranking as reference;

fn hand(ids: &[u8]) -> Hand {
    Hand::from_ids(ids).unwrap()
}

/// The scores of rows of ids, which every way of scoring them must give.
fn scores_by_every_way(rules: Rules, ids: &[u8], hole: usize, board: Option<usize>) -> Vec<Score> {
    let rows = || ids.chunks(hole + board.unwrap_or(0));
    let (holes, boards): (Vec<_>, Vec<_>) =
        rows().map(|row| (hand(&row[..hole]), hand(&row[hole..]))).unzip();
    let one_by_one = |(&hole, &board): (&Hand, &Hand)| {
        if board.is_empty() { rules.score(hole) } else { rules.score_omaha(hole, board) }.unwrap()
    };
    let expected = holes.iter().zip(&boards).map(one_by_one).collect_vec();
    assert!(board.is_some() || rows().zip(&expected).all(|(row, &score)| rules.score_ids(row) == Ok(score)));

    for level in VectorLevel::available() {
        let (mut from_ids, mut from_masks) =
            (vec![Score::default(); expected.len()], vec![Score::default(); expected.len()]);
        level.score_ids(rules, ids, hole, board, &mut from_ids).unwrap();
        match board {
            None => level.score_masks(rules, bytemuck::cast_slice(&holes), &mut from_masks).unwrap(),
            Some(_) => level.score_omaha(rules, &holes, &boards, &mut from_masks).unwrap(),
        }
        for found in [from_ids, from_masks] {
            let wrong = found.iter().zip(&expected).position(|(found, expected)| found != expected);
            assert_eq!(
                wrong.map(|row| (holes[row], boards[row], found[row], expected[row])),
                None,
                "under {rules} at {level}"
            );
        }
    }
    expected
}

/// How many of all the hands of a size are in each category, and how many values they have.
fn census<const CARDS: usize>(rules: Rules) -> ([u64; 9], usize) {
    let mut values = BTreeMap::new();
    let mut hands = deck(rules).array_combinations::<CARDS>();
    for turn in 0.. {
        let mut rows = hands.by_ref().take(20_000).collect_vec();
        if rows.is_empty() {
            break;
        }
        // The kernels must not count on the cards being in order.
        rows.iter_mut().for_each(|row| row.rotate_left(turn % CARDS));
        for (count, score) in
            scores_by_every_way(rules, rows.as_flattened(), CARDS, None).into_iter().dedup_with_count()
        {
            *values.entry(score).or_insert(0) += count as u64;
        }
    }
    let count = |category| {
        values.iter().filter(|(score, _)| score.category() == category).map(|(_, count)| count).sum()
    };
    (Category::ALL.map(count), values.len())
}

#[test]
#[ignore = "exhaustive"]
fn every_seven_card_hand() {
    let counts =
        [23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020, 4_047_644, 3_473_184, 224_848, 41_584];
    assert_eq!(census::<7>(Rules::Standard), (counts, 4_824));
}

#[test]
fn every_six_card_hand() {
    let counts = [6_612_900, 9_730_740, 2_532_816, 732_160, 361_620, 205_792, 165_984, 14_664, 1_844];
    assert_eq!(census::<6>(Rules::Standard), (counts, 6_075));
}

#[test]
fn every_short_deck_hand() {
    let counts = [233_100, 2_316_600, 3_157_056, 607_200, 1_169_940, 175_560, 633_024, 44_640, 10_560];
    assert_eq!(census::<7>(Rules::ShortDeck), (counts, 752));
}

/// The one-hand path meets the reference on these same hands in `ranking.rs`.
#[test]
fn every_five_card_hand_under_every_rule_set() {
    assert_eq!(
        Rules::ALL.iter().map(|&rules| census::<5>(rules).1).collect_vec(),
        [7_462, 7_462, 1_404, 6_175, 7_462]
    );
}

#[test]
fn samples_rich_in_rare_hands_agree_with_the_reference() {
    let mut random = fastrand::Rng::with_seed(3);
    let shapes = [(5, None), (6, None), (7, None)].into_iter().chain(iproduct!(4..=6, (3..=5).map(Some)));
    for (&rules, (hole, board)) in iproduct!(Rules::ALL, shapes) {
        let width = hole + board.unwrap_or(0);
        let ids = (0..if board.is_some() { 2_001 } else { 20_001 })
            .flat_map(|_| rich_cards(&mut random, rules, width))
            .collect_vec();
        for (row, score) in ids.chunks(width).zip(scores_by_every_way(rules, &ids, hole, board)) {
            let (hole, board) = row.split_at(hole);
            let five = if board.is_empty() {
                rules.best_five(hand(hole))
            } else {
                rules.best_five_omaha(hand(hole), hand(board))
            };
            let five = five.unwrap().map(Card::id);
            assert_eq!(
                reference::five(rules.name(), &five),
                reference::seat(rules.name(), hole, board),
                "{row:?} under {rules}"
            );
            assert_eq!(rules.score_ids(&five), Ok(score), "{row:?} under {rules}");
            let from = |cards: &[u8]| five.iter().filter(|id| cards.contains(id)).count();
            assert_eq!((from(hole), from(board)), if board.is_empty() { (5, 0) } else { (2, 3) });
        }
    }
}

#[test]
fn masks_of_mixed_sizes_and_batches_of_every_length() {
    let mut random = fastrand::Rng::with_seed(4);
    for (&rules, length) in iproduct!(Rules::ALL, 0..140) {
        let hands = (0..length)
            .map(|_| random.usize(5..=7))
            .collect_vec()
            .into_iter()
            .map(|size| hand(&rich_cards(&mut random, rules, size)))
            .collect_vec();
        for level in VectorLevel::available() {
            let mut scores = vec![Score::default(); length];
            level.score_masks(rules, bytemuck::cast_slice(&hands), &mut scores).unwrap();
            assert_eq!(scores, hands.iter().map(|&hand| rules.score(hand).unwrap()).collect_vec());
        }
        scores_by_every_way(
            rules,
            &(0..length).flat_map(|_| rich_cards(&mut random, rules, 7)).collect_vec(),
            7,
            None,
        );
    }
}

#[test]
fn a_bad_row_is_named_and_never_scored() {
    let mut random = fastrand::Rng::with_seed(5);
    let shapes = [(5, None), (6, None), (7, None), (4, Some(5)), (6, Some(5))];
    for (rules, (hole, board), level) in
        iproduct!([Rules::Standard, Rules::ShortDeck, Rules::AceToFive], shapes, VectorLevel::available())
    {
        let width = hole + board.unwrap_or(0);
        let good = (0..200).flat_map(|_| rich_cards(&mut random, rules, width)).collect_vec();
        let expected = scores_by_every_way(rules, &good, hole, board);
        let outside = (0..=255).filter(|id| !deck(rules).contains(id));
        let faults = iproduct!(0..width, outside.map(Ok).chain((0..width).map(Err)))
            .filter(|&(at, fault)| fault != Err(at));
        for (index, (at, fault)) in faults.enumerate() {
            let (row, mut ids, mut scores) = (index % 200, good.clone(), expected.clone());
            let id = fault.unwrap_or_else(|twin| good[row * width + twin]);
            ids[row * width + at] = id;
            let cause = Card::from_id(id).map_or_else(
                |bad| bad,
                if fault.is_ok() { CardError::NotInDeck } else { CardError::Repeated },
            );
            assert_eq!(
                level.score_ids(rules, &ids, hole, board, &mut scores),
                Err(BatchError::Row { row, cause })
            );
            assert!(
                scores[..row] == expected[..row]
                    && scores[row..].iter().all(|&score| score == Score::default())
            );
        }
    }
}

#[test]
fn a_bad_mask_is_named() {
    let six = "As Kd Qh Jc 9s 8d".parse::<Hand>().unwrap().mask();
    let not_cards =
        (0..64).filter(|bit| bit % 16 > 12).map(|bit| (six | 1 << bit, CardError::BadMask(six | 1 << bit)));
    let sizes = [(0, 0), (0xf0, 4), (0xff0, 8), (0x1fff_1fff_1fff_1fff, 52)]
        .map(|(mask, size)| (mask, CardError::HandSize(size)));
    let low = (six | 1, CardError::NotInDeck("2c".parse().unwrap()));
    for ((mask, cause), level, row) in
        iproduct!(not_cards.chain(sizes).chain([low]), VectorLevel::available(), [0, 31, 47, 99])
    {
        let mut masks = [six; 100];
        masks[row] = mask;
        assert_eq!(
            level.score_masks(Rules::ShortDeck, &masks, &mut [Score::default(); 100]),
            Err(BatchError::Row { row, cause })
        );
    }
}

#[test]
fn wrong_sizes_are_errors() {
    let (ids, rules, scores) = ((0..52).collect_vec(), Rules::Standard, &mut [Score::default()]);
    for cards in [0, 4, 8, 13, 52] {
        assert_eq!(
            rules.score_all_ids(&ids[..cards], cards, scores),
            Err(BatchError::Row { row: 0, cause: CardError::HandSize(cards) })
        );
    }
    for (hole, board) in [(3, 5), (7, 3), (4, 2), (4, 6), (0, 0)] {
        let error = Err(BatchError::Row { row: 0, cause: CardError::OmahaSize { hole, board } });
        assert_eq!(rules.score_all_omaha_ids(&ids[..hole + board], hole, board, scores), error);
        assert_eq!(
            rules.score_all_omaha(&[hand(&ids[..hole])], &[hand(&ids[hole..hole + board])], scores),
            error
        );
    }
    assert_eq!(rules.score_all_ids(&ids[..6], 5, scores), Err(BatchError::Length { expected: 5, found: 6 }));
    assert_eq!(rules.score_all(&[], scores), Err(BatchError::Length { expected: 1, found: 0 }));
}

/// What other evaluators get wrong.
mod traps {
    use super::*;

    #[track_caller]
    fn assert_plays(cards: &str, description: &str, five: &str) {
        let (hole, board) = cards.split_once('/').unwrap_or((cards, ""));
        let [hole, board] = [hole, board].map(|cards| cards.parse::<Hand>().unwrap());
        let ids = hole.iter().chain(board).map(Card::id).collect_vec().repeat(100);
        let score = scores_by_every_way(
            Rules::Standard,
            &ids,
            hole.len(),
            (!board.is_empty()).then_some(board.len()),
        )[0];
        let best = if board.is_empty() {
            Rules::Standard.best_five(hole)
        } else {
            Rules::Standard.best_five_omaha(hole, board)
        };
        assert_eq!((&*score.to_string(), &*best.unwrap().iter().join(" ")), (description, five));
        assert_eq!(Rules::Standard.score(five.parse().unwrap()), Ok(score));
    }

    #[test]
    fn three_pairs() {
        assert_plays("Kc Kd 9h 9s 5c 5d 2h", "Two pairs, kings and nines", "Kd Kc 9s 9h 5c");
        assert_plays("Kc Kd 9h 9s 5c 5d 7h", "Two pairs, kings and nines", "Kd Kc 9s 9h 7h");
    }

    #[test]
    fn two_sets_of_trips() {
        assert_plays("4c 4d 4h Jc Jd Jh As", "Full house, jacks full of fours", "Jh Jd Jc 4d 4c");
    }

    #[test]
    fn the_kicker_beside_quads() {
        assert_plays("8c 8d 8h 8s 3c 3d Qh", "Four of a kind, eights", "8s 8h 8d 8c Qh");
        assert_plays("8c 8d 8h 8s Kc Kd Kh", "Four of a kind, eights", "8s 8h 8d 8c Kc");
    }

    #[test]
    fn a_board_that_plays_for_everyone() {
        assert_plays("2c 2d  Ah Kd Qs Jc Th", "Straight, ace high", "Ah Kd Qs Jc Th");
        assert_plays("9c 8d  Ah Kd Qs Jc Th", "Straight, ace high", "Ah Kd Qs Jc Th");
    }

    #[test]
    fn six_or_seven_cards_of_a_suit() {
        assert_plays("Kh Jh 9h 6h 4h 2h Ac", "Flush, king high", "Kh Jh 9h 6h 4h");
        assert_plays("Ah Kh 6h 5h 4h 3h 2h", "Straight flush, six high", "6h 5h 4h 3h 2h");
        assert_plays("Ah Kh Qh 5h 4h 3h 2h", "Straight flush, five high", "5h 4h 3h 2h Ah");
    }

    #[test]
    fn a_straight_and_a_flush_from_different_cards() {
        assert_plays("5h 6h 7h 8h 9c Kh 2d", "Flush, king high", "Kh 8h 7h 6h 5h");
        assert_plays("5h 6h 7h 8h 9h Tc Jd", "Straight flush, nine high", "9h 8h 7h 6h 5h");
    }

    #[test]
    fn an_omaha_hand_with_one_suited_card() {
        assert_plays("Ah Kd Qc 2s / Kh 9h 7h 4h 3c", "Pair of kings", "Kh Kd Ah 9h 7h");
    }
}

/// Repeated ids carry from bit to bit, and must never add up to some other hand.
#[test]
fn one_hand_of_ids_is_checked_however_they_repeat() {
    let mut random = fastrand::Rng::with_seed(6);
    for (&rules, length, _) in iproduct!(Rules::ALL, 0..12, 0..5_000) {
        let (suits, lowest) = (random.u8(1..=4), random.u8(..13));
        let ids = (0..length).map(|_| 4 * random.u8(lowest..13) + random.u8(..suits)).collect_vec();
        assert_eq!(rules.score_ids(&ids), Hand::from_ids(&ids).and_then(|hand| rules.score(hand)), "{ids:?}");
    }
}
