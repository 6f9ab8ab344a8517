//! Zip archives of hand histories.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    croupier_fuzz::settle(&[b"PK\x03\x04", data].concat());
});
