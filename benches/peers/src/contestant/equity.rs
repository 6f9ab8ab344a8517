//! Equity by the peers, on one thread. Each prints the first seat's.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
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
