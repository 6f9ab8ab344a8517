//! Results by player.

use croupier::Settler;
use itertools::Itertools;
use serde_json::json;

use super::{CASH, SERVER, corpus, hands};
use crate::common::{Folder, bytes};

#[test]
fn a_players_results_are_those_of_the_hands() {
    let folder = Folder::new().with("cash", CASH).with("server", SERVER);
    let rows = folder.run("settle cash server --by player --ev --format json").json();
    let names = rows
        .iter()
        .map(|row| json!([row["player"], row["currency"], row["hands"], row["net"]]))
        .collect_vec();
    // The server's second hand counts as it was paid.
    let expected = json!([
        ["Hero", "USD", 3, 10.3],
        ["east", "USD", 3, 48.7],
        ["north", "USD", 3, -62.75],
        ["east", null, 2, 73],
        ["south", null, 2, -68],
        ["north", null, 1, -5],
    ]);
    assert_eq!(json!(names), expected);

    let blinds = [29.8, -0.5, -19.0];
    let mean = blinds.iter().sum::<f64>() / 3.0;
    let margin = 4.302_653 * (blinds.iter().map(|won| (won - mean).powi(2)).sum::<f64>() / 2.0 / 3.0).sqrt();
    let average: f64 = hands(CASH).iter().map(|hand| hand.expected.as_ref().unwrap()[2].to_f64()).sum();
    for (field, value) in [
        ("bb_per_100", 100.0 * mean),
        ("low", 100.0 * (mean - margin)),
        ("high", 100.0 * (mean + margin)),
        ("expected", average),
    ] {
        assert!(
            (rows[0][field].as_f64().unwrap() - value).abs() < 0.01,
            "{field} is not {value}: {}",
            rows[0]
        );
    }
    assert_eq!((&rows[5]["bb_per_100"], &rows[5]["low"]), (&json!(-50.0), &json!(null)));
    assert_eq!(folder.run("settle cash server --player Hero --ev --format json").json(), rows[..1]);
    folder.run("settle cash --player hero").fails_with("--by player lists the names");
}

/// Hands of one second each, in which Hero wins 1 in the first half and loses 1 in the second.
fn rising_and_falling(count: usize) -> Vec<String> {
    let hand = |number: usize| {
        let (actions, finish) =
            if 2 * number < count { ("'p2 cbr 3', 'p1 f'", "9, 11") } else { ("'p2 f'", "11, 9") };
        format!(
            "[{number}]\nvariant = 'NT'\nblinds_or_straddles = [1, 1]\nmin_bet = 1\nstarting_stacks = [10, 10]\n\
             actions = [{actions}]\nplayers = ['x', 'Hero']\nfinishing_stacks = [{finish}]\n\
             year = 2024\nmonth = 1\nday = 1\ntime = {:02}:{:02}:{:02}\n",
            number / 3600,
            number / 60 % 60,
            number % 60
        )
    };
    (0..count).map(hand).collect()
}

#[test]
fn a_course_is_in_order_of_time_however_the_hands_are_read() {
    for (count, points) in [(100, 101), (40_000, 10_001)] {
        let mut hands = rising_and_falling(count);
        let follow = |hands: &[String]| {
            Settler::new(corpus(bytes(hands.concat()))).follow("Hero").unwrap().1.remove(0)
        };
        let in_order = follow(&hands);
        fastrand::Rng::with_seed(1).shuffle(&mut hands);
        assert_eq!(follow(&hands), in_order);
        let peak = in_order.points().map(|(_, [net, _])| net).max().unwrap();
        assert_eq!((peak.to_f64(), in_order.points().count()), (count as f64 / 2.0, points));
        assert_eq!(in_order.points().last().unwrap(), (count as u64, [croupier::Amount::ZERO; 2]));
    }
}

#[test]
fn a_course_divides_its_total_by_showdowns() {
    let (_, courses) = Settler::new(corpus(bytes(CASH))).follow("Hero").unwrap();
    let (hands, totals) = courses[0].showdown_points().last().unwrap();
    assert_eq!((hands, totals.iter().join(" ")), (3, "10.8 -0.5".to_owned()));
}

#[test]
fn results_say_when_they_count_a_hand_that_differs() {
    let folder = Folder::new().with("cash", CASH).with("server", SERVER);
    assert!(folder.run("settle server --by player").err.contains("disagree with the log in 1 hand"));
    assert!(!folder.run("settle cash --by player").err.contains("disagree"));
}
