//! Files as people really save them.

use itertools::Itertools;

use crate::common::{Folder, WHITE_WINS, feed, gzip, showdowns, zstd};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn ordinary_variants_give_the_clean_verdicts() {
    let (text, verdicts) = showdowns(8, 200);
    let each = |spell: &dyn Fn(&str, &str) -> String| {
        text.lines().map(|line| spell(&line[..14], &line[15..]) + "\n").collect::<String>()
    };
    let listed = |hand: &str| format!("['{}']", hand.replace(' ', "', '"));
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        text.replace('\n', ",,\n") + ",,,\n,,,\n",
        text.trim_end().to_lowercase(),
        text.replace(' ', ""),
        text.replace(' ', "\u{a0}").replace('T', "10"),
        text.replace('S', "♠\u{fe0f}").replace('H', "♡").replace('D', "♦").replace('C', "♧"),
        format!("\u{feff}# made by hand\n## twice\n#---\n{text}"),
        format!(
            "Hands that the others passed as bad\n\nsep=;\nb1;b2;b3;b4;b5;w1;w2;w3;w4;w5\n200\n{}",
            text.replace(' ', ";")
        ),
        each(&|black, white| format!("Black: {black}  white : {white}")),
        each(&|black, white| format!("{black} | {white}")),
        each(&|black, white| format!("\"{}\",\"{}\"", listed(black), listed(white))),
        each(&|black, white| format!("“{black}”\t“{white}”")),
        each(&|black, white| format!("| {} |", format!("{black} {white}").replace(' ', " | "))),
        each(&|black, white| format!("\"{}\"", format!("{black} {white}").replace(' ', "\",\""))),
    ];
    let (first, second) = text.split_at(1_000);
    let packed = [
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
        [gzip(first), gzip(second)].concat(),
        [zstd(first), zstd(second)].concat(),
        gzip(utf16(&text, u16::to_le_bytes)),
    ];
    for (index, variant) in texts.into_iter().map(String::into_bytes).chain(packed).enumerate() {
        let folder = Folder::new().with("in", &variant);
        for ran in [folder.run("judge in"), folder.run("judge in --no-mmap"), folder.feed("judge", &variant)]
        {
            assert!(ran.out == verdicts, "variant {index}: {}", ran.err);
        }
    }
}

#[test]
fn columns_pick_fields_in_the_order_named() {
    let (text, verdicts) = showdowns(9, 200);
    let table = |header: &str, row: &dyn Fn(usize, &str, &str) -> String| {
        format!(
            "{header}\n{}",
            text.lines().enumerate().map(|(id, line)| row(id, &line[..14], &line[15..])).join("\n")
        )
    };
    for (columns, table) in [
        (
            "7-11,2-6",
            table("id,white,,,,,black", &|id, black, white| {
                format!("{id} {white} {black}").replace(' ', ",")
            }),
        ),
        ("3,2", table("id,white,black", &|_, black, white| format!("7,{white},{black}"))),
        (
            "3-4",
            table("who,,black,white", &|id, black, white| {
                format!("\"Ace; \"\"{id}\"\", AS\",,\"{}\",{white}", black.replace(' ', ","))
            }),
        ),
        ("2,4", table("pot;black;;white", &|id, black, white| format!("{id},50;{black};;{white};KS"))),
        ("2-3", table("note\tblack\twhite", &|_, black, white| format!("a;b,c\t{black}\t{white}"))),
        ("2-11", table("id cards", &|id, black, white| format!("{id:>5}   {black}  {white}"))),
    ] {
        let ran = feed(&format!("judge --columns {columns}"), &table);
        assert!(ran.out == verdicts, "{columns}: {}", ran.err);
    }
    feed("judge", format!("1,{}", WHITE_WINS.replace(' ', ","))).fails_with(
        "\"1\" is not a card; if it is another column of a table, pick the cards' columns with --columns",
    );
    feed("judge --columns 2-11", WHITE_WINS).fails_with(":1: --columns names field 11, but the line has 10");
    feed("judge --columns 1-3,3", "").fails_with("field 3 is named twice");
    feed("judge --columns 0-9", "").fails_with("numbered from 1");
}

#[test]
fn groups_count() {
    for line in [
        "Black: 2H 3D 5S 9C White: KD 2C 3H 4S 8C AH",
        "[2H 3D 5S 9C] [KD 2C 3H 4S 8C AH]",
        "[[\"2H\",\"3D\",\"5S\",\"9C\"],[\"KD\",\"2C\",\"3H\",\"4S\",\"8C\",\"AH\"]]",
        "\"2H 3D 5S 9C\",\"KD 2C 3H 4S 8C AH\"",
        "2H 3D 5S 9C|KD 2C 3H 4S 8C AH",
    ] {
        feed("judge", line).fails_with(":1: expected two hands of 5 cards, found groups of 4 and 6");
    }
    feed("judge --columns 1-2", "2H 3D 5S 9C,KD 2C 3H 4S 8C AH").fails_with("groups of 4 and 6");
    assert_eq!(feed("judge", "White: 2H 3D 5S 9C KD Black: 2C 3H 4S 8C AH").done(), "Black wins.\n");
}

#[test]
fn a_first_record_with_a_typo_is_no_heading() {
    for line in [
        "1S 3D 5S 9C KD 2C 3H 4S 8C AH",
        "2H3D5SXCKD2C3H4S8CAH",
        "AhKsQdJxTcAsKdQhJsTx",
        "x 2H 3D 5S",
        "2♥ 3♦ 5♠ oops",
    ] {
        let ran = feed("judge", format!("{line}\n{WHITE_WINS}\n"));
        assert!(
            ran.err.starts_with("<stdin>:1: ") && ran.out.is_empty() && ran.status == Some(2),
            "{line}: {ran:?}"
        );
    }
}

#[test]
fn headings_have_limits() {
    let after = |headings: usize| feed("judge", "a title\n".repeat(headings) + WHITE_WINS);
    assert_eq!(after(1).err, "note: <stdin>:1: skipped the header \"a title\"\n");
    assert_eq!(after(10).done(), "White wins.\n");
    after(11).fails_with("<stdin>:11: \"a\" is not a card");
    feed("judge", format!("{WHITE_WINS}\nblack white")).fails_with(":2: \"black\" is not a card");
    feed("judge", format!("{WHITE_WINS}\n#N/A")).fails_with(":2: \"#N\" is not a card");
    for header in ["White,Black", "W1 W2 W3 W4 W5 B1 B2 B3 B4 B5", "seat2_card1,seat1_card1"] {
        feed("judge", format!("{header}\n{WHITE_WINS}")).fails_with("puts White before Black");
    }
    feed("judge", "\nblack,white\n").fails_with(":2: found no record");
    assert_eq!(feed("judge", "").done() + &feed("judge", "\u{feff}\n# nothing\n").done(), "");
}

#[test]
fn a_repeated_card_is_named() {
    feed("judge --multi-deck", "2H 2h 5S 9C KD 2C 3H 4S 8C AH")
        .fails_with(":1: 2h appears twice in one hand");
    feed("judge", "2H 3D 5S 9C KD 2H 3H 4S 8C AH")
        .fails_with(":1: 2h is in two hands; if they were dealt from separate decks, give --multi-deck");
    let short = "6H 7D 8S 9C KD 6C 7H TS JC AH\n".repeat(100);
    feed("judge --rules short-deck", format!("{short}5H{}", &short[2..]))
        .fails_with(":101: 5h is not in the short deck");
}
