use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::{Args, ValueEnum};
use croupier::{Format, Input, Output, PlayerResult, Records, Rules, Settled, Settler, printable};
use itertools::Itertools;

use super::figures::grouped;
use super::files::{self, Reading};
use super::options::{Acpc, Results};
use super::report::{self, counted};
use super::{Status, chart, console, is_closed_pipe};

#[derive(Args)]
#[command(after_help = "\
It knows PHH, the text of PokerStars and GGPoker, and ACPC logs by their content.

Examples:
  croupier settle histories/ --verify
  croupier settle session.txt --ev --format csv -o hands.csv
  croupier settle histories/ --by player --ev
  croupier settle histories/ --player Hero --chart hero.svg")]
pub struct Arguments {
    /// Files (plain, gzip or zstd) and folders to read in order [default: standard input]
    #[arg(value_name = "FILE|FOLDER")]
    files: Vec<OsString>,

    /// Show only the hands that differ, and the totals; exit 1 if there are any
    #[arg(long, conflicts_with_all = ["summary", "by", "player"])]
    verify: bool,

    /// Print only the totals
    #[arg(long, conflicts_with_all = ["by", "player", "ev"])]
    summary: bool,

    /// Add what each player could expect, given the cards when all betting had ended
    #[arg(long)]
    ev: bool,

    /// Add up the results of each player, in each currency
    #[arg(long, value_name = "WHAT")]
    by: Option<By>,

    /// Likewise, for just this player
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
    reading: Reading,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    Player,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { files, verify, summary, ev, by, player, chart, results, acpc, reading } = arguments;
    let inputs = if files.is_empty() {
        vec![Input::Stdin]
    } else {
        files.iter().map(|file| files::input(file)).collect()
    };
    let (mut output, format) = (results.open_beside_folders(&inputs)?, results.format);
    let chart = chart::open(chart.as_deref(), &results, &inputs)?;
    let console = files::console(&inputs, &output, !(summary || by.is_some() || player.is_some()));
    let corpus = reading.corpus(Rules::Standard, inputs, console).acpc_game(acpc.game()?);
    let settler = Settler::new(corpus).ev(ev || chart.is_some());
    let note_errors = |totals: Settled| console::total_bad_lines(totals.errors, reading.on_error);

    let accounts = match &player {
        Some(player) => {
            let (accounts, courses) = settler.follow(player)?;
            let course = courses.first().with_context(|| {
                format!("no hand has a result for \"{}\"; --by player lists the names", printable(player))
            })?;
            chart.map(|file| anyhow::Ok(file.finish(&chart::course(player, course)?)?)).transpose()?;
            accounts
        }
        None if by.is_some() => settler.by_player()?,
        None if verify => return check(settler, output, format, note_errors),
        None => {
            let totals = settler.settle(files::records(&mut output, format, summary))?;
            note_errors(totals);
            output.finish(&if summary { format.report(&totals) } else { String::new() })?;
            return Ok(Status::Done);
        }
    };
    note_errors(accounts.totals);
    output.finish(&players(&accounts.players()?, format))?;
    Ok(Status::Done)
}

fn check(
    settler: Settler<'_>,
    mut output: Output,
    format: Format,
    note_errors: impl Fn(Settled),
) -> anyhow::Result<Status> {
    let totals = match settler.verify(Records::new(&mut output, format)).map_err(anyhow::Error::from) {
        // Only differences are written, and one that nobody read to the end is one still.
        Err(error) if is_closed_pipe(&error) && format != Format::Csv => return Ok(Status::Differs),
        totals => totals?,
    };
    note_errors(totals);
    let Settled { hands, agrees, differs, no_result, unsettled, errors, .. } = totals;
    ensure!(hands > 0, "nothing was checked: there is no hand");
    let found = if differs == 0 { "No difference".to_owned() } else { counted(differs, "difference") };
    let others = [(agrees, "agreed"), (no_result, "had no result"), (unsettled, "could not be settled")];
    let others = others
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{} {what}", grouped(*count)));
    let conclusion = format!("{found} in {}: {}", counted(hands, "hand"), { others }.join(", "));
    let unread =
        if errors > 0 { format!("; {} more could not be read", grouped(errors)) } else { String::new() };
    let conclusion = format!("{}{unread}.", conclusion.trim_end_matches([':', ' ']));
    let ending = match format {
        Format::Text => conclusion + "\n",
        Format::Json => format.report(&totals),
        _ => {
            console::say(conclusion);
            String::new()
        }
    };
    report::conclude(output, &ending, differs == 0)
}

fn players(results: &[PlayerResult], format: Format) -> String {
    let has_expected = results.iter().any(|result| result.expected.is_some());
    if format != Format::Text {
        let fields = ["player", "currency", "hands", "net", "bb_per_100", "low", "high", "expected"];
        let fields = &fields[..fields.len() - usize::from(!has_expected)];
        return format.header(fields) + &results.iter().map(|result| format.record(fields, result)).join("");
    }
    let row = |result: &PlayerResult| {
        let interval = result.low.zip(result.high).map(|(low, high)| format!("{low:+.1} to {high:+.1}"));
        let cells = [
            printable(&result.player),
            printable(result.currency.as_deref().unwrap_or("chips")),
            grouped(result.hands),
            format!("{:+}", result.net),
            result.bb_per_100.map(|rate| format!("{rate:+.1}")).unwrap_or_default(),
            interval.unwrap_or_default(),
        ];
        cells
            .into_iter()
            .chain(result.expected.map(|expected| format!("{:+.2}", expected.to_f64())))
            .collect()
    };
    let header = ["<Player", "<Currency", "Hands", "Net", "bb/100", "95% interval", "Expected"];
    report::table(&header[..header.len() - usize::from(!has_expected)], results.iter().map(row))
}
