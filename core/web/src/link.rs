//! The link to a Web Worker. Whatever the worker does, the page survives and says why.

use std::time::Duration;

use forcelab_session::{Death, Launcher, Link, Worker};
use forcelab_wording::{Problem, message, problem};

use crate::bridge::{Channel, now};

/// A worker may use this many MB. `build.rs` has the linker hold the module to the same.
pub const MEGABYTES: u64 = 2048;

/// A longer gap than this between two polls, in seconds, means that the tab or the computer was asleep.
const LONGEST_GAP: f64 = 1.0;

/// Makes a launcher whose workers are Web Workers.
pub fn launcher() -> Launcher {
    let connect = |launcher: &Launcher| {
        let timeout = launcher.timeout.as_secs_f64();
        Ok(Worker::new(WebWorker { channel: Channel::new(), timeout, waited: 0.0, polled: now() }))
    };
    Launcher { megabytes: MEGABYTES, ..Launcher::new(Default::default(), connect) }
}

struct WebWorker {
    channel: Channel,
    timeout: f64,
    /// The seconds for which the page has been awake since the last request.
    waited: f64,
    polled: f64,
}

impl Link for WebWorker {
    fn send(&mut self, bytes: Vec<u8>) {
        (self.waited, self.polled) = (0.0, now());
        self.channel.send(bytes);
    }

    fn poll(&mut self, _: Duration) -> Result<Option<Vec<u8>>, (Death, Problem)> {
        let last = std::mem::replace(&mut self.polled, now());
        self.waited += (self.polled - last).min(LONGEST_GAP);
        match (self.channel.answer(), self.channel.death()) {
            (None, Some(cause)) => Err((Death::Crash, problem!(web_worker_died, cause))),
            (None, None) if self.waited > self.timeout => {
                self.channel.close();
                let silence = message!(silent, seconds = self.timeout);
                Err((Death::Timeout, problem!(web_worker_silent, silence)))
            }
            (answer, _) => Ok(answer),
        }
    }
}

impl Drop for WebWorker {
    fn drop(&mut self) {
        self.channel.close();
    }
}
