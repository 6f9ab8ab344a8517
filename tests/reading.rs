//! The vector path, the general reader and the reference agree, however the bytes arrive.

use std::io;
use std::sync::mpsc::channel;

use croupier::internal::VectorLevel;
use croupier::{Corpus, Event, FileError, Format, Input, OnError, Records, Rules, Run};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use crate::common::{self, Folder, WHITE_WINS, bytes, judge, rich_cards, showdowns};
use crate::reference::ranking::verdict;
use crate::reference::reading::{self as reference, Line};
use crate::settings::Reading;

/// What `--on-error mark` should write.
fn marked(text: &[u8], multi_deck: bool) -> String {
    let lines = reference::lines(text, multi_deck).into_iter();
    lines
        .map(|line| match line {
            Line::Nothing => String::new(),
            Line::Bad => "Error.\n".to_owned(),
            Line::Cards(cards) => format!("{}\n", verdict("ace-high", &cards)),
        })
        .collect()
}

fn assert_marked_at_every_level(text: &[u8], multi_deck: bool) {
    let expected = marked(text, multi_deck);
    for level in VectorLevel::available() {
        let reading = Reading { level, multi_deck, on_error: OnError::Mark, ..Reading::new(Rules::AceHigh) };
        let (out, result) = judge(bytes(text), &reading, Format::Text);
        result.unwrap();
        assert_eq!(
            out.lines().zip(expected.lines()).position(|(ours, theirs)| ours != theirs),
            None,
            "at {level}"
        );
        assert_eq!(out.len(), expected.len(), "at {level}");
    }
}

/// Each odd line among enough good ones that the decoder meets it, in one lane after another.
/// Then each between two lines of other widths, where the kernel for ragged lines meets it.
fn assert_odd_lines_agree(odd_lines: &[Vec<u8>], multi_deck: bool) {
    let good = showdowns(4, 100).0.into_bytes();
    let among_good = odd_lines
        .iter()
        .enumerate()
        .flat_map(|(index, line)| [&good[..30 * (30 + index % 67)], line].concat());
    assert_marked_at_every_level(&among_good.chain(good.iter().copied()).collect_vec(), multi_deck);
    let among_ragged = odd_lines.iter().flat_map(|line| [b"  ", &good[..30], line].concat());
    assert_marked_at_every_level(&among_ragged.collect_vec(), multi_deck);
}

#[test]
#[ignore = "exhaustive"]
fn every_byte_at_every_position() {
    for model in [format!("{WHITE_WINS}\n"), "10h,JD;10S\t9c KD 2C 3H 4S 8C 10c\r\n".to_owned()] {
        let odd_lines = iproduct!(0..model.len(), 0..=255).map(|(at, byte)| {
            let mut line = model.clone().into_bytes();
            line[at] = byte;
            line
        });
        assert_odd_lines_agree(&odd_lines.collect_vec(), false);
    }
}

#[test]
fn every_pair_of_positions_holding_the_same_card() {
    let mut random = fastrand::Rng::with_seed(5);
    let odd_lines = iproduct!((0..10).array_combinations(), 0..67).map(|([first, second], _)| {
        let mut cards = rich_cards(&mut random, Rules::AceHigh, 10);
        cards[second] = cards[first];
        let mut line = (common::line(&cards) + "\n").into_bytes();
        if random.bool() {
            line[3 * second..].make_ascii_lowercase();
        }
        line
    });
    let odd_lines = odd_lines.collect_vec();
    assert!(odd_lines.iter().all(|line| marked(line, false) == "Error.\n"));
    assert_odd_lines_agree(&odd_lines, false);
    assert_odd_lines_agree(&odd_lines, true);
}

#[test]
fn gaps_of_two_or_three_kinds() {
    let (mut random, gaps) = (fastrand::Rng::with_seed(48), ["", " ", "  ", ",", ", ", ";", "\t", ",\t"]);
    let mut text = format!("{WHITE_WINS}\n");
    for (usual, _) in iproduct!(gaps, 0..4_000) {
        for card in rich_cards(&mut random, Rules::AceHigh, 10) {
            let gap = if random.u8(..10) == 0 { random.choice(gaps).unwrap() } else { usual };
            text += &(common::name(card).replace('T', "10") + gap);
        }
        text.push('\n');
    }
    assert!((3_000..16_000).contains(&marked(text.as_bytes(), false).matches("Error").count()));
    assert_marked_at_every_level(text.as_bytes(), false);
}

#[test]
fn the_first_bad_line_stops_the_run_wherever_it_falls() {
    let (text, verdicts) = showdowns(6, 1_200);
    let folder = Folder::new();
    for bad in (0..140).chain(500..530).chain(1_130..1_200) {
        let mut text = text.clone().into_bytes();
        for line in (bad..1_200).step_by(37) {
            text[30 * line + 3 * (bad % 10)] = b'1';
        }
        std::fs::write(folder.path("in"), &text).unwrap();
        let before: String = verdicts.split_inclusive('\n').take(bad).collect();
        for (level, (map, threads, chunk_size)) in
            iproduct!(VectorLevel::available(), [(true, 1, 1 << 20), (true, 3, 2_000), (false, 2, 3_001)])
        {
            let reading = Reading { level, map, threads, chunk_size, ..Reading::new(Rules::AceHigh) };
            let (out, Err(FileError::Line(error))) =
                judge(Input::Path(folder.path("in")), &reading, Format::Text)
            else {
                panic!("no error")
            };
            assert_eq!((error.line(), &out), (bad as u64 + 1, &before), "{reading:?}");
        }
    }
}

#[test]
fn a_file_may_end_on_a_page_boundary_or_cross_a_window() {
    let (text, verdicts) = showdowns(7, 2_048);
    assert_eq!(text.len() % 4096, 0);
    let folder = Folder::new()
        .with("page", &text)
        .with("open", format!(" {}", text.trim_end()))
        .with("long", text.repeat(300));
    for (level, (file, repeats)) in
        iproduct!(VectorLevel::available(), [("page", 1), ("open", 1), ("long", 300)])
    {
        let reading = Reading { level, map: true, threads: 2, ..Reading::new(Rules::AceHigh) };
        assert!(
            judge(Input::Path(folder.path(file)), &reading, Format::Text).0 == verdicts.repeat(repeats),
            "{file} at {level}"
        );
    }
}

#[test]
fn a_line_of_64_kib_is_the_longest() {
    for (padding, end, chunk_size, map) in
        iproduct!([65_536, 65_537, 300_000], ["\n", "\r\n", "\r", ""], [7, 1 << 16, 1 << 20], [true, false])
    {
        let long = WHITE_WINS.to_owned() + &" ".repeat(padding - WHITE_WINS.len());
        let folder = Folder::new().with("in", format!("{WHITE_WINS}\n{long}{end}"));
        let reading =
            Reading { on_error: OnError::Skip, map, threads: 2, chunk_size, ..Reading::new(Rules::AceHigh) };
        match judge(Input::Path(folder.path("in")), &reading, Format::Text) {
            (out, Ok(_)) => assert_eq!((padding, out.lines().count()), (65_536, 2)),
            (out, Err(error)) => assert!(
                padding > 65_536
                    && out == "White wins.\n"
                    && error.to_string().contains(":2: the line is longer"),
                "{error}"
            ),
        }
    }
}

#[test]
fn half_a_utf16_character_reads_alike_in_chunks_of_any_size() {
    let text = format!("\u{feff}{WHITE_WINS}\n{WHITE_WINS} ");
    let file = text.encode_utf16().flat_map(u16::to_le_bytes).chain([b' ']).collect_vec();
    for chunk_size in [1, 2, 3, 4, 1 << 20] {
        let reading = Reading { chunk_size, threads: 2, ..Reading::new(Rules::AceHigh) };
        let error = judge(bytes(&file), &reading, Format::Text).1.unwrap_err().to_string();
        assert!(error.starts_with("<input>:2: \"\u{fffd}\" is not a card"), "{error}");
    }
}

#[test]
fn progress_and_lines_are_counted_over_every_input() {
    let (text, (hear, heard)) = (format!("title\n{}", showdowns(47, 100).0), channel());
    let also_hear = hear.clone();
    let run = Run::new().threads(1).on_progress(move |bytes| also_hear.send(bytes).unwrap());
    let corpus = Corpus::new(Rules::AceHigh, [bytes(&text), bytes(&text)]).run(&run).on_event(|event| {
        if let Event::Ended(lines) = event {
            hear.send(lines).unwrap();
        }
    });
    corpus.judge(Records::none()).unwrap();
    assert_eq!(heard.try_iter().collect_vec(), [3_006, 101, 6_012, 101]);
}

/// Short bad lines make the most output for their size.
#[test]
fn no_chunk_makes_more_than_a_few_mib() {
    struct Small;
    impl io::Write for Small {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            assert!(bytes.len() < 2 << 20, "{}", bytes.len());
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let folder = Folder::new().with("in", format!("{WHITE_WINS}\n{}", "x\n".repeat(400_000)));
    let reading = Reading { on_error: OnError::Mark, map: true, ..Reading::new(Rules::AceHigh) };
    for format in [Format::Text, Format::Csv] {
        let judged = reading.corpus(folder.path("in").into()).judge(Records::new(Small, format));
        assert_eq!(judged.unwrap().summary.errors, 400_000);
    }
}

/// Runs of lines, each run spelled in one way, with a few bytes then changed.
fn mangled_corpus(seed: u64) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut text = Vec::new();
    for _ in 0..random.usize(1..6) {
        let mut pick = |choices: &[&'static str]| choices[random.usize(..choices.len())];
        let gap = pick(&[" ", " ", ",", "\t", ", ", "", ";", "\u{a0}", "\",\"", "ragged"]);
        let [open, middle, close] =
            pick(&["..", ". .", ".,.,,", "[.], [.]", ". | .", "Black: .  White: .", "\".\",\".\""])
                .split('.')
                .collect_array()
                .unwrap();
        let (end, spelling) =
            (pick(&["\n", "\n", "\r\n", "\r"]), pick(&["upper", "lower", "mixed", "ten", "symbols"]));
        for _ in 0..random.usize(1..250) {
            let mut cards =
                rich_cards(&mut random, Rules::AceHigh, 10).into_iter().map(common::name).collect_vec();
            for card in &mut cards {
                *card = match spelling {
                    "lower" => card.to_lowercase(),
                    "mixed" if random.bool() => card.to_lowercase(),
                    "ten" => card.replace('T', "10"),
                    "symbols" => card.replace('S', "♠").replace('H', "♡").replace('D', "♦\u{fe0f}"),
                    _ => card.clone(),
                };
            }
            let gap = if gap == "ragged" { " ".repeat(random.usize(1..5)) } else { gap.to_owned() };
            let quote = if gap.contains('"') && !open.contains('"') { "\"" } else { "" };
            let [black, white] =
                [&cards[..5], &cards[5..]].map(|hand| format!("{quote}{}{quote}", hand.join(&gap)));
            text.extend(format!("{open}{black}{middle}{white}{close}{end}").bytes());
        }
    }
    for _ in 0..random.usize(..12) {
        let before = text.clone();
        let (at, byte) =
            (random.usize(..text.len()), *random.choice(b"2AKTt10CDHSs ,\n\r\0\x12\xff[]\"'|#/x").unwrap());
        match random.u8(..4) {
            0 => text.insert(at, byte),
            1 => drop(text.remove(at)),
            2 => drop(text.splice(at..at, *b"\n# note\n,,,\n")),
            _ => text[at] = byte,
        }
        if reference::has_other_labels(&text) {
            text = before;
        }
    }
    [format!("{WHITE_WINS}\n").into_bytes(), text].concat()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_way_of_reading_agrees(seed: u64, multi_deck: bool, threads in 1..5usize, chunk_size in prop_oneof![1..100usize, 100..40_000usize]) {
        let text = mangled_corpus(seed);
        let folder = Folder::new().with("in", &text).with("in.gz", common::gzip(&text));
        let records = |input: Input, reading: &Reading| {
            let name = input.name();
            judge(input, reading, Format::Json).0.replace(&name, "in")
        };

        // A line to a chunk at the portable level leaves everything to the general reader.
        let general = Reading { level: VectorLevel::available().last().unwrap(), multi_deck, on_error: OnError::Mark, map: true, chunk_size: 1, ..Reading::new(Rules::AceHigh) };
        let expected = records(Input::Path(folder.path("in")), &general);
        let lines = reference::lines(&text, multi_deck);
        let numbers = expected.lines().map(|record| serde_json::from_str::<serde_json::Value>(record).unwrap()["line"].as_u64().unwrap() as usize - 1);
        prop_assert!(numbers.eq(lines.iter().positions(|line| *line != Line::Nothing)));
        let verdicts = marked(&text, multi_deck);
        prop_assert_eq!(&judge(Input::Path(folder.path("in")), &general, Format::Text).0, &verdicts);

        for (level, way) in iproduct!(VectorLevel::available(), 0..4) {
            let input = || [Input::Path(folder.path("in")), Input::Path(folder.path("in")), Input::Path(folder.path("in.gz")), bytes(&text)].into_iter().nth(way).unwrap();
            let reading = Reading { level, map: way == 0, threads, chunk_size, ..general.clone() };
            prop_assert_eq!(&records(input(), &reading), &expected);
            prop_assert_eq!(&judge(input(), &reading, Format::Text).0, &verdicts);
            let stopped = match judge(input(), &Reading { on_error: OnError::Stop, ..reading }, Format::Text).1 {
                Err(FileError::Line(error)) => Some(error.line() as usize - 1),
                other => other.map(|_| None).unwrap(),
            };
            prop_assert_eq!(stopped, lines.iter().position(|line| *line == Line::Bad));
        }
    }
}
