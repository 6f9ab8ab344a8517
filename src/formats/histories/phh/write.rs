//! Writes a hand as PHH.

use std::fmt::{self, Display};

use croupier_core::cards::Card;
use croupier_core::cards::sizes::{BOARD, HAND};
use croupier_core::game::Game;
use croupier_core::quote::is_unseen;
use itertools::Itertools;

use super::super::time::offset_text;
use super::super::{Action, ActionKind, Amount, History, Limit, MOST_SEATS, STREETS, Seat, cards_text};
use super::variants::VARIANTS;

/// What keeps a hand from being written as PHH. It completes the sentence "PHH cannot hold".
pub type NotPhh = &'static str;

/// Returns the fields of a hand. `logged` is what each seat won or lost by its log, if that is known.
pub fn write_phh(hand: &History, logged: Option<&[Amount]>) -> Result<String, NotPhh> {
    let any = |has: fn(&Seat) -> bool| hand.seats.iter().any(has);
    let obstacles = [
        (hand.is_cancelled, "a cancelled hand"),
        (hand.unfinished.is_some() || hand.seats.len() < 2, "a hand that is cut off"),
        (any(|seat| seat.cash_out.is_some()), "a cash-out"),
        (any(|seat| seat.insurance != Amount::ZERO), "insurance"),
        (hand.bonus != Amount::ZERO, "chips that the house adds"),
        (hand.boards.len() > 1, "more than one board"),
        (hand.early_board > 0, "board cards before the betting"),
        (any(|seat| seat.is_all_in() && seat.stack > Some(seat.put_in())), "a cap on the betting"),
    ];
    obstacles.into_iter().find(|&(is_there, _)| is_there).map_or(Ok(()), |(_, obstacle)| Err(obstacle))?;
    let (code, game) = variant(hand).ok_or("this game at this limit")?;

    let first = hand.phh_first_seat();
    let order = (first..hand.seats.len()).chain(0..first).collect();
    let mut writer = Writer { hand, game, order, stacks: stacks(hand), text: String::new() };
    writer.field("variant", string(code));
    writer.stakes();
    writer.list("starting_stacks", |writer, seat| {
        writer.stacks[seat].map_or("inf".into(), |stack| writer.amount(stack))
    });
    let actions = writer.actions();
    writer.field("actions", format_args!("[{}]", actions.iter().map(|action| string(action)).format(", ")));
    writer.description();
    logged.into_iter().for_each(|logged| writer.result(logged));
    Ok(writer.text)
}

impl History {
    /// Returns the seat that PHH lists first, which is to the left of the button. Heads-up, it is the big blind.
    pub fn phh_first_seat(&self) -> usize {
        self.blinds()[1].filter(|_| self.seats.len() == 2).map_or(self.first_seat(), Action::seat)
    }
}

fn variant(hand: &History) -> Option<(&'static str, Game)> {
    let letter = match hand.limit {
        Limit::No => 'N',
        Limit::Pot => 'P',
        Limit::Fixed(limit) if limit.bets[0] == limit.bets[1] && limit.bets[2] == limit.bets[3] => 'F',
        _ => return None,
    };
    let kind = |game: Game| (game.name(), game.rules(), game.usual_hole(0));
    let mut variants = VARIANTS.iter().map(|&(code, game, _)| (code, game));
    variants.find(|&(code, game)| code.starts_with(letter) && hand.game.map(kind) == Some(kind(game)))
}

/// Returns each seat's stack. If stacks are known only to be equal, an all-in shows their size: the betting stops early,
/// or ends with less than a full raise.
fn stacks(hand: &History) -> Vec<Option<Amount>> {
    let last_street = hand.actions.last().map_or(0, |last| last.street);
    let (mut bets, mut to_match, mut least_raise, mut is_short) =
        ([Amount::ZERO; MOST_SEATS], Amount::ZERO, hand.least_bet(), false);
    for action in hand.actions.iter().filter(|action| action.street == last_street) {
        bets[action.seat()] += action.chips;
        let raise = bets[action.seat()] - to_match;
        is_short |= action.kind.is_aggressive() && raise < least_raise;
        (least_raise, to_match) = (least_raise.max(raise), to_match.max(bets[action.seat()]));
    }
    let stops_early = hand.board_size() > usize::from(last_street) + 2;
    let all_in = hand
        .seats
        .iter()
        .map(|seat| seat.bet)
        .max()
        .filter(|_| hand.has_equal_stacks && (is_short || stops_early));
    hand.seats.iter().map(|seat| seat.stack.or(all_in)).collect()
}

/// Formats text as a TOML string, with escapes for the characters that a terminal would act on.
fn string(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        if !text.contains(|mark: char| mark == '\'' || mark.is_control() || is_unseen(mark)) {
            return write!(f, "'{text}'");
        }
        let escaped = text.chars().format_with("", |mark, f| match mark {
            '"' | '\\' => f(&format_args!("\\{mark}")),
            _ if mark.is_control() || is_unseen(mark) => f(&format_args!("\\U{:08X}", u32::from(mark))),
            _ => f(&mark),
        });
        write!(f, "\"{escaped}\"")
    })
}

struct Writer<'a> {
    hand: &'a History,
    game: Game,
    /// The hand's seats in PHH's order.
    order: Vec<usize>,
    stacks: Vec<Option<Amount>>,
    text: String,
}

impl Writer<'_> {
    fn field(&mut self, key: &str, value: impl Display) {
        self.text += &format!("{key} = {value}\n");
    }

    fn list(&mut self, key: &str, item: impl Fn(&Self, usize) -> String) {
        let items = self.order.iter().map(|&seat| item(self, seat)).join(", ");
        self.field(key, format_args!("[{items}]"));
    }

    /// Formats an amount. Money always has a decimal point, since other readers split integers into whole chips.
    fn amount(&self, amount: Amount) -> String {
        let is_whole_money = !self.hand.currency.is_empty() && amount.0 % Amount::ONE.0 == 0;
        format!("{amount}{}", if is_whole_money { ".00" } else { "" })
    }

    fn player(&self, seat: usize) -> usize {
        (seat + self.order.len() - self.order[0]) % self.order.len() + 1
    }

    fn stakes(&mut self) {
        let hand = self.hand;
        // Heads-up, PHH lists the antes and the blinds in reverse seat order.
        let poster = |seat: usize| if hand.seats.len() == 2 { 1 - seat } else { seat };
        let has_short_ante = hand.seats.iter().any(|seat| seat.bet == Amount::ZERO && seat.is_all_in());
        self.field("ante_trimming_status", hand.trims_antes && has_short_ante);
        self.list("antes", |writer, seat| {
            writer.amount(hand.seats[poster(seat)].ante + hand.seats[poster(seat)].dead)
        });
        if self.game.is_stud() {
            let posted = hand.actions.iter().find(|action| action.kind == ActionKind::BringIn);
            // A hand that opens with a full bet does not show the bring-in, on which nothing then depends.
            self.field(
                "bring_in",
                self.amount(posted.map_or(Amount(hand.big_blind.0 / 2), |posted| posted.chips)),
            );
        } else {
            self.list("blinds_or_straddles", |writer, seat| writer.amount(writer.blind(poster(seat))));
        }
        if let Limit::Fixed(limit) = hand.limit {
            self.field("small_bet", self.amount(limit.bets[0]));
            self.field("big_bet", self.amount(limit.bets[3]));
        } else {
            self.field("min_bet", self.amount(hand.least_bet()));
        }
    }

    /// Returns a seat's blind. It is negative if it was posted out of position, and in full if the seat was short.
    fn blind(&self, seat: usize) -> Amount {
        let (hand, posted) = (self.hand, self.hand.seats[seat].blind);
        let is_straddle = |post: &Action| post.seat() == seat && post.kind == ActionKind::Straddle;
        match hand.blinds().map(|blind| blind.filter(|blind| blind.seat() == seat)) {
            [_, Some(big)] if big.is_all_in => posted.max(hand.big_blind),
            [Some(small), _] if small.is_all_in => posted.max(hand.small_blind),
            [None, None] if !hand.posts().any(is_straddle) => -posted,
            _ => posted,
        }
    }

    fn actions(&self) -> Vec<String> {
        let (hand, mut lines, mut street) = (self.hand, Vec::new(), 0);
        let mut seats: [PlayedSeat; MOST_SEATS] = std::array::from_fn(|seat| PlayedSeat {
            left: self.stacks.get(seat).copied().flatten().unwrap_or(Amount::MOST),
            ..PlayedSeat::default()
        });
        let seats = &mut seats[..hand.seats.len()];
        let turns = hand
            .actions
            .iter()
            .rposition(|action| action.chips > Amount::ZERO || action.kind == ActionKind::Fold);
        let mut draws = hand.draws.iter();
        let mut replacements = Vec::new();
        self.deal(0, seats, &mut lines);
        for (index, action) in hand.actions.iter().enumerate() {
            let (seat, player) = (action.seat(), self.player(action.seat()));
            // PHH has no turn for a seat that nobody can bet against.
            let opponents =
                || seats.iter().enumerate().filter(|&(other, own)| other != seat && !own.has_folded);
            let is_alone = opponents().all(|(_, other)| other.left <= Amount::ZERO);
            if action.kind == ActionKind::Check && (is_alone || action.is_all_in) && Some(index) > turns {
                continue;
            }
            while street < action.street {
                lines.append(&mut replacements);
                street += 1;
                seats.iter_mut().for_each(|seat| seat.bet = Amount::ZERO);
                self.deal(street, seats, &mut lines);
            }
            if action.kind != ActionKind::Draw {
                lines.append(&mut replacements);
            }
            let to_call = seats.iter().map(|seat| seat.bet).max().unwrap_or_default();
            let can_be_answered = (seats.iter().enumerate())
                .any(|(other, own)| other != seat && !own.has_folded && own.bet + own.left > to_call);
            let own = &mut seats[seat];
            own.left = own.left - action.chips;
            own.bet += if action.kind.is_live() { action.chips } else { Amount::ZERO };
            own.has_folded |= action.kind == ActionKind::Fold;
            let words = match action.kind {
                ActionKind::Fold => "f".to_owned(),
                ActionKind::BringIn => "pb".to_owned(),
                ActionKind::Bet | ActionKind::Raise if can_be_answered => {
                    format!("cbr {}", self.amount(own.bet))
                }
                ActionKind::Check | ActionKind::Call | ActionKind::Bet | ActionKind::Raise => "cc".to_owned(),
                ActionKind::Draw if let Some(draw) = draws.next() => {
                    let drawn = padded(&draw.drawn, draw.thrown.len());
                    replacements.extend((!drawn.is_empty()).then(|| format!("d dh p{player} {drawn}")));
                    format!("sd {}", cards_text(&draw.thrown)).trim_end().to_owned()
                }
                _ => continue,
            };
            lines.push(format!("p{player} {words}"));
        }
        lines.append(&mut replacements);
        self.finish(street, seats, &mut lines);
        lines
    }

    /// Adds the showdown, and any streets after the betting. An all-in is shown before its board is dealt.
    fn finish(&self, street: u8, seats: &[PlayedSeat], lines: &mut Vec<String>) {
        let hand = self.hand;
        let still_in = self.order.iter().copied().filter(|&seat| !hand.seats[seat].folded).collect_vec();
        if still_in.len() < 2 {
            return;
        }
        let mut later = Vec::new();
        (street + 1..STREETS as u8).for_each(|street| self.deal(street, seats, &mut later));
        let held = if self.game.is_stud() {
            HAND.most.min(usize::from(street) + 3)
        } else {
            self.game.usual_hole(0)
        };
        let mut last_shows = Vec::new();
        for &seat in still_in.iter().filter(|_| hand.has_showdown) {
            let (player, hole, is_mucked) =
                (self.player(seat), &hand.seats[seat].hole, hand.mucked.contains(&seat));
            if !is_mucked || !later.is_empty() {
                lines.push(format!("p{player} sm {}", padded(&hole[..held.min(hole.len())], held)));
            }
            if is_mucked {
                last_shows.push(format!("p{player} sm"));
            } else if held < hole.len() {
                last_shows.push(format!("p{player} sm {}", cards_text(hole)));
            }
        }
        lines.extend(later.into_iter().chain(last_shows));
    }

    /// Adds the dealer's actions before a street.
    fn deal(&self, street: u8, seats: &[PlayedSeat], lines: &mut Vec<String>) {
        let (hand, street) = (self.hand, usize::from(street));
        // Stud and the board both begin with three cards, and go on one at a time.
        let new = |street: usize| if street == 0 { 0..3 } else { street + 2..street + 3 };
        for &seat in self.order.iter().filter(|&&seat| !seats[seat].has_folded) {
            let player = &hand.seats[seat];
            // Cards that were hidden until the showdown stay hidden until then, since `audit` tells them apart.
            let is_shown_later = !player.folded
                && !hand.mucked.contains(&seat)
                && hand.has_showdown
                && hand.seats.iter().filter(|seat| !seat.folded).nth(1).is_some();
            let cards = if is_shown_later || !hand.draws.is_empty() { &player.dealt } else { &player.hole };
            let dealt = match street {
                _ if self.game.is_stud() => {
                    player.hole.get(new(street)).map(|cards| cards_text(cards).to_string())
                }
                0 => Some(padded(cards, self.game.usual_hole(0))),
                _ => None,
            };
            lines.extend(dealt.map(|cards| format!("d dh p{} {cards}", self.player(seat))));
        }
        let board = hand.boards.first().map_or(&[][..], |board| board);
        let common = match street {
            _ if self.game.is_stud() => {
                Some(board).filter(|board| street + 3 == HAND.most && !board.is_empty())
            }
            0 => None,
            _ => board.get(new(street - 1)).filter(|_| street + 2 <= BOARD.most),
        };
        lines.extend(common.map(|cards| format!("d db {}", cards_text(cards))));
    }

    fn description(&mut self) {
        let hand = self.hand;
        let is_number = |text: &str| text.parse::<i64>().is_ok_and(|number| number.to_string() == text);
        let prefix = if is_number(&hand.tournament) { "Tournament #" } else { "" };
        let event = format!("{prefix}{}", hand.tournament);
        let texts = [
            ("venue", &hand.site),
            ("event", &event),
            ("table", &hand.table),
            ("hand", &hand.number),
            ("_id", &hand.id),
            ("currency", &hand.currency),
        ];
        for (key, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
            if key == "hand" && is_number(text) {
                self.field(key, text)
            } else {
                self.field(key, string(text))
            }
        }
        if let Some(moment) = hand.time() {
            self.field("year", moment.date.year());
            self.field("month", moment.date.month());
            self.field("day", moment.date.day());
            moment.clock.into_iter().for_each(|clock| self.field("time", clock));
            let zone = moment.offset.map(|offset| format!("UTC{}", offset_text(offset)));
            zone.into_iter().for_each(|zone| self.field("time_zone_abbreviation", string(&zone)));
        }
        self.list("players", |_, seat| string(hand.name(seat)).to_string());
        let anonymous = self
            .order
            .iter()
            .positions(|&seat| hand.seats[seat].is_anonymous)
            .map(|place| place + 1)
            .join(", ");
        if !anonymous.is_empty() {
            self.field("_anonymous", format_args!("[{anonymous}]"));
        }
        hand.owner.into_iter().for_each(|owner| self.field("_owner", self.player(owner)));
    }

    fn result(&mut self, logged: &[Amount]) {
        let seats = &self.hand.seats;
        if !self.stacks.contains(&None) {
            self.list("finishing_stacks", |writer, seat| {
                writer.amount(writer.stacks[seat].unwrap_or_default() + logged[seat])
            });
        } else {
            // Winnings do not include a bet that is returned.
            let called = seats.iter().map(|seat| seat.bet).k_largest(2).last().unwrap_or_default();
            let returned = |seat: usize| (seats[seat].bet - called).max(Amount::ZERO);
            self.list("winnings", |writer, seat| {
                writer.amount(logged[seat] + seats[seat].put_in() - returned(seat))
            });
        }
    }
}

/// A seat's state while the actions are written.
#[derive(Clone, Copy, Default)]
struct PlayedSeat {
    /// The live chips that the seat has put in on this street.
    bet: Amount,
    left: Amount,
    has_folded: bool,
}

/// Formats `cards`, followed by enough hidden ones to make `count`.
fn padded(cards: &[Option<Card>], count: usize) -> String {
    format!("{}{}", cards_text(cards), "??".repeat(count.saturating_sub(cards.len())))
}
