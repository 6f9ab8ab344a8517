//! Corrects the count by ranks on the boards where a hand makes a flush.

use croupier_core::cards::{Hand, binomial};
use croupier_core::ranking::tables::{self, RANK_MASKS};
use croupier_core::ranking::{Category, Score};
use itertools::{Itertools, izip};

use super::Counts;
use super::ranks::RankScores;
use super::shapes::{Grouping, Shape};
use crate::equity::exact::runouts::{NO_CARD, SuitedKind, copies};
use crate::equity::spot::Spot;

/// Returns the score of each set of ranks in one suit, or the default score if the set is no flush.
pub fn flush_scores(spot: &Spot) -> Vec<Score> {
    let score = |ranks: u16| match (tables::count(ranks), Hand::from_mask(ranks.into())) {
        (5..=7, Ok(cards)) => spot.game.rules().score(cards).unwrap_or_default(),
        _ => Score::default(),
    };
    (0..RANK_MASKS as u16).map(score).collect()
}

/// The kinds of board that have the same ranks outside the flush's suit. Two hands leave the same number of boards of
/// each such kind, unless they hold one of its suited cards.
pub struct Family {
    kinds: Vec<SuitedKind>,
    /// The number of cards in the flush's suit.
    suited: u32,
    /// The rank of each other card, with the number of live cards of that rank outside the flush's suit.
    others: Vec<(usize, u32)>,
}

/// How one shape fares on each kind of a family.
struct Showing {
    /// The scores without flushes and with them. Both are 0 on a kind that needs one of the shape's cards, so that
    /// the two comparisons cancel there.
    by_ranks: Vec<i32>,
    with_flushes: Option<Vec<i32>>,
    /// A bit set of the kinds that need none of the shape's cards.
    possible: Vec<u64>,
    /// Each change from one category to a flush or a straight flush, with a bit set of the kinds that make it.
    changes: Vec<([Category; 2], Vec<u64>)>,
}

impl Family {
    pub fn new(spot: &Spot, suit: usize, kinds: &[SuitedKind]) -> Family {
        let (live, SuitedKind { suited, others, .. }) = (spot.live.suits()[suit], kinds[0]);
        let others = others.into_iter().filter(|&rank| rank != NO_CARD).map(usize::from);
        Family {
            kinds: kinds.iter().copied().filter(|kind| kind.suited & !live == 0).collect(),
            suited: suited.count_ones(),
            others: others
                .map(|rank| (rank, copies(spot.live)[rank] - u32::from(live >> rank & 1)))
                .collect(),
        }
    }

    /// Adds the difference that flushes make on these kinds to `counts`.
    pub fn correct(
        &self,
        spot: &Spot,
        grouping: &Grouping,
        scores: &RankScores,
        flush_scores: &[Score],
        counts: &mut Counts,
    ) {
        let shapes =
            grouping.shapes.iter().map(|&shape| (shape, self.show(shape, scores.of(shape), flush_scores)));
        let shapes = shapes.collect_vec();
        let rows =
            izip!(&shapes, grouping.weights.chunks(shapes.len()), counts.boards.chunks_mut(shapes.len()));
        spot.level.accelerate(
            #[inline(always)]
            || {
                for ((first, ours), weights, boards) in rows {
                    for ((second, theirs), &weight, boards) in izip!(&shapes, weights, boards) {
                        if weight == 0.0 || ours.with_flushes.is_none() && theirs.with_flushes.is_none() {
                            continue;
                        }
                        let (ways, [losses, wins]) =
                            (self.ways(*first, *second), ours.change_against(theirs));
                        *boards = [ways * losses, ways * wins, -ways * (losses + wins)];
                        ours.change_categories(theirs, weight * f64::from(ways), &mut counts.categories[0]);
                        theirs.change_categories(ours, weight * f64::from(ways), &mut counts.categories[1]);
                    }
                }
            },
        );
    }

    /// Returns the number of ways to deal the board's cards outside the flush's suit.
    #[inline(always)]
    fn ways(&self, first: Shape, second: Shape) -> i32 {
        let left = |&(rank, live): &(usize, u32)| live - first.unsuited(rank) - second.unsuited(rank);
        match &self.others[..] {
            [one, other] if one == other => binomial(left(one) as usize, 2) as i32,
            others => others.iter().map(left).product::<u32>() as i32,
        }
    }

    fn show(&self, shape: Shape, scores: &[Score], flush_scores: &[Score]) -> Showing {
        let is_possible = |kind: &SuitedKind| kind.suited & shape.suited == 0;
        let if_possible =
            |kind: &SuitedKind, score: Score| u32::from(score) as i32 & -i32::from(is_possible(kind));
        let plain = |kind: &SuitedKind| scores[usize::from(kind.plain)];
        let word = |kinds: &[SuitedKind]| {
            kinds.iter().rfold(0, |word, kind| 2 * word + u64::from(is_possible(kind)))
        };
        let mut showing = Showing {
            by_ranks: self.kinds.iter().map(|kind| if_possible(kind, plain(kind))).collect(),
            with_flushes: None,
            possible: self.kinds.chunks(64).map(word).collect(),
            changes: Vec::new(),
        };
        if self.suited + shape.suited.count_ones() < 5 {
            return showing;
        }
        let Showing { by_ranks, with_flushes, possible, changes } = &mut showing;
        for (at, (kind, score)) in self.kinds.iter().zip(with_flushes.insert(by_ranks.clone())).enumerate() {
            let flush = flush_scores[usize::from(kind.suited | shape.suited)];
            if is_possible(kind) && flush > plain(kind) {
                *score = u32::from(flush) as i32;
                let change = [plain(kind).category(), flush.category()];
                let known = changes.iter().position(|&(known, _)| known == change).unwrap_or_else(|| {
                    changes.push((change, vec![0; possible.len()]));
                    changes.len() - 1
                });
                changes[known].1[at / 64] |= 1 << (at % 64);
            }
        }
        showing
    }
}

impl Showing {
    /// Returns how many more kinds this shape loses and wins on, once flushes count.
    #[inline(always)]
    fn change_against(&self, other: &Showing) -> [i32; 2] {
        let ours = self.with_flushes.as_ref().unwrap_or(&self.by_ranks);
        let theirs = other.with_flushes.as_ref().unwrap_or(&other.by_ranks);
        let (mut losses, mut wins) = (0, 0);
        for (ours, theirs, our_ranks, their_ranks) in izip!(ours, theirs, &self.by_ranks, &other.by_ranks) {
            losses += i32::from(ours < theirs) - i32::from(our_ranks < their_ranks);
            wins += i32::from(ours > theirs) - i32::from(our_ranks > their_ranks);
        }
        [losses, wins]
    }

    /// Moves `weight` between the `categories` for each kind that changes this shape's category and is possible for
    /// the `other` shape.
    #[inline(always)]
    fn change_categories(&self, other: &Showing, weight: f64, categories: &mut [f64]) {
        for ([from, to], kinds) in &self.changes {
            let kinds: u32 =
                kinds.iter().zip(&other.possible).map(|(ours, theirs)| (ours & theirs).count_ones()).sum();
            categories[*from as usize] -= weight * f64::from(kinds);
            categories[*to as usize] += weight * f64::from(kinds);
        }
    }
}
