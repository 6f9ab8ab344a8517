//! A user's own judge: first checked, then timed.

use std::fs::File;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::entrant::{Answer, Entrant, Form};
use crate::finish::Target;
use crate::judging;
use crate::race::Race;
use crate::workshop::Workshop;

const TRICKY: u64 = 20_000;
const MOST_LINES: u64 = 10_000_000;
/// The corpus grows tenfold until the judge takes this long over it.
const LONG_ENOUGH: Duration = Duration::from_millis(500);

/// `None`, once the differences have been shown, if the judge is wrong.
pub fn race(workshop: &Workshop, command: &str, rules: &str) -> Result<Option<Race>> {
    let check = |file: &str, deals: &str| {
        workshop.dealt(file, &format!("{deals} --rules {rules}"))?;
        let form = Form::of_user(command, &workshop.path(&format!("data/{file}")));
        Ok::<_, anyhow::Error>(time_if_right(workshop, &form, file, rules)?.map(|time| (form, time)))
    };
    println!("Checking it on {TRICKY} tricky showdowns:");
    if check("tricky.txt", &format!("-n {TRICKY} --tricky"))?.is_none() {
        println!("It was not timed. The showdowns are in {}.", workshop.path("data/tricky.txt"));
        return Ok(None);
    }

    println!("Checking it on random showdowns:");
    let mut lines = 100_000;
    let form = loop {
        match check("random.txt", &format!("-n {lines}"))? {
            None => return Ok(None),
            Some((form, time)) if time >= LONG_ENOUGH || lines == MOST_LINES => break form,
            Some(_) => lines *= 10,
        }
    };
    println!();

    let verdicts = Answer::of(workshop, "cat", "your-verdicts.txt", |line| Some(line))?;
    let judge = format!("judge --rules {rules} random.txt");
    let answer = Answer::of(workshop, &workshop.path("bin/croupier"), &judge, |line| Some(line))?;
    let ours = |flags: &str| workshop.croupier(&format!("{judge}{flags}"), &answer);
    let job = |threads| format!("Judge {} MB, {threads}", 30 * lines / 1_000_000);
    let race = Race::new(&job("one thread"), ours(" --threads 1"))
        .against(Entrant::new("your judge", &verdicts).with(form), Target::None)
        .against(judging::wc("random.txt", lines), Target::None)
        .against(judging::cat(workshop, "random.txt")?, Target::None)
        .also(&job("every core"), ours(""), Target::None);
    Ok(Some(race))
}

/// `judge --expect` says what is wrong, if anything is.
fn time_if_right(workshop: &Workshop, form: &Form, file: &str, rules: &str) -> Result<Option<Duration>> {
    let (verdicts, started) = (File::create(workshop.path("data/your-verdicts.txt"))?, Instant::now());
    let status = form.command(workshop, "").stdout(verdicts).status()?;
    let time = started.elapsed();
    ensure!(status.success(), "your judge failed ({status})");
    let checked = Command::new(workshop.path("bin/croupier"))
        .args(["judge", file, "--rules", rules, "--expect", "your-verdicts.txt"])
        .current_dir(workshop.path("data"))
        .status()?;
    Ok(checked.success().then_some(time))
}
