#![doc = include_str!("../README.md")]

// The hidden modules and methods are only for the `croupier` crate, and may change in any release.
#[doc(hidden)]
pub mod cards;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod kernels;
#[doc(hidden)]
pub mod quote;
#[doc(hidden)]
pub mod random;
#[doc(hidden)]
pub mod ranking;
mod serialize;

#[doc(inline)]
pub use {
    cards::{Card, CardError, Cards, Hand, Rank, Suit},
    game::{Game, GameError, Pot, PotError, Pots, Seating, Showdown, Stake},
    kernels::{Batch, BatchError, Showdowns, VectorLevelError, vector_level},
    ranking::{Category, Rules, RulesError, Score},
};
