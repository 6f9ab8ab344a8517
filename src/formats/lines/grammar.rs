//! The general line parser. It alone defines which lines are cards, and how the cards are grouped.

use std::ops::Range;

use croupier_core::cards::text::{self, Token};
use croupier_core::cards::{Card, CardError};
use croupier_core::quote::is_unseen;

use super::gaps::{Gaps, between};
use super::labels::{self, Label, LabelRole};
use super::notation;
use crate::formats::tables::Delimiter;
use crate::formats::{Fault, Notation};

/// The most cards on a line. A 64-bit mask of positions needs one bit more than the number of cards.
pub const MOST_CARDS: usize = 63;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Returns the offset at which a line's text starts, after any byte-order mark.
pub fn text_start(line: &[u8]) -> usize {
    if line.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 }
}

/// Returns whether a line has only white space, separators, quotes and brackets, as `,,`, `""` and `[]` do.
#[inline]
pub fn is_empty(line: &[u8]) -> bool {
    text::tokens(line).all(|(_, token)| {
        matches!(token, Token::Gap | Token::Quote(_) | Token::Open | Token::Close | Token::Bar)
    })
}

/// Whether a line has nothing but white space, or a bracket of a JSON array that spans lines.
pub fn is_blank(line: &[u8]) -> bool {
    let is_space = |c: char| c.is_whitespace() || is_unseen(c);
    is_empty(line) && matches!(String::from_utf8_lossy(line).trim_matches(is_space), "" | "[" | "]")
}

/// Returns whether a line is a comment. It may begin with a quote, because spreadsheets quote text that has a comma.
pub fn is_comment(line: &[u8]) -> bool {
    let start = line[text_start(line)..].trim_ascii_start();
    matches!(start.strip_prefix(b"\"").unwrap_or(start), [b'#'] | [b'#', b' ' | b'\t' | b'#' | b'-', ..])
}

pub fn is_empty_or_comment(line: &[u8]) -> bool {
    is_empty(line) || is_comment(line)
}

/// The cards of a line, and the punctuation between them. Bit `i` of each mask is the position before card `i`.
#[derive(Default)]
pub struct LineCards {
    notation: Notation,
    ids: PerCard<u8>,
    /// The byte offset of each card in the line.
    places: PerCard<u16>,
    count: usize,
    /// Whether every card takes two bytes, as the SIMD path requires.
    pub is_narrow: bool,
    /// Where brackets, quotes or fields around two or more cards begin and end.
    pub enclosures: u64,
    /// Whether brackets or quotes enclose the first cards.
    pub is_enclosed: bool,
    pub bars: u64,
    /// Where two bars have no card between them.
    pub doubled_bars: u64,
    /// Where a pair of brackets or a field is empty.
    pub vacancies: u64,
    pub gaps: Gaps,
    pub slashes: u64,
    pub black_labels: u64,
    /// Where the labels of the seats after the first are.
    pub white_labels: u64,
    board_labels: u64,
    /// Where a street begins although the previous street is incomplete.
    missing_streets: u64,
    /// The labels of the seats, whatever their names.
    labels: Vec<Label>,
    /// The byte offset of the JSON key `seats` in the line.
    seats_key: Option<usize>,
    /// Whether any seat has a label other than `Black:` or `White:`.
    has_other_labels: bool,
    /// The brackets and quotes that are still open, each with the number of cards before it.
    open: Vec<(Token, usize)>,
}

/// An array with room for each card of a line.
struct PerCard<T>([T; MOST_CARDS + 1]);

impl<T: Copy + Default> Default for PerCard<T> {
    fn default() -> Self {
        PerCard([T::default(); _])
    }
}

impl LineCards {
    #[inline]
    pub fn clear(&mut self, notation: Notation) {
        (self.notation, self.count, self.is_narrow) = (notation, 0, notation == Notation::Cards);
        (self.board_labels, self.missing_streets, self.seats_key, self.has_other_labels) =
            (0, 0, None, false);
        self.labels.clear();
        (self.enclosures, self.bars, self.slashes, self.black_labels, self.white_labels) = (0, 0, 0, 0, 0);
        (self.doubled_bars, self.vacancies, self.gaps, self.is_enclosed) = (0, 0, Gaps::default(), false);
        self.open.clear();
    }

    /// Parses the cards of a whole line. If labels put the board first, the line is parsed again with the board last.
    #[inline]
    pub fn read_line(&mut self, line: &[u8]) -> Result<(), Fault> {
        self.read(line, 0..line.len())?;
        let seats = || self.seats_key.or(self.labels.first().map(|label| label.name.start));
        let Some(seats) = (self.board_labels & 1 != 0).then(seats).flatten() else { return Ok(()) };
        self.clear(self.notation);
        [seats..line.len(), 0..seats].into_iter().try_for_each(|part| self.read(line, part))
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
            } else if let Some((card, length)) = notation::leading_card(&text[at..], self.notation) {
                self.push(card, at)?;
                self.is_narrow &= length == 2;
                at += length;
            } else {
                at += self.mark(text, part.start, at)?;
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
        (self.ids.0[self.count], self.places.0[self.count]) = (card.id(), at as u16);
        self.count += 1;
        Ok(())
    }

    /// Handles the token at `at`, which is not a card, and returns its length. The token's field begins at `start`.
    fn mark(&mut self, text: &[u8], start: usize, at: usize) -> Result<usize, Fault> {
        let (token, length) = text::leading_token(&text[at..]);
        let here = 1 << self.count;
        match token {
            Token::Gap if text[at..].starts_with("，".as_bytes()) => self.gaps.add(b',', self.count),
            Token::Gap if text[at..].starts_with("；".as_bytes()) => self.gaps.add(b';', self.count),
            Token::Gap => self.gaps.add(b' ', self.count),
            Token::Quote(_) if self.open.last().is_some_and(|&(open, _)| open == token) => self.close(),
            Token::Open | Token::Quote(_) => self.open.push((token, self.count)),
            Token::Close => self.close(),
            Token::Bar => {
                (self.bars, self.doubled_bars) = (self.bars | here, self.doubled_bars | self.bars & here)
            }
            Token::Slash => {
                let is_in_board = self.slashes & (here - 1) != 0;
                self.missing_streets |= if is_in_board { self.slashes & here } else { 0 };
                self.slashes |= here
            }
            Token::BlackLabel | Token::WhiteLabel => {
                *if token == Token::BlackLabel { &mut self.black_labels } else { &mut self.white_labels } |=
                    here;
                self.labels.push(Label { name: at..at + "black".len(), place: self.count });
            }
            Token::Card(_) | Token::Unknown => {
                let word = text::word_around(&text[start..], at - start);
                let word_start = word.as_ptr().addr() - text.as_ptr().addr();
                let end = self.other_label(text, word_start).filter(|&end| end > at);
                return Ok(end.ok_or_else(|| CardError::not_a_card(word))? - at);
            }
        }
        Ok(length)
    }

    /// Handles the label at `start`, if there is one, and returns the offset where it ends.
    #[cold]
    fn other_label(&mut self, text: &[u8], start: usize) -> Option<usize> {
        let label = labels::leading(&text[start..], self.notation)?;
        // The start of a label such as `Adam:` has already been parsed as a card, so that card is removed.
        let mistaken = self.places().filter(|place| (start..text.len()).contains(place)).count();
        self.count -= Some(mistaken).filter(|&cards| cards <= 1)?;
        self.open.pop_if(|(mark, _)| label.ends_a_quote && matches!(mark, Token::Quote(_)));
        let name = start..start + label.name_length;
        match labels::role(&text[name.clone()]) {
            LabelRole::OutOfPlay => return None,
            LabelRole::Seats => self.seats_key = Some(start),
            LabelRole::Board => self.board_labels |= 1 << self.count,
            LabelRole::LaterStreet(before) if self.board_labels | self.slashes != 0 => {
                let board = self.count - (self.board_labels | self.slashes).trailing_zeros() as usize;
                self.missing_streets |= u64::from(board != before) << self.count;
            }
            LabelRole::Seat | LabelRole::LaterStreet(_) => {
                self.labels.push(Label { name, place: self.count });
                self.has_other_labels = true;
            }
        }
        Some(start + label.length)
    }

    /// Converts any labels to the equivalent `Black:`, `White:` and `/`. Call this after the whole line has been read.
    #[inline]
    pub fn settle_labels(&mut self, line: &[u8]) -> Result<(), Fault> {
        if self.missing_streets & !(1 << self.count) != 0 {
            return Err(Fault::MissingStreet);
        }
        self.slashes |= self.board_labels & !(1 << self.count);
        let is_white_first = self.white_labels == 1 && self.black_labels > 1;
        if self.has_other_labels || is_white_first { self.settle_other_labels(line) } else { Ok(()) }
    }

    fn settle_other_labels(&mut self, line: &[u8]) -> Result<(), Fault> {
        if let ([only], 0) = (&self.labels[..], self.board_labels) {
            return Err(CardError::not_a_card(text::word_around(line, only.name.start)).into());
        }
        let are_reversed = labels::are_reversed(&self.labels, line)?;
        let later_seats: u64 = self.labels[1..].iter().map(|label| 1 << label.place).sum();
        let seated = (self.slashes | 1 << self.count).trailing_zeros() as usize;
        // The cards after the last label may include the board of a flat row, so their grouping is not checked.
        let labelled = if are_reversed { seated } else { (later_seats | 1).ilog2() as usize };
        if self.cuts() & between(labelled) & !later_seats != 0 {
            return Err(Fault::Labels);
        }
        if are_reversed {
            let hand = self.labels[1].place;
            if seated != 2 * hand {
                return Err(Fault::LabelsOutOfOrder);
            }
            self.ids.0[..seated].rotate_left(hand);
            self.places.0[..seated].rotate_left(hand);
        }
        (self.black_labels, self.white_labels) = (1, later_seats);
        Ok(())
    }

    fn close(&mut self) {
        let start = self.open.pop().map_or(0, |(_, start)| start);
        self.enclose(start);
        self.is_enclosed |= start == 0 && self.count > 1;
        self.vacancies |= u64::from(start == self.count) << start;
    }

    /// Adds the cards in `fields`.
    pub fn read_fields(
        &mut self,
        line: &[u8],
        fields: impl IntoIterator<Item = Range<usize>>,
        Delimiter(delimiter): Delimiter,
    ) -> Result<(), Fault> {
        fields.into_iter().try_for_each(|field| {
            self.read(line, field)?;
            self.vacancies |= u64::from(self.count == 0);
            self.gaps.add(if text::is_ascii_gap(delimiter) { delimiter } else { b',' }, self.count);
            Ok(())
        })
    }

    /// Groups the cards from `start` onward as a seat, unless there is only one.
    pub fn end_seat(&mut self, start: usize) {
        self.enclose(start);
        self.bars |= u64::from(start > 0 && self.count - start >= 2) << start;
        self.vacancies |= u64::from(start == self.count) << start;
    }

    /// Records the cards from `start` onward as a group. Brackets or quotes around a single card make no group.
    #[inline]
    fn enclose(&mut self, start: usize) {
        if self.count - start >= 2 {
            self.enclosures |= 1 << start | 1 << self.count;
        }
    }

    #[inline]
    pub fn ids(&self) -> &[u8] {
        &self.ids.0[..self.count]
    }

    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.places.0[..self.count].iter().map(|&at| usize::from(at))
    }

    /// Returns the positions between cards at which brackets, quotes, fields or bars begin a new group.
    #[inline]
    pub fn cuts(&self) -> u64 {
        let between = between(self.count);
        let bars_wrap_each_card = self.bars & between == between;
        (self.enclosures | if bars_wrap_each_card { 0 } else { self.bars }) & between
    }
}

/// Returns whether a word that is not a card may be another column of a table, rather than a typo.
pub fn may_be_table(line: &[u8], wanted_cards: usize) -> bool {
    let cards = text::tokens(line).filter(|(_, token)| matches!(token, Token::Card(_))).count();
    cards >= wanted_cards || Delimiter::MARKS.iter().any(|delimiter| delimiter.parts(line))
}
