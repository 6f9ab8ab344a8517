//! The scheduler under the pipeline.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use croupier::internal::in_order;

#[test]
fn results_come_in_order_and_a_slow_finish_holds_the_work_back() {
    for threads in [1, 2, 7] {
        let (mut jobs, taken, mut finished) = (0..300usize, AtomicUsize::new(0), Vec::new());
        let result = in_order(
            threads,
            |_| jobs.next().inspect(|_| _ = taken.fetch_add(1, SeqCst)),
            |job, result: &mut usize| {
                std::thread::sleep(Duration::from_micros(job as u64 * 37 % 300));
                *result = job;
            },
            |result| {
                std::thread::sleep(Duration::from_micros(200));
                assert!(taken.load(SeqCst) <= *result + 2 * threads);
                finished.push(*result);
                if *result == 250 { Err(250) } else { Ok(()) }
            },
        );
        assert_eq!((result, finished), (Err(250), (0..=250).collect()));
    }
}
