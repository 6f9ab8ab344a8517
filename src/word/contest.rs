//! Plays one level against another on random words.

use std::ops::AddAssign;

use croupier_core::random::{Draws, Purpose, Words};
use itertools::Itertools;
use serde::Serialize;

use super::text::random_word;
use super::{Level, Player, Solver, is_increasing};
use crate::run::Cancelled;

/// A series of games between two levels.
///
/// ```
/// use croupier::word::{Level, Match, Solver};
///
/// let report = Match::new(Level::Perfect, Level::Perfect, 12, 1).play(100, &Solver::new());
/// assert_eq!(report.first_wins, report.first_could_win);
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    levels: [Level; 2],
    length: usize,
    seed: u64,
}

/// The totals of a [`Match`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MatchReport {
    /// The number of games played.
    pub games: u64,
    /// The games won by the level that moves first.
    pub first_wins: u64,
    /// The games won by the level that moves second.
    pub second_wins: u64,
    /// The games that the first player would have won with perfect play.
    pub first_could_win: u64,
    /// The games whose word the solver could not solve. They are not counted in `first_could_win`.
    pub unsettled: u64,
    /// The moves that [`Level::Perfect`] had to guess.
    pub guesses: u64,
}

impl AddAssign for MatchReport {
    fn add_assign(&mut self, other: MatchReport) {
        self.games += other.games;
        self.first_wins += other.first_wins;
        self.second_wins += other.second_wins;
        self.first_could_win += other.first_could_win;
        self.unsettled += other.unsettled;
        self.guesses += other.guesses;
    }
}

impl Match {
    /// The default number of games in a match.
    pub const DEFAULT_GAMES: u64 = 1000;
    /// The default number of letters in a match's words.
    pub const DEFAULT_LENGTH: u32 = 12;

    /// Creates a match on words of `length` random letters. The words depend only on the seed, so that levels can be
    /// compared.
    pub fn new(first: Level, second: Level, length: usize, seed: u64) -> Match {
        Match { levels: [first, second], length, seed }
    }

    /// Plays `games` games, using the solver's `Run`. If the run is cancelled, the report covers the games so far.
    pub fn play(&self, games: u64, solver: &Solver) -> MatchReport {
        /// The total letters in one job's words. Easy games of this size take about a millisecond.
        const JOB_LETTERS: usize = 1_000;
        let alone = solver
            .clone()
            .run(&solver.run.unwatched().threads(1))
            .memo_bytes(solver.memo_bytes / solver.run.thread_count());
        let size = 1 + JOB_LETTERS / self.length.max(1);
        let mut total = MatchReport::default();
        let (Ok(()) | Err(Cancelled)) = solver.run.in_order(
            (0..games).step_by(size).map(|first| first..games.min(first.saturating_add(size as u64))),
            |job, report| job.for_each(|number| *report += self.game(number, &alone)),
            |report| {
                total += std::mem::take(report);
                solver.run.report(total.games);
                Ok(())
            },
        );
        total
    }

    fn game(&self, number: u64, solver: &Solver) -> MatchReport {
        let mut draws = Draws::new(self.seed, Purpose::Word, number);
        let (mut word, seed) = (random_word(&mut draws, self.length), draws.wide_word());
        let (winner, mut moves, mut guesses) = (solver.winner(&word), 0, 0);
        while !solver.run.is_cancelled()
            && let Some(chosen) = self.levels[moves % 2].choose(&word, solver, seed)
        {
            word.remove(chosen.position);
            (moves, guesses) = (moves + 1, guesses + u64::from(chosen.is_guess));
        }
        let first_wins = moves as u64 % 2;
        let (first_could_win, unsettled) =
            (u64::from(winner == Ok(Player::First)), u64::from(winner.is_err()));
        MatchReport { games: 1, first_wins, second_wins: 1 - first_wins, first_could_win, unsettled, guesses }
    }
}

impl Solver {
    /// Returns a random word that `player` can win, or `None` if a limited number of tries finds none.
    pub fn winnable_word(&self, player: Player, length: usize, seed: u64) -> Option<Vec<u8>> {
        const TRIES: u64 = 1_000;
        let mut words = (0..2 * TRIES).map(|number| {
            let mut draws = Draws::new(seed, Purpose::Word, number);
            let mut word = random_word(&mut draws, length);
            // A long random word never has the long non-increasing chain that Odd needs, so later tries plant one.
            if number >= TRIES {
                let places = (0..length).filter(|_| draws.below(2) == 0).collect_vec();
                let falling = places.iter().map(|&at| word[at]).sorted().rev();
                places.iter().zip(falling).for_each(|(&at, letter)| word[at] = letter);
            }
            word
        });
        words.find(|word| !is_increasing(word) && self.winner(word) == Ok(player))
    }
}
