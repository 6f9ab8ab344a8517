//! The scheduler under the pipeline.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use croupier::{Cancelled, Run};

#[test]
fn results_come_in_order_and_a_slow_finish_holds_the_work_back() {
    for threads in [1, 2, 7] {
        let (taken, mut finished) = (AtomicUsize::new(0), Vec::new());
        let result = Run::new().threads(threads).in_order(
            (0..300usize).inspect(|_| _ = taken.fetch_add(1, SeqCst)),
            |job, result: &mut usize| {
                std::thread::sleep(Duration::from_micros(job as u64 * 37 % 300));
                *result = job;
            },
            |result| {
                std::thread::sleep(Duration::from_micros(200));
                assert!(taken.load(SeqCst) <= *result + 2 * threads);
                finished.push(*result);
                if *result == 250 { Err(Cancelled) } else { Ok(()) }
            },
        );
        assert_eq!((result, finished), (Err(Cancelled), (0..=250).collect()));
    }
}

#[test]
fn the_error_is_that_of_the_earliest_job_that_fails() {
    #[derive(Debug, PartialEq)]
    struct Failed(Option<u64>);
    impl From<Cancelled> for Failed {
        fn from(_: Cancelled) -> Failed {
            Failed(None)
        }
    }
    let run = Run::new().threads(4);
    let work = |job: u64| {
        std::thread::sleep(Duration::from_millis(if job == 5 { 30 } else { 0 }));
        if job >= 5 { Err(Failed(Some(job))) } else { Ok(()) }
    };
    assert_eq!(run.for_each(0..100, work), Err(Failed(Some(5))));
    assert_eq!(run.for_each(0..5, work), Ok(()));
    run.cancel();
    assert_eq!(run.for_each(0..5, work), Err(Failed(None)));
}
