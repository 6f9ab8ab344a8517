//! Samples have honest intervals, and do not depend on how the work is divided.

use croupier::report::Method;
use croupier::{Asked, Asker, Effort, Game, Questions, Run, Sample, Table};
use itertools::Itertools;

use super::one_thread;

const QUESTIONS: [&str; 4] =
    ["wins(p1)", "share(p2)", "top(p2 + turn) - ranks(river)", "top(p1) / ranks(turn)"];

fn asker(questions: &Questions) -> Asker {
    let table = Table::new(Game::HOLDEM).board("Jh9h".parse().unwrap());
    let table = ["JJ,AhKh,QTs@50", "99,T8s@30"]
        .iter()
        .fold(table, |table, range| table.hold_text(range, None).unwrap());
    Asker::new(questions, table).unwrap().run(&one_thread())
}

fn grouped() -> Asker {
    let questions = Questions::new(QUESTIONS.into_iter().chain(["category(p1, turn)", "hand(p2)"])).unwrap();
    asker(&questions.given("ranks(flop) = 3").unwrap().by("suits(turn)").unwrap())
}

/// The mean of each answer, overall and in the last group, and the share of a common value.
fn intervals(asked: &Asked) -> Vec<[f64; 3]> {
    let answers = asked.answers.iter().chain(&asked.groups.last().unwrap().answers);
    let means = answers.map(|answer| [answer.low, answer.mean, answer.high].map(Option::unwrap));
    let common = asked.answers[2].values.iter().find(|value| super::figure(value.value) == 8.0).unwrap();
    means.chain([[common.low, common.share, common.high]]).collect()
}

#[test]
fn intervals_cover_the_truth_nineteen_times_in_twenty() {
    const SAMPLES: u64 = 600;
    // The second keeps about one deal in seventy.
    for (given, is_rare) in [("ranks(flop) > 1", false), ("top(flop) = Q and ranks(turn) = 3", true)] {
        let questions = Questions::new(QUESTIONS).unwrap().given(given).unwrap().by("top(p1) > J").unwrap();
        let asker = asker(&questions);
        let truth = intervals(&asker.exact().unwrap());
        let samples =
            (0..SAMPLES).map(|seed| intervals(&asker.sample(Sample::of(6_000).seed(seed)).unwrap()));
        let samples = samples.collect_vec();
        for (at, [_, mean, _]) in truth.into_iter().enumerate() {
            let covering = samples.iter().filter(|sample| (sample[at][0]..=sample[at][2]).contains(&mean));
            let share = covering.count() as f64 / SAMPLES as f64;
            // The interval of a number allows for unseen values at its bounds, so it is wider on few deals.
            let most = if at % 4 >= 2 && is_rare { 1.0 } else { 0.99 };
            assert!((0.92..=most).contains(&share), "interval {at} given {given} covers {share}");
        }
    }
}

#[test]
fn what_was_never_seen_may_still_happen() {
    let rare = [
        "hand(p1, flop) = royal_flush",
        "count(hand(p, flop) = royal_flush)",
        "(hand(p1, flop) = royal_flush) / 2",
    ];
    let asker = Asker::new(&Questions::new(rare).unwrap(), Table::new(Game::HOLDEM).seats(2)).unwrap();
    let (sampled, truth) = (asker.sample(Sample::of(1_000)).unwrap(), 4.0 / 2_598_960.0);
    for (answer, times) in sampled.answers.iter().zip_eq([1.0, 2.0, 0.5]) {
        assert_eq!((answer.low, answer.mean), (Some(0.0), Some(0.0)), "{answer:?}");
        assert!((times * truth..0.1).contains(&answer.high.unwrap()), "{answer:?}");
    }
    let never = Questions::new(["set(p1)"]).unwrap().given(rare[0]).unwrap();
    let asked = Asker::new(&never, Table::new(Game::HOLDEM)).unwrap().sample(Sample::of(1_000)).unwrap();
    assert_eq!((asked.given, asked.answers[0].mean), (0.0, None));
}

#[test]
fn threads_change_nothing() {
    let reports = [1, 2, 5].map(|threads| {
        let asker = grouped().run(&Run::new().threads(threads));
        let precise = asker.sample_to(Sample::of(0).seed(3), 0.01);
        format!(
            "{:?}",
            [asker.exact(), asker.sample(Sample::of(100_001).seed(3).skip(77)), precise].map(Result::unwrap)
        )
    });
    assert!(reports.iter().all_equal());
}

#[test]
fn shards_add_up_to_one_sample() {
    let asker = grouped();
    let whole = format!("{:?}", asker.sample(Sample::of(50_000).seed(3)).unwrap());
    assert_ne!(whole, format!("{:?}", asker.sample(Sample::of(50_000).seed(3).skip(1)).unwrap()));
    for cuts in [&[0, 50_000][..], &[0, 1, 511, 513, 20_000, 20_000, 49_999, 50_000]] {
        let shards = cuts.iter().tuple_windows().map(|(&from, to)| {
            let shard = asker.shard(Sample::of(to - from).seed(3).skip(from)).unwrap();
            serde_json::from_str(&serde_json::to_string(&shard).unwrap()).unwrap()
        });
        let mut shards = shards.collect_vec();
        shards.reverse();
        assert!(format!("{:?}", asker.report(3, &shards).unwrap()) == whole, "{cuts:?}");
    }
}

#[test]
fn a_precision_is_reached_by_a_sample_that_can_be_repeated() {
    let asker = asker(&Questions::new(QUESTIONS).unwrap());
    let asked = asker.sample_to(Sample::of(0).seed(5), 0.004).unwrap();
    let reach = asked
        .answers
        .iter()
        .flat_map(|answer| [answer.low, answer.high].map(|end| (end.unwrap() - answer.mean.unwrap()).abs()));
    assert!((0.002..=0.004).contains(&reach.fold(0.0, f64::max)), "{asked:?}");
    assert_eq!(
        format!("{asked:?}"),
        format!("{:?}", asker.sample(Sample::of(asked.deals as u64).seed(5)).unwrap())
    );
}

#[test]
fn an_answer_is_exact_when_that_is_quick() {
    let method = |question| {
        let asker =
            Asker::new(&Questions::new([question]).unwrap(), Table::new(Game::HOLDEM).seats(4)).unwrap();
        asker.answer(Effort::default(), 7).map(|asked| (asked.method, asked.seed)).unwrap()
    };
    assert_eq!(method("suits(flop)"), (Method::Exact, None));
    assert_eq!(method("wins(p1)"), (Method::Sampled, Some(7)));
}
