//! Human-readable formatting of numbers.

use croupier::text::grouped;

/// Formats `share` as a percentage with `places` decimal places, or more if three significant figures need them.
pub fn percent(share: f64, places: usize) -> String {
    let percent = 100.0 * share;
    if percent == 0.0 {
        return "0%".to_owned();
    }
    format!("{percent:.*}%", places.max((2.0 - percent.log10().floor()) as usize))
}

/// Returns the N of "1 in N", or a dash if `share` is zero.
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

/// Draws a bar whose length is `share` of the full width, to the nearest eighth of a character.
pub fn bar(share: f64) -> String {
    const LONGEST: f64 = 16.0;
    let eighths = (share * LONGEST * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Formats a library default as a flag's default value. The string is leaked, because clap keeps it for the
/// life of the program.
pub fn seconds_text(time: std::time::Duration) -> &'static str {
    time.as_secs().to_string().leak()
}
