//! Gathers some thousands of hands, in any form, into the rows of ids that the library's batch calls take.

use std::ops::Range;

use crate::columns::{Cell, Chunk, Column};
use crate::hands::{Hands, SpotReader};
use crate::text::{Counts, GROUP, MOST_CARDS, TextReader};

/// The number of rows to gather at a time, small enough that they are still in the cache when they are used.
const BLOCK: usize = 4096;

/// Divides the results of the rows from `first` on into blocks, each with its rows.
pub fn each_block<T>(first: usize, out: &mut [T]) -> impl Iterator<Item = (Range<usize>, &mut [T])> {
    (first..).step_by(BLOCK).zip(out.chunks_mut(BLOCK)).map(|(first, out)| (first..first + out.len(), out))
}

/// The form that the rows of a block share.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Layout {
    pub width: usize,
    /// The number of hole cards, if the rows are strings. A list does not show it.
    pub hole: Option<usize>,
}

impl From<Counts> for Layout {
    #[inline]
    fn from(Counts { cards, hole }: Counts) -> Layout {
        Layout { width: cards.into(), hole: Some(hole.into()) }
    }
}

/// Rows of ids that have not been checked: a card may be there twice, and an id may be above 51.
#[derive(Default)]
pub struct Block {
    pub layout: Layout,
    /// The rows that do not have this layout, in order and counted from the block's start. They must be read one by one.
    pub strays: Vec<usize>,
    /// Copies of the strays that have one of a few other layouts, as hands of five among hands of seven do.
    pub minorities: Vec<Minority>,
    /// The ids, and then room for a fixed-length copy to run past the last row.
    ids: Vec<u8>,
    rows: usize,
    /// The ids of the items of lists, before they are divided into rows.
    items: Vec<u8>,
}

/// Rows of a block that share a layout other than the block's.
pub struct Minority {
    pub layout: Layout,
    pub rows: Vec<usize>,
    pub ids: Vec<u8>,
}

impl Block {
    /// Returns the ids of `rows`, counted from the block's start.
    pub fn ids(&self, rows: Range<usize>) -> &[u8] {
        &self.ids[rows.start * self.layout.width..rows.end * self.layout.width]
    }

    fn reset(&mut self, layout: Layout, rows: usize) {
        (self.layout, self.rows) = (layout, rows);
        self.ids.resize(rows * layout.width + MOST_CARDS, 0);
        self.strays.clear();
        self.minorities.clear();
    }

    pub fn gather(&mut self, hands: Hands<'_>, rows: Range<usize>, reader: &mut TextReader) {
        match hands {
            Hands::Ids(ids) if ids.width <= MOST_CARDS => {
                self.reset(Layout { width: ids.width, hole: None }, rows.len());
                ids.gather(rows, &mut self.ids);
            }
            Hands::Column(column) if let Some(layout) = self.first_layout(column, rows.clone(), reader) => {
                self.reset(layout, rows.len());
                match layout.hole {
                    Some(hole) => {
                        let counts = Counts { cards: layout.width as u8, hole: hole as u8 };
                        self.gather_strings(column, rows, counts, reader);
                    }
                    None => self.gather_lists(column, rows),
                }
                self.disguise_strays();
            }
            _ => {
                self.reset(Layout::default(), rows.len());
                self.strays.extend(0..rows.len());
            }
        }
    }

    /// Returns the layout of the first row that has one.
    fn first_layout(
        &mut self,
        column: &Column,
        mut rows: Range<usize>,
        reader: &mut TextReader,
    ) -> Option<Layout> {
        rows.find_map(|row| match column.cell(row, &mut self.items).ok()? {
            Cell::Text(text) => reader.read_ids(text, &mut [0; _]).map(Layout::from),
            Cell::Ids(ids) => {
                Some(Layout { width: ids.len(), hole: None }).filter(|_| ids.len() <= MOST_CARDS)
            }
        })
    }

    fn gather_strings(
        &mut self,
        column: &Column,
        rows: Range<usize>,
        counts: Counts,
        reader: &mut TextReader,
    ) {
        let Block { layout, strays, minorities, ids, .. } = self;
        let (mut texts, mut done) = ([None; GROUP], 0);
        for (chunk, rows) in column.pieces(rows) {
            for first in rows.clone().step_by(GROUP) {
                let texts = &mut texts[..GROUP.min(rows.end - first)];
                chunk.texts(first, texts);
                reader.read_many(texts, counts, &mut ids[done * layout.width..], |row, cards| {
                    strays.push(done + row);
                    if let Some((counts, ids)) = cards {
                        add_to_minority(minorities, counts.into(), done + row, ids);
                    }
                });
                done += texts.len();
            }
        }
    }

    fn gather_lists(&mut self, column: &Column, rows: Range<usize>) {
        let Block { layout, strays, minorities, ids, items, .. } = self;
        let (width, mut done) = (layout.width, 0);
        for (chunk, rows) in column.pieces(rows) {
            if let Chunk::Arrow(cells) = chunk
                && let Some(all) = cells.even_lists(rows.clone(), width, items)
            {
                ids[done * width..][..all.len()].copy_from_slice(all);
                done += rows.len();
                continue;
            }
            chunk.each_list(rows, items, |own| {
                let mut padded = [0; MOST_CARDS];
                match own {
                    Some(own) if own.len() == width => ids[done * width..][..width].copy_from_slice(own),
                    Some(own) if let Some(place) = padded.get_mut(..own.len()) => {
                        place.copy_from_slice(own);
                        add_to_minority(minorities, Layout { width: own.len(), hole: None }, done, &padded);
                        strays.push(done);
                    }
                    _ => strays.push(done),
                }
                done += 1;
            });
        }
    }

    /// Makes each row the cards of `holes` and then those of `boards`.
    pub fn join(&mut self, [holes, boards]: &[Block; 2]) {
        let (hole, board) = (holes.layout.width, boards.layout.width);
        self.reset(Layout { width: hole + board, hole: Some(hole) }, holes.rows);
        for row in 0..self.rows {
            // A fixed-length copy is one instruction. The next one overwrites the bytes copied past a part's end.
            for (part, width, start) in [(holes, hole, 0), (boards, board, hole)] {
                self.ids[row * (hole + board) + start..][..MOST_CARDS]
                    .copy_from_slice(&part.ids[row * width..][..MOST_CARDS]);
            }
        }
        self.strays = strays_of_both(holes, boards);
        self.disguise_strays();
    }

    /// Gives the stray rows cards that every deck has, so that a batch call does not stop at them.
    fn disguise_strays(&mut self) {
        let width = self.layout.width;
        for &row in &self.strays {
            self.ids[row * width..][..width]
                .iter_mut()
                .zip((0..52).rev())
                .for_each(|(place, id)| *place = id);
        }
    }
}

pub fn strays_of_both(one: &Block, other: &Block) -> Vec<usize> {
    let mut strays = [&one.strays[..], &other.strays].concat();
    strays.sort();
    strays.dedup();
    strays
}

impl SpotReader<'_> {
    /// Gathers a block of hole cards and a block of boards.
    pub fn gather(&mut self, rows: Range<usize>, blocks: &mut [Block; 2]) {
        for (reader, block) in self.0.iter_mut().zip(blocks) {
            block.gather(reader.hands, rows.clone(), &mut reader.text);
        }
    }
}

#[inline]
fn add_to_minority(minorities: &mut Vec<Minority>, layout: Layout, row: usize, ids: &[u8; MOST_CARDS]) {
    /// The most minorities to keep, since they are searched one by one.
    const MOST: usize = 8;
    let place = minorities.iter().position(|minority| minority.layout == layout).unwrap_or(minorities.len());
    if place == minorities.len() && place < MOST {
        minorities.push(Minority { layout, rows: Vec::new(), ids: Vec::new() });
    }
    if let Some(Minority { rows, ids: all, .. }) = minorities.get_mut(place) {
        rows.push(row);
        all.extend_from_slice(ids);
        all.truncate(rows.len() * layout.width);
    }
}
