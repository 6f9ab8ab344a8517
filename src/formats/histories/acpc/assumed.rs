//! Working out the blinds from what the losers of a log's first hands paid.

use itertools::Itertools;

use super::super::{Amount, History, Seat};
use super::{AcpcGame, each_hand};

/// Blinds so far below one chip, and so far apart, that what a seat put in shows which it paid and how many times.
const SMALL_PROBE: Amount = Amount(1);
const BIG_PROBE: Amount = Amount(1000);

/// Which of a log's first hands fit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    All,
    /// The others may just be paid wrongly.
    Most,
    /// So few that no hand can be trusted to this game.
    None,
}

/// Whether a seat is taken to have folded, but the log does not have it lose what it put in.
pub fn has_wrong_fold(hand: &History) -> bool {
    let has_payoffs = hand.seats.iter().any(|seat| seat.stated != Amount::ZERO);
    has_payoffs && hand.seats.iter().any(|seat| seat.folded && seat.stated != -seat.bet)
}

/// The competition's game with the log's own blinds, and how well the log fits that.
pub fn game(head: &[u8]) -> (AcpcGame, Fit) {
    let (mut smalls, mut bigs, mut least_raise) = (Vec::new(), Vec::new(), None);
    each_hand(head, &AcpcGame::competition(SMALL_PROBE, BIG_PROBE), |hand| {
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
    // A few hands that are paid wrongly are outvoted. With no evidence, the blinds do not matter to these hands.
    let commonest = |votes: Vec<Amount>| {
        votes.into_iter().counts().into_iter().max_by_key(|&(blind, count)| (count, blind))
    };
    let [small, big] = [smalls, bigs].map(|votes| commonest(votes).map(|(blind, _)| blind));
    let usual = least_raise
        .map_or(Amount(10 * Amount::ONE.0), |raise| Amount((raise.0 / 2).min(100 * Amount::ONE.0)));
    let big = big.or(small.map(|small| small + small)).unwrap_or(usual);
    let game = AcpcGame::competition(small.unwrap_or(Amount(big.0 / 2)).min(big), big);

    let (mut hands, mut misfits) = (0, 0);
    each_hand(head, &game, |hand| {
        // With equal stacks, whoever folds or loses at all loses just what they put in. A fraction may be an expectation.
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
