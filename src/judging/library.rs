//! Judging files, for users of the library.

use std::io::{Read, Write};
use std::path::Path;

use super::{Style, Summary, judge};
use crate::corpus::Input;
use crate::ranking::Rules;
use crate::records::{Error, OnError, Reading};

/// Judges files of showdowns: ten cards a line, Black's five and then White's.
///
/// ```
/// use croupier::{Judge, Rules};
///
/// let showdowns = "2H 3D 5S 9C KD 2C 3H 4S 8C AH\n2H 3D 5S 9C KD 2D 3H 5C 9S KH\n";
/// let mut verdicts = Vec::new();
/// let summary = Judge::new(Rules::AceHigh).read(showdowns.as_bytes(), &mut verdicts)?;
/// assert_eq!(verdicts, b"White wins.\nTie.\n");
/// assert_eq!((summary.white, summary.tie), (1, 1));
/// # Ok::<(), croupier::JudgeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Judge(Reading);

impl Judge {
    /// A judge that uses every core.
    pub fn new(rules: Rules) -> Judge {
        Judge(Reading::new(rules))
    }

    /// Sets the number of threads, which never changes a result.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Judge {
        self.0.access.threads = threads;
        self
    }

    /// Lets a card be in both hands.
    #[must_use]
    pub fn multi_deck(mut self, allowed: bool) -> Judge {
        self.0.multi_deck = allowed;
        self
    }

    /// Passes over bad lines and counts them in [`Summary::errors`], rather than stop at the first.
    #[must_use]
    pub fn skip_bad_lines(mut self, skip: bool) -> Judge {
        self.0.on_error = if skip { OnError::Skip } else { OnError::Stop };
        self
    }

    /// Maps files into memory, which is faster. It is off by default, because the system ends a
    /// process with SIGBUS if a file that it has mapped shrinks.
    #[must_use]
    pub fn map_files(mut self, map: bool) -> Judge {
        self.0.access.map = map;
        self
    }

    /// Writes a verdict for each showdown of a file. An error comes after the verdicts before it.
    pub fn file(&self, path: impl AsRef<Path>, verdicts: impl Write + Send) -> Result<Summary, Error> {
        self.run(Input::Path(path.as_ref().to_owned()), verdicts)
    }

    /// As [`Judge::file`], for any other source of bytes.
    pub fn read(
        &self,
        showdowns: impl Read + Send + 'static,
        verdicts: impl Write + Send,
    ) -> Result<Summary, Error> {
        self.run(Input::Reader(Box::new(showdowns)), verdicts)
    }

    fn run(&self, input: Input, mut verdicts: impl Write + Send) -> Result<Summary, Error> {
        judge(vec![input], &self.0, Style::default(), false, &mut verdicts, &|_| {})
    }
}
