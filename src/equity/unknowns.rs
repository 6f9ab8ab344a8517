//! Exact equity where each seat has some known cards: every way to deal the rest.

use croupier_core::kernels::ROWS;
use itertools::Itertools;

use super::exact::enumerate::cost_of_deal;
use super::layout::Layout;
use super::showdowns::Counter;
use super::spot::{Spot, single_hands};
use super::tally::Tally;
use crate::run::Cancelled;

/// A job is the deals that differ only in so many last cards: at most 52^3 of them.
const CARDS_OF_A_JOB: usize = 3;

/// Roughly, in nanoseconds.
pub fn cost(spot: &Spot) -> f64 {
    spot.runouts() as f64 * cost_of_deal(spot)
}

/// The place of one card that is to be dealt.
#[derive(Clone, Copy)]
struct Slot {
    column: usize,
    /// Whether it goes where the one before went. Their order does not count, so it takes only a higher id.
    follows: bool,
}

impl Slot {
    /// From the cards `left`, a bit for each id.
    #[inline]
    fn choices(self, left: u64, last: u8) -> impl Iterator<Item = u8> {
        let mut ids = if self.follows { left >> last << last } else { left };
        std::iter::from_fn(move || {
            let id = (ids != 0).then(|| ids.trailing_zeros() as u8)?;
            ids &= ids - 1;
            Some(id)
        })
    }
}

pub fn run(spot: &Spot) -> Result<Tally, Cancelled> {
    let layout = Layout::new(spot);
    // With the small groups last, the jobs are large and alike.
    let groups = layout.dealt.iter().sorted_by_key(|group| std::cmp::Reverse(group.len()));
    let slots = groups
        .flat_map(|group| group.clone().map(|column| Slot { column, follows: column > group.start }))
        .collect_vec();
    let (outer, inner) = slots.split_at(slots.len().saturating_sub(CARDS_OF_A_JOB));

    let deck: u64 = (spot.live - single_hands(&spot.seats)).iter().map(|card| 1 << card.id()).sum();
    let mut jobs: Box<dyn Iterator<Item = (Vec<u8>, u64)> + Send> =
        Box::new(std::iter::once((Vec::new(), deck)));
    for &slot in outer {
        jobs = Box::new(jobs.flat_map(move |(ids, left)| {
            let choices = slot.choices(left, ids.last().copied().unwrap_or(0));
            choices.map(move |id| ([&ids[..], &[id]].concat(), left ^ 1 << id))
        }));
    }
    let mut total = Tally::new(spot);
    spot.run.in_order::<_, Tally, Cancelled>(
        jobs,
        |(ids, left), tally| {
            let mut job = Job { counter: layout.counter(), slots: inner, ids: [0; _], rows: 0 };
            outer
                .iter()
                .zip(&ids)
                .for_each(|(slot, &id)| job.counter.showdowns.columns[slot.column].fill(id));
            job.deal(0, left, ids.last().copied().unwrap_or(0));
            job.counter.count(job.rows);
            *tally = job.counter.tally();
        },
        |tally| {
            total.add(tally);
            spot.report_progress(total.categories[0].iter().sum::<f64>() / spot.runouts() as f64);
            Ok(())
        },
    )?;
    Ok(total)
}

struct Job<'a> {
    counter: Counter<'a>,
    slots: &'a [Slot],
    ids: [u8; CARDS_OF_A_JOB],
    /// Those that are waiting to be counted.
    rows: usize,
}

impl Job<'_> {
    fn deal(&mut self, dealt: usize, left: u64, last: u8) {
        let Some(slot) = self.slots.get(dealt) else { return self.add_row() };
        for id in slot.choices(left, last) {
            self.ids[dealt] = id;
            if dealt + 1 == self.slots.len() {
                self.add_row()
            } else {
                self.deal(dealt + 1, left ^ 1 << id, id)
            }
        }
    }

    #[inline]
    fn add_row(&mut self) {
        let columns = &mut self.counter.showdowns.columns;
        self.slots.iter().zip(self.ids).for_each(|(slot, id)| columns[slot.column][self.rows] = id);
        self.rows += 1;
        if self.rows == ROWS {
            self.counter.count(std::mem::take(&mut self.rows));
        }
    }
}
