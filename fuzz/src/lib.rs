//! What the fuzzers of files share: running a command on some bytes.

#[path = "../../tests/settings.rs"]
mod settings;

use std::io::Cursor;

use croupier::internal::VectorLevel;
use croupier::{
    Amount, By, FileError, Format, Input, OnError, Questions, Records, Rows, Rules, Settler, Status,
};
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
        let corpus = reading.corpus(Input::Reader(Box::new(Cursor::new(bytes.to_vec()))));
        Outcome::of(|out| match self {
            Command::Judge => corpus.judge(Records::new(out, format)).err(),
            Command::Rank => corpus.rank(Records::new(out, format)).err(),
            Command::Showdown => corpus.showdown(Records::new(out, format)).err(),
        })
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
    pub fn of(command: impl FnOnce(&mut Vec<u8>) -> Option<FileError>) -> Outcome {
        let mut out = Vec::new();
        let error = command(&mut out).map(|error| error.to_string());
        assert!(!error.iter().any(|message| message.contains(char::is_control)), "{error:?}");
        Outcome { written: String::from_utf8(out).expect("results are text"), error }
    }

    pub fn records(&self) -> impl Iterator<Item = serde_json::Value> {
        self.written.lines().map(|record| serde_json::from_str(record).expect("a record is JSON"))
    }
}

/// Histories must give the same in any chunks, as valid JSON, and no hand may make chips or lose them.
pub fn settle(bytes: &[u8]) -> Outcome {
    let corpus = |chunk_size| {
        let reading = Reading { chunk_size, on_error: OnError::Mark, ..Reading::new(Rules::Standard) };
        reading.corpus(Input::Reader(Box::new(Cursor::new(bytes.to_vec()))))
    };
    let [whole, cut] = [1 << 16, 64].map(|chunk_size| {
        Outcome::of(|out| Settler::new(corpus(chunk_size)).settle(Records::new(out, Format::Json)).err())
    });
    assert_eq!(whole.records().count(), whole.written.lines().count());
    assert_eq!(whole, cut);
    let has_house_money = bytes
        .windows(3)
        .any(|word| [b"ash", b"sur", b"add"].iter().any(|part| word.eq_ignore_ascii_case(*part)));
    let checked = Settler::new(corpus(1 << 16)).for_each(|hand| {
        let Some(net) = hand.net.filter(|_| {
            !has_house_money && hand.status == Status::Agrees && hand.fees < "0.001".parse().unwrap()
        }) else {
            return;
        };
        assert!(net.into_iter().sum::<Amount>().millionths().abs() < 250_000);
    });
    assert_eq!(checked.is_ok(), whole.error.is_none());
    corpus(1 << 16).audit().ok();
    for rows in [Rows::Player, Rows::Action] {
        let flat = Outcome::of(|out| {
            Settler::new(corpus(1 << 16)).rows(rows).settle(Records::new(out, Format::Json)).err()
        });
        assert_eq!(flat.records().count(), flat.written.lines().count());
    }
    Settler::new(corpus(1 << 16)).group_by([By::Position, By::Day, By::Stakes]).accounts().ok();
    Outcome::of(|out| Settler::new(corpus(1 << 16)).write_phh(out).err());
    for question in ["category(p1)", "share(p1) + count(wins(p))"] {
        corpus(1 << 16)
            .ask(&Questions::new([question]).expect("the question is valid"), Records::none())
            .ok();
    }
    whole
}
