//! Computes the statistics of a table, in one run or in shards.

use croupier::cluster::Shard;
use croupier::{DealError, Run, Sample, Simulation};
use pyo3::prelude::*;

use crate::dealing::Table;
use crate::waiting::interruptible;
use crate::{invalid, parsed, report};

/// The table to simulate, and the weakest hand to count (`at_least`).
#[derive(FromPyObject)]
pub struct Question(Table, Option<String>);

impl Question {
    fn simulation(&self) -> PyResult<Simulation> {
        let simulation = Simulation::new(self.0.laid()?).map_err(invalid)?;
        parsed(self.1.as_deref())?.into_iter().try_fold(simulation, Simulation::at_least).map_err(invalid)
    }
}

/// Samples deals, or enumerates every deal once if `seed` is `None`. `numbers` holds how many deals to skip
/// and how many to count.
#[pyfunction]
pub fn stats(
    python: Python<'_>,
    question: Question,
    seed: Option<u64>,
    numbers: (u64, u64),
    precision: Option<f64>,
    threads: Option<i64>,
) -> PyResult<Py<PyAny>> {
    let (run, (skip, count)) = (crate::run(threads)?, numbers);
    let simulation = question.simulation()?.run(&run);
    let stats = interruptible(python, &run, || match (seed, precision) {
        (None, _) => simulation.exact(),
        (Some(seed), None) => simulation.sample(Sample::of(count).seed(seed).skip(skip)),
        (Some(seed), Some(precision)) => simulation.sample_to(seed, skip, precision),
    })?;
    let stats = stats.map_err(|error| match error {
        DealError::Countless | DealError::TooMany(_) => invalid(format_args!(
            "{error}: sample them instead, with n= or precision= in place of exact=True"
        )),
        other => invalid(other),
    })?;
    report(python, &stats)
}

#[pyfunction]
pub fn stats_shard(
    python: Python<'_>,
    question: Question,
    seed: u64,
    skip: u64,
    count: u64,
) -> PyResult<Py<PyAny>> {
    let run = Run::new().threads(1);
    let simulation = question.simulation()?.run(&run);
    report(
        python,
        &interruptible(python, &run, || simulation.shard(Sample::of(count).seed(seed).skip(skip)))?
            .map_err(invalid)?,
    )
}

#[pyfunction]
pub fn stats_shortfall(question: Question, shards: Bound<'_, PyAny>, precision: f64) -> PyResult<u64> {
    question
        .simulation()?
        .shortfall(&pythonize::depythonize::<Vec<Shard>>(&shards)?, precision)
        .map_err(invalid)
}

#[pyfunction]
pub fn stats_of_shards(
    python: Python<'_>,
    question: Question,
    seed: u64,
    shards: Bound<'_, PyAny>,
) -> PyResult<Py<PyAny>> {
    let (simulation, shards): (_, Vec<Shard>) = (question.simulation()?, pythonize::depythonize(&shards)?);
    report(python, &python.detach(|| simulation.report(seed, &shards)).map_err(invalid)?)
}
