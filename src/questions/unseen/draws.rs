//! Lists the ways to draw up to two cards, with one row for all the draws that play alike.
//!
//! Cards of one rank are interchangeable, except in a suit that makes a flush, and a board allows a flush in only one
//! suit. So the draws fall into groups: one for each suit, of the draws that allow a flush in it, and a plain group in
//! which only ranks matter. Within a group the flush suit is renamed to clubs, and all other cards are spread over the
//! other suits so that they make no flush.

use arrayvec::ArrayVec;
use croupier_core::cards::{Card, Hand};

const RANKS: u8 = 13;
/// The most rows in a group, which is 325, plus room for whole SIMD vectors past the end.
pub const CAPACITY: usize = 352;

/// The number of cards of each rank, packed one byte per rank.
type RankCopies = u128;
const ONE_OF_EACH: RankCopies = u128::MAX / 255;

fn copies(ranks: u16) -> RankCopies {
    // Each multiplication copies seven bits so that a different one lands at the bottom of each byte.
    let spread = |bits: u16| u128::from(u64::from(bits & 0x7f) * 0x0408_1020_4081) & ONE_OF_EACH;
    spread(ranks) | spread(ranks >> 7) << 56
}

/// Returns the ways to draw a card of `rank` together with a card of each rank.
#[inline(always)]
fn pairs_with(cards: RankCopies, rank: u8) -> RankCopies {
    let own = u64::from((cards >> (8 * rank)) as u8);
    cards.wrapping_mul(own.into()) - (u128::from(own * (own + 1) / 2) << (8 * rank))
}

/// Returns the id that stands for a card of `rank` outside the flush suit. Neighbouring places get different suits.
const fn unsuited(rank: u8, place: usize) -> u8 {
    4 * rank + 1 + (place % 3) as u8
}

/// The id of a first drawn card of each rank, outside the flush suit.
const UNSUITED: [u8; 16] = [1, 5, 9, 13, 17, 21, 25, 29, 33, 37, 41, 45, 49, 1, 1, 1];

/// One group of draws.
pub struct Draws {
    /// The suit in which these draws allow a flush, or `None` for the plain group.
    pub suit: Option<usize>,
    /// The number of cards in each draw.
    pub cards: usize,
    pub rows: usize,
    /// The renamed ids of each row's cards. An id may repeat, and the kernels then count its rank twice.
    pub ids: [[u8; CAPACITY]; 2],
    /// The number of draws that each row stands for. The score of a row that stands for none is meaningless.
    pub ways: [u8; CAPACITY],
}

impl Draws {
    pub fn new() -> Draws {
        Draws { suit: None, cards: 0, rows: 0, ids: [[0; _]; _], ways: [0; _] }
    }

    /// Returns the ids that stand for the known `cards` in this group.
    #[inline(always)]
    pub fn rename(&self, cards: Hand) -> impl Iterator<Item = u8> {
        let rename = |(card, place): (Card, usize)| match Some(usize::from(card.id() % 4)) == self.suit {
            true => card.id() & !3,
            false => unsuited(card.id() / 4, place),
        };
        cards.by_suit().zip(2..).map(rename)
    }

    /// Calls `visit` with each group of the draws of `cards` cards from `left`. `needs` gives, for each suit, how
    /// many of the drawn cards must be in that suit to allow a flush.
    pub fn each_group(&mut self, left: Hand, cards: usize, needs: [usize; 4], mut visit: impl FnMut(&Draws)) {
        if let Some(suit) = needs.iter().position(|&need| need == 0) {
            self.list(left, cards, Some(suit), 0);
            return visit(self);
        }
        let mut flushes = ArrayVec::<_, 4>::new();
        for (suit, need) in needs.into_iter().enumerate().filter(|&(_, need)| need <= cards) {
            self.list(left, cards, Some(suit), need);
            visit(self);
            flushes.push((copies(left.suits()[suit]), need));
        }
        (self.suit, self.cards, self.rows) = (None, cards, 0);
        self.push_unsuited(left.suits().into_iter().map(copies).sum(), &flushes);
        visit(self);
    }

    /// Lists the draws of `cards` cards from `left` that have at least `need` cards of `suit`.
    pub fn list(&mut self, left: Hand, cards: usize, suit: Option<usize>, need: usize) {
        (self.suit, self.cards, self.rows) = (suit, cards, 0);
        let mut suited = suit.map_or(0, |suit| left.suits()[suit]);
        let others = left.suits().into_iter().map(copies).sum::<RankCopies>() - copies(suited);
        if need == 0 {
            self.push_unsuited(others, &[]);
        }
        let (mut lower_ids, mut lower) = (0u128, 0);
        while suited != 0 {
            let id = 4 * suited.trailing_zeros() as u8;
            if cards == 2 {
                self.push(lower_ids.to_le_bytes(), [id; _], ONE_OF_EACH, lower);
            }
            if cards == 2 && need < 2 {
                self.push(UNSUITED, [id; _], others, RANKS);
            }
            lower_ids |= u128::from(id) << (8 * lower);
            (suited, lower) = (suited & (suited - 1), lower + 1);
        }
        if cards == 1 {
            self.push(lower_ids.to_le_bytes(), [0; _], ONE_OF_EACH, lower);
        }
    }

    /// Lists the draws from `left` by their ranks. It leaves out the draws that allow one of the `flushes`, each of
    /// which is the cards of a suit and how many of them a draw needs.
    fn push_unsuited(&mut self, left: RankCopies, flushes: &[(RankCopies, usize)]) {
        match self.cards {
            0 => self.push(UNSUITED, [0; _], 1, 1),
            1 => self.push(UNSUITED, [0; _], flushes.iter().fold(left, |left, flush| left - flush.0), RANKS),
            _ => {
                for rank in 0..RANKS {
                    let all = pairs_with(left, rank);
                    let ways = flushes.iter().fold(all, |ways, &(suited, need)| match need {
                        1 => ways - (all - pairs_with(left - suited, rank)),
                        _ => ways - pairs_with(suited, rank),
                    });
                    self.push(UNSUITED, [unsuited(rank, 1); _], ways, rank + 1);
                }
            }
        }
    }

    /// Appends the first `rows` of sixteen rows. Writing all sixteen takes only one store for each column.
    #[inline(always)]
    fn push(&mut self, first: [u8; 16], second: [u8; 16], ways: RankCopies, rows: u8) {
        let places = self.rows..self.rows + 16;
        self.ids[0][places.clone()].copy_from_slice(&first);
        self.ids[1][places.clone()].copy_from_slice(&second);
        self.ways[places].copy_from_slice(&ways.to_le_bytes());
        self.rows += usize::from(rows);
    }
}
