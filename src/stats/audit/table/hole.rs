//! The cards that each seat begins with.

use itertools::Itertools;

use super::claims::{self, Claim, Peers};
use super::layout::{Stage, Table};
use super::marks::{Deals, EventCounts, Join, Marks, at_least, mark};
use super::redeal::{self, Stub, VERSIONS};
use super::seats::ONE_SEAT;
use crate::cards::{Deck, Rank};
use crate::dealing::binomial;
use crate::kernels::{Column, ROWS};
use crate::stats::audit::verdict::Tested;
use crate::stats::audit::{Outcome, Untested};

const PAIR: u8 = 1;
const BIG_PAIR: u8 = 1 << 1;
const ACE: u8 = 1 << 2;
const HIGH: u8 = 1 << 3;
const TWO_BIG: u8 = 1 << 4;
const STRONG: u8 = 1 << 5;
const PREMIUM: u8 = 1 << 6;
const SUITED: u8 = 1 << 7;

/// Each event, as it follows "hole cards".
const EVENTS: [(u8, &str); 8] = [
    (PAIR, "hold a pair"),
    (BIG_PAIR, "hold a pair of tens or higher"),
    (ACE, "hold an ace"),
    (HIGH, "are above average in rank"),
    (TWO_BIG, "hold two cards of ten or higher"),
    (STRONG, "are strong (a pair, or two cards of ten or higher)"),
    (PREMIUM, "are premium (a pair of tens or higher, ace-king or ace-queen)"),
    (SUITED, "are all of one suit"),
];

/// The events that make a cooler when two seats have them.
const BIG_HANDS: u8 = PAIR | BIG_PAIR | STRONG | PREMIUM;

#[derive(Clone, Debug)]
pub struct HoleCounts {
    table: Table,
    seats: Vec<EventCounts>,
    /// The events that two seats or more had, against other deals.
    coolers: Result<Peers, &'static str>,
}

impl HoleCounts {
    pub fn new(table: Table) -> HoleCounts {
        let coolers = match table.seating.seats {
            1 => Err(ONE_SEAT),
            _ if redeal::can_seed(table) => Ok(Peers::new(VERSIONS, 1)),
            _ => Err(redeal::TOO_SHORT),
        };
        HoleCounts { table, seats: vec![EventCounts::default(); table.seating.seats], coolers }
    }

    /// From a stub that is still the whole deck.
    #[inline(always)]
    pub fn add(&mut self, deals: Deals<'_>, stub: &mut Stub) {
        let (table, real) = (self.table, marks_by_seat(self.table, deals));
        for (counts, marks) in self.seats.iter_mut().zip(&real) {
            counts.add(marks, deals.rows);
        }
        let Ok(coolers) = &mut self.coolers else { return };
        let dealt = table.dealt(0..real.len(), Stage::default(), table.opening()).collect_vec();
        let (mut versions, mut columns) = (vec![at_least(2, &real)[1]], deals.columns.to_vec());
        for _ in 1..VERSIONS {
            stub.deal(&dealt, &mut columns);
            versions.push(at_least(2, &marks_by_seat(table, Deals { columns: &columns, ..deals }))[1]);
        }
        coolers.add(&versions, deals.rows);
    }

    pub fn tests(&self, deals: u64) -> [Tested; 2] {
        let (deck, cards) = (self.table.seating.game.rules().deck(), self.table.opening().hole);
        let noun = if cards < self.table.seating.hole { "first three cards" } else { "hole cards" };
        let each_seat = EVENTS.into_iter().flat_map(|(event, words)| {
            let chance = chance(event, deck, cards);
            self.seats.iter().zip(1..).map(move |(counts, seat)| {
                Claim::by_odds(format!("seat {seat}'s {noun} {words}"), counts.of(event), deals, chance)
            })
        });
        let coolers = self.coolers.as_ref().map_err(|reason| Untested::Because(reason)).and_then(|coolers| {
            let events = EVENTS.into_iter().filter(|(event, _)| event & BIG_HANDS != 0);
            let claim = |(event, words)| coolers.claim(0, event, format!("two seats' {noun} both {words}"));
            claims::test(deals, events.map(claim))
        });
        [("hole_cards", claims::test(deals, each_seat)), ("coolers", coolers)]
            .map(|(name, outcome)| (name, outcome.map(Outcome::naming_a_cause)))
    }
}

impl Join for HoleCounts {
    fn join(&mut self, other: &HoleCounts) {
        self.seats.join(&other.seats);
        if let (Ok(ours), Ok(theirs)) = (&mut self.coolers, &other.coolers) {
            ours.join(theirs);
        }
    }
}

fn marks_by_seat(table: Table, deals: Deals<'_>) -> Vec<Marks> {
    let deck = table.seating.game.rules().deck();
    let of_seat = |seat| {
        let cards = &deals.columns[table.hole(seat, table.opening())];
        deals.level.accelerate(
            #[inline(always)]
            || match cards.len() {
                2 => marks::<2>(deck, cards),
                3 => marks::<3>(deck, cards),
                4 => marks::<4>(deck, cards),
                5 => marks::<5>(deck, cards),
                _ => marks::<6>(deck, cards),
            },
        )
    };
    (0..table.seating.seats).map(of_seat).collect()
}

#[inline(always)]
fn marks<const CARDS: usize>(deck: Deck, cards: &[Column]) -> Marks {
    let (cards, mut marks) = (&cards[..CARDS], [0; ROWS]);
    for row in 0..ROWS {
        marks[row] = events(deck, &std::array::from_fn::<_, CARDS, _>(|card| cards[card][row]));
    }
    marks
}

/// Those of two to six ids. It has no branch, so that it runs in vectors.
#[inline(always)]
fn events(deck: Deck, ids: &[u8]) -> u8 {
    let [ten, queen, ace] = [Rank::Ten, Rank::Queen, Rank::Ace].map(|rank| rank as u8);
    let (mut top, mut second, mut sum, mut unlike, mut pairs) = (0, 0, 0u8, 0, 0);
    for (card, id) in ids.iter().enumerate() {
        let rank = id / 4;
        (top, second) = (rank.max(top), rank.min(top).max(second));
        (sum, unlike) = (sum.wrapping_add(rank), unlike | id ^ ids[0]);
        for earlier in &ids[..card] {
            pairs |= mark(PAIR | STRONG | mark(BIG_PAIR | PREMIUM, rank >= ten), earlier / 4 == rank);
        }
    }
    pairs
        | mark(ACE, top == ace)
        | mark(HIGH, sum > (deck.lowest_id() / 4 + ace) / 2 * ids.len() as u8)
        | mark(TWO_BIG | STRONG, second >= ten)
        | mark(PREMIUM, (top == ace) & (second >= queen))
        | mark(SUITED, unlike % 4 == 0)
}

/// Every event but one depends on ranks alone, so each set of ranks counts for all the ways to suit it.
fn chance(event: u8, deck: Deck, cards: usize) -> f64 {
    let ways = if event == SUITED {
        4 * binomial(deck.size() / 4, cards)
    } else {
        let hands = (deck.lowest_id()..52).step_by(4).combinations_with_replacement(cards);
        let suitings =
            |ids: Vec<u8>| ids.chunk_by(u8::eq).map(|rank| binomial(4, rank.len())).product::<u64>();
        hands.filter(|ids| events(deck, ids) & event != 0).map(suitings).sum()
    };
    ways as f64 / binomial(deck.size(), cards) as f64
}
