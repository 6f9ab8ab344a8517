//! Dealing to seats that hold ranges.
//!
//! Each seat draws a hand by its weight, and all draw again if any two clash: patching a clash would
//! favour the hands that block least. Wide ranges would nearly always clash, so such a seat is instead dealt from the
//! cards that are left, and all draw again unless its range accepts the hand. That is as even, because the number of
//! hands that it could have been dealt is always the same.

mod fitting;
mod seat;

use croupier_core::cards::sizes::MOST_SEATS_ON_A_LINE;
use croupier_core::cards::{Hand, binomial};
use croupier_core::kernels::{Column, VectorLevel, WideDraws};
pub use fitting::{check_dealable, fit_together, scale_weights};
use itertools::Itertools;
use seat::SeatDealer;

use super::DealError;
use crate::ranges::omaha::OmahaHands;

/// Ranges are rejected if they give a deal without a clash less often than once in this many tries.
const MOST_TRIES_PER_DEAL: u64 = 100_000;

/// One hand of a range, with its weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Combo {
    pub hand: Hand,
    pub weight: f64,
}

/// Draws hands for the seats that hold ranges.
#[derive(Debug)]
pub struct RangeDealer {
    seats: Vec<SeatDealer>,
    /// How many cards those seats take in all.
    pub cards: usize,
    /// How many tries a deal takes on average.
    pub tries: f64,
}

/// The hands of a seat's range. Both forms give the same deals.
#[derive(Clone, Copy)]
pub enum SeatRange<'a> {
    /// A list, sorted by mask.
    Listed(&'a [Combo]),
    /// Omaha hands that are too many to list.
    Wide(&'a OmahaHands),
}

impl SeatRange<'_> {
    /// Returns whether the range has every hand of the cards that are `left`, all with one weight.
    pub fn is_random(&self, left: Hand) -> bool {
        let (hands, size, is_even) = match self {
            SeatRange::Listed(range) => (
                range.len(),
                range.first().map_or(0, |first| first.hand.len()),
                range.iter().map(|combo| combo.weight).all_equal(),
            ),
            SeatRange::Wide(hands) => (hands.len(), hands.0[0].1.size, hands.0.len() == 1),
        };
        is_even && hands as u64 == binomial(left.len(), size)
    }
}

/// The most hands that the ranges of one table are listed with, which keeps their memory near 100 MB.
pub const MOST_LISTED: usize = 2_000_000;

impl RangeDealer {
    /// Creates a dealer for `ranges`. `bits` has the bit of each card's temporary id in the stock.
    pub fn new(ranges: &[SeatRange<'_>], bits: &[u64; 52]) -> Result<RangeDealer, DealError> {
        const TRIAL_DEALS: u64 = 30;
        let mut dealer = RangeDealer { seats: Vec::new(), cards: 0, tries: 1.0 };
        for &range in ranges {
            let seat = SeatDealer::new(range, bits, dealer.cards);
            dealer.cards += seat.cards();
            dealer.seats.push(seat);
        }
        // The trial uses a fixed seed, so that whether the ranges are rejected does not depend on the user's seed.
        let (mut draws, mut deals) = (WideDraws::new(VectorLevel::current(), 0, u64::MAX), 0);
        let tries = (1..=TRIAL_DEALS * MOST_TRIES_PER_DEAL).find(|_| {
            deals += u64::from(dealer.try_hands(&mut draws, &mut [0; MOST_SEATS_ON_A_LINE]));
            deals == TRIAL_DEALS
        });
        Ok(RangeDealer {
            tries: tries.ok_or(DealError::NearlyAlwaysClash)? as f64 / TRIAL_DEALS as f64,
            ..dealer
        })
    }

    /// Tries once to give each seat a hand. Returns false at the first clash.
    #[inline]
    fn try_hands(&self, draws: &mut WideDraws, hands: &mut [u64]) -> bool {
        let mut taken = 0;
        self.seats.iter().zip(hands).all(|(seat, hand)| {
            seat.try_hand(draws, taken).inspect(|&dealt| (*hand, taken) = (dealt, taken | dealt)).is_some()
        })
    }

    /// Fills the first `rows` rows of a batch, with each hand's highest card first.
    pub fn fill(&self, mut draws: WideDraws, rows: usize, columns: &mut [Column]) {
        let mut hands = [0; MOST_SEATS_ON_A_LINE];
        for row in 0..rows {
            while !self.try_hands(&mut draws, &mut hands) {}
            let mut places = columns[..self.cards].iter_mut().rev();
            for (seat, &(mut hand)) in self.seats.iter().zip(&hands).rev() {
                for column in places.by_ref().take(seat.cards()) {
                    (column[row], hand) = (hand.trailing_zeros() as u8, hand & hand.wrapping_sub(1));
                }
            }
        }
    }
}
