//! Making pots and dividing them.

use croupier_core::{Game, GameError, PotError, Pots, Stake};
use itertools::Itertools;

use crate::reference::pots::{self, Seat};
use crate::{cards, from_ids, hands};

fn bets(bets: &[u64]) -> Pots {
    Pots::new(&bets.iter().map(|&bet| Stake { bet, ..Stake::default() }).collect_vec()).unwrap()
}

#[test]
fn pots_are_divided_as_a_dealer_would_and_no_chip_is_made_or_lost() {
    let (mut random, mut odd_splits) = (fastrand::Rng::with_seed(1), 0);
    for table in (2..=5).flat_map(cards::tables) {
        for _ in 0..12 {
            let row = cards::rich_cards(&mut random, table.game.rules(), table.cards());
            let (holes, board) = cards::seated(table, &row);
            let mut seat = |hole: &&[u8]| Seat {
                bet: random.choice([0, 1, 4, 9, 9, 9, 9, 14]).unwrap(),
                dead: random.u64(..3),
                folded: random.u8(..5) == 0,
                hole: hole.to_vec(),
            };
            let mut seats = holes.iter().map(&mut seat).collect_vec();
            random.choice(&mut seats).unwrap().folded = false;
            // Later boards share all but their last card with the first.
            let spare = cards::deck(table.game.rules()).filter(|id| !row.contains(id) && board.len() > 2);
            let later = spare.take(random.usize(..3)).map(|last| [&board[1..], &[last]].concat());
            let (boards, button) =
                ([board.to_vec()].into_iter().chain(later).collect_vec(), random.usize(..seats.len()));

            let chip = random.choice([1, 25]).unwrap();
            let stake =
                |seat: &Seat| Stake { bet: seat.bet * chip, dead: seat.dead * chip, folded: seat.folded };
            let stakes = seats.iter().map(stake).collect_vec();
            let made = Pots::new(&stakes).unwrap().button(button).chip(chip);
            let holes = holes.iter().map(from_ids).collect_vec();
            let shared = boards.iter().map(from_ids).collect_vec();
            let mut back = made.divide(table.game, &holes, &shared).unwrap();

            let deepest = stakes.iter().filter(|stake| !stake.folded).map(|stake| stake.bet).max().unwrap();
            for (own, &won) in stakes.iter().zip(&back) {
                // Only the deepest seat left can take what folded seats bet beyond it.
                let reach = if own.bet == deepest { u64::MAX } else { own.bet };
                let most: u64 = stakes.iter().map(|stake| stake.dead + stake.bet.min(reach)).sum();
                assert!(won <= if own.folded { 0 } else { most }, "{stakes:?}");
            }
            odd_splits += back
                .iter()
                .array_combinations()
                .filter(|&[&a, &b]| a.min(b) > 0 && a.abs_diff(b) == chip)
                .count();
            made.uncalled().into_iter().for_each(|(seat, chips)| back[seat] += chips);
            assert_eq!(
                back.iter().sum::<u64>(),
                stakes.iter().map(|stake| stake.bet + stake.dead).sum::<u64>()
            );
            let expected =
                pots::settle(table.game.name(), table.game.rules().name(), &seats, button, &boards);
            assert_eq!(
                back,
                expected.iter().map(|won| won * chip).collect_vec(),
                "{table:?} {holes:?} {shared:?} {stakes:?}"
            );
        }
    }
    assert!(odd_splits > 300, "only {odd_splits} pots had an odd chip");
}

#[test]
fn layers_that_folded_seats_leave_make_no_pot_of_their_own() {
    let stakes =
        [(1, true), (2, true), (5, false), (5, false)].map(|(bet, folded)| Stake { bet, dead: 0, folded });
    let pots = Pots::new(&stakes).unwrap();
    assert_eq!(
        pots.iter().map(|pot| (pot.chips(), pot.seats().collect_vec())).collect_vec(),
        [(13, vec![2, 3])]
    );
}

#[test]
fn a_fee_comes_from_each_pot_in_proportion_and_a_bonus_goes_to_the_main_one() {
    let chips = |pots: Pots| pots.iter().map(|pot| pot.chips()).collect_vec();
    assert_eq!(chips(bets(&[100, 400, 400]).less_fee(31)), [289, 580]);
    assert_eq!(chips(bets(&[100, 400, 400]).chip(25).less_fee(50)), [275, 575]);
    assert_eq!(chips(bets(&[100, 400, 400]).less_fee(u64::MAX)), [0, 0]);
    assert_eq!(chips(bets(&[100, 400, 400]).with_bonus(7).unwrap()), [307, 600]);
}

#[test]
fn an_empty_pot_pays_no_fee_and_needs_no_hand() {
    assert_eq!(bets(&[0, 0]).less_fee(5).total(), 0);
    let emptied = bets(&[1, 1]).less_fee(2);
    assert_eq!(emptied.divide(Game::HOLDEM, &hands("|"), &hands("9h7s3d4hJs")), Ok(vec![0, 0]));
}

#[test]
fn in_stud_an_odd_chip_goes_by_the_highest_card_or_for_a_low_the_lowest() {
    let lows = "Ac2d3h4s6dKhQh|Ad2c3d4h6sKsQs";
    for (game, seats, expected) in [
        (Game::STUD, "AsKc9h7c5d3c2h|AhKd9d7s5h3d2c", &[8, 7][..]),
        (Game::RAZZ, lows, &[8, 7]),
        (Game::STUD_HI_LO, &format!("{lows}|9c9d9hTcTdJc8c"), &[6, 5, 11]),
    ] {
        let holes = hands(seats);
        let stakes = (0..holes.len()).map(|seat| Stake { bet: 7, dead: u64::from(seat == 0), folded: false });
        let pots = Pots::new(&stakes.collect_vec()).unwrap();
        for button in 0..holes.len() {
            assert_eq!(pots.clone().button(button).divide(game, &holes, &[]).unwrap(), expected, "{game}");
        }
    }
}

#[test]
fn a_seat_that_shows_nothing_wins_only_unopposed() {
    let (board, pots) = (hands("9h7s3d4hJs"), bets(&[10, 30, 30]));
    assert_eq!(pots.divide(Game::HOLDEM, &hands("AcAd||2c2d"), &board), Ok(vec![30, 0, 40]));
    assert_eq!(pots.divide(Game::HOLDEM, &hands("AcAd||"), &board), Err(PotError::NoHand));
    let walk =
        Pots::new(&[Stake { bet: 1, dead: 0, folded: true }, Stake { bet: 2, ..Stake::default() }]).unwrap();
    assert_eq!((walk.divide(Game::HOLDEM, &[], &[]), walk.uncalled()), (Ok(vec![0, 2]), Some((1, 1))));
}

#[test]
fn what_cannot_be_is_an_error() {
    let stake = |bet, folded| Stake { bet, dead: 0, folded };
    assert_eq!(Pots::new(&[]), Err(PotError::NobodyLeft));
    assert_eq!(Pots::new(&[stake(1, true); 2]), Err(PotError::NobodyLeft));
    assert_eq!(Pots::new(&[stake(1, false); 33]), Err(PotError::Seats(33)));
    assert_eq!(Pots::new(&[stake(u64::MAX, false); 2]), Err(PotError::Overflow));
    assert_eq!(bets(&[1, 1]).with_bonus(u64::MAX), Err(PotError::Overflow));
    let twice = bets(&[1, 1]).divide(Game::HOLDEM, &hands("AcAd|AcKd"), &hands("9h7s3d4hJs"));
    assert_eq!(twice, Err(PotError::Cards(GameError::Shared("Ac".parse().unwrap()))));
}

#[test]
fn errors_say_what_is_wrong() {
    for (error, message) in [
        (PotError::NobodyLeft, "every seat has folded"),
        (PotError::Seats(33), "a hand has 32 seats at most, found 33"),
        (PotError::Cards(GameError::Shared("Ac".parse().unwrap())), "Ac is in two hands"),
    ] {
        assert_eq!(error.to_string(), message);
    }
    assert_eq!(bets(&[1; 32]).total(), 32);
}
