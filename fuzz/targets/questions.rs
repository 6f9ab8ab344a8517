//! Questions. One that is accepted must mean the same in parentheses, and be answered or refused in every game.
#![no_main]

use croupier::{AskError, Asker, Game, Questions, Run, Table};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // An error has several lines, since it points at its place.
    let check = |error: AskError| assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'));
    let questions = match Questions::new([text]) {
        Ok(questions) => questions,
        Err(error) => return check(error),
    };
    // One more pair may pass the limit on nesting.
    let enclosed = Questions::new([format!("({text})")]).ok();
    let run = Run::new().threads(1);
    for &game in Game::ALL {
        if let Err(error) = Asker::new(&questions, Table::new(game).seats(3)) {
            check(error);
        }
        let seating = game.seating(3, None).expect("every game has three seats");
        let ids: Vec<u8> = (0..seating.cards()).map(|place| (place * 11 % 52) as u8).collect();
        let features = |questions: &Questions| {
            questions.features(seating, &ids, &run).map(|features| format!("{features:?}")).map_err(check)
        };
        let found = features(&questions);
        assert!(enclosed.iter().all(|enclosed| features(enclosed) == found));
    }
});
