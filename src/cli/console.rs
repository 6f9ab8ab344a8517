//! Standard error: notes, bad lines and the progress bar.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use croupier::text::{counted, printable};
use croupier::{Event, OnError, Run};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::signals;

/// The delay before the progress bar appears, so that short runs show none.
const BAR_DELAY: Duration = Duration::from_millis(300);
const WHEEL: &str = "A-2-3-4-5 was ranked ace high, not as a straight, as the contest's rules (ace-high) say; \
    --rules standard makes it the lowest straight";

/// Writes a line to standard error. Write errors are ignored, because there is nowhere to report them.
pub fn say(message: impl Display) {
    io::stderr().write_all(format!("{message}\n").as_bytes()).ok();
}

/// The unit in which progress is counted, and the total if it is known.
#[derive(Clone, Copy)]
pub enum Work {
    Bytes(Option<u64>),
    Deals(u64),
    DealsUntilPrecise,
    Games(u64),
    Millionths,
    Positions,
}

pub struct Console {
    /// The progress bar, or `None` if it would be invisible or in the way. It stays hidden until `BAR_DELAY`
    /// has passed.
    bar: Option<ProgressBar>,
    /// Whether to note that A-2-3-4-5 was not ranked as a straight. This is set if the user did not choose the rules.
    pub notes_wheel: bool,
}

impl Console {
    /// Creates a console. It shows no bar if `busy_terminal` is set, which means that something else may be
    /// writing to the terminal.
    pub fn new(work: Work, busy_terminal: bool) -> Console {
        Console {
            bar: (!busy_terminal && io::stderr().is_terminal()).then(|| new_bar(work)),
            notes_wheel: false,
        }
    }

    /// Returns `run` with a callback that shows its progress on the bar.
    pub fn follow(&self, run: Run) -> Run {
        let Some(bar) = self.bar.clone() else { return run };
        run.on_progress(move |done| {
            bar.set_position(done);
            if bar.is_hidden() && bar.elapsed() > BAR_DELAY {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
        })
    }

    /// Hides and resets the bar. It reappears once new work has run for `BAR_DELAY`.
    pub fn clear(&self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
            bar.set_draw_target(ProgressDrawTarget::hidden());
            bar.reset();
        }
    }

    pub fn hear(&self, event: Event<'_>) {
        match event {
            Event::Reading(file) => signals::now_reading(file),
            Event::Note { file, line, text } => self.note(file, line, text),
            Event::Wheel { file, line } if self.notes_wheel => self.note(file, Some(line), WHEEL),
            Event::BadLine(line) => self.say(line),
            _ => {}
        }
    }

    fn note(&self, file: &str, line: Option<u64>, text: &str) {
        let line = line.map_or(String::new(), |line| format!(":{line}"));
        self.say(format_args!("note: {}{line}: {}", printable(file), printable(text)));
    }

    fn say(&self, message: impl Display) {
        match &self.bar {
            Some(bar) => bar.suspend(|| say(message)),
            None => say(message),
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

pub fn total_bad_lines(count: u64, on_error: OnError) {
    if count > 0 {
        let fate = if on_error == OnError::Mark { "marked" } else { "skipped" };
        say(format_args!("note: {} {fate}", counted(count, "bad line")));
    }
}

/// Reports how many duplicate hands and unreadable files a job on hand histories skipped.
pub fn total_left_out(copies: u64, unread_files: u64) {
    if copies > 0 {
        let hands = counted(copies, "hand");
        say(format_args!("note: {hands} left out, as copies of earlier ones"));
    }
    if unread_files > 0 {
        say(format_args!("note: {} that may hold hands could not be read", counted(unread_files, "file")));
    }
}

fn new_bar(work: Work) -> ProgressBar {
    let (total, template) = match work {
        Work::Bytes(None) => (None, "{spinner} {decimal_bytes} read, {decimal_bytes_per_sec}"),
        Work::Bytes(total) => (
            total,
            "{wide_bar} {decimal_bytes} of {decimal_total_bytes}, {decimal_bytes_per_sec}, {eta} left",
        ),
        Work::Deals(total) => (Some(total), "{wide_bar} {human_pos} of {human_len} deals, {eta} left"),
        Work::DealsUntilPrecise => (None, "{spinner} sampling for {elapsed}: {human_pos} deals"),
        Work::Millionths => (Some(1_000_000), "{wide_bar} {percent}%, {eta} left"),
        Work::Positions => (None, "{spinner} searching for {elapsed}: {human_pos} positions"),
        Work::Games(total) => (Some(total), "{wide_bar} {human_pos} of {human_len} games, {eta} left"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates above are well formed");
    ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_style(style)
}
