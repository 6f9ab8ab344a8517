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
//! | Share a pot among seats | [`Game`] |
//! | Make side pots, and divide them to the chip | [`Pots`] |
//! | Settle hand histories | [`Settler`] |
//! | Judge, rank, check or audit files | [`Corpus`] |
//! | Deal | [`Dealer`], [`Table`] |
//! | Count how often things happen at a table | [`Simulation`] |
//! | Ask any question about a deal | [`Questions`], [`Asker`] |
//! | Find where another program is wrong | [`Checker`] |
//! | Test whether a dealer is fair | [`Auditor`] |
//! | Work out equity | [`Matchup`]; for many rows, [`Opponent`]; for every hand on every board, [`Strength`] |
//! | Solve the letter-deletion game | [`word`] |
//! | Set threads, cancel a job or follow its progress | [`Run`] |
//!
//! The library never prints, exits or panics on input. The default feature `cli` adds the command
//! line, which a library user can leave out. Cards, ranking and games alone are the crate `croupier-core`.

// Each module uses only the modules that are declared above it.
mod run;

mod input;

mod output;

mod formats;

mod pipeline;

mod ranges;

mod dealing;

// These modules implement the jobs that users run.
mod audit;
mod checking;
mod equity;
mod judging;
mod questions;
mod settling;
mod stats;
mod strength;
pub mod word;

// The command line is compiled into the binary, where it can use only the public API. The Python package has no binary,
// so it gets the command line from this module.
#[cfg(feature = "embedded-cli")]
extern crate self as croupier;
#[cfg(feature = "embedded-cli")]
#[doc(hidden)]
pub mod cli;

pub use audit::{Audit, AuditError, AuditTest, Auditor};
pub use checking::{Answers, Check, Checked, Checker, Compared, Role, Verdicts};
#[doc(inline)]
pub use croupier_core::{
    Batch, BatchError, Card, CardError, Cards, Category, Game, GameError, Hand, Pot, Pots, Rank, Rules,
    RulesError, Score, Seating, Showdown, Showdowns, Stake, Suit, vector_level,
};
pub use dealing::{Classifier, DealError, Dealer, Effort, FullHouse, KnownCards, Sample, Spelling, Table};
pub use equity::{
    Each, Equity, EquityError, Matchup, Opponent, SeatEquity, SpotTotals, Spots, Street, index, unindex,
};
pub use formats::histories::{AcpcGame, Amount};
pub use formats::{Columns, Deal, Event, Notation, OnError};
pub use input::{BadLine, FileError, Input};
pub use judging::{Judge, Judged, Ranked, Summary, Verdict, Wins};
pub use output::{Format, Outcome, Output, Records};
pub use pipeline::Corpus;
pub use questions::{AskError, Asked, Asker, Feature, Questions};
pub use ranges::omaha::{HandOrder, OmahaListing};
pub use ranges::{HandRange, RangeError, RangeListing};
pub use run::{Cancelled, Run};
pub use settling::{Accounts, By, Rows, Settled, SettledHand, Settler, Status};
pub use stats::{LeastHand, Simulation, TableStats};
pub use strength::Strength;

/// Types that appear inside results, which a program reads but seldom has to name.
pub mod report {
    pub use crate::checking::{Difference, Failure, Findings, Mismatch, MistakeKind};
    pub use crate::equity::{CardEquity, HandEquity, HiLo, Method};
    pub use crate::judging::CategoryCount;
    pub use crate::questions::{Answer, AnswerGroup, AnswerValue, ValueShare};
    pub use crate::ranges::WeightedHand;
    pub use crate::ranges::omaha::{HandClass, HandKind};
    pub use crate::settling::{
        Converted, Course, Play, PlayerResult, SettledAction, SettledSeat, Verification,
    };
    pub use crate::stats::{AtLeast, CategoryShare, Share};
}

/// Errors from parsing or validating a single value.
pub mod error {
    pub use croupier_core::{PotError, VectorLevelError};

    pub use crate::checking::VerdictsError;
    pub use crate::dealing::SpellingError;
    pub use crate::formats::LineError;
    pub use crate::formats::histories::AmountError;
}

/// Types for splitting a job among several machines.
pub mod cluster {
    pub use crate::formats::Survey;
    pub use crate::formats::histories::SeenHands;
    pub use crate::questions::AskShard;
    pub use crate::stats::Shard;
}

/// Users' text made safe to show in a terminal, and counts written as reports write them.
pub mod text {
    pub use croupier_core::quote::{excerpt, printable};

    pub use crate::output::{counted, grouped};
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

/// Internals for this package's own tests and benchmarks. They may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use croupier_core::cards::Deck;
    pub use croupier_core::kernels::score::count_hands;
    pub use croupier_core::kernels::{Column, Decoder, Distinct, ROWS, Template, VectorLevel, compare, deal};

    pub use crate::equity::{ExactMethod, count_by};
    pub use crate::input::{Access, Cut, Uncut};
    pub use crate::questions::unseen::Unseen;
    pub use crate::ranges::omaha::classes as omaha_classes;
    pub use crate::stats::count_by_omaha_boards;

    /// Sets the corpus's SIMD level and chunk size. Neither changes any result.
    pub fn tuned(mut corpus: crate::Corpus<'_>, level: VectorLevel, chunk_size: usize) -> crate::Corpus<'_> {
        (corpus.reading.level, corpus.access.chunk_size) = (level, chunk_size);
        corpus
    }
}
