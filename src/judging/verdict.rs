use std::cmp::Ordering;
use std::fmt;

use crate::kernels::Outcomes;
use crate::ranking::{Score, reason};

/// Who wins a showdown of two hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The first hand.
    Black,
    /// The second hand.
    White,
    /// Neither.
    Tie,
}

impl Verdict {
    /// Between hands with these scores.
    pub fn between(black: Score, white: Score) -> Verdict {
        match black.cmp(&white) {
            Ordering::Greater => Verdict::Black,
            Ordering::Less => Verdict::White,
            Ordering::Equal => Verdict::Tie,
        }
    }

    #[inline]
    pub(crate) fn of_row(outcomes: &Outcomes, row: usize) -> Verdict {
        let (black, white) = (outcomes.black.contains(row), outcomes.white.contains(row));
        [Verdict::Tie, Verdict::Black, Verdict::White][usize::from(black) + 2 * usize::from(white)]
    }

    /// Its name in CSV and JSON.
    pub const fn name(self) -> &'static str {
        ["black", "white", "tie"][self as usize]
    }

    pub(crate) const fn sentence(self) -> &'static str {
        ["Black wins.", "White wins.", "Tie."][self as usize]
    }
}

/// The contest's sentence: `Black wins.`
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.sentence())
    }
}

/// Why the better of two hands is better.
pub fn explanation(black: Score, white: Score) -> String {
    reason(black.max(white), black.min(white))
}

/// Four decided verdicts in a row. A bit of the index says that White wins.
static FOUR_LINES: [[u8; 48]; 16] = {
    let mut table = [[b'\n'; 48]; 16];
    let mut at = 0;
    while at < 16 * 48 {
        let (whites, line, letter) = (at / 48, at % 48 / 12, at % 12);
        let verdict = if whites >> line & 1 == 1 { Verdict::White } else { Verdict::Black };
        if letter < 11 {
            table[whites][at % 48] = verdict.sentence().as_bytes()[letter];
        }
        at += 1;
    }
    table
};

/// Appends the sentence of each row. Ties are rare, and without them all lines are equally long.
#[inline(always)]
pub fn write_sentences(outcomes: &Outcomes, rows: usize, out: &mut Vec<u8>) {
    for (word, start) in (0..rows).step_by(64).enumerate() {
        let (black, white) = (outcomes.black.0[word], outcomes.white.0[word]);
        if black | white == u64::MAX {
            for four in 0..16 {
                out.extend_from_slice(&FOUR_LINES[(white >> (4 * four)) as usize % 16]);
            }
        } else {
            for row in start..rows.min(start + 64) {
                match Verdict::of_row(outcomes, row) {
                    Verdict::Tie => out.extend_from_slice(b"Tie.\n"),
                    _ => out.extend_from_slice(&FOUR_LINES[(white >> (row % 64)) as usize % 2][..12]),
                }
            }
        }
    }
}
