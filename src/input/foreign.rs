//! Recognizes unsupported formats by their first bytes, so that the error can say what to do.

use std::io;

use Remedy::{Convert, Unpack};

/// The number of leading bytes to examine. It covers every signature, including tar's at offset 257.
pub const HEAD: usize = 512;

#[derive(Clone, Copy)]
enum Remedy {
    /// Extract the data with this command, which takes a file and writes its contents to standard output.
    Unpack(&'static str),
    Convert(&'static str),
}

const ZIP: &str = "a zip archive";
const EXPORT: Remedy = Convert("export the cards as CSV first");

/// The signatures, description and remedy of each format. The first match wins. In a signature, `?` matches
/// any byte and `*` any run of bytes. Each signature is long enough that ordinary text does not match it.
const FORMATS: &[(&[&[u8]], &str, Remedy)] = &[
    (&[b"\xfd7zXZ\0"], "an xz file", Unpack("xz -dc")),
    (&[b"\x5d\0\0"], "an lzma file", Unpack("xz -dc")),
    (&[b"BZh?1AY&SY", b"BZh?\x17rE8P\x90"], "a bzip2 file", Unpack("bzip2 -dc")),
    (&[b"\x04\x22\x4d\x18", b"\x02\x21\x4c\x18"], "an lz4 file", Unpack("lz4 -dc")),
    (&[b"\x1f\x9d"], "a compress (.Z) file", Unpack("gzip -dc")),
    (&[b"LZIP\x01"], "an lzip file", Unpack("lzip -dc")),
    (&[b"\xff\x06\0\0sNaPpY", b"\x82SNAPPY\0"], "a snappy file", Unpack("snzip -dc")),
    (&[b"7z\xbc\xaf\x27\x1c"], "a 7z archive", Unpack("7z e -so")),
    (&[b"Rar!\x1a\x07"], "a rar archive", Unpack("unrar p -inul")),
    (&[b"PK\x03\x04*.npy"], "a NumPy .npz file", Convert("save the one array with np.save, or unzip it")),
    (&[b"PK\x03\x04*opendocument.spreadsheet"], "an .ods spreadsheet", EXPORT),
    (
        &[
            b"PK\x03\x04*[Content_Types].xml",
            b"PK\x03\x04*_rels/",
            b"PK\x03\x04*docProps/",
            b"PK\x03\x04*xl/w",
        ],
        "an .xlsx spreadsheet or another Office file",
        EXPORT,
    ),
    (&[b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08"], ZIP, Unpack("unzip -p")),
    (&[b"*\0ustar"], "a tar archive", Unpack("tar -xOf")),
    (&[b"\xd0\xcf\x11\xe0"], "an .xls spreadsheet or another old Office file", EXPORT),
    (&[b"PAR1\x15", b"PAR1\0"], "a Parquet file", EXPORT),
    (&[b"ARROW1\0", b"FEA1\0", b"\xff\xff\xff\xff??\0\0"], "an Arrow or Feather file", EXPORT),
    (&[b"SQLite format 3\0"], "an SQLite database", EXPORT),
    (&[b"\x89HDF"], "an HDF5 file", Convert("save the array with np.save, or the cards as CSV")),
    (&[b"%PDF-?.?\n", b"%PDF-?.?\r"], "a PDF file", Convert("copy the cards into a text file first")),
    (&[b"\xff\xfe\0\0", b"\0\0\xfe\xff"], "UTF-32 text", Unpack("iconv -f UTF-32 -t UTF-8")),
];

fn format_of(head: &[u8]) -> Option<&'static (&'static [&'static [u8]], &'static str, Remedy)> {
    let head = &head[..head.len().min(HEAD)];
    FORMATS.iter().find(|(signatures, ..)| signatures.iter().any(|signature| begins(head, signature)))
}

/// Returns whether `head` is the start of a zip archive that is not a document, such as a spreadsheet.
pub fn is_zip(head: &[u8]) -> bool {
    format_of(head).is_some_and(|&(_, format, _)| format == ZIP)
}

/// Returns an error if `head` is the start of an unsupported format. `layers` names the compression formats
/// around the data, outermost first.
pub fn refusal(head: &[u8], layers: &[&str]) -> Option<io::Error> {
    let &(_, format, remedy) = format_of(head)?;
    let inside: String = layers.iter().rev().map(|layer| format!(" inside {layer}")).collect();
    let advice = match remedy {
        Convert(advice) => advice.to_owned(),
        Unpack(command) => {
            let commands = layers.iter().map(|layer| format!("{layer} -dc")).chain([command.to_owned()]);
            let stages = commands.enumerate().map(|(stage, command)| match stage {
                0 => format!("{command} FILE | "),
                _ => format!("{command} - | "),
            });
            format!("unpack it first, as in {}croupier ...", stages.collect::<String>())
        }
    };
    let may_hold_records = matches!(remedy, Unpack(_));
    Some(NotRead { what: format!("this is {format}{inside}: {advice}"), may_hold_records }.into())
}

/// The error for an input that may be valid, but is in a format that the job does not read.
#[derive(Debug, thiserror::Error)]
#[error("{what}")]
pub struct NotRead {
    pub what: String,
    /// Whether skipping the input may leave the totals incomplete. This is true of an archive, but not of an image.
    pub may_hold_records: bool,
}

impl From<NotRead> for io::Error {
    fn from(refusal: NotRead) -> io::Error {
        io::Error::new(io::ErrorKind::InvalidData, refusal)
    }
}

fn begins(head: &[u8], signature: &[u8]) -> bool {
    match (signature, head) {
        ([], _) => true,
        ([b'*', rest @ ..], _) => (0..head.len()).any(|start| begins(&head[start..], rest)),
        ([wanted, rest @ ..], [found, after @ ..]) => {
            (wanted == found || *wanted == b'?') && begins(after, rest)
        }
        (_, []) => false,
    }
}
