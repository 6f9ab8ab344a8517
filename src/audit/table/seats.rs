//! Tests how often each seat wins, and which hand categories it ends with.

use croupier_core::game::{Choice, Seating};
use croupier_core::kernels::ROWS;
use croupier_core::ranking::Category;
use itertools::{Itertools, iproduct};

use super::claims;
use super::claims::{Claim, Peers};
use super::marks::{Join, mark, update};
use super::standing::{LEADS, LEADS_LOW, Standing};
use crate::audit::NotApplicable;
use crate::audit::verdict::NamedTest;
use crate::stats::odds::hands_per_category;

pub const ONE_SEAT: &str = "there is one seat";
pub const NO_SHOWDOWN: &str = "these cards make no showdown";

/// Returns each category with its event bit. High card is omitted, because the other counts determine its count.
fn categories() -> impl Iterator<Item = (Category, u8)> + Clone {
    Category::ALL.into_iter().skip(1).zip((0..8).map(|bit| 1 << bit))
}

/// Returns the category's name with an article if it takes one, as in `a flush` or `two pairs`.
pub fn with_article(category: Category) -> String {
    let has_none = matches!(category, Category::TwoPairs | Category::ThreeOfAKind | Category::FourOfAKind);
    format!("{}{}", if has_none { "" } else { "a " }, category.name().replace('_', " "))
}

#[derive(Clone, Debug)]
pub struct SeatCounts {
    table: Seating,
    wins: Peers,
    categories: Peers,
}

impl SeatCounts {
    pub fn new(table: Seating) -> SeatCounts {
        let none = Peers::new(table.seats, table.seats);
        SeatCounts { table, wins: none.clone(), categories: none }
    }

    #[inline(always)]
    pub fn add(&mut self, end: &Standing, rows: usize) {
        self.wins.add(&end.leads, rows);
        let mut seats = vec![[0; ROWS]; end.tiers.len()];
        for (marks, tiers) in seats.iter_mut().zip(&end.tiers) {
            for (category, event) in categories() {
                let wanted = self.table.game.rules().tier(category);
                update(marks, tiers, |marks, tier| marks | mark(event, tier == wanted));
            }
        }
        self.categories.add(&seats, rows);
    }

    pub fn tests(&self, deals: u64) -> [NamedTest; 2] {
        let test =
            |claims: fn(&Self, u64) -> Result<Vec<Claim>, NotApplicable>| match self.table.fitted().is_ok() {
                true => Ok(claims::test(deals, claims(self, deals)?)),
                false => Err(NotApplicable(NO_SHOWDOWN)),
            };
        [("seat_wins", test(Self::win_claims)), ("seat_categories", test(Self::category_claims))]
    }

    fn win_claims(&self, _: u64) -> Result<Vec<Claim>, NotApplicable> {
        let halves: &[_] = match self.table.game.is_hi_lo() {
            true => &[(LEADS, "wins the high"), (LEADS_LOW, "wins the low")],
            false => &[(LEADS, "wins")],
        };
        against_other_seats(&self.wins, halves.iter().map(|&(event, words)| (event, words.to_owned())))
    }

    fn category_claims(&self, deals: u64) -> Result<Vec<Claim>, NotApplicable> {
        let Seating { game, seats, hole, board, .. } = self.table;
        let words = |category| format!("ends with {}", with_article(category));
        if game.choice() == Choice::TwoAndThree {
            return against_other_seats(&self.categories, categories().map(|(it, event)| (event, words(it))));
        }
        let odds = hands_per_category(game.rules(), hole + board);
        let claims = iproduct!(0..seats, categories()).map(|(seat, (category, event))| {
            let (hits, chance) =
                (self.categories.hits(seat, event), odds[category] as f64 / odds.total() as f64);
            Claim::by_odds(format!("seat {} {}", seat + 1, words(category)), hits, deals, chance)
        });
        Ok(claims.collect())
    }
}

fn against_other_seats(
    seats: &Peers,
    events: impl Iterator<Item = (u8, String)>,
) -> Result<Vec<Claim>, NotApplicable> {
    if seats.len() == 1 {
        return Err(NotApplicable(ONE_SEAT));
    }
    let claims = events.flat_map(|(event, words)| {
        let claim = |seat| seats.claim(seat, event, format!("seat {} {words}", seat + 1));
        // With two seats, one's gain is the other's loss, so a single claim covers both.
        match seats.len() {
            2 => vec![claim(usize::from(seats.hits(1, event) > seats.hits(0, event)))],
            count => (0..count).map(claim).collect_vec(),
        }
    });
    Ok(claims.collect())
}

impl Join for SeatCounts {
    fn join(&mut self, other: &SeatCounts) {
        self.wins.join(&other.wins);
        self.categories.join(&other.categories);
    }
}
