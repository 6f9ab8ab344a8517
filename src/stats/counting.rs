//! Counts a dealer's deals one by one or, where possible, by kinds of hand that share a score.

use std::ops::Range;

use croupier_core::cards::{Hand, binomial};
use croupier_core::game::{Choice, Game, Seating};
use croupier_core::kernels::Showdowns;
use croupier_core::ranking::Score;

use super::least_hand::LeastScore;
use super::shard::plays_any_five;
use super::{Shard, odds};
use crate::dealing::{DealError, Dealer, Stock};

/// The most seconds, by estimate, to spend on the first seat's exact probabilities.
const QUICK: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct DealCounter {
    /// The dealer. Its seating must have a definite game, not one that is still to be guessed.
    pub dealer: Dealer,
    pub least: Option<LeastScore>,
}

impl DealCounter {
    pub fn count(&self, numbers: Range<u64>) -> Result<Shard, DealError> {
        let (dealer, floor) = (&self.dealer, self.least.map(|least| least.score));
        dealer.run.check()?;
        if dealer.is_every_deal() && numbers == (0..dealer.count()) && self.goes_by_kinds() {
            return Ok(self.count_kinds());
        }
        let mut total = Shard::default();
        dealer.tally(
            numbers,
            |batch, (shard, showdowns): &mut (Shard, Showdowns)| shard.count(batch, floor, showdowns),
            |(shard, _)| total.add(&shard),
        )?;
        Ok(total)
    }

    fn goes_by_kinds(&self) -> bool {
        self.dealer.seating.seats == 1 && plays_any_five(self.dealer.seating)
    }

    fn count_kinds(&self) -> Shard {
        let (Dealer { seating, stock, .. }, mut shard) = (&self.dealer, Shard::default());
        let (rules, cards) = (seating.game.rules(), seating.cards());
        let (known, deals) = (stock.known(0..cards), self.dealer.count());
        // Each hand counts for as many deals as there are ways to split it between the seat and the board.
        let partings = deals / binomial(stock.left.len(), cards - known.len());
        for (score, hands) in odds::scores(rules, cards, known, stock.left) {
            let deals_if = |is_counted: bool| u64::from(is_counted) * hands * partings;
            shard.first[score.category() as usize] += deals_if(true);
            shard.royal_flushes += deals_if(score == Score::royal_flush(rules));
            shard.reaching[0] += deals_if(self.least.is_some_and(|least| score >= least.score));
        }
        Shard { deals, ..shard }
    }

    /// Estimates the seconds that all the deals would take on one thread. The estimate is the same on every machine, so
    /// that the results are too. The constants are nanoseconds, measured with AVX2.
    pub fn seconds(&self) -> f64 {
        let Seating { game, seats, hole, board, .. } = self.dealer.seating;
        let fives = match game.choice() {
            _ if self.goes_by_kinds() => return 0.0,
            Choice::Strongest | Choice::Lowest => 0,
            Choice::AnyFive => binomial(hole + board, 5),
            Choice::TwoAndThree => binomial(hole, 2) * binomial(board, 3),
        };
        let seat = if game.is_hi_lo() { 4.0 } else { 2.0 } + 0.5 * fives as f64;
        self.dealer.count() as f64 * (1.0 + seats as f64 * seat) * 1e-9
    }

    /// Counts every deal to the first seat alone, or returns `None` if that is slow or a seat has a range. The other
    /// seats' known cards are treated as dead, and their unknown cards as still in the deck.
    pub fn first_seat_exactly(&self) -> Result<Option<Shard>, DealError> {
        let (Seating { game, hole, board, .. }, stock) = (self.dealer.seating, &self.dealer.stock);
        if stock.ranges.is_some() {
            return Ok(None);
        }
        let row = [&stock.row[..hole], &stock.row[self.dealer.seating.board_places()]].concat();
        let others: Hand = stock.known(hole..self.dealer.seating.board_places().start);
        let stock = Stock::new(game.rules().deck(), row, stock.dead | others)?;
        // Only the high hand is needed, and dropping the low allows counting by kinds of hand.
        let game =
            if game.choice() == Choice::TwoAndThree { game } else { Game::OWN_CARDS.ranked_by(game.rules()) };
        let seating = Seating::new_unchecked(game, 1, hole, board);
        let dealer = Dealer::every_deal(seating, stock)?.run(&self.dealer.run.unwatched());
        let alone = DealCounter { dealer, least: self.least };
        (alone.seconds() <= QUICK).then(|| alone.count(0..alone.dealer.count())).transpose()
    }
}
