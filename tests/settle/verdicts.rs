//! A pass means that everything was checked.

use croupier::Status::{Differs, Unsettled};
use serde_json::json;

use super::sites::{BLINDS, BOARD, HOLDEM, hand};
use super::{CASH, assert_agrees, assert_is, changed, first, phh};
use crate::common::{Folder, feed};

const RUSSIAN: &str = "Раздача PokerStars №7000001:  Холдем Безлимитный (1/2) - 02.01.2026 9:00:00 EET\n\
    Место 1: a (100 фишек)\nМесто 2: b (100 фишек)\n*** ЗАКРЫТЫЕ КАРТЫ ***\na: делает фолд\n*** ИТОГ ***\n\n";
const ALL_IN: &str = "a: raises 98 to 100 and is all-in; b: calls 98 and is all-in";
const MONEY: &str = "Hold'em No Limit ($1/$2)";

/// Aces against kings, all in before the flop, where the aces are worth 165.27 and win.
fn all_in(game: &str, ending: &str, summary: &str) -> String {
    hand(
        game,
        &format!("{BLINDS}; c: folds; {ALL_IN}; {BOARD}; a: shows [Ac Ad]; b: shows [Kc Kd]; {ending}"),
        summary,
    )
}

#[test]
fn what_could_not_be_checked_is_no_pass() {
    let renumbered = changed(CASH, &[("#10", "#20")]);
    let cut_off = &renumbered[..renumbered.find("*** FLOP").unwrap()];
    let no_result = phh::hand("9, 9", "p2 f", "");
    let others: [(&str, &[u8], &str, &str); 7] = [
        ("cut.txt", cut_off.as_bytes(), "unsettled", "cut.txt:1: not checked: the hand is cut off"),
        ("open.phh", no_result.as_bytes(), "no_result", "not checked: the log states no result"),
        ("more.7z", b"7z\xbc\xaf\x27\x1c", "unread_files", "not read: this is a 7z archive"),
        ("ru.txt", RUSSIAN.as_bytes(), "unread_files", "PokerStars in Russian"),
        (
            "new.txt",
            b"Round 7\nx posts 1\ny posts 2\nx has [Ah Kd]\nx folds\n",
            "unread_files",
            "looks like a hand history",
        ),
        ("cut.gz", &crate::common::gzip(CASH)[..99], "unread_files", "the gzip data is cut off"),
        ("bad.txt", b"PokerStars Hand #9: Hold'em (1/2)\nSeat 1: a\n", "errors", "expected Seat N"),
    ];
    for (name, content, total, words) in others {
        let folder = Folder::new().with("cash.txt", CASH).with(name, content);
        let ran = folder.run("settle . --verify --on-error skip --format json");
        let totals = &ran.json()[0];
        assert!(ran.status == Some(2) && ran.err.contains(words), "{ran:?}");
        assert_eq!(
            json!([totals[total], totals["agrees"], totals["passed"]]),
            json!([1, 3, false]),
            "{name}"
        );
        assert!(folder.run("settle . --verify --on-error skip").out.starts_with("Not all checked"));
        folder.run("settle . --verify --on-error skip --allow-unchecked").done();
    }
    for text in ["", cut_off] {
        let ran = feed("settle --verify --allow-unchecked", text);
        assert!(ran.status == Some(2) && ran.out.starts_with("Nothing was checked"), "{ran:?}");
    }
}

#[test]
fn files_that_hold_no_history_get_only_a_note() {
    let folder = (Folder::new()
        .with("cash.txt", CASH)
        .with("README.md", format!("Such as:\n{}", changed(CASH, &[("#10", "#30")]))))
    .with("notes.txt", "Each line of a log is like\nSTATE:0:f:2c3d|AhAd:50|-50:a|b\nand has one hand.")
    .with("chart.svg", "<?xml version=\"1.0\"?>\n<svg/>")
    .with("table.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    .with(
        "summary.txt",
        "PokerStars Tournament #3000000001, No Limit Hold'em\nBuy-In: $1/$0.10\n1: a (Peru), $5",
    );
    let ran = folder.run("settle . --verify");
    assert_eq!(
        (ran.err.matches(": skipped: ").count(), &*ran.done()),
        (5, "No difference in 3 hands: 3 agreed.\n")
    );
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_one_unread_file() {
    let folder = Folder::new().with("cash.txt", CASH);
    std::os::unix::fs::symlink("gone", folder.path("a.txt")).unwrap();
    for inputs in [".", "a.txt cash.txt"] {
        folder.run(&format!("settle {inputs}")).fails_with("a.txt");
        let totals =
            &folder.run(&format!("settle {inputs} --summary --on-error skip --format json")).json()[0];
        assert_eq!(json!([totals["hands"], totals["unread_files"]]), json!([3, 1]));
    }
    folder.run("settle mistyped.txt --on-error skip").fails_with("mistyped.txt");
}

#[test]
fn no_text_that_may_be_a_hand_is_swallowed() {
    let unknown = "Kör 77\nÜlés 1: a\n*** LAPOK ***\na [Ah Kd]\n\n";
    let other_site = "Full Tilt Poker Game #1234567: Table X - 1/2\nSeat 1: x (9)\nx folds\n\n";
    let cut_off = &CASH[..CASH.find("*** FLOP").unwrap()];
    for (before, other, times, errors) in [
        (CASH, RUSSIAN, 5_000, 5_000),
        (cut_off, RUSSIAN, 2, 2),
        (CASH, other_site, 3, 3),
        (CASH, unknown, 3, 1),
    ] {
        let text = [before, "\n", &other.repeat(times), &changed(CASH, &[("#10", "#20")])].concat();
        let folder = Folder::new().with("in", &text);
        for ran in [
            folder.run("settle in --summary --on-error skip --format json"),
            feed("settle --summary --on-error skip --format json", &text),
        ] {
            let (totals, hands) = (&ran.json()[0], before.matches("Hand #").count() + 3);
            assert_eq!(
                json!([totals["errors"], totals["hands"], totals["differs"]]),
                json!([errors, hands, 0]),
                "{other}"
            );
        }
    }
    feed("settle", [CASH, RUSSIAN].concat())
        .fails_with(":81: this is a hand history of PokerStars in Russian");
}

#[test]
fn a_cancelled_hand_is_checked_if_no_chip_changed_owner() {
    let cancelled = |summary| hand(HOLDEM, "a: posts small blind 1; Hand cancelled", summary);
    assert_agrees(&cancelled("Seat 1: a collected (0)"), "0");
    assert_agrees(&cancelled("Seat 1: a collected (1)"), "0");
    assert_is(Unsettled, &cancelled("Seat 2: b collected (1)"), "chips changed owner");
}

#[test]
fn a_fee_has_a_limit() {
    let raked = |rake: u32| {
        all_in(
            MONEY,
            &format!("a collected {} from pot", 200 - rake),
            &format!("Total pot 200 | Rake {rake}"),
        )
    };
    assert_agrees(&raked(30), "70 -100 0");
    assert_is(Differs, &raked(31), "keeps 31 of a pot of 200, which is 15.5% and over the limit of 15%");
    for (flag, status) in [("16%", 0), ("0.16", 0), ("15.4%", 1), ("0", 1), ("16", 2)] {
        assert_eq!(
            feed(&format!("settle --verify --max-fee {flag}"), raked(31)).status,
            Some(status),
            "{flag}"
        );
    }
    let both = [CASH, &raked(30).replace('$', "€")].concat();
    let totals = &feed("settle --summary --format json", both).json()[0];
    assert_eq!(json!([totals["fees"], totals["largest_fee"]]), json!([{"EUR": 30, "USD": 3.75}, 0.15]));
}

#[test]
fn a_fee_that_is_not_stated_needs_a_game_for_money() {
    let short = |more: &str| {
        phh::hand("50, 50", "p2 cbr 50, p1 cc, p2 sm", &format!("finishing_stacks = [99, 0]\n{more}"))
    };
    assert_is(Differs, &short(""), "a game with no money has no fee");
    assert_agrees(&short("currency = 'USD'"), "49 -50");
    assert_agrees(&short("venue = 'The Attic'"), "49 -50");
    feed("settle --verify --max-fee 1%", short("")).done();
    assert_agrees(&all_in(MONEY, "a collected 195 from pot", "Total pot 200"), "95 -100 0");
    assert_is(Differs, &all_in(HOLDEM, "a collected 195 from pot", "Total pot 200"), "has no fee");
}

#[test]
fn seats_that_tie_bear_the_fee_equally() {
    let tie = |a: u32, b: u32, fees| {
        let paid = format!("a collected {a} from pot; b collected {b} from pot");
        all_in(MONEY, &paid, &format!("Total pot 200{fees}")).replace("Kc Kd", "Ah As")
    };
    for fees in ["", " | Rake 10"] {
        assert_agrees(&tie(95, 95, fees), "-5 -5 0");
        assert_is(Differs, &tie(100, 90, fees), "b (pair of aces) is owed 95 but is paid 90");
    }
    assert_agrees(&tie(96, 94, " | Rake 7 | Jackpot 3"), "-5 -5 0");
    assert_is(Differs, &tie(99, 91, " | Rake 9 | Jackpot 1"), "is owed 95 but is paid 91");
}

#[test]
fn the_summary_must_pay_what_the_hand_does() {
    let with =
        |seats| all_in(HOLDEM, "a collected 200 from pot", &format!("Total pot 200 | Rake 0; {seats}"));
    assert_agrees(&with("Seat 1: a (small blind) showed [Ac Ad] and won (200) with a pair"), "100 -100 0");
    for (seats, reason) in [
        ("Seat 1: a showed [Ac Ad] and won (199)", "a collects 200, but the summary says 199"),
        ("Seat 1: a (small blind) showed [Ac Ad] and lost", "a collects 200, but the summary says 0"),
        ("Seat 1: a folded on the River", "a collects 200, but the summary says 0"),
        ("Seat 1: a won (200); Seat 3: c (button) collected (5)", "c collects 0, but the summary says 5"),
        ("Seat 1: b won (200)", "the summary pays seat 1, but not the player who sat there"),
    ] {
        assert_is(Differs, &with(seats), reason);
    }
    assert_is(Differs, &all_in(HOLDEM, "b collected 200 from pot", ""), "a (pair of aces) is owed 200");
}

#[test]
fn a_cash_out_is_priced() {
    let sold =
        |price| all_in(MONEY, &format!("a cashed out the hand for ${price}"), "Total pot 200 | Rake 0");
    assert_agrees(&sold("163.62"), "63.62 -100 0");
    for price in ["0.01", "150", "170", "200"] {
        assert_is(Differs, &sold(price), "the hand was worth 165.27 when the betting ended");
    }
    let hedged =
        |line: &str| all_in(MONEY, &format!("{line}; a collected 200 from pot"), "Total pot 200 | Rake 0");
    // These are the prices before the flop and on the turn.
    assert_agrees(&hedged("a: Pays Cashout Risk ($36.38)"), "63.62 -100 0");
    assert_agrees(&hedged("a: Pays Cashout Risk ($11)"), "89 -100 0");
    assert_is(Differs, &hedged("a: Pays Cashout Risk ($90)"), "a cashes out and takes 110");
    assert_is(Differs, &hedged("b: Receives Cashout ($150)"), "b cashes out and takes 150");
    assert_is(Differs, &hedged("c: Receives Cashout ($1)"), "but folded");
    let terms = "a: get an all-in insurance (premium ($0/$5/$0) for ($0/$20/$0) - (Mandatory/Main/Sub))";
    for payment in ["pay premium of all-in insurance ($6)", "get main compensation of all-in insurance ($59)"]
    {
        assert_is(Differs, &hedged(&format!("{terms}; a: {payment}")), "than its terms say");
    }
    let hand = first(sold("163.62"));
    assert_eq!(hand.expected.unwrap()[0], hand.net.unwrap()[0]);
}

#[test]
fn no_hand_hides_in_a_file_of_another_kind() {
    let (state, notes) = ("STATE:0:f:AhKs|7d2c:-50|50:a|b\n", "# notes\n".repeat(20_000));
    let utf16: Vec<u8> = CASH.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for other in [state.as_bytes(), b"{\"ohh\": {\"spec_version\": 1}}\n", &utf16, &crate::common::gzip(CASH)]
    {
        for text in [[CASH.as_bytes(), other].concat(), [state.as_bytes(), CASH.as_bytes()].concat()] {
            assert_eq!(feed("settle --verify --on-error skip", text).status, Some(2));
        }
    }
    let wrong = changed(CASH, &[("#10", "#20"), ("east collected $2.50", "east collected $9")]);
    for (name, text, status) in [
        ("README.md", wrong.clone(), 1),
        ("README.md", format!("Such as:\n\n{wrong}"), 0),
        ("page.html", format!("<p>{}", wrong.replace('\n', "<br>")), 2),
        ("late.txt", format!("{notes}{wrong}"), 2),
        ("late.phh", format!("{notes}{}", phh::hand("9, 9", "p2 f", "")), 2),
        ("server.log", format!("12:00 {state}").repeat(2), 2),
        ("notes.txt", notes.clone(), 0),
        ("long.txt", format!("{CASH}{}", "x posts 1\n".repeat(40_000)), 2),
    ] {
        let ran =
            Folder::new().with("cash.txt", CASH).with(name, text).run("settle . --verify --on-error skip");
        assert!(ran.status == Some(status) && ran.out.contains(" agreed"), "{name}: {ran:?}");
    }
}

#[test]
fn a_card_that_is_dealt_twice_fails_the_audit() {
    let twice = hand(
        HOLDEM,
        &format!("{BLINDS}; Dealt to a [Ac Ac]; c: folds; a: folds; b collected 2 from pot"),
        "",
    );
    let ran = feed("audit", format!("{CASH}\n{twice}"));
    assert!(ran.status == Some(1) && ran.out.contains("A card is dealt twice in 1 hand"), "{ran:?}");
}
