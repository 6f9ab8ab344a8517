//! Hands and scores. Arrays come here flat and contiguous, and results go into arrays that Python made.

use std::ops::Range;

use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use super::{interruptible, invalid};
use crate::cards::text::{self, Token};
use crate::cards::{Card, CardError, Hand};
use crate::corpus;
use crate::kernels::{BatchError, Level};
use crate::ranking::{Rules, Score};
use crate::records;

pyo3::create_exception!(croupier._native, RowError, PyValueError, "A bad row's index, and the cause.");

/// Fewer rows than this are over before a thread could start.
const PART: usize = 1 << 17;

/// A row, counted from the start of the whole array, and what is wrong with it.
type Fault = (usize, String);

/// Fills `out` a part at a time, in parallel, up to the first bad row.
fn fill<T: Send>(
    python: Python<'_>,
    out: &mut [T],
    threads: Option<i64>,
    work: impl Fn(Range<usize>, &mut [T]) -> Result<(), Fault> + Sync,
) -> PyResult<()> {
    let outcome = if out.len() <= PART {
        threads.map(|count| super::threads(Some(count))).transpose()?;
        python.detach(|| work(0..out.len(), out))
    } else {
        let (threads, mut parts) = (super::threads(threads)?, out.chunks_mut(PART).zip((0..).step_by(PART)));
        let work = |(part, start): (&mut [T], usize), fault: &mut Option<Fault>| {
            *fault = work(start..start + part.len(), part).err()
        };
        interruptible(python, || {
            corpus::in_order(threads, |_| parts.next(), work, |fault| fault.take().map_or(Ok(()), Err))
        })?
    };
    outcome.map_err(RowError::new_err)
}

#[derive(FromPyObject)]
pub enum Array<'py> {
    Ids(PyReadonlyArray1<'py, u8>, usize),
    Masks(PyReadonlyArray1<'py, u64>),
    Lines(Vec<PyBackedBytes>),
}

#[derive(Clone, Copy)]
enum Hands<'a> {
    Ids { ids: &'a [u8], width: usize },
    Masks(&'a [u64]),
    Lines(&'a [PyBackedBytes]),
}

impl Array<'_> {
    fn hands(&self, rows: usize) -> PyResult<Hands<'_>> {
        match self {
            Array::Ids(ids, width) if rows.checked_mul(*width) == Some(ids.as_slice()?.len()) => {
                Ok(Hands::Ids { ids: ids.as_slice()?, width: *width })
            }
            Array::Masks(masks) if masks.as_slice()?.len() == rows => Ok(Hands::Masks(masks.as_slice()?)),
            Array::Lines(lines) if lines.len() == rows => Ok(Hands::Lines(lines)),
            _ => Err(invalid("the arrays do not have the same number of rows")),
        }
    }
}

impl Hands<'_> {
    fn score(
        self,
        rules: Rules,
        hole: Option<usize>,
        rows: Range<usize>,
        scores: &mut [Score],
    ) -> Result<(), Fault> {
        let scored = match self {
            Hands::Lines(lines) => {
                for (row, score) in rows.zip(scores) {
                    *score = score_line(&lines[row], rules).map_err(|cause| (row, cause))?;
                }
                return Ok(());
            }
            Hands::Masks(masks) => rules.score_all_masks(&masks[rows.clone()], scores),
            Hands::Ids { ids, width } => {
                let (ids, hole) =
                    (&ids[rows.start * width..rows.end * width], hole.map(|hole| hole.min(width)));
                Level::current().score_ids(
                    rules,
                    ids,
                    hole.unwrap_or(width),
                    hole.map(|hole| width - hole),
                    scores,
                )
            }
        };
        scored.map_err(|error| match error {
            BatchError::Row { row, cause } => (rows.start + row, cause.to_string()),
            other => (rows.start, other.to_string()),
        })
    }

    /// For a row that has been scored.
    fn hand(self, row: usize) -> Hand {
        match self {
            Hands::Masks(masks) => Hand::from_mask(masks[row]),
            Hands::Ids { ids, width } => Hand::from_ids(&ids[row * width..][..width]),
            Hands::Lines(lines) => Ok(cards_among(text::tokens(&lines[row]))),
        }
        .unwrap_or_default()
    }

    /// The cards written after a `/`.
    fn board(self, row: usize) -> Hand {
        let Hands::Lines(lines) = self else { return Hand::EMPTY };
        cards_among(text::tokens(&lines[row]).skip_while(|&(_, token)| token != Token::Slash))
    }

    /// A card in both hands of a row, other than on a board that they share.
    fn card_also_in(self, other: Hands<'_>, row: usize) -> Option<Card> {
        let in_both = self.hand(row) & other.hand(row);
        if in_both.is_empty() {
            return None;
        }
        let board = self.board(row);
        let shared = if board == other.board(row) { board } else { Hand::EMPTY };
        (in_both - shared).iter().next()
    }
}

fn cards_among(tokens: impl Iterator<Item = (usize, Token)>) -> Hand {
    tokens.filter_map(|(_, token)| if let Token::Card(card) = token { Some(card) } else { None }).collect()
}

fn score_line(line: &[u8], rules: Rules) -> Result<Score, String> {
    match records::one_hand(line, rules) {
        Ok(holding) => Ok(rules.score_holding(holding)),
        Err(_) if matches!(text::cards(line).collect::<Vec<_>>()[..], [Ok(_)]) => Err(format!(
            "{}; each string is a whole hand, so join single cards into one",
            CardError::HandSize(1)
        )),
        Err(fault) => Err(fault.to_string()),
    }
}

#[pyfunction]
pub fn score(
    python: Python<'_>,
    hands: Array<'_>,
    hole: Option<usize>,
    rules: &str,
    threads: Option<i64>,
    mut out: PyReadwriteArray1<'_, u32>,
) -> PyResult<()> {
    let (rules, out) = (super::rules(rules)?, bytemuck::cast_slice_mut(out.as_slice_mut()?));
    let hands = hands.hands(out.len())?;
    fill(python, out, threads, |rows, scores| hands.score(rules, hole, rows, scores))
}

#[pyfunction]
pub fn judge(
    python: Python<'_>,
    sides: [Array<'_>; 2],
    multi_deck: bool,
    rules: &str,
    threads: Option<i64>,
    mut out: PyReadwriteArray1<'_, i8>,
) -> PyResult<()> {
    let (rules, out) = (super::rules(rules)?, out.as_slice_mut()?);
    let (black, white) = (sides[0].hands(out.len())?, sides[1].hands(out.len())?);
    fill(python, out, threads, |rows, verdicts| {
        let mut scores = [vec![Score::default(); rows.len()], vec![Score::default(); rows.len()]];
        let faults = [black, white]
            .into_iter()
            .zip(&mut scores)
            .filter_map(|(side, scores)| side.score(rules, None, rows.clone(), scores).err());
        let fault = faults.min_by_key(|fault| fault.0);
        for row in
            rows.clone().take_while(|&row| !multi_deck && fault.as_ref().is_none_or(|fault| row < fault.0))
        {
            if let Some(card) = black.card_also_in(white, row) {
                return Err((
                    row,
                    format!(
                        "{card} is in both hands; if they were dealt from separate decks, give multi_deck=True"
                    ),
                ));
            }
        }
        verdicts
            .iter_mut()
            .zip(scores[0].iter().zip(&scores[1]))
            .for_each(|(verdict, (black, white))| *verdict = black.cmp(white) as i8);
        fault.map_or(Ok(()), Err)
    })
}

#[pyfunction]
pub fn score_text(hand: &str, rules: &str) -> PyResult<u32> {
    Ok(score_line(hand.as_bytes(), super::rules(rules)?).map_err(invalid)?.into())
}

/// The ids in the order written.
#[pyfunction]
pub fn parse(cards: &str) -> PyResult<Vec<u8>> {
    let ids = text::cards(cards.replace(['|', '/'], " ").as_bytes())
        .map(|card| card.map(Card::id))
        .collect::<Result<Vec<_>, CardError>>();
    ids.map_err(invalid)
}

fn no_score(bits: u32) -> String {
    format!("{bits} is not a score")
}

#[pyfunction]
pub fn describe(score: u32) -> PyResult<String> {
    Score::from_bits(score).map(|score| score.to_string()).ok_or_else(|| invalid(no_score(score)))
}

/// Maps each score, or names the first for which there is no value.
fn convert<T: Send>(
    python: Python<'_>,
    scores: &[u32],
    threads: Option<i64>,
    out: &mut [T],
    value: impl Fn(u32) -> Result<T, String> + Sync,
) -> PyResult<()> {
    let scores = scores.get(..out.len()).ok_or_else(|| invalid("there are too few scores"))?;
    fill(python, out, threads, |rows, out| {
        rows.zip(out).try_for_each(|(row, place)| {
            value(scores[row]).map(|value| *place = value).map_err(|cause| (row, cause))
        })
    })
}

#[pyfunction]
pub fn categories(
    python: Python<'_>,
    scores: PyReadonlyArray1<'_, u32>,
    threads: Option<i64>,
    mut out: PyReadwriteArray1<'_, u8>,
) -> PyResult<()> {
    let category =
        |bits| Score::from_bits(bits).map(|score| score.category() as u8).ok_or_else(|| no_score(bits));
    convert(python, scores.as_slice()?, threads, out.as_slice_mut()?, category)
}

#[pyfunction]
pub fn classes(
    python: Python<'_>,
    scores: PyReadonlyArray1<'_, u32>,
    rules: &str,
    threads: Option<i64>,
    mut out: PyReadwriteArray1<'_, u16>,
) -> PyResult<()> {
    let rules = super::rules(rules)?;
    let class =
        |bits| rules.class(Score(bits)).ok_or_else(|| format!("{} under {rules} rules", no_score(bits)));
    convert(python, scores.as_slice()?, threads, out.as_slice_mut()?, class)
}
