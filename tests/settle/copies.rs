//! A hand counts once, however often it is there.

use std::collections::HashSet;

use croupier::cluster::SeenHands;
use croupier::internal::{VectorLevel, tuned};
use croupier::{Format, OnError, Records, Run, Settler, Status};
use itertools::{Itertools, iproduct};
use serde_json::json;

use super::sites::{BLINDS, HOLDEM, hand};
use super::{CASH, SERVER, changed, corpus, hands_of};
use crate::common::{Folder, bytes, feed};

fn statuses(texts: &[&str]) -> Vec<Status> {
    let hands = hands_of(Settler::new(corpus(bytes(texts.concat())).keep_copies(false)));
    hands.unwrap().iter().map(|hand| hand.status).collect()
}

fn first_hand() -> &'static str {
    &CASH[..CASH.find("PokerStars Hand #102").unwrap()]
}

#[test]
fn the_first_of_each_number_counts_however_the_files_are_read() {
    let mut random = fastrand::Rng::with_seed(1);
    let numbers = (0..6_000).map(|_| random.u32(..4_000)).collect_vec();
    let text = |numbers: &[u32]| {
        numbers.iter().map(|number| first_hand().replace("#101", &format!("#{number}"))).join("")
    };
    let folder = Folder::new().with("a", text(&numbers[..50])).with("b", text(&numbers[50..5_000]));
    let folder = folder
        .with("c", text(&numbers[..50]))
        .with("d", text(&numbers[5_000..]) + "PokerStars Hand #1: (\nSeat 1: x\n");
    for (threads, chunk) in iproduct!([1, 3], [3_000, 1 << 20]) {
        let corpus = corpus(folder.path(""))
            .keep_copies(false)
            .on_error(OnError::Mark)
            .run(&Run::new().threads(threads));
        let mut out = Vec::new();
        let totals = Settler::new(tuned(corpus, VectorLevel::current(), chunk))
            .settle(Records::new(&mut out, Format::Csv));
        let written = String::from_utf8(out).unwrap();
        let found = written.lines().skip(1).flat_map(|row| row.split(',').nth(2)?.parse::<u32>().ok());
        assert!(found.eq(numbers.iter().copied().unique()));
        let (totals, different) = (totals.unwrap(), HashSet::<_>::from_iter(&numbers).len() as u64);
        assert_eq!([totals.hands, totals.copies, totals.errors], [different, 6_050 - different, 1]);
    }
}

#[test]
fn a_player_s_total_is_that_of_the_different_hands() {
    let net = |flags: &str| {
        feed(&format!("settle --player Hero --format json{flags}"), CASH.repeat(3)).json()[0]["net"].clone()
    };
    assert_eq!([net(""), net(" --keep-copies")], [json!(10.3), json!(30.9)]);
    let conflicting = [CASH, &changed(first_hand(), &[("[Qc Qd]", "[Qc Qs]")])].concat();
    assert_eq!(feed("settle --player Hero --format json", conflicting).json()[0]["net"], 10.3);
}

#[test]
fn a_copy_with_other_cards_or_chips_differs() {
    let hand = first_hand();
    for changes in [
        &[("Kd", "Ks")][..],
        &[("Qc Qd", "Qc Qs")],
        &[("north ($100", "north ($101")],
        &[("Rake $2", "Rake $3")],
        &[("Hero collected $109.80", "Hero collected $109.81")],
    ] {
        assert_eq!(
            statuses(&[hand, &changed(hand, changes)]),
            [Status::Agrees, Status::Differs],
            "{changes:?}"
        );
    }
    let folded = &CASH[hand.len()..CASH.find("PokerStars Hand #103").unwrap()];
    let dealt = folded.lines().find(|line| line.starts_with("Dealt to")).unwrap();
    assert_eq!(statuses(&[folded, &changed(folded, &[(dealt, "Dealt to Hero [3s 3h]")])]).len(), 2);
    assert_eq!(
        statuses(&[folded, &changed(folded, &[(dealt, "Dealt to north [3s 3h]")])]).len(),
        1,
        "another's log"
    );
}

#[test]
fn only_one_site_s_numbers_make_copies() {
    let hand = first_hand();
    let count = |changes: &[(&str, &str)]| statuses(&[hand, &changed(hand, changes)]).len();
    assert_eq!(count(&[("PokerStars Hand", "POKERSTARS ZOOM GAME"), ("Hero", "south"), ("\n", "\r\n")]), 1);
    assert_eq!([count(&[("PokerStars", "Poker")]), count(&[("#101", "#RC101")])], [2, 2]);
    assert_eq!(statuses(&[SERVER, SERVER]).len(), 4);
    assert_eq!(statuses(&[&changed(SERVER, &[("variant", "venue = 'Home'\nvariant")]).repeat(2)]).len(), 2);
}

#[test]
fn a_hand_that_was_cut_off_gives_way_to_its_whole_copy() {
    let (hand, cut_off) = (first_hand(), &CASH[..CASH.find("*** FLOP").unwrap()]);
    assert_eq!(statuses(&[cut_off, cut_off, hand, cut_off, hand]), [Status::Unsettled, Status::Agrees]);
    let text = format!("{cut_off}\n\n{hand}");
    let totals = &feed("settle --verify --format json", &text).json()[0];
    assert_eq!(json!([totals["passed"], totals["hands"], totals["copies"]]), json!([true, 1, 1]));
    let players = feed("settle --by player --format json", &text).json();
    assert!(
        players.len() == 3 && players.iter().all(|player| player["hands"] == 1 && player["unsettled"] == 0)
    );
}

#[test]
fn a_copy_must_give_the_same_cards_to_the_same_places() {
    let play = |holes: [&str; 2], late: [&str; 2], winner: &str, pot: u32| {
        let ([a, b], [turn, river]) = (holes, late);
        let body = format!(
            "{BLINDS}; c: folds; a: raises 98 to 100; b: calls 98; *** FLOP *** [2c 7d 9h]; *** TURN *** [2c 7d 9h] [{turn}]; \
             *** RIVER *** [2c 7d 9h {turn}] [{river}]; a: shows [{a}]; b: shows [{b}]; {winner} collected 200 from pot"
        );
        hand(HOLDEM, &body, &format!("Total pot {pot} | Rake 0"))
    };
    let first = play(["Ac Ad", "Kc Kd"], ["3s", "Js"], "a", 200);
    for other in [
        play(["Kc Kd", "Ac Ad"], ["3s", "Js"], "b", 200),
        play(["Ac Ad", "Kc Kd"], ["Js", "3s"], "a", 200),
        play(["Ac Ad", "Kc Kd"], ["3s", "Js"], "a", 95),
    ] {
        assert_eq!(statuses(&[&first, &other]), [Status::Agrees, Status::Differs]);
        feed("audit", format!("{first}\n{other}")).fails_with("not audited: an earlier hand has this number");
    }
}

#[test]
fn corpora_can_share_what_they_have_seen() {
    let settle = |text: &str, seen| {
        Settler::new(corpus(bytes(text)).seen_hands(seen)).settle(Records::none()).unwrap()
    };
    let [here, there, again] = [(); 3].map(|()| SeenHands::new());
    assert_eq!((settle(first_hand(), &here).hands, settle(CASH, &there).hands), (1, 3));
    again.add_bytes(&here.add_bytes(&there.to_bytes()));
    assert_eq!((settle(CASH, &again).copies, settle(CASH, &here).copies), (1, 3));
}
