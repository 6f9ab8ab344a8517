//! Races of the library's scoring, and of `rank` and `showdown`.

use anyhow::Result;

use crate::entrant::Answer;
use crate::finish::Target;
use crate::race::Race;
use crate::workshop::Workshop;

pub fn in_memory(workshop: &Workshop) -> Result<Vec<Race>> {
    let mut races = Vec::new();
    for rules in ["standard", "ace-high", "short-deck"] {
        // No peer has the contest's rules, so those are timed against the peers' standard ones.
        let their_rules = if rules == "ace-high" { "standard" } else { rules };
        let (peer, prebuilt, from_ids): (_, &[_], _) = match rules {
            "short-deck" => ("`aya_poker`", &["aya-prebuilt"], "aya-ids"),
            _ => ("`pokers`", &["pokers-prebuilt", "rs_poker-prebuilt"], "pokers-ids"),
        };
        for (cards, form, target) in [
            (7, "masks", Target::AsFast(2.5, 1.0)),
            (
                7,
                "ids",
                if rules == "standard" {
                    Target::AtEachLevel([5.0, 2.5, 1.0, 1.0])
                } else {
                    Target::AsFast(3.5, 1.5)
                },
            ),
            (5, "ids", Target::AsFast(4.0, 2.0)),
        ] {
            let job = |who: &str, rules: &str| format!("score {cards} {who} {rules}");
            let one_at_a_time = |rules| {
                Answer::of(workshop, &workshop.path("bin/ours"), &job("one", rules), |line| Some(line))
            };
            let forms: Vec<_> = if form == "masks" { prebuilt } else { std::slice::from_ref(&from_ids) }
                .iter()
                .map(|who| job(who, their_rules))
                .collect();
            let name = if forms.len() > 1 { "`pokers`, `rs_poker`" } else { peer };
            let theirs = workshop.peer(
                name,
                &forms.iter().map(String::as_str).collect::<Vec<_>>(),
                &one_at_a_time(their_rules)?,
            );
            let ours = workshop.library(&job(form, rules), &one_at_a_time(rules)?);
            races.push(
                Race::new(&format!("4 M hands of {cards} from {form}, `{rules}`"), ours)
                    .against(theirs, target)
                    .headline(rules == "standard" && cards == 7),
            );
        }
    }
    Ok(races)
}

pub fn one_at_a_time(workshop: &Workshop) -> Result<Vec<Race>> {
    let mut races = Vec::new();
    for cards in [7, 5] {
        let job = |who: &str| format!("score {cards} {who} standard");
        let (answer, level) = (workshop.answer_of(&job("pokers-ids"))?, Target::AsFast(1.0, 1.0));
        let race = Race::new(
            &format!("4 M hands of {cards}, one at a time from a `Hand`"),
            workshop.library(&job("one-hand"), &answer),
        )
        .against(workshop.peer("`pokers`, from ids", &[&job("pokers-ids")], &answer), level)
        .headline(cards == 7)
        .against(workshop.peer("`pokers`, from its own `Hand`", &[&job("pokers-prebuilt")], &answer), level)
        .also(
            &format!("4 M hands of {cards}, one at a time from ids"),
            workshop.library(&job("one"), &answer),
            level,
        );
        races.push(race.without_vectors());
    }
    Ok(races)
}

pub fn omaha(workshop: &Workshop) -> Result<Vec<Race>> {
    let answer = workshop.answer_of("omaha")?;
    let race = Race::new("4 M Omaha hands", workshop.library("omaha", &answer));
    Ok(vec![
        race.against(workshop.peer("`aya_poker`", &["omaha"], &answer), Target::AsFast(12.0, 6.0))
            .headline(true),
    ])
}

pub fn from_text(workshop: &Workshop) -> Result<Vec<Race>> {
    const LINES: u64 = 20_000_000;
    workshop.dealt("seven.txt", &format!("-n {LINES} --seats 1 --cards 7"))?;
    workshop.dealt("holdem.txt", &format!("-n {LINES} --board 5"))?;
    workshop.dealt("few.txt", "-n 5M --board 5")?;
    let croupier = workshop.path("bin/croupier");
    let race = |job: &str, command: &str, file: &str, lines: u64, answer: Answer, most: f64| {
        Race::new(job, workshop.croupier(&format!("{command} --threads 2 {file}"), &answer))
            .against(crate::judging::wc(file, lines), Target::Time(most))
    };

    // `stats` deals the same hands without any text.
    let counts = Answer::of(
        workshop,
        &croupier,
        &format!("stats -n {LINES} --cards 7 --seed 1 --format csv"),
        |line| line.split(',').nth(7),
    )?;
    let winners =
        Answer::of(workshop, &workshop.path("bin/contestant"), "pokers-showdown holdem.txt", |line| {
            Some(line)
        })?;
    workshop.output_of("match.log", &workshop.path("bin/contestant"), "pokers-log few.txt")?;
    let verified = Answer::text("No difference in 5,000,000 hands: 5,000,000 agreed.");
    Ok(vec![
        race(
            "`rank --summary`, 7 cards, two threads",
            "rank --summary --format csv",
            "seven.txt",
            LINES,
            counts.seen_through(|line| line.split(',').nth(4)),
            3.0,
        ),
        race("`showdown`, hold'em, two threads", "showdown", "holdem.txt", LINES, winners, 1.5),
        race(
            "`settle --verify`, an ACPC log, two threads",
            "settle --verify",
            "match.log",
            5_000_000,
            verified,
            30.0,
        ),
    ])
}
