//! Exact answers against dealing every card in every way, at small tables.

use std::collections::BTreeMap;

use croupier::report::{Answer, Method};
use croupier::{Asker, HandRange, Table};
use itertools::{Itertools, iproduct};

use super::random::Writer;
use super::*;
use crate::common::tables;
use crate::reference::questions::weight;

/// Places of a row that are dealt together, and the hands with their weights if they hold a range.
type Group = (Vec<usize>, Option<Vec<(Vec<u8>, f64)>>);

struct SmallTable {
    laid: Table,
    description: String,
    /// Rows and their weights. The streets that the writer may not name are left undealt.
    deals: Vec<(Vec<u8>, f64)>,
}

/// Some ranks in some suits, and sometimes without a few of those cards.
fn small_deck(random: &mut fastrand::Rng, rules: Rules) -> Vec<u8> {
    let mut ranks = deck(rules).step_by(4).collect_vec();
    let first = random.usize(..ranks.len());
    ranks.rotate_left(first);
    if random.u8(..3) == 0 {
        random.shuffle(&mut ranks);
    }
    ranks.truncate(random.usize(2..=13));
    let count = random.usize(2..=5);
    let cards =
        iproduct!(ranks, random.choose_multiple(0..4, count)).map(|(rank, suit)| rank + suit).collect_vec();
    let missing = if random.u8(..4) == 0 { random.usize(1..4) } else { 0 };
    random.choose_multiple(cards.iter().copied(), cards.len() - missing)
}

/// Tries to lay a table of up to `most` deals, and tells the writer what it may ask there.
fn lay(writer: &mut Writer, may_know_cards: bool, most: f64) -> Option<SmallTable> {
    let table = writer.table;
    let live = small_deck(&mut writer.random, table.game.rules());
    (live.len() >= table.cards() + 2).then_some(())?;
    let all = streets(table);
    let reached = writer.random.usize(usize::from(table.game.is_stud())..=all.len() + 1).min(all.len());
    writer.streets = [&all[..reached], &[""][..usize::from(reached == all.len())]].concat();
    (writer.cards, writer.may_be_costly) = (live.clone(), live.len() <= 13);

    let is_holdem = table.hole == 2;
    let range = |_| {
        let has_range = table.board == 5 && (is_holdem || live.len() <= 20) && writer.random.bool();
        has_range.then(|| writer.range(is_holdem, &["", "", "@50", "@30"]))
    };
    let ranges = (0..table.seats).map(range).collect_vec();
    // Known cards come from few suits, so that the others stay alike.
    let mut known = vec![None; table.cards()];
    let open = (0..table.cards()).filter(|place| ranges.get(place / table.hole).is_none_or(Option::is_none));
    let count = if may_know_cards { writer.random.usize(1..table.cards()) } else { 0 };
    let mut places = writer.random.choose_multiple(open, count);
    writer.random.shuffle(&mut places);
    let mut left = live.clone();
    writer.random.shuffle(&mut left);
    if writer.random.bool() {
        left.sort_by_key(|card| card % 4);
    }
    places.into_iter().for_each(|place| known[place] = left.pop());

    let mut groups: Vec<Group> = Vec::new();
    let by_street =
        |start: usize| (0..reached).map(move |at| start + if at == 0 { 0 } else { at + 2 }..start + at + 3);
    let unknown =
        |places: std::ops::Range<usize>| (places.filter(|&place| known[place].is_none()).collect(), None);
    for (seat, range) in ranges.iter().enumerate() {
        let places = seat * table.hole..(seat + 1) * table.hole;
        match range {
            Some(range) => {
                let hands = left
                    .iter()
                    .copied()
                    .combinations(table.hole)
                    .map(|hand| (weight(range, &hand, is_holdem), hand));
                let hands = hands.filter(|hand| hand.0 > 0.0).map(|(weight, hand)| (hand, weight));
                groups.insert(0, (places.collect(), Some(hands.collect())));
            }
            None if table.game.is_stud() => groups.extend(by_street(places.start).map(unknown)),
            None => groups.push(unknown(places)),
        }
    }
    groups.extend(by_street(table.seats * table.hole).filter(|_| table.board == 5).map(unknown));
    let (mut size, mut cards) = (1.0, left.len());
    for (places, hands) in &groups {
        let ways = (0..places.len()).map(|at| (cards - at) as f64 / (at + 1) as f64).product();
        size *= hands.as_ref().map_or(ways, |hands| hands.len() as f64);
        cards -= places.len();
    }
    (most / 20.0..=most).contains(&size).then_some(())?;

    let mut deals = vec![(known.iter().map(|card| card.unwrap_or(u8::MAX)).collect_vec(), 1.0)];
    for (places, hands) in &groups {
        let every_way =
            || left.iter().copied().combinations(places.len()).map(|cards| (cards, 1.0)).collect();
        let hands = hands.clone().unwrap_or_else(every_way);
        let fitting =
            iproduct!(&deals, &hands).filter(|(deal, hand)| !hand.0.iter().any(|card| deal.0.contains(card)));
        let dealt = fitting.map(|((row, weight), (hand, hand_weight))| {
            let mut row = row.clone();
            places.iter().zip(hand).for_each(|(&place, &card)| row[place] = card);
            (row, weight * hand_weight)
        });
        deals = dealt.collect();
    }
    let board = spelled(&known[table.seats * table.hole..]);
    let mut laid = table_of(table, &live).board(board.parse().unwrap());
    for (range, hole) in ranges.iter().zip(known.chunks(table.hole)) {
        laid = match range {
            Some(range) => laid.range(HandRange::parse_for(table.game, range).unwrap()),
            None => laid.hold(spelled(hole).parse().unwrap()),
        };
    }
    let live = spelled(&live.into_iter().sorted().collect_vec());
    let description = format!("{} with {} and {ranges:?} from {live}", describe(table), spelled(&known));
    (!deals.is_empty()).then_some(SmallTable { laid, description, deals })
}

/// Each deal has a weight, a figure for each question, and last the figure of its group.
#[track_caller]
fn check_answers(answers: &[Answer], deals: &[&(f64, Vec<f64>)], context: &str) {
    let total: f64 = deals.iter().map(|deal| deal.0).sum();
    for (at, answer) in answers.iter().enumerate() {
        let mut shares = BTreeMap::<u64, f64>::new();
        deals
            .iter()
            .for_each(|deal| *shares.entry((deal.1[at] + 0.0).to_bits()).or_default() += deal.0 / total);
        let mean: f64 = shares.iter().map(|(&bits, share)| f64::from_bits(bits) * share).sum();
        let mut pairs = Vec::from_iter(
            [answer.mean, answer.low, answer.high].into_iter().flatten().map(|found| (found, mean)),
        );
        for value in &answer.values {
            pairs.push((value.share, shares.remove(&figure(value.value).to_bits()).unwrap_or(0.0)));
        }
        let is_complete = shares.is_empty() || answer.values.is_empty() && answer.mean.is_some();
        let agree = pairs.iter().all(|&(found, expected)| is_close(found, expected));
        assert!(is_complete && agree, "{} at {context}: {pairs:?}, and lacks {shares:?}", answer.question);
    }
}

/// Asks few questions at once, since each that is added leaves less to merge.
fn check_question(writer: &mut Writer, small: &SmallTable, reference: &Interpreter) -> Option<()> {
    let count = writer.pick(&[1, 1, 2]);
    let question = |_| {
        let (kind, depth) = (writer.any_kind(), writer.random.u32(..3));
        writer.question(kind, depth)
    };
    let questions = (0..count).map(question).collect_vec();
    let given = (writer.random.u8(..3) == 0).then(|| writer.question(Kind::Truth, 1));
    let kind = Some(writer.any_kind()).filter(|&kind| kind != Kind::Number && writer.random.u8(..3) == 0);
    let by = kind.map(|kind| writer.question(kind, 0));

    let mut kept = Vec::new();
    for (row, weight) in &small.deals {
        let figure = |question| reference.answer(question, row).ok().map(|value| value.figure());
        if given.as_ref().map_or(Some(1.0), figure)? == 1.0 {
            kept.push((*weight, questions.iter().chain(&by).map(figure).collect::<Option<Vec<_>>>()?));
        }
    }
    let [given, by] = [given, by].map(|question| question.map(|question| question.to_string()));
    let context =
        format!("{}, asked {}, given {given:?}, by {by:?}", small.description, questions.iter().join("; "));
    let asked = given.iter().try_fold(parsed(&questions), |asked, given| asked.given(given));
    let asked = asked.and_then(|asked| by.iter().try_fold(asked, |asked, by| asked.by(by)));
    let asked = asked.and_then(|asked| Asker::new(&asked, small.laid.clone())?.run(&one_thread()).exact());
    let asked = match asked {
        Err(error) if error.to_string().contains("group by less") => return None,
        asked => asked.unwrap_or_else(|error| panic!("{context}: {error}")),
    };

    let total: f64 = kept.iter().map(|deal| deal.0).sum();
    let share = total / small.deals.iter().map(|deal| deal.1).sum::<f64>();
    assert!(
        asked.method == Method::Exact && is_close(asked.given, share),
        "{context}: {share}, not {}",
        asked.given
    );
    assert_eq!(asked.answers.len(), questions.len());
    if kept.is_empty() {
        assert!(asked.answers.iter().all(|answer| answer.mean.is_none()), "{context}");
        return None;
    }
    check_answers(&asked.answers, &kept.iter().collect_vec(), &context);
    let mut groups =
        kept.iter().filter(|_| by.is_some()).into_group_map_by(|deal| deal.1[questions.len()].to_bits());
    for group in &asked.groups {
        let deals = groups.remove(&figure(group.value).to_bits()).unwrap_or_default();
        assert!(is_close(group.share, deals.iter().map(|deal| deal.0).sum::<f64>() / total), "{context}");
        check_answers(&group.answers, &deals, &context);
    }
    assert!(groups.is_empty(), "{context}");
    Some(())
}

fn check_small_tables(count: u64, most_deals: f64) {
    let tables = (1..=3).flat_map(tables).filter(|table| matches!(table.board, 0 | 5) && table.hole != 6);
    let by_hole = tables.into_group_map_by(|table| table.hole);
    let (mut random, mut checked) = (fastrand::Rng::with_seed(count), 0);
    for seed in 0..count {
        let choices = &by_hole[&[2, 4, 2, 7, 2, 5, 2][seed as usize % 7]];
        let (mut writer, small) = loop {
            let mut writer = Writer::new(*random.choice(choices).unwrap(), random.u64(..));
            if let Some(small) = (0..20).find_map(|_| lay(&mut writer, seed % 3 == 0, most_deals)) {
                break (writer, small);
            }
        };
        let reference = interpreter(writer.table, writer.cards.clone());
        checked += (0..5).filter_map(|_| check_question(&mut writer, &small, &reference)).count() as u64;
    }
    assert!(checked > 4 * count, "only {checked} were checked");
}

#[test]
fn exact_answers_count_every_deal() {
    check_small_tables(70, 6_000.0);
}

#[test]
#[ignore = "exhaustive"]
fn exact_answers_count_every_deal_of_larger_tables() {
    check_small_tables(400, 30_000.0);
}
