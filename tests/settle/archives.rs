//! Zip archives, which are read as folders.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{CASH, SERVER};
use crate::common::{Folder, gzip};

fn zipped<'a>(method: CompressionMethod, files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn deflated(name: &str, content: impl AsRef<[u8]>) -> Vec<u8> {
    zipped(CompressionMethod::DEFLATE, [(name, content.as_ref())])
}

#[test]
fn an_archive_gives_what_its_folder_gives() {
    let (long, packed) = (CASH.repeat(600), gzip(SERVER));
    let files = [("b.phhs.gz", &packed[..]), ("a.txt", long.as_bytes()), ("README", b"Hands")];
    let unzipped = Folder::new();
    std::fs::create_dir(unzipped.path("in")).unwrap();
    let unzipped =
        files.iter().fold(unzipped, |folder, (name, content)| folder.with(&format!("in/{name}"), content));
    for method in [CompressionMethod::STORE, CompressionMethod::DEFLATE] {
        let archive = zipped(method, files);
        let folder = Folder::new().with("in", &archive);
        for flags in ["--summary", "--format json --threads 1", "--format json --threads 3"] {
            let settle = format!("settle in --keep-copies {flags}");
            assert_eq!(folder.run(&settle).done(), unzipped.run(&settle).done());
        }
        assert_eq!(
            folder.feed("settle --summary", archive).done(),
            unzipped.run("settle in --summary").done()
        );
        assert_eq!(
            folder.run("ask --file in top(flop)").done(),
            unzipped.run("ask --file in top(flop)").done()
        );
        assert_eq!(folder.names(), ["in"]);
    }
}

#[test]
fn an_archive_may_hold_archives_but_those_may_not() {
    let twice = deflated("../inner.ZIP", deflated("cash.txt", CASH));
    let folder = Folder::new().with("thrice", deflated("twice.zip", &twice)).with("twice", twice);
    assert!(folder.run("settle twice").done().starts_with("twice/../inner.ZIP/cash.txt:1: hand 101 agrees"));
    folder.run("settle thrice").fails_with("nested more than two deep");
    folder.run("settle twice thrice --verify --on-error skip").fails_with("1 file that may hold hands");
}

#[test]
fn an_archive_past_a_limit_is_refused_at_once() {
    let names: Vec<_> = (0..100_001).map(|number| number.to_string()).collect();
    let many = zipped(CompressionMethod::STORE, names.iter().map(|name| (name.as_str(), &b""[..])));
    let folder = Folder::new().with("many", many).with("bomb", deflated("a", vec![b'\n'; 32 << 20]));
    folder.run("settle many").fails_with("over 100,000 members");
    folder.run("settle bomb").fails_with("over 200 times its size");
}

#[test]
fn damage_is_never_a_pass() {
    let whole = zipped(CompressionMethod::STORE, [("cash.txt", CASH.as_bytes())]);
    let mut altered = whole.clone();
    // A table's name changes no result, so only the checksum can show this.
    altered[memchr::memmem::find(&whole, b"Table '").unwrap() + 7] ^= 1;
    let folder = Folder::new().with("altered", altered).with("cut", &whole[..whole.len() / 2]);
    for (name, flags) in itertools::iproduct!(["altered", "cut"], ["", " --on-error skip"]) {
        folder.run(&format!("settle {name} --verify{flags}")).fails_with("the zip archive is damaged");
    }
}

#[test]
fn no_member_is_left_out_unseen() {
    let one = zipped(CompressionMethod::STORE, [("a.txt", CASH.as_bytes()), ("b.txt", SERVER.as_bytes())]);
    let mut same_names = one.clone();
    memchr::memmem::find_iter(&one, b"b.txt").for_each(|at| same_names[at] = b'a');
    for archive in [same_names, one.repeat(2)] {
        Folder::new().with("in", archive).run("settle in").fails_with("the zip archive");
    }
}

#[test]
fn nested_archives_share_one_limit() {
    let inner = deflated("a", vec![b'\n'; 15 << 20]);
    let outer = zipped(CompressionMethod::DEFLATE, ["1.zip", "2.zip"].map(|name| (name, &inner[..])));
    Folder::new().with("in", outer).run("settle in --summary").fails_with("over 200 times its size");
}
