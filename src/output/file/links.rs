//! Resolves the symbolic links in an output path.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// The most symbolic links to follow, which is the same as Linux's limit.
const MOST_LINKS: usize = 40;

pub enum Target {
    /// A path that is not a symbolic link, and may not exist yet.
    Path(PathBuf),
    /// The file descriptor behind a name such as `/dev/stderr` or `/dev/fd/3`, ready for writing.
    Descriptor(File),
}

pub fn follow(path: &Path) -> io::Result<Target> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MOST_LINKS {
        let folder = fs::canonicalize(path.parent().unwrap_or(&path))?;
        if folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd") {
            return open_descriptor(&path, &folder).map(Target::Descriptor);
        }
        if !path.is_symlink() {
            return Ok(Target::Path(path));
        }
        path = folder.join(fs::read_link(&path)?);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn open_descriptor(path: &Path, folder: &Path) -> io::Result<File> {
    // Duplicate this process's own descriptors. Opening the path on Linux would give a separate file offset,
    // which other writers do not share.
    #[cfg(target_os = "linux")]
    if folder.starts_with(fs::canonicalize("/proc/self")?)
        && let Some(number) = path.file_name().and_then(|name| name.to_str()?.parse().ok())
    {
        return duplicate(number);
    }
    File::options().append(true).open(path)
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn duplicate(descriptor: std::os::fd::RawFd) -> io::Result<File> {
    use std::os::fd::FromRawFd;
    // SAFETY: `fcntl` accepts any number, and either fails or returns a new descriptor that nothing else owns.
    unsafe {
        match libc::fcntl(descriptor, libc::F_DUPFD_CLOEXEC, 0) {
            -1 => Err(io::Error::last_os_error()),
            copy => Ok(File::from_raw_fd(copy)),
        }
    }
}
