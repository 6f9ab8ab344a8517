//! The equity of every hand on every board, against one random hand.
//!
//! On a river, a hole card matters only by its rank and by whether it is in the suit that allows a flush. So one small
//! lookup table serves all the rivers of one kind, and each hand on each run-out takes one lookup.

use std::io::Write;
use std::sync::Arc;

use croupier_core::cards::{Deck, Hand, binomial};
use croupier_core::ranking::Rules;

use crate::equity::exact::runouts::each_runout;
use crate::equity::holdem::random::{FLUSH_DRAW, RandomHand};
use crate::equity::rows::memo::Cache;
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
        let (street, rivers) = (self.street, Rivers::new(self.bins));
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
                    let cells = rivers.cells(street, board, &self.run);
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
}

/// The class of a card that is on the board. Any other card's class is its rank, plus 13 if it is in the suit that
/// allows a flush.
const TAKEN: usize = 26;
const CLASSES: usize = TAKEN + 1;

/// A river's lookup table, indexed by the classes of two hole cards. An entry is the hand's points or, with bins, its
/// bin plus one. It is 0 if either card is on the board.
type RiverTable = [[u16; CLASSES]; CLASSES];

struct Rivers {
    random: &'static RandomHand,
    bins: Option<usize>,
    /// The lookup tables, keyed by a river's ranks and by its ranks in the flush suit. There are about 43,000.
    tables: Cache<(u64, u16), Arc<RiverTable>>,
}

impl Rivers {
    fn new(bins: Option<usize>) -> Rivers {
        let random = RandomHand::under(Rules::Standard).expect("under these rules a flush is always played");
        Rivers { random, bins, tables: Cache::new(1 << 16) }
    }

    /// Returns the cells of one board's rows. A cell is the bits of an `f32` equity or, with bins, a count.
    fn cells(&self, street: Street, board: usize, run: &Run) -> Vec<u32> {
        let (holes, board) = (street.holes(board), street.boards()[board]);
        let width = self.bins.map_or(1, |bins| bins + 1);
        let mut sums = vec![0; holes.len() * width];
        each_runout(board, Deck::Full.cards() - board, |drawn| {
            if run.is_cancelled() {
                return;
            }
            let (table, classes) = self.table(board | drawn);
            let class = |id: u8| usize::from(classes[usize::from(id % 64)]);
            let values = holes.iter().map(|&[one, other]| table[class(one)][class(other)]);
            match self.bins {
                None => sums.iter_mut().zip(values).for_each(|(sum, points)| *sum += u32::from(points)),
                Some(_) => {
                    sums.chunks_exact_mut(width).zip(values).for_each(|(row, bin)| row[usize::from(bin)] += 1)
                }
            }
        });
        let most = f64::from(self.random.most_points(street.cards()));
        match self.bins {
            None => sums.into_iter().map(|points| ((f64::from(points) / most) as f32).to_bits()).collect(),
            Some(_) => sums.chunks_exact(width).map(|row| &row[1..]).collect::<Vec<_>>().concat(),
        }
    }

    /// Returns a river's lookup table, and the class of each card id.
    fn table(&self, river: Hand) -> (Arc<RiverTable>, [u8; 64]) {
        let suit = river.suits().iter().position(|ranks| ranks.count_ones() >= FLUSH_DRAW);
        let suited_ids = suit.map_or(u8::MAX, |suit| suit as u8);
        let mut classes = std::array::from_fn(|id| id as u8 / 4 + 13 * u8::from(id as u8 % 4 == suited_ids));
        river.by_suit().for_each(|card| classes[usize::from(card.id())] = TAKEN as u8);
        let ranks = river.by_suit().map(|card| 1 << (3 * card.rank() as u32)).sum();
        let key = (ranks, suit.map_or(0, |suit| river.suits()[suit]));
        (self.tables.get(key, || Arc::new(self.make_table(river, &classes))), classes)
    }

    fn make_table(&self, river: Hand, classes: &[u8; 64]) -> RiverTable {
        let mut members = [Hand::EMPTY; TAKEN];
        for card in (Deck::Full.cards() - river).by_suit() {
            let class = &mut members[usize::from(classes[usize::from(card.id())])];
            *class = *class | card.into();
        }
        let (mut table, most) = (RiverTable::default(), self.random.most_points(BOARD) as usize);
        let first = |cards: Hand| cards.by_suit().next().map(Hand::from);
        for (high, one) in (0..TAKEN).filter_map(|high| Some((high, first(members[high])?))) {
            for (low, other) in (0..=high).filter_map(|low| Some((low, first(members[low] - one)?))) {
                let points = self.random.points(one | other, river) as usize;
                let value = self.bins.map_or(points, |bins| bins.min(bins * points / most + 1));
                [table[high][low], table[low][high]] = [value as u16; 2];
            }
        }
        table
    }
}
