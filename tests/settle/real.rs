//! Public histories: as they are, and tampered with.

use std::fs;

use croupier::{AcpcGame, Amount, OnError, Records, SettledHand, Settler, Status};
use itertools::Itertools;

use super::{changed, corpus, first, hands, hands_of};
use crate::common::{self, run};

/// Every hand there that neither agrees nor lacks a result, but for HandHQ's, and why.
const EXCEPTIONS: [(&str, Status, &str); 7] = [
    ("alice-carol-wikipedia.phh", Status::Unsettled, "not one that croupier ranks"), // Badugi.
    // Edited for another parser's tests, so that the bets no longer add up or the cards clash.
    ("MultiplePosts.txt", Status::Differs, "the bets come to 14.3, but the log makes the pot 13.3"),
    ("UncontestedWinnerFlash.txt", Status::Differs, "the bets come to 0.25, but the log makes the pot 0.2"),
    // An app's export whose rake and payout come to more than its pot.
    ("UtcTimestampFormat.txt", Status::Differs, "the pot is 3.6, but the log pays out 3.3 and keeps 0.36"),
    ("AnteTable.txt", Status::Differs, "the bets come to 0.9, but the log makes the pot 0.5"),
    ("River.txt", Status::Differs, "5d is dealt twice"),
    ("InValidHand_1.txt", Status::Unsettled, "cut off"),
];

#[test]
fn every_real_hand_agrees_or_is_named() {
    let Some(folder) = common::corpus("histories") else { return };
    let read =
        |part| hands_of(Settler::new(corpus(format!("{folder}/{part}")).on_error(OnError::Skip))).unwrap();
    let all = ["constructed", "phh", "gg", "stars"].map(read);
    assert_eq!(all.each_ref().map(Vec::len), [13, 1_132, 1_301, 186]);
    let (handhq, others): (Vec<_>, Vec<_>) =
        all.iter().flatten().partition(|hand| hand.file.contains("handhq"));
    let has_no_result = |hand: &SettledHand| hand.file.contains("famous") && hand.status == Status::NoResult;
    let odd =
        others.iter().filter(|hand| hand.status != Status::Agrees && !has_no_result(hand)).collect_vec();
    for (hand, (file, status, reason)) in odd.iter().zip_eq(EXCEPTIONS) {
        assert!(
            hand.file.ends_with(file)
                && hand.status == status
                && hand.reason.as_ref().unwrap().contains(reason),
            "{hand:?}"
        );
    }
    // These logs hide the cards that were mucked, and iPoker's do not say who was all in.
    let counts = handhq.iter().counts_by(|hand| hand.status.name());
    assert_eq!((counts["agrees"], counts["no_result"], counts["unsettled"], counts.len()), (28, 722, 50, 3));
    // Its names were edited in the list of seats alone.
    run("settle @histories/stars --summary")
        .fails_with("WithSittingOut.txt:8: nobody of this name has a seat");
}

#[test]
fn every_log_of_the_acpc_agrees() {
    let Some(folder) = common::corpus("") else { return };
    for (log, name, count) in [
        ("acpc-2p-limit", "holdem.limit.2p.reverse_blinds", 1_000),
        ("acpc-3p-nolimit", "holdem.nolimit.3p", 1_000),
        ("histories/acpc/seat-1-first", "seat-1-first", 100),
        ("histories/acpc/unequal-stacks", "unequal-stacks", 500),
    ] {
        let read = || AcpcGame::read(format!("{folder}histories/acpc/{name}.game")).unwrap();
        let settle =
            |game| Settler::new(corpus(format!("{folder}{log}.log")).acpc_game(game)).settle(Records::none());
        assert_eq!(settle(Some(read())).unwrap().agrees, count);
        let winners = run(&format!("showdown @{log}.log --acpc-game @histories/acpc/{name}.game")).done();
        let settled =
            hands_of(Settler::new(corpus(format!("{folder}{log}.log")).acpc_game(Some(read())))).unwrap();
        for (winners, hand) in winners.lines().zip_eq(settled).filter(|_| !log.contains("unequal")) {
            let net = |seat: &str| hand.net.as_ref().unwrap()[seat.parse::<usize>().unwrap() - 1];
            assert!(winners.split(',').all(|seat| net(seat) >= Amount::ZERO), "{hand:?}");
        }
        match settle(None) {
            Ok(totals) => assert!(log.starts_with("acpc") && totals.agrees == count),
            Err(error) => assert!(!log.starts_with("acpc") && error.to_string().contains("`acpc_game`")),
        }
    }
}

#[test]
fn each_case_has_its_exit_status() {
    let Some(folder) = common::corpus("histories/cases") else { return };
    let expected = fs::read_to_string(format!("{folder}/expected.tsv")).unwrap();
    for (file, statuses, _) in expected.lines().skip(1).flat_map(|row| row.split('\t').collect_tuple()) {
        let status = run(&format!("settle --verify @histories/cases/{file}")).status.unwrap();
        // The sizes of bets are not judged.
        assert!(statuses.contains(&status.to_string()) || file == "illegal-betting.txt", "{file}: {status}");
    }
}

#[test]
fn plain_toml_is_read_as_the_parser_reads_it() {
    let Some(folder) = common::corpus("histories/phh") else { return };
    for file in ["handhq/ftp.phhs", "handhq/ipn.phhs", "pluribus/hands.phhs"] {
        let text = fs::read_to_string(format!("{folder}/{file}")).unwrap();
        assert_eq!(hands(changed(&text, &[("\nvariant = ", "\nvariant=")])), hands(text));
    }
}

#[test]
fn real_histories_pass_the_audit() {
    let Some(_) = common::corpus("histories") else { return };
    for part in ["gg", "phh", "phh/pluribus/hands.phhs"] {
        assert!(run(&format!("audit @histories/{part}")).done().contains("Passed"), "{part}");
    }
    // One of these hands was edited for a parser's tests.
    let edited = run("audit @histories/stars --on-error skip");
    assert!(
        edited.out.contains("A card is dealt twice in 1 hand") && !edited.out.contains("FAILED"),
        "{edited:?}"
    );
}

/// The text of each hand of a file that agrees, and its record.
pub fn agreeing(path: impl AsRef<std::path::Path>) -> Vec<(String, SettledHand)> {
    let text = fs::read_to_string(path).unwrap();
    let (lines, hands) = (text.lines().collect_vec(), hands(&text));
    let ends = hands.iter().skip(1).map(|hand| hand.line as usize - 1).chain([lines.len()]).collect_vec();
    let texts =
        hands.into_iter().zip(ends).map(|(hand, end)| (lines[hand.line as usize - 1..end].join("\n"), hand));
    texts.filter(|(_, hand)| hand.status == Status::Agrees).collect()
}

/// Counts a tampering, if the hand allowed it.
#[track_caller]
fn assert_differs(tampered: Option<String>, reason: &str, count: &mut usize) {
    let Some(text) = tampered else { return };
    let hand = first(&text);
    assert!(
        hand.status == Status::Differs && hand.reason.as_ref().unwrap().contains(reason),
        "{text}\n{hand:?}"
    );
    *count += 1;
}

fn swapped(text: &str, first: &str, second: &str) -> String {
    text.replace(first, "\0").replace(second, first).replace('\0', second)
}

fn has_one_winner(hand: &SettledHand) -> bool {
    hand.net.iter().flatten().filter(|&&net| net > Amount::ZERO).count() == 1
}

#[test]
fn tampered_hands_of_a_site_differ() {
    let Some(folder) = common::corpus("histories/gg") else { return };
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some());
    let mut counts = [0; 4];
    for (text, hand) in files.flat_map(agreeing).filter(|(text, _)| text.contains("Tax $0\n")) {
        let line = |words: &str| text.lines().find(|line| line.contains(words));
        let (winner, rest) = line(" collected $").unwrap().split_once(" collected $").unwrap();
        let paid: Amount = rest.split(' ').next().unwrap().parse().unwrap();
        let payment = format!("{winner} collected ${paid} ");
        let cent_more = format!("{winner} collected ${} ", paid + "0.01".parse().unwrap());
        assert_differs(Some(text.replacen(&payment, &cent_more, 1)), "but the log pays out", &mut counts[0]);
        let folder = line(": folds").map(|line| line.trim_end_matches(": folds"));
        let misplaced = folder.map(|folder| text.replacen(&payment, &payment.replace(winner, folder), 1));
        assert_differs(misplaced, "who folded", &mut counts[1]);
        let cards = |line: &str| line.split(['[', ']']).nth(1).unwrap().to_owned();
        let twice = line("*** FLOP")
            .map(|flop| text.replace(&cards(flop)[..2], &cards(line("Dealt to Hero").unwrap())[..2]));
        assert_differs(
            twice.filter(|tampered| tampered.contains("Hold'em") && tampered.contains("Table")),
            "dealt twice",
            &mut counts[2],
        );
        let shown = text.lines().filter(|line| line.contains(": shows [")).map(cards).collect_vec();
        let is_plain =
            text.matches(" collected $").count() == 1 && has_one_winner(&hand) && !text.contains("Cashout");
        let exchanged = shown
            .iter()
            .collect_tuple()
            .filter(|_| is_plain)
            .map(|(first, second)| swapped(&text, first, second));
        assert_differs(exchanged, ") is owed ", &mut counts[3]);
    }
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}

#[test]
fn tampered_hands_in_phh_differ() {
    let Some(folder) = common::corpus("histories/phh") else { return };
    let files = fs::read_dir(format!("{folder}/wsop")).unwrap().map(|entry| entry.unwrap().path());
    let mut counts = [0; 3];
    for (text, hand) in files.chain([format!("{folder}/pluribus/hands.phhs").into()]).flat_map(agreeing) {
        let (before, stacks) = text.split_once("finishing_stacks = [").unwrap();
        let stacks = stacks
            .trim_end()
            .trim_end_matches(']')
            .split(", ")
            .map(|stack| stack.parse::<f64>().unwrap())
            .collect_vec();
        for (from, to) in (0..stacks.len()).permutations(2).map(|pair| (pair[0], pair[1])) {
            let moved = stacks
                .iter()
                .enumerate()
                .map(|(seat, stack)| stack + f64::from(seat == to) - f64::from(seat == from));
            assert_differs(
                Some(format!("{before}finishing_stacks = [{}]", { moved }.join(", "))),
                "",
                &mut counts[0],
            );
        }
        let cards = |action: &str| {
            text.split(action).skip(1).map(|rest| rest.split('\'').next().unwrap()).collect_vec()
        };
        let (dealt, shown) = (cards("d dh p"), cards(" sm "));
        let twice = (!dealt[..2].concat().contains('?'))
            .then(|| text.replace(&dealt[0][2..], &[&dealt[1][2..4], &dealt[0][4..]].concat()));
        assert_differs(twice, "dealt twice", &mut counts[1]);
        let is_plain = has_one_winner(&hand) && text.contains("'NT'");
        let exchanged = shown
            .iter()
            .collect_tuple()
            .filter(|_| is_plain)
            .map(|(first, second)| swapped(&text, first, second));
        assert_differs(exchanged, ") is owed ", &mut counts[2]);
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}
