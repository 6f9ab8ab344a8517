//! `deal --tricky` catches judges that each have one plausible fault.

use std::cmp::Ordering;

use croupier::{Dealer, Rules};
use itertools::{Itertools, iproduct};

use crate::common::{digest, run};
use crate::reference::ranking::{self as reference, CATEGORIES};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    WheelIsAStraight,
    SuitedWheelIsAStraightFlush,
    StraightsGoRoundTheCorner,
    StraightByItsSpanAlone,
    FourInARowIsAStraight,
    NoAceHighStraight,
    FlushIgnoresTheCardAt(usize),
    NoStraightFlush,
    CategorySwappedWithTheNext(usize),
    /// In this category, only so many of the sorted cards are compared.
    ComparesOnly(usize, usize),
    /// In this category, the cards are compared from the highest down, whatever their groups.
    IgnoresGroups(usize),
    KickersFromTheLowestUp,
    KickersAddedUp,
    LowerPairFirst,
    RanksInAsciiOrder,
    TenBelowNine,
    SuitsBreakTies,
    BlackWinsTies,
}

/// A plain judge under `ace-high`, with one fault.
fn strength(fault: Fault, cards: &[u8]) -> (usize, Vec<u8>) {
    let rank = |card: &u8| card / 4;
    let copies = |rank: u8| cards.iter().filter(|card| *card / 4 == rank).count();
    let by_rank = cards.iter().map(rank).sorted().rev().collect_vec();
    let mut ranks =
        by_rank.iter().copied().sorted_by_key(|&rank| std::cmp::Reverse(copies(rank))).collect_vec();
    let shape = ranks.iter().dedup().map(|&rank| copies(rank)).collect_vec();

    let suited = cards.iter().enumerate().filter(|&(at, _)| fault != Fault::FlushIgnoresTheCardAt(at));
    let flush = suited.map(|(_, card)| card % 4).all_equal();
    let is_run = |from: u8, length: u8| (0..length).all(|step| by_rank.contains(&((from + step) % 13)));
    let straight = match fault {
        Fault::WheelIsAStraight if is_run(12, 5) => true,
        Fault::SuitedWheelIsAStraightFlush if is_run(12, 5) => flush,
        Fault::StraightsGoRoundTheCorner => (0..12).any(|from| is_run(from, 5)),
        Fault::StraightByItsSpanAlone => by_rank[0] - by_rank[4] == 4 && shape[0] < 3,
        Fault::FourInARowIsAStraight => (0..10).any(|from| is_run(from, 4)),
        Fault::NoAceHighStraight => (0..8).any(|from| is_run(from, 5)),
        _ => (0..9).any(|from| is_run(from, 5)),
    };
    let mut category = match shape[..] {
        _ if straight && flush && fault != Fault::NoStraightFlush => 8,
        [4, 1] => 7,
        [3, 2] => 6,
        _ if flush => 5,
        _ if straight => 4,
        [3, ..] => 3,
        [2, 2, 1] => 2,
        [2, ..] => 1,
        _ => 0,
    };
    match fault {
        Fault::CategorySwappedWithTheNext(lower) if category == lower || category == lower + 1 => {
            category = 2 * lower + 1 - category
        }
        Fault::ComparesOnly(within, count) if within == category => ranks.truncate(count),
        Fault::IgnoresGroups(within) if within == category => ranks = by_rank,
        Fault::KickersFromTheLowestUp if category == 1 => ranks[2..].reverse(),
        Fault::KickersAddedUp if category == 1 => ranks = vec![ranks[0], ranks[2..].iter().sum()],
        Fault::LowerPairFirst if category == 2 => ranks[..4].reverse(),
        Fault::RanksInAsciiOrder => {
            ranks.iter_mut().for_each(|rank| *rank = b"23456789TJQKA"[usize::from(*rank)])
        }
        Fault::TenBelowNine => {
            ranks.iter_mut().filter(|rank| matches!(rank, 7 | 8)).for_each(|rank| *rank = 15 - *rank)
        }
        Fault::SuitsBreakTies => ranks.extend(cards.iter().max()),
        _ => {}
    }
    (category, ranks)
}

fn verdict(fault: Fault, deal: &[u8]) -> Ordering {
    let on_a_tie = if fault == Fault::BlackWinsTies { Ordering::Greater } else { Ordering::Equal };
    strength(fault, &deal[..5]).cmp(&strength(fault, &deal[5..])).then(on_a_tie)
}

fn faults() -> Vec<Fault> {
    use Fault::*;
    let single = [
        WheelIsAStraight,
        SuitedWheelIsAStraightFlush,
        StraightsGoRoundTheCorner,
        StraightByItsSpanAlone,
        FourInARowIsAStraight,
        NoAceHighStraight,
        NoStraightFlush,
        KickersFromTheLowestUp,
        KickersAddedUp,
        LowerPairFirst,
        RanksInAsciiOrder,
        TenBelowNine,
        SuitsBreakTies,
        BlackWinsTies,
    ];
    let short_sighted = iproduct!([0, 1, 2, 5], 1..5)
        .chain((0..9).map(|category| (category, 0)))
        .map(|(category, count)| ComparesOnly(category, count));
    let ungrouped = [1, 2, 3, 6, 7].map(IgnoresGroups);
    single
        .into_iter()
        .chain((0..5).map(FlushIgnoresTheCardAt))
        .chain((0..8).map(CategorySwappedWithTheNext))
        .chain(short_sighted)
        .chain(ungrouped)
        .collect()
}

fn deals(rules: Rules, seed: u64, skip: u64, count: usize) -> Vec<u8> {
    let mut ids = vec![0; 10 * count];
    Dealer::tricky(rules, seed).fill(skip, &mut ids).unwrap();
    ids
}

#[test]
fn any_two_thousand_lines_catch_every_faulty_judge() {
    for seed in 0..12 {
        let ids = deals(Rules::AceHigh, seed, seed * 1_000_003, 10_000);
        let right = ids
            .chunks(10)
            .map(|deal| reference::five("ace-high", &deal[..5]).cmp(&reference::five("ace-high", &deal[5..])))
            .collect_vec();
        assert!(
            ids.chunks(10).map(|deal| verdict(Fault::None, deal)).eq(right.iter().copied()),
            "the judge without a fault must be right"
        );
        for fault in faults() {
            let caught = ids.chunks(10).zip(&right).positions(|(deal, &right)| verdict(fault, deal) != right);
            let longest_gap = [0]
                .into_iter()
                .chain(caught)
                .chain([right.len()])
                .tuple_windows()
                .map(|(a, b)| b - a)
                .max()
                .unwrap();
            assert!(longest_gap < 2_000, "{fault:?} survives {longest_gap} lines of seed {seed}");
        }
    }
}

#[test]
fn every_category_meets_every_other_from_both_sides_in_either_deck() {
    for (rules, seed) in iproduct!([Rules::Standard, Rules::ShortDeck], 0..5) {
        let ids = deals(rules, seed, 777, 2_000);
        assert!(
            ids.chunks(10).all(|deal| deal.iter().all_unique()
                && deal.iter().all(|id| crate::common::deck(rules).contains(id)))
        );
        let meetings = ids
            .chunks(10)
            .map(|deal| [&deal[..5], &deal[5..]].map(|hand| reference::five(rules.name(), hand).category));
        assert_eq!(meetings.unique().count(), CATEGORIES.len().pow(2));
    }
}

/// Never to change: these lines are what a stored seed means.
#[test]
fn the_stream_is_pinned() {
    let digests = ["standard", "short-deck"]
        .map(|rules| digest(&run(&format!("deal --tricky -n 5000 --seed 7 --rules {rules}")).done()));
    assert_eq!(digests, [10_521_040_270_548_881_158, 14_242_056_799_771_210_669]);
}

#[test]
fn the_streams_of_the_games_are_frozen() {
    let deal = |game: &croupier::Game| {
        run(&format!("deal --tricky -n 500 --seed 7 --seats 3 --game {}", game.name())).done()
    };
    assert_eq!(digest(&croupier::Game::ALL.iter().map(deal).join("")), 334_391_240_265_794_125);
}
