//! The one loop, with seats that hold ranges.

use std::collections::HashMap;

use croupier::{Batch, DealError, Game, Hand, HandRange, Run, Showdowns, Table};
use itertools::{Itertools, iproduct, izip};

use crate::reference::ranking as reference;

fn table(ranges: &[&str]) -> Table {
    ranges.iter().fold(Table::new(Game::HOLDEM), |table, range| table.range(range.parse().unwrap()))
}

#[test]
fn a_deal_is_as_likely_as_the_product_of_its_weights() {
    const DEALS: u64 = 400_000;
    let (ranges, dead) = (["AA,AKs:0.25", "AsKs,AhAd:0.5,KK:0.1"], "Kc".parse().unwrap());
    let dealer = table(&ranges).dead(dead).seeded(3).unwrap();
    let mut found: HashMap<(Hand, Hand), f64> = HashMap::new();
    let holes = |batch: &Batch<'_>, pairs: &mut Vec<_>| pairs.extend(batch.holes(0).zip(batch.holes(1)));
    dealer
        .tally(0..DEALS, holes, |pairs| {
            pairs.into_iter().for_each(|pair| *found.entry(pair).or_default() += 1.0)
        })
        .unwrap();
    let [first, second] = ranges.map(|range| range.parse::<HandRange>().unwrap().hands().collect_vec());
    let fits = |a: Hand, b: Hand| (a | b | dead).len() == 5;
    let pairs = iproduct!(first, second).filter(|&((a, _), (b, _))| fits(a, b)).collect_vec();
    let total: f64 = pairs.iter().map(|((_, a), (_, b))| a * b).sum();
    assert_eq!(found.len(), pairs.len());
    for ((a, first), (b, second)) in pairs {
        let expected = DEALS as f64 * first * second / total;
        assert!((found[&(a, b)] - expected).abs() < 4.5 * expected.sqrt(), "{a} and {b}");
    }
}

#[test]
fn a_deal_depends_only_on_its_number_and_is_shown_down_rightly() {
    let dealer =
        table(&["22+", "random", "AK:0.5,KQs"]).seats(4).board("Ah".parse().unwrap()).seeded(1).unwrap();
    let deals = |numbers, threads| {
        let (mut all, dealer) = (Vec::new(), dealer.clone().run(&Run::new().threads(threads)));
        let play = |batch: &Batch<'_>, rows: &mut Vec<_>| {
            let mut seats = (0..4).map(|seat| batch.holes(seat)).collect_vec();
            let holes = std::iter::repeat_with(|| seats.iter_mut().flat_map(Iterator::next).collect_vec());
            rows.extend(izip!(batch.boards(), holes, Showdowns::default().play(batch).winners().to_vec()));
        };
        dealer.tally(numbers, play, |rows| all.extend(rows)).unwrap();
        all
    };
    let all = deals(0..3_000, 1);
    assert_eq!(deals(700..1_300, 2), all[700..1_300]);
    for (board, holes, winners) in all {
        let ids = |cards: Hand| cards.iter().map(|card| card.id()).collect_vec();
        let best = (0..4).max_set_by_key(|&seat| reference::seat("standard", &ids(holes[seat]), &ids(board)));
        assert_eq!(winners, best.iter().map(|seat| 1 << seat).sum::<u32>());
        assert_eq!(holes.into_iter().fold(board, |all, hole| all | hole).len(), 13);
    }
}

#[test]
fn ranges_that_cannot_be_dealt_are_refused() {
    assert_eq!(table(&["AA", "AA", "AA"]).seeded(1).err(), Some(DealError::AlwaysClash));
    assert_eq!(
        table(&["KK", "AsAh"]).dead("As".parse().unwrap()).seeded(1).err(),
        Some(DealError::Blocked(2))
    );
}
