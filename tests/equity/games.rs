//! Every game, with seats that are known in part.

use std::collections::HashMap;

use croupier::{Game, Hand, Matchup, Rules};
use itertools::Itertools;

use super::matchup;
use crate::common::{deck, line, rich_cards, run, tables};
use crate::reference::games;

/// Every way to deal so many more cards to each group.
fn deals(groups: &[(Vec<u8>, usize)], left: &[u8]) -> Vec<Vec<Vec<u8>>> {
    let Some(((known, more), rest)) = groups.split_first() else { return vec![Vec::new()] };
    let choices = left.iter().copied().combinations(*more).flat_map(|drawn| {
        let left = left.iter().copied().filter(|id| !drawn.contains(id)).collect_vec();
        deals(rest, &left)
            .into_iter()
            .map(move |others| [vec![[&known[..], &drawn].concat()], others].concat())
    });
    choices.collect()
}

#[test]
#[ignore = "exhaustive"]
fn exact_is_brute_force_and_samples_agree_with_it() {
    let mut random = fastrand::Rng::with_seed(16);
    let is_whole = |table: &croupier::Seating| table.game.seating(table.seats, None) == Ok(*table);
    for (table, turn) in [tables(2), tables(3)].concat().into_iter().filter(is_whole).cartesian_product(0..3)
    {
        let (game, rules) = (table.game, table.game.rules());
        // All but a few cards are dead, so that the deals are few.
        let mut cards = rich_cards(&mut random, rules, table.cards() + 3);
        let dead = deck(rules).filter(|id| !cards.contains(id)).collect_vec();
        let to_draw =
            if table.board == 5 { [5, 2, random.usize(..2)][turn] } else { random.usize(..=table.board) };
        let mut unknown = vec![0; table.seats];
        (0..[0, 2, 4][turn]).for_each(|_| unknown[random.usize(..table.seats)] += 1);
        let sizes =
            unknown.iter().map(|&more| (table.hole, more.min(table.hole))).chain([(table.board, to_draw)]);
        let groups =
            sizes.map(|(size, more)| (cards.split_off(cards.len() - (size - more)), more)).collect_vec();

        let (all, mut sums) = (deals(&groups, &cards), vec![HashMap::<&str, f64>::new(); table.seats]);
        for deal in &all {
            let (board, holes) = deal.split_last().unwrap();
            let winners = games::winners(
                game.name(),
                rules.name(),
                &holes.iter().map(Vec::as_slice).collect_vec(),
                board,
            );
            for (seat, sums) in sums.iter_mut().enumerate() {
                let ([high, low], category) = (
                    games::parts(&winners, seat),
                    games::high(game.name(), rules.name(), &holes[seat], board).category,
                );
                let (win, tie) =
                    (f64::from(high + low == 1.0), f64::from(high + low > 0.0 && high + low < 1.0));
                for (name, value) in
                    [("high", high), ("low", low), ("win", win), ("tie", tie), (category, 1.0)]
                {
                    *sums.entry(name).or_default() += value / all.len() as f64;
                }
            }
        }

        let seat = |(known, more): &(Vec<u8>, usize)| match known.is_empty() {
            true => "random".parse().unwrap(),
            false => (line(known).replace(' ', "") + &"??".repeat(if turn == 1 { *more } else { 0 }))
                .parse()
                .unwrap(),
        };
        let [board, dead] = [&groups[table.seats].0, &dead].map(|ids| Hand::from_ids(ids).unwrap());
        let matchup =
            Matchup::new(rules, groups[..table.seats].iter().map(seat)).game(game).board(board).dead(dead);
        let (exact, sampled) =
            (matchup.exact().unwrap(), matchup.sample(croupier::Sample::of(20_000).seed(1)).unwrap());
        assert_eq!((exact.deals, exact.game.name()), (all.len() as u64, game.name()), "{table:?} {groups:?}");
        for ((exact, sampled), sums) in exact.seats.iter().zip_eq(&sampled.seats).zip_eq(&sums) {
            let halves = exact
                .hi_lo
                .map_or([exact.equity, 0.0, exact.win], |halves| [halves.high, halves.low, halves.scoop]);
            let named = ["high", "low", "win", "tie"].into_iter().zip(halves.into_iter().chain([exact.tie]));
            for (name, share) in
                named.chain(exact.categories.iter().map(|&(category, share)| (category.name(), share)))
            {
                assert!(
                    (share - sums.get(name).unwrap_or(&0.0)).abs() < 1e-9,
                    "{name}: {table:?} {groups:?}"
                );
            }
            assert_eq!(exact.hi_lo.is_some(), game.is_hi_lo());
            assert!(
                (sampled.equity - exact.equity).abs() < 5.0 * sampled.standard_error + 1e-9,
                "{table:?} {groups:?}"
            );
        }
    }
}

/// One hand against a range is swept, and each of its hands alone is enumerated.
#[test]
fn lowball_ranges_are_the_mean_of_their_hands() {
    for rules in [Rules::AceToFive, Rules::DeuceToSeven] {
        let equity = |other: &str| {
            let matchup = Matchup::new(rules, ["7h2h", other].map(|seat| seat.parse().unwrap()));
            matchup.board("3h5h9c".parse().unwrap()).exact().unwrap().seats[0].equity
        };
        let left = (0..52).filter(|id| ![22, 2, 6, 14, 28].contains(id));
        let mean = left.combinations(2).map(|hand| equity(&line(&hand))).sum::<f64>() / 1081.0;
        assert!((equity("random") - mean).abs() < 1e-9);
    }
}

#[test]
fn an_omaha_seat_is_as_large_as_the_others_or_else_refused() {
    let deals = |seat: &str| {
        let matchup = matchup(Rules::Standard, &format!("AsAhKsKhQd {seat}"));
        matchup.game(Game::OMAHA).board("2c3d4h5s9h".parse().unwrap()).exact().ok().map(|found| found.deals)
    };
    // Beside two known cards, 40 are left.
    let expected = [Some(1), None, Some(40 * 39 * 38 / 6), None];
    assert_eq!(["9c8c7d6d5d", "9c8c????", "9c8c", "9c8c??"].map(deals), expected);
}

#[test]
fn a_seat_that_is_known_in_part_can_be_written_in_several_ways() {
    let sample = |arguments: &str| run(&format!("equity {arguments} -n 5000 --seed 1 --format json")).done();
    assert_eq!(sample("AsAh random --game omaha"), sample("AsAh???? random"));
    assert_eq!(sample("AsAh random --game omaha --cards 5"), sample("AsAh?????? ??????????"));
    assert_eq!(sample("AsAh???????? KdKc --game stud"), sample("AsAh KdKc --game stud"));
    assert_eq!(sample("As?? KK"), sample("As KK --game holdem"));
    let seats = ["As Ah ?? ??", "random"].map(|seat| seat.parse().unwrap());
    assert_eq!(
        Matchup::new(Rules::Standard, seats).sample(croupier::Sample::of(2).seed(1)).unwrap().game,
        Game::OMAHA
    );
    for arguments in
        ["--game stud-hi-lo As2d3c4h5s 9s9d9h2c3d --exact", "--game razz As random -n 300k --seed 1"]
    {
        let on = |threads| run(&format!("equity {arguments} --format json --threads {threads}")).done();
        assert_eq!(on(1), on(3));
    }
}
