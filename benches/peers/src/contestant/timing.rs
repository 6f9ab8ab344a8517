use std::time::Instant;

/// Runs `work` once to warm up and then `times` times, and reports the median to the race.
pub fn timed<R>(times: usize, mut work: impl FnMut() -> R) -> R {
    let mut result = work();
    let mut seconds: Vec<f64> = (0..times)
        .map(|_| {
            let started = Instant::now();
            result = std::hint::black_box(work());
            started.elapsed().as_secs_f64()
        })
        .collect();
    seconds.sort_by(f64::total_cmp);
    eprintln!("seconds {}", seconds[times / 2]);
    result
}
