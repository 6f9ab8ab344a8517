//! Numbers for people.

/// `1,234,567`.
pub fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// To so many places, or to as many more as a small share needs for three figures.
pub fn percent(share: f64, places: usize) -> String {
    let percent = 100.0 * share;
    if percent == 0.0 {
        return "0%".to_owned();
    }
    format!("{percent:.*}%", places.max((2.0 - percent.log10().floor()) as usize))
}

/// The N of "1 in N", or a dash for never.
pub fn one_in(share: f64) -> String {
    match 1.0 / share {
        f64::INFINITY => "-".to_owned(),
        n @ ..100.0 => format!("{n:.1}"),
        n => grouped(n.round() as u64),
    }
}

pub fn p_value(p: f64) -> String {
    match p {
        ..1e-99 => "<1e-99".to_owned(),
        ..0.001 => format!("{p:.1e}"),
        _ => format!("{p:.3}"),
    }
}

/// A bar as long as this share of the longest, in eighths of a character.
pub fn bar(share: f64) -> String {
    const LONGEST: f64 = 16.0;
    let eighths = (share * LONGEST * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// A default of the library as a flag's value. Clap keeps it for the life of the program.
pub fn seconds_text(time: std::time::Duration) -> &'static str {
    time.as_secs().to_string().leak()
}
