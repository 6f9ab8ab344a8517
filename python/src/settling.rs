//! Settles hand histories and returns the results as columns.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use croupier::cluster::SeenHands;
use croupier::{
    Accounts, AcpcGame, Amount, Corpus, Event, FileError, Input, Records, Rules, SettledHand, Settler, Status,
};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList};
use serde::Deserialize;

use crate::files::raise;
use crate::streams::Stream;
use crate::waiting::abandonable;
use crate::{invalid, keyword, one_of, report};

#[derive(FromPyObject)]
pub enum Source {
    Bytes(Py<PyBytes>),
    Path(PathBuf),
    /// A name, a file object, and whether the file was found in a folder.
    Stream(String, Py<PyAny>, bool),
}

impl Source {
    fn input(self, python: Python<'_>) -> Input {
        match self {
            Source::Bytes(bytes) => Input::Typed(bytes.as_bytes(python).to_vec()),
            Source::Path(path) => Input::Path(path),
            Source::Stream(name, file, in_folder) => {
                Input::Named { name, reader: Box::new(Stream::new(file)), in_folder }
            }
        }
    }
}

/// The fields of `Request` in `_settle.py`.
#[derive(FromPyObject)]
pub struct Request {
    wanted: String,
    player: Option<String>,
    ev: bool,
    max_fee: Option<f64>,
    keep_copies: bool,
    acpc_game: Option<Source>,
    on_error: String,
    threads: Option<i64>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wanted {
    Hands,
    Differences,
    Summary,
    Players,
}

/// Runs the settler, and returns the hands that `wanted` selects and the accounts, which always include the totals.
fn work(
    settler: Settler<'_>,
    wanted: Wanted,
    player: Option<String>,
) -> Result<(Vec<SettledHand>, Accounts), FileError> {
    let (mut hands, mut accounts) = (Vec::new(), Accounts::default());
    match (wanted, player) {
        (Wanted::Players, None) => accounts = settler.by_player()?,
        (Wanted::Players, Some(player)) => accounts = settler.follow(&player)?.0,
        (Wanted::Summary, _) => accounts.totals = settler.settle(Records::none())?,
        (Wanted::Hands, _) => accounts.totals = settler.for_each(|hand| hands.push(hand))?,
        (Wanted::Differences, _) => {
            accounts.totals =
                settler.for_each(|hand| hands.extend((hand.status == Status::Differs).then_some(hand)))?
        }
    }
    Ok((hands, accounts))
}

/// A message: its file, its line if it has one, its text, and whether it reports a bad line.
type Message = (String, Option<u64>, String, bool);

/// The fields of `Part` in `_settle.py`.
type Part<'py> = (Bound<'py, PyDict>, Py<PyAny>, Vec<Message>, Vec<u8>);

/// Settles the hands in `sources`. `earlier` identifies hands that another task has already counted. If it is
/// given, the returned part identifies all known hands, both the earlier ones and its own.
#[pyfunction]
pub fn settle<'py>(
    python: Python<'py>,
    sources: Bound<'py, PyAny>,
    request: Request,
    earlier: Option<&[u8]>,
) -> PyResult<Part<'py>> {
    let Request { wanted, player, ev, max_fee, keep_copies, acpc_game, on_error, threads } = request;
    let (wanted, run, seen) = (one_of("wanted", &wanted)?, crate::run(threads)?, SeenHands::new());
    seen.add_bytes(earlier.unwrap_or_default());
    let game = acpc_game.map(|game| AcpcGame::read(game.input(python))).transpose().map_err(raise)?;
    let inputs = sources.try_iter()?.map(|source| Ok(source?.extract::<Source>()?.input(python)));
    let corpus = Corpus::new(Rules::Standard, inputs.collect::<PyResult<Vec<_>>>()?)
        .acpc_game(game)
        .seen_hands(&seen)
        .keep_copies(keep_copies)
        .on_error(one_of("on_error", &on_error)?)
        .spell_settings(keyword)
        .run(&run);
    let (found, messages) = abandonable(python, &run, move || {
        let messages = Mutex::new(Vec::new());
        let corpus = corpus.on_event(|event| {
            let message = match event {
                Event::Note { file, line, text } => (file.to_owned(), line, text.to_owned(), false),
                Event::BadLine(bad) => (bad.file().to_owned(), Some(bad.line()), bad.cause(), true),
                _ => return,
            };
            messages.lock().unwrap_or_else(PoisonError::into_inner).push(message);
        });
        let found = work(Settler::new(corpus).ev(ev).max_fee(max_fee), wanted, player);
        (found, messages.into_inner().unwrap_or_else(PoisonError::into_inner))
    })?;
    let (hands, accounts) = found.map_err(raise)?;
    let seen = earlier.map_or_else(Vec::new, |_| seen.to_bytes());
    Ok((columns(python, &hands, ev)?, report(python, &accounts)?, messages, seen))
}

/// Returns, for each part, the hands that also appear in an earlier part.
#[pyfunction]
pub fn shared_hands(parts: Vec<Bound<'_, PyBytes>>) -> Vec<Vec<u8>> {
    let seen = SeenHands::new();
    parts.iter().map(|part| seen.add_bytes(part.as_bytes())).collect()
}

/// A cache of Python `Decimal` objects, because the same few amounts occur repeatedly.
struct Decimals<'py> {
    class: Bound<'py, PyAny>,
    made: HashMap<Amount, Bound<'py, PyAny>>,
}

impl<'py> Decimals<'py> {
    fn new(python: Python<'py>) -> PyResult<Decimals<'py>> {
        Ok(Decimals { class: python.import("decimal")?.getattr("Decimal")?, made: HashMap::new() })
    }

    fn one(&mut self, amount: Amount) -> PyResult<Bound<'py, PyAny>> {
        if !self.made.contains_key(&amount) {
            self.class.py().check_signals()?;
            // Polars gives a whole column the scale of its first value, so every value gets six decimal places.
            let text = amount.to_string();
            let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
            self.made.insert(amount, self.class.call1((format!("{whole}.{fraction:0<6}"),))?);
        }
        Ok(self.made[&amount].clone())
    }

    fn all(&mut self, amounts: impl IntoIterator<Item = Amount>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        amounts.into_iter().map(|amount| self.one(amount)).collect()
    }
}

fn column<'a, 'py, R, T: IntoPyObject<'py>>(
    table: &Bound<'py, PyDict>,
    name: &str,
    rows: &'a [R],
    cell: impl Fn(&'a R) -> T,
) -> PyResult<()> {
    table.set_item(name, PyList::new(table.py(), rows.iter().map(cell))?)
}

fn columns<'py>(python: Python<'py>, hands: &[SettledHand], ev: bool) -> PyResult<Bound<'py, PyDict>> {
    let (table, mut decimals) = (PyDict::new(python), Decimals::new(python)?);
    let fees = decimals.all(hands.iter().map(|hand| hand.fees))?;
    let mut amounts = |name, of: fn(&SettledHand) -> &Option<Vec<Amount>>| {
        // Every list is as long as the players', so that the columns can be exploded together.
        let cells = hands.iter().map(|hand| match of(hand) {
            Some(each) => decimals.all(each.iter().copied()),
            None => Ok(vec![python.None().into_bound(python); hand.players.len()]),
        });
        table.set_item(name, cells.collect::<PyResult<Vec<_>>>()?)
    };
    column(&table, "file", hands, |hand| &hand.file)?;
    column(&table, "line", hands, |hand| hand.line)?;
    column(&table, "hand", hands, |hand| &hand.hand)?;
    column(&table, "game", hands, |hand| hand.game.map(|game| game.name()))?;
    column(&table, "players", hands, |hand| &hand.players)?;
    amounts("net", |hand| &hand.net)?;
    amounts("logged", |hand| &hand.logged)?;
    table.set_item("fees", fees)?;
    column(&table, "status", hands, |hand| hand.status.name())?;
    column(&table, "reason", hands, |hand| &hand.reason)?;
    column(&table, "currency", hands, |hand| &hand.currency)?;
    if ev {
        amounts("expected", |hand| &hand.expected)?;
    }
    Ok(table)
}

fn joined(parts: &Bound<'_, PyAny>) -> PyResult<Accounts> {
    let mut total = Accounts::default();
    for part in parts.try_iter()? {
        total.join(pythonize::depythonize(&part?)?);
    }
    Ok(total)
}

/// Returns the combined totals of the accounts in `parts`. If `allows_unchecked` is given, whether true or
/// false, the result also includes the outcome of verification.
#[pyfunction]
pub fn settled_totals<'py>(parts: Bound<'py, PyAny>, allows_unchecked: Option<bool>) -> PyResult<Py<PyAny>> {
    let (python, totals) = (parts.py(), joined(&parts)?.totals);
    let (fees, mut decimals) = (PyDict::new(python), Decimals::new(python)?);
    totals.fees.iter().try_for_each(|(currency, &fee)| fees.set_item(currency, decimals.one(fee)?))?;
    let fields = match allows_unchecked {
        Some(allows) => report(python, &totals.verification(allows))?,
        None => report(python, &totals)?,
    };
    fields.bind(python).set_item("fees", fees)?;
    Ok(fields)
}

#[pyfunction]
pub fn player_columns<'py>(parts: Bound<'py, PyAny>, ev: bool) -> PyResult<Bound<'py, PyDict>> {
    let (players, table) = (&joined(&parts)?.players().map_err(invalid)?, PyDict::new(parts.py()));
    let mut decimals = Decimals::new(parts.py())?;
    column(&table, "player", players, |row| &row.player)?;
    column(&table, "currency", players, |row| &row.currency)?;
    column(&table, "hands", players, |row| row.hands)?;
    table.set_item("net", decimals.all(players.iter().map(|row| row.net))?)?;
    column(&table, "bb_per_100", players, |row| row.bb_per_100)?;
    column(&table, "low", players, |row| row.low)?;
    column(&table, "high", players, |row| row.high)?;
    if ev {
        table.set_item("expected", decimals.all(players.iter().filter_map(|row| row.expected))?)?;
    }
    column(&table, "unsettled", players, |row| row.unsettled)?;
    if ev {
        column(&table, "no_expectation", players, |row| row.no_expectation)?;
    }
    Ok(table)
}
