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
    job: String,
    ours: Entrant,
    rivals: Vec<(Entrant, Target)>,
    /// A job of a millisecond needs more rounds for a steady median.
    extra_rounds: usize,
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
    /// 0 is ours, and the rivals follow.
    entrant: usize,
    form: &'a Form,
    /// `None` for a peer, which is timed once for all levels.
    level: Option<&'static str>,
    seconds: Vec<f64>,
}

impl Race {
    pub fn new(job: &str, ours: Entrant) -> Race {
        Race { job: job.to_owned(), ours, rivals: Vec::new(), extra_rounds: 0 }
    }

    pub fn against(mut self, rival: Entrant, target: Target) -> Race {
        self.rivals.push((rival, target));
        self
    }

    pub fn brief(self) -> Race {
        Race { extra_rounds: 300, ..self }
    }

    pub fn run(&self, workshop: &Workshop) -> Result<Vec<Finish>> {
        let mut lanes = Vec::new();
        for (index, entrant) in
            std::iter::once(&self.ours).chain(self.rivals.iter().map(|rival| &rival.0)).enumerate()
        {
            for form in &entrant.forms {
                let levels = if form.is_ours() {
                    workshop.levels.iter().copied().map(Some).collect()
                } else {
                    vec![None]
                };
                for level in levels {
                    entrant.check(form, workshop, level.unwrap_or_default())?;
                    lanes.push(Lane { entrant: index, form, level, seconds: Vec::new() });
                }
            }
        }
        for _ in 0..workshop.rounds + self.extra_rounds {
            for lane in &mut lanes {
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
        let mut finishes = Vec::new();
        for (index, (rival, target)) in self.rivals.iter().enumerate() {
            for &level in &workshop.levels {
                let (ours, theirs) = (best_median(0, level), best_median(index + 1, level));
                finishes.push(Finish {
                    job: self.job.clone(),
                    rival: rival.name.clone(),
                    level,
                    ours,
                    theirs,
                    target: *target,
                });
            }
        }
        Ok(finishes)
    }
}

impl Finish {
    pub fn times_as_fast(&self) -> f64 {
        self.theirs / self.ours
    }

    /// The least that `times_as_fast` should be.
    pub fn floor(&self) -> Option<f64> {
        match (self.target, self.level) {
            (Target::AsFast(floor, _), "avx512") | (Target::AsFast(_, floor), "avx2") => Some(floor),
            (Target::Time(most), "avx512" | "avx2") => Some(1.0 / most),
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
