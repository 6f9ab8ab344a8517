use std::error::Error;
use std::{fmt, io};

use croupier_core::quote::printable;
use serde::Serialize;

use super::foreign::NotRead;
use crate::run::Cancelled;

/// A line that could not be read. It displays as `FILE:LINE: cause`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{}:{line}: {cause}", printable(.file))]
pub struct BadLine {
    file: String,
    line: u64,
    pub(super) cause: String,
}

impl BadLine {
    /// The cause is escaped, since it may quote the input, such as a player's name, and be shown in a terminal.
    pub(crate) fn new(file: &str, line: u64, cause: impl fmt::Display) -> BadLine {
        BadLine { file: file.to_owned(), line, cause: printable(&cause.to_string()) }
    }

    /// The name of the input.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line's number, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// A description of what is wrong with the line.
    pub fn cause(&self) -> String {
        self.cause.clone()
    }
}

/// Why a job that reads or writes files ended early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// A line was bad.
    #[error(transparent)]
    Line(#[from] BadLine),
    /// An input could not be opened, read or decompressed.
    #[error("{}: {}", printable(.file), printable(&.cause.to_string()))]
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
    /// The output file could not be created.
    #[error("{}: cannot write this file: {cause}", printable(.file))]
    #[non_exhaustive]
    Create {
        /// The name of the output file.
        file: String,
        /// What went wrong.
        cause: io::Error,
    },
    /// The job cannot be done as it was asked, or has nothing to work on.
    #[error(transparent)]
    Impossible(Box<dyn Error + Send + Sync>),
    /// The run was cancelled.
    #[error("{Cancelled}")]
    Cancelled,
}

impl FileError {
    pub(crate) fn read(file: &str, cause: io::Error) -> FileError {
        FileError::Read { file: file.to_owned(), cause }
    }

    /// Returns the reason if the input was rejected because the job does not support its format.
    pub(crate) fn refusal(&self) -> Option<&NotRead> {
        let FileError::Read { cause, .. } = self else { return None };
        cause.get_ref()?.downcast_ref()
    }

    pub(crate) fn impossible(cause: impl Into<Box<dyn Error + Send + Sync>>) -> FileError {
        FileError::Impossible(cause.into())
    }
}

impl From<Cancelled> for FileError {
    fn from(_: Cancelled) -> FileError {
        FileError::Cancelled
    }
}
