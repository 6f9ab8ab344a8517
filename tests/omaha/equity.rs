use std::collections::HashMap;

use croupier::internal::{ExactMethod, count_by};
use croupier::{Each, Equity, Game, Hand, Matchup, Rules, Run, Sample};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::{ids, omaha, range};
use crate::common::{self, feed, run};
use crate::reference::equity::Seat;
use crate::reference::games;

fn matchup(game: Game, seats: &[&str]) -> Matchup {
    Matchup::new(game.rules(), seats.iter().map(|seat| range(seat))).game(game)
}

/// The total weight of each event, and under `deals` the number of deals.
fn brute_force(game: Game, seats: &[Seat], board: &[u8], left: &[u8]) -> HashMap<String, f64> {
    let (name, rules, mut sums) = (game.name(), game.rules().name(), HashMap::new());
    for drawn in left.iter().copied().combinations(5 - board.len()) {
        let board = [board, &drawn].concat();
        let play = |(hand, weight): &(Vec<u8>, f64)| {
            (hand.clone(), *weight, games::high(name, rules, hand, &board), games::low(name, hand, &board))
        };
        let is_live =
            |(hand, _): &&(Vec<u8>, f64)| hand.iter().all(|id| left.contains(id) && !drawn.contains(id));
        let played =
            seats.iter().map(|seat| seat.iter().filter(is_live).map(play).collect_vec()).collect_vec();
        for hands in played
            .iter()
            .multi_cartesian_product()
            .filter(|hands| hands.iter().flat_map(|hand| &hand.0).all_unique())
        {
            let weight: f64 = hands.iter().map(|hand| hand.1).product();
            let (highs, lows): (Vec<_>, Vec<_>) =
                hands.iter().map(|hand| (Some(&hand.2), hand.3.as_ref())).unzip();
            let winners = [games::best(&highs), games::best(&lows)];
            let mut add = |event: String, value: f64| *sums.entry(event).or_default() += value;
            add("deals".into(), 1.0);
            let groups = drawn
                .iter()
                .map(|&id| format!("card {id}"))
                .chain([format!("hand {:?}", hands[0].0), "all".into()]);
            for (group, seat) in groups.cartesian_product(0..seats.len()) {
                let [high, low] = games::parts(&winners, seat);
                let is_whole = f64::from(high + low == 1.0);
                let events = [
                    ("total", 1.0),
                    ("equity", high + low),
                    ("low", low),
                    ("win", is_whole),
                    (hands[seat].2.category, 1.0),
                ];
                events
                    .into_iter()
                    .for_each(|(event, value)| add(format!("{group} {seat} {event}"), weight * value));
            }
        }
    }
    sums
}

#[track_caller]
fn assert_is(found: &Equity, sums: &HashMap<String, f64>, what: &str) {
    let check = |group: &str, seat: usize, event: &str, found: f64| {
        let [part, total] = [event, "total"]
            .map(|event| sums.get(&format!("{group} {seat} {event}")).copied().unwrap_or(0.0));
        assert!(
            (found - part / total).abs() < 1e-9,
            "{group} {seat} {event} is {found}, not {}, in {what}",
            part / total
        );
    };
    assert_eq!(found.deals as f64, sums["deals"], "{what}");
    for (seat, result) in found.seats.iter().enumerate() {
        let events = [
            ("equity", result.equity),
            ("win", result.win),
            ("low", result.hi_lo.map_or(0.0, |halves| halves.low)),
        ];
        let categories = result.categories.iter().map(|&(category, share)| (category.name(), share));
        events.into_iter().chain(categories).for_each(|(event, found)| check("all", seat, event, found));
        found
            .cards
            .iter()
            .flatten()
            .for_each(|next| check(&format!("card {}", next.card.id()), seat, "equity", next.equities[seat]));
    }
    if let Some(hands) = &found.hands {
        let dealt = sums.keys().filter(|key| key.starts_with("hand") && key.ends_with(" 0 total")).count();
        assert_eq!(hands.iter().flat_map(|part| part.combinations).sum::<u64>(), dealt as u64, "{what}");
        for (part, event) in iproduct!(hands, ["equity", "win"]) {
            check(
                &format!("hand {:?}", ids(part.hand)),
                0,
                event,
                if event == "win" { part.win } else { part.equity },
            );
        }
    }
}

#[test]
fn both_exact_methods_agree_with_brute_force_and_samples_with_them() {
    let (mut random, mut dealt) = (Rng::with_seed(5), 0);
    let games = [Game::OMAHA, Game::OMAHA_HI_LO, Game::OMAHA.under(Rules::ShortDeck).unwrap()];
    for (game, (cards, seats), board) in
        iproduct!(games, [(4, 2), (4, 2), (5, 2), (6, 2), (4, 3)], [0, 3, 4, 5])
    {
        let pool = common::rich_cards(&mut random, game.rules(), cards * seats + 8);
        let (board, left) = pool.split_at(board);
        let mut seat = || {
            let hands = (0..if board.is_empty() { 4 } else { 16 })
                .map(|_| random.choose_multiple(left.iter().copied(), cards));
            let hands = hands.map(|hand| ids(Hand::from_ids(&hand).unwrap())).unique().collect_vec();
            hands.into_iter().map(|hand| (hand, [1.0, 0.5, 0.3][random.usize(..3)])).collect_vec()
        };
        let seats = (0..seats).map(|_| seat()).collect_vec();
        let text = |seat: &Seat| {
            seat.iter()
                .map(|(hand, weight)| format!("{}:{weight:?}", common::line(hand).replace(' ', "")))
                .join(",")
        };
        let (texts, sums) = (seats.iter().map(text).collect_vec(), brute_force(game, &seats, board, left));
        let dead = common::deck(game.rules()).filter(|id| !pool.contains(id)).collect_vec();
        let asked = matchup(game, &texts.iter().map(String::as_str).collect_vec());
        let asked = asked.board(Hand::from_ids(board).unwrap()).dead(Hand::from_ids(&dead).unwrap());
        if sums.is_empty() {
            assert!(asked.exact().is_err(), "{texts:?}");
            continue;
        }
        dealt += 1;
        let methods = &[ExactMethod::Enumerate, ExactMethod::OmahaSweep][..4 - seats.len()];
        for (&method, &each) in
            iproduct!(methods, &[Each::Hand, Each::Card][..if (3..5).contains(&board.len()) { 2 } else { 1 }])
        {
            assert_is(
                &count_by(method, &asked.clone().each(each)).unwrap(),
                &sums,
                &format!("{texts:?} in {game} by {method:?}"),
            );
        }
        let sampled = &asked.sample(Sample::of(20_000).seed(1)).unwrap().seats[0];
        let exact = sums["all 0 equity"] / sums["all 0 total"];
        assert!((sampled.equity - exact).abs() < 4.5 * sampled.standard_error + 1e-3, "{texts:?} in {game}");
    }
    assert!(dealt > 35, "{dealt}");
}

#[test]
fn hands_that_suits_leave_alike_share_a_row() {
    let (board, texts) = ([5, 22, 30, 46], ["AAQQ", "AK43,KK55@50"]);
    let seats = texts.map(|text| {
        super::hands(text, 4).into_iter().map(|(hand, weight)| (ids(hand), weight)).collect_vec()
    });
    let left = [0, 3, 8, 9, 10, 11, 12, 13, 14, 15, 4, 7, 40, 41, 42, 43, 44, 45, 47, 48, 49, 50, 51];
    let dead = (0..52).filter(|id| !left.contains(id) && !board.contains(id)).collect_vec();
    let asked = matchup(Game::OMAHA_HI_LO, &texts)
        .board(Hand::from_ids(&board).unwrap())
        .dead(Hand::from_ids(&dead).unwrap());
    let sums = brute_force(Game::OMAHA_HI_LO, &seats, &board, &left);
    for method in [ExactMethod::Enumerate, ExactMethod::OmahaSweep] {
        let found = count_by(method, &asked.clone().each(Each::Hand)).unwrap();
        assert_is(&found, &sums, &format!("{method:?}"));
        assert!(found.hands.unwrap().len() < 36);
    }
}

#[test]
fn known_cards_take_a_percentage_as_a_filter_and_can_be_shown_hand_by_hand() {
    let exact = |seats| {
        matchup(Game::OMAHA, seats).board("Jh9h2c5d3s".parse().unwrap()).each(Each::Hand).exact().unwrap()
    };
    assert_eq!(exact(&["AsKs:15%", "QQ"]), exact(&["15%:KsAs*", "QQ"]));
    assert_eq!(exact(&["AsAh", "KsKh"]), exact(&["AsAh*", "KsKh*"]));
}

#[test]
fn aces_have_their_known_equities() {
    for (other, known, digits) in [("random", 0.655, 1e-3), ("KK", 0.6994, 1e-4), ("AKQJ-", 0.612, 1e-3)] {
        let aces =
            &matchup(Game::OMAHA, &["AA", other]).sample(Sample::of(2_000_000).seed(1)).unwrap().seats[0];
        assert!(
            (aces.equity - known).abs() < 4.0 * aces.standard_error + digits,
            "{} against {other}",
            aces.equity
        );
    }
}

#[test]
fn wide_ranges_are_the_same_on_any_threads_and_agree_with_samples() {
    for game in [Game::OMAHA, Game::OMAHA_HI_LO] {
        let asked = matchup(game, &["10%,AA@30", "random"]).board("Jh9h2c5d".parse().unwrap());
        let [one, three] =
            [1, 3].map(|threads| asked.clone().run(&Run::new().threads(threads)).exact().unwrap());
        let sampled = &asked.sample(Sample::of(500_000).seed(1)).unwrap().seats[0];
        assert!(one == three && (sampled.equity - one.seats[0].equity).abs() < 4.0 * sampled.standard_error);
    }
    let six = matchup(omaha(6), &["A", "random"]);
    assert!(six.exact().unwrap_err().to_string().contains("too many hands") && six.is_quick() == Ok(false));
    // A hand with an ace and one without are together any hand, whose equity is a half.
    let equity = |seat| {
        matchup(omaha(6), &[seat, "random"]).sample(Sample::of(200_000).seed(1)).unwrap().seats[0].equity
    };
    let without = 12_271_512.0 / 20_358_520.0;
    let (ace, none) = (equity("A"), equity("*!A"));
    assert!(
        ace > none + 0.02 && ((1.0 - without) * ace + without * none - 0.5).abs() < 0.004,
        "{ace} and {none}"
    );
}

#[test]
fn the_game_is_guessed_only_where_nothing_else_can_be_meant() {
    let game =
        |seats: &str| run(&format!("equity {seats} -n 9 --seed 1 --format json")).json()[0]["game"].clone();
    for seats in ["AA** KK", "AsAhKsKh QQ", "15% T987-", "AhKh QQ**"] {
        assert_eq!(game(seats), "omaha", "{seats}");
    }
    assert_eq!(game("AA KK"), "holdem");
    for seats in ["AhKh QsQdJsJd", "AA KK Jh9h2c7d"] {
        run(&format!("equity {seats}")).fails_with("cannot be mixed");
    }
    run("equity QQJJ KKTT 2c3c4c").fails_with("put --board before it");
    run("equity AA** KK --game stud").fails_with("seat 1");
    run("equity AA** AKs").fails_with("seat 2: at \"AKs\"");
}

#[test]
fn a_line_of_a_file_means_what_the_same_arguments_do() {
    let equity = |seats: &str| {
        run(&format!("equity --game omaha {seats} --board Jh9h2c5d --format json")).json()[0]["seats"][0]["equity"].clone()
    };
    let lines = "AA | KK:xx / Jh9h2c5d\nAsAhKsKh,QsQhTsTh | 3% / Jh9h2c5d\nAsAhKsKh / Jh9h2c5d\n";
    let found = feed("equity --game omaha --file - --against T987- --format json", lines).json();
    let expected = ["AA KK:xx", "AsAhKsKh,QsQhTsTh 3%", "AsAhKsKh T987-"].map(equity);
    assert_eq!(found.iter().map(|record| record["equities"][0].clone()).collect_vec(), expected);
    for first in ["RRON", "$ds", "xxyy", "AAKK", "A", "T987-", "[A-T]K"] {
        let lines = format!("{first} | QsQhTsTh / Jh9h2c5d3s\n").repeat(2);
        assert_eq!(feed("equity --game omaha --file -", lines).done().lines().count(), 2, "{first}");
    }
    feed("equity --game omaha --file -", "AKQJo\nAAKK\n").fails_with(":1: ");
    let beside_nobody =
        feed("equity --file - --against QQ --format json", "hero,villain,board\nAAKK,,Jh9h2c5d\n").json();
    assert_eq!(beside_nobody[0]["equities"][0], equity("AAKK QQ"));
    feed("equity --file -", "AA**,KK**\n").fails_with("for several seats");
}
