//! The shortest way to judge one file.

use std::io::{Read, Write};
use std::path::Path;

use croupier_core::ranking::Rules;

use super::Summary;
use crate::formats::{OnError, Reading};
use crate::input::{Access, FileError, Input};
use crate::output::{Format, Records};
use crate::pipeline::Corpus;
use crate::run::Run;

/// Judges files of showdowns: ten cards a line, Black's five and then White's.
/// [`Corpus::judge`] has more choices.
///
/// ```
/// use croupier::{Judge, Rules};
///
/// let showdowns = "2H 3D 5S 9C KD 2C 3H 4S 8C AH\n2H 3D 5S 9C KD 2D 3H 5C 9S KH\n";
/// let mut verdicts = Vec::new();
/// let summary = Judge::new(Rules::AceHigh).read(showdowns.as_bytes(), &mut verdicts)?;
/// assert_eq!(verdicts, b"White wins.\nTie.\n");
/// assert_eq!((summary.white, summary.tie), (1, 1));
/// # Ok::<(), croupier::FileError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Judge {
    reading: Reading,
    access: Access,
}

impl Judge {
    /// Creates a judge that uses every core.
    pub fn new(rules: Rules) -> Judge {
        Judge { reading: Reading::new(rules), access: Access::new(&Run::new()) }
    }

    /// Sets the number of threads, which never changes a result.
    pub fn threads(mut self, threads: usize) -> Judge {
        self.access.run = self.access.run.threads(threads);
        self
    }

    /// Lets a card be in both hands.
    pub fn multi_deck(mut self, allowed: bool) -> Judge {
        self.reading.multi_deck = allowed;
        self
    }

    /// Skips bad lines and counts them in [`Summary::errors`], instead of stopping at the first.
    pub fn skip_bad_lines(mut self, skip: bool) -> Judge {
        self.reading.on_error = if skip { OnError::Skip } else { OnError::Stop };
        self
    }

    /// Memory-maps files, like [`Corpus::map_files`]. This is faster, but the process is killed if a file
    /// shrinks while it is mapped.
    pub fn map_files(mut self, map: bool) -> Judge {
        self.access.map = map;
        self
    }

    /// Writes a verdict for each showdown in a file. On an error, the verdicts of the earlier lines are still written.
    pub fn file(&self, path: impl AsRef<Path>, verdicts: impl Write + Send) -> Result<Summary, FileError> {
        self.run(path.into(), verdicts)
    }

    /// Like [`Judge::file`], but reads from any source of bytes.
    pub fn read(
        &self,
        showdowns: impl Read + Send + 'static,
        verdicts: impl Write + Send,
    ) -> Result<Summary, FileError> {
        self.run(Input::Reader(Box::new(showdowns)), verdicts)
    }

    fn run(&self, input: Input, verdicts: impl Write + Send) -> Result<Summary, FileError> {
        let mut corpus = Corpus::new(self.reading.rules(), [input]);
        (corpus.reading, corpus.access) = (self.reading.clone(), self.access.clone());
        Ok(corpus.judge(Records::new(verdicts, Format::Text))?.summary)
    }
}
