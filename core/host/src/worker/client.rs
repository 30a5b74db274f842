//! The link to a worker's process. Whatever the worker does, this process survives and says why.

use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use forcelab_session::python::is_python;
use forcelab_session::{Death, Launcher, Link, Worker, out_of_turn};
use forcelab_sim::Failure;
use forcelab_wording::{Problem, message, problem};

use super::relay::relay;
use crate::pipe::{LOADING, MESSAGE, OUT_OF_MEMORY, OUT_OF_TIME};
use crate::platform::within_a_second;
use crate::{pipe, platform, python, search};

/// Makes a launcher whose workers are processes of this `forcelab` program.
pub fn launcher(program: PathBuf) -> Launcher {
    Launcher::new(program, |launcher| Process::spawn(launcher).map(Worker::new))
}

/// A worker's process. It is ended when this is dropped, with any process that it has started.
struct Process {
    child: Child,
    settings: Launcher,
    requests: Sender<Vec<u8>>,
    packets: Receiver<(u8, Vec<u8>)>,
    /// The thread that passes on what the worker prints. It returns the end of that output.
    relay: Option<JoinHandle<Vec<u8>>>,
    started: Instant,
    /// When the last request was sent.
    asked: Instant,
    /// The library that the worker is loading, if it is loading one.
    loading: Option<String>,
    is_stopped: bool,
}

impl Process {
    fn spawn(launcher: &Launcher) -> Result<Process, Failure> {
        let mut command = Command::new(&launcher.program);
        command.args(["worker", "--memory", &launcher.megabytes.to_string()]);
        command.args(launcher.processor_time.map(|time| format!("--processor-time={}", time.as_secs_f64())));
        for plugin in &launcher.plugins {
            command.arg("--plugin").arg(plugin);
        }
        if launcher.plugins.iter().any(|plugin| is_python(plugin)) {
            python::pass_on(&mut command).map_err(Failure::Run)?;
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = platform::head_a_family(&mut command).spawn().map_err(|error| {
            Failure::Run(problem!(cannot_start_worker, program = launcher.program, error))
        })?;
        let (Some(mut input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three were piped")
        };

        platform::widen(&output);
        // Each pipe has a thread, so that a worker that stops reading or writing blocks no caller.
        let (requests, outbox) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || {
            outbox.iter().try_for_each(|request| pipe::write(&mut input, MESSAGE, &request))
        });
        let (heard, packets) = mpsc::channel();
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            while pipe::read(&mut output).is_ok_and(|packet| heard.send(packet).is_ok()) {}
        });
        let Launcher { log, is_quiet, .. } = launcher.clone();
        Ok(Process {
            child,
            settings: launcher.clone(),
            requests,
            packets,
            relay: Some(thread::spawn(move || relay(errors, &log, is_quiet))),
            started: Instant::now(),
            asked: Instant::now(),
            loading: None,
            is_stopped: false,
        })
    }

    fn is_overdue(&self) -> bool {
        self.asked.elapsed() >= self.settings.timeout || self.has_outlived_its_time()
    }

    fn has_outlived_its_time(&self) -> bool {
        self.settings.lifetime.is_some_and(|lifetime| self.started.elapsed() >= lifetime)
    }

    /// Whether the worker is loading a library, or has any plugin but the bundled ones.
    fn suspects_a_plugin(&self) -> bool {
        self.loading.is_some() || !self.settings.plugins.is_empty() || !search::installed().is_empty()
    }

    fn give_up(&mut self) -> (Death, Problem) {
        self.stop();
        let seconds = self.settings.timeout.as_secs_f64();
        let silence = match &self.loading {
            Some(library) => message!(silent_while_loading, seconds, library),
            None => message!(silent, seconds),
        };
        (
            Death::Timeout,
            if self.suspects_a_plugin() {
                problem!(worker_timed_out, silence)
            } else {
                problem!(scene_timed_out, silence)
            },
        )
    }

    /// Finds out how the worker died.
    fn diagnose(&mut self) -> (Death, Problem) {
        let status = within_a_second(|| self.child.try_wait().ok().flatten());
        // A process that the plugin started could hold the pipe of its output open for ever.
        self.stop();
        let Some(status) = status else { return (Death::Crash, out_of_turn().problem()) };
        let relay = within_a_second(|| self.relay.take_if(|thread| thread.is_finished()));
        let output = relay.and_then(|thread| thread.join().ok()).unwrap_or_default();
        let cause = match status.code() {
            // Rust's runtime aborts when the stack overflows, and only what it prints tells why.
            _ if String::from_utf8_lossy(&output).contains("overflowed its stack") => {
                message!(death_by_overflow)
            }
            Some(OUT_OF_MEMORY) => message!(death_by_memory, megabytes = self.settings.megabytes),
            Some(OUT_OF_TIME) => message!(death_by_time),
            _ => platform::cause_of_death(status),
        };
        let death = match (status.code(), platform::death_of(status)) {
            (Some(OUT_OF_TIME), _) => Death::OutOfTime,
            (_, Death::Crash | Death::Exit) if self.loading.is_some() => Death::BadLibrary,
            (_, death) => death,
        };
        (
            death,
            match &self.loading {
                Some(path) if is_python(path.as_ref()) => {
                    Problem::from(message!(cannot_use, name = path, cause))
                }
                Some(library) => problem!(library_crashed, library, cause),
                None if self.settings.plugins.iter().any(|plugin| is_python(plugin)) => {
                    problem!(python_was_stopped, cause)
                }
                None if self.suspects_a_plugin() => problem!(worker_died, cause),
                None => problem!(scene_died, cause),
            },
        )
    }

    fn stop(&mut self) {
        // Once the process has been collected, its number may go to another.
        if !std::mem::replace(&mut self.is_stopped, true) {
            platform::end_family(&mut self.child);
        }
    }
}

impl Link for Process {
    fn send(&mut self, bytes: Vec<u8>) {
        self.asked = Instant::now();
        // If the worker has died, `poll` will tell.
        let _ = self.requests.send(bytes);
    }

    fn poll(&mut self, wait: Duration) -> Result<Option<Vec<u8>>, (Death, Problem)> {
        loop {
            match self.packets.recv_timeout(wait) {
                Ok((LOADING, path)) => {
                    self.loading = (!path.is_empty()).then(|| String::from_utf8_lossy(&path).into_owned());
                }
                Ok(_) if self.has_outlived_its_time() => return Err(self.give_up()),
                Ok((_, answer)) => return Ok(Some(answer)),
                Err(RecvTimeoutError::Timeout) if self.is_overdue() => return Err(self.give_up()),
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => return Err(self.diagnose()),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
        // Let the last of its output through before this process can end.
        within_a_second(|| self.relay.as_ref().is_none_or(JoinHandle::is_finished).then_some(()));
    }
}
