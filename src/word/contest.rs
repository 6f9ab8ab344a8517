//! One level against another, on random words.

use std::convert::Infallible;
use std::ops::AddAssign;

use super::text::random_word;
use super::{Level, Player, Solver};
use crate::corpus;
use crate::random::{Draws, Purpose, Words};

/// Games between two levels.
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchReport {
    /// How many were played.
    pub games: u64,
    /// Those that the level moving first won.
    pub first_wins: u64,
    /// Those that the other won.
    pub second_wins: u64,
    /// Those that perfect play would have won for the first.
    pub first_could_win: u64,
    /// Those whose word the solver could not settle, which are not in `first_could_win`.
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
    /// On words of `length` random letters. The words depend only on the seed, so that levels can be compared.
    pub fn new(first: Level, second: Level, length: usize, seed: u64) -> Match {
        Match { levels: [first, second], length, seed }
    }

    /// Plays so many games, on the solver's threads.
    pub fn play(&self, games: u64, solver: &Solver) -> MatchReport {
        self.play_with_progress(games, solver, &|_| {})
    }

    pub(crate) fn play_with_progress(
        &self,
        games: u64,
        solver: &Solver,
        progress: &(dyn Fn(u64) + Sync),
    ) -> MatchReport {
        let alone = solver.clone().threads(1).memo_bytes(solver.memo_bytes / solver.threads.max(1));
        let size = 1 + 1_000 / self.length.max(1);
        let mut jobs =
            (0..games).step_by(size).map(|first| first..games.min(first.saturating_add(size as u64)));
        let mut total = MatchReport::default();
        let Ok(()) = corpus::in_order::<_, MatchReport, Infallible>(
            solver.threads,
            |_| jobs.next(),
            |job, report| job.for_each(|number| *report += self.game(number, &alone)),
            |report| {
                total += std::mem::take(report);
                progress(total.games);
                Ok(())
            },
        );
        total
    }

    fn game(&self, number: u64, solver: &Solver) -> MatchReport {
        let mut draws = Draws::new(self.seed, Purpose::Word, number);
        let (mut word, seed) = (random_word(&mut draws, self.length), draws.wide_word());
        let (winner, mut moves, mut guesses) = (solver.winner(&word), 0, 0);
        while let Some(chosen) = self.levels[moves % 2].choose(&word, solver, seed) {
            word.remove(chosen.position);
            (moves, guesses) = (moves + 1, guesses + u64::from(chosen.is_guess));
        }
        let first_wins = moves as u64 % 2;
        let (first_could_win, unsettled) =
            (u64::from(winner == Ok(Player::First)), u64::from(winner.is_err()));
        MatchReport { games: 1, first_wins, second_wins: 1 - first_wins, first_could_win, unsettled, guesses }
    }
}
