//! Counts the starting cards of seats. Their order is not tested, because many logs sort them.

use std::sync::OnceLock;

use croupier_core::cards::sizes::OMAHA_HOLE;
use croupier_core::cards::{Card, Hand, binomial};
use croupier_core::game::Game;
use croupier_core::ranking::Rules;

use super::events::{DealEvent, Events, Holder};
use crate::audit::table::{events_under, hole_events, hole_ways};
use crate::formats::histories::{History, known};
use crate::settling::opening_cards;

/// Returns the starting cards of `seat`, if the log showed all of them as they were dealt.
pub fn opening(hand: &History, game: Game, seat: usize) -> Option<Hand> {
    let cards = known(hand.seats[seat].dealt.get(..opening_cards(game))?);
    (cards.len() == opening_cards(game)).then_some(cards)
}

/// Returns, for each event, the number of hands of `cards` cards that have it.
fn ways(rules: Rules, cards: usize) -> &'static [u64] {
    static WAYS: [[OnceLock<Vec<u64>>; OMAHA_HOLE.most + 1]; Rules::ALL.len()] =
        [const { [const { OnceLock::new() }; _] }; _];
    WAYS[rules as usize][cards]
        .get_or_init(|| events_under(rules).map(|(event, _)| hole_ways(event, rules, cards)).collect())
}

pub fn count(hand: &History, game: Game, seats: impl Iterator<Item = usize> + Clone, events: &mut Events) {
    let (rules, is_lone, mut seen) = (game.rules(), seats.clone().count() == 1, Hand::EMPTY);
    let deck = rules.deck();
    for (seat, hole) in seats.filter_map(|seat| Some((seat, opening(hand, game, seat)?))) {
        let happened = hole_events(rules, &hole.iter().map(Card::id).collect::<Vec<_>>());
        let holders: &[_] = if is_lone { &[Holder::Owner] } else { &[Holder::AnySeat, Holder::Seat(seat)] };
        for (&holder, ((event, words), &ways)) in
            itertools::iproduct!(holders, events_under(rules).zip(ways(rules, hole.len())))
        {
            let chance = (ways, binomial(deck.size(), hole.len()));
            events.add(DealEvent::Hole(holder, words), u64::from(happened & event != 0), 1, chance);
        }
        seen = seen | hole;
    }

    // The cards of a rank or a suit are negatively correlated, so treating them as independent errs toward passing.
    let (chance, ranks) = ((seen.len() as u64, deck.size() as u64), deck.size() as u64 / 4);
    let dealt = |is_one: &dyn Fn(u8) -> bool| seen.iter().filter(|card| is_one(card.id())).count() as u64;
    for id in deck.ids() {
        events.add(DealEvent::Card(id), u64::from(seen.contains(Card::from_valid_id(id))), 1, chance);
    }
    for rank in deck.lowest_id() / 4..13 {
        events.add(DealEvent::Rank(rank), dealt(&|id| id / 4 == rank), 4, chance);
    }
    for suit in 0..4 {
        events.add(DealEvent::Suit(suit), dealt(&|id| id % 4 == suit), ranks, chance);
    }
}
