//! Runs the settlement of hand histories over a corpus.

use std::collections::HashMap;
use std::marker::PhantomData;

use croupier_core::quote::printable;

use super::accounts::{Accounts, SeatResult};
use super::fees::FeeLimit;
use super::settlement::{SettleOptions, Settlement, Status};
use super::{Course, Settled, SettledHand, records};
use crate::formats::histories::{CopyStatus, History};
use crate::formats::{Event, Record, Refusal, Schema, Unwanted};
use crate::input::FileError;
use crate::output::{Page, Records};
use crate::pipeline::{Corpus, LeftOut, Origin, Step};

/// The most unchecked hands that `verify` names, for each of the statuses `NoResult` and `Unsettled`.
const NAMED_UNCHECKED: u64 = 5;

/// Replays hand histories, and works out who is owed what. Inputs may be folders, and each hand names its own game.
///
/// ```
/// use croupier::{Corpus, Records, Rules, Settler};
///
/// let settler = || Settler::new(Corpus::new(Rules::Standard, ["data/histories"]));
/// assert_eq!(settler().settle(Records::none())?.differs, 1);
///
/// let players = settler().ev(true).by_player()?.players()?;
/// assert!(players.iter().any(|player| player.expected != Some(player.net)));
/// # Ok::<(), croupier::FileError>(())
/// ```
#[must_use]
pub struct Settler<'a> {
    corpus: Corpus<'a>,
    expects: bool,
    fee_limit: FeeLimit,
}

/// One hand and its settlement, as passed to a job's callback.
#[derive(Clone, Copy)]
struct HandInContext<'a> {
    line: u64,
    hand: &'a History,
    settlement: &'a Settlement,
    copy_status: CopyStatus,
}

impl HandInContext<'_> {
    /// Yields each player's name and result, or `None` for a player with no result. Yields nothing for a hand that
    /// conflicts with an earlier one, since only the earlier hand counts.
    fn entries(&self) -> impl Iterator<Item = (&str, Option<SeatResult>)> {
        let seats = 0..if self.copy_status == CopyStatus::Conflict { 0 } else { self.hand.seats.len() };
        seats.map(|seat| (self.hand.name(seat), SeatResult::of(self.hand, self.settlement, seat)))
    }
}

impl<'a> Settler<'a> {
    /// Creates a settler that reads `corpus`. The corpus's game and its settings for lines of cards are ignored.
    pub fn new(corpus: Corpus<'a>) -> Settler<'a> {
        Settler { corpus, expects: false, fee_limit: FeeLimit::default() }
    }

    /// Sets whether to compute `expected`, the all-in adjusted result. It is `net` averaged over the cards that could
    /// have come after all betting had ended.
    pub fn ev(self, expects: bool) -> Settler<'a> {
        Settler { expects, ..self }
    }

    /// Sets the largest acceptable fee, as a share of the pot from 0 to 1. The default is 0.15. Setting a limit also
    /// allows a game that is not played for money to have a fee that its log does not state.
    pub fn max_fee(self, share: impl Into<Option<f64>>) -> Settler<'a> {
        Settler { fee_limit: FeeLimit(share.into()), ..self }
    }

    /// Writes a record for each hand.
    pub fn settle(self, records: Records<'_>) -> Result<Settled, FileError> {
        let records = self.with_fields(records);
        let write =
            |HandInContext { line, hand, settlement, .. }: HandInContext<'_>,
             _: &mut (),
             page: &mut Page<'_>| { records::write(page, line, hand, settlement) };
        self.pass(records, write, |_, ()| {})
    }

    /// Writes a record for each hand that differs, and gives a [note](Event::Note) for the first few that cannot
    /// be checked. [`Settled::verification`] has the verdict.
    pub fn verify(self, records: Records<'_>) -> Result<Settled, FileError> {
        let (records, mut named) = (self.with_fields(records), [0; 2]);
        let take = |HandInContext { line, hand, settlement, .. }: HandInContext<'_>,
                    notes: &mut [Vec<_>; 2],
                    page: &mut Page<'_>| {
            let notes = match settlement.status {
                Status::Agrees => return,
                Status::Differs => return records::write(page, line, hand, settlement),
                status => &mut notes[usize::from(status == Status::NoResult)],
            };
            if notes.len() < NAMED_UNCHECKED as usize {
                let reason = settlement.reason.as_deref().unwrap_or("the log states no result");
                notes.push((line, format!("not checked: {}", printable(reason))));
            }
        };
        self.pass(records, take, |Origin { file, line_offset, listener }, notes| {
            let mut notes = Vec::from_iter(notes.into_iter().enumerate().flat_map(|(kind, notes)| {
                let room = (NAMED_UNCHECKED - named[kind]).min(notes.len() as u64);
                named[kind] += room;
                notes.into_iter().take(room as usize)
            }));
            notes.sort();
            notes.iter().for_each(|(line, text)| {
                listener(Event::Note { file, line: Some(line_offset + line), text })
            });
        })
    }

    /// Calls `take` with each settled hand, in order.
    pub fn for_each(self, mut take: impl FnMut(SettledHand) + Send) -> Result<Settled, FileError> {
        self.pass(
            Records::none(),
            |HandInContext { line, hand, settlement, .. }, hands: &mut Vec<_>, _| {
                hands.push(SettledHand::new(line, hand, settlement.clone()))
            },
            |Origin { file, line_offset, .. }, hands| {
                let placed = |hand: SettledHand| SettledHand {
                    file: file.to_owned(),
                    line: line_offset + hand.line,
                    ..hand
                };
                hands.into_iter().map(placed).for_each(&mut take)
            },
        )
    }

    /// Adds up each player's results.
    pub fn by_player(self) -> Result<Accounts, FileError> {
        let mut total = Accounts::new(self.expects);
        total.totals = self.pass(
            Records::none(),
            |taken, accounts: &mut Accounts, _| {
                taken.entries().for_each(|(player, entry)| {
                    accounts.enter(player, &taken.hand.currency, entry, taken.copy_status)
                });
            },
            |_, accounts| total.join(accounts),
        )?;
        Ok(total)
    }

    /// Returns one player's accounts, and their running totals in each currency. The currency with the most hands comes
    /// first.
    pub fn follow(self, player: &str) -> Result<(Accounts, Vec<Course>), FileError> {
        let (mut accounts, mut courses, mut places) =
            (Accounts::new(self.expects), Vec::new(), HashMap::new());
        accounts.totals = self.pass(
            Records::none(),
            |taken, entries: &mut Vec<_>, _| {
                let own = taken.entries().filter(|&(name, _)| name == player);
                entries.extend(own.map(|(_, entry)| (taken.hand.currency.clone(), entry, taken.copy_status)));
            },
            |_, entries| {
                for (currency, entry, copy_status) in entries {
                    accounts.enter(player, &currency, entry, copy_status);
                    let Some(entry) = entry else { continue };
                    let place = *places.entry(currency).or_insert_with_key(|currency| {
                        courses.push(Course::new(currency));
                        courses.len() - 1
                    });
                    courses[place].extend(entry);
                }
            },
        )?;
        courses.sort_by_key(|course| std::cmp::Reverse(course.hands()));
        Ok((accounts, courses))
    }

    fn with_fields<'r>(&self, records: Records<'r>) -> Records<'r> {
        records.explain(true).without((!self.expects).then_some("expected"))
    }

    fn pass<T: Default + Send>(
        self,
        records: Records<'_>,
        take: impl Fn(HandInContext<'_>, &mut T, &mut Page<'_>) + Sync,
        mut gather: impl FnMut(Origin<'_>, T) + Send,
    ) -> Result<Settled, FileError> {
        let Settler { corpus, expects, fee_limit } = self;
        if !(0.0..=1.0).contains(&fee_limit.share()) {
            let setting = (corpus.reading.spell_setting)("max_fee");
            return Err(FileError::impossible(format!("{setting} is a share of the pot, from 0 to 1")));
        }
        // Hands are already settled in parallel, so each hand uses one thread.
        let terms = SettleOptions { expects, fee_limit, run: corpus.access.run.unwatched().threads(1) };
        let (step, mut total) = (SettleStep { terms, take, tally: PhantomData }, Settled::default());
        let mut add = |origin: Origin<'_>, (counts, tally)| {
            total.add(counts);
            gather(origin, tally);
            Ok(())
        };
        let LeftOut { errors, copies, unread_files } = corpus.pass(&step, records, &mut add)?;
        Ok(Settled { errors, copies, unread_files, ..total })
    }
}

struct SettleStep<T, F> {
    terms: SettleOptions,
    take: F,
    tally: PhantomData<fn() -> T>,
}

impl<T: Default + Send, F: Fn(HandInContext<'_>, &mut T, &mut Page<'_>) + Sync> Step for SettleStep<T, F> {
    type Tally = (Settled, T);

    const SCHEMA: Schema = Schema::HISTORY;
    const FIELDS: &'static [&'static str] = records::FIELDS;

    fn take(
        &self,
        line: u64,
        record: Record<'_>,
        (counts, tally): &mut Self::Tally,
        page: &mut Page<'_>,
    ) -> Result<(), Refusal> {
        let (hand, copy_status, settlement) = match record {
            Record::History(hand, conflict @ CopyStatus::Conflict) => {
                (hand, conflict, &Settlement::of_conflict(hand))
            }
            Record::History(hand, copy_status) => (hand, copy_status, &Settlement::of(hand, &self.terms)),
            Record::Bad(cause) => {
                page.mark(line, cause);
                return Ok(());
            }
            _ => return Err(Unwanted),
        };
        counts.count(hand, settlement, copy_status);
        (self.take)(HandInContext { line, hand, settlement, copy_status }, tally, page);
        Ok(())
    }
}
