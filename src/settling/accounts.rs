//! Totals the results by player. All sums are integers, so the order of addition does not matter.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::Settled;
use super::expectation::all_in_at;
use super::records::if_any;
use super::settlement::Settlement;
use crate::formats::histories::{Amount, CopyStatus, History};
use crate::input::FileError;

/// The fixed-point scale of results in big blinds: the number of units in one big blind.
const PARTS: i128 = 1_000_000;

/// One player's results in one currency.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerResult {
    /// The player's name in the logs.
    pub player: String,
    /// The currency code, such as `USD`, or `None` for chips.
    pub currency: Option<String>,
    /// The hands that have a result, by the log or by the rules.
    pub hands: u64,
    /// The player's net win or loss. Each hand counts by its log if that states a result, and by the rules otherwise.
    pub net: Amount,
    /// Big blinds won per 100 hands, with each hand measured in its own big blind. `None` if no big blind is known.
    pub bb_per_100: Option<f64>,
    /// The lower bound of the 95% Student's t confidence interval for `bb_per_100`. It needs at least two hands.
    pub low: Option<f64>,
    /// The upper bound of the confidence interval for `bb_per_100`.
    pub high: Option<f64>,
    /// `net`, with each all-in at its [expectation](super::Settler::ev), if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Amount>,
    /// The player's hands that have no result, by the log or by the rules, and are left out.
    pub unsettled: u64,
    /// How many of `hands` have no computable expectation. They count in `expected` at their actual result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_expectation: Option<u64>,
}

/// One seat's result in one hand.
#[derive(Clone, Copy)]
pub struct SeatResult {
    pub net: Amount,
    pub expected: Option<Amount>,
    big_blind: Amount,
}

impl SeatResult {
    pub fn of(hand: &History, settlement: &Settlement, seat: usize) -> Option<SeatResult> {
        let [by_rules, logged, expected] = [&settlement.net, &settlement.logged, &settlement.expected]
            .map(|amounts| amounts.as_ref().map(|amounts| amounts[seat]));
        let net = logged.or(by_rules)?;
        // If there was no all-in, or the seat folded, its expected result is its actual result.
        let expected = match expected {
            _ if hand.seats[seat].folded || all_in_at(hand).is_none() => Some(net),
            Some(_) if settlement.expected == settlement.net => Some(net),
            expected => expected,
        };
        Some(SeatResult { net, expected, big_blind: hand.big_blind })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Account {
    hands: u64,
    /// The hands with no result. It is negative if a complete hand replaced a truncated copy in another account.
    unsettled: i128,
    no_expectation: u64,
    /// The hands whose big blind is known.
    with_blinds: u64,
    /// The sum of the results, in millionths.
    net: i128,
    expected: i128,
    /// The sum of the results in [`PARTS`] of a big blind, and the sum of their squares.
    blinds: [i128; 2],
}

impl Account {
    fn of(SeatResult { net, expected, big_blind }: SeatResult) -> Account {
        let parts = (i128::from(net.0) * PARTS).checked_div(big_blind.0.into());
        Account {
            hands: 1,
            unsettled: 0,
            no_expectation: expected.is_none().into(),
            with_blinds: parts.is_some().into(),
            net: net.0.into(),
            expected: expected.unwrap_or(net).0.into(),
            blinds: parts.map_or([0; 2], |parts| [parts, parts.saturating_mul(parts)]),
        }
    }

    fn add(&mut self, other: &Account) {
        let counts = [&mut self.hands, &mut self.no_expectation, &mut self.with_blinds];
        let theirs = [other.hands, other.no_expectation, other.with_blinds];
        counts.into_iter().zip(theirs).for_each(|(ours, theirs)| *ours = ours.saturating_add(theirs));
        let sums =
            [&mut self.unsettled, &mut self.net, &mut self.expected].into_iter().chain(&mut self.blinds);
        let theirs = [other.unsettled, other.net, other.expected].into_iter().chain(other.blinds);
        sums.zip(theirs).for_each(|(ours, theirs)| *ours = ours.saturating_add(theirs));
    }
}

/// The sums from which players' results are worked out. Its serialised form is for passing between machines
/// that run the same release, not for keeping.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Accounts {
    /// The totals of all the hands that were read.
    pub totals: Settled,
    expects: bool,
    /// The accounts by currency, and then by player.
    accounts: HashMap<Box<str>, HashMap<Box<str>, Account>>,
}

/// Calls `change` on the value for `key`, inserting a default if there is none. It looks the key up first, so that the
/// key is allocated only on insertion.
fn with_entry<V: Default>(map: &mut HashMap<Box<str>, V>, key: &str, change: impl FnOnce(&mut V)) {
    match map.get_mut(key) {
        Some(value) => change(value),
        None => change(map.entry(key.into()).or_default()),
    }
}

impl Accounts {
    pub(super) fn new(expects: bool) -> Accounts {
        Accounts { expects, ..Accounts::default() }
    }

    /// Counts one of a player's hands. If `entry` is `None`, the hand counts as unsettled.
    pub(super) fn enter(
        &mut self,
        player: &str,
        currency: &str,
        entry: Option<SeatResult>,
        copy_status: CopyStatus,
    ) {
        let mut more = entry.map_or(Account { unsettled: 1, ..Account::default() }, Account::of);
        more.unsettled -= i128::from(copy_status == CopyStatus::Completion);
        with_entry(&mut self.accounts, currency, |players| {
            with_entry(players, player, |account| account.add(&more))
        });
    }

    /// Adds the accounts of other files.
    pub fn join(&mut self, other: Accounts) {
        self.totals.add(other.totals);
        self.expects |= other.expects;
        for (currency, players) in other.accounts {
            let ours = self.accounts.entry(currency).or_default();
            players.into_iter().for_each(|(player, account)| ours.entry(player).or_default().add(&account));
        }
    }

    /// Returns each player's results in each currency, the most hands first. Fails if a sum overflows an [`Amount`].
    pub fn players(&self) -> Result<Vec<PlayerResult>, FileError> {
        let accounts = self.accounts.iter().flat_map(|(currency, players)| {
            players.iter().map(move |(player, account)| (player, currency, account))
        });
        let ordered =
            accounts.sorted_by_key(|&(player, currency, account)| (Reverse(account.hands), player, currency));
        // Cache the t quantile by hand count: it is slow to compute, and many players have the same count.
        let mut quantiles = HashMap::new();
        let results = ordered.map(|(player, currency, account)| {
            let amount = |sum: i128| {
                sum.try_into()
                    .map(Amount)
                    .or(Err(FileError::impossible("a player's total is over 9 × 10^12")))
            };
            let (hands, [sum, squares]) = (account.with_blinds as f64, account.blinds.map(|sum| sum as f64));
            let mean = (hands > 0.0).then(|| sum / hands);
            let quantile =
                || StudentsT::new(0.0, 1.0, (hands - 1.0).min(1e6)).ok().map(|law| law.inverse_cdf(0.975));
            let error = ((squares - sum * sum / hands).max(0.0) / (hands - 1.0) / hands).sqrt();
            let margin = quantiles
                .entry(account.with_blinds)
                .or_insert_with(quantile)
                .map(|quantile| quantile * error);
            let per_100 = |parts: f64| 100.0 * parts / PARTS as f64;
            Ok(PlayerResult {
                player: player.to_string(),
                currency: if_any(currency).map(str::to_owned),
                hands: account.hands,
                net: amount(account.net)?,
                bb_per_100: mean.map(per_100),
                low: mean.zip(margin).map(|(mean, margin)| per_100(mean - margin)),
                high: mean.zip(margin).map(|(mean, margin)| per_100(mean + margin)),
                expected: self.expects.then(|| amount(account.expected)).transpose()?,
                unsettled: account.unsettled.max(0) as u64,
                no_expectation: self.expects.then_some(account.no_expectation),
            })
        });
        results.collect()
    }
}
