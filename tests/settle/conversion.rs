//! Writing PHH. The Python tests replay it with pokerkit.

use croupier::{OnError, SettledHand, Settler};
use itertools::Itertools;

use super::{CASH, SERVER, changed, corpus, hands, hands_of};
use crate::common::{self, Folder};

/// What must survive the conversion, whichever seat is listed first.
fn essence(hand: &SettledHand) -> String {
    let logged = |seat: usize| hand.logged.as_ref().map(|logged| logged[seat]);
    let seats = (0..hand.players.len())
        .map(|seat| (&hand.players[seat], logged(seat), hand.seats[seat].is_anonymous));
    let SettledHand { hand, status, site, time, table, tournament, board, currency, .. } = hand;
    format!(
        "{:?}",
        (hand, status, site, time, table, tournament, board, currency, seats.sorted().collect_vec())
    )
}

#[test]
fn hands_read_back_the_same_with_any_names() {
    let cash = changed(CASH, &[("north", "o'k \"\\\u{1b}\u{202e}\u{e0001}")]);
    let folder = Folder::new().with("cash", &cash).with("server", SERVER);
    let ran = folder.run("settle cash server -o out.phhs");
    assert!(ran.status == Some(0) && ran.err.contains("no field for a fee, so in 2 hands"), "{ran:?}");
    let written = folder.read("out.phhs");
    assert!(written.is_ascii() && !written.contains('\u{1b}'));
    assert_eq!(written, folder.run("settle cash server --format phh").done());
    let originals = [hands(&cash), hands(SERVER)].concat();
    assert_eq!(hands(written).iter().map(essence).collect_vec(), originals.iter().map(essence).collect_vec());
    folder.run("settle cash --format phh --verify").fails_with("PHH holds whole hands");
}

#[test]
fn what_cannot_be_held_is_left_out_and_counted() {
    let folder = Folder::new().with("in", CASH.replacen("No Limit", "Pot Limit", 2));
    let ran = folder.run("settle in --format phh");
    assert!(ran.err.contains("2 hands left out: PHH cannot hold this game at this limit"), "{ran:?}");
    assert_eq!(hands(ran.done()).len(), 1);
}

#[test]
fn nearly_every_real_hand_reads_back_the_same() {
    let Some(folder) = common::corpus("histories") else { return };
    for site in ["gg", "phh", "winamax", "ignition", "888", "partypoker", "pokernow", "ohh"] {
        let (settler, mut text) =
            (|| Settler::new(corpus(format!("{folder}/{site}")).on_error(OnError::Skip)), Vec::new());
        let converted = settler().write_phh(&mut text).unwrap();
        let originals: std::collections::HashSet<_> =
            hands_of(settler()).unwrap().iter().map(essence).collect();
        let copies = hands_of(Settler::new(corpus(common::bytes(text)))).unwrap();
        copies.iter().for_each(|copy| assert!(originals.contains(&essence(copy)), "{}", essence(copy)));
        assert_eq!(copies.len() as u64 + converted.left_out.values().sum::<u64>(), converted.totals.hands);
        assert!(10 * converted.written > 9 * converted.totals.hands, "{site}: {converted:?}");
    }
}
