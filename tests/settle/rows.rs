//! Histories as data: fields, flat rows, groups and questions.

use croupier::{By, Settler};
use itertools::Itertools;
use serde_json::{Value, json};

use super::sites::{BLINDS, HOLDEM, hand};
use super::{CASH, changed, corpus, first};
use crate::common::{self, Folder, bytes, feed, run};

fn column(rows: &[Value], field: &str) -> String {
    rows.iter().map(|row| row[field].as_str().map_or(row[field].to_string(), str::to_owned)).join(" ")
}

fn walk() -> String {
    hand(HOLDEM, &format!("{BLINDS}; c: folds; a: folds; b collected 2 from pot"), "Total pot 2 | Rake 0")
}

#[test]
fn a_time_has_an_offset_only_if_its_zone_is_named() {
    for (logged, time) in [
        ("2026/01/01 0:00:00 ET", Some("2026-01-01T00:00:00-05:00")),
        ("2026/07/01 9:05:07 ET", Some("2026-07-01T09:05:07-04:00")),
        ("2026/03/15 20:00:00 CET [2026/03/15 15:00:00 ET]", Some("2026-03-15T20:00:00+01:00")),
        ("2026/07/01 3:00:00 IST [2026/06/30 17:30:00 ET]", Some("2026-07-01T03:00:00+05:30")),
        ("2026/07/01 3:00:00 UTC", Some("2026-07-01T03:00:00+00:00")),
        ("2026/07/01 3:00:00", Some("2026-07-01T03:00:00")),
        ("2026/07/01 3:00:00 CST", Some("2026-07-01T03:00:00")),
        ("2026/13/01 3:00:00", None),
    ] {
        assert_eq!(first(changed(&walk(), &[("2026/01/01 0:00:00 ET", logged)])).time.as_deref(), time);
    }
}

#[test]
fn positions_follow_the_blinds() {
    let positions = |seats: usize, blinds: &str| {
        let text = format!(
            "variant = 'NT'\nblinds_or_straddles = [{blinds}]\nstarting_stacks = {:?}\nactions = []",
            vec![9; seats]
        );
        first(text).positions.into_iter().flatten().join(" ")
    };
    assert_eq!(positions(2, "1, 2"), "BB BTN");
    assert_eq!(positions(3, "1, 2"), "SB BB BTN");
    assert_eq!(positions(6, "1, 2, 4"), "SB BB UTG HJ CO BTN");
    assert_eq!(positions(9, "1, 2"), "SB BB UTG UTG+1 UTG+2 LJ HJ CO BTN");
    assert_eq!(positions(4, "2"), "BB HJ CO BTN");
    assert_eq!(positions(4, "0, 0, 0, 2"), "UTG HJ CO BTN");
    assert!(
        positions(23, "0, 0").starts_with("UTG UTG+1 ")
            && positions(23, "0, 0").ends_with("UTG+18 LJ HJ CO BTN")
    );
}

fn three_bet_pot() -> String {
    let play = "Dealt to a [Ac Ad]; c: raises 4 to 6; a: raises 12 to 18; b: folds; c: calls 12; \
        *** FLOP *** [9h 7s 3d]; a: bets 82 and is all-in; c: folds; Uncalled bet (82) returned to a; a collected 38 from pot";
    hand(HOLDEM, &format!("{BLINDS}; {play}"), "Total pot 38 | Rake 0")
}

#[test]
fn rows_give_each_player_and_each_action() {
    let players = feed("settle --rows player --format json", three_bet_pot()).json();
    for (field, cells) in [
        ("position", "SB BB BTN"),
        ("cards", "AcAd null null"),
        ("net", "20 -2 -18"),
        ("vpip", "true false true"),
        ("saw_flop", "true false true"),
        ("showdown", "false false false"),
        ("all_in", "true false false"),
        ("board", "9h7s3d 9h7s3d 9h7s3d"),
    ] {
        assert_eq!(column(&players, field), cells, "{field}");
    }
    let actions = feed("settle --rows action --format json", three_bet_pot()).json();
    assert_eq!(column(&actions, "action"), "small_blind big_blind raise raise fold call bet fold");
    assert_eq!(column(&actions, "amount"), "1 2 6 17 0 12 82 0");
    assert!(column(&actions, "street").ends_with("preflop flop flop"));
    assert_eq!(
        feed("settle --rows action --player b", three_bet_pot()).done(),
        "file,line,hand,street,player,position,action,amount,all_in\n\
         <stdin>,1,1,preflop,b,BB,big_blind,2,false\n<stdin>,1,1,preflop,b,BB,fold,0,false\n"
    );
}

#[test]
fn flat_rows_keep_names_as_text_and_mark_bad_hands() {
    let folder = Folder::new().with(
        "in",
        changed(CASH, &[("north", "=1+1, \"x\"\u{1b}"), ("east: posts small", "nobody: posts small")]),
    );
    for rows in ["player", "action"] {
        let csv = folder.run(&format!("settle in --rows {rows} --on-error mark")).out;
        let records =
            csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect_vec();
        assert!(
            records.iter().any(|record| record.iter().any(|cell| cell.starts_with("'=1+1")))
                && !csv.contains('\u{1b}')
        );
        assert!(
            records.iter().any(|record| record.iter().next_back().unwrap().contains("nobody of this name"))
        );
    }
}

#[test]
fn shares_are_of_the_chances_that_a_player_had() {
    // The big blind has no turn in a walk, and nobody can raise over an all-in that covers them.
    let shove = "c: raises 98 to 100 and is all-in; a: folds; b: folds; Uncalled bet (98) returned to c; c collected 5 from pot";
    let text =
        three_bet_pot() + &walk() + &hand(HOLDEM, &format!("{BLINDS}; {shove}"), "Total pot 5 | Rake 0");
    let results = Settler::new(corpus(bytes(text))).by_player().unwrap().players().unwrap();
    let shares =
        results.iter().map(|row| [row.vpip, row.pfr, row.three_bet, row.went_to_showdown]).collect_vec();
    assert_eq!(shares[0], [Some(1.0 / 3.0), Some(0.5), Some(1.0), Some(0.0)]);
    assert_eq!(shares[1], [Some(0.0), Some(0.0), None, None]);
    assert_eq!(shares[2], [Some(2.0 / 3.0), Some(2.0 / 3.0), None, Some(0.0)]);
}

#[test]
fn luck_is_in_standard_deviations() {
    // Kings win with 2 of 44 river cards.
    let play = "c: folds; a: calls 1; b: checks; *** FLOP *** [9h 7s 3d]; a: checks; b: checks; *** TURN *** [9h 7s 3d] [4h]; \
        a: bets 98 and is all-in; b: calls 98 and is all-in; *** RIVER *** [9h 7s 3d 4h] [Ks]; a: shows [Ac Ad]; \
        b: shows [Kc Kd]; b collected 200 from pot";
    let text = hand(HOLDEM, &format!("{BLINDS}; {play}"), "Total pot 200 | Rake 0").repeat(4);
    let results = Settler::new(corpus(bytes(text))).ev(true).by_player().unwrap().players().unwrap();
    let exact = 2.0 * 21f64.sqrt();
    assert!(
        (results[0].luck.unwrap() + exact).abs() < 1e-5 && (results[1].luck.unwrap() - exact).abs() < 1e-5
    );
    assert_eq!((results[1].all_ins, results[2].all_ins, results[2].luck), (Some(4), Some(0), None));
}

#[test]
fn groups_keep_tournaments_apart() {
    let event = |number: u32| {
        changed(&walk(), &[("#1: Hold", &format!("#{number}: Tournament #{}, Hold", number / 2))])
    };
    let text = [2, 3, 4].map(event).concat();
    let by_player = feed("settle --player b --format json", &text).json();
    assert_eq!((column(&by_player, "tournament"), column(&by_player, "net")), ("1 2".into(), "2 1".into()));
    let top = feed("settle --by day,stakes,position --top 1 --format json", &text).json();
    assert_eq!(
        json!([top[0]["day"], top[0]["stakes"], top[0]["position"], top.len()]),
        json!(["2026-01-01", "1/2", "BB", 1])
    );
    let all =
        Settler::new(corpus(bytes(&text))).group_by([By::Tournament]).accounts().unwrap().players().unwrap();
    assert_eq!(all.iter().map(|row| row.hands).collect_vec(), [6, 3]);
}

#[test]
fn questions_read_the_cards_that_are_shown() {
    let text =
        three_bet_pot() + &changed(&walk(), &[("#1:", "#2:"), ("c: folds", "Dealt to c [7c 2d]\nc: folds")]);
    assert_eq!(feed("ask --file - --each top(p1)", &text).done(), "14\n7\n");
    let on_flop = feed("ask --file - --format json overpair(p1,flop)", &text);
    let report = &on_flop.json()[0];
    assert_eq!(
        json!([report["deals"], report["not_shown"], report["answers"][0]["mean"]]),
        json!([1, 1, 1.0])
    );
    assert!(on_flop.err.contains("1 hand left out"));
    feed("ask --file - top(turn)", &text).fails_with("no deal to ask about");
}

#[test]
fn a_share_of_the_pot_follows_folds_and_side_pots() {
    // Hero takes a side pot of 111 from 184.5, then folds, and then loses a showdown.
    let shares = feed("ask --file - --each --format json share(p1) wins(p1)", super::CASH).json();
    let shares = shares.iter().map(|row| (row["share(p1)"].as_f64().unwrap(), row["wins(p1)"] == true));
    assert_eq!(shares.collect_vec(), [(111.0 / 184.5, false), (0.0, false), (0.0, false)]);

    // The short stack takes the main pot, which is all that it could.
    assert_eq!(feed("ask --file - --each wins(p2) wins(p3)", super::CASH).done(), "false true\n");

    let hand = |ending: &str| {
        format!(
            "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\nstarting_stacks = [50, 50]\n\
             actions = ['d dh p1 AsAh', 'd dh p2 7c2d', 'p2 cc', 'p1 cc', 'd db Kd9h4s', 'p1 cc', 'p2 cc', 'd db Jc', \
             'p1 cc', 'p2 cc', 'd db 3h', 'p1 cc', {ending}]\n"
        )
    };
    let ask = |ending| feed("ask --file - --each wins(p1) wins(p2) ahead(p1)", hand(ending));
    assert_eq!(ask("'p2 cbr 9', 'p1 f'").done(), "false true true\n");
    assert_eq!(ask("'p2 cc', 'p1 sm AsAh', 'p2 sm 7c2d'").done(), "true false true\n");
    assert!(ask("'p2 cbr 9'").err.contains("left out: the hand does not show who takes the pot"));
}

#[test]
fn questions_leave_out_hands_of_other_games_and_rules() {
    let short_deck = "variant = 'NS'\nantes = [1, 1]\nblinds_or_straddles = [0, 1]\nmin_bet = 2\nstarting_stacks = [50, 50]\n\
        actions = ['d dh p1 AsKs', 'd dh p2 7c7d', 'p2 cc', 'p1 cc', 'd db 9s7s6s', 'p1 cbr 2', 'p2 f']\n";
    let folder = common::Folder::new().with("cash.txt", super::CASH).with("short.phh", short_deck);
    let ask = |flags: &str| {
        let report =
            folder.run(&format!("ask --file .{flags} --format json category(p1,flop)")).json().remove(0);
        let values = report["answers"][0]["values"].as_array().unwrap();
        assert_eq!(values.iter().map(|value| value["share"].as_f64().unwrap()).sum::<f64>(), 1.0);
        json!([report["rules"], report["deals"], report["not_shown"]])
    };
    assert_eq!(ask(""), json!(["standard", 2, 2]));
    assert_eq!(ask(" --game holdem"), json!(["standard", 2, 2]));
    for flags in ["--game omaha", "--game razz", "--rules deuce-to-seven", "--cards 4"] {
        folder.run(&format!("ask --file . {flags} wins(p1)")).fails_with("no deal to ask about");
    }
    assert_eq!(ask(" --rules short-deck"), json!(["short-deck", 1, 3]));
}

#[test]
fn a_hand_that_the_owner_only_watched_has_no_first_seat() {
    let watched = changed(super::CASH, &[("Dealt to Hero [Ah Kh]\n", "")]);
    let ran = feed("ask --file - --each wins(p1)", &watched);
    assert!(ran.err.contains(":1: left out: p1 is the log's owner, who was not dealt in"), "{}", ran.err);
    assert_eq!(ran.done(), "false\nfalse\n");
    // The second hand shows one seat, which is enough for a question about each.
    assert_eq!(feed("ask --file - --each count(wins(p))", &watched).done(), "1\n0\n1\n");
}

#[test]
fn a_big_blind_alone_wins_an_empty_pot() {
    let hand = "variant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [0, 2, 0]\nmin_bet = 2\nstarting_stacks = [50, 50, 50]\n\
        actions = ['d dh p1 AsAh', 'd dh p2 7c2d', 'd dh p3 8c3d', 'p3 f', 'p1 f']\n";
    assert_eq!(feed("ask --file - --each wins(p1) wins(p2) share(p2)=1", hand).done(), "false true true\n");
}

#[test]
fn questions_take_the_flags_of_histories() {
    let twice = [super::CASH; 2].join("\n\n");
    assert_eq!(feed("ask --file - --each top(p1)", &twice).done().lines().count(), 3);
    assert_eq!(feed("ask --file - --each --keep-copies top(p1)", &twice).done().lines().count(), 6);
    feed("ask --file - --multi-deck top(p1)", &twice).fails_with("one deck");
    let Some(_) = common::corpus("histories") else { return };
    let files = "--file @histories/acpc/unequal-stacks.log --acpc-game @histories/acpc/unequal-stacks.game";
    let report = run(&format!("ask {files} --format json any(share(p)>0)")).json().remove(0);
    assert_eq!(json!([report["not_shown"], report["answers"][0]["mean"]]), json!([0, 1.0]));
}

#[test]
fn the_actions_of_real_hands_add_up_to_their_pots() {
    let Some(_) = common::corpus("histories") else { return };
    let rows = |kind| run(&format!("settle @histories/phh/pluribus --rows {kind} --format json")).json();
    let (actions, players) = (rows("action"), rows("player"));
    let key = |row: &Value| (row["line"].to_string(), row["player"].to_string());
    let put_in =
        actions.iter().map(|row| (key(row), row["amount"].as_f64().unwrap())).into_grouping_map().sum();
    let losers = players
        .iter()
        .filter(|row| row["showdown"] == false && row["net"].as_f64() <= Some(0.0))
        .collect_vec();
    assert!(losers.len() > 1_000);
    losers.iter().for_each(|row| assert_eq!(row["net"].as_f64(), Some(0.0 - put_in[&key(row)])));
}
