//! A pool that reuses large allocations. New ones cost page faults, and the allocator would retain a freed
//! one for every thread that ever held one.

use std::sync::{Arc, Mutex, PoisonError};

#[derive(Default)]
pub struct Pool<T>(Arc<Mutex<Vec<T>>>);

/// A value that returns to its pool when it is dropped.
pub struct Borrowed<T: Default> {
    pub value: T,
    pool: Pool<T>,
}

impl<T: Default> Pool<T> {
    /// Takes a value from the pool, in the state that its last user left it, or creates one if the pool is empty.
    pub fn borrow(&self) -> Borrowed<T> {
        let value = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default();
        Borrowed { value, pool: Pool(self.0.clone()) }
    }
}

impl<T: Default> Drop for Borrowed<T> {
    fn drop(&mut self) {
        self.pool.0.lock().unwrap_or_else(PoisonError::into_inner).push(std::mem::take(&mut self.value));
    }
}

impl AsRef<[u8]> for Borrowed<Vec<u8>> {
    fn as_ref(&self) -> &[u8] {
        &self.value
    }
}
