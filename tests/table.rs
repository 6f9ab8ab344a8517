//! `deal` and `stats` at a table with known cards and several seats.

use std::collections::BTreeMap;

use croupier::internal::VectorLevel;
use croupier::report::CategoryShare;
use croupier::{Category, Dealer, Game, Hand, Rules, Seating, Simulation, Table, TableStats};
use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use crate::common::{self, Folder, Ran, run};
use crate::reference;

/// A table, and the same as plain ids.
struct Laid {
    table: Table,
    seating: Seating,
    row: Vec<Option<u8>>,
    left: Vec<u8>,
}

/// With all but `open` places known, from cards that often make rare hands and ties.
fn lay(random: &mut fastrand::Rng, seating: Seating, open: usize, dead: usize) -> Laid {
    let cards = common::rich_cards(random, seating.game.rules(), seating.cards() + dead);
    let (row, dead) = cards.split_at(seating.cards());
    let mut row = row.iter().copied().map(Some).collect_vec();
    random.choose_multiple(0..row.len(), open).into_iter().for_each(|place| row[place] = None);
    let text =
        |cards: &[Option<u8>]| cards.iter().map(|card| card.map_or("??".into(), common::name)).join(" ");
    let (holes, board) = row.split_at(seating.seats * seating.hole);
    // Known cards alone would be dealt out to the whole board.
    let mut table = Table::new(seating.game).dead(Hand::from_ids(dead).unwrap());
    table = holes.chunks(seating.hole).fold(table, |table, hole| table.hold(text(hole).parse().unwrap()));
    table = table.board(text(board).parse().unwrap());
    if table.seating() != Ok(seating) {
        return lay(random, seating, open.max(1), dead.len());
    }
    let left =
        common::deck(seating.game.rules()).filter(|id| !dead.contains(id) && !row.contains(&Some(*id)));
    Laid { table, seating, left: left.collect(), row }
}

impl Laid {
    fn filled(&self, dealt: impl IntoIterator<Item = u8>) -> Vec<u8> {
        let mut dealt = dealt.into_iter();
        self.row.iter().map(|known| known.or_else(|| dealt.next()).unwrap()).collect()
    }

    fn seeded(&self, seed: u64, numbers: std::ops::Range<u64>) -> Vec<Vec<u8>> {
        let open = self.row.iter().filter(|card| card.is_none()).count();
        numbers
            .map(|k| self.filled(reference::dealing::deal_from(seed, k, self.left.clone(), open).0))
            .collect()
    }

    fn every_deal(&self) -> Vec<Vec<u8>> {
        let (holes, board) = self.row.split_at(self.seating.seats * self.seating.hole);
        let mut deals = vec![Vec::new()];
        for group in holes.chunks(self.seating.hole).chain([board]) {
            let open = group.iter().filter(|card| card.is_none()).count();
            let further = |dealt: &Vec<u8>| {
                let left = self.left.iter().copied().filter(|id| !dealt.contains(id));
                left.combinations(open).map(|more| [&dealt[..], &more].concat()).collect_vec()
            };
            deals = deals.iter().flat_map(further).collect();
        }
        deals.into_iter().map(|dealt| self.filled(dealt)).collect()
    }
}

fn rows(dealer: &Dealer, seating: Seating, skip: u64, count: u64) -> Vec<Vec<u8>> {
    let mut ids = vec![0; count as usize * seating.cards()];
    dealer.fill(skip, &mut ids).unwrap();
    ids.chunks(seating.cards()).map(<[u8]>::to_vec).collect()
}

/// Whatever happened at all, by name.
type Counts = BTreeMap<String, u64>;

fn counted_plainly(seating: Seating, deals: &[Vec<u8>], least: &[u8]) -> Counts {
    let (game, rules) = (seating.game.name(), seating.game.rules().name());
    let [least, royal] = [least, &[32, 36, 40, 44, 48]].map(|five| reference::ranking::five(rules, five));
    let mut counts = Counts::new();
    for deal in deals {
        let (holes, board) = common::seated(seating, deal);
        let hands = holes.iter().map(|hole| reference::games::high(game, rules, hole, board)).collect_vec();
        let lows = holes.iter().map(|hole| reference::games::low(game, hole, board)).collect_vec();
        let mut happened = vec![format!("first {}", hands[0].category)];
        happened.extend((hands[0] == royal && royal.category == "straight_flush").then(|| "royal".into()));
        happened.extend(lows.iter().any(Option::is_some).then(|| "low".into()));
        happened.extend(
            hands.iter().filter(|&hand| *hand >= least).zip(1..).map(|(_, seats)| format!("reach {seats}")),
        );
        if let [.., second, best] = hands.iter().sorted().collect_vec()[..] {
            happened.extend([format!("winner {}", best.category), format!("runner-up {}", second.category)]);
            let paid = hands.iter().positions(|hand| hand == best).chain(reference::games::best(&lows));
            happened.extend((paid.unique().count() > 1).then(|| "split".into()));
        }
        happened.into_iter().for_each(|event| *counts.entry(event).or_default() += 1);
    }
    counts
}

fn counted(stats: &TableStats) -> Counts {
    let list = |whose, rows: &[CategoryShare]| {
        rows.iter().map(|row| (format!("{whose} {}", row.category.name()), row.found.count)).collect_vec()
    };
    let lists = [
        list("first", &stats.categories),
        list("winner", &stats.winner),
        list("runner-up", &stats.runner_up),
    ];
    let reach = stats.at_least.iter().map(|row| (format!("reach {}", row.seats), row.found.count));
    let others = [("royal", Some(stats.royal_flushes)), ("split", stats.splits), ("low", stats.lows)];
    let others = others.into_iter().filter_map(|(name, found)| Some((name.to_owned(), found?.count)));
    lists.into_iter().flatten().chain(reach).chain(others).filter(|&(_, count)| count > 0).collect()
}

/// With a least hand that the first deal holds, so that some reach it exactly.
fn asked(laid: &Laid, deals: &[Vec<u8>]) -> (Simulation, Counts) {
    let ((holes, board), game) = (common::seated(laid.seating, &deals[0]), laid.seating.game);
    let fives = reference::games::fives(game.name(), holes[0], board);
    let least = fives.iter().max_by_key(|five| reference::ranking::five(game.rules().name(), five)).unwrap();
    let simulation = Simulation::new(laid.table.clone()).unwrap();
    (
        simulation.at_least(common::line(least).parse().unwrap()).unwrap(),
        counted_plainly(laid.seating, deals, least),
    )
}

#[test]
fn a_sample_is_the_specified_stream_and_is_counted_rightly() {
    let mut random = fastrand::Rng::with_seed(1);
    let crowded = [9, 23].map(|seats| Game::HOLDEM.seating(seats, None).unwrap());
    for seating in [common::tables(1), common::tables(3), crowded.to_vec()].concat() {
        let spare = common::deck(seating.game.rules()).len() - seating.cards();
        let (open, dead) = (random.usize(..=seating.cards()), random.usize(..=spare));
        let laid = lay(&mut random, seating, open, dead);
        let deals = laid.seeded(5, 490..560);
        assert_eq!(rows(&laid.table.seeded(5).unwrap(), seating, 490, 70), deals, "{:?}", laid.table);
        let (simulation, mut expected) = asked(&laid, &deals);
        assert_eq!(
            counted(&simulation.sample(croupier::Sample::of(70).seed(5).skip(490)).unwrap()),
            expected,
            "{:?}",
            laid.table
        );
        expected.retain(|event, _| !event.starts_with("reach"));
        let unasked = Simulation::new(laid.table.clone())
            .unwrap()
            .sample(croupier::Sample::of(70).seed(5).skip(490))
            .unwrap();
        assert_eq!(counted(&unasked), expected, "{:?}", laid.table);
    }
}

#[test]
fn exact_counts_and_probabilities_are_those_of_every_deal() {
    let mut random = fastrand::Rng::with_seed(2);
    for seating in [common::tables(1), common::tables(2)].concat() {
        let spare = common::deck(seating.game.rules()).len() - seating.cards();
        let (open, left) =
            if seating.cards() > 7 { (random.usize(..=3), 4) } else { (random.usize(..=4), 6) };
        let laid = lay(&mut random, seating, open, spare - left);
        let (deals, dealer) = (laid.every_deal(), laid.table.every_deal().unwrap());
        let dealt = [rows(&dealer, seating, 0, 1), rows(&dealer, seating, 1, dealer.count() - 1)].concat();
        assert_eq!(
            dealt.iter().sorted().collect_vec(),
            deals.iter().sorted().collect_vec(),
            "{:?}",
            laid.table
        );

        let (simulation, expected) = asked(&laid, &deals);
        let (exact, sample) =
            (simulation.exact().unwrap(), simulation.sample(croupier::Sample::of(1).seed(1)).unwrap());
        assert_eq!((counted(&exact), exact.deals as usize), (expected, deals.len()), "{:?}", laid.table);
        for (exact, sample) in exact.categories.iter().zip(&sample.categories) {
            assert_eq!(sample.found.probability, Some(exact.found.share), "{:?}", laid.table);
        }
        assert_eq!(sample.royal_flushes.probability, Some(exact.royal_flushes.share));
    }
}

#[test]
fn omaha_by_kinds_of_board_agrees_with_every_deal() {
    let mut random = fastrand::Rng::with_seed(3);
    let games = iproduct!([Game::OMAHA, Game::OMAHA_HI_LO], Rules::ALL)
        .filter_map(|(game, &rules)| game.under(rules).ok());
    for (game, hole, board) in iproduct!(games, 4..=6, 3..=5) {
        let seating = game.with_cards(hole).unwrap().seating(1, Some(board)).unwrap();
        let spare = common::deck(game.rules()).len() - seating.cards();
        for (open, left) in [(seating.cards(), 1), (random.usize(3..=5), 3), (2, 12)] {
            let laid = lay(&mut random, seating, open.min(12 - hole), spare - left);
            let (simulation, expected) = asked(&laid, &laid.every_deal());
            let found = croupier::internal::count_by_omaha_boards(&simulation).unwrap();
            assert_eq!(counted(&found), expected, "{:?}", laid.table);
        }
    }
}

/// Counts the Omaha deals in which three cards of the board and two of the seat's make a straight flush.
fn omaha_straight_flushes() -> u64 {
    let choose = |of: u64, chosen: u64| (0..chosen).fold(1, |ways, at| ways * (of - at) / (at + 1));
    let runs =
        (0..10).map(|start| (0..5).map(|at| 1u32 << ((start + at + 12) % 13)).sum::<u32>()).collect_vec();
    let sets = |sizes: [u32; 3]| (0..1u32 << 13).filter(move |set| sizes.contains(&set.count_ones()));
    let makes_run = |&(board, hole): &(u32, u32)| {
        board & hole == 0
            && runs.iter().any(|run| (run & board).count_ones() == 3 && (run & hole).count_ones() == 2)
    };
    let other_cards = |(board, hole): (u32, u32)| {
        let [board, hole] = [5 - board.count_ones(), 4 - hole.count_ones()].map(u64::from);
        choose(39, board) * choose(39 - board, hole)
    };
    4 * iproduct!(sets([3, 4, 5]), sets([2, 3, 4]).collect_vec())
        .filter(makes_run)
        .map(other_cards)
        .sum::<u64>()
}

/// A published count of the straight flushes, 411,293,904, is 144 too many, so they are counted here.
#[test]
fn the_whole_omaha_table_is_counted() {
    let table = report("--game omaha-hi-lo --exact");
    assert_eq!(omaha_straight_flushes(), 411_293_760);
    assert_eq!(
        [&table["deals"], &table["categories"][0]["count"], &table["lows"]],
        [463_563_500_400u64, 411_293_760, 161_374_983_168]
    );
}

#[test]
fn a_least_category_takes_in_its_worst_hand_under_all_rules() {
    for (&rules, category) in iproduct!(Rules::ALL, Category::ALL) {
        let asked = Simulation::new(Table::new(rules)).unwrap().at_least(category.name().parse().unwrap());
        let is_run_or_flush =
            matches!(category, Category::Straight | Category::Flush | Category::StraightFlush);
        assert_eq!(asked.is_err(), rules == Rules::AceToFive && is_run_or_flush);
        let Ok(stats) = asked.and_then(|simulation| simulation.exact()) else { continue };
        let as_good = stats.categories.iter().take_while_inclusive(|row| row.category != category);
        assert_eq!(stats.at_least[0].found.count, as_good.map(|row| row.found.count).sum::<u64>());
    }
}

fn report(arguments: &str) -> Value {
    run(&format!("stats --format json {arguments}")).json().remove(0)
}

fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn well_known_answers() {
    let drawn = report("--hold 7c7d --dead Kh9s2d --exact");
    assert_eq!(
        json!(column(&drawn["categories"], "count")),
        json!([0, 45, 165, 0, 0, 1_854, 2_592, 11_559, 0])
    );
    let suited = report("--hold AhKh --game holdem --exact");
    assert_eq!((&suited["categories"][3]["count"], &suited["deals"]), (&json!(138_296), &json!(2_118_760)));
    let race = report("--hold AcAs --hold KhKd --board 5 --exact");
    assert_eq!((&race["splits"], &race["deals"]), (&json!(6_538), &json!(1_712_304)));
    let any_two = report("--game holdem --exact --at-least royal_flush");
    assert_eq!(
        (&any_two["royal_flushes"], &any_two["at_least"][0]["count"]),
        (&json!(4_324 * 21), &json!(4_324 * 21))
    );

    let winners = column(&report("--game holdem --seats 10 -n 4M --seed 1")["winner"], "share");
    for (share, known) in winners.iter().zip([0.29, 1.45, 15.2, 14.2, 20.9, 17.3, 22.7, 7.9]) {
        assert!((100.0 * share.as_f64().unwrap() - known).abs() < 0.13, "{share} is not {known}%");
    }
}

#[test]
#[ignore = "exhaustive"]
fn every_level_and_thread_count_gives_the_same() {
    let tables = [
        "--game holdem --seats 9 --hold Ah --dead 2c",
        "--game omaha-hi-lo --seats 4 --board Ah2c??",
        "--hold 9h8h7h --game stud",
    ];
    for (table, job) in
        iproduct!(tables, ["stats -n 700k --format json", "stats -n 9k --at-least flush", "deal -n 3k"])
    {
        let folder = Folder::new();
        let outputs = iproduct!(VectorLevel::available(), [1, 3]).map(|(level, threads)| {
            let mut command = folder.command(&format!("{job} {table} --seed 3 --skip 5 --threads {threads}"));
            Ran::of(command.env("CROUPIER_SIMD", level.name()).spawn().unwrap()).done()
        });
        assert_eq!(outputs.unique().count(), 1, "{job} {table}");
    }
}

#[test]
fn a_precision_is_just_reached_and_its_count_repeats_the_run() {
    let table = "--game holdem --seats 3 --at-least flush --seed 9 --skip 10";
    let precise = run(&format!("stats {table} --precision 0.2% --format json"));
    let stats = precise.json().remove(0);
    assert!(precise.err.contains(&format!("-n {} ", stats["deals"])));
    assert_eq!(report(&format!("{table} -n {}", stats["deals"])), stats);
    let rows =
        ["categories", "winner", "runner_up", "at_least"].map(|list| stats[list].as_array().unwrap().clone());
    let reach = |row: &Value, end: &str| (row[end].as_f64().unwrap() - row["share"].as_f64().unwrap()).abs();
    let widest =
        rows.concat().iter().flat_map(|row| [reach(row, "low"), reach(row, "high")]).fold(0.0, f64::max);
    assert!((0.0019..=0.002).contains(&widest), "{widest}");
}

#[test]
fn a_precision_holds_for_the_royal_flush_too() {
    let table = Table::new(Game::HOLDEM).hold("KhQh".parse().unwrap()).board("JhTh9h".parse().unwrap());
    let margin = Simulation::new(table).unwrap().sample_to(1, 0, 0.001).unwrap().royal_flushes.margin();
    assert!((0.0009..=0.001).contains(&margin), "{margin}");
}

#[test]
fn every_deal_comes_in_the_specified_order() {
    let all = run("deal --all --hold Ah --hold KhKd --board Qh????").done();
    let lines = all.lines().collect_vec();
    // The board has the most open places, so it changes fastest and takes its cards first.
    assert_eq!(lines[..3], ["Ah2h|KhKd/Qh2c2d", "Ah2d|KhKd/Qh2c2h", "Ah2c|KhKd/Qh2d2h"]);
    assert_eq!((lines[48 * 47 / 2], lines.len()), ("Ah2s|KhKd/Qh2c2d", 48 * 47 / 2 * 46));
}

#[test]
fn a_least_hand_may_be_bare_ranks() {
    for (ranks, cards) in [("aaajj", "AsAhAdJcJd"), ("8888", "8c8d8h8s2c"), ("AKQJT", "AcKdQhJsTs")] {
        assert_eq!(
            report(&format!("--exact --at-least {ranks}")),
            report(&format!("--exact --at-least {cards}"))
        );
    }
}

#[test]
fn known_cards_say_how_the_table_is_laid() {
    for (flags, game, seats, cards, board) in [
        ("--hold AhKh --board QhJh2c", "holdem", 1, 2, "QhJh2c????"),
        ("--hold ?? --hold AhKh --board QhJh2c/??", "holdem", 2, 2, "QhJh2c??"),
        ("--hold AhKh???? --board 3", "omaha", 1, 4, "??????"),
        ("--game omaha --hold AhKhQhJhTh --seats 2", "omaha", 2, 5, "??????????"),
        ("--game stud --seats 8 --board Ah", "stud", 8, 6, "Ah"),
        ("--game razz --hold A♥2♥3♥", "razz", 1, 7, ""),
    ] {
        let stats = report(&format!("{flags} -n 10"));
        let found = ["game", "seats", "cards", "board"].map(|field| &stats[field]);
        assert_eq!(json!(found), json!([game, seats, cards, board]), "{flags}");
    }
    let unknown = report("--game omaha -n 1k");
    assert_eq!(
        [&unknown["categories"][0]["probability"], &unknown["p_value"], &unknown["winner"]],
        [&Value::Null; 3]
    );
}

#[test]
fn impossible_tables_are_named() {
    for (arguments, words) in [
        ("stats --hold AhKh --board AhJh2c", "Ah is given twice"),
        ("deal -n 1 --hold AhKh --dead Kh", "Kh is given twice"),
        ("stats --hold Ah --hold Kh --seats 1", "held by 2 seats, but the table has 1"),
        ("stats --game holdem --hold AhKhQh", "seat 1 is given 3 cards, but a seat holds 2"),
        ("stats --game holdem --board 2c3c4c5c6c7c", "found 2 and a board of 6"),
        ("stats --game draw --board Ah", "there is no board"),
        ("stats --game holdem --seats 23 --dead 2c2d", "cannot deal 51 cards from a deck of 50"),
        ("stats --rules short-deck --hold 2c", "2c is not in the short deck"),
        ("stats --hold AKq", "\"AKq\" is not a hand or a range"),
        ("stats --game holdem --seats 2 --exact", "over a minute: sample them instead, with -n"),
        ("stats --game holdem --seats 9 --exact", "sample them instead, with -n"),
        ("stats --at-least AsAh", "names no hand"),
        ("stats --game razz --at-least royal_flush", "no hand is a royal flush"),
        ("stats --precision 0", "the precision must be"),
        ("deal -n 1 --tricky --hold Ah", "tricky deals choose all their own cards"),
    ] {
        run(arguments).fails_with(words);
    }
}

#[test]
fn csv_and_the_chart_hold_the_winner_beside_the_runner_up() {
    let (folder, table) = (Folder::new(), "--game holdem --seats 4 --at-least flush -n 10k --seed 1");
    let (csv, stats) =
        (folder.run(&format!("stats {table} --format csv --chart c.svg")).done(), report(table));
    let rows: Vec<BTreeMap<String, String>> =
        csv::Reader::from_reader(csv.as_bytes()).deserialize().try_collect().unwrap();
    assert_eq!(rows.len(), 9);
    for (place, row) in rows.iter().enumerate() {
        assert_eq!(row["runner_up_count"], stats["runner_up"][place]["count"].to_string());
        assert_eq!(row["at_least_2_count"], stats["at_least"][1]["count"].to_string());
    }
    let svg = folder.read("c.svg");
    assert!(
        ["Winner", "Runner-up", "Royal flush", "1 in 30,940", "Flush, or better"]
            .iter()
            .all(|text| svg.contains(text))
    );
}
