//! The `ask` command: its reports, its files and its errors.

use serde_json::json;

use crate::common::{Folder, Ran, child, feed, run};

const DEALS: &str = "AhKh|7d7c/Qh7h2c5dJh\nAsAd|KsKd/2c3d8h9sJc\n";

#[test]
fn every_format_gives_the_exact_share() {
    // Two of the 50 other cards are aces' partners: 6 of 1,225 hands are aces.
    let (ask, share) = (r#"ask --hold KK holds(p2,"AA")"#, 6.0 / 1225.0);
    let report = &run(&format!("{ask} --format json")).json()[0];
    assert_eq!((&report["method"], &report["answers"][0]["mean"]), (&json!("exact"), &json!(share)));
    assert!(run(&format!("{ask} --format csv")).done().contains(&share.to_string()));
    assert!(run(ask).done().contains("0.4898%"));
}

#[test]
fn each_line_of_a_file_gets_its_answers() {
    let rows = feed("ask --file - --each --format json category(p1) wins(p2) nuts(p1,flop)", DEALS).json();
    let answers =
        |row: usize| ["category(p1)", "wins(p2)", "nuts(p1,flop)"].map(|key| rows[row][key].clone());
    assert_eq!(answers(0), [json!("flush"), json!(false), json!(false)]);
    assert_eq!(answers(1), [json!("pair"), json!(false), json!(false)]);
    assert_eq!(feed("ask --file - --each --given category(p1)=pair top(flop)", DEALS).done(), "8\n");
}

#[test]
fn a_line_that_stops_before_the_street_is_bad() {
    let lines = format!("AhKh|7d7c/Qh7h2c\n{DEALS}");
    feed("ask --file - top(turn)", &lines).fails_with(":1:");
    assert_eq!(feed("ask --file - --each --on-error mark top(turn)", &lines).out, "Error.\n12\n9\n");
    let report = &feed("ask --file - --on-error skip --format json top(turn)", &lines).json()[0];
    assert_eq!((&report["errors"], &report["answers"][0]["mean"]), (&json!(1), &json!(10.5)));
}

#[test]
fn mistakes_are_named() {
    run("ask catgory(p1)").fails_with("did you mean category?");
    run("ask --game stud top(flop)").fails_with("flop");
    run("ask --seats 9 --exact share(p1)").fails_with("sample them instead");
    run("ask --each wins(p1)").fails_with("--file");
    feed("ask --file - wins(p1)", "").fails_with("no deal");
}

#[test]
fn the_chart_escapes_the_question() {
    let folder = Folder::new();
    folder.run("ask --hold JJ --by suits(flop) --chart odds.svg top(flop)<J").done();
    assert!(folder.read("odds.svg").contains("top(flop)&lt;J"));
}

#[cfg(unix)]
#[test]
fn every_ready_example_runs() {
    let examples = run("ask --examples").done().replace(" -n 100M", "");
    let commands: Vec<_> = examples.lines().filter_map(|line| line.strip_prefix("croupier ")).collect();
    assert!(commands.len() > 10);
    for command in commands {
        let mut shell = child("sh");
        shell.args(["-c", &format!("\"$0\" {command} -n 20k --format json"), crate::common::PROGRAM]);
        let ran = Ran::of(shell.stdout(std::process::Stdio::piped()).spawn().unwrap());
        assert_eq!((ran.status, &ran.json()[0]["deals"]), (Some(0), &json!(20_000)), "{command}");
    }
}

#[test]
fn stats_takes_the_start_of_a_hand() {
    // Each rank has 84,480 pairs, and 198,180 hands beat every pair.
    let report = &run("stats --exact --at-least JJ --format json").json()[0];
    let asked = &run(r#"ask --game draw --format json hand(p1)>="JJ""#).json()[0];
    let share = json!(f64::from(4 * 84_480 + 198_180) / 2_598_960.0);
    assert_eq!(asked["answers"][0]["mean"], share);
    assert!(report.to_string().contains(&share.to_string()), "{report}");
}

#[test]
fn a_question_about_other_seats_needs_them() {
    for question in ["wins(p1)", "any(hand(p)>hand(p1))", "count(set(p,flop))>=2"] {
        run(&format!("ask --hold KK {question}")).fails_with("only one");
        feed(&format!("ask --file - {question}"), "AhKh/Qh7h2c5dJh\n").fails_with("only one");
    }
    feed("ask --file - share(p1)", "AhKh|QsQd/Qh7h2c\n").fails_with("stops before its last card");
}

#[test]
fn two_cards_apart_are_a_holdem_seat() {
    let lines = "AhKh Ad7h2c3d9s\nAhKh Qh7h2c\nAh Kh Qh 7h 2c\n";
    assert_eq!(feed("ask --file - --each ranks(p1)", lines).done(), "2\n2\n5\n");
}

#[test]
fn nothing_is_written_after_the_line_that_stops_the_run() {
    let lines = ["AhKh/Qh7h2c\n", "9c9d/7s6h2c\n", "AhKh/Qh7h2c3d\n", "AhKh/Qh7h2c\n"].concat();
    let ran = feed("ask --file - --each 1/(ranks(p1)-1)", lines);
    assert_eq!((ran.status, ran.out.as_str()), (Some(2), "1.0\n"));
}

#[test]
fn rounding_does_not_show_in_comparisons() {
    let questions = "share(p1)=1-2/3 0.1+0.2=0.3 floor(100*0.29) share(p1)<1/3 1e-3=0.001";
    let answers = feed(&format!("ask --file - --each {questions}"), "AsKs|AdKd|AcKc/2h7h9hJhQh\n").done();
    assert_eq!(answers, "true true 29 false true\n");
}

#[test]
fn an_interval_scales_with_its_question() {
    let ask = "ask -n 2000 --seed 1 --format json --hold AK 1/hs(p1,flop) 1/(10000*hs(p1,flop))";
    let answers = &run(ask).json()[0]["answers"];
    let reach = |at: usize| answers[at]["high"].as_f64().unwrap() - answers[at]["mean"].as_f64().unwrap();
    assert!((reach(0) / reach(1) / 10_000.0 - 1.0).abs() < 1e-3, "{answers}");
}
