//! The `Dealer`: a numbered sequence of deals, any part of which can be generated on any thread.

use std::ops::Range;
use std::sync::Arc;

use croupier_core::cards::Card;
use croupier_core::game::{GameError, Seating};
use croupier_core::kernels::{self, Batch, Column, Encoder, ROWS, VectorLevel, WideDraws};
use croupier_core::ranking::Rules;

use super::every::EveryDeal;
use super::stock::Stock;
use super::tricky::{Tricky, TrickyTables};
use super::{DealError, Spelling, classes};
use crate::output::Buffer;
use crate::run::{Cancelled, Run};

/// The output size of one parallel job. It is small enough to still be in the cache when it is written.
pub(super) const PART_BYTES: usize = 512 << 10;

#[derive(Clone, Debug)]
pub enum Sequence {
    Seeded(u64),
    Every(EveryDeal),
    Tricky(Tricky),
    TrickyTables(TrickyTables),
    /// Precomputed deals, as rows of card ids.
    Listed(Arc<[u8]>),
}

/// A numbered sequence of deals. Each deal depends only on its number, so shards concatenate exactly.
///
/// ```
/// use croupier::{Dealer, Rules};
///
/// let dealer = Dealer::seeded(Rules::Standard, 5, 7)?;
/// let mut ids = vec![0; 5 * 1000];
/// dealer.fill(0, &mut ids)?;
/// assert_eq!(dealer.deal(999)?[0].id(), ids[5 * 999]);
/// # Ok::<(), croupier::DealError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Dealer {
    sequence: Sequence,
    pub(crate) stock: Stock,
    pub(crate) seating: Seating,
    pub(crate) level: VectorLevel,
    pub(crate) run: Run,
    pub(super) spelling: Option<Spelling>,
}

impl Dealer {
    /// Creates a dealer of `cards` cards per deal, each deal from a fresh deck, with every ordered deal exactly
    /// as likely as any other. A seed gives the same deals in every release. It is for simulation, not for
    /// games played for money.
    pub fn seeded(rules: Rules, cards: usize, seed: u64) -> Result<Dealer, DealError> {
        Dealer::of_hands(rules, cards)
            .map(|(seating, stock)| Dealer::of(seating, stock, Sequence::Seeded(seed)))
    }

    /// Creates a dealer that enumerates every hand of `cards` cards once.
    pub fn every_hand(rules: Rules, cards: usize) -> Result<Dealer, DealError> {
        Dealer::of_hands(rules, cards).and_then(|(seating, stock)| Dealer::every_deal(seating, stock))
    }

    /// Creates a dealer of showdowns between two five-card hands that catch faulty judges. Take 20,000 deals:
    /// any 2,000 in a row include every kind of showdown, but some faults show in only a few deals of one kind.
    pub fn tricky(rules: Rules, seed: u64) -> Dealer {
        Dealer::of_whole_deck(
            Seating::new_unchecked(rules.into(), 2, 5, 0),
            Sequence::Tricky(Tricky::new(rules.deck(), seed)),
        )
    }

    /// Creates a dealer of deals that catch faulty evaluators of any game, with any number of seats. Take 5,000
    /// deals. For [`Seating::TWO_HANDS`] this is the same as [`Dealer::tricky`].
    pub fn tricky_for(seating: Seating, seed: u64) -> Result<Dealer, GameError> {
        let rules = seating.game.rules();
        if seating.is_two_hands() {
            return Ok(Dealer::tricky(rules, seed));
        }
        let game = seating.game.fitted(seating.hole, seating.board)?.with_cards(seating.hole)?;
        let tables = TrickyTables { seating: game.seating(seating.seats, Some(seating.board))?, seed };
        Ok(Dealer::of_whole_deck(seating, Sequence::TrickyTables(tables)))
    }

    /// Creates a dealer whose deals give the first seat every class of hand that the game allows.
    pub(crate) fn every_class(seating: Seating, seed: u64) -> Result<Dealer, GameError> {
        Ok(Dealer::of_whole_deck(seating, Sequence::Listed(classes::rows(seating.fitted()?, seed).into())))
    }

    fn of_hands(rules: Rules, cards: usize) -> Result<(Seating, Stock), DealError> {
        let deck = rules.deck().size();
        if !(1..=deck).contains(&cards) {
            return Err(DealError::Cards { cards, deck });
        }
        Ok((Seating::new_unchecked(rules.into(), 1, cards, 0), Stock::whole(rules.deck(), cards)))
    }

    /// Creates a dealer that enumerates every deal once, ignoring the order of cards within a seat or the board.
    pub(crate) fn every_deal(seating: Seating, mut stock: Stock) -> Result<Dealer, DealError> {
        if stock.ranges.is_some() {
            return Err(DealError::Range("the deals of a table with a range can only be sampled"));
        }
        let groups = (0..seating.seats).map(|seat| seating.hole_places(seat)).chain([seating.board_places()]);
        let deals = EveryDeal::new(&mut stock, groups).ok_or(DealError::Countless)?;
        Ok(Dealer::of(seating, stock, Sequence::Every(deals)))
    }

    fn of_whole_deck(seating: Seating, sequence: Sequence) -> Dealer {
        Dealer::of(seating, Stock::whole(seating.game.rules().deck(), seating.cards()), sequence)
    }

    pub(crate) fn of(seating: Seating, stock: Stock, sequence: Sequence) -> Dealer {
        Dealer { sequence, stock, seating, level: VectorLevel::current(), run: Run::new(), spelling: None }
    }

    /// Sets how [`Dealer::write`] spells cards. The default is `Th`, or `TH` in text lines of two five-card hands.
    pub fn spelling(self, spelling: Option<Spelling>) -> Dealer {
        Dealer { spelling, ..self }
    }

    /// Sets the threads, cancellation and progress callback. Progress is measured in deals.
    pub fn run(self, run: &Run) -> Dealer {
        Dealer { run: run.clone(), ..self }
    }

    /// Returns the number of deals, which is `u64::MAX` for a seeded or tricky dealer.
    pub fn count(&self) -> u64 {
        match &self.sequence {
            Sequence::Every(deals) => deals.count,
            Sequence::Listed(ids) => (ids.len() / self.seating.cards()) as u64,
            _ => u64::MAX,
        }
    }

    /// Returns deal `number`, counted from 0. [`Dealer::fill`] is much faster for many deals.
    pub fn deal(&self, number: u64) -> Result<Vec<Card>, DealError> {
        let mut ids = vec![0; self.seating.cards()];
        self.fill(number, &mut ids)?;
        Ok(ids.into_iter().map(Card::from_valid_id).collect())
    }

    /// Fills `ids` with deals, one per row, starting at deal number `skip`.
    pub fn fill(&self, skip: u64, mut ids: &mut [u8]) -> Result<(), DealError> {
        if !ids.len().is_multiple_of(self.seating.cards()) {
            return Err(DealError::Length { length: ids.len(), cards: self.seating.cards() });
        }
        let numbers = self.numbers(skip, (ids.len() / self.seating.cards()) as u64)?;
        self.encode(numbers, &Encoder::ids(self.seating.cards()), |rows| {
            ids.split_off_mut(..rows.len()).expect("the parts add up to the whole").copy_from_slice(rows);
            Ok(())
        })
    }

    /// Passes the deals in `numbers` to `count`, a batch at a time and on several threads. Each group of
    /// consecutive batches gets a fresh tally, and `gather` receives the tallies in order.
    ///
    /// ```
    /// use croupier::{Game, Showdowns, Table};
    ///
    /// let (dealer, mut splits) = (Table::new(Game::HOLDEM).seats(2).seeded(1)?, 0);
    /// dealer.tally(
    ///     0..100_000,
    ///     |batch, (showdowns, splits): &mut (Showdowns, usize)| {
    ///         *splits += showdowns.play(batch).winners().iter().filter(|&&winners| winners == 0b11).count();
    ///     },
    ///     |(_, more)| splits += more,
    /// )?;
    /// assert!((3_800..4_300).contains(&splits));
    /// # Ok::<(), croupier::DealError>(())
    /// ```
    pub fn tally<T: Default + Send>(
        &self,
        numbers: Range<u64>,
        count: impl Fn(&Batch<'_>, &mut T) + Sync,
        mut gather: impl FnMut(T) + Send,
    ) -> Result<(), DealError> {
        // With about three million cards per job, threads rarely synchronise and cancellation is still prompt.
        let batches = (7 * 1024usize).div_ceil(self.seating.cards());
        let numbers = self.numbers(numbers.start, numbers.end.saturating_sub(numbers.start))?;
        self.in_parts(numbers, batches, count, |tally| {
            gather(std::mem::take(tally));
            Ok(())
        })
    }

    /// Returns the average number of tries per deal, which is more than one if ranges can clash.
    pub(crate) fn tries(&self) -> f64 {
        self.stock.ranges.as_ref().map_or(1.0, |ranges| ranges.tries)
    }

    pub(crate) fn is_every_deal(&self) -> bool {
        matches!(self.sequence, Sequence::Every(_))
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        if let Sequence::Seeded(seed) = self.sequence { Some(seed) } else { None }
    }

    /// Returns the numbers of the `count` deals after the first `skip`, or an error if there are not that many.
    pub(crate) fn numbers(&self, skip: u64, count: u64) -> Result<Range<u64>, DealError> {
        let end = skip.checked_add(count).filter(|&end| end <= self.count());
        Ok(skip..end.ok_or(DealError::PastTheEnd(self.count()))?)
    }

    /// Encodes the deals in `numbers`, and passes the bytes to `take` in order.
    pub(crate) fn encode<E: From<Cancelled> + Send>(
        &self,
        numbers: Range<u64>,
        encoder: &Encoder,
        mut take: impl FnMut(&[u8]) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.in_parts(
            numbers,
            PART_BYTES.div_ceil(ROWS * encoder.stride()),
            |batch, out: &mut Buffer| {
                encoder.encode(self.level, batch.columns, batch.rows, out.room(encoder.room(batch.rows)));
                out.keep(batch.rows * encoder.stride());
            },
            |out| take(out).map(|()| out.clear()),
        )
    }

    /// Splits `numbers` into parts of `batches` batches, calls `visit` on each batch in parallel, and calls
    /// `finish` on each part's result in order.
    pub(crate) fn in_parts<T: Default + Send, E: From<Cancelled> + Send>(
        &self,
        numbers: Range<u64>,
        batches: usize,
        visit: impl Fn(&Batch<'_>, &mut T) + Sync,
        mut finish: impl FnMut(&mut T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let Dealer { seating, level, .. } = *self;
        self.run.in_order(
            aligned_parts(numbers.clone(), (batches as f64 / self.tries()).ceil() as usize * ROWS),
            |part, (result, done): &mut (T, u64)| {
                *done = part.end - numbers.start;
                let (mut columns, mut spare) = self.stock.columns();
                for batch in aligned_parts(part, ROWS) {
                    let first = (batch.start % ROWS as u64) as usize;
                    let rows = first..first + (batch.end - batch.start) as usize;
                    self.stock.deal(self.level, &mut columns, &mut spare, |dealt| {
                        self.fill_batch(batch.start, rows.clone(), dealt)
                    });
                    if rows.start > 0 {
                        columns.iter_mut().for_each(|column| column.copy_within(rows.clone(), 0));
                    }
                    visit(
                        &Batch { seating, columns: &columns, rows: rows.len(), level, upcoming: &[] },
                        result,
                    );
                }
            },
            |(result, done)| finish(result).map(|()| self.run.report(*done)),
        )
    }

    /// Fills `rows` with the cards that are not known in advance, for deal `number` and the deals after it.
    fn fill_batch(&self, number: u64, rows: Range<usize>, dealt: &mut [Column]) {
        let ids = self.stock.ids.clone();
        match &self.sequence {
            Sequence::Seeded(seed) => {
                let (batch, ranges) = (number / ROWS as u64, self.stock.ranges.as_ref());
                if let Some(ranges) = ranges {
                    ranges.fill(WideDraws::new(self.level, *seed, batch), rows.end, dealt);
                }
                let known = ranges.map_or(0, |ranges| ranges.cards);
                kernels::deal_rest(self.level, ids, *seed, batch, known, dealt)
            }
            Sequence::Every(deals) => {
                deals.fill(number, rows, dealt);
                kernels::indices_to_ids(self.level, ids.start, 0, dealt);
            }
            Sequence::Tricky(showdowns) => showdowns.fill(number, rows, dealt),
            Sequence::TrickyTables(tables) => tables.fill(number, rows, dealt),
            Sequence::Listed(ids) => {
                for (row, ids) in rows.zip(ids.chunks(self.seating.cards()).skip(number as usize)) {
                    dealt.iter_mut().zip(ids).for_each(|(column, &id)| column[row] = id);
                }
            }
        }
    }
}

/// Splits a range at each multiple of `size`.
fn aligned_parts(mut rest: Range<u64>, size: usize) -> impl Iterator<Item = Range<u64>> {
    std::iter::from_fn(move || {
        let start = rest.start;
        rest.start = rest.end.min((start - start % size as u64).saturating_add(size as u64));
        Some(start..rest.start).filter(|part| !part.is_empty())
    })
}
