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

#[test]
fn a_long_course_is_thinned_and_ends_at_the_total() {
    let (accounts, courses) = Settler::new(corpus(bytes(CASH.repeat(3_333)))).follow("Hero").unwrap();
    let (points, total) = (courses[0].points().collect_vec(), accounts.players().unwrap()[0].net);
    assert!((2_000..=4_097).contains(&points.len()) && points.is_sorted_by_key(|point| point.0));
    assert_eq!((points[3].0, points[3].1[0].to_string()), (12, "41.2".into()));
    assert_eq!((points.last(), total.to_string()), (Some(&(9_999, [total; 2])), "34329.9".into()));
}
