//! Lines of cards: the vector paths against the general reader, and that against the reference.
#![no_main]

#[path = "../../tests/reference/ranking.rs"]
#[allow(dead_code)]
mod ranking;
#[path = "../../tests/reference/reading.rs"]
mod reading;

use croupier::{Format, Notation, OnError, Rules};
use croupier_fuzz::{Command, Reading};
use reading::Line;

const GOOD_LINE: &[u8] = b"2H 3D 5S 9C KD 2C 3H 4S 8C AH\n";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[choice, flags], text)) = data.split_first_chunk() else { return };
    let (choice, flag) = (usize::from(choice), |bit: u8| flags >> bit & 1 != 0);
    let command = [Command::Judge, Command::Rank, Command::Showdown][choice % 3];
    let reading = Reading {
        multi_deck: flag(0),
        on_error: if flag(1) { OnError::Stop } else { OnError::Mark },
        notation: if flag(2) && command == Command::Rank { Notation::Uci } else { Notation::Cards },
        columns: flag(3).then(|| ["2-11", "3,2", "1"][choice / 15 % 3].parse().expect("a list of fields")),
        ..Reading::new(Rules::ALL[choice / 3 % Rules::ALL.len()])
    };

    // The decoder takes only long runs, so the first line is repeated on both sides of the rest.
    let model = text.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let corpus = [&model.repeat(6), text, &model.repeat(17)].concat();
    let format = if flag(4) { Format::Json } else { Format::Text };
    let outcome = command.run_every_way(&corpus, &reading, format);
    if format == Format::Json {
        assert!(outcome.records().map(|record| record["line"].as_u64()).is_sorted_by(|a, b| a < b));
    }

    if command == Command::Judge && text.is_ascii() && !reading::has_other_labels(text) {
        agrees_with_the_reference(&[GOOD_LINE, text].concat(), reading.multi_deck);
    }
});

fn agrees_with_the_reference(text: &[u8], multi_deck: bool) {
    let expected = reading::lines(text, multi_deck).into_iter().map(|line| match line {
        Line::Nothing => String::new(),
        Line::Bad => "Error.\n".to_owned(),
        Line::Cards(cards) => format!("{}\n", ranking::verdict("ace-high", &cards)),
    });
    let reading = Reading { multi_deck, on_error: OnError::Mark, ..Reading::new(Rules::AceHigh) };
    let outcome = Command::Judge.run(text, &reading, Format::Text);
    // The reference knows no hand histories, for which a file is refused whole.
    let is_history =
        |error: &String| error.contains("this is a hand history") || error.contains("this is an ACPC log");
    if !(outcome.written.is_empty() && outcome.error.as_ref().is_some_and(is_history)) {
        assert_eq!(outcome.written, expected.collect::<String>());
    }
}
