//! Omaha patterns. One that is accepted must divide all hands with its complement, and deal only its own hands.
#![no_main]

use croupier::{Game, Hand, HandRange, Run, Table};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let game = Game::OMAHA.with_cards(4).expect("Omaha has four cards");
    let count = |text: &str| {
        HandRange::parse_for(game, text)?.list_omaha(game, Hand::EMPTY).map(|listing| listing.combinations)
    };
    let held = match count(text) {
        Ok(held) => held,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    // Loose cards are one hand only as the whole text, and a weight cannot stand in brackets.
    if text.parse::<Hand>().is_ok() || text.contains('?') || count(&format!("({text})")).is_err() {
        return;
    }
    if let Ok(others) = count(&format!("*!({text})")) {
        assert_eq!(held + others, 270_725);
    }
    let table = Table::new(game).range(HandRange::parse_for(game, text).expect("it was parsed above"));
    let deal = table
        .seeded(1)
        .and_then(|dealer| dealer.run(&Run::new().threads(1)).deal(0))
        .expect("one range can be dealt");
    let hole: String = deal[..4].iter().map(ToString::to_string).collect();
    assert_ne!(count(&format!("{hole}!({text})")), Ok(1));
});
