//! Replays PHH actions, such as `d dh p1 AcAd` and `p3 cbr 20`.

use croupier_core::cards::sizes::BOARD;
use croupier_core::game::Choice;
use croupier_core::quote::excerpt;

use super::super::cards::read_cards;
use super::super::spanning::{Unreadable, find};
use super::super::{ActionKind, Amount, DealtCards, History, MOST_SEATS};
use super::fields::{Field, Fields};

struct PhhReplay<'a> {
    hand: &'a mut History,
    bring_in: Option<Amount>,
    has_betting_begun: bool,
    /// The number of draws that each seat has made.
    draws: [usize; MOST_SEATS],
}

pub fn replay(fields: &Fields<'_>, draws: usize, hand: &mut History) -> Result<(), Unreadable> {
    let mut replay =
        PhhReplay { hand, bring_in: fields.amount(Field::BringIn)?, has_betting_begun: false, draws: [0; _] };
    for value in fields.list(Field::Actions, None)?.ok_or_else(|| fields.lacks(Field::Actions))? {
        let action = fields.decode(value)?;
        let quoted =
            |cause| value.fault(format_args!("{cause}, in the action \"{}\"", excerpt(action.as_bytes())));
        replay.act(action.as_bytes()).map_err(quoted)?;
    }
    let mut still_in = replay.hand.seats.iter().zip(replay.draws).filter(|(seat, _)| !seat.folded);
    if still_in.clone().nth(1).is_some() && still_in.any(|(_, drawn)| drawn < draws) {
        replay.hand.unfinished = Some("the hand stops before its last draw");
    }
    Ok(())
}

/// Splits `text` into its first word and the rest.
#[inline]
fn word(text: &[u8]) -> (&[u8], &[u8]) {
    let (word, rest) = text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

#[inline(always)]
fn cards(text: &[u8]) -> Result<DealtCards, String> {
    read_cards(text).map_err(|error| error.to_string())
}

impl PhhReplay<'_> {
    #[inline]
    fn act(&mut self, action: &[u8]) -> Result<(), String> {
        let remark = find(action, b'#').unwrap_or(action.len());
        let (actor, rest) = word(action[..remark].trim_ascii());
        let (verb, rest) = word(rest);
        match (actor, verb) {
            (b"", _) => {}
            (b"d", b"dh") => {
                let (seat, dealt) = word(rest);
                self.deal_hole(self.seat(seat)?, &cards(dealt)?);
            }
            (b"d", b"db") => self.deal_board(&cards(rest)?),
            (b"d", _) => return Err("the dealer can only dh or db".into()),
            _ => self.play(self.seat(actor)?, verb, rest)?,
        }
        Ok(())
    }

    #[inline]
    fn seat(&self, player: &[u8]) -> Result<usize, String> {
        let number = match *player {
            [b'p', ones @ b'1'..=b'9'] => ones - b'0',
            [b'p', tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => 10 * (tens - b'0') + (ones - b'0'),
            _ => 0,
        };
        let seats = self.hand.seats.len();
        (usize::from(number).checked_sub(1).filter(|&seat| seat < seats))
            .ok_or_else(|| format!("expected a player from p1 to p{seats}"))
    }

    fn deal_hole(&mut self, seat: usize, cards: &DealtCards) {
        let hand = &mut *self.hand;
        if self.has_betting_begun {
            hand.next_street();
        } else if let Some(omaha) = hand.game.filter(|game| game.choice() == Choice::TwoAndThree) {
            // PHH has no variant code for five-card or six-card Omaha, so the cards dealt decide.
            hand.game = Some(omaha.with_extra_hole_cards(cards.len(), BOARD.most));
        }
        hand.deal_hole(seat, cards);
    }

    fn deal_board(&mut self, cards: &DealtCards) {
        let hand = &mut *self.hand;
        hand.next_street();
        // Board cards after a complete board start another run, from the street where the betting ended.
        if hand.boards.last().is_some_and(|board| board.len() == BOARD.most) {
            hand.run_again(hand.after_betting.unwrap_or_default().0);
        }
        hand.deal_board(hand.boards.len().saturating_sub(1), cards);
    }

    #[inline]
    fn play(&mut self, seat: usize, verb: &[u8], rest: &[u8]) -> Result<(), String> {
        let hand = &mut *self.hand;
        self.has_betting_begun = true;
        match (verb, rest) {
            (b"f", b"") => hand.fold(seat),
            (b"cc", b"") => hand.call(seat),
            (b"cbr", total) => {
                hand.raise_to(seat, Amount::read_scaled(total).map_err(|error| error.to_string())?)
            }
            (b"pb", b"") => {
                let bring_in = self.bring_in.ok_or("the hand has no bring_in")?;
                hand.play(seat, ActionKind::BringIn, hand.affordable(seat, bring_in))
            }
            (b"sd", thrown) => {
                self.draws[seat] += 1;
                hand.draw(seat, cards(thrown)?);
            }
            (b"sm", b"") => hand.muck(seat),
            (b"sm", b"-") => hand.show(seat, &[]),
            (b"sm", shown) => hand.show(seat, &cards(shown)?),
            _ => return Err("expected f, cc, cbr, pb, sd or sm".into()),
        }
        Ok(())
    }
}
