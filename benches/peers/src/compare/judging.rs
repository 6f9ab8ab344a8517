//! Races of `judge`.

use anyhow::Result;

use crate::entrant::{Answer, Entrant};
use crate::finish::Target;
use crate::race::Race;
use crate::workshop::Workshop;

/// 1 GB of showdowns.
const LINES: u64 = 33_333_333;

/// The verdicts of the sort-and-compare judge, by their first letters.
pub fn verdicts(workshop: &Workshop, file: &str) -> Result<Answer> {
    Answer::of(workshop, &workshop.path("bin/contestant"), &format!("sorting-judge {file}"), |line| {
        line.get(..1)
    })
}

pub fn wc(file: &str, lines: u64) -> Entrant {
    Entrant::new("`wc -l`", &Answer::text(&format!("{lines} {file}"))).form("wc", &format!("-l {file}"))
}

pub fn cat(workshop: &Workshop, file: &str) -> Result<Entrant> {
    let answer = Answer::of(workshop, "tail", &format!("-n +1 {file}"), |line| line.get(..2))?;
    Ok(Entrant::new("`cat`", &answer).form("cat", file))
}

fn judge(workshop: &Workshop, threads: usize, arguments: &str, answer: &Answer) -> Entrant {
    workshop.croupier(&format!("judge --rules standard --threads {threads} {arguments}"), answer)
}

pub fn clean(workshop: &Workshop) -> Result<Vec<Race>> {
    workshop.dealt("1g.txt", &format!("-n {LINES}"))?;
    workshop.dealt("four.txt", "-n 4")?;
    let (answer, four) = (verdicts(workshop, "1g.txt")?, verdicts(workshop, "four.txt")?);
    let sorting = workshop.peer("a sort-and-compare judge", &["sorting-judge 1g.txt"], &answer);
    let pokers = workshop.peer(
        "a judge on `pokers`",
        &["pokers-judge read 1g.txt", "pokers-judge map 1g.txt"],
        &answer,
    );
    Ok(vec![
        Race::new("Judge 1 GB, one thread", judge(workshop, 1, "1g.txt", &answer))
            .against(pokers, Target::AtEachLevel([5.5, 4.5, 1.8, 0.7]))
            .headline(true)
            .against(sorting, Target::None)
            .headline(true)
            .against(cat(workshop, "1g.txt")?, Target::Time(1.3))
            .headline(true),
        Race::new("Judge 1 GB, two threads", judge(workshop, 2, "1g.txt", &answer))
            .against(wc("1g.txt", LINES), Target::AsFast(1.4, 0.8))
            .headline(true)
            .against(cat(workshop, "1g.txt")?, Target::AsFast(1.0, 1.0))
            .against(judge(workshop, 1, "1g.txt", &answer).called("one thread"), Target::AsFast(1.7, 1.7)),
        Race::new("Judge four lines", workshop.croupier("judge four.txt", &four))
            .against(wc("four.txt", 4), Target::Time(2.0)),
    ])
}

pub fn from_disk(workshop: &Workshop) -> Result<Vec<Race>> {
    workshop.dealt("1g.txt", &format!("-n {LINES}"))?;
    let (answer, cat) = (verdicts(workshop, "1g.txt")?, cat(workshop, "1g.txt")?);
    let race = Race::new("Judge 1 GB from the disk, two threads", judge(workshop, 2, "1g.txt", &answer))
        .against(cat, Target::AsFast(0.95, 0.95));
    let on_one = judge(workshop, 1, "1g.txt", &answer);
    Ok(vec![race.also("Judge 1 GB from the disk, one thread", on_one, Target::None).with_cold("1g.txt")])
}

pub fn scale(workshop: &Workshop) -> Result<Vec<Race>> {
    workshop.dealt("1g.txt", &format!("-n {LINES}"))?;
    let answer = verdicts(workshop, "1g.txt")?;
    workshop.repeated("10g.txt", "1g.txt", 10)?;
    let ten_times = format!("judge --rules standard{}", " 1g.txt".repeat(10));
    let ten_times = Answer::of(workshop, &workshop.path("bin/croupier"), &ten_times, |line| line.get(..1))?;
    let race = Race::new("Judge 10 GB, two threads", judge(workshop, 2, "10g.txt", &ten_times));
    Ok(vec![race.against(judge(workshop, 2, "1g.txt", &answer).called("1 GB"), Target::Time(11.0))])
}

pub fn spellings(workshop: &Workshop) -> Result<Vec<Race>> {
    workshop.dealt("300m.txt", "-n 10M")?;
    let answer = verdicts(workshop, "300m.txt")?;
    let race = |job: &str, arguments: &str, seen: &Answer, most: f64| {
        let clean = judge(workshop, 1, "300m.txt", &answer).called("the clean file");
        Race::new(job, judge(workshop, 1, arguments, seen)).against(clean, Target::Time(most))
    };
    let respelled = |job: &str, file: &str, most: f64, spell: fn(usize, &str) -> String| -> Result<Race> {
        workshop.respelled(file, "300m.txt", spell)?;
        Ok(race(job, &format!("--on-error skip {file}"), &answer, most))
    };
    let winner = answer.seen_through(|line| match line.split(',').nth(2)? {
        "black" => Some("B"),
        "white" => Some("W"),
        "tie" => Some("T"),
        _ => None,
    });
    Ok(vec![
        respelled("CRLF, lower case, commas, a heading", "sheet.csv", 1.3, |number, line| {
            format!(
                "{}{}\r\n",
                if number == 0 { "black,,,,,white\r\n" } else { "" },
                line.to_lowercase().replace(' ', ",")
            )
        })?,
        respelled("Tabs", "tabs.txt", 1.3, |_, line| line.replace(' ', "\t") + "\n")?,
        respelled("An odd or bad line in 10,000", "odd.txt", 1.5, |number, line| match number % 20_000 {
            9_999 => format!(" {line}\n"),
            19_999 => format!("{line}\n1{}\n", &line[1..]),
            _ => format!("{line}\n"),
        })?,
        respelled("Ragged throughout", "ragged.txt", 2.0, ragged)?,
        respelled("Tens as `10`", "tens.txt", 1.8, |_, line| line.replace('T', "10") + "\n")?,
        race("`--format csv`", "--format csv 300m.txt", &winner, 6.0),
    ])
}

/// Tens as `10`, and one to three spaces after each card, with no pattern to predict.
fn ragged(number: usize, line: &str) -> String {
    let mut hasher = std::hash::DefaultHasher::new();
    std::hash::Hash::hash(&number, &mut hasher);
    let noise = std::hash::Hasher::finish(&hasher);
    let cards = line.split(' ').zip(0..).map(|(card, index)| {
        card.replace('T', "10") + &" ".repeat(1 + (noise >> (6 * index)) as usize % 64 % 3)
    });
    cards.collect::<String>().trim_end().to_owned() + "\n"
}

pub fn compressed(workshop: &Workshop) -> Result<Vec<Race>> {
    workshop.dealt("90m.txt", "-n 3M")?;
    let (answer, text) =
        (verdicts(workshop, "90m.txt")?, Answer::of(workshop, "cat", "90m.txt", |line| Some(line))?);
    let race = |tool: &str| {
        let file = format!("90m.{tool}");
        workshop.output_of(&file, tool, "-c 90m.txt")?;
        let unpack = Entrant::new(&format!("`{tool} -dc`"), &text).form(tool, &format!("-dc {file}"));
        Ok(Race::new(&format!("Judge a {tool} file, one thread"), judge(workshop, 1, &file, &answer))
            .against(unpack, Target::Time(1.2)))
    };
    ["gzip", "zstd"].into_iter().map(race).collect()
}

pub fn many_frames(workshop: &Workshop) -> Result<Vec<Race>> {
    workshop.dealt("300m.txt", "-n 10M")?;
    workshop.output_of("300m.pzstd", "pzstd", "-qc 300m.txt")?;
    workshop.output_of("300m.bgzip", "bgzip", "-c -@2 300m.txt")?;
    workshop.output_of("nothing", &workshop.path("bin/croupier"), "deal --seed 1 -n 10M -o 300m.zst")?;
    let mut parts = Vec::new();
    for part in 0..20 {
        parts.push(format!("{part}.gz"));
        let deal = format!("deal --seed 1 -n 500k --skip {}k -o {part}.gz", 500 * part);
        workshop.output_of("nothing", &workshop.path("bin/croupier"), &deal)?;
    }
    let answer = verdicts(workshop, "300m.txt")?;
    let race = |(what, files): (&str, &str)| {
        let alone = judge(workshop, 1, files, &answer).called("one thread");
        Race::new(&format!("Judge {what}, two threads"), judge(workshop, 2, files, &answer))
            .against(alone, Target::AsFast(1.6, 1.6))
    };
    let inputs = [
        ("a file of `pzstd`", "300m.pzstd"),
        ("a file of `bgzip`", "300m.bgzip"),
        ("our own `.zst`", "300m.zst"),
        ("20 gzip files", &parts.join(" ")),
    ];
    Ok(inputs.map(race).into())
}
