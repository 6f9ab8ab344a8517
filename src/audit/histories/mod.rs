//! Audits hand histories, using only the cards that are shown whatever their values are.

mod events;
mod runouts;
mod starts;

use croupier_core::game::Game;
use croupier_core::ranking::Rules;
use events::Events;

use super::verdict::NamedTest;
use super::{Audit, AuditError};
use crate::formats::histories::History;
use crate::judging::GamesSeen;
use crate::output::counted;

/// The event counts of some hands, and the number of those hands.
#[derive(Clone, Default)]
struct EventSample {
    hands: u64,
    events: Events,
}

impl EventSample {
    fn add(&mut self, count: impl FnOnce(&mut Events)) {
        self.hands += 1;
        count(&mut self.events);
    }

    fn join(&mut self, other: EventSample) {
        self.hands += other.hands;
        self.events.join(other.events);
    }
}

/// The all-ins of one kind of log: the events of those with all cards shown, and the number with hidden cards.
#[derive(Clone, Default)]
pub struct AllIns {
    shown: EventSample,
    hidden: u64,
}

impl AllIns {
    pub fn add(&mut self, hand: &History) {
        match game_of(hand).and_then(|game| runouts::all_in(hand, game)) {
            None => {}
            Some(None) => self.hidden += 1,
            Some(Some(spot)) => self.shown.add(|events| spot.count_all_in(events)),
        }
    }

    pub fn join(&mut self, other: AllIns) {
        self.hidden += other.hidden;
        self.shown.join(other.shown);
    }

    /// Returns the all-in tests and a description of what they examined, if the all-ins are an unbiased sample.
    pub fn tests(&self, hands: u64) -> Option<(Vec<NamedTest>, String)> {
        let mut tests = self.shown.events.tests(hands);
        tests.retain(|(name, _)| name.starts_with("all_in"));
        (self.shown.hands > 0 && self.are_fair()).then(|| (tests, run_outs(self.shown.hands)))
    }

    /// Returns whether few enough all-ins are hidden for the rest to be an unbiased sample. Losers may muck, so
    /// hidden all-ins bias the shown ones. Within this limit they cannot move a count by over half a standard
    /// deviation.
    fn are_fair(&self) -> bool {
        16 * self.hidden.pow(2) <= self.shown.hands
    }
}

/// Returns the hand's game, or `None` if the game is unknown or the hand is impossible, unfinished or cancelled.
fn game_of(hand: &History) -> Option<Game> {
    hand.game.filter(|_| hand.impossible.is_none() && hand.unfinished.is_none() && !hand.is_cancelled)
}

fn run_outs(all_ins: u64) -> String {
    format!("The run-outs of {}, against {} others each.", counted(all_ins, "all-in"), runouts::VERSIONS - 1)
}

/// The counts of consecutive hands from one file.
#[derive(Clone, Default)]
pub struct HistoryCounts {
    read: u64,
    games: GamesSeen,
    /// The starting cards of the log's owner, in hands that name an owner.
    owned: EventSample,
    /// The hands without an owner that show exactly one seat's cards as they are dealt. `all_seats` has the hands
    /// that show every seat's cards. `unowned` counts all hands without an owner, and `valid` all that can be used.
    one_seat: EventSample,
    all_seats: EventSample,
    unowned: u64,
    valid: u64,
    /// The all-ins of logs without an owner (index 0) and with an owner (index 1).
    all_ins: [AllIns; 2],
}

impl HistoryCounts {
    pub fn add(&mut self, hand: &History) {
        self.read += 1;
        let Some(game) = game_of(hand) else { return };
        self.games.extend([game]);
        let seats = 0..hand.seats.len();
        let shown = || seats.clone().filter(|&seat| starts::opening(hand, game, seat).is_some());
        self.unowned += u64::from(hand.owner.is_none());
        self.valid += 1;
        match (hand.owner, shown().count()) {
            (Some(owner), _) => {
                self.owned.add(|events| starts::count(hand, game, [owner].into_iter(), events))
            }
            (None, 1) => self.one_seat.add(|events| starts::count(hand, game, shown(), events)),
            _ => {}
        }
        if seats.len() > 1 && shown().count() == seats.len() {
            self.all_seats.add(|events| {
                starts::count(hand, game, shown().filter(|&seat| Some(seat) != hand.owner), events);
                runouts::count_streets(hand, game, events);
            });
        }
        self.all_ins[usize::from(hand.owner.is_some())].add(hand);
    }

    fn join(&mut self, other: HistoryCounts) {
        (self.read, self.unowned) = (self.read + other.read, self.unowned + other.unowned);
        self.valid += other.valid;
        self.games.join(other.games);
        self.owned.join(other.owned);
        self.one_seat.join(other.one_seat);
        self.all_seats.join(other.all_seats);
        self.all_ins.iter_mut().zip(other.all_ins).for_each(|(ours, theirs)| ours.join(theirs));
    }
}

/// Accumulates the counts of hand histories, one file after another.
#[derive(Default)]
pub struct HistoryAuditor {
    total: HistoryCounts,
    file: String,
    of_file: HistoryCounts,
}

impl HistoryAuditor {
    pub fn is_empty(&self) -> bool {
        self.total.read + self.of_file.read == 0
    }

    pub fn append(&mut self, file: &str, hands: HistoryCounts) {
        if file != self.file {
            self.end_file();
            file.clone_into(&mut self.file);
        }
        self.of_file.join(hands);
    }

    /// Adds the current file's counts to the total. A sample that covers only some of the hands that it
    /// could cover is dropped, because those cards may have been shown for being good.
    fn end_file(&mut self) {
        let mut hands = std::mem::take(&mut self.of_file);
        for (sample, possible) in [(&mut hands.one_seat, hands.unowned), (&mut hands.all_seats, hands.valid)]
        {
            if sample.hands < possible {
                *sample = EventSample::default();
            }
        }
        self.total.join(hands);
    }

    pub fn report(mut self) -> Result<Audit, AuditError> {
        self.end_file();
        let HistoryCounts { read, games, mut owned, one_seat, all_seats, all_ins, .. } = self.total;
        owned.join(one_seat);
        let (mut runouts, mut left_out) = (EventSample::default(), 0);
        for all_ins in all_ins {
            left_out += all_ins.hidden;
            if all_ins.are_fair() { runouts.join(all_ins.shown) } else { left_out += all_ins.shown.hands }
        }
        let sentences = [
            (
                owned.hands,
                format!("The cards dealt to the log's owner, in {}.", counted(owned.hands, "hand")),
            ),
            (
                all_seats.hands,
                format!(
                    "Every seat's cards and each street, in {} that show all.",
                    counted(all_seats.hands, "hand")
                ),
            ),
            (runouts.hands, run_outs(runouts.hands)),
            (
                left_out,
                format!(
                    "Not {}: losers' cards were too often hidden for those to be a fair sample.",
                    counted(left_out, "all-in")
                ),
            ),
            (
                read,
                format!(
                    "No other card of the {} read, since whether it is seen depends on the play.",
                    counted(read, "hand")
                ),
            ),
        ];
        let mut events = owned.events;
        events.join(all_seats.events);
        events.join(runouts.events);
        let examined = sentences.into_iter().filter(|&(count, _)| count > 0).map(|(_, sentence)| sentence);
        Ok(Audit {
            rules: games.only().map_or(Rules::Standard, Game::rules),
            deals: read,
            game: games.only(),
            examined: examined.collect(),
            ..Audit::of_tests(events.tests(read)).ok_or(AuditError::NoFairSample(read))?
        })
    }
}
