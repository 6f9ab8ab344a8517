//! Computes each seat's equity in one pot while cards are still to come.

use croupier_core::cards::Hand;
use croupier_core::cards::sizes::{BOARD, SEATS};
use croupier_core::game::{Choice, Game, Showdown};

use crate::dealing::Effort;
use crate::equity::Matchup;
use crate::ranges::HandRange;
use crate::run::Run;

/// The sample size. With this many deals, an error of 0.1% of the pot is at least 4.5 standard errors.
const SAMPLED_DEALS: u64 = 5_000_000;

/// Returns the share of the pot that each of `holes` can expect, or `None` if the deck has too few cards left. The
/// result is exact unless that would be slow, in which case it is sampled with a seed derived from the cards.
pub fn shares(game: Game, holes: &[Hand], board: Hand, dead: Hand, run: &Run) -> Option<Vec<f64>> {
    let has_board = game.whole_board(game.usual_hole(0)) == BOARD.most;
    let suits_matchup = SEATS.allows(holes.len()) && (board.is_empty() || BOARD.allows(board.len()));
    let is_tiny = board.len() >= BOARD.fewest && game.choice() == Choice::Strongest;
    if has_board && (is_tiny || !suits_matchup) {
        return on_every_board(game, holes, board, dead);
    }
    let ranges = holes.iter().map(|&hole| HandRange::of_hand(hole));
    let matchup = Matchup::new(game.rules(), ranges).game(game).board(board).dead(dead).run(run);
    let seed = holes.iter().fold(dead.mask(), |seed, hole| seed.rotate_left(7) ^ hole.mask());
    let equity = matchup.equity(Effort { exact: None, deals: Some(SAMPLED_DEALS) }, seed);
    Some(equity.ok()?.seats.iter().map(|seat| seat.equity).collect())
}

/// Computes the shares by enumerating every board. This covers what `Matchup` does not accept (more than ten seats, or
/// a one-card board), and the cases with so few cards to come that setting up a `Matchup` would take longer.
fn on_every_board(game: Game, holes: &[Hand], board: Hand, dead: Hand) -> Option<Vec<f64>> {
    fn deal(board: Hand, mut left: Hand, play: &mut impl FnMut(Hand)) {
        if board.len() == BOARD.most {
            return play(board);
        }
        for card in left.iter() {
            left = left - card.into();
            deal(board | card.into(), left, play);
        }
    }
    let left = holes.iter().fold(game.rules().deck().cards() - board - dead, |left, &hole| left - hole);
    let (mut sums, mut boards) = (vec![0.0; holes.len()], 0u32);
    deal(board, left, &mut |board| {
        let lows = game.is_hi_lo().then(|| holes.iter().map(|&hole| game.low_valid(hole, board)));
        let showdown = Showdown::of_scores(holes.iter().map(|&hole| game.score_valid(hole, board)), lows);
        sums.iter_mut().zip(showdown.shares()).for_each(|(sum, share)| *sum += share);
        boards += 1;
    });
    (boards > 0).then(|| sums.into_iter().map(|sum| sum / f64::from(boards)).collect())
}
