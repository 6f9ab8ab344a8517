//! The classifier, ranges and equity.

use croupier::{Card, Classifier, Hand, HandRange, Input, Matchup};
use pyo3::prelude::*;

use crate::files::raise;
use crate::waiting::interruptible;
use crate::{Played, invalid, one_of, report};

#[pyfunction]
pub fn classify(python: Python<'_>, lines: String, rules: &str, full_house: &str) -> PyResult<String> {
    let (classifier, mut answers) =
        (Classifier::new(crate::rules(rules)?, one_of("full_house", full_house)?), Vec::new());
    python
        .detach(|| classifier.converse(Input::Typed(lines.into_bytes()), &mut answers, |_| {}))
        .map_err(invalid)?;
    String::from_utf8(answers).map_err(invalid)
}

#[derive(FromPyObject)]
pub enum Seat {
    Text(String),
    Weights(Vec<(String, f64)>),
}

impl Seat {
    /// `which` begins an error about its text.
    fn range(&self, which: &str) -> PyResult<HandRange> {
        let range = match self {
            Seat::Text(text) if let Some(path) = text.strip_prefix('@') => {
                return HandRange::read(path).map_err(raise);
            }
            Seat::Text(text) => text.parse(),
            Seat::Weights(weights) => {
                HandRange::from_weights(weights.iter().map(|(hands, weight)| (&**hands, *weight)))
            }
        };
        range.map_err(|error| invalid(format_args!("{which}{error}")))
    }
}

/// The higher id, the lower one and the weight.
type Weighed = (u8, u8, f64);

/// Gives the range's notes too.
#[pyfunction]
pub fn range_hands(seat: Seat, dead: &str) -> PyResult<(Vec<Weighed>, Vec<String>)> {
    let range = seat.range("")?;
    let hands = range.list(cards(dead)?).map_err(invalid)?.hands.into_iter().filter_map(|held| {
        let mut ids = held.hand.iter().map(Card::id);
        Some((ids.next()?, ids.next()?, held.weight))
    });
    Ok((hands.collect(), range.notes().to_vec()))
}

/// A board may have `/` between its streets.
fn cards(text: &str) -> PyResult<Hand> {
    text.replace('/', " ").parse().map_err(invalid)
}

/// `method` is whether to be exact, if that was said, and how many deals to sample. Gives the ranges' notes too.
#[pyfunction]
pub fn equity(
    python: Python<'_>,
    seats: Vec<Seat>,
    board_and_dead: [String; 2],
    played: Played,
    method: (Option<bool>, Option<u64>),
    seed: u64,
    threads: Option<i64>,
) -> PyResult<(Py<PyAny>, Vec<String>)> {
    let ranges = seats.iter().zip(1..).map(|(seat, number)| seat.range(&format!("seat {number}: ")));
    let (ranges, run) = (ranges.collect::<PyResult<Vec<_>>>()?, crate::run(threads)?);
    let notes = ranges.iter().flat_map(HandRange::notes).cloned().collect();
    let [board, dead] = board_and_dead.map(|text| cards(&text));
    let game = played.game()?;
    let matchup = Matchup::new(game.rules(), ranges).game(game).board(board?).dead(dead?).run(&run);
    let equity = interruptible(python, &run, || match method {
        (_, Some(deals)) => matchup.sample(deals, seed),
        (Some(true), _) => matchup.exact(),
        (None, _) if matchup.is_quick()? => matchup.exact(),
        _ => matchup.estimate(seed),
    })?;
    Ok((report(python, &equity.map_err(invalid)?)?, notes))
}
