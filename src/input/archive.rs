//! Lists the members of a zip archive, and reads each by itself so that threads can share them. Nothing is written to disk.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::foreign::NotRead;
use super::packing::BoxedReader;

const MOST_MEMBERS: usize = 100_000;
/// The most that an archive may expand, beyond [`ALLOWANCE`]. Real histories expand by 10 to 50 times.
const MOST_RATIO: u64 = 200;
const ALLOWANCE: u64 = 16 << 20;
/// The largest archive that is held in memory, because it comes from a stream or from another archive.
const MOST_HELD: u64 = 24 << 20;

const LONGEST_DESCRIPTOR: u64 = 24;

trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

/// An archive's bytes. The lock is held only while they are copied, and not while they are decompressed.
type Shared = Arc<Mutex<Box<dyn Seekable>>>;

/// A file in a zip archive.
#[derive(Clone)]
pub struct Member {
    /// The archive's name, followed by the member's path within it.
    pub(crate) name: String,
    /// The size that the archive states, after decompression.
    pub(crate) size: u64,
    archive: Shared,
    data: Range<u64>,
    crc: u32,
    /// Whether the data is deflated, or else the reason that it cannot be read.
    is_deflated: Result<bool, &'static str>,
}

fn invalid(cause: impl std::fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("the zip archive {cause}"))
}

/// What an archive and those inside it may still hold, all together.
#[derive(Clone, Copy)]
pub struct Room {
    bytes: u64,
    members: usize,
}

pub struct Archive {
    bytes: Box<dyn Seekable>,
    /// The number of bytes that are held in memory.
    pub held: u64,
}

impl Archive {
    pub fn of_file(file: File) -> Archive {
        Archive { bytes: Box::new(file), held: 0 }
    }

    /// Reads a whole archive into memory, because its list of members is at its end.
    pub fn of_stream(stream: impl Read) -> io::Result<Archive> {
        let mut bytes = Vec::new();
        match stream.take(MOST_HELD + 1).read_to_end(&mut bytes)? as u64 {
            held @ ..=MOST_HELD => Ok(Archive { bytes: Box::new(Cursor::new(bytes)), held }),
            _ => Err(invalid(
                "is over 24 MiB, so it must be a file of its own and not in a stream or another archive",
            )),
        }
    }

    /// Returns the files of the archive, sorted by name as those of a folder are. `name` is the archive's own, and
    /// `room` is `None` until the outermost archive sets it.
    pub fn members(mut self, name: &str, room: &mut Option<Room>) -> io::Result<Vec<Member>> {
        let length = self.bytes.seek(SeekFrom::End(0))?;
        let archive: Shared = Arc::new(Mutex::new(self.bytes));
        let damaged = |error| invalid(format_args!("is damaged: {error}"));
        let mut zip =
            ZipArchive::new(io::BufReader::new(Part { archive: archive.clone(), range: 0..length }))
                .map_err(damaged)?;
        let room = room.get_or_insert(Room { bytes: ALLOWANCE + MOST_RATIO * length, members: MOST_MEMBERS });
        room.members =
            room.members.checked_sub(zip.len()).ok_or_else(|| invalid("has over 100,000 members"))?;
        let (mut members, mut extents) = (Vec::new(), Vec::new());
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index).map_err(damaged)?;
            let path = file.name().map_err(damaged)?.replace('\\', "/");
            room.bytes = room
                .bytes
                .checked_sub(file.size())
                .ok_or_else(|| invalid("expands to over 200 times its size"))?;
            let start = file.data_start().unwrap_or_default();
            let data = start..start.saturating_add(file.compressed_size());
            extents.push((file.header_start(), data.end));
            // macOS adds a folder of its own notes about each file.
            if file.is_dir() || file.is_symlink() || path.starts_with("__MACOSX/") {
                continue;
            }
            members.push(Member {
                name: format!("{name}/{path}"),
                size: file.size(),
                archive: archive.clone(),
                data,
                crc: file.crc32(),
                is_deflated: match file.compression() {
                    _ if file.encrypted() => Err("it is encrypted"),
                    CompressionMethod::STORE => Ok(false),
                    CompressionMethod::DEFLATE => Ok(true),
                    _ => Err("it is compressed with a method other than deflate"),
                },
            });
        }
        // Only a record of a member's sizes may follow it. Any more would be a member that is missing from the list.
        extents.sort_unstable();
        let ends = std::iter::once(0).chain(extents.iter().map(|&(_, end)| end));
        let starts = extents.iter().map(|&(start, _)| start).chain([zip.central_directory_start()]);
        if ends.zip(starts).any(|(end, start)| start.saturating_sub(end) > LONGEST_DESCRIPTOR) {
            return Err(invalid(
                "has members that it does not list, as when two have one name or archives are joined",
            ));
        }
        members.sort_by(|first, second| first.name.split('/').cmp(second.name.split('/')));
        Ok(members)
    }
}

impl Member {
    pub(super) fn open(&self) -> io::Result<BoxedReader> {
        let unread = |cause| NotRead { what: format!("{cause}: unzip it first"), may_hold_records: true };
        let part = Part { archive: self.archive.clone(), range: self.data.clone() };
        let data: BoxedReader = match self.is_deflated.map_err(unread)? {
            true => Box::new(DeflateDecoder::new(part)),
            false => Box::new(part),
        };
        Ok(Box::new(Checked { data: CrcReader::new(data), left: self.size, crc: self.crc }))
    }
}

/// A reader of some of an archive's bytes. It advances the start of its range.
struct Part {
    archive: Shared,
    range: Range<u64>,
}

impl Read for Part {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut bytes = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        bytes.seek(SeekFrom::Start(self.range.start))?;
        let count = bytes.by_ref().take(self.range.end.saturating_sub(self.range.start)).read(buffer)?;
        self.range.start += count as u64;
        Ok(count)
    }
}

impl Seek for Part {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.range.end.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.range.start.checked_add_signed(offset),
        };
        self.range.start = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.range.start)
    }
}

/// A reader that fails unless its data has the size and the checksum that the archive states.
struct Checked {
    data: CrcReader<BoxedReader>,
    left: u64,
    crc: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.data.read(buffer)?;
        let is_at_end = count == 0 && !buffer.is_empty();
        match self.left.checked_sub(count as u64) {
            Some(left) if !is_at_end || left == 0 && self.data.crc().sum() == self.crc => self.left = left,
            _ => {
                return Err(invalid(
                    "is damaged: a member does not have the size and checksum that it states",
                ));
            }
        }
        Ok(count)
    }
}
