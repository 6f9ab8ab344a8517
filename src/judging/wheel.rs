//! The note on A-2-3-4-5, which the contest's rules rank as few players expect.

use crate::cards::text;
use crate::kernels::Outcomes;
use crate::records::{Batch, Event, Listener, Origin};

/// Whether the note on A-2-3-4-5 is still to be given.
pub struct WheelNote(pub bool);

impl WheelNote {
    pub fn give(&mut self, origin: Origin<'_>, first_wheel: Option<u64>, listener: Listener<'_>) {
        if let Some(line) = first_wheel.filter(|_| std::mem::take(&mut self.0)) {
            listener(Event::Note(&format!(
                "{}:{}: A-2-3-4-5 was ranked ace high, not as a straight, as the contest's rules (ace-high) say; \
                 --rules standard makes it the lowest straight",
                text::printable(origin.file),
                origin.line_offset + line,
            )));
        }
    }
}

pub fn first_wheel(batch: &Batch<'_>, outcomes: &Outcomes) -> Option<u64> {
    outcomes.wheels.first().map(|row| batch.first.after(row).line)
}
