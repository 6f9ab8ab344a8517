//! The equity of every hold'em hand on every board.

mod table;

pub use table::Strength;
