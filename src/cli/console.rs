//! Standard error: notes, bad lines and the progress bar.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::signals;
use crate::records::{Event, OnError};

/// A run that is over by then needs no bar.
const BAR_DELAY: Duration = Duration::from_millis(300);

/// Writes a line to standard error. If that is closed, there is nowhere to complain.
pub fn say(message: impl Display) {
    io::stderr().write_all(format!("{message}\n").as_bytes()).ok();
}

/// What progress is counted in, and how much there is to do if that is known.
#[derive(Clone, Copy)]
pub enum Work {
    Bytes(Option<u64>),
    Deals(u64),
    Games(u64),
    Millionths,
}

pub struct Console {
    /// `None` where a bar would be unseen or in the way.
    work: Option<Work>,
    started: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Console {
    /// `busy_terminal` says that results are written to the terminal meanwhile, or typed at it.
    pub fn new(work: Work, busy_terminal: bool) -> Console {
        let work = (!busy_terminal && io::stderr().is_terminal()).then_some(work);
        Console { work, started: Instant::now(), bar: OnceLock::new() }
    }

    pub fn hear(&self, event: Event<'_>) {
        match event {
            Event::Reading(file) => signals::now_reading(file),
            Event::Lines(_) => {}
            Event::Note(note) => self.say(format_args!("note: {note}")),
            Event::BadLine(line) => self.say(line),
            Event::Progress(done) => {
                if let Some(work) = self.work.filter(|_| self.started.elapsed() > BAR_DELAY) {
                    self.bar.get_or_init(|| new_bar(work, done)).set_position(done);
                }
            }
        }
    }

    fn say(&self, message: impl Display) {
        match self.bar.get() {
            Some(bar) => bar.suspend(|| say(message)),
            None => say(message),
        }
    }

    /// Takes the bar away, and gives the total of the bad lines.
    pub fn close(self, bad_lines: u64, on_error: OnError) {
        drop(self);
        if bad_lines > 0 {
            let fate = if on_error == OnError::Mark { "marked" } else { "skipped" };
            say(format_args!("note: {} {fate}", super::report::counted(bad_lines, "bad line")));
        }
    }
}

fn new_bar(work: Work, done: u64) -> ProgressBar {
    let (total, template) = match work {
        Work::Bytes(None) => (None, "{spinner} {decimal_bytes} read, {decimal_bytes_per_sec}"),
        Work::Bytes(total) => (
            total,
            "{wide_bar} {decimal_bytes} of {decimal_total_bytes}, {decimal_bytes_per_sec}, {eta} left",
        ),
        Work::Deals(total) => (Some(total), "{wide_bar} {human_pos} of {human_len} deals, {eta} left"),
        Work::Millionths => (Some(1_000_000), "{wide_bar} {percent}%, {eta} left"),
        Work::Games(total) => (Some(total), "{wide_bar} {human_pos} of {human_len} games, {eta} left"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates above are well formed");
    let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let bar = bar.with_style(style).with_position(done).with_finish(ProgressFinish::AndClear);
    // What was done before the bar appeared is not part of the rate.
    bar.reset_eta();
    bar
}
