//! One job, timed side by side.

use std::fmt;

use anyhow::Result;

use crate::entrant::{Entrant, Form};
use crate::workshop::Workshop;

#[derive(Clone, Copy)]
pub enum Target {
    /// At least so many times as fast, with AVX-512 and with AVX2.
    AsFast(f64, f64),
    /// At most so many times the rival's time.
    Time(f64),
    /// Shown for scale.
    None,
}

pub struct Race {
    /// The first is ours.
    entrants: Vec<Entrant>,
    /// A job, our entrant and theirs, and the target.
    pairings: Vec<(String, usize, usize, Target)>,
    job: String,
    rounds: fn(usize) -> usize,
    has_levels: bool,
}

/// How croupier did against one rival at one level.
pub struct Finish {
    pub job: String,
    pub rival: String,
    pub level: &'static str,
    pub ours: f64,
    pub theirs: f64,
    pub target: Target,
}

struct Lane<'a> {
    entrant: usize,
    form: &'a Form,
    /// `None` for a peer, which is timed once for all levels.
    level: Option<&'static str>,
    seconds: Vec<f64>,
}

impl Race {
    pub fn new(job: &str, ours: Entrant) -> Race {
        Race {
            entrants: vec![ours],
            pairings: Vec::new(),
            job: job.to_owned(),
            rounds: |rounds| rounds,
            has_levels: true,
        }
    }

    pub fn against(mut self, rival: Entrant, target: Target) -> Race {
        self.pairings.push((self.job.clone(), 0, self.entrants.len(), target));
        self.entrants.push(rival);
        self
    }

    /// Another job of ours, against the first rival.
    pub fn also(mut self, job: &str, ours: Entrant, target: Target) -> Race {
        self.pairings.push((job.to_owned(), self.entrants.len(), 1, target));
        self.entrants.push(ours);
        self
    }

    /// A job of a millisecond needs many rounds for a steady median.
    pub fn brief(self) -> Race {
        Race { rounds: |rounds| 50 * rounds, ..self }
    }

    /// A job of many seconds evens out its own noise.
    pub fn lengthy(self) -> Race {
        Race { rounds: |rounds| rounds.div_ceil(7), ..self }
    }

    pub fn without_vectors(self) -> Race {
        Race { has_levels: false, ..self }
    }

    pub fn run(&self, workshop: &Workshop) -> Result<Vec<Finish>> {
        let levels = &workshop.levels[..if self.has_levels { workshop.levels.len() } else { 1 }];
        let mut lanes = Vec::new();
        for (index, entrant) in self.entrants.iter().enumerate() {
            for form in &entrant.forms {
                for level in
                    if form.is_ours() { levels.iter().copied().map(Some).collect() } else { vec![None] }
                {
                    let seconds = entrant.check(form, workshop, level.unwrap_or_default())?;
                    lanes.push(Lane { entrant: index, form, level, seconds: Vec::from_iter(seconds) });
                }
            }
        }
        for round in 1..=(self.rounds)(workshop.rounds) {
            for lane in lanes.iter_mut().filter(|lane| lane.seconds.len() < round) {
                lane.seconds.push(lane.form.time(workshop, lane.level.unwrap_or_default())?);
            }
        }
        lanes.iter_mut().for_each(|lane| lane.seconds.sort_by(f64::total_cmp));

        let best_median = |entrant: usize, level: &str| {
            let lanes = lanes
                .iter()
                .filter(|lane| lane.entrant == entrant && lane.level.is_none_or(|own| own == level));
            lanes.map(|lane| lane.seconds[lane.seconds.len() / 2]).fold(f64::INFINITY, f64::min)
        };
        let finishes = self.pairings.iter().flat_map(|(job, ours, theirs, target)| {
            levels.iter().map(move |&level| Finish {
                job: job.clone(),
                rival: self.entrants[*theirs].name.clone(),
                level: if self.has_levels { level } else { "any" },
                ours: best_median(*ours, level),
                theirs: best_median(*theirs, level),
                target: *target,
            })
        });
        Ok(finishes.collect())
    }
}

impl Finish {
    pub fn times_as_fast(&self) -> f64 {
        self.theirs / self.ours
    }

    /// The least that `times_as_fast` should be.
    pub fn floor(&self) -> Option<f64> {
        match (self.target, self.level) {
            (Target::AsFast(floor, _), "avx512" | "any") | (Target::AsFast(_, floor), "avx2") => Some(floor),
            (Target::Time(most), "avx512" | "avx2" | "any") => Some(1.0 / most),
            _ => None,
        }
    }
}

/// A row of a Markdown table.
impl fmt::Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Finish { job, rival, level, ours, theirs, .. } = self;
        let (result, target) = match self.target {
            Target::Time(most) => (format!("{:.2}x the time", ours / theirs), format!("{most}x")),
            _ => (
                format!("{:.2}x as fast", self.times_as_fast()),
                self.floor().map_or(String::new(), |floor| format!("{floor}x")),
            ),
        };
        let verdict =
            self.floor().map_or("", |floor| if self.times_as_fast() >= floor { "met" } else { "MISSED" });
        write!(
            f,
            "| {job} | {rival} | {level} | {} | {} | {result} | {target} | {verdict} |",
            duration(*ours),
            duration(*theirs)
        )
    }
}

fn duration(seconds: f64) -> String {
    match seconds * 1e3 {
        milliseconds @ ..0.1 => format!("{:.1} µs", milliseconds * 1e3),
        milliseconds @ ..10.0 => format!("{milliseconds:.2} ms"),
        milliseconds @ ..1000.0 => format!("{milliseconds:.0} ms"),
        _ => format!("{seconds:.2} s"),
    }
}
