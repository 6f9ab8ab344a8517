//! Races of `settle`, on public histories that are repeated until they are large.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::entrant::{Answer, Entrant};
use crate::finish::Target;
use crate::judging::wc;
use crate::race::Race;
use crate::workshop::Workshop;

/// The part of the histories, what its files are, the text before a hand's number, how many of their hands agree, how
/// often they are repeated, and the target.
type Kind = (&'static str, &'static str, &'static [&'static str], usize, usize, f64);

const KINDS: [Kind; 10] = [
    ("phh/pluribus", "PHH of Pluribus", &["\nhand = "], 268, 1_500, 50.0),
    ("phh/handhq", "PHH of HandHQ", &["\nhand = "], 28, 500, 50.0),
    ("gg", "GGPoker text", &["Hand #"], 1_301, 150, 25.0),
    ("stars/hhp", "PokerStars text", &["Hand #", "Game #"], 15, 10_000, 25.0),
    ("winamax", "Winamax text", &["HandId: #"], 952, 200, 25.0),
    ("ignition", "Ignition text", &["Hand #"], 746, 200, 25.0),
    ("888", "888poker text", &["for Game "], 50, 3_500, 25.0),
    ("partypoker", "partypoker text", &["for Game "], 280, 650, 25.0),
    ("pokernow/log-5812bc.csv", "PokerNow CSV", &["starting hand #", "(id: "], 127, 750, 40.0),
    ("ohh", "Open Hand History", &["\"game_number\": \""], 170, 220, 40.0),
];

/// The same hands under other numbers, so that none is a copy.
pub fn renumbered(text: &str, marks: &[&str], round: usize) -> String {
    marks.iter().fold(text.to_owned(), |text, mark| text.replace(mark, &format!("{mark}{}", 10_000 + round)))
}

/// Lists the histories of a folder, or just the one that `part` names.
fn files_of(part: PathBuf) -> Result<Vec<PathBuf>> {
    if part.is_file() {
        return Ok(vec![part]);
    }
    let paths = fs::read_dir(part)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    Ok(paths.into_iter().filter(|path| path.extension().is_some()).collect())
}

pub fn races(workshop: &Workshop) -> Result<Vec<Race>> {
    let Ok(corpora) = std::env::var("CROUPIER_CORPORA") else {
        eprintln!("skipped: settling needs CROUPIER_CORPORA");
        return Ok(Vec::new());
    };
    let settle = |input: &str, threads: usize, agreeing: usize| {
        workshop.croupier(
            &format!("settle {input} --summary --format csv --threads {threads}"),
            &agreement(agreeing),
        )
    };
    let mut races = Vec::new();
    for (number, (part, title, marks, agreeing, times, most)) in KINDS.into_iter().enumerate() {
        let (once, many, mut text) = (format!("once-{number}"), format!("many-{number}"), Vec::new());
        for path in files_of(Path::new(&corpora).join("histories").join(part))? {
            text.extend([fs::read(path)?, b"\n\n".to_vec()].concat());
        }
        let text = String::from_utf8_lossy(&text);
        workshop.file(&once, |mut file| Ok(file.write_all(text.as_bytes())?))?;
        workshop.file(&many, |mut file| {
            Ok((0..times).try_for_each(|round| file.write_all(renumbered(&text, marks, round).as_bytes()))?)
        })?;
        let (lines, one) = (times * text.matches('\n').count(), settle(&many, 1, agreeing * times));
        let race = Race::new(
            &format!("`settle`, {} MB of {title}, one thread", times * text.len() / 1_000_000),
            one.clone(),
        );
        let race = race.without_vectors().against(wc(&many, lines as _), Target::Time(most));
        if part == "gg" {
            races.extend(of_data(workshop, &many, &one, &text, agreeing)?);
        }
        if number > 0 {
            races.push(race);
            continue;
        }
        let replay = Entrant::new("pokerkit's replay", &Answer::text(&(agreeing * times).to_string()))
            .form(&workshop.path("pokerkit/bin/python"), &format!("../bin/replay.py {once} {times}"));
        races.push(race.against(replay, Target::AsFast(250.0, 250.0)).headline(true));

        let hands: Vec<_> = text.split_inclusive("\n[").skip(1).take(200).collect();
        fs::create_dir_all(workshop.path("data/folder"))?;
        for (file, hand) in hands.iter().cycle().take(10_000).enumerate() {
            fs::write(
                workshop.path(&format!("data/folder/{file}.phh")),
                hand.trim_matches(|mark: char| mark.is_ascii_digit() || mark == '[')[1..].trim(),
            )?;
        }
        for (what, input, agreeing) in
            [("that file", &*many, agreeing * times), ("10,000 files of one hand", "folder", 10_000)]
        {
            let race = Race::new(&format!("`settle`, {what}, two threads"), settle(input, 2, agreeing))
                .without_vectors();
            races.push(
                race.against(settle(input, 1, agreeing).called("one thread"), Target::AsFast(1.7, 1.7)),
            );
        }
    }
    Ok(races)
}

/// Races of rows and of archives, on GGPoker's hands. `many` is the large file that `summary` settles.
fn of_data(
    workshop: &Workshop,
    many: &str,
    summary: &Entrant,
    text: &str,
    agreeing: usize,
) -> Result<[Race; 2]> {
    const FILES: usize = 100;
    let (croupier, rows) = (workshop.path("bin/croupier"), format!("settle {many} --rows action"));
    let witness = Answer::of(workshop, &croupier, &format!("{rows} --threads 3"), |line| Some(line))?;
    let rows = Race::new(
        "`settle --rows action`, GGPoker text, one thread",
        workshop.croupier(&format!("{rows} --threads 1"), &witness),
    );

    fs::create_dir_all(workshop.path("data/download"))?;
    for file in 0..FILES {
        let hands = renumbered(text, &["Hand #"], file);
        let middle = hands[..hands.len() / 2].rfind("Poker Hand #").unwrap_or_default();
        for (half, hands) in [&hands[..middle], &hands[middle..]].into_iter().enumerate() {
            fs::write(workshop.path(&format!("data/download/{file}-{half}.txt")), hands)?;
        }
    }
    workshop.output_of("download.zip", "zip", "-qr - download")?;
    let flags = "--summary --format csv --threads 2";
    fs::write(
        workshop.path("data/unzip.sh"),
        format!("unzip -qo download.zip -d unzipped && {croupier} settle unzipped {flags}"),
    )?;
    let agrees = agreement(FILES * agreeing);
    let zip = Race::new(
        "`settle`, a zip of 200 files, two threads",
        workshop.croupier(&format!("settle download.zip {flags}"), &agrees),
    );
    Ok([
        rows.without_vectors().against(summary.clone().called("`--summary`"), Target::Time(3.0)),
        zip.without_vectors().against(
            Entrant::new("`unzip`, then `settle`", &agrees).form("sh", "unzip.sh"),
            Target::Time(1.0),
        ),
    ])
}

/// The answer of a summary in CSV in which `count` hands agree.
fn agreement(count: usize) -> Answer {
    Answer::text(&count.to_string())
        .seen_through(|line| line.split(',').nth(2).filter(|&count| count != "agrees"))
}
