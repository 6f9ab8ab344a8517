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
            Target::AsFast(50.0, 40.0),
        )
        .headline(true)
        .also("`random` v `random` (`pokers` has the above)", random, Target::AsFast(3.0, 3.0)),
    ])
}
