//! Turns the counts of a simulation into a report of shares.

use croupier_core::cards::Hand;
use croupier_core::game::Game;
use croupier_core::ranking::{Category, Rules};
use serde::{Serialize, Serializer};

use super::Shard;
use super::counting::DealCounter;
use super::inference::{self, Cell, ChiSquare, LEAST_EXPECTED};
use crate::dealing::{DealError, KnownCards};

/// How often things happened at a table: the report of a [`Simulation`](super::Simulation).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TableStats {
    /// The rules in force.
    pub rules: Rules,
    /// The number of cards that each seat holds.
    pub cards: usize,
    /// How many deals were counted.
    pub deals: u64,
    /// The seed, if the deals were a random sample.
    pub seed: Option<u64>,
    /// Pearson's statistic for `categories`, with those too rare to test pooled. `None` if there were too few
    /// deals, if they were no random sample, or if the probabilities are not known.
    pub chi_square: Option<f64>,
    /// The p-value of `chi_square`: how often chance alone would give a statistic at least as large.
    pub p_value: Option<f64>,
    /// How often the first seat had each of the nine categories, the best first.
    pub categories: Vec<CategoryShare>,
    /// The degrees of freedom of `chi_square`.
    pub degrees_of_freedom: Option<usize>,
    /// The game that is played.
    pub game: Game,
    /// How many seats there are.
    pub seats: usize,
    /// The known cards of each seat, up to the last seat that has any.
    pub hold: Vec<KnownCards>,
    /// The cards of the board.
    pub board: KnownCards,
    /// The cards that were taken out of the deck.
    pub dead: Hand,
    /// The first seat's royal flushes, which also count among its straight flushes. Only the count is serialised.
    #[serde(serialize_with = "count")]
    pub royal_flushes: Share,
    /// With two seats or more, the deals in which no seat takes the whole pot. Only the count is serialised.
    #[serde(serialize_with = "any_count", skip_serializing_if = "Option::is_none")]
    pub splits: Option<Share>,
    /// In hi-lo, the deals in which some seat has a low. Only the count is serialised.
    #[serde(serialize_with = "any_count", skip_serializing_if = "Option::is_none")]
    pub lows: Option<Share>,
    /// With two seats or more, the categories of the best high hand.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub winner: Vec<CategoryShare>,
    /// With two seats or more, the categories of the second-best high hand, which may tie with the best.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub runner_up: Vec<CategoryShare>,
    /// The name of the qualifying hand for `at_least`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least_hand: Option<String>,
    /// If a qualifying hand was set, one row for each number of seats, starting at 1.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub at_least: Vec<AtLeast>,
    /// The range of each seat, up to the last seat that has one, with `*` for the other seats.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ranges: Vec<String>,
    /// What the percentages of Omaha ranges are ordered by, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<String>,
}

/// How often something happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// The number of deals in which it happened.
    pub count: u64,
    /// `count` as a fraction of all the deals.
    pub share: f64,
    /// The lower bound of a 95% confidence interval for `share`. It equals `share` if the deals were not a sample.
    pub low: f64,
    /// The upper bound of the confidence interval.
    pub high: f64,
    /// The exact probability, if it was quick to compute.
    pub probability: Option<f64>,
}

impl Share {
    pub(super) fn sampled(count: u64, deals: u64) -> Share {
        let (low, high) = inference::interval(count, deals);
        Share { count, share: count as f64 / deals.max(1) as f64, low, high, probability: None }
    }

    /// Returns the distance from the share to the farther end of its confidence interval.
    pub fn margin(self) -> f64 {
        (self.high - self.share).max(self.share - self.low)
    }
}

/// How often a hand was of one category.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CategoryShare {
    /// The hand category.
    pub category: Category,
    /// How often the category occurred.
    #[serde(flatten)]
    pub found: Share,
}

/// How often at least `seats` seats held the qualifying hand or better.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AtLeast {
    /// The minimum number of seats.
    pub seats: usize,
    /// How often at least that many seats qualified.
    #[serde(flatten)]
    pub found: Share,
}

fn count<S: Serializer>(share: &Share, serializer: S) -> Result<S::Ok, S::Error> {
    share.count.serialize(serializer)
}

fn any_count<S: Serializer>(share: &Option<Share>, serializer: S) -> Result<S::Ok, S::Error> {
    share.map(|share| share.count).serialize(serializer)
}

impl DealCounter {
    pub fn report(&self, found: &Shard, is_whole: bool) -> Result<TableStats, DealError> {
        let (DealCounter { dealer, least }, seating, deals) = (self, self.dealer.seating, found.deals);
        let (rules, seats, seed) = (seating.game.rules(), seating.seats, dealer.seed());
        let whole = is_whole.then_some(found);
        let first_seat = if whole.is_some() { whole.cloned() } else { self.first_seat_exactly()? };
        let first_seat = first_seat.as_ref();

        let share = |exact: Option<&Shard>, count: &dyn Fn(&Shard) -> u64| {
            let probability = exact.map(|exact| count(exact) as f64 / exact.deals as f64);
            let found @ Share { share, .. } = Share { probability, ..Share::sampled(count(found), deals) };
            if seed.is_some() { found } else { Share { low: share, high: share, ..found } }
        };
        let by_category = |exact, counts: fn(&Shard) -> [u64; 9]| {
            let found = |category| share(exact, &|shard| counts(shard)[category as usize]);
            rules.categories().map(|category| CategoryShare { category, found: found(category) }).to_vec()
        };
        let if_contested = |counts| if seats > 1 { by_category(whole, counts) } else { Vec::new() };
        let at_least = |number: usize| AtLeast {
            seats: number,
            found: share(if seats == 1 { first_seat } else { whole }, &|shard| shard.reaching[number - 1]),
        };

        let categories = by_category(first_seat, |shard| shard.first);
        let cells = categories.iter().filter_map(|CategoryShare { found, .. }| {
            Some(Cell { observed: found.count as f64, expected: found.probability? * deals as f64 })
        });
        let test = seed.and_then(|_| ChiSquare::pooled(cells, LEAST_EXPECTED));
        let (row, holes) = (&dealer.stock.row, ..seating.board_places().start);
        let held = row[holes].iter().rposition(Option::is_some).map_or(0, |last| last / seating.hole + 1);
        Ok(TableStats {
            rules,
            cards: seating.hole,
            deals,
            seed,
            chi_square: test.map(|test| test.statistic),
            p_value: test.map(ChiSquare::p_value),
            categories,
            degrees_of_freedom: test.map(|test| test.freedom),
            game: seating.game,
            seats,
            hold: row.chunks(seating.hole).take(held).map(|cards| KnownCards(cards.to_vec())).collect(),
            board: KnownCards(row[seating.board_places()].to_vec()),
            dead: dealer.stock.dead,
            royal_flushes: share(first_seat, &|shard| shard.royal_flushes),
            splits: (seats > 1).then(|| share(whole, &|shard| shard.splits)),
            lows: seating.game.is_hi_lo().then(|| share(whole, &|shard| shard.lows)),
            winner: if_contested(|shard| shard.winner),
            runner_up: if_contested(|shard| shard.runner_up),
            least_hand: least.map(|least| least.to_string()),
            at_least: (1..=seats).filter(|_| least.is_some()).map(at_least).collect(),
            ranges: Vec::new(),
            order: None,
        })
    }
}
