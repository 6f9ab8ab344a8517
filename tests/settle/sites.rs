//! The text of PokerStars and GGPoker.

use croupier::Status::{Differs, Unsettled};

use super::{CASH, assert_agrees, assert_is, changed, error, first, hands, spaced};

/// A hand between seats 1 to 3, named a to c, with 100 each and the button at 3.
pub fn hand(game: &str, play: &str, summary: &str) -> String {
    let seats = "Seat 1: a (100 in chips)\nSeat 2: b (100 in chips)\nSeat 3: c (100 in chips)";
    let header =
        format!("PokerStars Hand #1: {game} - 2026/01/01 0:00:00 ET\nTable 'T' 6-max Seat #3 is the button");
    format!(
        "{header}\n{seats}\n{}\n*** SUMMARY ***\n{}\n",
        play.replace("; ", "\n"),
        summary.replace("; ", "\n")
    )
}

pub const HOLDEM: &str = "Hold'em No Limit (1/2)";
pub const BLINDS: &str = "a: posts small blind 1; b: posts big blind 2";
pub const BOARD: &str =
    "*** FLOP *** [9h 7s 3d]; *** TURN *** [9h 7s 3d] [4h]; *** RIVER *** [9h 7s 3d 4h] [Js]";

#[test]
fn side_pots_and_fees() {
    let settled = hands(CASH);
    assert_eq!(
        settled.iter().map(|hand| spaced(&hand.net)).collect::<Vec<_>>(),
        ["-80 48.2 29.8", "-1 1.5 -0.5", "18.25 -1 -19"]
    );
    let hand = &settled[1];
    assert_eq!((hand.line, hand.hand.as_deref(), hand.currency.as_deref()), (33, Some("102"), Some("USD")));
}

#[test]
fn each_kind_of_tampering_is_named() {
    for (changes, reason) in [
        (
            &[("Hero collected $109.80", "Hero collected $109.81")][..],
            "the pot is 184.5, but the log pays out 182.51 and keeps 2",
        ),
        (
            &[("Hero collected", "north collected")],
            "Hero (pair of kings) is owed 109.8 but is paid 0, and north (pair of queens) is owed 0",
        ),
        (&[("Total pot $184.50", "Total pot $185.50")], "the bets come to 184.5"),
        (
            &[("Hero collected $109.80 from side pot", "Hero cashed out the hand for $5000")],
            "Hero cashes out and takes 5000",
        ),
        (&[("[Qc Qd]", "[Qc 9h]")], "9h is dealt twice"),
        (&[("Hero: shows [Ah Kh]", "Hero: shows [Ah Ks]")], "Hero shows Ah Ks, but holds Ah Kh"),
        (&[("north ($100 in", "north ($79 in")], "north puts in 80 from a stack of 79"),
        (&[("north: calls $77", "north: folds\nnorth: calls $77")], "north acts after folding"),
        (&[("north: calls $77", "north: calls $76")], "north neither calls the last bet nor folds"),
        (&[("[9h 7h 2c 4s] [Kd]", "[9h 7h 2c 5s] [Kd]")], "the river repeats the board with other cards"),
        (&[("Board [9h 7h 2c 4s Kd]", "Board [9h 7h 2c 4s Ks]")], "the summary's board"),
    ] {
        assert_is(Differs, &changed(CASH, changes), reason);
    }
}

#[test]
fn blinds_that_are_dead_or_missed() {
    let play =
        |post| format!("{BLINDS}; c: {post}; *** HOLE CARDS ***; c: raises 4 to 6; a: folds; b: folds");
    let won = |post, pot: u32| {
        hand(
            HOLDEM,
            &format!("{}; c collected {pot} from pot", play(post)),
            &format!("Total pot {pot} | Rake 0"),
        )
    };
    // These also leave out the uncalled bet, as old files do.
    assert_agrees(&won("posts small & big blinds 3", 6), "-1 -2 3");
    assert_agrees(&won("posts small blind 1", 6), "-1 -2 3");
    assert_agrees(&won("posts big blind 2", 5), "-1 -2 3");
    assert_agrees(&changed(&won("straddle 4", 5), &[("c: raises 4 to 6\n", "")]), "-1 -2 3");
}

#[test]
fn odd_chips_may_go_to_either_winner_but_no_further() {
    let play =
        format!("{BLINDS}; c: calls 2; a: folds; b: checks; {BOARD}; b: shows [Ac Kd]; c: shows [Ad Kc]");
    let paid = |b: u32, c: u32| {
        hand(
            HOLDEM,
            &format!("{play}; b collected {b} from pot; c collected {c} from pot"),
            "Total pot 5 | Rake 0",
        )
    };
    assert_agrees(&paid(3, 2), "-1 1 0");
    assert_agrees(&paid(2, 3), "-1 0 1");
    assert_is(Differs, &paid(4, 1), "c (ace high) is owed 2 but is paid 1");
}

#[test]
fn a_mucked_hand_loses_unless_the_log_shows_that_it_won() {
    let play = format!(
        "{BLINDS}; c: folds; a: calls 1; b: checks; {BOARD}; a: shows [Ac Kd]; b: mucks hand; a collected 4 from pot"
    );
    assert_agrees(&hand(HOLDEM, &play, "Total pot 4 | Rake 0; Seat 2: b (big blind) mucked"), "2 -2 0");
    assert_is(
        Differs,
        &hand(HOLDEM, &play, "Total pot 4 | Rake 0; Seat 2: b mucked [9c 9d]"),
        "b (three of a kind, nines) is owed 4",
    );
    assert_is(
        Unsettled,
        &hand(HOLDEM, &play.replace("b: mucks hand; ", ""), "Total pot 4 | Rake 0"),
        "the cards of b",
    );
}

#[test]
fn a_short_ante_wins_only_its_match() {
    let antes = "a: posts the ante 10; b: posts the ante 10; c: posts the ante 4 and is all-in";
    let play = format!(
        "{antes}; {BLINDS}; a: folds; {BOARD}; b: shows [Kc Kd]; c: shows [Ac Ad]; Uncalled bet (1) returned to b"
    );
    let text = hand(
        HOLDEM,
        &format!("{play}; b collected 14 from side pot; c collected 12 from main pot"),
        "Total pot 26 | Rake 0",
    );
    assert_agrees(&changed(&text, &[("c (100", "c (4")]), "-11 3 8");
}

#[test]
fn a_full_hand_with_a_card_twice_may_show_another() {
    let play = "a: posts the ante 1; b: posts the ante 1; *** 3rd STREET ***; Dealt to a [Ac Ac 2d]; a: brings in for 1; \
        b: calls 1; *** 4th STREET ***; Dealt to a [Ac Ac 2d] [3h]; *** 5th STREET ***; Dealt to a [Ac Ac 2d 3h] [7s]; \
        *** 6th STREET ***; Dealt to a [Ac Ac 2d 3h 7s] [4c]; *** RIVER ***; Dealt to a [Ac Ac 2d 3h 7s 4c] [Qd]; a: shows [Jh]";
    assert_is(Differs, &hand("7 Card Stud Limit (4/8)", play, "Total pot 4 | Rake 0"), "twice");
}

#[test]
fn stud_and_razz() {
    let play = "a: posts the ante 1; b: posts the ante 1; c: posts the ante 1; *** 3rd STREET ***; Dealt to a [Ac 2d 3h]; \
        Dealt to b [Kd]; Dealt to c [9c]; a: brings in for 1; b: raises 3 to 4; c: folds; a: calls 3; \
        *** 4th STREET ***; Dealt to a [Ac 2d 3h] [7s]; Dealt to b [Kd] [Ks]; b: bets 4; a: calls 4; \
        *** 5th STREET ***; Dealt to a [Ac 2d 3h 7s] [4c]; Dealt to b [Kd Ks] [8h]; b: checks; a: checks; \
        *** 6th STREET ***; Dealt to a [Ac 2d 3h 7s 4c] [Qd]; Dealt to b [Kd Ks 8h] [Td]; b: checks; a: checks; \
        *** RIVER ***; Dealt to a [Ac 2d 3h 7s 4c Qd] [Jh]; b: checks; a: checks; *** SHOW DOWN ***; \
        a: shows [Ac 2d 3h 7s 4c Qd Jh]; b: shows [5s 9s Kd Ks 8h Td 2c]";
    let paid = |game, payments| hand(game, &format!("{play}; {payments}"), "Total pot 19 | Rake 0");
    assert_agrees(&paid("7 Card Stud Limit (4/8)", "b collected 19 from pot"), "-9 10 -1");
    let razz = paid("HORSE (Razz Limit, 4/8)", "a collected 19 from pot");
    assert_is(Differs, &razz, "on third street, a acts out of turn, before b");
    let in_turn = [
        (
            "a: brings in for 1\nb: raises 3 to 4\nc: folds\na: calls 3",
            "b: brings in for 1\nc: folds\na: raises 3 to 4\nb: calls 3",
        ),
        ("b: bets 4\na: calls 4", "a: bets 4\nb: calls 4"),
        ("b: checks\na: checks", "a: checks\nb: checks"),
    ];
    assert_agrees(&changed(&razz, &in_turn), "10 -9 -1");
    let doubled = [("b: bets 4\na: calls 4", "b: bets 8\na: calls 8"), ("19", "27")];
    assert_agrees(
        &changed(&paid("7 Card Stud Limit (4/8)", "b collected 19 from pot"), &doubled),
        "-13 14 -1",
    );
    let unpaired = changed(
        &paid("7 Card Stud Limit (4/8)", "b collected 19 from pot"),
        &[doubled[0], doubled[1], ("Ks", "Qs"), ("5s 9s", "Kh Kc")],
    );
    assert_is(Differs, &unpaired, "on fourth street, b bets 8, but the limit makes it 4");
    let split = paid("7 Card Stud Hi/Lo Limit (4/8)", "b collected 10 from pot; a collected 9 from pot");
    assert_agrees(&split, "0 1 -1");
    assert_eq!(first(&split).expected, first(&split).net, "there was betting on the last street");
}

#[test]
fn draw_games() {
    let play = format!(
        "{BLINDS}; *** DEALING HANDS ***; Dealt to a [7c 5d 4h Ks Kd]; c: folds; a: calls 1; b: checks; \
        a: discards 2 cards [Ks Kd]; Dealt to a [7c 5d 4h] [3s 2c]; b: discards 1 card; a: bets 2; b: raises 2 to 4; a: calls 2; \
        *** SHOW DOWN ***; b: shows [8c 8d 6h 5s 2d]; a: shows [7c 5d 4h 3s 2c]"
    );
    let paid = |game, winner| {
        hand(game, &format!("{play}; {winner} collected 12 from pot"), "Total pot 12 | Rake 0")
    };
    assert_agrees(&paid("Single Draw 2-7 Lowball No Limit (1/2)", "a"), "6 -6 0");
    assert_agrees(&paid("5 Card Draw No Limit (1/2)", "b"), "-6 6 0");
    assert_is(Unsettled, &paid("Badugi Limit (2/4)", "a"), "not one that croupier ranks");
}

#[test]
fn the_last_game_that_a_header_names_is_the_one_played() {
    for (words, game, currency) in [
        ("Tournament #5, Omaha Night $5+$1 USD Hold'em No Limit - Level V (1/2)", "holdem", None),
        ("Mixed NLH/PLO (Omaha Pot Limit, €1/€2 EUR)", "omaha", Some("EUR")),
        ("PLO-5 ($1/$2)", "omaha", Some("USD")),
        ("5 Card Omaha Hi/Lo Pot Limit (£1/£2)", "omaha-hi-lo", Some("GBP")),
    ] {
        let walk = first(hand(
            words,
            &format!("{BLINDS}; c: folds; a: folds; b collected 2 from pot"),
            "Total pot 2 | Rake 0",
        ));
        assert_eq!((walk.game.unwrap().name(), walk.currency.as_deref()), (game, currency), "{words}");
    }
}

#[test]
fn names_are_matched_against_the_seats() {
    for name in [
        "east: calls $5",
        "Hero 2",
        "Seat 4: x (1 in chips)",
        "Dealt to",
        "*** x",
        "[Ah Kh]",
        "#1",
        "STATE",
        "Poker #1",
        "Seat 1",
    ] {
        let chat = "Hero said, \"north: calls $500\"\nwatcher [observer] said, \"x: folds\"\n*** FLOP";
        let text = CASH.replace("east", name).replace("*** FLOP", chat);
        assert_agrees(&text, "-80 48.2 29.8");
        assert_eq!(first(text).players, ["north", name, "Hero"]);
    }
}

#[test]
fn a_line_that_cannot_be_read_is_named() {
    for (from, to, message) in [
        ("north: calls $77", "north: calls $7x", "<input>:16: expected an amount: \"north: calls $7x\""),
        ("north: calls $77", "north: cals $77", "<input>:16: this action is not known"),
        ("north: calls $77", "west: calls $77", "<input>:16: nobody of this name has a seat"),
        ("north: calls $77", "north: calls $77,000,000,000,000", "the most that an amount may be"),
        ("[9h 7h 2c]\n", "[9h 7x 2c]\n", "<input>:13: \"9h 7x 2c\" is not up to seven cards"),
        ("east ($24.50 in chips)", "east", "<input>:4: expected Seat N: name"),
        ("PokerStars Hand #102", "Hand", "<input>:34: this is part of a hand whose first line is missing"),
    ] {
        let error = error(changed(CASH, &[(from, to)]));
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn stakes_of_one_amount_have_a_currency() {
    for stakes in ["(Button Blind $1 - Ante $0.50 USD)", "($1)"] {
        assert_eq!(first(changed(CASH, &[("($0.50/$1.00 USD)", stakes)])).currency.as_deref(), Some("USD"));
    }
}

#[test]
fn courchevel_is_omaha_with_five_cards_and_one_of_the_flop_shown_early() {
    let shows = "a: shows [Ac Ad Kc 8c 2s]; b: shows [9c 9d Qd 6s 5s]; b collected 200 from pot";
    let play =
        |early| format!("{BLINDS}; {early}c: folds; a: raises 98 to 100; b: calls 98; {BOARD}; {shows}");
    let [told, untold] =
        ["*** FLOP *** [9h]; ", ""].map(|early| hand("Courchevel No Limit (1/2)", &play(early), ""));
    assert_agrees(&told, "-100 100 0");
    let expected = first(told).expected.unwrap();
    assert!(expected[1].to_f64() > 50.0, "the set was there before the betting: {expected:?}");
    assert_eq!(first(untold).expected, Some(expected));
}

#[test]
fn each_kind_of_first_line_is_read() {
    for kind in ["Game #", "Zoom Hand #", "Home Game #", "Home Game Hand #"] {
        assert_agrees(&changed(CASH, &[("Hand #", kind)]), "-80 48.2 29.8");
    }
}

#[test]
fn a_seat_that_has_reached_the_cap_owes_no_answer() {
    let capped =
        [("east ($24.50 in", "east ($90 in"), ("$21.50 and is all-in", "$21.50 and has reached the cap")];
    assert_agrees(&changed(CASH, &capped), "-80 48.2 29.8");
}
