//! Converts hands to PHH, and checks that each reads back to the same result.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::Settled;
use super::ledger::Amounts;
use super::settlement::{SettleOptions, Settlement};
use crate::formats::histories::{History, NotPhh, read_phh, write_phh};

/// What [`Settler::write_phh`](super::Settler::write_phh) wrote, and what PHH could not hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Converted {
    /// The totals of the hands that were read.
    pub totals: Settled,
    /// The number of hands that were written.
    pub written: u64,
    /// How many of those have a fee. PHH has no field for one, so it shows only in the finishing stacks.
    pub with_fees: u64,
    /// The number of hands that were left out, for each thing that PHH cannot hold.
    pub left_out: BTreeMap<&'static str, u64>,
}

impl Converted {
    /// Returns a sentence about each thing that PHH could not hold.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let hands = |count| crate::output::counted(count, "hand");
        let left_out = self
            .left_out
            .iter()
            .map(move |(what, &count)| format!("{} left out: PHH cannot hold {what}", hands(count)));
        let fees = format!(
            "PHH has no field for a fee, so in {} it shows only in finishing_stacks",
            hands(self.with_fees)
        );
        left_out.chain((self.with_fees > 0).then_some(fees))
    }
}

/// Returns a hand's fields in PHH, if they read back with the same status and logged result. Without a logged
/// result, they must give the same by the rules.
pub fn convert(hand: &History, settlement: &Settlement, terms: &SettleOptions) -> Result<String, NotPhh> {
    let text = write_phh(hand, settlement.logged.as_deref())?;
    let is_same = |copy: History| {
        let again = Settlement::of(&copy, terms);
        // PHH begins with another seat, so the copy's results are those of the hand, rotated.
        let is_rotated = |by: usize, ours: &Option<Amounts>, theirs: &Option<Amounts>| {
            ours.as_ref().map(|ours| ours[by..].iter().chain(&ours[..by]).collect_vec())
                == theirs.as_ref().map(|theirs| theirs.iter().collect_vec())
        };
        let first = hand.phh_first_seat();
        again.status == settlement.status
            && (settlement.logged.is_some() || is_rotated(first, &settlement.net, &again.net))
            && is_rotated(first, &settlement.logged, &again.logged)
    };
    if read_phh(&text).is_some_and(is_same) { Ok(text) } else { Err("this order of play, or these payments") }
}
