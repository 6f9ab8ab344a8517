//! Counts events whose probability differs from one hand to the next.

use std::collections::BTreeMap;
use std::fmt;

use croupier_core::cards::{Card, Rank, Suit};
use croupier_core::quote::printable;

use crate::audit::NotApplicable;
use crate::audit::table::{Claim, test};
use crate::audit::verdict::{NamedTest, TestResult};

/// The maximum number of all-in players that are tracked. The first names in sorted order are kept, so the
/// choice does not depend on the order of counting.
const MOST_PLAYERS: usize = 1000;

/// An event that may happen in a hand. The variants are in the order of [`TESTS`], and `Player` must be last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DealEvent {
    /// The card with this id is dealt.
    Card(u8),
    Rank(u8),
    Suit(u8),
    /// The holder's starting cards have the property that the text describes.
    Hole(Holder, &'static str),
    /// A street puts a hand that was behind into the lead. Here and in the next two variants, the first field
    /// identifies the street by the size of the board after it.
    TakesLead(usize),
    LeavesAhead(usize, usize),
    Pairs(usize, Option<usize>),
    Underdog,
    BiggestStack,
    Owner,
    Player(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    Owner,
    AnySeat,
    Seat(usize),
}

const TESTS: [&str; 10] = [
    "card_frequency",
    "rank_frequency",
    "suit_frequency",
    "hole_cards",
    "street_favours_behind",
    "street_favours_seat",
    "street_pairs",
    "all_in_favours_behind",
    "all_in_favours_stack",
    "all_in_favours_player",
];

impl DealEvent {
    fn test(&self) -> usize {
        match self {
            DealEvent::Card(_) => 0,
            DealEvent::Rank(_) => 1,
            DealEvent::Suit(_) => 2,
            DealEvent::Hole(..) => 3,
            DealEvent::TakesLead(_) => 4,
            DealEvent::LeavesAhead(..) => 5,
            DealEvent::Pairs(..) => 6,
            DealEvent::Underdog => 7,
            DealEvent::BiggestStack => 8,
            DealEvent::Owner | DealEvent::Player(_) => 9,
        }
    }
}

impl fmt::Display for DealEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let street = |board: usize| ["the flop", "the turn", "the river"][board - 3];
        match *self {
            DealEvent::Card(id) => write!(f, "{} is dealt", Card::from_valid_id(id)),
            DealEvent::Rank(rank) => {
                write!(f, "the {} is dealt", format!("{:?}", Rank::ALL[usize::from(rank)]).to_lowercase())
            }
            DealEvent::Suit(suit) => write!(f, "{:?} are dealt", Suit::ALL[usize::from(suit)]),
            DealEvent::Hole(Holder::Owner, event) => {
                write!(f, "the owner's starting cards {}", event)
            }
            DealEvent::Hole(Holder::AnySeat, event) => {
                write!(f, "a seat's starting cards {}", event)
            }
            DealEvent::Hole(Holder::Seat(seat), event) => {
                write!(f, "seat {}'s starting cards {}", seat + 1, event)
            }
            DealEvent::TakesLead(board) => write!(f, "{} puts a hand that was behind ahead", street(board)),
            DealEvent::LeavesAhead(board, seat) => {
                write!(f, "{} leaves seat {} ahead", street(board), seat + 1)
            }
            DealEvent::Pairs(board, Some(seat)) => {
                write!(f, "{} pairs a card of seat {}", street(board), seat + 1)
            }
            DealEvent::Pairs(board, None) => {
                write!(f, "{} pairs a card of a seat that is still in", street(board))
            }
            DealEvent::Underdog => f.write_str("the favourite loses an all-in"),
            DealEvent::BiggestStack => f.write_str("the biggest stack wins an all-in"),
            DealEvent::Owner => f.write_str("the log's owner wins an all-in"),
            DealEvent::Player(ref name) => write!(f, "the player {} wins an all-in", printable(name)),
        }
    }
}

#[derive(Clone, Default)]
struct Count {
    hits: u64,
    /// The number of trials that had each probability, keyed by its numerator and denominator.
    trials: BTreeMap<(u64, u64), u64>,
}

#[derive(Clone, Default)]
pub struct Events(BTreeMap<DealEvent, Count>);

impl Events {
    pub fn add(&mut self, event: DealEvent, hits: u64, trials: u64, chance: (u64, u64)) {
        let count = self.0.entry(event).or_default();
        count.hits += hits;
        *count.trials.entry(chance).or_default() += trials;
    }

    pub fn join(&mut self, other: Events) {
        for (event, Count { hits, trials }) in other.0 {
            let count = self.0.entry(event).or_default();
            count.hits += hits;
            trials.into_iter().for_each(|(chance, more)| *count.trials.entry(chance).or_default() += more);
        }
        let mut players = self.0.range(DealEvent::Player(String::new())..).map(|(player, _)| player);
        if let Some(first_left_out) = players.nth(MOST_PLAYERS).cloned() {
            self.0.split_off(&first_left_out);
        }
    }

    pub fn tests(&self, hands: u64) -> Vec<NamedTest> {
        let tested = TESTS.into_iter().enumerate().map(|(place, name)| {
            let events = self.0.iter().filter(|(event, _)| event.test() == place);
            let claims: Vec<_> = events
                .map(|(event, Count { hits, trials })| {
                    let chances =
                        trials.iter().map(|(&(ways, all), &count)| (ways as f64 / all as f64, count));
                    Claim::by_chances(event.to_string(), *hits, chances)
                })
                .collect();
            let outcome = match claims.is_empty() {
                true => Err(NotApplicable("these hands hold no fair sample for it")),
                false => Ok(test(hands, claims)),
            };
            (
                name,
                if name.ends_with("frequency") {
                    outcome
                } else {
                    outcome.map(TestResult::with_doubled_surprise)
                },
            )
        });
        tested.collect()
    }
}
