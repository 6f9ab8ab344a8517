//! Dealer logs of the Annual Computer Poker Competition: `STATE:number:betting:cards:payoffs:names`.

use super::grammar::Spread;
use super::{Fault, Reading, Shape};
use crate::cards::text::excerpt;
use crate::cards::{Card, Hand};

const MOST_SEATS: usize = 10;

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
#[derive(Default)]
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

    /// Reads a `STATE:` line, and leaves its cards in `spread`.
    pub(super) fn read(&mut self, line: &[u8], reading: &Reading, spread: &mut Spread) -> Result<(), Fault> {
        let mut fields = line.splitn(6, |&byte| byte == b':').skip(2);
        let (Some(betting), Some(cards), Some(payoffs)) = (fields.next(), fields.next(), fields.next())
        else {
            return Err(fault("expected STATE:number:betting:cards:payoffs:names", line));
        };
        self.read_cards(cards, reading, spread)?;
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
        if self.is_showdown() && (self.board.len() != 5 || self.seats.iter().any(is_hidden)) {
            return Err(fault(
                "a showdown needs five board cards and the cards of every seat still in",
                cards,
            ));
        }
        Ok(())
    }

    fn read_cards(&mut self, cards: &[u8], reading: &Reading, spread: &mut Spread) -> Result<(), Fault> {
        let hand = |ids: &[u8]| ids.iter().map(|&id| Card::from_valid_id(id)).collect::<Hand>();
        let (holes, board) = cards.split_at(memchr::memchr(b'/', cards).unwrap_or(cards.len()));
        let mut seat_ends = 0;
        self.seats.clear();
        for hole in holes.split(|&byte| byte == b'|') {
            let first = spread.ids().len();
            spread.read(hole, 0..hole.len())?;
            if !matches!(spread.ids().len() - first, 0 | 2 | 4..=6) {
                return Err(Fault::HoleSize(spread.ids().len() - first));
            }
            seat_ends |= 1 << spread.ids().len();
            self.seats.push(LoggedSeat { hole: hand(&spread.ids()[first..]), ..LoggedSeat::default() });
        }
        if !(2..=MOST_SEATS).contains(&self.seats.len()) {
            return Err(fault("a hand has 2 to 10 seats", cards));
        }
        self.hole_cards = spread.ids().len();
        spread.read(board, 0..board.len())?;
        if spread.bars != 0 {
            return Err(fault("expected the seats' cards parted by |, and then the board's by /", cards));
        }
        let board = &spread.ids()[self.hole_cards..];
        if !matches!(board.len(), 0 | 3..=5) {
            return Err(Fault::BoardSize(board.len()));
        }
        self.board = hand(board);
        Shape::new(seat_ends, spread.ids().len()).check(
            spread.ids(),
            reading.rules.deck(),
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
