//! The flags that commands share.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::console::{self, Console, Work};
use super::output::{self, Output};
use crate::corpus::{self, Access, Input};
use crate::kernels::Level;
use crate::ranking::Rules;
use crate::records::{self, Columns, Format, Notation, OnError, Reading};

pub fn rules_parser() -> impl TypedValueParser<Value = Rules> {
    rules_parser_offering(|_| true)
}

/// The others are still read, so that the command can say why it refuses them.
pub fn rules_parser_offering(is_offered: fn(Rules) -> bool) -> impl TypedValueParser<Value = Rules> {
    let values = Rules::ALL.iter().map(|rules| {
        PossibleValue::new(rules.name()).hide(!is_offered(*rules)).help(match rules {
            Rules::AceHigh => "The contest's: A-2-3-4-5 is no straight",
            Rules::Standard => "A-2-3-4-5 is the lowest straight",
            Rules::ShortDeck => "Six to ace; a flush beats a full house",
            Rules::AceToFive => "Lowball; the ace is low, and straights and flushes do not count",
            Rules::DeuceToSeven => "Lowball; the order of ace-high, reversed",
        })
    });
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Rules>())
}

#[derive(Args)]
pub struct Results {
    /// How to write the results
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,

    /// Write the results to a file, which appears whole or not at all; .gz and .zst compress it
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Results {
    /// Whether `-o` names a `.npy` file, compressed or not.
    pub fn is_array(&self) -> anyhow::Result<bool> {
        let is_array = self.output.as_deref().is_some_and(output::names_array);
        ensure!(
            !is_array || self.format == Format::Text,
            "a .npy file has its own format, so leave out --format"
        );
        Ok(is_array)
    }

    /// The `-o` of a command that has no array to write.
    pub fn text_file(&self) -> anyhow::Result<Option<&Path>> {
        output::for_text(self.output.as_deref())
    }
}

#[derive(Args)]
pub struct StandardRules {
    /// How hands are ranked
    #[arg(long, default_value = "standard", value_parser = rules_parser())]
    pub rules: Rules,
}

#[derive(Args)]
pub struct Threads {
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.threads.map_or_else(corpus::all_cores, usize::from)
    }
}

#[derive(Args)]
pub struct Seed {
    /// Names the random numbers, from 0 to 2^64 - 1 [default: chosen and reported]
    #[arg(long, value_name = "S", value_parser = super::count::parse)]
    seed: Option<u64>,
}

impl Seed {
    /// A chosen seed is short enough to retype, and survives a JSON reader's floating point.
    pub fn or_chosen(&self) -> anyhow::Result<u64> {
        self.seed.map(Ok).unwrap_or_else(|| {
            let seed = getrandom::u64()
                .map_err(|cause| anyhow::anyhow!("cannot choose a seed, so give --seed: {cause}"))?
                >> 16;
            console::say(format_args!("note: seed {seed} (--seed {seed} repeats this run)"));
            Ok(seed)
        })
    }
}

#[derive(Args)]
pub struct Files {
    /// Files to read in order (plain, gzip or zstd), or the cards of one line [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<OsString>,

    /// The fields of a table that hold the cards, from 1, such as 2-11 or 7-11,2-6
    #[arg(long, value_name = "LIST", help_heading = "Reading")]
    columns: Option<Columns>,

    /// Let a card be in two hands of one deal
    #[arg(long, help_heading = "Reading")]
    multi_deck: bool,

    /// What to do about a bad line
    #[arg(long, value_enum, default_value_t, value_name = "ACTION", help_heading = "Reading")]
    on_error: OnError,

    /// Read files instead of mapping them into memory
    #[arg(long, help_heading = "Reading")]
    no_mmap: bool,

    #[command(flatten)]
    threads: Threads,
}

impl Files {
    pub fn reading(&self, rules: Rules) -> Reading {
        Reading {
            rules,
            multi_deck: self.multi_deck,
            columns: self.columns.clone(),
            notation: Notation::Cards,
            delimiter: None,
            on_error: self.on_error,
            access: Access { map: !self.no_mmap, ..Access::on_threads(self.threads.count()) },
            level: Level::current(),
        }
    }

    pub fn inputs(&self) -> Vec<Input> {
        let line = self.files.join(" ".as_ref()).to_string_lossy().into_owned();
        // A lone `/` parts seats from the board, though it names a folder too.
        let has_ending = |path: &Path| path.extension().is_some_and(|ending| !ending.is_empty());
        let names_a_file =
            |word: &OsString| word != "/" && (Path::new(word).exists() || has_ending(word.as_ref()));
        if self.files.is_empty() {
            vec![Input::Stdin]
        } else if records::is_like_cards(&line) && !self.files.iter().any(names_a_file) {
            vec![Input::Typed(line.into_bytes())]
        } else {
            self.files.iter().map(input).collect()
        }
    }
}

pub fn input(file: &OsString) -> Input {
    if file == "-" { Input::Stdin } else { Input::Path(file.into()) }
}

/// A console for a run over `inputs`. `streams` says that results are written as it goes.
pub fn console(inputs: &[Input], output: &Output, streams: bool) -> Console {
    let size = |input: &Input| match input {
        Input::Path(path) => {
            path.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
        }
        _ => None,
    };
    let is_typed = inputs.iter().any(|input| matches!(input, Input::Stdin)) && io::stdin().is_terminal();
    if is_typed {
        console::say("Type one line of cards at a time. Ctrl-D ends.");
    }
    Console::new(Work::Bytes(inputs.iter().map(size).sum()), is_typed || streams && output.is_terminal())
}
