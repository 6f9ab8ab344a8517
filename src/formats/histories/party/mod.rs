//! Parses the text of 888poker and partypoker, which share a grammar. It has no line for an uncalled bet or the rake,
//! and an amount in brackets is always the chips that are added.

mod header;

use itertools::Itertools;

use super::ActionKind::{Ante, BigBlind, Call, DeadBlind, LateBlind, SmallBlind, Straddle};
use super::text::games::LastGame;
use super::text::roster::Roster;
use super::text::words::{
    Around, PlayerName, after, begins, cards_in, has, lone_amount, seat_number, split_once,
};
use super::text::{Cause, Dialect, Flow, NO_SEAT, begin_named_street, remark, unknown_action};
use super::{Amount, History, unread};

/// The beginnings of what a player does on a turn, and of the other actions that show which seat is meant.
const TURNS: [&str; 6] = [" folds", " checks", " calls [", " bets [", " raises [", " is all-In"];
const ENDINGS: [&str; 5] = [" shows [", " doesn't show [", " does not show", " wins ", " collected ["];

pub struct Party;

pub struct Replay<'a> {
    hand: &'a mut History,
    roster: Roster<'a>,
    games: &'a mut LastGame,
    button: Option<u32>,
    is_888: bool,
    has_game: bool,
    is_dealt: bool,
    is_paid: bool,
    has_small_blind: bool,
    /// Whether the log has left out the players' names, so that no line can be given to a seat.
    lacks_names: bool,
}

impl Dialect for Party {
    const MARK: &str = "Hand History for Game";
    type Replay<'a> = Replay<'a>;

    fn is_first_line(line: &[u8]) -> bool {
        line.starts_with(b"***** ")
            && line.windows(Self::MARK.len()).any(|words| words == Self::MARK.as_bytes())
    }

    fn begin<'a>(
        first_line: &'a str,
        games: &'a mut LastGame,
        hand: &'a mut History,
    ) -> Result<Replay<'a>, Cause> {
        // The network of 888poker writes its brand first.
        let (brand, number) = first_line.trim_matches('*').around(Self::MARK).unwrap_or_default();
        let is_888 = !brand.trim_ascii().is_empty();
        hand.site.push_str(if is_888 { "888poker" } else { "partypoker" });
        hand.number.push_str(number.trim_ascii());
        let (has_game, is_dealt, is_paid, lacks_names) = Default::default();
        Ok(Replay {
            hand,
            roster: Roster::default(),
            games,
            button: None,
            is_888,
            has_game,
            is_dealt,
            is_paid,
            has_small_blind: true,
            lacks_names,
        })
    }

    #[inline]
    fn line<'a>(replay: &mut Replay<'a>, line: &'a str) -> Result<Flow, Cause> {
        if !std::mem::replace(&mut replay.has_game, true) {
            header::game_line(line, replay.games, replay.hand)?;
        } else if replay.lacks_names || replay.hand.seats.is_empty() && replay.seating_line(line)? {
            return Ok(Flow::Continue);
        } else if let Some((seat, action)) = replay.roster.find(line) {
            replay.roster.sit(replay.hand);
            replay.action(seat, action)?;
        } else if let Some(heading) = line.strip_prefix("** ") {
            replay.roster.sit(replay.hand);
            if !std::mem::replace(&mut replay.is_dealt, true) {
                replay.post_unstated_blinds();
            }
            begin_named_street(replay.hand, after(heading, "Dealing ").unwrap_or_default())?;
        } else if let Some(rest) = after(line, "Dealt to ").filter(|_| replay.is_dealt) {
            let (seat, cards) = replay.roster.find(rest).ok_or(NO_SEAT)?;
            replay.hand.owner = Some(seat);
            let cards = cards_in(cards)?;
            replay.hand.fit_omaha(cards.len());
            replay.hand.deal_hole(seat, &cards);
        } else if let Some(rest) = after(line, "First runout ") {
            let (seat, action) = replay.roster.find(rest).ok_or(NO_SEAT)?;
            replay.action(seat, action)?;
        } else if begins(line, "There is no Small Blind") {
            replay.has_small_blind = false;
        } else if !begins(line, "#Game No") && !begins(line, "Game #") && !begins(line, "Your time bank") {
            return replay.stranger_line(line);
        }
        Ok(Flow::Continue)
    }

    fn finish(Replay { hand, roster, button, is_888, is_paid, lacks_names, .. }: &mut Replay<'_>) {
        roster.sit(hand);
        for seat in 0..hand.seats.len() {
            hand.seats[seat].is_anonymous = is_placeholder(roster, seat);
        }
        if *lacks_names {
            hand.unfinished = Some("the log leaves out the players' names");
        } else if !*is_paid {
            hand.unfinished = Some("the hand is cut off before anybody is paid");
        }
        roster.finish(hand, *button);
        header::finish_stakes(hand);
        // 888poker counts an uncalled bet as won only if it is on top of a side pot that nobody else is in.
        let collected: Amount = hand.seats.iter().map(|seat| seat.stated).sum();
        hand.return_uncalled(!*is_888 || collected > hand.called_pot());
    }
}

/// Returns whether a seat is named by its number, as partypoker does at an anonymous table and in the first hand at any.
fn is_placeholder(roster: &Roster<'_>, seat: usize) -> bool {
    roster.names[seat]
        .text
        .strip_prefix("Player")
        .is_some_and(|number| number.parse() == Ok(roster.numbers[seat]))
}

/// Parses the amount in the brackets of `text`.
#[inline]
fn chips(text: &str) -> Result<Amount, Cause> {
    let inside = split_once(text, b'[').and_then(|(_, rest)| split_once(rest, b']'));
    lone_amount(inside.ok_or("expected an amount in brackets")?.0)
}

impl<'a> Replay<'a> {
    /// Reads a line above the first action, and returns whether it was one.
    fn seating_line(&mut self, line: &'a str) -> Result<bool, Cause> {
        if let Some((number, rest)) = seat_number(line) {
            let (name, stack) = rest.around_last("(").ok_or("expected Seat N: name ( stack )")?;
            let (name, stack) =
                (name.trim_ascii_end(), stack.strip_suffix(')').unwrap_or(stack).trim_ascii());
            if self.roster.names.is_empty() {
                header::read_currency(stack, self.hand);
            }
            self.lacks_names = name.is_empty();
            if !self.lacks_names {
                self.roster.list(number.into(), name, lone_amount(stack)?)?;
            }
        } else if let Some(number) = after(line, "Seat ").and_then(|rest| rest.strip_suffix(" is the button"))
        {
            self.button = number.parse().ok();
        } else {
            return Ok(self.roster.find(line).is_none() && header::table_line(line, self.hand)?);
        }
        Ok(true)
    }

    /// Posts the blinds of a tournament, which partypoker's older logs leave out.
    fn post_unstated_blinds(&mut self) {
        let (hand, seats) = (&mut *self.hand, self.roster.numbers.len());
        if self.is_888 || hand.tournament.is_empty() || seats < 2 || hand.blinds().iter().any(Option::is_some)
        {
            return;
        }
        let button =
            self.roster.numbers.iter().rposition(|&number| Some(number) <= self.button).unwrap_or(seats - 1);
        let blinds = [(SmallBlind, hand.small_blind), (BigBlind, hand.big_blind)];
        let first = button + usize::from(seats > 2 || !self.has_small_blind);
        for (seat, &(kind, chips)) in
            (first..).map(|seat| seat % seats).zip(&blinds[usize::from(!self.has_small_blind)..])
        {
            hand.post(seat, kind, hand.affordable(seat, chips));
        }
    }

    #[inline]
    fn action(&mut self, seat: usize, action: &str) -> Result<(), Cause> {
        let hand = &mut *self.hand;
        match () {
            // On 888poker, a player who declines a blind folds before the deal.
            () if begins(action, " folds") && !self.is_dealt => {}
            () if begins(action, " folds") => hand.fold(seat),
            () if begins(action, " checks") => hand.add(seat, Amount::ZERO),
            () if begins(action, " calls") => hand.play(seat, Call, chips(action)?),
            () if begins(action, " raises") => hand.raise(seat, chips(action)?),
            () if begins(action, " bets") || begins(action, " is all-In") => hand.add(seat, chips(action)?),
            () if begins(action, " posts ante") => hand.post(seat, Ante, chips(action)?),
            () if begins(action, " posts small blind") => hand.post(seat, SmallBlind, chips(action)?),
            () if begins(action, " posts big blind + dead") => {
                header::finish_stakes(hand);
                hand.post_missed_blinds(seat, chips(action)?)
            }
            () if begins(action, " posts big blind") => hand.post(seat, BigBlind, chips(action)?),
            () if begins(action, " posts straddle") => hand.post(seat, Straddle, chips(action)?),
            () if let Some(both) = after(action, " posts dead blind") => {
                let (dead, live) = both.around("+").unwrap_or((both, "0"));
                hand.post(seat, DeadBlind, lone_amount(dead)?);
                hand.post(seat, LateBlind, lone_amount(live)?);
            }
            () if begins(action, " shows") => {
                let cards = cards_in(action)?;
                hand.fit_omaha(cards.len());
                hand.show(seat, &cards);
            }
            () if begins(action, " mucks") || begins(action, " doesn't show") => {
                hand.reveal(seat, &cards_in(action)?)
            }
            () if begins(action, " collected") => {
                hand.seats[seat].stated += chips(action)?;
                self.is_paid = true;
            }
            () if let Some(rest) = after(action, " wins ") => {
                hand.seats[seat].stated += lone_amount(rest.around(" from ").map_or(rest, |(won, _)| won))?;
                self.is_paid = true;
            }
            () if action.starts_with(':')
                || has(action, ": ")
                || begins(action, " does not show")
                || has(action, "seconds")
                || has(action, "finished in")
                || has(action, " table") => {}
            () => unknown_action(action)?,
        }
        Ok(())
    }

    /// Handles a line that names nobody who is listed. It may have the real name of a seat that has a placeholder.
    #[cold]
    fn stranger_line(&mut self, line: &'a str) -> Result<Flow, Cause> {
        let verb = TURNS.iter().chain(&ENDINGS).find_map(|verb| Some((verb, line.find(verb)?)));
        let is_chat = line.find(": ").is_some_and(|colon| verb.is_none_or(|(_, end)| colon < end))
            && !line.starts_with(['{', '"'])
            && seat_number(line).is_none()
            && !unread::begins_hand(line.as_bytes());
        let Some((verb, end)) = verb.filter(|_| !is_chat && self.is_dealt) else {
            return if is_chat { Ok(Flow::Continue) } else { remark(line, self.is_paid) };
        };
        let (hand, seats) = (&*self.hand, self.hand.seats.len());
        let is_unnamed = |&seat: &usize| is_placeholder(&self.roster, seat) && !hand.seats[seat].folded;
        let seat = if TURNS.contains(verb) {
            let last =
                hand.actions.last().filter(|last| last.street == hand.street && last.kind.takes_turn());
            let blind = hand.blinds()[1].filter(|_| hand.street == 0);
            let button = self.roster.numbers.iter().rposition(|&number| Some(number) <= self.button);
            let before =
                last.or(blind).map(|action| action.seat()).or(button).unwrap_or(seats.saturating_sub(1));
            (before + 1..=before + seats)
                .map(|seat| seat % seats)
                .find(|seat| hand.able >> seat & 1 == 1)
                .filter(is_unnamed)
        } else {
            (0..seats).filter(is_unnamed).exactly_one().ok()
        };
        let Some(seat) = seat else {
            return if self.is_paid { Ok(Flow::AnotherHand) } else { Err(NO_SEAT.into()) };
        };
        self.roster.names[seat] = PlayerName::new(&line[..end]);
        self.hand.rename(seat, &line[..end]);
        self.action(seat, &line[end..]).map(|()| Flow::Continue)
    }
}
