//! Parses the text of Ignition, Bovada and Bodog. It names players by their positions, and shows all their cards.

use croupier_core::game::Game;

use super::ActionKind::{Ante, BigBlind, Call, LateBlind, SmallBlind};
use super::text::games::LastGame;
use super::text::roster::Roster;
use super::text::words::{
    Around, after, begins, bracketed, cards_in, currency_sign, digits, lone_amount, split_once,
};
use super::text::{Cause, Dialect, Flow, NO_SEAT, begin_named_street, remark, unknown_action};
use super::{Amount, History, Limit, currency_of, known};

/// The mark of the log's owner, and the one name that stands for the same person in every hand.
const ME: &str = "[ME]";
/// The place of the button in the order of seats.
const DEALER: u32 = u32::MAX;

/// The beginnings of lines and actions that say nothing about the hand.
const REMARKS: [&str; 10] = [
    "Leave",
    "Enter",
    "Table ",
    "Seat ",
    "Set dealer",
    "Draw for dealer",
    "Ranking",
    "Prize",
    "Bounty",
    "Addon",
];

pub struct Ignition;

pub struct Replay<'a> {
    hand: &'a mut History,
    roster: Roster<'a>,
    owner: Option<u32>,
    is_in_summary: bool,
}

/// Returns a position's place in the order of seats. A tournament's seat numbers do not give that order.
fn place(position: &str) -> Option<u32> {
    Some(match position {
        "Small Blind" => 0,
        "Big Blind" => 1,
        "UTG" => 2,
        "Dealer" => DEALER,
        _ => 2 + u32::from(position.strip_prefix("UTG+")?.parse::<u8>().ok()?),
    })
}

impl Dialect for Ignition {
    const MARK: &str = " Hand #";
    type Replay<'a> = Replay<'a>;

    fn is_first_line(line: &[u8]) -> bool {
        let brands =
            ["Ignition Hand #", "Bovada Hand #", "Bodog Hand #", "Bodog.com Hand #", "Bodog.eu Hand #"];
        brands.iter().any(|brand| line.starts_with(brand.as_bytes()))
    }

    fn begin<'a>(
        first_line: &'a str,
        games: &'a mut LastGame,
        hand: &'a mut History,
    ) -> Result<Replay<'a>, Cause> {
        let (site, rest) = first_line.around(Self::MARK).unwrap_or_default();
        let (words, time) = rest.around_last(" - ").ok_or("expected a game and a time")?;
        let number = |parts: Option<(&str, &'a str)>| parts.map(|(_, rest)| digits(rest));
        hand.site.push_str(site);
        hand.number.push_str(digits(rest));
        hand.time.push_str(time);
        hand.table.push_str(
            number(words.around("TBL#")).or_else(|| number(words.around("ID#"))).unwrap_or_default(),
        );
        hand.tournament.push_str(number(words.around("Tournament #")).unwrap_or_default());
        let limit;
        (hand.game, limit) = games.find(&words[hand.number.len().min(words.len())..], [Amount::ZERO; 2]);
        hand.limit = match limit {
            // A tournament's line may not name its limit. These are the usual ones, and allow every bet of fixed limit too.
            Limit::Unknown if hand.game == Some(Game::HOLDEM) => Limit::No,
            Limit::Unknown => Limit::Pot,
            limit => limit,
        };
        let level = words.around_last("(").and_then(|(_, blinds)| blinds.around("/"));
        if let Some((small, big)) = level.filter(|_| !hand.tournament.is_empty()) {
            (hand.small_blind, hand.big_blind) = (lone_amount(small)?, lone_amount(big)?);
            hand.set_fixed_bets(hand.big_blind);
        }
        Ok(Replay { hand, roster: Roster::default(), owner: None, is_in_summary: false })
    }

    #[inline]
    fn line<'a>(replay: &mut Replay<'a>, line: &'a str) -> Result<Flow, Cause> {
        if replay.is_in_summary {
            return replay.summary_line(line);
        }
        if let Some((seat, rest)) = replay.roster.find(line) {
            replay.roster.sit(replay.hand);
            let (_, action) = split_once(rest, b':').ok_or("expected a colon after the position")?;
            replay.action(seat, action.trim_ascii_start())?;
        } else if let Some(heading) = line.strip_prefix("*** ") {
            replay.roster.sit(replay.hand);
            replay.is_in_summary = begins(heading, "SUMMARY");
            begin_named_street(replay.hand, heading)?;
        } else if let Some((_, rest)) = after(line, "Seat ").and_then(|rest| split_once(rest, b':')) {
            replay.list(rest.trim_ascii_start())?;
        } else if REMARKS.iter().any(|words| begins(line, words)) {
            return Ok(Flow::Continue);
        } else if let Some((position, action)) = line.around(" : ") {
            let is_position = place(position.trim_end_matches(ME).trim_ascii_end()).is_some();
            if is_position && !REMARKS.iter().any(|words| begins(action, words)) {
                return Err(NO_SEAT.into());
            }
        } else {
            return remark(line, false);
        }
        Ok(Flow::Continue)
    }

    fn finish(Replay { hand, roster, owner, is_in_summary }: &mut Replay<'_>) {
        roster.sit(hand);
        hand.owner = roster.numbers.iter().position(|&place| Some(place) == *owner);
        hand.seats.iter_mut().for_each(|seat| seat.is_anonymous = true);
        if let Some(owner) = hand.owner {
            hand.seats[owner].is_anonymous = false;
            hand.rename(owner, ME);
        }
        if !*is_in_summary {
            hand.unfinished = Some("the hand is cut off before its summary");
        }
        roster.finish(hand, Some(DEALER));
        hand.check_returned();
        if hand.tournament.is_empty() {
            hand.infer_stakes();
        }
    }
}

impl<'a> Replay<'a> {
    /// Lists the seat of text such as `Big Blind [ME] ($25 in chips)`.
    fn list(&mut self, text: &'a str) -> Result<(), Cause> {
        let (name, stack) = split_once(text, b'(')
            .filter(|_| self.hand.seats.is_empty())
            .ok_or("expected a position and its stack")?;
        let own = name.trim_ascii_end().strip_suffix(ME);
        let position = own.unwrap_or(name).trim_ascii_end();
        let place = place(position).ok_or("this position is not known")?;
        self.owner = self.owner.or(own.and(Some(place)));
        if self.roster.names.is_empty() {
            self.hand.currency.push_str(currency_of(currency_sign(stack).0));
            self.hand.is_for_money = !self.hand.currency.is_empty();
        }
        self.roster.list(place, position, lone_amount(stack)?)
    }

    #[inline]
    fn action(&mut self, seat: usize, action: &str) -> Result<(), Cause> {
        let hand = &mut *self.hand;
        match () {
            () if let Some(rest) = after(action, "Card dealt to a spot") => {
                hand.deal_hole(seat, &bracketed(rest)?[1])
            }
            () if begins(action, "Fold") => {
                hand.fold(seat);
                if action.ends_with(']') {
                    hand.reveal(seat, &cards_in(action)?);
                }
            }
            () if REMARKS.iter().any(|words| begins(action, words)) => {}
            () if begins(action, "Check") => hand.add(seat, Amount::ZERO),
            () if begins(action, "Call") => hand.play(seat, Call, lone_amount(action)?),
            () if begins(action, "Raise") || begins(action, "All-in(raise)") => {
                let (added, total) = action.around(" to ").unwrap_or((action, ""));
                hand.raise(seat, lone_amount(added)?);
                if !total.is_empty() {
                    hand.check_raise_total(seat, lone_amount(total)?);
                }
            }
            () if begins(action, "All-in") && hand.seats[seat].hole.is_empty() => {
                // Before the deal, this is a post. The antes come first.
                let is_ante = hand.seats[seat].ante == Amount::ZERO
                    && hand.actions.iter().all(|post| post.kind == Ante)
                    && !hand.actions.is_empty();
                let blind = if self.roster.names[seat].text == "Big Blind" { BigBlind } else { SmallBlind };
                hand.post(seat, if is_ante { Ante } else { blind }, lone_amount(action)?)
            }
            () if begins(action, "Bet") || begins(action, "All-in") => hand.add(seat, lone_amount(action)?),
            () if begins(action, "Small Blind") || begins(action, "Ante/Small") => {
                hand.post(seat, SmallBlind, lone_amount(action)?)
            }
            () if begins(action, "Big blind") => hand.post(seat, BigBlind, lone_amount(action)?),
            () if begins(action, "Ante") => hand.post(seat, Ante, lone_amount(action)?),
            () if begins(action, "Posts chip") => hand.post(seat, LateBlind, lone_amount(action)?),
            () if begins(action, "Posts dead chip") => {
                hand.infer_stakes();
                hand.post_missed_blinds(seat, lone_amount(action)?);
            }
            () if begins(action, "Return uncalled") => hand.seats[seat].returned += lone_amount(action)?,
            () if begins(action, "Hand result") => hand.seats[seat].stated += lone_amount(action)?,
            () if begins(action, "Does not show") || begins(action, "Mucks") => {
                hand.reveal(seat, &cards_in(action)?)
            }
            () if begins(action, "Showdown") => {
                // The line has the best five cards, and in hi-lo a low too, but not the hole cards.
                let own =
                    hand.boards.iter().fold(known(&hand.seats[seat].hole), |own, board| own | known(board));
                let shown = action.split(['[', ']']).nth(1).unwrap_or_default().split_ascii_whitespace();
                if shown.flat_map(str::parse).any(|card| !own.contains(card)) {
                    hand.flag_seat(seat, "shows a card that is neither in the hand nor on the board");
                }
                hand.show(seat, &[]);
            }
            () => unknown_action(action)?,
        }
        Ok(())
    }

    fn summary_line(&mut self, line: &str) -> Result<Flow, Cause> {
        if let Some(total) = after(line, "Total Pot").filter(|_| self.hand.pot.is_none()) {
            let (total, rake) = total.around("|").map_or((total, None), |(total, rake)| (total, Some(rake)));
            (self.hand.pot, self.hand.fees) = (Some(lone_amount(total)?), rake.map(lone_amount).transpose()?);
        } else if let Some(cards) = after(line, "Board") {
            self.hand.check_board(&bracketed(cards)?[1]);
        } else if let Some((_, rest)) = after(line, "Seat+").and_then(|rest| split_once(rest, b' ')) {
            let (seat, outcome) = self.roster.find(rest).ok_or(NO_SEAT)?;
            let first_word = outcome.trim_ascii_start().around(" ").map_or(outcome, |(word, _)| word);
            // In hi-lo, a seat's line has a sum for each half.
            let has_sum = first_word.bytes().any(|byte| byte.is_ascii_digit());
            if has_sum && self.hand.game.is_some_and(|game| !game.is_hi_lo()) {
                self.hand.check_winnings(seat, lone_amount(first_word)?);
            }
        } else {
            return remark(line, true);
        }
        Ok(Flow::Continue)
    }
}
