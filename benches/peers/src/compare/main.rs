//! Times croupier beside its peers, interleaved, and checks every contestant's answers.

mod chart;
mod cores;
mod dealing;
mod entrant;
mod equity;
mod finish;
mod games;
mod judging;
mod machine;
mod python;
mod questions;
mod race;
mod report;
mod scoring;
mod settling;
mod words;
mod workshop;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use clap::builder::PossibleValuesParser;

use race::Race;
use report::Report;
use workshop::Workshop;

type Group = fn(&Workshop) -> Result<Vec<Race>>;

const GROUPS: [(&str, Group); 21] = [
    ("judge", judging::clean),
    ("disk", judging::from_disk),
    ("spellings", judging::spellings),
    ("compressed", judging::compressed),
    ("frames", judging::many_frames),
    ("scores", scoring::in_memory),
    ("one-hand", scoring::one_at_a_time),
    ("omaha", scoring::omaha),
    ("rank", scoring::from_text),
    ("dealing", dealing::races),
    ("settling", settling::races),
    ("equity", equity::races),
    ("rows", equity::in_bulk),
    ("strength", equity::strength),
    ("games", games::races),
    ("omaha-ranges", games::omaha_ranges),
    ("questions", questions::races),
    ("words", words::races),
    ("python", python::races),
    ("cores", cores::races),
    ("scale", judging::scale),
];

/// Times croupier beside its peers, and checks everyone's answers.
#[derive(Parser)]
#[command(bin_name = "scripts/compare")]
struct Arguments {
    /// The groups of jobs to run [default: all]
    #[arg(value_name = "GROUP", value_parser = PossibleValuesParser::new(GROUPS.map(|group| group.0)))]
    groups: Vec<String>,
    /// The fewest rounds of a race
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
}

fn main() -> ExitCode {
    run(Arguments::parse()).unwrap_or_else(|error| {
        eprintln!("{error:#}");
        ExitCode::from(2)
    })
}

fn run(Arguments { groups, rounds }: Arguments) -> Result<ExitCode> {
    let workshop = Workshop::new(rounds.into())?;
    let mut report = Report::begin(&workshop);
    let mut status = ExitCode::SUCCESS;
    // A run is long, so a race that fails is reported and the others go on.
    let mut fail = |error: anyhow::Error| {
        eprintln!("{error:#}");
        status = ExitCode::from(2);
    };
    for (name, group) in GROUPS {
        if groups.is_empty() || groups.iter().any(|wanted| wanted == name) {
            for race in group(&workshop).map_err(&mut fail).unwrap_or_default() {
                race.run(&workshop).and_then(|finishes| report.add(name, finishes)).unwrap_or_else(&mut fail);
            }
            workshop.sweep()?;
        }
    }
    report.end();
    Ok(status)
}
