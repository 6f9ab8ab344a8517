//! The seat and street tests, which detect a rigged table.
//!
//! Every test here counts events, such as "the river pairs a card of seat 1", whose probability in each deal is
//! known. That probability comes from one of three sources:
//!
//! - The odds, for hole cards, matches between positions and most categories.
//! - The other seats: if `k` of `n` seats win a deal, each is one of them with a chance of `k / n`.
//! - Other cards: a street is dealt again from the cards that were left, and if `k` of its `n` versions
//!   have the event, the real one has it with a chance of `k / n`.

mod claims;
mod counts;
mod hole;
mod layout;
mod marks;
mod matches;
mod redeal;
mod sample;
mod seats;
mod standing;
mod streets;
mod texture;

pub use claims::{Claim, small_sample_test, test};
pub use counts::TableCounts;
pub use hole::{events as hole_events, events_under, ways as hole_ways};
pub use layout::{game_of, position_name, testable};
pub use sample::Subsample;
