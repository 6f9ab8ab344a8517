//! Equity from the dealer's deals: a sample of them, or every one where the seats have only some of their cards.

use std::ops::Range;

use croupier_core::kernels::{Batch, Showdowns, score};
use croupier_core::ranking::{Category, CategoryCounts};

use super::spot::Spot;
use super::tally::{self, Tally};
use super::{Each, EquityError};
use crate::dealing::{DealError, Dealer, Sample, Sequence, Stock};
use crate::ranges::holdem::holes;

/// Where a deal takes more tries than this, a default sample has fewer deals, so that its time stays the same.
const CHEAP_TRIES: f64 = 4.0;

/// Tallies a sample, and says how many deals it had. With no number of `deals`, it takes the default.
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
    Stock::new(deck, row, deck.cards() - spot.live - spot.board)?
        .with_ranges(seats().filter(|(_, range)| range.len() > 1))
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

/// The counts of up to some millions of deals, which whole numbers add up faster than a [`Tally`] does.
struct DealCounts {
    showdowns: Showdowns,
    outcomes: Vec<u32>,
    categories: Vec<CategoryCounts>,
    /// It holds only the counts by hand or by card.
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
