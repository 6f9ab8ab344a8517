//! A format whose records span lines gets them whole.

use croupier::Run;
use croupier::internal::{Access, Cut, Uncut};
use itertools::{Itertools, iproduct};

use crate::common::Folder;

fn chunks(text: &str, map: bool, chunk_size: usize) -> Vec<String> {
    let (folder, cut) = (
        Folder::new().with("in", text),
        Cut::Records {
            longest: 200,
            begins_record: |text| text.split(|byte| b"\r\n".contains(byte)).next() == Some(b"Hand"),
        },
    );
    let access = Access { map, chunk_size, run: Run::new() };
    let mut source = Uncut::open(folder.path("in").into(), &access).unwrap().cut(cut).unwrap();
    std::iter::from_fn(|| source.wait_for_next().unwrap())
        .map(|chunk| String::from_utf8(chunk.to_vec()).unwrap())
        .collect()
}

#[test]
fn a_chunk_begins_only_with_a_first_line() {
    let mut random = fastrand::Rng::with_seed(3);
    for (end, map, chunk_size) in iproduct!(["\n", "\r\n", "\r"], [true, false], [1, 4, 5, 6, 77, 1_000]) {
        // Later lines begin or end like a first one.
        let mut record = |_| {
            let lines =
                (0..random.usize(..20)).map(|_| random.choice(["Handed", "", "x Hand", "y"]).unwrap());
            format!("{}{end}", ["Hand"].into_iter().chain(lines).join(end))
        };
        let text = (0..300).map(&mut record).join("");
        let chunks = chunks(&text, map, chunk_size);
        assert_eq!(chunks.concat(), text);
        assert!(
            chunks
                .iter()
                .all(|chunk| chunk.starts_with(&format!("Hand{end}")) && chunk.len() <= chunk_size + 400)
        );
    }
}

#[test]
fn an_endless_record_is_not_gathered_whole() {
    let text = format!("Hand\n{}", "y\n".repeat(10_000));
    for map in [true, false] {
        assert!((201..1_000).contains(&chunks(&text, map, 100)[0].len()));
    }
}
