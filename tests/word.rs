//! The letter game.

use std::time::Duration;

use croupier::word::{self, Level, Match, Player, Solver, Unsettled};
use fastrand::Rng;
use itertools::{Itertools, iproduct};
use serde_json::json;

use crate::common::{corpus, feed, run};
use crate::reference::word::{self as reference, Game};

fn assert_agrees(solver: &Solver, game: &mut Game, word: &[u8]) {
    let moves = game.winning_moves(word);
    assert_eq!(
        solver.winner(word),
        Ok(if moves.is_empty() { Player::Second } else { Player::First }),
        "{word:?}"
    );
    assert_eq!(solver.winning_moves(word).as_ref(), Ok(&moves), "{word:?}");

    let at_once = (0..word.len())
        .filter(|&position| reference::is_over(&reference::without(word, position)))
        .collect_vec();
    for &level in Level::ALL {
        let Some(chosen) = level.choose(word, solver, 1) else { return assert!(reference::is_over(word)) };
        assert!(chosen.position < word.len() && !chosen.is_guess);
        assert!(
            level == Level::Random || at_once.is_empty() || at_once.contains(&chosen.position),
            "{level} on {word:?}"
        );
        assert!(level != Level::Perfect || moves.is_empty() || moves.contains(&chosen.position), "{word:?}");
        let rising = |word: &[u8]| reference::longest(word, u8::gt);
        assert!(
            level != Level::Greedy || rising(&reference::without(word, chosen.position)) == rising(word),
            "{word:?}"
        );
    }
    let kept = word::longest_increasing(word);
    assert!(
        kept.len() == reference::longest(word, u8::gt)
            && kept.is_sorted()
            && reference::is_over(&kept.iter().map(|&at| word[at]).collect_vec())
    );
}

#[test]
fn every_permutation_of_up_to_eight_letters() {
    let (solver, mut game) = (Solver::new(), Game::default());
    (0..=8u8)
        .flat_map(|length| (0..length).permutations(length.into()))
        .for_each(|word| assert_agrees(&solver, &mut game, &word));
}

#[test]
fn every_word_over_abcd_of_up_to_eight_letters() {
    let (solver, mut game) = (Solver::new(), Game::default());
    (1..=8)
        .flat_map(|length| (0..length).map(|_| *b"abcd").multi_cartesian_product())
        .for_each(|word| assert_agrees(&solver, &mut game, &word));
}

/// A falling run of just under half the letters, among noise.
fn gap_word(random: &mut Rng, length: usize) -> Vec<u8> {
    loop {
        let mut word = (0..length / 2 - random.usize(..=3).min(length / 4))
            .map(|_| random.u8(b'a'..=b'z'))
            .sorted()
            .rev()
            .collect_vec();
        while word.len() < length {
            word.insert(random.usize(..=word.len()), random.u8(b'a'..=b'z'));
        }
        if reference::is_in_the_gap(&word) {
            return word;
        }
    }
}

#[test]
fn longer_words_in_the_gap_whatever_the_memo() {
    let mut random = Rng::with_seed(26);
    for (length, count) in
        [(9, 1_000), (10, 1_000), (11, 500), (12, 500), (14, 150), (15, 80), (17, 20), (18, 10)]
    {
        for _ in 0..count {
            let (word, mut game) = (gap_word(&mut random, length), Game::default());
            assert_agrees(&Solver::new(), &mut game, &word);
            assert_agrees(&Solver::new().memo_bytes(0), &mut game, &word);
        }
    }
}

#[test]
fn threads_agree_and_each_answer_fits_those_a_move_later() {
    let mut random = Rng::with_seed(27);
    for word in [26, 27, 28, 29, 30, 31, 32].map(|length| gap_word(&mut random, length)) {
        let (alone, together) = [1, 4]
            .map(|threads| {
                Solver::new().run(&croupier::Run::new().threads(threads)).time_limit(Duration::MAX)
            })
            .into();
        let moves = (0..word.len())
            .filter(|&position| alone.winner(&reference::without(&word, position)) == Ok(Player::Second))
            .collect_vec();
        assert_eq!(together.winning_moves(&word), Ok(moves));
    }
}

/// Too long to search, so only the full Ψ can settle these.
#[test]
fn long_words_are_settled_by_psi_or_not_at_all() {
    let (mut random, solver, mut settled) = (Rng::with_seed(28), Solver::new(), 0);
    for _ in 0..60 {
        // Every letter of the head is above the core, and falls: each adds 2 to Ψ. The tail is above those, and adds 1.
        let core = gap_word(&mut random, 9);
        let word = (0..31)
            .map(|_| b'{')
            .chain(core.iter().copied())
            .chain((0..34).map(|at| b'|' + u8::from(at < 15)))
            .collect_vec();
        if !reference::is_in_the_gap(&word) {
            continue;
        }
        let is_proved = 63 + reference::psi(&core, 0..255) >= word.len() + 2;
        assert_eq!(
            solver.winner(&word),
            if is_proved { Ok(Player::First) } else { Err(Unsettled::TooLong) },
            "{core:?}"
        );
        assert_eq!(Level::Perfect.choose(&word, &solver, 0).unwrap().is_guess, !is_proved);
        if is_proved {
            settled += 1;
            let (mut left, mut moves) = (word, 0);
            while let Some(chosen) = [Level::Perfect, Level::Smart][moves % 2].choose(&left, &solver, 0) {
                assert!(!chosen.is_guess);
                left.remove(chosen.position);
                moves += 1;
            }
            assert_eq!(moves % 2, 1, "{core:?}");
        }
    }
    assert!((5..55).contains(&settled), "{settled}");
}

/// The longest that is searched: its first move is made before there is a bitmask.
#[test]
fn words_of_65_letters_fit_those_a_move_later() {
    let (mut random, solver, mut winners) = (Rng::with_seed(46), Solver::new(), Vec::new());
    for is_proved_by_psi in [false, false, false, false, false, true] {
        let core = std::iter::repeat_with(|| gap_word(&mut random, 9))
            .find(|core| (reference::psi(core, 0..255) >= 12) == is_proved_by_psi);
        let word = [vec![b'{'; 27], core.unwrap(), vec![b'|'; 14], vec![b'}'; 15]].concat();
        let loses = |position| solver.winner(&reference::without(&word, position)) == Ok(Player::Second);
        winners.push(if (0..65).any(loses) { Player::First } else { Player::Second });
        assert!(reference::is_in_the_gap(&word));
        assert_eq!(solver.winner(&word).ok(), winners.last().copied(), "{word:?}");
    }
    assert!(!winners.iter().all_equal(), "{winners:?}");
}

#[test]
fn psi_is_not_tried_on_a_word_that_would_take_minutes() {
    let word =
        [vec![b'a'; 2_001], vec![b'b'; 2_000], b"cdefghijklmnopqrstuvwxyz".to_vec(), vec![b'a'; 1]].concat();
    assert!(reference::is_in_the_gap(&word));
    assert_eq!(Solver::new().time_limit(Duration::ZERO).winner(&word), Err(Unsettled::TooLong));
}

#[test]
fn the_manual_has_the_levels_results() {
    let manual = include_str!("../docs/word-game.md");
    for &first in Level::ALL {
        let wins =
            |second, length| Match::new(first, second, length, 1).play(1_000, &Solver::new()).first_wins;
        let cells = Level::ALL
            .iter()
            .map(|&second| format!("{} / {}", wins(second, 12), wins(second, 13)))
            .join(" | ");
        assert!(manual.contains(&format!("| `{first}` | {cells} |")), "{first}: {cells}");
    }
}

#[test]
fn reports_add_up() {
    let mut report = Match::new(Level::Smart, Level::Smart, 8, 1).play(10, &Solver::new());
    (report.unsettled, report.guesses) = (3, 5);
    report += report;
    assert_eq!((report.games, report.unsettled, report.guesses), (20, 6, 10));
}

#[test]
fn the_published_answers() {
    let Some(path) = corpus("words.tsv") else { return };
    let table = std::fs::read_to_string(path).unwrap();
    let rows = table.lines().map(|row| row.split('\t').collect_vec()).collect_vec();
    let expected =
        rows.iter().map(|row| row[1..].join(" ").replace([',', '-'], " ").trim_end().to_owned() + "\n");
    assert_eq!(
        feed("word solve --moves", rows.iter().map(|row| row[0]).join("\n")).done(),
        expected.collect::<String>()
    );
}

#[test]
fn perfect_wins_what_can_be_won_and_smart_beats_the_rest() {
    let solver = Solver::new();
    for (&first, &second, length) in iproduct!(Level::ALL, Level::ALL, [8, 12, 13]) {
        let report = Match::new(first, second, length, 1).play(400, &solver);
        assert_eq!((report.first_wins + report.second_wins, report.guesses), (400, 0));
        assert!(first != Level::Perfect || report.first_wins >= report.first_could_win);
        assert!(second != Level::Perfect || report.first_wins <= report.first_could_win);
        assert_eq!(
            report,
            Match::new(first, second, length, 1)
                .play(400, &Solver::new().run(&croupier::Run::new().threads(1)))
        );
    }
    // One side of a length wins far more often, so each side is taken over an even and an odd length.
    let first_wins = |first, second| {
        [12, 13]
            .map(|length| Match::new(first, second, length, 2).play(1_000, &solver).first_wins)
            .iter()
            .sum::<u64>()
    };
    for weaker in [Level::Random, Level::Greedy] {
        assert!(
            first_wins(Level::Smart, weaker) > 1_100 && first_wins(weaker, Level::Smart) < 900,
            "{weaker}"
        );
    }
}

#[test]
fn every_word_of_a_list_is_accounted_for() {
    assert_eq!(run("word solve bad  aaa").done(), "first\nsecond\nsecond\n");
    run("word solve bad\naaa").fails_with("<arguments>:1: ");
    let solve = |flags| feed(&format!("word solve --on-error {flags}"), "bad\nit's\naaa");
    assert_eq!(solve("mark").done(), "first\nError.\nsecond\n");
    assert!(solve("mark --format json").json()[1]["error"].as_str().unwrap().contains("is not a letter"));
    assert!(solve("mark --format csv").done().starts_with("word,winner,reason,error\nbad,first,,\n,,,\""));
    let skipped = solve("skip");
    assert!(skipped.err.starts_with("<stdin>:2: ") && skipped.err.ends_with("1 bad line skipped\n"));
    assert_eq!(skipped.done(), "first\nsecond\n");
}

#[test]
fn solve_on_the_command_line() {
    assert_eq!(run("word solve bad AAA a --moves").done(), "first 1 2\nsecond\nsecond\n");
    assert_eq!(feed("word solve", "\u{feff}  bad \r\n\r\naaa").done(), "first\nsecond\n");
    assert_eq!(
        run("word solve bad --moves --format json").json(),
        [json!({"word": "bad", "winner": "first", "moves": [1, 2]})]
    );
    assert_eq!(run("word solve bad --format csv").done(), "word,winner,reason\nbad,first,\n");
    let ran = feed("word solve", "bad\ncafé\naaa");
    ran.fails_with("<stdin>:2: \"café\": 'é' is not a letter");
    assert_eq!(ran.out, "first\n");

    let million = "abcz".repeat(250_000);
    assert_eq!(feed("word solve", &million).done(), "second\n");
    feed("word solve", million + "a").fails_with("at most 1,000,000 letters");
}

#[test]
fn many_words_come_back_in_order() {
    let mut random = Rng::with_seed(29);
    let words = (0..5_000)
        .map(|index| String::from_utf8(gap_word(&mut random, 8 + index % 9)).unwrap())
        .collect_vec();
    let expected: String = words
        .iter()
        .map(|word| {
            format!(
                "{}\n",
                Solver::new().run(&croupier::Run::new().threads(1)).winner(word.as_bytes()).unwrap()
            )
        })
        .collect();
    assert!(feed("word solve --threads 3", words.join("\n")).done() == expected);
}

#[test]
fn it_never_guesses() {
    let mut random = Rng::with_seed(30);
    let hasty = Solver::new().time_limit(Duration::ZERO);
    let hard = std::iter::repeat_with(|| gap_word(&mut random, 60))
        .find(|word| hasty.winner(word) == Err(Unsettled::TimeLimit))
        .unwrap();
    let hard = String::from_utf8(hard).unwrap();
    let ran = run(&format!("word solve {hard} bad --time-limit 0"));
    assert_eq!((ran.status, &*ran.out), (Some(2), "unknown: not settled within the time limit\nfirst\n"));
    assert!(
        feed(&format!("word play {hard} --level perfect --second --time-limit 0"), "quit\n")
            .done()
            .contains("that is a guess")
    );
}

#[test]
fn replay_lis_and_match() {
    assert_eq!(
        run("word replay poker 1 1 1").done(),
        "poker\noker   first deletes p at 1\nker    second deletes o at 1\ner     first deletes k at 1\nfirst\n"
    );
    assert!(run("word replay poker 5").done().ends_with("\nunfinished\n"));
    assert_eq!(run("word replay abc").done(), "abc\nsecond\n");
    run("word replay poker 1 5").fails_with("move 2: \"oker\" has positions 1 to 4, not 5");
    run("word replay poker 0").fails_with("not 0");
    run("word replay bad 1 1").fails_with("move 2: the game is already over");
    assert_eq!(run("word lis Blackjack").done().len(), "acj\n".len() + 1);
    run("word lis no_1").fails_with("'_' is not a letter");
    let report = &run("word match perfect perfect --seed 1 --format json").json()[0];
    assert!(report["games"] == 1_000 && report["first_wins"] == report["first_could_win"]);
}

#[test]
fn a_game_explains_bad_moves_and_takes_good_ones_back() {
    let played =
        feed("word play poker --level human --seed 1", "9\nz\nwhat\nundo\n5\nundo\nhint\np\n1\n1\n").done();
    let said = [
        "There is no position 9",
        "The word has no z",
        "\"what\" is not a move",
        "no move of yours",
        "Deleted r at 5",
        "Every move loses",
        "Deleted p at 1",
        "\"er\" is increasing. Player 1 wins!",
    ];
    said.iter().fold(&*played, |rest, words| {
        rest.split_once(words).unwrap_or_else(|| panic!("no {words:?} in {played}")).1
    });
    assert!(feed("word play bad --second --seed 1", "").done().ends_with("The computer wins.\n"));
    assert!(feed("word play --seed 1", "hint\n").done().contains(" wins.\nGame abandoned."));
}

#[test]
fn very_long_words_follow_the_rules() {
    let mut random = Rng::with_seed(34);
    for (length, alphabet) in iproduct!([1_100, 1_101, 2_000], [1, 2, 3, 4, 26]) {
        let word = (0..length).map(|_| random.u8(..alphabet)).collect_vec();
        let odd_wins = 2 * reference::longest(&word, u8::le) >= length + 2 + length % 2;
        if !reference::is_in_the_gap(&word) {
            assert_eq!(Solver::new().winner(&word) == Ok(Player::First), odd_wins == (length % 2 == 0));
        }
    }
    for length in [2_000, 2_001] {
        assert_eq!(Solver::new().winner(&(0..length).collect_vec()), Ok(Player::Second));
        assert_eq!(
            Solver::new().winning_moves(&(1..length).chain([0]).collect_vec()).unwrap().last(),
            Some(&(length - 1))
        );
    }
}

#[test]
fn threads_agree_on_hard_words() {
    let Some(path) = corpus("words-hard.txt") else { return };
    let words = std::fs::read_to_string(path).unwrap().lines().join("\n");
    let solve = |flags| feed(&format!("word solve --time-limit 1e6 {flags}"), &words).done();
    let alone = solve("--threads 1");
    assert_eq!(alone.lines().count(), 15);
    assert_eq!(solve("--threads 4"), alone);
}

/// No plain recursion reaches this far. But a player who is said to win must win the game that follows, and be said to
/// at every move. Ψ settles none of these: Odd needs a reserve, and Even a cut.
#[test]
fn the_winner_of_a_word_of_64_letters_wins_the_game() {
    let solver = Solver::new().time_limit(Duration::MAX);
    for (word, winner) in [
        ("zmmryxjxiwmwidobmwugqolqusvhspilpyoooyuuftmmhmakiioizhuvhugfbedk", Player::First),
        ("czmfzyxdlxlhdwvvurqpnamqtxbjjjcxpihopdshhluvkdeudfcfpeedbdactpda", Player::First),
        ("cwyvznuksmnnqtrwrerpondkjciqjpihlwahdwafreedaddudzuctbbmbaohgajt", Player::Second),
    ] {
        let mut word = word.as_bytes().to_vec();
        while !reference::is_over(&word) {
            let is_winners_move = word.len().is_multiple_of(2) == (winner == Player::First);
            assert_eq!(
                solver.winner(&word),
                Ok(if is_winners_move { Player::First } else { Player::Second })
            );
            let chosen = if is_winners_move { Level::Perfect } else { Level::Smart }
                .choose(&word, &solver, 1)
                .unwrap();
            word.remove(chosen.position);
        }
        assert_eq!(word.len().is_multiple_of(2), winner == Player::Second);
    }
}

#[test]
fn a_long_search_reports_its_positions() {
    let (tell, heard) = std::sync::mpsc::channel();
    let run = croupier::Run::new().threads(1).on_progress(move |positions| tell.send(positions).unwrap());
    Solver::new()
        .run(&run)
        .winner(b"czmfzyxdlxlhdwvvurqpnamqtxbjjjcxpihopdshhluvkdeudfcfpeedbdactpda")
        .unwrap();
    let positions = heard.try_iter().collect_vec();
    assert!(positions.len() > 10 && positions.is_sorted(), "{positions:?}");
}

#[test]
fn a_game_of_any_length_starts_from_a_word_that_you_can_win() {
    for (length, person) in iproduct!([3, 4, 11, 40, 63, 64, 200], [Player::First, Player::Second]) {
        let word = Solver::new().winnable_word(person, length, 1).unwrap();
        assert_eq!((word.len(), Solver::new().winner(&word)), (length, Ok(person)));
    }
    let played = feed("word play --length 30 --seed 1", "31\nhint\n").done();
    assert!(played.contains("choose from 1 to 30") && played.contains(" wins.\n"), "{played}");
    run("word play poker --length 5").fails_with("cannot be used with");
}

/// Several reserves win this word, and they spare different letters.
#[test]
fn the_perfect_move_does_not_depend_on_threads() {
    let word = b"hdjuzkzwsqmnqypwppwyleiuqonlmblyxxkhhhrplhffaecccwbbjyvalawyomre";
    let chosen = [1, 2, 4].map(|threads| {
        Level::Perfect.choose(word, &Solver::new().run(&croupier::Run::new().threads(threads)), 1)
    });
    assert!(chosen.iter().all_equal());
}
