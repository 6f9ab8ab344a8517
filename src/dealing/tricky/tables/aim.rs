//! How a rival should compare with the hero.

use croupier_core::ranking::Score;

use super::pack::RemainingCards;

#[derive(Clone, Copy)]
pub enum Aim {
    /// The hands tie. Any fault in scoring either hand breaks the tie, more reliably the less alike their cards are.
    Tie,
    /// The hands have the same category. Their deciding ranks are equal before this index, close at it, and
    /// favour the other hand after it.
    Decide(usize),
    CategoryBelow,
    CategoryAbove,
    Anything,
}

/// How far a rival misses its aim, with the most important criterion first. The last entry only breaks ties
/// among rivals that meet the aim.
pub type Miss = [u32; 4];

impl Aim {
    pub fn choose(pack: &mut RemainingCards, hero: Score) -> Aim {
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

    /// Returns how far `rival` misses this aim. `likeness` counts the rival's hole cards whose rank the hero holds too.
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
