//! Seats the players that a log lists.

use arrayvec::ArrayVec;

use super::super::hand::TooManySeats;
use super::super::{Action, Amount, History, MOST_SEATS, Stated};
use super::Cause;
use super::words::{PlayerName, longest_name};

/// The players of a hand, in order of their seats' numbers.
#[derive(Default)]
pub struct Roster<'a> {
    pub names: ArrayVec<PlayerName<'a>, MOST_SEATS>,
    pub numbers: ArrayVec<u32, MOST_SEATS>,
    stacks: ArrayVec<Amount, MOST_SEATS>,
}

impl<'a> Roster<'a> {
    /// Adds a player. Logs list them in any order.
    #[inline]
    pub fn list(&mut self, number: u32, name: &'a str, stack: Amount) -> Result<(), Cause> {
        let name = PlayerName::new(name);
        if self.names.contains(&name) || self.numbers.contains(&number) {
            return Err("two seats have this name or number".into());
        }
        self.names.try_push(name).map_err(|_| TooManySeats.to_string())?;
        self.numbers.push(number);
        self.stacks.push(stack);
        for place in (1..self.numbers.len()).rev() {
            if self.numbers[place - 1] < number {
                break;
            }
            self.names.swap(place - 1, place);
            self.numbers.swap(place - 1, place);
            self.stacks.swap(place - 1, place);
        }
        Ok(())
    }

    /// Seats everybody who is listed, unless that has been done. No more may be listed afterwards. A player who is
    /// still buying chips is listed with none, so such a stack is not known.
    #[inline]
    pub fn sit(&self, hand: &mut History) {
        if hand.seats.is_empty() {
            self.names.iter().zip(&self.stacks).for_each(|(name, &stack)| {
                _ = hand.sit(name.text, Some(stack).filter(|&stack| stack > Amount::ZERO))
            });
        }
    }

    /// Returns the seat whose name `text` begins with, and the rest of `text`.
    #[inline(always)]
    pub fn find<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        longest_name(&self.names, text)
    }

    /// Removes the seats that were not dealt in, and places the button, whose own seat may be empty. A log that does
    /// not say where it is shows that by the blinds.
    pub fn finish(&mut self, hand: &mut History, button: Option<u32>) {
        self.sit(hand);
        let acted = hand.actions.iter().fold(0u32, |seats, action| seats | 1 << action.seat());
        for seat in (0..hand.seats.len()).rev().filter(|seat| acted >> seat & 1 == 0) {
            let player = &hand.seats[seat];
            if player.hole.is_empty()
                && (player.stated, player.returned) == Default::default()
                && hand.unfinished.is_none()
            {
                hand.owner = hand.owner.filter(|&owner| owner != seat);
                hand.mucked.retain(|&mucked| mucked != seat);
                hand.remove_seat(seat);
                self.numbers.remove(seat);
            }
        }
        let (seats, [small, big]) = (hand.seats.len(), hand.blinds().map(|blind| blind.map(Action::seat)));
        hand.button = match button {
            Some(button) => self.numbers.iter().rposition(|&number| number <= button),
            None => small.filter(|_| seats > 2).or(big).map(|first| (first + seats - 1) % seats),
        };
        hand.result = Stated::Collected;
        if seats == 0 {
            hand.unfinished.get_or_insert("the hand has no players");
        }
    }
}
