//! Heads-up hold'em lines settled by `pokers`, as a witness and to make logs.

use std::cmp::Ordering;
use std::io::{BufWriter, Write};

use anyhow::Result;
use pokers::{Hand, get_card_mask};

/// Prints each line's winners, or with `as_log` an ACPC hand that pays them.
pub fn settle(path: &str, as_log: bool) -> Result<()> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    for (number, line) in std::fs::read_to_string(path)?.lines().enumerate() {
        let value =
            |hole: &str| Hand::from_bit_mask(get_card_mask(hole) | get_card_mask(&line[10..])).evaluate();
        let (winners, payoffs) = match value(&line[..4]).cmp(&value(&line[5..9])) {
            Ordering::Greater => ("1", "70|-70"),
            Ordering::Less => ("2", "-70|70"),
            Ordering::Equal => ("1,2", "0|0"),
        };
        if as_log {
            let betting = ["cc/crrc/rc/rc", "crc/rc/rc/rc", "rc/rc/cc/crrc"][number % 3];
            writeln!(
                out,
                "STATE:{number}:{betting}:{}/{}/{}:{payoffs}:p1|p2",
                &line[..16],
                &line[16..18],
                &line[18..]
            )?;
        } else {
            writeln!(out, "{winners}")?;
        }
    }
    Ok(out.flush()?)
}
