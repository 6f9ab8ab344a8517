//! Hands in PHH. Plain TOML has a reader of its own, which must agree with the TOML parser.
#![no_main]

use croupier_fuzz::settle;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [plain, parsed] =
        ["[1]", "[ 1]"].map(|table| settle(&[table.as_bytes(), b"\nvariant = '", data].concat()));
    assert_eq!(plain, parsed);
});
