//! A numbered sequence of deals, any part of which can be had on any thread.

use std::ops::Range;
use std::sync::Arc;

use croupier_core::cards::Card;
use croupier_core::game::{GameError, Seating};
use croupier_core::kernels::{self, Column, Encoder, ROWS, VectorLevel};
use croupier_core::ranking::Rules;

use super::every::EveryDeal;
use super::stock::Stock;
use super::tricky::{Tricky, TrickyTables};
use super::{DealError, Spelling, classes};
use crate::output::Buffer;
use crate::run::{Cancelled, Run};

/// Small enough to be still in the cache when it is written.
pub(super) const PART_BYTES: usize = 512 << 10;

#[derive(Clone, Debug)]
pub(super) enum Sequence {
    Seeded(u64),
    Every(EveryDeal),
    Tricky(Tricky),
    TrickyTables(TrickyTables),
    /// Rows of ids that were made beforehand.
    Listed(Arc<[u8]>),
}

/// A numbered sequence of deals. Each depends only on its number, so shards join up exactly.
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
pub struct Dealer {
    sequence: Sequence,
    pub(crate) stock: Stock,
    pub(crate) rules: Rules,
    pub(crate) cards: usize,
    pub(crate) level: VectorLevel,
    pub(crate) run: Run,
    pub(super) spelling: Option<Spelling>,
}

impl Dealer {
    /// Deals of `cards` cards, each from a fresh deck, with every ordered deal exactly as likely as
    /// any other. A seed means the same in every release. It is for simulation, not for games
    /// played for money.
    pub fn seeded(rules: Rules, cards: usize, seed: u64) -> Result<Dealer, DealError> {
        Ok(Dealer::of(rules, Dealer::whole_deck(rules, cards)?, Sequence::Seeded(seed)))
    }

    /// Every hand of `cards` cards, once.
    pub fn every_hand(rules: Rules, cards: usize) -> Result<Dealer, DealError> {
        Dealer::every(rules, Dealer::whole_deck(rules, cards)?, std::iter::once(0..cards))
    }

    /// Showdowns of two five-card hands that catch faulty judges. Take 20,000: any 2,000 in a row hold every
    /// kind, but some faults show in only a few deals of one kind.
    pub fn tricky(rules: Rules, seed: u64) -> Dealer {
        Dealer::of(rules, Stock::whole(rules.deck(), 10), Sequence::Tricky(Tricky::new(rules.deck(), seed)))
    }

    /// Deals that catch faulty evaluators of any game, with any number of seats. Take 5,000.
    /// For [`Seating::TWO_HANDS`] it is [`Dealer::tricky`].
    pub fn tricky_for(seating: Seating, seed: u64) -> Result<Dealer, GameError> {
        let rules = seating.game.rules();
        if seating.is_two_hands() {
            return Ok(Dealer::tricky(rules, seed));
        }
        let game = seating.game.fitted(seating.hole, seating.board)?.with_cards(seating.hole)?;
        let tables = TrickyTables { seating: game.seating(seating.seats, Some(seating.board))?, seed };
        Ok(Dealer::of(rules, Stock::whole(rules.deck(), seating.cards()), Sequence::TrickyTables(tables)))
    }

    /// Deals in which the first seat holds every class of hand that the game allows.
    pub(crate) fn every_class(seating: Seating, seed: u64) -> Result<Dealer, GameError> {
        let (game, rules) = (seating.game.fitted(seating.hole, seating.board)?, seating.game.rules());
        let rows = classes::rows(Seating::of(game, seating.seats, seating.hole, seating.board), seed);
        Ok(Dealer::of(rules, Stock::whole(rules.deck(), seating.cards()), Sequence::Listed(rows.into())))
    }

    fn whole_deck(rules: Rules, cards: usize) -> Result<Stock, DealError> {
        let deck = rules.deck().size();
        if !(1..=deck).contains(&cards) {
            return Err(DealError::Cards { cards, deck });
        }
        Ok(Stock::whole(rules.deck(), cards))
    }

    /// Within each of `groups`, a run of places in a row, the order of the cards does not count.
    pub(super) fn every(
        rules: Rules,
        mut stock: Stock,
        groups: impl Iterator<Item = Range<usize>>,
    ) -> Result<Dealer, DealError> {
        let deals = EveryDeal::new(&mut stock, groups).ok_or(DealError::Countless)?;
        Ok(Dealer::of(rules, stock, Sequence::Every(deals)))
    }

    pub(super) fn of(rules: Rules, stock: Stock, sequence: Sequence) -> Dealer {
        let (cards, level) = (stock.row.len(), VectorLevel::current());
        Dealer { sequence, stock, rules, cards, level, run: Run::new(), spelling: None }
    }

    /// Sets how [`Dealer::write`] spells cards. By default that is `Th`, or `TH` in lines for a judge.
    #[must_use]
    pub fn spelling(self, spelling: Option<Spelling>) -> Dealer {
        Dealer { spelling, ..self }
    }

    /// Sets the number of threads, which never changes a result. The default is every core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Dealer {
        Dealer { run: self.run.threads(threads), ..self }
    }

    /// Sets the threads, cancelling and progress, which is in deals.
    #[must_use]
    pub fn run(self, run: &Run) -> Dealer {
        Dealer { run: run.clone(), ..self }
    }

    /// How many deals there are. For a seed, that is `u64::MAX`.
    pub fn count(&self) -> u64 {
        match &self.sequence {
            Sequence::Every(deals) => deals.count,
            Sequence::Listed(ids) => (ids.len() / self.cards) as u64,
            _ => u64::MAX,
        }
    }

    /// One deal, counted from 0. [`Dealer::fill`] is far quicker for many.
    pub fn deal(&self, number: u64) -> Result<Vec<Card>, DealError> {
        let mut ids = vec![0; self.cards];
        self.fill(number, &mut ids)?;
        Ok(ids.into_iter().map(Card::from_valid_id).collect())
    }

    /// Fills `ids` with deals, a row each, from deal number `skip` on.
    pub fn fill(&self, skip: u64, mut ids: &mut [u8]) -> Result<(), DealError> {
        if !ids.len().is_multiple_of(self.cards) {
            return Err(DealError::Length { length: ids.len(), cards: self.cards });
        }
        let numbers = self.numbers(skip, (ids.len() / self.cards) as u64)?;
        self.encode(numbers, &Encoder::ids(self.cards), |rows| {
            ids.split_off_mut(..rows.len()).expect("the parts add up to the whole").copy_from_slice(rows);
            Ok(())
        })
    }

    pub(crate) fn is_every_deal(&self) -> bool {
        matches!(self.sequence, Sequence::Every(_))
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        if let Sequence::Seeded(seed) = self.sequence { Some(seed) } else { None }
    }

    /// The numbers of `count` deals after the first `skip`, if there are that many.
    pub(crate) fn numbers(&self, skip: u64, count: u64) -> Result<Range<u64>, DealError> {
        let end = skip.checked_add(count).filter(|&end| end <= self.count());
        Ok(skip..end.ok_or(DealError::PastTheEnd(self.count()))?)
    }

    /// Hands `take` the deals' bytes in order.
    pub(crate) fn encode<E: From<Cancelled> + Send>(
        &self,
        numbers: Range<u64>,
        encoder: &Encoder,
        mut take: impl FnMut(&[u8]) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.in_parts(
            numbers,
            PART_BYTES.div_ceil(ROWS * encoder.stride()),
            |columns, rows, out: &mut Buffer| {
                let length = rows.len() * encoder.stride();
                encoder.encode(self.level, columns, rows.clone(), out.room(encoder.room(rows.end)));
                out.keep(length);
            },
            |out| take(out).map(|()| out.clear()),
        )
    }

    /// Works on batches in parallel, and finishes each part of `batches` of them in order. `visit`
    /// is told which of a batch's rows are among `numbers`.
    pub(crate) fn in_parts<T: Default + Send, E: From<Cancelled> + Send>(
        &self,
        numbers: Range<u64>,
        batches: usize,
        visit: impl Fn(&[Column], Range<usize>, &mut T) + Sync,
        mut finish: impl FnMut(&mut T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.run.in_order(
            aligned_parts(numbers.clone(), batches * ROWS),
            |part, (result, done): &mut (T, u64)| {
                *done = part.end - numbers.start;
                let (mut columns, mut spare) = self.stock.columns();
                for batch in aligned_parts(part, ROWS) {
                    let first = (batch.start % ROWS as u64) as usize;
                    let rows = first..first + (batch.end - batch.start) as usize;
                    self.stock.deal(self.level, &mut columns, &mut spare, |dealt| {
                        self.fill_batch(batch.start, rows.clone(), dealt)
                    });
                    visit(&columns, rows, result);
                }
            },
            |(result, done)| finish(result).map(|()| self.run.report(*done)),
        )
    }

    /// Puts the cards that are dealt in deal `number`, and in those after it, into `rows`.
    fn fill_batch(&self, number: u64, rows: Range<usize>, dealt: &mut [Column]) {
        let ids = self.stock.ids.clone();
        match &self.sequence {
            Sequence::Seeded(seed) => {
                kernels::deal_rest(self.level, ids, *seed, number / ROWS as u64, 0, dealt)
            }
            Sequence::Every(deals) => {
                deals.fill(number, rows, dealt);
                kernels::take_places(self.level, ids.start, 0, dealt);
            }
            Sequence::Tricky(showdowns) => showdowns.fill(number, rows, dealt),
            Sequence::TrickyTables(tables) => tables.fill(number, rows, dealt),
            Sequence::Listed(ids) => {
                for (row, ids) in rows.zip(ids.chunks(self.cards).skip(number as usize)) {
                    dealt.iter_mut().zip(ids).for_each(|(column, &id)| column[row] = id);
                }
            }
        }
    }
}

/// Cuts a range at each multiple of `size`.
fn aligned_parts(mut rest: Range<u64>, size: usize) -> impl Iterator<Item = Range<u64>> {
    std::iter::from_fn(move || {
        let start = rest.start;
        rest.start = rest.end.min((start - start % size as u64).saturating_add(size as u64));
        Some(start..rest.start).filter(|part| !part.is_empty())
    })
}
