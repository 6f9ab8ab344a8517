//! The native half of the Python package. It converts and waits; `python/croupier/` shapes the arguments.

mod files;
mod hands;
mod reports;
mod streams;

use std::ffi::OsString;
use std::fmt::Display;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::corpus::{self, Cancel};
use crate::ranking::{Category, Rules};

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::files::{judge_part, judge_path, judge_stream, survey};
    #[pymodule_export]
    use super::hands::{RowError, categories, classes, describe, judge, parse, score, score_text};
    #[pymodule_export]
    use super::reports::{count_categories, deal, equity, solve_word, stats};
    #[pymodule_export]
    use super::{category_names, main};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const LONGEST_LINE: usize = crate::corpus::lines::LONGEST;
}

#[pyfunction]
fn main(python: Python<'_>, arguments: Vec<OsString>) -> u8 {
    python.detach(|| crate::cli::main(arguments))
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

fn threads(wanted: Option<i64>) -> PyResult<usize> {
    match wanted {
        None => Ok(corpus::all_cores()),
        Some(count @ 1..=1024) => Ok(count as usize),
        Some(count) => Err(invalid(format_args!("threads must be from 1 to 1024, not {count}"))),
    }
}

/// Runs `work` without the GIL, on a thread of its own, while this one watches for Ctrl-C.
fn interruptible<R: Send>(python: Python<'_>, work: impl FnOnce() -> R + Send) -> PyResult<R> {
    const PATIENCE: Duration = Duration::from_millis(50);
    let cancel = Cancel::default();
    python.detach(|| {
        std::thread::scope(|scope| {
            let (running, ended) = channel::<()>();
            let worker = std::thread::Builder::new().spawn_scoped(scope, || {
                let _running = running;
                cancel.govern(work)
            })?;
            while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|python| python.check_signals()).inspect_err(|_| cancel.set())?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
