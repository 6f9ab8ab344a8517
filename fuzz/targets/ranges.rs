//! Ranges. One that is accepted must mean the same in other spellings, and have an equity.
#![no_main]

use croupier::{HandRange, Matchup, Rules};
use itertools::Itertools;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let hands = |text: &str| text.parse::<HandRange>().ok().map(|range| range.hands().collect_vec());
    let range = match text.parse::<HandRange>() {
        Ok(range) => range,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    // Omaha patterns have a fuzzer of their own.
    if range.implies_omaha() && text.parse::<croupier::Hand>().is_err() {
        return;
    }
    let listed = range.hands().collect_vec();
    assert!(listed.iter().all(|&(_, weight)| weight > 0.0 && weight <= 1.0));
    // Unknown cards have no other spelling.
    if text.contains("??") {
        return;
    }
    let is_omaha = matches!(listed[..], [(hand, _)] if (4..=6).contains(&hand.len()));
    assert!(listed.len() == 1 || listed.iter().all(|(hand, _)| hand.len() == 2));

    let one_by_one =
        listed.iter().map(|(hand, weight)| format!("{}:{weight:e}", hand.iter().join(""))).join(",");
    let mut spellings =
        vec![one_by_one, text.to_ascii_lowercase(), text.to_ascii_uppercase(), text.replace(':', " : ")];
    // A comma may be a tag's decimal one, and a space after a dash may break a run.
    if !text.contains(['[', '-', '–']) {
        spellings.extend([" ", ";"].map(|mark| text.replace(',', mark)));
    }
    if let [(hand, 1.0)] = listed[..] {
        spellings.extend([hand.to_string(), format!("[{}]", hand.iter().join(", "))]);
    }
    for spelling in spellings {
        assert_eq!(hands(&spelling).as_ref(), Some(&listed), "{spelling}");
    }

    let rival = if is_omaha { "9c8c7d6d" } else { "9c8c" }.parse().expect("a hand");
    let river = Matchup::new(Rules::Standard, [range, rival]).board("Jh9h2c5sAd".parse().expect("a board"));
    if let Ok(equity) = river.run(&croupier::Run::new().threads(1)).exact() {
        assert!((equity.seats[0].equity + equity.seats[1].equity - 1.0).abs() < 1e-9);
    }
});
