//! `.npy` files, in and out.

use croupier::{Hand, Rules};
use itertools::Itertools;

use crate::common::{self, Folder, gzip, rich_cards};

fn array(dictionary: &str, data: &[u8]) -> Vec<u8> {
    let dictionary = format!("{{{dictionary}}}\n");
    [b"\x93NUMPY\x01\x00", &(dictionary.len() as u16).to_le_bytes()[..], dictionary.as_bytes(), data].concat()
}

fn plain(dtype: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    array(&format!("'descr': '{dtype}', 'fortran_order': False, 'shape': ({shape})"), data)
}

fn scores(folder: &Folder) -> Vec<u32> {
    let bytes = std::fs::read(folder.path("out.npy")).unwrap();
    let file = npyz::NpyFile::new(&*bytes).unwrap();
    assert_eq!((bytes.len() as u64, file.shape().len()), (128 + 4 * file.len(), 1));
    file.into_vec().unwrap()
}

fn rows(width: usize, count: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(20);
    (0..count).flat_map(|_| rich_cards(&mut random, Rules::Standard, width)).collect()
}

#[test]
fn ids_and_masks_give_the_scores_of_their_text() {
    for width in 5..=7 {
        let ids = rows(width, 200_001);
        let hands = ids.chunks(width).map(|row| Hand::from_ids(row).unwrap()).collect_vec();
        let expected =
            hands.iter().map(|&hand| u32::from(Rules::Standard.score(hand).unwrap())).collect_vec();
        let (ids, masks) = (
            plain("|u1", &format!("200001, {width}"), &ids),
            plain("<u8", "200001,", bytemuck::cast_slice(&hands)),
        );
        let folder = Folder::new()
            .with("ids", &ids)
            .with("masks", &masks)
            .with("masks.gz", gzip(&masks))
            .with("text", hands.iter().join("\n"));
        for input in ["ids", "masks", "ids --no-mmap", "masks.gz", "text", "-"] {
            folder.feed(&format!("rank {input} -o out.npy"), &ids).done();
            assert!(scores(&folder) == expected, "{input}");
        }
        let records =
            |input: &str| folder.run(&format!("rank {input} --format csv")).done().replace(input, "");
        assert!(records("ids") == records("text") && records("masks") == records("text"));
    }
}

#[test]
fn judge_reads_ids() {
    let mut ids = rows(10, 3_000);
    ids[10 * 2_000 + 9] = ids[10 * 2_000];
    let folder = Folder::new()
        .with("ids", plain("|u1", "3000, 10", &ids))
        .with("text", ids.chunks(10).map(common::line).join("\n"));
    for flags in ["--on-error mark", "--multi-deck"] {
        assert_eq!(
            folder.run(&format!("judge ids {flags}")).done(),
            folder.run(&format!("judge text {flags}")).done()
        );
    }
    folder.run("judge ids").fails_with("ids:2001: ");
}

#[test]
fn a_bad_row_is_named_marked_or_skipped() {
    let mut ids = rows(5, 1_000);
    ids[5 * 700] = 52;
    let mut masks = [0x1f_u64; 1_000];
    masks[700] = 0xf;
    let folder = Folder::new()
        .with("ids", plain("|u1", "1000, 5", &ids))
        .with("masks", plain("<u8", "1000,", bytemuck::cast_slice(&masks)));
    for (input, message) in
        [("ids", "ids:701: 52 is not a card id"), ("masks", "masks:701: a hand has 5 to 7 cards, found 4")]
    {
        folder.run(&format!("rank {input}")).fails_with(message);
        folder.run(&format!("rank {input} --on-error mark -o out.npy")).done();
        assert_eq!(
            (scores(&folder).len(), scores(&folder).iter().positions(|&score| score == 0).collect_vec()),
            (1_000, vec![700])
        );
        folder.run(&format!("rank {input} --on-error skip -o out.npy")).done();
        assert_eq!(scores(&folder).len(), 999);
    }
}

#[test]
fn rows_are_numbered_as_lines_are() {
    let ids = rows(5, 20_000);
    let masks = ids.chunks(5).map(|row| Hand::from_ids(row).unwrap()).collect_vec();
    let folder = Folder::new()
        .with("ids", plain("|u1", "20000, 5", &ids))
        .with("masks", plain("<u8", "20000,", bytemuck::cast_slice(&masks)))
        .with("wider", plain("|u1", "1, 6", &rows(6, 1)));
    for input in ["ids", "masks"] {
        let records = folder.run(&format!("rank {input} --format csv")).done();
        let numbers =
            records.lines().skip(1).map(|record| record.split(',').nth(1).unwrap().parse::<u64>().unwrap());
        assert!(numbers.eq(1..=20_000), "{input}");
    }
    folder.run("audit ids wider").fails_with("wider:1: this deal has 6 cards, but the first has 5");
}

#[test]
fn ids_are_unsigned_bytes_for_every_command() {
    let folder = Folder::new().with("in", plain("|i1", "1, 10", &rows(10, 1)));
    for command in ["judge", "audit"] {
        folder.run(&format!("{command} in")).fails_with("found an array of |i1");
    }
}

#[test]
fn other_arrays_are_refused() {
    let ids = rows(5, 8);
    for (file, message) in [
        (plain("<i8", "1, 5", &ids), "found an array of <i8 of shape [1, 5]"),
        (plain(">u8", "5,", &ids), "found an array of >u8"),
        (plain("|u1", "10, 4", &ids), "of shape [10, 4]"),
        (plain("|u1", "40,", &ids), "of shape [40]"),
        (plain("|u1", "", &ids), "has no rows"),
        (plain("|u1", "8, 0", &ids), "has no rows"),
        (plain("|u1", "9, 5", &ids), "cut off after 8 of its 9 rows"),
        (plain("|u1", "8, 5", &ids[..39]), "cut off after 7 of its 8 rows"),
        (plain("|u1", "7, 5", &ids), "more data follows the array's 7 rows"),
        (plain("|u1", "18446744073709551615, 5", &ids), "not that of an array of plain numbers"),
        (plain("|u1", &"(".repeat(2_000), &ids), "not that of an array of plain numbers"),
        (array("'descr': '|u1', 'fortran_order': True, 'shape': (8, 5)", &ids), "Fortran order"),
        (array("'descr': '|u1'", &ids), "header is corrupt"),
        (plain("|u1", "8, 5", &[])[..30].to_vec(), "header is cut off"),
    ] {
        let folder = Folder::new().with("in", &file);
        folder.run("rank in -o out.npy").fails_with(message);
        folder.feed("rank", &file).fails_with(message);
        assert_eq!(folder.names(), ["in"]);
    }
    let folder = Folder::new().with("empty", plain("|u1", "0, 7", &[]));
    folder.run("rank empty -o out.npy").done();
    assert!(scores(&folder).is_empty());
    folder.run("showdown empty").fails_with("expected text");
    folder
        .run("judge empty -o out.npy")
        .fails_with("only rank, deal, strength and the equity of a file write .npy files");
}
