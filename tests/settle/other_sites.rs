//! The formats beside PokerStars, PHH and ACPC: one hand in each, and their public histories.

use croupier::{Amount, OnError, SettledHand, Settler, Status};
use itertools::Itertools;

use super::{CASH, changed, corpus, error, first, hands, hands_of, spaced};
use crate::common::{self, Folder, bytes, feed, run};
use crate::settings::Reading;

// In each of these, the button raises, the small blind folds, and the big blind goes all in and loses to aces.
const WINAMAX: &str = include_str!("../../data/sites/winamax.txt");
const IGNITION: &str = include_str!("../../data/sites/ignition.txt");
const EIGHTS: &str = include_str!("../../data/sites/888poker.txt");
const PARTY: &str = include_str!("../../data/sites/partypoker.txt");
const POKERNOW: &str = include_str!("../../data/sites/pokernow.csv");
const OHH: &str = include_str!("../../data/sites/open.ohh");
const ALL: [&str; 6] = [WINAMAX, IGNITION, EIGHTS, PARTY, POKERNOW, OHH];

type Changes<'a> = &'a [(&'a str, &'a str)];

fn actions(hand: &SettledHand) -> String {
    hand.actions
        .iter()
        .map(|action| format!("{} {} {}", action.seat, action.action, action.amount))
        .join(", ")
}

#[test]
fn one_hand_is_the_same_in_every_format() {
    let sites = [
        ("Winamax", "2026-03-14T20:01:07+00:00"),
        ("Ignition", "2026-03-14T20:01:07"),
        ("888poker", "2026-03-14T20:01:07"),
        ("partypoker", "2026-03-14T20:01:07+01:00"),
        ("PokerNow", "2026-03-14T20:01:07+00:00"),
        ("Example", "2026-03-14T20:01:07+00:00"),
    ];
    for (text, (site, time)) in ALL.into_iter().zip(sites) {
        let hand = first(text);
        let won = if site == "PokerNow" { "41" } else { "39" };
        assert_eq!((hand.status, spaced(&hand.net)), (Status::Agrees, format!("-1 -40 {won}")), "{hand:?}");
        assert_eq!((hand.site.as_deref(), hand.time.as_deref()), (Some(site), Some(time)));
        assert_eq!(
            actions(&hand),
            "0 small_blind 1, 1 big_blind 2, 2 raise 6, 0 fold 0, 1 raise 98, 2 call 34"
        );
        assert_eq!(hand.positions.iter().flatten().join(" "), "SB BB BTN");
        assert_eq!((hand.board.as_deref(), hand.cards[2].as_deref()), (Some("9h7s3d4hTs"), Some("AcAd")));
        assert_eq!(feed("ask --file - --each top(p1)", text).done(), "14\n", "{site}");
    }
}

#[test]
fn each_format_reads_the_same_however_it_is_saved_or_cut() {
    for text in ALL {
        let many = if text == OHH { text.trim_end().repeat(40) } else { text.repeat(40) };
        let expected = hands(&many);
        assert!(expected.len() == 40 && expected.iter().all(|hand| hand.status == Status::Agrees));
        assert!(expected.iter().map(|hand| hand.line).all_unique());
        let utf16: Vec<u8> = format!("\u{feff}{many}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved = [many.replace('\n', "\r\n"), many.replace('\n', "\r"), format!("\u{feff}{many}")]
            .map(String::into_bytes);
        for (saved, chunk_size) in saved.into_iter().chain([utf16]).cartesian_product([100, 1 << 20]) {
            let reading = Reading { chunk_size, ..Reading::new(croupier::Rules::Standard) };
            let settler = Settler::new(reading.corpus(bytes(saved)).keep_copies(true)).ev(true);
            assert_eq!(hands_of(settler).unwrap(), expected);
        }
        assert_eq!(feed("settle --summary --format json", &many).json()[0]["copies"], 39);
    }
}

#[test]
fn every_change_to_a_hand_differs() {
    let swap_hands = |text: &str| text.replace("Ac", "2c").replace("A♣", "2♣");
    let of_each: [Changes; 6] = [
        &[
            ("cyd collected 79", "bob collected 79"),
            ("won 79", "won 78"),
            ("Rake 2", "Rake 1"),
            ("calls 34", "calls 33"),
            ("collected 60", "collected 59"),
        ],
        &[
            ("result $79", "result $82"),
            ("Pot($81", "Pot($80"),
            ("bet $60", "bet $59"),
            ("$98 to $100", "$98 to $99"),
            ("[Ac Ad Ts", "[Ac As Ts"),
        ],
        &[
            ("cyd collected", "bob collected"),
            ("$79", "$82"),
            ("$79", "$50"),
            ("calls [$34", "calls [$35"),
            ("raises [$6]", "raises [$3]"),
        ],
        &[
            ("cyd wins", "ann wins"),
            ("€79", "€82"),
            ("wins €60", "wins €20"),
            ("[€34", "[€35"),
            ("ann folds", "ann checks"),
        ],
        &[
            ("collected 81", "collected 80"),
            ("bet of 60", "bet of 61"),
            ("calls 40", "calls 39"),
            ("9♥, 7♠, 3♦ [", "9♥, 7♠, 2♦ ["),
        ],
        &[
            ("\"win_amount\": 79", "\"win_amount\": 80"),
            ("\"rake\": 2", "\"rake\": 1"),
            ("\"amount\": 34", "\"amount\": 33"),
            ("\"amount\": 81", "\"amount\": 85"),
        ],
    ];
    for (text, changes) in ALL.into_iter().zip(of_each) {
        for tampered in changes.iter().map(|&change| changed(text, &[change])).chain([swap_hands(text)]) {
            assert_eq!(first(&tampered).status, Status::Differs, "{tampered}");
        }
    }
}

#[test]
fn a_hand_that_is_cut_off_or_followed_by_another_format_is_no_pass() {
    for text in ALL {
        let half = if text == POKERNOW {
            &text[..text.rfind("\"-- starting").unwrap()]
        } else {
            &text[..text.find("Ts").unwrap()]
        };
        assert_eq!(feed("settle --verify --on-error skip", half).status, Some(2), "{half}");
        for other in ALL.into_iter().chain([CASH]).filter(|&other| other != text) {
            // These two share a grammar.
            if [EIGHTS, PARTY].contains(&text) && [EIGHTS, PARTY].contains(&other) {
                assert!(feed("settle --verify", [text, other].concat()).done().contains("2 agreed"));
                continue;
            }
            for joined in [[text, other], [other, text]].map(|texts| texts.join("\n")) {
                assert_eq!(feed("settle --verify --on-error skip", &joined).status, Some(2), "{joined}");
            }
        }
    }
}

#[test]
fn a_folder_may_mix_formats_and_names_those_that_are_not_read() {
    let folder = ALL
        .iter()
        .zip('a'..)
        .fold(Folder::new(), |folder, (text, name)| folder.with(&name.to_string(), text));
    assert!(folder.run("settle . --verify").done().contains("6 agreed"));
    for (text, site) in [
        ("Game Hand #1234567 - Holdem(No Limit) - $1/$2 - 2026/01/01\n", "the Winning Poker Network"),
        ("GAME #1234567 Version:1 Texas Hold'em\n", "iPoker"),
        ("CoinPoker Hand #1234567: Hold'em No Limit (1/2) 2026/01/01\n", "CoinPoker"),
    ] {
        std::fs::write(folder.path("z"), text).unwrap();
        folder.run("settle . --verify").fails_with(&format!("of {site}, which is not read"));
    }
    folder.run("settle . -o e").fails_with("input");
    let with_log = Folder::new().with("log.csv", POKERNOW);
    with_log.run("settle . -o log.csv").fails_with("input");
    assert_eq!(with_log.read("log.csv"), POKERNOW);
}

#[test]
fn players_without_names_are_never_added_up() {
    let ran = feed("settle --by player --format json", IGNITION);
    assert_eq!(ran.json().iter().map(|row| row["player"].as_str().unwrap()).collect_vec(), ["[ME]"]);
    assert!(ran.err.contains("2 seats left out"));
    assert_eq!(feed("settle --by position --format json", IGNITION).json().len(), 3);
    let as_phh = feed("settle --format phh", IGNITION).done();
    assert_eq!(feed("settle --by player --format json", as_phh).out, ran.out);
    let anonymous = changed(OHH, &[("\"flags\": []", "\"flags\": [\"Anonymous\"]")]);
    assert_eq!(feed("settle --by player --format json", anonymous).json().len(), 1);
}

#[test]
fn partypoker_s_placeholders_take_the_names_that_act() {
    let seats = [
        ("Seat 1: ann", "Seat 1: Player1"),
        ("ann posts", "Player1 posts"),
        ("Seat 2: bob", "Seat 2: Player2"),
        ("bob posts", "Player2 posts"),
    ];
    assert_eq!(first(changed(PARTY, &seats)), first(PARTY));
    let unnamed = first(PARTY.replace("ann", "Player1"));
    assert_eq!(unnamed.seats.iter().map(|seat| seat.is_anonymous).collect_vec(), [true, false, false]);
    assert!(error(changed(PARTY, &[("ann folds", "eve folds")])).contains("nobody of this name has a seat"));
}

#[test]
fn a_pokernow_log_may_be_saved_by_a_spreadsheet_but_not_sorted() {
    let with_semicolons =
        POKERNOW.replace(",20", ";20").replace("Z,", "Z;").replace("entry,at,order", "entry;at;order");
    assert_eq!(first(with_semicolons), first(POKERNOW));
    let sorted =
        POKERNOW.lines().take(1).chain(POKERNOW.lines().skip(1).collect_vec().into_iter().rev()).join("\n");
    assert!(error(sorted).contains("have been sorted"));
}

/// Settles a folder of public histories, file by file.
fn real(site: &str) -> Option<Vec<SettledHand>> {
    let folder = common::corpus(&format!("histories/{site}"))?;
    Some(hands_of(Settler::new(corpus(folder).on_error(OnError::Stop))).unwrap())
}

#[test]
fn every_real_hand_agrees_or_is_named() {
    for (site, count) in [
        ("winamax", 952),
        ("ignition", 754),
        ("888", 59),
        ("partypoker", 297),
        ("pokernow", 489),
        ("ohh", 170),
    ] {
        let Some(hands) = real(site) else { return };
        let odd = hands
            .iter()
            .filter(|hand| hand.status != Status::Agrees)
            .map(|hand| hand.reason.as_deref().unwrap());
        let named: &[&str] = if site == "888" { &["the log leaves out the players' names"] } else { &[] };
        assert_eq!((hands.len(), &odd.collect_vec()[..]), (count, named), "{site}");
    }
    assert!(
        run("audit @histories/ignition").done().contains("Every seat's cards and each street, in 754 hands")
    );
}

#[test]
fn in_a_tournament_each_net_leads_to_the_next_stack() {
    for (site, least) in [("winamax", 4_000), ("888", 250), ("partypoker", 500), ("pokernow", 1_500)] {
        let Some(mut hands) = real(site) else { return };
        // This file has five hands picked from a longer tournament.
        hands.retain(|hand| !hand.file.ends_with("tourney.stt.usd.2016-hands.txt"));
        hands.sort_by(|first, second| (&first.file, &first.time).cmp(&(&second.file, &second.time)));
        let (mut followed, mut missed) = (0, Vec::new());
        for (hand, next) in hands
            .iter()
            .tuple_windows()
            .filter(|(hand, next)| hand.file == next.file && hand.table == next.table)
        {
            let Some(net) = hand.net.as_ref().filter(|_| hand.tournament.is_some()) else { continue };
            for (seat, name) in hand.players.iter().enumerate() {
                let Some(later) = next.players.iter().position(|other| other == name) else { continue };
                let left = hand.seats[seat].stack.unwrap() + net[seat];
                // A player who is out of chips may buy more, and in 888poker's rebuy tournaments anyone may buy 1,000.
                let has_rebought =
                    site == "888" && next.seats[later].stack == Some(left + "1000".parse().unwrap());
                if left > Amount::ZERO && next.seats[later].stack != Some(left) && !has_rebought {
                    missed.push(next.hand.clone().unwrap());
                }
                followed += 1;
            }
        }
        // The eight hands before this one are missing from its file.
        missed.retain(|hand| !hand.starts_with("562863564449120257-28-"));
        assert!(followed > least && missed.is_empty(), "{site}: {followed} {missed:?}");
    }
}

#[test]
fn rarer_lines_are_read() {
    let config =
        "\"Game Config Changes\n* Ante: 0 » 1\n* Double Board: off\",2026-03-14T20:01:59.000Z,1\n\"-- ending";
    #[rustfmt::skip]
    let cases: [(&str, Changes, &str); 7] = [
        (WINAMAX, &[("*** ANTE", "Escape to Pot: total 10€\n*** ANTE"), ("79€", "89€"), ("139€", "149€")], "-1 -40 49"),
        (IGNITION, &[("Pot($81)", "Pot($81) | Rake ($2)"), (": Small Blind $1", ": Ante/Small blind $1")], "-1 -40 39"),
        (EIGHTS, &[("cyd collected", "First runout cyd collected")], "-1 -40 39"),
        (PARTY, &[("visitor", "some visitor"), ("cyd wins €79 EUR", "cyd\u{a0}wins\u{a0}€79\u{a0}EUR")], "-1 -40 39"),
        (PARTY, &[("ann ( €100", "ann ( €0")], "-1 -40 39"),
        (POKERNOW, &[("\"-- ending", config)], "-1 -40 41"),
        (OHH, &[("T20:01:07", " 20:01-05:00")], "-1 -40 39"),
    ];
    for (text, changes, net) in cases {
        super::assert_agrees(&changed(text, changes), net);
    }
    assert_eq!(first(changed(OHH, cases[6].1)).time.unwrap(), "2026-03-14T20:01:00-05:00");
    assert!(error(changed(EIGHTS, &[("[$34]", "[$3 4]")])).contains("is not an amount"));
    assert_eq!(first(changed(WINAMAX, &[("raises 4€", "raises 5€")])).status, Status::Differs);
    assert!(error(OHH.replace('\n', "").repeat(400)).contains("put each on a new line"));
}
