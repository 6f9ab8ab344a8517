//! When something goes wrong: a clear message, a non-zero status, and nothing lost.

use std::io::{Read, Write};

use crate::common::{Folder, Ran, WHITE_WINS, feed, gzip, showdowns, zstd};

fn with_old_output() -> Folder {
    Folder::new().with("out", "old")
}

#[track_caller]
fn assert_nothing_changed(folder: &Folder) {
    assert_eq!(folder.read("out"), "old");
    assert!(folder.names().iter().all(|name| !name.starts_with('.')), "{:?}", folder.names());
}

#[test]
fn unreadable_input_leaves_the_old_output() {
    let text = showdowns(10, 5_000).0;
    let (gzip, zstd) = (gzip(&text), zstd(&text));
    let flipped = |mut bytes: Vec<u8>| {
        bytes[2_000] ^= 0x10;
        bytes
    };
    for (content, message) in [
        (gzip[..gzip.len() / 2].to_vec(), "in: the gzip data is cut off"),
        (gzip[..gzip.len() - 1].to_vec(), "in: the gzip data is cut off"),
        (zstd[..zstd.len() - 1].to_vec(), "in: the zstd data is cut off"),
        (flipped(gzip.clone()), "the gzip data is corrupt"),
        (flipped(zstd.clone()), "the zstd data is corrupt"),
        (b"\x7fELF\x02\x01\0\0\n\0\0".to_vec(), "in:1: this is binary data"),
        (format!("{text}oops\n").into_bytes(), "in:5001: \"oops\" is not a card"),
    ] {
        let folder = with_old_output().with("in", content);
        folder.run("judge in -o out").fails_with(message);
        assert_nothing_changed(&folder);
    }
    let folder = with_old_output();
    folder.run("judge missing -o out").fails_with("missing: ");
    folder.run("judge . -o out").fails_with(".: it is a folder");
    folder.run("judge -o nowhere/out").fails_with("nowhere/out: cannot write this file");
    assert_nothing_changed(&folder);
}

#[test]
fn an_output_that_names_an_input_is_refused() {
    let folder = with_old_output().with("in", WHITE_WINS);
    std::fs::hard_link(folder.path("out"), folder.path("link")).unwrap();
    for arguments in ["judge out -o out", "judge in link -o ./out", "judge in --expect out -o out"] {
        folder.run(arguments).fails_with("would overwrite this input");
    }
    let redirected =
        folder.command("judge -o out").stdin(std::fs::File::open(folder.path("out")).unwrap()).spawn();
    Ran::of(redirected.unwrap()).fails_with("would overwrite this input");
    assert_nothing_changed(&folder);
}

#[test]
fn an_endless_line_is_refused_at_once() {
    let folder = Folder::new();
    for block in [vec![b'A'; 1 << 16], gzip(vec![b'A'; 1 << 20]), zstd(vec![b'A'; 1 << 20])] {
        let mut child = folder.command("judge --on-error skip").spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        assert!((0..60_000).any(|_| stdin.write_all(&block).is_err()), "it read everything");
        let ran = Ran::of(child);
        ran.fails_with("<stdin>:1: the line is longer than 64 KiB");
        assert!(ran.err.len() < 200);
    }
}

#[test]
fn offending_text_is_shortened_and_escaped() {
    let ran =
        feed("judge", [format!("{WHITE_WINS}\n\x1b\x07\u{202e}").as_bytes(), b"\xff", &[b'x'; 500]].concat());
    assert_eq!(
        ran.err,
        format!("<stdin>:2: \"\\u{{1b}}\\u{{7}}\\u{{202e}}\\xff{}...\" is not a card\n", "x".repeat(36))
    );
    Folder::new().run("judge a\x1bb").fails_with("a\\u{1b}b: ");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new().with("in", showdowns(11, 1_000).0.repeat(200));
    for arguments in ["judge in --rules standard", "deal -n 1e15 --seed 1"] {
        let mut child = folder.command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let ran = Ran::of(child);
        assert_eq!((ran.status, &*ran.err), (Some(0), ""));
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::File;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{Child, Command};

    use super::*;

    #[test]
    fn a_full_disk_is_an_error() {
        let folder = with_old_output().with("in", showdowns(12, 20_000).0);
        folder.run("judge in -o /dev/full").fails_with("cannot write the results: No space left");
        let script = format!("ulimit -f 100; exec '{}' judge in -o out", crate::common::PROGRAM);
        let limited = crate::common::child("sh")
            .args(["-c", &script])
            .current_dir(folder.path(""))
            .stderr(std::process::Stdio::piped())
            .spawn();
        Ran::of(limited.unwrap()).fails_with("cannot write the results");
        assert_nothing_changed(&folder);
    }

    #[test]
    fn the_output_keeps_its_links_and_permissions() {
        let folder = with_old_output();
        std::fs::set_permissions(folder.path("out"), PermissionsExt::from_mode(0o640)).unwrap();
        symlink("out", folder.path("link")).unwrap();
        folder.feed("judge -o link", WHITE_WINS).done();
        folder.feed("judge -o new", WHITE_WINS).done();
        let folder = folder.with("plain", "");
        let mode = |name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777;
        assert_eq!((&*folder.read("out"), mode("out"), mode("new")), ("White wins.\n", 0o640, mode("plain")));
    }

    #[test]
    fn an_interrupt_leaves_the_old_output() {
        for signal in ["-INT", "-TERM"] {
            let folder = with_old_output();
            let mut child = folder.command("judge -o out").spawn().unwrap();
            let _open = child.stdin.take();
            while folder.names().len() < 2 {
                assert_eq!(child.try_wait().unwrap(), None);
                std::thread::yield_now();
            }
            Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap();
            let ran = Ran::of(child);
            assert_eq!((ran.status, ran.err.trim()), (None, "interrupted"));
            assert_nothing_changed(&folder);
        }
    }

    /// Started, and held up by a reader that takes no more of its output.
    fn stalled(folder: &Folder, arguments: &str) -> Child {
        let mut child = folder.command(arguments).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 10]).unwrap();
        child
    }

    #[test]
    fn a_file_that_shrinks_is_an_error() {
        for arguments in ["judge in", "judge in --no-mmap"] {
            let folder = Folder::new().with("in", showdowns(13, 1_000).0.repeat(600));
            let child = stalled(&folder, arguments);
            std::fs::write(folder.path("in"), "").unwrap();
            Ran::of(child).fails_with("in: the file shrank");
        }
    }

    /// Cuts `in` short while `arguments` wait for their reader, with `in` as standard input too.
    #[track_caller]
    fn assert_a_small_cut_is_blamed(content: &[u8], arguments: &str) {
        let half_the_last_page = ((content.len() - 1) % 4096 + 1).div_ceil(2);
        let folder = Folder::new().with("in", content);
        let mut child =
            folder.command(arguments).stdin(File::open(folder.path("in")).unwrap()).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 10]).unwrap();
        File::options()
            .write(true)
            .open(folder.path("in"))
            .unwrap()
            .set_len((content.len() - half_the_last_page) as u64)
            .unwrap();
        let ran = Ran::of(child);
        let name = if arguments.contains(" in") { "in" } else { "<stdin>" };
        ran.fails_with(&format!("{name}: the file shrank while it was being read"));
    }

    #[test]
    fn a_file_that_loses_only_its_last_bytes_is_an_error() {
        let text = showdowns(13, 1_000).0.repeat(600);
        let folder = Folder::new();
        folder.run("deal -n 600k --seed 1 -o in.npy").done();
        let array = std::fs::read(folder.path("in.npy")).unwrap();
        for content in [text.as_bytes(), &array, &gzip(&text)] {
            for input in [" in", " in --no-mmap", ""] {
                for action in ["stop", "skip", "mark"] {
                    assert_a_small_cut_is_blamed(
                        content,
                        &format!("judge{input} --threads 2 --on-error {action}"),
                    );
                }
            }
        }
        // All of it has been handed out by then.
        assert_a_small_cut_is_blamed(&text.as_bytes()[..600_000], "judge in");
        assert_a_small_cut_is_blamed(
            "2s 5s 4s 3s 6s\n".repeat(300_000).as_bytes(),
            "rank in --threads 2 --on-error skip",
        );
        assert_a_small_cut_is_blamed("2s\n5s\n4s\n3s\n6s\n".repeat(50_000).as_bytes(), "classify");
    }

    #[test]
    fn memory_stays_small_behind_a_slow_reader() {
        let folder = Folder::new().with("in", showdowns(14, 1_000).0.repeat(5_000));
        for flags in ["", " --no-mmap", " --format json"] {
            let mut child = stalled(&folder, &format!("judge in --threads 2{flags}"));
            std::io::copy(&mut child.stdout.as_mut().unwrap().take(50 << 20), &mut std::io::sink()).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(300));
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let peak: u64 =
                status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap();
            child.kill().and_then(|()| child.wait()).unwrap();
            assert!(peak < 64 << 10, "{peak} KiB with{flags}");
        }
    }
}
