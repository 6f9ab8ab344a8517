//! Hand histories, as columns.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use croupier::{
    Accounts, AcpcGame, Amount, Corpus, Event, FileError, Input, Records, Rules, Settled, SettledHand,
    Settler, Status,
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
    Stream(Py<PyAny>),
}

impl Source {
    fn input(self, python: Python<'_>) -> Input {
        match self {
            Source::Bytes(bytes) => Input::Typed(bytes.as_bytes(python).to_vec()),
            Source::Path(path) => Input::Path(path),
            Source::Stream(file) => Input::Reader(Box::new(Stream::new(file))),
        }
    }
}

/// The fields of `Request` in `_settle.py`.
#[derive(FromPyObject)]
pub struct Request {
    wanted: String,
    player: Option<String>,
    ev: bool,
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

enum Found {
    Hands(Vec<SettledHand>),
    Totals(Settled),
    Accounts(Accounts),
}

fn work(settler: Settler<'_>, wanted: Wanted, player: Option<String>) -> Result<Found, FileError> {
    let mut hands = Vec::new();
    match (wanted, player) {
        (Wanted::Summary, _) => return settler.settle(Records::none()).map(Found::Totals),
        (Wanted::Players, None) => return settler.by_player().map(Found::Accounts),
        (Wanted::Players, Some(player)) => return Ok(Found::Accounts(settler.follow(&player)?.0)),
        (Wanted::Hands, _) => settler.for_each(|hand| hands.push(hand)),
        (Wanted::Differences, _) => {
            settler.for_each(|hand| hands.extend((hand.status == Status::Differs).then_some(hand)))
        }
    }?;
    Ok(Found::Hands(hands))
}

/// A message's file, its line if it has one, its words, and whether it is about a bad line.
type Message = (String, Option<u64>, String, bool);

/// Gives columns, totals or accounts, and any messages. `were_found` passes over a source that is no history.
#[pyfunction]
pub fn settle(
    python: Python<'_>,
    sources: Vec<Source>,
    request: Request,
    were_found: bool,
) -> PyResult<(Option<Py<PyAny>>, Vec<Message>)> {
    let Request { wanted, player, ev, acpc_game, on_error, threads } = request;
    let (wanted, run) = (one_of("wanted", &wanted)?, crate::run(threads)?);
    let game = acpc_game.map(|game| AcpcGame::read(game.input(python))).transpose().map_err(raise)?;
    let corpus = Corpus::new(Rules::Standard, sources.into_iter().map(|source| source.input(python)));
    let corpus =
        corpus.acpc_game(game).on_error(one_of("on_error", &on_error)?).spell_settings(keyword).run(&run);
    let (found, mut messages) = abandonable(python, &run, move || {
        let messages = Mutex::new(Vec::new());
        let corpus = corpus.on_event(|event| {
            let message = match event {
                Event::Note { file, line, text } => (file.to_owned(), line, text.to_owned(), false),
                Event::BadLine(bad) => (bad.file().to_owned(), Some(bad.line()), bad.cause(), true),
                _ => return,
            };
            messages.lock().unwrap_or_else(PoisonError::into_inner).push(message);
        });
        let found = work(Settler::new(corpus).ev(ev), wanted, player);
        (found, messages.into_inner().unwrap_or_else(PoisonError::into_inner))
    })?;
    let found = match found {
        Ok(Found::Hands(hands)) => Some(columns(python, &hands, ev)?.into_any().unbind()),
        Ok(Found::Totals(totals)) => Some(report(python, &totals)?),
        Ok(Found::Accounts(accounts)) => Some(report(python, &accounts)?),
        Err(ref error @ FileError::Read { ref file, .. })
            if were_found && let Some(kind) = error.other_kind() =>
        {
            messages.push((file.clone(), None, format!("passed over: {kind}"), false));
            None
        }
        Err(error) => return Err(raise(error)),
    };
    Ok((found, messages))
}

/// Makes each `Decimal` once, since the same few amounts come again and again.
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
            self.made.insert(amount, self.class.call1((amount.to_string(),))?);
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
        let cells = hands
            .iter()
            .map(|hand| of(hand).as_ref().map(|each| decimals.all(each.iter().copied())).transpose());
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

#[pyfunction]
pub fn join_accounts(parts: Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
    report(parts.py(), &joined(&parts)?)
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
    Ok(table)
}
