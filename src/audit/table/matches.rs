//! Tests how often the cards at each two positions match in rank or in suit.

use croupier_core::game::Seating;
use croupier_core::kernels::Batch;
use itertools::Itertools;

use super::claims;
use super::claims::Claim;
use super::marks::{Join, count, mark, update};
use crate::audit::table::position_name;
use crate::audit::verdict::NamedTest;

#[derive(Clone, Debug)]
pub struct MatchCounts {
    table: Seating,
    /// The number of rank matches for each of the [`pairs`] of positions. `suits` counts the suit matches.
    ranks: Vec<u64>,
    suits: Vec<u64>,
}

fn pairs(table: Seating) -> impl Iterator<Item = [usize; 2]> {
    (0..table.cards()).array_combinations()
}

impl MatchCounts {
    pub fn new(table: Seating) -> MatchCounts {
        let none = vec![0; pairs(table).count()];
        MatchCounts { table, ranks: none.clone(), suits: none }
    }

    #[inline(always)]
    pub fn add(&mut self, deals: Batch<'_>) {
        for (([earlier, later], ranks), suits) in pairs(self.table).zip(&mut self.ranks).zip(&mut self.suits)
        {
            let mut marks = *deals.columns[earlier];
            update(&mut marks, &deals.columns[later], |a, b| mark(1, a ^ b < 4) | mark(2, (a ^ b) % 4 == 0));
            let [in_rank, in_suit] = count(&marks, deals.rows);
            (*ranks, *suits) = (*ranks + in_rank, *suits + in_suit);
        }
    }

    pub fn tests(&self, deals: u64) -> [NamedTest; 2] {
        let size = self.table.game.rules().deck().size();
        let test = |counts: &[u64], what: &str, alike: usize| {
            let claims = pairs(self.table).zip(counts).map(|(positions, &hits)| {
                let [earlier, later] = positions.map(|position| position_name(self.table, position));
                let chance = (alike - 1) as f64 / (size - 1) as f64;
                Claim::by_odds(format!("{later} has the {what} of {earlier}"), hits, deals, chance)
            });
            Ok(claims::test(deals, claims))
        };
        [
            ("rank_matches", test(&self.ranks, "rank", 4)),
            ("suit_matches", test(&self.suits, "suit", size / 4)),
        ]
    }
}

impl Join for MatchCounts {
    fn join(&mut self, other: &MatchCounts) {
        self.ranks.join(&other.ranks);
        self.suits.join(&other.suits);
    }
}
