//! `croupier judge`, as a user runs it.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::common::{BLACK_WINS, Folder, Ran, WHITE_WINS, corpus, feed, run};

const WHEEL: &str = "AH 2C 3D 4S 5H KC KD 7S 8H 9D";

#[test]
fn uva_10315() {
    let Some(answers) = corpus("uva-10315.out") else { return };
    let answers = std::fs::read_to_string(answers).unwrap();
    assert_eq!(run("judge @uva-10315.in").done(), answers);
    let report = &run("judge @uva-10315.in --rules standard --expect @uva-10315.out --format json").json()[0];
    let lines: Vec<_> = report["first_differences"]
        .as_array()
        .unwrap()
        .iter()
        .map(|difference| &difference["line"])
        .collect();
    assert_eq!((json!(lines), &report["explained_by"]), (json!([40, 91, 128, 130, 131]), &json!("ace-high")));
}

#[test]
fn uva_10315_with_repeats() {
    let Some(_) = corpus("uva-10315-repeats.in") else { return };
    let errors = |flags| {
        run(&format!("judge @uva-10315-repeats.in --summary --format json --on-error {flags}")).json()[0]["errors"].clone()
    };
    assert_eq!([errors("skip"), errors("mark --multi-deck")], [58, 23]);
}

#[test]
fn euler_54() {
    let Some(_) = corpus("euler-54.txt") else { return };
    let expected =
        json!({"rules": "ace-high", "showdowns": 1000, "black": 376, "white": 624, "tie": 0, "errors": 0});
    assert_eq!(run("judge @euler-54.txt --summary --format json").json(), [expected]);
}

#[test]
fn files_are_read_in_order_with_their_own_line_numbers() {
    let folder =
        Folder::new().with("a", WHITE_WINS).with("b", format!("# note\n{BLACK_WINS}\n2H 1S\n{BLACK_WINS}"));
    let ran = folder.feed("judge a - b", BLACK_WINS);
    assert_eq!(
        (&*ran.out, &*ran.err),
        ("White wins.\nBlack wins.\nBlack wins.\n", "b:3: \"1S\" is not a card\n")
    );
    assert_eq!(ran.status, Some(2));
}

#[test]
fn bad_lines_can_be_marked_or_skipped() {
    let text = format!("{WHITE_WINS}\n{}{BLACK_WINS}\n", "2H 3H\n".repeat(12));
    let marked = feed("judge --on-error mark", &text);
    assert!(marked.err.starts_with("<stdin>:2: expected 10 cards, found 2 in \"2H 3H\"\n"));
    assert_eq!(
        (marked.err.lines().count(), marked.err.lines().last()),
        (11, Some("note: 12 bad lines marked"))
    );
    assert_eq!(marked.done(), format!("White wins.\n{}Black wins.\n", "Error.\n".repeat(12)));
    assert_eq!(feed("judge --on-error skip", &text).done(), "White wins.\nBlack wins.\n");
}

#[test]
fn records_in_csv_and_json() {
    let folder = Folder::new().with("=a,\"b\"", format!("{BLACK_WINS}\n2H \"x\n"));
    let csv = "file,line,winner,black_category,black_score,white_category,white_score,error\n\
        \"'=a,\"\"b\"\"\",1,black,full_house,469794817,flush,402658371,\n\
        \"'=a,\"\"b\"\"\",2,,,,,,\"\"\"x\"\" is not a card\"\n";
    assert_eq!(folder.run("judge =a,\"b\" --format csv --on-error mark").done(), csv);
    let records = [
        json!({"file": "=a,\"b\"", "line": 1, "winner": "black", "black_category": "full_house", "black_score": 469_794_817,
            "white_category": "flush", "white_score": 402_658_371, "reason": "Full house, fours full of twos beats flush, ace high"}),
        json!({"file": "=a,\"b\"", "line": 2, "error": "\"x\" is not a card"}),
    ];
    assert_eq!(folder.run("judge =a,\"b\" --format json --on-error mark --explain").json(), records);
    assert_eq!(
        feed("judge --summary --format csv", WHITE_WINS).done(),
        "rules,showdowns,black,white,tie,errors\nace-high,1,0,1,0,0\n"
    );
}

#[test]
fn explanations_go_down_to_the_kicker() {
    for (cards, explanation) in [
        ("KcKdAh7s2c KhKsAd9c2d", "White wins. Pair of kings, nine kicker over seven"),
        ("KcKdAh7s2c QhQsAd9c2d", "Black wins. Pair of kings beats pair of queens"),
        ("Ac9d7h5s3c Ad9h7s5c2d", "Black wins. Ace high, three kicker over two"),
        ("AcQc7c5c3c AdJd7d5d2d", "Black wins. Flush, ace high, queen over jack"),
        ("6c6d2h2sAc 6h6s2c2dKd", "Black wins. Two pairs, sixes and twos, ace kicker over king"),
        ("2c3d4h5s6c 2d3h4s5c6d", "Tie. Straight, six high each"),
        ("9c9d9h9s2c AsKsQsJsTs", "White wins. Royal flush beats four of a kind, nines"),
        ("Ac2d3h5s7c Ad2h4s5c7d --rules ace-to-five", "Black wins. Seven-five low, three kicker under four"),
    ] {
        assert_eq!(run(&format!("judge --explain {cards}")).done().trim_end(), explanation);
    }
}

#[test]
fn a_wheel_gets_one_note_unless_the_rules_were_chosen() {
    let text = format!("{}{}", format!("{WHITE_WINS}\n").repeat(99), format!("{WHEEL}\n").repeat(70_000));
    let noted = feed("judge --summary", &text).err;
    assert!(
        noted.starts_with("note: <stdin>:100: A-2-3-4-5")
            && noted.contains("--rules standard")
            && noted.lines().count() == 1,
        "{noted}"
    );
    assert_eq!(feed("judge --rules ace-high", &text).err + &feed("judge", WHITE_WINS).err, "");
    assert_eq!(
        run(&format!("judge {WHEEL}")).done() + &run(&format!("judge {WHEEL} --rules standard")).done(),
        "White wins.\nBlack wins.\n"
    );
}

#[test]
fn a_file_named_like_a_card_is_a_file() {
    assert_eq!(Folder::new().with("As", WHITE_WINS).run("judge As").done(), "White wins.\n");
    run("judge As").fails_with("<arguments>:1: expected 10 cards, found 1");
}

#[test]
fn each_typed_line_is_answered_at_once_and_a_bad_one_ends_the_run() {
    for (threads, end) in [(1, "\n"), (4, "\n"), (4, "\r")] {
        let folder = Folder::new();
        let mut child = folder.command(&format!("judge --threads {threads}")).spawn().unwrap();
        let (mut stdin, mut answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for _ in 0..5 {
            stdin.write_all(format!("{WHITE_WINS}{end}").as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), "White wins.");
        }
        stdin.write_all(b"2H\n").unwrap();
        Ran::of(child).fails_with("<stdin>:6:");
    }
}

#[test]
fn the_vector_level_can_be_capped() {
    let folder = Folder::new();
    let version = |level| Ran::of(folder.command("--version").env("CROUPIER_SIMD", level).spawn().unwrap());
    for level in croupier::internal::VectorLevel::available() {
        assert!(version(level.name()).done().ends_with(&format!("({level})\n")));
    }
    version("sse").fails_with("CROUPIER_SIMD is \"sse\"");
}
