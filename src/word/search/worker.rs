//! One thread's part of the search.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::grid::{Grid, Letters, MOST_LETTERS, Pattern, at_places, each};
use super::peeling::Peeler;
use super::{Budget, Search};
use crate::word::rules::{Side, threshold, weight};

/// The number of nodes between a worker's progress reports, at which it also checks whether it must stop.
const NODES_BETWEEN_LOOKS: u64 = 256;
const RECENT_WITNESSES: usize = 64;
/// The value that is returned instead of a witness when Even wins.
pub const EVEN_WINS: Letters = 0;

pub struct Worker<'a> {
    search: &'a Search,
    budget: &'a Budget<'a>,
    pub nodes: u64,
    /// The node count at which the worker gives up.
    most_nodes: u64,
    peeler: Peeler,
    /// The recently used witnesses for each word length. One of them often proves a word that is not in the memo.
    recent: [Vec<Letters>; MOST_LETTERS + 1],
}

/// A deletion, encoded so that the most promising sorts first. The low six bits are the position.
type Candidate = u32;
/// The flag of a deferred move, which sorts after every move that is not deferred.
const PUT_OFF: Candidate = 1 << 31;

impl<'a> Worker<'a> {
    pub fn new(search: &'a Search, budget: &'a Budget<'a>) -> Worker<'a> {
        let peeler = Peeler::new(search.grid.all.count_ones() as usize);
        Worker { search, budget, nodes: 0, most_nodes: u64::MAX, peeler, recent: [const { Vec::new() }; _] }
    }

    pub fn grid(&self) -> &'a Grid {
        &self.search.grid
    }

    /// Makes the worker give up after `nodes` more nodes.
    pub fn allow(&mut self, nodes: u64) {
        self.most_nodes = self.nodes + nodes;
    }

    pub fn must_stop(&self) -> bool {
        self.search.is_over.load(Relaxed) || self.budget.check().is_err()
    }

    /// Counts one node. Returns `None` if the search must stop.
    pub fn spend_node(&mut self) -> Option<()> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) {
            self.budget.report(NODES_BETWEEN_LOOKS);
            if self.must_stop() {
                return None;
            }
        }
        (self.nodes <= self.most_nodes).then_some(())
    }

    /// Returns a subset of `letters` whose Ψ is at least `target`, if there is one.
    pub fn reach(&mut self, letters: Letters, target: usize) -> Option<Letters> {
        self.peeler.reach(&self.search.grid, letters, target as i32)
    }

    /// Returns Odd's witness or [`EVEN_WINS`], or `None` if the search must stop. Odd prefers to keep the letters in
    /// `valued`, since overlapping witnesses have a small union.
    pub fn solve(&mut self, letters: Letters, valued: Letters) -> Option<Letters> {
        let (Search { grid, memo, .. }, length) = (self.search, letters.count_ones() as usize);
        let recent = &mut self.recent[length];
        if let Some(index) = recent.iter().position(|witness| witness & !letters == 0) {
            recent.swap(index, index / 2);
            return Some(recent[index / 2]);
        }
        let pattern = grid.pattern(letters);
        let hash = pattern.hash();
        if let Some(witness) = memo.get(grid, letters, &pattern, hash) {
            return Some(witness);
        }
        self.spend_node()?;

        let busy = self.busy_slot(letters);
        busy.inspect(|slot| slot.store(letters, Relaxed));
        let witness = self.expand(letters, &pattern, valued);
        busy.inspect(|slot| slot.store(0, Relaxed));
        let witness = witness?;
        memo.insert(letters, hash, witness);
        if witness != EVEN_WINS && witness != letters {
            self.recent[length].truncate(RECENT_WITNESSES - 1);
            self.recent[length].insert(0, witness);
        }
        Some(witness)
    }

    fn busy_slot(&self, letters: Letters) -> Option<&'a AtomicU64> {
        let busy = &self.search.busy;
        busy.get((letters.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % busy.len().max(1))
    }

    fn expand(&mut self, letters: Letters, pattern: &Pattern, valued: Letters) -> Option<Letters> {
        let (length, mover) = (pattern.length, Side::to_move(pattern.length));
        let (rising, falling) = (pattern.chains(false), pattern.chains(true));
        let longest = [rising.longest, falling.longest].map(usize::from);
        if weight(longest) <= threshold(length) {
            return Some(EVEN_WINS);
        }
        // Odd's own move cannot bring Ψ up to the threshold, so on Even's turn only the cheap test is made.
        if (mover == Side::Odd || 2 * longest[1] >= threshold(length))
            && let Some(witness) = self.reach(letters, threshold(length))
        {
            return Some(witness);
        }
        // A rising chain has at most one letter that every longest falling one needs, so a cut gains at most 1.
        if weight(longest) == threshold(length) + 1
            && let cut = at_places(letters, falling.needed & rising.used)
            && self.grid().cut_wins(letters, cut)
        {
            let first = each(cut).next().filter(|_| mover == Side::Even);
            return Some(first.map_or(EVEN_WINS, |at| self.won_by(letters, at, EVEN_WINS)));
        }

        // Break ties by position: a consistent order makes different lines of play reach the same memo entries.
        let (mut moves, mut count) = ([0; 2 * MOST_LETTERS], 0);
        for (place, at) in each(letters).enumerate() {
            let left = weight(longest)
                - weight([rising.needed, falling.needed].map(|needed| (needed >> place & 1) as usize));
            // Deleting either of two letters that are adjacent in both position and height leaves the same pattern.
            let is_twin = place > 0 && pattern.heights[place].abs_diff(pattern.heights[place - 1]) == 1;
            let order = match (mover, left <= threshold(length - 1)) {
                (Side::Even, true) => return Some(self.won_by(letters, at, EVEN_WINS)),
                (Side::Even, false) => left,
                (Side::Odd, false) if !is_twin => 2 * (weight(longest) - left) + (valued >> at & 1) as usize,
                (Side::Odd, _) => continue,
            };
            (moves[count], count) = ((order << 6 | at) as Candidate, count + 1);
        }
        moves[..count].sort_unstable();
        self.try_moves(letters, mover, &mut moves, count, valued)
    }

    fn try_moves(
        &mut self,
        letters: Letters,
        mover: Side,
        moves: &mut [Candidate],
        mut count: usize,
        valued: Letters,
    ) -> Option<Letters> {
        let (mut in_all, mut in_any) = (letters, 0);
        for index in 0.. {
            let Some(&deletion) = moves[..count].get(index) else { break };
            let at = deletion as usize % 64;
            let left = letters ^ 1 << at;
            if in_all >> at & 1 == 0 {
                continue;
            }
            // Odd's first move nearly always wins, so other threads help to search it instead of trying the next.
            let may_wait = mover == Side::Even || index > 0;
            if may_wait
                && deletion < PUT_OFF
                && self.busy_slot(left).is_some_and(|slot| slot.load(Relaxed) == left)
            {
                (moves[count], count) = (deletion | PUT_OFF, count + 1);
                continue;
            }
            let witness = self.solve(left, valued | in_any)?;
            debug_assert!(witness & !left == 0, "a witness is among its word's letters");
            match (mover, witness) {
                (Side::Odd, EVEN_WINS) => {}
                (Side::Odd, witness) | (Side::Even, witness @ EVEN_WINS) => {
                    return Some(self.won_by(letters, at, witness));
                }
                (Side::Even, witness) => (in_all, in_any) = (in_all & witness, in_any | witness),
            }
        }
        Some(in_any)
    }

    pub fn won_by(&self, letters: Letters, position: usize, witness: Letters) -> Letters {
        if letters == self.search.grid.all {
            self.search.winning_move.store(position, Relaxed);
        }
        witness
    }
}
