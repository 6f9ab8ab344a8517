//! Scores, best cards and shares of the pot, one deal at a time.

use croupier_core::{Card, CardError, Game, GameError, Hand, Rules, Showdown};
use itertools::Itertools;

use crate::reference::{games, ranking};
use crate::{cards, from_ids, hand, hands};

fn ids(five: [Card; 5]) -> Vec<u8> {
    five.map(Card::id).to_vec()
}

#[test]
fn every_game_is_played_as_the_reference_plays_it() {
    let (mut random, mut lows) = (fastrand::Rng::with_seed(2), 0);
    for table in cards::tables(3) {
        let (game, name, rules) = (table.game, table.game.name(), table.game.rules().name());
        for _ in 0..if game.is_hi_lo() { 24 } else { 8 } {
            let row = cards::rich_cards(&mut random, game.rules(), table.cards());
            let (holes, board) = cards::seated(table, &row);
            let (seats, shared) = (holes.iter().map(from_ids).collect_vec(), from_ids(board));
            let showdown = game.showdown(&seats, shared).unwrap();
            let expected = games::winners(name, rules, &holes, board);
            assert_eq!([showdown.winners().collect_vec(), showdown.low_winners().collect_vec()], expected);
            for (seat, share) in (0..table.seats).zip_eq(showdown.shares()) {
                assert!((share - games::parts(&expected, seat).iter().sum::<f64>()).abs() < 1e-15);
            }
            assert!(showdown.scores().eq(seats.iter().map(|&hole| game.score(hole, shared).ok())));
            let own_lows = seats.iter().map(|&hole| game.score_low(hole, shared).unwrap()).collect_vec();
            assert!(showdown.low_scores().eq(own_lows.iter().copied().filter(|_| game.is_hi_lo())));

            for (hole, low) in holes.iter().zip(own_lows) {
                let may_play = |five: &[u8]| {
                    games::fives(name, hole, board).iter().any(|other| from_ids(other) == from_ids(five))
                };
                let five = ids(game.best_five(from_ids(hole), shared).unwrap());
                assert!(may_play(&five), "{game}: {five:?} from {row:?}");
                assert_eq!(ranking::five(rules, &five), games::high(name, rules, hole, board));

                let five = low.map(|low| ids(game.five_that_make_low(low, from_ids(hole), shared)));
                assert!(five.as_deref().is_none_or(may_play), "{game}: {five:?} from {row:?}");
                assert_eq!(
                    five.map(|five| ranking::five("ace-to-five", &five)),
                    games::low(name, hole, board)
                );
                lows += usize::from(low.is_some());
            }
        }
    }
    assert!(lows > 300, "only {lows} seats had a low");
}

#[test]
fn the_shortcuts_agree_with_their_games() {
    let mut random = fastrand::Rng::with_seed(3);
    for (&rules, size) in Rules::ALL.iter().cartesian_product(5..=7).cycle().take(150) {
        let row = cards::rich_cards(&mut random, rules, size + 4);
        let (own, hole, board) =
            (from_ids(&row[..size]), from_ids(&row[5..][..size - 1]), from_ids(&row[..5]));
        let game = Game::from(rules);
        assert_eq!(rules.score(own).unwrap(), game.score(own, Hand::EMPTY).unwrap());
        assert_eq!(rules.score_ids(&row[..size]), rules.score(own));
        assert_eq!(rules.best_five(own).unwrap(), game.best_five(own, Hand::EMPTY).unwrap());
        assert_eq!(rules.score_omaha(hole, board).unwrap(), game.score(hole, board).unwrap());
        assert_eq!(rules.best_five_omaha(hole, board).unwrap(), game.best_five(hole, board).unwrap());
    }
    assert_eq!(Rules::Standard.score_ids(&[0, 1, 2, 3]), Err(CardError::HandSize(4)));
    let two_cards = Rules::Standard.score_omaha(hand("AcAd"), hand("2c3c4c"));
    assert_eq!(two_cards, Err(CardError::OmahaSize { hole: 2, board: 3 }));
}

#[test]
fn a_showdown_gives_its_reason() {
    for (game, seats, board, reason) in [
        (Game::HOLDEM, "AhKs|7d2c|8c8d", "Jc9s2h5dQh", "Pair of eights beats pair of twos"),
        (Game::HOLDEM, "7h2s|7d2c|AhKs", "Jc9s2h5dQh", "Pair of twos each"),
        (Game::HOLDEM, "AhKs", "Jc9s2h5dQh", "Ace high"),
        (
            Game::OMAHA_HI_LO,
            "Ac2dQhJs|KcKdQcTd",
            "3c4d9hKs9s",
            "Full house, kings full of nines beats pair of nines. No low",
        ),
    ] {
        assert_eq!(game.showdown(&hands(seats), hand(board)).unwrap().to_string(), reason);
    }
}

#[test]
fn the_last_seat_left_takes_the_pot_unseen() {
    let walk = Showdown::uncontested(3, 2, true);
    assert!(walk.shares().eq([0.0, 0.0, 1.0]) && walk.scores().eq([None; 3]));
    assert_eq!(walk.to_string(), "All the others folded. No low");
}

#[test]
fn cards_that_cannot_be_dealt_are_errors() {
    let (ace, two) = ("Ac".parse().unwrap(), "2c".parse().unwrap());
    let error = |seats| Game::HOLDEM.showdown(&hands(seats), hand("9h7s2c")).unwrap_err();
    assert_eq!(error("AcAd|KcKd|AcQd"), GameError::Shared(ace));
    assert_eq!(error("Ac2c"), CardError::Repeated(two).into());
    assert_eq!(Game::HOLDEM.showdown(&[], Hand::EMPTY), Err(GameError::NoSeat));
    assert!(Game::HOLDEM.under(Rules::ShortDeck).unwrap().score(hand("AcAd"), hand("9h7s2c")).is_err());
}
