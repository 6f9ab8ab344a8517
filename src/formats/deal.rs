//! Parses a single line into a deal, for callers that have no file.

use croupier_core::cards::{Card, CardError, Hand};
use croupier_core::game::{Game, Showdown};
use croupier_core::ranking::{Rules, Score};
use serde::Serialize;

use super::lines::{Line, LineCards, LineReader, is_like_cards};
use super::tables::Dialect;
use super::{Fault, Notation, Reading, Schema, Shape};
use crate::input::lines::check_length;

/// The reason that a line could not be parsed as a [`Deal`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LineError(String);

/// Seats and a board, parsed from one line. If only [`Rules`] are given, the numbers of cards decide the [`Game`].
///
/// ```
/// use croupier::{Deal, Rules};
///
/// let deal = Deal::parse("AhKs | 7d2c / Jc9s2h5dQh", Rules::Standard, false)?;
/// assert!(deal.showdown().shares().eq([0.0, 1.0]));
/// # Ok::<(), croupier::error::LineError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Deal {
    rules: Rules,
    #[serde(skip)]
    game: Game,
    seats: Vec<Hand>,
    board: Hand,
}

impl Deal {
    /// Parses seats separated by `|`, optionally followed by `/` and a board. With `multi_deck`, the same card
    /// may be in two seats.
    pub fn parse(line: impl AsRef<[u8]>, game: impl Into<Game>, multi_deck: bool) -> Result<Deal, LineError> {
        Deal::read(line.as_ref(), Schema::SHOWDOWN, &Reading { multi_deck, ..Reading::new(game) })
    }

    /// Parses a single seat, written as five to seven cards or as `HOLE / BOARD`.
    pub fn parse_hand(line: impl AsRef<[u8]>, game: impl Into<Game>) -> Result<Deal, LineError> {
        Deal::read(line.as_ref(), Schema::ONE_HAND, &Reading::new(game))
    }

    /// Parses the cards of a line in the order written, ignoring the separators between them.
    pub fn parse_cards(line: impl AsRef<[u8]>, notation: Notation) -> Result<Vec<Card>, LineError> {
        let (line, mut found) = (line.as_ref(), LineCards::default());
        found.clear(notation);
        let read = check_length(line).map_err(Fault::from).and_then(|()| found.read(line, 0..line.len()));
        read.map_err(|fault| {
            LineError(fault.worded(&Reading { notation, ..Reading::new(Game::GUESSED) }).to_string())
        })?;
        Ok(found.ids().iter().map(|&id| Card::from_valid_id(id)).collect())
    }

    /// Returns whether `text` looks like it was meant as cards, even if it has typos.
    pub fn resembles(text: &str) -> bool {
        is_like_cards(text)
    }

    /// Returns each seat's hole cards.
    pub fn seats(&self) -> &[Hand] {
        &self.seats
    }

    /// Returns the community cards.
    pub fn board(&self) -> Hand {
        self.board
    }

    /// Returns each seat's score.
    pub fn scores(&self) -> impl Iterator<Item = Score> {
        self.seats.iter().map(|&hole| {
            let game = self.game.fitted(hole.len(), self.board.len());
            game.expect("the sizes were checked when they were read").score_valid(hole, self.board)
        })
    }

    /// Returns the result of the showdown between the seats.
    pub fn showdown(&self) -> Showdown {
        let lows = self.seats.iter().map(|&hole| self.game.low_valid(hole, self.board));
        Showdown::of_scores(self.scores(), self.game.is_hi_lo().then_some(lows))
    }

    fn read(line: &[u8], schema: Schema, reading: &Reading) -> Result<Deal, LineError> {
        let mut reader = LineReader::default();
        let read = check_length(line)
            .map_err(Fault::from)
            .and_then(|()| reader.read(line, schema, reading, &Dialect::default()));
        let shape = match read {
            Ok(Line::Cards(shape)) => shape,
            Ok(Line::Skipped) | Err(Fault::EmptyRow) => {
                return Err(LineError(CardError::HandSize(0).to_string()));
            }
            Err(Fault::OtherColumn(error)) => return Err(LineError(error.to_string())),
            Err(Fault::Resembles(fault, _)) => return Err(LineError(fault.to_string())),
            Err(fault) => return Err(LineError(fault.worded(reading).to_string())),
        };
        Ok(Deal::of(reading.game, shape, reader.found.ids()))
    }

    /// Builds a deal from card ids that have already been validated.
    pub(crate) fn of(game: Game, shape: Shape, ids: &[u8]) -> Deal {
        let hand =
            |cards: std::ops::Range<usize>| ids[cards].iter().map(|&id| Card::from_valid_id(id)).collect();
        Deal {
            rules: game.rules(),
            game,
            seats: shape.seats().map(hand).collect(),
            board: hand(shape.board()),
        }
    }
}
