//! The native half of the Python package. It converts values and waits for jobs, while the code in
//! `python/croupier/` normalizes the arguments.

mod audit;
mod block;
mod check;
mod classify;
mod columns;
mod dealing;
mod equity;
mod files;
mod hands;
mod one_hand;
mod parsing;
mod questions;
mod rows;
mod scores;
mod scoring;
mod settling;
mod showdowns;
mod stats;
mod streams;
mod text;
mod waiting;
mod word;

use std::ffi::OsString;
use std::fmt::Display;
use std::str::FromStr;

use croupier::{Game, Rules, Run};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::audit::{audit, audit_lines, has_marks};
    #[pymodule_export]
    use super::check::check;
    #[pymodule_export]
    use super::classify::classify;
    #[pymodule_export]
    use super::columns::{Column, masks_with_nulls};
    #[pymodule_export]
    use super::dealing::{deal, deal_lines, seating};
    #[pymodule_export]
    use super::equity::{
        equities, equities_by_row, equity, index, omaha_range, range_hands, strength, unindex,
    };
    #[pymodule_export]
    use super::files::{judge_part, judge_stream, read_path, survey};
    #[pymodule_export]
    use super::main;
    #[pymodule_export]
    use super::one_hand::{category, describe, hand_class, score};
    #[pymodule_export]
    use super::parsing::{is_card, parse_rows};
    #[pymodule_export]
    use super::questions::{
        ask, ask_deals, ask_of_shards, ask_shard, ask_shortfall, features, lines_by_shape, seats_named,
    };
    #[pymodule_export]
    use super::rows::RowError;
    #[pymodule_export]
    use super::scores::{category_codes, category_names, classes};
    #[pymodule_export]
    use super::scoring::{judge, score_on_boards, score_rows};
    #[pymodule_export]
    use super::settling::{player_columns, settle, settled_totals, shared_hands};
    #[pymodule_export]
    use super::showdowns::{showdown_ids, showdown_lines};
    #[pymodule_export]
    use super::stats::{stats, stats_of_shards, stats_shard, stats_shortfall};
    #[pymodule_export]
    use super::word::{choose_move, longest_increasing, play_match, replay, solve_word};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const SAMPLE_DEALS: u64 = croupier::Sample::DEFAULT_DEALS;
    #[pymodule_export]
    const CHECK_TIMEOUT: u64 = croupier::Checker::DEFAULT_TIMEOUT.as_secs();
    #[pymodule_export]
    const WORD_TIME_LIMIT: u64 = croupier::word::Solver::DEFAULT_TIME_LIMIT.as_secs();
    #[pymodule_export]
    const MATCH_GAMES: u64 = croupier::word::Match::DEFAULT_GAMES;
    #[pymodule_export]
    const MATCH_LENGTH: u32 = croupier::word::Match::DEFAULT_LENGTH;
    #[pymodule_export]
    const REPORTED_BAD_LINES: usize = croupier::Event::REPORTED_BAD_LINES;
    #[pymodule_export]
    const LONGEST_LINE: usize = croupier::cluster::Survey::LONGEST_LINE;
}

#[pyfunction]
fn main(python: Python<'_>, arguments: Vec<OsString>) -> u8 {
    python.detach(|| croupier::cli::main(arguments))
}

fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn rules(name: &str) -> PyResult<Rules> {
    name.parse().map_err(invalid)
}

/// The arguments `game`, `rules` and `cards`.
#[derive(FromPyObject)]
struct GameOptions(Option<String>, Option<String>, Option<usize>);

impl GameOptions {
    fn game(&self) -> PyResult<Game> {
        let GameOptions(name, ranking, cards) = self;
        let game = name.as_deref().map_or(Ok(Game::GUESSED), str::parse).map_err(invalid)?;
        let game = ranking.as_deref().map(rules).transpose()?.map_or(Ok(game), |rules| game.under(rules));
        game.and_then(|game| cards.map_or(Ok(game), |cards| game.with_cards(cards))).map_err(invalid)
    }
}

/// Spells one of the library's settings, such as `multi_deck` or `notation=ids`, as a Python keyword argument.
fn keyword(setting: &str) -> String {
    match setting.split_once('=') {
        Some(("as", value)) => format!("as_=\"{value}\""),
        Some(("skip_lines", _)) => setting.to_owned(),
        Some((name, value)) => format!("{name}=\"{value}\""),
        None if setting == "multi_deck" => "multi_deck=True".to_owned(),
        None => format!("{setting}="),
    }
}

fn parsed<T: FromStr<Err: Display>>(text: Option<&str>) -> PyResult<Option<T>> {
    text.map(str::parse).transpose().map_err(invalid)
}

fn run(threads: Option<i64>) -> PyResult<Run> {
    match threads {
        None => Ok(Run::new()),
        Some(count @ 1..=1024) => Ok(Run::new().threads(count as usize)),
        Some(count) => Err(invalid(format_args!("threads must be from 1 to 1024, not {count}"))),
    }
}

/// Parses `word` as an enum variant. The error names `argument`.
fn one_of<T: DeserializeOwned>(argument: &str, word: &str) -> PyResult<T> {
    T::deserialize(word.into_deserializer())
        .map_err(|error: value::Error| invalid(format_args!("{argument}: {error}")))
}

/// Converts a result to a `dict` with the same fields as its JSON form.
fn report(python: Python<'_>, result: &impl Serialize) -> PyResult<Py<PyAny>> {
    Ok(pythonize::pythonize(python, result)?.unbind())
}
