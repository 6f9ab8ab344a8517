//! Counts, against moving the decimal point one place at a time.
#![no_main]

#[path = "../../src/cli/count.rs"]
mod count;

libfuzzer_sys::fuzz_target!(|text: &str| assert_eq!(count::parse(text).ok(), reference(text)));

fn reference(text: &str) -> Option<u64> {
    let text = text.trim().replace('_', "").to_ascii_lowercase();
    let (number, scale) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let places: u8 = match scale {
        "" if !number.contains('.') => 0,
        "k" => 3,
        "m" => 6,
        "g" | "b" => 9,
        "t" => 12,
        _ => scale.strip_prefix('e')?.parse().ok()?,
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let (mut count, mut fraction) = (whole.parse::<u64>().ok()?, fraction.chars());
    for _ in 0..places {
        count = count.checked_mul(10)?.checked_add(fraction.next().unwrap_or('0').to_digit(10)?.into())?;
    }
    fraction.all(|digit| digit == '0').then_some(count)
}
