//! Tests whether each street favoured any seat, given the hole cards and the board so far.
//!
//! Each street is compared with [other cards](super::redeal) that could have come in its place. That
//! assumes nothing about the cards before it, so a fault in one street does not fail those after it.

use croupier_core::game::{Seating, Stage};
use croupier_core::kernels::{Batch, ROWS};
use croupier_core::ranking::Category;
use itertools::{Itertools, iproduct};

use super::claims::{Claim, Peers};
use super::layout::street_name;
use super::marks::{Join, Marks, at_least, mark, update};
use super::redeal::{Stub, VERSIONS};
use super::seats::{ONE_SEAT, with_article};
use super::standing::{LEADS, LEADS_LOW, Standing};
use super::{claims, texture};
use crate::audit::NotApplicable;
use crate::audit::verdict::NamedTest;

// These are a street's events for one seat. The two lowest bits are `LEADS` and `LEADS_LOW`.
const PAIRS: u8 = 1 << 2;
const LEAVES_BIG_HAND: u8 = 1 << 3;
const MAKES: [(u8, Category); 4] = [
    (1 << 4, Category::ThreeOfAKind),
    (1 << 5, Category::Straight),
    (1 << 6, Category::Flush),
    (1 << 7, Category::FullHouse),
];

#[derive(Clone, Debug)]
pub struct StreetCounts {
    table: Seating,
    end: Stage,
    /// The events of each seat, in the real street and in its other versions.
    seats: Vec<Peers>,
    /// The events that at least one seat had. A lead counts here only if every seat that led before has lost it.
    some_seat: Peers,
    two_seats: Peers,
    /// The street's [texture](super::texture) events.
    board: Peers,
}

impl StreetCounts {
    pub fn new(table: Seating, end: Stage) -> StreetCounts {
        let none = Peers::new(VERSIONS, 1);
        let seats = vec![none.clone(); table.seats];
        StreetCounts { table, end, seats, some_seat: none.clone(), two_seats: none.clone(), board: none }
    }

    pub fn name(&self) -> String {
        street_name(self.end)
    }

    /// Counts the street that follows `before`, removes its cards from `stub`, and returns the standing after it.
    #[inline(always)]
    pub fn add(&mut self, deals: Batch<'_>, before: &Standing, stub: &mut Stub) -> Standing {
        let dealt = self.table.dealt_between(0..self.seats.len(), before.stage, self.end).collect_vec();
        let after = Standing::at(self.end, deals);
        let (mut versions, mut columns) = (vec![self.events(deals, before, &after)], deals.columns.to_vec());
        let (board, old) = (self.table.board_at(self.end), before.stage.board);
        let mut textures = vec![texture::marks(&deals.columns[board.clone()], old)];
        for _ in 1..VERSIONS {
            stub.deal(&dealt, &mut columns);
            textures.push(texture::marks(&columns[board.clone()], old));
            let other = Batch { columns: &columns, ..deals };
            versions.push(self.events(other, before, &Standing::at(self.end, other)));
        }
        stub.take(deals, &dealt);
        self.board.add(&textures, deals.rows);
        let all = self.seats.iter_mut().chain([&mut self.some_seat, &mut self.two_seats]);
        for (whose, peers) in all.enumerate() {
            peers.add(&versions.iter().map(|events| events[whose]).collect_vec(), deals.rows);
        }
        after
    }

    /// Returns the events of one version of the street: each seat's, then those that at least one seat had, and
    /// then those that at least two seats had.
    #[inline(always)]
    fn events(&self, deals: Batch<'_>, before: &Standing, after: &Standing) -> Vec<Marks> {
        let (mut events, mut kept_leads) = (Vec::with_capacity(self.seats.len() + 2), [0; ROWS]);
        for seat in 0..self.seats.len() {
            events.push(self.events_of(seat, deals, before, after));
            for ((kept, had), has) in kept_leads.iter_mut().zip(&before.leads[seat]).zip(&after.leads[seat]) {
                *kept |= had & has;
            }
        }
        let mut pooled = at_least(2, &events);
        update(&mut pooled[0], &kept_leads, |some_seat, kept| some_seat & !kept);
        events.extend(pooled);
        events
    }

    #[inline(always)]
    fn events_of(&self, seat: usize, deals: Batch<'_>, before: &Standing, after: &Standing) -> Marks {
        let (rules, mut events) = (self.table.game.rules(), after.leads[seat]);
        for new in self.table.dealt_between(seat..seat + 1, before.stage, after.stage) {
            for held in &deals.columns[self.table.hole_at(seat, before.stage)] {
                for ((events, new), held) in events.iter_mut().zip(deals.columns[new].iter()).zip(held.iter())
                {
                    *events |= mark(PAIRS, new ^ held < 4);
                }
            }
        }
        let makes = MAKES.map(|(event, category)| (event, rules.tier(category)));
        let big_hand = rules.tier(Category::ThreeOfAKind);
        for ((events, &was), &is) in
            events.iter_mut().zip(before.tiers[seat].iter()).zip(after.tiers[seat].iter())
        {
            let made = makes.iter().fold(0, |made, &(event, tier)| made | mark(event, is == tier));
            *events |= mark(made, is != was) | mark(LEAVES_BIG_HAND, is >= big_hand);
        }
        events
    }

    fn claim(&self, peers: &Peers, event: u8, words: &str) -> Claim {
        peers.claim(0, event, format!("{} {words}", self.name()))
    }

    /// Returns the name and event counts of each seat, followed by those of "some seat" if there are several.
    fn holders(&self) -> impl Iterator<Item = (String, &Peers)> {
        let seats = self.seats.iter().zip(1..).map(|(peers, seat)| (format!("seat {seat}"), peers));
        seats.chain((self.seats.len() > 1).then(|| ("some seat".to_owned(), &self.some_seat)))
    }

    fn favours_seat(&self) -> Vec<Claim> {
        let seats = self.holders().take(self.seats.len());
        let claims = iproduct!(seats, [(LEADS, ""), (LEADS_LOW, " for the low")]);
        let claim =
            |((seat, peers), (event, half))| self.claim(peers, event, &format!("leaves {seat} ahead{half}"));
        claims.map(claim).collect()
    }

    fn favours_behind(&self) -> Vec<Claim> {
        vec![
            self.claim(&self.some_seat, LEADS, "puts a hand that was behind into the lead"),
            self.claim(&self.some_seat, LEADS_LOW, "puts a hand that was behind into the lead for the low"),
        ]
    }

    fn pairs(&self) -> Vec<Claim> {
        self.holders()
            .map(|(seat, peers)| self.claim(peers, PAIRS, &format!("pairs a card of {seat}")))
            .chain([self.claim(&self.board, texture::PAIRS, "pairs the board")])
            .collect()
    }

    fn draws(&self) -> Vec<Claim> {
        let claims = iproduct!(self.holders(), MAKES).map(|((seat, peers), (event, category))| {
            let words = match category {
                Category::Straight | Category::Flush
                    if self.end.board != croupier_core::cards::sizes::BOARD.fewest =>
                {
                    format!("completes {} draw of {seat}", with_article(category))
                }
                _ => format!("makes {} for {seat}", with_article(category)),
            };
            self.claim(peers, event, &words)
        });
        claims.collect()
    }

    fn action(&self) -> Vec<Claim> {
        vec![
            self.claim(&self.two_seats, PAIRS, "pairs cards of two seats at once"),
            self.claim(&self.two_seats, LEAVES_BIG_HAND, "leaves two seats with three of a kind or higher"),
            self.claim(&self.board, texture::THREE_SUITED, "puts a third card of a suit on the board"),
            self.claim(&self.board, texture::CONNECTED, "has three ranks close enough for a straight"),
            self.claim(&self.board, texture::ACE, "brings an ace"),
        ]
    }
}

impl Join for StreetCounts {
    fn join(&mut self, other: &StreetCounts) {
        self.seats.join(&other.seats);
        self.some_seat.join(&other.some_seat);
        self.two_seats.join(&other.two_seats);
        self.board.join(&other.board);
    }
}

/// Runs the street tests, each over all streets. If there are no streets, `if_none` is the reason reported.
pub fn tests(streets: &[StreetCounts], deals: u64, if_none: &'static str) -> [NamedTest; 5] {
    let test = |claims: fn(&StreetCounts) -> Vec<Claim>, fewest_seats: usize| {
        if streets.first().ok_or(NotApplicable(if_none))?.seats.len() < fewest_seats {
            return Err(NotApplicable(ONE_SEAT));
        }
        Ok(claims::test(deals, streets.iter().flat_map(claims)).with_doubled_surprise())
    };
    [
        ("street_favours_seat", test(StreetCounts::favours_seat, 2)),
        ("street_favours_behind", test(StreetCounts::favours_behind, 2)),
        ("street_pairs", test(StreetCounts::pairs, 1)),
        ("street_draws", test(StreetCounts::draws, 1)),
        ("street_action", test(StreetCounts::action, 2)),
    ]
}

#[cfg(test)]
mod tests {
    use croupier_core::cards::Hand;
    use croupier_core::game::{Game, Seating};
    use croupier_core::kernels::{Column, VectorLevel};
    use croupier_core::ranking::Rules;

    use super::*;

    /// Returns each seat's cards, its category, and whether it leads for the high and for the low.
    fn plain_standing(table: Seating, row: &[u8], stage: Stage) -> Vec<(&[u8], Category, [bool; 2])> {
        let (holes, board) = row.split_at(table.seats * table.hole);
        let holes = holes.chunks(table.hole).map(|hole| &hole[..stage.hole]).collect_vec();
        let hand = |ids: &[u8]| Hand::from_ids(ids).unwrap();
        let values = holes.iter().map(|hole| {
            let (hole, board) = (hand(hole), hand(&board[..stage.board]));
            [Some(table.game.score_valid(hole, board)), table.game.low_valid(hole, board).if_any()]
        });
        let values = values.collect_vec();
        let leads = |seat: usize, half: usize| {
            values[seat][half].is_some() && values.iter().all(|other| other[half] <= values[seat][half])
        };
        let seats = holes.into_iter().enumerate();
        seats
            .map(|(seat, hole)| (hole, values[seat][0].unwrap().category(), [leads(seat, 0), leads(seat, 1)]))
            .collect()
    }

    /// Computes, without SIMD, the event bits of a street that adds one card to each hand.
    fn plain_events(table: Seating, row: &[u8], from: Stage, to: Stage) -> Vec<u8> {
        let seats =
            plain_standing(table, row, from).into_iter().zip(plain_standing(table, row, to)).collect_vec();
        let byte = |bits: [bool; 8]| (0..8).map(|bit| u8::from(bits[bit]) << bit).sum::<u8>();
        let mut events = Vec::new();
        for &((held, was, _), (hole, is, [high, low])) in &seats {
            let new =
                if to.board > 0 { row[table.seats * table.hole + to.board - 1] } else { hole[to.hole - 1] };
            let [trips, straight, flush, full] = MAKES.map(|(_, category)| is == category && was != category);
            let is_big = ![Category::HighCard, Category::Pair, Category::TwoPairs].contains(&is);
            let pairs = held.iter().any(|id| id / 4 == new / 4);
            events.push(byte([high, low, pairs, is_big, trips, straight, flush, full]));
        }
        let holders = |bit: usize| events.iter().filter(|&&marks| marks >> bit & 1 == 1).count();
        let is_kept =
            |half: usize| half < 2 && seats.iter().any(|(before, after)| before.2[half] && after.2[half]);
        let some_seat = byte(std::array::from_fn(|bit| holders(bit) > 0 && !is_kept(bit)));
        let two_seats = byte(std::array::from_fn(|bit| holders(bit) > 1));
        [events, vec![some_seat, two_seats]].concat()
    }

    #[test]
    fn other_versions_are_deals_and_their_events_are_those_of_one_hand_at_a_time() {
        let games = itertools::iproduct!(Game::ALL, Rules::ALL).flat_map(|(game, &rules)| game.under(rules));
        let mut random = fastrand::Rng::with_seed(1);
        for (game, level) in
            games.filter(|game| game.name() != "draw").cartesian_product(VectorLevel::available())
        {
            let table = crate::audit::table::testable(game.seating(4, None).unwrap()).unwrap();
            let (deck, cards) = (game.rules().deck(), table.cards());
            let mut columns = vec![Column::default(); cards];
            for row in 0..ROWS {
                let mut ids = (deck.lowest_id()..52).collect_vec();
                random.shuffle(&mut ids);
                columns.iter_mut().zip(ids).for_each(|(column, id)| column[row] = id);
            }
            let [.., from, to] = table.street_ends()[..] else { panic!("{game} has streets") };
            let deals = Batch { seating: table, level, columns: &columns.clone(), rows: ROWS, upcoming: &[] };
            let mut stub = Stub::new(deck, deals);
            stub.take(deals, &table.dealt_between(0..4, Stage::default(), from).collect_vec());
            stub.deal(&table.dealt_between(0..4, from, to).collect_vec(), &mut columns);
            let other = Batch { columns: &columns, ..deals };
            let (before, after) = (Standing::at(from, deals), Standing::at(to, other));
            let events = StreetCounts::new(table, to).events(other, &before, &after);
            for row in 0..ROWS {
                let ids = columns.iter().map(|column| column[row]).collect_vec();
                assert!(deck.holds(Hand::from_ids(&ids).unwrap()));
                let found = events.iter().map(|marks| marks[row]).collect_vec();
                assert_eq!(found, plain_events(table, &ids, from, to), "{game:?} at {level}: {ids:?}");
            }
        }
    }
}
