//! The flags of the commands that read files of cards, and the corpus that they describe.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::path::Path;

use clap::Args;
use croupier::{Columns, Corpus, Deal, FileError, Format, Game, Input, Notation, OnError, Output, Records};
use itertools::Itertools;

use super::choices::{self, one_of};
use super::console::{self, Console, Work};
use super::options::{self, Threads};

#[derive(Args)]
pub struct Files {
    /// Files to read in order (plain, gzip or zstd), or the cards of one line [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<OsString>,

    /// The fields of a table that hold the cards, from 1, such as 2-11 or 7-11,2-6
    #[arg(long, value_name = "LIST", help_heading = "Reading")]
    columns: Option<Columns>,

    /// The separator of those fields, such as ; or tab [default: detected]
    #[arg(long, value_name = "C", value_parser = delimiter, help_heading = "Reading")]
    delimiter: Option<u8>,

    /// Skip the first N lines of each input, and look for no other header
    #[arg(long, value_name = "N", help_heading = "Reading")]
    skip_lines: Option<u64>,

    /// How the input writes cards: As or 10h; the UCI table's suit and rank numbers; 0 to 51; or SA
    #[arg(long, value_parser = one_of::<Notation>(choices::NOTATION), default_value = choices::default::<Notation>(choices::NOTATION), value_name = "NOTATION", help_heading = "Reading")]
    from: Notation,

    /// Let a card be in two hands of one deal
    #[arg(long, help_heading = "Reading")]
    multi_deck: bool,

    #[command(flatten)]
    pub reading: ReadingFlags,
}

// The flags of every command that reads files. This is not a doc comment, which clap would put atop the command's help.
#[derive(Args)]
pub struct ReadingFlags {
    /// What to do about a bad line: fail there, write `Error.` in its place, or write nothing for it
    #[arg(long, value_parser = one_of::<OnError>(choices::ON_ERROR), default_value = choices::default::<OnError>(choices::ON_ERROR), value_name = "ACTION", help_heading = "Reading")]
    pub on_error: OnError,

    /// Read files instead of mapping them into memory
    #[arg(long, help_heading = "Reading")]
    no_mmap: bool,

    #[command(flatten)]
    pub threads: Threads,
}

impl ReadingFlags {
    /// Builds a corpus that reports its notes and progress on `console`.
    pub fn corpus(&self, game: impl Into<Game>, inputs: Vec<Input>, console: Console) -> Corpus<'static> {
        Corpus::new(game, inputs)
            .on_error(self.on_error)
            .map_files(!self.no_mmap)
            .spell_settings(options::flag)
            .run(&console.follow(self.threads.run()))
            .on_event(move |event| console.hear(event))
    }
}

impl Files {
    /// Returns the inputs of a command that reads one hand or deal per line. The arguments are files or literal cards.
    pub fn inputs(&self) -> Vec<Input> {
        self.inputs_or_typed(|argument| argument.to_owned())
    }

    /// Returns the inputs of a command that reads seats. Cards that were quoted as one argument stay in one group.
    pub fn inputs_of_seats(&self) -> Vec<Input> {
        self.inputs_or_typed(|argument| {
            let is_group = argument.is_empty() || argument.trim().contains(' ');
            let has_own_marks = argument.contains(['|', '/', ':', '[', '(', '"']);
            if is_group && !has_own_marks && self.files.len() > 1 {
                format!("[{argument}]")
            } else {
                argument.to_owned()
            }
        })
    }

    fn inputs_or_typed(&self, spell: impl Fn(&str) -> String) -> Vec<Input> {
        let line = self.files.iter().map(|argument| spell(&argument.to_string_lossy())).join(" ");
        // A lone `/` separates the seats from the board, although it also names a folder. A one-letter
        // extension, as in `A.H`, is taken for a typo in the cards.
        let has_ending = |path: &Path| path.extension().is_some_and(|ending| ending.len() > 1);
        let names_a_file =
            |word: &OsString| word != "/" && (Path::new(word).exists() || has_ending(word.as_ref()));
        let cards_in = |text: &str| Deal::parse_cards(text, self.from).map_or(0, |cards| cards.len());
        let is_in_notation = || {
            cards_in(&line) > 1
                || self.from != Notation::Cards && line.split(' ').map(cards_in).sum::<usize>() > 1
        };
        let resembles_cards = Deal::resembles(&line) || is_in_notation();
        if self.files.is_empty() {
            vec![Input::Stdin]
        } else if resembles_cards && !self.files.iter().any(names_a_file) {
            vec![Input::Typed(line.into_bytes())]
        } else {
            self.named_inputs()
        }
    }

    /// Returns the inputs of a command whose arguments are always files and never literal cards.
    pub fn named_inputs(&self) -> Vec<Input> {
        self.files.iter().map(|file| input(file)).collect()
    }

    /// Runs `job` on `inputs`, and reports its notes and progress on `console`.
    pub fn read<T>(
        &self,
        game: impl Into<Game>,
        inputs: Vec<Input>,
        console: Console,
        job: impl FnOnce(Corpus<'_>) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        let corpus = self.reading.corpus(game, inputs, console).delimiter(self.delimiter).notation(self.from);
        job(corpus.columns(self.columns.clone()).skip_lines(self.skip_lines).multi_deck(self.multi_deck))
    }
}

fn delimiter(text: &str) -> Result<u8, &'static str> {
    match *text.as_bytes() {
        [mark] if mark != b'"' && (mark.is_ascii_punctuation() || b" \t".contains(&mark)) => Ok(mark),
        _ if ["tab", "\\t"].contains(&text) => Ok(b'\t'),
        _ => Err("expected one ASCII character, such as ; or |, or tab"),
    }
}

pub fn input(file: &OsStr) -> Input {
    if file == "-" { Input::Stdin } else { file.into() }
}

/// Creates a console for a run over `inputs`. `streams` says whether results are written while the run is in progress.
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

/// Returns a destination that writes a record for each line, or writes nothing if `summary` is set.
pub fn records(output: &mut Output, format: Format, summary: bool) -> Records<'_> {
    if summary { Records::none() } else { Records::new(output, format) }
}
