//! What the fuzzers of files share: running a command on some bytes.

#[path = "../../tests/settings.rs"]
mod settings;

use std::io::Cursor;

use croupier::internal::VectorLevel;
use croupier::{Format, Input, Records};
pub use settings::Reading;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Judge,
    Rank,
    Showdown,
}

/// What a command wrote, and the error that ended it.
#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    pub written: String,
    pub error: Option<String>,
}

impl Command {
    pub fn run(self, bytes: &[u8], reading: &Reading, format: Format) -> Outcome {
        let (corpus, mut out) =
            (reading.corpus(Input::Reader(Box::new(Cursor::new(bytes.to_vec())))), Vec::new());
        let records = Records::new(&mut out, format);
        let error = match self {
            Command::Judge => corpus.judge(records).err(),
            Command::Rank => corpus.rank(records).err(),
            Command::Showdown => corpus.showdown(records).err(),
        };
        let error = error.map(|error| error.to_string());
        assert!(!error.iter().any(|message| message.contains(char::is_control)), "{error:?}");
        Outcome { written: String::from_utf8(out).expect("results are text"), error }
    }

    /// Runs at every vector level, and requires what the general reader alone gives.
    pub fn run_every_way(self, bytes: &[u8], reading: &Reading, format: Format) -> Outcome {
        let way =
            |level, chunk_size| self.run(bytes, &Reading { level, chunk_size, ..reading.clone() }, format);
        // A line to a chunk leaves no second line for a kernel to take.
        let general = way(VectorLevel::current(), 1);
        for level in VectorLevel::available() {
            assert_eq!(way(level, 16 << 10), general, "{self:?} at {level}");
        }
        general
    }
}

impl Outcome {
    pub fn records(&self) -> impl Iterator<Item = serde_json::Value> {
        self.written.lines().map(|record| serde_json::from_str(record).expect("a record is JSON"))
    }
}
