//! Runs the audit on files, as a step of the pipeline.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use croupier_core::game::Seating;
use croupier_core::kernels::{Batch, Column, ROWS, VectorLevel};
use croupier_core::quote::printable;

use super::counts::ShuffleCounts;
use super::histories::{AllIns, HistoryAuditor, HistoryCounts};
use super::table::{Subsample, TableCounts};
use super::{Audit, Auditor};
use crate::audit::table::testable;
use crate::formats::histories::CopyStatus;
use crate::formats::{Event, REPORTED_FAULTS, Record, Refusal, Schema, Unwanted};
use crate::input::FileError;
use crate::output::{Outcome, Page, Records, counted};
use crate::pipeline::{Corpus, LeftOut, Step};

impl Corpus<'_> {
    /// Audits the input by passing each line to an [`Auditor`]. A line holds up to a whole deck in the order
    /// dealt, and all lines must have the same number of cards. A line may also be a hand of an ACPC log, whose
    /// hole cards and all-ins are tested. If every line shows the same seats, or the game defines them, the
    /// seat and street tests run too. For hand histories, and folders of them, only the cards that form an
    /// unbiased sample are tested.
    pub fn audit(self) -> Result<Audit, FileError> {
        if self.reading.multi_deck {
            let setting = (self.reading.spell_setting)("multi_deck");
            return Err(FileError::impossible(format!(
                "an audit tests deals from one deck, so it cannot take {setting}"
            )));
        }
        let (mut auditor, level) = (Auditor::of(self.reading.game, 0), self.reading.level);
        let step = &AuditStep::default();
        let (mut histories, mut all_ins) = (HistoryAuditor::default(), AllIns::default());
        let (mut faulty, mut with_card_twice) = (0, 0);
        let LeftOut { errors, copies, unread_files } =
            self.pass(step, Records::none(), &mut |origin, mut tally| {
                histories.append(origin.file, std::mem::take(&mut tally.hands));
                all_ins.join(std::mem::take(&mut tally.all_ins));
                for (line, reason) in tally.faulty.iter().take(REPORTED_FAULTS.saturating_sub(faulty)) {
                    let (line, text) =
                        (Some(origin.line_offset + line), &format!("not audited: {}", printable(reason)));
                    (origin.listener)(Event::Note { file: origin.file, line, text });
                }
                (faulty, with_card_twice) =
                    (faulty + tally.faulty.len(), with_card_twice + tally.with_card_twice);
                step.gather(tally, level, &mut auditor);
                match histories.is_empty() || auditor.counts.deals == 0 {
                    true => Ok(()),
                    false => Err(FileError::impossible(
                        "hand histories and lines of cards cannot be audited together",
                    )),
                }
            })?;
        let audit = if histories.is_empty() { auditor.report_with(&all_ins) } else { histories.report() };
        let (mut audit, errors) = (audit.map_err(FileError::impossible)?, errors + faulty as u64);
        if with_card_twice > 0 {
            let finding = format!("A card is dealt twice in {}", counted(with_card_twice, "hand"));
            (audit.finding, audit.p_value) = (Some(finding), 0.0);
        }
        let outcome = Outcome::of(audit.finding.is_some(), audit.passed && errors + unread_files == 0);
        Ok(Audit { errors, copies, unread_files, passed: outcome == Outcome::Passed, outcome, ..audit })
    }
}

#[derive(Default)]
struct AuditStep {
    /// The seating of the deals, if they have a testable one. Every deal has the same shape as the first.
    table: OnceLock<Option<Seating>>,
    /// Whether the gathered deals have reached the point after which the table tests take only a subsample.
    is_sampling: AtomicBool,
}

#[derive(Default)]
struct AuditTally {
    counts: ShuffleCounts,
    keys: Vec<u64>,
    /// The line number of each impossible hand, and the reason why it is impossible.
    faulty: Vec<(u64, String)>,
    with_card_twice: u64,
    hands: HistoryCounts,
    /// The all-ins of ACPC logs, whose hole cards are counted as deals.
    all_ins: AllIns,
    table: Option<TableCounts>,
    /// One column of card ids per position, for deals whose sampling depends on their deal numbers. The numbers
    /// are not known until `gather` runs.
    unnumbered: Vec<Vec<u8>>,
}

impl AuditStep {
    fn count(&self, batch: &Batch<'_>, tally: &mut AuditTally) {
        let (&Batch { seating, columns, rows, level, .. }, game) = (batch, batch.seating.game);
        tally.counts.add_batch(level, game.rules(), columns, rows, &mut tally.keys);
        let &Some(table) = self.table.get_or_init(|| testable(seating)) else {
            return;
        };
        if Subsample::applies_to(table) && !self.is_sampling.load(Relaxed) {
            tally.unnumbered.resize(columns.len(), Vec::new());
            tally.unnumbered.iter_mut().zip(columns).for_each(|(ids, column)| ids.extend(&column[..rows]));
        } else {
            tally
                .table
                .get_or_insert_with(|| TableCounts::new(table, level, Subsample::later(table)))
                .add(columns, rows);
        }
    }

    fn gather(&self, tally: AuditTally, level: VectorLevel, auditor: &mut Auditor) {
        auditor.counts.append(&tally.counts);
        auditor.repeats.add(&tally.keys);
        let Some(&Some(table)) = self.table.get() else { return };
        let counts =
            auditor.table.get_or_insert_with(|| TableCounts::new(table, level, Subsample::new(table)));
        let deals = tally.unnumbered.first().map_or(0, Vec::len);
        let mut columns = vec![Column::default(); tally.unnumbered.len()];
        for start in (0..deals).step_by(ROWS) {
            let rows = ROWS.min(deals - start);
            for (column, ids) in columns.iter_mut().zip(&tally.unnumbered) {
                column[..rows].copy_from_slice(&ids[start..][..rows]);
            }
            counts.add(&columns, rows);
        }
        tally.table.iter().for_each(|later| counts.append(later));
        self.is_sampling.store(counts.is_sampling(), Relaxed);
    }
}

impl Step for AuditStep {
    type Tally = AuditTally;

    const SCHEMA: Schema = Schema::DEAL;
    const FIELDS: &[&str] = &[];

    fn take(
        &self,
        line: u64,
        record: Record<'_>,
        tally: &mut AuditTally,
        _: &mut Page<'_>,
    ) -> Result<(), Refusal> {
        match record {
            Record::Deals(batch) => self.count(batch, tally),
            Record::History(_, CopyStatus::Conflict) => tally
                .faulty
                .push((line, "an earlier hand has this number, but other cards or chips".to_owned())),
            Record::History(hand, _) => {
                tally.hands.add(hand);
                tally.faulty.extend(hand.impossible.clone().map(|reason| (line, reason)));
                tally.with_card_twice += u64::from(hand.has_card_twice);
            }
            Record::Play(hand) => tally.all_ins.add(hand),
            Record::Bad(_) => {}
            _ => return Err(Unwanted),
        }
        Ok(())
    }
}
