//! The command line's reading of counts such as `1M`.

#[path = "../src/cli/count.rs"]
mod count;

use count::parse;

#[test]
fn every_spelling_is_exact() {
    for text in ["1000000", "1_000_000", "1e6", "1E+6", "1M", "1m", "1000k", "0.001G", "1.0e6"] {
        assert_eq!(parse(text), Ok(1_000_000), "{text}");
    }
    assert_eq!(parse("2.5B"), Ok(2_500_000_000));
    assert_eq!(parse("1.8446744073709551615e19"), Ok(u64::MAX));
    assert_eq!(parse("0"), Ok(0));
}

#[test]
fn what_is_no_whole_number_is_refused() {
    for text in
        ["", "M", "-1", "1.5", "1.000", "1,000", "1e-3", "1.2345k", "1e", "e6", "1e20", "1e999", "1kk", "١"]
    {
        assert!(parse(text).is_err(), "{text}");
    }
}
