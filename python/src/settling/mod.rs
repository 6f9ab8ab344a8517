//! Settles hand histories and returns the results as columns.

mod columns;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use columns::Decimals;
use croupier::cluster::SeenHands;
use croupier::{
    Accounts, AcpcGame, By, Corpus, Event, FileError, Input, Records, Rules, SettledHand, Settler, Status,
};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict};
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
    by: Vec<String>,
    player: Option<String>,
    top: Option<usize>,
    exact: bool,
    ev: bool,
    max_fee: Option<f64>,
    keep_copies: bool,
    acpc_game: Option<Source>,
    on_error: String,
    threads: Option<i64>,
}

impl Request {
    fn groups(&self) -> PyResult<Vec<By>> {
        let player = self.player.iter().map(|_| Ok(By::Player));
        player.chain(self.by.iter().map(|group| one_of("by", group))).collect()
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wanted {
    Hand,
    Player,
    Action,
    Differences,
    Summary,
    Results,
    Phh,
}

/// What the settler found. The accounts always include the totals.
#[derive(Default)]
struct Found {
    hands: Vec<SettledHand>,
    accounts: Accounts,
    phh: Vec<u8>,
    notes: Vec<String>,
}

fn work(settler: Settler<'_>, wanted: Wanted) -> Result<Found, FileError> {
    let mut found = Found::default();
    let Found { hands, accounts, phh, notes } = &mut found;
    match wanted {
        Wanted::Results => *accounts = settler.accounts()?,
        Wanted::Summary => accounts.totals = settler.settle(Records::none())?,
        Wanted::Hand | Wanted::Player | Wanted::Action => {
            accounts.totals = settler.for_each(|hand| hands.push(hand))?
        }
        Wanted::Differences => {
            accounts.totals =
                settler.for_each(|hand| hands.extend((hand.status == Status::Differs).then_some(hand)))?
        }
        Wanted::Phh => notes.extend(settler.write_phh(phh)?.notes()),
    }
    Ok(found)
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
    let groups = request.groups()?;
    let Request { wanted, player, exact, ev, max_fee, keep_copies, acpc_game, on_error, threads, .. } =
        request;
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
    let chosen = player.clone();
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
        let found = work(
            Settler::new(corpus).ev(ev).max_fee(max_fee).group_by(groups).player(chosen.as_deref()),
            wanted,
        );
        (found, messages.into_inner().unwrap_or_else(PoisonError::into_inner))
    })?;
    let Found { hands, accounts, phh, notes } = found.map_err(raise)?;
    let columns = match wanted {
        Wanted::Player => columns::of_players(python, &hands, player.as_deref(), exact)?,
        Wanted::Action => columns::of_actions(python, &hands, player.as_deref(), exact)?,
        Wanted::Phh => [("text", vec![String::from_utf8(phh)?]), ("notes", notes)].into_py_dict(python)?,
        _ => columns::of_hands(python, &hands, ev)?,
    };
    let seen = earlier.map_or_else(Vec::new, |_| seen.to_bytes());
    Ok((columns, report(python, &accounts)?, messages, seen))
}

/// Returns, for each part, the hands that also appear in an earlier part.
#[pyfunction]
pub fn shared_hands(parts: Vec<Bound<'_, PyBytes>>) -> Vec<Vec<u8>> {
    let seen = SeenHands::new();
    parts.iter().map(|part| seen.add_bytes(part.as_bytes())).collect()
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

/// Returns the results of each group, and the number of seats that were left out for having no name.
#[pyfunction]
pub fn player_columns<'py>(
    parts: Bound<'py, PyAny>,
    request: Request,
) -> PyResult<(Bound<'py, PyDict>, u64)> {
    let accounts = joined(&parts)?;
    let mut results = accounts.players().map_err(invalid)?;
    results.truncate(request.top.unwrap_or(usize::MAX));
    let fields = By::fields(&request.groups()?, request.ev);
    Ok((columns::of_results(parts.py(), &results, &fields)?, accounts.anonymous))
}
