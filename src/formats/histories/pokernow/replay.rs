//! Replays the entries of one hand of PokerNow. A player is `""name @ id""`, and an amount is the street's total.

use super::super::ActionKind::{Ante, BigBlind, Call, DeadBlind, LateBlind, SmallBlind, Straddle};
use super::super::cards::read_cards;
use super::super::text::roster::Roster;
use super::super::text::words::{
    after, amount, begins, bracketed, has, lone_amount, split_once, street_size,
};
use super::super::text::{Cause, NO_SEAT, games, unknown_action};
use super::super::{Amount, DealtCards, History};

const QUOTE: &str = "\"\"";

pub struct Replay<'a> {
    hand: &'a mut History,
    roster: Roster<'a>,
    dealer: &'a str,
    owner: &'a str,
    is_over: bool,
}

/// Parses cards such as `10♥, 9♣.`
pub fn cards(text: &str) -> Result<DealtCards, Cause> {
    read_cards(text.trim_end_matches('.').as_bytes()).map_err(|error| error.to_string())
}

#[inline]
fn chips(text: &str) -> Result<Amount, Cause> {
    amount(text).map(|(chips, _)| chips)
}

impl<'a> Replay<'a> {
    /// Begins a hand from text such as `12 (id: hs4z)  (No Limit Texas Hold'em) (dealer: ""ann @ id1"") --`.
    pub fn new(start: &'a str, time: &str, owner: &'a str, hand: &'a mut History) -> Replay<'a> {
        let (words, dealer) = start.split_once("(dealer: ").unwrap_or((start, ""));
        let number = split_once(words, b' ').map_or(words, |(number, _)| number);
        hand.site.push_str("PokerNow");
        hand.number.push_str(number);
        // Numbers start again in each game.
        hand.id.extend([time, "#", number]);
        hand.time.push_str(time);
        // The hand's id is random letters, which could spell a game.
        let lower = words
            .split_once("(id: ")
            .and_then(|(_, rest)| rest.split_once(')'))
            .map_or(words, |(_, rest)| rest)
            .to_ascii_lowercase();
        hand.game = games::game(&lower).and_then(|(game, _)| game);
        hand.limit = games::limit(&lower, hand.game, [Amount::ZERO; 2]);
        (hand.fees, hand.trims_antes, hand.has_showdown) = (Some(Amount::ZERO), true, true);
        hand.is_players_record = true;
        Replay { hand, roster: Roster::default(), dealer, owner, is_over: false }
    }

    #[inline]
    pub fn entry(&mut self, entry: &'a str) -> Result<(), Cause> {
        let hand = &mut *self.hand;
        if let Some((seat, action)) = self.roster.find(entry) {
            self.action(seat, action.trim_ascii_start())?;
        } else if let Some((size, (name, rest))) = street_size(entry).zip(split_once(entry, b':')) {
            let (earlier, new) = rest.split_at(rest.find('[').ok_or("expected cards in brackets")?);
            let [_, new] = bracketed(new)?;
            hand.begin_street(usize::from(has(name, "second")), size, &[cards(earlier)?, new]);
        } else if let Some(seats) = after(entry, "Player stacks: #").filter(|_| hand.seats.is_empty()) {
            self.sit(seats)?;
        } else if let Some(dealt) = after(entry, "Your hand is ") {
            hand.owner = self.roster.names.iter().position(|name| name.text == self.owner);
            if let Some(owner) = hand.owner {
                hand.deal_hole(owner, &cards(dealt)?);
            }
        } else if let Some(rest) = after(entry, "Uncalled bet of ") {
            let (returned, rest) = amount(rest)?;
            let (seat, _) =
                after(rest, " returned to ").and_then(|name| self.roster.find(name)).ok_or(NO_SEAT)?;
            hand.seats[seat].returned += returned;
        } else if begins(entry, "-- ending hand") {
            if std::mem::replace(&mut self.is_over, true) {
                return Err("this hand has no row that starts it".into());
            }
            hand.muck_unshown();
        } else if let Some((_, action)) = entry.strip_prefix(QUOTE).and_then(|rest| rest.rsplit_once("\"\" "))
        {
            let verbs = ["folds", "checks", "calls", "bets", "raises", "posts", "collected", "shows"];
            if verbs.iter().any(|verb| begins(action, verb)) {
                return Err(NO_SEAT.into());
            }
        }
        Ok(())
    }

    /// Seats the players of text such as `1 ""ann @ id1"" (100) | #2 ""bob @ id2"" (98)`.
    fn sit(&mut self, seats: &'a str) -> Result<(), Cause> {
        for seat in seats.split(") | #") {
            let parts = split_once(seat, b' ')
                .and_then(|(number, rest)| Some((number.parse().ok()?, rest.rsplit_once(" (")?)));
            let (number, (name, stack)) = parts.ok_or("expected each seat's number, name and stack")?;
            self.roster.list(number, name, chips(stack)?)?;
        }
        self.roster.sit(self.hand);
        for (seat, name) in self.roster.names.iter().enumerate() {
            let name =
                name.text.strip_prefix(QUOTE).and_then(|name| name.strip_suffix(QUOTE)).unwrap_or(name.text);
            match name.contains('"') {
                true => self.hand.rename(seat, &name.replace(QUOTE, "\"")),
                false => self.hand.rename(seat, name),
            }
        }
        Ok(())
    }

    #[inline]
    fn action(&mut self, seat: usize, action: &str) -> Result<(), Cause> {
        let hand = &mut *self.hand;
        let added = |total: &str| chips(total).map(|total| total - hand.seats[seat].street);
        match () {
            () if let Some(shown) = after(action, "shows a ") => match self.is_over {
                true => hand.reveal(seat, &cards(shown)?),
                false => hand.show(seat, &cards(shown)?),
            },
            // A bounty is a side bet, which is not part of the pot.
            () if action.len() > 24 && has(action, "bounty") => {}
            () if let Some((bet, _)) =
                split_once(action, b'(').filter(|(_, rest)| begins(rest, "bomb pot")) =>
            {
                hand.post(seat, Ante, lone_amount(bet)?)
            }
            () if begins(action, "folds") => hand.fold(seat),
            () if begins(action, "checks") => hand.add(seat, Amount::ZERO),
            () if let Some(total) = after(action, "calls ") => hand.play(seat, Call, added(total)?),
            () if let Some(total) = after(action, "bets ").or_else(|| after(action, "raises to ")) => {
                hand.raise(seat, added(total)?)
            }
            () if let Some(won) =
                ["collected ", "wins ", "gained "].iter().find_map(|verb| after(action, verb)) =>
            {
                hand.seats[seat].stated += chips(won)?
            }
            () if let Some((name, rest)) =
                after(action, "posts ").and_then(|rest| rest.split_once(" of ")) =>
            {
                match name {
                    "a small blind" => hand.post(seat, SmallBlind, chips(rest)?),
                    "a big blind" => hand.post(seat, BigBlind, chips(rest)?),
                    "a straddle" => hand.post(seat, Straddle, added(rest)?),
                    "a missed big blind" | "a missing big blind" => hand.post(seat, LateBlind, chips(rest)?),
                    "a missing small blind" | "a missed small blind" => {
                        hand.post(seat, DeadBlind, chips(rest)?)
                    }
                    "an ante" => hand.post(seat, Ante, chips(rest)?),
                    _ => return Err("this kind of post is not known".into()),
                }
            }
            () if begins(action, "will be playing") => {}
            () => unknown_action(action)?,
        }
        Ok(())
    }

    pub fn finish(self) {
        let Replay { hand, mut roster, dealer, is_over, .. } = self;
        if !is_over {
            hand.unfinished = Some("the log stops before the hand ends");
        }
        let button = roster
            .names
            .iter()
            .position(|name| dealer.strip_prefix(name.text).is_some_and(|rest| rest.starts_with(')')));
        let button = button.map(|seat| roster.numbers[seat]);
        roster.finish(hand, button);
        hand.infer_stakes();
    }
}
