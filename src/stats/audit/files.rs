//! The audit as a step of the pipeline.

use std::sync::OnceLock;

use super::Auditor;
use super::counts::Counts;
use crate::corpus::{Buffer, Input};
use crate::kernels::Level;
use crate::ranking::Rules;
use crate::records::{Batch, Error, Fault, Kind, Listener, Pipeline, Reading, Step};

/// Counts the deals of these inputs. Gives the number of bad lines too.
pub fn audit(inputs: Vec<Input>, reading: &Reading, listener: Listener<'_>) -> Result<(Auditor, u64), Error> {
    let step = Counting { rules: reading.rules, level: reading.level, cards: OnceLock::new() };
    let mut auditor = Auditor::new(reading.rules, 0);
    let errors =
        Pipeline::new(reading, &mut std::io::sink(), listener).run(inputs, &step, |_, (counts, keys)| {
            auditor.append(&counts, &keys);
            Ok(())
        })?;
    Ok((auditor, errors))
}

struct Counting {
    rules: Rules,
    level: Level,
    /// The length of the first deal.
    cards: OnceLock<usize>,
}

impl Step for Counting {
    type Tally = (Counts, Vec<u64>);

    fn kind(&self) -> Kind {
        Kind::Deal
    }

    fn admit(&self, found: usize) -> Result<(), Fault> {
        let expected = *self.cards.get_or_init(|| found);
        if found == expected { Ok(()) } else { Err(Fault::UnequalDeals { expected, found }) }
    }

    fn is_settled(&self) -> bool {
        self.cards.get().is_some()
    }

    fn batch(&self, batch: &Batch<'_>, (counts, keys): &mut Self::Tally, _: &mut Buffer) {
        counts.add_batch(self.level, self.rules, batch.columns, batch.rows, keys);
    }
}
