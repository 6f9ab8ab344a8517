//! Asks questions about each deal of a file.

use std::sync::{Arc, Mutex, PoisonError};

use croupier_core::game::{Game, Seating};
use croupier_core::kernels::{Batch, Column, RowSet, VectorLevel};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::evaluate::Evaluator;
use super::language::Type;
use super::plan::{Plan, Source};
use super::shown::Shown;
use super::{AnswerValue, AskError, AskShard, Asked, Questions};
use crate::formats::histories::{CopyStatus, History};
use crate::formats::{Event, Record, Refusal, Schema, Unwanted};
use crate::input::FileError;
use crate::judging::GamesSeen;
use crate::output::{Format, Item, Name, Page, Records};
use crate::pipeline::{Corpus, Step};

impl Corpus<'_> {
    /// Answers questions about the deals of the inputs, which are read as [`Corpus::showdown`] and [`Corpus::rank`] read
    /// them. Each line that meets the condition gets a record, with a field that is named by each question. A line
    /// that lacks a seat or a street that the questions name is a bad line. Inputs may also be hand histories and
    /// folders of them, in which a hand is [left out](Asked::not_shown) if it does not show what is asked, or is not of
    /// the corpus's game and rules.
    pub fn ask(self, questions: &Questions, records: Records<'_>) -> Result<Asked, FileError> {
        if self.reading.multi_deck {
            return Err(FileError::impossible("questions are about deals from one deck"));
        }
        if !questions.asked.iter().map(|question| &question.text).all_unique() {
            return Err(FileError::impossible(
                "a question is asked twice, but each names a field of the records",
            ));
        }
        let (game, names) = (self.reading.game, questions.asked.iter().map(|question| question.text.clone()));
        let keys = questions.asked.iter().map(|question| Format::Json.escape(&question.text));
        let keys = keys.map(|quoted| quoted[1..quoted.len() - 1].to_owned()).collect();
        let step = AskStep {
            questions,
            game,
            names_a_seat: questions.last_seat() > 0,
            keys,
            plans: Mutex::default(),
        };
        let (mut total, mut games) = (AskShard::default(), GamesSeen::new(game));
        let mut not_shown = 0;
        let left_out = self.pass(&step, records.beginning_with(names.collect()), &mut |origin, tally| {
            if let Some((line, cause)) = tally.first_not_shown.filter(|_| not_shown == 0) {
                let (line, text) = (Some(origin.line_offset + line), &format!("left out: {cause}"));
                (origin.listener)(Event::Note { file: origin.file, line, text });
            }
            not_shown += tally.not_shown;
            total.add(&tally.counted.answers);
            games.extend(tally.counted.games);
            Ok(())
        })?;
        Ok(Asked {
            errors: left_out.errors,
            not_shown,
            copies: left_out.copies,
            unread_files: left_out.unread_files,
            ..Asked::new(questions, &total, games.only(), game.rules(), None)
        })
    }
}

struct AskStep<'a> {
    questions: &'a Questions,
    game: Game,
    names_a_seat: bool,
    /// Each question's text, escaped as a key of JSON.
    keys: Vec<String>,
    plans: Mutex<FxHashMap<Layout, Result<Arc<Plan>, AskError>>>,
}

/// What a plan is compiled for.
type Layout = (Seating, Source);

/// The evaluator of each layout that a chunk has had, or the reason why the questions do not fit it.
type Evaluators = FxHashMap<Layout, Result<Evaluator, String>>;

#[derive(Default)]
struct Counted {
    answers: AskShard,
    games: FxHashSet<Game>,
}

#[derive(Default)]
struct AskTally {
    counted: Counted,
    evaluators: Evaluators,
    not_shown: u64,
    /// The line of the first hand that was left out, and the reason.
    first_not_shown: Option<(u64, String)>,
    /// The cards of a history's hand, as one row.
    columns: Vec<Column>,
}

impl Step for AskStep<'_> {
    type Tally = AskTally;

    const SCHEMA: Schema = Schema::ANY_CARDS;
    const FIELDS: &'static [&'static str] = &["error"];
    const IS_UNEVEN: bool = true;

    fn take(
        &self,
        line: u64,
        record: Record<'_>,
        tally: &mut AskTally,
        page: &mut Page<'_>,
    ) -> Result<(), Refusal> {
        let AskTally { counted, evaluators, not_shown, first_not_shown, columns } = tally;
        match record {
            Record::Deals(batch) => {
                let evaluator = self.evaluator(evaluators, (batch.seating, Source::Cards));
                self.answer(
                    line,
                    batch,
                    evaluator.map_err(|cause| Refusal::Bad(cause.into()))?,
                    counted,
                    page,
                )
            }
            Record::History(hand, copy_status) => {
                match self.lay_out(hand, copy_status, evaluators, columns) {
                    Ok((seating, evaluator)) => {
                        let (columns, level) = (&columns[..seating.cards()], VectorLevel::current());
                        let batch = Batch { seating, columns, rows: 1, level, upcoming: &[] };
                        self.answer(line, &batch, evaluator, counted, page)
                    }
                    Err(cause) => {
                        *not_shown += 1;
                        first_not_shown.get_or_insert_with(|| (line, cause.to_owned()));
                        Ok(())
                    }
                }
            }
            Record::Bad(cause) => {
                page.mark(line, cause);
                Ok(())
            }
            _ => Err(Unwanted),
        }
    }
}

impl AskStep<'_> {
    fn answer(
        &self,
        first_line: u64,
        batch: &Batch<'_>,
        evaluator: &mut Evaluator,
        counted: &mut Counted,
        page: &mut Page<'_>,
    ) -> Result<(), Refusal> {
        let kept = evaluator.run(batch).map_err(|failure| Refusal::Bad(failure.error.in_one_line()))?;
        counted.answers.count(self.questions, evaluator, batch, kept);
        counted.games.insert(batch.seating.game);
        if page.layout.format.is_some() {
            self.write(first_line, evaluator, kept, page);
        }
        Ok(())
    }

    /// Puts a hand's cards in the first row of `columns` and readies an evaluator for them, or says why the hand cannot
    /// answer the questions.
    fn lay_out<'e>(
        &self,
        hand: &History,
        copy_status: CopyStatus,
        evaluators: &'e mut Evaluators,
        columns: &mut Vec<Column>,
    ) -> Result<(Seating, &'e mut Evaluator), &'e str> {
        let shown = Shown::of(hand).filter(|_| copy_status != CopyStatus::Conflict);
        let shown = shown.ok_or("the hand is cut off, impossible or of a game that is not ranked")?;
        shown.check_game(self.game)?;
        if self.names_a_seat && hand.is_players_record && hand.owner.is_none() {
            return Err(
                "p1 is the log's owner, who was not dealt in; any(Q) and all(Q) ask about the others",
            );
        }
        let evaluator = self.evaluator(evaluators, (shown.seating, Source::Histories))?;
        shown
            .fill(evaluator.plan.places(), columns)
            .ok_or("the hand does not show a card that is asked about")?;
        if evaluator.plan.needs_shares() {
            evaluator.supply_shares(&shown.shares()?);
        }
        Ok((shown.seating, evaluator))
    }

    fn evaluator<'e>(
        &self,
        evaluators: &'e mut Evaluators,
        layout: Layout,
    ) -> Result<&'e mut Evaluator, &'e str> {
        let make = || self.plan(layout).map(Evaluator::new).map_err(|error| error.in_one_line());
        evaluators.entry(layout).or_insert_with(make).as_mut().map_err(|cause| cause.as_str())
    }

    fn plan(&self, layout @ (seating, source): Layout) -> Result<Arc<Plan>, AskError> {
        let compile = || self.questions.compile_for_rows(seating.fitted()?, source);
        self.plans
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(layout)
            .or_insert_with(compile)
            .clone()
    }

    fn write(&self, first_line: u64, evaluator: &Evaluator, kept: RowSet, page: &mut Page<'_>) {
        let types = self.questions.asked.iter().map(|question| question.expression.type_of);
        let columns = types.zip(evaluator.plan.answers.iter().map(|&id| evaluator.column(id))).collect_vec();
        for row in kept.rows() {
            let items = columns.iter().map(|&(type_of, column)| match type_of {
                Type::Number(_) => Item::Float(column.fractions()[row]),
                _ => match AnswerValue::of(type_of, column.wholes()[row]) {
                    AnswerValue::Truth(truth) => Item::Truth(truth),
                    AnswerValue::Whole(whole) => Item::Signed(whole),
                    AnswerValue::Category(category) => Item::Name(Name::of(category)),
                    AnswerValue::Hand(score) => Item::Number(score.into()),
                },
            });
            if page.is_text() {
                page.write_text(items);
            } else {
                page.write_long(first_line + row as u64, |record| {
                    self.keys.iter().zip(items).for_each(|(key, item)| record.value(key, Some(item)));
                    record.no_error();
                });
            }
        }
    }
}
