//! Lines that are squeezed to one width read as the general reader reads them.

use croupier::internal::VectorLevel;
use croupier::{Format, OnError, Records, Rules};
use itertools::{Itertools, iproduct};

use crate::common::{bytes, name, rich_cards};
use crate::settings::Reading;

/// Each `@` of the model becomes a card, and each space one to three. Now and then a line is spoiled.
fn corpus(model: &str, end: &str) -> Vec<u8> {
    let (mut random, mut text) = (fastrand::Rng::with_seed(15), Vec::new());
    let spoilers = [" ", "1", "0", "10", "\t", "\r", "\n", "\r \n", " \u{a0}", ","].map(str::as_bytes);
    for number in 0..6_000 {
        let mut cards = rich_cards(&mut random, Rules::Standard, 12).into_iter();
        let spell = |c| match c {
            '@' => name(cards.next().unwrap()).replace('T', "10"),
            ' ' => " ".repeat(random.usize(1..4)),
            other => other.to_string(),
        };
        let mut line = (model.chars().map(spell).join("") + end).into_bytes();
        let at = random.usize(..line.len());
        match number % 97 {
            40 => drop(line.splice(at..at, random.choice(spoilers).unwrap().iter().copied())),
            70 => drop(line.remove(at)),
            90 => {
                line = String::from_utf8(line)
                    .unwrap()
                    .replace("WHITE", "WHI10E")
                    .replace("\r\n", "\r \n")
                    .into()
            }
            _ => {}
        }
        text.extend(line);
    }
    text
}

#[test]
fn at_every_level() {
    let models = [
        ("judge", "@ @ @ @ @ @ @ @ @ @"),
        ("judge", " @, @, @, @, @;@, @, @, @, @ "),
        ("judge", "Black: @ @ @ @ @ WHITE: @ @ @ @ @"),
        ("judge", "[@@@@@] [@@@@@]"),
        ("rank", "@ @ @ @ / @ @ @"),
        ("showdown", "@@|@@|@@/@@@@@"),
        ("showdown", "@ @ @ @/@@@"),
    ];
    for ((job, model), end) in iproduct!(models, ["\n", "\r\n", "\r"]) {
        let text = corpus(model, end);
        let read = |level, chunk_size, format| {
            let reading =
                Reading { on_error: OnError::Mark, level, chunk_size, ..Reading::new(Rules::Standard) };
            let (corpus, mut out) = (reading.corpus(bytes(&text)), Vec::new());
            let records = Records::new(&mut out, format);
            let errors = match job {
                "judge" => corpus.judge(records).unwrap().summary.errors,
                "rank" => corpus.rank(records).unwrap().errors,
                _ => corpus.showdown(records).unwrap().errors,
            };
            assert!(errors > 20, "{model}");
            out
        };
        for format in [Format::Text, Format::Json] {
            // A line to a chunk leaves everything to the general reader.
            let expected = read(VectorLevel::current(), 1, format);
            for level in VectorLevel::available() {
                assert!(read(level, 1 << 20, format) == expected, "{model} with {end:?} at {level}");
            }
        }
    }
}

#[test]
fn a_blank_line_that_is_squeezed_away_is_still_counted() {
    let deal = "10H 3D 5S 9C KD 2C 3H 4S 8C AH";
    let records =
        crate::common::feed("judge --format json", format!("{deal}\r \n{deal}{}\r", " ".repeat(2_000)))
            .json();
    assert_eq!(records[1]["line"], 3);
}
