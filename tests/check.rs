//! `check`, and `--expect` for seats and for hands.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use croupier::{Card, Rules};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::common::{Folder, PROGRAM, Ran, feed, run};

/// The command may call `croupier`.
fn check_in(folder: &Folder, command: &str, flags: &str) -> Ran {
    let mut check = folder.command(format!("check {flags}").trim_end());
    Ran::of(check.arg(command.replace("croupier", PROGRAM)).env("TMPDIR", folder.path("")).spawn().unwrap())
}

fn report(command: &str, flags: &str) -> Value {
    let folder = Folder::new();
    let ran = check_in(&folder, command, &format!("--format json {flags}"));
    let report = ran.json().pop().unwrap_or_else(|| panic!("{ran:?}"));
    assert_eq!((ran.status, folder.names()), (Some(i32::from(report["passed"] != true)), vec![]), "{ran:?}");
    report
}

fn kinds(report: &Value) -> Vec<&str> {
    report["kinds"].as_array().unwrap().iter().map(|kind| kind["kind"].as_str().unwrap()).collect()
}

#[test]
#[ignore = "exhaustive"]
fn a_right_command_passes_and_is_timed() {
    for (command, flags) in [
        ("croupier judge --rules ace-high", ""),
        ("croupier judge --rules standard --from ids '{}' < /dev/null", "--rules standard --spelling ids"),
        ("echo who; croupier judge | sed 's/^B.*/-1/; s/^W.*/1.0/; s/^T.*/0/'", "--verdicts -1,1,0"),
        ("croupier showdown --explain --game stud-hi-lo {}", "--as showdown --game stud-hi-lo --seats 5"),
        ("croupier showdown --from suit-first", "--as showdown --spelling HT"),
        ("croupier judge; : > {}; touch {}.bak", ""),
        ("croupier judge; rm {}", ""),
        ("croupier rank --game razz", "--as rank --game razz"),
        ("croupier rank --format csv | cut -d, -f5", "--as rank --game omaha --cards 5"),
    ] {
        // The pause keeps the runs short.
        let report = report(&format!("sleep 0.3; {command}"), flags);
        assert_eq!((&report["passed"], &report["differences"]), (&json!(true), &json!(0)), "{report}");
        assert!((44_000..55_000).contains(&report["cases"].as_u64().unwrap()), "{report}");
        assert!(
            report["croupier_lines_per_second"].as_f64() > Some(0.0)
                && report["lines_per_second"].as_f64().unwrap() < 20_000.0 / 0.3
        );
    }
}

#[test]
fn a_wrong_command_is_shown_lines_that_it_gets_wrong() {
    let wrong = report("croupier showdown --rules ace-high", "--as showdown --spelling 10H");
    assert_eq!(
        (&wrong["failure"], &wrong["explained_by"], &wrong["lines_per_second"]),
        (&json!("wrong"), &json!("ace-high"), &json!(null))
    );
    let counts = wrong["kinds"].as_array().unwrap().iter().map(|kind| kind["count"].as_u64().unwrap());
    assert_eq!(counts.sum::<u64>(), wrong["differences"]);
    let first = &wrong["kinds"][0];
    assert!(first["kind"].as_str().unwrap().contains("wheel"));
    assert_eq!(
        feed("showdown --rules ace-high", first["example"].as_str().unwrap()).done().trim_end(),
        first["expected"]
    );

    assert_eq!(kinds(&report("croupier showdown", "--game omaha-hi-lo")), ["a low that was overlooked"]);
    assert_eq!(
        report("croupier judge | tr BW WB | sed 's/Wlack/White/; s/Bhite/Black/'", "")["swapped_under"],
        "ace-high"
    );
}

#[test]
fn each_way_to_fail_is_named_first() {
    for (command, failure, opening) in [
        ("sed 's/.*/Tie./'", "wrong", "Wrong"),
        ("croupier judge; exit 3", "crashed", "Crashed"),
        ("croupier judge | head -c 100; kill -SEGV $$", "crashed", "Crashed"),
        ("no-such-program", "crashed", "Crashed"),
        ("head -n 7 | croupier judge", "too_few_answers", "Too few answers: it answered 7 of"),
        (": > {}", "too_few_answers", "Too few answers"),
        ("true", "too_few_answers", "Too few answers"),
        ("croupier judge; echo Tie", "too_many_answers", "Too many answers"),
        ("yes Tie", "too_many_answers", "Too many answers"),
        ("cat", "unreadable", "Unreadable"),
        ("cat /dev/zero", "too_many_answers", "Too many answers"),
    ] {
        assert_eq!(report(command, "")["failure"], failure, "{command}");
        let text = check_in(&Folder::new(), command, "").out;
        assert!(text.starts_with(opening) && text.len() < 10_000, "{text}");
    }
    assert!(check_in(&Folder::new(), "sed s/.*/6819840/", "").out.contains("give --as rank"));
    let blank = report("croupier showdown | sed '100s/.*//'", "--game holdem");
    assert!(blank["message"].as_str().unwrap().contains("go wrong from line 10"), "{blank}");
    let eighth = run("deal --tricky --seed 0 --skip 7 -n 1").done();
    assert_eq!(report("head -n 7 | croupier judge", "")["unanswered"], eighth.trim_end());
}

#[test]
fn what_a_command_prints_stays_text() {
    let text =
        check_in(&Folder::new(), r"printf '\033[2J\377\n\033]0;x\007\n'; printf '\033[31mred\n' >&2", "").out;
    assert!(
        text.contains(r"\u{1b}[2J\xff") && text.contains(r"\u{1b}[31mred") && !text.contains('\x1b'),
        "{text}"
    );
}

#[test]
fn a_hung_command_and_its_children_are_ended_however_the_check_ends() {
    const STUBBORN: &str =
        "trap '' TERM; touch {}.bak; (while :; do echo >> beats; sleep 0.02; done) & yes noise >&2";
    let wait_until = |what: &dyn Fn() -> bool| {
        let started = Instant::now();
        while !what() {
            assert!(started.elapsed() < Duration::from_secs(30));
            std::thread::sleep(Duration::from_millis(20));
        }
    };
    for is_killed in [false, true] {
        let folder = Folder::new();
        if is_killed {
            let mut check =
                folder.command("check").arg(STUBBORN).env("TMPDIR", folder.path("")).spawn().unwrap();
            wait_until(&|| folder.path("beats").exists());
            check.kill().and_then(|()| check.wait()).unwrap();
        } else {
            let ran = check_in(&folder, STUBBORN, "--timeout 0.5");
            assert!(ran.status == Some(1) && ran.out.starts_with("Hung"), "{ran:?}");
        }
        wait_until(&|| folder.names() == ["beats"]);
        let beats = folder.read("beats");
        std::thread::sleep(Duration::from_millis(200));
        assert_eq!(folder.read("beats"), beats);
    }
}

#[test]
fn braces_in_another_language_are_left_alone() {
    assert_eq!(report(r#"sleep 0.3; awk 'BEGIN {} {print}' "{}" | croupier judge"#, "")["passed"], true);
    run("check true --as judge --game omaha").fails_with("--as showdown");
    run("check true --seats 3 --verdicts 1,2,0").fails_with("leave out --verdicts");
}

#[test]
fn winning_seats_are_read_however_they_are_written() {
    let folder =
        Folder::new().with("in", "AhKs|7d2c/Jc9s2h5dQh\nAhKs|AdKc/2c3d4h9s9d\nAhKs|AdQc/Ac3d4h9s8d\n");
    for answers in [
        "2\n1,2\n1",
        "winners\r\n[2]\r\n[2, 1]\r\n[1]\r\n",
        "2\n\"1 2\"\n1",
        "2 wins\n1 and 2\nhigh: 1",
        "2: a pair\n1 & 2\n1",
        "White\nsplit\nPlayer 1",
        "second\ndraw\nfirst",
    ] {
        assert_eq!(
            folder.feed("showdown in --expect -", answers).done(),
            "No difference in 3 answers under standard rules.\n"
        );
    }
    folder.feed("showdown in --expect - --verdicts 0,1,2", "1\n2\n0").done();
    folder
        .feed("showdown in --expect -", "1\n0,1\n0")
        .fails_with("<stdin>:2: \"0,1\" is not a list of winning seats, counted from 1");
    folder.feed("showdown in --expect -", "2\n1 or 2\n1").fails_with("<stdin>:2:");
    let split = Folder::new().with("in", "Ac2dKhKd|QsQhJcJd|Ad2cTsTh/3s5c8dKs9h");
    for answer in ["1 low 1,3", "hi: 1, lo: 1 and 3", "([1], [1, 3])", "[1] [1,3]"] {
        split.feed("showdown in --game omaha-hi-lo --expect -", answer).done();
    }
    let report = &folder.feed("showdown in --expect - --format json", "3\n1\n1,2").json()[0];
    assert_eq!(kinds(report), ["a seat that is not in the hand", "kicker of a pair", "tie with a pair"]);
    assert_eq!(report["first_differences"][2]["cards"], "Ah Ks | Ad Qc / Ac 3d 4h 9s 8d");
}

#[test]
fn numbers_may_be_in_any_numbering_and_either_direction() {
    let folder =
        Folder::new().with("in", run("deal -n 3000 --seed 1 --tricky --game holdem --seats 1").done());
    let classes = folder
        .run("rank in --format json")
        .json()
        .iter()
        .map(|record| record["class"].as_i64().unwrap())
        .collect_vec();
    let check = |number: &dyn Fn(usize, i64) -> String| {
        let answers = classes.iter().enumerate().map(|(row, &class)| number(row, class)).join("\n");
        folder.feed("rank in --expect - --format json", answers).json().remove(0)
    };
    let numberings: [fn(i64) -> String; 6] = [
        |class| format!("{class}e-300"),
        |class| format!("-{class}e300"),
        |class| class.to_string(),
        |class| (-class * class).to_string(),
        |class| (1.0 / class as f64).to_string(),
        |class| (u64::MAX - class as u64).to_string(),
    ];
    for numbering in numberings {
        assert_eq!(check(&|_, class| numbering(class))["passed"], true);
        // One hand out of place is one difference, however many it passes.
        let one_wrong = check(&|row, class| numbering(if row == 1234 { 7462 - class } else { class }));
        assert_eq!(
            (&one_wrong["differences"], &one_wrong["first_differences"][0]["line"]),
            (&json!(1), &json!(1235))
        );
    }
    // Sets that are put just above the wheel are no fault of the wheel's.
    let sets_high =
        check(&|_, class| if (1610..1620).contains(&class) { 16_085 } else { 10 * class }.to_string());
    assert!(kinds(&sets_high).contains(&"straight against three of a kind"), "{sets_high}");
    let no_kicker = check(&|_, class| {
        if (2468..=3325).contains(&class) { 2468 + (class - 2468) / 11 } else { class }.to_string()
    });
    assert_eq!(kinds(&no_kicker), ["kicker of two pairs"]);
    assert!(
        kinds(&check(&|row, class| (2 * class + row as i64 % 2).to_string()))
            .iter()
            .all(|kind| kind.starts_with("tie with"))
    );
    assert_eq!(check(&|_, _| "7".to_owned())["passed"], false);
}

#[test]
fn categories_have_many_names() {
    let folder = Folder::new().with("in", "As Ks Qs Js Ts\nKc Kd 9h 9s 5c\nAc 2d 3h 4s 5c\nAc 9d 3h 4s 5c\n");
    for answers in [
        "straight_flush\ntwo_pairs\nstraight\nhigh_card",
        "hand\nRoyal Flush\nTwo Pair\nA straight\nAce high",
        "Ace-high straight flush\n2 pairs\nFive-high straight\nAce-high",
        "STRAIGHTFLASH\nTWOPAIR\nSTRAIGHT\nHIGHCARD",
    ] {
        folder.feed("rank in --expect -", answers).done();
    }
    let report =
        &folder.feed("rank in --expect - --format json", "flush\ntwo pairs\nstraight\nhigh card").json()[0];
    assert_eq!(kinds(report), ["straight flush taken for flush"]);
    let mixed = &folder.feed("rank in --expect - --format json", "royal\n-1\nstraight\nhigh card").json()[0];
    assert_eq!(kinds(mixed), ["numbers mixed with categories"]);
    folder.feed("rank in --expect -", "class\nNaN\n2\n3\n4").fails_with("Nor is \"NaN\" in line 2");
    assert_eq!(
        folder.feed("rank in --expect - --format json", "royal\ntwo pairs\nnothing\nnothing").json()[0]["explained_by"],
        "ace-high"
    );
}

#[test]
#[ignore = "exhaustive"]
fn a_slow_program_is_shown_every_class() {
    // Lines that every class fills: one each where hands are ranked, and two where they are compared.
    for (command, flags, lines) in [
        ("croupier rank", "--as rank", "7,462"),
        ("croupier rank", "--as rank --game holdem", "4,824"),
        ("croupier rank --rules short-deck", "--as rank --game stud --rules short-deck", "752"),
        ("croupier judge", "", "14,924"),
    ] {
        let message = report(&format!("sleep 0.3; {command}"), flags)["message"].to_string();
        assert!(message.contains(&format!(" {lines} lines that hold every class")), "{message}");
    }
    // Flushes that neither the tricky lines nor the first random ones hold.
    let seen =
        run("deal --tricky --seed 0 --seats 1 -n 20k").done() + &run("deal --seed 0 --seats 1 -n 20k").done();
    let classes = feed("rank --format json", seen)
        .json()
        .iter()
        .map(|hand| hand["class"].as_u64().unwrap())
        .collect_vec();
    let unseen = (323..1_600).find(|class| !classes.contains(class)).unwrap();
    let command = format!("sleep 0.3; croupier rank --format csv | cut -d, -f5 | sed 's/^{unseen}$/9999/'");
    let wrong = report(&command, "--as rank");
    assert_eq!((&wrong["failure"], &wrong["differences"]), (&json!("wrong"), &json!(1)), "{wrong}");
}

#[test]
fn a_judge_is_shown_each_class_beside_the_next() {
    let folder = Folder::new();
    check_in(&folder, "sleep 0.3; tee -a seen | croupier judge --rules standard", "--rules standard").done();
    let class = |cards: &[Card]| {
        Rules::Standard.class(Rules::Standard.score(cards.iter().copied().collect()).unwrap()).unwrap()
    };
    let seen = std::fs::read_to_string(folder.path("seen")).unwrap();
    let pairs = seen
        .lines()
        .map(|line| Card::parse_all(line).unwrap())
        .map(|cards| [class(&cards[..5]), class(&cards[5..])]);
    let met: HashSet<_> = pairs.filter(|[a, b]| a.abs_diff(*b) == 1).map(|[a, b]| a.min(b)).collect();
    // One deck cannot give two seats three of the same rank, but it can give them any two flushes, pairs or less.
    let unmet = (323..1599).chain(2468..7462).filter(|class| !met.contains(class)).collect_vec();
    assert!(unmet.is_empty(), "{unmet:?}");
}

#[test]
#[ignore = "exhaustive"]
fn a_pass_says_what_it_did_not_test_and_which_way_the_numbers_ran() {
    let text =
        |command: &str, flags| check_in(&Folder::new(), &format!("sleep 0.3; {command}"), flags).done();
    assert!(text("croupier rank", "--as rank").contains("Not tested: kickers and ranks within a category."));
    let scores = text("croupier rank --game stud --format csv | cut -d, -f4", "--as rank --game stud-hi-lo");
    assert!(
        scores.contains("The greater number stands for the better hand.\nNot tested: the low half."),
        "{scores}"
    );
    let classes = text("croupier rank --format csv | cut -d, -f5", "--as rank");
    assert!(classes.contains("The lesser number stands") && !classes.contains("Not tested"), "{classes}");
}

#[test]
fn of_several_rule_sets_that_explain_the_differences_the_commonest_is_named() {
    let folder = Folder::new().with("in", "As Ks Qs Js 9s\nAh Kd Qs Js Ts\n");
    let ran = folder.feed("rank in --expect - --rules ace-to-five --format json", "Flush\nStraight\n");
    assert_eq!(ran.json()[0]["explained_by"], "standard");
}
