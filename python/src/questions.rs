//! Asks questions of a table, in one run or in shards, and of the rows of an array.

use croupier::cluster::AskShard;
use croupier::{AskError, Asker, Card, Deal, Effort, Feature, Notation, Questions, Run, Sample};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use std::collections::BTreeMap;

use crate::columns::Column;
use crate::dealing::Table;
use crate::rows::{Fault, cause};
use crate::scores::code;
use crate::waiting::interruptible;
use crate::{GameOptions, invalid, report};

/// The questions, `given` and `by`.
#[derive(Clone, FromPyObject)]
pub struct QuestionTexts(Vec<String>, Option<String>, Option<String>);

impl QuestionTexts {
    pub fn parsed(&self) -> PyResult<Questions> {
        let QuestionTexts(asked, given, by) = self;
        let questions = Questions::new(asked).map_err(raise)?;
        let questions =
            given.iter().try_fold(questions, |questions, given| questions.given(given)).map_err(raise)?;
        by.iter().try_fold(questions, |questions, by| questions.by(by)).map_err(raise)
    }
}

#[derive(FromPyObject)]
pub struct Request(Table, QuestionTexts);

impl Request {
    fn asker(&self, run: &Run) -> PyResult<Asker> {
        Ok(Asker::new(&self.1.parsed()?, self.0.laid()?).map_err(raise)?.run(run))
    }
}

fn raise(error: AskError) -> PyErr {
    match error {
        AskError::Row { row, cause } => Fault::new(row, cause).into(),
        AskError::TooSlow => invalid(format_args!(
            "{error}: sample them instead, with n= or precision= in place of exact=True"
        )),
        other => invalid(other),
    }
}

/// `effort` holds the arguments `exact` and `n`.
#[pyfunction]
pub fn ask(
    python: Python<'_>,
    request: Request,
    effort: (Option<bool>, Option<u64>),
    precision: Option<f64>,
    seed: u64,
    threads: Option<i64>,
) -> PyResult<Py<PyAny>> {
    let run = crate::run(threads)?;
    let asker = request.asker(&run)?;
    let asked = interruptible(python, &run, || match precision {
        Some(precision) => asker.sample_to(Sample::of(0).seed(seed), precision),
        None => asker.answer(Effort::new(effort.0, effort.1), seed),
    })?;
    report(python, &asked.map_err(raise)?)
}

/// Returns how many deals to sample, or `None` to count them all.
#[pyfunction]
pub fn ask_deals(
    python: Python<'_>,
    request: Request,
    effort: (Option<bool>, Option<u64>),
) -> PyResult<Option<u64>> {
    let asker = request.asker(&Run::new())?;
    Ok(python.detach(|| asker.deals_to_sample(Effort::new(effort.0, effort.1))))
}

#[pyfunction]
pub fn ask_shard(
    python: Python<'_>,
    request: Request,
    seed: u64,
    skip: u64,
    count: u64,
) -> PyResult<Py<PyAny>> {
    let run = Run::new().threads(1);
    let asker = request.asker(&run)?;
    report(
        python,
        &interruptible(python, &run, || asker.shard(Sample::of(count).seed(seed).skip(skip)))?
            .map_err(raise)?,
    )
}

#[pyfunction]
pub fn ask_shortfall(request: Request, shards: Bound<'_, PyAny>, precision: f64) -> PyResult<u64> {
    let shards: Vec<AskShard> = pythonize::depythonize(&shards)?;
    request.asker(&Run::new())?.shortfall(&shards, precision).map_err(raise)
}

#[pyfunction]
pub fn ask_of_shards(
    python: Python<'_>,
    request: Request,
    seed: u64,
    shards: Bound<'_, PyAny>,
) -> PyResult<Py<PyAny>> {
    let shards: Vec<AskShard> = pythonize::depythonize(&shards)?;
    report(python, &request.asker(&Run::new())?.report(seed, &shards).map_err(raise)?)
}

/// Checks the questions, and returns how many seats they need.
#[pyfunction]
pub fn seats_named(questions: QuestionTexts) -> PyResult<usize> {
    Ok(questions.parsed()?.seats())
}

/// Returns an array for each question. `sizes` holds the number of seats, the cards per seat and the cards on the board.
#[pyfunction]
pub fn features<'py>(
    python: Python<'py>,
    questions: QuestionTexts,
    ids: PyReadonlyArray1<'_, u8>,
    sizes: [usize; 3],
    played: GameOptions,
    threads: Option<i64>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (questions, run, ids, [seats, hole, board]) =
        (questions.parsed()?, crate::run(threads)?, ids.as_slice()?, sizes);
    let seating =
        played.game()?.with_cards(hole).and_then(|game| game.seating(seats, Some(board))).map_err(invalid)?;
    let features = interruptible(python, &run, || questions.features(seating, ids, &run))?.map_err(raise)?;
    let array = |feature| match feature {
        Feature::Truth(all) => Ok(PyArray1::from_vec(python, all).into_any()),
        Feature::Whole(all) => Ok(PyArray1::from_vec(python, all).into_any()),
        Feature::Number(all) => Ok(PyArray1::from_vec(python, all).into_any()),
        Feature::Category(all) => {
            Ok(PyArray1::from_vec(python, all.into_iter().map(code).collect()).into_any())
        }
        Feature::Hand(all) => {
            Ok(PyArray1::from_vec(python, all.into_iter().map(u32::from).collect()).into_any())
        }
        _ => Err(invalid("this kind of answer has no array")),
    };
    features.into_iter().map(array).collect()
}

/// The sizes that some lines share, as for [`features`], with the lines' numbers and their ids.
type LinesOfOneShape<'py> = ([usize; 3], Bound<'py, PyArray1<usize>>, Bound<'py, PyArray1<u8>>);

/// Reads lines that mark their seats and board, and groups them by their sizes.
#[pyfunction]
pub fn lines_by_shape<'py>(
    python: Python<'py>,
    lines: &Column,
    played: GameOptions,
) -> PyResult<Vec<LinesOfOneShape<'py>>> {
    let (game, mut groups, mut scratch) =
        (played.game()?, BTreeMap::<_, (Vec<_>, Vec<_>)>::new(), Vec::new());
    for row in 0..lines.len() {
        let parsed = lines.text(row, &mut scratch).and_then(|line| {
            // A deal holds sets of cards, so the order of the streets comes from a second reading.
            Ok((
                Deal::parse(line, game, false).map_err(cause)?,
                Deal::parse_cards(line, Notation::Cards).map_err(cause)?,
            ))
        });
        let (deal, cards) = parsed.map_err(|cause| Fault::new(row, cause))?;
        let (rows, ids) =
            groups.entry([deal.seats().len(), deal.seats()[0].len(), deal.board().len()]).or_default();
        rows.push(row);
        ids.extend(cards.into_iter().map(Card::id));
        python.check_signals()?;
    }
    let arrays =
        |(sizes, (rows, ids))| (sizes, PyArray1::from_vec(python, rows), PyArray1::from_vec(python, ids));
    // A question that does not fit a shape is then reported at the first such line.
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, (rows, _))| rows[0]);
    Ok(groups.into_iter().map(arrays).collect())
}
