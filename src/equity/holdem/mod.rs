//! Code that is specific to hold'em, where all 1,326 hands can be scored on a board at once.

pub mod by_card;
pub mod index;
pub mod ladder;
pub mod random;
pub mod scorer;
