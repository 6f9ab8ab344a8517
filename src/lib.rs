//! An exact poker-hand engine, built for speed.
//!
//! ```
//! use croupier::{Category, Hand, Rules};
//!
//! let hand: Hand = "As Ks Qs Js Ts".parse()?;
//! let score = Rules::Standard.score(hand)?;
//! assert_eq!(score.category(), Category::StraightFlush);
//! assert!(score > Rules::Standard.score("9h 9d 9c 9s Ah".parse()?)?);
//! # Ok::<(), croupier::CardError>(())
//! ```
//!
//! | To | Start from |
//! |---|---|
//! | Score hands, one or millions at a time | [`Rules`] |
//! | Judge files of showdowns | [`Judge`] |
//! | Deal, and count categories | [`Dealer`] |
//! | Test whether a dealer is fair | [`Auditor`] |
//! | Work out equity | [`Matchup`] |
//! | Solve the letter-deletion game | [`word`] |
//!
//! The library never prints, exits or panics on input. The default feature `cli` adds the command
//! line, which a library user can leave out.

// What only the command line calls is still part of the engine.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod cards;
mod corpus;
mod dealing;
mod equity;
mod judging;
mod kernels;
#[cfg(feature = "python")]
mod python;
mod random;
mod ranking;
mod records;
mod stats;
pub mod word;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use cards::{Card, CardError, Cards, Hand, Rank, Suit};
pub use dealing::{DealError, Dealer};
pub use equity::{Equity, EquityError, HandRange, Matchup, SeatEquity};
pub use judging::{Judge, Summary, Verdict};
pub use kernels::BatchError;
pub use ranking::{Category, Rules, RulesError, Score};
pub use records::{BadLine, Error as JudgeError};
pub use stats::audit::{Audit, AuditError, AuditTest, Auditor};
pub use stats::{Frequency, Stats};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

/// For this package's own tests and benchmarks. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cards::Deck;
    pub use crate::corpus::{Access, Input, in_order};
    pub use crate::dealing::{Spelling, Table, write_deals};
    pub use crate::judging::{Style, judge, rank, showdown, verify};
    pub use crate::kernels::score::count_hands;
    pub use crate::kernels::{Column, Decoder, Distinct, Level, ROWS, Template, compare, deal};
    pub use crate::records::{Event, Format, Notation, OnError, Reading};
}
