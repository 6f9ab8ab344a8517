//! Judges a hand's betting by the rule books: whose turn it is, and what each player may put in.

mod blinds;
mod openers;
mod plain;
mod sizes;

use crate::formats::histories::{Action, ActionKind, Amount, History, MOST_SEATS};

/// What a dealer would say about the first action that breaks the rules.
type Ruling = Result<(), String>;

/// Checks a hand's actions. If the hand `is_over`, nobody may be left to act after the last of them.
#[inline]
pub fn judge(hand: &History, is_over: bool) -> Ruling {
    blinds::check(hand)?;
    if plain::is_legal(hand, is_over) {
        // This makes every test and fuzzer check the fast path against the referee.
        debug_assert_eq!(referee(hand, is_over), Ok(()));
        return Ok(());
    }
    referee(hand, is_over)
}

fn referee(hand: &History, is_over: bool) -> Ruling {
    let mut referee = Referee::new(hand);
    for (index, action) in hand.actions.iter().enumerate() {
        referee.index = index;
        if action.street != referee.street {
            referee.close_street()?;
            referee.begin_street(action.street);
        }
        referee.follow(action)?;
    }
    referee.index = hand.actions.len();
    if is_over { referee.close_street() } else { Ok(()) }
}

/// The state of the betting before one action. Sets of seats are bit masks.
struct Referee<'a> {
    hand: &'a History,
    /// The index of the action that is being judged.
    index: usize,
    street: u8,
    /// The seats that have not folded.
    live: u32,
    /// The seats that have neither folded nor run out of chips.
    able: u32,
    /// The seats that have had a turn on this street.
    acted: u32,
    /// The seats that must still act before this street is over.
    waiting: u32,
    /// The seat from which the turn passes clockwise to the first one that is waiting.
    turn: usize,
    /// The live chips that each seat has put in on this street.
    bets: [Amount; MOST_SEATS],
    /// The largest of those bets.
    to_match: Amount,
    /// What there was to match after the last full bet or raise. An all-in for less does not change it.
    last_full: Amount,
    least_bet: Amount,
    least_raise: Amount,
    /// The number of full bets and raises on this street.
    raises: u8,
}

/// Returns the first of `seats`, clockwise from `start`.
#[inline]
fn next(seats: u32, start: usize) -> usize {
    let later = seats >> start << start;
    (if later == 0 { seats } else { later }).trailing_zeros() as usize
}

impl<'a> Referee<'a> {
    #[inline]
    fn new(hand: &'a History) -> Referee<'a> {
        let able =
            hand.seats.iter().rfold(0, |able, seat| able << 1 | u32::from(seat.stack != Some(Amount::ZERO)));
        let least_bet = hand.least_bet();
        Referee {
            hand,
            index: 0,
            street: 0,
            live: able,
            able,
            acted: 0,
            waiting: able,
            turn: 0,
            bets: [Amount::ZERO; _],
            to_match: Amount::ZERO,
            last_full: Amount::ZERO,
            least_bet,
            least_raise: least_bet,
            raises: 0,
        }
    }

    #[inline]
    fn begin_street(&mut self, street: u8) {
        self.bets = [Amount::ZERO; _];
        (self.street, self.waiting, self.least_raise) = (street, self.able, self.least_bet);
        (self.acted, self.to_match, self.last_full, self.raises) = Default::default();
    }

    #[inline(always)]
    fn follow(&mut self, action: &Action) -> Ruling {
        let (seat, bit) = (action.seat(), 1 << action.seat());
        let total = self.bets[seat] + if action.kind.is_live() { action.chips } else { Amount::ZERO };
        if action.kind.takes_turn() {
            let may_be_early = || self.acted == 0 || next(self.waiting, self.turn) != seat;
            if self.waiting & bit == 0 || !self.hand.is_order_implied && may_be_early() {
                self.check_turn(action)?;
            }
            if action.kind.is_aggressive() {
                self.check_raise(action, total)?;
                self.waiting = self.able;
            } else if total != self.to_match && action.kind != ActionKind::Fold {
                self.check_uneven_call(action, total)?;
            }
            (self.acted, self.waiting, self.turn) = (self.acted | bit, self.waiting & !bit, seat + 1);
        } else {
            self.last_full = self.last_full.max(total);
        }
        (self.bets[seat], self.to_match) = (total, self.to_match.max(total));
        let has_folded = u32::from(action.kind == ActionKind::Fold) << seat;
        self.live &= !has_folded;
        self.able &= !(has_folded | u32::from(action.is_all_in) << seat);
        self.waiting &= self.able;
        Ok(())
    }

    /// Checks that it is a seat's turn, if it opens the street or is not simply the next.
    fn check_turn(&mut self, action: &Action) -> Ruling {
        let seat = action.seat();
        if self.waiting >> seat & 1 == 0 {
            // Some logs have a player check although no betting is possible.
            let is_idle = self.able >> seat & 1 == 0 || self.able.is_power_of_two();
            return match action.kind {
                ActionKind::Check if is_idle => Ok(()),
                _ if self.able >> seat & 1 == 0 => self.rule(seat, "acts after going all in"),
                _ => self.rule(seat, "acts again, though nobody has raised"),
            };
        }
        if self.acted == 0 {
            let must_bring_in = self.street == 0 && self.able == self.live && self.hand.is_stud();
            if must_bring_in && matches!(action.kind, ActionKind::Check | ActionKind::Fold) {
                return self.rule(seat, "acts before anybody has brought in");
            }
            let starts = self.starts();
            let is_opener = |&start: &usize| starts >> start & 1 == 1 && next(self.waiting, start) == seat;
            self.turn =
                (0..self.hand.seats.len()).find(is_opener).unwrap_or(starts.trailing_zeros() as usize);
        }
        loop {
            match next(self.waiting, self.turn) {
                due if due == seat => return Ok(()),
                due if self.may_be_all_in(due, self.index) => self.retire(due),
                due => {
                    return self.rule(seat, format_args!("acts out of turn, before {}", self.hand.name(due)));
                }
            }
        }
    }

    /// Checks that nobody is left to act.
    #[inline]
    fn close_street(&mut self) -> Ruling {
        if self.waiting == 0 || self.live.is_power_of_two() { Ok(()) } else { self.check_waiting() }
    }

    #[cold]
    fn check_waiting(&mut self) -> Ruling {
        for seat in 0..self.hand.seats.len() {
            if self.able >> seat & 1 == 1 && self.may_be_all_in(seat, self.index) {
                self.retire(seat);
            }
        }
        let is_behind = |seat: &usize| self.waiting >> seat & 1 == 1 && self.bets[*seat] < self.to_match;
        match (0..self.hand.seats.len()).find(is_behind) {
            Some(seat) => self.rule(seat, "neither calls the last bet nor folds"),
            // A lone player with chips has nobody to bet against, and a bomb pot has no betting before the flop.
            None if self.waiting == 0 || self.able.is_power_of_two() || self.acted == 0 => Ok(()),
            None => self.rule(next(self.waiting, self.turn), "never gets to act"),
        }
    }

    /// Returns whether a seat whose stack is not known may have run out of chips before the action at `index`.
    fn may_be_all_in(&self, seat: usize, index: usize) -> bool {
        let goes_on = |later: &Action| {
            later.seat() == seat && (later.chips > Amount::ZERO || later.kind == ActionKind::Fold)
        };
        let player = &self.hand.seats[seat];
        player.stack.is_none()
            && player.put_in() > Amount::ZERO
            && !self.hand.actions[index..].iter().any(goes_on)
    }

    fn retire(&mut self, seat: usize) {
        self.able &= !(1 << seat);
        self.waiting &= self.able;
    }

    fn rule(&self, seat: usize, words: impl std::fmt::Display) -> Ruling {
        ruling(self.hand, self.street, seat, words)
    }
}

#[cold]
fn ruling(hand: &History, street: u8, seat: usize, words: impl std::fmt::Display) -> Ruling {
    let street = hand.street_names()[usize::from(street)];
    let when = match street {
        "preflop" => "before the flop".to_owned(),
        "predraw" => "before the draw".to_owned(),
        _ if hand.is_stud() => format!("on {street} street"),
        _ if street.ends_with("draw") => format!("after the {}", street.replace('_', " ")),
        _ => format!("on the {street}"),
    };
    Err(format!("{when}, {} {words}", hand.name(seat)))
}
