use std::ops::Range;

use croupier_core::kernels::score::{self, Holding, Scores};
use croupier_core::kernels::{Column, ROWS};
use croupier_core::ranking::{Category, CategoryCounts};

use super::Each;
use super::spot::Spot;
use super::tally::{Take, Tally};
use crate::ranges::holdem::holes;

/// A batch of deals, and how they come out.
pub struct Showdowns<'a> {
    spot: &'a Spot,
    pub columns: Vec<Column>,
    /// The columns of each seat.
    holes: Vec<Vec<usize>>,
    board: Range<usize>,
    pub scores: Vec<Scores>,
    /// Empty unless it is hi-lo.
    lows: Vec<Scores>,
    /// For each row, a bit for each winner: of the high, and of the low.
    winners: [[u32; ROWS]; 2],
}

impl<'a> Showdowns<'a> {
    pub fn new(spot: &'a Spot, cards: usize, holes: Vec<Vec<usize>>, board: Range<usize>) -> Showdowns<'a> {
        Showdowns {
            spot,
            columns: vec![Column::default(); cards],
            scores: vec![Scores::default(); holes.len()],
            lows: vec![Scores::default(); if spot.game.is_hi_lo() { holes.len() } else { 0 }],
            holes,
            board,
            winners: [[0; ROWS]; 2],
        }
    }

    /// Hands `add` each row's outcome, as a place in a [`Tally`], and the columns: in hi-lo, once for each seat.
    /// Rows may hold a card twice, to stand for a kind of deal or to be ignored.
    #[inline]
    pub fn play(&mut self, rows: usize, mut add: impl FnMut(&[u32], &[Column])) {
        let &Spot { game, level, .. } = self.spot;
        for (seat, hole) in self.holes.iter().enumerate() {
            let holding = Holding::new(game, &self.columns, hole.iter().copied(), self.board.clone());
            holding.score(level, rows, &mut self.scores[seat]);
            if let Some(lows) = self.lows.get_mut(seat) {
                holding.score_low(level, rows, lows);
            }
        }
        let [high, low] = self.winners.each_mut().map(|winners| &mut winners[..rows]);
        level.accelerate(
            #[inline(always)]
            || {
                score::find_winners(&self.scores, high);
                if !game.is_hi_lo() {
                    return add(high, &self.columns);
                }
                score::find_winners(&self.lows, low);
                let mut places = [0; ROWS];
                for seat in 0..self.lows.len() {
                    for ((place, &high), &low) in places.iter_mut().zip(&*high).zip(&*low) {
                        *place = (seat * Take::KINDS) as u32 + u32::from(Take::of(seat, high, low));
                    }
                    add(&places[..rows], &self.columns);
                }
            },
        );
    }
}

/// Showdowns that each count once, up to some millions of them.
pub struct Counter<'a> {
    pub showdowns: Showdowns<'a>,
    outcomes: Vec<u32>,
    categories: Vec<CategoryCounts>,
    /// Until the end, it has only its parts.
    tally: Tally,
}

impl<'a> Counter<'a> {
    pub fn new(showdowns: Showdowns<'a>) -> Counter<'a> {
        let tally = Tally::new(showdowns.spot);
        let categories = vec![CategoryCounts::default(); showdowns.holes.len()];
        Counter { showdowns, outcomes: vec![0; tally.outcomes.len()], categories, tally }
    }

    pub fn count(&mut self, rows: usize) {
        let Counter { showdowns, outcomes, tally, .. } = self;
        let (&Spot { game, level, each, to_draw, .. }, outcomes) = (showdowns.spot, &mut outcomes[..]);
        let (hole, drawn) =
            ([0, 1].map(|card| showdowns.holes[0][card]), showdowns.board.end - to_draw..showdowns.board.end);
        showdowns.play(rows, |places, columns| {
            places.iter().for_each(|&place| outcomes[place as usize] += 1);
            match each {
                None => {}
                Some(Each::Card) => {
                    tally.add_to_cards(&columns[drawn.clone()], places, std::iter::repeat(1.0))
                }
                Some(Each::Hand) => {
                    for ((&first, &second), &place) in
                        columns[hole[0]].iter().zip(&*columns[hole[1]]).zip(places)
                    {
                        tally.add_to_hand(holes::number_of_ids(first, second), [(place as usize, 1.0)]);
                    }
                }
            }
        });
        for (counts, scores) in self.categories.iter_mut().zip(&self.showdowns.scores) {
            score::count_categories(level, game.rules(), &scores.0[..rows], counts);
        }
    }

    pub fn tally(self) -> Tally {
        let categories =
            self.categories.iter().map(|counts| Category::ALL.map(|category| counts[category] as f64));
        let outcomes = self.outcomes.into_iter().map(f64::from).collect();
        Tally { outcomes, categories: categories.collect(), ..self.tally }
    }
}
