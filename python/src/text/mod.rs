//! Reads many strings of cards quickly. The library's parser alone decides what a string means. Strings that differ
//! only in their cards mean the same, so the parser sees just the first of each kind.
//!
//! Most strings fit a [`Template`]. One that does not is read byte by byte as a [`Scan`], or else by the parser.

mod group;
mod letters;
mod scan;
mod template;

use croupier::{CardError, Deal, Game, Hand};

pub use self::group::GROUP;
use self::letters::CardLetters;
pub use self::letters::{CARD_LETTERS, NO_CARD};
pub use self::scan::{MOST_CARDS, Scan};
use self::template::{Template, Window, fingerprint};
use crate::rows::{Cause, cause};

/// A string at the start of a longer slice. Reading is faster where there are bytes to spare.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    room: &'a [u8],
    length: usize,
}

impl<'a> Text<'a> {
    /// Returns the first `length` bytes of `room`, if it has that many.
    #[inline(always)]
    pub fn within(room: &'a [u8], length: usize) -> Option<Text<'a>> {
        (length <= room.len()).then_some(Text { room, length })
    }

    #[inline(always)]
    fn window(self) -> Option<&'a Window> {
        self.room.first_chunk()
    }

    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        &self.room[..self.length]
    }
}

impl<'a> From<&'a str> for Text<'a> {
    fn from(text: &'a str) -> Text<'a> {
        Text { room: text.as_bytes(), length: text.len() }
    }
}

/// How many cards a string has, and how many of them are hole cards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Counts {
    pub cards: u8,
    pub hole: u8,
}

/// Reads strings as whole hands of a game or, with no game, as plain sets of cards.
pub struct TextReader {
    pub game: Option<Game>,
    letters: &'static CardLetters,
    /// Outlines that the library's parser has accepted, each with its number of hole cards.
    outlines: Vec<(u128, usize)>,
    templates: Vec<Template>,
    /// A narrow template that many strings have lately fitted.
    usual: Option<Template>,
    /// A hash table from fingerprints to indices of `templates`. An empty slot holds an index that is never valid.
    slots: [u8; TextReader::SLOTS],
}

impl TextReader {
    /// The most outlines to keep, since they are searched one by one.
    const MOST_OUTLINES: usize = 16;
    /// Seven cards with tens as `10` have 99 templates, and this keeps the common ones apart.
    const SLOTS: usize = 2048;

    pub fn new(game: Option<Game>) -> TextReader {
        TextReader {
            game,
            letters: &CARD_LETTERS,
            outlines: Vec::new(),
            templates: Vec::new(),
            usual: None,
            slots: [u8::MAX; _],
        }
    }

    /// Returns the hole cards and the board. With no game, all the cards are hole cards.
    pub fn read(&mut self, text: Text<'_>) -> Result<[Hand; 2], Cause> {
        let mut ids = [0; _];
        let cards = self
            .read_ids(text, &mut ids)
            .and_then(|counts| split(&ids[..counts.cards.into()], counts.hole.into()));
        cards.map_or_else(|| self.parse(text.bytes()), Ok)
    }

    #[inline(always)]
    fn template(&self, slot: usize) -> Option<&Template> {
        self.templates.get(usize::from(self.slots[slot]))
    }

    /// Puts the cards of a usual string at the start of `ids`, and may change the rest. The caller must still check that
    /// no card is there twice, and that each is in the deck.
    pub fn read_ids(&mut self, text: Text<'_>, ids: &mut [u8; MOST_CARDS]) -> Option<Counts> {
        let mut padded: Window;
        let window = match text.window() {
            Some(window) => window,
            None => {
                padded = [0; _];
                padded[..text.room.len()].copy_from_slice(text.room);
                &padded
            }
        };
        let slot = slot(window, text.length);
        let fits = |template: &&Template| match template.counts.cards {
            ..=7 => template.read::<7>(window, text.length, self.letters, ids),
            _ => template.read::<MOST_CARDS>(window, text.length, self.letters, ids),
        };
        let counts = self.template(slot).filter(fits).map(|template| template.counts);
        counts.or_else(|| self.scan(text.bytes(), slot, ids))
    }

    /// Reads a string that fits no template, and makes one of it for `slot`.
    #[inline(never)]
    fn scan(&mut self, text: &[u8], slot: usize, ids: &mut [u8; MOST_CARDS]) -> Option<Counts> {
        let scan = Scan::of(text)?;
        let known =
            self.outlines.iter().find(|&&(outline, _)| outline == scan.outline).map(|&(_, hole)| hole);
        let hole = known.or_else(|| self.learn_outline(text, &scan))?;
        let counts = Counts { cards: scan.ids().len() as u8, hole: hole as u8 };
        if let Some(template) = Template::of(text, &scan, counts) {
            if let Some(old) = self.templates.get_mut(usize::from(self.slots[slot])) {
                *old = template;
            } else if self.templates.len() < usize::from(u8::MAX) {
                self.slots[slot] = self.templates.len() as u8;
                self.templates.push(template);
            }
        }
        ids[..scan.ids().len()].copy_from_slice(scan.ids());
        Some(counts)
    }

    #[cold]
    fn learn_outline(&mut self, text: &[u8], scan: &Scan) -> Option<usize> {
        let [hole, _] =
            self.parse(text).ok().filter(|&parsed| split(scan.ids(), parsed[0].len()) == Some(parsed))?;
        self.outlines.truncate(Self::MOST_OUTLINES - 1);
        self.outlines.push((scan.outline, hole.len()));
        Some(hole.len())
    }

    fn parse(&self, text: &[u8]) -> Result<[Hand; 2], Cause> {
        let Some(game) = self.game else {
            return Ok([Hand::parse_board(&String::from_utf8_lossy(text)).map_err(cause)?, Hand::EMPTY]);
        };
        match Deal::parse_hand(text, game) {
            Ok(deal) => Ok([deal.seats().first().copied().unwrap_or_default(), deal.board()]),
            Err(_) if self.letters.id(text) != NO_CARD => Err(cause(format_args!(
                "{}; each string is a whole hand, unless all are single cards",
                CardError::HandSize(1)
            ))),
            Err(error) => Err(cause(error)),
        }
    }
}

#[inline(always)]
fn slot(window: &Window, length: usize) -> usize {
    let hash = fingerprint(window, length).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (hash >> (u64::BITS - TextReader::SLOTS.ilog2())) as usize
}

/// Returns the first `hole` cards and the rest, unless a card is there twice.
fn split(ids: &[u8], hole: usize) -> Option<[Hand; 2]> {
    let (hole, board) = ids.split_at_checked(hole)?;
    let [hole, board] = [Hand::from_ids(hole).ok()?, Hand::from_ids(board).ok()?];
    (hole & board).is_empty().then_some([hole, board])
}
