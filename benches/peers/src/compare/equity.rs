//! Races of equity.

use anyhow::Result;

use crate::entrant::Answer;
use crate::finish::Target;
use crate::race::Race;
use crate::workshop::Workshop;

pub fn races(workshop: &Workshop) -> Result<Vec<Race>> {
    let race = |job: &str, [ours, theirs]: [&str; 2], peer: &str, equity: &str, target| {
        let answer = Answer::text(equity);
        Race::new(job, workshop.library(ours, &answer))
            .against(workshop.peer(peer, &[theirs], &answer), target)
    };
    let ranges = "equity QQ+,AKs 22+,A2s+,KTs+,AJo+";
    let random = workshop.library("equity random random", &Answer::text("0.500000"));
    Ok(vec![
        race(
            "`AcAs` v `KhKd`, exact",
            ["equity AcAs KhKd"; 2],
            "`pokers`",
            "0.812555",
            Target::AsFast(3.0, 2.0),
        ),
        race(
            "Six random seats, 5 M deals",
            ["six-random-seats"; 2],
            "`pokers`",
            "0.17",
            Target::AtEachLevel([10.0, 6.0, 2.5, 0.7]),
        ),
        race(
            "Omaha heads-up, exact",
            ["equity AsAhKsKh 9c8c7d6d", "exact-equity omaha AsAhKsKh 9c8c7d6d"],
            "`aya_poker`",
            "0.600535",
            Target::AsFast(20.0, 12.0),
        ),
        race(
            "`QQ+,AKs` v `22+,A2s+,KTs+,AJo+`, exact",
            [ranges; 2],
            "`pokers`",
            "0.712831",
            Target::AsFast(260.0, 260.0),
        )
        .headline(true)
        .also("`random` v `random` (`pokers` has the above)", random, Target::AsFast(8.0, 8.0)),
    ])
}

const THREE_RANGES: &str = "Jh9h2c TT+,AQs+,KQs,AKo 22+,A2s+,KTs+,AJo+ 55+,A2s+,K9s+,Q9s+,J9s+,ATo+,KJo+";

/// Every row, every hand and every card.
pub fn in_bulk(workshop: &Workshop) -> Result<Vec<Race>> {
    let against_pokers = |title: &str, job: &str, peer: &str, times: f64| {
        let answer = workshop.answer_of(job)?;
        let race = Race::new(title, workshop.library(job, &answer));
        anyhow::Ok(race.against(workshop.peer(peer, &[job], &answer), Target::AsFast(times, times)))
    };
    let looped = "a loop over `pokers`";
    let mut races = vec![
        against_pokers("500,000 rivers v `random`", "equity-rows 5", looped, 3.0)?,
        against_pokers("20,000 turns v `random`", "equity-rows 4", looped, 5.0)?,
        against_pokers("1,000 flops v `random`", "equity-rows 3", looped, 8.0)?.headline(true),
        against_pokers(
            "Three ranges on a flop, exact",
            &format!("equity-on {THREE_RANGES}"),
            "`pokers`",
            15.0,
        )?,
    ];
    for (title, question) in [("`random` v `30%`", "Jh9h2c random 30%"), ("three ranges", THREE_RANGES)] {
        let total = format!("equity-on {question}");
        let answer = Answer::of(workshop, &workshop.path("bin/ours"), &total, |line| Some(line))?;
        let each = |part: &str| workshop.library(&format!("each-{part} {question}"), &answer);
        let race = Race::new(&format!("Each hand, {title} on a flop"), each("hand"))
            .against(workshop.library(&total, &answer).called("the total alone"), Target::Time(1.5))
            .also(&format!("Each card, {title} on a flop"), each("card"), Target::Time(1.5));
        races.push(race);
    }
    Ok(races)
}

/// The tests vouch for the tables, which print nothing.
pub fn strength(workshop: &Workshop) -> Result<Vec<Race>> {
    let table = |flags: &str| {
        workshop.croupier(&format!("strength {flags} --threads 1 -o table.npy"), &Answer::text(""))
    };
    let half = Answer::text("0.500000");
    let race = Race::new("`strength --street flop --bins 50`", table("--street flop --bins 50"))
        .against(
            workshop.library("equity random random", &half).called("`equity random random`"),
            Target::Time(25.0),
        )
        .also("`strength --street turn --bins 50`", table("--street turn --bins 50"), Target::Time(25.0))
        .also("`strength --street river`", table("--street river"), Target::Time(5.0))
        .also(
            "Each hand, `random` v `random`",
            workshop.library("each-hand - random random", &half),
            Target::Time(1.5),
        );
    Ok(vec![race])
}
