//! A first line vanishes only if it is a heading.

use crate::common::{WHITE_WINS, feed, run};

const ROYAL: &str = "As Ks Qs Js Ts";
const RECORDS: [(&str, &str); 3] = [("rank", ROYAL), ("judge", WHITE_WINS), ("showdown", "AhKs|7d2c/Jc9s2h")];

#[test]
fn what_can_be_a_heading() {
    let is_heading = |command: &str, first: &str, record: &str| {
        let ran = feed(command, format!("{first}\n{record}\n"));
        assert!(ran.err.contains("<stdin>:1: "), "{first}: {ran:?}");
        ran.status == Some(0)
    };
    for (first, expected) in [
        ("As Ks", false),
        ("2hx3d4", false),
        ("ashes 2h", true),
        ("2hx3d 4s", false),
        ("asxkdxqh", false),
        ("asxkdxqhxxxx", true),
        ("xxxxxxxxaskdqh", false),
    ] {
        assert_eq!(is_heading("judge", first, WHITE_WINS), expected, "{first}");
    }
    for (first, expected) in [
        ("1 2", true),
        ("1 2 3", false),
        ("made 2007-01-01", true),
        ("1 2 3 4 5 6 7 x x x x x x", false),
        ("1 2 3 4 5 6 7 x x x x x x x", true),
    ] {
        assert_eq!(is_heading("rank --from uci", first, "1,10,1,11,1,13,1,12,1,1"), expected, "{first}");
    }
    assert!(is_heading("audit", "a title", &run("deal -n 3000 --seed 1").done()));
    assert!(is_heading("judge", &"x".repeat(65_536), WHITE_WINS));
    assert!(!is_heading("judge", &"x".repeat(65_537), WHITE_WINS));
}

#[test]
fn a_bad_first_record_is_marked_as_any_other_is() {
    for first in [
        "0H 0D 0C 7S JD",
        "0H 0D 0C 0S 1D",
        "0H0D0C7SJD",
        "11H 12D 13C 14S 1D",
        "Ah Kd",
        "AhKd",
        "7S",
        "hero 7s Kd folds early",
        "SA H10 D3 C4 S9",
        "♠A ♥K ♦3 ♣4 ♠9",
        "🂬 🂼 🃌 🃜 🃏",
        "A K Q J T",
        "AKQJT",
        "51 47 43 39 35",
        "XX XX XX XX XX",
        "?? ?? ?? ?? ??",
        "N/A",
        "AhKxQxJxTx",
        "Ａｈ Ｋｈ Ｑｈ Ｊｈ Ｔｈ",
        "S1 H5 D7 C9 S13",
        "ha hk hq hj ht",
        "ERROR: dealer timeout",
        "#N/A",
        "NULL,NULL",
        "-,-",
        "7S joker joker joker joker",
        "Black: N/A White: N/A",
    ] {
        for (command, good) in RECORDS {
            let marked = |lines: String| feed(&format!("{command} --on-error mark"), lines).done();
            let (at_first, later) = (marked(format!("{first}\n{good}")), marked(format!("{good}\n{first}")));
            assert!(
                at_first.starts_with("Error.\n") && at_first.lines().rev().eq(later.lines()),
                "{command}: {first}"
            );
        }
    }
}

#[test]
fn titles_and_headers_are_passed_over() {
    for heading in [
        "200",
        "2024-03-01 10:30",
        "Hands as of March",
        "Ad hoc hands, table 7",
        "♠ Poker hands ♠",
        "=== hands ===",
        "|---|---|",
        "c1,c2,c3,c4,c5",
        "S1,C1,S2,C2,S3,C3",
        "A,B,C,D,E",
        "0,1,2,3,4",
        ",0,1,2,3,4",
        "card,card,card,card,card",
        "My hands,,,,",
        "Exported,2024-03-01,,,",
        "1,2,3,4,5,1,2,3,4,5",
        "Second round, first table",
        "Hand 2 of 1000, player 1 vs player 2",
        "Right answers for player 1",
        "Poker hands, right after the first deal",
        "Hands at the turn, by dealer",
    ] {
        for (command, good) in RECORDS {
            let ran = feed(command, format!("{heading}\n{good}"));
            assert!(
                ran.err.contains("skipped the header") && ran.out == feed(command, good).out,
                "{command}: {heading}: {ran:?}"
            );
        }
    }
}

#[test]
fn rows_of_a_table_line_up_with_their_results() {
    let good = "9,2H 3D 5S 9C KD,2C 3H 4S 8C AH";
    let marked = |rows: String| feed("judge --columns 2,3 --on-error mark", rows).done();
    for header in [
        "",
        "id,black,white\n",
        "Results,,\nExported,2024-03-01,\n#,A,B\n",
        "0,1,2\n",
        ",Black,White\nid,hand,hand\n---,---,---\n",
    ] {
        for first in [
            "1,N/A,N/A",
            "1,,",
            "1,oops,gone",
            "alice,-,-",
            "alice,Ah Kd,",
            "a,b,c,7",
            "2024-03-01,x,",
            "R-001,,",
            "g1,TBD,TBD",
            "r1,no show,no show",
            "2024-03-01T10:00:00Z,forfeit,walkover",
            "1,N/A,N/A,no show; late; sorry",
            "1,oops,gone,a; b; c",
        ] {
            assert_eq!(
                marked(format!("{header}{first}\n{good}\n")),
                "Error.\nWhite wins.\n",
                "{header}{first}"
            );
        }
    }
    for first in ["h1,,", "h1,oops,oops", "r1,forfeit,walkover", "G7,sat out,left table"] {
        assert_eq!(marked(format!("id,black,white\n{first}\n{good}\n")), "Error.\nWhite wins.\n", "{first}");
    }
}

#[test]
fn short_deals_in_a_table_are_all_audited() {
    let deals = run("deal -n 3000 --seed 1 --seats 1 --cards 2").done();
    let table: String = deals.lines().map(|deal| format!("some player at a table,{deal}\n")).collect();
    assert_eq!(feed("audit --columns 2 --format json", table).json()[0]["deals"], 3000);
}

#[test]
fn packed_data_that_shows_some_cards_is_not_skipped() {
    feed("judge --on-error skip", format!("\x01\x02\x03{WHITE_WINS}\n"))
        .fails_with(":1: this is binary data");
}

#[test]
fn an_empty_row_keeps_its_place() {
    for (command, good) in RECORDS.into_iter().chain([("equity --file -", "AhKh,QsQd")]) {
        let result = feed(command, good).done();
        for empty in ["\"\"", "[]", ",,", ";;", "\"\",\"\""] {
            let marked = feed(
                &format!("{command} --on-error mark"),
                format!("{empty}\n{good}\n{empty}\n\n{good}\n{empty}"),
            );
            assert_eq!(
                marked.done(),
                format!("Error.\n{result}Error.\n{result}Error.\n"),
                "{command}: {empty}"
            );
            let stopped = feed(command, format!("{good}\n{empty}\n{good}\n"));
            assert!(stopped.out == result && stopped.err.contains(":2: this row is empty"), "{stopped:?}");
        }
        // Spreadsheets save rows that were once used.
        assert_eq!(feed(command, format!(",,\nMy hands,,\n,,\n{good}\n,,\n,,\n")).done(), result);
    }
    let far_apart = format!("{WHITE_WINS}\n{}{WHITE_WINS}\n", ",,\n".repeat(1_000_000));
    feed("judge --summary", far_apart).fails_with(":2: this row is empty");
}

#[test]
fn no_row_of_a_table_is_a_comment_or_a_second_header() {
    let hands = "2H 3D 5S 9C KD,2C 3H 4S 8C AH";
    let marked = |rows: String| feed("judge --columns 2,3 --on-error mark", rows).done();
    assert_eq!(
        marked(format!("# 1,{hands}\n# a note\n# 2,{hands}\n# 3,,\n")),
        "White wins.\nWhite wins.\nError.\n"
    );
    for header in ["round,alice,bob\n", "# Results\nround,alice,bob\n---,---,---\n", ""] {
        assert_eq!(marked(format!("{header}r1,forfeit,walkover\nr2,{hands}\n")), "Error.\nWhite wins.\n");
    }
    assert_eq!(
        marked(format!("round,alice,bob\nfinal,forfeit,walkover\nx,{hands}\n")),
        "Error.\nWhite wins.\n"
    );
}

#[test]
fn skipped_lines_may_hold_anything_and_leave_no_heading() {
    feed("judge", format!("Al,Jo\n{WHITE_WINS}")).fails_with("--skip-lines 1 skips it");
    for first in ["Al,Jo", WHITE_WINS, "", "STATE:0", "\0\0", &"x".repeat(60_000)] {
        let ran = feed("judge --skip-lines 1 --format csv", format!("{first}\r\n{WHITE_WINS}"));
        assert!(ran.err.is_empty() && ran.out.contains("<stdin>,2,white"), "{ran:?}");
    }
    assert_eq!(
        feed("judge --skip-lines 0 --on-error mark", format!("title\n{WHITE_WINS}")).done(),
        "Error.\nWhite wins.\n"
    );
    feed("rank --from ids", "0,1,2,3,4\n").fails_with("give --skip-lines 0 to read it, or --skip-lines 1");
    feed("rank --from ids --skip-lines 0", "0,1,2,3,4\n").done();
}

#[test]
fn a_null_or_a_remark_below_a_header_is_a_row() {
    let result = feed("rank", ROYAL).done();
    for (flags, header, row, id) in [
        ("", "hand", "\"\"", ""),
        ("", "hand", "", ""),
        ("", "hand", "walkover", ""),
        (" --columns 2", "id,hand", "1,no hand", "2,"),
        (" --columns 2", "name,hand", "alice,no hand", "bob,"),
        (" --columns 2", "id,hand", "# 1,", "# 2,"),
        (" --columns 2", "id\thand", "\t", "2\t"),
    ] {
        let marked =
            feed(&format!("rank --on-error mark{flags}"), format!("{header}\n{row}\n{id}{ROYAL}\n{row}\n"));
        assert_eq!(marked.done(), format!("Error.\n{result}Error.\n"), "{row}");
    }
    assert_eq!(
        feed("rank --on-error mark", format!("[\n  \"{ROYAL}\",\n\t\n  \"{ROYAL}\"\n]\n")).done(),
        result.repeat(2)
    );
    assert_eq!(feed("equity --file - --columns 2,3", "# 1,AhKh,QQ\n# 2,AhKh,JJ").done().lines().count(), 2);
    let folder = crate::common::Folder::new().with("in", format!("{WHITE_WINS}\n\"\"\n{WHITE_WINS}"));
    folder.feed("judge in --on-error mark --expect -", "white\n\"\"\nwhite").done();
}
