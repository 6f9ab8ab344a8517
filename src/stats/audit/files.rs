//! The audit as a step of the pipeline.

use super::counts::Counts;
use super::{Audit, Auditor};
use crate::formats::{Record, Unwanted, Wanted};
use crate::input::FileError;
use crate::output::{Page, Records};
use crate::pipeline::{Corpus, Step};

impl Corpus<'_> {
    /// Gives each line to an [`Auditor`]: up to a whole deck in the order dealt, all equally long, or
    /// the hole cards of a hand of an ACPC log.
    pub fn audit(self) -> Result<Audit, FileError> {
        if self.reading.multi_deck {
            let setting = (self.reading.spell_setting)("multi_deck");
            return Err(FileError::impossible(format!(
                "an audit tests deals from one deck, so it cannot take {setting}"
            )));
        }
        let mut auditor = Auditor::new(self.reading.rules(), 0);
        let errors = self.pass(&Counting, Records::none(), &mut |_, (counts, keys)| {
            auditor.append(&counts, &keys);
            Ok(())
        })?;
        Ok(Audit { errors, ..auditor.report().map_err(FileError::impossible)? })
    }
}

struct Counting;

impl Step for Counting {
    type Tally = (Counts, Vec<u64>);

    const WANTED: Wanted = Wanted::Deal;
    const FIELDS: &[&str] = &[];

    fn take(
        &self,
        _: u64,
        record: Record<'_>,
        (counts, keys): &mut Self::Tally,
        _: &mut Page<'_>,
    ) -> Result<(), Unwanted> {
        match record {
            Record::Deals(batch) => {
                counts.add_batch(batch.level, batch.game.rules(), batch.columns, batch.rows, keys)
            }
            Record::Bad(_) => {}
            _ => return Err(Unwanted),
        }
        Ok(())
    }
}
