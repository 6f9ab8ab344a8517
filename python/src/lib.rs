//! The native half of the Python package. It converts and waits; `python/croupier/` shapes the arguments.

mod files;
mod hands;
mod reports;
mod rows;
mod showdowns;
mod streams;
mod waiting;
mod word;

use std::ffi::OsString;
use std::fmt::Display;

use croupier::{Category, Rules, Run};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::files::{judge_part, judge_stream, read_path, survey};
    #[pymodule_export]
    use super::hands::{categories, classes, describe, judge, parse, score, score_text};
    #[pymodule_export]
    use super::reports::{audit, classify, count_categories, deal, equity, stats};
    #[pymodule_export]
    use super::rows::RowError;
    #[pymodule_export]
    use super::showdowns::{showdown_ids, showdown_lines};
    #[pymodule_export]
    use super::word::{choose_move, longest_increasing, play_match, replay, solve_word};
    #[pymodule_export]
    use super::{category_names, main};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const LONGEST_LINE: usize = croupier::Survey::LONGEST_LINE;
}

#[pyfunction]
fn main(python: Python<'_>, arguments: Vec<OsString>) -> u8 {
    python.detach(|| croupier::cli::main(arguments))
}

#[pyfunction]
fn category_names() -> [&'static str; 9] {
    Category::ALL.map(Category::name)
}

fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn rules(name: &str) -> PyResult<Rules> {
    name.parse().map_err(invalid)
}

fn run(threads: Option<i64>) -> PyResult<Run> {
    match threads {
        None => Ok(Run::new()),
        Some(count @ 1..=1024) => Ok(Run::new().threads(count as usize)),
        Some(count) => Err(invalid(format_args!("threads must be from 1 to 1024, not {count}"))),
    }
}

/// The value of an argument that is one of a few words.
fn one_of<T: DeserializeOwned>(argument: &str, word: &str) -> PyResult<T> {
    T::deserialize(word.into_deserializer())
        .map_err(|error: value::Error| invalid(format_args!("{argument}: {error}")))
}

/// A result as a `dict`, with the fields of its JSON.
fn report(python: Python<'_>, result: &impl Serialize) -> PyResult<Py<PyAny>> {
    Ok(pythonize::pythonize(python, result)?.unbind())
}
