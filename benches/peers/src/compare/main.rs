//! Times croupier beside its peers, interleaved, and checks every contestant's answers.

mod dealing;
mod entrant;
mod equity;
mod judging;
mod python;
mod race;
mod scoring;
mod words;
mod workshop;

use anyhow::Result;

use race::Race;
use workshop::Workshop;

type Group = fn(&Workshop) -> Result<Vec<Race>>;

const GROUPS: &[(&str, Group)] = &[
    ("judge", judging::clean),
    ("spellings", judging::spellings),
    ("compressed", judging::compressed),
    ("scores", scoring::in_memory),
    ("one-hand", scoring::one_at_a_time),
    ("omaha", scoring::omaha),
    ("rank", scoring::from_text),
    ("dealing", dealing::races),
    ("equity", equity::races),
    ("words", words::races),
    ("python", python::races),
];

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    for name in &wanted {
        let known: Vec<_> = GROUPS.iter().map(|group| group.0).collect();
        anyhow::ensure!(
            known.contains(&name.as_str()),
            "no group is called {name}: there are {}",
            known.join(", ")
        );
    }
    let workshop = Workshop::new()?;
    println!("{}\n", workshop.machine());
    println!(
        "| Job | Against | Level | Ours | Theirs | Result | Target | |\n|---|---|---|--:|--:|--:|--:|---|"
    );
    for (_, group) in
        GROUPS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        for race in group(&workshop)? {
            race.run(&workshop)?.iter().for_each(|finish| println!("{finish}"));
        }
    }
    Ok(())
}
