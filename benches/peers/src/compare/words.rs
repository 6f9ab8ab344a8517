//! Races of the letter game. The yardstick is a plain memo over subsets, on random words of 26 letters.

use std::fs;
use std::io::Write;

use anyhow::Result;

use crate::entrant::Answer;
use crate::finish::Target;
use crate::race::Race;
use crate::workshop::Workshop;

pub fn races(workshop: &Workshop) -> Result<Vec<Race>> {
    let answer = workshop.answer_of("words")?;
    // Nothing else can solve the harder words. The tests vouch for the solver; here it must agree with itself.
    let ours = |job: &str| {
        Ok::<_, anyhow::Error>(
            workshop.library(job, &Answer::of(workshop, &workshop.path("bin/ours"), job, |line| Some(line))?),
        )
    };
    let mut race = Race::new("Random words of 26 letters, median", workshop.library("words", &answer))
        .against(
            workshop.peer("a plain memo, 26 letters", &["words"], &answer),
            Target::AsFast(1_000.0, 1_000.0),
        )
        .also("Random words of a million letters, median", ours("long-words")?, Target::AsFast(5.0, 5.0))
        .also("Gap words of 32 letters, worst of 20", ours("gap-words")?, Target::Time(2.0))
        .also(
            "Gap words of 64 letters, two threads, median of 20",
            ours("widest-gap-words")?,
            Target::Time(25.0),
        );
    if let Ok(corpora) = std::env::var("CROUPIER_CORPORA") {
        workshop.file("hard.txt", |mut file| {
            Ok(file.write_all(&fs::read(format!("{corpora}/words-hard.txt"))?)?)
        })?;
        for (length, times) in [(40, 20.0), (64, 150.0)] {
            let job = format!("Hard words of {length} letters, two threads, worst");
            race = race.also(&job, ours(&format!("listed-words hard.txt {length}"))?, Target::Time(times));
        }
    }
    Ok(vec![race.without_vectors()])
}
