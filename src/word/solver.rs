//! Solves a word: by the rules where they apply, and by search where they do not.

use std::time::Duration;

use super::chains::{self, Deletion};
use super::psi::{psi, ranks};
use super::rules::{self, Player, Side};
use super::search::{Budget, MOST_LETTERS, Search};
use crate::run::{Cancelled, Run};

/// Why a word has no answer. The solver never guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsettled {
    /// The time limit ran out.
    #[error("not settled within the time limit")]
    TimeLimit,
    /// The rules do not decide the word, and it has more than 65 letters, which is too many to search.
    #[error("the rules leave it open, and it is too long to search")]
    TooLong,
    /// The run was cancelled.
    #[error("{Cancelled}")]
    Cancelled,
}

/// Finds who wins with perfect play.
///
/// ```
/// use std::time::Duration;
/// use croupier::word::{Player, Solver};
///
/// let solver = Solver::new().time_limit(Duration::from_secs(5));
/// assert_eq!(solver.winner(b"poker")?, Player::Second);
/// assert_eq!(solver.winning_moves(b"bad")?, [0, 1]);
/// # Ok::<(), croupier::word::Unsettled>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    pub(super) time_limit: Duration,
    pub(super) memo_bytes: usize,
    pub(super) run: Run,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl Solver {
    /// How long one call may search, unless [`Solver::time_limit`] says otherwise.
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

    /// Creates a solver with a limit of 60 seconds per call and a memo table of up to 256 MiB, which uses every core.
    pub fn new() -> Solver {
        Solver { time_limit: Solver::DEFAULT_TIME_LIMIT, memo_bytes: 256 << 20, run: Run::new() }
    }

    /// Sets how long one call may search.
    pub fn time_limit(self, time_limit: Duration) -> Solver {
        Solver { time_limit, ..self }
    }

    /// Sets the memory limit of the memo table. A full table slows the search, but never causes a wrong answer.
    pub fn memo_bytes(self, memo_bytes: usize) -> Solver {
        Solver { memo_bytes, ..self }
    }

    /// Sets the thread count, cancellation and progress reporting. Progress is roughly the number of positions searched
    /// for the current word, or for a [`Match`](super::Match), the number of games played.
    pub fn run(self, run: &Run) -> Solver {
        Solver { run: run.clone(), ..self }
    }

    /// Returns the player who wins `word` with perfect play.
    pub fn winner<T: Ord>(&self, word: &[T]) -> Result<Player, Unsettled> {
        // The sums of L and D over blocks are upper bounds for the whole word, and are much quicker to compute.
        const BLOCK: usize = 128;
        let by_blocks =
            || word.chunks(BLOCK).map(|block| rules::weight(chains::longest(block))).sum::<usize>();
        if word.len() > 8 * BLOCK && by_blocks() <= rules::threshold(word.len()) {
            return Ok(Side::Even.player(word.len()));
        }
        Ok(Analysis::new(self, word).winner(None, chains::longest(word))?.player(word.len()))
    }

    /// Returns every position whose deletion wins for the player to move, in ascending order.
    pub fn winning_moves<T: Ord>(&self, word: &[T]) -> Result<Vec<usize>, Unsettled> {
        let mut analysis = Analysis::new(self, word);
        if analysis.winner(None, chains::longest(word))? != Side::to_move(word.len()) {
            return Ok(Vec::new());
        }
        analysis.winning_moves().collect()
    }

    /// Returns the position of the first of `moves` to be proved a win, or `None` if the game is lost.
    pub(super) fn proved_winning_move<T: Ord>(
        &self,
        word: &[T],
        moves: &[Deletion],
    ) -> Result<Option<usize>, Unsettled> {
        // Use one thread: several would race to prove different moves, so the choice would not be deterministic.
        let alone = self.clone().run(&self.run.clone().threads(1));
        let mut analysis = Analysis::new(&alone, word);
        if analysis.winner(None, chains::longest(word))? != Side::to_move(word.len()) {
            return Ok(None);
        }
        // Prefer the move that proved the win. It is found at once, while proving another could use up the time limit.
        let proved = match &analysis.search {
            Some(search) => search.winning_move(),
            None => moves
                .iter()
                .find(|deletion| {
                    rules::by_chains(word.len() - 1, deletion.longest) == Some(Side::to_move(word.len()))
                })
                .map(|deletion| deletion.position),
        };
        // Otherwise Ψ proved the win, and then some move keeps Ψ at or above the threshold.
        analysis.budget = Budget::new(Duration::MAX, &self.run);
        let keeps_psi = |deletion: &&Deletion| analysis.reaches_psi(Some(deletion.position)) == Ok(true);
        proved
            .or(analysis.proved)
            .or_else(|| moves.iter().find(keeps_psi).map(|deletion| deletion.position))
            .map(Some)
            .ok_or(Unsettled::TooLong)
    }
}

/// The state for solving one word and the words that are one move away from it.
struct Analysis<'a, T> {
    solver: &'a Solver,
    word: &'a [T],
    budget: Budget<'a>,
    /// The search, which is created when first needed and then shared by all the moves.
    search: Option<Search>,
    /// The winning move, if the word was solved by trying each move in turn.
    proved: Option<usize>,
}

impl<'a, T: Ord> Analysis<'a, T> {
    fn new(solver: &'a Solver, word: &'a [T]) -> Self {
        Analysis {
            solver,
            word,
            budget: Budget::new(solver.time_limit, &solver.run),
            search: None,
            proved: None,
        }
    }

    fn winning_moves(&mut self) -> impl Iterator<Item = Result<usize, Unsettled>> {
        let mut winner = Err(Unsettled::TooLong);
        chains::deletions(self.word).into_iter().filter_map(move |Deletion { position, longest, .. }| {
            // Deleting any of a run of equal letters leaves the same word.
            if position == 0 || self.word[position - 1] != self.word[position] {
                winner = self.winner(Some(position), longest);
            }
            winner.map(|side| (side == Side::to_move(self.word.len())).then_some(position)).transpose()
        })
    }

    fn ranks(&self, deleted: Option<usize>) -> Vec<usize> {
        let mut ranks = ranks(self.word);
        deleted.map(|position| ranks.remove(position));
        ranks
    }

    fn reaches_psi(&self, deleted: Option<usize>) -> Result<bool, Unsettled> {
        let word = self.ranks(deleted);
        Ok(psi(&word, &self.budget)? >= rules::threshold(word.len()))
    }

    fn winner(&mut self, deleted: Option<usize>, longest: [usize; 2]) -> Result<Side, Unsettled> {
        let length = self.word.len() - usize::from(deleted.is_some());
        match rules::by_chains(length, longest) {
            Some(side) => Ok(side),
            None if self.word.len() <= MOST_LETTERS => {
                let search = self.search.get_or_insert_with(|| Search::new(&ranks(self.word), self.solver));
                search.winner(deleted, &self.budget)
            }
            None if length == MOST_LETTERS => {
                Search::new(&self.ranks(deleted), self.solver).winner(None, &self.budget)
            }
            None if self.reaches_psi(deleted)? => Ok(Side::Odd),
            // Each first move is searched as a word of its own, so the word can have one letter more than the bit mask.
            None if length == MOST_LETTERS + 1 && deleted.is_none() => {
                let proved = self.winning_moves().next().transpose()?;
                self.proved = proved;
                Ok(Side::to_move(length + usize::from(proved.is_none())))
            }
            None => Err(Unsettled::TooLong),
        }
    }
}
