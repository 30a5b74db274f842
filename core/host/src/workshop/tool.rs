//! Runs Cargo or rustc, and reads what it has to say.

use std::io::{Read, Seek};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use forcelab_session::Death;
use forcelab_wording::{Problem, problem, text};
use serde_json::Value;

use super::slips;
use crate::platform;

/// No more than this many bytes of a tool's output are read.
const MOST_OUTPUT: u64 = 16 << 20;

pub struct Output {
    pub succeeded: bool,
    pub death: Death,
    /// Each line that is JSON.
    messages: Vec<Value>,
    /// The other lines.
    plain: String,
}

/// The compiler that Cargo would use.
pub fn rustc() -> Command {
    Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
}

/// Runs a tool to its end. If `keep_going` says no before that, the tool is stopped and there is
/// no output.
pub fn run(command: &mut Command, keep_going: &dyn Fn() -> bool) -> Result<Option<Output>, Problem> {
    let name = command.get_program().to_string_lossy().into_owned();
    let failed = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::NotFound => {
            problem!(tool_not_found, name)
        }
        _ => problem!(cannot_run_tool, name, error),
    };
    // A file cannot fill up and block the tool, as a pipe could.
    let mut file = tempfile::tempfile().map_err(failed)?;
    command
        .stdin(Stdio::null())
        .stdout(file.try_clone().map_err(failed)?)
        .stderr(file.try_clone().map_err(failed)?);
    let mut child = platform::head_a_family(command).spawn().map_err(failed)?;
    let status = loop {
        match child.try_wait().map_err(failed)? {
            Some(status) => break status,
            None if keep_going() => std::thread::sleep(Duration::from_millis(15)),
            None => {
                platform::end_family(&mut child);
                return Ok(None);
            }
        }
    };
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.take(MOST_OUTPUT).read_to_end(&mut bytes)).map_err(failed)?;
    let mut output = Output {
        succeeded: status.success(),
        death: platform::death_of(status),
        messages: Vec::new(),
        plain: String::new(),
    };
    for line in String::from_utf8_lossy(&bytes).lines() {
        match serde_json::from_str(line) {
            Ok(message @ Value::Object(_)) => output.messages.push(message),
            _ => output.plain += &format!("{line}\n"),
        }
    }
    Ok(Some(output))
}

impl Output {
    /// The compiler's errors as it would print them, each usual slip under a hint, or else whatever went wrong.
    pub fn errors(&self) -> Vec<String> {
        // Cargo wraps each of rustc's messages in one of its own.
        let diagnostics = self
            .messages
            .iter()
            .map(|message| if message["message"].is_object() { &message["message"] } else { message });
        let worded = |error: &Value| {
            let text =
                error["rendered"].as_str().filter(|text| !text.starts_with("error: aborting"))?.trim_end();
            Some(slips::hint(error).map_or(text.into(), |hint| text!(hint_and_error, hint, error = text)))
        };
        let errors: Vec<_> =
            diagnostics.filter(|diagnostic| diagnostic["level"] == "error").filter_map(worded).collect();
        if errors.is_empty() { vec![self.text().into()] } else { errors }
    }

    /// Whether any of rustc's errors is about a place in the source.
    pub fn blames_the_source(&self) -> bool {
        self.messages.iter().any(|message| message["level"] == "error" && !message["spans"][0].is_null())
    }

    /// All that is not JSON.
    pub fn text(&self) -> &str {
        self.plain.trim()
    }

    /// Cargo's account of each crate that it has built.
    pub fn artifacts(&self) -> impl Iterator<Item = &Value> {
        self.messages.iter().filter(|message| message["reason"] == "compiler-artifact")
    }

    /// The first line that is JSON.
    pub fn json(&self) -> &Value {
        self.messages.first().unwrap_or(&Value::Null)
    }
}

/// The file of an artifact that has this extension.
pub fn file_of(artifact: &Value, extension: &str) -> Option<PathBuf> {
    let mut files = artifact["filenames"].as_array()?.iter().filter_map(Value::as_str).map(PathBuf::from);
    files.find(|file| file.extension() == Some(extension.as_ref()))
}
