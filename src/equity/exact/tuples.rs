//! Enumerates tuples: the ways to give one hand to each of some seats.

use croupier_core::cards::Hand;

use crate::dealing::Combo;
use crate::equity::spot::MOST_SEATS;

/// One hand for each seat. The entries after the last seat are empty.
#[derive(Clone, Copy)]
pub struct Tuple {
    pub hands: [Hand; MOST_SEATS],
    pub weight: f64,
}

impl Tuple {
    pub fn cards(&self) -> Hand {
        self.hands.iter().fold(Hand::EMPTY, |cards, &hand| cards | hand)
    }
}

/// A depth-first walk over the seats' hands.
pub struct Tuples<'a> {
    seats: Vec<&'a [Combo]>,
    /// The index into each seat's range, from the first seat to the one that is being tried.
    chosen: Vec<usize>,
    /// The number of tuples found so far.
    pub count: u64,
}

impl<'a> Tuples<'a> {
    /// Starts a walk over `seats`. With no seats, the walk yields one empty tuple.
    pub fn new(seats: impl IntoIterator<Item = &'a [Combo]>) -> Tuples<'a> {
        let mut seats = Vec::from_iter(seats);
        if seats.is_empty() {
            seats.push(&[Combo { hand: Hand::EMPTY, weight: 1.0 }]);
        }
        Tuples { seats, chosen: vec![0], count: 0 }
    }

    /// Returns up to `most` of the tuples that `keep` returns, or `None` once the walk is done. If nearly all hands
    /// share cards, it returns a short batch early, so that the job can be cancelled.
    pub fn next_batch(&mut self, most: usize, keep: impl Fn(Tuple) -> Option<Tuple>) -> Option<Vec<Tuple>> {
        const MOST_STEPS: usize = 1 << 20;
        let mut batch = Vec::new();
        self.chosen.first()?;
        for _ in 0..MOST_STEPS {
            let Some((&place, earlier)) = self.chosen.split_last().filter(|_| batch.len() < most) else {
                break;
            };
            let held = self.seats.iter().zip(earlier).map(|(range, &place)| range[place].hand);
            let taken = held.fold(Hand::EMPTY, |taken, hand| taken | hand);
            match self.seats[earlier.len()].get(place).map(|combo| (combo.hand & taken).is_empty()) {
                None => drop(self.chosen.pop()),
                Some(false) => {}
                Some(true) if self.chosen.len() == self.seats.len() => batch.extend(keep(self.tuple())),
                Some(true) => {
                    self.chosen.push(0);
                    continue;
                }
            }
            if let Some(place) = self.chosen.last_mut() {
                *place += 1;
            }
        }
        Some(batch)
    }

    pub fn share_done(&self) -> f64 {
        let places = self.seats.iter().zip(&self.chosen).rev();
        let share = places.fold(0.0, |share, (range, &place)| (share + place as f64) / range.len() as f64);
        if self.chosen.is_empty() { 1.0 } else { share }
    }

    fn tuple(&mut self) -> Tuple {
        let mut tuple = Tuple { hands: [Hand::EMPTY; MOST_SEATS], weight: 1.0 };
        for ((hand, range), &place) in tuple.hands.iter_mut().zip(&self.seats).zip(&self.chosen) {
            (*hand, tuple.weight) = (range[place].hand, tuple.weight * range[place].weight);
        }
        self.count += 1;
        tuple
    }

    /// Estimates the number of tuples that the walk will find, and the number of steps that it will take.
    ///
    /// Narrow ranges that overlap have far fewer tuples than the product of their sizes. This uses Knuth's estimator:
    /// each probe follows one path, and assumes that the whole tree branches as that path does.
    pub fn expected(&self) -> [f64; 2] {
        const PROBES: u64 = 64;
        let product: f64 = self.seats.iter().map(|range| range.len() as f64).product();
        if self.seats.len() <= 2 {
            return [product; 2];
        }
        let (mut tuples, mut steps, mut free, mut random) = (0.0, 0.0, Vec::new(), 1u64);
        for _ in 0..PROBES {
            let (mut paths, mut taken) = (1.0, Hand::EMPTY);
            for range in &self.seats {
                free.clear();
                free.extend(range.iter().map(|combo| combo.hand).filter(|&hand| (hand & taken).is_empty()));
                (steps, paths) = (steps + paths * range.len() as f64, paths * free.len() as f64);
                random = random.wrapping_mul(0xd134_2543_de82_ef95);
                taken = taken
                    | free.get((random >> 32) as usize % free.len().max(1)).copied().unwrap_or_default();
            }
            tuples += paths;
        }
        [tuples, steps].map(|sum| sum / PROBES as f64)
    }
}
