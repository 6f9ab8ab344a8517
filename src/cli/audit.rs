use std::path::PathBuf;

use clap::Args;
use croupier::text::{counted, grouped};
use croupier::{Audit, Format, Outcome};
use itertools::Itertools;

use super::figures::p_value;
use super::files::{self, Files};
use super::options::{Acpc, CopyFlags, GameOptions, Results, Unchecked};
use super::{Status, chart, console, report};

const CAVEATS: &str = "\
Hands seen only at showdown are not a fair sample, and cards must be in the order dealt, not sorted.
Passing does not prove that a generator is secure.";

#[derive(Args)]
#[command(after_help = "\
A line is one deal of up to a whole deck, in the order dealt, and all are equally long. Of an ACPC
log it takes the hole cards. Where the lines (AhKs|7d2c/Jc9s2h5dQh) or --game show seats, it also
tests what a rigged table would change. Of hand histories, and folders of them, it tests the cards
that are a fair sample. The verdict is at 99% over all tests together; it exits 1 if
that fails, and 2 if most tests had too little data or some input was skipped.

Examples:
  croupier audit deals.txt --chart positions.svg
  croupier audit histories/
  croupier audit --game omaha rows.npy
  croupier deal -n 1M --game holdem --seats 6 | croupier audit")]
#[command(mut_arg("multi_deck", |flag| flag.hide(true)))]
#[command(mut_arg("files", |files| files.help("Files (plain, gzip or zstd), zip archives and folders of histories [default: standard input]")))]
#[command(mut_arg("on_error", |flag| flag.help("What to do about a bad line; here mark is the same as skip")))]
pub struct Arguments {
    /// Draw how often each card stands at each position
    #[arg(long, value_name = "FILE.svg", value_parser = chart::path)]
    chart: Option<PathBuf>,

    #[command(flatten)]
    played: GameOptions,

    #[command(flatten)]
    acpc: Acpc,

    #[command(flatten)]
    copies: CopyFlags,

    #[command(flatten)]
    unchecked: Unchecked,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    files: Files,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { chart, played, acpc, copies, unchecked, results, files } = arguments;
    let (game, inputs) = (played.game()?, files.inputs());
    let (output, chart) =
        (results.open_beside_folders(&inputs)?, chart::open(chart.as_deref(), &results, &inputs)?);
    let console = files::console(&inputs, &output, false);
    let acpc_game = acpc.game(&results)?;
    let mut audit = files.read(game, inputs, console, |corpus| {
        corpus.acpc_game(acpc_game).keep_copies(copies.keep_copies).audit()
    })?;
    console::total_left_out(audit.copies, audit.unread_files);
    console::total_bad_lines(audit.errors, files.reading.on_error);

    let game = audit.game.map_or(String::new(), |game| format!("{game}, "));
    let title = match audit.cards as u64 {
        0 => format!("Histories of {}", counted(audit.deals, "hand")),
        cards => format!(
            "{} deals of {}, {game}{} rules",
            grouped(audit.deals),
            counted(cards, "card"),
            audit.rules
        ),
    };
    if let Some(file) = chart {
        anyhow::ensure!(
            audit.cards > 0,
            "the chart is of each card's position, which hand histories do not show"
        );
        file.finish(&chart::positions(&audit.deviations, &title)?)?;
    }
    let outcome = unchecked.applied_to(audit.outcome);
    let report = if results.format() == Format::Text {
        text(&audit, &title)
    } else {
        (audit.outcome, audit.passed) = (outcome, outcome == Outcome::Passed);
        CAVEATS.lines().for_each(|caveat| console::say(format_args!("note: {caveat}")));
        results.format().report(&audit)
    };
    report::conclude(output, &report, outcome)
}

fn text(audit: &Audit, title: &str) -> String {
    let rows = audit.tests.iter().map(|test| {
        let finding = if test.failed { format!("FAILED: {}", test.finding) } else { test.finding.clone() };
        vec![test.name.replace('_', " "), test.p_value.map_or("-".to_owned(), p_value), finding]
    });
    let table = report::table(&["<Test", "p-value", "<Finding"], rows);
    let examined = audit.examined.iter().map(|sentence| format!("  {sentence}\n")).join("");
    format!("{title}\n\n{}\n\n{table}\nExamined:\n{examined}\n{CAVEATS}\n", verdict(audit))
}

fn verdict(audit: &Audit) -> String {
    let over_all = format!("p-value {} over all tests; below 0.01 fails", p_value(audit.p_value));
    let mut lines = vec![match &audit.finding {
        Some(finding) => format!("Failed: {finding}.\nThis does not look like fair dealing ({over_all})."),
        None if audit.outcome == Outcome::Unchecked => {
            let why = match audit.errors + audit.unread_files {
                0 => "most tests had too little data",
                _ => "some of the input could not be audited",
            };
            format!("No verdict: {why}. No test failed on what there is ({over_all}).")
        }
        None => format!("Passed: no sign of unfair dealing ({over_all})."),
    }];
    if audit.tests.iter().filter(|test| test.failed).count() > 1 {
        lines
            .push("One fault often fails several tests, and that finding is the likeliest cause.".to_owned());
    }
    if audit.passed && audit.tests.iter().all(|test| test.name != "hole_cards") {
        lines.push(
            "Only the shuffle was tested. If these are the seats of a table, --game says how a row falls."
                .to_owned(),
        );
    }
    lines.extend(audit.deals_needed.map(|deals| {
        let tests = counted(audit.untested as u64, "test");
        format!("{tests} had too little data, and would need about {} deals.", grouped(deals))
    }));
    lines.join("\n")
}
