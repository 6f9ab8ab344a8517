//! Equity by the peers, on one thread. Each prints the first seat's.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use croupier_peers::{answer_equities, equity_rows, timed, times_or};
use pokers::{CARDS, Hand, HandRange};

fn ranges(seats: &[&str]) -> Vec<HandRange> {
    HandRange::from_strings(seats.iter().map(|&seat| seat.to_owned()).collect())
}

pub fn exact(seats: &[&str], board: &str) -> Result<()> {
    let (ranges, board) = (ranges(seats), pokers::get_card_mask(board));
    let results = timed(1, || pokers::exact_equity(&ranges, board, 0, 1, Arc::default(), |_| {}));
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

/// A plain loop over every run-out and every opposing hand, which adds up each board once.
pub fn rows(board: usize) -> Result<()> {
    fn points(hole: Hand, board: Hand, to_draw: usize, left: &mut Vec<Hand>, from: usize) -> [u32; 2] {
        let mut sums = [0; 2];
        if to_draw == 0 {
            let ours = (board + hole).evaluate();
            for (at, &first) in left.iter().enumerate() {
                let six = board + first;
                for &second in &left[..at] {
                    let theirs = (six + second).evaluate();
                    sums[0] += u32::from(ours > theirs) + u32::from(ours >= theirs);
                }
            }
            return [sums[0], (left.len() * (left.len() - 1)) as u32];
        }
        for at in from..left.len() {
            let card = left.remove(at);
            let [won, most] = points(hole, board + card, to_draw - 1, left, at);
            sums = [sums[0] + won, sums[1] + most];
            left.insert(at, card);
        }
        sums
    }
    let (rows, mut left) = (equity_rows(board), Vec::new());
    let card = |id: u8| CARDS[usize::from(id)];
    let mut equity = |row: &Vec<u8>| {
        let taken: u64 = row.iter().map(|id| 1 << id).sum();
        left.clear();
        left.extend((0..52).filter(|id| taken >> id & 1 == 0).map(card));
        let known = row[2..].iter().fold(Hand::default(), |board, &id| board + card(id));
        let [won, most] = points(card(row[0]) + card(row[1]), known, 5 - board, &mut left, 0);
        f64::from(won) / f64::from(most)
    };
    answer_equities(&timed(1, || rows.iter().map(&mut equity).collect::<Vec<_>>()));
    Ok(())
}
