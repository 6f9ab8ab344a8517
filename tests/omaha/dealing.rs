use croupier::{Batch, DealError, Game, Hand, HandRange, Table};
use itertools::Itertools;

use super::{hands, ids, omaha, range};
use crate::common::run;
use crate::reference::dealing::ranged_batch;

#[test]
fn the_deals_are_the_documented_stream() {
    let holdem = |text: &str| text.parse::<HandRange>().unwrap().hands().collect_vec();
    // Four seats may list only 500,000 hands each and nine 222,222, so the last two tables use sets.
    for (game, texts) in [
        (Game::HOLDEM, &["QQ+,AKs:0.3", "AA:0.5,AK:0.25,KK:0.1"][..]),
        (Game::OMAHA, &["AA@80,KK@35,AK@10", "AsKs", "T987-", "$np,RRON@50"]),
        (omaha(5), &["A,KK@40", "QQQ", "JJJ", "TTT"]),
        (Game::OMAHA, &["*!RRR, AA@40"; 9]),
    ] {
        let (cards, dead) = (game.seating(1, None).unwrap().hole, [0, 50]);
        let table = Table::new(game).seats(texts.len() + 1).dead(Hand::from_ids(&dead).unwrap());
        let table =
            texts.iter().fold(table, |table, text| table.range(HandRange::parse_for(game, text).unwrap()));
        let ranges = texts.iter().map(|text| if cards == 2 { holdem(text) } else { hands(text, cards) });
        let ranges = ranges
            .map(|range| range.into_iter().map(|(hand, weight)| (ids(hand), weight)).collect())
            .collect_vec();
        let deck = (0..52).filter(|id| !dead.contains(id)).collect_vec();
        let expected = ranged_batch(9, 3, 100, &ranges, &deck, cards + 5);
        let mut found = vec![0; 90 * expected[0].len()];
        table.seeded(9).unwrap().fill(3 * 512 + 10, &mut found).unwrap();
        assert_eq!(found, expected[10..].concat(), "{texts:?}");
    }
}

#[test]
fn aces_have_a_third_ace_as_often_as_they_should() {
    const DEALS: u64 = 1_000_000;
    // With six cards that is 4 * C(48, 3) + C(48, 2) hands, beside 6 * C(48, 4) with two aces.
    for (cards, seats, share) in [(4, 1, 193.0 / 6_961.0), (6, 1, 70_312.0 / 1_237_792.0)] {
        let dealer = Table::new(omaha(cards)).seats(seats).range(range("AA")).seeded(1).unwrap();
        let has_three = |hole: &Hand| ids(*hole).iter().filter(|&&id| id >= 48).count() >= 3;
        let mut found = 0;
        let count = |batch: &Batch<'_>, found: &mut usize| *found += batch.holes(0).filter(has_three).count();
        dealer.tally(0..DEALS, count, |more| found += more).unwrap();
        let expected = share * DEALS as f64;
        assert!((found as f64 - expected).abs() < 4.0 * expected.sqrt(), "{found} with {cards} cards");
    }
}

/// The last seat is dealt and tested, and the first draws from its list, but the table treats them alike.
#[test]
fn wide_ranges_are_dealt_alike_in_every_seat() {
    const DEALS: u64 = 300_000;
    let dealer =
        (0..4).fold(Table::new(Game::OMAHA), |table, _| table.range(range("*!A, A@60"))).seeded(1).unwrap();
    let mut found = [0.0f64; 4];
    let count = |batch: &Batch<'_>, found: &mut [usize; 4]| {
        (0..4).for_each(|seat| found[seat] += batch.holes(seat).filter(|&hole| ids(hole)[0] >= 48).count())
    };
    dealer.tally(0..DEALS, count, |more| (0..4).for_each(|seat| found[seat] += more[seat] as f64)).unwrap();
    assert!(
        found
            .iter()
            .all(|aces| (aces - found[0]).abs() < 4.0 * (2.0 * aces).sqrt() && *aces < 0.25 * DEALS as f64),
        "{found:?}"
    );
}

#[test]
fn ranges_that_cannot_be_dealt_together_are_refused() {
    let error = |cards, texts: &[&str]| {
        texts.iter().fold(Table::new(omaha(cards)), |table, text| table.range(range(text))).seeded(1).err()
    };
    for (cards, texts) in [(4, &["AA"; 3][..]), (4, &["A"; 5]), (6, &["A"; 5]), (4, &["AsK", "AsQ"])] {
        assert!(
            matches!(error(cards, texts), Some(DealError::AlwaysClash | DealError::NearlyAlwaysClash)),
            "{texts:?}"
        );
    }
    assert_eq!(error(4, &["A"; 4]), None);
    run("deal -n 1 --hold AAAA --dead As").fails_with("the range of seat 1 is empty");
    run("deal -n 1 --game stud --hold AA").fails_with("only hold'em and Omaha have ranges");
    run("deal -n 1 --hold Ah;Kh --hold QQJJ").fails_with("for any of them");
    run("stats --exact --hold AA").fails_with("can only be sampled");
}

#[test]
fn a_term_is_dealt_in_the_only_reading_that_fits_the_seat() {
    let deal = |range| run(&format!("deal -n 20 --seed 1 --game omaha --cards 4 --hold {range}"));
    assert_eq!(deal("JJAAx").done(), deal("JJAA").done());
    deal("AAKKQ").fails_with("this term has 5 cards");
}

#[test]
fn hold_takes_a_range_and_known_cards_deal_as_ever() {
    let first_seats = |flags: &str| {
        run(&format!("deal -n 300 --seed 1 {flags}"))
            .done()
            .lines()
            .map(|line| line.split('|').next().unwrap().to_owned())
            .collect_vec()
    };
    assert!(first_seats("--hold KK").iter().all(|hole| hole.len() == 4 && hole.matches('K').count() == 2));
    assert_eq!(first_seats("--hold AhKh,AsKs").iter().unique().sorted().collect_vec(), ["AhKh", "AsKs"]);
    assert_eq!(first_seats("--hold AAKKds").iter().unique().count(), 6);
    assert!(first_seats("--game omaha --hold KhAs").iter().all(|hole| hole.starts_with("KhAs")));
    let stats = run("stats -n 9 --seed 1 --game omaha --hold AsAh --hold 15% --format json").json().remove(0);
    assert_eq!(
        (stats["ranges"].to_string(), stats["order"].is_string()),
        (r#"["*","15%"]"#.to_owned(), true)
    );
}
