//! The corners of fast paths, which ordinary input seldom reaches.

use croupier::internal::{ROWS, VectorLevel};
use croupier::{Auditor, Dealer, Format, Hand, OnError, Records, Rules, Score};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::common::{self, Folder, Ran, bytes, rich_cards};
use crate::reference;
use crate::settings::Reading;

/// The JSON records of a command, which name each line.
fn records(command: &str, text: &str, reading: &Reading) -> String {
    let mut out = Vec::new();
    let (corpus, records) = (reading.corpus(bytes(text)), Records::new(&mut out, Format::Json));
    match command {
        "judge" => _ = corpus.judge(records).unwrap(),
        "rank" => _ = corpus.rank(records).unwrap(),
        _ => _ = corpus.showdown(records).unwrap(),
    }
    String::from_utf8(out).unwrap()
}

/// Returns how many records were errors.
#[track_caller]
fn assert_kernels_read_as_the_general_reader(command: &str, text: &str, reading: Reading) -> usize {
    let reading = Reading { on_error: OnError::Mark, ..reading };
    // A line to a chunk leaves everything to the general reader.
    let expected = records(command, text, &Reading { chunk_size: 1, ..reading.clone() });
    for level in VectorLevel::available() {
        let found = records(command, text, &Reading { level, ..reading.clone() });
        let wrong = found
            .lines()
            .zip_longest(expected.lines())
            .find(|pair| pair.as_ref().both().is_none_or(|(a, b)| a != b));
        assert_eq!(wrong, None, "{command} at {level}, {reading:?}");
    }
    expected.matches("\"error\":\"").count()
}

/// `model`, with a card for each `@`. Perhaps one is repeated, or is not in the short deck.
fn fill(random: &mut Rng, model: &str, may_be_bad: bool) -> String {
    let mut cards = rich_cards(random, Rules::ShortDeck, model.matches('@').count());
    let (to, from) = (random.usize(..cards.len()), random.usize(..cards.len()));
    match random.u8(..80) {
        0 if may_be_bad => cards[to] = cards[from],
        1 if may_be_bad => cards[to] = random.u8(..16),
        _ => {}
    }
    model.split('@').map(str::to_owned).interleave(cards.into_iter().map(common::name)).collect()
}

const MODELS: [(&str, &str); 8] = [
    ("judge", "@ @ @ @ @ @ @ @ @ @"),
    ("judge", "@ @ @ @ @,@ @ @ @ @"),
    ("rank", "@ @ @ @ @"),
    ("rank", "@,@,@,@,@,@,@"),
    ("rank", "@ @ @ @ / @ @ @"),
    ("showdown", "[@ @ @ @ @ @ @]"),
    ("showdown", "@@|@@|@@|@@/@@@@@"),
    ("showdown", "@ @ @ @ @|@ @ @ @ @|@ @ @ @ @"),
];

#[test]
fn runs_of_every_shape_in_either_deck() {
    let mut random = Rng::with_seed(50);
    for ((command, model), multi_deck, ten) in iproduct!(MODELS, [false, true], ["T", "10"]) {
        // Tens of two widths leave the lines to the ragged kernel.
        let text = (0..700).map(|line| fill(&mut random, model, line > 0).replace('T', ten) + "\n").join("");
        let [full, short] = [Rules::Standard, Rules::ShortDeck].map(|rules| {
            let reading = Reading { multi_deck, ..Reading::new(rules) };
            assert_kernels_read_as_the_general_reader(command, &text, reading)
        });
        assert!(full < short, "{model}: no card was outside the short deck");
    }
}

/// A kernel that took any gap for any other would keep the shape of the lines before.
#[test]
fn a_line_whose_cards_are_grouped_otherwise() {
    let mut random = Rng::with_seed(51);
    for ((command, model), ten) in iproduct!(MODELS, ["T", "10"]) {
        let gaps = model.match_indices([' ', ',', '|', '/']).map(|(at, _)| at);
        let mut text = String::new();
        for (at, mark) in iproduct!(gaps, [" ", ",", ";", "\t", "|", "/", ""]) {
            let odd = [&model[..at], mark, &model[at + 1..]].concat();
            for model in std::iter::repeat_n(model, 20).chain([&*odd]) {
                text += &(fill(&mut random, model, false).replace('T', ten) + "\n");
            }
        }
        assert_kernels_read_as_the_general_reader(command, &text, Reading::new(Rules::Standard));
    }
}

/// The ragged kernel sees 64 bytes of a line, and the decoder 256.
#[test]
fn lines_about_as_long_as_a_kernel_takes_with_any_ending() {
    let mut random = Rng::with_seed(52);
    let ends = ["\n", "\r\n", "\r"];
    for (width, usual_end, is_ragged) in iproduct!((60..67).chain(252..259), ends, [false, true]) {
        let lines = (0..150).map(|number| {
            let line = fill(&mut random, MODELS[0].1, number > 0);
            let width = width - if is_ragged { random.usize(..3) } else { 0 };
            let end = if random.u8(..40) == 0 { ends[random.usize(..3)] } else { usual_end };
            format!("{line:>width$}{end}")
        });
        let text: String = lines.collect();
        assert_kernels_read_as_the_general_reader("judge", &text, Reading::new(Rules::ShortDeck));
    }
}

/// Lines of 31 bytes have a decoder of their own.
#[test]
fn a_wrong_byte_anywhere_in_a_line_with_two_bytes_after_its_cards() {
    let mut random = Rng::with_seed(53);
    for end in ["\r\n", " \n"] {
        let mut text = String::new();
        for (at, wrong) in iproduct!(0..31, ["x", "\r", "\n", "\u{12}"]) {
            text.extend((0..random.usize(20..50)).map(|_| fill(&mut random, MODELS[0].1, false) + end));
            let mut odd = fill(&mut random, MODELS[0].1, false) + end;
            odd.replace_range(at..=at, wrong);
            text += &odd;
        }
        let reading = Reading::new(Rules::Standard);
        assert!(assert_kernels_read_as_the_general_reader("judge", &text, reading) > 100);
    }
}

/// Runs of one size go through the kernel together, unless they have just a row or two.
#[test]
fn omaha_batches_of_mixed_sizes() {
    let mut random = Rng::with_seed(54);
    for &rules in Rules::ALL {
        let (mut holes, mut boards) = (Vec::new(), Vec::new());
        let sizes = iproduct!(4..=6, 3..=5).cycle();
        for (rows, (hole, board)) in [1, 2, 3, ROWS, 1, ROWS + 1, 2, ROWS + 3, 65, 1].into_iter().zip(sizes) {
            for _ in 0..rows {
                let cards = rich_cards(&mut random, rules, hole + board);
                holes.push(Hand::from_ids(&cards[..hole]).unwrap());
                boards.push(Hand::from_ids(&cards[hole..]).unwrap());
            }
        }
        let expected =
            holes.iter().zip(&boards).map(|(&hole, &board)| rules.score_omaha(hole, board).unwrap());
        let expected = expected.collect_vec();
        for level in VectorLevel::available() {
            let mut scores = vec![Score::default(); holes.len()];
            level.score_omaha(rules, &holes, &boards, &mut scores).unwrap();
            assert!(scores == expected, "{rules} at {level}");
        }
    }
}

fn at_every_level(arguments: &str) -> String {
    let folder = Folder::new();
    let outputs = VectorLevel::available().map(|level| {
        Ran::of(folder.command(arguments).env("CROUPIER_SIMD", level.name()).spawn().unwrap()).done()
    });
    outputs.dedup().exactly_one().unwrap_or_else(|_| panic!("the levels differ on {arguments}"))
}

/// Rows are written in windows of 16 bytes, each running into the next row.
#[test]
fn deals_of_every_width_from_the_middle_of_a_batch() {
    for cards in [1, 5, 6, 11, 16, 17, 52] {
        let text = at_every_level(&format!("deal --seats 1 --cards {cards} --skip 500 -n 80 --seed 2"));
        let expected = (500..580).map(|k| common::line(&reference::dealing::deal(2, k, 0, cards).0) + "\n");
        assert_eq!(text.to_uppercase(), expected.collect::<String>());
    }
}

/// Only ten cards are kept in registers, and the last card of a deck is drawn from one.
#[test]
fn dealing_the_last_cards_of_a_deck_after_many_known_ones() {
    for rules in [Rules::Standard, Rules::ShortDeck] {
        // Whichever two are held, the other five make the board: four aces, and a king or three.
        let live = "QsQhAcAdAhAsKcKdKh".parse::<Hand>().unwrap();
        let dead = common::deck(rules).filter(|&id| live.iter().all(|card| card.id() != id));
        let dead = dead.map(common::name).join("");
        let question =
            format!("equity random QsQh --dead {dead} --rules {rules} -n 2000 --seed 1 --format json");
        let report: serde_json::Value = serde_json::from_str(&at_every_level(&question)).unwrap();
        let categories = report["seats"][0]["categories"].as_array().unwrap();
        let certain = categories.iter().find(|row| row["share"] == 1.0).unwrap();
        assert_eq!(certain["category"], croupier::Category::FourOfAKind.name());
    }
}

/// Above the lowest three cards, a carry can run through every place.
#[test]
fn every_hand_from_any_number() {
    for (rules, cards) in
        [(Rules::ShortDeck, 6), (Rules::ShortDeck, 7), (Rules::Standard, 7), (Rules::Standard, 26)]
    {
        let (dealer, deck) = (Dealer::every_hand(rules, cards).unwrap(), common::deck(rules));
        let choose = |of: usize, chosen: usize| {
            (0..chosen).fold(1, |ways, at| ways * of.saturating_sub(at) as u64 / (at as u64 + 1))
        };
        let number = |hand: &[u8]| -> u64 {
            hand.iter().zip(1..).map(|(id, chosen)| choose(usize::from(id - deck.start), chosen)).sum()
        };
        for size in cards..=deck.len() {
            let carry = choose(size, cards);
            let numbers = carry.saturating_sub(5)..dealer.count().min(carry + 5);
            let mut ids = vec![0; cards * numbers.clone().count()];
            dealer.fill(numbers.start, &mut ids).unwrap();
            assert!(ids.chunks(cards).all(|hand| hand.is_sorted_by(|a, b| a < b)));
            assert_eq!(ids.chunks(cards).map(number).collect_vec(), numbers.collect_vec());
        }
    }
}

/// Each deal is compared with the one before, which may be in another batch.
#[test]
fn an_audit_is_the_same_however_the_deals_are_cut() {
    for (rules, cards) in [(Rules::Standard, 3), (Rules::Standard, 52), (Rules::ShortDeck, 11)] {
        let mut ids = vec![0; cards * 3_000];
        Dealer::seeded(rules, cards, 6).unwrap().fill(0, &mut ids).unwrap();
        let p_values = |deals: usize| {
            let mut auditor = Auditor::new(rules, cards);
            ids.chunks(cards * deals).for_each(|ids| auditor.add(ids).unwrap());
            auditor.report().unwrap().tests.iter().map(|test| test.p_value).collect_vec()
        };
        assert!([1, 2, 63, ROWS, ROWS + 1, 3_000].map(p_values).iter().all_equal(), "{cards} cards");
    }
}
