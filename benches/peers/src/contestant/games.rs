//! Omaha, stud, razz and hi-lo between two seats, by `aya_poker`.

use std::io::{BufWriter, Write};

use anyhow::{Result, anyhow, bail};
use aya_poker::base::{CARDS, Card, Hand};
use aya_poker::{ace_five_rank, omaha_lo_rank, omaha_rank, poker_rank};
use croupier_peers::timed;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

fn hand(cards: &str) -> Result<Hand> {
    let starts = (0..if cards == "random" { 0 } else { cards.len() }).step_by(2);
    let cards = starts.map(|at| cards[at..at + 2].parse::<Card>().map_err(|error| anyhow!("{error:?}")));
    Ok(cards.collect::<Result<Vec<_>>>()?.iter().collect())
}

fn live(seats: &[Hand; 2]) -> Vec<Card> {
    CARDS.iter().copied().filter(|card| !seats.iter().any(|seat| seat.contains(card))).collect()
}

/// A bit for each winner: of the high, and of the low.
fn winners(game: &str, seats: &[Hand; 2], board: &Hand) -> [usize; 2] {
    let ranks = seats.map(|hole| match game {
        "omaha" => [omaha_rank(&hole, board).0, 0],
        "omaha-hi-lo" => [omaha_rank(&hole, board).0, omaha_lo_rank(&hole, board).to_lo_8_rank().0],
        "stud-hi-lo" => [poker_rank(&hole).0, ace_five_rank(&hole).to_lo_8_rank().0],
        _ => [poker_rank(&hole).0, 0],
    });
    [0, 1].map(|half| {
        let best = ranks[0][half].max(ranks[1][half]).max(1);
        usize::from(ranks[0][half] == best) + 2 * usize::from(ranks[1][half] == best)
    })
}

/// Prints each line's winners, as a witness.
pub fn settle(game: &str, path: &str) -> Result<()> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    for line in std::fs::read_to_string(path)?.lines() {
        let mut parts = line.split(['|', '/']);
        let mut next = || hand(parts.next().unwrap_or(""));
        let [high, low] =
            winners(game, &[next()?, next()?], &next()?).map(|bits| ["", "1", "2", "1,2"][bits]);
        writeln!(out, "{high}{}{low}", if low.is_empty() { "" } else { " low " })?;
    }
    Ok(out.flush()?)
}

/// The first seat's equity over every board.
pub fn exact(game: &str, seats: [&str; 2]) -> Result<()> {
    fn each_board(cards: &[Card], left: usize, board: Hand, visit: &mut impl FnMut(&Hand)) {
        if left == 0 {
            return visit(&board);
        }
        for (at, card) in cards.iter().enumerate() {
            let mut board = board;
            board.insert_unchecked(card);
            each_board(&cards[..at], left - 1, board, visit);
        }
    }
    let seats = [hand(seats[0])?, hand(seats[1])?];
    let (quarters, boards) = timed(1, || {
        let (mut quarters, mut boards) = (0, 0);
        each_board(&live(&seats), 5, Hand::new(), &mut |board| {
            let [high, low] = winners(game, &seats, board);
            quarters += [0, 2, 0, 1][high] + [0, 2, 0, 1][if low == 0 { high } else { low }];
            boards += 1;
        });
        (quarters, boards)
    });
    println!("{:.6}", f64::from(quarters) / f64::from(4 * boards));
    Ok(())
}

pub fn sampled(game: &str, deals: u32, seats: [&str; 2]) -> Result<()> {
    let seats = [hand(seats[0])?, hand(seats[1])?];
    let halves = match (game, seats.map(|seat| seat.len())) {
        ("omaha", [4, 0]) => {
            timed(1, || sample::<0, 4, 5>(&seats, deals, |hole, board| omaha_rank(hole, board).0))
        }
        ("razz", [3, 3]) => timed(1, || sample::<4, 4, 0>(&seats, deals, |hole, _| ace_five_rank(hole).0)),
        ("stud", [3, 3]) => timed(1, || sample::<4, 4, 0>(&seats, deals, |hole, _| poker_rank(hole).0)),
        _ => bail!("no loop is compiled for these sizes"),
    };
    println!("{:.2}", f64::from(halves) / f64::from(2 * deals));
    Ok(())
}

/// The halves of the pot that the first seat wins, where each seat and the board are dealt so many more cards.
/// It is a partial shuffle with two draws to a random word, and ignores the slight bias that croupier removes.
fn sample<const FIRST: usize, const SECOND: usize, const BOARD: usize>(
    seats: &[Hand; 2],
    deals: u32,
    rank: impl Fn(&Hand, &Hand) -> u16,
) -> u32 {
    let (live, mut random, mut halves) = (live(seats), Xoshiro256PlusPlus::seed_from_u64(1), 0);
    let cards: [Card; 256] = std::array::from_fn(|place| live[place % live.len()]);
    let mut deck: [u8; 64] = std::array::from_fn(|place| place as u8);
    for _ in 0..deals {
        let (mut hands, mut word) = ([seats[0], seats[1], Hand::new()], 0);
        for at in 0..FIRST + SECOND + BOARD {
            word = if at % 2 == 0 { random.next_u64() } else { word >> 32 };
            deck.swap(at, (at + ((u64::from(word as u32) * (live.len() - at) as u64) >> 32) as usize) % 64);
            hands[usize::from(at >= FIRST) + usize::from(at >= FIRST + SECOND)]
                .insert_unchecked(&cards[usize::from(deck[at])]);
        }
        let [first, second] = [rank(&hands[0], &hands[2]), rank(&hands[1], &hands[2])];
        halves += u32::from(first > second) + u32::from(first >= second);
    }
    halves
}

/// Samples two Omaha ranges with `poker-equity`.
pub fn ranges(deals: u64, seats: [&str; 2]) -> Result<()> {
    use poker_equity::odds::{EquityRequest, Target, equity};
    let request = EquityRequest::from_text(poker_equity::variants::Omaha, &seats, "", "")?.with_threads(1);
    let result = croupier_peers::timed(1, || equity(&request, Target::Samples(deals)))?;
    println!("{:.2}", result.equities()[0].percent() / 100.0);
    Ok(())
}
