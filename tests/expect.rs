//! `judge --expect`.

use itertools::Itertools;
use serde_json::json;

use crate::common::{BLACK_WINS, Folder, WHITE_WINS, gzip, showdowns};

#[test]
fn every_spelling_of_a_verdict_is_read() {
    let (text, verdicts) = showdowns(15, 500);
    assert!(verdicts.contains("Tie"));
    let folder = Folder::new().with("in", text);
    for answers in [
        verdicts.clone().into_bytes(),
        verdicts.to_uppercase().replace(".\n", "\r\n").into_bytes(),
        verdicts.replace("Tie.", "Ties.").replace("wins.", "wins. - with high card: Ace").into_bytes(),
        verdicts
            .replace("Black wins.", "left")
            .replace("White wins.", "\"Right\",")
            .replace("Tie.", "none\n")
            .into_bytes(),
        format!("winner\n{verdicts}")
            .replace("Black wins.", "Black")
            .replace("White wins.", "PLAYER_2")
            .replace("Tie.", "split")
            .into_bytes(),
        gzip(format!("\u{feff}{verdicts}")),
        folder.run("judge in --explain").done().into_bytes(),
    ] {
        assert_eq!(
            folder.feed("judge in --expect -", answers).done(),
            "No difference in 500 verdicts under ace-high rules.\n"
        );
    }
    folder.feed("judge in --expect -", "Tie.\nTier\n").fails_with("<stdin>:2: \"Tier\" is not a verdict");
    folder.feed("judge in --expect -", "Tie.\nBlack: 2H 3D 5S 9C KD\n").fails_with("<stdin>:2: ");
    folder.feed("judge in --expect -", "1\n2\n").fails_with("--verdicts names others");
    let numbers = verdicts.replace("Black wins.", "1").replace("White wins.", "2").replace("Tie.", "0");
    folder.feed("judge in --expect - --verdicts 1,2,0", numbers).done();
}

#[test]
fn differences_are_counted_and_the_first_twenty_shown() {
    let (text, verdicts) = showdowns(16, 1_000);
    let wrong = |(index, verdict)| {
        if index % 3_001 != 7 {
            verdict
        } else if verdict == "Tie." {
            "left"
        } else {
            "none"
        }
    };
    let folder = Folder::new()
        .with("in", format!("title\n{}", text.repeat(100)))
        .with("theirs", verdicts.repeat(100).lines().enumerate().map(wrong).join("\n"));
    for threads in [1, 4] {
        let ran = folder.run(&format!("judge in --expect theirs --format json --threads {threads}"));
        let report = &ran.json()[0];
        assert_eq!(
            (ran.status, &report["differences"], &report["explained_by"]),
            (Some(1), &json!(34), &json!(null))
        );
        let shown = report["first_differences"].as_array().unwrap();
        assert_eq!(
            shown.iter().map(|difference| difference["line"].as_u64().unwrap()).collect_vec(),
            (0..20).map(|n| 9 + 3_001 * n).collect_vec()
        );
        assert_eq!(shown[1]["black"].as_str().unwrap().to_uppercase(), text.lines().nth(8).unwrap()[..14]);
    }
}

#[test]
fn another_rule_set_is_named_if_it_explains_everything() {
    let folder = Folder::new().with("in", showdowns(17, 3_000).0);
    for rules in ["standard", "ace-to-five"] {
        let ran = folder.feed("judge in --expect -", folder.run(&format!("judge in --rules {rules}")).done());
        assert!(
            ran.status == Some(1)
                && ran.out.ends_with(&format!("--rules {rules} explains every difference.\n")),
            "{}",
            ran.out
        );
    }
}

#[test]
fn swapped_players_are_not_taken_for_lowball() {
    let folder = Folder::new().with("in", showdowns(17, 3_000).0);
    for (rules, advice) in
        [("ace-high", "\nEvery verdict"), ("standard", "\nUnder --rules standard every verdict")]
    {
        let verdicts = folder.run(&format!("judge in --rules {rules}")).done();
        let swapped = verdicts.replace("Black wins.", "right").replace("White wins.", "left");
        let text = folder.feed("judge in --expect -", &swapped).out;
        assert!(text.contains(advice) && text.contains("Black and White are swapped"), "{text}");
        let report = &folder.feed("judge in --expect - --format json", &swapped).json()[0];
        assert_eq!((&report["swapped_under"], &report["explained_by"]), (&json!(rules), &json!(null)));
    }
}

#[test]
fn a_check_of_nothing_does_not_pass() {
    let folder = Folder::new().with("in", WHITE_WINS).with("empty", "# none\n").with("bad", "2H 3D 4D");
    let ran = folder.run("judge in --expect empty");
    assert_eq!(
        (ran.status, &*ran.out),
        (Some(1), "The lengths differ: empty has 0 verdicts for 1 showdown.\n")
    );
    assert_eq!(folder.run("judge in --expect empty --format json").json()[0]["passed"], false);
    for arguments in ["judge empty --expect empty", "judge bad --expect empty --on-error skip"] {
        folder.run(arguments).fails_with("nothing was checked");
    }
    folder.feed("judge bad --expect - --on-error mark", "Tie.").fails_with("nothing was checked");
}

#[test]
fn the_lengths_must_match() {
    let folder = Folder::new().with("in", format!("{WHITE_WINS}\n2H\n{BLACK_WINS}"));
    let check = |action, answers| folder.feed(&format!("judge in --expect - --on-error {action}"), answers);
    check("skip", "right\nleft").done();
    check("mark", "right\nError.\nleft").done();
    let ignored = check("mark", "right\nTie\nleft");
    assert!(
        ignored.status == Some(2) && ignored.out.starts_with("Not all checked: 1 line with"),
        "{ignored:?}"
    );
    check("mark --allow-unchecked", "right\nTie\nleft").done();
    for (command, line, answers) in
        [("rank", "As Ks Qs Js Ts", "1\n"), ("showdown", "AhKs|7d2c/Jc9s2h", "2\n")]
    {
        let folder = Folder::new().with("in", format!("{line}\n2H 2H\n"));
        let status = |more| {
            folder.feed(&format!("{command} in --expect - --on-error mark"), [answers, more].concat()).status
        };
        assert_eq!([status("Error"), status("1")], [Some(0), Some(2)], "{command}");
    }
    check("stop", "right\nleft").fails_with("in:2:");
    for (answers, count) in [("right", "1 verdict"), ("right\nleft\nleft", "3 verdicts")] {
        let ran = check("skip", answers);
        assert!(
            ran.status == Some(1) && ran.out.contains(&format!("<stdin> has {count} for 2 showdowns")),
            "{ran:?}"
        );
    }
}
