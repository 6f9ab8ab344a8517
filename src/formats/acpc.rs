//! Dealer logs of the Annual Computer Poker Competition: `STATE:number:betting:cards:payoffs:names`.

use itertools::Itertools;

use super::lines::LineCards;
use super::{Fault, Reading, Shape};
use crate::cards::{Card, Hand};
use crate::game::sizes::{BOARD, SEATS};
use crate::game::{Game, GameError, Showdown};
use crate::quote::excerpt;
use crate::ranking::Score;

pub fn is_state(line: &[u8]) -> bool {
    line.starts_with(b"STATE:")
}

pub fn is_score(line: &[u8]) -> bool {
    line.starts_with(b"SCORE:")
}

/// One seat of a logged hand.
#[derive(Clone, Copy, Debug, Default)]
pub struct LoggedSeat {
    /// Empty if the log hides it.
    pub hole: Hand,
    pub folded: bool,
    pub payoff: f64,
}

/// A finished hand.
#[derive(Clone, Default)]
pub struct LoggedHand {
    pub seats: Vec<LoggedSeat>,
    pub board: Hand,
    /// How many of the line's cards are hole cards.
    pub hole_cards: usize,
}

fn fault(problem: &'static str, text: &[u8]) -> Fault {
    Fault::Log { problem, text: excerpt(text) }
}

impl LoggedHand {
    /// Whether two seats or more were still in at the end.
    pub fn is_showdown(&self) -> bool {
        self.seats.iter().filter(|seat| !seat.folded).count() > 1
    }

    /// That of the first seat whose cards are shown.
    pub fn game(&self, asked: Game) -> Option<Game> {
        self.seats.iter().find_map(|seat| asked.fitted(seat.hole.len(), BOARD.most).ok())
    }

    /// A seat that folded cannot win, and the last one left wins unseen.
    pub fn showdown(&self, game: Game) -> Showdown {
        if !self.is_showdown() {
            let last = self.seats.iter().position(|seat| !seat.folded);
            return Showdown::uncontested(self.seats.len(), last.unwrap_or_default(), game.is_hi_lo());
        }
        let each = |score: fn(Game, Hand, Hand) -> Score| {
            self.seats.iter().map(move |seat| match game.fitted(seat.hole.len(), self.board.len()) {
                Ok(game) if !seat.folded => score(game, seat.hole, self.board),
                _ => Score::default(),
            })
        };
        Showdown::of_scores(each(Game::score_valid), game.is_hi_lo().then(|| each(Game::low_valid)))
    }

    pub fn all_cards(&self) -> Hand {
        self.seats.iter().fold(self.board, |cards, seat| cards | seat.hole)
    }

    /// The seats and the board, as in `As Ah | folded`.
    pub fn cards(&self) -> String {
        let hole = |seat: &LoggedSeat| if seat.folded { "folded".to_owned() } else { seat.hole.to_string() };
        let holes = self.seats.iter().map(hole).join(" | ");
        if self.board.is_empty() { holes } else { format!("{holes} / {}", self.board) }
    }

    /// Reads a `STATE:` line, and leaves its cards in `found`.
    pub(super) fn read(
        &mut self,
        line: &[u8],
        reading: &Reading,
        found: &mut LineCards,
    ) -> Result<(), Fault> {
        let mut fields = line.splitn(6, |&byte| byte == b':').skip(2);
        let (Some(betting), Some(cards), Some(payoffs)) = (fields.next(), fields.next(), fields.next())
        else {
            return Err(fault("expected STATE:number:betting:cards:payoffs:names", line));
        };
        self.read_cards(cards, reading, found)?;
        self.replay(betting).map_err(|problem| fault(problem, betting))?;
        let mut amounts = payoffs.split(|&byte| byte == b'|').map(amount);
        for seat in &mut self.seats {
            seat.payoff =
                amounts.next().flatten().ok_or_else(|| fault("expected a payoff for each seat", payoffs))?;
        }
        if amounts.next().is_some() {
            return Err(fault("there are more payoffs than seats", payoffs));
        }
        let is_hidden = |seat: &LoggedSeat| !seat.folded && seat.hole.is_empty();
        if self.is_showdown() && (self.board.len() != BOARD.most || self.seats.iter().any(is_hidden)) {
            return Err(fault(
                "a showdown needs five board cards and the cards of every seat still in",
                cards,
            ));
        }
        Ok(())
    }

    fn read_cards(&mut self, cards: &[u8], reading: &Reading, found: &mut LineCards) -> Result<(), Fault> {
        let hand = |ids: &[u8]| ids.iter().map(|&id| Card::from_valid_id(id)).collect::<Hand>();
        let (holes, board) = cards.split_at(memchr::memchr(b'/', cards).unwrap_or(cards.len()));
        let mut seat_ends = 0;
        self.seats.clear();
        for hole in holes.split(|&byte| byte == b'|') {
            let first = found.ids().len();
            found.read(hole, 0..hole.len())?;
            if found.ids().len() > first {
                reading.game.fitted(found.ids().len() - first, BOARD.most).map_err(Fault::Sizes)?;
            }
            seat_ends |= 1 << found.ids().len();
            self.seats.push(LoggedSeat { hole: hand(&found.ids()[first..]), ..LoggedSeat::default() });
        }
        if !SEATS.allows(self.seats.len()) {
            return Err(fault("a hand has 2 to 10 seats", cards));
        }
        self.hole_cards = found.ids().len();
        found.read(board, 0..board.len())?;
        if found.bars != 0 {
            return Err(fault("expected the seats' cards parted by |, and then the board's by /", cards));
        }
        let board = &found.ids()[self.hole_cards..];
        if !board.is_empty() && !BOARD.allows(board.len()) {
            return Err(Fault::Sizes(GameError::BoardSize(board.len())));
        }
        self.board = hand(board);
        Shape::new(seat_ends, found.ids().len()).check(
            found.ids(),
            reading.rules().deck(),
            reading.multi_deck,
        )
    }

    /// Finds who folded. Stacks are taken to be equal, as they are in the competition, so that
    /// nobody is passed over for being all in.
    fn replay(&mut self, betting: &[u8]) -> Result<(), &'static str> {
        let seats = self.seats.len();
        let mut still_in: u32 = (1 << seats) - 1;
        let mut turn = if seats == 2 { 1 } else { 2 };
        let mut last = b'/';
        for &action in betting {
            match action {
                b'/' => turn = 0,
                b'0'..=b'9' if last != b'/' && last != b'f' => {}
                b'c' | b'k' | b'r' | b'b' | b'f' if still_in & (still_in - 1) == 0 => {
                    return Err("the betting goes on after all but one have folded");
                }
                b'c' | b'k' | b'r' | b'b' | b'f' => {
                    let later = still_in >> turn << turn;
                    let seat = if later == 0 { still_in } else { later }.trailing_zeros();
                    if action == b'f' {
                        still_in ^= 1 << seat;
                        self.seats[seat as usize].folded = true;
                    }
                    turn = seat + 1;
                }
                _ => return Err("expected betting made of c, r, f, amounts and /"),
            }
            last = action;
        }
        Ok(())
    }
}

fn amount(text: &[u8]) -> Option<f64> {
    str::from_utf8(text).ok()?.trim().parse().ok().filter(|amount: &f64| amount.is_finite())
}
