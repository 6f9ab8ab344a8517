//! Parses the lines above the seats of a hand of 888poker or partypoker.

use super::super::text::words::{Around, after, currency_sign, digits, lone_amount};
use arrayvec::ArrayVec;

use super::super::text::Cause;
use super::super::text::games::LastGame;
use super::super::{History, Limit, currency_of};

const NUMBERS: [&str; 12] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"];
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// Reads the line with the game and the time, such as `$1/$2 Blinds No Limit Holdem - *** 08 08 2016 23:03:27`.
pub fn game_line(line: &str, games: &mut LastGame, hand: &mut History) -> Result<(), Cause> {
    let (words, time) = line.around_last(" - ").ok_or("expected a game and a time")?;
    let stakes = words.around(" ").and_then(|(stakes, _)| stakes.around("/"));
    if let Some((small, big)) = stakes {
        (hand.small_blind, hand.big_blind) = (lone_amount(small)?, lone_amount(big)?);
    }
    (hand.game, hand.limit) = games.find(words, [hand.small_blind, hand.big_blind]);
    if let Some((_, number)) = words.around("Trny:") {
        hand.tournament.push_str(digits(number));
    }
    read_time(time, hand);
    Ok(())
}

/// Reads 888poker's `*** 27 03 2016 23:17:13`, or partypoker's `Monday, September 20, 19:44:48 CEST 2021`.
fn read_time(time: &str, hand: &mut History) {
    let words: ArrayVec<_, 7> =
        time.split_ascii_whitespace().map(|word| word.trim_end_matches(',')).take(7).collect();
    match words[..] {
        ["***", day, month, year, clock] => hand.time.extend([year, " ", month, " ", day, " ", clock]),
        [_, month, day, clock, ref zone @ .., year] => {
            let Some(month) = MONTHS.iter().position(|name| month.starts_with(name)) else { return };
            hand.time.extend([
                year,
                " ",
                NUMBERS[month],
                " ",
                day,
                " ",
                clock,
                " ",
                zone.first().unwrap_or(&""),
            ]);
        }
        _ => {}
    }
}

/// Reads a line about the table or the tournament, and returns whether it was one.
pub fn table_line(line: &str, hand: &mut History) -> Result<bool, Cause> {
    if let Some(rest) = after(line, "Tournament #") {
        digits(rest).clone_into(&mut hand.tournament);
        rest.around(" - ").map_or(Ok(false), |(_, table)| table_line(table, hand))?;
    } else if let Some(rest) = after(line, "Trny:") {
        digits(rest).clone_into(&mut hand.tournament);
    } else if let Some((small, rest)) = after(line, "Blinds").and_then(|rest| rest.around("(")?.1.around("/"))
    {
        (hand.small_blind, hand.big_blind) =
            (lone_amount(small)?, lone_amount(rest.split('-').next().unwrap_or(rest))?);
    } else if let Some(name) = after(line, "Table ").filter(|_| hand.table.is_empty()) {
        let name = name.around_last(" (").map_or(name, |(name, _)| name);
        // 888poker adds the table's size, as in `Embu 9 Max`.
        let sized = name.strip_suffix(" Max").and_then(|name| name.around_last(" "));
        hand.table.push_str(sized.map_or(name, |(name, _)| name).trim_ascii());
    } else {
        return Ok(after(line, "Total number of players").is_some());
    }
    Ok(true)
}

/// Reads the currency from a stack such as `€2 EUR` or `0,50 €`. 888poker puts a `$` on a tournament's chips too.
pub fn read_currency(stack: &str, hand: &mut History) {
    let suffix = stack.trim_start_matches(|mark: char| !mark.is_ascii_digit());
    let suffix = suffix.trim_start_matches(|mark: char| {
        mark.is_ascii_digit() || mark.is_whitespace() || ".,".contains(mark)
    });
    if hand.tournament.is_empty() {
        hand.currency.push_str(currency_of(if suffix.is_empty() { currency_sign(stack).0 } else { suffix }));
        hand.is_for_money = !hand.currency.is_empty();
    }
}

/// Completes the stakes once the blinds are posted. The two sites differ in whether fixed-limit stakes are the blinds
/// or the bets, and older logs give only the buy-in.
pub fn finish_stakes(hand: &mut History) {
    let is_posted = hand.blinds()[1].is_some_and(|blind| !blind.is_all_in);
    if hand.big_blind == Default::default() || is_posted && matches!(hand.limit, Limit::Fixed(_)) {
        hand.infer_stakes();
    } else {
        hand.set_fixed_bets(hand.big_blind);
    }
}
