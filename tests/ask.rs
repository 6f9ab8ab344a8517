//! Questions: each function, the language, exact counts, samples and published figures.

mod command;
mod exact;
mod functions;
mod language;
mod published;
mod random;
mod sampling;

use croupier::report::AnswerValue;
use croupier::{AskError, Category, Dealer, Feature, Hand, Questions, Rules, Run, Seating, Table};
use itertools::Itertools;

use crate::common::{deck, name, rich_cards};
use crate::reference::questions::{BOARD_STREETS, Interpreter, Question, STUD_STREETS};
use crate::reference::ranking::CATEGORIES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Truth,
    Whole,
    Number,
    Category,
    Hand,
    Low,
}

const OF_CARDS: [&str; 7] =
    ["ranks", "suits", "low_ranks", "most_of_a_rank", "most_of_a_suit", "top", "bottom"];
const OF_A_SEAT: [(Kind, &[&str]); 6] = [
    (Kind::Truth, &["has_low", "set", "overpair", "top_pair", "nuts", "ahead", "wins"]),
    (Kind::Whole, &["plays", "straight_outs", "flush_outs", "outs"]),
    (Kind::Number, &["share", "equity", "hs", "ppot", "npot"]),
    (Kind::Category, &["category"]),
    (Kind::Hand, &["hand"]),
    (Kind::Low, &["low"]),
];
/// The reference works these out too slowly for many deals from a whole deck.
const COSTLY: [&str; 4] = ["equity", "hs", "ppot", "npot"];

fn word(text: impl ToString) -> Question {
    Question::Word(text.to_string())
}

/// Leaves out the words that are empty.
fn call(function: &'static str, first: Question, words: &[&str]) -> Question {
    let words = words.iter().filter(|text| !text.is_empty()).map(word);
    Question::Call(function, [first].into_iter().chain(words).collect())
}

fn binary(left: Question, sign: &'static str, right: Question) -> Question {
    Question::Binary(sign, Box::new([left, right]))
}

/// The streets that a deal reaches.
fn streets(table: Seating) -> &'static [&'static str] {
    if table.game.is_stud() { &STUD_STREETS } else { &BOARD_STREETS[..table.board.saturating_sub(2)] }
}

/// Whether the manual allows a function of a seat on a street, which is empty if it is left out.
fn has(table: Seating, function: &str, street: &str) -> bool {
    let Some(at) = streets(table).iter().position(|&name| name == street).or(street.is_empty().then_some(9))
    else {
        return false;
    };
    let (game, at) = (table.game, at.min(streets(table).len().saturating_sub(1)));
    let has_five = !game.is_stud() || at >= 2;
    let has_next_card = game.name() != "draw" && at < if game.is_stud() { 4 } else { 2 };
    match function {
        "hand" | "plays" => has_five,
        "has_low" | "low" => has_five && game.is_hi_lo(),
        "set" | "overpair" | "top_pair" | "nuts" | "equity" => table.board >= 3,
        "straight_outs" | "flush_outs" => has_next_card && game.rules() != Rules::AceToFive,
        "outs" => has_next_card,
        "share" | "wins" => {
            street.is_empty() && table.board == game.whole_board(table.hole) && table.hole + table.board != 6
        }
        "hs" => game.name() == "holdem",
        "ppot" | "npot" => game.name() == "holdem" && has_next_card,
        _ => true,
    }
}

fn categories(rules: Rules) -> Vec<&'static str> {
    let exists = |name: &&str| rules != Rules::AceToFive || !(name.contains("straight") || *name == "flush");
    CATEGORIES.into_iter().filter(exists).collect()
}

fn interpreter(table: Seating, live: impl IntoIterator<Item = u8>) -> Interpreter {
    let (game, rules) = (table.game.name(), table.game.rules().name());
    Interpreter::new(game, rules, table.seats, table.hole, live.into_iter().collect())
}

/// A third of them are tricky, a third are rich in rare hands, and a third are ordinary.
fn rows(table: Seating, seed: u64, count: usize) -> Vec<Vec<u8>> {
    let (mut random, rules) = (fastrand::Rng::with_seed(seed), table.game.rules());
    let tricky = Dealer::tricky_for(table, seed).unwrap();
    let row = |number: usize| match number % 3 {
        0 => rich_cards(&mut random, rules, table.cards()),
        1 => tricky.deal(random.u64(..5_000)).unwrap().iter().map(|card| card.id()).collect(),
        _ => {
            let mut cards = deck(rules).collect_vec();
            random.shuffle(&mut cards);
            cards[..table.cards()].to_vec()
        }
    };
    (0..count).map(row).collect()
}

/// Writes cards in a row, with `??` for those that are not known.
fn spelled<C: Copy + Into<Option<u8>>>(cards: &[C]) -> String {
    cards.iter().map(|&card| card.into().map_or("??".to_owned(), name)).collect()
}

/// A table whose deck has only the `live` cards.
fn table_of(seating: Seating, live: &[u8]) -> Table {
    let dead = deck(seating.game.rules()).filter(|card| !live.contains(card)).collect_vec();
    Table::new(seating.game).seats(seating.seats).dead(Hand::from_ids(&dead).unwrap())
}

#[track_caller]
fn parsed(questions: &[Question]) -> Questions {
    Questions::new(questions.iter().map(Question::to_string)).unwrap_or_else(|error| panic!("{error}"))
}

fn one_thread() -> Run {
    Run::new().threads(1)
}

/// Writes a value as the reference does.
fn figure(value: AnswerValue) -> f64 {
    let place = |category: Category| CATEGORIES.iter().position(|&name| name == category.name()).unwrap();
    match value {
        AnswerValue::Truth(truth) => truth.into(),
        AnswerValue::Whole(whole) => whole.into(),
        AnswerValue::Category(category) => place(category) as f64,
        AnswerValue::Hand(score) => u32::from(score).into(),
        _ => panic!("{value:?} is new"),
    }
}

/// Each question's kind, and its figure for each row. A low has the kind of a hand.
fn features(questions: &Questions, table: Seating, ids: &[u8]) -> Result<Vec<(Kind, Vec<f64>)>, AskError> {
    fn figures<T>(values: Vec<T>, wrap: fn(T) -> AnswerValue) -> Vec<f64> {
        values.into_iter().map(wrap).map(figure).collect()
    }
    let column = |feature| match feature {
        Feature::Truth(values) => (Kind::Truth, figures(values, AnswerValue::Truth)),
        Feature::Whole(values) => (Kind::Whole, figures(values, AnswerValue::Whole)),
        Feature::Number(values) => (Kind::Number, values),
        Feature::Category(values) => (Kind::Category, figures(values, AnswerValue::Category)),
        Feature::Hand(values) => (Kind::Hand, figures(values, AnswerValue::Hand)),
        _ => panic!("{feature:?} is new"),
    };
    Ok(questions.features(table, ids, &one_thread())?.into_iter().map(column).collect())
}

/// Two scores that differ are never this close.
fn is_close(found: f64, expected: f64) -> bool {
    (found - expected).abs() <= 1e-10 * expected.abs().max(1.0)
}

fn describe(table: Seating) -> String {
    format!("{} under {}", table.game.name(), table.game.rules().name())
}
