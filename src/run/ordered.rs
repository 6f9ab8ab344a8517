//! A parallel map that finishes its results in order, in bounded memory.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::{Cancelled, Run, Stop};

impl Run {
    /// Runs `work` on each job, and `finish` on the results in the order of the jobs, until one fails.
    ///
    /// A result is passed to `work` again after `finish`, so that its buffers are reused. At most two results
    /// exist per thread, so a slow `finish` applies backpressure. A single job starts no thread.
    #[doc(hidden)]
    pub fn in_order<J: Send, R: Default + Send, E: From<Cancelled> + Send>(
        &self,
        mut jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(J, &mut R) + Sync,
        finish: impl FnMut(&mut R) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.try_in_order(|_| Ok(jobs.next()), work, finish)
    }

    /// Like [`Run::in_order`], but `next` may block or fail. Its error is returned after the earlier jobs are finished.
    pub(crate) fn try_in_order<J: Send, R: Default + Send, E: From<Cancelled> + Send>(
        &self,
        mut next: impl FnMut(&Stop) -> Result<Option<J>, E> + Send,
        work: impl Fn(J, &mut R) + Sync,
        mut finish: impl FnMut(&mut R) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        run_parallel(
            self,
            &mut |stop| next(stop).transpose(),
            &|job: Result<J, E>, (result, failure): &mut (R, Option<E>)| {
                *failure = job.map(|job| work(job, result)).err();
            },
            // Cancellation is checked before `finish`, because cancelled work may have left a partial result.
            &mut |(result, failure)| {
                failure.take().map_or_else(
                    || {
                        self.check()?;
                        finish(result)
                    },
                    Err,
                )
            },
        )?;
        Ok(self.check()?)
    }
}

type Next<'a, J> = &'a mut (dyn FnMut(&Stop) -> Option<J> + Send);
type WorkFn<'a, J, R> = &'a (dyn Fn(J, &mut R) + Sync);
type Finish<'a, R, E> = &'a mut (dyn FnMut(&mut R) -> Result<(), E> + Send);

fn run_parallel<J: Send, R: Default + Send, E: Send>(
    run: &Run,
    next: Next<'_, J>,
    work: WorkFn<'_, J, R>,
    finish: Finish<'_, R, E>,
) -> Result<(), E> {
    let (stop, threads) = (Stop::new(run), LazyCell::new(|| run.thread_count()));
    let mut result = R::default();
    let mut started = false;
    let mut second = loop {
        let Some(job) = next(&stop).filter(|_| !stop.is_set()) else { return Ok(()) };
        if started && *threads > 1 {
            break Some(job);
        }
        started = true;
        work(job, &mut result);
        finish(&mut result)?;
    };

    let mut rest = |stop: &Stop| second.take().or_else(|| next(stop));
    let crew = SharedState {
        jobs: Mutex::new(Jobs { next: &mut rest, taken: 0, ended: false }),
        queue: Mutex::new(ResultQueue {
            spare: vec![result],
            room: 2 * *threads,
            done: BTreeMap::new(),
            finished: 0,
        }),
        has_room: Condvar::new(),
        work,
        finish: Mutex::new((finish, Ok(()))),
        stop,
    };
    // Each run has its own pool, so that a process may fork between runs.
    match rayon::ThreadPoolBuilder::new().num_threads(*threads - 1).build() {
        Ok(pool) => pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| crew.serve());
            crew.serve();
        }),
        Err(_) => crew.serve(),
    }
    crew.finish.into_inner().unwrap_or_else(PoisonError::into_inner).1
}

struct Jobs<'a, J> {
    next: Next<'a, J>,
    taken: u64,
    ended: bool,
}

struct ResultQueue<R> {
    spare: Vec<R>,
    /// How many more jobs may be under way.
    room: usize,
    /// Results that wait for an earlier one.
    done: BTreeMap<u64, R>,
    finished: u64,
}

impl<R> ResultQueue<R> {
    fn take_due(&mut self) -> Option<R> {
        self.done.remove(&self.finished)
    }
}

/// What the threads share.
struct SharedState<'a, J, R, E> {
    jobs: Mutex<Jobs<'a, J>>,
    queue: Mutex<ResultQueue<R>>,
    has_room: Condvar,
    work: WorkFn<'a, J, R>,
    finish: Mutex<(Finish<'a, R, E>, Result<(), E>)>,
    stop: Stop,
}

impl<J, R: Default, E> SharedState<'_, J, R, E> {
    fn serve(&self) {
        let _guard = StopOnPanic(self);
        while let Some(mut result) = self.reserve() {
            let Some((number, job)) = self.take_job() else { return self.release(result) };
            (self.work)(job, &mut result);
            self.deliver(number, result);
        }
        // Cancellation does not signal the condition variable, so the waiting threads must be woken here.
        self.halt();
    }

    fn reserve(&self) -> Option<R> {
        let waiting =
            self.has_room.wait_while(lock(&self.queue), |queue| queue.room == 0 && !self.stop.is_set());
        let mut queue = waiting.unwrap_or_else(PoisonError::into_inner);
        (!self.stop.is_set()).then(|| {
            queue.room -= 1;
            queue.spare.pop().unwrap_or_default()
        })
    }

    fn release(&self, result: R) {
        let mut queue = lock(&self.queue);
        queue.spare.push(result);
        queue.room += 1;
        self.has_room.notify_one();
    }

    fn take_job(&self) -> Option<(u64, J)> {
        let mut jobs = lock(&self.jobs);
        let job = if jobs.ended { None } else { (jobs.next)(&self.stop) };
        jobs.ended = job.is_none();
        jobs.taken += 1;
        Some((jobs.taken - 1, job?))
    }

    /// Queues a result. If it is the next in order, this thread finishes it and any queued results that follow it.
    fn deliver(&self, number: u64, result: R) {
        let mut queue = lock(&self.queue);
        queue.done.insert(number, result);
        while let Some(mut due) = queue.take_due() {
            drop(queue);
            let (finish, outcome) = &mut *lock(&self.finish);
            *outcome = finish(&mut due);
            if outcome.is_err() {
                return self.halt();
            }
            self.release(due);
            queue = lock(&self.queue);
            queue.finished += 1;
        }
    }

    fn halt(&self) {
        let _queue = lock(&self.queue);
        self.stop.set();
        self.has_room.notify_all();
    }
}

/// Stops the other threads on a panic. They would otherwise wait forever for a result that will not come.
struct StopOnPanic<'r, 'a, J, R: Default, E>(&'r SharedState<'a, J, R, E>);

impl<J, R: Default, E> Drop for StopOnPanic<'_, '_, J, R, E> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.halt();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
