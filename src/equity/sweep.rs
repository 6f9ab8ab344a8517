//! Exact equity for two hold'em ranges, in time linear in their sizes.
//!
//! On each board, up to suit symmetry, every hand is scored once and falls into a group of equal
//! scores. Going up through the groups, a group beats all the weight below it, less the weight
//! that shares a card with it, which a running total for each card gives.

use itertools::{EitherOrBoth, Itertools};

use super::enumerate::dearness;
use super::spot::{BOARD, Combo, Spot};
use super::tally::Tally;
use crate::cards::{Card, Hand};
use crate::dealing::binomial;
use crate::game::Choice;
use crate::kernels::score::{Holding, Scores};
use crate::kernels::{Column, ROWS};
use crate::ranking::{Category, Score};
use crate::run::Cancelled;

// Nanoseconds of one thread, as rough as those in `enumerate`, with which they are compared.
/// To find that a board is another with its suits renamed.
const SKIP_BOARD: f64 = 10.0;
/// To clear and walk a board's groups of scores.
const PLAY_BOARD: f64 = 3_000.0;
/// To score one hand on it, and put that in its group.
const PLAY_HAND: f64 = 10.0;
/// Subtracting all but this share of a sum leaves twelve of an `f64`'s sixteen digits.
const LEAST_UNCLASHING: f64 = 1e-4;

/// Roughly, in nanoseconds, if it can be used at all.
pub fn cost(spot: &Spot) -> Option<f64> {
    let [first, second] = &spot.seats[..] else { return None };
    // Clashes are subtracted, which loses the answer if they are all but a sliver of the weight.
    let total = |range: &[Combo]| range.iter().map(|combo| combo.weight).sum::<f64>();
    let is_sound = spot.game.choice() != Choice::TwoAndThree
        && pairs(spot).map(|(a, b)| a.weight * b.weight).sum::<f64>()
            > LEAST_UNCLASHING * total(first) * total(second);
    let boards = binomial(spot.live.len(), spot.to_draw) as f64;
    is_sound.then(|| {
        boards
            * (SKIP_BOARD
                + (PLAY_BOARD + PLAY_HAND * dearness(spot) * (first.len() + second.len()) as f64)
                    / spot.symmetry.size() as f64)
    })
}

fn pairs(spot: &Spot) -> impl Iterator<Item = (&Combo, &Combo)> {
    spot.seats[0].iter().cartesian_product(&spot.seats[1]).filter(|(a, b)| (a.hand & b.hand).is_empty())
}

/// The tally, and how many ways there are to give both seats a hand.
pub fn run(spot: &Spot) -> Result<(Tally, u64), Cancelled> {
    let merged = spot.seats[0].iter().merge_join_by(&spot.seats[1], |a, b| a.hand.mask().cmp(&b.hand.mask()));
    let entries = merged.map(Entry::new).collect_vec();
    let (cards, to_draw) = (spot.live.iter().map(Hand::from).collect_vec(), spot.to_draw);

    // A job is the boards whose first drawn cards are the same.
    let jobs = (0..cards.len()).combinations(to_draw.div_ceil(3));
    let (mut total, mut boards_done) = (Tally::new(spot.game, 2), 0);
    spot.run.in_order::<_, (Tally, u64), Cancelled>(
        jobs,
        |first, (tally, boards)| {
            let mut sweep = Sweep::new(spot, &entries);
            let (drawn, rest) = (
                first.iter().fold(Hand::EMPTY, |drawn, &at| drawn | cards[at]),
                first.last().map_or(0, |last| last + 1),
            );
            *boards = 0;
            each_choice(&cards[rest..], to_draw - first.len(), drawn, &mut |drawn| {
                if let Some(alike) = spot.symmetry.stands_for(&[drawn]) {
                    spot.level.accelerate(
                        #[inline(always)]
                        || sweep.play(spot.board | drawn, alike as f64),
                    );
                    *boards += alike;
                }
            });
            *tally = sweep.tally();
        },
        |(tally, boards)| {
            total.add(tally);
            boards_done += *boards;
            spot.report_progress(boards_done as f64 / binomial(cards.len(), to_draw) as f64);
            Ok(())
        },
    )?;
    // Rounding can leave a trace below zero where weights cancel.
    total.outcomes.iter_mut().chain(total.categories.as_flattened_mut()).for_each(|sum| *sum = sum.max(0.0));
    Ok((total, pairs(spot).count() as u64))
}

fn each_choice(cards: &[Hand], count: usize, chosen: Hand, visit: &mut impl FnMut(Hand)) {
    match count {
        0 => visit(chosen),
        _ => (0..cards.len())
            .for_each(|at| each_choice(&cards[at + 1..], count - 1, chosen | cards[at], visit)),
    }
}

/// A hand of either range.
struct Entry {
    hand: Hand,
    ids: [u8; 2],
    /// In each range.
    weights: [f64; 2],
}

impl Entry {
    fn new(combos: EitherOrBoth<&Combo>) -> Entry {
        let (first, second) = combos.left_and_right();
        let hand = combos.into_left().hand;
        let ids = hand.iter().map(Card::id).collect_array().unwrap_or_default();
        Entry { hand, ids, weights: [first, second].map(|combo| combo.map_or(0.0, |combo| combo.weight)) }
    }
}

/// One range's weight among some hands: for each card, and in the last place in all.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Weight([f64; PLACES]);

const PLACES: usize = 56;
const IN_ALL: usize = PLACES - 1;

impl Weight {
    const NONE: Weight = Weight([0.0; PLACES]);

    #[inline(always)]
    fn add(&mut self, other: &Weight) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours += theirs);
    }
}

/// The weight of pairs of hands that share no card, gathered place by place and summed only at the
/// end. That runs in lanes, and rounds alike at every vector level.
#[derive(Clone, Copy)]
struct Pairs {
    products: Weight,
    /// Pairs of one hand twice, which both its cards take away.
    twins: f64,
}

impl Pairs {
    const NONE: Pairs = Pairs { products: Weight::NONE, twins: 0.0 };

    #[inline(always)]
    fn add(&mut self, times: f64, ours: &Weight, theirs: &Weight, twins: f64) {
        for place in 0..PLACES {
            self.products.0[place] += times * ours.0[place] * theirs.0[place];
        }
        self.twins += times * twins;
    }

    fn total(&self) -> f64 {
        self.products.0[IN_ALL] - self.products.0[..IN_ALL].iter().sum::<f64>() + self.twins
    }
}

/// The hands with one score.
#[derive(Clone, Copy)]
struct Group {
    weights: [Weight; 2],
    twins: f64,
}

/// More than the different scores that one board allows.
const SLOTS: usize = 4096;

struct Sweep<'a> {
    spot: &'a Spot,
    entries: &'a [Entry],
    /// For each batch of entries, their two cards and then the board.
    batches: Vec<[Column; 2 + BOARD]>,
    /// A hash table from a score to its group.
    slots: Box<[(Score, u32); SLOTS]>,
    /// Each score on this board, and its slot.
    order: Vec<(Score, u32)>,
    groups: Vec<Group>,
    first_wins: Pairs,
    ties: Pairs,
    by_category: [[Pairs; Category::ALL.len()]; 2],
}

impl<'a> Sweep<'a> {
    fn new(spot: &'a Spot, entries: &'a [Entry]) -> Sweep<'a> {
        let mut batches = vec![[Column::default(); _]; entries.len().div_ceil(ROWS)];
        for (row, entry) in entries.iter().enumerate() {
            batches[row / ROWS].iter_mut().zip(entry.ids).for_each(|(column, id)| column[row % ROWS] = id);
        }
        let (slots, order, groups) = (Box::new([Default::default(); _]), Vec::new(), Vec::new());
        Sweep {
            spot,
            entries,
            batches,
            slots,
            order,
            groups,
            first_wins: Pairs::NONE,
            ties: Pairs::NONE,
            by_category: [[Pairs::NONE; _]; 2],
        }
    }

    fn tally(&self) -> Tally {
        let categories = self.by_category.map(|pairs| pairs.map(|pairs| pairs.total()));
        let (dealt, wins, ties) =
            (categories[0].iter().sum::<f64>(), self.first_wins.total(), self.ties.total());
        Tally { outcomes: vec![0.0, wins, dealt - wins - ties, ties], categories: categories.to_vec() }
    }

    #[inline(always)]
    fn play(&mut self, board: Hand, alike: f64) {
        self.group(board);
        self.order.sort_unstable_by_key(|&(score, _)| score);
        let mut all = [Weight::NONE; 2];
        for group in &self.groups {
            all[0].add(&group.weights[0]);
            all[1].add(&group.weights[1]);
        }
        let mut below = Weight::NONE;
        for (score, slot) in self.order.drain(..) {
            let Group { weights: [first, second], twins } =
                &self.groups[std::mem::take(&mut self.slots[slot as usize]).1 as usize];
            self.first_wins.add(alike, first, &below, 0.0);
            self.ties.add(alike, first, second, *twins);
            self.by_category[0][score.category() as usize].add(alike, first, &all[1], *twins);
            self.by_category[1][score.category() as usize].add(alike, second, &all[0], *twins);
            below.add(second);
        }
    }

    #[inline(always)]
    fn group(&mut self, board: Hand) {
        let Sweep { spot, entries, batches, slots, order, groups, .. } = self;
        let (mut scores, mut dealable) = (Scores::default(), [0; ROWS]);
        groups.clear();
        for (columns, entries) in batches.iter_mut().zip(entries.chunks(ROWS)) {
            columns[2..].iter_mut().zip(board.by_suit()).for_each(|(column, card)| column.fill(card.id()));
            Holding::new(spot.game, columns, 0..2, 2..2 + BOARD).score(
                spot.level,
                entries.len(),
                &mut scores,
            );
            // Listed first, since a branch on this would often be mispredicted.
            let mut count = 0;
            for (row, entry) in (0u16..).zip(entries) {
                dealable[count % ROWS] = row;
                count += usize::from((entry.hand & board).is_empty());
            }
            for row in dealable[..count].iter().map(|&row| usize::from(row) % ROWS) {
                let (entry, score) = (&entries[row], scores.0[row]);
                let mut slot = u32::from(score).wrapping_mul(0x9e37_79b9) as usize >> (32 - SLOTS.ilog2());
                while slots[slot].0 != score {
                    if slots[slot].0 == Score::default() {
                        slots[slot] = (score, groups.len() as u32);
                        order.push((score, slot as u32));
                        groups.push(Group { weights: [Weight::NONE; 2], twins: 0.0 });
                    } else {
                        slot = (slot + 1) % SLOTS;
                    }
                }
                let (group, [high, low], weights) =
                    (&mut groups[slots[slot].1 as usize], entry.ids.map(usize::from), entry.weights);
                for (Weight(sums), weight) in group.weights.iter_mut().zip(weights) {
                    sums[high] += weight;
                    sums[low] += weight;
                    sums[IN_ALL] += weight;
                }
                group.twins += weights[0] * weights[1];
            }
        }
    }
}
