//! The general line reader. It alone defines which lines are cards, and how those are grouped.

use std::ops::Range;

use super::gaps::{Gaps, between};
use crate::cards::text::{self, Token};
use crate::cards::{Card, CardError};
use crate::formats::Fault;
use crate::formats::tables::Delimiter;

/// One less than the bits of a mask of places between cards.
pub const MOST_CARDS: usize = 63;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Where a line's text starts: after any byte-order mark.
pub fn text_start(line: &[u8]) -> usize {
    if line.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 }
}

/// Whether a line is an empty row or a comment.
#[inline]
pub fn is_passed_over(line: &[u8]) -> bool {
    let mut rest = line;
    while !rest.is_empty() {
        match text::leading_token(rest) {
            (Token::Gap | Token::Quote(_) | Token::Open | Token::Close | Token::Bar, length) => {
                rest = &rest[length..]
            }
            _ => {
                // Spreadsheets quote a comment that holds a comma.
                let start = line[text_start(line)..].trim_ascii_start();
                return matches!(
                    start.strip_prefix(b"\"").unwrap_or(start),
                    [b'#'] | [b'#', b' ' | b'\t' | b'#' | b'-', ..]
                );
            }
        }
    }
    true
}

/// The cards of a line, and the marks between them. Bit `i` of a mask is the place before card `i`.
pub struct LineCards {
    ids: [u8; MOST_CARDS + 1],
    /// Where each card starts in the line.
    places: [u16; MOST_CARDS + 1],
    count: usize,
    /// Whether every card takes two bytes, as the vector path needs.
    pub is_narrow: bool,
    /// Where brackets, quotes or fields around two or more cards begin and end.
    pub enclosures: u64,
    pub bars: u64,
    /// Where two bars have no card between them.
    pub doubled_bars: u64,
    /// Where brackets or a field hold no card.
    pub vacancies: u64,
    pub gaps: Gaps,
    pub slashes: u64,
    pub black_labels: u64,
    pub white_labels: u64,
    /// The marks not yet closed, and how many cards came before each.
    open: Vec<(Token, usize)>,
}

impl Default for LineCards {
    fn default() -> LineCards {
        LineCards {
            ids: [0; _],
            places: [0; _],
            count: 0,
            is_narrow: true,
            enclosures: 0,
            bars: 0,
            doubled_bars: 0,
            vacancies: 0,
            gaps: Gaps::default(),
            slashes: 0,
            black_labels: 0,
            white_labels: 0,
            open: Vec::new(),
        }
    }
}

impl LineCards {
    #[inline]
    pub fn clear(&mut self) {
        (self.count, self.is_narrow) = (0, true);
        (self.enclosures, self.bars, self.slashes, self.black_labels, self.white_labels) = (0, 0, 0, 0, 0);
        (self.doubled_bars, self.vacancies, self.gaps) = (0, 0, Gaps::default());
        self.open.clear();
    }

    /// Adds the cards of one part of a line.
    #[inline]
    pub fn read(&mut self, line: &[u8], part: Range<usize>) -> Result<(), Fault> {
        let (text, first) = (&line[..part.end], self.count);
        let mut at = part.start;
        while at < text.len() {
            if text::is_ascii_gap(text[at]) {
                self.gaps.add(text[at], self.count);
                at += 1;
            } else if let Some((card, length)) = text::leading_card(&text[at..]) {
                self.push(card, at)?;
                self.is_narrow &= length == 2;
                at += length;
            } else {
                at += self.mark(&line[part.clone()], at - part.start)?;
            }
        }
        while let Some((_, start)) = self.open.pop() {
            self.enclose(start);
        }
        self.enclose(first);
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, card: Card, at: usize) -> Result<(), Fault> {
        if self.count >= MOST_CARDS {
            return Err(Fault::TooManyCards(MOST_CARDS));
        }
        (self.ids[self.count], self.places[self.count]) = (card.id(), at as u16);
        self.count += 1;
        Ok(())
    }

    /// Takes in the token at `at`, which is no card, and gives its length.
    fn mark(&mut self, text: &[u8], at: usize) -> Result<usize, Fault> {
        let (token, length) = text::leading_token(&text[at..]);
        let here = 1 << self.count;
        match token {
            Token::Card(_) => {}
            Token::Gap if text[at..].starts_with("，".as_bytes()) => self.gaps.add(b',', self.count),
            Token::Gap if text[at..].starts_with("；".as_bytes()) => self.gaps.add(b';', self.count),
            Token::Gap => self.gaps.add(b' ', self.count),
            Token::Quote(_) if self.open.last().is_some_and(|&(open, _)| open == token) => self.close(),
            Token::Open | Token::Quote(_) => self.open.push((token, self.count)),
            Token::Close => self.close(),
            Token::Bar => {
                (self.bars, self.doubled_bars) = (self.bars | here, self.doubled_bars | self.bars & here)
            }
            Token::Slash => self.slashes |= here,
            Token::BlackLabel => self.black_labels |= here,
            Token::WhiteLabel => self.white_labels |= here,
            Token::Unknown => return Err(CardError::not_a_card(text::word_around(text, at)).into()),
        }
        Ok(length)
    }

    fn close(&mut self) {
        let start = self.open.pop().map_or(0, |(_, start)| start);
        self.enclose(start);
        self.vacancies |= u64::from(start == self.count) << start;
    }

    /// Adds the cards of some fields.
    pub fn read_fields(
        &mut self,
        line: &[u8],
        fields: impl IntoIterator<Item = Range<usize>>,
        Delimiter(delimiter): Delimiter,
    ) -> Result<(), Fault> {
        fields.into_iter().try_for_each(|field| {
            self.read(line, field)?;
            self.vacancies |= u64::from(self.count == 0);
            self.gaps.add(delimiter, self.count);
            Ok(())
        })
    }

    /// Makes a seat of the cards from `start` on, unless that is a single card.
    pub fn end_seat(&mut self, start: usize) {
        self.enclose(start);
        self.bars |= u64::from(start > 0 && self.count - start >= 2) << start;
        self.vacancies |= u64::from(start == self.count) << start;
    }

    /// Marks that wrap a single card group nothing.
    #[inline]
    fn enclose(&mut self, start: usize) {
        if self.count - start >= 2 {
            self.enclosures |= 1 << start | 1 << self.count;
        }
    }

    /// Drops the later cards. The line can then be no template for others.
    pub fn keep_first(&mut self, count: usize) {
        (self.count, self.is_narrow) = (count, false);
    }

    #[inline]
    pub fn ids(&self) -> &[u8] {
        &self.ids[..self.count]
    }

    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.places[..self.count].iter().map(|&at| usize::from(at))
    }

    /// The places between cards at which brackets, quotes, fields or bars begin a new group.
    #[inline]
    pub fn cuts(&self) -> u64 {
        let between = between(self.count);
        let bars_wrap_each_card = self.bars & between == between;
        (self.enclosures | if bars_wrap_each_card { 0 } else { self.bars }) & between
    }
}

/// Whether a word that is no card may be another column of a table, rather than a typo.
pub fn may_be_table(line: &[u8], wanted_cards: usize) -> bool {
    let cards = text::tokens(line).filter(|(_, token)| matches!(token, Token::Card(_))).count();
    cards >= wanted_cards || Delimiter::MARKS.iter().any(|delimiter| delimiter.parts(line))
}
