//! How croupier did against one rival.

#[derive(Clone, Copy)]
pub enum Target {
    /// At least so many times as fast, with AVX-512 and with AVX2.
    AsFast(f64, f64),
    /// Likewise at `avx512`, `avx2`, `sse4` and `portable`. Only such a race is run at the narrow levels too.
    AtEachLevel([f64; 4]),
    /// At most so many times the rival's time.
    Time(f64),
    /// Shown for scale.
    None,
}

pub struct Finish {
    pub job: String,
    pub rival: String,
    /// Whether it is among the few that sum up the rest.
    pub is_headline: bool,
    /// One for each vector level, or just one where that makes no difference.
    pub heats: Vec<Heat>,
}

impl Finish {
    /// A chart has room for the wide levels alone.
    pub fn charted(&self) -> &[Heat] {
        &self.heats[..self.heats.iter().filter(|heat| heat.level.starts_with("avx")).count().max(1)]
    }
}

/// Median seconds at one vector level.
pub struct Heat {
    pub level: &'static str,
    pub ours: f64,
    pub theirs: f64,
    pub target: Target,
}

impl Heat {
    pub fn times_as_fast(&self) -> f64 {
        self.theirs / self.ours
    }

    /// The least that `times_as_fast` should be.
    pub fn floor(&self) -> Option<f64> {
        match (self.target, self.level) {
            (Target::AtEachLevel(floors), level) => {
                Some(floors[["avx512", "avx2", "sse4", "portable"].iter().position(|&name| name == level)?])
            }
            (Target::None, _) | (_, "sse4" | "neon" | "portable") => None,
            (Target::AsFast(_, floor), "avx2") | (Target::AsFast(floor, _), _) => Some(floor),
            (Target::Time(most), _) => Some(1.0 / most),
        }
    }

    pub fn meets_target(&self) -> Option<bool> {
        self.floor().map(|floor| self.times_as_fast() >= floor)
    }
}

/// Three figures, or a whole number.
pub fn ratio(times: f64) -> String {
    format!("{times:.*}x", (2.0 - times.log10().floor()) as usize)
}

/// A loss is worded as plainly as a win.
pub fn outcome(times_as_fast: f64) -> String {
    match times_as_fast {
        1.0.. => format!("{} as fast", ratio(times_as_fast)),
        _ => format!("{} as slow", ratio(1.0 / times_as_fast)),
    }
}
