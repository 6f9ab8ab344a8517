//! `.npy` files. One that is accepted must hold just the rows that `npyz` finds in it.
#![no_main]

use croupier::{Format, Hand, OnError, Rules};
use croupier_fuzz::{Command, Reading};
use itertools::Itertools;
use npyz::NpyFile;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, rest)) = data.split_first() else { return };
    let rules = Rules::ALL[usize::from(choice / 2) % Rules::ALL.len()];
    let reading = Reading { on_error: OnError::Mark, ..Reading::new(rules) };
    // Half the time the header's length is made right, which mutation would seldom do.
    let length = rest.split_inclusive(|&byte| byte == b'\n').next().map_or(0, <[u8]>::len) as u16;
    let version = if choice % 2 == 0 { [[1, 0], length.to_le_bytes()].concat() } else { Vec::new() };
    let file = [b"\x93NUMPY", &version[..], rest].concat();

    Command::Judge.run_every_way(&file, &reading, Format::Text);
    let ranked = Command::Rank.run_every_way(&file, &reading, Format::Json);
    if ranked.error.is_some() {
        return;
    }
    let array = NpyFile::new(&*file).expect("the header is sound");
    let hands = match *array.shape() {
        [_] => array.into_vec().expect("masks").into_iter().map(Hand::from_mask).collect_vec(),
        [_, width] => array.into_vec().expect("ids").chunks(width as usize).map(Hand::from_ids).collect(),
        ref shape => panic!("the shape {shape:?} was accepted"),
    };
    let expected =
        hands.into_iter().map(|hand| rules.score(hand.ok()?).ok().map(|score| u32::from(score).into()));
    assert!(ranked.records().map(|record| record["score"].as_u64()).eq(expected));
});
