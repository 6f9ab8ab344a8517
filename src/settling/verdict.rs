//! What a hand comes to by the rules, and whether its log agrees.

use serde::Serialize;

use super::ledger::{Amounts, Halt, Ledger, differs, unsettled};
use super::shortcut;
use crate::formats::histories::{Amount, History, Stated};
use crate::game::Game;
use crate::run::Run;

/// How a hand compares with its log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// The log pays the right players the right amounts.
    Agrees,
    /// It does not, or it holds something impossible.
    Differs,
    /// The log states no result.
    NoResult,
    /// The hand is unfinished or cancelled, a deciding card is not shown, or the game is not one of ours.
    Unsettled,
}

impl Status {
    /// Its name in CSV and JSON, such as `no_result`.
    pub const fn name(self) -> &'static str {
        match self {
            Status::Agrees => "agrees",
            Status::Differs => "differs",
            Status::NoResult => "no_result",
            Status::Unsettled => "unsettled",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub status: Status,
    pub reason: Option<String>,
    pub net: Option<Amounts>,
    pub logged: Option<Amounts>,
    pub expected: Option<Amounts>,
    pub fees: Amount,
}

impl Verdict {
    /// `game` is the hand's own, perhaps under other rules. With `expecting`, the run that may cancel it, `expected` is worked out too.
    #[inline]
    pub fn of(hand: &History, game: Option<Game>, expecting: Option<&Run>) -> Verdict {
        let mut net = Amounts::new();
        if game.and_then(|game| shortcut::one_winner(hand, game, expecting.is_some(), &mut net)).is_none() {
            return Verdict::by_pots(hand, game, expecting);
        }
        let has_result = hand.result != Stated::Nothing;
        let verdict = Verdict {
            status: if has_result { Status::Agrees } else { Status::NoResult },
            reason: None,
            logged: has_result.then(|| net.clone()),
            expected: expecting.map(|_| net.clone()),
            net: Some(net),
            fees: hand.fees.unwrap_or_default(),
        };
        // So every test and fuzzer holds the shortcut to the long way.
        debug_assert_eq!(verdict, Verdict::by_pots(hand, game, expecting));
        verdict
    }

    fn by_pots(hand: &History, game: Option<Game>, expecting: Option<&Run>) -> Verdict {
        let (status, fees) = (Status::NoResult, hand.fees.unwrap_or_default());
        let mut verdict = Verdict { status, reason: None, net: None, logged: None, expected: None, fees };
        if hand.result == Stated::Net {
            verdict.logged = Some(hand.seats.iter().map(|seat| seat.stated).collect());
        }
        if let Err(Halt(status, reason)) = verdict.work_out(hand, game, expecting) {
            (verdict.status, verdict.reason) = (status, Some(reason));
        }
        verdict
    }

    fn work_out(&mut self, hand: &History, game: Option<Game>, expecting: Option<&Run>) -> Result<(), Halt> {
        let ledger = Ledger::new(hand);
        let paid = ledger.as_ref().ok().and_then(Ledger::paid);
        if let (Ok(ledger), Some(paid)) = (&ledger, &paid) {
            self.logged = Some(ledger.net(paid));
        }
        if let Some(reason) = &hand.impossible {
            return Err(differs(reason));
        }
        if let Some(reason) = hand.unsettled {
            return Err(unsettled(reason));
        }
        let mut ledger = ledger?;
        let game = game.ok_or_else(|| unsettled("the game is not one that croupier ranks"))?;
        let is_contested = ledger.pots.iter().any(|pot| pot.is_contested());
        if is_contested && !hand.has_showdown && !hand.is_street_over() {
            return Err(unsettled("the hand stops before the betting is over"));
        }
        if let Some(seat) = hand.yet_to_answer().filter(|_| is_contested && paid.is_some()) {
            return Err(differs(format_args!("{} neither calls the last bet nor folds", hand.name(seat))));
        }
        if let Some(paid) = &paid {
            ledger.find_fee(paid);
            self.fees = ledger.fees;
        }

        let shown = ledger.shown(game);
        let owed = shown.as_ref().ok().map(|shown| ledger.owed(game, shown)).transpose()?;
        let mut net = owed.as_ref().map(|owed| ledger.net(&owed.after_fees));
        let comparison = match (&paid, &owed, &shown) {
            (Some(paid), Some(owed), Ok(shown)) => ledger.compare(game, shown, owed, paid),
            (Some(paid), ..) => ledger.check_books(paid),
            _ => Ok(()),
        };
        // Some of the ACPC's logs pay an all-in its expectation instead of dealing it out.
        let may_be_expectation = hand.result == Stated::Net && (comparison.is_err() || owed.is_none());
        let is_expectation =
            may_be_expectation && paid.as_ref().is_some_and(|paid| ledger.pays_expectation(game, paid));
        // Chips may be split, or not, and the log has shown which.
        let is_either_way =
            comparison.is_ok() && owed.is_some() && hand.result == Stated::Net && self.fees == Amount::ZERO;
        if is_expectation || is_either_way {
            net.clone_from(&self.logged);
        } else if let (Err(halt), Ok(())) = (shown, &comparison) {
            return Err(halt);
        }
        if let (Some(run), Some(net)) = (expecting, &net) {
            self.expected = ledger.expected_net(game, net, run);
        }
        self.net = net;
        if paid.is_some() {
            self.status = Status::Agrees;
        }
        if is_expectation { Ok(()) } else { comparison }
    }
}
