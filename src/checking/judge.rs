//! Checking another program's verdicts.

use croupier_core::cards::Card;
use croupier_core::cards::text::Spaced;
use croupier_core::kernels;
use croupier_core::kernels::Batch;
use croupier_core::ranking::{Reason, Rules, Score};
use serde::{Serialize, Serializer};

use super::answers::{AnswerReader, Answers};
use super::findings::{Evidence, Findings, RULE_SETS};
use super::kinds::{Example, Mistake, MistakeGroups, MistakeKind};
use super::vocabulary::{self, Code, VerdictParser};
use crate::formats::{OnError, Record, Refusal, Schema, Unwanted};
use crate::input::FileError;
use crate::judging::{FirstWheel, Verdict};
use crate::output::{Page, Records};
use crate::pipeline::{Corpus, LeftOut, Origin, Step};

/// The result of [`Corpus::expect`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// The rules in force.
    pub rules: Rules,
    /// The number of lines that need a verdict.
    pub showdowns: u64,
    /// The number of verdicts that the other program gave.
    pub verdicts: u64,
    /// The wrong verdicts, and what would explain them.
    #[serde(flatten)]
    pub findings: Findings<Difference>,
    /// The wrong verdicts grouped by mistake, the most common first.
    pub kinds: Vec<MistakeKind>,
}

/// A showdown that the other program judged differently.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The name of the input.
    pub file: String,
    /// The showdown's line.
    pub line: u64,
    /// The first hand, in the order written.
    #[serde(serialize_with = "spaced")]
    pub black: [Card; 5],
    /// The second hand, in the order written.
    #[serde(serialize_with = "spaced")]
    pub white: [Card; 5],
    /// The right verdict.
    pub winner: Verdict,
    /// The other program's verdict, or `None` if it wrote `Error.`.
    #[serde(serialize_with = "verdict_or_error")]
    pub expected: Option<Verdict>,
    /// Why the winner wins.
    pub reason: String,
}

impl Difference {
    fn example(self) -> Example {
        Example {
            cards: format!("{} {}", Spaced(self.black), Spaced(self.white)),
            reason: format!("{} {}", self.winner, self.reason),
            expected: self.expected.map_or("Error.".to_owned(), |verdict| verdict.to_string()),
            lines: vec![self.line],
        }
    }
}

fn spaced<S: Serializer>(cards: &[Card; 5], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&Spaced(*cards))
}

fn verdict_or_error<S: Serializer>(verdict: &Option<Verdict>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(verdict.map_or("error", Verdict::name))
}

impl Corpus<'_> {
    /// Checks another program's verdicts, one per line, against those of [`Corpus::judge`]. A marked bad line consumes
    /// a verdict without checking it, and a skipped line consumes none. It is an error if there is nothing to check.
    pub fn expect(mut self, verdicts: impl Into<Answers>) -> Result<Checked, FileError> {
        let (rules, marks_errors) = (self.reading.rules(), self.reading.on_error == OnError::Mark);
        let verdicts = verdicts.into();
        let vocabulary = VerdictParser {
            own: verdicts.verdicts.clone(),
            setting: (self.reading.spell_setting)("verdicts"),
        };
        let answers = AnswerReader::open(verdicts, vocabulary, &mut self)?;
        let evidence = Evidence { ruled_out_swapped: [false; _], ..Evidence::default() };
        let mut check = VerdictCheck { rules, answers, evidence, kinds: MistakeGroups::default() };
        let mut wheel = FirstWheel::default();
        let LeftOut { errors, .. } = self.pass(&RecordStep, Records::none(), &mut |origin, judged| {
            wheel.announce(origin, judged.first_wheel);
            check.take(origin, &judged)
        })?;
        let showdowns = check.evidence.checked;
        let verdicts = check.answers.finish(showdowns, if marks_errors { errors } else { 0 })?;
        let findings = check.evidence.conclude(rules, verdicts, errors);
        Ok(Checked { rules, showdowns, verdicts, findings, kinds: check.kinds.list() })
    }
}

/// The code that replaces the verdict of a bad line.
const MARKED: Code = 4;
/// The code that replaces a verdict under rules whose deck lacks one of the cards.
const IMPOSSIBLE: Code = 5;

/// A chunk's showdowns, and their verdicts under every rule set.
#[derive(Default)]
struct JudgedChunk {
    codes: [Vec<Code>; RULE_SETS],
    columns: [Vec<u8>; 10],
    /// The first row of each run of consecutive lines, and that line's number.
    runs: Vec<(usize, u64)>,
    first_wheel: FirstWheel,
    has_marks: bool,
}

struct RecordStep;

/// A lookup table that expands each bit of a byte into a byte of its own.
static SPREAD_BITS: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

impl Step for RecordStep {
    type Tally = JudgedChunk;

    const SCHEMA: Schema = Schema::TWO_HANDS;
    const FIELDS: &[&str] = &[];

    fn take(
        &self,
        line: u64,
        record: Record<'_>,
        judged: &mut JudgedChunk,
        _: &mut Page<'_>,
    ) -> Result<(), Refusal> {
        match record {
            Record::Deals(batch) => judged.add(line, batch),
            Record::Bad(_) => {
                judged.has_marks = true;
                judged.codes.iter_mut().chain(&mut judged.columns).for_each(|bytes| bytes.push(MARKED))
            }
            _ => return Err(Unwanted),
        }
        Ok(())
    }
}

impl JudgedChunk {
    fn hands(&self, row: usize) -> [[Card; 5]; 2] {
        [0, 5].map(|first| std::array::from_fn(|card| Card::from_valid_id(self.columns[first + card][row])))
    }

    fn add(&mut self, line: u64, batch: &Batch<'_>) {
        let start = self.columns[0].len();
        self.runs.push((start, line));
        for (kept, column) in self.columns.iter_mut().zip(batch.columns) {
            kept.extend_from_slice(&column[..batch.rows]);
        }
        for (&rules, codes) in Rules::ALL.iter().zip(&mut self.codes) {
            if batch
                .columns
                .iter()
                .any(|column| column[..batch.rows].iter().any(|&id| id < rules.deck().lowest_id()))
            {
                codes.resize(start + batch.rows, IMPOSSIBLE);
                continue;
            }
            let outcomes = kernels::compare(batch.level, rules, batch.columns, batch.rows, batch.upcoming);
            let bytes =
                bytemuck::bytes_of(&outcomes.black.0).iter().zip(bytemuck::bytes_of(&outcomes.white.0));
            for (&black, &white) in bytes.take(batch.rows.div_ceil(8)) {
                let spread = |rows: u8, verdict: Verdict| SPREAD_BITS[usize::from(rows)] * verdict as u64;
                let eight = spread(black, Verdict::Black)
                    + spread(white, Verdict::White)
                    + spread(!(black | white), Verdict::Tie);
                codes.extend_from_slice(&eight.to_le_bytes());
            }
            codes.truncate(start + batch.rows);
            if rules == batch.seating.game.rules() {
                self.first_wheel.look(line, rules, &outcomes);
            }
        }
    }
}

struct VerdictCheck {
    rules: Rules,
    answers: AnswerReader<Code>,
    evidence: Evidence<Difference>,
    kinds: MistakeGroups,
}

impl VerdictCheck {
    fn take(&mut self, origin: Origin<'_>, judged: &JudgedChunk) -> Result<(), FileError> {
        let ours = &judged.codes[self.rules as usize];
        self.evidence.checked += ours.len() as u64;
        let mut start = 0;
        while start < ours.len() {
            let theirs = self.answers.take(ours.len() - start, Some(origin))?;
            if theirs.is_empty() {
                break;
            }
            for (ruled_out, codes) in self.evidence.ruled_out.iter_mut().zip(&judged.codes) {
                *ruled_out = *ruled_out || mismatches(&codes[start..], theirs).next().is_some();
            }
            for (ruled_out, codes) in self.evidence.ruled_out_swapped.iter_mut().zip(&judged.codes) {
                *ruled_out = *ruled_out || !is_swapped(&codes[start..], theirs);
            }
            let pairs = ours[start..].iter().zip(theirs);
            let ignored =
                pairs.filter(|&(&ours, &theirs)| ours == MARKED && vocabulary::verdict(theirs).is_some());
            self.evidence.unchecked += if judged.has_marks { ignored.count() as u64 } else { 0 };
            for at in mismatches(&ours[start..], theirs) {
                let scores = judged
                    .hands(start + at)
                    .map(|hand| self.rules.score_ids(&hand.map(Card::id)).unwrap_or_default());
                let difference = || difference(origin, judged, start + at, scores, theirs[at]);
                let mistake = vocabulary::verdict(theirs[at])
                    .map_or(Mistake::NoAnswer, |_| Mistake::between(self.rules, scores));
                self.kinds.add(mistake, 1, || difference().example());
                self.evidence.add_difference(difference);
            }
            start += theirs.len();
        }
        Ok(())
    }
}

fn mismatches<'a>(ours: &'a [Code], theirs: &'a [Code]) -> impl Iterator<Item = usize> + 'a {
    let suspect = if ours.starts_with(theirs) { 0 } else { theirs.len() };
    (0..suspect).filter(|&at| ours[at] != theirs[at] && ours[at] != MARKED)
}

/// Returns whether `theirs` matches `ours` with the two players swapped. Correct `ace-high` verdicts are the swapped
/// `deuce-to-seven` ones, so this runs on every line of a correct program and must not branch.
fn is_swapped(ours: &[Code], theirs: &[Code]) -> bool {
    let swapped = |code: Code| code ^ Code::from(code < Verdict::Tie as Code);
    ours.iter()
        .zip(theirs)
        .fold(true, |all, (&ours, &theirs)| all & ((swapped(ours) == theirs) | (ours == MARKED)))
}

fn difference(
    origin: Origin<'_>,
    judged: &JudgedChunk,
    row: usize,
    [black, white]: [Score; 2],
    theirs: Code,
) -> Difference {
    let (first_row, first_line) = judged.runs[judged.runs.partition_point(|&(first, _)| first <= row) - 1];
    let hands = judged.hands(row);
    Difference {
        file: origin.file.to_owned(),
        line: origin.line_offset + first_line + (row - first_row) as u64,
        black: hands[0],
        white: hands[1],
        winner: Verdict::between(black, white),
        expected: vocabulary::verdict(theirs),
        reason: Reason(black, white).to_string(),
    }
}
