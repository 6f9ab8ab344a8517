//! Reads and writes the header of a `.npy` file of plain numbers.

use std::io::{self, Read, Seek, SeekFrom, Write};

use npyz::{DType, NpyHeader, Order};

use crate::input::FileError;

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// The longest header that is accepted. NumPy's own headers for such arrays take 128 bytes.
const LONGEST_HEADER: usize = 4096;
const WRITTEN_HEADER: usize = 128;

/// The contents of a header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Array {
    /// The data type in NumPy's notation, such as `<u8`.
    pub dtype: String,
    pub shape: Vec<u64>,
    pub row_bytes: usize,
}

fn invalid(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}

/// Returns whether a header is safe to parse: only the dictionary and the shape open a bracket, and the product
/// of the shape fits in 64 bits. The `npyz` parser checks neither.
fn is_safe_to_parse(dictionary: &[u8]) -> bool {
    let count = |wanted: fn(&&u8) -> bool| dictionary.iter().filter(wanted).count();
    count(|byte| b"([{".contains(byte)) <= 2 && count(|byte| byte.is_ascii_digit()) <= 19
}

impl Array {
    /// Reads a header, and nothing past it.
    pub(super) fn read(reader: &mut impl Read) -> io::Result<Array> {
        let mut bytes = Vec::new();
        let mut extend =
            |count: usize| match reader.by_ref().take(count as u64).read_to_end(&mut bytes)? == count {
                true => Ok(bytes[bytes.len() - count..].to_vec()),
                false => Err(invalid("the .npy header is cut off")),
            };
        let length_bytes = if extend(8)?[6] == 1 { 2 } else { 4 };
        let length =
            extend(length_bytes)?.iter().rev().fold(0, |length, &byte| length << 8 | usize::from(byte));
        if length > LONGEST_HEADER || !is_safe_to_parse(&extend(length)?) {
            return Err(invalid("the .npy header is not that of an array of plain numbers"));
        }
        let header = NpyHeader::from_reader(&*bytes).map_err(|_| invalid("the .npy header is corrupt"))?;

        let shape = header.shape().to_vec();
        if header.order() == Order::Fortran && shape.iter().filter(|&&length| length > 1).count() > 1 {
            return Err(invalid("the array is in Fortran order; save np.ascontiguousarray(array) instead"));
        }
        let DType::Plain(dtype) = header.dtype() else {
            return Err(invalid("the array holds records, not numbers"));
        };
        let row_bytes =
            shape.iter().skip(1).try_fold(dtype.size_field(), |bytes, &length| bytes.checked_mul(length));
        match row_bytes.and_then(|bytes| u16::try_from(bytes).ok()) {
            Some(bytes @ 1..) if !shape.is_empty() => {
                Ok(Array { dtype: dtype.to_string(), shape, row_bytes: bytes.into() })
            }
            _ => Err(invalid(format!("an array of shape {shape:?} has no rows that could be hands"))),
        }
    }
}

/// Builds a header. Its length does not depend on the shape, so it can be rewritten once the rows are counted.
pub fn header(dtype: &str, rows: u64, columns: Option<usize>) -> Vec<u8> {
    let columns = columns.map_or(String::new(), |columns| format!(" {columns}"));
    let dictionary = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({rows},{columns}), }}");
    let length = WRITTEN_HEADER - 10;
    [
        MAGIC,
        b"\x01\x00",
        &(length as u16).to_le_bytes()[..],
        format!("{dictionary:0$}\n", length - 1).as_bytes(),
    ]
    .concat()
}

/// Writes a one-dimensional array whose length is not known in advance. `write` writes the items, and returns
/// their number and a result to pass on. `what` names the items in the error for an output that cannot seek.
pub fn write_counted<W: Write + Seek, T>(
    mut out: W,
    dtype: &str,
    what: &str,
    write: impl FnOnce(&mut W) -> Result<(u64, T), FileError>,
) -> Result<T, FileError> {
    let cause = format!(
        "{what} need a regular .npy file, not compressed, since its header is written once they are counted"
    );
    let start = out.stream_position().map_err(|_| FileError::impossible(cause))?;
    out.write_all(&header(dtype, 0, None)).map_err(FileError::Write)?;
    let (rows, result) = write(&mut out)?;
    let rewritten = out.seek(SeekFrom::Start(start)).and_then(|_| out.write_all(&header(dtype, rows, None)));
    rewritten.and_then(|()| out.flush()).map_err(FileError::Write)?;
    Ok(result)
}
