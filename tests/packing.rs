//! What is unpacked on the way in, what is refused by name, and what is packed on the way out.

use std::io::{self, Cursor, Read, Write};

use croupier::{Format, Input, Rules};

use crate::common::{self, Folder, WHITE_WINS, feed, gzip, showdowns, zstd};
use crate::settings::Reading;

/// A pipe at its slowest.
struct ByteByByte(Cursor<Vec<u8>>);

impl Read for ByteByByte {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

fn judge_slowly(bytes: &[u8]) -> Result<String, String> {
    let input = Input::Reader(Box::new(ByteByByte(Cursor::new(bytes.to_vec()))));
    let (out, result) =
        common::judge(input, &Reading { threads: 2, ..Reading::new(Rules::AceHigh) }, Format::Text);
    result.map(|_| out).map_err(|error| error.to_string())
}

fn tar(magic: &[u8]) -> Vec<u8> {
    [&b"hands.txt"[..], &[0; 248], magic, &[0; 247]].concat()
}

fn zip(first_name: &str) -> Vec<u8> {
    [&b"PK\x03\x04\x14"[..], &[0; 25], first_name.as_bytes()].concat()
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let formats: [(&[u8], &str); 27] = [
        (&tar(b"ustar\x0000"), "a tar archive"),
        (&tar(b"ustar  \0"), "a tar archive"),
        (b"\x04\x22\x4d\x18\x64\x40", "an lz4 file"),
        (b"\x02\x21\x4c\x18", "an lz4 file"),
        (b"\xfd7zXZ\0\0\x04", "an xz file"),
        (b"\x5d\0\0\x80\0", "an lzma file"),
        (b"BZh91AY&SY", "a bzip2 file"),
        (b"BZh1\x17rE8P\x90", "a bzip2 file"),
        (&zip("hands.txt"), "a zip archive"),
        (&zip("arr_0.npy"), "a NumPy .npz file"),
        (&zip("[Content_Types].xml"), "an .xlsx spreadsheet"),
        (&zip("docProps/app.xml"), "an .xlsx spreadsheet"),
        (&zip("mimetypeapplication/vnd.oasis.opendocument.spreadsheet"), "an .ods spreadsheet"),
        (b"7z\xbc\xaf\x27\x1c", "a 7z archive"),
        (b"Rar!\x1a\x07\x01\0", "a rar archive"),
        (b"\x1f\x9d\x90", "a compress (.Z) file"),
        (b"LZIP\x01", "an lzip file"),
        (b"\xff\x06\0\0sNaPpY", "a snappy file"),
        (b"PAR1\x15\x04", "a Parquet file"),
        (b"ARROW1\0\0", "an Arrow or Feather file"),
        (b"\xff\xff\xff\xff\x78\0\0\0", "an Arrow or Feather file"),
        (b"SQLite format 3\0", "an SQLite database"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "an .xls spreadsheet"),
        (b"%PDF-1.7\n", "a PDF file"),
        (b"\x89HDF\r\n\x1a\n", "an HDF5 file"),
        (b"\xff\xfe\0\x002\0\0\0", "UTF-32 text"),
        (b"\0\0\xfe\xff\0\0\x002", "UTF-32 text"),
    ];
    for (head, format) in formats {
        let bare = [head, format!("{WHITE_WINS}\n{WHITE_WINS}\n").as_bytes()].concat();
        for bytes in [gzip(&bare), zstd(&bare), bare] {
            let ran = Folder::new().with("in", &bytes).run("judge in --on-error skip");
            ran.fails_with(&format!("in: this is {format}"));
            assert_eq!(ran.out, "");
            assert!(judge_slowly(&bytes).unwrap_err().contains(format), "{format}");
        }
    }
}

#[test]
fn every_command_says_how_to_unpack() {
    for command in ["judge", "rank", "showdown", "audit", "classify", "word solve"] {
        feed(command, b"\xfd7zXZ\0")
            .fails_with("an xz file: unpack it first, as in xz -dc FILE | croupier ...");
    }
    feed("judge", gzip(tar(b"ustar  \0"))).fails_with(
        "tar archive inside gzip: unpack it first, as in gzip -dc FILE | tar -xOf - | croupier ...",
    );
}

#[test]
fn text_that_begins_like_a_signature_stays_text() {
    let mustard = format!("{:256}mustard", "notes");
    for heading in
        ["BZh", "BZh9", "PK", "P*M", "PAR1,PAR2", "ARROW1", "LZIP", "Rar!", "%PDF-1.7 notes", &mustard]
    {
        let text = format!("{heading}\n{WHITE_WINS}\n");
        assert_eq!(feed("judge", &text).done(), "White wins.\n");
        assert_eq!(judge_slowly(text.as_bytes()).unwrap(), "White wins.\n");
    }
}

#[test]
fn two_layers_are_read_and_no_more() {
    let twice = gzip(zstd(WHITE_WINS));
    assert_eq!(feed("judge", &twice).done(), "White wins.\n");
    feed("judge --on-error skip", gzip(twice)).fails_with("compressed three times");
    feed("judge --on-error skip", gzip(zstd(tar(b"ustar  \0")))).fails_with("inside zstd inside gzip");
}

#[test]
fn zstd_may_begin_with_a_skippable_frame() {
    for first in 0x50..=0x5f {
        let bytes = [&[first][..], b"*M\x18\x02\0\0\0\n\n", &zstd(WHITE_WINS)].concat();
        assert_eq!(judge_slowly(&bytes).unwrap(), "White wins.\n");
    }
}

#[test]
fn a_zstd_window_over_the_limit_is_not_called_corrupt() {
    let with_window = |log: u8| {
        let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
        encoder.write_all(WHITE_WINS.as_bytes()).and_then(|()| encoder.flush()).unwrap();
        let mut bytes = encoder.finish().unwrap();
        bytes[5] = (log - 10) << 3;
        bytes
    };
    assert_eq!(feed("judge", with_window(27)).done(), "White wins.\n");
    feed("judge", with_window(28))
        .fails_with("over the limit of 128 MiB: unpack it first, as in zstd -dc --long");
}

fn unpacked(folder: &Folder, name: &str) -> Vec<u8> {
    let packed = std::fs::read(folder.path(name)).unwrap();
    if name.to_lowercase().ends_with(".zst") {
        assert_ne!(packed[4] & 4, 0, "{name} has no checksum");
        return zstd::decode_all(&*packed).unwrap();
    }
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(&*packed).read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn output_is_compressed_by_its_name() {
    let folder = Folder::new()
        .with("in", showdowns(20, 50_000).0)
        .with("empty", "")
        .with("cards", "2s\n5s\n4s\n3s\n6s\n");
    for command in [
        "judge in",
        "judge in --summary",
        "judge empty",
        "rank As Ks Qs Js Ts",
        "classify cards",
        "deal -n 1000 --seed 1",
        "stats -n 1000 --seed 1",
        "word solve abc",
    ] {
        let plain = folder.run(command).done();
        for name in ["x.gz", "x.zst", "y.GZ", "y.Zst"] {
            folder.run(&format!("{command} -o {name}")).done();
            assert!(unpacked(&folder, name) == plain.as_bytes(), "{command} -o {name}");
        }
    }
}

#[test]
fn a_compressed_output_appears_whole_or_not_at_all() {
    let folder = Folder::new().with("old.gz", "old");
    for name in ["old.gz", "new.zst"] {
        folder.feed(&format!("judge -o {name}"), format!("{WHITE_WINS}\noops\n")).fails_with("<stdin>:2");
    }
    assert_eq!((folder.names(), &*folder.read("old.gz")), (vec!["old.gz".to_owned()], "old"));
}

#[test]
fn a_name_never_belies_what_is_written() {
    let folder = Folder::new();
    for ending in ["xz", "bz2", "lz4", "ZIP", "tar", "tgz", "tar.gz", "tar.zst", "npz", "7z", "gz.zst"] {
        folder.run(&format!("deal -n 1 -o x.{ending}")).fails_with("end the name in .gz or .zst alone");
    }
    for name in ["x.npy", "x.npy.gz", "x.NPY.zst"] {
        for command in ["judge", "classify", "word solve abc"] {
            folder
                .run(&format!("{command} -o {name}"))
                .fails_with("only rank, deal, strength and the equity of a file write .npy files");
        }
    }
    folder.run("rank -o x.npy.gz").fails_with("not compressed");
    folder.run("deal -n 1 --format csv -o x.npy.gz").fails_with("leave out --format");
    assert_eq!(folder.names(), [""; 0]);

    for name in ["x.npy", "x.npy.gz"] {
        folder.run(&format!("deal -n 100 --seed 1 -o {name}")).done();
    }
    assert_eq!(unpacked(&folder, "x.npy.gz"), std::fs::read(folder.path("x.npy")).unwrap());
}
