//! Processes the rows of arrays. Inputs arrive flattened, and results go into arrays that Python allocated.

use std::fmt::Display;
use std::ops::Range;

use croupier::{BatchError, Cancelled};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::waiting::interruptible;

pyo3::create_exception!(croupier._native, RowError, PyValueError, "A bad row's index, and the cause.");

/// The number of rows in one unit of parallel work. Fewer rows would finish before a thread could start.
pub const PART: usize = 1 << 17;

/// A bad row: its index in the whole array, and what is wrong with it.
pub struct Fault(pub usize, String);

impl Fault {
    pub fn new(row: usize, cause: impl Display) -> Fault {
        Fault(row, cause.to_string())
    }

    pub fn in_batch(first_row: usize, error: BatchError) -> Fault {
        match error {
            BatchError::Row { row, cause } => Fault::new(first_row + row, cause),
            BatchError::Deal { row, cause } => Fault::new(first_row + row, cause),
            other => Fault::new(first_row, other),
        }
    }
}

impl From<Fault> for PyErr {
    fn from(Fault(row, cause): Fault) -> PyErr {
        RowError::new_err((row, cause))
    }
}

impl From<Cancelled> for Fault {
    fn from(cancelled: Cancelled) -> Fault {
        Fault::new(0, cancelled)
    }
}

/// Calls `work` in parallel on parts of [`PART`] rows, passing the index of each part's first row. Stops at
/// the first bad row.
pub fn each_part<P: Send>(
    python: Python<'_>,
    threads: Option<i64>,
    parts: impl ExactSizeIterator<Item = P> + Send,
    work: impl Fn(usize, P) -> Result<(), Fault> + Sync,
) -> PyResult<()> {
    let (run, is_quick) = (crate::run(threads)?, parts.len() <= 1);
    let job = || run.for_each(parts.enumerate(), |(number, part)| work(number * PART, part));
    let outcome = if is_quick { python.detach(job) } else { interruptible(python, &run, job)? };
    Ok(outcome?)
}

/// Works like [`each_part`], and writes one result for each row to `out`.
pub fn fill<T: Send>(
    python: Python<'_>,
    threads: Option<i64>,
    out: &mut [T],
    work: impl Fn(Range<usize>, &mut [T]) -> Result<(), Fault> + Sync,
) -> PyResult<()> {
    each_part(python, threads, out.chunks_mut(PART), |first, part| work(first..first + part.len(), part))
}

/// Rows of card ids that may be strided, as in a NumPy slice such as `cards[:, 2:]`.
#[derive(Clone, Copy)]
pub struct IdRows<'a> {
    /// The memory from the first id to the last, including any gaps.
    pub span: &'a [u8],
    pub width: usize,
    pub row_stride: usize,
    pub card_stride: usize,
}

impl IdRows<'_> {
    /// The number of rows to gather at a time, small enough that they are still in the L1 cache when they are scored.
    const GATHERED: usize = 2048;
    /// The size in bytes of a fixed-length copy that holds the ids of any hand.
    const MOVE: usize = 16;

    pub fn holds(self, rows: usize) -> bool {
        rows == 0
            || self.width == 0
            || (rows - 1) * self.row_stride + (self.width - 1) * self.card_stride < self.span.len()
    }

    pub fn row(self, row: usize) -> impl Iterator<Item = u8> {
        (0..self.width).map(move |card| self.span[row * self.row_stride + card * self.card_stride])
    }

    /// Calls `take` with the ids of `rows` as contiguous slices, one batch of rows at a time.
    pub fn for_each_contiguous<E>(
        self,
        rows: Range<usize>,
        mut take: impl FnMut(Range<usize>, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.width == 0 || (self.row_stride, self.card_stride) == (self.width, 1) {
            return take(rows.clone(), &self.span[rows.start * self.width..rows.end * self.width]);
        }
        let mut gathered = vec![0; rows.len().min(Self::GATHERED) * self.width + Self::MOVE];
        rows.clone().step_by(Self::GATHERED).try_for_each(|first| {
            let some = first..rows.end.min(first + Self::GATHERED);
            self.gather(some.clone(), &mut gathered);
            take(some.clone(), &gathered[..some.len() * self.width])
        })
    }

    fn gather(self, rows: Range<usize>, out: &mut [u8]) {
        let (IdRows { width, row_stride, card_stride, .. }, span) =
            (self, &self.span[rows.start * self.row_stride..]);
        if card_stride == 1 && width <= Self::MOVE && rows.len() * row_stride + Self::MOVE <= span.len() {
            // A fixed-length copy is one instruction. The next row overwrites the bytes copied past this row's end.
            for row in 0..rows.len() {
                out[row * width..][..Self::MOVE].copy_from_slice(&span[row * row_stride..][..Self::MOVE]);
            }
        } else {
            for card in 0..width {
                let places = out[card..].iter_mut().step_by(width).take(rows.len());
                places
                    .enumerate()
                    .for_each(|(row, place)| *place = span[row * row_stride + card * card_stride]);
            }
        }
    }
}
