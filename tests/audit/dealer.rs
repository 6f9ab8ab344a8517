//! A plain dealer, who may cheat.

use croupier::{Audit, Auditor, Game, Hand, Rules, Score, Seating};
use fastrand::Rng;
use itertools::Itertools;

/// One deal: its row is the top of the deck.
pub struct Deck {
    pub table: Seating,
    pub ids: Vec<u8>,
    pub random: Rng,
}

impl Deck {
    pub fn new(table: Seating, seed: u64) -> Deck {
        Deck {
            table,
            ids: table.game.rules().deck().cards().iter().map(|card| card.id()).collect(),
            random: Rng::with_seed(seed),
        }
    }

    /// So many rows, of which `cheat` sees this share.
    pub fn rows(&mut self, deals: usize, share: f64, cheat: impl Fn(&mut Deck)) -> Vec<u8> {
        let mut rows = Vec::new();
        for _ in 0..deals {
            for at in 0..self.table.cards() {
                let other = self.random.usize(at..self.ids.len());
                self.ids.swap(at, other);
            }
            if self.random.f64() < share {
                cheat(self);
            }
            rows.extend(&self.ids[..self.table.cards()]);
        }
        rows
    }

    pub fn hole(&self, seat: usize) -> &[u8] {
        &self.ids[seat * self.table.hole..][..self.table.hole]
    }

    /// The position of a card of the board.
    pub fn board(&self, card: usize) -> usize {
        self.table.seats * self.table.hole + card
    }

    /// With so many cards of the board.
    pub fn score(&self, seat: usize, board: usize) -> Score {
        let [hole, board] = [self.hole(seat), &self.ids[self.board(0)..][..board]].map(Hand::from_ids);
        self.table.game.score(hole.unwrap(), board.unwrap()).unwrap()
    }

    pub fn leaders(&self, board: usize) -> Vec<usize> {
        (0..self.table.seats).max_set_by_key(|&seat| self.score(seat, board))
    }

    /// Swaps the cards at these positions for undealt ones until the deal suits, or leaves it be if none does.
    pub fn redeal(&mut self, positions: &[usize], suits: impl Fn(&Deck) -> bool) {
        let before = self.ids.clone();
        for _ in 0..200 {
            if suits(self) {
                return;
            }
            for &position in positions {
                let undealt = self.random.usize(self.table.cards()..self.ids.len());
                self.ids.swap(position, undealt);
            }
        }
        self.ids = before;
    }
}

pub fn table(game: Game, seats: usize) -> Seating {
    game.seating(seats, None).unwrap()
}

pub fn audit(table: Seating, rows: &[u8]) -> Audit {
    let mut auditor = Auditor::seated(table);
    auditor.add(rows).unwrap();
    auditor.report().unwrap()
}

pub fn fair_rows(table: Seating, seed: u64, deals: usize) -> Vec<u8> {
    Deck::new(table, seed).rows(deals, 0.0, |_| {})
}

pub fn audits(table: Seating, deals: usize, corpora: u64) -> impl Iterator<Item = Audit> {
    // Each table and size has seeds of its own, so that their false alarms are independent.
    let name = format!("{table:?} {deals}");
    let first_seed = name.bytes().fold(0u64, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into())) / 2;
    (0..corpora).map(move |corpus| audit(table, &fair_rows(table, first_seed + corpus, deals)))
}

pub fn tables() -> [Seating; 10] {
    let short_deck = Game::HOLDEM.under(Rules::ShortDeck).unwrap();
    let holdem = [2, 3, 6, 10].map(|seats| (Game::HOLDEM, seats));
    let others = [
        (short_deck, 6),
        (Game::OMAHA, 2),
        (Game::OMAHA_HI_LO, 6),
        (Game::STUD, 7),
        (Game::RAZZ, 3),
        (Game::DRAW, 5),
    ];
    holdem.into_iter().chain(others).map(|(game, seats)| table(game, seats)).collect_array().unwrap()
}
