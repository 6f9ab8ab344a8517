//! `croupier audit`: it passes fair dealers, and catches faulty ones.

mod dealer;
mod fair;
mod plain;
mod reading;
mod rigged;
mod rigs;

use croupier::{Audit, AuditError, Auditor, CardError, Rules};
use fastrand::Rng;
use itertools::{Itertools, iproduct};
use serde_json::json;

use crate::common::{self, Folder, corpus, feed, run};

fn audit(rules: Rules, cards: usize, deals: usize, mut shuffled: impl FnMut() -> Vec<u8>) -> Audit {
    let mut auditor = Auditor::new(rules, cards);
    auditor.add(&(0..deals).flat_map(|_| shuffled().into_iter().take(cards)).collect_vec()).unwrap();
    auditor.report().unwrap()
}

/// A fresh deck, in which each of the first `cards` is swapped with the one that `other` picks.
fn swapped(rules: Rules, cards: usize, mut other: impl FnMut(usize) -> usize) -> Vec<u8> {
    let mut deck = common::deck(rules).collect_vec();
    (0..cards).for_each(|at| deck.swap(at, other(at)));
    deck
}

#[test]
#[ignore = "exhaustive"]
fn about_one_fair_corpus_in_a_hundred_fails() {
    let lengths = [2, 4, 5, 7, 10, 23, 35, 52]
        .map(|cards| (if cards == 35 { Rules::ShortDeck } else { Rules::Standard }, cards));
    let mut random = Rng::with_seed(21);
    let audits =
        iproduct!(lengths, [100, 400, 2_000, 8_000, 40_000], 0..25).map(|((rules, cards), deals, _)| {
            audit(rules, cards, deals, || {
                swapped(rules, cards, |at| random.usize(at..common::deck(rules).len()))
            })
        });
    let audits = audits.collect_vec();
    let failures = audits.iter().filter(|audit| audit.finding.is_some()).count();
    assert!(audits.len() == 1_000 && (3..=20).contains(&failures), "{failures} failed");

    // A wrong null distribution can hide in the verdict, so each test's p-values must be even too.
    for index in 0..7 {
        let p_values = audits.iter().filter_map(|audit| audit.tests[index].p_value).collect_vec();
        let share_below =
            |level| p_values.iter().filter(|&&p| p < level).count() as f64 / p_values.len() as f64;
        let name = audits[0].tests[index].name;
        // Exact tails of small counts are cautious.
        let least = if name == "hand_categories" { 0.2 } else { 0.43 };
        assert!(
            (least..0.57).contains(&share_below(0.5)) && share_below(0.05) < 0.08,
            "{name}: {} and {}",
            share_below(0.5),
            share_below(0.05)
        );
    }
}

#[test]
fn repeats_are_expected_at_the_right_rate_beyond_the_window() {
    let mut random = Rng::with_seed(22);
    for (cards, deals) in [(3, 100_000), (3, 900_000), (4, 524_288), (5, 700_000)] {
        let repeats = audit(Rules::Standard, cards, deals, || {
            swapped(Rules::Standard, cards, |at| random.usize(at..52))
        })
        .tests
        .remove(7);
        assert!(repeats.p_value.unwrap() > 0.005, "{repeats:?}");
    }
}

#[test]
fn a_repeat_is_seen_250_000_deals_later() {
    let mut random = Rng::with_seed(23);
    let mut deals =
        (0..520_000).map(|_| swapped(Rules::Standard, 10, |at| random.usize(at..52))).collect_vec();
    deals[512_000] = deals[262_000].clone();
    let mut deals = deals.into_iter();
    let repeats = audit(Rules::Standard, 10, 520_000, || deals.next().unwrap()).tests.remove(7);
    assert!(
        repeats.failed && repeats.finding.starts_with("A deal recurs in the same order 1 time,"),
        "{repeats:?}"
    );
}

#[track_caller]
fn assert_caught(test: &str, words: &str, mut shuffled: impl FnMut(&mut Rng) -> Vec<u8>) {
    for cards in [5, 7, 10, 51] {
        let mut random = Rng::with_seed(24);
        let audit = audit(Rules::Standard, cards, 200_000, || shuffled(&mut random));
        let found = audit.tests.iter().find(|found| found.name == test).unwrap();
        assert!(!audit.passed && found.failed && found.finding.contains(words), "{cards} cards: {found:?}");
    }
}

#[test]
fn swapping_with_any_position() {
    assert_caught("card_by_position", "% too often", |random| {
        swapped(Rules::Standard, 52, |_| random.usize(..52))
    });
}

#[test]
fn sattolos_shuffle() {
    assert_caught("card_by_position", " 0 times", |random| {
        swapped(Rules::Standard, 51, |at| random.usize(at + 1..52))
    });
}

#[test]
fn a_byte_modulo_52() {
    assert_caught("card_frequency", "A", |random| {
        std::iter::repeat_with(|| random.u8(..) % 52).unique().take(51).collect()
    });
    assert_caught("card_by_position", "% too", |random| {
        swapped(Rules::Standard, 52, |at| at + usize::from(random.u8(..)) % (52 - at))
    });
}

#[test]
fn a_missing_card() {
    let without_one = |random: &mut Rng| {
        swapped(Rules::Standard, 52, |at| random.usize(at..52)).into_iter().filter(|&id| id != 21).collect()
    };
    assert_caught("card_frequency", "7d is dealt 0 times", without_one);
}

#[test]
fn a_fresh_24_bit_seed_for_each_shuffle() {
    assert_caught("repeated_deals", "in the same order", |random| {
        let mut small = Rng::with_seed(random.u64(..1 << 24));
        swapped(Rules::Standard, 52, |at| small.usize(at..52))
    });
}

#[test]
fn only_a_hundred_swaps_between_deals() {
    let mut deck = (0..52).collect_vec();
    assert_caught("shared_cards", "with the one before", |random| {
        (0..100).for_each(|_| deck.swap(random.usize(..52), random.usize(..52)));
        deck.clone()
    });
}

#[test]
fn a_deck_that_is_only_cut_now_and_then() {
    assert_caught("neighbouring_cards", " follows ", |random| {
        let is_shuffled = random.u8(..50) > 0;
        let mut deck = swapped(Rules::Standard, if is_shuffled { 52 } else { 0 }, |at| random.usize(at..52));
        deck.rotate_left(random.usize(..52));
        deck
    });
}

#[test]
fn public_data() {
    let Some(_) = corpus("uci-poker-hand.data") else { return };
    let ran = run("audit --from uci @uci-poker-hand.data");
    assert!(
        ran.status == Some(1)
            && ran.out.contains("FAILED: Straight flush comes up 10 times, where chance gives 0.38"),
        "{}",
        ran.out
    );
    for (log, cards) in [("acpc-2p-limit.log", 4), ("acpc-3p-nolimit.log", 6)] {
        let report = &run(&format!("audit --format json @{log}")).json()[0];
        assert_eq!(
            (&report["passed"], &report["deals"], &report["cards"]),
            (&json!(true), &json!(1_000), &json!(cards))
        );
    }
}

#[test]
fn the_text_has_its_caveats_and_the_chart_every_cell() {
    let folder = Folder::new();
    folder.run("deal -n 3k --seed 3 --seats 2 --board 5 -o text").done();
    let text = folder.run("audit text --chart chart.svg").done();
    assert!(
        text.contains("only at showdown are not a fair sample")
            && text.contains("does not prove that a generator is secure")
    );
    assert_eq!(folder.read("chart.svg").matches("<rect").count(), 1 + 9 * 52 + 13);
}

#[test]
fn too_little_data_is_no_pass() {
    let deals = |count: u32| run(&format!("deal -n {count} --seed 1")).done();
    let tests = feed("audit --format json", deals(50)).json()[0]["tests"].clone();
    assert!(tests[0]["p_value"].is_f64() && tests[3]["p_value"].is_null());
    assert_eq!(tests[3]["finding"], "Too little data: it needs 260 deals");
    for count in [1, 4, 12] {
        let ran = feed("audit", deals(count));
        assert!(
            ran.status == Some(2) && ran.out.contains("No verdict: most tests had too little data"),
            "{ran:?}"
        );
    }
    feed("audit", "").fails_with("0 deals are too few");
}

#[test]
fn bad_deals_are_errors() {
    let text = run("deal -n 500 --seed 1").done() + "As Ks\n";
    feed("audit", &text).fails_with("<stdin>:501: this deal has 2 cards, but the first has 10");
    let skipped = feed("audit --on-error skip --format json", &text);
    assert_eq!((&skipped.json()[0]["deals"], skipped.status), (&json!(500), Some(2)));
    feed("audit --on-error skip --allow-unchecked", &text).done();
    feed("audit --multi-deck", &text).fails_with("one deck");
    feed("audit", "STATE:0:f:AhKs|:1|-1:a|b").fails_with("not a fair sample");
    let mut auditor = Auditor::new(Rules::Standard, 2);
    assert_eq!(
        auditor.add(&[0, 1, 2, 3, 4, 99]),
        Err(AuditError::Deal { deal: 2, cause: CardError::BadId(99) })
    );
    assert_eq!(auditor.add(&[0]), Err(AuditError::Length { length: 1, cards: 2 }));
}

#[test]
fn deals_of_two_cards_are_no_headings() {
    assert_eq!(
        feed("audit --format json", run("deal -n 500 --seed 1 --seats 1 --cards 2").done()).json()[0]["deals"],
        500
    );
}

#[test]
fn an_extreme_count_fails_however_few_the_deals_are() {
    let deals = run("deal -n 200 --seed 1 --game holdem --seats 2").done();
    let winners = feed("showdown", &deals).done();
    let won = deals.lines().zip(winners.lines()).filter(|(_, winner)| *winner == "1").map(|(deal, _)| deal);
    let ran = feed("audit", won.take(39).join("\n"));
    assert!(ran.status == Some(1) && ran.out.contains("Seat 1 wins 39 times"), "{ran:?}");

    let mut random = Rng::with_seed(25);
    let ace_on_top = audit(Rules::Standard, 5, 8, || {
        swapped(Rules::Standard, 5, |at| if at == 0 { 51 } else { random.usize(at..52) })
    });
    assert!(
        ace_on_top.tests[3].failed && ace_on_top.tests[3].finding.contains("Position 1 holds As 8 times")
    );
    assert!(audit(Rules::Standard, 10, 2, || (0..52).collect()).tests[7].failed, "one deal twice");
}

#[test]
fn a_few_fair_deals_seldom_fail() {
    let mut random = Rng::with_seed(26);
    let audits = iproduct!([2, 5, 10, 52], [1, 2, 5, 20, 60], 0..100).map(|(cards, deals, _)| {
        audit(Rules::Standard, cards, deals, || swapped(Rules::Standard, cards, |at| random.usize(at..52)))
    });
    let failures = audits.filter(|audit| audit.finding.is_some()).count();
    assert!(failures <= 20, "{failures} of 2,000 failed");
}
