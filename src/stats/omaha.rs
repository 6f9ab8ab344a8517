//! Counts how many of one seat's Omaha deals reach each hand, without dealing them.
//!
//! A board fixes the best hand of every pair of hole cards, and a seat's hand is the best of its pairs. Cards of one
//! rank are interchangeable, except for those in a suit of which the board has three. So one board of each kind is
//! scored, and its hole cards are chosen from at most 23 classes of card, not from 47 cards.

use croupier_core::cards::{Card, Hand, binomial};
use croupier_core::game::Seating;
use croupier_core::kernels::Column;
use croupier_core::kernels::score::{HandColumns, Scores};
use croupier_core::ranking::{Category, Score};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Shard;
use crate::dealing::{Dealer, each_choice};
use crate::run::Cancelled;

/// The most classes of card: thirteen ranks outside the flush's suit, ten in it, and six known hole cards.
const CLASSES: usize = 32;
/// The number of kinds of board that one job counts.
const KINDS_PER_JOB: usize = 64;

/// The number of cuts that a score reaches, where a cut is the least score of something that the report counts.
type Level = u8;
/// There are at most twelve cuts: nine categories, both ends of the royal flush, and the qualifying hand.
const LEVELS: usize = 16;

/// Estimates the seconds that [`count`] takes on one thread. The constants are nanoseconds, measured with AVX2.
pub fn seconds(dealer: &Dealer) -> f64 {
    let (Seating { game, hole, board, .. }, stock) = (dealer.seating, &dealer.stock);
    let known = [stock.known(0..hole), stock.known(hole..hole + board)];
    let boards = binomial(stock.left.len(), board - known[1].len()) as f64;
    let suits =
        (0..4).map(|suit| (stock.left.suits()[suit], known.map(|cards| cards.suits()[suit]))).unique();
    let kinds = boards.min(suits.count() as f64 * 43_000.0);
    let halves = if game.is_hi_lo() { 2.0 } else { 1.0 };
    let hands = binomial(22 + hole - known[0].len(), hole - known[0].len()) as f64;
    (30.0 * boards + kinds * halves * (10_000.0 + 2.0 * hands)) * 1e-9
}

/// Counts every deal of a `dealer` with one Omaha seat. `floor` is the lowest score that qualifies.
pub fn count(dealer: &Dealer, floor: Option<Score>) -> Result<Shard, Cancelled> {
    let (rules, kinds, mut total) = (dealer.seating.game.rules(), board_kinds(dealer), Shard::default());
    let royal_flush = Score::royal_flush(rules);
    let cuts = Category::ALL.map(|category| Score::floor_of(rules, category)).into_iter().chain(floor);
    let cuts = cuts.chain([royal_flush, bytemuck::cast(u32::from(royal_flush) + 1)]).sorted().collect_vec();
    dealer.run.in_order::<_, Shard, Cancelled>(
        kinds.chunks(KINDS_PER_JOB),
        |kinds, shard| {
            *shard = Shard::default();
            for &(board, boards) in kinds {
                let [highs, lows] = hands_by_level(dealer, board, &cuts);
                for (&cut, hands) in cuts.iter().zip(&highs[1..]) {
                    shard.add_alone(rules, floor, cut, boards * hands);
                }
                shard.lows += boards * lows[1];
            }
        },
        |shard| {
            total.add(shard);
            dealer.run.report(total.deals);
            Ok(())
        },
    )?;
    Ok(total)
}

fn flush_suit(board: Hand) -> Option<usize> {
    board.suits().iter().position(|ranks| ranks.count_ones() >= 3)
}

/// Returns one board of each kind, with the number of boards of that kind.
fn board_kinds(dealer: &Dealer) -> Vec<(Hand, u64)> {
    let (Seating { hole, board, .. }, stock) = (dealer.seating, &dealer.stock);
    let (held, known) = (stock.known(0..hole), stock.known(hole..hole + board));
    let mut kinds = FxHashMap::default();
    each_choice(
        &stock.left.by_suit().map(Hand::from).collect_vec(),
        board - known.len(),
        Hand::EMPTY,
        &mut |drawn| {
            let board = known | drawn;
            let ranks: u64 = board.by_suit().map(|card| 1 << (3 * card.rank() as u32)).sum();
            let flush = flush_suit(board)
                .map(|suit| [board, stock.left - drawn, held].map(|cards| cards.suits()[suit]));
            kinds.entry((ranks, flush)).or_insert((board, 0)).1 += 1;
        },
    );
    kinds.into_values().collect()
}

/// Counts the seat's hands on `board` by their level among `cuts`, and in hi-lo by whether they have a low.
fn hands_by_level(dealer: &Dealer, board: Hand, cuts: &[Score]) -> [[u64; LEVELS]; 2] {
    let (Seating { game, hole, .. }, stock) = (dealer.seating, &dealer.stock);
    let (held, flush_suit) = (stock.known(0..hole), flush_suit(board));
    let mut by_rank = [[None; 2]; 13];
    for card in (stock.left - board).by_suit() {
        let class = &mut by_rank[card.rank() as usize][usize::from(Some(card.suit() as usize) == flush_suit)];
        class.get_or_insert((card, 0)).1 += 1;
    }
    // Each known hole card is a class of its own.
    let classes = held.by_suit().map(|card| (card, 1)).chain(by_rank.into_iter().flatten().flatten());
    let (examples, sizes): (Vec<Card>, Vec<usize>) = classes.unzip();
    let pairs =
        (0..sizes.len()).flat_map(|later| (0..=later).map(move |earlier| [earlier, later])).collect_vec();

    let mut columns = [Column::default(); 7];
    for (row, pair) in pairs.iter().enumerate() {
        [columns[0][row], columns[1][row]] = pair.map(|class| examples[class].id());
    }
    columns[2..].iter_mut().zip(board.by_suit()).for_each(|(column, card)| column.fill(card.id()));
    let (cards, mut scores) = (HandColumns::new(game, &columns, 0..2, 2..2 + board.len()), Scores::default());
    let count = |scores: &Scores, cuts: &[Score]| {
        let mut chooser = Chooser { sizes: &sizes, pairs: [[0; CLASSES]; CLASSES], counts: [0; LEVELS] };
        for (&[earlier, later], &score) in pairs.iter().zip(&scores.0) {
            chooser.pairs[earlier][later] = cuts.iter().map(|&cut| Level::from(score >= cut)).sum();
        }
        let known = (0..held.len()).fold(Chosen::default(), |chosen, class| chooser.with(chosen, class));
        chooser.choose(known, held.len(), hole - held.len(), 1);
        chooser.counts
    };
    cards.score(dealer.level, pairs.len(), &mut scores);
    let highs = count(&scores, cuts);
    if !game.is_hi_lo() {
        return [highs, [0; LEVELS]];
    }
    cards.score_low(dealer.level, pairs.len(), &mut scores);
    [highs, count(&scores, &[bytemuck::cast(1u32)])]
}

/// Chooses hole cards from the classes in every way, in ascending order of class.
struct Chooser<'a> {
    sizes: &'a [usize],
    /// The level of each pair of classes, with the earlier class first.
    pairs: [[Level; CLASSES]; CLASSES],
    counts: [u64; LEVELS],
}

/// The hole cards that have been chosen so far.
#[derive(Clone, Copy, Default)]
struct Chosen {
    level: Level,
    /// The best level that one of these cards makes with a card of each class.
    beside: [Level; CLASSES],
}

impl Chooser<'_> {
    #[inline(always)]
    fn with(&self, mut chosen: Chosen, class: usize) -> Chosen {
        chosen.level = chosen.level.max(chosen.beside[class]);
        chosen.beside.iter_mut().zip(self.pairs[class]).for_each(|(best, level)| *best = level.max(*best));
        chosen
    }

    /// Counts each way to add `wanted` cards from the classes from `first` on, `ways` times.
    fn choose(&mut self, chosen: Chosen, first: usize, wanted: usize, ways: u64) {
        if wanted == 0 {
            self.counts[usize::from(chosen.level)] += ways;
            return;
        }
        for (class, &size) in self.sizes.iter().enumerate().skip(first) {
            // Most of the time goes on the last card, which needs no further call.
            if wanted == 1 {
                self.counts[usize::from(chosen.level.max(chosen.beside[class])) % LEVELS] +=
                    ways * size as u64;
                continue;
            }
            let mut more = chosen;
            for copies in 1..=wanted.min(size) {
                more = self.with(more, class);
                self.choose(more, class + 1, wanted - copies, ways * binomial(size, copies));
            }
        }
    }
}
