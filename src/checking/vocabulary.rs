//! Parses the ways in which programs write verdicts, winning seats, categories and numbers.

use std::str::FromStr;

use croupier_core::cards::sizes::MOST_SEATS_ON_A_LINE;
use croupier_core::quote::excerpt;
use croupier_core::ranking::Category;
use itertools::Itertools;

use super::answers::AnswerParser;
use super::numbering::Number;
use crate::judging::{Verdict, Winners};

/// A program's own words for a win by the first hand, a win by the second hand, and a tie, such as `1,2,0`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdicts([String; 3]);

/// The error for text that is not three different words separated by commas.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not three different verdicts, in the order Black, White, tie, such as 1,2,0")]
pub struct VerdictsError(String);

impl FromStr for Verdicts {
    type Err = VerdictsError;

    fn from_str(text: &str) -> Result<Verdicts, VerdictsError> {
        let words = text.split(',').map(|word| bare(word).to_lowercase()).collect_array();
        let words =
            words.filter(|words: &[String; 3]| words.iter().all_unique() && !words.contains(&String::new()));
        words.map(Verdicts).ok_or_else(|| VerdictsError(excerpt(text.as_bytes())))
    }
}

impl Verdicts {
    fn find(&self, line: &str) -> Option<Code> {
        let line = bare(line).to_lowercase();
        let is_said =
            |word: &String| *word == line || word.parse().is_ok_and(|number: f64| line.parse() == Ok(number));
        self.0.iter().position(is_said).map(|code| code as Code)
    }
}

/// Trims whitespace, quotes, commas and semicolons from both ends of `text`, and full stops from its end.
fn bare(text: &str) -> &str {
    let is_mark = |c: char| c.is_whitespace() || "\u{feff}\u{200b}\"'“”„«»‘’,;".contains(c);
    text.trim_start_matches(is_mark).trim_end_matches(|c| c == '.' || is_mark(c))
}

/// Returns the rest of `text` if it begins with the words of `phrase`, ignoring case. The words may be run together or
/// joined by `_` or `-`, as in `PLAYER_1`.
fn after<'a>(text: &'a str, phrase: &str) -> Option<&'a str> {
    let rest = phrase.split(' ').try_fold(text, |rest, word| {
        let (start, rest) = rest.trim_start_matches([' ', '\t', '_', '-']).split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then_some(rest)
    })?;
    (!rest.starts_with(char::is_alphanumeric)).then_some(rest)
}

/// A [`Verdict`] as a byte, so that whole slices can be compared at once. 3 stands for `Error.`, the answer for a
/// marked bad line.
pub type Code = u8;

pub fn verdict(code: Code) -> Option<Verdict> {
    [Verdict::Black, Verdict::White, Verdict::Tie].get(usize::from(code)).copied()
}

/// The parser for a judge's verdicts.
pub struct VerdictParser {
    pub own: Option<Verdicts>,
    /// The user-facing name of the setting that supplies `own`, for error messages.
    pub setting: String,
}

impl AnswerParser for VerdictParser {
    type Answer = Code;

    #[inline(always)]
    fn usual(&self, text: &[u8]) -> Option<(Code, usize)> {
        // The winner is unpredictable, so the two verdicts are told apart without a branch.
        let (black, white) = (text.starts_with(b"Black wins.\n"), text.starts_with(b"White wins.\n"));
        (u8::from(black) + u8::from(white) == 1 && self.own.is_none()).then_some((Code::from(white), 12))
    }

    fn read(&self, line: &[u8]) -> Option<Code> {
        const WINNERS: [[&str; 3]; 2] = [["black", "player 1", "first"], ["white", "player 2", "second"]];
        const OPENINGS: [&[&str]; 4] =
            [&["left"], &["right"], &["tie", "ties", "none", "draw", "split"], &["error"]];
        let line = String::from_utf8_lossy(line);
        let text = bare(&line);
        // A name with other words after it may be an echo of the line, as in `Black: 2H 3D ...`.
        let wins = |name: &&str| {
            after(text, name).is_some_and(|rest| rest.is_empty() || after(rest, "wins").is_some())
        };
        let opens = |word: &&str| after(text, word).is_some();
        let named = || WINNERS.iter().position(|names| names.iter().any(wins));
        let known = || named().or_else(|| OPENINGS.iter().position(|words| words.iter().any(opens)));
        self.own.as_ref().and_then(|own| own.find(text)).or_else(|| known().map(|code| code as Code))
    }

    fn wanted(&self) -> String {
        match &self.own {
            Some(Verdicts([black, white, tie])) => {
                let [black, white, tie] = [black, white, tie].map(|word| excerpt(word.as_bytes()));
                format!("a verdict: expected {black}, {white} or {tie}")
            }
            None => format!(
                "a verdict: expected Black wins, White wins, Tie or the like; {} names others",
                self.setting
            ),
        }
    }
}

/// The parser for winning seats as `showdown` writes them, or for verdicts between two seats. An answer of `None`
/// stands for `Error.`.
pub struct WinnersParser(pub VerdictParser);

impl AnswerParser for WinnersParser {
    type Answer = Option<Winners>;

    #[inline(always)]
    fn usual(&self, text: &[u8]) -> Option<(Option<Winners>, usize)> {
        match *text {
            [seat @ b'1'..=b'9', b'\n', ..] if self.0.own.is_none() => {
                Some((Some(Winners([1 << (seat - b'1'), 0])), 2))
            }
            _ => None,
        }
    }

    fn read(&self, line: &[u8]) -> Option<Option<Winners>> {
        // Two bracketed lists are the winners of the high half and of the low half.
        let text = ["], [", "] [", "],["].iter().fold(String::from_utf8_lossy(line), |text, joint| {
            if text.contains(joint) { text.replace(joint, " low ").into() } else { text }
        });
        let is_gap = |c: char| c.is_whitespace() || ",[](){}&:".contains(c);
        let is = |word: &str, any: &[&str]| any.iter().any(|other| word.eq_ignore_ascii_case(other));
        let mut words = bare(&text).split(is_gap).filter(|word| !is(word, &["", "and"])).peekable();
        words.next_if(|word| is(word, &["high", "hi"]));
        let mut halves = [0; 2];
        for (half, is_low) in halves.iter_mut().zip([false, true]) {
            if is_low && words.next_if(|word| is(word, &["low", "lo"])).is_none() {
                break;
            }
            while let Some(word) =
                words.next_if(|word| word.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
            {
                let seat = word.parse().ok().filter(|seat| (1..=MOST_SEATS_ON_A_LINE).contains(seat));
                *half |= seat.map_or(u64::MAX, |seat: usize| 1 << (seat - 1));
            }
        }
        let seats = halves.map(u32::try_from);
        match (self.0.read(line), seats) {
            (Some(code), _) => Some(verdict(code).map(|verdict| Winners([verdict as u32 + 1, 0]))),
            // A reason may follow the seats. Reject it if it contains a number, which might be another seat.
            _ if words.any(|word| word.parse::<u8>().is_ok()) => None,
            (None, [Ok(high @ 1..), Ok(low)]) => Some(Some(Winners([high, low]))),
            _ => None,
        }
    }

    fn wanted(&self) -> String {
        format!(
            "a list of winning seats, counted from 1, such as 2 or 1,3 or 1 low 2; for two seats, {} names other answers",
            self.0.setting
        )
    }
}

/// A program's answer for the value of one hand.
#[derive(Clone, Copy)]
pub enum Worth {
    Category(Category),
    Number(Number),
    /// A number where the other answers are categories, or the reverse. It cannot be compared with them.
    Stray,
    Error,
}

pub struct HandValueParser;

impl AnswerParser for HandValueParser {
    type Answer = Worth;

    fn read(&self, line: &[u8]) -> Option<Worth> {
        let line = String::from_utf8_lossy(line);
        let text = bare(&line);
        let other =
            || after(text, "error").map(|_| Worth::Error).or_else(|| category(text).map(Worth::Category));
        Number::parse(text).map(Worth::Number).or_else(other)
    }

    fn wanted(&self) -> String {
        "a number or a category, such as Two pairs".to_owned()
    }
}

/// Recognizes a category by the words at the start of `text`, however they are joined, or by the words after a prefix
/// such as `King-high`. Text that ends like `Ace high` or `Eight-five low` is a high card.
fn category(text: &str) -> Option<Category> {
    use Category::*;
    // PyPokerEngine writes `flash` and `threecard`.
    const OPENINGS: [(Category, &[&str]); 9] = [
        (StraightFlush, &["straightflush", "straightflash", "royal"]),
        (FourOfAKind, &["fourofakind", "4ofakind", "fourcard", "quad"]),
        (FullHouse, &["fullhouse"]),
        (Flush, &["flush", "flash"]),
        (Straight, &["straight"]),
        (ThreeOfAKind, &["threeofakind", "3ofakind", "threecard", "trips", "set"]),
        (TwoPairs, &["twopair", "2pair"]),
        (Pair, &["pair", "onepair", "1pair"]),
        (HighCard, &["highcard", "nopair", "nothing"]),
    ];
    let name = after(text, "a").unwrap_or(text).split([':', '.']).next()?;
    let letters: String =
        name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    let opening =
        |text: &str| OPENINGS.iter().find(|(_, words)| words.iter().any(|word| text.starts_with(word)));
    opening(&letters)
        .or_else(|| opening(letters.split_once("high")?.1))
        .map(|&(category, _)| category)
        .or((name.ends_with(" high") || name.ends_with("-high") || name.ends_with(" low"))
            .then_some(HighCard))
}
