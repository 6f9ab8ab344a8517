//! The letter-deletion game.
//!
//! Two players take turns deleting one item of a sequence, and whoever leaves it strictly increasing wins. A sequence
//! that is increasing from the start counts as a win for the second player. The items can be of any ordered type.
//! Positions count from 0, except in reports, where they count from 1.
//!
//! ```
//! use croupier::word::{self, Player, Solver};
//!
//! let solver = Solver::new();
//! assert_eq!(solver.winner(&word::letters("bad")?)?, Player::First);
//! assert_eq!(solver.winning_moves(b"bad")?, [0, 1]);
//! assert_eq!(solver.winner(&[3, 2, 1])?, Player::Second);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chains;
mod contest;
mod list;
mod players;
mod psi;
mod reports;
mod rules;
mod search;
mod solver;
mod text;

pub use chains::{is_increasing, longest_increasing};
pub use contest::{Match, MatchReport};
pub use players::{Level, Move};
pub use reports::{Replay, ReplayStep, Solution, Subsequence};
pub use rules::Player;
pub use solver::{Solver, Unsettled};
pub use text::{MOST_LETTERS, WordError, letters};
