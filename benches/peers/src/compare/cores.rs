//! Races of every core against one.

use std::io::{BufWriter, Write};

use anyhow::Result;

use crate::entrant::Answer;
use crate::finish::Target;
use crate::race::Race;
use crate::settling::renumbered;
use crate::workshop::Workshop;

const THREE_HANDS: &str = include_str!("../../../../data/histories/cash.txt");

const JOBS: [(&str, &str); 8] = [
    ("Judge 3 GB", "judge --rules standard showdowns.txt"),
    ("Judge 3 GB, `--summary`", "judge --rules standard showdowns.txt --summary"),
    ("`stats`, 1 G deals of 7", "stats --cards 7 -n 1G --seed 1"),
    ("`ask`, 100 M deals to nine seats", "ask --seats 9 -n 100M --seed 1 count(category(p)>=flush)"),
    ("`random` v `random`, exact", "equity --exact random random"),
    ("Omaha, `15%` v `15%` on a flop, exact", "equity --game omaha --exact 15% 15% --board Jh9h2c"),
    ("`audit`, 10 M deals of hold'em", "audit deals.txt"),
    ("`settle`, 600,000 hands of PokerStars", "settle hands.txt --summary"),
];

pub fn races(workshop: &Workshop) -> Result<Vec<Race>> {
    workshop.dealt("showdowns.txt", "-n 100M")?;
    workshop.dealt("deals.txt", "-n 10M --game holdem")?;
    workshop.file("hands.txt", |file| {
        let mut out = BufWriter::new(file);
        (0..200_000)
            .try_for_each(|round| writeln!(out, "{}\n", renumbered(THREE_HANDS, &["Hand #"], round)))?;
        Ok(out.flush()?)
    })?;
    let cores = std::thread::available_parallelism()?.get();
    let race = |(job, arguments): (&str, &str)| {
        let with = |threads: usize| format!("{arguments} --threads {threads}");
        // Other groups check the answers against peers. Here they must not depend on the threads.
        let answer = Answer::of(workshop, &workshop.path("bin/croupier"), &with(3), |line| Some(line))?;
        let race = Race::new(&format!("{job}, {cores} threads"), workshop.croupier(&with(cores), &answer));
        Ok(race
            .without_vectors()
            .against(workshop.croupier(&with(1), &answer).called("one thread"), Target::None))
    };
    JOBS.into_iter().map(race).collect()
}
