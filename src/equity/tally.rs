//! Sums the weights of showdown outcomes, and builds the report from them.

use croupier_core::cards::Hand;
use croupier_core::game::Game;
use croupier_core::kernels::{Batch, Column, ROWS, Showdowns};
use croupier_core::ranking::Category;
use itertools::{Itertools, izip};

use super::exact::symmetry::Symmetry;
use super::spot::Spot;
use super::{CardEquity, Each, Equity, HandEquity, HiLo, Method, SeatEquity};
use crate::ranges::holdem::holes::COMBINATIONS;
use crate::ranges::listing::highest_first;
use crate::ranges::{HandRange, is_omaha};

/// The total weight of each outcome. Sums of integers below 2^53 are exact, so unweighted ranges give exact counts.
#[derive(Default)]
pub struct Tally {
    /// The weight of each set of winners, indexed by a bit mask of seats. In hi-lo, it is instead indexed by seat and
    /// then by [`HiLoShare`].
    pub outcomes: Vec<f64>,
    pub categories: Vec<[f64; Category::ALL.len()]>,
    /// The breakdown by card or by hand, with one row for each. A card's row is indexed by its id, and holds the
    /// outcomes of the deals that put that card on the board.
    ///
    /// A hand's row is indexed by its number, and holds the weights of the deals in which it loses, wins alone, is one
    /// of two winners, and so on. In hi-lo the third is the weight of all shared pots, and the fourth what they pay it.
    pub parts: Vec<f64>,
    /// The length of one row of `parts`.
    pub width: usize,
    pub is_hi_lo: bool,
}

/// Encodes one seat's share of a hi-lo pot as two hex digits, for the high half and then the low. Each digit is the
/// number of seats that win that half, or 0 if this seat is not among them.
pub struct HiLoShare;

impl HiLoShare {
    pub const KINDS: usize = 256;
    const NO_LOW: u32 = 15;

    #[inline(always)]
    pub fn of(seat: usize, high: u32, low: u32) -> u8 {
        let sharers = |winners: u32| (winners >> seat & 1) * winners.count_ones();
        (16 * sharers(high) + if low == 0 { HiLoShare::NO_LOW } else { sharers(low) }) as u8
    }

    /// Decodes a share into the fractions of the pot that the high hand and the low hand win.
    fn parts(take: usize) -> [f64; 2] {
        let part = |pot: f64, sharers: u32| if sharers == 0 { 0.0 } else { pot / f64::from(sharers) };
        match (take as u32 / 16, take as u32 % 16) {
            (high, HiLoShare::NO_LOW) => [part(1.0, high), 0.0],
            (high, low) => [part(0.5, high), part(0.5, low)],
        }
    }
}

impl Tally {
    pub fn new(spot: &Spot) -> Tally {
        let seats = spot.seats.len();
        let outcomes = if spot.game.is_hi_lo() { seats * HiLoShare::KINDS } else { 1 << seats };
        let (parts, width) = match spot.each {
            None => (0, 0),
            Some(Each::Hand) if spot.game.is_hi_lo() => (spot.seats[0].len(), 4),
            Some(Each::Hand) if is_omaha(spot.game) => (spot.seats[0].len(), seats + 1),
            Some(Each::Hand) => (COMBINATIONS, seats + 1),
            Some(Each::Card) => (52, outcomes),
        };
        let categories = vec![[0.0; _]; seats];
        Tally {
            outcomes: vec![0.0; outcomes],
            categories,
            parts: vec![0.0; parts * width],
            width,
            is_hi_lo: spot.game.is_hi_lo(),
        }
    }

    pub fn add(&mut self, other: &Tally) {
        add(&mut self.outcomes, &other.outcomes);
        add(self.categories.as_flattened_mut(), other.categories.as_flattened());
        add(&mut self.parts, &other.parts);
    }

    #[inline(always)]
    pub fn part(&mut self, number: usize) -> &mut [f64] {
        &mut self.parts[number * self.width..][..self.width]
    }

    /// Adds `outcomes` to the row of hand `number`. Each is an index into [`Tally::outcomes`] and its weight.
    #[inline(always)]
    pub fn add_to_hand(&mut self, number: usize, outcomes: impl IntoIterator<Item = (usize, f64)>) {
        if self.is_hi_lo {
            for (place, weight) in
                outcomes.into_iter().filter(|&(place, weight)| place < HiLoShare::KINDS && weight != 0.0)
            {
                let (share, row) = (HiLoShare::parts(place).iter().sum::<f64>(), self.part(number));
                row[if share == 1.0 { 1 } else { 2 * usize::from(share > 0.0) }] += weight;
                row[3] += weight * share.fract();
            }
            return;
        }
        let by_sharers = self.part(number);
        for (winners, weight) in outcomes {
            by_sharers[(winners & 1) * winners.count_ones() as usize] += weight;
        }
    }

    #[inline(always)]
    pub fn add_to_card(&mut self, id: u8, outcomes: impl IntoIterator<Item = (usize, f64)>) {
        let part = self.part(id.into());
        outcomes.into_iter().for_each(|(place, weight)| part[place] += weight);
    }

    /// Adds each deal to the rows of all its `drawn` cards, since a run-out ends the same whichever card comes first.
    #[inline(always)]
    pub fn add_to_cards(&mut self, drawn: &[Column], places: &[u32], weights: impl Iterator<Item = f64>) {
        for (row, (&place, weight)) in places.iter().zip(weights).enumerate() {
            drawn.iter().for_each(|column| self.add_to_card(column[row], [(place as usize, weight)]));
        }
    }

    pub fn report(&self, game: Game, deals: u64, seed: Option<u64>) -> Equity {
        let rules = game.rules();
        let seats = self.categories.iter().enumerate().map(|(seat, categories)| {
            let outcomes = outcomes_of(&self.outcomes, game, seat);
            let total: f64 = outcomes.iter().map(|(weight, _)| weight).sum();
            let mean_of_parts = |value: &dyn Fn([f64; 2]) -> f64| {
                outcomes.iter().map(|&(weight, parts)| weight * value(parts)).sum::<f64>() / total
            };
            let mean = |of_share: &dyn Fn(f64) -> f64| mean_of_parts(&|[high, low]| of_share(high + low));
            let (equity, win) = (mean(&|share| share), mean(&|share| f64::from(share == 1.0)));
            let variance = mean(&|share| (share - equity).powi(2));
            let half = |half: usize| mean_of_parts(&|parts| parts[half]);
            SeatEquity {
                seat: seat + 1,
                equity,
                win,
                tie: mean(&|share| f64::from(share > 0.0 && share < 1.0)),
                standard_error: if seed.is_some() { (variance / (deals - 1) as f64).sqrt() } else { 0.0 },
                categories: rules
                    .categories()
                    .map(|category| (category, (categories[category as usize] / total).clamp(0.0, 1.0)))
                    .to_vec(),
                hi_lo: game.is_hi_lo().then(|| HiLo { high: half(0), low: half(1), scoop: win }),
            }
        });
        let method = if seed.is_some() { Method::Sampled } else { Method::Exact };
        Equity {
            rules,
            method,
            seed,
            deals,
            seats: seats.collect_vec(),
            game,
            hands: None,
            cards: None,
            order: None,
            hole: 0,
        }
    }
}

#[inline(always)]
pub fn add(ours: &mut [f64], theirs: &[f64]) {
    ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours += theirs);
}

/// Returns the weight of each outcome, and the fractions of the pot that `seat` wins in it with its high and its low.
pub fn outcomes_of(outcomes: &[f64], game: Game, seat: usize) -> Vec<(f64, [f64; 2])> {
    // Rounding can leave a tiny negative value where weights cancel.
    let weights = outcomes.iter().map(|weight| weight.max(0.0));
    let share = |winners: usize| (winners >> seat & 1) as f64 / f64::from(winners.count_ones().max(1));
    match game.is_hi_lo() {
        true => {
            weights.skip(seat * HiLoShare::KINDS).zip((0..HiLoShare::KINDS).map(HiLoShare::parts)).collect()
        }
        false => weights.zip((0..).map(|winners| [share(winners), 0.0])).collect(),
    }
}

/// Calls `add` with every deal's outcome, as an index into [`Tally::outcomes`]. In hi-lo it does so once per seat.
#[inline]
pub fn each_outcome(batch: &Batch<'_>, showdowns: &Showdowns, mut add: impl FnMut(&[u32])) {
    batch.level.accelerate(
        #[inline(always)]
        || {
            if !batch.seating.game.is_hi_lo() {
                return add(showdowns.winners());
            }
            let mut outcomes = [0; ROWS];
            for seat in 0..batch.seating.seats {
                for (outcome, &high, &low) in
                    izip!(&mut outcomes, showdowns.winners(), showdowns.low_winners())
                {
                    *outcome = (seat * HiLoShare::KINDS) as u32 + u32::from(HiLoShare::of(seat, high, low));
                }
                add(&outcomes[..batch.rows]);
            }
        },
    );
}

impl Tally {
    /// Returns the row of `parts` for `cards`, summed over their suit permutations under `symmetry`. An exact count
    /// tallies suit-isomorphic deals under only one permutation. In a sample, the same sum pools equivalent rows.
    fn whole_part(&self, cards: Hand, symmetry: &Symmetry, number: impl Fn(Hand) -> usize) -> Vec<f64> {
        let mut sums = vec![0.0; self.width];
        // Add in sorted order, so that equivalent rows round the same way.
        for number in symmetry.renamings_of(cards).map(number).sorted_unstable() {
            add(&mut sums, &self.parts[number * self.width..]);
        }
        sums
    }

    /// Returns the results of each hand that the first seat was dealt. `range` is that seat's range as it was given.
    pub fn hands(&self, spot: &Spot, range: &HandRange) -> Vec<HandEquity> {
        // A spot's weights are scaled so that the greatest is 1, but the report gives them as they were written.
        let omaha = (is_omaha(spot.game) && range.is_pattern())
            .then(|| range.omaha_hands(spot.game, spot.seating.hole).ok())
            .flatten();
        let weight_of = |hand| omaha.as_ref().map_or(range.weight_of(hand), |hands| hands.weight_of(hand));
        let hands = spot.seats[0].iter().filter_map(|combo| {
            let is_highest =
                || spot.symmetry.renamings_of(combo.hand).all(|renamed| renamed.mask() <= combo.hand.mask());
            let alike = || spot.symmetry.renamings_of(combo.hand).unique().count() as u64;
            let combinations = if is_omaha(spot.game) { Some(is_highest().then(alike)?) } else { None };
            let mut row = self.whole_part(combo.hand, &spot.symmetry, |hand| spot.number_of(hand));
            row.iter_mut().for_each(|weight| *weight = weight.max(0.0));
            let paid = row.pop_if(|_| self.is_hi_lo);
            let (total, split) = (row.iter().sum::<f64>(), row[2..].iter().sum::<f64>());
            let won = row[1..].iter().zip(1..).map(|(weight, sharers)| weight / f64::from(sharers));
            (total > 0.0).then(|| HandEquity {
                hand: combo.hand,
                weight: weight_of(combo.hand).unwrap_or(1.0),
                equity: paid.map_or(won.sum::<f64>(), |paid| row[1] + paid) / total,
                win: row[1] / total,
                tie: split / total,
                frequency: total * combinations.unwrap_or(1) as f64,
                combinations,
            })
        });
        let mut hands = hands.sorted_by_cached_key(|part| highest_first(part.hand)).collect_vec();
        let total: f64 = hands.iter().map(|part| part.frequency).sum();
        hands.iter_mut().for_each(|part| part.frequency /= total);
        hands
    }

    /// Returns the equities for each card that was dealt to the board in at least one deal.
    pub fn cards(&self, spot: &Spot) -> Vec<CardEquity> {
        let id = |card: Hand| card.iter().map(|card| usize::from(card.id())).sum();
        let cards = spot.live.iter().filter_map(|card| {
            let part = self.whole_part(card.into(), &spot.symmetry, id);
            let equity = |seat| {
                let outcomes = outcomes_of(&part, spot.game, seat);
                let total: f64 = outcomes.iter().map(|(weight, _)| weight).sum();
                let won: f64 = outcomes.iter().map(|(weight, [high, low])| weight * (high + low)).sum();
                (total > 0.0).then(|| won / total)
            };
            Some(CardEquity { card, equities: (0..spot.seats.len()).map(equity).collect::<Option<_>>()? })
        });
        cards.collect()
    }
}
