//! Where a chunk may end, which is for its format to say.

use super::lines;

/// A chunk may also stop in the middle of a record that is longer than `longest`, which its reader must refuse.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "it is public only to the tests")]
pub enum Cut {
    /// After any line.
    Lines { longest: usize },
    /// Before a line that begins a record of several lines. The function sees the text from that line on.
    Records { longest: usize, begins_record: fn(&[u8]) -> bool },
    /// After any row of an array.
    Rows { bytes: usize, count: u64 },
}

impl Cut {
    pub(crate) const LINES: Cut = Cut::Lines { longest: lines::LONGEST };

    /// The most bytes that may have to wait for the next cut.
    pub(super) fn longest(self) -> usize {
        match self {
            Cut::Lines { longest } => longest,
            // A record is not known to have ended until the next one's first line has.
            Cut::Records { longest, .. } => 2 * longest,
            Cut::Rows { bytes, .. } => bytes,
        }
    }

    /// The first cut after `least` bytes, or else the end of `text`.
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
        }
    }

    /// The last cut in `text`, which is the start of more. The first `searched` bytes are known to hold none.
    pub(super) fn last(self, searched: usize, text: &[u8]) -> Option<usize> {
        let cut = match self {
            Cut::Lines { .. } => searched + memchr::memrchr2(b'\n', b'\r', &text[searched..])? + 1,
            Cut::Rows { bytes, .. } => text.len() - text.len() % bytes,
            Cut::Records { begins_record, .. } => {
                line_starts(text).rfind(|&start| begins_record(&text[start..]))?
            }
        };
        (cut > 0 && text.len() - cut <= self.longest()).then_some(cut)
    }
}

/// Where each line starts that has its end and is not empty.
fn line_starts(text: &[u8]) -> impl DoubleEndedIterator<Item = usize> {
    memchr::memchr2_iter(b'\n', b'\r', text).filter_map(|end| {
        let start = memchr::memrchr2(b'\n', b'\r', &text[..end]).map_or(0, |before| before + 1);
        (start < end).then_some(start)
    })
}
