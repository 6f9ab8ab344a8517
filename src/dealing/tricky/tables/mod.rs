//! Tricky deals for any game. One seat, the hero, forms a motif (an error-prone pattern of cards) with the
//! board. A fault in scoring it changes the winner only if another hand is close, so a rival is picked from
//! many candidates by how it compares with the hero.

mod aim;
mod motif;
mod pack;

use std::ops::Range;

use aim::{Aim, Miss};
use croupier_core::cards::{Card, Hand};
use croupier_core::game::Seating;
use croupier_core::kernels::Column;
use croupier_core::random::{Draws, Purpose, Words};
use croupier_core::ranking::Score;
use itertools::Itertools;
use motif::{HIGH, LOW, Motif};
use pack::{ANY, CardMask, RemainingCards, of_suit};

/// The number of candidate hands for a rival. The best then gets twice as many tries to improve by changing one card.
const RIVALS: usize = 16;
const BYSTANDERS: usize = 4;
/// The maximum number of times that a motif is dealt, since on most boards no rival can meet the aim.
const HEROES: usize = 6;

#[derive(Clone, Debug)]
pub struct TrickyTables {
    /// The seating, whose game must be a specific one and not a guessed one.
    pub seating: Seating,
    pub seed: u64,
}

impl TrickyTables {
    /// Fills `rows` with deal `first` and the deals after it.
    pub fn fill(&self, first: u64, rows: Range<usize>, columns: &mut [Column]) {
        for (row, number) in rows.zip(first..=u64::MAX) {
            columns.iter_mut().zip(self.deal(number)).for_each(|(column, card)| column[row] = card.id());
        }
    }

    fn deal(&self, number: u64) -> Vec<Card> {
        // With one seat, the hero and its rival are written as two consecutive deals.
        let lines = if self.seating.seats == 1 { 2 } else { 1 };
        let (seating, turn) = (self.seating, number / lines);
        let (deck, draws) = (seating.game.rules().deck(), Draws::new(self.seed, Purpose::TrickyTable, turn));
        let mut table = TrickyTable::new(seating, RemainingCards::new(deck, draws), turn);
        let hero = table.score(&table.hero);
        let aim = Aim::choose(&mut table.pack, hero);
        let mut rival = table.rival(aim);
        for _ in 1..HEROES {
            if matches!(rival.1, [0, 0, 0, _]) {
                break;
            }
            table = TrickyTable::new(seating, RemainingCards::new(deck, table.pack.draws), turn);
            rival = table.rival(aim);
        }
        let mut seats = vec![table.hero.clone(), rival.0];
        while seats.len() < self.seating.seats {
            seats.push(if table.pack.one_in(2 * self.seating.seats) {
                table.rival(Aim::Tie).0
            } else {
                table.bystander()
            });
        }
        let TrickyTable { mut pack, mut board, .. } = table;
        pack.draws.shuffle(&mut seats);
        seats.iter_mut().chain([&mut board]).for_each(|cards| pack.draws.shuffle(cards));
        seats
            .into_iter()
            .skip((number % lines) as usize)
            .take(self.seating.seats)
            .flatten()
            .chain(board)
            .collect()
    }
}

/// One deal under construction.
struct TrickyTable {
    seating: Seating,
    pack: RemainingCards,
    motifs: &'static [Motif],
    /// The preferred cards for the positions that the motif does not fill.
    filler: CardMask,
    /// Whether the low hands of a hi-lo game should be close, rather than the high hands.
    is_for_low: bool,
    hero: Vec<Card>,
    board: Vec<Card>,
}

impl TrickyTable {
    fn new(
        seating @ Seating { game, hole, board, .. }: Seating,
        mut pack: RemainingCards,
        number: u64,
    ) -> TrickyTable {
        let has_lows = game.is_hi_lo() || game.rules().is_lowball();
        // The lengths of the motif lists are prime, so the test for multiples of 3 excludes no motif.
        let is_low = has_lows && number.is_multiple_of(3);
        let motifs = if is_low { LOW } else { HIGH };
        let mut cards = motifs[(number % motifs.len() as u64) as usize].take(&mut pack, hole + board);

        // One time in three, the hero holds a card of each of the motif's two main ranks. Otherwise the hero
        // holds any number of the motif's cards, which in Omaha may only seem to play.
        let (fewest, most) = (cards.len().saturating_sub(board), hole.min(cards.len()));
        let telling = cards.iter().map(|card| card.rank()).dedup().take(2).collect_vec();
        pack.draws.shuffle(&mut cards);
        let mut held = fewest + pack.below(most - fewest + 1);
        if pack.one_in(3) {
            for (place, rank) in telling.into_iter().enumerate() {
                let found = cards.iter().position(|card| card.rank() == rank).unwrap_or(place);
                cards.swap(place, found);
            }
            held = fewest.max(2);
        }
        let mut shared = cards.split_off(held);
        let filler = if has_lows && pack.one_in(2) { pack.lowest(9) } else { ANY };
        cards.resize_with(hole, || pack.take(&[filler]));
        shared.resize_with(board, || pack.take(&[filler]));
        TrickyTable {
            seating,
            pack,
            motifs,
            filler,
            is_for_low: is_low && game.is_hi_lo(),
            hero: cards,
            board: shared,
        }
    }

    fn rival(&mut self, aim: Aim) -> (Vec<Card>, Miss) {
        let (hero, ranks) =
            (self.score(&self.hero), Vec::from_iter(self.hero.iter().map(|card| card.rank())));
        self.pick(RIVALS, TrickyTable::candidate, |hole, rival| {
            aim.miss(hero, rival, hole.iter().filter(|card| ranks.contains(&card.rank())).count() as u32)
        })
    }

    /// Deals a weak hand, which leaves the pot to the hero and its rival.
    fn bystander(&mut self) -> Vec<Card> {
        self.pick(BYSTANDERS, |table| table.filled(Vec::new()), |_, score| [score.into(), 0, 0, 0]).0
    }

    /// Deals the hand with the smallest `miss` that the search finds.
    fn pick(
        &mut self,
        tries: usize,
        make: fn(&mut TrickyTable) -> Vec<Card>,
        miss: impl Fn(&[Card], Score) -> Miss,
    ) -> (Vec<Card>, Miss) {
        let (all, mut best, mut least) = (self.pack.left, (Vec::new(), 0), [u32::MAX; 4]);
        for turn in 0..3 * tries {
            self.pack.left = if turn < tries { all } else { best.1 };
            let hole = if turn < tries { make(self) } else { self.changed(best.0.clone()) };
            let missed = miss(&hole, self.score(&hole));
            if missed <= least {
                (best, least) = ((hole, self.pack.left), missed);
            }
        }
        self.pack.left = best.1;
        (best.0, least)
    }

    fn changed(&mut self, mut hole: Vec<Card>) -> Vec<Card> {
        let place = self.pack.below(hole.len());
        self.pack.left |= 1 << hole[place].id();
        hole[place] = fitting(&mut self.pack, &[&self.hero[..], &self.board, &hole[place..=place]].concat());
        hole
    }

    fn score(&self, hole: &[Card]) -> Score {
        let [hole, board] = [hole, &self.board].map(|cards| Hand::from_iter(cards.iter().copied()));
        let game = self.seating.game;
        if self.is_for_low { game.low_valid(hole, board) } else { game.score_valid(hole, board) }
    }

    fn candidate(&mut self) -> Vec<Card> {
        let TrickyTable { pack, hero, board, .. } = self;
        let cards = match pack.below(8) {
            0..4 => echo(pack, hero, board.len() <= 1),
            4..7 if board.len() > 1 => hero.iter().map(|_| fitting(pack, board)).collect(),
            4..7 => pack.one_of(self.motifs).take(pack, hero.len()),
            _ => Vec::new(),
        };
        self.filled(cards)
    }

    fn filled(&mut self, mut hole: Vec<Card>) -> Vec<Card> {
        hole.resize_with(self.seating.hole, || self.pack.take(&[self.filler]));
        hole
    }
}

/// Deals a copy of the hero's hand in which some ranks may be shifted. The suits are rotated, or kept so that
/// both hands can share a flush.
fn echo(pack: &mut RemainingCards, hero: &[Card], must_rename: bool) -> Vec<Card> {
    let renaming = if must_rename || pack.one_in(2) { 1 + pack.below(3) } else { 0 };
    let (ranks, moved) = (pack.ranks(), pack.below(3));
    let all_by = pack.one_of(&[0, 0, 0, 0, 1, ranks - 1]);
    let mut hero = hero.to_vec();
    pack.draws.shuffle(&mut hero);
    let echoed = hero.iter().enumerate().map(|(at, &card)| {
        let anywhere = pack.below(ranks);
        let step = if at < moved { pack.one_of(&[1, ranks - 1, anywhere]) } else { 0 };
        let rank = pack.of_rank(pack.rank_of(card) + all_by + step);
        pack.take(&[rank, of_suit(card.suit() as usize + renaming)])
    });
    echoed.collect()
}

/// Deals a card that usually has the rank or suit of one of `cards`, or a nearby rank.
fn fitting(pack: &mut RemainingCards, cards: &[Card]) -> Card {
    let (card, step) = (pack.one_of(cards), pack.ranks() - 2 + pack.below(5));
    let (rank, suit) = (pack.rank_of(card), of_suit(card.suit() as usize));
    let (same, near) = (pack.of_rank(rank), pack.of_rank(rank + step));
    let wish = pack.one_of(&[same, same, near, suit, near & suit, ANY, ANY]);
    pack.take(&[wish])
}
