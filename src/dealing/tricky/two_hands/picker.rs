//! Picks ten cards for a recipe by rejection sampling.

use std::array::from_fn;

use croupier_core::cards::Deck;
use croupier_core::random::{Draws, Words};
use croupier_core::ranking::Category;
use itertools::Itertools;

use super::recipe::{Recipe, Sketch, groups};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Suits {
    Mixed,
    Alike,
    AlikeBut(usize),
}

/// A hand before its suits are drawn.
#[derive(Clone, Copy)]
struct PickPlan {
    ranks: [u8; 5],
    suits: Suits,
}

/// The ranks that break ties within a category, padded with zeros.
type Deciding = [u8; 5];

pub struct CardPicker {
    deck: Deck,
    ranks: u8,
    draws: Draws,
}

impl CardPicker {
    pub fn new(deck: Deck, draws: Draws) -> CardPicker {
        CardPicker { deck, ranks: deck.size() as u8 / 4, draws }
    }

    pub fn follow(mut self, recipe: Recipe) -> [[u8; 5]; 2] {
        loop {
            let Some(plans) = self.plans(recipe) else { continue };
            // Suits get many tries, so that ranks with few valid suit assignments are not underrepresented.
            if let Some(hands) = (0..20).find_map(|_| self.hands(plans)) {
                return hands;
            }
        }
    }

    fn plans(&mut self, recipe: Recipe) -> Option<[PickPlan; 2]> {
        match recipe {
            Recipe::Meet(first, second) => Some([self.sketch(first), self.sketch(second)]),
            Recipe::Undercut(first, second) => {
                let [first, second] = [first, second].map(|category| self.sketch(Sketch::Any(category)));
                (first.ranks[0] < second.ranks[0] && first.ranks.iter().max() < second.ranks.iter().max())
                    .then_some([first, second])
            }
            Recipe::Tie(category) => Some([self.sketch(Sketch::Any(category)); 2]),
            Recipe::Decide(category, place) => {
                let (first, mut second) = (self.deciding(category), self.deciding(category));
                second[..place].copy_from_slice(&first[..place]);
                second[place] = first[place].checked_sub(1)?;
                let is_contrary =
                    (place + 1..groups(category).len()).all(|later| first[later] < second[later]);
                Some([self.plan(category, first)?, self.plan(category, second).filter(|_| is_contrary)?])
            }
            Recipe::Neighbours(category, rank) => {
                let (mut first, mut second) = (self.deciding(category), self.deciding(category));
                (first[0], second[0]) = (rank, rank - 1);
                Some([self.plan(category, first)?, self.plan(category, second)?])
            }
        }
    }

    fn sketch(&mut self, sketch: Sketch) -> PickPlan {
        match sketch {
            Sketch::Any(category) => loop {
                let ranks = self.deciding(category);
                if let Some(plan) = self.plan(category, ranks) {
                    return plan;
                }
            },
            Sketch::Run { from, suited } => PickPlan {
                ranks: from_fn(|step| (from + step as u8) % self.ranks),
                suits: if suited { Suits::Alike } else { Suits::Mixed },
            },
            Sketch::AlmostFlush { odd } => {
                PickPlan { suits: Suits::AlikeBut(odd), ..self.sketch(Sketch::Any(Category::HighCard)) }
            }
            Sketch::AlmostStraight(steps) => {
                let lowest = self.draws.below(usize::from(self.ranks - steps[4])) as u8;
                PickPlan { ranks: steps.map(|step| lowest + step), suits: Suits::Mixed }
            }
        }
    }

    /// Draws distinct random ranks for the category's groups. Groups of equal size get their ranks in descending order.
    fn deciding(&mut self, category: Category) -> Deciding {
        let (mut ranks, mut left): (Deciding, [u8; 13]) = ([0; 5], from_fn(|rank| rank as u8));
        let mut start = 0;
        for equal in groups(category).chunk_by(usize::eq) {
            for place in start..start + equal.len() {
                left.swap(place, place + self.draws.below(usize::from(self.ranks) - place));
                ranks[place] = left[place];
            }
            ranks[start..start + equal.len()].sort_unstable_by(|a, b| b.cmp(a));
            start += equal.len();
        }
        ranks
    }

    /// Returns the plan for a hand with the `deciding` ranks, if they make `category` under every rule for the ace.
    fn plan(&self, category: Category, deciding: Deciding) -> Option<PickPlan> {
        let suits = if matches!(category, Category::Flush | Category::StraightFlush) {
            Suits::Alike
        } else {
            Suits::Mixed
        };
        let groups = groups(category);
        if groups.len() == 1 {
            return (deciding[0] >= 4)
                .then(|| PickPlan { ranks: from_fn(|step| deciding[0] - step as u8), suits });
        }
        let deciding = &deciding[..groups.len()];
        let is_ordered = (1..groups.len())
            .all(|place| groups[place - 1] > groups[place] || deciding[place - 1] > deciding[place]);
        let is_run = matches!(*deciding, [top, second, _, _, bottom] if top == bottom + 4 || (top, second) == (self.ranks - 1, 3));
        let ranks = deciding
            .iter()
            .zip(groups)
            .flat_map(|(&rank, &copies)| std::iter::repeat_n(rank, copies))
            .collect_array()?;
        (is_ordered && !is_run && are_distinct(deciding)).then_some(PickPlan { ranks, suits })
    }

    fn hands(&mut self, plans: [PickPlan; 2]) -> Option<[[u8; 5]; 2]> {
        let mut taken = 0;
        Some([self.hand(plans[0], &mut taken)?, self.hand(plans[1], &mut taken)?])
    }

    /// Shuffles the ranks, and gives each a suit in which it is not yet `taken`.
    fn hand(&mut self, PickPlan { mut ranks, suits }: PickPlan, taken: &mut u64) -> Option<[u8; 5]> {
        self.draws.shuffle(&mut ranks);
        let (main, mut ids) = (1 << self.draws.below(4), [0; 5]);
        for (place, (id, rank)) in ids.iter_mut().zip(ranks).enumerate() {
            let allowed = match suits {
                Suits::Mixed => 0b1111,
                Suits::AlikeBut(odd) if odd == place => 0b1111 ^ main,
                _ => main,
            };
            let clubs = self.deck.lowest_id() + 4 * rank;
            let free: u64 = allowed & !(*taken >> clubs);
            let choice = self.draws.below(free.count_ones().max(1) as usize);
            *id = clubs + (0..4).filter(|suit| free >> suit & 1 != 0).nth(choice)?;
            *taken |= 1 << *id;
        }
        (suits != Suits::Mixed || !ids.iter().map(|id| id % 4).all_equal()).then_some(ids)
    }
}

fn are_distinct(ranks: &[u8]) -> bool {
    ranks.iter().fold(0u16, |seen, rank| seen | 1 << rank).count_ones() as usize == ranks.len()
}
