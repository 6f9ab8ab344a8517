//! The equity of every hand on every board, against one random hand.

use std::io::Write;

use croupier_core::cards::{Deck, binomial};
use croupier_core::ranking::Rules;

use crate::equity::exact::runouts::each_runout;
use crate::equity::holdem::random::RandomHand;
use crate::equity::rows::rivers::Rivers;
use crate::equity::spot::BOARD;
use crate::equity::{EquityError, Street};
use crate::formats::npy;
use crate::input::FileError;
use crate::run::Run;

/// The maximum number of bins. It is more than the 1,981 distinct equities that a river allows.
pub const MOST_BINS: usize = 2_000;

/// A table with a row for each [`index`](crate::index) of a street: that hand's exact equity against one random
/// hand, under standard rules.
///
/// ```
/// use croupier::{Street, Strength};
///
/// let mut file = Vec::new();
/// Strength::new(Street::Preflop).bins(10)?.write_array(&mut file)?;
/// assert_eq!(file.len(), 128 + 169 * 10 * size_of::<u32>());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Strength {
    street: Street,
    bins: Option<usize>,
    run: Run,
}

impl Strength {
    /// Creates the table for `street`, in which each row is one `float32`.
    pub fn new(street: Street) -> Strength {
        Strength { street, bins: None, run: Run::new() }
    }

    /// Makes each row a histogram of river equity over the run-outs, with `bins` equal bins. The counts use the
    /// smallest unsigned type that holds the number of run-outs. The bin is `floor(bins * equity)`, and an equity of 1
    /// goes in the last.
    pub fn bins(self, bins: impl Into<Option<usize>>) -> Result<Strength, EquityError> {
        match bins.into() {
            Some(bins) if !(1..=MOST_BINS).contains(&bins) => Err(EquityError::Bins(bins, MOST_BINS)),
            bins => Ok(Strength { bins, ..self }),
        }
    }

    /// Sets the threads, cancellation and progress reporting. Progress is measured in millionths.
    #[must_use]
    pub fn run(self, run: &Run) -> Strength {
        Strength { run: run.clone(), ..self }
    }

    /// Computes the table and streams it to `out` as a `.npy` array.
    pub fn write_array(&self, mut out: impl Write + Send) -> Result<(), FileError> {
        /// The size of a job: about how many lookups it makes, or how many numbers it writes, for each hand.
        const JOB: usize = 256;
        let random = RandomHand::under(Rules::Standard).expect("under these rules a flush is always played");
        let (street, rivers) = (self.street, Rivers::new(random, self.bins));
        let most_points = random.most_points(street.cards());
        let runouts = binomial(50 - street.cards(), BOARD - street.cards());
        let (dtype, bytes) = match self.bins {
            None => ("<f4", 4),
            Some(_) if u8::try_from(runouts).is_ok() => ("|u1", 1),
            Some(_) if u16::try_from(runouts).is_ok() => ("<u2", 2),
            Some(_) => ("<u4", 4),
        };
        out.write_all(&npy::header(dtype, street.rows().into(), self.bins)).map_err(FileError::Write)?;
        let (boards, size) =
            (street.boards().len(), JOB.div_ceil(self.bins.unwrap_or(1).max(runouts as usize)));
        self.run.in_order::<_, (Vec<u8>, usize), FileError>(
            (0..boards).step_by(size).map(|first| first..boards.min(first + size)),
            |job, (rows, done)| {
                *done = job.end;
                rows.clear();
                for board in job {
                    let cells = self.cells(&rivers, board, most_points);
                    match bytes {
                        1 => rows.extend(cells.iter().map(|&count| count as u8)),
                        2 => rows.extend(cells.iter().flat_map(|&count| (count as u16).to_le_bytes())),
                        _ => rows.extend_from_slice(bytemuck::cast_slice(&cells)),
                    }
                }
            },
            |(rows, done)| {
                self.run.report(1_000_000 * *done as u64 / boards as u64);
                out.write_all(rows).map_err(FileError::Write)
            },
        )?;
        out.flush().map_err(FileError::Write)
    }

    /// Returns the cells of one board's rows. A cell is the bits of an `f32` equity or, with bins, a count.
    fn cells(&self, rivers: &Rivers, board: usize, most_points: u32) -> Vec<u32> {
        let (holes, board) = (self.street.holes(board), self.street.boards()[board]);
        let equities = |points: Vec<u32>| {
            let equity = |points| (f64::from(points) / f64::from(most_points)) as f32;
            points.into_iter().map(|points| equity(points).to_bits()).collect()
        };
        if (self.street, self.bins) == (Street::Flop, None) {
            return equities(rivers.points_on_flop(board, &holes));
        }
        let width = self.bins.map_or(1, |bins| bins + 1);
        let mut sums = vec![0; holes.len() * width];
        each_runout(board, Deck::Full.cards() - board, |drawn| {
            if self.run.is_cancelled() {
                return;
            }
            let (table, classes) = rivers.table_and_classes(board | drawn);
            let class = |id: u8| usize::from(classes[usize::from(id % 64)]);
            let values = holes.iter().map(|&[one, other]| table[class(one)][class(other)]);
            match self.bins {
                None => sums.iter_mut().zip(values).for_each(|(sum, points)| *sum += u32::from(points)),
                Some(_) => {
                    sums.chunks_exact_mut(width).zip(values).for_each(|(row, bin)| row[usize::from(bin)] += 1)
                }
            }
        });
        match self.bins {
            None => equities(sums),
            Some(_) => sums.chunks_exact(width).map(|row| &row[1..]).collect::<Vec<_>>().concat(),
        }
    }
}
