//! Splits a table's row into fields, and selects some of them.

use std::ops::Range;
use std::str::FromStr;

use crate::formats::Fault;

/// A selection of a table's fields, in the order in which they are read. Fields are numbered from 1, as in
/// `2-11` or `7-11,2-6`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns(Vec<usize>);

impl FromStr for Columns {
    type Err = String;

    fn from_str(list: &str) -> Result<Columns, String> {
        let number = |word: &str| match word.trim().parse::<u16>() {
            Ok(number @ 1..) => Ok(usize::from(number) - 1),
            _ => Err("fields are numbered from 1, as in 2-11 or 7-11,2-6".to_owned()),
        };
        let mut fields = Vec::new();
        for run in list.split(',') {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            let (first, last) = (number(first)?, number(last)?);
            for step in 0..=first.abs_diff(last) {
                let field = if first <= last { first + step } else { first - step };
                if fields.contains(&field) {
                    return Err(format!("field {} is named twice", field + 1));
                }
                fields.push(field);
            }
        }
        Ok(Columns(fields))
    }
}

impl Columns {
    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// Replaces the contents of `picked` with the selected items of `fields`.
    pub(crate) fn pick(&self, fields: &[Range<usize>], picked: &mut Vec<Range<usize>>) -> Result<(), Fault> {
        picked.clear();
        for &field in &self.0 {
            let Some(place) = fields.get(field) else {
                return Err(Fault::MissingField { wanted: field + 1, found: fields.len() });
            };
            picked.push(place.clone());
        }
        Ok(())
    }
}

/// The byte that separates a table's fields. A space stands for any run of spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delimiter(pub u8);

impl Default for Delimiter {
    fn default() -> Delimiter {
        Delimiter::SPACES
    }
}

impl Delimiter {
    pub const SPACES: Delimiter = Delimiter(b' ');
    /// The usual delimiters other than spaces, starting with the least likely to occur in free text.
    pub(crate) const MARKS: [Delimiter; 3] = [Delimiter(b'\t'), Delimiter(b';'), Delimiter(b',')];
    pub(crate) const ALL: [Delimiter; 4] =
        [Delimiter::MARKS[0], Delimiter::MARKS[1], Delimiter::MARKS[2], Delimiter::SPACES];

    /// Returns whether this could be the delimiter of `line`.
    pub(crate) fn parts(self, line: &[u8]) -> bool {
        self == Delimiter::SPACES || line.contains(&self.0)
    }

    /// Finds the byte range of each field of `line[start..]`, including its quotes. The SIMD path needs these
    /// offsets, which a CSV crate does not give.
    pub fn split(self, line: &[u8], mut start: usize, fields: &mut Vec<Range<usize>>) {
        fields.clear();
        while start <= line.len() {
            let mut end = start;
            while line.get(end) == Some(&b' ') {
                end += 1;
            }
            if self == Delimiter::SPACES && end == line.len() {
                break;
            }
            // A doubled quote ends one quoted run and begins the next.
            while line.get(end) == Some(&b'"') {
                end = memchr::memchr(b'"', &line[end + 1..]).map_or(line.len(), |length| end + length + 2);
            }
            while line.get(end).is_some_and(|&byte| byte != self.0) {
                end += 1;
            }
            fields.push(start..end);
            start = end + 1;
        }
    }
}
