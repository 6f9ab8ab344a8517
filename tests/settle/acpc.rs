//! The ACPC's logs, with their games and without.

use croupier::Status::Differs;

use super::{assert_agrees, assert_is, error, first, hands, spaced};
use crate::common::{Folder, feed};

const ALL_IN: &str = "STATE:0:r1000c///:AsAh|KsKh/2c7d9h/3s/4c";

#[test]
fn a_name_in_an_error_cannot_control_the_terminal() {
    let hand = "STATE:0:cc/cc/cc/cc:AhKs|3d2s2h/5d6d7d/Qh/Js:-50|50:a|\x1b[31mb\n";
    for command in ["showdown", "showdown --on-error skip", "settle", "settle --verify", "audit"] {
        let ran = feed(command, hand);
        assert!(!(ran.out + &ran.err).contains('\x1b'), "{command}");
    }
    feed("showdown", hand).fails_with(r":1: \u{1b}[31mb is dealt more than 2 cards");
}

#[test]
fn a_payoff_is_checked_to_the_chip() {
    assert_agrees(&format!("{ALL_IN}:1000|-1000:a|b"), "1000 -1000");
    assert_is(Differs, &format!("{ALL_IN}:0|-1000:a|b"), "the pot is 2000, but the log pays out 1000");
    assert_is(Differs, &format!("{ALL_IN}:999|-999:a|b"), "a (pair of aces) is owed 2000 but is paid 1999");
    assert_is(Differs, "STATE:0:fc:AhKs|7d2c:5|-5:a|b", "when nobody is left to act");
    assert_eq!(feed("settle --verify", format!("{ALL_IN}:0|-1000:a|b")).status, Some(1));
    for command in ["settle --verify", "showdown"] {
        assert!(feed(command, "STATE:0:r200f:2c7d|AcAs:100|-100:a|b").err.contains("--acpc-game"));
    }
}

#[test]
fn an_all_in_may_be_paid_its_expectation_with_its_board_or_without() {
    // On this turn the kings have 2 outs of 44.
    for board in ["", "/4c"] {
        assert_agrees(
            &format!("STATE:0:cc/cc/r1100c/:AsAh|KsKh/2c7d9h/3s{board}:1000|-1000:a|b"),
            "1000 -1000",
        );
    }
    assert_agrees("STATE:0:r1000c///:AsAh|KsKh///:652.732225|-652.732225:a|b", "652.732225 -652.732225");
    assert_is(Differs, &format!("{ALL_IN}:652|-652:a|b"), "is owed 2000");
}

#[test]
fn the_blinds_are_those_that_most_hands_show() {
    let folds = "STATE:0:f:2c7d|AcAs:15|-15:a|b\nSTATE:1:rf:2c7d|AcAs:-40|40:a|b\n".repeat(9);
    let showdown =
        "STATE:2:rc/rc/rrc/cc:AsAh|KsKh/2c7d9h/3s/4c:280|-280:a|b\nSTATE:3:f:2c7d|AcAs:20|-20:a|b\n";
    let settled = hands(format!("A match\n# name/game\n{folds}{showdown}SCORE:1|-1:a|b\n"));
    assert_eq!(
        settled.iter().filter(|hand| hand.status == Differs).map(|hand| hand.line).collect::<Vec<_>>(),
        [22]
    );
    assert_eq!((spaced(&settled[18].net), spaced(&settled[19].net)), ("280 -280".into(), "15 -15".into()));
    // Here the seat that folds is not the one whose turn the competition would make it.
    assert!(
        error("STATE:0:r200f:2c7d|AcAs:100|-100:a|b\n".repeat(9))
            .contains("give its definition with `acpc_game`")
    );
}

#[test]
fn a_game_says_who_is_all_in_and_who_acts() {
    let game = "\u{feff}# short stack\r\nGAMEDEF\r\nnolimit\r\nnumPlayers = 3\r\nstack = 10 100 100\r\nblind = 1 2 0\r\nfirstPlayer = 3 1 1 1\r\nEND GAMEDEF\r\n";
    let log = "STATE:0:r30cc/r60f:AsAh|KsKh|QsQh/2c7d9h/3s/4c:20|10|-30:a|b|c\n";
    let folder = Folder::new().with("g", game).with("log", log);
    assert_eq!(folder.run("settle log --acpc-game g").done(), "log:1: hand 0 agrees: a +20, b +10, c -30\n");
    assert_eq!(folder.run("showdown log --acpc-game g").done(), "1\n");
    let folder = folder.with("bad", "GAMEDEF\nnumPlayers = 3\nblind = one\n").with("two", "numPlayers = 2");
    folder
        .run("settle log --acpc-game bad")
        .fails_with("bad:3: expected a name, = and whole numbers: \"blind = one\"");
    folder.run("settle log --acpc-game two").fails_with("log:1: the game is for 2 players");
}

#[test]
fn a_bet_that_is_never_answered_differs() {
    let hand = first("STATE:0:r300///:AsAh|KsKh/2c7d9h/3s/4c:100|-100:a|b");
    assert_eq!(hand.reason.as_deref(), Some("a neither calls the last bet nor folds"));
}

#[test]
fn showdown_follows_the_order_of_play_or_refuses() {
    // The first seat raises and the second folds, where the competition has the second act first.
    let folder = Folder::new().with("g", "numPlayers = 2\nblind = 50 100\nfirstPlayer = 1 1 1 1\n");
    for hands in [1, 9] {
        let log = "# a match\nSTATE:0:r200f:2c7d|AcAs:100|-100:a|b\n".repeat(hands);
        folder.feed("showdown", &log).fails_with("give its definition with --acpc-game");
        assert_eq!(folder.feed("showdown --acpc-game g", &log).done(), "1\n".repeat(hands));
    }
}

#[test]
fn a_command_that_reads_no_logs_says_which_do() {
    for command in ["judge", "rank", "equity --file -"] {
        feed(command, "# A match\nSTATE:0:f:2c7d|AcAs:50|-50:a|b")
            .fails_with("this is an ACPC log, which settle, showdown, audit and ask read");
    }
}
