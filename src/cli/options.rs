//! The flags that commands share.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use croupier::{
    AcpcGame, Corpus, FileError, Format, Game, GameError, Input, OnError, Outcome, Output, Records, Rules,
    Run, Settler,
};

use super::choices::{self, one_of};
use super::{console, signals};

#[derive(Args)]
pub struct Results {
    /// How to write the results [default: as the name of -o ends, or text]
    #[arg(long, value_parser = one_of::<Format>(choices::FORMAT))]
    pub format: Option<Format>,

    /// Write the results to a file, which appears whole or not at all; .gz and .zst compress it
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Results {
    pub fn format(&self) -> Format {
        self.format.or(self.output.as_ref().map(Format::of_file)).unwrap_or_default()
    }

    pub fn open<'a>(&self, inputs: impl IntoIterator<Item = &'a Input>) -> Result<Output, FileError> {
        open_text(self.output.as_deref(), inputs)
    }

    /// Opens the output of a command that also reads folders, and refuses to overwrite an input inside one of them.
    pub fn open_beside_folders(&self, inputs: &[Input]) -> Result<Output, FileError> {
        let is_in_folder = |file: &&Path| inputs.iter().any(|input| may_hold(input, file));
        let found = self.output.as_deref().filter(is_in_folder).map(Input::from);
        self.open(inputs.iter().chain(&found))
    }

    pub fn open_text_or_array<'a>(
        &self,
        inputs: impl IntoIterator<Item = &'a Input>,
    ) -> anyhow::Result<Output> {
        let output = Output::open(self.output.as_deref(), inputs, signals::remove_when_killed)?;
        ensure!(
            !output.is_array() || self.format() == Format::Text,
            "a .npy file has its own format, so leave out --format"
        );
        Ok(output)
    }
}

/// Returns whether `input` is a folder from which `file` may be read. A CSV or JSON file counts only if it is a hand
/// history, since any other is taken for the results of an earlier run.
fn may_hold(input: &Input, file: &Path) -> bool {
    let Input::Path(folder) = input else { return false };
    let is_history = || {
        let settler = Settler::new(Corpus::new(Rules::Standard, [file]).on_error(OnError::Skip));
        settler.settle(Records::none()).is_ok_and(|totals| totals.hands + totals.errors > 0)
    };
    let is_result = ["csv", "json", "jsonl"].iter().any(|&ending| file.extension() == Some(ending.as_ref()));
    matches!((folder.canonicalize(), file.canonicalize()), (Ok(folder), Ok(file)) if file.starts_with(&folder))
        && (!is_result || is_history())
}

pub fn open_text<'a>(
    path: Option<&Path>,
    inputs: impl IntoIterator<Item = &'a Input>,
) -> Result<Output, FileError> {
    Output::open(path, inputs, signals::remove_when_killed)?.for_text()
}

#[derive(Args)]
pub struct GameOptions {
    /// What is played [default: inferred from the card counts]
    #[arg(long, value_parser = PossibleValuesParser::new(Game::ALL.iter().map(|game| game.name())).try_map(|name| name.parse::<Game>()))]
    pub game: Option<Game>,

    /// How hands are ranked [default: standard, or ace-to-five in razz]
    #[arg(long, value_parser = one_of::<Rules>(choices::RULES))]
    pub rules: Option<Rules>,

    /// The cards of each seat: 4 to 6 in Omaha, or 6 beside a shared card in stud
    #[arg(long, value_name = "C", requires = "game")]
    pub cards: Option<usize>,
}

impl GameOptions {
    pub fn game(&self) -> Result<Game, GameError> {
        let game = self.game.unwrap_or(Game::GUESSED);
        let game = self.rules.map_or(Ok(game), |rules| game.under(rules))?;
        self.cards.map_or(Ok(game), |cards| game.with_cards(cards))
    }
}

#[derive(Args, Clone, Copy)]
pub struct Unchecked {
    /// Exit 0 if nothing is wrong, even though some of the input could not be checked
    #[arg(long)]
    pub allow_unchecked: bool,
}

impl Unchecked {
    pub fn applied_to(self, outcome: Outcome) -> Outcome {
        if outcome == Outcome::Unchecked && self.allow_unchecked { Outcome::Passed } else { outcome }
    }
}

#[derive(Args)]
pub struct CopyFlags {
    /// Count duplicate hands (same site and number) each time
    #[arg(long, help_heading = "Reading")]
    pub keep_copies: bool,
}

#[derive(Args)]
pub struct Acpc {
    /// The server's definition of the game in an ACPC log [default: as in the competition]
    #[arg(long, value_name = "FILE", help_heading = "Reading")]
    acpc_game: Option<PathBuf>,
}

impl Acpc {
    pub fn game(&self, results: &Results) -> anyhow::Result<Option<AcpcGame>> {
        Output::spare(&self.acpc_game.as_ref().map(Input::from), results.output.as_deref())?;
        Ok(self.acpc_game.as_deref().map(AcpcGame::read).transpose()?)
    }
}

/// Spells one of the library's settings, such as `multi_deck` or `notation=ids`, as a command-line flag.
pub fn flag(setting: &str) -> String {
    format!("--{}", setting.replace("notation", "from").replace('_', "-").replace('=', " "))
}

#[derive(Args)]
pub struct Threads {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn run(&self) -> Run {
        self.threads.map_or_else(Run::new, |threads| Run::new().threads(threads.into()))
    }
}

#[derive(Args)]
pub struct Seed {
    /// The random seed, from 0 to 2^64 - 1 [default: chosen and reported]
    #[arg(long, value_name = "S", value_parser = super::count::parse)]
    seed: Option<u64>,
}

impl Seed {
    pub fn or_chosen(&self) -> anyhow::Result<u64> {
        let seed = self.or_chosen_quietly()?;
        if self.seed.is_none() {
            console::say(format_args!("note: seed {seed} (--seed {seed} repeats this run)"));
        }
        Ok(seed)
    }

    /// Returns the given seed, or picks a random one without reporting it. A random seed has 48 bits, so it
    /// is short enough to retype and stays exact when a JSON reader parses it as a float.
    pub fn or_chosen_quietly(&self) -> anyhow::Result<u64> {
        let chosen = self.seed.map_or_else(|| getrandom::u64().map(|seed| seed >> 16), Ok);
        chosen.map_err(|cause| anyhow::anyhow!("cannot choose a seed, so give --seed: {cause}"))
    }
}

/// Parses a share, written as a fraction or a percentage.
pub fn share(text: &str) -> Result<f64, &'static str> {
    let (number, scale) = text.trim().strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    number
        .trim()
        .parse::<f64>()
        .map(|number| number / scale)
        .or(Err("write a share, such as 0.01% or 0.0001"))
}
