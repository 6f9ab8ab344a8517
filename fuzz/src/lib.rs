//! What the fuzzers of files share: running a command on some bytes.

use std::io::Cursor;

use croupier::internal::{self, Access, Format, Input, Level, Reading, Style};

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
        let inputs = vec![Input::Reader(Box::new(Cursor::new(bytes.to_vec())))];
        let (style, mut out) = (Style { format, ..Style::default() }, Vec::new());
        let error = match self {
            Command::Judge => internal::judge(inputs, reading, style, false, &mut out, &|_| {}).err(),
            Command::Rank => internal::rank(inputs, reading, style, false, &mut out, &|_| {}).err(),
            Command::Showdown => internal::showdown(inputs, reading, style, &mut out, &|_| {}).err(),
        };
        let error = error.map(|error| error.to_string());
        assert!(!error.iter().any(|message| message.contains(char::is_control)), "{error:?}");
        Outcome { written: String::from_utf8(out).expect("results are text"), error }
    }

    /// Runs at every vector level, and requires what the general reader alone gives.
    pub fn run_every_way(self, bytes: &[u8], reading: &Reading, format: Format) -> Outcome {
        let way = |level, chunk_size| {
            let access = Access { chunk_size, ..Access::on_threads(1) };
            self.run(bytes, &Reading { level, access, ..reading.clone() }, format)
        };
        // A line to a chunk leaves no second line for a kernel to take.
        let general = way(Level::current(), 1);
        for level in Level::available() {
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
