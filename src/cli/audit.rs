use std::path::PathBuf;

use clap::Args;
use croupier::{Audit, Format};

use super::figures::{grouped, p_value};
use super::files::{self, Files};
use super::options::{Results, StandardRules};
use super::{Status, chart, console, report};

const CAVEATS: &str = "\
Hands seen only at showdown are not a fair sample, and cards must be in the order dealt, not sorted.
Passing does not prove that a generator is secure.";

#[derive(Args)]
#[command(after_help = "\
A line is one deal of up to a whole deck, in the order dealt, and all are equally long. Of an ACPC
log it takes the hole cards. The verdict is at 99% over all tests together; it exits 1 if that fails.

Examples:
  croupier audit deals.txt --chart positions.svg
  croupier deal -n 1M | croupier audit")]
#[command(mut_arg("multi_deck", |flag| flag.hide(true)))]
#[command(mut_arg("on_error", |flag| flag.help("What to do about a bad line; with no records to mark, mark skips it")))]
pub struct Arguments {
    /// Draw how often each card stands at each position
    #[arg(long, value_name = "FILE.svg", value_parser = chart::path)]
    chart: Option<PathBuf>,

    #[command(flatten)]
    rules: StandardRules,

    #[command(flatten)]
    results: Results,

    #[command(flatten)]
    files: Files,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let Arguments { chart, rules: StandardRules { rules }, results, files } = arguments;
    let inputs = files.inputs();
    let (output, chart) = (results.open(&inputs)?, chart::open(chart.as_deref(), &results, &inputs)?);
    let console = files::console(&inputs, &output, false);
    let audit = files.read(rules, inputs, console, |corpus| corpus.audit())?;
    console::total_bad_lines(audit.errors, files.on_error);

    let title = format!(
        "{} deals of {}, {rules} rules",
        grouped(audit.deals),
        report::counted(audit.cards as u64, "card")
    );
    if let Some(file) = chart {
        file.finish(&chart::positions(&audit.deviations, &title)?)?;
    }
    let report = if results.format == Format::Text {
        text(&audit, &title)
    } else {
        CAVEATS.lines().for_each(|caveat| console::say(format_args!("note: {caveat}")));
        results.format.report(&audit)
    };
    report::conclude(output, &report, audit.passed)
}

fn text(audit: &Audit, title: &str) -> String {
    let rows = audit.tests.iter().map(|test| {
        let finding = if test.failed { format!("FAILED: {}", test.finding) } else { test.finding.clone() };
        vec![test.name.replace('_', " "), test.p_value.map_or("-".to_owned(), p_value), finding]
    });
    let verdict = if audit.passed {
        "Passed: no sign of unfair dealing"
    } else {
        "Failed: this does not look like fair dealing"
    };
    let table = report::table(&["<Test", "p-value", "<Finding"], rows);
    format!(
        "{title}\n\n{table}\n{verdict} (p-value {} over all tests; below 0.01 fails).\n\n{CAVEATS}\n",
        p_value(audit.p_value)
    )
}
