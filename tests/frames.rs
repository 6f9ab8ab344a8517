//! Frames and files that are unpacked side by side give what one thread gives.

use std::io::Write;

use itertools::{Itertools, iproduct};

use crate::common::{Folder, gzip, run, zstd};

/// A member as `bgzip` writes it, which says its own length.
fn bgzf(text: &[u8]) -> Vec<u8> {
    let mut encoder =
        flate2::GzBuilder::new().extra(*b"BC\x02\0\0\0").write(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text).unwrap();
    let mut member = encoder.finish().unwrap();
    let length = u16::try_from(member.len() - 1).unwrap();
    member[16..18].copy_from_slice(&length.to_le_bytes());
    member
}

/// As `pzstd` writes it: after a skippable frame.
fn pzstd(text: &[u8]) -> Vec<u8> {
    [b"\x50\x2a\x4d\x18\x04\0\0\0....".to_vec(), zstd(text)].concat()
}

/// Enough for several pieces, and for a frame too long to wait for.
fn corpus() -> (Vec<u8>, String) {
    let folder = Folder::new().with("in", run("deal -n 500k --seed 1").done());
    (folder.read("in").into_bytes(), folder.run("judge in").done())
}

#[test]
fn frames_of_any_size_read_as_their_text() {
    let (text, verdicts) = corpus();
    let mixed = [
        text[..4_000_001].chunks(60_000).flat_map(bgzf).collect(),
        gzip(&text[4_000_001..9_000_000]),
        bgzf(b""),
        gzip(&text[9_000_000..]),
    ];
    let files = [
        text.chunks(65_280).flat_map(bgzf).chain(bgzf(b"")).collect(),
        text.chunks(3_500_001).flat_map(pzstd).collect(),
        text.chunks(10_007).flat_map(zstd).collect(),
        [zstd(&text[..99]), zstd(b""), zstd(&text[99..14_999_000]), zstd(&text[14_999_000..])].concat(),
        mixed.concat(),
    ];
    for ((number, file), threads) in iproduct!(files.iter().enumerate(), [1, 2, 9]) {
        let found = Folder::new().with("in", file).run(&format!("judge in --threads {threads}")).done();
        assert!(found == verdicts, "file {number} on {threads}");
    }
}

#[test]
fn a_damaged_frame_is_an_error_after_every_result_before_it() {
    let (text, verdicts) = corpus();
    for (pack, size) in [(bgzf as fn(&[u8]) -> Vec<u8>, 60_000), (pzstd, 1_500_000)] {
        let frames = text.chunks(size).map(pack).collect_vec();
        let whole = frames.len() * 3 / 4;
        let (start, length) = (frames[..whole].concat().len(), frames[whole].len());
        let flipped = |at: usize| {
            let mut file = frames.concat();
            file[start + at] ^= 0x55;
            file
        };
        let damaged = [
            (frames.concat()[..start + length / 2].to_vec(), "cut off"),
            (flipped(length - 5), "corrupt"),
            (flipped(length / 2), "data is"),
            (flipped(0), "data is"),
        ];
        for (file, cause) in damaged {
            let folder = Folder::new().with("in", file);
            let [alone, together] =
                [1, 3].map(|threads| folder.run(&format!("judge in --threads {threads}")));
            together.fails_with(cause);
            let due: String = verdicts.split_inclusive('\n').take(whole * size / 30).collect();
            assert!(
                together.out.starts_with(&due) && together.out == alone.out && together.err == alone.err,
                "{}",
                together.err
            );
        }
    }
}

#[test]
fn files_that_are_unpacked_ahead_keep_their_turn() {
    let (text, verdicts) = corpus();
    let (mut folder, mut names) = (Folder::new(), Vec::new());
    for (number, part) in text.chunks(30 * 25_000).enumerate() {
        names.push(number.to_string());
        folder = folder.with(
            &names[number],
            [gzip(part), zstd(part), zstd(gzip(part)), gzip(part), part.to_vec()][number % 5].clone(),
        );
    }
    assert!(folder.run(&format!("judge {} --threads 4", names.join(" "))).done() == verdicts);
    let first_two: String = verdicts.split_inclusive('\n').take(50_000).collect();
    let folder = folder.with("xz", b"\xfd7zXZ\0").with("cut", &gzip(&text[..300])[..12]);
    for (bad, cause) in [
        ("missing", "missing: No such file"),
        ("xz", "xz: this is an xz file"),
        ("cut", "cut: the gzip data is cut off"),
    ] {
        let ran = folder.run(&format!("judge 0 1 {bad} 3 --threads 4"));
        ran.fails_with(cause);
        assert!(ran.out == first_two, "{bad}");
    }
}

#[test]
fn our_own_zstd_has_many_frames() {
    let folder = Folder::new();
    folder.run("deal -n 500k --seed 1 -o out.zst").done();
    let file = std::fs::read(folder.path("out.zst")).unwrap();
    assert!(::zstd::zstd_safe::find_frame_compressed_size(&file).unwrap() < file.len() / 3);
    assert!(::zstd::decode_all(&*file).unwrap() == corpus().0);
}

#[test]
fn damage_is_blamed_for_a_bad_line_on_any_number_of_threads() {
    let mut file = gzip([&corpus().0[..3_000_000], b"2H 3\n"].concat());
    let checksum = file.len() - 5;
    file[checksum] ^= 1;
    let folder = Folder::new().with("in", file);
    for threads in [1, 4, 16] {
        folder.run(&format!("judge in --threads {threads}")).fails_with("the gzip data is corrupt");
    }
}

#[test]
fn a_file_is_read_where_no_thread_can_be_started() {
    let (text, verdicts) = corpus();
    let folder = Folder::new().with("in", text.chunks(1 << 20).flat_map(zstd).collect_vec());
    let child = folder.command("judge in --threads 4").env("RUST_MIN_STACK", "900000000000000").spawn();
    assert!(crate::common::Ran::of(child.unwrap()).done() == verdicts);
}
