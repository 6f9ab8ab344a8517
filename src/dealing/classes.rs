//! Generates deals that cover every class of hand, so that a check misses none, however rare.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use croupier_core::cards::{Card, Hand, Rank, Suit};
use croupier_core::game::{Choice, Game, Seating};
use croupier_core::random::{Draws, Purpose, Words};
use croupier_core::ranking::Score;
use itertools::Itertools;

/// An opponent's hand is the closest in score among this many random hands and, for the second seat, as many
/// hands that aim at the adjacent class.
const CANDIDATES: usize = 24;

/// Returns rows of card ids in which the first seat holds each class that the game allows. With two or more
/// seats, each class has two rows: one against a slightly worse hand, and one against a slightly better hand.
pub fn rows(seating: Seating, seed: u64) -> Vec<u8> {
    let mut maker = ClassDealBuilder { seating, draws: Draws::new(seed, Purpose::Classes, 0) };
    let mut rows = Vec::new();
    let classes = one_of_each_class(seating.game);
    for (&score, &five) in &classes {
        let Some([hole, board]) = maker.seat_that_plays(five, score) else { continue };
        let worse = classes.range(..score).next_back().map(|(_, &five)| five);
        rows.push(maker.row([hole, board], score, false, worse));
        if seating.seats > 1 {
            let better = classes.range(score..).nth(1).map(|(_, &five)| five);
            rows.push(maker.row([hole, board], score, true, better));
        }
    }
    // If the rows were sorted, a program could pass just by numbering the lines.
    maker.draws.shuffle(&mut rows);
    rows.concat()
}

fn one_of_each_class(game: Game) -> BTreeMap<Score, Hand> {
    let ranks = game.rules().deck().ids().step_by(4).combinations_with_replacement(5);
    // Each choice of ranks is tried once in a single suit, and once with rotating suits.
    let hands = ranks.cartesian_product([0, 1]).map(|(ranks, turn)| {
        Hand::from_iter(ranks.iter().zip(0..).map(|(id, place)| Card::from_valid_id(id + turn * place % 4)))
    });
    hands
        .filter(|five| five.len() == 5)
        .flat_map(|five| Some((game.rules().score(five).ok()?, five)))
        .collect()
}

struct ClassDealBuilder {
    seating: Seating,
    draws: Draws,
}

impl ClassDealBuilder {
    fn shuffled(&mut self, cards: Hand) -> Vec<Card> {
        let mut cards = cards.iter().collect_vec();
        self.draws.shuffle(&mut cards);
        cards
    }

    /// Returns hole cards and a board whose best hand is `five`, with its suits permuted at random. Returns
    /// `None` if the extra cards always improve the hand.
    fn seat_that_plays(&mut self, five: Hand, score: Score) -> Option<[Hand; 2]> {
        let Seating { game, hole, .. } = self.seating;
        let (mut suits, mut ranks) = (Suit::ALL, Rank::ALL);
        self.draws.shuffle(&mut suits);
        self.draws.shuffle(&mut ranks);
        let five = self
            .shuffled(five.iter().map(|card| Card::new(card.rank(), suits[card.suit() as usize])).collect());
        let all = Hand::from_iter(five.iter().copied());
        if game.choice() == Choice::TwoAndThree {
            let mut holes = five.into_iter().array_combinations::<2>().map(Hand::from_iter);
            return holes.find_map(|two| {
                self.filled([two, all - two], [hole, self.seating.board], score, [&ranks; 2])
            });
        }
        let [cards, _] =
            self.filled([all, Hand::EMPTY], [hole + self.seating.board, 0], score, [&ranks; 2])?;
        let own = self.shuffled(cards).into_iter().take(hole).collect();
        Some([own, cards - own])
    }

    /// Fills the board and then the hole cards to their `sizes`, from the `ranks` left for each, without
    /// changing the score. A card can only improve a hand, so the search backtracks as soon as one does.
    fn filled(
        &self,
        parts: [Hand; 2],
        sizes: [usize; 2],
        score: Score,
        ranks: [&[Rank]; 2],
    ) -> Option<[Hand; 2]> {
        let Some(part) = (0..2).rfind(|&part| parts[part].len() < sizes[part]) else { return Some(parts) };
        let (game, used) = (self.seating.game, parts[0] | parts[1]);
        // The suits that are least used come first, since they are the furthest from a flush.
        let suits = Suit::ALL
            .into_iter()
            .sorted_by_key(|&suit| used.suits()[suit as usize].count_ones())
            .collect_vec();
        ranks[part].iter().enumerate().find_map(|(place, &rank)| {
            let cards = suits.iter().map(|&suit| Hand::from(Card::new(rank, suit)));
            let mut longer = cards
                .filter(|&card| (card & used).is_empty() && game.rules().deck().holds(card))
                .map(|card| {
                    let mut parts = parts;
                    parts[part] = parts[part] | card;
                    parts
                });
            let mut later = ranks;
            later[part] = &ranks[part][place..];
            self.filled(
                longer.find(|&[hole, board]| game.score_valid(hole, board) == score)?,
                sizes,
                score,
                later,
            )
        })
    }

    /// Builds one deal. The second seat gets the closest hand found above the first seat's if `is_beaten`, and
    /// below it otherwise. The other seats get worse hands if possible. `next` is a hand of the class that is
    /// adjacent to the first seat's on the wanted side.
    fn row(
        &mut self,
        [hole, board]: [Hand; 2],
        score: Score,
        is_beaten: bool,
        next: Option<Hand>,
    ) -> Vec<u8> {
        let Seating { game, seats, hole: size, .. } = self.seating;
        let (mut parts, mut left) = (vec![hole], game.rules().deck().cards() - hole - board);
        for seat in 1..seats {
            let wanted = if is_beaten && seat == 1 { Ordering::Greater } else { Ordering::Less };
            let distance = |rival: &Hand| {
                let theirs = game.score_valid(*rival, board);
                (theirs.cmp(&score) != wanted, u32::from(theirs).abs_diff(score.into()))
            };
            let mut candidates = Vec::new();
            for _ in 0..CANDIDATES {
                let cards = self.shuffled(left);
                let aimed = next.filter(|_| seat == 1).map(|five| like(five, board, &cards, size));
                candidates.extend(aimed.into_iter().chain([cards.into_iter().take(size).collect()]));
            }
            let rival = candidates.into_iter().min_by_key(distance).unwrap_or_default();
            parts.push(rival);
            left = left - rival;
        }
        parts.into_iter().chain([board]).flat_map(|cards| self.shuffled(cards)).map(Card::id).collect()
    }
}

/// Picks `size` hole cards from the front of `deck`, preferring the ranks of `five` that the board lacks.
fn like(five: Hand, board: Hand, deck: &[Card], size: usize) -> Hand {
    let is_flush = five.iter().map(Card::suit).all_equal();
    let (mut hole, mut unused) = (Hand::EMPTY, board);
    for wanted in five {
        let fits = |card: &Card| card.rank() == wanted.rank() && (!is_flush || card.suit() == deck[0].suit());
        match unused.iter().find(fits) {
            Some(card) => unused = unused - card.into(),
            None => {
                hole = hole
                    | deck
                        .iter()
                        .copied()
                        .filter(fits)
                        .find(|&card| !hole.contains(card))
                        .into_iter()
                        .collect()
            }
        }
    }
    hole.iter().chain(deck.iter().copied().filter(|&card| !hole.contains(card))).take(size).collect()
}
