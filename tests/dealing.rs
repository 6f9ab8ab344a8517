//! The seeded stream, which users store by its seed.

use croupier::internal::{self, Column, Deck, ROWS, VectorLevel};
use croupier::{Card, DealError, Dealer, Rules};
use itertools::{Itertools, iproduct};

use crate::common::{self, Folder, feed, run};
use crate::reference::dealing as reference;

#[test]
fn the_kernel_deals_the_documented_stream() {
    let mut rejections = 0;
    let decks = [
        (Deck::Full, 1),
        (Deck::Full, 5),
        (Deck::Full, 7),
        (Deck::Full, 10),
        (Deck::Full, 52),
        (Deck::Short, 9),
        (Deck::Short, 36),
    ];
    for ((deck, cards), (seed, batch)) in
        iproduct!(decks, [(0, 0), (7, 1), (u64::MAX, 1 << 28), (1 << 40, u64::MAX / 512)])
    {
        let expected = (0..ROWS as u64)
            .map(|row| reference::deal(seed, batch * ROWS as u64 + row, deck.lowest_id(), cards))
            .collect_vec();
        rejections += expected.iter().map(|deal| deal.1).sum::<u64>();
        for level in VectorLevel::available() {
            let mut columns = vec![Column::default(); cards];
            internal::deal(level, deck, seed, batch, &mut columns);
            for (row, (deal, _)) in expected.iter().enumerate() {
                assert_eq!(
                    &columns.iter().map(|column| column[row]).collect_vec(),
                    deal,
                    "row {row} at {level}"
                );
            }
        }
    }
    assert!(rejections > 20, "only {rejections} draws were replaced");
}

/// Never to change: these lines are what a stored seed means.
#[test]
fn the_stream_is_pinned() {
    let lines = run("deal -n 100k --seed 7").done();
    assert_eq!(
        lines.lines().take(2).chain(lines.lines().last()).join("\n"),
        "JD 6C 9D QC 7H 3S 5H 4D 3C TD\n4C 4D JH TS AH 8D 6H 3H 2H TH\n2H JS AC TH KC JD 8D JC KD 5S"
    );
    assert_eq!(common::digest(&lines), 1_467_320_277_140_415_804);
}

#[test]
fn the_text_is_the_same_at_every_level_and_thread_count() {
    let expected: String =
        (0..40_001).map(|k| common::line(&reference::deal(3, k, 0, 10).0) + "\n").collect();
    for (level, threads) in iproduct!(VectorLevel::available(), [1, 3]) {
        let child = Folder::new()
            .command(&format!("deal -n 40_001 --seed 3 --threads {threads}"))
            .env("CROUPIER_SIMD", level.name())
            .current_dir(".")
            .spawn();
        assert!(common::Ran::of(child.unwrap()).done() == expected, "at {level}");
    }
}

#[test]
fn a_chosen_seed_is_reported() {
    let ran = run("deal -n 3");
    let seed = ran.err.split(' ').nth(2).unwrap();
    assert_eq!(run(&format!("deal -n 3 --seed {seed}")).done(), ran.out);
    assert_ne!(run("deal -n 3").done(), ran.out);
}

#[test]
fn shards_join_up_exactly() {
    for kind in [
        "--seed 5",
        "--seed 5 --tricky",
        "--seed 5 --seats 9 --board 5 --rules short-deck",
        "--all --cards 6",
    ] {
        let shards = [(0, 1), (1, 510), (511, 2), (513, 3_000)]
            .map(|(skip, count)| run(&format!("deal {kind} --skip {skip} -n {count}")).done());
        assert!(shards.concat() == run(&format!("deal {kind} -n 3513")).done(), "{kind}");
    }
    let last = u64::MAX - 1;
    assert_eq!(
        run(&format!("deal --seed 5 -n 1 --skip {last}")).done().trim_end(),
        common::line(&reference::deal(5, last, 0, 10).0)
    );
}

#[test]
fn every_spelling_holds_the_same_cards() {
    for (seats, hole, board) in
        [(1, 1, 0), (1, 7, 0), (1, 4, 3), (2, 5, 0), (3, 2, 5), (4, 13, 0), (1, 52, 0)]
    {
        let cards = seats * hole + board;
        let ids = (0..200).flat_map(|k| reference::deal(9, k, 0, cards).0).collect_vec();
        let names = ids.iter().map(|&id| Card::from_id(id).unwrap().to_string()).collect_vec();
        let (folder, deal) =
            (Folder::new(), format!("deal -n 200 --seed 9 --seats {seats} --cards {hole} --board {board}"));

        assert_eq!(
            folder.run(&deal).done().replace(['|', '/', ' ', '\n'], "").to_uppercase(),
            names.concat().to_uppercase()
        );
        let csv = folder.run(&format!("{deal} --format csv")).done();
        assert!(
            csv.lines().all(|row| row.split(',').count() == cards)
                && csv.lines().skip(1).flat_map(|row| row.split(',')).eq(&names)
        );
        let expected = names.chunks(cards).map(|deal| serde_json::json!({"seats": deal[..seats * hole].chunks(hole).collect_vec(), "board": deal[seats * hole..]}));
        assert_eq!(folder.run(&format!("{deal} --format json")).json(), expected.collect_vec());
        folder.run(&format!("{deal} -o out.npy")).done();
        let array = npyz::NpyFile::new(std::fs::File::open(folder.path("out.npy")).unwrap()).unwrap();
        assert_eq!(
            (array.shape().to_vec(), array.into_vec::<u8>().unwrap()),
            (vec![200, cards as u64], ids.clone())
        );

        let mut filled = vec![0; ids.len() - cards];
        Dealer::seeded(Rules::Standard, cards, 9).unwrap().fill(1, &mut filled).unwrap();
        assert_eq!(filled, ids[cards..]);
    }
}

#[test]
fn lines_suit_the_command_that_reads_them() {
    for (table, command) in [
        ("--format csv", "judge"),
        ("--seats 1", "rank"),
        ("--seats 1 --cards 4 --board 3", "rank"),
        ("--seats 6 --board 5", "showdown"),
        ("--cards 7", "showdown"),
    ] {
        assert_eq!(
            feed(command, run(&format!("deal -n 300 --seed 1 {table}")).done()).done().lines().count(),
            300
        );
    }
}

#[test]
fn all_deals_every_hand_once() {
    for (rules, cards) in [
        (Rules::Standard, 1),
        (Rules::Standard, 3),
        (Rules::Standard, 4),
        (Rules::Standard, 50),
        (Rules::Standard, 52),
        (Rules::ShortDeck, 5),
    ] {
        let dealer = Dealer::every_hand(rules, cards).unwrap();
        let mut ids = vec![0; cards * dealer.count() as usize];
        dealer.fill(0, &mut ids).unwrap();
        assert!(
            ids.chunks(cards).sorted().eq(common::deck(rules).combinations(cards).collect_vec().iter()),
            "{cards} cards"
        );
    }
    assert_eq!(run("deal --all --cards 2").done().lines().count(), 1_326);
}

#[test]
fn neighbouring_seeds_give_unrelated_deals() {
    let first_deals =
        (0..20_000).flat_map(|seed| Dealer::seeded(Rules::Standard, 7, seed).unwrap().deal(0).unwrap());
    let mut auditor = croupier::Auditor::new(Rules::Standard, 7);
    auditor.add(&first_deals.map(Card::id).collect_vec()).unwrap();
    assert!(auditor.report().unwrap().passed);
}

#[test]
fn impossible_requests_are_errors() {
    for (flags, message) in [
        ("-n 1 --seats 11", "cannot deal 55 cards from a deck of 52"),
        ("-n 1 --seats 16 --board 5 --rules short-deck", "cannot deal 37 cards from a deck of 36"),
        ("-n 1 --seats 18446744073709551615", "from a deck of 52"),
        ("-n 1 --seats 0", "needs a seat"),
        ("-n 1 --board 2", "a board has 3 to 5 cards"),
        ("--all --seats 2", "--all deals one seat"),
        ("--all -n 2598961", "there are only 2598960 deals"),
        ("-n 1 --tricky --cards 8", "5 to 7 cards"),
        ("-n 2 --skip 18446744073709551614", "there are only"),
        ("-n 1 -o out.npy --format csv", "leave out --format"),
    ] {
        run(&format!("deal {flags}")).fails_with(message);
    }
    assert_eq!(
        Dealer::seeded(Rules::Standard, 5, 1).unwrap().fill(0, &mut [0; 7]),
        Err(DealError::Length { length: 7, cards: 5 })
    );
}
