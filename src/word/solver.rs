//! Settling a word: by the rules where they reach, and by search in the gap between them.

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
    /// The rules leave it open, and it has more than 65 letters.
    #[error("the rules leave it open, and it is too long to search")]
    TooLong,
    /// The run was cancelled.
    #[error("{Cancelled}")]
    Cancelled,
}

/// Says who wins with perfect play.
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

    /// With 60 seconds for each call, a memo of up to 256 MiB, and every core.
    pub fn new() -> Solver {
        Solver { time_limit: Solver::DEFAULT_TIME_LIMIT, memo_bytes: 256 << 20, run: Run::new() }
    }

    /// Sets how long one call may search.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Solver {
        Solver { time_limit, ..self }
    }

    /// Sets the most memory that the memo takes. A full one costs time, never a wrong answer.
    #[must_use]
    pub fn memo_bytes(self, memo_bytes: usize) -> Solver {
        Solver { memo_bytes, ..self }
    }

    /// Sets the threads, cancelling and progress. That is roughly the positions searched for the word in hand; or for a
    /// [`Match`](super::Match), in games.
    #[must_use]
    pub fn run(self, run: &Run) -> Solver {
        Solver { run: run.clone(), ..self }
    }

    /// Who wins.
    pub fn winner<T: Ord>(&self, word: &[T]) -> Result<Player, Unsettled> {
        // L and D are at most their sums over blocks, in which they are much quicker to find.
        const BLOCK: usize = 128;
        let by_blocks =
            || word.chunks(BLOCK).map(|block| rules::weight(chains::longest(block))).sum::<usize>();
        if word.len() > 8 * BLOCK && by_blocks() <= rules::threshold(word.len()) {
            return Ok(Side::Even.player(word.len()));
        }
        Ok(Analysis::new(self, word).winner(None, chains::longest(word))?.player(word.len()))
    }

    /// Every position whose deletion wins for the player to move, in ascending order.
    pub fn winning_moves<T: Ord>(&self, word: &[T]) -> Result<Vec<usize>, Unsettled> {
        let mut analysis = Analysis::new(self, word);
        if analysis.winner(None, chains::longest(word))? != Side::to_move(word.len()) {
            return Ok(Vec::new());
        }
        analysis.winning_moves().collect()
    }

    /// The first of these moves that wins, or none if the game is lost.
    pub(super) fn first_winning_move<T: Ord>(
        &self,
        word: &[T],
        moves: &[Deletion],
    ) -> Result<Option<usize>, Unsettled> {
        // Threads would race to prove different moves.
        let alone = self.clone().run(&self.run.clone().threads(1));
        let mut analysis = Analysis::new(&alone, word);
        if analysis.winner(None, chains::longest(word))? != Side::to_move(word.len()) {
            return Ok(None);
        }
        // The move that proved the win is found at once, so that no harder one can use up the time.
        let proved = match &analysis.search {
            Some(search) => search.winning_move(),
            None => moves
                .iter()
                .find(|deletion| {
                    rules::by_chains(word.len() - 1, deletion.longest) == Some(Side::to_move(word.len()))
                })
                .map(|deletion| deletion.position),
        };
        // Otherwise Ψ proved it, and then it also proves some move.
        analysis.budget = Budget::new(Duration::MAX, &self.run);
        let keeps_psi = |deletion: &&Deletion| analysis.reaches_psi(Some(deletion.position)) == Ok(true);
        proved
            .or(analysis.proved)
            .or_else(|| moves.iter().find(keeps_psi).map(|deletion| deletion.position))
            .map(Some)
            .ok_or(Unsettled::TooLong)
    }
}

/// One word, and those that it leaves after one move.
struct Analysis<'a, T> {
    solver: &'a Solver,
    word: &'a [T],
    budget: Budget<'a>,
    /// Begun when it is first needed, and then shared by all the moves.
    search: Option<Search>,
    /// The winning move, if the word was settled by trying each in turn.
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
            // The first move needs no bit of its own, which lets the search reach one letter further.
            None if length == MOST_LETTERS + 1 && deleted.is_none() => {
                let proved = self.winning_moves().next().transpose()?;
                self.proved = proved;
                Ok(Side::to_move(length + usize::from(proved.is_none())))
            }
            None => Err(Unsettled::TooLong),
        }
    }
}
