//! Computes Billings's hand potential.
//!
//! Give a hand two points against each opponent that it beats, and one against each that it ties. Its positive potential
//! is then the points that it gains by the river, over those that it lacks now. Its negative potential is the points
//! that it loses, over those that it has now.

use croupier_core::cards::{Hand, binomial};

use super::draws::{CAPACITY, Draws};
use super::scorer::values;
use super::{BOARD, Unseen, ratio};

/// The number of rows that the compiler handles at once. Whole blocks spare it a scalar loop at the end.
const BLOCK: usize = 32;

impl Unseen {
    /// Returns the positive and negative potential to the river of a hold'em hand on a flop or a turn. Each is 0 if the
    /// hand is never behind, or never ahead.
    pub fn potential(&mut self, hole: Hand, board: Hand) -> [f64; 2] {
        let (left, to_come) = (self.live - hole - board, BOARD - board.len());
        let own = self.game.score_valid(hole, board).into();
        let (now, needs) = (self.standing(own, left, board), self.runout_needs([2; 4], board));
        let Unseen { level, scorer, runouts, opponents, opponent_scores: theirs, seat_scores, .. } = self;
        let (ours, mut changes) = (&mut seat_scores[0], [0; 2]);
        runouts.each_group(left, to_come, needs, |runouts| {
            scorer.load(runouts, board);
            scorer.seat(runouts, hole).score(*level, runouts.rows, ours);
            opponents.list(left, 2, runouts.suit, 0);
            scorer.load(opponents, board);
            scorer.score_opponents(&[], theirs);
            let field = Field::new(opponents, left, own, values(theirs));
            for row in (0..runouts.rows).filter(|&row| runouts.ways[row] > 0) {
                let runout = [0, 1].map(|card| if card < to_come { runouts.ids[card][row] } else { u8::MAX });
                scorer.score_opponents(&runout[..to_come], theirs);
                let [gained, lost] = level.accelerate(
                    #[inline(always)]
                    || field.changes(runout.map(class), values(ours)[row], values(theirs)),
                );
                changes[0] += u64::from(runouts.ways[row]) * u64::from(gained);
                changes[1] += u64::from(runouts.ways[row]) * u64::from(lost);
            }
        });
        let runouts = binomial(left.len().saturating_sub(2), to_come);
        let [lacked, held] =
            [2 * now.all - now.points(), now.points()].map(|points| 2 * runouts * u64::from(points));
        [ratio(changes[0], lacked), ratio(changes[1], held)]
    }
}

/// Returns a number that two renamed ids share if they stand for interchangeable cards.
#[inline(always)]
fn class(id: u8) -> u8 {
    id >> 2 << 1 | u8::from(id & 3 != 0)
}

#[inline(always)]
fn points(own: u32, theirs: u32) -> u8 {
    u8::from(own > theirs).wrapping_add(u8::from(own >= theirs))
}

/// The opposing hands, in a form from which a run-out's cards can be removed.
struct Field {
    rows: usize,
    /// The class of each row's two cards.
    classes: [[u8; CAPACITY]; 2],
    /// The number of choices for the first card, and then for the second.
    choices: [[u8; CAPACITY]; 2],
    /// 2 if the cards' classes differ, and 1 if not, since then the choices already count each hand in both orders.
    orders: [u8; CAPACITY],
    /// The seat's points against each row before the run-out.
    points: [u8; CAPACITY],
}

impl Field {
    fn new(opponents: &Draws, left: Hand, own: u32, scores: &[u32]) -> Field {
        let mut sizes = [0u8; 32];
        opponents.rename(left).for_each(|id| sizes[usize::from(class(id))] += 1);
        let rows = opponents.rows.next_multiple_of(BLOCK);
        let mut field =
            Field { rows, classes: [[0; _]; _], choices: [[0; _]; _], orders: [0; _], points: [0; _] };
        for (row, &score) in scores.iter().enumerate().take(opponents.rows) {
            let [first, second] = [0, 1].map(|card| class(opponents.ids[card][row]));
            let alike = u8::from(first == second);
            (field.classes[0][row], field.classes[1][row]) = (first, second);
            field.choices[0][row] = sizes[usize::from(first)];
            field.choices[1][row] = sizes[usize::from(second)].wrapping_sub(alike);
            (field.orders[row], field.points[row]) = (2 - alike, points(own, score));
        }
        field
    }

    /// Returns twice the points gained, and twice the points lost, on a river with the cards of the classes `runout`.
    #[inline(always)]
    fn changes(&self, runout: [u8; 2], own: u32, scores: &[u32]) -> [u16; 2] {
        let (rows, mut on_river) = (self.rows.min(CAPACITY), [0; CAPACITY]);
        on_river.iter_mut().zip(&scores[..rows]).for_each(|(river, &score)| *river = points(own, score));
        let (mut gained, mut lost) = (0u16, 0u16);
        for (row, &river) in on_river[..rows].iter().enumerate() {
            let choices = |card: usize| {
                let taken = |class| u8::from(self.classes[card][row] == class);
                self.choices[card][row].wrapping_sub(taken(runout[0])).wrapping_sub(taken(runout[1]))
            };
            let ways = u16::from(choices(0).wrapping_mul(choices(1)).wrapping_mul(self.orders[row]));
            gained = gained.wrapping_add(ways.wrapping_mul(river.saturating_sub(self.points[row]).into()));
            lost = lost.wrapping_add(ways.wrapping_mul(self.points[row].saturating_sub(river).into()));
        }
        [gained, lost]
    }
}
