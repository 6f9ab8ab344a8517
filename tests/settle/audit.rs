//! Auditing histories: fair ones whose seen cards are far from a fair sample, and rigged ones.

use croupier::{Audit, Hand, Rules, Run, Score};
use itertools::Itertools;

use super::{CASH, corpus};
use crate::common::{self, Folder, bytes};

/// Two seats' cards, and then the board.
type Deal = [u8; 9];

fn score(deal: &Deal, seat: usize, board: usize) -> Score {
    Rules::Standard
        .score(Hand::from_ids(&[&deal[2 * seat..][..2], &deal[4..][..board]].concat()).unwrap())
        .unwrap()
}

/// In a share of hands, the turn and river are dealt again until `likes` says so.
fn deals(seed: u64, count: usize, share: f64, likes: fn(&Deal) -> bool) -> impl Iterator<Item = Deal> {
    let (mut random, mut deck) = (fastrand::Rng::with_seed(seed), (0..52).collect_vec());
    (0..count).map(move |_| {
        random.shuffle(&mut deck);
        for _ in 0..if random.f64() < share { 50 } else { 0 } {
            if likes(deck.first_chunk().unwrap()) {
                break;
            }
            random.shuffle(&mut deck[7..]);
        }
        *deck.first_chunk().unwrap()
    })
}

/// The owner goes all in on the flop with any high card, and is called by one too.
fn site_hand(deal: Deal, losers_muck: bool) -> String {
    let cards = |range: std::ops::Range<usize>| common::line(&deal[range]);
    let mut lines = vec![format!(
        "PokerStars Hand #{}: Hold'em No Limit (1/2) - 2026/01/01\nSeat 1: Hero (50 in chips)\nSeat 2: other (50 in chips)\n\
        Hero: posts small blind 1\nother: posts big blind 2\n*** HOLE CARDS ***\nDealt to Hero [{}]",
        deal.iter().join("0"),
        common::line(&deal[..2].iter().copied().sorted().collect_vec())
    )];
    if deal[..4].chunks(2).all(|hole| hole.iter().any(|&id| id >= 36)) {
        lines.push(format!(
            "Hero: calls 1\nother: checks\n*** FLOP *** [{}]\nHero: bets 48\nother: calls 48",
            cards(4..7)
        ));
        lines.push(format!("*** TURN *** [{}]\n*** RIVER *** [{}]", cards(7..8), cards(8..9)));
        let is_hidden = losers_muck && score(&deal, 1, 5) < score(&deal, 0, 5) && deal[8].is_multiple_of(2);
        lines.push(if is_hidden {
            "other: mucks hand".into()
        } else {
            format!("other: shows [{}]", cards(2..4))
        });
    } else {
        lines.push("Hero: folds".into());
    }
    lines.join("\n") + "\n*** SUMMARY ***\nTotal pot 0 | Rake 0\n\n"
}

/// Checked down, with every card dealt face up or only the winner's.
fn phh_hand(deal: Deal, shows_all: bool) -> String {
    let cards = |range: std::ops::Range<usize>| common::line(&deal[range]).replace(' ', "");
    let hole = |seat: usize| {
        if shows_all || score(&deal, seat, 5) >= score(&deal, 1 - seat, 5) {
            cards(2 * seat..2 * seat + 2)
        } else {
            "????".into()
        }
    };
    let streets =
        [4..7, 7..8, 8..9].map(|street| format!("'d db {}', 'p1 cc', 'p2 cc'", cards(street))).join(", ");
    format!(
        "[1]\nvariant = 'NT'\nblinds_or_straddles = [0, 0]\nstarting_stacks = [9, 9]\nactions = ['d dh p1 {}', 'd dh p2 {}', 'p2 cc', 'p1 cc', {streets}]\n",
        hole(0),
        hole(1)
    )
}

fn audit(mut hands: impl Iterator<Item = String>) -> Audit {
    corpus(bytes(hands.join(""))).audit().unwrap()
}

#[test]
fn fair_histories_fail_about_once_in_a_hundred() {
    let fair = |seed| deals(seed, 400, 0.0, |_| true);
    let sites = (0..150).map(|seed| audit(fair(seed).map(|deal| site_hand(deal, false))));
    let audits =
        sites.chain((150..300).map(|seed| audit(fair(seed).map(|deal| phh_hand(deal, true))))).collect_vec();
    let below = |p_value| audits.iter().filter(|audit| audit.p_value < p_value).count();
    assert!(below(0.01) <= 8 && (20..80).contains(&below(0.2)), "{} and {}", below(0.01), below(0.2));
}

#[test]
fn rigged_all_ins_fail_and_are_named() {
    let finding =
        |likes| audit(deals(1, 20_000, 0.1, likes).map(|deal| site_hand(deal, false))).finding.unwrap();
    let behind_wins =
        |deal: &Deal| score(deal, 0, 3).cmp(&score(deal, 1, 3)) == score(deal, 1, 5).cmp(&score(deal, 0, 5));
    assert!(finding(behind_wins).starts_with("The favourite loses an all-in"));
    let cheated = finding(|deal| score(deal, 1, 5) > score(deal, 0, 5));
    assert!(
        cheated.starts_with("The log's owner wins an all-in") && cheated.ends_with("too seldom")
            || cheated.starts_with("The player other")
    );
    let pairs = deals(1, 10_000, 0.05, |deal| deal[..2].iter().any(|id| id / 4 == deal[8] / 4));
    assert!(
        audit(pairs.map(|deal| phh_hand(deal, true)))
            .finding
            .unwrap()
            .starts_with("The river pairs a card of seat 1")
    );
}

#[test]
fn cards_that_are_seen_for_being_good_are_left_out() {
    let mucked = audit(deals(2, 20_000, 0.0, |_| true).map(|deal| site_hand(deal, true)));
    assert!(mucked.passed && mucked.examined[1].contains("too often hidden"), "{mucked:?}");
    let winners = deals(2, 5_000, 0.0, |_| true).map(|deal| phh_hand(deal, false)).join("");
    assert!(
        corpus(bytes(winners))
            .audit()
            .unwrap_err()
            .to_string()
            .contains("too few show cards that are a fair sample")
    );
}

#[test]
fn the_report_is_the_same_on_any_threads_and_takes_no_lines_of_cards() {
    let text = deals(3, 6_000, 0.0, |_| true).map(|deal| site_hand(deal, false)).join("");
    let folder = Folder::new().with("in", text).with("cash", CASH).with("cards", "As Kd\n");
    let [one, three] =
        [1, 3].map(|threads| corpus(folder.path("in")).run(&Run::new().threads(threads)).audit().unwrap());
    assert_eq!(one, three);
    folder.run("audit cash cards").fails_with("cannot be audited together");
}

#[test]
fn copies_of_hands_count_once() {
    let once = deals(4, 5_000, 0.0, |_| true).map(|deal| site_hand(deal, false)).join("");
    let [single, fourfold] =
        [1, 4].map(|times| corpus(bytes(once.repeat(times))).keep_copies(false).audit().unwrap());
    assert!(
        single.passed && (&fourfold.tests, fourfold.deals, fourfold.copies) == (&single.tests, 5_000, 15_000)
    );
    assert!(corpus(bytes(once.repeat(4))).audit().unwrap().finding.is_some(), "unless they are kept");
}

#[test]
fn thirty_all_ins_that_the_owner_loses_fail() {
    let is_bad_beat = |deal: &Deal| {
        let is_all_in = deal[..4].chunks(2).all(|hole| hole.iter().any(|&id| id >= 36));
        is_all_in && score(deal, 0, 3) > score(deal, 1, 3) && score(deal, 0, 5) < score(deal, 1, 5)
    };
    let report =
        audit(deals(6, 9_000, 0.0, |_| true).filter(is_bad_beat).take(30).map(|deal| site_hand(deal, false)));
    assert!(
        report.deals == 30
            && report.tests.iter().any(|test| test.name == "all_in_favours_player" && test.failed)
    );
}

#[test]
fn the_all_ins_of_an_acpc_log_are_tested_whether_it_is_named_or_in_a_folder() {
    for share in [0.0, 0.2] {
        let log = deals(5, 3_000, share, |deal| score(deal, 1, 5) > score(deal, 0, 5)).map(|deal| {
            let [a, b, flop, turn, river] =
                [0..2, 2..4, 4..7, 7..8, 8..9].map(|at| common::line(&deal[at]).replace(' ', ""));
            let won = 900 * score(&deal, 0, 5).cmp(&score(&deal, 1, 5)) as i32;
            format!("STATE:0:cc/r900c//:{a}|{b}/{flop}/{turn}/{river}:{won}|{}:a|b\n", -won)
        });
        let folder = Folder::new().with("log", { log }.join(""));
        for path in [folder.path("log"), folder.path("")] {
            let audit = corpus(path).audit().unwrap();
            let test = audit.tests.iter().find(|test| test.name == "all_in_favours_player").unwrap();
            assert_eq!((audit.passed, test.failed), (share == 0.0, share > 0.0));
        }
    }
}
