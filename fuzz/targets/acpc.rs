//! Hands of an ACPC log. One that is accepted must have the winners that a plain replay finds.
#![no_main]

use croupier::{AcpcGame, Format, Hand, Input, Rules};
use croupier_fuzz::{Command, Reading};
use itertools::Itertools;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, fields)) = data.split_first() else { return };
    let rules = Rules::ALL[usize::from(choice / 2) % Rules::ALL.len()];
    let reading = Reading { chunk_size: 4 << 10, multi_deck: choice % 2 == 1, ..Reading::new(rules) };
    let line = [b"STATE:", fields].concat();
    if line.contains(&b'\n') || line.contains(&b'\r') {
        return;
    }

    let outcome = Command::Showdown.run(&line, &reading, Format::Json);
    croupier_fuzz::settle(&line);
    AcpcGame::read(Input::Typed(
        fields.iter().map(|&byte| if byte == b'/' { b'\n' } else { byte }).collect(),
    ))
    .ok();
    if outcome.error.is_none() {
        let record = outcome.records().next().expect("a hand has a record");
        assert_eq!(record["winners"], serde_json::json!(winners(&String::from_utf8_lossy(&line), rules)));
    }
});

fn winners(line: &str, rules: Rules) -> Vec<usize> {
    let (betting, cards) = line.split(':').skip(2).next_tuple().expect("the fields are there");
    let (holes, board) = cards.split_once('/').unwrap_or((cards, ""));
    let holes = holes.split('|').collect_vec();

    let mut is_in = vec![true; holes.len()];
    for (round, actions) in betting.split('/').enumerate() {
        let mut seat = if round == 0 { 2.min(holes.len() - 1) } else { 0 };
        for action in actions.chars().filter(char::is_ascii_alphabetic) {
            while !is_in[seat % holes.len()] {
                seat += 1;
            }
            is_in[seat % holes.len()] = action != 'f';
            seat += 1;
        }
    }

    let left = (1..=holes.len()).filter(|seat| is_in[seat - 1]).collect_vec();
    if left.len() == 1 {
        return left;
    }
    let board: Hand = board.replace('/', " ").parse().expect("the board is cards");
    left.into_iter().max_set_by_key(|seat| {
        let hole: Hand = holes[seat - 1].parse().expect("a seat is cards");
        let score = if hole.len() == 2 { rules.score(hole | board) } else { rules.score_omaha(hole, board) };
        score.expect("a seat that is still in has a hand")
    })
}
