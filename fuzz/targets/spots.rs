//! Lines of spots. What one comes to must not depend on the lines before it, nor on how the file is cut.
#![no_main]

use std::io::Cursor;

use croupier::{Effort, Format, Input, OnError, Records, Rules, Spots};
use croupier_fuzz::{Outcome, Reading};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    // That would name a file to read.
    if text.contains(&b'@') {
        return;
    }
    let spots = Spots::new("TT+,AQs:0.5".parse().expect("a range"), 1).effort(Effort::new(None, Some(8)));
    let [whole, cut] = [1 << 16, 1].map(|chunk_size| {
        let reading = Reading { chunk_size, on_error: OnError::Mark, ..Reading::new(Rules::Standard) };
        let corpus = reading.corpus(Input::Reader(Box::new(Cursor::new(text.to_vec()))));
        Outcome::of(|out| corpus.equity(&spots, Records::new(out, Format::Json)).err())
    });
    assert_eq!(whole, cut);
    for record in whole.records() {
        let Some(equities) = record["equities"].as_array() else { continue };
        let sum: f64 = equities.iter().map(|equity| equity.as_f64().expect("a number")).sum();
        assert!(equities.len() >= 2 && (sum - 1.0).abs() < 1e-9, "{record}");
    }
});
