//! Reads the files of folders. A small file is a single job, so threads divide up the files instead of their chunks.

use itertools::Itertools;

use super::pass::{ChunkReader, ChunkResult, Origin, Pass, Step};
use crate::formats::{Event, HistoryPart, InputFormat, OpenedInput};
use crate::input::{Access, FileError, Input, ListedFile, Uncut};

/// The maximum number of files that are listed ahead at a time.
const BATCH: usize = 4096;

/// The largest file, in bytes, that one thread reads whole. Splitting it among threads would cost more than it saves.
const SMALL: u64 = 1 << 20;
/// The size limit for detailed output. It is lower because all of a file's records are held in memory at once.
const SMALL_IN_DETAIL: u64 = 64 << 10;

/// The result of reading a small file.
#[derive(Default)]
struct Whole<T> {
    slot: ChunkResult<T>,
    name: String,
    was_found: bool,
    note: Option<String>,
    outcome: FileState,
}

#[derive(Default)]
enum FileState {
    #[default]
    Nothing,
    /// The file was read in this format. The slot holds everything before the error, if there was one.
    Read(Box<dyn InputFormat>, Option<FileError>),
    Unopened(FileError),
    /// The file is deferred to the chunked reader, because it is large, or is compressed and so may be large.
    Deferred(Input),
}

impl<S: Step> Pass<'_, S> {
    pub fn read_listed(
        &mut self,
        files: impl Iterator<Item = Result<ListedFile, FileError>>,
    ) -> Result<(), FileError> {
        // Only histories are read as whole-file jobs: lines of cards may depend on earlier lines, but histories
        // never do.
        let may_be_small = |file: &ListedFile| {
            file.is_plain && (file.was_found || S::SCHEMA.histories == HistoryPart::Whole)
        };
        let mut files = files.peekable();
        while let Some(first) = files.next() {
            let first = match first {
                Ok(first) => first,
                Err(error) => {
                    self.skip_file(error, true)?;
                    continue;
                }
            };
            let are_small = may_be_small(&first);
            // A batch keeps its archives in memory, so it has at most one of those that are held there.
            let is_alike = |file: &ListedFile| may_be_small(file) == are_small && file.held == 0;
            let alike = files.peeking_take_while(|file| file.as_ref().is_ok_and(is_alike));
            let batch = std::iter::once(first).chain(alike.flatten()).take(BATCH).collect_vec();
            if are_small {
                self.read_small(batch)?;
            } else {
                let (inputs, were_found): (_, Vec<_>) =
                    batch.into_iter().map(|file| (file.input, file.was_found)).unzip();
                self.read_in_turn(inputs, were_found.into_iter())?;
            }
        }
        Ok(())
    }

    fn read_small(&mut self, files: Vec<ListedFile>) -> Result<(), FileError> {
        let reader @ &ChunkReader { access, request, .. } = self.reader;
        // Files are not mapped here. If a mapped file shrinks, the error names the one file being read, and
        // here several are read at once.
        let alone = Access { run: access.run.clone().threads(1), map: false, ..Access::new(&access.run) };
        let work = |file: ListedFile, whole: &mut Whole<S::Tally>| {
            (whole.name, whole.was_found) = (file.input.name(), file.was_found);
            whole.outcome = reader.read_whole(file, &alone, whole);
        };
        access.run.in_order(files.into_iter(), work, |Whole { slot, name, was_found, note, outcome }| {
            let (format, broke) = match std::mem::take(outcome) {
                FileState::Deferred(input) => {
                    return self.read_in_turn(vec![input], [*was_found].into_iter());
                }
                FileState::Unopened(error) => return self.skip_file(error, *was_found),
                FileState::Read(format, broke) => (format, broke),
                FileState::Nothing => return Ok(()),
            };
            self.tell(Event::Reading(name));
            self.note(name, note.take());
            let lines = 0..slot.scanned.line;
            let origin = Origin { file: name, line_offset: 0, listener: request.listener };
            let broke = self.finish(origin, &*format, slot).err().or(broke);
            if broke.is_none() {
                self.end(name, lines, slot.position);
            }
            broke.map_or(Ok(()), |error| self.skip_file(error, *was_found))
        })
    }
}

impl<S: Step> ChunkReader<'_, S> {
    fn read_whole(&self, file: ListedFile, access: &Access, whole: &mut Whole<S::Tally>) -> FileState {
        let (copy, size) = match &file.input {
            Input::Path(path) => (Input::from(path), path.metadata().map_or(0, |metadata| metadata.len())),
            Input::Archived(member) => (Input::Archived(member.clone()), member.size),
            _ => return FileState::Deferred(file.input),
        };
        if size > if self.layout.is_detailed() { SMALL_IN_DETAIL } else { SMALL } {
            return FileState::Deferred(file.input);
        }
        let input = Uncut::open(copy, access);
        if input.as_ref().is_ok_and(Uncut::is_compressed) {
            return FileState::Deferred(file.input);
        }
        let OpenedInput { mut source, format, lines_before, note } = match self.open(input, file.was_found) {
            Ok(begun) => begun,
            Err(error) => return FileState::Unopened(error),
        };
        whole.note = note;
        let (slot, mut chunks, mut broke) = (&mut whole.slot, Vec::new(), None);
        slot.lines_before = lines_before;
        self.scan(&self.layout.label(&source.name), &[], slot, |scan| {
            while scan.goes_on() {
                match source.wait_for_next() {
                    Ok(Some(chunk)) => {
                        format.read(&chunk, scan);
                        chunks.push(chunk);
                    }
                    Ok(None) => break,
                    Err(error) => return broke = Some(error),
                }
            }
        });
        (slot.position, slot.chunks) = (source.position(), chunks);
        FileState::Read(format, broke)
    }
}
