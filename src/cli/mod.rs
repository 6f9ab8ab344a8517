//! The command line: a module for each command, plus the code that they share. It uses only the library's public API.

mod ask;
mod audit;
mod chart;
mod check;
mod choices;
mod classify;
mod console;
mod count;
mod deal;
mod differences;
mod equity;
mod figures;
mod files;
mod grid;
mod judge;
mod options;
mod range;
mod rank;
mod report;
mod settle;
mod showdown;
mod signals;
mod stats;
mod strength;
mod table;
mod word;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use croupier::{FileError, Outcome};

/// Judges, ranks and deals poker hands, exactly and fast.
#[derive(Parser)]
#[command(
    name = "croupier",
    max_term_width = 100,
    after_help = "\
Example:
  croupier judge showdowns.txt

`croupier COMMAND --help` has the details. Exit status: 0 done, 1 a check found a difference, 2 a check could not cover everything, bad input, bad usage or an I/O error."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Two five-card hands per line: say whether Black or White wins
    Judge(judge::Arguments),
    /// One card per line: name the hand of every five
    Classify(classify::Arguments),
    /// One hand per line: name and score it
    Rank(rank::Arguments),
    /// A whole deal of hold'em, Omaha, stud or razz per line: say which seats win
    Showdown(showdown::Arguments),
    /// Replay hand histories: check the betting and the payouts, and give results and rows
    Settle(settle::Arguments),
    /// Find where another program is wrong, or time it if it is right
    Check(check::Arguments),
    /// Write random deals
    Deal(deal::Arguments),
    /// Deal to a table and count how often each hand comes, and wins
    Stats(stats::Arguments),
    /// Answer any question about a deal, such as how often kings run into aces
    Ask(ask::Arguments),
    /// Test whether a file of deals was dealt fairly
    Audit(audit::Arguments),
    /// Work out how often each hand or range wins
    Equity(equity::Arguments),
    /// Show the hands of a hold'em or Omaha range
    Range(range::Arguments),
    /// Write the equity of every hold'em hand on every board
    Strength(strength::Arguments),
    /// Solve and play the letter-deletion game
    Word(word::Arguments),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  croupier completions bash > ~/.local/share/bash-completion/completions/croupier"
    )]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

/// What a user may want, and the commands for it.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Who wins", &["showdown", "judge", "rank", "classify"]),
    ("Odds", &["equity", "ask", "stats", "range", "strength"]),
    ("Hand histories and testing", &["settle", "audit", "check", "deal"]),
    ("The word game", &["word"]),
    ("Setup", &["completions"]),
];

/// Lists the commands in [`GROUPS`], since clap can give them only one heading.
fn with_grouped_help(command: clap::Command) -> clap::Command {
    let (heading, name) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let line = |own: &&str| {
        let about = command.find_subcommand(own).and_then(clap::Command::get_about);
        format!("  {name}{own:11}{name:#}  {}\n", about.map(ToString::to_string).unwrap_or_default())
    };
    let groups = GROUPS.map(|(title, own)| {
        format!("{heading}{title}:{heading:#}\n{}\n", String::from_iter(own.iter().map(line)))
    });
    let options = format!("{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    command.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{}{options}", groups.concat()))
}

/// The exit status of a command.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    Differs = 1,
    Failed = 2,
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Status {
        match outcome {
            Outcome::Passed => Status::Done,
            Outcome::Failed => Status::Differs,
            Outcome::Unchecked => Status::Failed,
        }
    }
}

/// Runs a command line, whose first argument is the program's name, and returns its exit status.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let status = run(arguments).unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Status::Done;
        }
        console::say(format_args!("{error:#}"));
        Status::Failed
    });
    status as u8
}

fn run(arguments: Vec<OsString>) -> anyhow::Result<Status> {
    let version = format!("{} ({})", env!("CARGO_PKG_VERSION"), croupier::vector_level()?);
    let matches = with_grouped_help(Cli::command()).version(&*version.leak()).get_matches_from(arguments);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    signals::install();
    match cli.command {
        Command::Judge(arguments) => judge::run(arguments),
        Command::Classify(arguments) => classify::run(arguments),
        Command::Rank(arguments) => rank::run(arguments),
        Command::Showdown(arguments) => showdown::run(arguments),
        Command::Settle(arguments) => settle::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Deal(arguments) => deal::run(arguments),
        Command::Stats(arguments) => stats::run(arguments),
        Command::Ask(arguments) => ask::run(arguments),
        Command::Audit(arguments) => audit::run(arguments),
        Command::Equity(arguments) => equity::run(arguments),
        Command::Range(arguments) => range::run(arguments),
        Command::Strength(arguments) => strength::run(arguments),
        Command::Word(arguments) => word::run(arguments),
        Command::Completions { shell } => {
            // The generator panics if it cannot write, so it is given memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "croupier", &mut script);
            io::stdout().write_all(&script).map_err(FileError::Write)?;
            Ok(Status::Done)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(FileError::Write(cause)) if cause.kind() == io::ErrorKind::BrokenPipe)
}
