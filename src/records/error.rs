use std::{fmt, io};

use super::Fault;
use crate::cards::text;

/// A line that could not be read. It displays as `FILE:LINE: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadLine {
    pub(crate) file: String,
    pub(crate) line: u64,
    pub(crate) fault: Fault,
}

impl BadLine {
    /// The name of the input.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line's number, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong with it, in words.
    pub fn cause(&self) -> String {
        self.fault.to_string()
    }
}

impl fmt::Display for BadLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", text::printable(&self.file), self.line, self.fault)
    }
}

impl std::error::Error for BadLine {}

/// Why a run over files ended early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A line was bad.
    #[error(transparent)]
    Line(#[from] BadLine),
    /// An input could not be opened, read or unpacked.
    #[error("{}: {cause}", text::printable(.file))]
    #[non_exhaustive]
    Read {
        /// The name of the input.
        file: String,
        /// What went wrong.
        cause: io::Error,
    },
    /// The results could not be written.
    #[error("cannot write the results: {0}")]
    Write(io::Error),
}

impl Error {
    pub(crate) fn read(file: &str, cause: io::Error) -> Error {
        Error::Read { file: file.to_owned(), cause }
    }

    pub(crate) fn line(file: &str, line: u64, fault: Fault) -> Error {
        Error::Line(BadLine { file: file.to_owned(), line, fault })
    }
}
