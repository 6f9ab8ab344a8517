//! Chooses which lines another program is tested on, and how many.

use std::time::Duration;

use croupier_core::game::{Game, Seating};
use croupier_core::ranking::Rules;
use serde::{Deserialize, Serialize};

use super::{Check, Failure, Verdicts};
use crate::dealing::{Dealer, Spelling};
use crate::input::FileError;
use crate::output::grouped;
use crate::run::Run;

mod round;

/// The number of tricky lines, and of lines in the first round of random ones.
const FIRST_LINES: u64 = 20_000;
const OF_CLASSES: &str = "lines that hold every class of hand";
const MOST_LINES: u64 = 2_000_000;
/// The number of random lines grows tenfold each round, until the command takes this long on them.
const LONG_ENOUGH: Duration = Duration::from_millis(300);

/// The croupier job that the program under test performs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// A verdict for each line of two five-card hands
    #[default]
    Judge,
    /// The winning seats of each deal
    Showdown,
    /// A category or a number for each hand
    Rank,
}

impl Role {
    /// Returns the usual role of a program that plays `game` with `seats` seats.
    pub fn usual_for(game: Game, seats: Option<usize>) -> Role {
        match seats {
            Some(1) => Role::Rank,
            None | Some(2) if game.is_guessed() || game.name() == Game::DRAW.name() => Role::Judge,
            _ => Role::Showdown,
        }
    }

    /// Returns the default rules of the croupier command for this role, or `None` if it uses the game's own rules.
    pub fn usual_rules(self) -> Option<Rules> {
        (self == Role::Judge).then_some(Rules::AceHigh)
    }
}

/// Finds where a shell command is wrong, or times it if it is right.
///
/// The command is given tricky lines, every class of hand, and then random lines. They are on its standard input and in
/// the file that `{}` stands for. However the command ends, the processes that it started are killed, unless they have
/// left its process group.
///
/// ```
/// use croupier::{Checker, report::Failure, Role, Rules};
///
/// let check = Checker::new("sed 's/.*/Black wins./'", Role::Judge, Rules::AceHigh).check()?;
/// assert_eq!(check.failure, Some(Failure::Wrong));
/// # Ok::<(), croupier::FileError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Checker {
    command: String,
    role: Role,
    game: Game,
    seats: Option<usize>,
    spelling: Option<Spelling>,
    verdicts: Option<Verdicts>,
    timeout: Duration,
    seed: u64,
    run: Run,
    spell_setting: fn(&str) -> String,
}

impl Checker {
    /// How long each run of the command may take, unless [`Checker::timeout`] says otherwise.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

    /// Creates a checker for `command`. If `game` is just [`Rules`], showdowns are hold'em, and the other roles use
    /// five-card hands.
    pub fn new(command: impl Into<String>, role: Role, game: impl Into<Game>) -> Checker {
        Checker {
            command: command.into(),
            role,
            game: game.into(),
            seats: None,
            spelling: None,
            verdicts: None,
            timeout: Checker::DEFAULT_TIMEOUT,
            seed: 0,
            run: Run::new(),
            spell_setting: |name| format!("`{name}`"),
        }
    }

    /// Sets the number of seats in a showdown. The default is two.
    pub fn seats(self, seats: Option<usize>) -> Checker {
        Checker { seats, ..self }
    }

    /// Sets how the command's input spells cards. See [`Dealer::spelling`].
    pub fn spelling(self, spelling: Option<Spelling>) -> Checker {
        Checker { spelling, ..self }
    }

    /// Sets the command's own words for verdicts. See [`Answers::verdicts`](super::Answers::verdicts).
    pub fn verdicts(self, verdicts: Option<Verdicts>) -> Checker {
        Checker { verdicts, ..self }
    }

    /// Sets how long each run of the command may take. The default is a minute. The first run has 20,000 lines.
    pub fn timeout(self, timeout: Duration) -> Checker {
        Checker { timeout, ..self }
    }

    /// Sets the seed that generates the lines. The default is 0, so that a fixed program is retested on the same lines.
    pub fn seed(self, seed: u64) -> Checker {
        Checker { seed, ..self }
    }

    /// Sets the `Run` through which the check can be cancelled.
    pub fn run(self, run: &Run) -> Checker {
        Checker { run: run.clone(), ..self }
    }

    /// Sets how messages name settings. See [`Corpus::spell_settings`](crate::Corpus::spell_settings).
    pub fn spell_settings(self, spell_setting: fn(&str) -> String) -> Checker {
        Checker { spell_setting, ..self }
    }

    /// Runs the check. Any failure of the command is in the report. An error means that the check could not be run.
    pub fn check(&self) -> Result<Check, FileError> {
        let seating = self.seating()?;
        let tricky = Dealer::tricky_for(seating, self.seed).map_err(FileError::impossible)?;
        let random =
            Dealer::seeded(self.game.rules(), seating.cards(), self.seed).map_err(FileError::impossible)?;
        let (mut round, mut cases) =
            (self.round(seating, &tricky, FIRST_LINES, "tricky lines")?, FIRST_LINES);
        let mut of_classes = 0;
        if round.passed {
            let classes = Dealer::every_class(seating, self.seed).map_err(FileError::impossible)?;
            of_classes = classes.count();
            (round, cases) =
                (self.round(seating, &classes, of_classes, OF_CLASSES)?.after(&round), cases + of_classes);
        }
        let mut lines = FIRST_LINES;
        while round.passed {
            (round, cases) =
                (self.round(seating, &random, lines, "random lines")?.after(&round), cases + lines);
            let time = lines as f64 / round.lines_per_second.unwrap_or(0.0);
            if lines == MOST_LINES || time > LONG_ENOUGH.min(self.timeout / 30).as_secs_f64() {
                break;
            }
            lines *= 10;
        }
        if round.passed {
            let [tricky, classes, random] =
                [FIRST_LINES, of_classes, cases - FIRST_LINES - of_classes].map(grouped);
            round.message = format!(
                "Passed: right on {tricky} tricky lines, {classes} {OF_CLASSES}, and {random} random ones."
            );
        }
        Ok(Check { cases, ..round })
    }

    fn seating(&self) -> Result<Seating, FileError> {
        let Checker { role, game, seats, spell_setting: spell, .. } = *self;
        let refuse = |cause: String| Err(FileError::impossible(cause));
        let seating = match (role, seats) {
            (Role::Judge, _) if Role::usual_for(game, seats) == Role::Judge => {
                Game::from(game.rules()).seating(2, None)
            }
            (Role::Judge, _) => {
                return refuse(format!(
                    "a judge takes two hands of five cards; for other deals, give {}",
                    spell("as=showdown")
                ));
            }
            (Role::Showdown, Some(0 | 1)) => {
                return refuse(format!("a showdown needs two seats; for one, give {}", spell("as=rank")));
            }
            (Role::Showdown, Some(3..)) if self.verdicts.is_some() => {
                return refuse(format!("verdicts name one of two seats, so leave out {}", spell("verdicts")));
            }
            (Role::Showdown, _) if game.is_guessed() => {
                Game::HOLDEM.ranked_by(game.rules()).seating(seats.unwrap_or(2), None)
            }
            (Role::Showdown, _) => game.seating(seats.unwrap_or(2), None),
            (Role::Rank, None | Some(1)) if self.verdicts.is_none() => game.seating(1, None),
            (Role::Rank, _) => {
                return refuse(format!(
                    "hands are ranked one at a time, so leave out {} and {}",
                    spell("seats"),
                    spell("verdicts")
                ));
            }
        };
        seating.map_err(FileError::impossible)
    }
}

impl Check {
    /// Fails this run if its numbers rank hands in the opposite direction from those of the `earlier` run. Neither run
    /// can detect that by itself.
    fn after(self, earlier: &Check) -> Check {
        match (earlier.better, self.better) {
            (Some(before), Some(now)) if self.passed && before != now => Check {
                passed: false,
                failure: Some(Failure::Wrong),
                message: format!(
                    "Wrong: the {before} number was the better in one run, and the {now} in the next."
                ),
                lines_per_second: None,
                croupier_lines_per_second: None,
                ..self
            },
            _ => self,
        }
    }
}
