//! The table's p-values, worked out again one deal at a time and with exact tails.

use croupier::{Game, Rules, Seating};
use itertools::{Itertools, iproduct};

use super::dealer::{audit, fair_rows, table};
use crate::common::{self, seated};
use crate::reference::games;
use crate::reference::ranking::CATEGORIES;

/// For each deal, whether something happened and what its chance was.
type Trials = Vec<(bool, f64)>;

fn two_sided(trials: &Trials) -> f64 {
    let mut law = vec![1.0];
    for &(_, chance) in trials {
        law.push(0.0);
        for hits in (0..law.len()).rev() {
            law[hits] =
                law[hits] * (1.0 - chance) + hits.checked_sub(1).map_or(0.0, |fewer| law[fewer] * chance);
        }
    }
    let hits = trials.iter().filter(|trial| trial.0).count();
    (2.0 * f64::min(law[..=hits].iter().sum(), law[hits..].iter().sum())).min(1.0)
}

#[track_caller]
fn assert_test(table: Seating, name: &str, claims: impl Fn(&[&[u8]]) -> Vec<Trials>) {
    for seed in 0..3 {
        let ids = fair_rows(table, seed, 700);
        let mut claims = claims(&ids.chunks(table.cards()).collect_vec());
        claims.retain(|trials| trials.iter().any(|&(_, chance)| 0.0 < chance && chance < 1.0));
        let expected = claims.iter().map(two_sided).fold(1.0, f64::min);
        let found = audit(table, &ids).tests.iter().find(|test| test.name == name).unwrap().p_value.unwrap();
        let least = 1.0 - (1.0 - found).powf(1.0 / claims.len() as f64);
        assert!((least / expected - 1.0).abs() < 0.04, "{name} at {table:?}: {least} is not {expected}");
    }
}

/// From the seats that had something, in each deal.
fn among_seats(seats: usize, holders: &[Vec<usize>]) -> Vec<Trials> {
    let trial = |seat, holders: &Vec<usize>| (holders.contains(&seat), holders.len() as f64 / seats as f64);
    let tested = if seats == 2 { 1 } else { seats };
    (0..tested).map(|seat| holders.iter().map(|holders| trial(seat, holders)).collect()).collect()
}

#[test]
fn wins() {
    for table in [table(Game::HOLDEM, 2), table(Game::RAZZ, 3), table(Game::OMAHA_HI_LO, 4)] {
        assert_test(table, "seat_wins", |rows| {
            let winners = rows.iter().map(|row| seated(table, row)).map(|(holes, board)| {
                games::winners(table.game.name(), table.game.rules().name(), &holes, board).into()
            });
            let halves: (Vec<_>, Vec<_>) = winners.collect::<Vec<(_, _)>>().into_iter().unzip();
            [among_seats(table.seats, &halves.0), among_seats(table.seats, &halves.1)].concat()
        });
    }
}

#[test]
fn categories() {
    let of_seats = |table: Seating, row: &[u8]| {
        let (holes, board) = seated(table, row);
        holes
            .iter()
            .map(|hole| games::high(table.game.name(), "standard", hole, board).category)
            .collect_vec()
    };
    let (omaha, draw) = (table(Game::OMAHA, 3), table(Game::DRAW, 2));
    assert_test(omaha, "seat_categories", |rows| {
        let deals = rows.iter().map(|row| of_seats(omaha, row)).collect_vec();
        let holders = |category| {
            deals.iter().map(|deal| deal.iter().positions(|it| it == category).collect()).collect_vec()
        };
        CATEGORIES[1..].iter().flat_map(|category| among_seats(3, &holders(category))).collect()
    });
    assert_test(draw, "seat_categories", |rows| {
        let hands = [1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40];
        let deals = rows.iter().map(|row| of_seats(draw, row)).collect_vec();
        let claims = iproduct!(0..2, CATEGORIES[1..].iter().zip(hands)).map(|(seat, (&category, hands))| {
            deals.iter().map(|deal| (deal[seat] == category, f64::from(hands) / 2_598_960.0)).collect()
        });
        claims.collect()
    });
}

#[test]
fn hole_cards() {
    let short_deck = Game::HOLDEM.under(Rules::ShortDeck).unwrap();
    for (table, cards) in [(table(Game::HOLDEM, 3), 2), (table(short_deck, 2), 2), (table(Game::STUD, 2), 3)]
    {
        let deck = common::deck(table.game.rules());
        let average = deck.clone().map(|id| f64::from(id / 4 + 2)).sum::<f64>() / deck.len() as f64;
        let events = |hole: &[u8]| {
            let ranks = hole.iter().map(|id| id / 4 + 2).collect_vec();
            let pair = ranks.iter().copied().duplicates().max().unwrap_or(0);
            let [has_ace, has_two_big] =
                [ranks.contains(&14), ranks.iter().filter(|&&rank| rank >= 10).count() > 1];
            let is_high = f64::from(ranks.iter().sum::<u8>()) > average * cards as f64;
            let is_premium = pair >= 10 || has_ace && (ranks.contains(&13) || ranks.contains(&12));
            let is_suited = hole.iter().map(|id| id % 4).all_equal();
            [
                pair > 0,
                pair >= 10,
                has_ace,
                is_high,
                has_two_big,
                pair > 0 || has_two_big,
                is_premium,
                is_suited,
            ]
        };
        let all = deck.clone().combinations(cards).map(|hole| events(&hole)).collect_vec();
        assert_test(table, "hole_cards", |rows| {
            let claims = iproduct!(0..table.seats, 0..8).map(|(seat, event)| {
                let chance = all.iter().filter(|events| events[event]).count() as f64 / all.len() as f64;
                rows.iter().map(|row| (events(&row[seat * table.hole..][..cards])[event], chance)).collect()
            });
            claims.collect()
        });
    }
}

#[test]
fn low_starts() {
    let table = table(Game::RAZZ, 2);
    let events = |hole: &[u8]| {
        let ranks = hole.iter().map(|id| (id / 4 + 1) % 13 + 1).collect_vec();
        let is_within = |top| ranks.iter().all_unique() && ranks.iter().all(|&rank| rank <= top);
        [!ranks.iter().all_unique(), ranks.iter().sum::<u8>() < 21, is_within(8), is_within(6)]
    };
    let all = (0..52).combinations(3).map(|hole| events(&hole)).collect_vec();
    assert_test(table, "hole_cards", |rows| {
        let claims = iproduct!(0..2, 0..4).map(|(seat, event)| {
            let chance = all.iter().filter(|events| events[event]).count() as f64 / all.len() as f64;
            rows.iter().map(|row| (events(&row[7 * seat..][..3])[event], chance)).collect()
        });
        claims.collect()
    });
}

#[test]
fn matches() {
    let table = table(Game::HOLDEM, 2);
    let [rank, suit]: [fn(u8) -> u8; 2] = [|id| id / 4, |id| id % 4];
    for (name, kind, others) in [("rank_matches", rank, 3.0), ("suit_matches", suit, 12.0)] {
        assert_test(table, name, |rows| {
            let trials = |[a, b]: [usize; 2]| {
                rows.iter().map(|row| (kind(row[a]) == kind(row[b]), others / 51.0)).collect()
            };
            (0..9).array_combinations().map(trials).collect()
        });
    }
}
