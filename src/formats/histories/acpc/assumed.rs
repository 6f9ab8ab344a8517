//! Infers the blinds from what the losers of a log's first hands paid.

use itertools::Itertools;

use super::super::{Amount, History, Seat};
use super::{AcpcGame, each_hand};

/// Placeholder blinds. They are far below one chip and far apart, so the total that a seat put in shows which
/// blind it paid and how many times.
const SMALL_PROBE: Amount = Amount(1);
const BIG_PROBE: Amount = Amount(1000);

/// How many of a log's first hands fit the assumed game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    All,
    /// Most hands fit. The others may simply have wrong payoffs.
    Most,
    /// So few hands fit that the assumed game cannot be trusted for any hand.
    None,
}

/// Returns whether a seat is inferred to have folded, although its payoff is not the loss of what it put in.
pub fn has_wrong_fold(hand: &History) -> bool {
    let has_payoffs = hand.seats.iter().any(|seat| seat.stated != Amount::ZERO);
    has_payoffs && hand.seats.iter().any(|seat| seat.folded && seat.stated != -seat.bet)
}

/// Returns the competition's game with blinds inferred from `head`, and how well the log fits that game.
pub fn game(head: &[u8]) -> (AcpcGame, Fit) {
    let (mut smalls, mut bigs, mut least_raise) = (Vec::new(), Vec::new(), None);
    each_hand(head, &AcpcGame::competition(SMALL_PROBE, BIG_PROBE, true), |hand| {
        for Seat { bet, stated, .. } in &hand.seats {
            match *bet {
                _ if *bet >= Amount::ONE => least_raise = least_raise.into_iter().chain([*bet]).min(),
                _ if *stated >= Amount::ZERO => {}
                SMALL_PROBE => smalls.push(-*stated),
                _ if *bet >= BIG_PROBE => bigs.push(Amount(-stated.0 / (bet.0 / BIG_PROBE.0))),
                _ => {}
            }
        }
    });
    // The most common value wins, which outvotes a few wrong payoffs. If there are no votes, the blinds do not
    // affect these hands.
    let commonest = |votes: Vec<Amount>| {
        votes.into_iter().counts().into_iter().max_by_key(|&(blind, count)| (count, blind))
    };
    let [small, big] = [smalls, bigs].map(|votes| commonest(votes).map(|(blind, _)| blind));
    let usual = least_raise
        .map_or(Amount(10 * Amount::ONE.0), |raise| Amount((raise.0 / 2).min(100 * Amount::ONE.0)));
    let big = big.or(small.map(|small| small + small)).unwrap_or(usual);
    // Only a no-limit log writes the size of a raise.
    let game = AcpcGame::competition(small.unwrap_or(Amount(big.0 / 2)).min(big), big, least_raise.is_none());

    let (mut hands, mut misfits) = (0, 0);
    each_hand(head, &game, |hand| {
        // With equal stacks, a seat that folds or loses at all loses exactly what it put in. A fractional
        // payoff is exempt, because it may be an expected value.
        let is_off = |seat: &Seat| {
            (seat.folded || seat.stated < Amount::ZERO && seat.stated.0 % Amount::ONE.0 == 0)
                && seat.stated != -seat.bet
        };
        (hands, misfits) =
            (hands + 1, misfits + usize::from(hand.impossible.is_some() || hand.seats.iter().any(is_off)));
    });
    let fit = match misfits {
        0 => Fit::All,
        5.. if 10 * misfits >= hands => Fit::None,
        _ => Fit::Most,
    };
    (game, fit)
}
