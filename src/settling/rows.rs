//! Writes flat records: one for each player of a hand, or one for each action.

use std::ops::Range;

use arrayvec::ArrayVec;
use croupier_core::game::Game;
use serde::Deserialize;

use super::play;
use super::records::{self, write_amount, write_text};
use super::settler::HandInContext;
use crate::formats::histories::MOST_SEATS;
use crate::output::{Buffer, Item, Page};

/// What each record of [`Settler::rows`](super::Settler::rows) is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rows {
    /// A hand, with lists for its players.
    #[default]
    Hand,
    /// One player of a hand.
    Player,
    /// One post, bet, fold or draw.
    Action,
}

impl Rows {
    #[rustfmt::skip]
    pub(super) fn fields(self) -> &'static [&'static str] {
        match self {
            Rows::Hand => records::FIELDS,
            Rows::Player => &[
                "hand", "game", "status", "currency", "fees", "site", "time", "table", "tournament", "big_blind", "pot",
                "board", "player", "position", "cards", "stack", "net", "logged", "expected", "vpip", "pfr", "saw_flop",
                "showdown", "all_in", "anonymous", "error",
            ],
            Rows::Action => &["hand", "street", "player", "position", "action", "amount", "all_in", "error"],
        }
    }
}

/// Writes a record for each of `seats`. `shared` is space for the fields that they have in common.
pub fn write_players(page: &mut Page<'_>, shared: &mut Buffer, settled: HandInContext<'_>, seats: u32) {
    let HandInContext { line, hand, settlement, .. } = settled;
    shared.clear();
    page.share(shared, |record| {
        record.number("line", line);
        write_text(record, "hand", &hand.number);
        write_text(record, "game", hand.game.map_or("", Game::name));
        write_text(record, "status", settlement.status.name());
        write_text(record, "currency", &hand.currency);
        write_amount(record, "fees", Some(settlement.fees));
        records::write_setting(record, hand, settlement);
    });
    let players = itertools::izip!(0.., &hand.seats, records::positions(hand), play::of(hand));
    for (seat, player, position, play) in players.filter(|(seat, ..)| seats >> seat & 1 == 1) {
        page.write_after(shared, |record| {
            write_text(record, "player", hand.name(seat));
            record.value("position", position.map(Item::Text));
            record.value("cards", records::cards(player).as_deref().map(Item::Text));
            write_amount(record, "stack", player.stack);
            write_amount(record, "net", settlement.net.as_ref().map(|net| net[seat]));
            write_amount(record, "logged", settlement.logged.as_ref().map(|logged| logged[seat]));
            write_amount(record, "expected", settlement.expected.as_ref().map(|expected| expected[seat]));
            let truths =
                [play.vpip, play.pfr, play.saw_flop, play.showdown, play.all_in, player.is_anonymous];
            for (field, truth) in
                ["vpip", "pfr", "saw_flop", "showdown", "all_in", "anonymous"].into_iter().zip(truths)
            {
                record.value(field, Some(Item::Truth(truth)));
            }
            record.no_error();
        });
    }
}

/// Writes a record for each action of `seats`. `shared` is space for the fields that they have in common.
pub fn write_actions(page: &mut Page<'_>, shared: &mut Buffer, settled: HandInContext<'_>, seats: u32) {
    let HandInContext { line, hand, .. } = settled;
    shared.clear();
    page.share(shared, |record| {
        record.number("line", line);
        write_text(record, "hand", &hand.number);
    });
    let (opening, mut players) = (shared.len(), ArrayVec::<Range<usize>, MOST_SEATS>::new());
    for (seat, position) in records::positions(hand).enumerate() {
        let start = shared.len();
        page.share(shared, |record| {
            write_text(record, "player", hand.name(seat));
            record.value("position", position.map(Item::Own));
        });
        players.push(start..shared.len());
    }
    let streets = hand.street_names();
    for action in hand.actions.iter().filter(|action| seats >> action.seat() & 1 == 1) {
        page.write_after(&shared[..opening], |record| {
            record.value("street", Some(Item::Own(streets[usize::from(action.street)])));
            record.copy(&shared[players[action.seat()].clone()]);
            record.value("action", Some(Item::Own(action.kind.name())));
            write_amount(record, "amount", Some(action.chips));
            record.value("all_in", Some(Item::Truth(action.is_all_in)));
            record.no_error();
        });
    }
}
