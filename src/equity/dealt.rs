//! Computes equity by playing out the dealer's deals. It plays either a sample, or every deal when only some of the
//! seats' cards are known.

use std::ops::Range;

use croupier_core::kernels::{Batch, Showdowns, score};
use croupier_core::ranking::{Category, CategoryCounts};

use super::spot::Spot;
use super::tally::{self, Tally};
use super::{Each, EquityError};
use crate::dealing::{DealError, Dealer, Sample, SeatRange, Sequence, Stock};
use crate::ranges::holdem::holes;

/// If a deal takes more tries than this on average, the default sample shrinks so that its run time stays the same.
const CHEAP_TRIES: f64 = 4.0;

/// Tallies a sample, and returns the tally and its number of deals. If `deals` is `None`, uses the default size.
pub fn sample(spot: &Spot, deals: Option<u64>, sample: Sample) -> Result<(Tally, u64), EquityError> {
    let dealer = Dealer::of(spot.seating, stock(spot)?, Sequence::Seeded(sample.seed));
    let thousands = Sample::DEFAULT_DEALS as f64 * (CHEAP_TRIES / dealer.tries()).min(1.0) / 1e3;
    match deals.unwrap_or(1_000 * thousands.ceil() as u64) {
        0 | 1 => Err(EquityError::TooFewDeals),
        deals => Ok((count(spot, dealer.numbers(sample.skip, deals)?, dealer)?, deals)),
    }
}

pub fn every_deal(spot: &Spot) -> Result<Tally, DealError> {
    let dealer = Dealer::every_deal(spot.seating, stock(spot)?)?;
    count(spot, 0..dealer.count(), dealer)
}

fn stock(spot: &Spot) -> Result<Stock, DealError> {
    let (seating, deck) = (spot.seating, spot.game.rules().deck());
    let seats = || spot.seats.iter().enumerate().map(|(seat, range)| (seating.hole_places(seat), &range[..]));
    let known = seats().filter(|(_, range)| range.len() == 1).map(|(places, range)| (places, range[0].hand));
    let mut row = vec![None; seating.cards()];
    for (places, cards) in known.chain([(seating.board_places(), spot.board)]) {
        places.zip(cards).for_each(|(place, card)| row[place] = Some(card));
    }
    let stock = Stock::new(deck, row, deck.cards() - spot.live - spot.board)?;
    let wide = spot
        .wide
        .iter()
        .map(|hands| hands.as_ref().map(|hands| hands.within(stock.left)))
        .collect::<Vec<_>>();
    if let Some(seat) = wide.iter().position(|hands| hands.as_ref().is_some_and(|hands| hands.len() == 0)) {
        return Err(DealError::Blocked(seat + 1));
    }
    stock.with_ranges(seats().zip(&wide).filter_map(|((places, range), wide)| {
        Some((
            places,
            wide.as_ref().map(SeatRange::Wide).or((range.len() > 1).then_some(SeatRange::Listed(range)))?,
        ))
    }))
}

fn count(spot: &Spot, numbers: Range<u64>, dealer: Dealer) -> Result<Tally, DealError> {
    let (mut total, deals) = (Tally::new(spot), (numbers.end - numbers.start) as f64);
    dealer.run(&spot.run.unwatched()).tally(
        numbers,
        |batch, counts: &mut Option<DealCounts>| {
            counts.get_or_insert_with(|| DealCounts::new(spot)).add(spot, batch)
        },
        |counts| {
            counts.into_iter().for_each(|counts| total.add(&counts.into_tally()));
            spot.report_progress(total.categories[0].iter().sum::<f64>() / deals);
        },
    )?;
    Ok(total)
}

/// Integer counts for up to a few million deals. They are faster to add up than the floats of a [`Tally`].
struct DealCounts {
    showdowns: Showdowns,
    outcomes: Vec<u32>,
    categories: Vec<CategoryCounts>,
    /// Holds only the counts by hand or by card.
    parts: Tally,
}

impl DealCounts {
    fn new(spot: &Spot) -> DealCounts {
        let (parts, categories) = (Tally::new(spot), vec![CategoryCounts::default(); spot.seats.len()]);
        DealCounts {
            showdowns: Showdowns::default(),
            outcomes: vec![0; parts.outcomes.len()],
            categories,
            parts,
        }
    }

    fn add(&mut self, spot: &Spot, batch: &Batch<'_>) {
        let (showdowns, counts, parts) =
            (self.showdowns.play(batch), &mut self.outcomes[..], &mut self.parts);
        tally::each_outcome(batch, showdowns, |outcomes| {
            outcomes.iter().for_each(|&outcome| counts[outcome as usize] += 1);
            match spot.each {
                None => {}
                Some(Each::Card) => {
                    let drawn = &batch.columns[batch.columns.len() - spot.to_draw..];
                    parts.add_to_cards(drawn, outcomes, std::iter::repeat(1.0))
                }
                Some(Each::Hand) if batch.seating.hole > 2 => {
                    for (hole, &outcome) in batch.holes(0).zip(outcomes) {
                        parts.add_to_hand(spot.number_of(hole), [(outcome as usize, 1.0)]);
                    }
                }
                Some(Each::Hand) => {
                    for (&first, &second, &outcome) in
                        itertools::izip!(&*batch.columns[0], &*batch.columns[1], outcomes)
                    {
                        parts.add_to_hand(holes::number_of_ids(first, second), [(outcome as usize, 1.0)]);
                    }
                }
            }
        });
        for (seat, counts) in self.categories.iter_mut().enumerate() {
            score::count_categories(batch.level, spot.game.rules(), showdowns.scores(seat), counts);
        }
    }

    fn into_tally(self) -> Tally {
        let categories =
            self.categories.iter().map(|counts| Category::ALL.map(|category| counts[category] as f64));
        let outcomes = self.outcomes.into_iter().map(f64::from).collect();
        Tally { outcomes, categories: categories.collect(), ..self.parts }
    }
}
