//! The kernels, on buffers that end where their data does. `scripts/check-processors` runs these under valgrind.

use croupier::internal::{Column, Deck, Decoder, Distinct, ROWS, Template, VectorLevel};
use croupier::{Hand, Rules, Score};
use itertools::{Itertools, iproduct};

use crate::common::{line, rich_cards};

fn deals(cards: usize, count: usize) -> Vec<Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(43);
    (0..count).map(|_| rich_cards(&mut random, Rules::Standard, cards)).collect()
}

#[test]
fn text_that_ends_anywhere() {
    for (level, (cards, end)) in
        iproduct!(VectorLevel::available(), [(10, "\n"), (10, "\r\n"), (7, "\n"), (13, " ;\n")])
    {
        let deals = deals(cards, 70);
        let text = deals.iter().map(|ids| line(ids) + end).join("").into_bytes();
        let stride = text.len() / deals.len();
        let (mut decoder, mut columns) = (Decoder::new(level, Deck::Full), vec![Column::default(); cards]);
        let template =
            Template { line: text[..stride].to_vec(), cards: (0..cards).map(|card| 3 * card).collect() };
        assert!(decoder.learn(&template, Distinct::All));
        for length in 0..=text.len() {
            let rows = decoder.decode(&Box::<[u8]>::from(&text[..length]), &mut columns);
            assert_eq!(rows, ROWS.min(length / stride), "{length} bytes at {level}");
            assert!(
                (0..rows).all(|row| columns.iter().map(|column| column[row]).eq(deals[row].iter().copied()))
            );
        }
    }
}

#[test]
fn arrays_that_end_anywhere() {
    for (level, rules, cards) in
        iproduct!(VectorLevel::available(), [Rules::Standard, Rules::AceToFive], 5..=7)
    {
        let deals = deals(cards, 140);
        let expected = deals.iter().map(|ids| rules.score_ids(ids).unwrap()).collect_vec();
        for rows in 0..=deals.len() {
            let masks: Box<[u64]> =
                deals[..rows].iter().map(|ids| Hand::from_ids(ids).unwrap().mask()).collect();
            let [mut from_ids, mut from_masks] = [(); 2].map(|()| vec![Score::default(); rows]);
            level
                .score_ids(rules, &deals[..rows].concat().into_boxed_slice(), cards, None, &mut from_ids)
                .unwrap();
            level.score_masks(rules, &masks, &mut from_masks).unwrap();
            assert!(from_ids == expected[..rows] && from_masks == from_ids, "{rows} rows at {level}");
        }
    }
}
