//! `croupier stats`.

use croupier::internal::{Column, ROWS, VectorLevel, count_hands};
use croupier::report::CategoryShare;
use croupier::{Dealer, Rules, Sample, Showdowns};
use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use crate::common::{self, Folder, Ran, run};
use crate::reference;

fn column(report: &Value, field: &str) -> Vec<Value> {
    report["categories"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn the_counts_are_those_of_the_reference_on_the_same_deals() {
    for (&rules, cards) in iproduct!(Rules::ALL, 5..=7) {
        let deals = (700..3_700).map(|k| reference::dealing::deal(4, k, common::deck(rules).start, cards).0);
        let expected = deals.map(|deal| reference::ranking::best(rules.name(), &deal).category).counts();
        let stats = common::hands_of(rules, cards).sample(Sample::of(3_000).seed(4).skip(700)).unwrap();
        for CategoryShare { category, found: row, .. } in stats.categories {
            assert_eq!(
                row.count as usize,
                expected.get(category.name()).copied().unwrap_or(0),
                "{cards} cards under {rules}"
            );
            assert!(row.low <= row.share && row.share <= row.high);
        }
    }
}

#[test]
fn the_report_is_the_same_at_every_level_and_matches_deal() {
    let (folder, options) = (Folder::new(), "-n 1234567 --cards 7 --seed 2 --skip 99");
    let stats = |level: VectorLevel, threads| {
        Ran::of(
            folder
                .command(&format!("stats {options} --format json --threads {threads}"))
                .env("CROUPIER_SIMD", level.name())
                .spawn()
                .unwrap(),
        )
    };
    let report = iproduct!(VectorLevel::available(), [1, 3])
        .map(|(level, threads)| stats(level, threads).json().remove(0))
        .all_equal_value()
        .unwrap();
    folder.run(&format!("deal {options} --seats 1 -o hands.npy")).done();
    assert_eq!(
        column(&report, "count"),
        column(&folder.run("rank hands.npy --summary --format json").json()[0], "count")
    );
    assert_eq!(
        (&report["deals"], &report["seed"], &report["rules"]),
        (&json!(1_234_567), &json!(2), &json!("standard"))
    );
}

/// The probabilities come from counting kinds of hands, and the counts from scoring each one.
#[test]
fn exact_probabilities_match_a_count_of_every_hand() {
    for (&rules, cards) in iproduct!(Rules::ALL, 5..=7) {
        let (dealer, mut counts) = (Dealer::every_hand(rules, cards).unwrap(), [0; 9]);
        let count = |batch: &croupier::Batch<'_>, (showdowns, counts): &mut (Showdowns, [u64; 9])| {
            showdowns.score(batch).scores(0).iter().for_each(|score| counts[score.category() as usize] += 1)
        };
        dealer
            .tally(0..dealer.count(), count, |(_, more)| (0..9).for_each(|at| counts[at] += more[at]))
            .unwrap();
        for CategoryShare { category, found, .. } in
            common::hands_of(rules, cards).exact().unwrap().categories
        {
            assert_eq!(found.count, counts[category as usize], "{cards} cards under {rules}");
            assert!(Some(found.share) == found.probability && found.low == found.high);
        }
    }
    let counts = json!([
        41_584, 224_848, 3_473_184, 4_047_644, 6_180_020, 6_461_620, 31_433_400, 58_627_800, 23_294_460
    ]);
    assert_eq!(json!(column(&run("stats --exact --cards 7 --format json").json()[0], "count")), counts);
}

#[test]
fn intervals_and_p_values_are_honest() {
    let samples = (0..400)
        .map(|seed| common::hands_of(Rules::ShortDeck, 5).sample(Sample::of(3_000).seed(seed)).unwrap())
        .collect_vec();
    let covered = samples
        .iter()
        .flat_map(|stats| &stats.categories[4..])
        .filter(|row| (row.found.low..=row.found.high).contains(&row.found.probability.unwrap()))
        .count();
    assert!((1_860..1_940).contains(&covered), "{covered} of 2,000 intervals hold the truth");
    let small = samples.iter().filter(|stats| stats.p_value.unwrap() < 0.1).count();
    assert!((22..60).contains(&small), "{small} of 400 p-values are below 0.1");
}

#[test]
fn tiny_samples_read_well() {
    assert!(run("stats -n 3 --seed 1").done().ends_with("Too few deals for a chi-square test.\n"));
    assert_eq!(run("stats -n 3 --seed 1 --format json").json()[0]["p_value"], Value::Null);
    run("stats -n 0").fails_with("at least one deal");
    run("stats --cards 8").fails_with("a hand has 5 to 7 cards");
}

#[test]
fn the_chart_has_a_row_for_each_possible_category() {
    let folder = Folder::new();
    folder.run("stats -n 100k --seed 1 --rules ace-to-five --chart chart.svg").done();
    let svg = folder.read("chart.svg");
    assert!(
        svg.starts_with("<svg")
            && svg.contains("Four of a kind")
            && !svg.contains("Flush")
            && !svg.contains("NaN")
    );
    assert_eq!(svg.matches("<circle").count(), 6 + 1);
    folder.run("stats --chart chart.png").fails_with("must end in .svg");
    folder.run("stats --chart chart.svg -o ./chart.svg").fails_with("name the same file");
}

#[test]
fn the_counting_kernel_agrees_with_the_reference_on_rare_hands() {
    let mut random = fastrand::Rng::with_seed(25);
    for (&rules, cards, rows) in iproduct!(Rules::ALL, 5..=7, (1..=ROWS).step_by(17)) {
        let (mut columns, mut expected) = (vec![Column::default(); cards], Vec::new());
        let (royal, mut royals) = (reference::ranking::best(rules.name(), &[32, 36, 40, 44, 48]), 0);
        for row in 0..ROWS {
            let hand = common::rich_cards(&mut random, rules, cards);
            let is_royal =
                royal.category == "straight_flush" && reference::ranking::best(rules.name(), &hand) == royal;
            royals += u64::from(row < rows && is_royal);
            columns.iter_mut().zip(&hand).for_each(|(column, &id)| column[row] = id);
            expected.extend((row < rows).then(|| reference::ranking::best(rules.name(), &hand).category));
        }
        for level in VectorLevel::available() {
            let mut counts = Default::default();
            assert_eq!(count_hands(level, rules, &columns, rows, &mut counts), royals, "{rules} at {level}");
            for category in croupier::Category::ALL {
                assert_eq!(
                    counts[category] as usize,
                    expected.iter().filter(|&&name| name == category.name()).count(),
                    "{rules} at {level}"
                );
            }
        }
    }
}
