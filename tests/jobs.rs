//! Each command's job as a call of the library: the same result, and one `Run` for all.

use std::io::{Cursor, sink};
use std::sync::mpsc::channel;

use croupier::word::{Level, Match, Player, Replay, Solver, Subsequence, Unsettled};
use croupier::{
    Card, Category, Classifier, Corpus, Deal, DealError, Dealer, EquityError, FileError, Format, FullHouse,
    Game, GameError, Hand, HandRange, Matchup, Rank, Records, Rules, Run, Score, Seating, Simulation, Suit,
    Table, Verdict,
};
use itertools::{Itertools, iproduct};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json, to_value};

use crate::common::{Folder, WHITE_WINS, bytes, feed, rich_cards, run, showdowns};
use crate::reference;

const LOG: &str = "STATE:0:cc/cc/cc/cc:AsAh|KsKh/2c7d9h/3s/4c:-10|10:a|b\n";

#[track_caller]
fn assert_prints(folder: &Folder, command: &str, result: impl Serialize) {
    assert_eq!(
        folder.run(&format!("{command} --format json")).out,
        serde_json::to_string(&result).unwrap() + "\n"
    );
}

#[test]
fn a_result_is_what_its_command_prints() {
    let (text, verdicts) = showdowns(1, 500);
    let folder =
        Folder::new().with("in", text).with("out", verdicts).with("log", LOG).with("hand", "As Ks Qs Js Ts");
    let (rules, path) = (Rules::Standard, |name| folder.path(name).display().to_string());
    let corpus = |name| Corpus::new(rules, [path(name)]);
    assert_prints(
        &folder,
        "judge in --rules standard --summary",
        corpus("in").judge(Records::none()).unwrap(),
    );
    assert_prints(
        &folder,
        &format!("judge {} --rules standard --expect out", path("in")),
        corpus("in").expect(path("out")).unwrap(),
    );
    assert_prints(&folder, "rank hand --summary", corpus("hand").rank(Records::none()).unwrap());
    assert_prints(&folder, "showdown log --summary", corpus("log").showdown(Records::none()).unwrap());
    assert_prints(&folder, "audit in", corpus("in").audit().unwrap());
    assert_prints(
        &folder,
        "stats -n 1000 --seed 1",
        Simulation::new(Table::new(Game::DRAW)).unwrap().sample(croupier::Sample::of(1000).seed(1)).unwrap(),
    );
    assert_prints(
        &folder,
        "equity AA KK",
        Matchup::new(rules, ["AA", "KK"].map(|range| range.parse().unwrap())).exact().unwrap(),
    );
    assert_prints(&folder, "word solve bad --moves", Solver::new().solve("bad", true).unwrap());
    assert_prints(&folder, "word replay poker 1 1", Replay::new("poker", &[1, 1]).unwrap());
    assert_prints(&folder, "word lis poker", Subsequence::longest("poker").unwrap());
    assert_prints(
        &folder,
        "word match smart greedy -n 9 --seed 1",
        Match::new(Level::Smart, Level::Greedy, 12, 1).play(9, &Solver::new()),
    );
}

#[test]
fn a_report_as_text_loses_no_field() {
    let text = Format::Text.report(&Replay::new("bad", &[1]).unwrap());
    assert_eq!(
        text,
        "word    bad\nwinner  first\n\nplayer    first\nposition  1\nletter    b\nleft      ad\n"
    );
}

#[test]
fn new_csv_columns_come_last() {
    let header = |command: &str, input: &str| {
        feed(&format!("{command} --format csv"), input).out.lines().next().unwrap().to_owned()
    };
    assert_eq!(
        header("showdown --explain --on-error mark", ""),
        "file,line,winners,categories,scores,reason,error,shares"
    );
    assert_eq!(
        header("audit", &showdowns(1, 500).0),
        "rules,cards,deals,passed,errors,name,p_value,failed,finding,overall_p_value,game,examined,overall_finding,untested,deals_needed,outcome,copies,unread_files"
    );
    assert!(
        header("stats -n 9 --seed 1", "")
            .contains("p_value,category,count,share,low,high,probability,degrees_of_freedom,game,")
    );
    let rows = feed("showdown --format csv --on-error mark", "AhKs|AdKc|AsKd/2c3d4h\nAh|x\n").done();
    let rows = csv::Reader::from_reader(rows.as_bytes()).into_records().map(Result::unwrap).collect_vec();
    assert_eq!((&rows[0][5], &rows[0][6]), ("", &*[1.0 / 3.0; 3].iter().join(" ")));
    assert_eq!((rows[1][5].contains("is not a card"), &rows[1][6]), (true, ""));
}

/// A game, a line, a batch of ids and the command all share a pot as the reference does.
#[test]
fn every_way_to_a_showdown_agrees() {
    let mut random = fastrand::Rng::with_seed(14);
    let games = [
        (Game::HOLDEM, 2, 3),
        (Game::HOLDEM, 2, 5),
        (Game::OMAHA, 4, 5),
        (Game::OMAHA, 6, 4),
        (Game::STUD, 7, 0),
    ];
    for (&rules, (game, hole, board)) in iproduct!(Rules::ALL, games) {
        let game = game.under(rules).unwrap();
        let seating = game.with_cards(hole).unwrap().seating(4, Some(board)).unwrap();
        let rows = (0..60).map(|_| rich_cards(&mut random, rules, seating.cards())).collect_vec();
        let (mut scores, mut shares) = (vec![Score::default(); 4 * 60], vec![0.0; 4 * 60]);
        seating.showdown_all(&rows.concat(), &mut scores, &mut [], &mut shares).unwrap();
        let (mut lines, mut expected) = (String::new(), Vec::new());
        for (ids, shares) in rows.iter().zip(shares.chunks(4)) {
            let (holes, board) = ids.split_at(4 * hole);
            let winners = (0..4).max_set_by_key(|seat| {
                reference::ranking::seat(rules.name(), &holes[seat * hole..][..hole], board)
            });
            let due =
                (0..4).map(|seat| f64::from(winners.contains(&seat)) / winners.len() as f64).collect_vec();
            let (seats, board) = (
                holes.chunks(hole).map(|ids| Hand::from_ids(ids).unwrap()).collect_vec(),
                Hand::from_ids(board).unwrap(),
            );
            let showdown = game.showdown(&seats, board).unwrap();
            assert_eq!((showdown.shares().collect_vec(), shares), (due.clone(), &due[..]));
            let line =
                seats.iter().join("|") + &if board.is_empty() { String::new() } else { format!("/{board}") };
            assert_eq!(Deal::parse(&line, rules, false).unwrap().showdown(), showdown);
            lines += &(line + "\n");
            expected.push(to_value(showdown).unwrap());
        }
        let mut records = feed(&format!("showdown --rules {rules} --explain --format json"), lines).json();
        records.iter_mut().for_each(|record| {
            record.as_object_mut().unwrap().retain(|name, _| name != "file" && name != "line")
        });
        assert_eq!(records, expected);
    }
}

#[test]
fn a_game_refuses_what_is_no_deal_of_it() {
    let [aces, also_aces, kings, flop] =
        ["AsAh", "AsAd", "KsKh", "2c3d4h"].map(|cards| cards.parse::<Hand>().unwrap());
    assert_eq!(
        Game::HOLDEM.showdown(&[aces, also_aces], flop),
        Err(GameError::Shared("As".parse().unwrap()))
    );
    assert_eq!(Game::HOLDEM.showdown(&[], flop), Err(GameError::NoSeat));
    assert!(matches!(
        Game::OMAHA.showdown(&[aces, kings], flop),
        Err(GameError::Sizes { hole: 2, board: 3, .. })
    ));
    assert!(Game::HOLDEM.showdown(&[aces; 40], flop).is_err());
    let (seating, ids) =
        (Game::HOLDEM.seating(2, Some(3)).unwrap(), [0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 1, 4, 5, 6]);
    let error = seating.showdown_all(&ids, &mut [Score::default(); 4], &mut [], &mut [0.0; 4]).unwrap_err();
    assert_eq!(error.to_string(), "row 1: 2d is in two hands");
    assert!(seating.showdown_all(&ids, &mut [Score::default(); 3], &mut [], &mut [0.0; 3]).is_err());
}

#[test]
fn a_cancelled_run_gives_no_result() {
    let (run, rules) = (Run::new(), Rules::Standard);
    run.cancel();
    let corpus = |text| Corpus::new(rules, [bytes(text)]).run(&run);
    let dealer = Dealer::seeded(rules, 10, 1).unwrap().run(&run);
    let endings = [
        corpus(WHITE_WINS).judge(Records::none()).err(),
        corpus(WHITE_WINS).expect(bytes("Tie.")).err(),
        corpus(WHITE_WINS).audit().err(),
        corpus("As Ks Qs Js Ts").rank_to_array(Cursor::new(Vec::new())).err(),
        corpus(LOG).showdown(Records::none()).err(),
        croupier::Settler::new(corpus(LOG)).verify(Records::none()).err(),
        dealer.write(0, 9, Seating::TWO_HANDS, Format::Text, sink()).err(),
        Classifier::new(rules, FullHouse::Ranks).run(&run).converse(bytes("As"), sink(), |_| {}).err(),
        Solver::new().run(&run).solve_list(bytes("bad"), false, |_| Ok(())).err(),
    ];
    assert!(endings.iter().all(|ending| matches!(ending, Some(FileError::Cancelled))), "{endings:?}");
    assert_eq!(crate::common::hands_of(rules, 5).run(&run).exact(), Err(DealError::Cancelled));
    assert_eq!(dealer.fill(0, &mut [0; 10]), Err(DealError::Cancelled));
    let matchup = Matchup::new(rules, ["AA", "KK"].map(|range| range.parse().unwrap())).run(&run);
    assert_eq!(
        [matchup.exact(), matchup.estimate(1)],
        [Err(EquityError::Cancelled), Err(EquityError::Cancelled)]
    );
    assert_eq!(Match::new(Level::Smart, Level::Smart, 9, 1).play(99, &Solver::new().run(&run)).games, 0);
    // A falling run of nearly half the letters, among noise, must be searched.
    let mut random = fastrand::Rng::with_seed(1);
    let words = (0..1_000)
        .map(|_| (0..100).map(|at| if at % 9 < 4 { 100 - at } else { random.u8(..100) }).collect_vec());
    let hasty = Solver::new().time_limit(std::time::Duration::ZERO);
    let open = { words }.find(|word| hasty.winner(word) == Err(Unsettled::TimeLimit)).unwrap();
    assert_eq!(Solver::new().run(&run).winner(&open), Err(Unsettled::Cancelled));
}

#[test]
fn a_long_job_reports_progress_and_can_be_cancelled_from_there() {
    for threads in [1, 3] {
        let (plain, (hear, heard)) = (Run::new().threads(threads), channel());
        let run = plain.clone().on_progress(move |done| {
            hear.send(done).unwrap();
            if done > 2_000_000 {
                plain.cancel();
            }
        });
        assert_eq!(
            crate::common::hands_of(Rules::Standard, 5).run(&run).sample(croupier::Sample::of(u64::MAX)),
            Err(DealError::Cancelled)
        );
        let heard = heard.try_iter().collect_vec();
        assert!(heard.len() > 1 && heard.is_sorted() && heard[heard.len() - 2] <= 2_000_000, "{heard:?}");
    }
}

#[test]
fn advice_names_a_setting_as_its_user_knows_it() {
    let twice = "2H 3D 5S 9C KD 2H 3H 4S 8C AH";
    let error = Corpus::new(Rules::Standard, [bytes(twice)]).judge(Records::none()).unwrap_err();
    assert!(error.to_string().ends_with("give `multi_deck`"), "{error}");
    run(&format!("judge {twice}")).fails_with("give --multi-deck");
}

#[track_caller]
fn assert_stored_as<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: T, stored: Value) {
    assert_eq!(to_value(&value).unwrap(), stored);
    assert_eq!(serde_json::from_value::<T>(stored).unwrap(), value);
    assert!(serde_json::from_value::<T>(json!("no such thing")).is_err());
}

#[test]
fn values_are_stored_as_people_write_them() {
    let hand: Hand = "As Ks Qs Js Ts".parse().unwrap();
    let score = Rules::Standard.score(hand).unwrap();
    assert_stored_as(Card::new(Rank::Ten, Suit::Hearts), json!("Th"));
    assert_stored_as(hand, json!("As Ks Qs Js Ts"));
    assert_stored_as(score, json!(u32::from(score)));
    assert_stored_as(
        (Rank::Ace, Suit::Clubs, Rules::ShortDeck, Category::TwoPairs),
        json!(["A", "c", "short-deck", "two_pairs"]),
    );
    assert_stored_as((Verdict::Tie, Player::First, Level::Smart), json!(["tie", "first", "smart"]));
    assert_stored_as("QQ+, AKs:0.5".parse::<HandRange>().unwrap(), json!("QQ+, AKs:0.5"));
    assert!(serde_json::from_value::<Score>(json!(0)).is_err());
}

#[test]
fn a_weight_belongs_to_every_hand_of_its_text() {
    let range =
        HandRange::from_weights([("AA;KK", 0.25), ("Ah,Kh", 1.0), ("JJ TT", 0.5), ("KK", 0.0)]).unwrap();
    assert_eq!(range, "AA:0.25, AhKh, JJ:0.5, TT:0.5".parse().unwrap());
    for refused in [("AA:0.5", 0.5), ("AA", 2.0), ("AA", f64::NAN), ("AA", 0.0)] {
        assert!(HandRange::from_weights([refused]).is_err(), "{refused:?}");
    }
}
