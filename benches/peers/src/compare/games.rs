//! Races of hi-lo, and of equity with cards that are not known.

use anyhow::Result;

use crate::entrant::Answer;
use crate::finish::Target;
use crate::race::Race;
use crate::workshop::Workshop;

pub fn races(workshop: &Workshop) -> Result<Vec<Race>> {
    let mut races = Vec::new();
    for (game, title, lines) in [("omaha", "Omaha", "2M"), ("stud", "stud", "10M")] {
        workshop.dealt(&format!("{game}.txt"), &format!("-n {lines} --game {game}"))?;
        let showdown = |name: &str| {
            let answer = workshop.answer_of(&format!("aya-showdown {name} {game}.txt"))?;
            anyhow::Ok(workshop.croupier(&format!("showdown --threads 1 --game {name} {game}.txt"), &answer))
        };
        let race = Race::new(&format!("`showdown`, {title} hi-lo"), showdown(&format!("{game}-hi-lo"))?);
        races.push(race.against(showdown(game)?.called("the same lines, high only"), Target::Time(1.6)));
    }

    let exact = |game: &str| {
        let job = format!("exact-equity {game} AsAh2s3h 4c5cKdKh");
        anyhow::Ok(workshop.library(&job, &workshop.answer_of(&job)?))
    };
    races.push(
        Race::new("Omaha hi-lo heads-up, exact", exact("omaha-hi-lo")?)
            .against(exact("omaha")?.called("Omaha"), Target::Time(2.0)),
    );

    for (title, job, equity, target) in [
        (
            "Omaha, `AsAhKsKh` v `random`, 2 M deals",
            "omaha 2000000 AsAhKsKh random",
            "0.71",
            Target::AsFast(15.0, 8.0),
        ),
        (
            "Razz, three cards each, 10 M deals",
            "razz 10000000 As2d3c 4h5h7d",
            "0.55",
            Target::AsFast(4.0, 2.5),
        ),
        (
            "Stud, three cards each, 10 M deals",
            "stud 10000000 AsAh3c KdKc8h",
            "0.67",
            Target::AsFast(4.0, 2.5),
        ),
    ] {
        let (job, answer) = (format!("sampled-equity {job}"), Answer::text(equity));
        races.push(
            Race::new(title, workshop.library(&job, &answer))
                .against(workshop.peer("`aya_poker`", &[&job], &answer), target),
        );
    }
    Ok(races)
}

pub fn omaha_ranges(workshop: &Workshop) -> Result<Vec<Race>> {
    let sampled = |deals: u64, seats: &str, equity| {
        workshop.library(&format!("sampled-equity omaha {deals} {seats}"), &Answer::text(equity))
    };
    let known = |deals, name| sampled(deals, "AsAhKsKh 9c8c7d6d", "0.60").called(name);
    let exact =
        |question: &str, equity| workshop.library(&format!("omaha-exact {question}"), &Answer::text(equity));
    let peer = workshop.peer("`poker-equity`", &["omaha-ranges 1000000 AA** KK**"], &Answer::text("0.70"));
    let read = workshop.library("read-range 15%,$ss,$ds,$np,xxx,wxyz", &Answer::text("270725"));
    Ok(vec![
        Race::new("Omaha, `AA` v `KK`, 1 M deals", sampled(1_000_000, "AA** KK**", "0.70"))
            .against(peer, Target::AsFast(20.0, 20.0))
            .against(
                sampled(1_000_000, "AsAhKsKh random", "0.71").called("known cards v `random`"),
                Target::Time(2.5),
            ),
        Race::new("Omaha, `15%` v `15%` on a flop, exact", exact("Jh9d2c 15% 15%", "0.500"))
            .against(known(100_000_000, "100 M deals of known cards"), Target::Time(1.0))
            .also(
                "Omaha, one hand v 9,000 before the flop, exact",
                exact("- AsKdQh7c JJ**,TsT", "0.474"),
                Target::Time(10.0),
            ),
        Race::new("Reading a wide Omaha range", read)
            .against(known(1_000_000, "1 M deals of known cards"), Target::Time(1.0)),
    ])
}
