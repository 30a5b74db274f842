//! The user's CPython, as a child of a worker. The package's `_pipe.py` is the other end.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use forcelab_session::python::{Interpreter, program};
use forcelab_wording::{Problem, message, problem};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::pipe::{CALL, MESSAGE};
use crate::{pipe, platform};

/// The oldest version that runs the package.
const LEAST: [u32; 2] = [3, 9];

/// Through this variable a worker is told the Python that has been found, so that it need not search again.
const FOUND: &str = "FORCELAB_FOUND_PYTHON";

/// The working folder is taken off the path, so that a student's `random.py` hides nothing. The package then
/// comes through the pipe.
const START: &str =
    "import sys; sys.path[:] = filter(None, sys.path); exec(sys.stdin.buffer.read(int(sys.argv.pop())))";

/// The process of this worker's Python, once it has one.
static PROCESS: OnceLock<Pid> = OnceLock::new();

/// A Python that is new enough.
#[derive(Clone)]
pub struct Installation {
    /// The interpreter itself, and not a launcher that stands for it.
    pub program: PathBuf,
    /// Such as `3.12.1`.
    pub version: String,
}

/// Finds the Python that `FORCELAB_PYTHON` names, or else the first on the path that is new enough.
pub fn find_python() -> Result<Installation, Problem> {
    static KNOWN: OnceLock<Installation> = OnceLock::new();
    if let Some(known) = KNOWN.get() {
        return Ok(known.clone());
    }
    let chosen = std::env::var_os("FORCELAB_PYTHON").filter(|name| !name.is_empty());
    let names =
        chosen.clone().map_or(["python3", "python", "py"].map(OsString::from).into(), |own| vec![own]);
    let (least, remedy) = (format!("{}.{}", LEAST[0], LEAST[1]), platform::get_python());
    let mut problem = match &chosen {
        Some(name) => problem!(chosen_python_not_found, name = PathBuf::from(name)),
        None => problem!(python_not_found, least, remedy),
    };
    for found in names.iter().filter_map(ask_for_version) {
        if found.version.split('.').map(|part| part.parse().unwrap_or(0)).ge(LEAST) {
            return Ok(KNOWN.get_or_init(|| found).clone());
        }
        problem = problem!(python_too_old, program = found.program, version = found.version, least, remedy);
    }
    Err(problem)
}

fn ask_for_version(name: &OsString) -> Option<Installation> {
    let code = r#"import sys; print("\n%d.%d.%d" % sys.version_info[:3]); print(sys.executable)"#;
    let output = command(name).args(["-c", code]).stdin(Stdio::null()).output().ok()?;
    let text = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
    let mut lines = text.lines().rev();
    let program = PathBuf::from(lines.next()?);
    Some(Installation { version: lines.next()?.into(), program }).filter(|found| found.program.is_file())
}

fn command(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new(program);
    // The order of a set must be the same in every run.
    command.env("PYTHONIOENCODING", "utf-8").env("PYTHONHASHSEED", "0").env_remove("PYTHONINSPECT");
    command
}

/// Tells a worker that is about to start which Python to use.
pub(crate) fn pass_on(worker: &mut Command) -> Result<(), Problem> {
    worker.env(FOUND, find_python()?.program);
    Ok(())
}

/// Watches what this worker's Python uses.
#[derive(Default)]
pub(crate) struct Usage(System);

impl Usage {
    /// Its memory in MB, and its processor time so far. With no Python both are zero.
    pub fn now(&mut self) -> (u64, Duration) {
        let Some(&id) = PROCESS.get() else { return Default::default() };
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
        self.0.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, wanted);
        self.0.process(id).map_or_else(Default::default, |process| {
            (process.memory() / 1_000_000, Duration::from_millis(process.accumulated_cpu_time()))
        })
    }
}

/// A running Python. It is ended when this is dropped, or with the worker's other processes.
pub(crate) struct Python(RefCell<(Child, ChildStdin, BufReader<ChildStdout>)>);

impl Python {
    pub fn start() -> Result<Python, Problem> {
        let found = || find_python().map(|found| found.program);
        let path = std::env::var_os(FOUND).map_or_else(found, |path| Ok(path.into()))?;
        let text = program() + "from forcelab._pipe import serve\nserve()\n";
        let mut child = command(&path)
            .args(["-c", START, &text.len().to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| problem!(cannot_run_tool, name = path, error))?;
        let (Some(mut input), Some(output)) = (child.stdin.take(), child.stdout.take()) else {
            unreachable!("both were piped")
        };
        let mut output = BufReader::new(output);
        let greeting = input.write_all(text.as_bytes()).and_then(|()| pipe::read(&mut output));
        let python = Python(RefCell::new((child, input, output)));
        let id = greeting.ok().and_then(|(_, id)| id.try_into().ok()).ok_or_else(|| python.death())?;
        PROCESS.get_or_init(|| Pid::from_u32(u32::from_le_bytes(id)));
        Ok(python)
    }

    /// Sends a packet, and waits for the next one.
    fn trade(&self, kind: u8, contents: &[u8]) -> std::io::Result<(u8, Vec<u8>)> {
        let (_, input, output) = &mut *self.0.borrow_mut();
        pipe::write(input, kind, contents).and_then(|()| pipe::read(output))
    }

    /// Finds out why the pipes have closed.
    fn death(&self) -> Problem {
        let child = &mut self.0.borrow_mut().0;
        let status = platform::within_a_second(|| child.try_wait().ok().flatten());
        problem!(
            python_died,
            cause = status.map_or(message!(python_closed_its_pipe), platform::cause_of_death)
        )
    }
}

impl Interpreter for Python {
    fn call(&self, request: &[u8], serve: &mut dyn FnMut(&[u8]) -> Vec<u8>) -> Result<Vec<u8>, Problem> {
        let mut packet = self.trade(CALL, request);
        while let Ok((CALL, question)) = &packet {
            packet = self.trade(MESSAGE, &serve(question));
        }
        packet.map(|(_, answer)| answer).map_err(|_| self.death())
    }
}

impl Drop for Python {
    fn drop(&mut self) {
        // Both fail only if it is gone already.
        let child = &mut self.0.get_mut().0;
        let _ = child.kill();
        let _ = child.wait();
    }
}
