//! Shows that a long evaluation is still running.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// From the first second until it is dropped, a line on the terminal counts the seconds.
pub(super) struct Progress {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Progress {
    pub(super) fn start() -> Progress {
        let (stop, stopped) = mpsc::channel();
        let count = move || {
            let mut seconds = 0;
            while stopped.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                seconds += 1;
                let _ = write!(io::stderr(), "\rWorking for {seconds} s. Ctrl-C cancels.");
            }
            if seconds > 0 {
                let _ = write!(io::stderr(), "\r\x1b[K");
            }
        };
        Progress { stop, thread: thread::Builder::new().spawn(count).ok() }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        // The line must be gone before anything else is printed.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
