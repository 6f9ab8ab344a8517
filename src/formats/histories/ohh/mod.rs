//! Parses the Open Hand History format: JSON objects one after another, in which an amount is the chips added.

mod schema;

use arrayvec::ArrayVec;
use croupier_core::cards::sizes::BOARD;
use croupier_core::game::Game;
use croupier_core::quote::excerpt;
use memchr::memmem;

use self::schema::{Action, Document, Hand, Pot, Round};
use super::ActionKind::{Ante, BigBlind, Call, Check, DeadBlind, LateBlind, SmallBlind, Straddle};
use super::spanning::{Found, HandReader, Unreadable, before, strip_bom};
use super::text::roster::Roster;
use super::text::words::street_size;
use super::text::{Cause, games};
use super::{Amount, CashOut, DealtCards, History, MOST_SEATS, Stated, currency_of};
use crate::input::{Cut, lines};

const KEY: &str = "\"ohh\"";
/// What may stand between hands. Some writers put them in an array.
const BETWEEN: [char; 8] = ['[', ']', ',', ' ', '\t', '\n', '\r', '\u{feff}'];

fn begins_hand(text: &[u8]) -> bool {
    let inside = strip_bom(text).trim_ascii_start().strip_prefix(b"{");
    inside.is_some_and(|inside| inside.trim_ascii_start().starts_with(KEY.as_bytes()))
}

pub fn begins(head: &[u8]) -> bool {
    let head = strip_bom(head).trim_ascii_start();
    begins_hand(head.strip_prefix(b"[").unwrap_or(head))
}

#[derive(Clone, Default)]
pub struct OhhReader;

impl HandReader for OhhReader {
    const CUT: Cut = before(begins_hand);

    fn next_hand(&self, text: &[u8]) -> Option<usize> {
        let mut starts =
            memmem::find_iter(text, KEY).filter_map(|key| text[..key].trim_ascii_end().strip_suffix(b"{"));
        starts.find(|before| !before.is_empty()).map(<[u8]>::len)
    }

    fn read(&mut self, text: &str, hand: &mut History) -> Result<Found, Unreadable> {
        let json = text.trim_end_matches(BETWEEN);
        if json.is_empty() {
            return Ok(Found::Nothing);
        }
        let Document { ohh } = serde_json::from_str(json).map_err(|error| {
            let line =
                (1..error.line()).fold(0, |start, _| start + lines::first(&text.as_bytes()[start..]).1);
            let cause = error.to_string();
            Unreadable::new(
                line,
                format_args!(
                    "{}, in the JSON",
                    cause.rsplit_once(" at line").map_or(&*cause, |(cause, _)| cause)
                ),
            )
        })?;
        replay(&ohh, hand).map_err(|cause| Unreadable::new(0, cause))?;
        Ok(Found::Hand)
    }
}

fn describe(ohh: &Hand<'_>, hand: &mut History) {
    hand.site.push_str(&ohh.site_name.0);
    hand.number.push_str(&ohh.game_number.0);
    hand.table.push_str(&ohh.table_name.0);
    let time = &*ohh.start_date_utc.0;
    let has_zone = time.get("2026-01-31".len()..).is_some_and(|clock| clock.contains(['Z', '+', '-']));
    hand.time.extend([time, if has_zone { "" } else { "Z" }]);
    let number = ohh.tournament_info.as_ref().map_or("", |info| &info.tournament_number.0);
    let currency = currency_of(&ohh.currency.0);
    if ohh.tournament.unwrap_or(!number.is_empty()) {
        hand.tournament.push_str(
            [number, &ohh.table_name.0, "unnamed"]
                .into_iter()
                .find(|name| !name.is_empty())
                .unwrap_or_default(),
        );
    } else if currency.len() == 3 && currency != "PPC" {
        // PPC is the specification's code for play money.
        hand.currency.push_str(currency);
        hand.is_for_money = true;
    }
    (hand.small_blind, hand.big_blind) = (ohh.small_blind_amount.0, ohh.big_blind_amount.0);
    hand.game = match &*ohh.game_type.0 {
        "Holdem" => Some(Game::HOLDEM),
        "Omaha" => Some(Game::OMAHA),
        "OmahaHiLo" => Some(Game::OMAHA_HI_LO),
        _ => None,
    };
    // The specification has no streets for stud or draw, so their betting cannot be followed.
    let limit = ohh.bet_limit.as_ref().filter(|_| hand.game.is_some()).map_or("", |limit| &limit.bet_type.0);
    hand.limit = games::limit(&limit.to_ascii_lowercase(), hand.game, [Amount::ZERO; 2]);
    hand.set_fixed_bets(hand.big_blind);
    if hand.game.is_none() {
        hand.unfinished = Some("of this format's games, only hold'em and Omaha are settled");
    }
    (hand.trims_antes, hand.has_showdown) = (true, true);
}

fn replay(ohh: &Hand<'_>, hand: &mut History) -> Result<(), Cause> {
    describe(ohh, hand);
    let mut roster = Roster::default();
    ohh.players
        .iter()
        .try_for_each(|player| roster.list(player.seat, &player.name.0, player.starting_stack.0))?;
    roster.sit(hand);
    let id_at =
        |&number: &u32| ohh.players.iter().find(|player| player.seat == number).map(|player| player.id);
    let ids = roster.numbers.iter().filter_map(id_at).collect();
    let cap = ohh.bet_limit.as_ref().map(|limit| limit.bet_cap.0).filter(|&cap| cap > Amount::ZERO);
    let mut replay = Replay { hand, ids, cap, mucked: 0 };
    ohh.rounds.iter().try_for_each(|round| replay.round(round))?;
    ohh.pots.iter().flatten().try_for_each(|pot| replay.pay(pot))?;

    let Replay { ids, mucked, .. } = replay;
    hand.owner = ids
        .iter()
        .position(|&id| Some(id) == ohh.hero_player_id)
        .filter(|&seat| !hand.seats[seat].dealt.is_empty());
    let is_anonymous = ohh.flags.iter().flatten().any(|flag| flag.0 == "Anonymous");
    let whole = hand.game.map_or(0, |game| game.usual_hole(0));
    for (seat, &id) in ids.iter().enumerate() {
        hand.seats[seat].is_anonymous = is_anonymous && Some(id) != ohh.hero_player_id;
        // As on the sites, a mucked hand still plays if the log shows it.
        if mucked >> seat & 1 == 1 && hand.seats[seat].hole.iter().flatten().count() < whole {
            hand.muck(seat);
        }
    }
    let has_result = hand.pot.is_some();
    if has_result {
        hand.muck_unshown();
    }
    roster.finish(hand, ohh.dealer_seat);
    hand.result = if has_result { Stated::Collected } else { Stated::Nothing };
    Ok(())
}

struct Replay<'a> {
    hand: &'a mut History,
    /// The id of the player in each seat.
    ids: ArrayVec<i64, MOST_SEATS>,
    /// The most that a player may put in, in a game with a cap.
    cap: Option<Amount>,
    /// A bit mask of the seats that mucked.
    mucked: u32,
}

impl Replay<'_> {
    fn seat(&self, id: Option<i64>) -> Result<usize, Cause> {
        let seat = self.ids.iter().position(|&own| Some(own) == id);
        seat.ok_or_else(|| {
            id.map_or("an action has no player_id".to_owned(), |id| format!("no player has the id {id}"))
        })
    }

    fn round(&mut self, Round { street, cards, actions }: &Round<'_>) -> Result<(), Cause> {
        let hand = &mut *self.hand;
        match street_size(&street.0).filter(|_| !cards.0.is_empty() && hand.game.is_some()) {
            Some(size) => {
                // A street that comes again belongs to another board. Some writers repeat the board's earlier cards.
                let run =
                    hand.boards.iter().position(|board| board.len() < size).unwrap_or(hand.boards.len());
                let (earlier, new) =
                    cards.0.split_at(if size > BOARD.fewest { cards.0.len() - 1 } else { 0 });
                hand.begin_street(
                    run,
                    size,
                    &[earlier, new].map(|cards| cards.iter().copied().collect::<DealtCards>()),
                );
            }
            None if hand.game.is_none() => hand.next_street(),
            None => {}
        }
        actions.iter().flatten().try_for_each(|action| self.act(action))
    }

    fn act(
        &mut self,
        &Action { player_id, ref action, amount, ref cards }: &Action<'_>,
    ) -> Result<(), Cause> {
        let (name, chips, cards) = (&*action.0, amount.0, &cards.0);
        if matches!(name, "Added Chips" | "Sits Down" | "Stands Up" | "Payout" | "Player Adjustment") {
            return Ok(());
        }
        let is_gift = matches!(name, "Added To Pot" | "Add to Pot" | "Add To Pot" | "Added to Pot");
        let seat = match self.seat(player_id) {
            Err(_) if is_gift => {
                self.hand.bonus += chips;
                return Ok(());
            }
            seat => seat?,
        };
        let hand = &mut *self.hand;
        hand.fit_omaha(cards.len());
        match name {
            "Fold" if chips == Amount::ZERO => hand.fold(seat),
            "Fold" | "Check" if chips > Amount::ZERO => hand.flag_seat(seat, "puts in chips without calling"),
            "Check" => hand.play(seat, Check, chips),
            "Call" => hand.play(seat, Call, chips),
            "Bet" | "Raise" => hand.raise(seat, chips),
            "Post SB" => hand.post(seat, SmallBlind, chips),
            "Post BB" => hand.post(seat, BigBlind, chips),
            "Post Ante" => hand.post(seat, Ante, chips),
            "Straddle" => hand.post(seat, Straddle, chips),
            "Post Extra Blind" => hand.post(seat, LateBlind, chips),
            "Post Dead" if chips > hand.big_blind => hand.post_missed_blinds(seat, chips),
            _ if is_gift || name == "Post Dead" => hand.post(seat, DeadBlind, chips),
            "Dealt Cards" => hand.deal_hole(seat, cards),
            "Shows Cards" if !cards.is_empty() => hand.show(seat, cards),
            "Shows Cards" => {}
            "Mucks Cards" => {
                hand.reveal(seat, cards);
                self.mucked |= 1 << seat;
            }
            _ => return Err(format!("the action \"{}\" is not known", excerpt(name.as_bytes()))),
        }
        if chips > Amount::ZERO && self.cap.is_some_and(|cap| hand.seats[seat].put_in() >= cap) {
            hand.cap(seat);
        }
        Ok(())
    }

    fn pay(&mut self, pot: &Pot) -> Result<(), Cause> {
        *self.hand.pot.get_or_insert_default() += pot.amount.0;
        if let Some(rake) = pot.rake {
            *self.hand.fees.get_or_insert_default() += rake.0 + pot.jackpot.0;
            self.hand.uneven_fees += pot.jackpot.0;
        }
        for win in &pot.player_wins {
            let seat = self.seat(Some(win.player_id))?;
            let player = &mut self.hand.seats[seat];
            player.stated += win.win_amount.0;
            if win.cashout_amount.0 > Amount::ZERO {
                let earlier =
                    if let Some(CashOut::Price(earlier)) = player.cash_out { earlier } else { Amount::ZERO };
                player.cash_out = Some(CashOut::Price(earlier + win.cashout_amount.0));
            }
        }
        Ok(())
    }
}
