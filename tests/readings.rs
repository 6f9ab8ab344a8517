//! Text that can mean two things is refused, with a spelling for each.

use croupier::HandRange;
use itertools::Itertools;

use crate::common::{Folder, WHITE_WINS, feed, run};

#[test]
fn a_line_of_spots_must_say_where_its_seats_end() {
    for (line, spellings) in [
        ("AhKh,QQ", ["AhKh | QQ", "{AhKh,QQ}"]),
        ("QQ+, AhKh", ["QQ+ | AhKh", "{QQ+,AhKh}"]),
        ("\"AA\",\"random\"", ["AA | random", "{AA,random}"]),
        ("AhKh QsQd Jh 9h 2c", ["AhKh / QsQdJh9h2c", "AhKh | QsQd / Jh9h2c"]),
        ("Ah Kh  Qs Qd  Jh 9h 2c", ["AhKh / QsQdJh9h2c", "AhKh | QsQd / Jh9h2c"]),
        ("AhKh QsQd Jh 9h", ["AhKh / QsQdJh9h", "AhKh | QsQd | Jh9h"]),
        ("AA,KK", ["AA | KK", "{AA,KK}"]),
        ("AhKh\tQQ+, AKs", ["AhKh | QQ+, AKs", "{AhKh,QQ+, AKs}"]),
        ("AhKh,\"QQ+,AK\"", ["AhKh | QQ+,AK", "{AhKh,QQ+,AK}"]),
        ("|AA KK|", ["AA | KK", "{AA,KK}"]),
    ] {
        let ran = feed("equity --file -", line);
        assert!(ran.status == Some(2) && ran.out.is_empty(), "{line}: {ran:?}");
        for spelling in spellings {
            assert!(ran.err.contains(spelling), "{line}: {ran:?}");
            feed("equity --file - -n 9", spelling).done();
        }
    }
    let river = feed("equity --file -", "AhKh / Qs Qd Jh 9h 2c").done();
    for line in ["Ah Kh Qs Qd Jh 9h 2c", "AhKh Qs Qd Jh 9h 2c", "AhKh QsQdJh 9h 2c", "AhKhQsQdJh9h2c"] {
        assert_eq!(feed("equity --file -", line).done(), river, "{line}");
    }
    assert_eq!(feed("equity --file -", "QQ+,AK / Jh9h2c").done().split(' ').count(), 2);
    feed("rank", "AhKhQsQd Jh 9h 2c").fails_with("groups of 4 and 3");
}

#[test]
fn arguments_that_a_shell_may_have_split_are_refused() {
    for seats in ["QQ+, AKs JJ", "QQ+ , AKs JJ", "QQ+ ,AKs JJ", "QQ+; AKs JJ"] {
        run(&format!("equity {seats}")).fails_with("write QQ+,AKs for one range, or QQ+ AKs for two seats");
    }
    run("equity --game holdem Ah Kh Qs Qd").fails_with("write AhKh for one seat, or Ah?? Kh?? for two");
    run("equity --game holdem AA KK --board Jh9h2c 5d").fails_with("or belong to --board");
    run("equity AA KK --board Jh9h2c//3d").fails_with("a street of the board is missing");
    run("equity AsAhKsKh 9c8c7d6d5s").fails_with("one seat has 4 cards and another 5");
}

#[test]
fn a_range_is_refused_only_if_its_two_readings_differ() {
    let hands = |text: &str| text.parse::<HandRange>().map(|range| range.hands().count());
    for (text, spellings, counts) in [
        ("76s+", ["76s", "76s-AKs"], [4, 32]),
        ("KQ+", ["KQ", "KQ-AK"], [16, 32]),
        ("76o-", ["76o-72o", "76o-32o"], [60, 60]),
        ("K*", ["Kx", "Kx,KK,AK"], [176, 198]),
        ("A*", ["Ax", "Ax,AA"], [192, 198]),
        ("Q*s", ["Qxs", "Qxs,KQs,AQs"], [40, 48]),
        ("K*+", ["Kx+", "Kx+,KK,AA"], [368, 380]),
        ("AA 100%", ["AA:100%", "100%"], [6, 1326]),
    ] {
        let error = hands(text).unwrap_err().to_string();
        assert!(spellings.iter().all(|spelling| error.contains(&format!("{spelling} "))), "{error}");
        assert_eq!(spellings.map(hands), counts.map(Ok));
    }
    for (text, count) in
        [("AKs+", 4), ("KQs+,AJs+", 16), ("KK+,A*,K*", 380), ("A*s", 48), ("32s-", 4), ("KTs+", 12)]
    {
        assert_eq!(hands(text), Ok(count), "{text}");
    }
    assert!(
        hands("random,!76s+").is_err() && hands("KQs+:0.5,AKs").is_ok() && hands("AKs,KQs+:0.5").is_err()
    );
}

#[test]
fn a_stored_range_keeps_its_meaning() {
    for (text, count) in [("76s+", 4), ("K*", 176), ("76s-", 20)] {
        let range: HandRange = serde_json::from_value(text.into()).unwrap();
        assert_eq!((range.hands().count(), serde_json::to_value(&range).unwrap()), (count, text.into()));
    }
}

#[test]
fn a_showdown_is_of_one_game_with_every_street() {
    for (line, words) in [
        ("AhKsQdJd|7d2c/Jc9s2h5dQh", "these have 4 and 2"),
        ("AhKsQdJd|7d2c3c4c5c/Jc9s2h5dQh", "these have 4 and 5"),
        ("AhKsQdJdTd|7d2c3c4c5c9h9d", "these have 5 and 7"),
        ("Ah Ks 7d 2c / Jc 9s 2h", "could be one seat, or seats of hold'em"),
        ("Ah Ks 7d 2c Jc 9s 2h", "could be one seat, or seats of hold'em"),
        ("A: AhKs B: 7d2c Flop: Jc9s2h River: Qh", "a street of the board is missing"),
        ("A: AhKs B: 7d2c Flop: Jc9s Turn: 2h River: Qh", "a street of the board is missing"),
        ("black,white,burn\nAhKsQdJdTd,7d2c3c4c5c,9h9d9s9c8h", "neither a seat nor the board"),
        ("AhKs|7d2c/Jc9s2h//Qh", "a street of the board is missing"),
        ("p1,p2,flop,river\nAhKs,7d2c,Jc9s2h,Qh", "a street of the board is missing"),
    ] {
        feed("showdown", line).fails_with(words);
    }
    assert_eq!(
        feed("showdown", "A: AhKs B: 7d2c Flop: Jc9s2h Turn: River:\nAhKs|7d2c/Jc9s2h//").done(),
        "2\n2\n"
    );
}

#[test]
fn known_cards_that_are_a_whole_hand_need_a_game() {
    for command in ["stats -n 9", "deal -n 9"] {
        for table in ["--hold AhKh --hold QsQd", "--hold KsKh --board 0", "--hold AhKh"] {
            run(&format!("{command} {table}")).fails_with("name the game as holdem or draw");
            run(&format!("{command} {table} --game draw")).done();
        }
        run(&format!("{command} --hold AhKhQhJh")).fails_with("name the game as omaha or draw");
        run(&format!("{command} --hold 7c7d --dead Kh9s2d")).done();
    }
}

#[test]
fn each_sampled_line_has_a_stream_of_its_own() {
    let lines = "AhKh | QsQd\n".repeat(2000);
    let sampled =
        |flags: &str, text: &str| feed(&format!("equity --file - -n 50 --seed 1{flags}"), text).done();
    let first_seats = |text: &str| text.lines().map(|line| line[..8].parse::<f64>().unwrap()).collect_vec();
    let all = sampled("", &lines);
    // The truth is 46.21%, and one line's standard error is 7 points.
    assert!((first_seats(&all).iter().sum::<f64>() / 2000.0 - 0.4621).abs() < 0.006);
    assert_eq!(sampled(" --threads 1", &format!("my spots\n{lines}")), all);
    let folder = Folder::new().with("half", &lines[..lines.len() / 2]);
    assert_eq!(folder.run("equity --file half half -n 50 --seed 1").done(), all);
}

#[test]
fn the_name_of_the_output_chooses_its_format() {
    let folder = Folder::new().with("in", WHITE_WINS);
    for (flags, name, start) in [
        ("", "a.csv", "file,line,"),
        ("", "b.JSON", "{\"file\""),
        ("", "c.jsonl", "{\"file\""),
        (" --format text", "d.csv", "White wins."),
    ] {
        folder.run(&format!("judge in -o {name}{flags}")).done();
        assert!(std::fs::read_to_string(folder.path(name)).unwrap().starts_with(start), "{name}");
    }
    for name in ["x.parquet", "x.xlsx", "x.parquet.gz"] {
        folder.run(&format!("judge in -o {name}")).fails_with("files are not written");
        assert!(!folder.path(name).exists());
    }
}

#[test]
fn a_report_replaces_nothing_that_the_job_needs() {
    let folder = Folder::new().with("prog", "echo Tie.").with("log", "");
    for command in
        ["check ./prog", "check sh<prog", "settle log --acpc-game prog", "showdown log --acpc-game prog"]
    {
        folder.run(&format!("{command} -o prog")).fails_with("would overwrite");
    }
    assert_eq!(std::fs::read_to_string(folder.path("prog")).unwrap(), "echo Tie.");
}

#[test]
fn no_name_makes_a_chart_ill_formed() {
    let history = include_str!("../data/histories/cash.txt").replace("Hero", "He\u{ffff}ro");
    let folder = Folder::new().with("in", history);
    folder.run("settle in --player He\u{ffff}ro --chart out.svg").done();
    let chart = std::fs::read_to_string(folder.path("out.svg")).unwrap();
    assert!(chart.contains("He\\u{ffff}ro") && !chart.contains('\u{ffff}'));
}

#[test]
fn a_table_of_weights_is_no_list_of_percentages() {
    feed("range @@-", "76s,50%\n65s,25%").fails_with("write 76s:50% for a weight");
    run("range AA,2*").fails_with("is ambiguous");
}
