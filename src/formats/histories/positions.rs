//! Finds the blinds, and names each seat's position and each street.

use arrayvec::ArrayVec;
use croupier_core::game::Game;

use super::action::STREETS;
use super::{Action, ActionKind, Amount, History, MOST_SEATS};

/// The names of the first seats to act before the flop. A table of [`MOST_SEATS`] needs them all.
const EARLY: [&str; MOST_SEATS - 4] =
    seq_macro::seq!(N in 1..19 { ["UTG", #(concat!("UTG+", stringify!(N)),)*] });
/// The names of the last seats to act, from the button backwards.
const LATE: [&str; 4] = ["BTN", "CO", "HJ", "LJ"];

impl History {
    /// Returns the seat to the left of the button.
    #[inline]
    pub fn first_seat(&self) -> usize {
        self.button.map(|button| button + 1).filter(|&next| next < self.seats.len()).unwrap_or(0)
    }

    /// Returns the actions before anybody's first turn.
    #[inline]
    pub fn posts(&self) -> impl Iterator<Item = &Action> {
        self.actions.iter().take_while(|action| !action.kind.takes_turn())
    }

    /// Returns the small and the big blind. A player who joins may post a big blind too, so the real one is the
    /// first from the small blind, or from the button if there is no small blind.
    #[inline]
    pub fn blinds(&self) -> [Option<&Action>; 2] {
        let small = self.posts().find(|post| post.kind == ActionKind::SmallBlind);
        let first = small.map_or(self.first_seat(), Action::seat);
        let bigs = self.posts().filter(|post| post.kind == ActionKind::BigBlind);
        [small, bigs.min_by_key(|post| post.seat().wrapping_sub(first))]
    }

    /// Returns the least bet without a limit or at pot limit. The big blind that was posted counts over the stakes,
    /// which in short deck name the ante.
    #[inline]
    pub fn least_bet(&self) -> Amount {
        let posted = || self.blinds()[1].filter(|blind| !blind.is_all_in).map(|blind| blind.chips);
        self.least_bet.or_else(posted).unwrap_or(self.big_blind)
    }

    /// Whether the cards that are face up, and not a button, decide who acts first.
    pub fn is_stud(&self) -> bool {
        self.game.map_or_else(
            || self.actions.iter().any(|action| action.kind == ActionKind::BringIn),
            Game::is_stud,
        )
    }

    /// Returns each seat's position. Stud has none.
    pub fn positions(&self) -> Option<ArrayVec<&'static str, MOST_SEATS>> {
        let (count, [small, big]) = (self.seats.len(), self.blinds().map(|blind| blind.map(Action::seat)));
        let first = self.first_seat();
        // In a game whose only blind is on the button, the seats are named as if it had none.
        let big = big.filter(|&big| small.is_some() || (big + 1) % count != first);
        let (opener, small) = (big.or(small).map_or(first, |blind| blind + 1), small.filter(|_| count > 2));
        let mut names: ArrayVec<_, _> = self.seats.iter().map(|_| "").collect();
        small.into_iter().for_each(|seat| names[seat] = "SB");
        big.into_iter().for_each(|seat| names[seat] = "BB");
        let others: ArrayVec<_, MOST_SEATS> = (opener..opener + count)
            .map(|seat| seat % count)
            .filter(|&seat| names[seat].is_empty())
            .collect();
        for (place, &seat) in others.iter().enumerate() {
            let from_button = others.len() - 1 - place;
            names[seat] = match LATE.get(from_button) {
                Some(&late) if place > 0 || from_button < 3 => late,
                _ => EARLY[place],
            };
        }
        (!self.is_stud()).then_some(names)
    }

    /// Returns the names of the betting rounds.
    pub fn street_names(&self) -> [&'static str; STREETS] {
        let has_no_board = |game: Game| game.whole_board(game.usual_hole(0)) == 0;
        match () {
            () if self.is_stud() => ["third", "fourth", "fifth", "sixth", "seventh"],
            () if !self.draws.is_empty() || self.game.is_some_and(has_no_board) => {
                ["predraw", "first_draw", "second_draw", "third_draw", "fourth_draw"]
            }
            () => ["preflop", "flop", "turn", "river", "river"],
        }
    }
}
