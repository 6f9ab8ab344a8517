mod advice;
mod parts;
mod rows;
mod text;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::Args;
use croupier::{Each, Effort, Format, Hand, HandRange, Matchup};
use indicatif::HumanDuration;

use super::choices::{self, one_of};
use super::console::{self, Console, Work};
use super::files::Files;
use super::options::{GameOptions, Results, Seed};
use super::{Status, chart, count, range};

#[derive(Args)]
#[command(
    mut_arg("files", |files| files.long("file").num_args(1..).help("Work out one spot a line of these files, or of standard input for -")),
    mut_arg("multi_deck", |flag| flag.hide(true).conflicts_with_all(["seats", "files"])),
    after_help = "\
A seat is a range of hold'em or Omaha, or in any game `random` or some or all of its cards written
together, with or without ?? for the rest. `croupier range --help` tells how a range is written,
and @FILE reads one from a file.
With neither --exact nor -n, it is exact when that is quick, and samples otherwise.

A line of --file is seats separated by |, and perhaps / and a board: AhKh | QQ+,AK / Qh Jh 2c.
A .npy file is rows of two hole cards and a board, and -o FILE.npy writes seat 1's equities.

Examples:
  croupier equity AcAs KhKd
  croupier equity QQ+,AKs 22+,A2s+,KTs+,AJo+ --board Jh9h2c
  croupier equity 20% QQ+,AK --each hand --chart grid.svg
  croupier equity AhKh QQ --board Jh9h2c --each card
  croupier equity --file spots.txt --against 15% --format csv
  croupier equity AsAhKsKh 9c8c7d6d
  croupier equity --game omaha AA 15% --board Jh9h2c
  croupier equity --game omaha-hi-lo AsAh2s random
  croupier equity --game razz As2d3c 4h5hKd --dead 7c7d
  croupier equity AKs random random random -n 100M --seed 1"
)]
pub struct Arguments {
    /// Two to ten seats
    #[arg(value_name = "SEAT", required_unless_present = "files", conflicts_with_all = OF_FILES)]
    seats: Vec<String>,

    /// The board so far: three, four or five cards; in stud, the one that is shared
    #[arg(long, value_name = "CARDS", value_parser = Hand::parse_board, conflicts_with = "files")]
    board: Option<Hand>,

    /// Cards that are out of play
    #[arg(long, value_name = "CARDS", value_parser = Hand::parse_board)]
    dead: Option<Hand>,

    /// Also show the equity for each hand of the first seat, or for each card that may come next
    #[arg(long, value_parser = one_of::<Each>(choices::EACH), conflicts_with = "files")]
    each: Option<Each>,

    /// Draw the grid of --each, which is then hand by default
    #[arg(long, value_name = "FILE.svg", value_parser = chart::path, conflicts_with = "files")]
    chart: Option<PathBuf>,

    /// What a line of --file with one seat is played against [default: random]
    #[arg(long, value_name = "RANGE")]
    against: Option<String>,

    /// Count every deal, however long that takes
    #[arg(long)]
    exact: bool,

    /// Sample this many deals
    #[arg(short = 'n', long = "count", value_name = "N", value_parser = count::parse, conflicts_with = "exact")]
    count: Option<u64>,

    #[command(flatten)]
    seed: Seed,

    #[command(flatten)]
    played: GameOptions,

    #[command(flatten)]
    order: range::OrderFlag,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    files: Files,
}

const OF_FILES: [&str; 8] =
    ["files", "against", "columns", "delimiter", "skip_lines", "from", "on_error", "no_mmap"];

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    if arguments.seats.is_empty() {
        return rows::run(arguments);
    }
    let Arguments {
        seats, board, dead, each, chart, exact, count, seed, played, order, results, files, ..
    } = arguments;
    let (game, board, dead) = (played.game()?, board.unwrap_or_default(), dead.unwrap_or_default());
    advice::check_are_whole(&seats, !(board | dead).is_empty())?;
    let advised = |error| advice::added(error, &seats, board);
    let hand_order = order.read()?;
    let ranges = seats
        .iter()
        .zip(1..)
        .map(|(seat, number)| range::read(game, &hand_order, seat).with_context(|| format!("seat {number}")));
    let ranges: Vec<HandRange> = ranges.collect::<Result<_, _>>().map_err(advised)?;
    let each = each.or(chart.as_ref().map(|_| Each::Hand));
    let matchup = Matchup::new(game.rules(), ranges).game(game).board(board).dead(dead).each(each);
    let effort = Effort::new(exact.then_some(true), count);
    let is_exact = matchup.is_exact(effort).map_err(|error| advised(error.into()))?;
    if chart.is_some() || hand_order.is_some() {
        let (game, used) = matchup.game_and_order()?;
        order.check(used.as_ref())?;
        let has_grid = each == Some(Each::Card) || game.with_cards(2).is_ok();
        anyhow::ensure!(
            chart.is_none() || has_grid,
            "the grid of hands is hold'em's: in Omaha, chart --each card"
        );
    }
    let seed = if is_exact { 0 } else { seed.or_chosen()? };
    let inputs: Vec<_> = seats.iter().filter_map(|seat| range::file(seat)).chain(order.file()).collect();
    let (output, chart) = (results.open(&inputs)?, chart::open(chart.as_deref(), &results, &inputs)?);
    if is_exact {
        warn_if_long(matchup.counting_time()?);
    }
    let console = Console::new(Work::Millionths, false);
    let matchup = matchup.run(&console.follow(files.reading.threads.run()));
    let equity = matchup.equity(effort, seed)?;
    drop(console);
    let grids = parts::grids(&equity);
    if let Some((chart, grid)) = chart.zip(grids.first()) {
        chart.finish(&chart::equities(grid, &text::caption(&equity, &seats, board))?)?;
    }
    let report = match results.format() {
        Format::Text => {
            text::report(&equity, &seats, board, dead)
                + &parts::text(&grids, output.is_terminal())
                + &parts::omaha_hands(&equity)
        }
        // A report is first built as a tree, which for a million hands would take ten times the memory of its text.
        Format::Json if equity.hands.as_ref().is_some_and(|hands| hands.len() > 10_000) => {
            serde_json::to_string(&equity)? + "\n"
        }
        format => {
            parts::csv(&equity).filter(|_| format == Format::Csv).unwrap_or_else(|| format.report(&equity))
        }
    };
    output.finish(&report)?;
    Ok(Status::Done)
}

/// Warns if exact enumeration will be slow. Without a terminal, there is no progress bar to show that.
fn warn_if_long(time: Duration) {
    const LONG: Duration = Duration::from_secs(10);
    const AGES: Duration = Duration::from_secs(100 * 365 * 24 * 3600);
    if time > LONG {
        let time =
            if time < AGES { format!("about {}", HumanDuration(time)) } else { "centuries".to_owned() };
        console::say(format_args!("note: counting every deal takes one thread {time}; -n samples instead"));
    }
}
