//! The public functions that a loop calls with one hand or one score. A function written in Python would take longer to
//! call than these take to answer.
//!
//! Each answers only a call that is plainly valid. It hands every other call to the function of the same name in
//! `croupier._hands`, which words the errors and has the type annotations. A test keeps their docstrings the same.

mod arguments;

use std::fmt::Write;

use croupier::{Card, Game, Hand, Score};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyString, PyTuple};

use self::arguments::{Given, Object, check_settings, listed, read, rules_of, text, whole};
use crate::scores::code;
use crate::scoring::Scorer;

/// Calls the Python function `name`, which takes anything that the native one does not.
#[cold]
fn general<'py>(name: &str, first: &Object<'py>, others: &[(&str, Given<'_, 'py>)]) -> PyResult<Object<'py>> {
    let keywords = PyDict::new(first.py());
    for (keyword, value) in others.iter().filter_map(|&(keyword, value)| Some((keyword, value?))) {
        keywords.set_item(keyword, value)?;
    }
    first.py().import("croupier._hands")?.call_method(name, (first,), Some(&keywords))
}

#[inline(always)]
fn score_of_hand(hand: &Object<'_>, scorer: Scorer) -> Option<Score> {
    match hand.is_exact_instance_of::<PyString>() {
        true if scorer.hole.is_some() => None,
        true => scorer.of_split(read(text(hand)?, Some(scorer.game))?).ok(),
        false => scorer.of_ids(listed(hand, &mut [0; _])?).ok(),
    }
}

fn set_of(cards: &Object<'_>) -> Option<Hand> {
    match text(cards) {
        Some(text) => Some(read(text, None)?[0]),
        None => Hand::from_ids(listed(cards, &mut [0; _]).filter(|ids| ids.len() > 1)?).ok(),
    }
}

/// Scores one hand that comes with some of the optional arguments of `score`.
fn score_with_options(
    hand: &Object<'_>,
    [boards, rules, hole, game, cards]: [Given<'_, '_>; 5],
) -> Option<Score> {
    let is_rules = rules.is_none() && boards.is_some() && rules_of(boards).is_some();
    let (board, rules) = if is_rules { (None, boards) } else { (boards, rules) };
    let mut played = game.map_or(Some(Game::GUESSED), |name| text(name)?.parse().ok())?;
    if rules.is_some() {
        played = played.under(rules_of(rules)?).ok()?;
    }
    if let Some(cards) = cards {
        played = played.with_cards(whole(cards).filter(|_| game.is_some())?).ok()?;
    }
    match (board, hole) {
        (None, None) => score_of_hand(hand, Scorer::high(played)),
        (None, Some(hole)) if game.is_none() => {
            score_of_hand(hand, Scorer { hole: Some(whole(hole)?), ..Scorer::high(played) })
        }
        (Some(board), None) => played.score(set_of(hand)?, set_of(board)?).ok(),
        _ => None,
    }
}

/// Reads one score, or scores one hand of text. A list of integers is many scores, and not a hand.
#[inline]
fn one_score(given: &Object<'_>, rules: Given<'_, '_>) -> Option<Score> {
    let is_card = |item: PyResult<Object<'_>>| {
        item.is_ok_and(|item| text(&item).is_some_and(|text| text.parse::<Card>().is_ok()))
    };
    let is_list = given.is_exact_instance_of::<PyList>() || given.is_exact_instance_of::<PyTuple>();
    match given.is_exact_instance_of::<PyString>() || is_list && is_card(given.get_item(0)) {
        true => score_of_hand(given, Scorer::high(rules_of(rules)?.into())),
        false => whole::<u32>(given).map(bytemuck::cast),
    }
}

/// The score of each hand's best five cards: an ``int`` for one hand, or else a ``uint32`` array.
///
/// A hand is a string such as ``"As Ks Qs Js Ts"`` or ``"HOLE / BOARD"``, or a list of five to seven cards or ids.
/// Many hands are a list or column of those, an array with the cards on its last axis, or a one-dimensional
/// ``uint64`` array of masks.
/// With ``hole``, lists and rows are Omaha: that many hole cards, and then the board.
/// With ``game``, they are the seat's own cards and then the board.
/// With ``boards``, the hands are hole cards, and both are as for :func:`equities`. The name of a rule set may
/// stand in its place.
///
/// Arrow columns, arrays of ``uint8`` and contiguous arrays of ``uint64`` are not copied.
/// A bad or missing row raises ``ValueError`` naming it, or with ``on_error="mark"`` scores 0.
///
/// >>> score("As Ks Qs Js Ts") > score(["9h", "9d", "9c", "9s", "Ah"])
/// True
#[pyfunction]
#[pyo3(
    signature = (hands, boards=None, rules=None, *, hole=None, game=None, cards=None, on_error=None, threads=None),
    text_signature = "(hands, boards=None, rules=None, *, hole=None, game=None, cards=None, on_error='stop', threads=None)"
)]
#[expect(clippy::too_many_arguments, reason = "they are the arguments of a public Python function")]
pub fn score<'py>(
    hands: &Object<'py>,
    boards: Given<'_, 'py>,
    rules: Given<'_, 'py>,
    hole: Given<'_, 'py>,
    game: Given<'_, 'py>,
    cards: Given<'_, 'py>,
    on_error: Given<'_, 'py>,
    threads: Given<'_, 'py>,
) -> PyResult<Object<'py>> {
    let quick = check_settings(on_error, threads).and_then(|()| match [boards, rules, hole, game, cards] {
        [None, None, None, None, None] => score_of_hand(hands, Scorer::high(Game::GUESSED)),
        options => score_with_options(hands, options),
    });
    if let Some(score) = quick {
        return u32::from(score).into_bound_py_any(hands.py());
    }
    let keywords = ["boards", "rules", "hole", "game", "cards", "on_error", "threads"];
    let values = [boards, rules, hole, game, cards, on_error, threads];
    general("score", hands, &keywords.into_iter().zip(values).collect::<Vec<_>>())
}

/// The name of each score's category. Hands as text are first scored under ``rules``.
///
/// With ``codes`` it is a number instead, or an ``int8`` array: from 1 for ``high_card`` to 9 for
/// ``straight_flush``, in the order of ``CATEGORIES``. With ``on_error="mark"``, a bad row gives ``None`` or 0.
///
/// >>> category(score("Kc Kd 9h 9s 5c")), category("Kc Kd 9h 9s 5c", codes=True)
/// ('two_pairs', 3)
#[pyfunction]
#[pyo3(
    signature = (scores, rules=None, *, codes=None, on_error=None, threads=None),
    text_signature = "(scores, rules='standard', *, codes=False, on_error='stop', threads=None)"
)]
pub fn category<'py>(
    scores: &Object<'py>,
    rules: Given<'_, 'py>,
    codes: Given<'_, 'py>,
    on_error: Given<'_, 'py>,
    threads: Given<'_, 'py>,
) -> PyResult<Object<'py>> {
    let wants_code = codes.map_or(Some(false), |flag| Some(flag.cast::<PyBool>().ok()?.is_true()));
    let score =
        check_settings(on_error, threads).and_then(|()| Score::from_bits(one_score(scores, rules)?.into()));
    match score.map(Score::category).zip(wants_code) {
        Some((category, true)) => code(category).into_bound_py_any(scores.py()),
        Some((category, false)) => category.name().into_bound_py_any(scores.py()),
        None => general(
            "category",
            scores,
            &[("rules", rules), ("codes", codes), ("on_error", on_error), ("threads", threads)],
        ),
    }
}

/// Each score's place among the distinct five-card values of its rule set, from 1 for the best.
///
/// Under ``standard`` this is the usual numbering, 1 to 7462. Hands as text are scored first.
/// With ``on_error="mark"``, a bad row gives 0.
///
/// >>> hand_class("7c 5d 4h 3s 2c")
/// 7462
#[pyfunction]
#[pyo3(
    signature = (scores, rules=None, *, on_error=None, threads=None),
    text_signature = "(scores, rules='standard', *, on_error='stop', threads=None)"
)]
pub fn hand_class<'py>(
    scores: &Object<'py>,
    rules: Given<'_, 'py>,
    on_error: Given<'_, 'py>,
    threads: Given<'_, 'py>,
) -> PyResult<Object<'py>> {
    match check_settings(on_error, threads).and_then(|()| rules_of(rules)?.class(one_score(scores, rules)?)) {
        Some(class) => class.into_bound_py_any(scores.py()),
        None => {
            general("hand_class", scores, &[("rules", rules), ("on_error", on_error), ("threads", threads)])
        }
    }
}

/// Each score in a player's words. Hands as text are first scored under ``rules``.
///
/// With ``on_error="mark"``, a bad row gives ``None``.
///
/// >>> describe("Kc Kd 9h 9s 5c")
/// 'Two pairs, kings and nines'
#[pyfunction]
#[pyo3(
    signature = (scores, rules=None, *, on_error=None),
    text_signature = "(scores, rules='standard', *, on_error='stop')"
)]
pub fn describe<'py>(
    scores: &Object<'py>,
    rules: Given<'_, 'py>,
    on_error: Given<'_, 'py>,
) -> PyResult<Object<'py>> {
    /// Room for the longest description, so that the string never grows.
    const ROOM: usize = 48;
    match check_settings(on_error, None).and_then(|()| Score::from_bits(one_score(scores, rules)?.into())) {
        Some(score) => {
            let mut words = String::with_capacity(ROOM);
            write!(words, "{score}").map_err(crate::invalid)?;
            words.into_bound_py_any(scores.py())
        }
        None => general("describe", scores, &[("rules", rules), ("on_error", on_error)]),
    }
}
