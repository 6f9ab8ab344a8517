//! Pots built a chip at a time and handed out a chip at a time, as a dealer would. Games are their names.

use itertools::Itertools;

use super::games;

pub struct Seat {
    pub bet: u64,
    pub dead: u64,
    pub folded: bool,
    pub hole: Vec<u8>,
}

/// All that each seat gets back, with any bet that was not called.
pub fn settle(game: &str, rules: &str, seats: &[Seat], button: usize, boards: &[Vec<u8>]) -> Vec<u64> {
    let mut back = vec![0; seats.len()];
    let still_in = (0..seats.len()).filter(|&seat| !seats[seat].folded).collect_vec();
    let mut pots = vec![(still_in.clone(), seats.iter().map(|seat| seat.dead).sum::<u64>())];
    for chip in 1..=seats.iter().map(|seat| seat.bet).max().unwrap() {
        let payers = (0..seats.len()).filter(|&seat| seats[seat].bet >= chip).collect_vec();
        let rivals = payers.iter().copied().filter(|seat| still_in.contains(seat)).collect_vec();
        match pots.last_mut().unwrap() {
            _ if payers.len() == 1 => back[payers[0]] += 1,
            (last, chips) if *last == rivals || rivals.is_empty() => *chips += payers.len() as u64,
            _ => pots.push((rivals, payers.len() as u64)),
        }
    }

    for ((rivals, chips), (run, board)) in pots.iter().cartesian_product(boards.iter().enumerate()) {
        let chips = (0..*chips).filter(|chip| chip % boards.len() as u64 == run as u64).count();
        let holes = rivals.iter().map(|&seat| &seats[seat].hole[..]).collect_vec();
        let [high, low] = games::winners(game, rules, &holes, board);
        let halves = if low.is_empty() || low == high {
            vec![(high, chips, false)]
        } else {
            vec![(high, chips - chips / 2, false), (low, chips / 2, true)]
        };
        for (winners, chips, is_low) in halves {
            let in_turn = winners.iter().map(|&place| rivals[place]).sorted_by_key(|&seat| {
                let by_suit = |ace_is_low: bool| {
                    let cards = seats[seat].hole.iter().map(move |&id| {
                        (if ace_is_low && id >= 48 { -1 } else { i32::from(id / 4) }, i32::from(id % 4))
                    });
                    cards.map(|(rank, suit)| 4 * rank + suit)
                };
                match rules {
                    _ if !game.starts_with("stud") && game != "razz" => {
                        ((seat + seats.len() - button - 1) % seats.len()) as i32
                    }
                    _ if is_low || rules == "ace-to-five" => by_suit(true).min().unwrap(),
                    "deuce-to-seven" => by_suit(false).min().unwrap(),
                    _ => -by_suit(false).max().unwrap(),
                }
            });
            in_turn.collect_vec().into_iter().cycle().take(chips).for_each(|seat| back[seat] += 1);
        }
    }
    back
}
