//! One test program, so that the engine is linked once.

mod common;
mod reference;

mod classify;
mod dealing;
mod docs;
mod expect;
mod failures;
mod judge;
mod ordering;
mod ranking;
mod reading;
mod spellings;
