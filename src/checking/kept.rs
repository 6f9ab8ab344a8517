//! Buffers a chunk's cards until the other program's answers for them arrive.

use std::fmt;
use std::ops::Range;

use croupier_core::cards::{Card, Hand};
use croupier_core::game::Game;
use croupier_core::kernels::{self, Batch, Column, ROWS, Showdowns, VectorLevel};
use itertools::Itertools;

use crate::formats::histories::LoggedShowdown;
use crate::formats::{Record, Refusal, Schema, Shape, Unwanted};
use crate::output::Page;
use crate::pipeline::Step;

/// The pipeline step that buffers cards. Each line has one hand if `ONE_HAND` is true, and several seats otherwise.
pub struct KeepStep<const ONE_HAND: bool>;

/// Groups of consecutive lines, each with the number of its first line.
pub type Kept = Vec<(u64, KeptLines)>;

pub enum KeptLines {
    Deals(KeptDeals),
    Logged(LoggedShowdown),
    Bad,
}

/// Up to one batch of deals, all of the same shape.
#[derive(Clone)]
pub struct KeptDeals {
    shape: Shape,
    ids: Vec<u8>,
}

impl<const ONE_HAND: bool> Step for KeepStep<ONE_HAND> {
    type Tally = Kept;

    const SCHEMA: Schema = if ONE_HAND { Schema::ONE_HAND } else { Schema::SHOWDOWN };
    const FIELDS: &[&str] = &[];

    fn take(&self, line: u64, record: Record<'_>, kept: &mut Kept, _: &mut Page<'_>) -> Result<(), Refusal> {
        match record {
            Record::Deals(&Batch { seating, columns, rows, .. }) => {
                let shape = Shape::of(seating);
                (0..rows).for_each(|row| {
                    keep(kept, line + row as u64, shape, columns.iter().map(|column| column[row]))
                });
            }
            Record::Masks { masks, .. } => {
                for (line, &mask) in (line..).zip(masks) {
                    let hand = Hand::from_mask(u64::from_le_bytes(mask)).unwrap_or_default();
                    keep(kept, line, Shape::one_seat(hand.len()), hand.iter().map(Card::id));
                }
            }
            Record::Logged(hand) => kept.push((line, KeptLines::Logged(hand.clone()))),
            Record::Bad(_) => kept.push((line, KeptLines::Bad)),
            _ => return Err(Unwanted),
        }
        Ok(())
    }
}

#[inline]
fn keep(kept: &mut Kept, line: u64, shape: Shape, ids: impl Iterator<Item = u8>) {
    match kept.last_mut() {
        Some((first, KeptLines::Deals(deals)))
            if deals.shape == shape
                && line - *first < ROWS as u64
                && deals.ids.len() == (line - *first) as usize * shape.cards() =>
        {
            deals.ids.extend(ids)
        }
        _ => kept.push((line, KeptLines::Deals(KeptDeals { shape, ids: ids.collect() }))),
    }
}

impl KeptLines {
    pub fn count(&self) -> usize {
        if let KeptLines::Deals(deals) = self { deals.ids.len() / deals.shape.cards() } else { 1 }
    }

    /// Returns the games that these lines are played as, given the game that the user `asked` for.
    pub fn games(&self, asked: Game) -> Vec<Game> {
        match self {
            KeptLines::Deals(KeptDeals { shape, .. }) => vec![shape.seating(asked).game],
            KeptLines::Logged(hand) => Vec::from_iter(hand.game(asked)),
            KeptLines::Bad => Vec::new(),
        }
    }

    pub fn cards(&self, row: usize) -> String {
        match self {
            KeptLines::Deals(deals) => deals.row(row).to_string(),
            KeptLines::Logged(hand) => hand.cards(),
            KeptLines::Bad => String::new(),
        }
    }
}

/// Reusable buffers for playing kept deals.
pub struct Referee {
    level: VectorLevel,
    columns: Vec<Column>,
    /// The results of the most recently played batch.
    pub showdowns: Showdowns,
}

impl Referee {
    pub fn new(level: VectorLevel) -> Referee {
        Referee { level, columns: Vec::new(), showdowns: Showdowns::default() }
    }

    /// Plays the deals. Returns `None` if the game's deck lacks one of their cards.
    pub fn play(&mut self, KeptDeals { shape, ids }: &KeptDeals, game: Game) -> Option<&Showdowns> {
        let Referee { level, ref mut columns, ref mut showdowns } = *self;
        columns.resize(shape.cards(), Column::default());
        let rows = kernels::decode_ids(level, game.rules().deck(), shape.distinct(true), ids, columns);
        let batch = Batch { seating: shape.seating(game), columns, rows, level, upcoming: &[] };
        (rows * shape.cards() == ids.len()).then(|| showdowns.play(&batch))
    }
}

impl KeptDeals {
    pub fn row(&self, row: usize) -> KeptDeals {
        KeptDeals {
            shape: self.shape,
            ids: self.ids[row * self.shape.cards()..][..self.shape.cards()].into(),
        }
    }
}

/// A single deal displays as a line that parses back to the same deal.
impl fmt::Display for KeptDeals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards =
            |places: Range<usize>| self.ids[places].iter().map(|&id| Card::from_valid_id(id)).format(" ");
        write!(f, "{}", self.shape.seats().map(cards).format(" | "))?;
        if self.shape.board().is_empty() { Ok(()) } else { write!(f, " / {}", cards(self.shape.board())) }
    }
}
