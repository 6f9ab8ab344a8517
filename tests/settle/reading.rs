//! However histories are saved, split or read, and what is written of them.

use croupier::internal::{VectorLevel, tuned};
use croupier::{Amount, Format, OnError, Records, Run, Settler};
use itertools::{Itertools, iproduct};
use serde_json::json;

use super::{CASH, SERVER, changed, corpus, hands};
use crate::common::{Folder, feed, gzip, zstd};

const LOG: &str = include_str!("../../data/match.log");

#[test]
fn line_ends_marks_and_encodings_change_nothing() {
    for text in
        [CASH, SERVER, LOG].map(|text| text.replace("north", "nörth").replace('$', "€").replace("USD", "EUR"))
    {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
        let windows =
            text.chars().map(|letter| if letter == '€' { 0x80 } else { letter as u8 }).collect_vec();
        let rewritten = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', " \n"),
            format!("\u{feff}{}", text.trim_end()),
        ];
        let clean = hands(&text);
        assert!(clean.len() > 1 && clean[0].players[0] == "nörth");
        for saved in
            rewritten.map(String::into_bytes).into_iter().chain([utf16, windows, gzip(&text), zstd(&text)])
        {
            assert_eq!(hands(saved), clean);
        }
    }
}

#[test]
fn records_are_the_same_however_a_file_is_cut_and_a_bad_hand_costs_only_itself() {
    for (text, good, bad) in
        [(CASH, "north: folds", "north: falls 2"), (SERVER, "p1 f", "p9 f"), (LOG, ":rf:", ":rx:")]
    {
        let (whole, each) = ([text, &changed(text, &[(good, bad)])].concat().repeat(250), hands(text).len());
        let folder = Folder::new().with("in", &whole).with("more", whole.repeat(3));
        let outputs = iproduct!([true, false], [1, 3], [100, 1 << 20]).map(|(map, threads, chunk)| {
            let corpus = corpus(folder.path("more"))
                .map_files(map)
                .on_error(OnError::Mark)
                .run(&Run::new().threads(threads));
            let mut out = Vec::new();
            let totals = Settler::new(tuned(corpus, VectorLevel::current(), chunk))
                .settle(Records::new(&mut out, Format::Csv));
            (out, totals.unwrap())
        });
        let (out, totals) = { outputs }.all_equal_value().unwrap();
        assert_eq!((totals.hands as usize, totals.errors), (750 * (2 * each - 1), 750));
        let last_bad =
            1 + whole.repeat(3).lines().collect_vec().iter().rposition(|line| line.contains(bad)).unwrap();
        assert!(String::from_utf8(out).unwrap().contains(&format!("more,{last_bad},,,")));
        assert_eq!(
            feed("settle --on-error skip --keep-copies", &whole).done().replace("<stdin>", "in"),
            folder.run("settle in --on-error skip --keep-copies").done()
        );
    }
}

#[test]
fn a_folder_is_read_whole_and_in_order_and_other_files_get_a_note() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("all/b")).unwrap();
    let folder =
        (0..200).fold(folder, |folder, number| folder.with(&format!("all/b/{number:03}.phhs"), SERVER));
    let folder = (folder
        .with("all/a.gz", gzip(CASH))
        .with("all/b/100.txt", gzip(CASH))
        .with("all/c", LOG)
        .with("all/d", CASH.repeat(400)))
    .with("all/b/050.md", "# Notes\nOf March.")
    .with("all/b/051.rar", "Rar!\x1a\x07")
    .with("all/e.txt", "CoinPoker Hand #123456");
    let ran = folder.run("settle all --keep-copies --threads 3");
    let files = ran.out.lines().map(|line| line.split(':').next().unwrap()).dedup().collect_vec();
    assert!(files.is_sorted() && files.len() == 204 && ran.out.lines().count() == 400 + 6 + 3 + 1_200);
    let notes = [
        "050.md: skipped: this is not a hand history",
        "051.rar: not read: this is a rar",
        "of CoinPoker, which is not read",
        "2 files that may hold hands could not be read",
    ];
    assert!(ran.err.lines().zip_eq(notes).all(|(note, words)| note.contains(words)), "{}", ran.err);
    assert_eq!(folder.run("settle all --keep-copies --threads 1").done(), ran.out);
    folder.run("settle all/b/050.md").fails_with("this is not a hand history");
    let broken = folder.with("all/b/007.phhs", changed(SERVER, &[("p2 cbr 40", "p2 cbr")])).run("settle all");
    broken.fails_with("all/b/007.phhs:31: ");
    assert_eq!(broken.out.lines().count(), 3 + 7 * 2 + 1);
}

#[test]
fn a_history_given_to_another_command_is_called_what_it_is() {
    for command in ["judge", "rank", "showdown"] {
        feed(command, CASH).fails_with(
            "this is a hand history of PokerStars or GGPoker, not lines of cards: settle reads it",
        );
        feed(command, SERVER).fails_with("this is a hand history in PHH");
        feed(command, "Full Tilt Poker Game #1: Table X").fails_with("of Full Tilt, which is not read");
    }
    feed("settle", "AhKs|7d2c/Jc9s2h5dQh").fails_with("this is not a hand history");
}

#[test]
fn a_record_has_every_field_and_names_stay_text() {
    let name = "=1+1, \"x\"\u{1b}[2J<b>";
    let folder = Folder::new().with("in", changed(CASH, &[("north", name)]));
    let record = json!({
        "file": "in", "line": 33, "hand": "102", "game": "holdem", "players": [name, "east", "Hero"], "net": [-1, 1.5, -0.5],
        "logged": [-1, 1.5, -0.5], "fees": 0, "status": "agrees", "reason": null, "currency": "USD", "expected": [-1, 1.5, -0.5],
        "site": "PokerStars", "time": "2026-03-14T20:02:15-04:00", "table": "Example", "tournament": null, "big_blind": 1, "pot": 2.5, "board": null,
        "positions": ["BB", "BTN", "SB"], "cards": [null, null, "7c2d"],
    });
    assert_eq!(folder.run("settle in --ev --format json").json()[1], record);
    assert_eq!(serde_json::to_value(&hands(folder.read("in"))[1]).unwrap()["players"], record["players"]);
    for flags in ["", " --format csv", " --format json", " --by player", " --by player --format csv"] {
        let out = folder.run(&format!("settle in{flags}")).done();
        assert!(!out.contains('\u{1b}') && !out.contains(",=") && !out.contains("\n\"="), "{out}");
    }
    let csv = folder.run("settle in --format csv").done();
    let row = csv::Reader::from_reader(csv.as_bytes()).records().nth(1).unwrap().unwrap();
    assert_eq!((&row[4], &row[5], row.len()), (r#""=1+1, \"x\"\u001b[2J<b>" east Hero"#, "-1 1.5 -0.5", 20));
    assert!(folder.command("settle in --chart c.svg --player").arg(name).output().unwrap().status.success());
    assert!(folder.read("c.svg").contains("&lt;b&gt;") && !folder.read("c.svg").contains('\u{1b}'));
}

#[test]
fn amounts_are_exact_decimals() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let (whole, millionths) = (
            random.i64(0..250_000_000_000) >> random.u8(..40),
            random.i64(0..1_000_000) / 10i64.pow(random.u32(..7)) * 10i64.pow(random.u32(..2)) % 1_000_000,
        );
        let text = format!("{whole}.{millionths:06}");
        let amount: Amount = text.parse().unwrap();
        assert_eq!(amount.millionths(), whole * 1_000_000 + millionths);
        assert_eq!(amount.to_string(), text.trim_end_matches('0').trim_end_matches('.'));
    }
    assert_eq!(
        ["-13,785.5", "0.30000000000000004"].map(|text| text.parse::<Amount>().unwrap().to_string()),
        ["-13785.5", "0.3"]
    );
    assert!(
        ["", ".", "1,50", "0,500", "1.2.3", "--1", "1e3", "250000000001"]
            .iter()
            .all(|text| text.parse::<Amount>().is_err())
    );
}

#[test]
fn results_never_replace_a_history_in_a_folder_that_is_read() {
    let folder = Folder::new().with("cash.txt", CASH).with("hands.csv", "earlier");
    folder.run("settle . -o cash.txt").fails_with("would overwrite this input");
    assert_eq!(std::fs::read_to_string(folder.path("cash.txt")).unwrap(), CASH);
    assert_eq!(folder.run("settle . -o hands.csv").status, Some(0));
}
