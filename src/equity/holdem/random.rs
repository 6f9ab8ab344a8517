//! Computes the equity of one hand against one random hand, without enumerating the opponent's hands.
//!
//! Unless a hand makes a flush, its value depends only on its ranks. So on a river the 990 opposing hands reduce to 91
//! pairs of ranks, each weighted by the ways to make it from the remaining cards, plus the few hands that make a flush.
//! Run-outs are grouped in the same way: by their ranks, and by which of those are in a suit that the board then has
//! three or more of.
//!
//! A hand gets two points for each deal that it wins, and one for each that it ties.

use std::sync::OnceLock;

use arrayvec::ArrayVec;
use croupier_core::cards::{Card, Deck, Hand, binomial};
use croupier_core::game::Game;
use croupier_core::kernels::VectorLevel;
use croupier_core::ranking::tables::{RANK_MASKS, count};
use croupier_core::ranking::{Category, Rules, Score};

use super::scorer::{HoleList, HoleScorer};
use crate::equity::spot::BOARD;
use crate::ranges::holdem::holes;

const RANKS: usize = 13;
/// The fewest cards of a suit on a board that allow a flush.
pub const FLUSH_DRAW: u32 = 3;

/// One byte for each rank, padded to the width of the narrowest SIMD vector.
type ByRank = [u8; 16];

/// The number of cards of each rank, packed one byte per rank.
type RankCopies = u128;

fn copies(ranks: u16) -> RankCopies {
    // Turns each bit into a byte of 0 or 1: copy the bits into every byte, keep a different bit in each, carry it to
    // the byte's top bit, and shift it down.
    let spread = |bits: u8| {
        const ONES: u64 = u64::MAX / 255;
        let apart = (u64::from(bits) * ONES) & 0x8040_2010_0804_0201;
        (apart + 0x7f * ONES) >> 7 & ONES
    };
    bytemuck::cast(ranks.to_le_bytes().map(spread))
}

fn each_bit(mut ranks: u16) -> impl Iterator<Item = u16> {
    std::iter::from_fn(move || {
        let lowest = ranks & ranks.wrapping_neg();
        ranks ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The relative strengths (levels) of the hands that make no flush, on the boards that have five given ranks.
struct Levels {
    /// The level of each two hole ranks. The higher level wins.
    of: [ByRank; RANKS],
    of_pairs: ByRank,
    /// A level between the hands that lose to any flush and the hands that beat a flush.
    flush: u8,
}

impl Levels {
    /// Returns the points of a hand at `level` against every hand that can be made from `cards`.
    #[inline(always)]
    fn points(&self, level: u8, cards: RankCopies) -> u32 {
        let cards: ByRank = cards.to_le_bytes();
        let points = |theirs: u8, ways: u8| {
            (if theirs < level { ways } else { 0 }) + (if theirs <= level { ways } else { 0 })
        };
        // For each rank, sum the points against one card of that rank together with any other card. The sums start
        // negative, to cancel the pairing of a card with itself.
        let mut sums = self.of_pairs.map(|theirs| points(theirs, 1).wrapping_neg());
        for (row, &ways) in self.of.iter().zip(&cards) {
            for (sum, &theirs) in sums.iter_mut().zip(row) {
                *sum = sum.wrapping_add(points(theirs, ways));
            }
        }
        let twice: u16 = sums.iter().zip(cards).map(|(&sum, ways)| u16::from(sum) * u16::from(ways)).sum();
        u32::from(twice / 2)
    }
}

/// The rank masks of one suit: on the board, in the hole, and left in the deck.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Suited {
    board: u16,
    hole: u16,
    left: u16,
}

/// The lookup tables for playing against a random hand under one rule set.
pub struct RandomHand {
    rules: Rules,
    /// The levels for each multiset of five board ranks, built on first use.
    levels: Vec<OnceLock<Levels>>,
    /// The flush score of each rank mask, or the placeholder score if the mask has too few cards.
    flushes: Vec<Score>,
    /// One hand for each combination of two ranks.
    pairs: HoleList,
}

impl RandomHand {
    /// Returns the tables for `rules`, or `None` unless a player who has a flush always plays it under those rules.
    pub fn under(rules: Rules) -> Option<&'static RandomHand> {
        static TABLES: [OnceLock<RandomHand>; 3] = [const { OnceLock::new() }; _];
        let place =
            [Rules::Standard, Rules::AceHigh, Rules::ShortDeck].iter().position(|&own| own == rules)?;
        Some(TABLES[place].get_or_init(|| {
            let flush = |ranks| rules.score(Hand::from_mask(ranks)?);
            // Each hand is a diamond and a heart, so it makes no flush with the boards of `make_levels`.
            let pairs =
                (0..RANKS as u8).flat_map(|high| (0..=high).map(move |low| [4 * high + 2, 4 * low + 1]));
            RandomHand {
                rules,
                levels: (0..binomial(RANKS + BOARD - 1, BOARD)).map(|_| OnceLock::new()).collect(),
                flushes: (0..RANK_MASKS as u64).map(|ranks| flush(ranks).unwrap_or_default()).collect(),
                pairs: pairs.map(|[high, low]| holes::number_of_ids(high, low)).collect(),
            }
        }))
    }

    pub fn deck(&self) -> Deck {
        self.rules.deck()
    }

    /// Returns the points of a hand that wins every deal, on a board of `board` cards.
    pub fn most_points(&self, board: usize) -> u32 {
        let left = self.rules.deck().size() - 2 - board;
        (2 * binomial(left, 2) * binomial(left - 2, BOARD - board)) as u32
    }

    /// Returns the points of `hole`, summed over every run-out and every opposing hand.
    pub fn points(&self, hole: Hand, board: Hand) -> u32 {
        let left = self.rules.deck().cards() - hole - board;
        let mut walk = Walk {
            tables: self,
            hole: [0; 2],
            ranks: [0; BOARD],
            suits: ArrayVec::new(),
            left: left.suits().into_iter().map(copies).sum(),
            drawn: ArrayVec::new(),
        };
        let rank = |card: Card| card.id() / 4;
        walk.hole.iter_mut().zip(hole.by_suit()).for_each(|(place, card)| *place = rank(card).into());
        walk.ranks.iter_mut().zip(board.by_suit()).for_each(|(place, card)| *place = rank(card));
        let to_draw = BOARD - board.len();
        for suit in (0..4).filter(|&suit| count(board.suits()[suit]) + to_draw as u32 >= FLUSH_DRAW) {
            let [board, hole, left] = [board, hole, left].map(|cards| cards.suits()[suit]);
            let suited = Suited { board, hole, left };
            match walk.suits.iter_mut().find(|(other, _)| *other == suited) {
                Some((_, alike)) => *alike += 1,
                None => walk.suits.push((suited, 1)),
            }
        }
        walk.draw(to_draw, 0)
    }

    /// Returns [`RandomHand::points`] as a function of the hole cards, with the work on one river done once.
    pub fn on_river(&self, river: Hand) -> impl Fn(Hand) -> u32 {
        let mut ranks = [0; BOARD];
        ranks.iter_mut().zip(river.by_suit()).for_each(|(place, card)| *place = card.id() / 4);
        let (levels, live) = (self.levels(ranks), self.rules.deck().cards() - river);
        let live_copies: RankCopies = live.suits().into_iter().map(copies).sum();
        let suit = river.suits().iter().position(|&ranks| count(ranks) >= FLUSH_DRAW);
        move |hole| {
            let [one, other] =
                [hole.mask().trailing_zeros(), hole.mask().ilog2()].map(|bit| bit as usize % 16);
            let (by_ranks, left) =
                (levels.of[one][other], live_copies - (1 << (8 * one)) - (1 << (8 * other)));
            match suit.map(|suit| [river, hole, live - hole].map(|cards| cards.suits()[suit])) {
                Some([board, hole, rest]) => {
                    self.points_suited(levels, by_ranks, left, Suited { board, hole, left: rest })
                }
                None => levels.points(by_ranks, left),
            }
        }
    }

    #[inline(always)]
    fn levels(&self, ranks: [u8; BOARD]) -> &Levels {
        // Find the multiset's index in colexicographic order. For five cards, counting is faster than sorting.
        let number = (0..BOARD).map(|card| {
            let place = (0..BOARD)
                .filter(|&other| 8 * ranks[other] + (other as u8) < 8 * ranks[card] + card as u8)
                .count();
            binomial(usize::from(ranks[card]) + place, place + 1) as usize
        });
        self.levels[number.sum::<usize>()].get_or_init(|| self.make_levels(ranks))
    }

    #[cold]
    fn make_levels(&self, mut ranks: [u8; BOARD]) -> Levels {
        ranks.sort_unstable();
        let board = (0..).zip(ranks).map(|(place, rank)| Card::from_valid_id(4 * rank + place % 4)).collect();
        let level = VectorLevel::current();
        let mut scorer = HoleScorer::new(Game::HOLDEM.ranked_by(self.rules), level);
        let scores = scorer.score(&self.pairs, board);
        level.accelerate(
            #[inline(always)]
            || {
                let worse =
                    |score| 2 * scores.iter().map(|&other| u32::from(other < score)).sum::<u32>() as u8;
                let flush = worse(Score::floor_of(self.rules, Category::Flush));
                let mut levels = Levels { of: Default::default(), of_pairs: [0; _], flush };
                for (&number, &score) in self.pairs.numbers.iter().zip(scores) {
                    let [high, low] = holes::IDS[usize::from(number)].map(|id| usize::from(id / 4));
                    [levels.of[high][low], levels.of[low][high]] = [worse(score) + 1; 2];
                }
                (0..RANKS).for_each(|rank| levels.of_pairs[rank] = levels.of[rank][rank]);
                levels
            },
        )
    }

    /// Returns the points on a river that allows a flush. Seven cards cannot hold both a flush and a full house or
    /// quads, so a player who has a flush always plays it.
    #[inline(always)]
    fn points_suited(&self, levels: &Levels, by_ranks: u8, left: RankCopies, suit: Suited) -> u32 {
        let flush = |ranks: u16| self.flushes[usize::from(suit.board | ranks)];
        let straight_flush = Score::floor_of(self.rules, Category::StraightFlush);
        // `level` compares this hand with the hands that make no flush, and `score` with those that make one.
        let (level, score) = match flush(suit.hole).if_any() {
            Some(own) => (if own > straight_flush { u8::MAX } else { levels.flush }, Some(own)),
            None => (by_ranks, (by_ranks > levels.flush).then_some(straight_flush)),
        };
        let (suited, on_board) = (copies(suit.left), count(suit.board));
        let plain = match on_board {
            3 => levels.points(level, left) - levels.points(level, suited),
            4 => levels.points(level, left - suited),
            _ => 0,
        };
        let Some(score) = score else { return plain };
        let points = |ranks| u32::from(flush(ranks) < score) + u32::from(flush(ranks) <= score);
        let others = (self.rules.deck().size() - 2 - BOARD) as u32 - count(suit.left);
        let mut with_two = 0;
        for high in each_bit(suit.left) {
            for low in each_bit(suit.left & (high - 1)) {
                with_two += points(high | low);
            }
        }
        let with_one = if on_board >= 4 { others * each_bit(suit.left).map(points).sum::<u32>() } else { 0 };
        let with_none = if on_board == 5 { others * (others - 1) / 2 * points(0) } else { 0 };
        plain + with_two + with_one + with_none
    }
}

/// A depth-first walk over the ranks that can complete a board.
struct Walk<'a> {
    tables: &'a RandomHand,
    hole: [usize; 2],
    /// The ranks of the board. The drawn cards come last.
    ranks: [u8; BOARD],
    /// The suits that can still make a flush. Identical suits are listed once, with their count.
    suits: ArrayVec<(Suited, u32), 4>,
    /// The cards left of each rank, before any are drawn.
    left: RankCopies,
    /// Each rank that has been drawn, and how many times.
    drawn: ArrayVec<(usize, usize), BOARD>,
}

impl Walk<'_> {
    fn left_of(&self, rank: usize) -> usize {
        self.left.to_le_bytes()[rank].into()
    }

    /// Returns the points summed over every way to draw `cards` more cards of rank `lowest` or higher.
    fn draw(&mut self, cards: usize, lowest: usize) -> u32 {
        if cards == 0 {
            return self.play();
        }
        let mut points = 0;
        for rank in lowest..RANKS {
            for times in 1..=cards.min(self.left_of(rank)) {
                self.ranks[BOARD - cards + times - 1] = rank as u8;
                self.drawn.push((rank, times));
                points += self.draw(cards - times, rank + 1);
                self.drawn.pop();
            }
        }
        points
    }

    /// Returns the points summed over all the run-outs that have the drawn ranks.
    fn play(&self) -> u32 {
        let levels = self.tables.levels(self.ranks);
        let by_ranks = levels.of[self.hole[0]][self.hole[1]];
        let (mut left, mut ranks, mut plain_ways, mut points) = (self.left, 0, 1, 0);
        for &(rank, times) in &self.drawn {
            left -= (times as RankCopies) << (8 * rank);
            (ranks, plain_ways) =
                (ranks | 1 << rank, plain_ways * binomial(self.left_of(rank), times) as u32);
        }
        for &(suit, alike) in &self.suits {
            let possible = ranks & suit.left;
            let subsets =
                std::iter::successors(Some(possible), |subset| Some(subset.checked_sub(1)? & possible));
            for suited in subsets.filter(|&suited| count(suit.board | suited) >= FLUSH_DRAW) {
                let in_other_suits = |&(rank, times): &(usize, usize)| {
                    let has = |ranks: u16| usize::from(ranks >> rank & 1);
                    binomial(self.left_of(rank) - has(suit.left), times - has(suited)) as u32
                };
                let ways = alike * self.drawn.iter().map(in_other_suits).product::<u32>();
                let suit = Suited { board: suit.board | suited, left: suit.left ^ suited, ..suit };
                if ways > 0 {
                    points += ways * self.tables.points_suited(levels, by_ranks, left, suit);
                    plain_ways -= ways;
                }
            }
        }
        points + if plain_ways > 0 { plain_ways * levels.points(by_ranks, left) } else { 0 }
    }
}
