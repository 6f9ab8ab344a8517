//! Races of `deal`, `stats` and `audit`.

use anyhow::Result;

use crate::entrant::{Answer, Essence};
use crate::finish::Target;
use crate::judging;
use crate::race::Race;
use crate::workshop::Workshop;

const DEALS: u64 = 100_000_000;
const COUNT: Essence = |line| line.split(',').nth(7).filter(|&count| count != "count");
/// Two samples differ, but their counts have the same number of digits.
const DIGITS: Essence = |count| "1234567890".get(..count.len());

pub fn races(workshop: &Workshop) -> Result<Vec<Race>> {
    let mut races = Vec::new();
    for cards in [5, 7] {
        let stats =
            |threads| format!("stats -n {DEALS} --cards {cards} --seed 1 --format csv --threads {threads}");
        let sample = format!("pokers-sample {cards} {DEALS}");
        let theirs = Answer::of(workshop, &workshop.path("bin/contestant"), &sample, DIGITS)?;
        let ours = theirs.seen_through(|line| DIGITS(COUNT(line)?));
        let rival = workshop.peer("xoshiro and `pokers`", &[&sample], &theirs);
        races.push(
            Race::new(
                &format!("`stats`, 100 M deals of {cards}, one thread"),
                workshop.croupier(&stats(1), &ours),
            )
            .against(
                rival,
                if cards == 7 { Target::AtEachLevel([8.0, 5.0, 1.5, 0.7]) } else { Target::AsFast(6.0, 3.0) },
            )
            .headline(cards == 7),
        );
    }

    let stats = |threads| format!("stats -n 200M --cards 7 --seed 1 --format csv --threads {threads}");
    let counts = Answer::of(workshop, &workshop.path("bin/croupier"), &stats(3), COUNT)?;
    let one = workshop.croupier(&stats(1), &counts).called("one thread");
    races.push(
        Race::new("`stats`, 200 M deals of 7, two threads", workshop.croupier(&stats(2), &counts))
            .against(one, Target::AsFast(1.8, 1.8)),
    );

    races.extend(table_races(workshop)?);

    let census = workshop.answer_of("pokers-every-hand")?;
    let ours =
        workshop.croupier("stats --exact --cards 7 --format csv --threads 1", &census.seen_through(COUNT));
    races.push(
        Race::new("`stats --exact --cards 7`, one thread", ours)
            .against(workshop.peer("`pokers`", &["pokers-every-hand"], &census), Target::AsFast(1.0, 1.0)),
    );

    races.push(omaha_table(workshop)?);

    workshop.dealt("300m.txt", "-n 10M")?;
    let text = Answer::of(workshop, "cat", "300m.txt", |line| Some(line))?;
    let judge = workshop
        .croupier("judge --rules standard --threads 1 300m.txt", &judging::verdicts(workshop, "300m.txt")?)
        .called("`judge` on them");
    races.push(
        Race::new(
            "`deal`, 10 M showdowns, one thread",
            workshop.croupier("deal -n 10M --seed 1 --threads 1", &text),
        )
        .against(judge, Target::Time(2.5)),
    );

    let passed = Answer::text("10000000,true").seen_through(|line| {
        line.strip_prefix("standard,10,")?.get(..13).filter(|_| line.contains("repeated_deals"))
    });
    races.push(
        Race::new(
            "`audit`, 10 M showdowns, one thread",
            workshop.croupier("audit --threads 1 --format csv 300m.txt", &passed),
        )
        .against(judging::wc("300m.txt", 10_000_000), Target::Time(25.0)),
    );

    workshop.dealt("heads-up.txt", "-n 10M --game holdem")?;
    let passed = Answer::text("10000000,true").seen_through(|line| {
        line.strip_prefix("standard,9,")?.get(..13).filter(|_| line.contains("seat_wins"))
    });
    races.push(
        Race::new(
            "`audit`, 10 M deals of heads-up hold'em, one thread",
            workshop.croupier("audit --threads 1 --format csv heads-up.txt", &passed),
        )
        .against(judging::wc("heads-up.txt", 10_000_000), Target::Time(25.0)),
    );
    Ok(races)
}

fn omaha_table(workshop: &Workshop) -> Result<Race> {
    let stats = |flags: &str| format!("stats --game omaha --format csv {flags}");
    let counted = Answer::text("411293760")
        .seen_through(|line| COUNT(line).filter(|_| line.contains("straight_flush")));
    let sample = stats("-n 100M --seed 1");
    let counts = Answer::of(workshop, &workshop.path("bin/croupier"), &sample, COUNT)?;
    let sampling =
        workshop.croupier(&format!("{sample} --threads 1"), &counts).called("sampling 100 M deals");
    let exact = workshop.croupier(&stats("--exact --threads 1"), &counted);
    Ok(Race::new("`stats --game omaha --exact`, one thread", exact).against(sampling, Target::Time(10.0)))
}

fn table_races(workshop: &Workshop) -> Result<Vec<Race>> {
    let stats = |table: &str, threads| format!("stats {table} --seed 1 --format csv --threads {threads}");
    let nine_seats = "-n 30M --game holdem --seats 9";
    let sample = "pokers-nine-seats 30000000";
    let theirs = Answer::of(workshop, &workshop.path("bin/contestant"), sample, DIGITS)?;
    // The winner's count, which stands ten columns from the end.
    let ours = theirs.seen_through(|line| {
        let count = line
            .rsplit(',')
            .nth(9)
            .filter(|_| line.starts_with("standard") && !line.contains("high_card"))?;
        DIGITS(count)
    });
    let winners = Race::new(
        "`stats`, 30 M deals to nine seats, one thread",
        workshop.croupier(&stats(nine_seats, 1), &ours),
    )
    .against(workshop.peer("xoshiro and `pokers`", &[sample], &theirs), Target::AsFast(6.0, 3.5));

    let checked = |table: &str, threads| -> Result<_> {
        let counts = Answer::of(workshop, &workshop.path("bin/croupier"), &stats(table, 3), COUNT)?;
        Ok(workshop.croupier(&stats(table, threads), &counts))
    };
    let threads = Race::new("`stats`, 30 M deals to nine seats, two threads", checked(nine_seats, 2)?)
        .against(checked(nine_seats, 1)?.called("one thread"), Target::AsFast(1.8, 1.8));
    let known = Race::new(
        "`stats`, 100 M deals of hold'em to `AhKh`, one thread",
        checked("-n 100M --game holdem --hold AhKh", 1)?,
    )
    .against(checked("-n 100M --game holdem", 1)?.called("no known cards"), Target::AsFast(1.0, 1.0));
    Ok(vec![winners, threads, known])
}
