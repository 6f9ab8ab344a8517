mod csv;
pub mod panels;
mod text;

use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use clap::Args;
use croupier::text::counted;
use croupier::{AskError, Asked, Asker, Effort, Format, Output, Questions, Sample};

use super::console::{self, Console, Work};
use super::files::{self, Files};
use super::options::{Acpc, CopyFlags, Results, Seed, share};
use super::table::Seated;
use super::{Status, chart, count};

#[derive(Args)]
#[command(
    mut_arg("files", |files| files.long("file").num_args(1).conflicts_with_all(OF_TABLES).help("Ask about each deal of this file of cards, hand history or folder, or of standard input for -")),
    mut_arg("game", |flag| flag.help("What is played [default: holdem, or inferred from the card counts]")),
    mut_arg("cards", |flag| flag.help("The cards of each seat [default: the game's]")),
    mut_arg("seats", |flag| flag.help("How many seats [default: as many as are held or named]")),
    mut_args(|flag| if OF_READING.contains(&flag.get_id().as_str()) { flag.requires("files").hide(true) } else { flag }),
    after_help = include_str!("help.txt").trim_end(),
)]
pub struct Arguments {
    /// One or more questions
    #[arg(value_name = "QUESTION", required_unless_present = "examples")]
    questions: Vec<String>,

    /// Keep only the deals in which this holds
    #[arg(long, value_name = "QUESTION")]
    given: Option<String>,

    /// Answer for each value of this
    #[arg(long, value_name = "QUESTION")]
    by: Option<String>,

    #[command(flatten)]
    seated: Seated,

    /// Count every deal, if that takes under ten minutes
    #[arg(long, conflicts_with_all = ["count", "seed"])]
    exact: bool,

    /// Sample this many deals, such as 1000, 1e6 or 1M
    #[arg(short = 'n', long = "count", value_name = "N", value_parser = count::parse)]
    count: Option<u64>,

    /// Sample until every 95% interval is within this of its figure, such as 0.01%
    #[arg(long, value_name = "P", value_parser = share, conflicts_with_all = ["count", "exact"])]
    precision: Option<f64>,

    #[command(flatten)]
    seed: Seed,

    /// Write the answers for each line of --file
    #[arg(long, requires = "files", conflicts_with_all = ["by", "chart"])]
    each: bool,

    /// Draw the answers
    #[arg(long, value_name = "FILE.svg", value_parser = chart::path)]
    chart: Option<PathBuf>,

    /// Print ready questions about coolers, draws and jackpots
    #[arg(long, exclusive = true)]
    examples: bool,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    acpc: Acpc,

    #[command(flatten)]
    copies: CopyFlags,

    #[command(flatten)]
    files: Files,
}

const OF_TABLES: [&str; 8] = ["seats", "hold", "order", "board", "dead", "count", "precision", "seed"];
/// The flags that are as in `showdown` and `settle`. They are hidden, to leave room in the help for the language.
const OF_READING: [&str; 9] = [
    "columns",
    "delimiter",
    "skip_lines",
    "from",
    "multi_deck",
    "acpc_game",
    "keep_copies",
    "on_error",
    "no_mmap",
];

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { given, by, seated, results, files, .. } = &arguments;
    if arguments.examples {
        results.open([])?.finish(include_str!("examples.sh"))?;
        return Ok(Status::Done);
    }
    let questions = Questions::new(&arguments.questions)?;
    let questions = given.iter().try_fold(questions, |questions, given| questions.given(given))?;
    let questions = by.iter().try_fold(questions, |questions, by| questions.by(by))?;

    let is_of_files = !files.named_inputs().is_empty();
    let inputs = if is_of_files { files.inputs_of_seats() } else { seated.files() };
    let (mut output, chart) =
        (results.open_beside_folders(&inputs)?, chart::open(arguments.chart.as_deref(), results, &inputs)?);
    let (asked, table) = match is_of_files {
        true => (ask_files(&arguments, &questions, &mut output)?, None),
        false => ask_table(&arguments, &questions).map(|(asked, table)| (asked, Some(table)))?,
    };
    if asked.given == 0.0 {
        console::say("note: no deal met the condition of --given");
    }
    let heading = text::heading(&asked, table, given.as_deref());
    let panels = panels::of(&asked, by.as_deref().unwrap_or_default());
    chart
        .map(|file| anyhow::Ok(file.finish(&chart::answers(&panels, &heading, asked.seed.is_some())?)?))
        .transpose()?;
    let report = match results.format() {
        _ if arguments.each => String::new(),
        Format::Text => text::report(&asked, &heading, &panels, output.is_terminal()),
        Format::Csv => csv::report(&asked),
        format => format.report(&asked),
    };
    output.finish(&report)?;
    Ok(Status::Done)
}

fn ask_files(arguments: &Arguments, questions: &Questions, output: &mut Output) -> anyhow::Result<Asked> {
    let Arguments { seated, each, results, acpc, copies, files, .. } = arguments;
    let (inputs, acpc_game) = (files.inputs_of_seats(), acpc.game(results)?);
    let console = files::console(&inputs, output, *each);
    let records = files::records(output, results.format(), !each);
    let asked = files.read(seated.game()?, inputs, console, |corpus| {
        corpus.acpc_game(acpc_game).keep_copies(copies.keep_copies).ask(questions, records)
    })?;
    console::total_bad_lines(asked.errors, files.reading.on_error);
    console::total_left_out(asked.copies, asked.unread_files);
    if asked.not_shown > 0 {
        let hands = counted(asked.not_shown, "hand");
        console::say(format_args!(
            "note: {hands} left out, for being of another game or not showing what is asked"
        ));
    }
    ensure!(*each || asked.deals > 0.0, "the input has no deal to ask about");
    Ok(asked)
}

/// Returns the answers, and a description of the table.
fn ask_table(arguments: &Arguments, questions: &Questions) -> anyhow::Result<(Asked, String)> {
    let &Arguments { ref seated, exact, count, precision, ref seed, ref files, .. } = arguments;
    let asker = Asker::new(questions, seated.table(None)?)?;
    let (table, run) = (seated.describe(asker.seating()), files.reading.threads.run());
    let following = |work| {
        let console = Console::new(work, false);
        (console.follow(run), console)
    };
    if let Some(precision) = precision {
        asker.shortfall(&[], precision)?;
        let first = Sample::of(0).seed(seed.or_chosen()?);
        let (run, console) = following(Work::DealsUntilPrecise);
        let asked = asker.run(&run).sample_to(first, precision)?;
        drop(console);
        console::say(format_args!("note: -n {} in place of --precision repeats this run", asked.deals));
        return Ok((asked, table));
    }
    let deals = asker.deals_to_sample(Effort::new(exact.then_some(true), count));
    let sample = deals.map(|deals| seed.or_chosen().map(|seed| Sample::of(deals).seed(seed))).transpose()?;
    let (run, _console) = following(deals.map_or(Work::Millionths, Work::Deals));
    let asker = asker.run(&run);
    match sample.map_or_else(|| asker.exact(), |sample| asker.sample(sample)) {
        Err(error @ AskError::TooSlow) => Err(anyhow!(
            "{error}: sample them instead, with -n 100M or --precision 0.01% in place of --exact"
        )),
        asked => Ok((asked?, table)),
    }
}
