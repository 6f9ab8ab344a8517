//! Answers questions about the cards that a seat cannot see: the nuts, equity, hand strength and hand potential.
//!
//! Every answer is counted in integers and divided once, so it is correctly rounded and the same on every processor.

mod draws;
mod equity;
mod potential;
mod scorer;

use croupier_core::cards::Hand;
use croupier_core::game::{Choice, Game};
use croupier_core::kernels::VectorLevel;
use croupier_core::kernels::score::Scores;
use croupier_core::ranking::tables::count;
use croupier_core::ranking::{Rules, Score};
use draws::Draws;
use scorer::{DrawScorer, values};

use super::masks::EVERY_SUIT;

const BOARD: usize = croupier_core::cards::sizes::BOARD.most;
/// A number of suited cards that no draw has.
const NEVER: usize = 3;

/// Reusable buffers for one thread. Every board must have three to five cards.
pub struct Unseen {
    game: Game,
    live: Hand,
    level: VectorLevel,
    scorer: DrawScorer,
    runouts: Draws,
    opponents: Draws,
    opponent_scores: Scores,
    seat_scores: Vec<Scores>,
}

impl Unseen {
    /// `game` must be hold'em or a form of Omaha. `live` is its deck without the dead cards.
    pub fn new(game: Game, live: Hand, level: VectorLevel) -> Unseen {
        Unseen {
            game,
            live,
            level,
            scorer: DrawScorer::new(game, level),
            runouts: Draws::new(),
            opponents: Draws::new(),
            opponent_scores: Scores::default(),
            seat_scores: vec![Scores::default()],
        }
    }

    /// Returns true if no two unseen cards make a better high hand on `board` than `own`, which `hole` makes.
    pub fn is_nuts(&mut self, own: Score, hole: Hand, board: Hand) -> bool {
        let left = self.live - hole - board;
        let ranks = board.suits().into_iter().fold(0, |all, ranks| all | ranks);
        let of_board_ranks = Hand::from_mask(u64::from(ranks) * EVERY_SUIT).unwrap_or_default();
        // Two cards that match the board's top ranks beat most hands, which saves listing the others.
        let mut matching = (left & of_board_ranks).iter();
        if let (Some(first), Some(second)) = (matching.next(), matching.next())
            && self.game.score_valid(Hand::from(first) | second.into(), board) > own
        {
            return false;
        }
        self.standing(own.into(), left, board).behind == 0
    }

    /// Returns Billings's hand strength in hold'em: how often `hole` is ahead of two unseen cards, with a tie as half.
    pub fn strength(&mut self, hole: Hand, board: Hand) -> f64 {
        let own = self.game.score_valid(hole, board);
        let standing = self.standing(own.into(), self.live - hole - board, board);
        ratio(standing.points().into(), (2 * standing.all).into())
    }

    /// Compares the score `own` with every two cards of `left` on `board`.
    fn standing(&mut self, own: u32, left: Hand, board: Hand) -> Lead {
        let needs = board.suits().map(|ranks| match self.game.choice() {
            _ if self.game.rules() == Rules::AceToFive => NEVER,
            Choice::TwoAndThree if count(ranks) >= 3 => 2,
            _ => BOARD - count(ranks) as usize,
        });
        let Unseen { level, scorer, opponents, opponent_scores: scores, .. } = self;
        let mut standing = Lead::default();
        opponents.each_group(left, 2, needs, |opponents| {
            scorer.load(opponents, board);
            scorer.score_opponents(&[], scores);
            standing = level.accelerate(
                #[inline(always)]
                || standing.with(own, &opponents.ways[..opponents.rows], values(scores)),
            );
        });
        standing
    }

    /// Returns how many cards of each suit a run-out needs to allow a flush, if no seat holds more than `held` of it.
    fn runout_needs(&self, held: [u32; 4], board: Hand) -> [usize; 4] {
        std::array::from_fn(|suit| match self.game.choice() {
            _ if self.game.rules() == Rules::AceToFive => NEVER,
            Choice::TwoAndThree if held[suit] < 2 => NEVER,
            _ => BOARD.saturating_sub((held[suit].min(2) + count(board.suits()[suit])) as usize),
        })
    }
}

/// The numbers of opposing hands that a hand is ahead of, behind, and compared with.
#[derive(Clone, Copy, Default)]
struct Lead {
    ahead: u32,
    behind: u32,
    all: u32,
}

impl Lead {
    /// Adds `ways` opponents with each of `scores`. The sums wrap because overflow checks prevent vectorization.
    #[inline(always)]
    fn with(self, own: u32, ways: &[u8], scores: &[u32]) -> Lead {
        ways.iter().zip(scores).fold(self, |sum, (&ways, &score)| Lead {
            ahead: sum.ahead.wrapping_add(if own > score { ways.into() } else { 0 }),
            behind: sum.behind.wrapping_add(if own < score { ways.into() } else { 0 }),
            all: sum.all.wrapping_add(ways.into()),
        })
    }

    /// Returns two points for each hand that is beaten, and one for each that ties.
    fn points(self) -> u32 {
        self.all + self.ahead - self.behind
    }
}

/// Divides two counts below 2^53, and returns 0 if there was nothing to count.
fn ratio(part: u64, whole: u64) -> f64 {
    if whole == 0 { 0.0 } else { part as f64 / whole as f64 }
}
