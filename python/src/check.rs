use std::time::Duration;

use croupier::{Checker, Role, Run};
use pyo3::prelude::*;

use crate::files::raise;
use crate::waiting::interruptible;
use crate::{GameOptions, invalid, keyword, one_of, parsed, report};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    role: Option<String>,
    seats: Option<usize>,
    spelling: Option<String>,
    verdicts: Option<String>,
    timeout: f64,
    seed: u64,
}

#[pyfunction]
pub fn check(
    python: Python<'_>,
    command: String,
    played: GameOptions,
    settings: Settings,
) -> PyResult<Py<PyAny>> {
    let Settings { role, seats, spelling, verdicts, timeout, seed } = settings;
    let (game, run) = (played.game()?, Run::new());
    let role = role.map_or(Ok(Role::usual_for(game, seats)), |role| one_of("as_", &role))?;
    let usual_rules = role.usual_rules().filter(|_| played.1.is_none());
    let checker = Checker::new(
        command,
        role,
        usual_rules.map_or(Ok(game), |rules| game.under(rules)).map_err(invalid)?,
    )
    .seats(seats)
    .spelling(parsed(spelling.as_deref())?)
    .verdicts(parsed(verdicts.as_deref())?)
    .timeout(Duration::try_from_secs_f64(timeout).map_err(invalid)?)
    .seed(seed)
    .spell_settings(keyword)
    .run(&run);
    report(python, &interruptible(python, &run, || checker.check())?.map_err(raise)?)
}
