//! Hands of the other sites, and of Open Hand History.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    croupier_fuzz::settle(data);
});
