//! The audit as a step of the pipeline.

use std::sync::OnceLock;

use super::counts::Counts;
use super::table::{Table, TableCounts};
use super::{Audit, Auditor};
use crate::formats::{Batch, Record, Shape, Unwanted, Wanted};
use crate::input::FileError;
use crate::output::{Page, Records};
use crate::pipeline::{Corpus, Step};

impl Corpus<'_> {
    /// Gives each line to an [`Auditor`]: up to a whole deck in the order dealt, all equally long, or
    /// the hole cards of a hand of an ACPC log. Where the first line or the game shows seats, it also tests
    /// what a rigged table would change.
    pub fn audit(self) -> Result<Audit, FileError> {
        if self.reading.multi_deck {
            let setting = (self.reading.spell_setting)("multi_deck");
            return Err(FileError::impossible(format!(
                "an audit tests deals from one deck, so it cannot take {setting}"
            )));
        }
        let mut auditor = Auditor::of(self.reading.game, 0);
        let errors =
            self.pass(&Counting::default(), Records::none(), &mut |_, Tally { counts, keys, table }| {
                auditor.append(&counts, &keys, table);
                Ok(())
            })?;
        Ok(Audit { errors, ..auditor.report().map_err(FileError::impossible)? })
    }
}

#[derive(Default)]
struct Counting {
    /// The shape of the first deal, and the table that it shows. Chunks are read in turn until there is one.
    first: OnceLock<(Shape, Option<Table>)>,
}

#[derive(Default)]
struct Tally {
    counts: Counts,
    keys: Vec<u64>,
    table: Option<TableCounts>,
}

impl Counting {
    fn count(&self, batch: &Batch<'_>, tally: &mut Tally) {
        let &Batch { shape, columns, rows, game, level } = batch;
        tally.counts.add_batch(level, game.rules(), columns, rows, &mut tally.keys);
        let &(first_shape, table) =
            self.first.get_or_init(|| (shape, shape.seating(game).and_then(Table::new)));
        if let Some(table) = table.filter(|_| shape == first_shape) {
            tally.table.get_or_insert_with(|| TableCounts::new(table, level)).add(columns, rows);
        }
    }
}

impl Step for Counting {
    type Tally = Tally;

    const WANTED: Wanted = Wanted::Deal;
    const FIELDS: &[&str] = &[];

    fn take(&self, _: u64, record: Record<'_>, tally: &mut Tally, _: &mut Page<'_>) -> Result<(), Unwanted> {
        match record {
            Record::Deals(batch) => self.count(batch, tally),
            Record::Bad(_) => {}
            _ => return Err(Unwanted),
        }
        Ok(())
    }
}
