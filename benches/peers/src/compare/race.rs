//! One job, timed side by side.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::entrant::{Entrant, Form};
use crate::finish::{Finish, Heat, Target};
use crate::workshop::Workshop;

/// Short jobs get more rounds, until the race has lasted this long.
const SHORTEST_RACE: Duration = Duration::from_secs(4);
/// Long ones even out their own noise, so a contestant stops once it has run this long.
const LONGEST_LANE: Duration = Duration::from_secs(8);

struct Pairing {
    job: String,
    /// Places among the entrants.
    ours: usize,
    theirs: usize,
    target: Target,
    is_headline: bool,
}

pub struct Race {
    /// The first is ours.
    entrants: Vec<Entrant>,
    pairings: Vec<Pairing>,
    job: String,
    has_levels: bool,
    cold_file: Option<&'static str>,
}

struct Lane<'a> {
    entrant: usize,
    form: &'a Form,
    /// `None` for a peer, which is timed once for all levels.
    level: Option<&'static str>,
    seconds: Vec<f64>,
    spent: Duration,
}

impl Race {
    pub fn new(job: &str, ours: Entrant) -> Race {
        Race {
            entrants: vec![ours],
            pairings: Vec::new(),
            job: job.to_owned(),
            has_levels: true,
            cold_file: None,
        }
    }

    pub fn against(mut self, rival: Entrant, target: Target) -> Race {
        self.pairings.push(Pairing {
            job: self.job.clone(),
            ours: 0,
            theirs: self.entrants.len(),
            target,
            is_headline: false,
        });
        self.entrants.push(rival);
        self
    }

    /// Another job of ours, against the first rival.
    pub fn also(mut self, job: &str, ours: Entrant, target: Target) -> Race {
        self.pairings.push(Pairing {
            job: job.to_owned(),
            ours: self.entrants.len(),
            theirs: 1,
            target,
            is_headline: false,
        });
        self.entrants.push(ours);
        self
    }

    /// Whether the last pairing goes into the short chart.
    pub fn headline(mut self, is_headline: bool) -> Race {
        if let Some(last) = self.pairings.last_mut() {
            last.is_headline = is_headline;
        }
        self
    }

    pub fn without_vectors(self) -> Race {
        Race { has_levels: false, ..self }
    }

    /// The file is dropped from the page cache before each turn.
    pub fn with_cold(self, file: &'static str) -> Race {
        Race { cold_file: Some(file), ..self }
    }

    pub fn run(&self, workshop: &Workshop) -> Result<Vec<Finish>> {
        let levels =
            match self.pairings.iter().any(|pairing| matches!(pairing.target, Target::AtEachLevel(_))) {
                true => &workshop.levels,
                false if self.has_levels => workshop.wide_levels(),
                false => &workshop.levels[..1],
            };
        let mut lanes = Vec::new();
        for (index, entrant) in self.entrants.iter().enumerate() {
            for form in &entrant.forms {
                for level in
                    if form.is_ours() { levels.iter().copied().map(Some).collect() } else { vec![None] }
                {
                    entrant.check(form, workshop, level.unwrap_or_default())?;
                    lanes.push(Lane {
                        entrant: index,
                        form,
                        level,
                        seconds: Vec::new(),
                        spent: Duration::ZERO,
                    });
                }
            }
        }
        let started = Instant::now();
        for _ in (0..).take_while(|&round| round < workshop.rounds || started.elapsed() < SHORTEST_RACE) {
            for lane in lanes.iter_mut().filter(|lane| lane.spent < LONGEST_LANE) {
                self.cold_file.iter().try_for_each(|file| workshop.evict(file))?;
                let began = Instant::now();
                lane.seconds.push(lane.form.time(workshop, lane.level.unwrap_or_default())?);
                lane.spent += began.elapsed();
            }
        }
        lanes.iter_mut().for_each(|lane| lane.seconds.sort_by(f64::total_cmp));

        let best_median = |entrant: usize, level: &str| {
            let lanes = lanes
                .iter()
                .filter(|lane| lane.entrant == entrant && lane.level.is_none_or(|own| own == level));
            lanes.map(|lane| median(&lane.seconds)).fold(f64::INFINITY, f64::min)
        };
        let finishes = self.pairings.iter().map(|pairing| {
            let heat = |&level| Heat {
                level: if self.has_levels { level } else { "any" },
                ours: best_median(pairing.ours, level),
                theirs: best_median(pairing.theirs, level),
                target: pairing.target,
            };
            Finish {
                job: pairing.job.clone(),
                rival: self.entrants[pairing.theirs].name.clone(),
                is_headline: pairing.is_headline,
                heats: levels.iter().map(heat).collect(),
            }
        });
        Ok(finishes.collect())
    }
}

fn median(sorted: &[f64]) -> f64 {
    (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0
}
