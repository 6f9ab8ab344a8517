//! Results by player. All sums are whole numbers, so their order does not matter.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::Settled;
use super::records::if_any;
use super::verdict::Verdict;
use crate::formats::histories::{Amount, History};
use crate::input::FileError;

/// A result in big blinds is kept in so many parts of one.
const PARTS: i128 = 1_000_000;

/// One player's results in one currency.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerResult {
    /// The name in the logs.
    pub player: String,
    /// A code such as `USD`, or `None` for chips.
    pub currency: Option<String>,
    /// Those that have a result, by the log or by the rules.
    pub hands: u64,
    /// What the player won or lost: by the log, where it has a result.
    pub net: Amount,
    /// Big blinds won in a hundred hands, each hand in its own blinds. `None` if none are known.
    pub bb_per_100: Option<f64>,
    /// The bottom of Student's 95% interval for that, given two hands or more.
    pub low: Option<f64>,
    /// The top of that interval.
    pub high: Option<f64>,
    /// `net`, with each all-in at its [expectation](super::Settler::ev), if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Amount>,
}

/// One seat's result in one hand.
#[derive(Clone, Copy)]
pub struct Entry {
    pub net: Amount,
    pub expected: Amount,
    big_blind: Amount,
}

impl Entry {
    pub fn of(hand: &History, verdict: &Verdict, seat: usize) -> Option<Entry> {
        let [by_rules, logged, expected] = [&verdict.net, &verdict.logged, &verdict.expected]
            .map(|amounts| amounts.as_ref().map(|amounts| amounts[seat]));
        let net = logged.or(by_rules).filter(|_| hand.unsettled.is_none())?;
        let expected = expected.filter(|_| verdict.expected != verdict.net).unwrap_or(net);
        Some(Entry { net, expected, big_blind: hand.big_blind })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Account {
    currency: String,
    hands: u64,
    /// In millionths.
    net: i128,
    expected: i128,
    /// Of the hands whose big blind is known: their number, and the sums of their results in [`PARTS`] and of the squares.
    blinds: [i128; 3],
}

impl Account {
    fn add(&mut self, other: &Account) {
        self.hands = self.hands.saturating_add(other.hands);
        let ours = [&mut self.net, &mut self.expected].into_iter().chain(&mut self.blinds);
        let theirs = [other.net, other.expected].into_iter().chain(other.blinds);
        ours.zip(theirs).for_each(|(ours, theirs)| *ours = ours.saturating_add(theirs));
    }
}

/// The sums from which players' results are worked out. Its serialised form is for passing between machines
/// that run the same release, not for keeping.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Accounts {
    /// Of all the hands that were read.
    pub totals: Settled,
    expects: bool,
    /// An account for each currency.
    players: HashMap<String, Vec<Account>>,
}

impl Accounts {
    pub(super) fn new(expects: bool) -> Accounts {
        Accounts { expects, ..Accounts::default() }
    }

    pub(super) fn enter(&mut self, player: &str, currency: &str, Entry { net, expected, big_blind }: Entry) {
        let parts = (i128::from(net.0) * PARTS).checked_div(big_blind.0.into());
        let blinds = parts.map_or([0; 3], |parts| [1, parts, parts.saturating_mul(parts)]);
        let entry = Account {
            currency: String::new(),
            hands: 1,
            net: net.0.into(),
            expected: expected.0.into(),
            blinds,
        };
        self.add(player, currency, &entry);
    }

    fn add(&mut self, player: &str, currency: &str, more: &Account) {
        // Looked up first, so that a name is copied only once.
        let accounts = match self.players.get_mut(player) {
            Some(accounts) => accounts,
            None => self.players.entry(player.to_owned()).or_default(),
        };
        match accounts.iter_mut().find(|account| account.currency == currency) {
            Some(account) => account.add(more),
            None => {
                accounts.reserve_exact(1);
                accounts.push(Account { currency: currency.to_owned(), ..*more });
            }
        }
    }

    /// Adds those of other files.
    pub fn join(&mut self, other: Accounts) {
        self.totals.add(other.totals);
        self.expects |= other.expects;
        for (player, accounts) in other.players {
            accounts.iter().for_each(|account| self.add(&player, &account.currency, account));
        }
    }

    /// Each player's results in each currency, the most hands first. It fails if a sum is too large for an [`Amount`].
    pub fn players(&self) -> Result<Vec<PlayerResult>, FileError> {
        let accounts = self
            .players
            .iter()
            .flat_map(|(player, accounts)| accounts.iter().map(move |account| (player, account)));
        let ordered =
            accounts.sorted_by_key(|&(player, account)| (Reverse(account.hands), player, &account.currency));
        // Many players have as many hands as one another, and this is slow to find.
        let mut quantiles = HashMap::new();
        let results = ordered.map(|(player, account)| {
            let amount = |sum: i128| {
                sum.try_into()
                    .map(Amount)
                    .or(Err(FileError::impossible("a player's total is over 9 × 10^12")))
            };
            let [hands, sum, squares] = account.blinds.map(|sum| sum as f64);
            let mean = (hands > 0.0).then(|| sum / hands);
            let quantile =
                || StudentsT::new(0.0, 1.0, (hands - 1.0).min(1e6)).ok().map(|law| law.inverse_cdf(0.975));
            let error = ((squares - sum * sum / hands).max(0.0) / (hands - 1.0) / hands).sqrt();
            let margin =
                quantiles.entry(account.blinds[0]).or_insert_with(quantile).map(|quantile| quantile * error);
            let per_100 = |parts: f64| 100.0 * parts / PARTS as f64;
            Ok(PlayerResult {
                player: player.clone(),
                currency: if_any(&account.currency).map(str::to_owned),
                hands: account.hands,
                net: amount(account.net)?,
                bb_per_100: mean.map(per_100),
                low: mean.zip(margin).map(|(mean, margin)| per_100(mean - margin)),
                high: mean.zip(margin).map(|(mean, margin)| per_100(mean + margin)),
                expected: self.expects.then(|| amount(account.expected)).transpose()?,
            })
        });
        results.collect()
    }
}
