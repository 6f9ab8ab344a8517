//! Counts the events of one table's deals at every stage of a hand.

use croupier_core::game::{Choice, Seating, Stage};
use croupier_core::kernels::{Batch, Column, ROWS, VectorLevel};
use itertools::Itertools;

use super::hole::HoleCounts;
use super::marks::Join;
use super::matches::MatchCounts;
use super::redeal::Stub;
use super::sample::{ONE_IN, Subsample, UNSAMPLED};
use super::seats::{NO_SHOWDOWN, SeatCounts};
use super::standing::Standing;
use super::streets::StreetCounts;
use super::{redeal, streets};
use crate::audit::verdict::NamedTest;
use crate::output::counted;

/// The counts of all table tests. They do not depend on the order of the deals, so deals are buffered until
/// they fill a batch.
#[derive(Clone, Debug)]
pub struct TableCounts {
    table: Seating,
    level: VectorLevel,
    sample: Subsample,
    /// The number of deals that the sample was picked from.
    offered: u64,
    waiting: Vec<Column>,
    rows: usize,
    /// The number of deals that have been counted, which excludes those in `waiting`.
    deals: u64,
    hole: HoleCounts,
    matches: MatchCounts,
    streets: Vec<StreetCounts>,
    seats: SeatCounts,
}

impl TableCounts {
    pub fn new(table: Seating, level: VectorLevel, sample: Subsample) -> TableCounts {
        let streets = table.street_ends().into_iter().filter(|_| redeal::can_seed(table));
        TableCounts {
            table,
            level,
            sample,
            offered: 0,
            waiting: vec![Column::default(); table.cards()],
            rows: 0,
            deals: 0,
            hole: HoleCounts::new(table),
            matches: MatchCounts::new(table),
            streets: streets.map(|end| StreetCounts::new(table, end)).collect(),
            seats: SeatCounts::new(table),
        }
    }

    pub fn table(&self) -> Seating {
        self.table
    }

    /// Returns whether subsampling has begun, after which a deal's number does not affect whether it is picked.
    pub fn is_sampling(&self) -> bool {
        self.sample.has_begun()
    }

    pub fn add(&mut self, columns: &[Column], rows: usize) {
        let mut room = [0; ROWS];
        let picked = self.level.accelerate(
            #[inline(always)]
            || self.sample.pick(columns, rows, &mut room),
        );
        self.offered += rows as u64;
        self.queue(columns, picked);
    }

    fn queue(&mut self, columns: &[Column], rows: &[u16]) {
        let (fitting, rest) = rows.split_at(rows.len().min(ROWS - self.rows));
        for rows in [fitting, rest] {
            for (waiting, column) in self.waiting.iter_mut().zip(columns) {
                let places = waiting[self.rows..].iter_mut().zip(rows);
                places.for_each(|(place, &row)| *place = column[usize::from(row) % ROWS]);
            }
            self.rows += rows.len();
            if self.rows == ROWS {
                self.count_waiting();
            }
        }
    }

    pub fn append(&mut self, other: &TableCounts) {
        self.queue(&other.waiting, &(0..other.rows as u16).collect_vec());
        self.offered += other.offered;
        self.deals += other.deals;
        self.hole.join(&other.hole);
        self.matches.join(&other.matches);
        self.streets.join(&other.streets);
        self.seats.join(&other.seats);
    }

    fn count_waiting(&mut self) {
        let deals = Batch {
            seating: self.table,
            level: self.level,
            columns: &self.waiting,
            rows: std::mem::take(&mut self.rows),
            upcoming: &[],
        };
        let (table, Seating { game, seats, hole, board, .. }) = (self.table, self.table);
        self.deals += deals.rows as u64;
        deals.level.accelerate(
            #[inline(always)]
            || {
                let mut stub = Stub::new(game.rules().deck(), deals);
                self.matches.add(deals);
                self.hole.add(deals, &mut stub);
                if table.fitted().is_err() {
                    return;
                }
                let start = if self.streets.is_empty() { Stage { hole, board } } else { table.first_stage() };
                stub.take(deals, &table.dealt_between(0..seats, Stage::default(), start).collect_vec());
                let mut standing = Standing::at(start, deals);
                for street in &mut self.streets {
                    standing = street.add(deals, &standing, &mut stub);
                }
                self.seats.add(&standing, deals.rows);
            },
        );
    }

    pub fn tests(&self) -> Vec<NamedTest> {
        let mut all = self.clone();
        all.count_waiting();
        let no_street = match self.table.fitted().is_ok() {
            false => NO_SHOWDOWN,
            true if self.table.street_ends().is_empty() => "the game has no streets",
            true => redeal::TOO_SHORT,
        };
        let TableCounts { deals, hole, matches, streets, seats, .. } = all;
        let whole_deals = [seats.tests(deals), hole.tests(deals), matches.tests(deals)];
        whole_deals.into_iter().flatten().chain(streets::tests(&streets, deals, no_street)).collect()
    }

    /// Returns sentences that describe what the tests examined.
    pub fn examined(&self) -> Vec<String> {
        let Seating { game, seats, hole, board, .. } = self.table;
        let board = if board == 0 { "no board".to_owned() } else { format!("a board of {board}") };
        let table = format!(
            "A table of {} of {hole} cards and {board}, in every deal.",
            counted(seats as u64, "seat")
        );
        let results = match self.table.fitted().is_ok() {
            true if seats == 1 && game.choice() == Choice::TwoAndThree => {
                "Hole cards, and matches between positions."
            }
            true if seats == 1 => "Hole cards, matches between positions, and the seat's categories.",
            true => "Hole cards, matches between positions, and each seat's wins and categories.",
            false => {
                "Hole cards and matches between positions, but no wins or streets: there is no showdown."
            }
        };
        let streets = (!self.streets.is_empty()).then(|| {
            let (names, others) =
                (self.streets.iter().map(StreetCounts::name).join(", "), redeal::VERSIONS - 1);
            format!("Each street ({names}), against {others} other draws from the cards left.")
        });
        let sampled = (self.offered > self.deals + self.rows as u64).then(|| {
            let [first, taken] = [UNSAMPLED, self.deals + self.rows as u64].map(|deals| counted(deals, "deal"));
            format!("The table's tests took a sample of {taken}: the first {first}, and 1 in {ONE_IN} of the rest.")
        });
        [table, results.to_owned()].into_iter().chain(streets).chain(sampled).collect()
    }
}
