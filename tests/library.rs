//! The library's judge of files.

use std::io::Cursor;

use croupier::{FileError, Judge, Rules};

use crate::common::{Folder, WHITE_WINS, showdowns};

#[test]
fn files_and_readers_give_the_same_verdicts() {
    let (text, verdicts) = showdowns(42, 3_000);
    let folder = Folder::new().with("in", &text);
    for judge in [Judge::new(Rules::AceHigh), Judge::new(Rules::AceHigh).map_files(true).threads(1)] {
        let (mut from_file, mut from_reader) = (Vec::new(), Vec::new());
        let summary = judge.file(folder.path("in"), &mut from_file).unwrap();
        assert_eq!(judge.read(Cursor::new(text.clone()), &mut from_reader).unwrap(), summary);
        assert!(from_file == verdicts.as_bytes() && from_reader == from_file);
        let counts = ["\n", "Black", "White", "Tie"].map(|word| verdicts.matches(word).count() as u64);
        assert_eq!([summary.showdowns, summary.black, summary.white, summary.tie], counts);
    }
}

#[test]
fn a_bad_line_is_an_error_or_is_counted() {
    let text = || Cursor::new(format!("{WHITE_WINS}\n2H 3D 5S 9C KD 2H 3H 4S 8C AH\n{WHITE_WINS}\n"));
    let (judge, mut verdicts) = (Judge::new(Rules::Standard), Vec::new());
    let Err(FileError::Line(bad)) = judge.read(text(), &mut verdicts) else { panic!("no bad line") };
    assert_eq!((bad.file(), bad.line(), &verdicts[..]), ("<input>", 2, &b"White wins.\n"[..]));
    assert!(bad.cause().starts_with("2h is in two hands"));

    for (judge, counts) in
        [(judge.clone().skip_bad_lines(true), (2, 1)), (judge.clone().multi_deck(true), (3, 0))]
    {
        let summary = judge.read(text(), std::io::sink()).unwrap();
        assert_eq!((summary.showdowns, summary.errors), counts);
    }
    let missing = judge.file("no such file", std::io::sink());
    assert!(matches!(missing, Err(FileError::Read { file, .. }) if file == "no such file"));
}
