//! Runs the settlement of hand histories over a corpus.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Write;
use std::marker::PhantomData;

use croupier_core::quote::printable;
use itertools::Itertools;

use super::accounts::{Accounts, SeatResult};
use super::conversion::{Converted, convert};
use super::course::Order;
use super::fees::FeeLimit;
use super::settlement::{SettleOptions, Settlement, Status};
use super::{By, Course, Rows, Settled, SettledHand, play, records, rows};
use crate::formats::histories::{Amount, CopyStatus, History};
use crate::formats::{Event, Record, Refusal, Schema, Unwanted};
use crate::input::FileError;
use crate::output::{Buffer, Page, Records};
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
    rows: Rows,
    groups: Vec<By>,
    player: Option<String>,
}

/// One hand and its settlement, as passed to a job's callback.
#[derive(Clone, Copy)]
pub(super) struct HandInContext<'a> {
    pub line: u64,
    pub hand: &'a History,
    pub settlement: &'a Settlement,
    pub copy_status: CopyStatus,
    terms: &'a SettleOptions,
}

impl HandInContext<'_> {
    /// Yields the seat of `player`, or all seats if no player is named. Yields nothing for a hand that conflicts with
    /// an earlier one, since only the earlier hand counts.
    fn seats(self, player: Option<&str>) -> impl Iterator<Item = usize> {
        let seats = 0..if self.copy_status == CopyStatus::Conflict { 0 } else { self.hand.seats.len() };
        seats.filter(move |&seat| player.is_none_or(|player| self.hand.name(seat) == player))
    }
}

impl<'a> Settler<'a> {
    /// Creates a settler that reads `corpus`. The corpus's game and its settings for lines of cards are ignored.
    pub fn new(corpus: Corpus<'a>) -> Settler<'a> {
        Settler {
            corpus,
            expects: false,
            fee_limit: FeeLimit::default(),
            rows: Rows::Hand,
            groups: Vec::new(),
            player: None,
        }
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

    /// Sets what each record of [`Settler::settle`] is about. Flat rows have no form as text, so they are CSV then.
    pub fn rows(self, rows: Rows) -> Settler<'a> {
        Settler { rows, ..self }
    }

    /// Sets what [`Settler::accounts`] and [`Settler::follow`] keep apart.
    pub fn group_by(self, groups: impl IntoIterator<Item = By>) -> Settler<'a> {
        Settler { groups: groups.into_iter().collect(), ..self }
    }

    /// Keeps only this player's accounts, and their rows of [`Rows::Player`] and [`Rows::Action`].
    pub fn player(self, name: Option<&str>) -> Settler<'a> {
        Settler { player: name.map(str::to_owned), ..self }
    }

    /// Writes a record for each hand, or [for each player or action](Settler::rows).
    pub fn settle(self, records: Records<'_>) -> Result<Settled, FileError> {
        let write_flat = match self.rows {
            Rows::Player => rows::write_players,
            Rows::Action => rows::write_actions,
            Rows::Hand => {
                let records = self.with_fields(records);
                let write = |HandInContext { line, hand, settlement, .. }: HandInContext<'_>,
                             _: &mut (),
                             page: &mut Page<'_>| {
                    records::write(page, line, hand, settlement)
                };
                return self.pass(records, write, |_, ()| Ok(()));
            }
        };
        let player = self.player.clone();
        let write = |settled: HandInContext<'_>, shared: &mut Buffer, page: &mut Page<'_>| {
            if page.layout.format.is_some() {
                let seats = settled.seats(player.as_deref()).fold(0, |seats, seat| seats | 1 << seat);
                write_flat(page, shared, settled, seats);
            }
        };
        self.pass(records.tabular(), write, |_, _| Ok(()))
    }

    /// Writes the hands as PHH, in tables that are numbered from 1. A hand that PHH cannot hold is left out and
    /// counted, and the first of each kind gets a [note](Event::Note).
    pub fn write_phh(self, mut out: impl Write + Send) -> Result<Converted, FileError> {
        let mut converted = Converted::default();
        let take = |HandInContext { line, hand, settlement, terms, .. }: HandInContext<'_>,
                    hands: &mut Vec<_>,
                    _: &mut Page<'_>| {
            hands.push((line, convert(hand, settlement, terms), settlement.fees > Amount::ZERO))
        };
        converted.totals =
            self.ev(false).pass(Records::none(), take, |Origin { file, line_offset, listener }, hands| {
                let mut text = String::new();
                for (line, fields, has_fee) in hands {
                    match fields {
                        Ok(fields) => {
                            converted.written += 1;
                            converted.with_fees += u64::from(has_fee);
                            text += &format!("[{}]\n{fields}\n", converted.written);
                        }
                        Err(what) => {
                            *converted.left_out.entry(what).or_insert_with(|| {
                                let (line, text) =
                                    (Some(line_offset + line), &format!("left out: PHH cannot hold {what}"));
                                listener(Event::Note { file, line, text });
                                0
                            }) += 1
                        }
                    }
                }
                out.write_all(text.as_bytes()).map_err(FileError::Write)
            })?;
        Ok(converted)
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
        self.rows(Rows::Hand).pass(records, take, |Origin { file, line_offset, listener }, notes| {
            let mut notes = Vec::from_iter(notes.into_iter().enumerate().flat_map(|(kind, notes)| {
                let room = (NAMED_UNCHECKED - named[kind]).min(notes.len() as u64);
                named[kind] += room;
                notes.into_iter().take(room as usize)
            }));
            notes.sort();
            notes.iter().for_each(|(line, text)| {
                listener(Event::Note { file, line: Some(line_offset + line), text })
            });
            Ok(())
        })
    }

    /// Calls `take` with each settled hand, in order.
    pub fn for_each(self, mut take: impl FnMut(SettledHand) + Send) -> Result<Settled, FileError> {
        self.pass(
            Records::none(),
            |HandInContext { line, hand, settlement, copy_status, .. }, hands: &mut Vec<_>, _| {
                let mut settled = SettledHand::new(line, hand, settlement.clone());
                if copy_status == CopyStatus::Conflict {
                    (settled.seats, settled.actions) = Default::default();
                }
                hands.push(settled)
            },
            |Origin { file, line_offset, .. }, hands| {
                let placed = |hand: SettledHand| SettledHand {
                    file: file.to_owned(),
                    line: line_offset + hand.line,
                    ..hand
                };
                hands.into_iter().map(placed).for_each(&mut take);
                Ok(())
            },
        )
    }

    /// Adds up each player's results.
    pub fn by_player(self) -> Result<Accounts, FileError> {
        self.group_by([By::Player]).accounts()
    }

    /// Adds up the results of each [group](Settler::group_by).
    pub fn accounts(self) -> Result<Accounts, FileError> {
        self.add_up(false).map(|(accounts, _)| accounts)
    }

    /// Returns one player's accounts, and their running totals in each currency and tournament. The totals with the
    /// most hands come first.
    pub fn follow(mut self, player: &str) -> Result<(Accounts, Vec<Course>), FileError> {
        self.groups.push(By::Player);
        self.player(Some(player)).add_up(true)
    }

    fn add_up(self, has_courses: bool) -> Result<(Accounts, Vec<Course>), FileError> {
        let (groups, player) = (self.groups.clone(), self.player.clone());
        let (mut total, mut courses) = (Accounts::new(self.expects), BTreeMap::new());
        let take =
            |settled: HandInContext<'_>, (accounts, steps): &mut (Accounts, Vec<_>), _: &mut Page<'_>| {
                let HandInContext { hand, settlement, .. } = settled;
                accounts.enter(settled, settled.seats(player.as_deref()), &groups);
                let followed = settled
                    .seats(player.as_deref())
                    .filter(|&seat| has_courses && !hand.seats[seat].is_anonymous);
                steps.extend(followed.filter_map(|seat| {
                    let (result, key) = (
                        SeatResult::of(hand, settlement, seat)?,
                        (hand.currency.clone(), hand.tournament.clone()),
                    );
                    Some((key, Order::of(hand), result, !hand.seats[seat].folded && play::has_showdown(hand)))
                }));
            };
        total.totals = self.pass(Records::none(), take, |_, (accounts, steps)| {
            total.join(accounts);
            for (key, order, result, is_showdown) in steps {
                let course = courses
                    .entry(key)
                    .or_insert_with_key(|(currency, tournament)| Course::new(currency, tournament));
                course.add(order, result, is_showdown);
            }
            Ok(())
        })?;
        Ok((total, courses.into_values().sorted_by_key(|course| Reverse(course.hands())).collect()))
    }

    fn with_fields<'r>(&self, records: Records<'r>) -> Records<'r> {
        records.explain(true).without((!self.expects).then_some("expected"))
    }

    fn pass<T: Default + Send>(
        self,
        records: Records<'_>,
        take: impl Fn(HandInContext<'_>, &mut T, &mut Page<'_>) + Sync,
        mut gather: impl FnMut(Origin<'_>, T) -> Result<(), FileError> + Send,
    ) -> Result<Settled, FileError> {
        let Settler { corpus, expects, fee_limit, rows, .. } = self;
        if !(0.0..=1.0).contains(&fee_limit.share()) {
            let setting = (corpus.reading.spell_setting)("max_fee");
            return Err(FileError::impossible(format!("{setting} is a share of the pot, from 0 to 1")));
        }
        // Hands are already settled in parallel, so each hand uses one thread.
        let terms = SettleOptions { expects, fee_limit, run: corpus.access.run.unwatched().threads(1) };
        let (step, mut total) = (SettleStep { terms, rows, take, tally: PhantomData }, Settled::default());
        let mut add = |origin: Origin<'_>, (counts, tally)| {
            total.add(counts);
            gather(origin, tally)
        };
        let LeftOut { errors, copies, unread_files } = corpus.pass(&step, records, &mut add)?;
        Ok(Settled { errors, copies, unread_files, ..total })
    }
}

struct SettleStep<T, F> {
    terms: SettleOptions,
    rows: Rows,
    take: F,
    tally: PhantomData<fn() -> T>,
}

impl<T: Default + Send, F: Fn(HandInContext<'_>, &mut T, &mut Page<'_>) + Sync> Step for SettleStep<T, F> {
    type Tally = (Settled, T);

    const SCHEMA: Schema = Schema::HISTORY;
    const FIELDS: &'static [&'static str] = records::FIELDS;

    fn fields(&self) -> &'static [&'static str] {
        self.rows.fields()
    }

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
        (self.take)(HandInContext { line, hand, settlement, copy_status, terms: &self.terms }, tally, page);
        Ok(())
    }
}
