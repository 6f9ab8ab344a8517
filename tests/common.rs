//! Running the engine and the command, and making their input.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use croupier::{Dealer, FileError, Format, Input, Records, Rules, Seating, Summary};
use itertools::Itertools;

pub use crate::cards::*;
use crate::reference;
use crate::settings::Reading;

/// The command, or what `scripts/arm` puts in its place.
pub const PROGRAM: &str = match option_env!("CROUPIER_UNDER_TEST") {
    Some(emulated) => emulated,
    None => env!("CARGO_BIN_EXE_croupier"),
};
pub const WHITE_WINS: &str = "2H 3D 5S 9C KD 2C 3H 4S 8C AH";
pub const BLACK_WINS: &str = "2H 4S 4C 2D 4H 2S 8S AS QS 3S";

/// A file of public data, or `None` after saying that the test is skipped.
pub fn corpus(name: &str) -> Option<String> {
    let folder = std::env::var("CROUPIER_CORPORA").ok();
    if folder.is_none() {
        // Written past the test runner, which would hide it.
        std::io::stderr().write_all(format!("skipped: {name} needs CROUPIER_CORPORA\n").as_bytes()).unwrap();
    }
    Some(format!("{}/{name}", folder?))
}

/// Lines in the contest's spelling, and their verdicts under `ace-high`.
pub fn showdowns(seed: u64, count: usize) -> (String, String) {
    let mut random = fastrand::Rng::with_seed(seed);
    let deals = (0..count).map(|_| rich_cards(&mut random, Rules::AceHigh, 10));
    deals
        .map(|cards| (line(&cards) + "\n", format!("{}\n", reference::ranking::verdict("ace-high", &cards))))
        .unzip()
}

pub fn tricky_rows(table: Seating, seed: u64, count: usize) -> Vec<u8> {
    let mut ids = vec![0; count * table.cards()];
    Dealer::tricky_for(table, seed).unwrap().fill(0, &mut ids).unwrap();
    ids
}

pub fn bytes(text: impl AsRef<[u8]>) -> Input {
    Input::Reader(Box::new(Cursor::new(text.as_ref().to_vec())))
}

/// What `judge` writes, and how it ends.
pub fn judge(input: Input, reading: &Reading, format: Format) -> (String, Result<Summary, FileError>) {
    let mut out = Vec::new();
    let result = reading.corpus(input).judge(Records::new(&mut out, format)).map(|judged| judged.summary);
    (String::from_utf8(out).unwrap(), result)
}

#[derive(Debug)]
pub struct Ran {
    pub out: String,
    pub err: String,
    pub status: Option<i32>,
}

impl Ran {
    pub fn of(child: Child) -> Ran {
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ran { out, err, status: output.status.code() }
    }

    #[track_caller]
    pub fn done(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn fails_with(&self, words: &str) {
        assert!(
            self.status == Some(2) && self.err.contains(words),
            "wanted {words:?}, got {:?}: {}",
            self.status,
            self.err
        );
    }
}

/// A scratch folder in which commands run.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Folder {
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        self.0
            .path()
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .sorted()
            .collect()
    }

    /// A word that begins with `@` names a file of public data, and `@@` stands for `@` itself.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = child(PROGRAM);
        let words = arguments.split(' ').map(|word| match word.strip_prefix('@') {
            Some(plain) if plain.starts_with('@') => plain.to_owned(),
            name => name.and_then(corpus).unwrap_or(word.to_owned()),
        });
        command.args(words).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The command may rightly stop reading early.
        std::thread::spawn(move || stdin.write_all(&input).ok());
        Ran::of(child)
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }
}

pub fn run(arguments: &str) -> Ran {
    Folder::new().run(arguments)
}

pub fn feed(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    Folder::new().feed(arguments, input)
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn zstd(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.include_checksum(true).unwrap();
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn digest(text: &str) -> u64 {
    text.bytes().fold(0, |digest, byte| digest.wrapping_mul(31).wrapping_add(byte.into()))
}

/// The statistics of one seat with this many cards.
pub fn hands_of(rules: Rules, cards: usize) -> croupier::Simulation {
    croupier::Simulation::new(croupier::Table::new(croupier::Game::from(rules).with_cards(cards).unwrap()))
        .unwrap()
}

/// A child that heeds every signal, even under `nohup`, and that is killed if it runs for ten minutes.
pub fn child(program: &str) -> Command {
    let mut command = Command::new(program);
    #[cfg(unix)]
    #[expect(unsafe_code)]
    // SAFETY: `signal` and `alarm` are async-signal-safe, so they may be called between `fork` and `exec`.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGALRM] {
                libc::signal(signal, libc::SIG_DFL);
            }
            libc::alarm(600);
            Ok(())
        });
    }
    command
}
