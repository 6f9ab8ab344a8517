//! Exact equity for two hold'em ranges, in time linear in their sizes.
//!
//! On each board, up to suit symmetry, every hand is scored once and falls into a group of equal
//! scores. Going up through the groups, a group beats all the weight below it, less the weight
//! that shares a card with it, which a running total for each card gives.

use std::convert::Infallible;

use itertools::{EitherOrBoth, Itertools};

use super::table::{BOARD, Combo, Table, report_progress};
use super::tally::Tally;
use crate::cards::{Card, Hand};
use crate::corpus;
use crate::dealing::binomial;
use crate::kernels::score::{self, Scores, Seat};
use crate::kernels::{Column, ROWS};
use crate::ranking::Score;
use crate::records::Listener;

/// Roughly, in nanoseconds, if it can be used at all.
pub fn cost(table: &Table) -> Option<f64> {
    let [first, second] = &table.seats[..] else { return None };
    // Clashes are subtracted, which loses the answer if they are all but a sliver of the weight.
    let total = |range: &[Combo]| range.iter().map(|combo| combo.weight).sum::<f64>();
    let is_sound = table.holes().all(|cards| cards == 2)
        && pairs(table).map(|(a, b)| a.weight * b.weight).sum::<f64>() > 1e-4 * total(first) * total(second);
    let boards = binomial(table.live.len(), table.to_draw()) as f64;
    is_sound.then(|| {
        boards * (10.0 + (2_000 + 5 * (first.len() + second.len())) as f64 / table.symmetry.size() as f64)
    })
}

fn pairs(table: &Table) -> impl Iterator<Item = (&Combo, &Combo)> {
    table.seats[0].iter().cartesian_product(&table.seats[1]).filter(|(a, b)| (a.hand & b.hand).is_empty())
}

/// The tally, and how many ways there are to give both seats a hand.
pub fn run(table: &Table, listener: Listener<'_>) -> (Tally, u64) {
    let merged =
        table.seats[0].iter().merge_join_by(&table.seats[1], |a, b| a.hand.mask().cmp(&b.hand.mask()));
    let entries = merged.map(Entry::new).collect_vec();
    let (cards, to_draw) = (table.live.iter().map(Hand::from).collect_vec(), table.to_draw());

    // A job is the boards whose first drawn cards are the same.
    let mut jobs = (0..cards.len()).combinations(to_draw.div_ceil(3));
    let (mut total, mut boards_done) = (Tally::new(2), 0);
    let Ok(()) = corpus::in_order::<_, (Tally, u64), Infallible>(
        table.threads,
        |_| jobs.next(),
        |first, (tally, boards)| {
            let mut sweep = Sweep::new(table, &entries);
            let (drawn, rest) = (
                first.iter().fold(Hand::EMPTY, |drawn, &at| drawn | cards[at]),
                first.last().map_or(0, |last| last + 1),
            );
            *boards = 0;
            each_choice(&cards[rest..], to_draw - first.len(), drawn, &mut |drawn| {
                if let Some(alike) = table.symmetry.stands_for(&[drawn]) {
                    table.level.accelerate(
                        #[inline(always)]
                        || sweep.play(table.board | drawn, alike as f64),
                    );
                    *boards += alike;
                }
            });
            *tally = sweep.tally;
        },
        |(tally, boards)| {
            total.add(tally);
            boards_done += *boards;
            report_progress(listener, boards_done as f64 / binomial(cards.len(), to_draw) as f64);
            Ok(())
        },
    );
    // Rounding can leave a trace below zero where weights cancel.
    total
        .by_winners
        .iter_mut()
        .chain(total.categories.as_flattened_mut())
        .for_each(|sum| *sum = sum.max(0.0));
    (total, pairs(table).count() as u64)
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

/// Sums are kept in this many lanes at every vector level, so that they round alike.
const LANES: usize = 8;
const CARDS: usize = 56;

/// One range's weight among some hands.
#[derive(Clone, Copy)]
struct Weight {
    by_card: [f64; CARDS],
    total: f64,
}

impl Weight {
    const NONE: Weight = Weight { by_card: [0.0; CARDS], total: 0.0 };

    #[inline(always)]
    fn add(&mut self, other: &Weight) {
        self.by_card.iter_mut().zip(&other.by_card).for_each(|(ours, theirs)| *ours += theirs);
        self.total += other.total;
    }

    /// The weight of the pairs that share no card, but for hands on both sides, which it takes away twice.
    #[inline(always)]
    fn against(&self, other: &Weight) -> f64 {
        let mut clashes = [0.0; LANES];
        for (ours, theirs) in
            self.by_card.as_chunks::<LANES>().0.iter().zip(other.by_card.as_chunks::<LANES>().0)
        {
            clashes = std::array::from_fn(|lane| clashes[lane] + ours[lane] * theirs[lane]);
        }
        let [a, b, c, d] = std::array::from_fn(|lane| clashes[lane] + clashes[lane + 4]);
        self.total * other.total - ((a + c) + (b + d))
    }
}

/// The hands with one score.
#[derive(Clone, Copy)]
struct Group {
    weights: [Weight; 2],
    /// The weight of pairs that are one hand twice.
    twins: f64,
}

/// More than the different scores that one board allows.
const SLOTS: usize = 1024;

struct Sweep<'a> {
    table: &'a Table,
    entries: &'a [Entry],
    /// For each batch of entries, their two cards and then the board.
    batches: Vec<[Column; 2 + BOARD]>,
    /// A hash table from a score to its group.
    slots: Vec<(Score, usize)>,
    order: Vec<(Score, usize)>,
    groups: Vec<Group>,
    tally: Tally,
}

impl<'a> Sweep<'a> {
    fn new(table: &'a Table, entries: &'a [Entry]) -> Sweep<'a> {
        let mut batches = vec![[Column::default(); _]; entries.len().div_ceil(ROWS)];
        for (row, entry) in entries.iter().enumerate() {
            batches[row / ROWS].iter_mut().zip(entry.ids).for_each(|(column, id)| column[row % ROWS] = id);
        }
        Sweep {
            table,
            entries,
            batches,
            slots: vec![Default::default(); SLOTS],
            order: Vec::new(),
            groups: Vec::new(),
            tally: Tally::new(2),
        }
    }

    #[inline(always)]
    fn play(&mut self, board: Hand, alike: f64) {
        self.group(board);
        self.order.sort_unstable();
        let mut all = [Weight::NONE; 2];
        for group in &self.groups {
            all[0].add(&group.weights[0]);
            all[1].add(&group.weights[1]);
        }
        let mut below = Weight::NONE;
        for (score, slot) in self.order.drain(..) {
            let Group { weights: [first, second], twins } =
                &self.groups[std::mem::take(&mut self.slots[slot]).1];
            let (dealt, wins, ties) =
                (first.against(&all[1]) + twins, first.against(&below), first.against(second) + twins);
            below.add(second);
            self.tally.by_winners[0b01] += alike * wins;
            self.tally.by_winners[0b10] += alike * (dealt - wins - ties);
            self.tally.by_winners[0b11] += alike * ties;
            self.tally.categories[0][score.category() as usize] += alike * dealt;
            self.tally.categories[1][score.category() as usize] += alike * (second.against(&all[0]) + twins);
        }
    }

    #[inline(always)]
    fn group(&mut self, board: Hand) {
        let Table { level, rules, .. } = *self.table;
        let mut scores = Scores::default();
        self.groups.clear();
        for (columns, entries) in self.batches.iter_mut().zip(self.entries.chunks(ROWS)) {
            columns[2..].iter_mut().zip(board.by_suit()).for_each(|(column, card)| column.fill(card.id()));
            score::seat_in_lanes(
                level,
                rules,
                columns,
                &Seat { hole: 0..2, board: 2..2 + BOARD },
                entries.len(),
                &mut scores,
            );
            for (entry, &score) in
                entries.iter().zip(&scores.0).filter(|(entry, _)| (entry.hand & board).is_empty())
            {
                let mut slot = (u32::from(score).wrapping_mul(0x9e37_79b9) >> 16) as usize % SLOTS;
                while self.slots[slot].0 != score {
                    if self.slots[slot].0 == Score::default() {
                        self.slots[slot] = (score, self.groups.len());
                        self.order.push((score, slot));
                        self.groups.push(Group { weights: [Weight::NONE; 2], twins: 0.0 });
                    } else {
                        slot = (slot + 1) % SLOTS;
                    }
                }
                let group = &mut self.groups[self.slots[slot].1];
                for (sums, weight) in group.weights.iter_mut().zip(entry.weights) {
                    entry.ids.iter().for_each(|&id| sums.by_card[usize::from(id)] += weight);
                    sums.total += weight;
                }
                group.twins += entry.weights[0] * entry.weights[1];
            }
        }
    }
}
