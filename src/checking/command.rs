//! Runs an arbitrary shell command under limits, and cleans up its processes and files.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use croupier_core::quote::printable;
use itertools::Itertools;
use tempfile::TempDir;

use crate::input::lines;
use crate::run::Run;

/// How often a running command is polled. This is also the resolution of its timing.
const POLL_INTERVAL: Duration = Duration::from_micros(500);
/// The standard error log is emptied when it grows beyond this many bytes.
const LONGEST_LOG: u64 = 4 << 20;

pub struct CommandLimits {
    pub time: Duration,
    pub bytes: u64,
}

pub enum End {
    Exited(ExitStatus),
    OutOfTime,
    OutOfBytes,
    Cancelled,
}

pub struct Ran {
    pub end: End,
    pub time: Duration,
    output: File,
    /// The last lines of the command's standard error, escaped for display in a terminal.
    pub log: String,
    /// The command's input file exists until this field is dropped.
    _group_killer: GroupKiller,
}

impl Ran {
    /// Returns the command's standard output. If the command did not succeed, an incomplete last line is dropped.
    pub fn whole_lines(&self) -> io::Result<impl Read + use<>> {
        let (mut output, mut end) = (self.output.try_clone()?, Vec::new());
        let mut length = output.metadata()?.len();
        if !matches!(self.end, End::Exited(status) if status.success()) {
            let start = output.seek(SeekFrom::Start(length.saturating_sub(lines::LONGEST as u64)))?;
            (&output).take(length - start).read_to_end(&mut end)?;
            length = start + lines::whole_within(&end, end.len()).map_or(0, <[u8]>::len) as u64;
        }
        output.rewind()?;
        Ok(output.take(length))
    }
}

/// Runs `command` with the file `input` as its standard input, and with `{}` replaced by that file's path. `folder` is
/// removed afterwards, even if this process is killed.
pub fn run(
    command: &str,
    folder: &TempDir,
    input: &Path,
    limits: CommandLimits,
    run: &Run,
) -> io::Result<Ran> {
    let (output, mut log) =
        (tempfile::tempfile()?, tempfile::Builder::new().append(true).tempfile()?.into_file());
    let mut shell = in_own_group(&with_file(command, input));
    shell.stdin(File::open(input)?).stdout(output.try_clone()?).stderr(log.try_clone()?);
    let (started, mut child) = (Instant::now(), shell.spawn()?);
    let mut watchman = GroupKiller::of(&child, folder).inspect_err(|_| _ = child.kill())?;
    let end = loop {
        match child.try_wait()? {
            _ if output.metadata()?.len() > limits.bytes => break End::OutOfBytes,
            Some(status) => break End::Exited(status),
            None if run.is_cancelled() => break End::Cancelled,
            None if started.elapsed() > limits.time => break End::OutOfTime,
            None if log.metadata()?.len() > LONGEST_LOG => log.set_len(0)?,
            None => std::thread::sleep(POLL_INTERVAL),
        }
    };
    let time = started.elapsed();
    watchman.end_the_group()?;
    child.kill().and_then(|()| child.wait())?;
    Ok(Ran { end, time, output, log: last_lines(&mut log)?, _group_killer: watchman })
}

fn in_own_group(script: &str) -> Command {
    let mut shell = Command::new("sh");
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut shell, 0);
    shell.arg("-c").arg(script);
    shell
}

/// A helper process that kills the command's process group on request, and later removes its folder. End-of-file on the
/// helper's standard input also triggers both steps, so they happen however this process dies, without a signal
/// handler.
struct GroupKiller(Child);

impl GroupKiller {
    fn of(child: &Child, folder: &TempDir) -> io::Result<GroupKiller> {
        const SCRIPT: &str = r#"trap '' PIPE; read -r _; kill -KILL "-$1"; echo; read -r _; rm -rf "$2""#;
        let mut shell = in_own_group(SCRIPT);
        shell.args(["sh", &child.id().to_string()]).arg(folder.path());
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map(GroupKiller)
    }

    fn end_the_group(&mut self) -> io::Result<()> {
        self.0.stdin.iter_mut().try_for_each(|orders| io::Write::write_all(orders, b"\n"))?;
        self.0.stdout.iter_mut().try_for_each(|replies| replies.read_exact(&mut [0]))
    }
}

impl Drop for GroupKiller {
    fn drop(&mut self) {
        // `wait` closes the helper's standard input, which tells it to finish cleaning up.
        self.0.wait().ok();
    }
}

/// Replaces `{}` in `command` with the quoted path of `file`. Braces inside a longer quoted string are left alone,
/// since they belong to a program in some other language.
fn with_file(command: &str, file: &Path) -> String {
    let (path, mut script, mut quote) = (file.to_string_lossy(), String::new(), None);
    let mut rest = command;
    while let Some(next) = rest.chars().next() {
        let alone = ["{}", "'{}'", "\"{}\""].into_iter().find_map(|braces| rest.strip_prefix(braces));
        if let (None, Some(after)) = (quote, alone) {
            script += &format!("'{}'", path.replace('\'', r"'\''"));
            rest = after;
            continue;
        }
        let escaped = rest.chars().nth(1).filter(|_| next == '\\' && quote != Some('\''));
        match next {
            '\'' | '"' if quote.is_none() => quote = Some(next),
            _ => quote = quote.filter(|&opened| opened != next),
        }
        let (taken, after) = rest.split_at(next.len_utf8() + escaped.map_or(0, char::len_utf8));
        (script, rest) = (script + taken, after);
    }
    script
}

fn last_lines(log: &mut File) -> io::Result<String> {
    const BYTES: u64 = 2_000;
    const LINES: usize = 12;
    let mut bytes = Vec::new();
    log.seek(SeekFrom::Start(log.metadata()?.len().saturating_sub(BYTES)))?;
    log.take(BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes)
        .trim_end()
        .lines()
        .map(|line| printable(&line.replace('\t', "    ")))
        .tail(LINES)
        .join("\n"))
}
