//! Hands in the text of PokerStars and GGPoker.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    croupier_fuzz::settle(&[b"Poker Hand #1: (/) ", data].concat());
});
