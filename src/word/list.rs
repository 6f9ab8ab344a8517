//! Solves a list of words, one per line.

use std::time::Duration;

use croupier_core::quote::excerpt;

use super::{MOST_LETTERS, Solution, Solver, Unsettled, WordError, letters};
use crate::input::{Access, BadLine, Cut, FileError, Input, Uncut, lines};

/// The time limit of the first try, in which words are solved in parallel with one thread each. Words that need longer
/// are then solved one at a time, on all threads.
const FIRST_TRY: Duration = Duration::from_millis(50);
/// The chunk size in bytes. It holds a few hundred words, so that even a short list is split among the threads.
const CHUNK: usize = 4 << 10;
const LONGEST_LINE: usize = MOST_LETTERS + lines::LONGEST;

/// The result of the first try at one input line.
enum Tried {
    Blank,
    /// A word and its solution, which may have hit the time limit of the first try.
    Word(Solution),
    Bad(String),
    /// A line so long that the reader may have split it. Reading always stops at such a line.
    Overlong(String),
}

impl Solver {
    /// Calls [`Solver::solve`] for each line. `take` receives the results in order, in small batches, and is called
    /// before any long search. A blank line is skipped, unless it was [typed](Input::Typed), in which case it is the
    /// empty word.
    pub fn solve_list(
        &self,
        words: impl Into<Input>,
        lists_moves: bool,
        mut take: impl FnMut(Vec<Result<Solution, BadLine>>) -> Result<(), FileError> + Send,
    ) -> Result<(), FileError> {
        let words = words.into();
        let (file, is_typed, mut line) = (words.name(), matches!(words, Input::Typed(_)), 0);
        let hasty =
            self.clone().run(&self.run.unwatched().threads(1)).time_limit(FIRST_TRY.min(self.time_limit));
        let access = Access::new(&self.run).with_chunks_up_to(CHUNK);
        let mut source = Uncut::open(words, &access)?.cut(Cut::Lines { longest: LONGEST_LINE })?;
        self.run.try_in_order(
            |stop| source.next(stop),
            |chunk, tried: &mut Vec<Tried>| {
                tried.extend(lines::split(&chunk).map(|line| hasty.try_line(line, is_typed, lists_moves)))
            },
            |tried| {
                let mut answers = Vec::new();
                for tried in tried.drain(..) {
                    line += 1;
                    match tried {
                        Tried::Blank => {}
                        Tried::Word(Solution { word, winner: Err(Unsettled::TimeLimit), .. }) => {
                            take(std::mem::take(&mut answers))?;
                            answers.push(Ok(self.solve_letters(word.as_bytes(), lists_moves)));
                            self.run.check()?;
                        }
                        Tried::Word(solution) => answers.push(Ok(solution)),
                        Tried::Bad(cause) => answers.push(Err(BadLine::new(&file, line, cause))),
                        Tried::Overlong(cause) => {
                            return take(answers).and(Err(BadLine::new(&file, line, cause).into()));
                        }
                    }
                }
                take(answers)
            },
        )
    }

    fn try_line(&self, line: &[u8], is_typed: bool, lists_moves: bool) -> Tried {
        let cause = |error: WordError| format!("\"{}\": {error}", excerpt(line));
        match letters(&String::from_utf8_lossy(line)) {
            _ if line.len() > LONGEST_LINE => Tried::Overlong(cause(WordError::TooLong)),
            Ok(word) if word.is_empty() && !is_typed => Tried::Blank,
            Ok(word) => Tried::Word(self.solve_letters(&word, lists_moves)),
            Err(error) => Tried::Bad(cause(error)),
        }
    }
}
