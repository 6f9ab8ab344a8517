//! One line, for a caller that has no file.

use serde::Serialize;

use super::lines::{Line, LineReader, is_like_cards};
use super::tables::Dialect;
use super::{Fault, Reading, Wanted};
use crate::cards::{Card, CardError, Hand};
use crate::game::{Game, Showdown};
use crate::input::lines::check_length;
use crate::ranking::{Rules, Score};

/// Why a line is no [`Deal`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LineError(String);

/// Seats and a board, read from one line. Their sizes say which [`Game`] it is.
///
/// ```
/// use croupier::{Deal, Rules};
///
/// let deal = Deal::parse("AhKs | 7d2c / Jc9s2h5dQh", Rules::Standard, false)?;
/// assert!(deal.showdown().shares().eq([0.0, 1.0]));
/// # Ok::<(), croupier::LineError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Deal {
    rules: Rules,
    seats: Vec<Hand>,
    board: Hand,
}

impl Deal {
    /// Seats parted by `|`, and perhaps `/` and a board. With `multi_deck`, a card may be in two seats.
    pub fn parse(line: impl AsRef<[u8]>, rules: Rules, multi_deck: bool) -> Result<Deal, LineError> {
        Deal::read(line.as_ref(), Wanted::Seats, &Reading { multi_deck, ..Reading::new(rules) })
    }

    /// Just one seat: five to seven cards, or `HOLE / BOARD`.
    pub fn parse_hand(line: impl AsRef<[u8]>, rules: Rules) -> Result<Deal, LineError> {
        Deal::read(line.as_ref(), Wanted::OneHand, &Reading::new(rules))
    }

    /// Whether the text was meant as cards, even if it has typos.
    pub fn resembles(text: &str) -> bool {
        is_like_cards(text)
    }

    /// Each seat's own cards.
    pub fn seats(&self) -> &[Hand] {
        &self.seats
    }

    /// The cards that they share.
    pub fn board(&self) -> Hand {
        self.board
    }

    /// Each seat's score.
    pub fn scores(&self) -> impl Iterator<Item = Score> {
        self.seats.iter().map(|&hole| {
            let game = Game::guess(hole.len(), self.board.len())
                .expect("the sizes were checked when they were read");
            game.under(self.rules).score_valid(hole, self.board)
        })
    }

    /// How it comes out.
    pub fn showdown(&self) -> Showdown {
        Showdown::of_scores(self.scores())
    }

    fn read(line: &[u8], wanted: Wanted, reading: &Reading) -> Result<Deal, LineError> {
        let mut reader = LineReader::default();
        let read = check_length(line)
            .map_err(Fault::from)
            .and_then(|()| reader.read(line, wanted, reading, &Dialect::default()));
        let shape = match read {
            Ok(Line::Cards(shape)) => shape,
            Ok(Line::PassedOver) => return Err(LineError(CardError::HandSize(0).to_string())),
            Ok(Line::Logged) => {
                return Err(LineError("a hand of a log is read only from its file".to_owned()));
            }
            Err(Fault::OtherColumn(error)) => return Err(LineError(error.to_string())),
            Err(fault) => return Err(LineError(fault.worded(reading).to_string())),
        };
        let hand = |cards: std::ops::Range<usize>| {
            reader.found.ids()[cards].iter().map(|&id| Card::from_valid_id(id)).collect()
        };
        Ok(Deal {
            rules: reading.rules,
            seats: shape.seats().map(hand).collect(),
            board: hand(shape.board()),
        })
    }
}
