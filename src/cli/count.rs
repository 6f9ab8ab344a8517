//! Counts as people write them: `1000000`, `1_000_000`, `1e6` or `1M`.

const ADVICE: &str = "write a whole number, such as 1000000, 1_000_000, 1e6 or 1M";

/// Parses a count exactly, without going through floating point.
pub fn parse(text: &str) -> Result<u64, String> {
    let text = text.trim().replace('_', "").to_ascii_lowercase();
    let suffix = [('k', 3), ('m', 6), ('g', 9), ('b', 9), ('t', 12)]
        .iter()
        .find_map(|&(letter, zeros)| Some((text.strip_suffix(letter)?, zeros)));
    let (number, zeros) = match (suffix, text.split_once('e')) {
        (Some(scaled), _) => scaled,
        (None, Some((number, exponent))) => (number, exponent.parse::<u8>().map_err(|_| ADVICE)?),
        // Without a suffix or an exponent, `1.000` could mean one or a thousand.
        (None, None) if text.contains('.') => return Err(ADVICE.to_owned()),
        (None, None) => (&*text, 0),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let is_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    let (fraction, zeros) = (fraction.trim_end_matches('0'), usize::from(zeros));
    if !is_digits || whole.is_empty() || fraction.len() > zeros {
        return Err(ADVICE.to_owned());
    }
    format!("{whole}{fraction:0<zeros$}").parse().map_err(|_| format!("the largest count is {}", u64::MAX))
}
