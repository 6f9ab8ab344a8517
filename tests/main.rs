//! One test program, so that the engine is linked once.

mod common;
mod reference;
mod settings;

mod architecture;
mod arrays;
mod audit;
mod classify;
mod counts;
mod cutting;
mod dealing;
mod docs;
mod edges;
mod equity;
mod expect;
mod failures;
mod grammar;
mod headings;
mod jobs;
mod judge;
mod library;
mod lookup;
mod ordering;
mod packing;
mod process;
mod rank;
mod ranking;
mod reading;
mod scoring;
mod showdown;
mod special_cases;
mod spellings;
mod stats;
mod structure;
mod tricky;
mod word;
