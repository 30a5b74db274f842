//! The link to a Web Worker. Whatever the worker does, the page survives and says why.

use std::time::Duration;

use forcelab_session::{Death, Launcher, Link, Request, Worker, wire};
use forcelab_wording::{Problem, message, problem};

use crate::bridge::{Channel, now};

/// A worker may use this many MB. `build.rs` has the linker hold the module to the same.
pub const MEGABYTES: u64 = 2048;

/// A longer gap than this between two polls, in seconds, means that the tab or the computer was asleep.
const LONGEST_GAP: f64 = 1.0;

/// Python may take this many seconds over one request, unless the launcher has a limit of processor time. Other
/// simulations wait for it meanwhile.
const PYTHON_SECONDS: f64 = 5.0;

/// Makes a launcher whose workers are Web Workers.
pub fn launcher() -> Launcher {
    let connect = |launcher: &Launcher| {
        let launcher = launcher.clone();
        Ok(Worker::new(WebWorker { launcher, channel: None, has_python: false, waited: 0.0, polled: now() }))
    };
    Launcher { megabytes: MEGABYTES, ..Launcher::new(Default::default(), connect) }
}

struct WebWorker {
    launcher: Launcher,
    /// There is none until a request has shown whether it needs Python.
    channel: Option<Channel>,
    has_python: bool,
    /// The seconds for which the page has been awake since the last request.
    waited: f64,
    polled: f64,
}

impl WebWorker {
    fn python_seconds(&self) -> f64 {
        self.launcher.processor_time.map_or(PYTHON_SECONDS, |time| time.as_secs_f64())
    }

    /// Whether a request that starts afresh needs Python.
    fn needs_python(&self, request: &[u8]) -> bool {
        self.launcher.script.as_ref().is_some_and(|script| match wire::decode(request) {
            Ok(Request::List) => self.channel.is_none(),
            Ok(Request::Open(launch, checkpoint)) => checkpoint.is_some() || script.may_be_used_by(&launch),
            _ => false,
        })
    }
}

impl Link for WebWorker {
    fn send(&mut self, bytes: Vec<u8>) {
        (self.waited, self.polled) = (0.0, now());
        if !self.has_python && self.needs_python(&bytes) {
            self.has_python = true;
            self.channel.take().iter().for_each(Channel::close);
        }
        let (script, seconds) =
            (self.launcher.script.as_ref(), self.has_python.then(|| self.python_seconds()));
        self.channel.get_or_insert_with(|| Channel::new(script.map(wire::encode), seconds)).send(bytes);
    }

    fn poll(&mut self, _: Duration) -> Result<Option<Vec<u8>>, (Death, Problem)> {
        let Some(channel) = &self.channel else { return Ok(None) };
        let last = std::mem::replace(&mut self.polled, now());
        self.waited += (self.polled - last).min(LONGEST_GAP);
        self.launcher.log.add(channel.printed().as_bytes());
        let timeout = self.launcher.timeout.as_secs_f64();
        match (channel.answer(), channel.death()) {
            (None, Some(cause)) if self.has_python => Err((Death::Crash, problem!(web_python_died, cause))),
            (None, Some(cause)) => Err((Death::Crash, problem!(web_worker_died, cause))),
            (None, None) if channel.is_overdue() => {
                Err((Death::OutOfTime, problem!(web_python_silent, seconds = self.python_seconds())))
            }
            (None, None) if channel.is_lost() => Err((Death::Killed, problem!(web_python_lost))),
            // Python's worker has a clock of its own, which leaves out the time that it takes to load.
            (None, None) if self.waited > timeout && !self.has_python => {
                channel.close();
                let silence = message!(silent, seconds = timeout);
                Err((Death::Timeout, problem!(web_worker_silent, silence)))
            }
            (answer, _) => Ok(answer),
        }
    }
}

impl Drop for WebWorker {
    fn drop(&mut self) {
        self.channel.iter().for_each(Channel::close);
    }
}
