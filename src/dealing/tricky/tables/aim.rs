//! How a rival should compare with the hero.

use croupier_core::ranking::Score;

use super::pack::Pack;

#[derive(Clone, Copy)]
pub enum Aim {
    /// Any fault in scoring one of them breaks it, the more surely the less their cards are alike.
    Tie,
    /// The same category, with the deciding ranks equal before this place, close at it, and the other way after it.
    Decide(usize),
    CategoryBelow,
    CategoryAbove,
    Anything,
}

/// By how much a rival misses its aim, the gravest way first. The last only chooses among those that meet it.
pub type Miss = [u32; 4];

impl Aim {
    pub fn choose(pack: &mut Pack, hero: Score) -> Aim {
        use Aim::*;
        let last = hero.deciding_ranks().count().saturating_sub(1);
        let [first, second] = [(); 2].map(|()| Decide(pack.below(last + 1)));
        pack.one_of(&[
            Tie,
            Tie,
            Tie,
            Decide(last),
            first,
            second,
            first,
            CategoryBelow,
            CategoryAbove,
            Anything,
        ])
    }

    /// `likeness` is how many of the rival's own cards have a rank that the hero holds too.
    pub fn miss(self, hero: Score, rival: Score, likeness: u32) -> Miss {
        let distance = u32::from(hero).abs_diff(rival.into());
        let is_alike = hero.if_any().map(Score::category) == rival.if_any().map(Score::category);
        let steps = hero
            .deciding_ranks()
            .zip(rival.deciding_ranks())
            .map(|(ours, theirs)| ours as i32 - theirs as i32);
        let mut steps = steps.enumerate().filter(|&(_, step)| step != 0);
        match (self, steps.next()) {
            (Aim::Tie, _) => [u32::from(!is_alike), distance, 0, likeness],
            (Aim::Decide(wanted), Some((place, step))) if is_alike => {
                let is_contrary = steps.next().is_none_or(|(_, next)| next * step < 0);
                [0, place.abs_diff(wanted) as u32, u32::from(!is_contrary), step.unsigned_abs()]
            }
            (Aim::Decide(_), _) => [1, distance, 0, 0],
            (Aim::CategoryBelow, _) => [u32::from(is_alike || rival > hero), 0, 0, distance],
            (Aim::CategoryAbove, _) => [u32::from(is_alike || rival < hero), 0, 0, distance],
            (Aim::Anything, _) => [0; 4],
        }
    }
}
