//! The host's end of the pipes. Whatever the worker does, this process survives and says why.

use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use forcelab_sim::Failure;

use super::log::{Log, relay};
use super::server::{OUT_OF_MEMORY, OUT_OF_TIME};
use super::wire::{self, Inbox, Message};
use crate::protocol::out_of_turn;
use crate::{Death, LabSource, Reply, Request, Runner, platform};

/// How to start a worker.
#[derive(Clone, Debug)]
pub struct Launcher {
    /// The `forcelab` program.
    pub program: PathBuf,
    /// The libraries given with `--plugin`.
    pub plugins: Vec<PathBuf>,
    /// How long a worker may take over one answer before it is taken to be stuck.
    pub timeout: Duration,
    /// How much processor time a worker may use in its whole life, if that is limited.
    pub processor_time: Option<Duration>,
    /// How much memory a worker may use, in MB.
    pub megabytes: u64,
    /// Gets what plugins print.
    pub log: Log,
    /// Whether that is kept from standard error.
    pub is_quiet: bool,
}

/// A worker process. It is ended when this is dropped, with any that it has started.
pub struct Worker {
    child: Child,
    requests: Sender<Request>,
    messages: Receiver<Message>,
    last_words: Option<JoinHandle<Vec<u8>>>,
    timeout: Duration,
    megabytes: u64,
    /// When the request that has no answer yet was sent.
    asked: Option<Instant>,
    is_stopped: bool,
    death: Option<Death>,
    loading: Option<String>,
    inbox: Inbox,
}

impl Launcher {
    /// With no extra plugins, and limits that no sound lab comes near.
    pub fn new(program: PathBuf) -> Launcher {
        let timeout = Duration::from_secs(20);
        Launcher {
            program,
            plugins: Vec::new(),
            timeout,
            processor_time: None,
            megabytes: 4000,
            log: Log::default(),
            is_quiet: false,
        }
    }

    /// The lab that a user means by a name or a path.
    pub fn find_lab(&self, lab: &Path) -> Result<LabSource, Failure> {
        let found = LabSource::find(lab)?;
        Ok(if found.may_yield() { self.start()?.list()?.lab(found.name()) } else { found })
    }

    /// Starts a worker.
    pub fn start(&self) -> Result<Worker, Failure> {
        let mut command = Command::new(&self.program);
        command.args(["worker", "--memory", &self.megabytes.to_string()]);
        command.args(self.processor_time.map(|time| format!("--processor-time={}", time.as_secs_f64())));
        platform::head_a_family(&mut command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        for plugin in &self.plugins {
            command.arg("--plugin").arg(plugin);
        }
        let mut child = command.spawn().map_err(|error| {
            Failure::Run(format!(
                "cannot start {} as a worker: {error}. Start Forcelab again.",
                self.program.display()
            ))
        })?;
        let (Some(mut input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three were piped")
        };

        platform::widen(&output);
        // Each pipe has a thread, so that a worker that stops reading or writing blocks no caller.
        let (requests, outbox) = mpsc::channel();
        thread::spawn(move || {
            outbox.iter().try_for_each(|request: Request| wire::write(&mut input, &request))
        });
        let (heard, messages) = mpsc::channel();
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            while wire::read(&mut output).is_ok_and(|message| heard.send(message).is_ok()) {}
        });
        let Launcher { log, is_quiet, timeout, megabytes, .. } = self.clone();
        let last_words = Some(thread::spawn(move || relay(errors, &log, is_quiet)));
        let (asked, is_stopped, death, loading, inbox) = Default::default();
        Ok(Worker {
            child,
            requests,
            messages,
            last_words,
            timeout,
            megabytes,
            asked,
            is_stopped,
            death,
            loading,
            inbox,
        })
    }
}

impl Worker {
    /// Sends a request without waiting. Send no other until it has been answered.
    pub fn send(&mut self, request: Request) {
        self.asked = Some(Instant::now());
        // If the worker has died, `answer` will tell.
        let _ = self.requests.send(request);
    }

    /// For how long a request has had no answer, if one has none.
    pub fn busy_for(&self) -> Option<Duration> {
        Some(self.asked?.elapsed())
    }

    /// From now on it may take this long over an answer.
    pub fn set_timeout(&mut self, timeout: Duration) {
        self.timeout = timeout;
    }

    /// Whether its process has crashed or been stopped.
    pub fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// How its process ended, once an answer has told of that.
    pub fn death(&self) -> Option<Death> {
        self.death
    }

    /// The answer to the last request, if it comes within `wait`.
    pub fn answer(&mut self, wait: Duration) -> Option<Result<Reply, Failure>> {
        let asked = self.asked?;
        let answer = loop {
            match self.messages.recv_timeout(wait.min(self.timeout.saturating_sub(asked.elapsed()))) {
                Ok(Message::Loading(library)) => self.loading = Some(library),
                Ok(Message::Loaded) => self.loading = None,
                Ok(Message::Answer(answer)) => {
                    break answer.and_then(|mut reply| self.inbox.complete(&mut reply).map(|()| reply));
                }
                Err(RecvTimeoutError::Timeout) if asked.elapsed() < self.timeout => return None,
                Err(RecvTimeoutError::Timeout) => break Err(self.give_up()),
                Err(RecvTimeoutError::Disconnected) => break Err(self.inquest()),
            }
        };
        self.asked = None;
        Some(answer)
    }

    fn give_up(&mut self) -> Failure {
        self.stop();
        Failure::Run(format!(
            "the simulation gave no answer for {} s{}, so it was stopped. Look for an endless loop in a plugin; \
             if one step really takes that long, allow more with `--timeout SECONDS`.",
            self.timeout.as_secs_f64(),
            self.loading.as_ref().map_or(String::new(), |library| format!(" while loading {library}")),
        ))
    }

    /// Finds out how the worker died.
    fn inquest(&mut self) -> Failure {
        let Some(status) = within_a_second(|| self.child.try_wait().ok().flatten()) else {
            self.stop();
            return out_of_turn();
        };
        self.death =
            Some(if status.code() == Some(OUT_OF_TIME) { Death::OutOfTime } else { Death::of(status) });
        // A process that the plugin started could hold this pipe open for ever.
        self.stop();
        let ended = within_a_second(|| self.last_words.take_if(|thread| thread.is_finished()));
        let last_words = ended.and_then(|thread| thread.join().ok()).unwrap_or_default();
        let last_words = String::from_utf8_lossy(&last_words);
        let cause = match last_words.contains("overflowed its stack") {
            true => "its stack overflowed, as in a recursion that never ends".to_string(),
            false if status.code() == Some(OUT_OF_MEMORY) => {
                format!(
                    "it took more than its {} MB of memory, as when a list grows for ever",
                    self.megabytes
                )
            }
            false if self.death == Some(Death::OutOfTime) => "it used up its processor time".into(),
            false => platform::cause_of_death(status),
        };
        match &self.loading {
            Some(library) => Failure::Input(format!(
                "cannot use {library}: loading it crashed the simulation's process: {cause}. It may be only partly written: build it again, or remove it."
            )),
            None => Failure::Run(format!(
                "the simulation's process died: {cause}. If you are writing a plugin, look for the fault there; \
                 `forcelab run --in-process` lets a debugger see it."
            )),
        }
    }

    fn stop(&mut self) {
        // Once it has been collected, its number may go to another process.
        if !std::mem::replace(&mut self.is_stopped, true) {
            platform::end_family(&mut self.child);
        }
    }
}

fn within_a_second<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    (0..200).find_map(|_| {
        attempt().or_else(|| {
            thread::sleep(Duration::from_millis(5));
            None
        })
    })
}

impl Runner for Worker {
    fn ask(&mut self, request: Request) -> Result<Reply, Failure> {
        self.send(request);
        loop {
            if let Some(answer) = self.answer(self.timeout) {
                return answer;
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
        // Let the last of its output through before this process can end.
        within_a_second(|| self.last_words.as_ref().is_none_or(JoinHandle::is_finished).then_some(()));
    }
}
