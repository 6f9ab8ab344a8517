//! Whatever groups the cards is heeded: gaps, empty cells and headers.

use itertools::{Itertools, iproduct};

use crate::common::{Folder, Ran, WHITE_WINS, feed, run};

#[test]
fn one_odd_gap_parts_the_two_hands() {
    let cards = WHITE_WINS.split(' ').collect_vec();
    let spacings = [(" ", ","), (" ", ";"), (" ", "\t"), (" ", ", "), ("", " "), (",", " "), (",", ";")];
    for ((usual, odd), place) in iproduct!(spacings, 2..=8) {
        let ran = feed("judge", format!("{}{odd}{}", cards[..place].join(usual), cards[place..].join(usual)));
        match place {
            5 => assert_eq!(ran.done(), "White wins.\n"),
            _ => ran.fails_with(&format!("found groups of {place} and {}", 10 - place)),
        }
    }
    feed("judge", "2H,3D 5S 9C KD 2C 3H 4S 8C AH").fails_with("groups of 1 and 9");
    feed("judge", "2H 3D 5S 9C,KD 2C 3H 4S 8C,AH").fails_with("groups of 4, 5 and 1");
    feed("judge", "2H3D 5S9C KD2C 3H4S 8CAH").fails_with("groups of 2, 2, 2, 2 and 2");
    for line in
        ["2H3D 5S9CKD 2C3H 4S8CAH", "2H 3D5S 9C  KD 2C 3H 4S 8C AH", "2H, 3D 5S;9C KD\t2C,3H,4S 8C AH"]
    {
        assert_eq!(feed("judge", line).done(), "White wins.\n", "{line}");
    }
}

#[test]
fn gaps_part_seats_where_no_mark_does() {
    for seats in ["AhKs 7d2c", "AhKs,7d2c", "Ah Ks, 7d 2c", "Ah,Ks 7d,2c", "Ah Ks\t7d 2c", "Ah Ks  7d 2c"] {
        assert_eq!(
            feed("showdown", format!("{seats} / Jc9s2h5dQh\n").repeat(40)).done(),
            "2\n".repeat(40),
            "{seats}"
        );
    }
    assert_eq!(feed("showdown", "2H 3D 5S 9C KD,2C 3H 4S 8C AH").done(), "2\n");
    assert_eq!(feed("showdown", "AhKs Qd3c | 7d2c 8h8d / Jc9s2h").done(), "2\n");
    feed("showdown", "AhKs 7d2c Jc9s2h").fails_with("/ comes before a board");
    feed("showdown", "AhKs 7d2c | 8h8d / Jc9s2h").fails_with("unclear whether these are seats of 4 and 2");
    feed("showdown", "AhKs 7d2c8h8d / Jc9s2h").fails_with("unclear whether these are seats of 2 and 4");
    for seats in ["AhKs QdQh, 7d2c 8c8d", "AhKs QdQh  7d2c 8c8d", "AhKs,QdQh;7d2c,8c8d", "[AhKs 7d2c]"] {
        feed("showdown", format!("{seats} / Jc9s2h")).fails_with("unclear whether these are seats of 2");
    }
    assert_eq!(feed("showdown", "AhKs  7d2c 8c8d / Jc9s2h").done(), "3\n");
    feed("rank", "/ Jc9s2h5d6d").fails_with("(Omaha), found 0");
    feed("rank", "AhQhJh2s Kh9h7h").fails_with("groups of 4 and 3; write HOLE / BOARD");
    assert_eq!(feed("rank", "AhQh Jh2s / Kh9h7c").done(), "Ace high: Ah Kh Qh 9h 7c\n");
    feed("showdown", "Ah,Ks,7d,2c,Jc,9s,2h").fails_with(":1: these 7 cards could be one seat");
}

#[test]
fn an_empty_cell_does_not_renumber_the_seats() {
    let (first, second) = ("2H 3D 5S 9C KD", "2C 3H 4S 8C AH");
    for (command, row) in iproduct!(
        ["showdown --columns 1-3", "showdown"],
        ["A,,B", ",A,B", "A; ;B", "A\t\tB", "\"A\",\"\",\"B\"", "[A],[],[B]"]
    ) {
        let row = row.replace('B', "%").replace('A', first).replace('%', second);
        feed(command, row).fails_with(":1: a seat has no cards");
    }
    feed("showdown --columns 1,2", format!(",{second}")).fails_with(":1: a seat has no cards");
    feed("showdown", "p1,p2,board\n,7d2c,Jc9s2h").fails_with(":2: a seat has no cards");
    assert_eq!(feed("showdown --columns 1-3", format!("{first},{second},")).done(), "2\n");
    assert_eq!(feed("showdown --columns 2,4", format!(",{first},,{second}")).done(), "2\n");
    assert_eq!(feed("showdown", format!("\t{first}\t\t|\t{second}")).done(), "2\n");
}

#[test]
fn what_deal_writes_as_csv_reads_back_alike() {
    for (table, command) in [
        ("--board 3", "showdown"),
        ("--seats 6 --board 5", "showdown"),
        ("--seats 3 --cards 5 --board 4", "showdown"),
        ("--seats 4 --cards 7", "showdown"),
        ("--seats 2", "judge"),
        ("--seats 1 --cards 4 --board 3", "rank"),
    ] {
        let read = |format| {
            feed(command, run(&format!("deal -n 700 --seed 1 {table} --format {format}")).done()).done()
        };
        assert_eq!(read("csv"), read("text"), "{table}");
    }
    for (table, command, cause) in [
        ("--seats 1 --cards 5 --board 5", "judge", "found a board"),
        ("--seats 5 --cards 2", "judge", "groups of 2, 2, 2, 2 and 2"),
        ("--seats 3 --cards 2", "rank", "expected one hand"),
        ("--board 3", "rank", "expected one hand"),
    ] {
        feed(command, run(&format!("deal -n 1 --seed 1 {table} --format csv")).done()).fails_with(cause);
    }
}

#[test]
fn a_header_says_whose_each_field_is() {
    for table in [
        "alice,bob,board\nAhKs,7d2c,Jc9s2h",
        "flop,turn,Player 1,Player 2\nJc9s2h,,AhKs,7d2c",
        "p1c1;p2c1;p1c2;p2c2;flop1;flop2;flop3\nAh;7d;Ks;2c;Jc;9s;2h",
        "p1c1,p1c2,p2c1,p2c2,f1,f2,f3\nAh,Ks,7d,2c,Jc,9s,2h",
        "hole1a,hole1b,hole2a,hole2b,board\nAh,Ks,7d,2c,Jc9s2h",
        "Turner,Rivera,board\nAhKs,7d2c,Jc9s2h",
        "hero1 hero2 villain1 villain2 board\nAh Ks 7d 2c Jc9s2h",
    ] {
        assert_eq!(feed("showdown", table).done(), "2\n", "{table}");
    }
    assert_eq!(feed("showdown --columns 2-4", "id,a,b,board\n7,AhKs,7d2c,Jc9s2h").done(), "2\n");
    feed("showdown", "p1,p2,p3,board\nAhKs,,7d2c,Jc9s2h").fails_with(":2: a seat has no cards");
    for (header, stray) in
        [("p1,p2,board,extra", "extra"), ("p1,p2,flop,turn_burn", "turn_burn"), ("a,b,board,dead", "dead")]
    {
        feed("showdown", format!("{header}\nAhKs,7d2c,Jc9s2h,AcAd"))
            .fails_with(&format!("\"{stray}\" is neither a seat nor the board"));
    }
    for stud in ["hole1,hole2,door,fourth,fifth,sixth,river", "c1,c2,c3,c4,c5,turn,river"] {
        assert!(feed("rank", format!("{stud}\nAh,Kh,Qh,Jh,Th,2c,3d")).done().starts_with("Royal"));
    }
    let cells = WHITE_WINS.replace(' ', ",");
    for table in [
        "River,Sky\n2H 3D 5S 9C KD,2C 3H 4S 8C AH".to_owned(),
        "b1,w1,b2,w2,b3,w3,b4,w4,b5,w5\n2H,2C,3D,3H,5S,4S,9C,8C,KD,AH".to_owned(),
        format!("hand_1,hand_2,hand_3,hand_4,hand_5,hand_1.1,hand_2.1,hand_3.1,hand_4.1,hand_5.1\n{cells}"),
    ] {
        assert_eq!(
            feed("judge --explain", &table).done(),
            "White wins. Ace high beats king high\n",
            "{table}"
        );
    }
    feed("judge", format!("p1_1,p1_2,p1_3,p1_4,p2_1,p2_2,p2_3,p2_4,p2_5,p2_6\n{cells}"))
        .fails_with("groups of 4 and 6");
    feed("showdown", "seat2,seat1,board\nAhKs,7d2c,Jc9s2h").fails_with("has the seats out of order");
}

#[test]
fn a_header_may_not_put_the_second_player_first() {
    let row = "2H 3D 5S 9C KD,2C 3H 4S 8C AH";
    for names in [
        "Player 1,Player 2",
        "p1,p2",
        "P_1,P_2",
        "hand #1,hand #2",
        "PlayerA,PlayerB",
        "left,right",
        "B,W",
        "1st,2nd",
        "A,B",
        "Player I,Player II",
        "Spieler 1,Spieler 2",
        "Cards of player 1,Cards of player 2",
    ] {
        assert_eq!(feed("judge", format!("{names}\n{row}")).done(), "White wins.\n", "{names}");
        let reversed = format!("{}\n{row}", names.split(',').rev().join(","));
        feed("judge", &reversed).fails_with("puts White before Black");
        assert_eq!(feed("judge --columns 2,1", reversed).done(), "Black wins.\n", "{names}");
    }
}

#[test]
fn cards_that_are_quoted_together_stay_together() {
    let typed = |command: &str, arguments: &[&str]| {
        Ran::of(Folder::new().command(command).args(arguments).spawn().unwrap())
    };
    typed("judge", &["2H 3D 5S 9C", "KD 2C 3H 4S 8C AH"]).fails_with("groups of 4 and 6");
    assert_eq!(typed("showdown", &["Ah Ks", "7d 2c", "/", "Jc 9s 2h"]).done(), "2\n");
    assert_eq!(typed("showdown", &["2H 3D 5S 9C KD", "2C 3H 4S 8C AH"]).done(), "2\n");
    typed("showdown", &["Ah Ks", "", "7d 2c", "/", "Jc9s2h"]).fails_with("a seat has no cards");
    for line in ["rank AX KX QX JX TX", "rank ah kx qx jx tx", "judge 2H 3D 5S 9C KD 2C 3H 4S 8C A.H"] {
        run(line).fails_with("is not a card");
    }
}
