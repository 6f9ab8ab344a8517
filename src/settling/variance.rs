//! Measures how far the cards could have moved each seat's result in an all-in.

use arrayvec::ArrayVec;
use croupier_core::cards::{Card, Hand};
use croupier_core::game::Showdown;
use croupier_core::random::{Draws, Purpose, Words};
use itertools::Itertools;

use super::expectation::{all_in_at, first_cards};
use super::ledger::{Ledger, chips};
use crate::formats::histories::{Amount, History, MOST_SEATS};

/// The number of seeded run-outs, where there are too many to count. It gives a variance to about 1%.
const SAMPLED: usize = 20_000;

/// Returns the variance of what each seat takes, in squared millionths, over the cards that could have come after the
/// betting ended. Returns `None` if there was no all-in. The cards of every seat in it must be known.
pub fn of_all_in(hand: &History, fees: Amount) -> Option<ArrayVec<f64, MOST_SEATS>> {
    let ledger = Ledger::after_mucks(hand, &[]).ok().filter(Ledger::is_all_in)?;
    let (game, (board, hole)) = (hand.game?, all_in_at(hand)?);
    let whole_hole = game.usual_hole(if game.is_stud() { hand.board_size() } else { 0 });
    let (game, pots) =
        (game.fitted(whole_hole, game.whole_board(whole_hole)).ok()?, ledger.pots.less_fee(chips(fees)));

    let holes = hand.seats.iter().map(|seat| first_cards(&seat.hole, hole)).collect_vec();
    let mut boards = hand.boards.iter().map(|cards| first_cards(cards, board)).collect_vec();
    boards.resize(boards.len().max(1), Hand::EMPTY);
    let mut left = holes
        .iter()
        .chain(&boards)
        .fold(game.rules().deck().cards(), |left, &out| left - out)
        .iter()
        .collect_vec();
    let still_in = hand.seats.iter().positions(|seat| !seat.folded).collect_vec();
    let (per_seat, per_board) =
        (whole_hole.saturating_sub(hole), game.whole_board(whole_hole).saturating_sub(board));
    let needed =
        Some(per_seat * still_in.len() + per_board * boards.len()).filter(|&needed| needed <= left.len())?;

    let (mut sums, mut count, mut dealt) = ([[0.0; 2]; MOST_SEATS], 0.0, holes.clone());
    let mut play = |cards: &[Card]| {
        let mut cards = cards.iter().copied();
        still_in.iter().for_each(|&seat| dealt[seat] = holes[seat] | cards.by_ref().take(per_seat).collect());
        let mut takings = [0.0; MOST_SEATS];
        for &board in &boards {
            let board = board | cards.by_ref().take(per_board).collect();
            for pot in pots.iter().filter(|pot| pot.is_contested()) {
                let lows =
                    game.is_hi_lo().then(|| pot.seats().map(|seat| game.low_valid(dealt[seat], board)));
                let showdown =
                    Showdown::of_scores(pot.seats().map(|seat| game.score_valid(dealt[seat], board)), lows);
                let part = pot.chips() as f64 / boards.len() as f64;
                pot.seats().zip(showdown.shares()).for_each(|(seat, share)| takings[seat] += share * part);
            }
        }
        for &seat in &still_in {
            sums[seat] = [sums[seat][0] + takings[seat], sums[seat][1] + takings[seat] * takings[seat]];
        }
        count += 1.0;
    };
    if needed <= 2 && needed == per_board {
        left.into_iter().combinations(needed).for_each(|cards| play(&cards));
    } else {
        let mut draws = Draws::new(0, Purpose::Redeal, Hand::from_iter(left.iter().copied()).mask());
        for _ in 0..SAMPLED {
            for place in 0..needed {
                let other = place + draws.below(left.len() - place);
                left.swap(place, other);
            }
            play(&left[..needed]);
        }
    }
    // A seat that is drawing dead, or cannot lose, must get no variance from rounding.
    let variance = |&[sum, squares]: &[f64; 2]| {
        Some(squares / count - (sum / count).powi(2))
            .filter(|&variance| variance > 1e-9 * squares / count)
            .unwrap_or(0.0)
    };
    Some(sums[..hand.seats.len()].iter().map(variance).collect())
}
