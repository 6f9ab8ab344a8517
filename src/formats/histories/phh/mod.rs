//! Parses the Poker Hand History format. It is TOML, with either one hand per file or one hand per TOML table.

mod actions;
mod fields;
mod plain;
mod variants;
mod write;

use std::sync::LazyLock;

use croupier_core::game::Game;
use memchr::memmem::Finder;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use self::fields::{Field, Fields, Values};
pub use self::write::{NotPhh, write_phh};
use super::spanning::{Found, HandReader, LONGEST, Unreadable, before, strip_bom};
use super::{ActionKind, Amount, FixedLimit, History, Limit, Stated, currency_of};
use crate::input::{Cut, lines};

pub fn begins(head: &[u8]) -> bool {
    lines::split(strip_bom(head)).any(|line| {
        let Some(equals) = memchr::memchr(b'=', line) else { return false };
        let (key, value) = (line[..equals].trim_ascii(), line[equals + 1..].trim_ascii_start());
        matches!(
            (key, value),
            (b"variant", [b'"' | b'\'', ..]) | (b"starting_stacks" | b"actions", [b'[', ..])
        )
    })
}

#[derive(Clone, Default)]
pub struct PhhReader {
    values: Values,
}

/// Returns whether `text` begins with a hand's heading, such as `[12]` or `["name"]`. A table within a hand or
/// an item of an array does not count.
fn is_heading(text: &[u8]) -> bool {
    let Some(rest) = strip_bom(text).trim_ascii_start().strip_prefix(b"[") else { return false };
    let line = lines::first(rest).0;
    // An unclosed heading still begins a hand, so that its error does not also lose the previous hand.
    let end = memchr::memchr(b']', line).unwrap_or(line.len());
    let is_key = match line[..end].trim_ascii() {
        [] | [b'_', ..] => false,
        [quote @ (b'"' | b'\''), name @ .., last] => last == quote && !name.contains(quote),
        name => name.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)),
    };
    is_key && matches!(line.get(end + 1..).unwrap_or_default().trim_ascii(), [] | [b'#', ..])
}

fn has_long_strings(text: &[u8]) -> bool {
    static QUOTES: LazyLock<[Finder<'_>; 2]> = LazyLock::new(|| [b"\"\"\"", b"'''"].map(Finder::new));
    QUOTES.iter().any(|quotes| quotes.find(text).is_some())
}

/// Whether the byte at `place` is within a multi-line string that is closed later.
#[cold]
fn is_in_string(text: &[u8], place: usize) -> bool {
    // The lexer needs only ASCII punctuation, and the other bytes may not be valid UTF-8, so they are replaced.
    let ascii = |text: &[u8]| String::from_iter(text.iter().map(|&byte| char::from(byte.min(0x7f))));
    let ends_in_string = |text: &str| {
        let token = Source::new(text).lex().find(|token| token.span().end() > place);
        let is_long = |kind| matches!(kind, TokenKind::MlBasicString | TokenKind::MlLiteralString);
        token.filter(|token| is_long(token.kind())).map(|token| token.span().end())
    };
    ends_in_string(&ascii(&text[..=place])).is_some() && {
        let whole = ascii(&text[..text.len().min(LONGEST)]);
        ends_in_string(&whole)
            .is_some_and(|end| whole[..end].ends_with("\"\"\"") || whole[..end].ends_with("'''"))
    }
}

/// Requires a PHH field below the heading. A line of a multi-line string may look like a heading, but is
/// very unlikely to be followed by such a field.
fn begins_hand(text: &[u8]) -> bool {
    let is_field =
        |line: &[u8]| memchr::memchr(b'=', line).is_some_and(|end| fields::is_key(line[..end].trim_ascii()));
    is_heading(text) && lines::split(text).skip(1).take(32).take_while(|line| !is_heading(line)).any(is_field)
}

impl HandReader for PhhReader {
    const CUT: Cut = before(begins_hand);

    fn next_hand(&self, text: &[u8]) -> Option<usize> {
        let from = lines::first(text).1;
        memchr::memchr_iter(b'[', &text[from..]).find_map(|open| {
            let before = &text[..from + open];
            let indent = before.iter().rev().take_while(|byte| b" \t\xef\xbb\xbf".contains(byte)).count();
            let start = before.len() - indent;
            let is_hand = matches!(text[start - 1], b'\n' | b'\r')
                && is_heading(&text[start..])
                && (start > LONGEST || !has_long_strings(&text[..start]) || !is_in_string(text, start));
            is_hand.then_some(start)
        })
    }

    fn read(&mut self, text: &str, hand: &mut History) -> Result<Found, Unreadable> {
        let Some(fields) = Fields::parse(text, &mut self.values)? else { return Ok(Found::Nothing) };
        let code = fields.text(Field::Variant)?.ok_or_else(|| fields.lacks(Field::Variant))?;
        let draws;
        (hand.game, draws) = variants::game(&code);
        set_limit(&fields, &code, hand)?;
        hand.site.push_str(&fields.text(Field::Venue)?.unwrap_or_default());
        hand.number.push_str(&fields.text(Field::Hand)?.unwrap_or_default());
        match (fields.text(Field::Currency)?, fields.text(Field::CurrencySymbol)?) {
            (Some(code), _) => hand.currency.push_str(&code),
            (None, sign) => hand.currency.push_str(currency_of(&sign.unwrap_or_default())),
        }
        hand.is_for_money = !hand.currency.is_empty() || !hand.site.is_empty();
        seat(&fields, hand)?;
        describe(&fields, hand);
        post(&fields, hand)?;
        actions::replay(&fields, draws, hand)?;
        state_result(&fields, hand).map(|()| Found::Hand)
    }
}

/// Parses `text` as one hand, or returns `None` if it is not one.
pub fn read_phh(text: &str) -> Option<History> {
    let mut hand = History::default();
    PhhReader::default().read(text, &mut hand).ok().map(|_| hand)
}

fn set_limit(fields: &Fields<'_>, code: &str, hand: &mut History) -> Result<(), Unreadable> {
    hand.least_bet = fields.amount(Field::MinBet)?;
    hand.limit = match code.as_bytes() {
        [b'N', ..] => Limit::No,
        [b'P', ..] => Limit::Pot,
        [b'F', ..] => match fields.amount(Field::SmallBet)?.zip(fields.amount(Field::BigBet)?) {
            // PHH's reference implementation does not count the big blind towards the cap.
            Some(bets) => Limit::Fixed(FixedLimit::online(bets.into(), 2, false)),
            None => Limit::Unknown,
        },
        _ => Limit::Unknown,
    };
    Ok(())
}

/// Reads where and when the hand was played.
#[inline]
fn describe(fields: &Fields<'_>, hand: &mut History) {
    hand.table.push_str(&fields.remark(Field::Table));
    // PHH has no field that marks a tournament. An event that is not played for a currency is taken for one.
    if hand.currency.is_empty() {
        let event = fields.remark(Field::Event);
        hand.tournament.push_str(event.strip_prefix("Tournament #").unwrap_or(&event));
    }
    if [Field::Year, Field::Month, Field::Day].into_iter().all(|field| fields.has(field)) {
        let zone = if fields.has(Field::TimeZone) { Field::TimeZone } else { Field::TimeZoneAbbreviation };
        for field in [Field::Year, Field::Month, Field::Day, Field::Time, zone] {
            hand.time.extend([&fields.remark(field), " "]);
        }
    }
    hand.id.push_str(&fields.remark(Field::Id));
    let seats = hand.seats.len();
    let seat = |number: &str| number.parse::<usize>().ok()?.checked_sub(1).filter(|&seat| seat < seats);
    hand.owner = fields.has(Field::Owner).then(|| seat(&fields.remark(Field::Owner))).flatten();
    for number in fields.list(Field::Anonymous, None).ok().flatten().unwrap_or_default() {
        let seat = fields.decode(number).ok().and_then(|number| seat(&number));
        seat.into_iter().for_each(|seat| hand.seats[seat].is_anonymous = true);
    }
}

fn seat(fields: &Fields<'_>, hand: &mut History) -> Result<(), Unreadable> {
    let stacks =
        fields.list(Field::StartingStacks, None)?.ok_or_else(|| fields.lacks(Field::StartingStacks))?;
    let names = fields.list(Field::Players, Some(stacks.len()))?;
    if stacks.len() < 2 {
        return Err(fields.fault(Field::StartingStacks, "a hand needs two seats"));
    }
    for (seat, stack) in stacks.iter().enumerate() {
        let name = names.map(|names| fields.decode(&names[seat])).transpose()?.unwrap_or_default();
        hand.sit(&name, fields.stack(stack)?).map_err(|error| fields.fault(Field::StartingStacks, error))?;
    }
    Ok(())
}

fn post(fields: &Fields<'_>, hand: &mut History) -> Result<(), Unreadable> {
    let seats = hand.seats.len();
    hand.are_blinds_implied = true;
    // Heads-up, PHH lists the antes and the blinds in reverse seat order.
    let seat_of = |place: usize| if seats == 2 { 1 - place } else { place };
    let mut antes = match fields.amounts(Field::Antes, seats)? {
        None if fields.has(Field::Ante) => return Err(fields.lacks(Field::Antes)),
        antes => antes.unwrap_or_default(),
    };
    antes.iter_mut().enumerate().for_each(|(place, ante)| *ante = hand.affordable(seat_of(place), *ante));
    hand.trims_antes = fields.text(Field::AnteTrimmingStatus)?.is_some_and(|status| status == "true");
    let matched =
        |place| antes.iter().enumerate().filter(|&(other, _)| other != place).map(|(_, &ante)| ante).max();
    for (place, &ante) in antes.iter().enumerate().filter(|&(_, &ante)| ante != Amount::ZERO) {
        hand.post(
            seat_of(place),
            ActionKind::Ante,
            if hand.trims_antes { ante.min(matched(place).unwrap_or_default()) } else { ante },
        );
    }

    let is_stud = fields.has(Field::BringIn) || hand.game.is_none_or(Game::is_stud);
    let blinds = match fields.amounts(Field::BlindsOrStraddles, seats)? {
        None if !is_stud => return Err(fields.lacks(Field::BlindsOrStraddles)),
        blinds => blinds.unwrap_or_default(),
    };
    let greatest = |blinds: &[Amount]| blinds.iter().copied().max().filter(|&blind| blind > Amount::ZERO);
    let big = greatest(&blinds[..blinds.len().min(2)]).or(greatest(&blinds));
    // A lone blind below the least bet is the small one, in a hand whose big blind is missing.
    let least_bet = fields.amount(Field::SmallBet)?.or(hand.least_bet);
    let big =
        big.filter(|&big| Some(big) >= least_bet || blinds[0] != big || blinds.get(1) > Some(&Amount::ZERO));
    hand.big_blind = big.or(least_bet).unwrap_or_default();
    let big_place = big
        .and_then(|big| (0..blinds.len().min(2)).rev().chain(2..blinds.len()).find(|&at| blinds[at] == big));
    for (place, &blind) in blinds.iter().enumerate().filter(|&(_, &blind)| blind != Amount::ZERO) {
        let kind = match place {
            _ if blind < Amount::ZERO => ActionKind::LateBlind,
            _ if Some(place) == big_place => ActionKind::BigBlind,
            _ if Some(place) < big_place || place < 2 => ActionKind::SmallBlind,
            _ => ActionKind::Straddle,
        };
        hand.post(seat_of(place), kind, hand.affordable(seat_of(place), blind.max(-blind)));
        if kind == ActionKind::SmallBlind {
            hand.small_blind = blind;
        }
    }
    // A hand whose small blind is missing has the same stakes as the others at its table.
    if hand.small_blind == Amount::ZERO && big_place.is_some_and(|place| place < 2) {
        hand.small_blind = Amount(hand.big_blind.0 / 2);
    }
    Ok(())
}

fn state_result(fields: &Fields<'_>, hand: &mut History) -> Result<(), Unreadable> {
    let seats = Some(hand.seats.len());
    if let Some(stacks) = fields.list(Field::FinishingStacks, seats)? {
        hand.result = Stated::Net;
        for (seat, stack) in hand.seats.iter_mut().zip(stacks) {
            match (seat.stack, fields.stack(stack)?) {
                (Some(start), Some(finish)) => seat.stated = finish - start,
                _ => hand.result = Stated::Nothing,
            }
        }
    }
    let winnings = fields.list(Field::Winnings, seats)?;
    if hand.result == Stated::Net {
        for (seat, won) in winnings.into_iter().flatten().enumerate() {
            if hand.seats[seat].stated == -hand.seats[seat].put_in() && fields.number(won)? > Amount::ZERO {
                hand.contradict(format!(
                    "{} has winnings, but finishes with none of the pot",
                    hand.name(seat)
                ));
            }
        }
    } else if let Some(winnings) = winnings {
        for (seat, won) in hand.seats.iter_mut().zip(winnings) {
            seat.stated = fields.number(won)?;
        }
        // Winnings that are all zero were not recorded.
        if hand.seats.iter().any(|seat| seat.stated != Amount::ZERO) {
            hand.result = Stated::Collected;
        }
    }
    Ok(())
}
