//! Ranges as solvers and players write them, and `croupier range`.

use std::io::Cursor;

use croupier::{Hand, HandRange, Input, Opponent, Rules};
use itertools::{Itertools, iproduct};

use super::notation::{assert_refused, hands};
use crate::common::{Folder, feed, run};

#[test]
fn each_spelling_means_its_plain_words() {
    for (text, plain) in [
        ("AhKs: 0.5,AdKs: 1e-05,\r\n2d2c: 1", "AhKs:0.5 AdKs:0.00001 2c2d"),
        ("AA:50%, KK@50 QQ @ 33.3;JJ@100,TT@0,99@1%", "AA:0.5 KK:0.5 QQ:0.333 JJ 99:0.01"),
        (
            "AA-QQ,[50]AQo,KJs[/50],[0.5]AhKh[/0.5][12,5]22\n33[/12.50]",
            "QQ+ AQo:0.5 KJs:0.5 AhKh:0.005 33-22:0.125",
        ),
        ("KK 0.5(AA,AK),40%(ATs+,!AJs)", "KK AA:0.5 AKo:0.5 AKs:0.4 AQs:0.4 ATs:0.4"),
        ("\u{feff}{ 77+, A9s+ }", "77+ A9s+"),
        ("{AhKh}:0.5,{AsKs}", "AhKh:0.5 AsKs"),
        ("Ax", "A2+"),
        ("KXs, qxo, 10xs", "K2s+ Q2o+ T2s+"),
        ("Qxs+", "Q2s+ K2s+ A2s+"),
        ("XX", "random"),
        ("*:0.5", "random:0.5"),
        ("XXs XXo 22+", "random"),
        ("44-, K4s-, 77-:0.5", "K4s K3s K2s 77-22:0.5"),
        ("44- AKs", "44 33 22 AKs"),
        ("QQ+!KK, ! AhAs,\u{feff}KhKs", "QQ AA AhAs:0 KhKs"),
        ("100%", "random"),
        ("1.4%", "QQ+"),
        ("0.5%-1.4%:0.5", "KK:0.5 QQ:0.5"),
        ("5-15%", "15% !5%"),
    ] {
        assert_eq!(hands(text), hands(plain), "{text}");
    }
}

#[test]
fn what_could_mean_two_things_shows_the_spellings() {
    for (text, words) in [
        ("AA:50", "for a percentage, write 50%"),
        ("50(AA)", "for a percentage, write 50%"),
        ("AA:101%", "not a number from 0 to 1"),
        ("AA@0.5", "write AA:0.5 or AA:0.5%"),
        ("99-\n55", "write 99-55 or 99-,55"),
        ("0.5(AA:0.2,KK)", "write AA within its group, or AA:0.2 outside it"),
        ("AA:0,5%", "write AA:0.5%;"),
        ("AA@33,33", "write AA@33.33;"),
        ("!KK", "as in random,!KK"),
        ("QQ+,!KK:0.5", "write !KK or KK with the weight that it keeps"),
        ("[50]AA,KK", "does not end with \"[/50]\""),
        ("[50]AA[/40]", "does not end with \"[/50]\""),
        ("0.5(AA", "does not end with \")\""),
        ("0.5((AhKh),(AsKs))", "write no ( inside a group"),
        ("22,5%", "write 22.5%;"),
        ("33,33%(AA)", "write 33.33%;"),
        ("AA,!", "\"!\" is not a hand or a range"),
        ("AA x", "is not a hand or a range"),
        ("15%%", "is not a hand or a range"),
        ("101%", "is not a hand or a range"),
        ("AxKx", "for an Omaha range, the game must be Omaha"),
        ("0%", "is empty"),
    ] {
        assert_refused(text, words);
    }
    assert!(run("range AA;50%").err.contains("write a weight as in AA:50%"));
    assert_eq!(run("range 72o;50%").err, "");
}

#[test]
fn a_percentage_is_the_best_classes_by_exact_equity() {
    let ranks = "AKQJT98765432".chars().array_combinations();
    let unpaired = iproduct!(ranks, ['s', 'o']).map(|([high, low], suits)| format!("{high}{low}{suits}"));
    let classes = unpaired.chain("AKQJT98765432".chars().map(|rank| format!("{rank}{rank}")));
    let anyone = Opponent::new(Rules::Standard, "random".parse().unwrap()).unwrap();
    let equity = |class: &str| anyone.equity(hands(class)[0].0, Hand::EMPTY).unwrap();
    let ordered = classes.map(|class| (equity(&class), class)).sorted_by(|a, b| b.0.total_cmp(&a.0));
    let best = ordered.scan(String::new(), |best, (_, class)| {
        *best += &format!(" {class}");
        Some(hands(best))
    });
    let best = best.collect_vec();
    // These steps are finer than any class, and none falls just between two.
    for percent in (3..1000).map(|tenths| f64::from(tenths) / 10.0 + 0.001) {
        let miss = |hands: &&Vec<(Hand, f64)>| (hands.len() as f64 - 13.26 * percent).abs();
        let nearest = best.iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap();
        assert_eq!(&hands(&format!("{percent}%")), nearest, "{percent}");
    }
}

#[test]
fn a_file_is_read_over_its_lines_and_blamed_by_them() {
    let folder = Folder::new()
        .with("good", "\u{feff}QQ+,\r\n[50]AKs,\r\nAQs[/50],")
        .with("bad", "AA,\nKK,\n\nQQ:50,\nJJ");
    let same = run("equity QQ+,AQs+:0.5 22 --board 2c7d9h --format json").done();
    assert_eq!(folder.run("equity @@good 22 --board 2c7d9h --format json").done(), same);
    assert_eq!(folder.run("range @@good").err, "");
    folder.run("equity AA @@bad").fails_with("seat 2: bad:4: the weight in \"QQ:50\"");
    folder.run("range @@good -o good").fails_with("would overwrite this input");
    let spots = format!("AhKh | @{} / 2c7d9h", folder.path("good").display());
    let folder = folder.with("spots", &spots);
    folder.run("equity --file spots -o good --on-error skip").fails_with("would overwrite this input");
    assert_eq!(folder.run("range @@good").done(), run("range QQ+,AQs+:0.5").done());
    assert_eq!(feed("range @@-", "AA").done(), run("range AA").done());
    for saved in ["# Button\r\n\"QQ+,AKs:0.5\"\r\n", "\"QQ+\",\"AKs:0.5\"\n  # AQs\n", "\"QQ+\"\n\"AKs:0.5\""]
    {
        assert_eq!(feed("range @@-", saved).done(), run("range QQ+,AKs:0.5").done());
    }
    for (text, line) in [("# Button\n\"QQ:0,25\"", 2), ("\"AA,KK\":0.5,\"QQ\"", 1)] {
        feed("range @@-", text).fails_with(&format!("<stdin>:{line}: "));
    }
    for (text, line) in
        [("[5]AA\nZZ\nKK[/5]\n", 2), ("{AA\n\nZZ\nKK}", 3), ("[5]AA\nKK[/5]\n\n[5]QQ\nJJ", 4), ("\n", 1)]
    {
        feed("range @@-", text).fails_with(&format!("<stdin>:{line}: "));
    }
    let long = HandRange::read(Input::Reader(Box::new(Cursor::new("AA,".repeat(400_000)))));
    assert!(long.unwrap_err().to_string().contains("1 MiB"));
}

#[test]
fn the_report_leaves_out_dead_cards() {
    assert_eq!(
        run("range AKs:0.5,2c2d --dead Ah,Kd --format json").done(),
        format!(
            r#"{{"combinations":3,"share":{},"hands":[{{"hand":"AsKs","weight":0.5}},{{"hand":"AcKc","weight":0.5}},{{"hand":"2d2c","weight":1.0}}]}}"#,
            2.0 / 1326.0
        ) + "\n"
    );
    let grid = run("range AA,AKo:0.25,KsQs --dead Ah").done();
    let cells =
        grid.lines().skip(2).take(2).map(|row| row.split_whitespace().take(3).join(" ")).collect_vec();
    assert_eq!(cells, ["AA · ·", "AKo²⁵ · KQs²⁵"]);
    run("range AsAhKs").fails_with("not a hold'em range");
}
