//! Processes the rows of arrays. Inputs arrive flattened, and results go into arrays that Python allocated.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use croupier::{BatchError, Cancelled};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::waiting::interruptible;

pyo3::create_exception!(croupier._native, RowError, PyValueError, "A bad row's index, and the cause.");

/// The number of rows in one unit of parallel work. Fewer rows would finish before a thread could start.
pub const PART: usize = 1 << 17;

/// What is wrong with a row.
pub type Cause = Cow<'static, str>;

#[cold]
pub fn cause(error: impl Display) -> Cause {
    error.to_string().into()
}

/// The arguments `on_error` and `threads`.
#[derive(Clone, Copy, FromPyObject)]
pub struct Settings {
    /// Whether a bad row gets a mark as its result, instead of ending the call.
    pub marks: bool,
    pub threads: Option<i64>,
}

impl Settings {
    /// Returns the result of a row. For a bad row that is `mark`, or the error that ends the call.
    #[inline]
    pub fn settle<T>(self, row: usize, result: Result<T, Cause>, mark: T) -> Result<T, Fault> {
        result.or_else(|cause| if self.marks { Ok(mark) } else { Err(Fault::new(row, cause)) })
    }
}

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

/// The number of rows in the first batch after a bad row. A batch call may do work on all its rows before it refuses
/// one, so batches must be short where bad rows are many.
pub const CAUTIOUS_BATCH: usize = 64;

/// Fills `out` through `batch`, whose error is the first of its rows that it refuses. That row and the `strays`, which
/// are in order, go to `single` instead. Rows are counted from the start of `out`.
pub fn in_batches<T>(
    strays: &[usize],
    out: &mut [T],
    mut batch: impl FnMut(Range<usize>, &mut [T]) -> Result<(), usize>,
    mut single: impl FnMut(usize) -> Result<T, Fault>,
) -> Result<(), Fault> {
    let (mut strays, mut done, mut size) = (strays.iter().copied().peekable(), 0, out.len());
    while done < out.len() {
        let rows = done..out.len().min(done + size);
        let refused = batch(rows.clone(), &mut out[rows.clone()]).err().map(|row| done + row);
        (done, size) = refused.map_or((rows.end, 2 * size), |row| (row + 1, CAUTIOUS_BATCH));
        let strays = std::iter::from_fn(|| strays.next_if(|&row| row < done));
        for row in strays.filter(|&row| Some(row) != refused).chain(refused) {
            out[row] = single(row)?;
        }
    }
    Ok(())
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

impl<'a> IdRows<'a> {
    /// The size in bytes of a fixed-length copy that holds the ids of any hand.
    const MOVE: usize = 16;

    pub fn holds(self, rows: usize) -> bool {
        rows == 0
            || self.width == 0
            || (rows - 1) * self.row_stride + (self.width - 1) * self.card_stride < self.span.len()
    }

    /// Returns the ids of one row. They are put in `gathered` if they are apart.
    #[inline]
    pub fn row<'b>(self, row: usize, gathered: &'b mut Vec<u8>) -> &'b [u8]
    where
        'a: 'b,
    {
        if self.card_stride == 1 && self.width > 0 {
            return &self.span[row * self.row_stride..][..self.width];
        }
        gathered.clear();
        gathered
            .extend((0..self.width).map(|card| self.span[row * self.row_stride + card * self.card_stride]));
        gathered
    }

    /// Returns the ids of `rows`, if nothing lies between them.
    pub fn contiguous(self, rows: Range<usize>) -> Option<&'a [u8]> {
        let is_contiguous = self.width == 0 || (self.row_stride, self.card_stride) == (self.width, 1);
        is_contiguous.then(|| &self.span[rows.start * self.width..rows.end * self.width])
    }

    /// Copies the ids of `rows` to `out`, which must have room for 16 more.
    pub fn gather(self, rows: Range<usize>, out: &mut [u8]) {
        if let Some(ids) = self.contiguous(rows.clone()) {
            return out[..ids.len()].copy_from_slice(ids);
        }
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
