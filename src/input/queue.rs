//! Opens inputs in order. While one compressed file is read, the following ones are already being decompressed.

use std::collections::VecDeque;
use std::sync::Arc;

use super::compression::USUAL_WINDOW;
use super::unpackers::{MemoryEstimate, Unpackers};
use super::{Access, FileError, Input, Uncut};

pub struct InputQueue<'a> {
    access: &'a Access,
    unpackers: Arc<Unpackers>,
    /// The inputs that have been opened. An error from opening one is queued too, so that it is reported in order.
    started: VecDeque<Result<Uncut, FileError>>,
    inputs: VecDeque<Input>,
}

impl InputQueue<'_> {
    pub fn new(inputs: Vec<Input>, access: &Access) -> InputQueue<'_> {
        InputQueue {
            access,
            unpackers: Unpackers::new(&access.run),
            started: VecDeque::new(),
            inputs: inputs.into(),
        }
    }

    /// Returns whether to open the next input. Only a regular file is opened early, because a pipe may block
    /// or have other readers.
    fn may_start_next(&self) -> bool {
        let Some(last) = self.started.back() else { return true };
        let Some(Input::Path(next)) = self.inputs.front() else { return false };
        last.as_ref().is_ok_and(Uncut::is_all_started)
            && next.metadata().is_ok_and(|next| {
                next.is_file() && self.unpackers.have_room_for(MemoryEstimate::new(next.len(), USUAL_WINDOW))
            })
    }
}

impl Iterator for InputQueue<'_> {
    type Item = Result<Uncut, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.may_start_next()
            && let Some(input) = self.inputs.pop_front()
        {
            self.started.push_back(Uncut::start(input, self.access, &self.unpackers));
        }
        Some(self.started.pop_front()?.and_then(Uncut::finish))
    }
}
