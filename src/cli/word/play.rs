use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Context;
use clap::Args;
use clap::builder::PossibleValuesParser;
use croupier::FileError;
use croupier::text::excerpt;
use croupier::word::{self, Level, Player, Solver};
use itertools::Itertools;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::{Limits, in_word, level};
use crate::cli::Status;
use crate::cli::console::{Console, Work};
use crate::cli::options::Seed;

const LETTERS_IN_A_ROW: usize = 20;

#[derive(Args)]
#[command(after_help = "\
Type a position or a letter to delete it, or hint, undo or quit.

Examples:
  croupier word play
  croupier word play --length 20
  croupier word play croupier --level perfect --second")]
pub struct Arguments {
    /// The word to start from [default: a random one that you can win]
    word: Option<String>,

    /// The letters of that random word, from 3 to 1000
    #[arg(long, value_name = "N", default_value_t = 10, conflicts_with = "word")]
    #[arg(value_parser = clap::value_parser!(u16).range(3..=1000))]
    length: u16,

    /// Who you play against
    #[arg(long, default_value = "smart", value_parser = PossibleValuesParser::new(Level::ALL.iter().map(|level| level.name()).chain(["human"])))]
    level: String,

    /// Let the other side move first
    #[arg(long)]
    second: bool,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    limits: Limits,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let given = arguments
        .word
        .as_deref()
        .map(|text| word::letters(text).map_err(|error| in_word(text, error)))
        .transpose()?;
    let console = Console::new(Work::Positions, false);
    let (computer, solver, seed) =
        (level(&arguments.level), arguments.limits.solver(&console), arguments.seed.or_chosen()?);
    let person = if arguments.second { Player::Second } else { Player::First };
    let word = given
        .or_else(|| solver.winnable_word(person, arguments.length.into(), seed))
        .context("no random word could be settled; give one")?;
    console.clear();
    Session { word, deleted: Vec::new(), computer, person, solver, seed, console }
        .play(&mut DefaultEditor::new()?)?;
    Ok(Status::Done)
}

struct Session {
    word: Vec<u8>,
    /// Each move so far: its position and its letter.
    deleted: Vec<(usize, u8)>,
    /// The computer's level, or `None` if two people play.
    computer: Option<Level>,
    person: Player,
    solver: Solver,
    seed: u64,
    console: Console,
}

fn say(text: impl Display) -> Result<(), FileError> {
    writeln!(io::stdout(), "{text}").map_err(FileError::Write)
}

impl Session {
    fn play(&mut self, editor: &mut DefaultEditor) -> anyhow::Result<()> {
        say("Take turns deleting a letter. Whoever leaves the word in strictly increasing order wins.")?;
        say("Type a position or a letter, or hint, undo or quit.")?;
        while !word::is_increasing(&self.word) {
            say(self.board())?;
            match self
                .computer_to_move()
                .and_then(|level| self.search(|solver| level.choose(&self.word, solver, self.seed)))
            {
                Some(chosen) => {
                    let guess = if chosen.is_guess {
                        " It could not settle this word, so that is a guess."
                    } else {
                        ""
                    };
                    say(format_args!("The computer deletes {}.{guess}", self.describe(chosen.position)))?;
                    self.delete(chosen.position);
                }
                None if self.ask(editor)? => {}
                None => return Ok(say("Game abandoned.")?),
            }
        }
        let winner = match (self.computer, self.computer_to_move()) {
            (None, _) => format!("Player {} wins!", 2 - self.deleted.len() % 2),
            (_, Some(_)) => "You win!".to_owned(),
            (_, None) => "The computer wins.".to_owned(),
        };
        let from_the_start =
            if self.deleted.is_empty() { " from the start, which counts for the second player" } else { "" };
        Ok(say(format_args!("\n\"{}\" is increasing{from_the_start}. {winner}", self.word.escape_ascii()))?)
    }

    /// Runs `work` on the solver, and shows progress if it takes long.
    fn search<T>(&self, work: impl FnOnce(&Solver) -> T) -> T {
        self.console.clear();
        let found = work(&self.solver);
        self.console.clear();
        found
    }

    fn computer_to_move(&self) -> Option<Level> {
        self.computer.filter(|_| self.deleted.len().is_multiple_of(2) == (self.person == Player::Second))
    }

    fn delete(&mut self, position: usize) {
        self.deleted.push((position, self.word.remove(position)));
    }

    fn describe(&self, position: usize) -> String {
        format!("{} at {}", char::from(self.word[position]), position + 1)
    }

    /// Formats the word with each letter above its position.
    fn board(&self) -> String {
        let width = 1 + self.word.len().to_string().len().max(2);
        let row = |(row, letters): (usize, &[u8])| {
            let numbers =
                (1..=letters.len()).map(|at| format!("{:>width$}", row * LETTERS_IN_A_ROW + at)).join("");
            format!(
                "\n{}\n{numbers}\n",
                letters.iter().map(|&letter| format!("{:>width$}", char::from(letter))).join("")
            )
        };
        self.word.chunks(LETTERS_IN_A_ROW).enumerate().map(row).collect()
    }

    /// Prompts until the player moves, undoes a move or quits. Returns `false` if the player quit.
    fn ask(&mut self, editor: &mut DefaultEditor) -> anyhow::Result<bool> {
        let prompt = if self.computer.is_some() {
            "Your move: ".to_owned()
        } else {
            format!("Player {}: ", 1 + self.deleted.len() % 2)
        };
        loop {
            let typed = match editor.readline(&prompt) {
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(false),
                line => line?.trim().to_lowercase(),
            };
            let taken_back = if self.computer.is_some() { 2 } else { 1 };
            match typed.as_str() {
                "" => {}
                "quit" | "exit" => return Ok(false),
                "hint" => say(self.hint())?,
                "undo" if self.deleted.len() < taken_back => say("There is no move of yours to take back.")?,
                "undo" => {
                    let undone = self.deleted.split_off(self.deleted.len() - taken_back);
                    undone
                        .into_iter()
                        .rev()
                        .for_each(|(position, letter)| self.word.insert(position, letter));
                    return Ok(true);
                }
                _ => match self.position(&typed) {
                    Ok(position) => {
                        say(format_args!("Deleted {}.", self.describe(position)))?;
                        self.delete(position);
                        return Ok(true);
                    }
                    Err(advice) => say(advice)?,
                },
            }
        }
    }

    fn position(&self, typed: &str) -> Result<usize, String> {
        let length = self.word.len();
        match (typed.parse::<i128>(), typed.as_bytes()) {
            (Ok(number), _) if (1..=length as i128).contains(&number) => Ok(number as usize - 1),
            (Ok(number), _) => Err(format!("There is no position {number}: choose from 1 to {length}.")),
            (_, &[letter @ b'a'..=b'z']) => {
                match self.word.iter().positions(|&other| other == letter).collect_vec()[..] {
                    [] => Err(format!("The word has no {typed}.")),
                    [only] => Ok(only),
                    _ => Err(format!("The word has more than one {typed}: type its position.")),
                }
            }
            _ => Err(format!(
                "\"{}\" is not a move: type a position from 1 to {length}, or hint, undo or quit.",
                excerpt(typed.as_bytes())
            )),
        }
    }

    fn hint(&self) -> String {
        let Some(chosen) = self.search(|solver| Level::Perfect.choose(&self.word, solver, self.seed)) else {
            return String::new();
        };
        let deleting = self.describe(chosen.position);
        match chosen.is_guess {
            true => format!(
                "This word is too hard to settle. Deleting {deleting} looks best, but that is a guess."
            ),
            false if self.search(|solver| solver.winner(&self.word)) == Ok(Player::Second) => {
                format!("Every move loses to perfect play. Try deleting {deleting}.")
            }
            false => format!("Deleting {deleting} wins."),
        }
    }
}
