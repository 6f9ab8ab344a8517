//! Which seats and boards each game takes, and what it says of the others.

use croupier_core::{Game, GameError, Rules, Seating};
use itertools::{Itertools, iproduct};

use crate::cards;

fn sizes(seating: Result<Seating, GameError>) -> (usize, usize) {
    seating.map(|seating| (seating.hole, seating.board)).unwrap()
}

#[test]
fn each_game_takes_its_own_sizes_and_no_others() {
    let omaha = iproduct!(4..=6, 3..=5).collect_vec();
    let stud = vec![(6, 1), (7, 0)];
    for (name, usual, all) in [
        ("holdem", (2, 5), &vec![(2, 3), (2, 4), (2, 5)]),
        ("omaha", (4, 5), &omaha),
        ("omaha-hi-lo", (4, 5), &omaha),
        ("stud", (7, 0), &stud),
        ("stud-hi-lo", (7, 0), &stud),
        ("razz", (7, 0), &stud),
        ("draw", (5, 0), &vec![(5, 0)]),
    ] {
        let game: Game = name.parse().unwrap();
        assert_eq!((game.name(), game.is_hi_lo(), game.is_guessed()), (name, name.ends_with("lo"), false));
        assert_eq!(sizes(game.seating(2, None)), usual);
        let tables = cards::tables(2).into_iter().filter(|table| table.game.name() == name);
        assert_eq!(&tables.map(|table| (table.hole, table.board)).unique().collect_vec(), all);
    }
    assert_eq!(sizes(Game::STUD.seating(8, Some(1))), (6, 1));
}

#[test]
fn each_game_has_its_own_title_and_rules() {
    let titles = Game::ALL.iter().chain([&Game::GUESSED]).join(", ");
    assert_eq!(titles, "hold'em, Omaha, stud, draw, razz, Omaha hi-lo, stud hi-lo, poker");
    for game in [Game::OMAHA_HI_LO, Game::STUD_HI_LO] {
        let allowed =
            Rules::ALL.iter().copied().filter(|&rules| game.under(rules).is_ok()).collect::<Vec<_>>();
        assert!(
            allowed.len() == 2 && allowed.contains(&Rules::Standard) && allowed.contains(&Rules::AceHigh)
        );
    }
    assert_eq!(Game::GUESSED.name(), "guessed");
}

#[test]
fn only_stud_has_a_shorter_seat_beside_a_board() {
    assert_eq!([0, 1, 2].map(|board| Game::STUD.usual_hole(board)), [7, 6, 7]);
    assert_eq!([1, 3].map(|board| Game::HOLDEM.usual_hole(board)), [2, 2]);
    assert!(Game::OWN_CARDS.fitted(5, 0).is_ok() && Game::STUD.fitted(5, 0).is_err());
}

#[test]
fn a_game_is_guessed_from_the_numbers_of_cards() {
    for (hole, board, name) in
        [(2, 3, "holdem"), (6, 5, "omaha"), (5, 0, "draw"), (6, 0, "stud"), (7, 0, "stud")]
    {
        let game = Game::from(Rules::ShortDeck).fitted(hole, board).unwrap();
        assert_eq!((game.name(), game.rules()), (name, Rules::ShortDeck));
    }
    assert_eq!(sizes(Game::GUESSED.seating(2, None)), (5, 0));
    assert_eq!(sizes(Game::GUESSED.seating(2, Some(3))), (2, 3));
    assert_eq!(sizes(Game::GUESSED.with_cards(52).unwrap().seating(1, None)), (52, 0));
    assert!(Game::GUESSED.seating(2, None).unwrap().is_two_hands());
    assert!(!Game::GUESSED.seating(3, None).unwrap().is_two_hands());
    assert!(!Game::DRAW.seating(2, None).unwrap().is_two_hands());
}

#[test]
fn a_game_stretches_only_to_longer_seats_that_it_allows() {
    let five_cards = Game::OMAHA.with_cards(5).unwrap();
    assert_eq!(Game::OMAHA.with_extra_hole_cards(5, 5), five_cards);
    assert_eq!([3, 4, 7].map(|hole| Game::OMAHA.with_extra_hole_cards(hole, 5)), [Game::OMAHA; 3]);
    assert_eq!(five_cards.with_extra_hole_cards(6, 5), five_cards);
}

#[test]
fn a_row_holds_the_seats_and_then_the_board() {
    let table = Game::OMAHA.seating(3, None).unwrap();
    assert_eq!((table.cards(), table.hole_places(2), table.board_places()), (17, 8..12, 12..17));
}

#[test]
fn errors_say_what_the_game_needs() {
    let fit = |game: Game, hole, board| game.fitted(hole, board).unwrap_err();
    let seat = |game: Game, seats, board| game.seating(seats, board).unwrap_err();
    let with = |game: Game, cards| game.with_cards(cards).unwrap_err();
    let [plo5, stud6] =
        [(Game::OMAHA, 5), (Game::STUD, 6)].map(|(game, cards)| game.with_cards(cards).unwrap());
    for (error, message) in [
        (fit(Game::DRAW, 5, 3), "in draw a seat has 5 cards and there is no board, found 5 and a board of 3"),
        (
            fit(Game::RAZZ, 7, 1),
            "in razz a seat has 7 cards, or 6 and a board of 1, found 7 and a board of 1",
        ),
        (fit(stud6, 7, 0), "in stud a seat has 6 cards and the board 1, found 7 and a board of 0"),
        (fit(plo5, 4, 5), "in Omaha a seat has 5 cards and the board 3 to 5, found 4 and a board of 5"),
        (
            with(Game::OMAHA, 7),
            "in Omaha a seat has 4 to 6 cards and the board 3 to 5, found 7 and a board of 5",
        ),
        (
            with(Game::HOLDEM, 256),
            "in hold'em a seat has 2 cards and the board 3 to 5, found 256 and a board of 5",
        ),
        (fit(Game::GUESSED, 3, 5), "beside a board a seat has 2 cards (hold'em) or 4 to 6 (Omaha), found 3"),
        (fit(Game::GUESSED, 2, 2), "a board has 3 to 5 cards, found 2"),
        (seat(Game::GUESSED, 2, Some(1)), "a board has 3 to 5 cards, found 1"),
        (seat(Game::HOLDEM, 0, None), "a deal needs a seat, and a card for it"),
        (with(Game::GUESSED, 0), "a deal needs a seat, and a card for it"),
        (with(Game::GUESSED, 256), "cannot deal 256 cards from a deck of 52"),
        (
            seat(Game::HOLDEM, 24, None),
            "cannot deal 53 cards from a deck of 52: hold'em needs 2 for each of 24 seats and 5 for the board, \
             so 23 seats at most",
        ),
        (
            seat(Game::STUD, 8, None),
            "cannot deal 56 cards from a deck of 52: stud needs 7 for each of 8 seats, so 7 seats at most, \
             unless they share their last card, as a board of 1",
        ),
        (
            seat(Game::DRAW, 11, None),
            "cannot deal 55 cards from a deck of 52: draw needs 5 for each of 11 seats, so 10 seats at most",
        ),
        (
            Game::RAZZ.under(Rules::Standard).unwrap_err(),
            "razz is played under ace-to-five rules, not standard",
        ),
        (
            "gin".parse::<Game>().unwrap_err(),
            "\"gin\" is not a game: use one of holdem, omaha, stud, draw, razz, omaha-hi-lo, stud-hi-lo",
        ),
    ] {
        assert_eq!(error.to_string(), message);
    }
    assert_eq!(fit(Game::GUESSED, 4, 0), croupier_core::CardError::HandSize(4).into());
}
