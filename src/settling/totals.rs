//! The totals over a set of hand histories, and whether they pass verification.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::settlement::{Settlement, Status};
use crate::formats::histories::{Amount, CopyStatus, History};
use crate::output::Outcome;

/// How many hands had each [`Status`], what was left out, and what the house took.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settled {
    /// The hands that could be read, not counting duplicates.
    pub hands: u64,
    /// The hands that could not be read, and were skipped.
    pub errors: u64,
    /// The hands whose log pays the right players the right amounts.
    pub agrees: u64,
    /// The hands whose log pays the wrong players or amounts, or contains something impossible.
    pub differs: u64,
    /// The hands whose log states no result.
    pub no_result: u64,
    /// The hands whose correct payouts cannot be worked out.
    pub unsettled: u64,
    /// The hands that were skipped as duplicates of an earlier hand with the same site and number.
    pub copies: u64,
    /// The files that may hold histories, but were not read to their end.
    pub unread_files: u64,
    /// The total fees in each currency that had any. Fees in chips are under the key `chips`.
    pub fees: BTreeMap<String, Amount>,
    /// The largest fee of a hand, as a share of its pot.
    pub largest_fee: f64,
}

/// The totals of a check, and its verdict.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The totals of the hands that were read.
    #[serde(flatten)]
    pub totals: Settled,
    /// Whether the outcome is [`Outcome::Passed`].
    pub passed: bool,
    /// The outcome of the check.
    pub outcome: Outcome,
}

impl Settled {
    #[inline]
    pub(super) fn count(
        &mut self,
        hand: &History,
        &Settlement { status, fees, pot, .. }: &Settlement,
        copy_status: CopyStatus,
    ) {
        // A complete hand replaces its truncated copy, which may be counted in other totals. So `unsettled` can be
        // negative until the totals are merged, and these sums wrap.
        let replaced = u64::from(copy_status == CopyStatus::Completion);
        (self.hands, self.unsettled) = (self.hands + 1 - replaced, self.unsettled.wrapping_sub(replaced));
        let count = match status {
            Status::Agrees => &mut self.agrees,
            Status::Differs => &mut self.differs,
            Status::NoResult => &mut self.no_result,
            Status::Unsettled => &mut self.unsettled,
        };
        *count = count.wrapping_add(1);
        if fees > Amount::ZERO {
            self.add_fee(if hand.currency.is_empty() { "chips" } else { &hand.currency }, fees);
            self.largest_fee = self.largest_fee.max(fees.0 as f64 / pot.max(fees).0 as f64);
        }
    }

    fn add_fee(&mut self, currency: &str, fee: Amount) {
        match self.fees.get_mut(currency) {
            Some(sum) => *sum += fee,
            None => drop(self.fees.insert(currency.to_owned(), fee)),
        }
    }

    /// Adds the totals of other files.
    pub fn add(&mut self, mut other: Settled) {
        for (ours, theirs) in self.counts().into_iter().zip(other.counts()) {
            *ours = ours.wrapping_add(*theirs);
        }
        other.fees.iter().for_each(|(currency, &fee)| self.add_fee(currency, fee));
        self.largest_fee = self.largest_fee.max(other.largest_fee);
    }

    fn counts(&mut self) -> [&mut u64; 8] {
        let Settled { hands, errors, agrees, differs, no_result, unsettled, copies, unread_files, .. } = self;
        [hands, errors, agrees, differs, no_result, unsettled, copies, unread_files]
    }

    /// Returns the verdict on these totals. With `allows_unchecked`, they pass if at least one hand agrees and none
    /// differs.
    pub fn verification(self, allows_unchecked: bool) -> Verification {
        let is_whole = [self.errors, self.no_result, self.unsettled, self.unread_files] == [0; 4];
        let outcome = Outcome::of(self.differs > 0, self.agrees > 0 && (is_whole || allows_unchecked));
        Verification { totals: self, passed: outcome == Outcome::Passed, outcome }
    }
}
