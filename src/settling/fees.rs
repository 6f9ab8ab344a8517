//! How much of a pot the house may keep.

use crate::formats::histories::{Amount, History};

/// The default fee limit. Real fees stay below 11% of the pot, including any jackpot drop.
const USUAL_LIMIT: f64 = 0.15;

/// The largest fee as a share of its pot, if the user has set one.
#[derive(Clone, Copy, Debug, Default)]
pub struct FeeLimit(pub Option<f64>);

impl FeeLimit {
    pub fn share(self) -> f64 {
        self.0.unwrap_or(USUAL_LIMIT)
    }

    /// Returns whether `fee` is within the limit. A small tolerance keeps rounding from rejecting a fee at the limit.
    #[inline]
    pub fn allows(self, fee: Amount, pot: Amount) -> bool {
        fee.0 as f64 <= self.share() * pot.0 as f64 * (1.0 + 1e-12)
    }

    /// Returns whether chips that the log does not account for may be treated as a fee.
    pub fn allows_unstated(self, hand: &History) -> bool {
        hand.is_for_money || self.0.is_some()
    }
}
