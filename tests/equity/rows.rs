//! Equity for many rows.

use croupier::{EquityError, Hand, HandRange, Matchup, Opponent, Rules, Run};
use fastrand::Rng;
use itertools::Itertools;

use super::parts::range;
use super::{hand, text};
use crate::common::{self, Folder};
use crate::reference::equity::{Seat, brute_force};

fn opponent(rules: Rules, range: &str) -> Opponent {
    Opponent::new(rules, range.parse().unwrap()).unwrap()
}

fn by_brute_force(rules: Rules, cards: &[u8], against: &Seat) -> Option<f64> {
    let seats = [vec![(cards[..2].to_vec(), 1.0)], against.clone()];
    let (_, shares) = brute_force(rules.name(), common::deck(rules), &seats, &cards[2..], &[])?;
    Some(shares[0].get("equity").copied().unwrap_or(0.0))
}

fn by_matchup(rules: Rules, cards: &[u8], against: &str) -> f64 {
    let seats: [HandRange; 2] = [common::line(&cards[..2]).parse().unwrap(), against.parse().unwrap()];
    Matchup::new(rules, seats).board(hand(&cards[2..])).exact().unwrap().seats[0].equity
}

#[test]
#[ignore = "exhaustive"]
fn against_random_it_matches_brute_force_and_the_other_methods() {
    let mut random = Rng::with_seed(191);
    for &rules in Rules::ALL {
        let everyone: Seat = common::deck(rules).combinations(2).map(|cards| (cards, 1.0)).collect();
        let (anyone, rounds) = (opponent(rules, "random"), if rules.is_lowball() { 1 } else { 20 });
        for (size, count) in [(7, 400 * rounds), (6, 40 * rounds), (5, 3 * rounds), (2, rounds / 7)] {
            for round in 0..count {
                let cards = common::rich_cards(&mut random, rules, size);
                let expected = match (size, round) {
                    (7, ..60) | (6, 0) => by_brute_force(rules, &cards, &everyone).unwrap(),
                    _ => by_matchup(rules, &cards, "random"),
                };
                let found = anyone.equity(hand(&cards[..2]), hand(&cards[2..])).unwrap();
                assert!((found - expected).abs() < 1e-12, "{} under {rules}", common::line(&cards));
            }
        }
    }
}

/// A flop is played whole once enough of its hands are foreseen or have been asked for. A new opponent plays one alone.
#[test]
fn against_random_a_whole_flop_gives_what_each_hand_does_alone() {
    let mut random = Rng::with_seed(194);
    for rules in [Rules::Standard, Rules::AceHigh, Rules::ShortDeck] {
        let rich = common::rich_cards(&mut random, rules, 3);
        for flop in [&rich[..], &[51, 47, 19], &[50, 46, 21], &[48, 49, 22], &[16, 25, 34]] {
            let holes = common::deck(rules).filter(|card| !flop.contains(card)).combinations(2);
            let spots = holes.map(|hole| (hand(&hole), hand(flop))).collect_vec();
            let (told, untold) = (opponent(rules, "random"), opponent(rules, "random"));
            // A hand outside the short deck, or on top of the board, must not upset the plan.
            let strays = (0..52).combinations(2).map(|hole| (hand(&hole), hand(flop))).collect_vec();
            told.foresee(strays.into_iter());
            for (row, &(hole, board)) in spots.iter().enumerate() {
                let found = told.equity(hole, board).unwrap();
                assert_eq!(untold.equity(hole, board), Ok(found));
                if row % 7 == 0 {
                    assert_eq!(opponent(rules, "random").equity(hole, board), Ok(found), "{hole} on {board}");
                }
            }
        }
    }
}

/// The first rows on a board are played one by one, and the later ones all at once.
#[test]
fn against_a_range_it_matches_brute_force_whatever_came_before() {
    let mut random = Rng::with_seed(192);
    for round in 0..45 {
        let (rules, size) = (Rules::ALL[round % 5], [5, 4, 3][round % 3]);
        let cards = common::rich_cards(&mut random, rules, size + 14);
        let (board, weights) = (&cards[..size], random.usize(..3));
        let against = range(&mut random, &cards[size - 1..], [1, 3, 12, 30][round % 4], weights);
        let shared = opponent(rules, &text(&against));
        for (row, hole) in cards[size..].iter().copied().combinations(2).enumerate() {
            let found = shared.equity(hand(&hole), hand(board));
            assert_eq!(found, opponent(rules, &text(&against)).equity(hand(&hole), hand(board)));
            if size > 3 && row % 5 == 0 || row == 90 {
                let expected = by_brute_force(rules, &[&hole, board].concat(), &against);
                assert_eq!(found.is_ok(), expected.is_some());
                assert!((found.unwrap_or(0.0) - expected.unwrap_or(0.0)).abs() < 1e-11, "{round}: {hole:?}");
            }
        }
    }
}

#[test]
fn ranges_that_suits_leave_alike_share_boards_and_hands_before_the_flop() {
    let (mut random, rules) = (Rng::with_seed(193), Rules::ShortDeck);
    for (against, size) in
        [("TT+,AQ+:0.3,KQs", 2), ("AhKh,QQ:0.5", 2), ("TT+,AQ+:0.3,KQs", 5), ("AhKh,AdKd", 6)]
    {
        let shared = opponent(rules, against);
        for row in 0..150 {
            let cards = common::rich_cards(&mut random, rules, size);
            let found = shared.equity(hand(&cards[..2]), hand(&cards[2..]));
            if row % 15 == 0
                && let Ok(equity) = found
            {
                assert_eq!(found, opponent(rules, against).equity(hand(&cards[..2]), hand(&cards[2..])));
                assert!(
                    (equity - by_matchup(rules, &cards, against)).abs() < 1e-12,
                    "{cards:?} against {against}"
                );
            }
        }
    }
}

#[test]
fn bad_rows_and_cancelling_are_errors() {
    let aces = opponent(Rules::Standard, "AA");
    let equity = |hole: &str, board: &str| aces.equity(hole.parse().unwrap(), board.parse().unwrap());
    assert_eq!(equity("AhKhQh", ""), Err(EquityError::Hole(3)));
    assert_eq!(equity("AhKh", "2c3c"), Err(EquityError::Board(2)));
    assert_eq!(equity("AhKh", "2c3cKh"), Err(EquityError::TwoPlaces("Kh".parse().unwrap())));
    assert_eq!(equity("AhAd", "2c3cAs"), Err(croupier::DealError::Blocked(2).into()));
    assert_eq!(
        Opponent::new(Rules::Standard, "AsAhKsKh".parse().unwrap()).err(),
        Some(croupier::RangeError::NotHoldem.into())
    );
    let run = Run::new();
    run.cancel();
    assert_eq!(aces.run(&run).equity(hand(&[0, 1]), Hand::EMPTY), Err(EquityError::Cancelled));
}

fn equities_of(folder: &Folder, arguments: &str) -> Vec<f64> {
    let records = folder.run(&format!("equity {arguments} --format json")).json();
    let of_record = |record: &serde_json::Value| match record.get("seats") {
        Some(seats) => {
            seats.as_array().unwrap().iter().map(|seat| seat["equity"].as_f64().unwrap()).collect_vec()
        }
        None => serde_json::from_value(record["equities"].clone()).unwrap(),
    };
    records.iter().flat_map(of_record).collect()
}

#[test]
fn a_line_means_what_the_same_seats_do_as_arguments() {
    for (lines, flags, arguments) in [
        ("AhKh | QQ+,AK / Qh Jh 2c", "", "AhKh QQ+,AK --board QhJh2c"),
        ("hero,villain,board\nAhKh,\"QQ+,AK\",Qh Jh 2c", "", "AhKh QQ+,AK --board QhJh2c"),
        ("7,AhKh,\"QQ+,AK\",Qh Jh 2c", " --columns 2-4", "AhKh QQ+,AK --board QhJh2c"),
        ("[Ah Kh] [Qh Jh 2c]", " --against QQ+,AK", "AhKh QQ+,AK --board QhJh2c"),
        ("Ah,Kh,Qh,Jh,2c,3d", "", "AhKh random --board QhJh2c3d"),
        ("hand;flop;turn;river\nAh Kh;Qh Jh 2c;3d;", "", "AhKh random --board QhJh2c3d"),
        ("50 46 42 38 0", " --from ids", "AhKh random --board QhJh2c"),
        ("My spots\nqq+ / 2c3c4d/5h", "", "QQ+ random --board 2c3c4d5h"),
        ("[50]AA,KK[/50],QQ | 5% / 2c3c4d", "", "AA:0.5,KK:0.5,QQ 5% --board 2c3c4d"),
        ("AhKh,AsKs | 7d2c,7h2d / 3c4c9d", "", "AhKh,AsKs 7d2c,7h2d --board 3c4c9d"),
        ("hero,villain\nAhKh,QQ", "", "AhKh QQ"),
        ("board,villain,hero\n2c3c4d,QQ,AhKh", "", "AhKh QQ --board 2c3c4d"),
        ("range,board\n\"AhKh,AsKs,AdKd,AcKc\",2c3c4d", "", "AKs random --board 2c3c4d"),
        ("hero,villain1,villain2,board\nAhKh,QsQd,7c7d,2c3c9h", "", "AhKh QsQd 7c7d --board 2c3c9h"),
        ("range_1,range_2,range_3,board\nAA,KK,,2c3c9h", "", "AA KK --board 2c3c9h"),
        ("hero1,hero2,BB range,board\nAh,Kh,QQ,2c3c9h", "", "AhKh QQ --board 2c3c9h"),
        ("hero,villain,villain_vpip\nAhQh,KK,24%", " --columns 1,3", "AhQh 24%"),
        ("hand_btn,hand_bb,board\nAK,QQ,2c3c9h", " --columns 1-3", "AK QQ --board 2c3c9h"),
        ("Spots, June\nAhKh | QQ+,AK,JJ", "", "AhKh JJ+,AK"),
        ("AhKh:0.5", "", "AhKh random"),
        ("As?? / 2c3c4d", " --exact", "As?? random --board 2c3c4d"),
        ("QQ+, AK: 0.5 / 2c3c4d", "", "QQ+,AK:0.5 random --board 2c3c4d"),
        ("AcAs | @./kings", "", "AcAs KK"),
        ("AcAs KhKd", "", "AcAs KhKd"),
        ("AcAs KhKd 7c6c", " --dead 2d", "AcAs KhKd 7c6c --dead 2d"),
        ("AsAhKsKh|9c8c7d6d/2c5dTs", "", "AsAhKsKh 9c8c7d6d --board 2c5dTs"),
        ("As2d3c4h7s | Ah2c5d6sQs", " --game razz", "As2d3c4h7s Ah2c5d6sQs --game razz"),
        ("AhKh", " -n 1000 --seed 3", "AhKh random -n 1000 --seed 3"),
        ("random|random|random", " --seed 3", "random random random --seed 3"),
    ] {
        let folder = Folder::new().with("kings", "KK").with("spots", lines);
        let (found, expected) =
            (equities_of(&folder, &format!("--file spots{flags}")), equities_of(&folder, arguments));
        assert!(found.len() == expected.len() && !found.is_empty(), "{lines}: {found:?}");
        assert!(
            found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-12),
            "{lines}"
        );
    }
}

#[test]
fn bad_lines_stop_the_run_or_are_marked_or_skipped_in_their_places() {
    let good = "AhKh/QhJhTh\n".repeat(700);
    // The second is good cards, which leave the range no hand.
    let folder = Folder::new()
        .with("spots", format!("{good}AhAd/As2c3d\n{good}AhKh | QQ+,Zz\n\nAA | KK / 2c 3d\n{good}"));
    let run = |flags: &str| folder.run(&format!("equity --file spots --against AA{flags}"));
    let won = "1.000000 0.000000\n".repeat(700);
    let stopped = run("");
    stopped.fails_with("spots:701: the range of seat 2 is empty");
    assert_eq!(stopped.out, won);
    let unused = Folder::new().with("spots", "AhKh,AsKs / Jh9h2c").run("equity --file spots --against QQ");
    assert_eq!(unused.err, "note: --against was not used for 1 line of several seats\n");
    assert_eq!(run(" --on-error skip").done(), won.repeat(3));
    let marked = run(" --on-error mark");
    assert!(
        marked.err.contains("spots:1402: seat 2: \"Zz\" is not")
            && marked.err.contains("spots:1404: a board has")
    );
    assert_eq!(marked.done(), format!("{won}Error.\n{won}Error.\nError.\n{won}"));
    let csv = run(" --on-error mark --format csv").done();
    assert!(csv.starts_with("file,line,method,equities,error\nspots,1,exact,1.0 0.0,\n"), "{csv}");
    assert!(csv.ends_with("\nspots,2104,exact,1.0 0.0,\n"));

    run(" --on-error mark -o out.npy").done();
    let array: Vec<f64> = npyz::NpyFile::new(&folder.bytes("out.npy")[..]).unwrap().into_vec().unwrap();
    assert_eq!(
        (array.len(), array.iter().positions(|equity| equity.is_nan()).collect()),
        (2103, vec![700, 1401, 1402])
    );
}

#[test]
fn every_way_of_reading_gives_the_same_bytes() {
    let folder = Folder::new();
    folder.run("deal --game holdem --seats 1 --hold Ah --board 2c7d9h?? -n 3000 --seed 1 -o rows.npy").done();
    folder.run("deal --game holdem --seats 1 --hold Ah --board 2c7d9h?? -n 3000 --seed 1 -o rows.txt").done();
    folder.run("deal --game holdem --seats 1 --hold Ah --board 2c7d9h?? -n 3000 --seed 1 -o rows.gz").done();
    for against in ["random", "22+:0.37,A2+,KT+:0.9"] {
        let results =
            ["rows.npy --threads 1", "rows.npy --threads 5", "rows.txt --no-mmap", "rows.gz"].map(|input| {
                folder.run(&format!("equity --against {against} -o out.npy --file {input}")).done();
                folder.bytes("out.npy")
            });
        assert!(results.iter().all_equal() && results[0].len() == 128 + 8 * 3000);
    }
}

#[test]
fn what_could_be_another_column_or_another_seat_is_refused() {
    for (lines, words) in [
        ("id,hole,board\n22,AhKh,2c7d9h", "2: the header's \"id\" is neither a seat nor the board"),
        ("hole,board,equity\nAhKh,2c7d9h,55%", "2: the header's \"equity\""),
        ("hand,stack\nAhKh,75", "2: the header's \"stack\""),
        ("hero,villain,board,villain_vpip\nAhQh,KK,Qs9h4h,24%", "2: the header's \"villain_vpip\""),
        ("hero,villain,board,hero_stack\nAhQh,KK,Qs9h4h,75", "2: the header's \"hero_stack\""),
        ("hand_id,hero,villain\n22,AhQh,KK", "2: the header's \"hand_id\""),
        ("hero_hand,hero_range,villain,board\nAhQh,TT+,KK,Qs9h4h", "both name one seat"),
        ("hero_hand,hero_best,villain,board\nAhQh,AsKs,KK,Qs9h4h", "both name one seat"),
        ("alice,bob\nAhKh,QQ", "2: the header names no seat"),
        ("hero,villain\nAhQh,TT+,AK", "2: this row has 3 fields, but the header has 2"),
        ("hero,villain\nAhQh,KsKd,QsQd", "2: this row has 3 fields"),
        ("AhKh QQ / 2c 7d 9h", "write AhKh | QQ for several seats, or {AhKh,QQ} for one range"),
        ("AhKh\tQQ+,AK", "write AhKh | QQ+,AK for"),
        ("hero,villain,flop,turn,river\nAhKh,QQ,Jh9h2c,,3d", "a street of the board is missing"),
        ("AKs QhJh2c", "if Qh Jh 2c is the board, put / before it"),
        ("AhKh | QsQd | QhJh2c", "if Qh Jh 2c is the board"),
        ("AhKh | AhAs", "Ah is in two hands\n"),
        ("AA;KK", "write AA | KK for"),
    ] {
        Folder::new().with("spots", lines).run("equity --file spots").fails_with(words);
    }
    let unquoted = Folder::new().with("spots", "hero,board,villain\nAhQh,Qs9h4h,TT+,AK");
    unquoted.run("equity --file spots --columns 1,3,2").fails_with("2: this row has 4 fields");
}

#[test]
fn more_boards_than_are_remembered_change_nothing() {
    let (mut random, shared) = (Rng::with_seed(196), opponent(Rules::Standard, "TT+:0.3,AK"));
    let rows = (0..20_000).map(|_| random.choose_multiple(0..52, 7)).collect_vec();
    let equities =
        || rows.iter().map(|cards| shared.equity(hand(&cards[..2]), hand(&cards[2..]))).collect_vec();
    let first = equities();
    assert_eq!(first, equities());
    for (cards, found) in rows.iter().zip(first).step_by(50) {
        assert!((found.unwrap() - by_matchup(Rules::Standard, cards, "TT+:0.3,AK")).abs() < 1e-12);
    }
}
