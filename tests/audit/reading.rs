//! Which inputs show a table, and what the report says of it.

use croupier::internal::{VectorLevel, tuned};
use croupier::{Auditor, Corpus, Dealer, Format, Game, Rules, Run};
use itertools::Itertools;
use serde_json::{Value, json};

use super::dealer::{audit, fair_rows, table};
use crate::common::{Folder, bytes, feed, run};

fn report(arguments: &str, text: &str) -> Value {
    feed(format!("audit --format json {arguments}").trim_end(), text).json().remove(0)
}

fn examined(report: &Value) -> String {
    report["examined"].as_array().unwrap().iter().map(|sentence| sentence.as_str().unwrap()).join(" ")
}

#[test]
fn every_form_and_way_of_reading_gives_the_library_s_report() {
    for (game, seats, deals) in
        [(Game::HOLDEM, 2, "1100k"), (Game::OMAHA_HI_LO, 3, "20k"), (Game::STUD, 4, "20k")]
    {
        let (folder, named) = (Folder::new(), format!("--game {}", game.name()));
        for output in ["-o text", "-o ids.npy", "--format csv -o csv"] {
            folder.run(&format!("deal -n {deals} --seed 3 --seats {seats} {named} {output}")).done();
        }
        let expected = audit(table(game, seats), &std::fs::read(folder.path("ids.npy")).unwrap()[128..]);
        assert_eq!(expected.examined.concat().contains("took a sample of 1,01"), seats == 2);
        let flag = if game.is_hi_lo() { &named } else { "" };
        let inputs = ["text", "text --no-mmap --threads 3", "csv --threads 1", "-"]
            .map(|input| format!("{input} {flag}"));
        for input in inputs.into_iter().chain([format!("ids.npy {named}"), format!("csv {named}")]) {
            let found =
                folder.feed(format!("audit --format json {input}").trim_end(), folder.read("text")).out;
            assert_eq!(found, Format::Json.report(&expected), "{input}");
        }
    }
}

#[test]
fn levels_chunks_and_blank_lines_change_nothing() {
    for game in ["holdem", "omaha-hi-lo --seats 3", "razz"] {
        let text = run(&format!("deal -n 3000 --seed 1 --game {game}")).done();
        let game: Game = game.split(' ').next().unwrap().parse().unwrap();
        let expected = Corpus::new(game, [bytes(&text)]).audit().unwrap();
        for (level, chunk) in VectorLevel::available().zip([100, 5_000, 20_000].into_iter().cycle()) {
            let corpus = Corpus::new(game, [bytes(text.replace("s\n", "s\n\n"))]).run(&Run::new().threads(3));
            assert_eq!(tuned(corpus, level, chunk).audit().unwrap(), expected, "{game} at {level}");
        }
    }
}

#[test]
fn flat_rows_show_a_table_only_in_a_named_game() {
    let text = run("deal -n 2000 --seed 1 --game omaha --cards 5").done().replace(['|', '/'], "");
    let (unnamed, named) = (report("", &text), report("--game omaha --cards 5", &text));
    assert!(unnamed["game"].is_null() && examined(&unnamed).contains("Not the seats"));
    assert!(
        named["game"] == "omaha"
            && examined(&named).contains("2 seats of 5 cards and a board of 5, in every")
    );
    assert_eq!(unnamed["tests"].as_array().unwrap()[..], named["tests"].as_array().unwrap()[..8]);
    feed("audit --game stud", &text).fails_with(":1: in stud a row has 7 cards for each seat");
}

#[test]
fn a_line_of_another_shape_is_a_bad_line() {
    let deals = run("deal -n 3000 --seed 1 --game holdem").done();
    let rigged = deals.lines().map(|deal| match [&deal[..4], &deal[5..9]] {
        [first, second] if second.contains('A') => format!("{second}|{first}{}\n", &deal[9..]),
        _ => format!("{deal}\n"),
    });
    let rigged = { rigged }.join("");
    for odd in ["AhKs|7d2c|8d8c/Jc9s2h\n", "AhKs|7d2c|8d8c/Jc9s2h5dQh\n", "AhKs7d2cJc9s2h5dQh\n"] {
        feed("audit", format!("{rigged}{odd}")).fails_with("<stdin>:3001: ");
        let skipping = report("--on-error skip", &format!("{rigged}{odd}"));
        assert_eq!(json!([skipping["outcome"], skipping["errors"]]), json!(["failed", 1]), "{odd}");
    }
    let uneven = report("", &deals.replace('/', "|"));
    assert!(uneven["deals"] == 3000 && examined(&uneven).contains("Not the seats"));
}

#[test]
fn a_log_shows_hole_cards_and_no_showdown() {
    let deals = run("deal -n 2000 --seed 1 --game holdem").done();
    let log = deals.lines().map(|deal| format!("STATE:0:f:{}:1|-1:a|b\n", &deal[..9])).join("");
    let report = report("", &log);
    let tests = report["tests"].as_array().unwrap()[8..].iter().filter(|test| test["p_value"].is_f64());
    assert!(tests.map(|test| &test["name"]).eq(["hole_cards", "rank_matches", "suit_matches"]));
    assert!(report["game"] == "holdem" && examined(&report).contains("2 seats of 2 cards and no board"));
}

#[test]
fn a_pass_says_what_had_too_little_data() {
    let deals = |count: u64| run(&format!("deal -n {count} --seed 1 --game holdem")).done();
    let few = report("", &deals(100));
    let lacking = few["tests"].as_array().unwrap().iter().filter(|test| test["p_value"].is_null()).count();
    let needed = few["deals_needed"].as_u64().unwrap();
    assert_eq!((&few["untested"], &few["finding"]), (&json!(lacking), &Value::Null));
    assert!(feed("audit", deals(100)).done().contains(&format!("{lacking} tests had too little data")));
    assert!(
        report("", &deals(needed / 2))["untested"] != 0 && report("", &deals(2 * needed))["untested"] == 0
    );
}

#[test]
fn the_text_leads_with_the_cause() {
    let deals = run("deal -n 5000 --seed 1 --game holdem").done();
    let sorted = deals.lines().map(|deal| match [&deal[..4], &deal[5..9]] {
        [first, second] if second.contains('A') => format!("{second}|{first}{}\n", &deal[9..]),
        _ => format!("{deal}\n"),
    });
    let ran = feed("audit", sorted.collect::<String>());
    let verdict = ran.out.lines().nth(2).unwrap();
    assert!(
        ran.status == Some(1) && verdict.starts_with("Failed: Seat ") && verdict.contains("hold an ace"),
        "{verdict}"
    );
}

#[test]
fn a_seating_that_makes_no_sense_is_no_panic() {
    let rows = fair_rows(table(Game::HOLDEM, 4), 1, 600);
    for (seats, hole, board) in
        [(0, 2, 13), (13, 1, 0), (5, 0, 13), (1, 12, 1), (2, 3, 7), (4, 3, 1), (usize::MAX, 2, 5)]
    {
        for game in [Rules::Standard.into(), Game::OMAHA] {
            let mut seating = table(game, 2);
            (seating.seats, seating.hole, seating.board) = (seats, hole, board);
            let mut auditor = Auditor::seated(seating);
            assert_eq!(auditor.add(&rows).and_then(|()| auditor.report()).is_ok(), seats < 99);
        }
    }
}

/// The leading finding, where `rig` picks the first of many fair deals that it likes in one deal of twenty.
fn finding_when(game: Game, seats: usize, rig: fn(&[u8]) -> bool) -> String {
    let seating = game.seating(seats, None).unwrap();
    let mut fair = vec![0; seating.cards() * 400_000];
    Dealer::seeded(game.rules(), seating.cards(), 1).unwrap().fill(0, &mut fair).unwrap();
    let (mut deals, mut auditor) = (fair.chunks(seating.cards()), Auditor::seated(seating));
    let rigged = (0..50_000).flat_map(|number| deals.find(|deal| number % 20 > 0 || rig(deal)).unwrap());
    auditor.add(&rigged.copied().collect_vec()).unwrap();
    auditor.report().unwrap().finding.unwrap()
}

#[test]
fn low_starts_and_the_board_s_own_cards_are_named() {
    let is_low_start = |deal: &[u8]| {
        deal[7..10].iter().map(|id| (id / 4 + 1) % 13).filter(|&rank| rank < 8).unique().count() == 3
    };
    assert!(
        finding_when(Game::RAZZ, 3, is_low_start)
            .starts_with("Seat 2's first three cards are strong (all different")
    );
    let pairs_board = |deal: &[u8]| deal[12..16].iter().any(|id| id / 4 == deal[16] / 4);
    assert!(finding_when(Game::HOLDEM, 6, pairs_board).starts_with("The river pairs the board"));
    let is_one_suit = |deal: &[u8]| deal[12..15].iter().map(|id| id % 4).all_equal();
    assert!(finding_when(Game::HOLDEM, 6, is_one_suit).starts_with("The flop puts a third card of a suit"));
    assert!(finding_when(Game::HOLDEM, 6, |deal| deal[16] >= 48).starts_with("The river brings an ace"));
}
