//! Races of the Python package.

use anyhow::Result;

use crate::entrant::{Answer, Entrant};
use crate::finish::Target;
use crate::race::Race;
use crate::workshop::Workshop;

pub fn races(workshop: &Workshop) -> Result<Vec<Race>> {
    let (python, script) = (workshop.path("venv/bin/python"), "../bin/contestant.py");
    let entrant = |name: &str, job: &str, answer: &Answer| {
        Entrant::new(name, answer).form(&python, &format!("{script} {job}"))
    };
    let printed = |program: &str, job: &str| Answer::of(workshop, program, job, |line| Some(line));

    let sum = printed(&workshop.path("bin/ours"), "score-dealt old")?;
    let order = printed(&python, &format!("{script} croupier-order"))?;
    let arrays = Race::new("Python, 10 M rows of 7 ids", entrant("croupier", "croupier-array", &sum))
        .against(workshop.library("score-dealt old", &sum).called("the Rust batch call"), Target::Time(1.3))
        .against(
            workshop.library("score-dealt new", &sum).called("the Rust batch call into a new array"),
            Target::None,
        )
        .against(entrant("a loop over `pkrbot`", "pkrbot", &order), Target::AsFast(50.0, 25.0))
        .headline(true);
    let classes = printed(&python, &format!("{script} phevaluator"))?;
    let strings =
        Race::new("Python, 100,000 strings one at a time", entrant("croupier", "croupier-strings", &classes))
            .against(entrant("`phevaluator`", "phevaluator", &classes), Target::Time(1.0));

    let equities = printed(&python, &format!("{script} eval7"))?;
    let small = Race::new(
        "Python, `equity` of 2,000 rivers one at a time",
        entrant("croupier", "croupier-equity", &equities),
    )
    .against(entrant("`eval7`", "eval7", &equities), Target::Time(1.0))
    .also(
        "Python, `equities` of the same, one at a time",
        entrant("croupier", "croupier-equities", &equities),
        Target::Time(1.0),
    );
    let numbered = Race::new("Python, `index` of 10 M rivers", entrant("croupier", "croupier-index", &sum))
        .against(entrant("`score`", "croupier-array", &sum), Target::Time(20.0));

    workshop.dealt("1g.txt", "-n 33333333")?;
    let judge = format!("judge --rules standard --summary --format json --threads 2{}", " 1g.txt".repeat(10));
    let totals = printed(&workshop.path("bin/croupier"), &judge)?;
    let cluster = Race::new("Two Dask workers, 10 GB", entrant("croupier", "croupier-cluster", &totals))
        .against(workshop.croupier(&judge, &totals).called("the command, two threads"), Target::Time(2.5));
    Ok(vec![arrays, strings, small, numbered, cluster])
}
