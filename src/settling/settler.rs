//! The job, and its totals.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::accounts::{Accounts, Entry};
use super::verdict::{Status, Verdict};
use super::{Course, SettledHand, records};
use crate::formats::histories::History;
use crate::formats::{Record, Refusal, Unwanted, Wanted};
use crate::input::FileError;
use crate::output::{Page, Records};
use crate::pipeline::{Corpus, Origin, Step};
use crate::run::Run;

/// How many hands had each [`Status`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settled {
    /// All that could be read.
    pub hands: u64,
    /// Those that could not, and were passed over.
    pub errors: u64,
    /// The log pays the right players the right amounts.
    pub agrees: u64,
    /// It does not, or it holds something impossible.
    pub differs: u64,
    /// It states no result.
    pub no_result: u64,
    /// Who is owed what cannot be worked out.
    pub unsettled: u64,
}

impl Settled {
    fn count(&mut self, status: Status) {
        self.hands += 1;
        *match status {
            Status::Agrees => &mut self.agrees,
            Status::Differs => &mut self.differs,
            Status::NoResult => &mut self.no_result,
            Status::Unsettled => &mut self.unsettled,
        } += 1;
    }

    pub(super) fn add(&mut self, other: Settled) {
        let Settled { hands, errors, agrees, differs, no_result, unsettled } = self;
        let theirs =
            [other.hands, other.errors, other.agrees, other.differs, other.no_result, other.unsettled];
        for (ours, theirs) in [hands, errors, agrees, differs, no_result, unsettled].into_iter().zip(theirs) {
            *ours = ours.saturating_add(theirs);
        }
    }
}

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
}

impl<'a> Settler<'a> {
    /// The corpus says how to read. Its game and its settings for lines of cards play no part.
    pub fn new(corpus: Corpus<'a>) -> Settler<'a> {
        Settler { corpus, expects: false }
    }

    /// Also works out `expected`: `net`, with the cards that came after all betting had ended replaced by their exact average.
    pub fn ev(self, expects: bool) -> Settler<'a> {
        Settler { expects, ..self }
    }

    /// Writes a record for each hand.
    pub fn settle(self, records: Records<'_>) -> Result<Settled, FileError> {
        self.write(records, |_| true)
    }

    /// Writes a record for each hand that differs.
    pub fn verify(self, records: Records<'_>) -> Result<Settled, FileError> {
        self.write(records, |status| status == Status::Differs)
    }

    /// Gives each hand to `take`, in order.
    pub fn for_each(self, mut take: impl FnMut(SettledHand) + Send) -> Result<Settled, FileError> {
        self.pass(
            Records::none(),
            |line, hand, verdict, hands: &mut Vec<_>, _| {
                hands.push(SettledHand::new(line, hand, verdict.clone()))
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
            |_, hand, verdict, accounts: &mut Accounts, _| {
                let entries =
                    (0..hand.seats.len()).filter_map(|seat| Some((seat, Entry::of(hand, verdict, seat)?)));
                entries.for_each(|(seat, entry)| accounts.enter(hand.name(seat), &hand.currency, entry));
            },
            |_, accounts| total.join(accounts),
        )?;
        Ok(total)
    }

    /// One player's accounts, and how they ran in each currency, the one with the most hands first.
    pub fn follow(self, player: &str) -> Result<(Accounts, Vec<Course>), FileError> {
        let (mut accounts, mut courses) = (Accounts::new(self.expects), Vec::<Course>::new());
        accounts.totals = self.pass(
            Records::none(),
            |_, hand, verdict, entries: &mut Vec<_>, _| {
                let seats = (0..hand.seats.len()).filter(|&seat| hand.name(seat) == player);
                entries.extend(
                    seats.filter_map(|seat| Some((hand.currency.clone(), Entry::of(hand, verdict, seat)?))),
                );
            },
            |_, entries| {
                for (currency, entry) in entries {
                    accounts.enter(player, &currency, entry);
                    Course::among(&mut courses, &currency).extend(entry);
                }
            },
        )?;
        courses.sort_by_key(|course| std::cmp::Reverse(course.hands()));
        Ok((accounts, courses))
    }

    fn write(self, records: Records<'_>, is_shown: fn(Status) -> bool) -> Result<Settled, FileError> {
        let records = records.explain(true).without((!self.expects).then_some("expected"));
        let write = |line, hand: &History, verdict: &Verdict, _: &mut (), page: &mut Page<'_>| {
            if is_shown(verdict.status) {
                records::write(page, line, hand, verdict);
            }
        };
        self.pass(records, write, |_, ()| {})
    }

    fn pass<T: Default + Send>(
        self,
        records: Records<'_>,
        take: impl Fn(u64, &History, &Verdict, &mut T, &mut Page<'_>) + Sync,
        mut gather: impl FnMut(Origin<'_>, T) + Send,
    ) -> Result<Settled, FileError> {
        // Hands are already shared among the threads.
        let expecting = self.expects.then(|| self.corpus.access.run.unwatched().threads(1));
        let mut total = Settled::default();
        let errors = self.corpus.pass(
            &Settling { expecting, take, tally: PhantomData },
            records,
            &mut |origin, (counts, tally)| {
                total.add(counts);
                gather(origin, tally);
                Ok(())
            },
        )?;
        Ok(Settled { errors, ..total })
    }
}

struct Settling<T, F> {
    expecting: Option<Run>,
    take: F,
    tally: PhantomData<fn() -> T>,
}

impl<T: Default + Send, F: Fn(u64, &History, &Verdict, &mut T, &mut Page<'_>) + Sync> Step
    for Settling<T, F>
{
    type Tally = (Settled, T);

    const WANTED: Wanted = Wanted::Histories;
    const FIELDS: &'static [&'static str] = records::FIELDS;

    fn take(
        &self,
        line: u64,
        record: Record<'_>,
        (counts, tally): &mut Self::Tally,
        page: &mut Page<'_>,
    ) -> Result<(), Refusal> {
        match record {
            Record::History(hand) => {
                let verdict = Verdict::of(hand, hand.game, self.expecting.as_ref());
                counts.count(verdict.status);
                (self.take)(line, hand, &verdict, tally, page);
            }
            Record::Bad(cause) => page.mark(line, cause),
            _ => return Err(Unwanted),
        }
        Ok(())
    }
}
