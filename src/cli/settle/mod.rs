mod results;
mod verdict;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::{ArgGroup, Args};
use croupier::text::{counted, printable};
use croupier::{By, Format, Input, Output, Records, Rows, Rules, Settled, Settler};
use serde::Deserialize;

use super::choices::{self, one_of};
use super::files::{self, ReadingFlags};
use super::options::{self, Acpc, CopyFlags, Results, Unchecked};
use super::{Status, chart, console, is_closed_pipe};

#[derive(Args)]
#[command(after_help = "\
It knows these formats by their content: PokerStars, GGPoker, Winamax, Ignition, Bovada,
888poker, partypoker, PokerNow, Open Hand History, PHH and ACPC.

Examples:
  croupier settle histories/ --verify
  croupier settle session.txt --ev --format csv -o hands.csv
  croupier settle histories/ --by player --ev --top 10
  croupier settle histories/ --player Hero --by position --chart hero.svg
  croupier settle histories/ --rows action -o actions.csv
  croupier settle histories/ -o hands.phhs")]
#[command(group(ArgGroup::new("grouped").args(["by", "player"]).multiple(true)))]
#[command(mut_arg("allow_unchecked", |flag| flag.requires("verify")))]
pub struct Arguments {
    /// Files (plain, gzip or zstd), zip archives and folders to read in order [default: standard input]
    #[arg(value_name = "FILE|FOLDER")]
    files: Vec<OsString>,

    /// Show only the hands that differ, and the totals; exit 1 if any does, and 2 if any cannot be checked
    #[arg(long, conflicts_with_all = ["summary", "by", "player"])]
    verify: bool,

    #[command(flatten)]
    unchecked: Unchecked,

    /// The largest fee that agrees, as a share of its pot; it also lets a game with no money have one [default: 15%]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    max_fee: Option<f64>,

    /// Print only the totals
    #[arg(long, conflicts_with_all = ["by", "player", "ev"])]
    summary: bool,

    /// Add what each player could expect, given the cards when all betting had ended
    #[arg(long)]
    ev: bool,

    /// Write a record for each of these; flat rows are CSV unless you ask for JSON [default: hand]
    #[arg(long, value_name = "WHAT", value_parser = one_of::<Rows>(choices::ROWS), conflicts_with_all = ["verify", "summary", "by", "chart", "top"])]
    rows: Option<Rows>,

    /// Add up the results for each of these, such as player or position,stakes
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = one_of::<By>(choices::BY))]
    by: Vec<By>,

    /// Keep only the N results with the most hands
    #[arg(long, value_name = "N", requires = "grouped")]
    top: Option<usize>,

    /// Keep only this player's results or rows
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    player: Option<String>,

    /// Draw that player's running results in order of time
    #[arg(long, value_name = "FILE.svg", value_parser = chart::path, requires = "player")]
    chart: Option<PathBuf>,

    /// How to write the results [default: as the name of -o ends, or text]
    #[arg(long, value_parser = one_of::<Written>(choices::SETTLE_FORMAT))]
    format: Option<Written>,

    /// Write the results to a file, which appears whole or not at all; .gz and .zst compress it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    acpc: Acpc,

    #[command(flatten)]
    copies: CopyFlags,

    #[command(flatten)]
    reading: ReadingFlags,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Written {
    Phh,
    #[serde(untagged)]
    Records(Format),
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { verify, summary, ev, rows, ref by, ref player, ref reading, .. } = arguments;
    let inputs = match &arguments.files[..] {
        [] => vec![Input::Stdin],
        files => files.iter().map(|file| files::input(file)).collect(),
    };
    let format = arguments
        .format
        .and_then(|format| if let Written::Records(format) = format { Some(format) } else { None });
    let results = Results { format, output: arguments.output.clone() };
    let (mut output, format) = (results.open_beside_folders(&inputs)?, results.format());
    let chart = chart::open(arguments.chart.as_deref(), &results, &inputs)?;
    let is_flat = rows.is_some_and(|rows| rows != Rows::Hand);
    ensure!(
        is_flat || rows.is_none() || player.is_none(),
        "--player keeps rows of player or action, not of hand"
    );
    let is_grouped = !by.is_empty() || player.is_some() && !is_flat;

    let console = files::console(&inputs, &output, !(summary || is_grouped));
    let corpus = reading.corpus(Rules::Standard, inputs, console).acpc_game(arguments.acpc.game(&results)?);
    let settler = Settler::new(corpus.keep_copies(arguments.copies.keep_copies))
        .ev(ev || chart.is_some())
        .max_fee(arguments.max_fee);

    if arguments.format.map_or(output.is_phh(), |format| format == Written::Phh) {
        let is_plain = !(verify || summary || ev || is_grouped || rows.is_some());
        ensure!(
            is_plain,
            "PHH holds whole hands, so leave out --verify, --summary, --ev, --rows, --by and --player"
        );
        let converted = settler.write_phh(&mut output)?;
        arguments.note_left_out(&converted.totals);
        converted.notes().for_each(|note| console::say(format_args!("note: {note}")));
        ensure!(converted.written > 0 || converted.left_out.is_empty(), "PHH cannot hold any of the hands");
        output.finish("")?;
    } else if is_grouped {
        let report = add_up(&arguments, settler, chart, format)?;
        output.finish(&report)?;
    } else if verify {
        let totals = match settler.verify(Records::new(&mut output, format)).map_err(anyhow::Error::from) {
            // Apart from a CSV header, only differences are written, so a broken pipe implies a difference.
            Err(error) if is_closed_pipe(&error) => {
                return Ok(if format == Format::Csv { Status::Failed } else { Status::Differs });
            }
            totals => totals?,
        };
        arguments.note_left_out(&totals);
        return verdict::conclude(&totals.verification(arguments.unchecked.allow_unchecked), output, format);
    } else {
        let settler = settler.rows(rows.unwrap_or_default()).player(player.as_deref());
        let totals = settler.settle(files::records(&mut output, format, summary))?;
        arguments.note_left_out(&totals);
        output.finish(&if summary { format.report(&totals) } else { String::new() })?;
    }
    Ok(Status::Done)
}

impl Arguments {
    fn note_left_out(&self, totals: &Settled) {
        console::total_bad_lines(totals.errors, self.reading.on_error);
        console::total_left_out(totals.copies, totals.unread_files);
    }
}

/// Returns the report of `--by` and `--player`, and draws the chart.
fn add_up(
    arguments: &Arguments,
    settler: Settler<'_>,
    chart: Option<Output>,
    format: Format,
) -> anyhow::Result<String> {
    let Arguments { by, player, top, ev, .. } = arguments;
    let (settler, has_expected) = (settler.group_by(by.iter().copied()), *ev || chart.is_some());
    let (accounts, courses) = match player {
        Some(player) => settler.follow(player)?,
        None => (settler.accounts()?, Vec::new()),
    };
    arguments.note_left_out(&accounts.totals);
    if accounts.totals.differs > 0 {
        let hands = counted(accounts.totals.differs, "hand");
        console::say(format_args!("note: the rules disagree with the log in {hands}; --verify says why"));
    }
    if accounts.anonymous > 0 {
        let seats = counted(accounts.anonymous, "seat");
        console::say(format_args!(
            "note: {seats} left out, whose players have no names; --by position counts them"
        ));
    }
    let mut results = accounts.players()?;
    if let Some(player) = player {
        let name = printable(player);
        ensure!(accounts.totals.hands > 0, "the input has no hand");
        ensure!(!results.is_empty(), "no hand has the player \"{name}\"; --by player lists the names");
        if let Some(file) = chart {
            let course = courses.first().with_context(|| format!("no hand has a result for \"{name}\""))?;
            file.finish(&chart::course(player, course, courses.len() - 1)?)?;
        }
    }
    results.truncate(top.unwrap_or(usize::MAX));
    let groups: Vec<_> = player.iter().map(|_| By::Player).chain(by.iter().copied()).collect();
    Ok(results::report(&results, &groups, has_expected, format))
}

/// Parses a share such as `5%` or `0.05`. A bare `5` is rejected, because it could mean 5% or five chips.
fn share(text: &str) -> Result<f64, &'static str> {
    let is_clear = |share: &f64| (0.0..1.0).contains(share) || *share == 1.0 && text.contains('%');
    options::share(text).ok().filter(is_clear).ok_or("expected a share of the pot, such as 5% or 0.05")
}
