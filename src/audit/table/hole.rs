//! Tests each seat's starting cards.

use croupier_core::cards::{Deck, Rank, binomial};
use croupier_core::game::{Seating, Stage};
use croupier_core::kernels::{Batch, Column, ROWS};
use croupier_core::ranking::Rules;
use itertools::Itertools;

use super::claims::{Claim, Peers};
use super::marks::{EventCounts, Join, Marks, at_least, mark};
use super::redeal::{Stub, VERSIONS};
use super::seats::ONE_SEAT;
use super::{claims, redeal};
use crate::audit::verdict::NamedTest;
use crate::audit::{NotApplicable, TestResult};

const PAIR: u8 = 1;
const BIG_PAIR: u8 = 1 << 1;
const ACE: u8 = 1 << 2;
const HIGH: u8 = 1 << 3;
const TWO_BIG: u8 = 1 << 4;
const STRONG: u8 = 1 << 5;
const PREMIUM: u8 = 1 << 6;
const SUITED: u8 = 1 << 7;

/// Each event's bit, and the words that describe it after "hole cards".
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

/// The lowball events, which reuse some of the same bits.
const LOW_EVENTS: [(u8, &str); 4] = [
    (PAIR, "hold a pair"),
    (HIGH, "are below average in rank"),
    (STRONG, "are strong (all different, and eight or lower)"),
    (PREMIUM, "are premium (all different, and six or lower)"),
];

pub fn events_under(rules: Rules) -> impl Iterator<Item = (u8, &'static str)> + Clone {
    if rules.is_lowball() { &LOW_EVENTS[..] } else { &EVENTS }.iter().copied()
}

/// The events that make a cooler when two seats have them.
const BIG_HANDS: u8 = PAIR | BIG_PAIR | STRONG | PREMIUM;

#[derive(Clone, Debug)]
pub struct HoleCounts {
    table: Seating,
    seats: Vec<EventCounts>,
    /// The events that at least one seat had, and that at least two had, compared with redeals. The error is
    /// the reason why this test does not apply.
    pooled: Result<[Peers; 2], &'static str>,
}

impl HoleCounts {
    pub fn new(table: Seating) -> HoleCounts {
        let pooled = match table.seats {
            1 => Err(ONE_SEAT),
            _ if redeal::can_seed(table) => Ok([(); 2].map(|()| Peers::new(VERSIONS, 1))),
            _ => Err(redeal::TOO_SHORT),
        };
        HoleCounts { table, seats: vec![EventCounts::default(); table.seats], pooled }
    }

    /// Counts a batch of deals. `stub` must still hold the whole deck.
    #[inline(always)]
    pub fn add(&mut self, deals: Batch<'_>, stub: &mut Stub) {
        let (table, real) = (self.table, marks_by_seat(self.table, deals));
        for (counts, marks) in self.seats.iter_mut().zip(&real) {
            counts.add(marks, deals.rows);
        }
        let Ok(pooled) = &mut self.pooled else { return };
        let dealt = table.dealt_between(0..real.len(), Stage::default(), table.first_stage()).collect_vec();
        let (mut versions, mut columns) = (vec![at_least(2, &real)], deals.columns.to_vec());
        for _ in 1..VERSIONS {
            stub.deal(&dealt, &mut columns);
            versions.push(at_least(2, &marks_by_seat(table, Batch { columns: &columns, ..deals })));
        }
        for (level, peers) in pooled.iter_mut().enumerate() {
            peers.add(&versions.iter().map(|levels| levels[level]).collect_vec(), deals.rows);
        }
    }

    pub fn tests(&self, deals: u64) -> [NamedTest; 2] {
        let (rules, cards) = (self.table.game.rules(), self.table.first_stage().hole);
        let noun = if cards < self.table.hole { "first three cards" } else { "hole cards" };
        let each_seat = events_under(rules).flat_map(|(event, words)| {
            let chance = ways(event, rules, cards) as f64 / binomial(rules.deck().size(), cards) as f64;
            self.seats.iter().zip(1..).map(move |(counts, seat)| {
                Claim::by_odds(format!("seat {seat}'s {noun} {words}"), counts.of(event), deals, chance)
            })
        });
        let pooled = |peers, whose| {
            let events = events_under(rules).filter(|(event, _)| event & BIG_HANDS != 0);
            events.map(move |(event, words)| Peers::claim(peers, 0, event, format!("{whose} {noun} {words}")))
        };
        let big_hands = self.pooled.as_ref().map_err(|reason| NotApplicable(reason)).map(|[one, two]| {
            claims::test(deals, pooled(one, "some seat's").chain(pooled(two, "in one deal, two seats'")))
        });
        [("hole_cards", Ok(claims::test(deals, each_seat))), ("big_hands", big_hands)]
            .map(|(name, outcome)| (name, outcome.map(TestResult::with_doubled_surprise)))
    }
}

impl Join for HoleCounts {
    fn join(&mut self, other: &HoleCounts) {
        self.seats.join(&other.seats);
        if let (Ok(ours), Ok(theirs)) = (&mut self.pooled, &other.pooled) {
            ours.join(theirs);
        }
    }
}

fn marks_by_seat(table: Seating, deals: Batch<'_>) -> Vec<Marks> {
    let rules = table.game.rules();
    let of_seat = |seat| {
        let cards = &deals.columns[table.hole_at(seat, table.first_stage())];
        deals.level.accelerate(
            #[inline(always)]
            || match cards.len() {
                2 => marks::<2>(rules, cards),
                3 => marks::<3>(rules, cards),
                4 => marks::<4>(rules, cards),
                5 => marks::<5>(rules, cards),
                _ => marks::<6>(rules, cards),
            },
        )
    };
    (0..table.seats).map(of_seat).collect()
}

#[inline(always)]
fn marks<const CARDS: usize>(rules: Rules, cards: &[Column]) -> Marks {
    let (cards, mut marks) = (&cards[..CARDS], [0; ROWS]);
    let ids = |row: usize| std::array::from_fn::<_, CARDS, _>(|card| cards[card][row]);
    // Each loop is branchless, so the compiler vectorises it.
    if rules.is_lowball() {
        (0..ROWS).for_each(|row| marks[row] = low_events(rules, &ids(row)));
    } else {
        (0..ROWS).for_each(|row| marks[row] = high_events(rules.deck(), &ids(row)));
    }
    marks
}

/// Returns the event bits of a starting hand of two to six card ids.
pub fn events(rules: Rules, ids: &[u8]) -> u8 {
    if rules.is_lowball() { low_events(rules, ids) } else { high_events(rules.deck(), ids) }
}

#[inline(always)]
fn low_events(rules: Rules, ids: &[u8]) -> u8 {
    let ace = if rules == Rules::AceToFive { 1 } else { 14 };
    let (mut top, mut sum, mut is_paired) = (0, 0u8, false);
    for (card, id) in ids.iter().enumerate() {
        let pips = if id / 4 == Rank::Ace as u8 { ace } else { id / 4 + 2 };
        (top, sum) = (pips.max(top), sum.wrapping_add(pips));
        is_paired = ids[..card].iter().fold(is_paired, |is_paired, earlier| is_paired | (earlier ^ id < 4));
    }
    let middle = if ace == 1 { 7 } else { 8 };
    mark(PAIR, is_paired)
        | mark(HIGH, sum < middle * ids.len() as u8)
        | mark(STRONG, !is_paired & (top <= 8))
        | mark(PREMIUM, !is_paired & (top <= 6))
}

#[inline(always)]
fn high_events(deck: Deck, ids: &[u8]) -> u8 {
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

/// Counts the hands of `cards` cards that have `event`. Every event but `SUITED` depends only on ranks, so each
/// multiset of ranks is weighted by its number of suit assignments.
pub fn ways(event: u8, rules: Rules, cards: usize) -> u64 {
    if event == SUITED {
        return 4 * binomial(rules.deck().size() / 4, cards);
    }
    let hands = rules.deck().ids().step_by(4).combinations_with_replacement(cards);
    let suitings = |ids: Vec<u8>| ids.chunk_by(u8::eq).map(|rank| binomial(4, rank.len())).product::<u64>();
    hands.filter(|ids| events(rules, ids) & event != 0).map(suitings).sum()
}
