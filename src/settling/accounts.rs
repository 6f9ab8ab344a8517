//! Totals the results by player and other groups. All sums are integers, so the order of addition does not matter.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::expectation::all_in_at;
use super::play::{self, Play};
use super::records::if_any;
use super::settlement::Settlement;
use super::settler::HandInContext;
use super::{By, PlayerResult, Settled, variance};
use crate::formats::histories::{Amount, CopyStatus, History};
use crate::input::FileError;

/// The fixed-point scale of results in big blinds: the number of units in one big blind.
const PARTS: i128 = 1_000_000;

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

/// The sums of one group of hands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Account {
    hands: u64,
    /// The hands with no result. It is negative if a complete hand replaced a truncated copy in another account.
    unsettled: i128,
    no_expectation: u64,
    /// The hands whose big blind is known.
    with_blinds: u64,
    all_ins: u64,
    /// How often the player did each thing, and how often they could have: VPIP, PFR, 3-bet and going to showdown.
    habits: [[u64; 2]; 4],
    /// The sum of the results, in millionths.
    net: i128,
    expected: i128,
    /// The sum of the all-ins' variances, in squared millionths.
    variance: i128,
    /// The sum of the results in [`PARTS`] of a big blind, and the sum of their squares.
    blinds: [i128; 2],
}

impl Account {
    fn of(result: Option<SeatResult>) -> Account {
        let Some(SeatResult { net, expected, big_blind }) = result else {
            return Account { unsettled: 1, ..Account::default() };
        };
        let parts = (i128::from(net.0) * PARTS).checked_div(big_blind.0.into());
        Account {
            hands: 1,
            no_expectation: expected.is_none().into(),
            with_blinds: parts.is_some().into(),
            net: net.0.into(),
            expected: expected.unwrap_or(net).0.into(),
            blinds: parts.map_or([0; 2], |parts| [parts, parts.saturating_mul(parts)]),
            ..Account::default()
        }
    }

    fn add(&mut self, other: &Account) {
        let counts = [&mut self.hands, &mut self.no_expectation, &mut self.with_blinds, &mut self.all_ins];
        let theirs = [other.hands, other.no_expectation, other.with_blinds, other.all_ins];
        let pairs = counts.into_iter().zip(theirs);
        let pairs =
            pairs.chain(self.habits.as_flattened_mut().iter_mut().zip(other.habits.into_iter().flatten()));
        pairs.for_each(|(ours, theirs)| *ours = ours.saturating_add(theirs));
        let sums = [&mut self.unsettled, &mut self.net, &mut self.expected, &mut self.variance];
        let theirs =
            [other.unsettled, other.net, other.expected, other.variance].into_iter().chain(other.blinds);
        sums.into_iter()
            .chain(&mut self.blinds)
            .zip(theirs)
            .for_each(|(ours, theirs)| *ours = ours.saturating_add(theirs));
    }
}

fn habits(play: Play) -> [[u64; 2]; 4] {
    [
        [play.vpip, play.could_vpip],
        [play.pfr, play.could_pfr],
        [play.three_bet, play.could_three_bet],
        [play.showdown, play.saw_flop],
    ]
    .map(|pair| pair.map(u64::from))
}

/// What keeps accounts apart, besides the player: the currency, tournament, stakes, day and position. Each is empty if
/// the hand has none, or the results are not grouped by it.
type Conditions = [String; 5];

/// The sums from which players' results are worked out. Its serialised form is for passing between machines
/// that run the same release, not for keeping.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Accounts {
    /// The totals of all the hands that were read.
    pub totals: Settled,
    /// The number of seats that were left out of results by player, because their logs give them no name of their own.
    pub anonymous: u64,
    expects: bool,
    accounts: FxHashMap<Conditions, HashMap<Box<str>, Account>>,
}

impl Accounts {
    pub(super) fn new(expects: bool) -> Accounts {
        Accounts { expects, ..Accounts::default() }
    }

    /// Counts some seats of a hand.
    pub(super) fn enter(
        &mut self,
        settled: HandInContext<'_>,
        seats: impl Iterator<Item = usize>,
        groups: &[By],
    ) {
        let HandInContext { hand, settlement, copy_status, .. } = settled;
        let text = |group, text: &dyn Fn() -> Option<String>| {
            groups.contains(&group).then(text).flatten().unwrap_or_default()
        };
        let (stakes, day) =
            (text(By::Stakes, &|| hand.stakes()), text(By::Day, &|| Some(hand.time()?.date.to_string())));
        let mut conditions = [hand.currency.clone(), hand.tournament.clone(), stakes, day, String::new()];
        let positions = groups.contains(&By::Position).then(|| hand.positions()).flatten();
        let (plays, variances) = (play::of(hand), OnceCell::new());
        for seat in seats {
            let (player, is_by_player) = (&hand.seats[seat], groups.contains(&By::Player));
            if is_by_player && player.is_anonymous {
                self.anonymous += 1;
                continue;
            }
            let mut more = Account::of(SeatResult::of(hand, settlement, seat));
            more.unsettled -= i128::from(copy_status == CopyStatus::Completion);
            if hand.unfinished.is_none() && !hand.is_cancelled {
                more.habits = habits(plays[seat]);
            }
            if settlement.expected.is_some()
                && !player.folded
                && player.cash_out.is_none()
                && let Some(variances) = variances.get_or_init(|| variance::of_all_in(hand, settlement.fees))
            {
                (more.all_ins, more.variance) = (1, variances[seat] as i128);
            }
            positions.as_ref().map_or("", |positions| positions[seat]).clone_into(&mut conditions[4]);
            // Keys are looked up first, so that they are copied only when they are new.
            let players = match self.accounts.get_mut(&conditions) {
                Some(players) => players,
                None => self.accounts.entry(conditions.clone()).or_default(),
            };
            let name = if is_by_player { hand.name(seat) } else { "" };
            match players.get_mut(name) {
                Some(account) => account.add(&more),
                None => drop(players.insert(name.into(), more)),
            }
        }
    }

    /// Adds the accounts of other files.
    pub fn join(&mut self, other: Accounts) {
        self.totals.add(other.totals);
        (self.expects, self.anonymous) = (self.expects | other.expects, self.anonymous + other.anonymous);
        for (conditions, players) in other.accounts {
            let ours = self.accounts.entry(conditions).or_default();
            players.into_iter().for_each(|(player, account)| ours.entry(player).or_default().add(&account));
        }
    }

    /// Returns the results of each group, the most hands first. Fails if a sum overflows an [`Amount`].
    pub fn players(&self) -> Result<Vec<PlayerResult>, FileError> {
        let accounts = self.accounts.iter().flat_map(|(conditions, players)| {
            players.iter().map(move |(player, account)| (player, conditions, account))
        });
        let ordered = accounts
            .sorted_by_key(|&(player, conditions, account)| (Reverse(account.hands), player, conditions));
        // Cache the t quantile by hand count: it is slow to compute, and many players have the same count.
        let mut quantiles = HashMap::new();
        let results = ordered.map(|(player, conditions, account)| {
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
            let [currency, tournament, stakes, day, position] =
                conditions.each_ref().map(|text| if_any(text).map(str::to_owned));
            let [vpip, pfr, three_bet, went_to_showdown] =
                account.habits.map(|[times, chances]| (chances > 0).then(|| times as f64 / chances as f64));
            let gain = account.net.saturating_sub(account.expected) as f64;
            Ok(PlayerResult {
                player: player.to_string(),
                currency,
                hands: account.hands,
                net: amount(account.net)?,
                bb_per_100: mean.map(per_100),
                low: mean.zip(margin).map(|(mean, margin)| per_100(mean - margin)),
                high: mean.zip(margin).map(|(mean, margin)| per_100(mean + margin)),
                expected: self.expects.then(|| amount(account.expected)).transpose()?,
                unsettled: account.unsettled.max(0) as u64,
                no_expectation: self.expects.then_some(account.no_expectation),
                tournament,
                position,
                stakes,
                day,
                vpip,
                pfr,
                three_bet,
                went_to_showdown,
                all_ins: self.expects.then_some(account.all_ins),
                luck: (account.variance > 0).then(|| gain / (account.variance as f64).sqrt()),
            })
        });
        results.collect()
    }
}
