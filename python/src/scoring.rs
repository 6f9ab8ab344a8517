//! Scores many hands, and judges pairs of them.

use std::ops::Range;

use croupier::{BatchError, Game, Hand, Score};
use numpy::PyReadwriteArray1;
use pyo3::prelude::*;

use crate::block::{Block, Layout, Minority, each_block};
use crate::hands::{Array, Hands, Row, RowReader, SpotReader};
use crate::rows::{Cause, Fault, Settings, cause, fill, in_batches};
use crate::{GameOptions, invalid};

/// The verdict on a bad row, since 0 is a tie.
pub const NO_VERDICT: i8 = i8::MIN;

/// What the cards of a row mean.
#[derive(Clone, Copy)]
pub struct Scorer {
    pub game: Game,
    /// With no named game, the number of ids that are Omaha hole cards.
    pub hole: Option<usize>,
    pub is_low: bool,
}

impl Scorer {
    pub fn high(game: Game) -> Scorer {
        Scorer { game, hole: None, is_low: false }
    }

    pub fn of_split(self, [hole, board]: [Hand; 2]) -> Result<Score, Cause> {
        match self.is_low {
            true => self.game.score_low(hole, board).map(Option::unwrap_or_default).map_err(cause),
            false => self.game.score(hole, board).map_err(cause),
        }
    }

    /// Scores one row of ids. Under a named game, it holds the seat's own cards and then the board.
    #[inline(always)]
    pub fn of_ids(self, ids: &[u8]) -> Result<Score, Cause> {
        match (self.game.is_guessed(), self.hole) {
            (true, None) => self.game.rules().score_ids(ids).map_err(cause),
            _ => self.of_hole_and_board_ids(ids),
        }
    }

    fn of_hole_and_board_ids(self, ids: &[u8]) -> Result<Score, Cause> {
        let hole = self
            .hole
            .map_or_else(|| self.game.seating(1, None).map(|whole| whole.hole).map_err(cause), Ok)?;
        let (own, board) = ids.split_at(hole.min(ids.len()));
        let [own, board] = [Hand::from_ids(own).map_err(cause)?, Hand::from_ids(board).map_err(cause)?];
        match self.game.is_guessed() {
            true => self.game.rules().score_omaha(own, board).map_err(cause),
            false => {
                Scorer { game: self.game.with_cards(hole).map_err(cause)?, ..self }.of_split([own, board])
            }
        }
    }

    fn of_cards(self, row: Row<'_>) -> Result<Score, Cause> {
        match row {
            Row::Ids(ids) => self.of_ids(ids),
            Row::Split(cards) => self.of_split(cards),
        }
    }

    /// Does [`Scorer::of_ids`] for rows of `width` ids. The error is the first row that it could not score.
    fn of_all_ids(self, ids: &[u8], width: usize, scores: &mut [Score]) -> Result<(), usize> {
        let rules = self.game.rules();
        let scored = match (self.game.is_guessed(), self.hole.map(|hole| hole.min(width))) {
            (true, None) => rules.score_all_ids(ids, width, scores),
            (true, Some(hole)) => rules.score_all_omaha_ids(ids, hole, width - hole, scores),
            (false, _) => {
                let hole = self.game.seating(1, None).map_or(width, |whole| whole.hole);
                let seating = self.game.seating(1, Some(width.saturating_sub(hole))).ok();
                let seating = seating.filter(|seating| seating.hole == hole).ok_or(0usize)?;
                let (other, shares) =
                    (&mut vec![Score::default(); scores.len()][..], &mut vec![0.0; scores.len()]);
                let (highs, lows) = if self.is_low { (other, scores) } else { (scores, other) };
                seating.showdown_all(ids, highs, lows, shares)
            }
        };
        scored.map_err(refused_row)
    }

    /// Returns the scorer for rows of ids that had this layout, or `None` if the game has no such hands.
    fn for_layout(self, Layout { width, hole }: Layout) -> Option<Scorer> {
        let Some(hole) = hole else { return Some(self) };
        let sample: Vec<u8> = (0..52).rev().take(width).collect();
        let (own, board) = sample.split_at_checked(hole)?;
        self.game.score(Hand::from_ids(own).ok()?, Hand::from_ids(board).ok()?).ok()?;
        let is_omaha = Game::OMAHA.with_cards(hole).is_ok() && !board.is_empty();
        Some(match self.game.is_guessed() {
            true => Scorer { hole: is_omaha.then_some(hole), ..self },
            false => Scorer { game: self.game.with_cards(hole).ok()?, ..self },
        })
    }

    /// Scores a block, and calls `single` for each row that a batch cannot score.
    fn score_block(
        self,
        block: &Block,
        scores: &mut [Score],
        mut single: impl FnMut(usize) -> Result<Score, Fault>,
    ) -> Result<(), Fault> {
        let early_scores = self.score_minorities(block, scores.len())?;
        let mut single = |row: usize| match early_scores.get(row) {
            Some(&score) if score != Score::default() => Ok(score),
            _ => single(row),
        };
        match self.for_layout(block.layout).filter(|_| block.strays.len() < scores.len()) {
            Some(scorer) => {
                let batch =
                    |rows, scores: &mut _| scorer.of_all_ids(block.ids(rows), block.layout.width, scores);
                in_batches(&block.strays, scores, batch, single)
            }
            None => (0..).zip(scores).try_for_each(|(row, place)| single(row).map(|score| *place = score)),
        }
    }

    /// Returns the scores of the good rows in a block's minorities, by row. Any other row has the default score. The
    /// list is empty if there is no minority.
    fn score_minorities(self, block: &Block, rows: usize) -> Result<Vec<Score>, Fault> {
        let mut by_row = vec![Score::default(); if block.minorities.is_empty() { 0 } else { rows }];
        for Minority { layout, rows, ids } in &block.minorities {
            let Some(scorer) = self.for_layout(*layout) else { continue };
            let (mut scores, width) = (vec![Score::default(); rows.len()], layout.width);
            let batch = |rows: Range<usize>, scores: &mut _| {
                scorer.of_all_ids(&ids[rows.start * width..rows.end * width], width, scores)
            };
            in_batches(&[], &mut scores, batch, |_| Ok(Score::default()))?;
            rows.iter().zip(scores).for_each(|(&row, score)| by_row[row] = score);
        }
        Ok(by_row)
    }

    fn score(
        self,
        hands: Hands<'_>,
        rows: Range<usize>,
        settings: Settings,
        scores: &mut [Score],
    ) -> Result<(), Fault> {
        let (mut reader, first) = (RowReader::new(hands, Some(self.game)), rows.start);
        let single = |reader: &mut RowReader<'_>, row| {
            settings.settle(row, reader.row(row).and_then(|cards| self.of_cards(cards)), Score::default())
        };
        match hands {
            Hands::Masks(masks) if self.game.is_guessed() => {
                let masks = &masks[rows];
                let batch = |rows, scores: &mut _| {
                    self.game.rules().score_all_masks(&masks[rows], scores).map_err(refused_row)
                };
                in_batches(&[], scores, batch, |row| single(&mut reader, first + row))
            }
            Hands::Ids(all) if let Some(ids) = all.contiguous(rows) => {
                let batch = |rows: Range<usize>, scores: &mut _| {
                    self.of_all_ids(&ids[rows.start * all.width..rows.end * all.width], all.width, scores)
                };
                in_batches(&[], scores, batch, |row| single(&mut reader, first + row))
            }
            _ => {
                let mut block = Block::default();
                each_block(first, scores).try_for_each(|(rows, scores)| {
                    block.gather(hands, rows.clone(), &mut reader.text);
                    self.score_block(&block, scores, |row| single(&mut reader, rows.start + row))
                })
            }
        }
    }
}

/// Returns the first row that a batch call left without an answer.
pub fn refused_row(error: BatchError) -> usize {
    match error {
        BatchError::Row { row, .. } | BatchError::Deal { row, .. } => row,
        _ => 0,
    }
}

#[pyfunction]
pub fn score_rows(
    python: Python<'_>,
    hands: Array<'_>,
    hole: Option<usize>,
    played: GameOptions,
    is_low: bool,
    settings: Settings,
    mut out: PyReadwriteArray1<'_, u32>,
) -> PyResult<()> {
    let (game, out) = (played.game()?, bytemuck::cast_slice_mut(out.as_slice_mut()?));
    if is_low && !game.is_hi_lo() {
        return Err(invalid(format_args!(
            "{game} has no low half; for a lowball hand, give score its rules"
        )));
    }
    let (hands, scorer) = (hands.hands(out.len())?, Scorer { game, hole, is_low });
    fill(python, settings.threads, out, |rows, scores| scorer.score(hands, rows, settings, scores))
}

/// Scores hole cards and boards that are given as separate arrays, each in any supported form.
#[pyfunction]
pub fn score_on_boards(
    python: Python<'_>,
    cards: [Array<'_>; 2],
    played: GameOptions,
    settings: Settings,
    mut out: PyReadwriteArray1<'_, u32>,
) -> PyResult<()> {
    let (scorer, out) = (Scorer::high(played.game()?), bytemuck::cast_slice_mut(out.as_slice_mut()?));
    let both = [cards[0].hands(out.len())?, cards[1].hands(out.len())?];
    fill(python, settings.threads, out, |rows, scores| {
        let (mut reader, mut parts, mut joined) =
            (SpotReader::new(both), Default::default(), Block::default());
        each_block(rows.start, scores).try_for_each(|(rows, scores)| {
            reader.gather(rows.clone(), &mut parts);
            joined.join(&parts);
            scorer.score_block(&joined, scores, |row| {
                let score =
                    reader.hole_and_board(rows.start + row).and_then(|cards| scorer.of_split(cards.into()));
                settings.settle(rows.start + row, score, Score::default())
            })
        })
    })
}

#[pyfunction]
pub fn judge(
    python: Python<'_>,
    sides: [Array<'_>; 2],
    multi_deck: bool,
    rules: &str,
    settings: Settings,
    mut out: PyReadwriteArray1<'_, i8>,
) -> PyResult<()> {
    let (scorer, out) = (Scorer::high(crate::rules(rules)?.into()), out.as_slice_mut()?);
    let sides = [sides[0].hands(out.len())?, sides[1].hands(out.len())?];
    fill(python, settings.threads, out, |rows, verdicts| {
        let mut readers = sides.map(|side| RowReader::new(side, Some(scorer.game)));
        each_block(rows.start, verdicts).try_for_each(|(rows, verdicts)| {
            // Bad hands are marked at first, so that the error comes from the first bad row on either side.
            let mut scores = [(); 2].map(|()| vec![Score::default(); rows.len()]);
            for (side, scores) in sides.into_iter().zip(&mut scores) {
                scorer.score(side, rows.clone(), Settings { marks: true, ..settings }, scores)?;
            }
            for (place, (row, verdict)) in rows.zip(verdicts).enumerate() {
                let scores = [scores[0][place], scores[1][place]];
                let judged = judge_row(scorer, &mut readers, row, scores, multi_deck);
                *verdict = settings.settle(row, judged, NO_VERDICT)?;
            }
            Ok(())
        })
    })
}

#[inline]
fn judge_row(
    scorer: Scorer,
    readers: &mut [RowReader<'_>; 2],
    row: usize,
    mut scores: [Score; 2],
    multi_deck: bool,
) -> Result<i8, Cause> {
    for (reader, score) in
        readers.iter_mut().zip(&mut scores).filter(|(_, score)| **score == Score::default())
    {
        *score = scorer.of_cards(reader.row(row)?)?;
    }
    let id_bits = |ids: &[u8]| ids.iter().fold(0u64, |bits, id| bits | 1 << (id % 64));
    let have_no_id_in_common = |(ours, theirs)| id_bits(ours) & id_bits(theirs) == 0;
    let [black, white] = readers;
    if !multi_deck && !black.ids(row).zip(white.ids(row)).is_some_and(have_no_id_in_common) {
        let ([ours, board], [theirs, their_board]) =
            (black.cards_and_board(row)?, white.cards_and_board(row)?);
        let shared = if board == their_board { board } else { Hand::EMPTY };
        if let Some(card) = ((ours & theirs) - shared).iter().next() {
            let advice = "if they were dealt from separate decks, give multi_deck=True";
            return Err(cause(format_args!("{card} is in both hands; {advice}")));
        }
    }
    Ok(scores[0].cmp(&scores[1]) as i8)
}
