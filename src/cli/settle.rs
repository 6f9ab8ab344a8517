use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::{Args, ValueEnum};
use croupier::report::{PlayerResult, Verification};
use croupier::text::{counted, grouped, printable};
use croupier::{Format, Input, Outcome, Output, Records, Rules, Settled, Settler};
use itertools::Itertools;

use super::files::{self, ReadingFlags};
use super::options::{Acpc, CopyFlags, Results, Unchecked};
use super::report::{self};
use super::{Status, chart, console, is_closed_pipe};

#[derive(Args)]
#[command(after_help = "\
It knows PHH, the text of PokerStars and GGPoker, and ACPC logs by their content.

Examples:
  croupier settle histories/ --verify
  croupier settle session.txt --ev --format csv -o hands.csv
  croupier settle histories/ --by player --ev
  croupier settle histories/ --player Hero --chart hero.svg")]
#[command(mut_arg("allow_unchecked", |flag| flag.requires("verify")))]
pub struct Arguments {
    /// Files (plain, gzip or zstd) and folders to read in order [default: standard input]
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

    /// Add up the results of each player, in each currency
    #[arg(long, value_name = "WHAT")]
    by: Option<By>,

    /// Print the totals of this player alone
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    player: Option<String>,

    /// Draw that player's running results, beside their expectation
    #[arg(long, value_name = "FILE.svg", value_parser = chart::path, requires = "player")]
    chart: Option<PathBuf>,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    acpc: Acpc,

    #[command(flatten)]
    copies: CopyFlags,

    #[command(flatten)]
    reading: ReadingFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    Player,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments {
        files,
        verify,
        unchecked,
        max_fee,
        summary,
        ev,
        by,
        player,
        chart,
        results,
        acpc,
        copies,
        reading,
    } = arguments;
    let inputs = if files.is_empty() {
        vec![Input::Stdin]
    } else {
        files.iter().map(|file| files::input(file)).collect()
    };
    let (mut output, format) = (results.open_beside_folders(&inputs)?, results.format());
    let chart = chart::open(chart.as_deref(), &results, &inputs)?;
    let console = files::console(&inputs, &output, !(summary || by.is_some() || player.is_some()));
    let corpus = reading.corpus(Rules::Standard, inputs, console).acpc_game(acpc.game(&results)?);
    let settler =
        Settler::new(corpus.keep_copies(copies.keep_copies)).ev(ev || chart.is_some()).max_fee(max_fee);
    let note_left_out = |totals: &Settled| {
        console::total_bad_lines(totals.errors, reading.on_error);
        console::total_left_out(totals.copies, totals.unread_files);
    };

    let accounts = match &player {
        Some(player) => {
            let (accounts, courses) = settler.follow(player)?;
            let name = printable(player);
            ensure!(
                !accounts.players()?.is_empty(),
                "no hand has the player \"{name}\"; --by player lists the names"
            );
            if let Some(file) = chart {
                let course =
                    courses.first().with_context(|| format!("no hand has a result for \"{name}\""))?;
                file.finish(&chart::course(player, course)?)?;
            }
            accounts
        }
        None if by.is_some() => settler.by_player()?,
        None if verify => {
            let totals = match settler.verify(Records::new(&mut output, format)).map_err(anyhow::Error::from)
            {
                // Apart from a CSV header, only differences are written, so a broken pipe implies a difference.
                Err(error) if is_closed_pipe(&error) => {
                    return Ok(if format == Format::Csv { Status::Failed } else { Status::Differs });
                }
                totals => totals?,
            };
            note_left_out(&totals);
            return conclude(&totals.verification(unchecked.allow_unchecked), output, format);
        }
        None => {
            let totals = settler.settle(files::records(&mut output, format, summary))?;
            note_left_out(&totals);
            output.finish(&if summary { format.report(&totals) } else { String::new() })?;
            return Ok(Status::Done);
        }
    };
    note_left_out(&accounts.totals);
    output.finish(&players(&accounts.players()?, format))?;
    Ok(Status::Done)
}

fn conclude(verification: &Verification, output: Output, format: Format) -> anyhow::Result<Status> {
    let Settled { hands, agrees, differs, no_result, unsettled, errors, unread_files, .. } =
        verification.totals;
    let all = counted(hands, "hand");
    let opening = match verification.outcome {
        Outcome::Failed => format!("{} in {all}", counted(differs, "difference")),
        _ if agrees == 0 => format!("Nothing was checked in {all}"),
        Outcome::Unchecked => format!("Not all checked in {all}"),
        Outcome::Passed => format!("No difference in {all}"),
    };
    let statuses = [(agrees, "agreed"), (no_result, "had no result"), (unsettled, "could not be settled")];
    let statuses = statuses
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{} {what}", grouped(*count)));
    let unread = [(errors, "more hand"), (unread_files, "file")].into_iter().filter(|(count, _)| *count > 0);
    let unread = unread.map(|(count, noun)| format!("; {} could not be read", counted(count, noun))).join("");
    let sentence = format!(
        "{}{unread}.",
        format!("{opening}: {}", { statuses }.join(", ")).trim_end_matches([':', ' '])
    );
    let ending = match format {
        Format::Text => sentence + "\n",
        Format::Json => format.report(verification),
        _ => {
            console::say(sentence);
            String::new()
        }
    };
    report::conclude(output, &ending, verification.outcome)
}

fn players(results: &[PlayerResult], format: Format) -> String {
    let has_expected = results.iter().any(|result| result.expected.is_some());
    if format != Format::Text {
        let fields = [
            "player",
            "currency",
            "hands",
            "net",
            "bb_per_100",
            "low",
            "high",
            "expected",
            "unsettled",
            "no_expectation",
        ];
        let fields =
            fields.into_iter().filter(|field| has_expected || !field.contains("expect")).collect_vec();
        return format.header(&fields)
            + &results.iter().map(|result| format.record(&fields, result)).join("");
    }
    let columns = [
        ("<Player", true),
        ("<Currency", true),
        ("Hands", true),
        ("Net", true),
        ("bb/100", true),
        ("95% interval", true),
        ("Expected", has_expected),
        ("Unsettled", results.iter().any(|result| result.unsettled > 0)),
        ("No expectation", results.iter().any(|result| result.no_expectation > Some(0))),
    ];
    let row = |result: &PlayerResult| {
        let interval = result.low.zip(result.high).map(|(low, high)| format!("{low:+.1} to {high:+.1}"));
        let cells = [
            printable(&result.player),
            printable(result.currency.as_deref().unwrap_or("chips")),
            grouped(result.hands),
            format!("{:+}", result.net),
            result.bb_per_100.map(|rate| format!("{rate:+.1}")).unwrap_or_default(),
            interval.unwrap_or_default(),
            format!("{:+.2}", result.expected.unwrap_or_default().to_f64()),
            grouped(result.unsettled),
            grouped(result.no_expectation.unwrap_or_default()),
        ];
        cells.into_iter().zip(columns).filter_map(|(cell, (_, is_shown))| is_shown.then_some(cell)).collect()
    };
    let header = columns.iter().filter_map(|&(heading, is_shown)| is_shown.then_some(heading)).collect_vec();
    report::table(&header, results.iter().map(row))
}

/// Parses a share such as `5%` or `0.05`. A bare `5` is rejected, because it could mean 5% or five chips.
fn share(text: &str) -> Result<f64, &'static str> {
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.trim().parse().ok().map(|percent: f64| percent / 100.0),
        None => text.parse().ok().filter(|&share| share < 1.0),
    };
    share.filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a share of the pot, such as 5% or 0.05")
}
