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
            .against(pokers, Target::AsFast(4.5, 2.5))
            .headline(true)
            .against(sorting, Target::None)
            .headline(true)
            .against(cat(workshop, "1g.txt")?, Target::None)
            .headline(true),
        Race::new("Judge 1 GB, two threads", judge(workshop, 2, "1g.txt", &answer))
            .against(wc("1g.txt", LINES), Target::AsFast(1.4, 0.8))
            .headline(true)
            .against(judge(workshop, 1, "1g.txt", &answer).called("one thread"), Target::AsFast(1.7, 1.7)),
        Race::new("Judge four lines", workshop.croupier("judge four.txt", &four))
            .against(wc("four.txt", 4), Target::Time(2.0)),
    ])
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
        respelled("Ragged throughout", "ragged.txt", 12.0, ragged)?,
        race("`--format csv`", "--format csv 300m.txt", &winner, 20.0),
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
