//! Hands and scores.

use std::ops::Range;

use croupier::{Card, CardError, Deal, Game, Hand, Notation, Rules, Score};
use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::rows::{Fault, IdRows, fill};
use crate::{GameOptions, invalid, one_of};

#[derive(FromPyObject)]
pub enum Array<'py> {
    /// The fields of an [`IdRows`].
    Ids(PyReadonlyArray1<'py, u8>, usize, usize, usize),
    Masks(PyReadonlyArray1<'py, u64>),
    Lines(Vec<PyBackedStr>),
}

#[derive(Clone, Copy)]
pub enum Hands<'a> {
    Ids(IdRows<'a>),
    Masks(&'a [u64]),
    Lines(&'a [PyBackedStr]),
}

impl Array<'_> {
    pub fn hands(&self, rows: usize) -> PyResult<Hands<'_>> {
        let hands = match *self {
            Array::Ids(ref span, width, row_stride, card_stride) => {
                Some(IdRows { span: span.as_slice()?, width, row_stride, card_stride })
                    .filter(|ids| ids.holds(rows))
                    .map(Hands::Ids)
            }
            Array::Masks(ref masks) => masks.as_slice()?.get(..rows).map(Hands::Masks),
            Array::Lines(ref lines) => lines.get(..rows).map(Hands::Lines),
        };
        hands.ok_or_else(|| invalid("the arrays do not have the same number of rows"))
    }
}

impl Hands<'_> {
    /// Returns the cards of row `row`, without checking how many there are.
    pub fn hand(self, row: usize) -> Result<Hand, CardError> {
        match self {
            Hands::Lines(lines) => Hand::parse_board(&lines[row]),
            Hands::Masks(masks) => Hand::from_mask(masks[row]),
            Hands::Ids(ids) => ids.row(row).try_fold(Hand::EMPTY, |hand, id| match Card::from_id(id)? {
                card if hand.contains(card) => Err(CardError::Repeated(card)),
                card => Ok(hand | card.into()),
            }),
        }
    }

    fn score(
        self,
        rules: Rules,
        hole: Option<usize>,
        rows: Range<usize>,
        scores: &mut [Score],
    ) -> Result<(), Fault> {
        let first = rows.start;
        match self {
            Hands::Lines(lines) => rows.zip(scores).try_for_each(|(row, place)| {
                score_line(&lines[row], rules.into(), false)
                    .map(|score| *place = score)
                    .map_err(|cause| Fault::new(row, cause))
            }),
            Hands::Masks(masks) => {
                rules.score_all_masks(&masks[rows], scores).map_err(|error| Fault::in_batch(first, error))
            }
            Hands::Ids(all @ IdRows { width, .. }) => all.for_each_contiguous(rows, |rows, ids| {
                let scores = &mut scores[rows.start - first..rows.end - first];
                let scored = match hole.map(|hole| hole.min(width)) {
                    Some(hole) => rules.score_all_omaha_ids(ids, hole, width - hole, scores),
                    None => rules.score_all_ids(ids, width, scores),
                };
                scored.map_err(|error| Fault::in_batch(rows.start, error))
            }),
        }
    }

    /// Scores `rows` under an explicitly named game. A row of ids holds the seat's own cards and then the board.
    fn score_in(
        self,
        game: Game,
        is_low: bool,
        rows: Range<usize>,
        scores: &mut [Score],
    ) -> Result<(), Fault> {
        let first = rows.start;
        let mut each = |score: &dyn Fn(usize) -> Result<Score, String>| {
            let mut places = rows.clone().zip(&mut *scores);
            places.try_for_each(|(row, place)| {
                score(row).map(|score| *place = score).map_err(|cause| Fault::new(row, cause))
            })
        };
        match self {
            Hands::Lines(lines) => each(&|row| score_line(&lines[row], game, is_low)),
            Hands::Masks(masks) => each(&|row| {
                let hand = Hand::from_mask(masks[row]).map_err(|cause| cause.to_string())?;
                let score = if is_low {
                    game.score_low(hand, Hand::EMPTY).map(Option::unwrap_or_default)
                } else {
                    game.score(hand, Hand::EMPTY)
                };
                score.map_err(|cause| cause.to_string())
            }),
            Hands::Ids(all) => {
                let seating = game
                    .seating(1, None)
                    .and_then(|whole| game.seating(1, Some(all.width.saturating_sub(whole.hole))));
                let seating = seating.map_err(|cause| Fault::new(first, cause))?;
                all.for_each_contiguous(rows, |rows, ids| {
                    let (wanted, other) = (
                        &mut scores[rows.start - first..rows.end - first],
                        &mut vec![Score::default(); rows.len()][..],
                    );
                    let (highs, lows) = if is_low { (other, wanted) } else { (wanted, other) };
                    seating
                        .showdown_all(ids, highs, lows, &mut vec![0.0; rows.len()])
                        .map_err(|error| Fault::in_batch(rows.start, error))
                })
            }
        }
    }

    /// Returns all the cards of a row that has already been scored, and its board: the cards written after a `/`.
    fn cards(self, rules: Rules, row: usize) -> [Hand; 2] {
        match self {
            Hands::Masks(masks) => [Hand::from_mask(masks[row]).unwrap_or_default(), Hand::EMPTY],
            Hands::Ids(ids) => [ids.row(row).flat_map(Card::from_id).collect(), Hand::EMPTY],
            Hands::Lines(lines) => Deal::parse_hand(&*lines[row], rules)
                .map_or_else(|_| Default::default(), |deal| [deal.seats()[0] | deal.board(), deal.board()]),
        }
    }

    /// Returns a card that is in both hands of row `row`, if there is one. A board that they share does not count.
    fn card_also_in(self, other: Hands<'_>, rules: Rules, row: usize) -> Option<Card> {
        let ([ours, board], [theirs, their_board]) = (self.cards(rules, row), other.cards(rules, row));
        ((ours & theirs) - if board == their_board { board } else { Hand::EMPTY }).iter().next()
    }
}

fn score_line(line: &str, game: Game, is_low: bool) -> Result<Score, String> {
    match Deal::parse_hand(line, game) {
        Ok(deal) if is_low => Ok(deal.showdown().low_scores().flatten().next().unwrap_or_default()),
        Ok(deal) => Ok(deal.scores().next().unwrap_or_default()),
        Err(_) if line.parse::<Card>().is_ok() => Err(format!(
            "{}; each string is a whole hand, so join single cards into one",
            CardError::HandSize(1)
        )),
        Err(error) => Err(error.to_string()),
    }
}

#[pyfunction]
pub fn score(
    python: Python<'_>,
    hands: Array<'_>,
    hole: Option<usize>,
    played: GameOptions,
    is_low: bool,
    threads: Option<i64>,
    mut out: PyReadwriteArray1<'_, u32>,
) -> PyResult<()> {
    let (game, out) = (played.game()?, bytemuck::cast_slice_mut(out.as_slice_mut()?));
    if is_low && !game.is_hi_lo() {
        return Err(invalid(format_args!(
            "{game} has no low half; for a lowball hand, give score its rules"
        )));
    }
    let hands = hands.hands(out.len())?;
    fill(python, threads, out, |rows, scores| match game.is_guessed() {
        true => hands.score(game.rules(), hole, rows, scores),
        false => hands.score_in(game, is_low, rows, scores),
    })
}

/// Scores hole cards and boards that are given as separate arrays, each in any supported form.
#[pyfunction]
pub fn score_on_boards(
    python: Python<'_>,
    cards: [Array<'_>; 2],
    played: GameOptions,
    threads: Option<i64>,
    mut out: PyReadwriteArray1<'_, u32>,
) -> PyResult<()> {
    let (game, out) = (played.game()?, out.as_slice_mut()?);
    let both = [cards[0].hands(out.len())?, cards[1].hands(out.len())?];
    fill(python, threads, out, |rows, scores| {
        rows.zip(scores).try_for_each(|(row, place)| {
            let [hole, board] = crate::equity::hole_and_board(both, row)?;
            game.score(hole, board).map(|score| *place = score.into()).map_err(|cause| Fault::new(row, cause))
        })
    })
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
    let (rules, out) = (crate::rules(rules)?, out.as_slice_mut()?);
    let (black, white) = (sides[0].hands(out.len())?, sides[1].hands(out.len())?);
    fill(python, threads, out, |rows, verdicts| {
        let mut scores = [vec![Score::default(); rows.len()], vec![Score::default(); rows.len()]];
        let faults = [black, white]
            .into_iter()
            .zip(&mut scores)
            .filter_map(|(side, scores)| side.score(rules, None, rows.clone(), scores).err());
        let fault = faults.min_by_key(|fault| fault.0);
        for row in
            rows.clone().take_while(|&row| !multi_deck && fault.as_ref().is_none_or(|fault| row < fault.0))
        {
            if let Some(card) = black.card_also_in(white, rules, row) {
                let advice = "if they were dealt from separate decks, give multi_deck=True";
                return Err(Fault::new(row, format_args!("{card} is in both hands; {advice}")));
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
    Ok(score_line(hand, crate::rules(rules)?.into(), false).map_err(invalid)?.into())
}

/// Parses `cards` and returns their ids in the order written.
#[pyfunction]
pub fn parse(cards: &str, notation: &str) -> PyResult<Vec<u8>> {
    let cards = match one_of("notation", notation)? {
        Notation::Cards => Card::parse_all(&cards.replace(['|', '/'], " ")).map_err(invalid),
        Notation::Uci => Err(invalid("notation=\"uci\" is for files")),
        notation => Deal::parse_cards(cards, notation).map_err(invalid),
    };
    Ok(cards?.into_iter().map(Card::id).collect())
}

fn no_score(bits: u32) -> String {
    format!("{bits} is not a score")
}

#[pyfunction]
pub fn describe(score: u32) -> PyResult<String> {
    Score::from_bits(score).map(|score| score.to_string()).ok_or_else(|| invalid(no_score(score)))
}

/// Fills `out` with `value` applied to each score. The error names the first row for which `value` fails.
fn convert<T: Send>(
    python: Python<'_>,
    scores: &[u32],
    threads: Option<i64>,
    out: &mut [T],
    value: impl Fn(u32) -> Result<T, String> + Sync,
) -> PyResult<()> {
    let scores = scores.get(..out.len()).ok_or_else(|| invalid("there are too few scores"))?;
    fill(python, threads, out, |rows, out| {
        rows.zip(out).try_for_each(|(row, place)| {
            value(scores[row]).map(|value| *place = value).map_err(|cause| Fault::new(row, cause))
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
    let rules = crate::rules(rules)?;
    let class = |bits| {
        rules.class(bytemuck::cast(bits)).ok_or_else(|| format!("{} under {rules} rules", no_score(bits)))
    };
    convert(python, scores.as_slice()?, threads, out.as_slice_mut()?, class)
}
