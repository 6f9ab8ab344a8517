//! Every game, against the reference.

use croupier::internal::{self, VectorLevel};
use croupier::{Corpus, Deal, Format, Game, Hand, Records, Rules, Score, Seating};
use itertools::{Itertools, iproduct};
use serde_json::json;

use crate::common::{self, Folder, bytes, feed, line, rich_cards, run, seated, tables, tricky_rows};
use crate::reference::games;

fn text(table: Seating, row: &[u8]) -> String {
    let (holes, board) = seated(table, row);
    holes.into_iter().map(line).join("|")
        + &if board.is_empty() { String::new() } else { format!("/{}", line(board)) }
}

#[test]
fn every_table_is_settled_as_the_reference_does_at_every_level() {
    let mut random = fastrand::Rng::with_seed(16);
    for table @ Seating { game, .. } in [tables(2), tables(4)].concat() {
        let rich = (0..35).flat_map(|_| rich_cards(&mut random, game.rules(), table.cards())).collect_vec();
        let ids = [rich, tricky_rows(table, 1, if game.is_hi_lo() { 300 } else { 35 })].concat();
        let rows = ids.chunks(table.cards()).collect_vec();
        let [mut scores, mut lows] = [(); 2].map(|()| vec![Score::default(); rows.len() * table.seats]);
        let mut shares = vec![0.0; scores.len()];
        table.showdown_all(&ids, &mut scores, &mut lows, &mut shares).unwrap();

        let mut expected = String::new();
        for (row, shares) in rows.iter().zip(shares.chunks(table.seats)) {
            let (holes, board) = seated(table, row);
            let winners = games::winners(game.name(), game.rules().name(), &holes, board);
            let one_by_one = Deal::parse(text(table, row), game, false).unwrap().showdown();
            for (seat, (share, alone)) in shares.iter().zip_eq(one_by_one.shares()).enumerate() {
                let due: f64 = games::parts(&winners, seat).iter().sum();
                assert!((share - due).abs() < 1e-15 && *share == alone, "{game}: {}", text(table, row));
            }
            expected += &(games::text(&winners) + "\n");
        }
        let lines = rows.iter().map(|row| text(table, row)).join("\n");
        for level in VectorLevel::available() {
            let mut out = Vec::new();
            let corpus = internal::tuned(Corpus::new(game, [bytes(&lines)]), level, 1 << 20);
            assert_eq!(
                corpus.showdown(Records::new(&mut out, Format::Text)).unwrap().game.unwrap().name(),
                game.name()
            );
            assert_eq!(String::from_utf8(out).unwrap(), expected, "{table:?} at {level:?}");
        }
    }
}

/// Lows depend on ranks alone, so one hand of each set of ranks is every case.
#[test]
fn every_low_of_seven_cards_is_right_at_every_level() {
    let ranks = (0..13u8)
        .combinations_with_replacement(7)
        .filter(|ranks| ranks.windows(5).all(|run| run[0] != run[4]));
    let ids = ranks.flat_map(|ranks| (0..7).map(move |at| 4 * ranks[at] + at as u8 % 4)).collect_vec();
    for (game, level) in iproduct!([Game::RAZZ, Game::STUD_HI_LO], VectorLevel::available()) {
        let [mut scores, mut lows] = [(); 2].map(|()| vec![Score::default(); ids.len() / 7]);
        assert_eq!(level.score_seats(game.seating(1, None).unwrap(), &ids, &mut scores, &mut lows), 49_205);
        let value = |row| {
            if game.is_hi_lo() {
                games::low(game.name(), row, &[])
            } else {
                Some(games::high("razz", "ace-to-five", row, &[]))
            }
        };
        let pairs = if game.is_hi_lo() { lows } else { scores }
            .into_iter()
            .zip(ids.chunks(7).map(value))
            .sorted()
            .dedup()
            .collect_vec();
        assert!(
            pairs.windows(2).all(|two| two[0].0 < two[1].0 && two[0].1 < two[1].1),
            "{game} at {level:?}"
        );
        assert!(!game.is_hi_lo() || pairs.len() == 1 + 56 && pairs[0] == (Score::default(), None));
    }
}

#[test]
fn the_listed_pots_are_shared_as_listed() {
    let Some(path) = common::corpus("games.tsv") else { return };
    for row in std::fs::read_to_string(path).unwrap().lines() {
        let (game, cards, shares) = row.split('\t').collect_tuple().unwrap();
        let fraction = |text: &str| {
            text.split('/').map(|part| part.parse::<f64>().unwrap()).reduce(|a, b| a / b).unwrap()
        };
        let record = &feed(&format!("showdown --game {game} --format json"), cards).json()[0];
        assert_eq!(record["shares"], json!(shares.split(' ').map(fraction).collect_vec()), "{row}");
    }
}

#[test]
fn hi_lo_records_and_reports_have_their_fields() {
    let lines = "Ac2dQhJs|KcKdQcTd|Ad2hQdTh/3c4d8hKs7s\nAc2dQhJs|KcKdQcTd/3c4d9hKs9s\n";
    let show = |flags: &str| feed(&format!("showdown --game omaha-hi-lo{flags}"), lines);
    assert_eq!(show("").done(), "2 low 1,3\n2\n");
    let low = u32::from(Rules::AceToFive.score("7s 4d 3c 2d Ac".parse::<Hand>().unwrap()).unwrap());
    let records = show(" --format json").json();
    assert_eq!(
        (&records[0]["low_winners"], &records[0]["low_scores"]),
        (&json!([1, 3]), &json!([low, null, low]))
    );
    assert_eq!((&records[1]["low_winners"], &records[1]["low_scores"]), (&json!([]), &json!([null, null])));
    assert!(
        show(" --format csv")
            .done()
            .starts_with("file,line,winners,categories,scores,shares,low_winners,low_scores\n")
    );
    let summary = &show(" --summary --format json").json()[0];
    assert_eq!(
        (&summary["game"], &summary["wins"], &summary["splits"]),
        (&json!("omaha-hi-lo"), &json!([0, 1, 0]), &json!(1))
    );
    let ranked =
        feed("rank --game omaha-hi-lo --format json", "Ac2dQhJs/3c4d8hKs7s\nKcKdQcTd/3c4d8hKs7s").json();
    assert_eq!((&ranked[0]["low_score"], &ranked[1]["low_score"]), (&json!(low), &json!(null)));

    let game = |lines| feed("showdown --summary --format json", lines).json()[0]["game"].clone();
    assert_eq!(game("AhKs|7d2c/Jc9s2h"), "holdem");
    assert_eq!(game("AhKs|7d2c/Jc9s2h\nAhKsQhQd|7d2c3c4c/Jc9s2h"), json!(null));
}

#[test]
fn what_does_not_fit_a_game_is_told_what_the_game_needs() {
    for (arguments, needs) in [
        ("showdown --game omaha AhKs|7d2c/Jc9s2h", "in Omaha a seat has 4 to 6 cards and the board 3 to 5"),
        ("showdown --game holdem AhKs|7d2c/Jc9s", "in hold'em a seat has 2 cards"),
        ("showdown --game razz AhKs2c3c4c|7d2d3d4d5d", "in razz a row has 7 cards for each seat"),
        ("showdown --game holdem Ah Ks 7d 2c Jc 9s 2h 5d", "2 cards for each seat and then a board of 5"),
        ("rank --game draw AhKs2c3c4c/5d", "in draw a seat has 5 cards and there is no board"),
        ("rank --game razz --rules standard AhKs2c3c4c5d6d", "razz is played under ace-to-five rules"),
        ("deal -n 1 --game omaha-hi-lo --rules short-deck", "standard or ace-high rules, not short-deck"),
        ("deal -n 1 --game omaha --cards 7", "4 to 6 cards"),
        ("deal -n 1 --game stud --seats 8", "stud needs 7 for each of 8 seats, so 7 seats at most"),
        ("deal -n 1 --game omaha --cards 6 --seats 8", "and 5 for the board, so 7 seats at most"),
        ("deal -n 1 --game draw --board 3", "there is no board"),
        ("equity --game stud As?? Ks?? Qs?? Js?? Ts?? 9s?? 8s?? 7s??", "7 seats at most"),
        ("equity --game stud AsAh KsKh --board 2c3c4c", "in stud a seat has 7 cards, or 6 and a board of 1"),
        ("equity --game holdem AsKsQs AA", "in hold'em a seat has 2 cards"),
        ("equity --game stud AA random", "a range that stud does not have"),
        ("equity AAxx AsKsQsJs", "write AA** for any other cards"),
        ("equity AsKsQs random", "name the game"),
        ("equity Ah KK", "name the game"),
        ("equity 2c3c4c5c6c7c8c random", "name the game"),
    ] {
        run(arguments).fails_with(needs);
    }
}

#[test]
fn a_flat_row_is_the_seats_and_then_the_board() {
    let folder = Folder::new().with("board_first", "Jc,9s,2h,5d,Qh,Ah,Ks,7d,2c\n");
    assert_eq!(feed("showdown --game holdem", "Ah Ks 7d 2c Jc 9s 2h 5d Qh").done(), "2\n");
    assert_eq!(folder.run("showdown board_first --game holdem --columns 6-9,1-5").done(), "2\n");
    folder.run("deal -n 50 --seed 1 --game holdem -o deals.npy").done();
    let swapped = folder.run("showdown deals.npy --game holdem --columns 3-4,1-2,5-9").done();
    let straight = folder.run("showdown deals.npy --game holdem").done();
    assert!(
        straight
            .lines()
            .zip_eq(swapped.lines())
            .all(|pair| [("1", "2"), ("2", "1"), ("1,2", "1,2")].contains(&pair))
    );
}
