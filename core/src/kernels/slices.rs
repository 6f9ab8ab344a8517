//! The public methods that score many hands at once.

use std::fmt;

use super::{Batch, Column, Distinct, Showdowns, VectorLevel, decode_ids, score};
use crate::cards::{CardError, Hand};
use crate::game::{Choice, Game, GameError, Seating, Showdown};
use crate::ranking::{Rules, Score};

/// An error from scoring a batch.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BatchError {
    /// A row is not a valid hand. The rows before it have their scores, and the rest have [`Score::default`].
    Row {
        /// The index of the first invalid row, counted from 0.
        row: usize,
        /// The reason that the row is invalid.
        cause: CardError,
    },
    /// The input does not have one row for each score, or the output slices differ in length.
    Length {
        /// The required length.
        expected: usize,
        /// The actual length.
        found: usize,
    },
    /// A row is not a valid deal for the game.
    Deal {
        /// The index of the first invalid row, counted from 0.
        row: usize,
        /// The reason that the row is invalid.
        cause: GameError,
    },
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BatchError::Row { row, cause } => write!(f, "row {row}: {cause}"),
            BatchError::Deal { row, cause } => write!(f, "row {row}: {cause}"),
            BatchError::Length { expected, found } => {
                write!(f, "expected {expected} values for these scores, found {found}")
            }
        }
    }
}

impl std::error::Error for BatchError {}

/// These batch methods run on the calling thread, use the widest SIMD instructions available, and validate every row.
impl Rules {
    /// Computes [`Rules::score`] for each hand. The hands may have different numbers of cards.
    ///
    /// ```
    /// use croupier_core::{Hand, Rules, Score};
    ///
    /// let hands: [Hand; 2] = ["As Ks Qs Js Ts".parse()?, "2c 2d 7h 9s Jc Kd Ah".parse()?];
    /// let mut scores = [Score::default(); 2];
    /// Rules::Standard.score_all(&hands, &mut scores)?;
    /// assert_eq!(scores.map(|score| score.to_string()), ["Royal flush", "Pair of twos"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn score_all(self, hands: &[Hand], scores: &mut [Score]) -> Result<(), BatchError> {
        VectorLevel::current().score_masks(self, bytemuck::cast_slice(hands), scores)
    }

    /// Like [`Rules::score_all`], but takes the hands as [masks](Hand::mask).
    pub fn score_all_masks(self, masks: &[u64], scores: &mut [Score]) -> Result<(), BatchError> {
        VectorLevel::current().score_masks(self, masks, scores)
    }

    /// Computes [`Rules::score_ids`] for each row of `ids`, where a row is `cards` consecutive ids.
    ///
    /// ```
    /// use croupier_core::{Rules, Score};
    ///
    /// let rows = [[51, 47, 43, 39, 35], [0, 1, 2, 3, 3]];
    /// let error = Rules::Standard.score_all_ids(rows.as_flattened(), 5, &mut [Score::default(); 2]);
    /// assert_eq!(error.unwrap_err().to_string(), "row 1: 2s appears twice in one hand");
    /// ```
    pub fn score_all_ids(self, ids: &[u8], cards: usize, scores: &mut [Score]) -> Result<(), BatchError> {
        VectorLevel::current().score_ids(self, ids, cards, None, scores)
    }

    /// Computes [`Rules::score_omaha`] for each hand in `holes` with the board at the same index in `boards`.
    pub fn score_all_omaha(
        self,
        holes: &[Hand],
        boards: &[Hand],
        scores: &mut [Score],
    ) -> Result<(), BatchError> {
        VectorLevel::current().score_omaha(self, holes, boards, scores)
    }

    /// Computes [`Rules::score_omaha`] for each row of `ids`, where a row is `hole` ids followed by `board` ids.
    pub fn score_all_omaha_ids(
        self,
        ids: &[u8],
        hole: usize,
        board: usize,
        scores: &mut [Score],
    ) -> Result<(), BatchError> {
        VectorLevel::current().score_ids(self, ids, hole, Some(board), scores)
    }
}

impl Seating {
    /// Computes [`Game::showdown`] for each row of `ids`.
    ///
    /// `scores` and `shares` each receive one value for every seat of every row. In hi-lo so does `lows`,
    /// with [`Score::default`] for a seat that has no low. In other games `lows` is not modified.
    pub fn showdown_all(
        self,
        ids: &[u8],
        scores: &mut [Score],
        lows: &mut [Score],
        shares: &mut [f64],
    ) -> Result<(), BatchError> {
        let Seating { game, seats, hole, board } = self;
        let game = if seats == 0 { Err(GameError::NoSeat) } else { game.fitted(hole, board) };
        let game = game.map_err(|cause| BatchError::Deal { row: 0, cause })?;
        check_length(ids.len(), scores.len().div_ceil(seats).saturating_mul(self.cards()))?;
        check_length(shares.len(), scores.len().next_multiple_of(seats))?;
        check_length(scores.len(), shares.len())?;
        if game.is_hi_lo() {
            check_length(lows.len(), scores.len())?;
        }
        let done = VectorLevel::current().score_seats(Seating { game, ..self }, ids, scores, lows);
        if let Some(row) = ids.chunks(self.cards()).nth(done) {
            let (holes, board) = row.split_at(seats * hole);
            let holes: Result<Vec<_>, _> = holes.chunks(hole).map(Hand::from_ids).collect();
            let showdown = || game.showdown(&holes?, Hand::from_ids(board)?);
            scores[done * seats..].fill(Score::default());
            showdown().map_err(|cause| BatchError::Deal { row: done, cause })?;
        }
        for (row, (scores, shares)) in scores.chunks(seats).zip(shares.chunks_mut(seats)).enumerate() {
            let lows = game.is_hi_lo().then(|| lows[row * seats..][..seats].iter().copied());
            let showdown = Showdown::of_scores(scores.iter().copied(), lows);
            shares.iter_mut().zip(showdown.shares()).for_each(|(place, share)| *place = share);
        }
        Ok(())
    }
}

impl VectorLevel {
    /// Scores every seat of each row, stopping at the first row that is not a valid deal, and returns the
    /// number of rows scored.
    pub fn score_seats(
        self,
        seating: Seating,
        ids: &[u8],
        scores: &mut [Score],
        lows: &mut [Score],
    ) -> usize {
        let (Seating { game, seats, hole, board }, width) = (seating, seating.cards());
        let deck = game.rules().deck();
        if !game.allows(hole, board) || width > deck.size() {
            return 0;
        }
        let (mut columns, mut showdowns, mut done) =
            (vec![Column::default(); width], Showdowns::default(), 0);
        while let rows @ 1.. = decode_ids(self, deck, Distinct::All, &ids[done * width..], &mut columns) {
            showdowns.score(&Batch { seating, columns: &columns, rows, level: self, upcoming: &[] });
            for seat in 0..seats {
                for (all, own) in
                    [(&mut *scores, showdowns.scores(seat)), (&mut *lows, showdowns.low_scores(seat))]
                {
                    let rows = all.chunks_exact_mut(seats).skip(done);
                    rows.zip(own).for_each(|(row, &score)| row[seat] = score);
                }
            }
            done += rows;
        }
        done
    }

    /// Runs [`Rules::score_all_masks`] at this SIMD level.
    pub fn score_masks(self, rules: Rules, masks: &[u64], scores: &mut [Score]) -> Result<(), BatchError> {
        check_length(masks.len(), scores.len())?;
        let done = score::masks(self, rules, bytemuck::cast_slice(masks), scores);
        finish(done, scores, |row| rules.score(Hand::from_mask(masks[row])?))
    }

    /// Runs [`Rules::score_all_ids`] at this SIMD level, or [`Rules::score_all_omaha_ids`] if `board` is given.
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
        let game = if board.is_some() { Game::OMAHA } else { Game::OWN_CARDS }.ranked_by(rules);
        let mut done = if game.choice() == Choice::Strongest {
            score::id_rows(self, rules, ids, width, scores)
        } else {
            0
        };
        let seating = Seating { game, seats: 1, hole, board: board.unwrap_or(0) };
        done += self.score_seats(seating, &ids[done * width..], &mut scores[done..], &mut []);
        finish(done, scores, |row| match ids[row * width..][..width].split_at(hole) {
            (cards, _) if board.is_none() => rules.score_ids(cards),
            (hole, board) => rules.score_omaha(Hand::from_ids(hole)?, Hand::from_ids(board)?),
        })
    }

    /// Runs [`Rules::score_all_omaha`] at this SIMD level.
    pub fn score_omaha(
        self,
        rules: Rules,
        holes: &[Hand],
        boards: &[Hand],
        scores: &mut [Score],
    ) -> Result<(), BatchError> {
        check_length(holes.len(), scores.len())?;
        check_length(boards.len(), scores.len())?;
        let holdings = holes.iter().zip(boards).map(|(&hole, &board)| [hole, board]);
        let done = score::holdings(self, Game::OMAHA.ranked_by(rules), holdings, scores);
        finish(done, scores, |row| rules.score_omaha(holes[row], boards[row]))
    }
}

fn check_length(found: usize, expected: usize) -> Result<(), BatchError> {
    if found == expected { Ok(()) } else { Err(BatchError::Length { expected, found }) }
}

/// Scores the rows from `done` on, one at a time. The kernels stop at an invalid row without reporting why,
/// so this is where the error comes from.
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
