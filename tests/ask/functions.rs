//! Each function against its definition, in every game and on every street.

use croupier::internal::{self, VectorLevel};
use croupier::{Asker, Corpus, Format, Questions, Records, Seating};
use itertools::{Itertools, iproduct};

use super::*;
use crate::common::{bytes, seated, tables};

/// The most questions that may be asked together.
const AT_ONCE: usize = 100;

/// Every use of a function that the manual allows, about the last seat.
fn every_use(table: Seating) -> Vec<(Kind, Question)> {
    let (seat, mut uses) = (word(format!("p{}", table.seats)), Vec::new());
    for street in [streets(table), &[""]].concat() {
        for (kind, functions) in OF_A_SEAT {
            for &function in functions.iter().filter(|function| has(table, function, street)) {
                let goals = if function == "outs" { categories(table.game.rules()) } else { vec![""] };
                uses.extend(goals.iter().map(|goal| (kind, call(function, seat.clone(), &[street, goal]))));
            }
        }
        let is_end = street.is_empty();
        let board = word(if is_end { "board" } else { street });
        let (cards, street) = match table.board {
            3.. => (vec![seat.clone(), board.clone(), binary(seat.clone(), "+", board)], ""),
            _ => (vec![seat.clone()], street),
        };
        for (function, cards) in iproduct!(OF_CARDS, &cards) {
            uses.push((Kind::Whole, call(function, cards.clone(), &[street])));
        }
        for (at, cards) in
            cards.into_iter().enumerate().filter(|&(at, _)| at > 0 || is_end || table.game.is_stud())
        {
            let ranges = match table.game.name() {
                "holdem" if at == 0 => ["\"TT+,A7s+\"", "\"AhKh,98o,76,QJs\""],
                // Each range of an Omaha seat is expanded, which is slow if it is wide.
                _ if table.board >= 3 && at == 0 => ["\"AxKxQ,77h8\"", "\"9s8s7!TT\""],
                _ => ["\"RRR,AsK,7h*\"", "\"xxx!RR,KxQx\""],
            };
            uses.extend(ranges.map(|range| (Kind::Truth, call("holds", cards.clone(), &[range, street]))));
        }
    }
    uses
}

fn is_costly(question: &Question) -> bool {
    matches!(question, Question::Call(function, _) if COSTLY.contains(function))
}

/// Checks `deals` deals at each table, but for the costly functions only `costly_deals`.
fn check_functions(deals: usize, costly_deals: usize) {
    for (seed, table) in tables(3).into_iter().enumerate() {
        for (is_slow, count) in [(false, deals), (true, costly_deals)] {
            let uses = every_use(table).into_iter().filter(|(_, question)| is_costly(question) == is_slow);
            let (kinds, questions): (Vec<_>, Vec<_>) = uses.unzip();
            // Smaller boards and larger seats add less that is new.
            let count = if table.board == 3 || table.board == 4 || table.hole + table.board > 9 {
                count / 4
            } else {
                count
            };
            if questions.is_empty() || count == 0 {
                continue;
            }
            let (rows, reference) =
                (rows(table, seed as u64, count), interpreter(table, deck(table.game.rules())));
            let found = questions
                .chunks(AT_ONCE)
                .flat_map(|some| features(&parsed(some), table, &rows.concat()).unwrap());
            for ((question, kind), (found_kind, figures)) in questions.iter().zip(kinds).zip_eq(found) {
                assert_eq!(found_kind, if kind == Kind::Low { Kind::Hand } else { kind }, "{question}");
                for (row, found) in rows.iter().zip_eq(figures) {
                    let expected = reference.answer(question, row).unwrap().figure();
                    let deal = || format!("{} in {}", text(table, row), describe(table));
                    assert!(is_close(found, expected), "{question} of {} is {expected}, not {found}", deal());
                }
            }
        }
    }
}

#[test]
fn each_function_follows_its_definition() {
    check_functions(24, 0);
}

#[test]
#[ignore = "exhaustive"]
fn each_function_follows_its_definition_on_many_deals() {
    check_functions(400, 4);
}

/// A small deck also makes the costly functions quick for the reference.
#[test]
fn no_function_counts_on_a_dead_card() {
    let mut random = fastrand::Rng::with_seed(1);
    for (table, round) in iproduct!(tables(2).into_iter().filter(|table| matches!(table.board, 0 | 5)), 0..6)
    {
        if round >= 2 && table.game.name() != "holdem" {
            continue;
        }
        let spare = random.usize(2..10);
        let live = rich_cards(&mut random, table.game.rules(), table.cards() + spare);
        let (row, reference) = (&live[..table.cards()], interpreter(table, live.clone()));
        let (holes, board) = seated(table, row);
        let laid = table_of(table, &live).board(spelled(board).parse().unwrap());
        let laid = holes.iter().fold(laid, |laid, hole| laid.hold(spelled(hole).parse().unwrap()));
        let questions = every_use(table).into_iter().map(|(_, question)| question).collect_vec();
        let answers = questions.chunks(AT_ONCE).flat_map(|some| {
            Asker::new(&parsed(some), laid.clone()).unwrap().run(&one_thread()).exact().unwrap().answers
        });
        for (question, answer) in questions.iter().zip_eq(answers) {
            let held = answer.values.iter().find(|value| value.share == 1.0);
            let found = answer.mean.unwrap_or_else(|| figure(held.unwrap().value));
            let expected = reference.answer(question, row).unwrap().figure();
            let deal =
                format!("{} with {} in {}", text(table, row), spelled(&live[row.len()..]), describe(table));
            assert!(is_close(found, expected), "{question} of {deal} is {expected}, not {found}");
        }
    }
}

#[test]
fn what_a_game_lacks_is_an_error_that_names_it() {
    let functions = OF_A_SEAT.iter().flat_map(|functions| functions.1).collect_vec();
    let every_street = [&BOARD_STREETS[..], &STUD_STREETS, &[""]].concat();
    for (table, function, street) in iproduct!(tables(2), functions, every_street) {
        let question = call(function, word("p1"), &[street, if *function == "outs" { "pair" } else { "" }]);
        if !has(table, function, street) {
            let ids = deck(table.game.rules()).take(table.cards()).collect_vec();
            let found =
                Questions::new([question.to_string()]).and_then(|asked| features(&asked, table, &ids));
            let Err(error) = found else { panic!("{question} is answered in {}", describe(table)) };
            let error = error.to_string().replace(&question.to_string(), "");
            let names_it = error.contains(function)
                || !street.is_empty() && (error.contains(street) || error.contains("street"));
            assert!(names_it, "{question} in {}: {error}", describe(table));
        }
    }
}

/// A line of a file.
fn text(table: Seating, row: &[u8]) -> String {
    let (holes, board) = seated(table, row);
    format!("{}/{}", holes.into_iter().map(spelled).join("|"), spelled(board))
        .trim_end_matches('/')
        .to_owned()
}

#[test]
fn a_file_gives_its_features_and_their_totals_at_every_vector_level() {
    let mut random = fastrand::Rng::with_seed(1);
    for table in tables(2)
        .into_iter()
        .filter(|table| table.hole == 2 || table.board < 3 || table.hole + table.board == 9)
    {
        let is_quick = |question: &Question| {
            !is_costly(question) || !question.to_string().contains("flop") && table.board > 3
        };
        let uses = every_use(table).into_iter().map(|(_, question)| question).filter(is_quick);
        let (questions, rows) =
            (random.choose_multiple(uses.unique_by(Question::to_string), AT_ONCE), rows(table, 1, 37));
        let (asked, file) = (parsed(&questions), rows.iter().map(|row| text(table, row) + "\n").join(""));
        let columns = features(&asked, table, &rows.concat()).unwrap();
        let written = VectorLevel::available().map(|level| {
            let (corpus, mut out) = (Corpus::new(table.game, [bytes(&file)]).run(&one_thread()), Vec::new());
            let records = Records::new(&mut out, Format::Json);
            let totals = internal::tuned(corpus, level, 1 << 16).ask(&asked, records).unwrap();
            assert_eq!(totals.deals, rows.len() as f64);
            for (answer, (_, figures)) in totals.answers.iter().zip_eq(&columns) {
                let mean =
                    |of: &dyn Fn(f64) -> f64| figures.iter().copied().map(of).sum::<f64>() / totals.deals;
                let shares = answer
                    .values
                    .iter()
                    .map(|value| (value.share, mean(&|one| (one == figure(value.value)).into())));
                let pairs = shares.chain(answer.mean.map(|found| (found, mean(&|one| one)))).collect_vec();
                let agree =
                    !pairs.is_empty() && pairs.iter().all(|&(found, expected)| is_close(found, expected));
                assert!(agree, "{} in {} at {level}: {pairs:?}", answer.question, describe(table));
            }
            String::from_utf8(out).unwrap()
        });
        let Ok(written) = written.dedup().exactly_one() else {
            panic!("levels differ in {}", describe(table))
        };
        for (at, record) in (0..rows.len()).zip_eq(written.lines()) {
            let record: serde_json::Value = serde_json::from_str(record).unwrap();
            assert_eq!(record["line"], at + 1);
            for (question, (kind, figures)) in questions.iter().zip(&columns) {
                let (found, expected) = (&record[question.to_string()], figures[at]);
                let agrees = match kind {
                    Kind::Truth => *found == (expected == 1.0),
                    Kind::Category => *found == CATEGORIES[expected as usize],

                    _ => is_close(found.as_f64().unwrap(), expected),
                };
                assert!(agrees, "{question} in {} is {expected}, not {found}", describe(table));
            }
        }
    }
}
