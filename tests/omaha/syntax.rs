use std::collections::HashSet;

use croupier::{Game, Hand, HandOrder, HandRange, RangeError};
use fastrand::Rng;
use itertools::Itertools;

use super::{hands, ids, omaha, range};
use crate::common::{self, Folder, feed, run};
use crate::reference::patterns::{self, Card};

#[track_caller]
fn count(text: &str, cards: usize) -> usize {
    range(text).list_omaha(omaha(cards), Hand::EMPTY).unwrap().combinations
}

#[track_caller]
fn assert_refused(text: &str, cards: usize, words: &str) {
    let listing = HandRange::parse_for(omaha(cards), text)
        .and_then(|range| range.list_omaha(omaha(cards), Hand::EMPTY));
    let error = listing.map(|listing| listing.combinations).unwrap_err().to_string();
    assert!(error.contains(words), "{text}: {error}");
}

#[test]
fn the_corpus_has_the_same_counts() {
    let Some(path) = common::corpus("omaha-ranges.tsv") else { return };
    for line in std::fs::read_to_string(path).unwrap().lines().skip(1) {
        let (text, hands) = line.split_once('\t').unwrap();
        assert_eq!(count(text, 4), hands.parse::<usize>().unwrap(), "{text}");
    }
}

/// A random term of up to `cards` cards, as its parts and its text.
fn term(random: &mut Rng, cards: usize) -> (Vec<Vec<Vec<Card>>>, String) {
    let card = |random: &mut Rng| -> Card {
        let [rank, suit] =
            ["AAKQ2RRON", "sshxxyyzw"].map(|letters| random.choice(letters.chars().collect_vec()));
        [[rank, None], [rank, None], [None, suit], [None, suit], [rank, suit], [None, None]]
            [random.usize(..6)]
    };
    let word =
        |card: &Card| if *card == [None; 2] { "*".to_owned() } else { card.iter().flatten().collect() };
    let (mut parts, mut left) = (Vec::new(), random.usize(1..=cards));
    while left > 0 {
        let (length, alternatives) = (random.usize(1..=left.min(2)), [1, 1, 2, 3][random.usize(..4)]);
        // A suit goes first in its run, where it cannot join the rank before it.
        let mut run = || {
            (0..random.usize(1..=length))
                .map(|_| card(random))
                .sorted_by_key(|card| card[0].is_some())
                .collect_vec()
        };
        parts.push((0..alternatives).map(|_| run()).collect_vec());
        left -= length;
    }
    let text = parts
        .iter()
        .map(|runs| format!("[{}]", runs.iter().map(|run| run.iter().map(word).join("")).join(",")))
        .join("");
    (parts, text)
}

#[test]
fn random_patterns_hold_what_a_plain_matcher_says() {
    let mut random = Rng::with_seed(1);
    let mut seen = [0; 2];
    for (cards, rounds) in [(4, 150), (5, 10)] {
        for _ in 0..rounds {
            let [a, b, c] = [(); 3].map(|()| term(&mut random, cards));
            let (text, holds): (_, fn([bool; 3]) -> bool) = match random.usize(..4) {
                0 => (format!("{},{}:{}", a.1, b.1, c.1), |[a, b, c]| a || b && c),
                1 => (format!("({},{})!{}", a.1, b.1, c.1), |[a, b, c]| (a || b) && !c),
                2 => (format!("{}!{}:{}", a.1, b.1, c.1), |[a, b, c]| a && !b && c),
                _ => (a.1.clone(), |[a, ..]| a),
            };
            // These are refused, because players read them otherwise.
            if HandRange::parse_for(Game::OMAHA, &text).is_err_and(|error| {
                error.to_string().contains("ambiguous") || error.to_string().contains("twice")
            }) {
                continue;
            }
            let held = hands(&text, cards).into_iter().map(|(hand, _)| hand).collect_vec();
            let pool = [0, 1, 2, 3, 20, 21, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51];
            let others = (0..150).map(|_| Hand::from_ids(&random.choose_multiple(pool, cards)).unwrap());
            for hand in held.iter().copied().step_by(held.len() / 50 + 1).chain(others) {
                let expected = holds([&a, &b, &c].map(|(parts, _)| patterns::matches(parts, &ids(hand))));
                assert_eq!(
                    held.binary_search_by_key(&hand.mask(), |hand| hand.mask()).is_ok(),
                    expected,
                    "{hand} in {text}"
                );
                seen[usize::from(expected)] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&hands| hands > 5_000), "{seen:?}");
}

#[test]
fn six_cards_are_counted_as_binomials_say() {
    let choose = |of: usize, chosen: usize| (0..chosen).fold(1, |ways, at| ways * (of - at) / (at + 1));
    assert_eq!(count("AA", 6), 6 * choose(48, 4) + 4 * choose(48, 3) + choose(48, 2));
    assert_eq!(count("xxxyyy", 6), 6 * choose(13, 3).pow(2));
    assert_eq!(count("RROONN", 6), choose(13, 3) * 6 * 6 * 6);
    assert_eq!(count("$L$L$L$L$L$L$np", 6), choose(8, 6) * 4096);
}

#[test]
fn each_spelling_means_its_plain_words() {
    for (text, plain) in [
        ("QQ-99", "QQ,JJ,TT,99"),
        ("99-QQ", "QQ,JJ,TT,99"),
        ("KK+", "KK,AA"),
        ("6543-", "6543,5432"),
        ("QxJx+", "QxJx,KxQx,AxKx"),
        ("A[5-3]", "A5,A4,A3"),
        ("$W$W$W$W", "[A,2,3,4,5][A,2,3,4,5][A,2,3,4,5][A,2,3,4,5]"),
        ("$F$M$Z$L", "[K,Q,J][T,9,8,7][6,5,4,3,2][A,2,3,4,5,6,7,8]"),
        ("AA$op", "AA:RRON"),
        ("(AA,KK)$tp$ds", "(AA,KK):RROO:xxyy"),
        ("A$nt", "A!RRR"),
        ("$2g", "AKQ9-,AKT9-,AJT9-"),
        ("JT98ss", "JT98:xxyz"),
        ("AA**r", "AA:wxyz"),
        ("KQJTds-QJT9ds", "(KQJT,QJT9):xxyy"),
        ("10saa", "TsAA"),
        ("!RR", "$np"),
        ("{ AA; KK\n QQ }", "AA,KK,QQ"),
        ("AA@50, AK:0.25", "AA!AK:0.5, AK@25"),
        ("(AA,KK)@50, KK:0", "AA!KK@50"),
        ("100%", "*"),
        ("AsKs:15%", "15%:KsAs*"),
        ("AsKs,AA:0", "KsAs!AA"),
        ("(\nAA,\nKK\n)", "AA,KK"),
        ("5%-10%", "10%!5%"),
        ("AA:3%", "3%!(*!AA)"),
    ] {
        let list = |text| {
            HandRange::parse_for(Game::OMAHA, text)
                .and_then(|range| range.list_omaha(Game::OMAHA, Hand::EMPTY))
        };
        assert_eq!(list(text).unwrap().hands, list(plain).unwrap().hands, "{text}");
    }
}

#[test]
fn a_mistake_is_named_at_its_place() {
    for (text, cards, words) in [
        ("AAxx", 4, "write AA** for any other cards, or xAxA for"),
        ("AAxx", 5, "ambiguous"),
        ("KK,AKs", 4, "at \"AKs\", character 4: this is ambiguous: write AxKx for suited, or KsA for"),
        ("AKo", 4, "AxKy for offsuit"),
        ("A2s+", 4, "Ax2x"),
        ("AKQJs", 4, "AKQJ:xx"),
        ("AA KK", 4, "character 4: a space is ambiguous"),
        ("AA,!KK", 4, "(AA,KK)!QQ"),
        ("AA!KK$ds", 4, "!(KK$ds) or !KK:$ds"),
        ("[A-T]s", 4, "[As-Ts]"),
        ("As,Ks", 4, "AsKs for all these cards, or As*,Ks for any"),
        ("AA@0.5", 4, ":0.5 or @0.5%"),
        ("AA@33,33", 4, "33.33 for one weight"),
        ("22,5%", 4, "22.5% for one share"),
        ("AA@150", 4, "a weight is from"),
        ("(AA@50,KK)", 4, "a weight goes outside"),
        ("AAKKds", 5, "add a *"),
        ("AA,AKQJT", 4, "character 4: this term has 5 cards"),
        ("A5-A2", 4, "A[5-2]"),
        ("(AA,KK", 4, "expected a comma or )"),
        ("A[2,3", 4, "expected a comma or ]"),
        ("AA:", 4, "expected cards"),
        ("XX", 4, "random for any hand"),
        ("AAxxds", 5, "AA**ds for"),
        ("AAKKDS", 5, "AAKKds for"),
        ("AKss", 4, "AK**ss for"),
        ("AA\nKK\n!QQ", 4, "(AA,KK)!QQ"),
        ("As;Ks", 4, "for any of them"),
        ("JTs**", 4, "JxTx for suited"),
        ("AKQJR", 5, "AKQJr for rainbow"),
        ("AsAhKsKh,AsAsQsQh", 4, "character 10: a card is in this hand twice"),
        ("AsAhKsKh,AsAhQsQhJd", 5, "5 cards, unlike the first"),
        ("NULL", 4, "is a word"),
        ("randon", 4, "capital letter"),
        ("$xx", 4, "a macro"),
        ("10%-5%", 4, "go up"),
        ("15%", 6, "needs an order"),
        ("AA!A", 4, "is empty"),
        (&"(".repeat(17), 4, "at most 16 deep"),
        (&"AA,".repeat(400_000), 4, "at most 1 MiB"),
        (&(2..=9).map(|rank| format!("[A-{rank}][K-3][Q-2][A-3]")).join(","), 4, "too many wide terms"),
    ] {
        assert_refused(text, cards, words);
    }
    feed("range @@-", "AsAhKsKh,25\nAsAhQsQh,75\n").fails_with("AsAhKsKh@25 for a weight");
    Folder::new().with("r", "\u{feff}# aces\nAA,\n(KK:q]").run("range --game omaha @@r").fails_with("r:3: ");
}

#[test]
fn only_a_long_term_or_a_macro_says_that_the_game_is_omaha() {
    for (text, is_omaha) in
        [("AA**", true), ("AA$ds", true), ("KK,T987-", true), ("AA", false), ("15%", false)]
    {
        assert_eq!(text.parse::<HandRange>().unwrap().implies_omaha(), is_omaha, "{text}");
    }
    assert!(matches!("AA!AAA".parse::<HandRange>(), Err(RangeError::UnknownWord(_))));
    assert!(HandRange::parse_for(Game::HOLDEM, "AA**").is_err());
    let stored = serde_json::to_string(&range("AA!AAA")).unwrap();
    assert_eq!(serde_json::from_str::<HandRange>(&stored).unwrap(), range("AA!AAA"));
}

#[test]
fn a_percentage_is_that_share_of_hands_and_depends_on_the_game() {
    for (game, all) in [(Game::OMAHA, 270_725.0), (Game::OMAHA_HI_LO, 270_725.0), (omaha(5), 2_598_960.0)] {
        let listing = range("15%").list_omaha(game, Hand::EMPTY).unwrap();
        assert!((listing.combinations as f64 / all - 0.15).abs() < 1e-4 && listing.order.is_some(), "{game}");
    }
    let holds = |text: &str, game| range(text).list_omaha(game, Hand::EMPTY).is_ok();
    assert!(holds("AAKKds:1%", Game::OMAHA) && !holds("2222:99%", Game::OMAHA));
    assert!(holds("A234ds:10%", Game::OMAHA_HI_LO) && !holds("A234ds:10%", Game::OMAHA));
}

#[test]
fn an_order_is_read_from_a_file_of_every_class() {
    let classes = range("*").list_omaha(Game::OMAHA, Hand::EMPTY).unwrap().hands.unwrap();
    assert_eq!(
        (classes.len(), classes.iter().map(|class| class.combinations).sum::<u64>()),
        (16_432, 270_725)
    );
    let lines = classes.iter().rev().map(|class| class.hand.iter().join("")).collect_vec();
    let order = HandOrder::read(common::bytes(lines.join("\r\n").replace("2s2h2d2c", "2222 0.1"))).unwrap();
    let worst = range("0.05%").order(Some(order)).list_omaha(Game::OMAHA, Hand::EMPTY).unwrap();
    let ranks: HashSet<_> =
        worst.hands.unwrap().iter().flat_map(|class| ids(class.hand)).map(|id| id / 4).collect();
    assert!((123..148).contains(&worst.combinations) && ranks.iter().all(|&rank| rank < 3), "{ranks:?}");

    let folder = Folder::new()
        .with("few", "(AK)(AK)\n")
        .with("twice", "(AK)(AK)\nAsKsAhKh\n")
        .with("bad", "AAKK\nAAK\n");
    for (file, words) in
        [("few", "hold 6 hands"), ("twice", "twice:2: this is the hand of line 1"), ("bad", "bad:2: ")]
    {
        folder.run(&format!("range --game omaha 5% --order {file}")).fails_with(words);
    }
}

#[test]
fn the_listing_divides_the_hands_and_groups_whole_classes() {
    let listing = run("range AAKK,AsAhQsQh:0.5 --dead 2c --format json").json().remove(0);
    let rows = listing["hands"].as_array().unwrap().iter().map(|row| row["combinations"].as_u64().unwrap());
    assert_eq!(rows.sorted().collect_vec(), [1, 6, 6, 24]);
    let kinds = range("AA").list_omaha(Game::OMAHA, Hand::EMPTY).unwrap().kinds;
    let sum = |key| {
        kinds
            .iter()
            .filter(|kind| [kind.pairing, kind.suitedness].contains(&key))
            .map(|kind| kind.combinations)
            .sum::<usize>()
    };
    assert_eq!(
        ["two_pairs", "trips", "quads", "double_suited", "three_of_a_suit"].map(sum),
        [432, 192, 1, 864, 792]
    );
}
