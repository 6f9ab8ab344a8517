//! The choice between counting and sampling, and how each way reports its progress.

use std::sync::mpsc;

use croupier::{Equity, EquityError, Game, Matchup, Rules, Run};
use itertools::Itertools;

use super::matchup;

#[test]
fn what_takes_moments_is_quick_and_what_takes_minutes_is_not() {
    let deuce_to_seven = Game::HOLDEM.under(Rules::DeuceToSeven).unwrap();
    for (game, seats, board, is_quick) in [
        (Game::HOLDEM, "random random", "", true),
        (Game::HOLDEM, "AA KK QQ", "", true),
        (Game::HOLDEM, "22+,A2+ 22+,A2+ 22+,A2+", "", false),
        (Game::HOLDEM, "random random random", "2c7d9hJs", true),
        (Game::HOLDEM, "30% 30% 30%", "2c7d9h", true),
        (Game::HOLDEM, "random random random random random", "2c7d9hJsKs", false),
        // These clash so often that there are few ways to deal them.
        (Game::HOLDEM, "JJ+ JJ+ JJ+ JJ+ JJ+", "2c7d9hJs", true),
        (deuce_to_seven, "7h2h AsKs", "", true),
        (deuce_to_seven, "random random", "2c7d9h", true),
        (deuce_to_seven, "random random", "", true),
        (deuce_to_seven, "random,!AhKd,!7c2h random", "", false),
        (Game::OMAHA, "AsAhKsKh 9c8c7d6d", "", true),
        (Game::OMAHA, "AsAhKsKh random", "2c7d9hJs3s", true),
        (Game::OMAHA, "AsAhKsKh random", "", false),
        (Game::RAZZ, "As2d3c4h7s Ah2c5d6sQs", "", true),
        (Game::RAZZ, "As2d3c Ah2c5d", "", false),
    ] {
        let matchup = matchup(game.rules(), seats).game(game).board(board.parse().unwrap());
        assert_eq!(matchup.is_quick(), Ok(is_quick), "{seats} on {board:?} in {game}");
    }
}

#[track_caller]
fn assert_progress_is_steady(matchup: Matchup, work: impl Fn(Matchup) -> Result<Equity, EquityError>) {
    let (tell, heard) = mpsc::channel();
    work(matchup.run(&Run::new().on_progress(move |done| tell.send(done).unwrap()))).unwrap();
    let done = [0].into_iter().chain(heard.try_iter()).collect_vec();
    assert_eq!(done.last(), Some(&1_000_000));
    assert!(done.iter().tuple_windows().all(|(&a, &b)| (a..a + 250_000).contains(&b)), "{done:?}");
}

#[test]
fn progress_climbs_to_a_million_by_every_method() {
    let rules = Rules::Standard;
    let swept = matchup(rules, "random random").board("2c7d9h".parse().unwrap());
    // The dead cards tell the suits apart. Progress leaps over hands that only rename the suits of earlier ones.
    let enumerated = matchup(rules, "AK QQ 76s").dead("2c3d4h".parse().unwrap());
    let partly_known = matchup(rules, "As2d3c4h Ah2c5d6sQs").game(Game::STUD);
    let three = matchup(rules, "random random random").board("2c7d9hJsKs".parse().unwrap());
    for matchup in [swept, three, enumerated, partly_known] {
        assert_progress_is_steady(matchup, |matchup| matchup.exact());
    }
    assert_progress_is_steady(matchup(rules, "AA KK"), |matchup| {
        matchup.sample(croupier::Sample::of(3_000_000).seed(1))
    });
}
