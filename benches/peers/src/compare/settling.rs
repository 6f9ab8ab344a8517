//! Races of `settle`, on public histories that are repeated until they are large.

use std::fs;
use std::io::Write;

use anyhow::Result;

use crate::entrant::{Answer, Entrant};
use crate::finish::Target;
use crate::judging::wc;
use crate::race::Race;
use crate::workshop::Workshop;

/// The part of the histories, what its files are, how many of their hands agree, how often they are repeated, and the target.
const KINDS: [(&str, &str, usize, usize, f64); 4] = [
    ("phh/pluribus", "PHH of Pluribus", 268, 1_500, 50.0),
    ("phh/handhq", "PHH of HandHQ", 28, 500, 50.0),
    ("gg", "GGPoker text", 1_301, 150, 25.0),
    ("stars/hhp", "PokerStars text", 15, 10_000, 25.0),
];

/// The same hands under other numbers, so that none is a copy.
fn renumbered(text: &[u8], round: usize) -> Vec<u8> {
    let lines = text.split_inclusive(|&byte| byte == b'\n').map(|line| {
        let is_numbered =
            line.starts_with(b"hand = ") || line.windows(5).take(9).any(|word| word == b"Poker");
        match line.iter().position(u8::is_ascii_digit).filter(|_| is_numbered) {
            Some(start) => [&line[..start], (10_000 + round).to_string().as_bytes(), &line[start..]].concat(),
            None => line.to_vec(),
        }
    });
    lines.flatten().collect()
}

pub fn races(workshop: &Workshop) -> Result<Vec<Race>> {
    let Ok(corpora) = std::env::var("CROUPIER_CORPORA") else {
        eprintln!("skipped: settling needs CROUPIER_CORPORA");
        return Ok(Vec::new());
    };
    let settle = |input: &str, threads: usize, agreeing: usize| {
        let agrees = Answer::text(&agreeing.to_string())
            .seen_through(|line| line.split(',').nth(2).filter(|&count| count != "agrees"));
        workshop.croupier(&format!("settle {input} --summary --format csv --threads {threads}"), &agrees)
    };
    let mut races = Vec::new();
    for (number, (part, title, agreeing, times, most)) in KINDS.into_iter().enumerate() {
        let (once, many, mut text) = (format!("once-{number}"), format!("many-{number}"), Vec::new());
        for entry in fs::read_dir(format!("{corpora}/histories/{part}"))? {
            let path = entry?.path();
            if path.extension().is_some() {
                text.extend([fs::read(path)?, b"\n\n".to_vec()].concat());
            }
        }
        workshop.file(&once, |mut file| Ok(file.write_all(&text)?))?;
        workshop.file(&many, |mut file| {
            Ok((0..times).try_for_each(|round| file.write_all(&renumbered(&text, round)))?)
        })?;
        let (lines, one) =
            (times * text.iter().filter(|&&byte| byte == b'\n').count(), settle(&many, 1, agreeing * times));
        let race = Race::new(
            &format!("`settle`, {} MB of {title}, one thread", times * text.len() / 1_000_000),
            one.clone(),
        );
        let race = race.without_vectors().against(wc(&many, lines as _), Target::Time(most));
        if number > 0 {
            races.push(race);
            continue;
        }
        let replay = Entrant::new("pokerkit's replay", &Answer::text(&(agreeing * times).to_string()))
            .form(&workshop.path("pokerkit/bin/python"), &format!("../bin/replay.py {once} {times}"));
        races.push(race.against(replay, Target::AsFast(250.0, 250.0)).headline(true));

        let hands: Vec<_> = str::from_utf8(&text)?.split_inclusive("\n[").skip(1).take(200).collect();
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
