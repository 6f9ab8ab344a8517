//! Exits cleanly on Ctrl-C, on a termination signal, and when a memory-mapped file shrinks.

#[cfg(not(unix))]
pub use other::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(not(unix))]
mod other {
    pub fn install() {}
    pub fn now_reading(_file: &str) {}
    pub fn remove_when_killed(_path: &std::path::Path) {}
}

#[cfg(unix)]
#[expect(unsafe_code)]
mod unix {
    use std::ffi::{CString, c_char, c_int};
    use std::os::unix::ffi::OsStrExt;
    use std::path::Path;
    use std::ptr::{null, null_mut};
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};

    use croupier::text::printable;

    // A signal handler must not lock or allocate, so these statics hold strings that are never freed.
    static SHRANK: AtomicPtr<c_char> = AtomicPtr::new(null_mut());
    /// The temporary files to remove on a signal. A command has at most two: its results and a chart.
    static STAGED: [AtomicPtr<c_char>; 2] = [const { AtomicPtr::new(null_mut()) }; 2];

    fn publish(slot: &AtomicPtr<c_char>, text: &[u8]) {
        slot.store(CString::new(text).map_or(null_mut(), CString::into_raw), SeqCst);
    }

    pub fn now_reading(file: &str) {
        let message =
            format!("{}: the file shrank or became unreadable while it was being read\n", printable(file));
        publish(&SHRANK, message.as_bytes());
    }

    pub fn remove_when_killed(path: &Path) {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        publish(&STAGED[NEXT.fetch_add(1, SeqCst) % STAGED.len()], path.as_os_str().as_bytes());
    }

    pub fn install() {
        let handler = end as extern "C" fn(c_int) as libc::sighandler_t;
        // SAFETY: `end` calls only functions that are safe in a signal handler, and zeros are a valid `sigaction`.
        unsafe {
            for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGXCPU] {
                let mut inherited: libc::sigaction = std::mem::zeroed();
                libc::sigaction(signal, null(), &mut inherited);
                // A signal that is already ignored, as under `nohup` or in a script's background job, stays ignored.
                if inherited.sa_sigaction != libc::SIG_IGN {
                    libc::signal(signal, handler);
                }
            }
            libc::signal(libc::SIGBUS, handler);
            // With SIGXFSZ ignored, exceeding the file size limit is an ordinary write error.
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
        }
    }

    extern "C" fn end(signal: c_int) {
        static ENDING: AtomicBool = AtomicBool::new(false);
        // Several threads can fault at once. All but the first return and fault again until the process exits.
        if ENDING.swap(true, SeqCst) {
            return;
        }
        let shrank = SHRANK.load(SeqCst).cast_const();
        let message =
            if signal == libc::SIGBUS && !shrank.is_null() { shrank } else { c"\ninterrupted\n".as_ptr() };
        // SAFETY: each call is async-signal-safe, and each pointer is to a local or a string that is never freed.
        unsafe {
            for path in STAGED.iter().map(|slot| slot.load(SeqCst)).filter(|path| !path.is_null()) {
                libc::unlink(path);
            }
            libc::write(libc::STDERR_FILENO, message.cast(), libc::strlen(message));
            if signal == libc::SIGBUS {
                libc::_exit(super::super::Status::Failed as c_int);
            }
            // Re-raise the signal: a shell stops its own loop only if the process was killed by the signal.
            libc::signal(signal, libc::SIG_DFL);
            let mut only: libc::sigset_t = std::mem::zeroed();
            libc::sigemptyset(&mut only);
            libc::sigaddset(&mut only, signal);
            libc::pthread_sigmask(libc::SIG_UNBLOCK, &only, null_mut());
            // PID 1 in a container cannot be killed by its own signal, and an emulator would hang waiting for that.
            if libc::getpid() != 1 {
                libc::raise(signal);
            }
            libc::_exit(128 + signal);
        }
    }
}
