use std::cmp::Ordering;
use std::fmt;

use croupier_core::kernels::{Lookahead, VerdictRows};
use croupier_core::ranking::Score;
use seq_macro::seq;
use serde::{Deserialize, Serialize};

use crate::output::Buffer;

/// Who wins a showdown of two hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The first hand wins.
    Black,
    /// The second hand wins.
    White,
    /// The hands tie.
    Tie,
}

impl Verdict {
    /// Returns the verdict between hands with the scores `black` and `white`.
    pub fn between(black: Score, white: Score) -> Verdict {
        match black.cmp(&white) {
            Ordering::Greater => Verdict::Black,
            Ordering::Less => Verdict::White,
            Ordering::Equal => Verdict::Tie,
        }
    }

    /// Returns the verdict's name in CSV and JSON.
    pub const fn name(self) -> &'static str {
        ["black", "white", "tie"][self as usize]
    }

    const fn sentence(self) -> &'static str {
        ["Black wins.", "White wins.", "Tie."][self as usize]
    }
}

/// Formats the verdict as the programming contest's sentence, such as `Black wins.`
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.sentence())
    }
}

const DECIDED_LINE: usize = 12;

/// The text of four verdicts, none of them a tie, padded to one 64-byte store.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct FourLines([u8; 64]);

/// The lookup table of four verdict lines. Bit `n` of the index is set if White wins line `n`.
static FOUR_LINES: [FourLines; 16] = {
    let mut table = [FourLines([b'\n'; 64]); 16];
    let mut at = 0;
    while at < 16 * 4 * DECIDED_LINE {
        let (whites, line, letter) = (at / DECIDED_LINE / 4, at / DECIDED_LINE % 4, at % DECIDED_LINE);
        let sentence =
            if whites >> line & 1 == 1 { Verdict::White } else { Verdict::Black }.sentence().as_bytes();
        if letter < sentence.len() {
            table[whites].0[line * DECIDED_LINE + letter] = sentence[letter];
        }
        at += 1;
    }
    table
};

/// Appends the sentence of each row. Ties are rare, and between them all lines are equally long.
#[inline(always)]
#[allow(clippy::erasing_op, clippy::identity_op, reason = "the unrolled loop trips these")]
pub fn write_sentences(outcomes: &VerdictRows, rows: usize, out: &mut Buffer) {
    for (word, start) in (0..rows).step_by(64).enumerate() {
        let (mut white, mut left) = (outcomes.white.0[word], (rows - start).min(64) as u32);
        let mut decided = white | outcomes.black.0[word];
        while left > 0 {
            let run = decided.trailing_ones();
            let room = out.room(64 * DECIDED_LINE + size_of::<FourLines>());
            Lookahead::new(room).fetch(64 * DECIDED_LINE);
            seq!(FOUR in 0..16 {
                room[4 * DECIDED_LINE * FOUR..][..64].copy_from_slice(&FOUR_LINES[(white >> (4 * FOUR)) as usize % 16].0);
            });
            out.keep(run as usize * DECIDED_LINE);
            if run == left {
                break;
            }
            out.push(b"Tie.\n");
            (white, decided, left) = (white >> run >> 1, decided >> run >> 1, left - run - 1);
        }
    }
}
