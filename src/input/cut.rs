//! Finds where a chunk may end, which depends on the input's format.

use super::lines;

/// The rule for where a chunk may end. A chunk may also end in the middle of a record that is longer than
/// `longest`, and its reader must reject such a record.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "it is public only to the tests")]
pub enum Cut {
    /// A chunk may end after any line.
    Lines { longest: usize },
    /// A chunk may end before a line that begins a multi-line record. `begins_record` gets the text from that line on.
    Records { longest: usize, begins_record: fn(&[u8]) -> bool },
    /// A chunk may end after a line that ends a multi-line record. `ends_record` gets the text from that line on.
    AfterRecords { longest: usize, ends_record: fn(&[u8]) -> bool },
    /// A chunk may end after any row of an array, which has `count` rows of `bytes` bytes each.
    Rows { bytes: usize, count: u64 },
}

impl Cut {
    pub(crate) const LINES: Cut = Cut::Lines { longest: lines::LONGEST };

    /// Returns the most bytes that may need buffering before the next cut is found.
    pub(super) fn longest(self) -> usize {
        match self {
            Cut::Lines { longest } => longest,
            // A record's end is known only once the first line of the next record is complete.
            Cut::Records { longest, .. } | Cut::AfterRecords { longest, .. } => 2 * longest,
            Cut::Rows { bytes, .. } => bytes,
        }
    }

    /// Returns the offset of the first cut after `least` bytes, or the length of `text` if there is none.
    pub(super) fn first_after(self, least: usize, text: &[u8]) -> usize {
        let line_end = || least + lines::first(&text[least..]).1;
        match self {
            Cut::Lines { .. } => line_end(),
            Cut::Rows { bytes, .. } => text.len().min(least.next_multiple_of(bytes)),
            Cut::Records { begins_record, .. } => {
                let from = line_end();
                let mut starts = line_starts(&text[from..]).map(|start| from + start);
                starts.find(|&start| begins_record(&text[start..])).unwrap_or(text.len())
            }
            Cut::AfterRecords { ends_record, .. } => {
                let from = line_end();
                record_ends(&text[from..], ends_record).next().map_or(text.len(), |end| from + end)
            }
        }
    }

    /// Returns the offset of the last cut in `text`, which more input may follow. The first `searched` bytes
    /// are known to contain no cut.
    pub(super) fn last(self, searched: usize, text: &[u8]) -> Option<usize> {
        let cut = match self {
            Cut::Lines { .. } => searched + memchr::memrchr2(b'\n', b'\r', &text[searched..])? + 1,
            Cut::Rows { bytes, .. } => text.len() - text.len() % bytes,
            Cut::Records { begins_record, .. } => {
                line_starts(text).rfind(|&start| begins_record(&text[start..]))?
            }
            // A CR at the very end may be half of a CRLF.
            Cut::AfterRecords { ends_record, .. } => {
                record_ends(text, ends_record).rfind(|&end| end < text.len())?
            }
        };
        (cut > 0 && text.len() - cut <= self.longest()).then_some(cut)
    }
}

/// Returns the start offset of each non-empty line that has a line terminator.
fn line_starts(text: &[u8]) -> impl DoubleEndedIterator<Item = usize> {
    memchr::memchr2_iter(b'\n', b'\r', text).filter_map(|end| {
        let start = memchr::memrchr2(b'\n', b'\r', &text[..end]).map_or(0, |before| before + 1);
        (start < end).then_some(start)
    })
}

/// Returns the offset after each line that ends a record.
fn record_ends(text: &[u8], ends_record: fn(&[u8]) -> bool) -> impl DoubleEndedIterator<Item = usize> {
    let last_lines = line_starts(text).filter(move |&start| ends_record(&text[start..]));
    last_lines.map(|start| start + lines::first(&text[start..]).1)
}
