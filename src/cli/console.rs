//! Standard error: notes, bad lines and the progress bar.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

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
    /// `None` where a bar would be unseen or in the way. It is hidden for the first moments.
    bar: Option<ProgressBar>,
}

impl Console {
    /// `busy_terminal` says that something else may be writing to the terminal meanwhile.
    pub fn new(work: Work, busy_terminal: bool) -> Console {
        Console { bar: (!busy_terminal && io::stderr().is_terminal()).then(|| new_bar(work)) }
    }

    pub fn hear(&self, event: Event<'_>) {
        match event {
            Event::Reading(file) => signals::now_reading(file),
            Event::Lines(_) => {}
            Event::Note(note) => self.say(format_args!("note: {note}")),
            Event::BadLine(line) => self.say(line),
            Event::Progress(done) => {
                let Some(bar) = &self.bar else { return };
                bar.set_position(done);
                if bar.is_hidden() && bar.elapsed() > BAR_DELAY {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
            }
        }
    }

    fn say(&self, message: impl Display) {
        match &self.bar {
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

fn new_bar(work: Work) -> ProgressBar {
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
    ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}
