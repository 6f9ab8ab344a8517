//! Turns many scores into categories and classes.

use croupier::{Category, Score};
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::invalid;
use crate::rows::{Cause, Settings, cause, fill};

/// Returns a category's code, from 1. A bad row has the code 0.
pub fn code(category: Category) -> i8 {
    category as i8 + 1
}

#[pyfunction]
pub fn category_names() -> [&'static str; 9] {
    Category::ALL.map(Category::name)
}

/// Fills `out` with `value` of each score, which must not be the default of its type. That marks a bad row.
fn convert<T: Copy + Default + PartialEq + Send>(
    python: Python<'_>,
    scores: &[u32],
    settings: Settings,
    out: &mut [T],
    value: impl Fn(u32) -> Result<T, Cause> + Sync,
) -> PyResult<()> {
    /// Enough slots that few of the 7,462 scores of a rule set share one.
    const MOST_SLOTS: usize = 1 << 15;
    let scores = scores.get(..out.len()).ok_or_else(|| invalid("there are too few scores"))?;
    fill(python, settings.threads, out, |rows, out| {
        // Checking a score takes a search, and the same scores come again and again.
        let mut known = vec![(0, T::default()); rows.len().next_power_of_two().clamp(2, MOST_SLOTS)];
        let shift = u32::BITS - known.len().ilog2();
        for (row, place) in rows.zip(out) {
            let bits = scores[row];
            let slot = &mut known[(bits.wrapping_mul(0x9e37_79b9) >> shift) as usize];
            if slot.0 != bits || slot.1 == T::default() {
                *slot = (bits, settings.settle(row, value(bits), T::default())?);
            }
            *place = slot.1;
        }
        Ok(())
    })
}

#[pyfunction]
pub fn category_codes(
    python: Python<'_>,
    scores: PyReadonlyArray1<'_, u32>,
    settings: Settings,
    mut out: PyReadwriteArray1<'_, i8>,
) -> PyResult<()> {
    convert(python, scores.as_slice()?, settings, out.as_slice_mut()?, |bits| {
        let score = Score::from_bits(bits).ok_or_else(|| cause(format_args!("{bits} is not a score")))?;
        Ok(code(score.category()))
    })
}

#[pyfunction]
pub fn classes(
    python: Python<'_>,
    scores: PyReadonlyArray1<'_, u32>,
    rules: &str,
    settings: Settings,
    mut out: PyReadwriteArray1<'_, u16>,
) -> PyResult<()> {
    let rules = crate::rules(rules)?;
    convert(python, scores.as_slice()?, settings, out.as_slice_mut()?, |bits| {
        let class = rules.class(bytemuck::cast(bits));
        class.ok_or_else(|| cause(format_args!("{bits} is not a score under {rules} rules")))
    })
}
