//! The results: a table as the races end, and files that are whole after each.

use std::fs;

use anyhow::Result;
use serde_json::{Value, json};

use crate::chart;
use crate::finish::{Finish, Heat, Target, outcome};
use crate::machine::Machine;
use crate::workshop::Workshop;

pub struct Report<'a> {
    workshop: &'a Workshop,
    machine: Machine,
    table: String,
    /// Each with the name of its group.
    finishes: Vec<(&'static str, Finish)>,
}

impl<'a> Report<'a> {
    pub fn begin(workshop: &'a Workshop) -> Report<'a> {
        let machine = Machine::of(workshop);
        let table = format!("{machine}.\n{}.\n\n{}", machine.versions.join(", "), header(&workshop.levels));
        print!("{table}");
        Report { workshop, machine, table, finishes: Vec::new() }
    }

    pub fn add(&mut self, group: &'static str, finishes: Vec<Finish>) -> Result<()> {
        for finish in finishes {
            let row = row(&finish, self.workshop.levels.len(), cell_with_target);
            print!("{row}");
            self.table += &row;
            self.finishes.push((group, finish));
        }
        let all: Vec<_> = self.finishes.iter().map(|(_, finish)| finish).collect();
        let headlines: Vec<_> = all.iter().copied().filter(|finish| finish.is_headline).collect();
        let files = [
            ("results.md", self.table.clone()),
            ("manual.md", self.for_the_manual()),
            ("results.json", format!("{:#}\n", self.json())),
            ("results.svg", chart::draw(&all, &self.machine)?),
            (
                "headlines.svg",
                chart::draw(if headlines.is_empty() { &all } else { &headlines }, &self.machine)?,
            ),
        ];
        Ok(files.iter().try_for_each(|(name, content)| fs::write(self.workshop.path(name), content))?)
    }

    pub fn end(self) {
        let heats = self.finishes.iter().flat_map(|(_, finish)| &finish.heats);
        let verdicts: Vec<_> = heats.filter_map(Heat::meets_target).collect();
        if !verdicts.is_empty() {
            println!("\n{} of {} targets met.", verdicts.iter().filter(|&&met| met).count(), verdicts.len());
        }
        println!("\nThe table, JSON and a chart: {}", self.workshop.path("results.{md,json,svg}"));
    }

    /// A table of ratios for each group, with the narrow levels only where they were timed.
    fn for_the_manual(&self) -> String {
        let table = |group: &[(&str, Finish)]| {
            let levels = group.iter().map(|(_, finish)| finish.heats.len()).max().unwrap_or(1);
            let rows: String = group.iter().map(|(_, finish)| row(finish, levels, ratio)).collect();
            format!("## {}\n\n{}{rows}\n", group[0].0, header(&self.workshop.levels[..levels]))
        };
        self.finishes.chunk_by(|first, next| first.0 == next.0).map(table).collect()
    }

    fn json(&self) -> Value {
        let results = self.finishes.iter().flat_map(|(group, Finish { job, rival, heats, .. })| {
            heats.iter().map(move |heat| {
                json!({
                    "group": group,
                    "job": job.replace('`', ""),
                    "against": rival.replace('`', ""),
                    "level": heat.level,
                    "seconds": heat.ours,
                    "their_seconds": heat.theirs,
                    "times_as_fast": heat.times_as_fast(),
                    "target": heat.floor(),
                    "met": heat.meets_target(),
                })
            })
        });
        json!({
            "processor": self.machine.processor,
            "cores": self.machine.cores,
            "levels": self.workshop.levels,
            "versions": self.machine.versions,
            "results": results.collect::<Value>(),
        })
    }
}

fn header(levels: &[&str]) -> String {
    format!(
        "| Job | Against | Its time | {} |\n|---|---|--:|{}\n",
        levels.join(" | "),
        "---|".repeat(levels.len())
    )
}

fn row(Finish { job, rival, heats, .. }: &Finish, levels: usize, cell: fn(&Heat) -> String) -> String {
    let mut theirs: Vec<_> = heats.iter().map(|heat| duration(heat.theirs)).collect();
    theirs.dedup();
    let absent = if heats[0].level == "any" { "same" } else { "not timed" };
    let cells: Vec<_> = (0..levels).map(|level| heats.get(level).map_or(absent.to_owned(), cell)).collect();
    format!("| {job} | {rival} | {} | {} |\n", theirs.join(", "), cells.join(" | "))
}

fn ratio(heat: &Heat) -> String {
    match heat.times_as_fast() {
        ratio @ ..0.1 => format!("1/{:.0}", ratio.recip()),
        ratio @ ..10.0 => format!("{ratio:.2}"),
        ratio => format!("{ratio:.0}"),
    }
}

fn cell_with_target(heat: &Heat) -> String {
    let target = match (heat.target, heat.floor()) {
        (_, None) => String::new(),
        (Target::Time(most), _) => format!(" (at most {most}x as slow)"),
        (_, Some(floor)) => format!(" (at least {floor}x as fast)"),
    };
    let verdict = if heat.meets_target() == Some(false) { " **MISSED**" } else { "" };
    format!("{}, **{}**{target}{verdict}", duration(heat.ours), outcome(heat.times_as_fast()))
}

fn duration(seconds: f64) -> String {
    match seconds * 1e3 {
        milliseconds @ ..0.1 => format!("{:.1} µs", milliseconds * 1e3),
        milliseconds @ ..100.0 => format!("{milliseconds:.*} ms", if milliseconds < 10.0 { 2 } else { 1 }),
        milliseconds @ ..1000.0 => format!("{milliseconds:.0} ms"),
        _ => format!("{seconds:.2} s"),
    }
}
