//! The results of a player, or of another group of hands.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::formats::histories::Amount;

/// What results can be grouped by. They are always kept apart by currency and by tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum By {
    /// The player's name. Players who have none of their own are left out.
    Player,
    /// The seat's position, such as `BTN`.
    Position,
    /// The blinds, or the two bets of fixed limit.
    Stakes,
    /// The date by the log's own clock.
    Day,
    /// The tournament.
    Tournament,
}

impl By {
    /// Returns the name of the field that this fills in a [`PlayerResult`].
    pub const fn name(self) -> &'static str {
        match self {
            By::Player => "player",
            By::Position => "position",
            By::Stakes => "stakes",
            By::Day => "day",
            By::Tournament => "tournament",
        }
    }

    /// Returns the fields of a [`PlayerResult`] that have a meaning under `groups`, in the order of a table's columns.
    pub fn fields(groups: &[By], has_expected: bool) -> Vec<&'static str> {
        const FIGURES: [&str; 16] = [
            "currency",
            "hands",
            "net",
            "bb_per_100",
            "low",
            "high",
            "expected",
            "unsettled",
            "no_expectation",
            "tournament",
            "vpip",
            "pfr",
            "three_bet",
            "went_to_showdown",
            "all_ins",
            "luck",
        ];
        let needs_expected = |field: &str| ["expected", "no_expectation", "all_ins", "luck"].contains(&field);
        let fields = groups.iter().map(|group| group.name()).chain(FIGURES);
        fields.unique().filter(|field| has_expected || !needs_expected(field)).collect()
    }
}

/// The results of one player or other [group](By), in one currency or tournament.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerResult {
    /// The player's name in the logs. It is empty unless the results are by player.
    pub player: String,
    /// The currency code, such as `USD`, or `None` for chips.
    pub currency: Option<String>,
    /// The hands that have a result, by the log or by the rules.
    pub hands: u64,
    /// The player's net win or loss. Each hand counts by its log if that states a result, and by the rules otherwise.
    pub net: Amount,
    /// Big blinds won per 100 hands, with each hand measured in its own big blind. `None` if no big blind is known.
    pub bb_per_100: Option<f64>,
    /// The lower bound of the 95% Student's t confidence interval for `bb_per_100`. It needs at least two hands.
    pub low: Option<f64>,
    /// The upper bound of the confidence interval for `bb_per_100`.
    pub high: Option<f64>,
    /// `net`, with each all-in at its [expectation](super::Settler::ev), if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Amount>,
    /// The player's hands that have no result, by the log or by the rules, and are left out.
    pub unsettled: u64,
    /// How many of `hands` have no computable expectation. They count in `expected` at their actual result.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_expectation: Option<u64>,
    /// The tournament whose chips are counted, or `None` in cash games.
    pub tournament: Option<String>,
    /// The position, if the results are by position and the game has positions.
    pub position: Option<String>,
    /// The stakes, such as `0.5/1`, if the results are by stakes.
    pub stakes: Option<String>,
    /// The date in ISO 8601, if the results are by day and the log gives it.
    pub day: Option<String>,
    /// How often the player chose to put in chips before the flop, of the hands with a turn then.
    pub vpip: Option<f64>,
    /// How often the player raised before the flop, of the hands with a chance to.
    pub pfr: Option<f64>,
    /// How often the player made the second raise before the flop, of the hands with a chance to.
    pub three_bet: Option<f64>,
    /// How often the player reached a showdown, of the hands in which they saw the flop.
    pub went_to_showdown: Option<f64>,
    /// The hands in which the betting ended with cards to come, and whose expectation counts in `expected`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub all_ins: Option<u64>,
    /// How far `net` is above `expected`, in standard deviations of those all-ins. `None` if chance had no part in them.
    pub luck: Option<f64>,
}
