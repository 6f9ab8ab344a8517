//! Turns settled hands and results into columns.

use std::collections::HashMap;

use croupier::report::{Play, PlayerResult};
use croupier::{Amount, SettledHand};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

/// A cache of Python `Decimal` objects, because the same few amounts occur repeatedly.
pub struct Decimals<'py> {
    class: Bound<'py, PyAny>,
    made: HashMap<Amount, Bound<'py, PyAny>>,
}

impl<'py> Decimals<'py> {
    pub fn new(python: Python<'py>) -> PyResult<Decimals<'py>> {
        Ok(Decimals { class: python.import("decimal")?.getattr("Decimal")?, made: HashMap::new() })
    }

    pub fn one(&mut self, amount: Amount) -> PyResult<Bound<'py, PyAny>> {
        if !self.made.contains_key(&amount) {
            self.class.py().check_signals()?;
            // Polars gives a whole column the scale of its first value, so every value gets six decimal places.
            let text = amount.to_string();
            let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
            self.made.insert(amount, self.class.call1((format!("{whole}.{fraction:0<6}"),))?);
        }
        Ok(self.made[&amount].clone())
    }
}

/// Builds the columns of some rows.
struct Columns<'a, 'py, R> {
    rows: &'a [R],
    table: Bound<'py, PyDict>,
    /// The maker of exact amounts, or `None` if amounts are floats.
    decimals: Option<Decimals<'py>>,
}

impl<'a, 'py, R> Columns<'a, 'py, R> {
    fn new(python: Python<'py>, rows: &'a [R], is_exact: bool) -> PyResult<Self> {
        Ok(Columns {
            rows,
            table: PyDict::new(python),
            decimals: is_exact.then(|| Decimals::new(python)).transpose()?,
        })
    }

    fn plain<T: IntoPyObject<'py>>(&self, name: &str, cell: impl Fn(&'a R) -> T) -> PyResult<()> {
        self.table.py().check_signals()?;
        self.table.set_item(name, PyList::new(self.table.py(), self.rows.iter().map(cell))?)
    }

    /// Adds a column of text. Equal cells share one object, since most repeat.
    fn text(&self, name: &str, cell: impl Fn(&'a R) -> Option<&'a str>) -> PyResult<()> {
        let mut made = HashMap::new();
        let mut string =
            |text| made.entry(text).or_insert_with(|| PyString::new(self.table.py(), text)).clone();
        self.table.set_item(name, Vec::from_iter(self.rows.iter().map(|row| cell(row).map(&mut string))))
    }

    fn amount(&mut self, amount: Option<Amount>) -> PyResult<Bound<'py, PyAny>> {
        match (amount, &mut self.decimals) {
            (Some(amount), Some(decimals)) => decimals.one(amount),
            _ => amount.map(Amount::to_f64).into_bound_py_any(self.table.py()),
        }
    }

    fn amounts(&mut self, name: &str, cell: impl Fn(&'a R) -> Option<Amount>) -> PyResult<()> {
        let cells = self.rows.iter().map(|row| self.amount(cell(row))).collect::<PyResult<Vec<_>>>()?;
        self.table.set_item(name, cells)
    }

    /// Adds the columns that say which hand a row belongs to.
    fn origin(&self, hand: impl Fn(&'a R) -> &'a SettledHand) -> PyResult<()> {
        self.text("file", |row| Some(&hand(row).file))?;
        self.plain("line", |row| hand(row).line)?;
        self.text("hand", |row| hand(row).hand.as_deref())
    }

    /// Adds the columns from `site` to `board`.
    fn setting(&mut self, hand: impl Fn(&'a R) -> &'a SettledHand) -> PyResult<()> {
        self.text("site", |row| hand(row).site.as_deref())?;
        self.text("time", |row| hand(row).time.as_deref())?;
        self.text("table", |row| hand(row).table.as_deref())?;
        self.text("tournament", |row| hand(row).tournament.as_deref())?;
        self.amounts("big_blind", |row| hand(row).big_blind)?;
        self.amounts("pot", |row| Some(hand(row).pot))?;
        self.text("board", |row| hand(row).board.as_deref())
    }
}

impl Columns<'_, '_, SettledHand> {
    /// Adds a column of lists. Every list is as long as the players', so that the columns can be exploded together.
    fn lists(&mut self, name: &str, of: fn(&SettledHand) -> &Option<Vec<Amount>>) -> PyResult<()> {
        let rows = self.rows;
        let mut list = |hand: &SettledHand| {
            (0..hand.players.len())
                .map(|seat| self.amount(of(hand).as_ref().map(|each| each[seat])))
                .collect()
        };
        let cells = rows.iter().map(&mut list).collect::<PyResult<Vec<Vec<_>>>>()?;
        self.table.set_item(name, cells)
    }
}

pub fn of_hands<'py>(python: Python<'py>, hands: &[SettledHand], ev: bool) -> PyResult<Bound<'py, PyDict>> {
    let mut columns = Columns::new(python, hands, true)?;
    columns.origin(|hand| hand)?;
    columns.text("game", |hand| hand.game.map(|game| game.name()))?;
    columns.plain("players", |hand| &hand.players)?;
    columns.lists("net", |hand| &hand.net)?;
    columns.lists("logged", |hand| &hand.logged)?;
    columns.amounts("fees", |hand| Some(hand.fees))?;
    columns.text("status", |hand| Some(hand.status.name()))?;
    columns.plain("reason", |hand| &hand.reason)?;
    columns.text("currency", |hand| hand.currency.as_deref())?;
    if ev {
        columns.lists("expected", |hand| &hand.expected)?;
    }
    columns.setting(|hand| hand)?;
    columns.plain("positions", |hand| &hand.positions)?;
    columns.plain("cards", |hand| &hand.cards)?;
    Ok(columns.table)
}

/// Returns a row for each seat of `player`, or for every seat.
pub fn of_players<'py>(
    python: Python<'py>,
    hands: &[SettledHand],
    player: Option<&str>,
    is_exact: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let seats = hands.iter().flat_map(|hand| (0..hand.seats.len()).map(move |seat| (hand, seat)));
    let rows =
        Vec::from_iter(seats.filter(|&(hand, seat)| player.is_none_or(|name| hand.players[seat] == name)));
    let mut columns = Columns::new(python, &rows, is_exact)?;
    columns.origin(|&(hand, _)| hand)?;
    columns.text("game", |(hand, _)| hand.game.map(|game| game.name()))?;
    columns.text("status", |(hand, _)| Some(hand.status.name()))?;
    columns.text("currency", |(hand, _)| hand.currency.as_deref())?;
    columns.amounts("fees", |(hand, _)| Some(hand.fees))?;
    columns.setting(|&(hand, _)| hand)?;
    columns.text("player", |&(hand, seat)| Some(&hand.players[seat]))?;
    columns.text("position", |&(hand, seat)| hand.positions[seat])?;
    columns.text("cards", |&(hand, seat)| hand.cards[seat].as_deref())?;
    columns.amounts("stack", |&(hand, seat)| hand.seats[seat].stack)?;
    columns.amounts("net", |&(hand, seat)| Some(hand.net.as_ref()?[seat]))?;
    columns.amounts("logged", |&(hand, seat)| Some(hand.logged.as_ref()?[seat]))?;
    columns.amounts("expected", |&(hand, seat)| Some(hand.expected.as_ref()?[seat]))?;
    let habit = |name, of: fn(Play) -> bool| columns.plain(name, |&(hand, seat)| of(hand.seats[seat].play));
    habit("vpip", |play| play.vpip)?;
    habit("pfr", |play| play.pfr)?;
    habit("saw_flop", |play| play.saw_flop)?;
    habit("showdown", |play| play.showdown)?;
    habit("all_in", |play| play.all_in)?;
    columns.plain("anonymous", |&(hand, seat)| hand.seats[seat].is_anonymous)?;
    Ok(columns.table)
}

/// Returns a row for each action of `player`, or for every action.
pub fn of_actions<'py>(
    python: Python<'py>,
    hands: &[SettledHand],
    player: Option<&str>,
    is_exact: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let actions = hands.iter().flat_map(|hand| hand.actions.iter().map(move |action| (hand, action)));
    let rows = Vec::from_iter(
        actions.filter(|(hand, action)| player.is_none_or(|name| hand.players[action.seat] == name)),
    );
    let mut columns = Columns::new(python, &rows, is_exact)?;
    columns.origin(|&(hand, _)| hand)?;
    columns.text("street", |(_, action)| Some(action.street))?;
    columns.text("player", |(hand, action)| Some(&hand.players[action.seat]))?;
    columns.text("position", |(hand, action)| hand.positions[action.seat])?;
    columns.text("action", |(_, action)| Some(action.action))?;
    columns.amounts("amount", |(_, action)| Some(action.amount))?;
    columns.plain("all_in", |(_, action)| action.all_in)?;
    Ok(columns.table)
}

pub fn of_results<'py>(
    python: Python<'py>,
    results: &[PlayerResult],
    fields: &[&str],
) -> PyResult<Bound<'py, PyDict>> {
    let mut columns = Columns::new(python, results, true)?;
    let records =
        results.iter().map(|result| pythonize::pythonize(python, result)).collect::<Result<Vec<_>, _>>()?;
    for &field in fields {
        match field {
            "net" => columns.amounts(field, |result| Some(result.net))?,
            "expected" => columns.amounts(field, |result| result.expected)?,
            _ => {
                let cells =
                    records.iter().map(|record| record.get_item(field)).collect::<PyResult<Vec<_>>>()?;
                columns.table.set_item(field, cells)?
            }
        }
    }
    Ok(columns.table)
}
