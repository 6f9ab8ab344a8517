//! Seeded deals, written in order.

use std::io::{self, Write};
use std::ops::Range;

use crate::cards::Deck;
use crate::corpus::{self, Buffer};
use crate::kernels::{self, Column, Level, ROWS, Template};
use crate::records::{Event, Listener};

/// About how much text one job writes.
const JOB_BYTES: usize = 512 << 10;

/// A run of the endless sequence of deals that a seed names.
#[derive(Clone, Debug)]
pub struct Deals {
    /// The cards dealt from.
    pub deck: Deck,
    /// Names the sequence.
    pub seed: u64,
    /// Which deals, from 0.
    pub numbers: Range<u64>,
}

impl Deals {
    /// Cuts the run into parts of at most `batches` batches.
    fn parts(&self, batches: usize) -> impl Iterator<Item = Deals> + Send {
        let (mut rest, size) = (self.clone(), (batches * ROWS) as u64);
        std::iter::from_fn(move || {
            let start = rest.numbers.start;
            rest.numbers.start = rest.numbers.end.min((start - start % size).saturating_add(size));
            Some(Deals { numbers: start..rest.numbers.start, ..rest }).filter(|part| !part.numbers.is_empty())
        })
    }

    /// Shows `visit` each batch of deals of `cards` cards, and which of its rows are in the run.
    fn for_each_batch(&self, level: Level, cards: usize, mut visit: impl FnMut(&[Column], Range<usize>)) {
        let mut columns = vec![Column::default(); cards];
        for Deals { numbers, .. } in self.parts(1) {
            kernels::deal(level, self.deck, self.seed, numbers.start / ROWS as u64, &mut columns);
            let first = (numbers.start % ROWS as u64) as usize;
            visit(&columns, first..first + (numbers.end - numbers.start) as usize);
        }
    }
}

/// Writes showdown lines.
pub fn write_deals(deals: &Deals, level: Level, threads: usize, out: &mut (dyn Write + Send), listener: Listener<'_>) -> io::Result<()> {
    let template = Template { line: b"AS AS AS AS AS AS AS AS AS AS\n".to_vec(), cards: (0..30).step_by(3).collect() };
    let mut parts = deals.parts(JOB_BYTES.div_ceil(ROWS * template.line.len()));
    corpus::in_order(
        threads,
        |_| parts.next(),
        |part, (text, done): &mut (Buffer, u64)| {
            text.clear();
            part.for_each_batch(level, template.cards.len(), |columns, rows| kernels::encode(level, &template, columns, rows, text));
            *done = part.numbers.end - deals.numbers.start;
        },
        |(text, done)| out.write_all(text).map(|()| listener(Event::Progress(*done))),
    )
}
