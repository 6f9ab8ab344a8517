//! The corners of what a line means.

use itertools::Itertools;

use crate::common::{Folder, WHITE_WINS, feed, run, showdowns};

const BLACK: &str = "2H 3D 5S 9C KD";
const WHITE: &str = "2C 3H 4S 8C AH";
const HOLDEM: &str = "AhKs|7d2c/Jc9s2h5dQh";

#[track_caller]
fn assert_refused(command: &str, lines: &[(String, &str)]) {
    for (line, cause) in lines {
        feed(command, line).fails_with(cause);
    }
}

#[test]
fn labels_stand_only_before_their_hands() {
    let misplaced = [format!("{BLACK} Black: {WHITE}"), format!("White: {BLACK} {WHITE}")];
    for command in ["judge", "showdown"] {
        assert_refused(command, &misplaced.clone().map(|line| (line, "one must come before each hand")));
    }
    for line in [format!("Black: {BLACK} White: {WHITE}"), format!("Black: [{BLACK}] White: [{WHITE}]")] {
        assert_eq!(feed("judge", &line).done() + &feed("showdown", &line).done(), "White wins.\n2\n");
    }
    assert_eq!(feed("showdown", format!("Black: {BLACK} | White: {WHITE}")).done(), "2\n");
    assert_refused(
        "showdown",
        &[("AhKs / Jc9s2h | White: 7d2c".to_owned(), "seats must come before the board")],
    );
}

#[test]
fn either_edge_of_a_group_counts() {
    assert_refused(
        "judge",
        &[
            (format!("[2H 3D 5S 9C] KD {WHITE}"), "groups of 4 and 6"),
            (format!("2H 3D 5S 9C [KD {WHITE}]"), "groups of 4 and 6"),
            (format!("[2H 3D 5S 9C] | [KD {WHITE}]"), "groups of 4 and 6"),
            (format!("2H 3D 5S 9C || KD {WHITE}"), "groups of 4 and 6"),
            (format!("[2H 3D 5S 9C] White: KD {WHITE}"), "groups of 4 and 6"),
            (format!("{WHITE_WINS} White:"), "groups of 10 and 0"),
        ],
    );
    assert_refused("showdown", &[(format!("{BLACK} ||| {WHITE}"), "a seat has no cards")]);
    assert_eq!(feed("rank", "[Ah Ks] [Ac 9s 2h]").done(), "Pair of aces: Ah Ac Ks 9s 2h\n");
    feed("rank", "[Ah Ks] [Ac 9s]").fails_with("a board has 3 to 5 cards, found 2");
    feed("audit", "As Kd\n/\n").fails_with(":2: a seat has no cards");
}

#[test]
fn a_line_holds_63_cards() {
    let line = ["2c3c4c5c7d8d9d"; 8].join("|") + "|2c3c4c5c7d8dAd";
    assert_eq!(feed("showdown --multi-deck", format!("{line}\n").repeat(40)).done(), "9\n".repeat(40));
    feed("showdown --multi-deck", line + "|As").fails_with("more than 63 cards on one line");
}

/// A line is a model only for lines that the general reader would read alike.
#[test]
fn a_run_of_lines_does_not_bend_the_next() {
    let after = |command: &str, model: &str, odd: &str| {
        for models in [1, 2, 3, 40] {
            let lines = [vec![model; models], vec![odd; 40], vec![model; 40]].concat();
            let place = format!(":{}: ", models + 1);
            feed(command, lines.join("\n")).fails_with(&place);
            // With their widths varying, the kernel for ragged lines has them instead.
            let mut ragged =
                lines.iter().zip(0..).map(|(line, number)| format!("{line}{}", " ".repeat(number % 3)));
            feed(command, ragged.join("\n")).fails_with(&place);
        }
    };
    after("judge", &format!("10H 3D 5S 9C KD {WHITE}"), &format!("TDH 3D 5S 9C KD {WHITE}"));
    after("showdown", HOLDEM, "AhKs 7d2c Jc9s2h5dQh");
    after("showdown", &format!("{BLACK}|{WHITE}"), WHITE_WINS);
    after("showdown", &format!("{BLACK} White: {WHITE}"), WHITE_WINS);
    after("rank", "AhKsQd2c/Jc9s2h5dQh", "AhKsQd2c Jc9s2h5dQh");
    after("rank --columns 2", "7,AsKsQsJsTs", "As,Ks,Qs,Js,Ts");
    after("rank --from uci", "1,10,1,11,1,13,1,12,1,1", "As,Ks,Qs,Js,Ts");
}

#[test]
fn records_of_ragged_lines_have_their_own_numbers() {
    let text = showdowns(44, 300).0.replace('T', "10");
    let numbers =
        feed("judge --format json", text).json().iter().map(|record| record["line"].clone()).collect_vec();
    assert_eq!(numbers, (1..=300).collect_vec());
}

#[test]
fn fields_and_their_delimiter() {
    let backward = WHITE_WINS.split(' ').rev().join(",");
    assert_eq!(feed("judge --columns 10-1", backward).done(), "White wins.\n");
    // A lone quote is an inch mark, and a pair of them hides a delimiter.
    assert_eq!(feed("rank --columns 2", "5\" wide;AsKsQsJsTs").done(), "Royal flush: As Ks Qs Js Ts\n");
    assert_eq!(feed("rank --columns 2", "\"a;b\",AsKsQsJsTs").done(), "Royal flush: As Ks Qs Js Ts\n");
    for (columns, rows) in [
        ("2", "good; fast,AsKsQsJsTs\nslow,AsKsQsJsTs"),
        ("1", "AsKsQsJsTs,good; fast\nAsKsQsJsTs,slow"),
        ("2", "a\tb;AsKsQsJsTs\nc;AsKsQsJsTs"),
        ("2", "1,5 AsKsQsJsTs\n2 AsKsQsJsTs"),
        ("3", "note,id,hand\nbad; slow; old,1,AsKsQsJsTx\nx,2,AsKsQsJsTs\ny,3,AsKsQsJsTs"),
    ] {
        let ranked = feed(&format!("rank --columns {columns} --on-error skip"), rows).done();
        assert_eq!(ranked, "Royal flush: As Ks Qs Js Ts\n".repeat(2), "{rows}");
    }
    feed("rank --columns 3", "7 AsKsQsJsTs  ").fails_with("names field 3, but the line has 2");
    feed("rank --columns 4", "7,AsKsQsJsTs,").fails_with("names field 4, but the line has 3");

    let suggests_columns = |command, line: &str| feed(command, line).err.contains("--columns");
    assert!(suggests_columns("judge", &format!("7 {WHITE_WINS}")) && suggests_columns("judge", "2H,3D,5S,x"));
    assert!(!suggests_columns("judge", &format!("1H 3D 5S 9C KD {WHITE}")));
}

#[test]
fn uci_numbers_are_whole() {
    let row = |rank: &str| feed("rank --from uci", format!("1;{rank};1;11;1;13;1;12;1;1"));
    for ten in ["10", "10.0", "10,00"] {
        assert_eq!(row(ten).done(), "Royal flush: Ah Kh Qh Jh Th\n");
    }
    for rank in ["10.5", "10x", "10x0", "010", "14", ""] {
        row(rank).fails_with("is not a rank from 1 to 13");
    }
}

#[test]
fn a_byte_order_mark_is_no_part_of_the_first_line() {
    assert_eq!(feed("judge", format!("\u{feff}# note\n{WHITE_WINS}")).err, "");
    assert_eq!(feed("showdown", "\u{feff}STATE:0:rf:8c3d|QsQd:-10|10:a|b").done(), "2\n");
}

#[test]
fn arguments_are_cards_if_they_look_so_and_name_no_file() {
    for arguments in ["missing", ",", "2h.txt", "As Ks Qs Js Ts.txt", "ad/hands", "3d-hands"] {
        run(&format!("rank {arguments}")).fails_with("(os error 2)");
    }
    for (arguments, word) in [
        ("judge 2H 3D 5S 9C KD 2C 3H 4S 8C AX", "AX"),
        ("rank 0H 0D 0C 7S JD", "0H"),
        ("rank As Ks Qs Js ten", "ten"),
        ("rank AsKsQsJsTx", "AsKsQsJsTx"),
        ("showdown AhKx|7d2c/Jc9s2h", "AhKx"),
    ] {
        run(arguments).fails_with(&format!("<arguments>:1: \"{word}\" is not a card"));
    }
}

#[test]
fn logs_are_read_strictly() {
    let state = |betting: &str, cards: &str| format!("STATE:0:{betting}:{cards}:-10|10:a|b");
    assert_refused(
        "showdown",
        &[
            (state("5rf", "8c3d|QsQd"), "expected betting"),
            (state("rf5", "8c3d|QsQd"), "expected betting"),
            (state("cc/cc/cc/cc", "8c3d|QsQd/Ah6dAs/Jc|Ts"), "expected the seats' cards separated by |"),
            (state("cc/rf", "8c3d|QsQd/Ah6d"), "a board has 3 to 5 cards, found 2"),
            (state("cc/rf", "8c3d|QsQd/Ah6dAs/Jc/Ts/9s"), "the board has more than five cards"),
            (state("rf", "8c3d|QsQdQh"), "b is dealt more than 2 cards"),
        ],
    );
    feed("showdown --multi-deck", state("rf", "8c3d|8c3d")).fails_with("8c is dealt twice");
    feed("judge", state("rf", "8c3d|QsQd")).fails_with("this is an ACPC log");

    // An audit takes the hole cards alone, so a logged hand is no model for the next line.
    let log =
        [state("cc/cc/cc/cc", "AhKs|7d2c/Jc9s2h/5d/Qh"), state("cc/cc/cc/cc", "AhKs|7d2c/Jc9s2h/5d/Ah")];
    let folder =
        Folder::new().with("log", format!("{}\n", log[0]).repeat(30) + &format!("{}\n", log[1]).repeat(30));
    folder.run("audit log").fails_with("log:31: Ah is dealt twice");
}
