//! Equity by the peers, on one thread. Each prints the first seat's.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use aya_poker::base::{CARDS, Hand};
use croupier_peers::{timed, times_or};
use pokers::HandRange;

fn ranges(seats: &[&str]) -> Vec<HandRange> {
    HandRange::from_strings(seats.iter().map(|&seat| seat.to_owned()).collect())
}

pub fn exact(seats: &[&str]) -> Result<()> {
    let ranges = ranges(seats);
    let results = timed(1, || pokers::exact_equity(&ranges, 0, 0, 1, Arc::default(), |_| {}));
    println!("{:.6}", results.map_err(|error| anyhow!("{error:?}"))?.equities[0]);
    Ok(())
}

/// It cannot be asked for a number of deals, so it is stopped after a second and scaled to five million.
pub fn sampled() -> Result<()> {
    let (ranges, stop) = (ranges(&["random"; 6]), Arc::new(AtomicBool::new(false)));
    let (started, alarm) = (Instant::now(), stop.clone());
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_secs(times_or(1) as u64));
        alarm.store(true, Relaxed);
    });
    let results =
        pokers::approx_equity(&ranges, 0, 0, 1, 1e-6, stop, |_| {}).map_err(|error| anyhow!("{error:?}"))?;
    eprintln!("units {}", results.eval_count);
    eprintln!("seconds {}", started.elapsed().as_secs_f64() * 5e6 / results.eval_count as f64);
    println!("{:.2}", results.equities[0]);
    Ok(())
}

pub fn omaha() -> Result<()> {
    fn each_board(cards: &[usize], left: usize, board: Hand, visit: &mut impl FnMut(&Hand)) {
        if left == 0 {
            return visit(&board);
        }
        for (at, &id) in cards.iter().enumerate() {
            let mut board = board;
            board.insert_unchecked(&CARDS[id]);
            each_board(&cards[..at], left - 1, board, visit);
        }
    }
    let parse = |cards: &str| cards.parse::<Hand>().map_err(|error| anyhow!("{error:?}"));
    let (first, second) = (parse("As Ah Ks Kh")?, parse("9c 8c 7d 6d")?);
    let live: Vec<_> =
        (0..52).filter(|&id| !first.contains(&CARDS[id]) && !second.contains(&CARDS[id])).collect();
    let [losses, ties, wins] = timed(1, || {
        let mut counts = [0u32; 3];
        let order =
            |board: &Hand| aya_poker::omaha_rank(&first, board).cmp(&aya_poker::omaha_rank(&second, board));
        each_board(&live, 5, Hand::new(), &mut |board| counts[(order(board) as isize + 1) as usize] += 1);
        counts.map(f64::from)
    });
    println!("{:.6}", (wins + ties / 2.0) / (losses + ties + wins));
    Ok(())
}
