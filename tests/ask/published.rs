//! The published figures of `questions.tsv`.

use croupier::{Asker, Game, Questions, Sample, Table};
use itertools::Itertools;

use crate::common::corpus;

/// Calls `check` with each row's asker, its answer as it is written, and whether it is slow to count.
fn for_each_row(check: impl Fn(Asker, &str, bool)) {
    let Some(path) = corpus("questions.tsv") else { return };
    let rows = std::fs::read_to_string(path).unwrap();
    assert!(rows.lines().count() > 28);
    for row in rows.lines().skip(1) {
        let (flags, question, answer) = row.split('\t').next_tuple().unwrap();
        let pairs = flags.split(' ').tuples().collect_vec();
        let game =
            pairs.iter().find(|pair: &&(_, &str)| pair.0 == "--game").map(|pair| pair.1.parse().unwrap());
        let table =
            pairs.iter().fold(Table::new(game.unwrap_or(Game::HOLDEM)), |table, &(flag, value)| match flag {
                "--game" => table,
                "--hold" => table.hold_text(value, None).unwrap(),
                "--seats" => table.seats(value.parse().unwrap()),
                "--board" => table.board(value.parse().unwrap()),
                _ => panic!("{flag} is new"),
            });
        // The published count of Omaha's straight flushes is 144 too many.
        let answer = answer.replace("411293904/", "411293760/");
        let is_slow = flags.contains("omaha") && !question.contains("flop") || flags.contains("--seats 10");
        println!("{row}");
        check(Asker::new(&Questions::new([question]).unwrap(), table).unwrap(), &answer, is_slow);
    }
}

/// Returns a figure, and how far rounding may have moved it.
fn read(answer: &str) -> (f64, f64) {
    match answer.split_once('/') {
        Some((count, of)) => (count.parse::<f64>().unwrap() / of.parse::<f64>().unwrap(), 1e-13),
        None => (answer.parse().unwrap(), 0.5 * 0.1f64.powi(answer.len() as i32 - "0.".len() as i32)),
    }
}

fn check_exactly(asker: &Asker, answer: &str) {
    let (found, (expected, rounding)) = (asker.exact().unwrap().answers[0].mean.unwrap(), read(answer));
    assert!((found - expected).abs() <= rounding, "{found} is not {answer}");
}

/// The interval is doubled, so that chance does not fail one of so many rows.
fn check_sample(asker: &Asker, answer: &str, deals: u64) {
    let (found, (expected, rounding)) = (asker.sample(Sample::of(deals).seed(1)).unwrap(), read(answer));
    let [low, mean, high] =
        [found.answers[0].low, found.answers[0].mean, found.answers[0].high].map(Option::unwrap);
    assert!((2.0 * low - mean - rounding..=2.0 * high - mean + rounding).contains(&expected), "{found:?}");
}

#[test]
fn published_figures_are_reproduced() {
    for_each_row(|asker, answer, is_slow| {
        if !is_slow {
            check_exactly(&asker, answer);
        }
        // A figure with three digits is about one known deal, which a sample would only repeat.
        check_sample(&asker, answer, if answer.len() == "0.000".len() { 10 } else { 200_000 });
    });
}

#[test]
#[ignore = "exhaustive"]
fn slow_published_figures_are_reproduced() {
    for_each_row(|asker, answer, is_slow| match is_slow {
        true if answer.contains('/') => check_exactly(&asker, answer),
        true => check_sample(&asker, answer, 200_000_000),
        false => {}
    });
}
