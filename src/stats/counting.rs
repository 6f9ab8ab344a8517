//! Counts a dealer's deals one by one or, where possible, by kinds of hand that share a score.

use std::ops::Range;

use croupier_core::cards::{Hand, binomial};
use croupier_core::game::{Choice, Game, Seating};
use croupier_core::kernels::Showdowns;
use croupier_core::ranking::Score;

use super::least_hand::LeastScore;
use super::shard::plays_any_five;
use super::{Shard, odds, omaha};
use crate::dealing::{DealError, Dealer, Stock};

/// The most seconds, by estimate, to spend on the first seat's exact probabilities.
const QUICK: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct DealCounter {
    /// The dealer. Its seating must have a definite game, not one that is still to be guessed.
    pub dealer: Dealer,
    pub least: Option<LeastScore>,
}

enum CountMethod {
    OneByOne,
    KindsOfHand,
    KindsOfOmahaBoard,
}

impl DealCounter {
    pub fn count(&self, numbers: Range<u64>) -> Result<Shard, DealError> {
        let (dealer, floor) = (&self.dealer, self.least.map(|least| least.score));
        dealer.run.check()?;
        if dealer.is_every_deal() && numbers == (0..dealer.count()) {
            match self.cheapest_method().0 {
                CountMethod::KindsOfHand => return Ok(self.count_kinds(floor)),
                CountMethod::KindsOfOmahaBoard => return Ok(omaha::count(dealer, floor)?),
                CountMethod::OneByOne => {}
            }
        }
        let mut total = Shard::default();
        dealer.tally(
            numbers,
            |batch, (shard, showdowns): &mut (Shard, Showdowns)| shard.count(batch, floor, showdowns),
            |(shard, _)| total.add(&shard),
        )?;
        Ok(total)
    }

    fn count_kinds(&self, floor: Option<Score>) -> Shard {
        let (Dealer { seating, stock, .. }, mut shard) = (&self.dealer, Shard::default());
        let (rules, cards) = (seating.game.rules(), seating.cards());
        let (known, deals) = (stock.known(0..cards), self.dealer.count());
        // Each hand counts for as many deals as there are ways to split it between the seat and the board.
        let partings = deals / binomial(stock.left.len(), cards - known.len());
        for (score, hands) in odds::scores(rules, cards, known, stock.left) {
            shard.add_alone(rules, floor, score, hands * partings);
        }
        shard
    }

    /// Estimates the seconds that all the deals would take on one thread. The estimate is the same on every machine, so
    /// that the results are too.
    pub fn seconds(&self) -> f64 {
        self.cheapest_method().1
    }

    /// Returns the cheapest way to count every deal, and its seconds. The constants are nanoseconds, measured with AVX2.
    fn cheapest_method(&self) -> (CountMethod, f64) {
        let Seating { game, seats, hole, board, .. } = self.dealer.seating;
        let fives = match game.choice() {
            _ if seats == 1 && plays_any_five(self.dealer.seating) => return (CountMethod::KindsOfHand, 0.0),
            Choice::Strongest | Choice::Lowest => 0,
            Choice::AnyFive => binomial(hole + board, 5),
            Choice::TwoAndThree => binomial(hole, 2) * binomial(board, 3),
        };
        let seat = if game.is_hi_lo() { 4.0 } else { 2.0 } + 0.5 * fives as f64;
        let one_by_one = self.dealer.count() as f64 * (1.0 + seats as f64 * seat) * 1e-9;
        match (seats == 1 && game.choice() == Choice::TwoAndThree).then(|| omaha::seconds(&self.dealer)) {
            Some(by_kinds) if by_kinds < one_by_one => (CountMethod::KindsOfOmahaBoard, by_kinds),
            _ => (CountMethod::OneByOne, one_by_one),
        }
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
