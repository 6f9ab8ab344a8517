//! Whole questions against the interpreter, and mistakes in them.

use croupier::{Asker, Game, Questions, Table};
use itertools::Itertools;

use super::random::Writer;
use super::*;
use crate::common::{seated, tables};
use crate::reference::questions::NoValue;
use crate::reference::{games, ranking};

/// Returns whether some row divides by zero, which must be an error in that row and in no other.
fn check(table: Seating, questions: &[Question], rows: &[Vec<u8>], reference: &Interpreter) -> bool {
    let (asked, context) =
        (parsed(questions), format!("{} in {}", questions.iter().join("; "), describe(table)));
    let answers = |row| questions.iter().map(|question| reference.answer(question, row)).collect_vec();
    let rows = rows.iter().map(|row| (&row[..], answers(row)));
    let rows =
        rows.filter(|(_, answers)| !answers.iter().any(|answer| matches!(answer, Err(NoValue::TooClose))));
    let (good, bad): (Vec<_>, Vec<_>) = rows.partition(|(_, answers)| answers.iter().all(Result::is_ok));
    let ids = good.iter().flat_map(|row| row.0).copied().collect_vec();
    let columns = features(&asked, table, &ids).unwrap_or_else(|error| panic!("{context}: {error}"));
    for (at, (_, figures)) in columns.into_iter().enumerate() {
        for ((row, answers), found) in good.iter().zip_eq(figures) {
            let expected = answers[at].unwrap().figure();
            assert!(
                is_close(found, expected),
                "{context}: #{at} of {} is {expected}, not {found}",
                spelled(row)
            );
        }
    }
    for (row, _) in bad.iter().take(2) {
        let error = features(&asked, table, &[&ids, *row].concat()).err().map(|error| error.to_string());
        assert!(error.is_some_and(|error| error.contains("zero")), "{context} of {}", spelled(row));
    }
    !bad.is_empty()
}

/// Questions are asked in twos, so that they share parts.
fn check_random_questions(pairs: usize) {
    let mut failing = 0;
    let tables = (2..=4).flat_map(tables).filter(|table| table.hole + table.board <= 9);
    for (seed, table) in tables.enumerate().filter(|(seed, table)| table.hole == 2 || seed % 3 == 0) {
        let (rows, reference) = (rows(table, seed as u64, 21), interpreter(table, deck(table.game.rules())));
        let mut writer = Writer::new(table, seed as u64);
        writer.may_divide_by_zero = true;
        for _ in 0..pairs {
            let questions = [2, 5].map(|depth| {
                let kind = writer.any_kind();
                writer.question(kind, depth)
            });
            failing += usize::from(check(table, &questions, &rows, &reference));
        }
    }
    assert!(failing > pairs, "only {failing} divide by zero");
}

#[test]
fn random_questions_agree_with_the_interpreter() {
    check_random_questions(10);
}

#[test]
#[ignore = "exhaustive"]
fn many_random_questions_agree_with_the_interpreter() {
    check_random_questions(200);
}

/// The hands are quoted from the deals, so that each is equal to some and close to others.
#[test]
fn a_quoted_hand_stands_for_all_that_begin_with_it() {
    for table in tables(1).into_iter().filter(|table| table.board == 0 || table.hole + table.board == 5) {
        let (rules, rows) = (table.game.rules(), rows(table, 2, 150));
        let (mut writer, reference) = (Writer::new(table, 2), interpreter(table, deck(rules)));
        for row in &rows[..40] {
            let (holes, board) = seated(table, row);
            let is_low = games::low(table.game.name(), holes[0], board).is_some();
            let (function, rules) = if is_low { ("low", Rules::AceToFive) } else { ("hand", rules) };
            let fives = games::fives(table.game.name(), holes[0], board);
            let best = fives.iter().max_by_key(|five| ranking::five(rules.name(), five)).unwrap();
            let (hand, quoted) = (call(function, word("p1"), &[]), writer.quoted(best, rules));
            let questions =
                ["=", "!=", "<", "<=", ">", ">="].map(|sign| binary(hand.clone(), sign, quoted.clone()));
            check(table, &questions, &rows, &reference);
        }
    }
}

#[test]
fn mistakes_are_refused() {
    let ask = |text: &str| Asker::new(&Questions::new([text])?, Table::new(Game::HOLDEM).seats(2)).map(drop);
    let long = vec!["ranks(p1)"; 100_000].join(" + ");
    let deep =
        ["(", "not ", "any(", "if wins(p1) then 1 else "].map(|start| start.repeat(20_000) + "wins(p1)");
    let mistakes = [
        "",
        "wins(p1) wins(p2)",
        "(wins(p1)",
        "1 < top(p1) < 9",
        "wins(p)",
        "wins(p0)",
        "wins(p3)",
        "wins(flop)",
        "wins()",
        "top(p1) and wins(p1)",
        "any(top(p))",
        "category(p1) + 1",
        "hand(p1) > 3",
        "p1",
        "flop",
        "if wins(p1) then 1",
        "if wins(p1) then 1 else pair",
        "hand(p1) = \"AAAAA\"",
        "hand(p1) = \"JJ",
        "holds(p1, \"AA:0.5\")",
        "holds(flop, \"AA@50\")",
        "holds(p1, \"ZZ\")",
        "ranks(p1, third)",
        &long,
    ];
    for text in mistakes.into_iter().chain(deep.iter().map(String::as_str)) {
        assert!(ask(text).is_err(), "{text:.80}");
    }
    assert!(ask("wins(p1) or overpiar(p1)").unwrap_err().to_string().contains("overpair"));
    let questions = || Questions::new(["wins(p1)"]).unwrap();
    assert!(questions().given("top(p1)").is_err() && questions().by("share(p1)").is_err());
}
