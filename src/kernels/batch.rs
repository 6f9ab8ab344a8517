//! The library's calls on many hands at once.

use super::score::{self, Scores, Seat};
use super::{Column, Distinct, Level, decode_ids};
use crate::cards::{CardError, Hand};
use crate::ranking::{Holding, Rules, Score};

/// Why a batch could not be scored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The first row that is no hand. Those before it have their scores, and the rest [`Score::default`].
    #[error("row {row}: {cause}")]
    Row {
        /// Counted from 0.
        row: usize,
        /// What is wrong with it.
        cause: CardError,
    },
    /// The input does not have one row for each score.
    #[error("expected {expected} values for these scores, found {found}")]
    Length {
        /// How long the input should be.
        expected: usize,
        /// How long it is.
        found: usize,
    },
}

/// Batches run on the calling thread, in the widest vectors that the processor has, and check every row.
impl Rules {
    /// [`Rules::score`] for each hand. They need not all have the same number of cards.
    ///
    /// ```
    /// use croupier::{Hand, Rules, Score};
    ///
    /// let hands: [Hand; 2] = ["As Ks Qs Js Ts".parse()?, "2c 2d 7h 9s Jc Kd Ah".parse()?];
    /// let mut scores = [Score::default(); 2];
    /// Rules::Standard.score_all(&hands, &mut scores)?;
    /// assert_eq!(scores.map(|score| score.to_string()), ["Royal flush", "Pair of twos"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn score_all(self, hands: &[Hand], scores: &mut [Score]) -> Result<(), BatchError> {
        Level::current().score_masks(self, bytemuck::cast_slice(hands), scores)
    }

    /// As [`Rules::score_all`], from [masks](Hand::mask).
    pub fn score_all_masks(self, masks: &[u64], scores: &mut [Score]) -> Result<(), BatchError> {
        Level::current().score_masks(self, masks, scores)
    }

    /// [`Rules::score_ids`] for each row of `cards` ids.
    ///
    /// ```
    /// use croupier::{Rules, Score};
    ///
    /// let rows = [[51, 47, 43, 39, 35], [0, 1, 2, 3, 3]];
    /// let error = Rules::Standard.score_all_ids(rows.as_flattened(), 5, &mut [Score::default(); 2]);
    /// assert_eq!(error.unwrap_err().to_string(), "row 1: 2s appears twice in one hand");
    /// ```
    pub fn score_all_ids(self, ids: &[u8], cards: usize, scores: &mut [Score]) -> Result<(), BatchError> {
        Level::current().score_ids(self, ids, cards, None, scores)
    }

    /// [`Rules::score_omaha`] for each hole and the board at the same index.
    pub fn score_all_omaha(
        self,
        holes: &[Hand],
        boards: &[Hand],
        scores: &mut [Score],
    ) -> Result<(), BatchError> {
        Level::current().score_omaha(self, holes, boards, scores)
    }

    /// [`Rules::score_omaha`] for each row of `hole` ids and then `board` ids.
    pub fn score_all_omaha_ids(
        self,
        ids: &[u8],
        hole: usize,
        board: usize,
        scores: &mut [Score],
    ) -> Result<(), BatchError> {
        Level::current().score_ids(self, ids, hole, Some(board), scores)
    }
}

impl Level {
    /// [`Rules::score_all_masks`] at this level.
    pub fn score_masks(self, rules: Rules, masks: &[u64], scores: &mut [Score]) -> Result<(), BatchError> {
        check_length(masks.len(), scores.len())?;
        let done = score::masks(self, rules, bytemuck::cast_slice(masks), scores);
        finish(done, scores, |row| rules.score(Hand::from_mask(masks[row])?))
    }

    /// [`Rules::score_all_ids`] at this level, or with `board`, [`Rules::score_all_omaha_ids`].
    pub fn score_ids(
        self,
        rules: Rules,
        ids: &[u8],
        hole: usize,
        board: Option<usize>,
        scores: &mut [Score],
    ) -> Result<(), BatchError> {
        let width = hole.saturating_add(board.unwrap_or(0));
        check_length(ids.len(), scores.len().saturating_mul(width))?;
        let mut done = if board.is_none() { score::id_rows(self, rules, ids, width, scores) } else { 0 };
        if board.map_or((5..=7).contains(&hole), |board| CardError::check_omaha_size(hole, board).is_ok()) {
            let (mut columns, mut batch) = (vec![Column::default(); width], Scores::default());
            while let rows @ 1.. =
                decode_ids(self, rules.deck(), Distinct::All, &ids[done * width..], &mut columns)
            {
                score::seat(
                    self,
                    rules,
                    &columns,
                    &Seat { hole: 0..hole, board: hole..width },
                    rows,
                    &mut batch,
                );
                scores[done..done + rows].copy_from_slice(&batch.0[..rows]);
                done += rows;
            }
        }
        finish(done, scores, |row| match ids[row * width..][..width].split_at(hole) {
            (cards, _) if board.is_none() => rules.score_ids(cards),
            (hole, board) => rules.score_omaha(Hand::from_ids(hole)?, Hand::from_ids(board)?),
        })
    }

    /// [`Rules::score_all_omaha`] at this level.
    pub fn score_omaha(
        self,
        rules: Rules,
        holes: &[Hand],
        boards: &[Hand],
        scores: &mut [Score],
    ) -> Result<(), BatchError> {
        check_length(holes.len(), scores.len())?;
        check_length(boards.len(), scores.len())?;
        let holdings = holes.iter().zip(boards).map(|(&hole, &board)| Holding::Omaha { hole, board });
        let done = score::holdings(self, rules, holdings, scores);
        finish(done, scores, |row| rules.score_omaha(holes[row], boards[row]))
    }
}

fn check_length(found: usize, expected: usize) -> Result<(), BatchError> {
    if found == expected { Ok(()) } else { Err(BatchError::Length { expected, found }) }
}

/// The kernels stop at a bad row without saying why. The one-hand path says.
fn finish(
    done: usize,
    scores: &mut [Score],
    score: impl Fn(usize) -> Result<Score, CardError>,
) -> Result<(), BatchError> {
    scores[done..].fill(Score::default());
    for (row, place) in scores.iter_mut().enumerate().skip(done) {
        *place = score(row).map_err(|cause| BatchError::Row { row, cause })?;
    }
    Ok(())
}
