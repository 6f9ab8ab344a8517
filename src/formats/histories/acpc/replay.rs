//! Replays one line of a log, which has the form `STATE:number:betting:cards:payoffs:names`.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use croupier_core::cards::Card;
use croupier_core::cards::sizes::{HOLDEM_HOLE, SEATS};
use croupier_core::game::Game;
use croupier_core::quote::excerpt;

use super::super::cards::leading_card;
use super::super::{ActionKind, Amount, History, Stated};
use super::AcpcGame;
use super::game::ROUNDS;

/// The capacity of the buffers in `Dealt`. No hand has this many cards, or this many seats and streets.
const ROOM: usize = 64;

#[cold]
fn fault(problem: &str, text: &str) -> String {
    format!("{problem}: \"{}\"", excerpt(text.as_bytes()))
}

/// Removes and returns the next `|`-separated item of `rest`. The items are expected to be short.
#[inline(always)]
fn item<'a>(rest: &mut &'a str) -> &'a str {
    let end = rest.bytes().position(|byte| byte == b'|').unwrap_or(rest.len());
    let item = &rest[..end];
    *rest = rest.get(end + 1..).unwrap_or_default();
    item
}

/// The cards of a line, in groups: one for each seat, then one for each street.
#[derive(Default)]
struct Dealt {
    cards: ArrayVec<Option<Card>, ROOM>,
    /// The index in `cards` at which each group ends.
    ends: ArrayVec<u8, ROOM>,
    seats: usize,
}

impl Dealt {
    #[inline(always)]
    fn read(&mut self, mut text: &[u8]) -> Option<()> {
        self.seats = 1;
        while let [first, rest @ ..] = text {
            if let Some((card, length)) = leading_card(text) {
                self.cards.try_push(card).ok()?;
                text = &text[length..];
                continue;
            }
            text = rest;
            match first {
                b'|' if self.seats == self.ends.len() + 1 => self.seats += 1,
                b'/' => {}
                b' ' => continue,
                _ => return None,
            }
            self.ends.try_push(self.cards.len() as u8).ok()?;
        }
        self.ends.try_push(self.cards.len() as u8).ok()
    }

    #[inline(always)]
    fn group(&self, number: usize) -> &[Option<Card>] {
        let end = |number: usize| self.ends.get(number).map_or(self.cards.len(), |&end| end.into());
        &self.cards[number.checked_sub(1).map_or(0, end)..end(number)]
    }
}

pub fn hand(game: &AcpcGame, line: &str, hand: &mut History) -> Result<(), String> {
    let (mut ends, mut start) = (memchr::memchr_iter(b':', line.as_bytes()), 0);
    let mut fields = [None; 5];
    for field in &mut fields {
        let end = ends.next().unwrap_or(line.len());
        (*field, start) = (line.get(start..end), end + 1);
    }
    let [Some("STATE"), Some(number), Some(betting), Some(cards), Some(payoffs)] = fields else {
        return Err(fault("expected STATE:number:betting:cards:payoffs:names", line));
    };
    hand.clear();
    hand.number.push_str(number);
    (hand.result, hand.fees) = (Stated::Net, Some(Amount::ZERO));
    (hand.limit, hand.is_order_implied, hand.are_blinds_implied) = (game.limit, true, true);
    [hand.small_blind, hand.big_blind] = game.stakes;
    (hand.splits_chips, hand.has_equal_stacks, hand.has_showdown) = (true, true, true);

    let mut dealt = Dealt::default();
    let expected = "expected the seats' cards separated by |, and then the board's by /";
    dealt.read(cards.as_bytes()).ok_or_else(|| fault(expected, cards))?;
    match game.seats {
        Some(players) if players != dealt.seats => {
            return Err(fault(&format!("the game is for {players} players"), cards));
        }
        _ if !SEATS.allows(dealt.seats) => return Err(fault("a hand has 2 to 10 seats", cards)),
        _ => seat(game, &dealt, line.get(start..).unwrap_or_default(), hand)?,
    }
    let mut unread = payoffs;
    for seat in &mut hand.seats {
        seat.stated = Amount::read_scaled(item(&mut unread).trim_ascii().as_bytes())
            .map_err(|_| fault("expected a payoff for each seat", payoffs))?;
    }
    if !unread.is_empty() {
        return Err(fault("there are more payoffs than seats", payoffs));
    }
    play(game, betting.as_bytes(), &dealt, hand).map_err(|problem| fault(problem, betting))
}

#[inline(always)]
fn seat(game: &AcpcGame, dealt: &Dealt, mut names: &str, hand: &mut History) -> Result<(), String> {
    hand.game = match (0..dealt.seats).map(|seat| dealt.group(seat).len()).find(|&cards| cards > 0) {
        _ if !game.is_holdem => None,
        Some(cards) if !HOLDEM_HOLE.allows(cards) => Game::OMAHA.with_cards(cards).ok(),
        _ => Some(Game::HOLDEM),
    };
    for seat in 0..dealt.seats {
        let sat = hand.sit(item(&mut names), game.stacks[seat]);
        hand.deal_hole(sat.map_err(|error| error.to_string())?, dealt.group(seat));
        let blind = game.blind(seat, dealt.seats);
        let kind = if blind < hand.big_blind { ActionKind::SmallBlind } else { ActionKind::BigBlind };
        hand.post(seat, kind, hand.affordable(seat, blind));
    }
    Ok(())
}

#[inline(always)]
fn play(game: &AcpcGame, mut actions: &[u8], dealt: &Dealt, hand: &mut History) -> Result<(), &'static str> {
    let (mut round, mut turn, mut still_in) = (0, game.opener(0, dealt.seats), dealt.seats);
    while let [action, rest @ ..] = actions {
        let size;
        (size, actions) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let later = hand.able >> turn << turn;
        let seat = if later == 0 { hand.able } else { later }.trailing_zeros() as usize;
        turn = seat + 1;
        match (action, size) {
            (b'/', []) if round + 1 == ROUNDS => return Err("there are more than four rounds"),
            (b'/', []) => {
                hand.next_street();
                hand.deal_board(0, dealt.group(dealt.seats + round));
                round += 1;
                turn = game.opener(round, dealt.seats);
            }
            (b'c' | b'k' | b'r' | b'b' | b'f', _) if hand.able == 0 || still_in < 2 => {
                hand.flag("the betting goes on when nobody is left to act");
                turn = 0;
            }
            // Calls and raises share one branchless arm, because the branch between them would be unpredictable.
            (b'c' | b'k' | b'r' | b'b', []) => {
                let raise =
                    select_unpredictable(matches!(action, b'r' | b'b'), game.raises[round], Amount::ZERO);
                hand.add(seat, hand.affordable(seat, hand.to_call - hand.seats[seat].street + raise));
            }
            (b'c' | b'k', _) => hand.call(seat),
            // An amount is the seat's total for the whole hand.
            (b'r' | b'b', total) => {
                hand.raise(seat, Amount::read(total).or(Err("a raise is too large"))? - hand.seats[seat].bet)
            }
            (b'f', []) => {
                hand.fold(seat);
                still_in -= 1;
            }
            _ => return Err("expected betting made of c, r, f, amounts and /"),
        }
    }
    (dealt.seats + round..dealt.ends.len()).for_each(|street| hand.deal_board(0, dealt.group(street)));
    Ok(())
}
