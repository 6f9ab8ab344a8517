//! Works out a hand's result by the rules, and whether its log agrees.

use croupier_core::game::Game;
use serde::Serialize;

use super::fees::FeeLimit;
use super::ledger::{Amounts, Ledger, SettleFailure, differs, unsettled};
use super::{betting, single_pot};
use crate::formats::histories::{Amount, History, Seat, Stated};
use crate::run::Run;

/// How a hand compares with its log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// The log pays the right players the right amounts.
    Agrees,
    /// The log pays the wrong players or amounts, breaks the rules of betting, or contains something impossible.
    Differs,
    /// The log states no result.
    NoResult,
    /// The hand is unfinished, a deciding card is not shown, or croupier cannot rank the hands of its game.
    Unsettled,
}

impl Status {
    /// Returns the status's name in CSV and JSON, such as `no_result`.
    pub const fn name(self) -> &'static str {
        match self {
            Status::Agrees => "agrees",
            Status::Differs => "differs",
            Status::NoResult => "no_result",
            Status::Unsettled => "unsettled",
        }
    }
}

/// The user's options for settling each hand.
#[derive(Clone)]
pub struct SettleOptions {
    /// Whether to compute each seat's all-in expected value.
    pub expects: bool,
    pub fee_limit: FeeLimit,
    /// The `Run` through which a long equity calculation can be cancelled.
    pub run: Run,
}

/// The result of settling one hand. Each list has one amount for each seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settlement {
    pub status: Status,
    pub reason: Option<String>,
    pub net: Option<Amounts>,
    pub logged: Option<Amounts>,
    pub expected: Option<Amounts>,
    pub fees: Amount,
    /// The pot before fees, and without an uncalled bet.
    pub pot: Amount,
}

impl Settlement {
    #[inline]
    pub fn of(hand: &History, terms: &SettleOptions) -> Settlement {
        let mut settlement = Settlement::of_payments(hand, terms);
        if settlement.status != Status::Differs
            && hand.unfinished.is_none()
            && !hand.is_cancelled
            && let Err(ruling) = betting::judge(hand, settlement.net.is_some())
        {
            (settlement.status, settlement.reason) = (Status::Differs, Some(ruling));
        }
        settlement
    }

    #[inline]
    fn of_payments(hand: &History, terms: &SettleOptions) -> Settlement {
        let mut net = Amounts::new();
        let Some(pot) = hand
            .game
            .and_then(|game| single_pot::one_winner(hand, game, terms.expects, terms.fee_limit, &mut net))
        else {
            return Settlement::by_pots(hand, terms);
        };
        let has_result = hand.result != Stated::Nothing;
        let settlement = Settlement {
            status: if has_result { Status::Agrees } else { Status::NoResult },
            reason: None,
            logged: has_result.then(|| net.clone()),
            expected: terms.expects.then(|| net.clone()),
            net: Some(net),
            fees: hand.fees.unwrap_or_default(),
            pot,
        };
        // This makes every test and fuzzer check the fast path against the general one.
        debug_assert_eq!(settlement, Settlement::by_pots(hand, terms));
        settlement
    }

    /// Settles a hand that contradicts an earlier one with the same number. It differs, and adds to no player's result.
    pub fn of_conflict(hand: &History) -> Settlement {
        let reason = format!("an earlier hand of {} has this number, but other cards or chips", hand.site);
        Settlement {
            status: Status::Differs,
            reason: Some(reason),
            fees: Amount::ZERO,
            ..Settlement::blank(hand)
        }
    }

    fn blank(hand: &History) -> Settlement {
        let (fees, pot) = (hand.fees.unwrap_or_default(), hand.called_pot());
        Settlement {
            status: Status::NoResult,
            reason: None,
            net: None,
            logged: None,
            expected: None,
            fees,
            pot,
        }
    }

    fn by_pots(hand: &History, terms: &SettleOptions) -> Settlement {
        let mut settlement = Settlement::blank(hand);
        let outcome =
            if hand.is_cancelled { settlement.cancel(hand, terms) } else { settlement.work_out(hand, terms) };
        if let Err(SettleFailure(status, reason)) = outcome {
            (settlement.status, settlement.reason) = (status, Some(reason));
        }
        settlement
    }

    /// Each seat of a cancelled hand gets its own chips back, whether or not the log says so.
    fn cancel(&mut self, hand: &History, terms: &SettleOptions) -> Result<(), SettleFailure> {
        let keeps_its_own = |seat: &Seat| {
            [Amount::ZERO, seat.put_in()].contains(&(seat.stated + seat.returned))
                && seat.cash_out.is_none()
                && seat.insurance == Amount::ZERO
        };
        if let Some(reason) = hand.impossible.as_ref().or(hand.contradiction.as_ref()) {
            return Err(differs(reason));
        }
        if self.fees > Amount::ZERO || !hand.seats.iter().all(keeps_its_own) {
            return Err(unsettled("the hand was cancelled, but chips changed owner"));
        }
        let nothing: Amounts = hand.seats.iter().map(|_| Amount::ZERO).collect();
        (self.status, self.expected) = (Status::Agrees, terms.expects.then(|| nothing.clone()));
        (self.net, self.logged) = (Some(nothing.clone()), Some(nothing));
        Ok(())
    }

    fn work_out(&mut self, hand: &History, terms: &SettleOptions) -> Result<(), SettleFailure> {
        let ledger = Ledger::new(hand);
        let paid = ledger.as_ref().ok().and_then(Ledger::paid);
        self.logged = match (&ledger, &paid) {
            _ if hand.unfinished.is_some() => None,
            (Ok(ledger), Some(paid)) => Some(ledger.net(paid)),
            _ => (hand.result == Stated::Net).then(|| hand.seats.iter().map(|seat| seat.stated).collect()),
        };
        if let Some(reason) = &hand.impossible {
            return Err(differs(reason));
        }
        if let Some(reason) = hand.unfinished {
            return Err(unsettled(reason));
        }
        let mut ledger = ledger?;
        let (is_contested, is_betting) = (ledger.is_contested(), ledger.is_betting());
        // With one seat left, no hand has to be ranked, and any game will do.
        let game = hand.game.unwrap_or(Game::HOLDEM);
        let shown = match hand.game {
            _ if is_betting => Err(unsettled("the hand stops before the betting is over")),
            None if is_contested => Err(unsettled("the game is not one that croupier ranks")),
            _ => ledger.shown(game),
        };
        // The log of a hand in progress gives the stacks so far, in which nobody has won anything. That is no result.
        let is_unpaid =
            |paid: &Amounts| hand.result == Stated::Net && paid.iter().all(|&paid| paid <= Amount::ZERO);
        let paid = match paid {
            Some(paid) if shown.is_err() && is_unpaid(&paid) => self.logged.take().and(None),
            paid => paid.filter(|_| !is_betting),
        };
        if let Some(paid) = &paid {
            if let Some(seat) = hand.yet_to_answer().filter(|_| is_contested) {
                return Err(differs(format_args!(
                    "{} neither calls the last bet nor folds",
                    hand.name(seat)
                )));
            }
            ledger.find_fee(paid, terms.fee_limit);
            self.fees = ledger.fees;
        }

        let owed = shown.as_ref().ok().map(|shown| ledger.owed(game, shown, paid.as_deref())).transpose()?;
        let comparison = paid.as_ref().map_or(Ok(()), |paid| {
            ledger.check_books(paid, terms.fee_limit)?;
            let settled = owed.as_ref().zip(shown.as_ref().ok());
            settled
                .map_or(Ok(()), |(owed, shown)| ledger.compare(game, shown, owed, paid, terms.fee_limit))?;
            hand.contradiction.as_ref().map_or(Ok(()), |reason| Err(differs(reason)))?;
            settled
                .map_or(Ok(()), |(owed, _)| ledger.check_cash_outs(game, &owed.after_fees, paid, &terms.run))
        });
        // Some of the ACPC's logs pay an all-in its expectation instead of dealing it out.
        let may_be_expectation = hand.result == Stated::Net && (comparison.is_err() || owed.is_none());
        let is_expectation = may_be_expectation
            && paid.as_ref().is_some_and(|paid| ledger.pays_expectation(game, paid, &terms.run));
        // Sites have their own rules for odd chips, or split them, so use whichever valid result the log shows.
        let is_either_way =
            comparison.is_ok() && owed.is_some() && paid.is_some() && self.fees == Amount::ZERO;
        self.net = match (shown, &comparison) {
            _ if is_expectation || is_either_way => self.logged.clone(),
            (Err(halt), Ok(())) => return Err(halt),
            _ => owed.map(|owed| ledger.net(&owed.after_fees)),
        };
        self.expected = self
            .net
            .as_ref()
            .filter(|_| terms.expects)
            .and_then(|net| ledger.expected_net(game, net, &terms.run));
        if paid.is_some() {
            self.status = Status::Agrees;
        }
        if is_expectation { Ok(()) } else { comparison }
    }
}
