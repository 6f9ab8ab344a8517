//! The command among other processes: signals, links, descriptors, pipes and terminals.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use crate::common::{Folder, Ran, WHITE_WINS};

/// Starts a script, in which `$0` is the command.
fn shell(folder: &Folder, script: &str) -> Child {
    let mut command = crate::common::child("sh");
    command.args(["-c", script, crate::common::PROGRAM]).current_dir(folder.path(""));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Starts `judge -o out` after `prefix`, and waits until it has staged its output.
fn staging(folder: &Folder, prefix: &str) -> Child {
    let mut child = shell(folder, &format!("ulimit -c 0; {prefix} \"$0\" judge -o out"));
    while folder.names().is_empty() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    child
}

fn send(signal: i32, process: impl std::fmt::Display) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{signal} {process}")]).status().unwrap().success()
    );
}

/// Hang-up, interrupt, quit and terminate.
const SIGNALS: [i32; 4] = [1, 2, 3, 15];

#[test]
fn a_signal_ends_the_run_and_leaves_nothing() {
    for signal in SIGNALS {
        let folder = Folder::new();
        let mut child = staging(&folder, "exec");
        let _open = child.stdin.take();
        send(signal, child.id());
        assert_eq!((child.wait().unwrap().signal(), folder.names()), (Some(signal), vec![]));
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    for signal in SIGNALS {
        let folder = Folder::new();
        let mut child = staging(&folder, &format!("trap '' {signal}; exec"));
        send(signal, child.id());
        child.stdin.take().unwrap().write_all(WHITE_WINS.as_bytes()).unwrap();
        Ran::of(child).done();
        assert_eq!(folder.read("out"), "White wins.\n");
    }
}

#[test]
fn the_first_process_of_a_container_ends_on_a_signal() {
    let (folder, contain) = (Folder::new(), "unshare --map-root-user --pid --fork");
    if Ran::of(shell(&folder, &format!("{contain} true"))).status != Some(0) {
        return std::io::stderr().write_all(b"skipped: a container needs unshare\n").unwrap();
    }
    let mut child = staging(&folder, &format!("exec {contain}"));
    let _open = child.stdin.take();
    send(15, std::fs::read_to_string(format!("/proc/{0}/task/{0}/children", child.id())).unwrap());
    assert_eq!((child.wait().unwrap().code(), folder.names()), (Some(128 + 15), vec![]));
}

#[test]
fn output_goes_through_links_that_lead_nowhere_yet() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("deep")).unwrap();
    let links = [("first", "deep/second"), ("deep/second", "new"), ("loop", "loop"), ("lost", "nowhere/new")];
    for (link, target) in links {
        symlink(target, folder.path(link)).unwrap();
    }
    folder.feed("judge -o first", format!("{WHITE_WINS}\noops")).fails_with("<stdin>:2");
    assert!(!folder.path("deep/new").exists());
    folder.feed("judge -o first", WHITE_WINS).done();
    assert_eq!(folder.read("deep/new"), "White wins.\n");
    folder.run("judge -o loop").fails_with("loop: cannot write this file: its symbolic links form a loop");
    folder.run("judge -o lost").fails_with("lost: cannot write this file");
    assert!(links.iter().all(|(link, _)| folder.path(link).is_symlink()));
}

#[test]
fn output_to_an_open_descriptor_keeps_what_is_there() {
    let names = [
        ("/dev/stdout", 1),
        ("/dev/stderr", 2),
        ("log", 1),
        ("log", 2),
        ("/dev/fd/7", 7),
        ("/proc/self/fd/7", 7),
        ("link", 7),
    ];
    for (name, number) in names {
        for (redirect, kept) in [(">>", "old\n"), (">", "")] {
            let folder = Folder::new().with("log", "old\n").with("in", WHITE_WINS);
            symlink("/dev/fd/7", folder.path("link")).unwrap();
            let steps = format!("echo before >&{number}; \"$0\" judge in -o {name}; echo after >&{number}");
            Ran::of(shell(&folder, &format!("{{ {steps}; }} {number}{redirect}log"))).done();
            assert_eq!(folder.read("log"), format!("{kept}before\nWhite wins.\nafter\n"), "{name}");
        }
    }
    let folder = Folder::new().with("log", "old\n").with("in", WHITE_WINS);
    Ran::of(shell(&folder, "exec 7>>log; \"$0\" judge in -o /proc/$$/fd/7; exit")).done();
    Ran::of(shell(&folder, "\"$0\" judge in -o /dev/fd/7 7<log")).fails_with("cannot write");
    Ran::of(shell(&folder, "\"$0\" judge log -o /dev/fd/7 7>>log")).fails_with("would overwrite this input");
    assert_eq!(folder.read("log"), "old\nWhite wins.\n");
}

#[test]
fn a_named_pipe_is_read_to_its_end_whoever_comes_first() {
    for (reader_waits, writer_waits) in [("0", "0.2"), ("0.2", "0")] {
        let writer = format!("sleep {writer_waits}; {{ cat in; sleep 0.1; cat in; }} >pipe");
        let script = format!("mkfifo pipe; ({writer}) & sleep {reader_waits}; \"$0\" judge pipe");
        let folder = Folder::new().with("in", format!("{WHITE_WINS}\n"));
        assert_eq!(Ran::of(shell(&folder, &script)).done(), "White wins.\n".repeat(2));
    }
}

/// What each way of naming an input writes for one called `name`.
fn naming(name: &str, format: &str) -> [Ran; 2] {
    let folder = Folder::new().with(name, format!("{WHITE_WINS}\n")).with("verdicts", "Tie.");
    ["", " --expect verdicts"].map(|check| {
        Ran::of(folder.command(&format!("judge --format {format}{check} --")).arg(name).spawn().unwrap())
    })
}

#[test]
fn a_file_name_cannot_steer_a_terminal() {
    let name = "a\x1b[2J\x07\x7f\u{9b}\u{202e}\u{2066}\u{e0041}\r\nb";
    for format in ["text", "csv", "json"] {
        for ran in naming(name, format) {
            let shown = ran.out + &ran.err;
            assert!(shown.chars().all(|c| matches!(c, ' '..='~' | '\n')), "{shown:?}");
        }
    }
    let [records, report] = naming(name, "json").map(|ran| ran.json().remove(0));
    assert_eq!([&records["file"], &report["first_differences"][0]["file"]], [name; 2]);
}

#[test]
fn a_file_name_cannot_be_a_formula() {
    for (name, cell) in [
        (" =1", "' =1"),
        ("\u{a0}\u{3000}+1", "'\u{a0}\u{3000}+1"),
        ("\t-1", "'\\t-1"),
        ("\u{200b} @a", "'\\u{200b} @a"),
        ("＝1", "'＝1"),
        (" ＠a", "' ＠a"),
        (" é=1", " é=1"),
    ] {
        for ran in naming(name, "csv") {
            assert_eq!(ran.out.lines().nth(1).unwrap().split(',').next(), Some(cell));
        }
    }
}
