//! A range that is kept in a file.

use std::io::Read;

use itertools::Itertools;

use super::{EquityError, HandRange};
use crate::input::{Access, BadLine, FileError, Input, Uncut, lines};
use crate::run::Run;

/// Thirty times what every hand takes, each with a long weight.
const LONGEST: usize = 1 << 20;

impl HandRange {
    /// From a file of up to 1 MiB, over any number of lines.
    pub fn read(input: impl Into<Input>) -> Result<HandRange, FileError> {
        let input = input.into();
        let (file, mut input) = (input.name(), Uncut::open(input, &Access::new(&Run::new()))?);
        let mut bytes = Vec::new();
        input
            .by_ref()
            .take(LONGEST as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| input.blame(cause))?;
        if bytes.len() > LONGEST {
            return Err(input.refuse("this is longer than the 1 MiB that a range may be".to_owned()));
        }
        let lines = lines::split(&bytes).map(String::from_utf8_lossy).collect_vec();
        // It ends with a line end, so a last comma is not taken for a shell's doing.
        let up_to = |line: usize| (lines[..line].join("\n") + "\n").parse::<HandRange>();
        up_to(lines.len()).map_err(|error: EquityError| {
            let numbers = (1..lines.len()).collect_vec();
            let before = numbers.partition_point(|&line| up_to(line).err().as_ref() != Some(&error));
            BadLine::new(&file, before as u64 + 1, error).into()
        })
    }
}
