//! Compiles what students write, for `watch` and for `grade`.
//!
//! Cargo builds the SDK and the assignment's crates once. Each submission is then compiled by
//! rustc alone, in a folder of its own. So submissions share nothing that they can write to, can
//! be compiled side by side, and no manifest or build script of theirs is ever used.

use std::collections::BTreeSet;
use std::env::consts::{DLL_EXTENSION, DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsString;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use forcelab_grading::Rejection;
use forcelab_session::Death;
use forcelab_sim::Failure;
use forcelab_wording::{Problem, message, problem};

use super::{package, tool};
use crate::platform;

/// How much processor time one submission may take to compile, in s.
const PROCESSOR_SECONDS: u64 = 60;

/// How long one submission may take to compile by the clock, which allows for a busy machine.
const PATIENCE: Duration = Duration::from_secs(400);

/// rustc, with the crates that a submission may use.
pub struct Compiler {
    arguments: Vec<OsString>,
    /// How much memory it may take for one submission, in MB.
    pub megabytes: u64,
}

impl Compiler {
    /// Builds the SDK and these crates, or finds them built. The first time takes about a minute,
    /// and needs the network. The build is given up if `keep_going` says no.
    pub fn new(crates: &[(String, String)], keep_going: &dyn Fn() -> bool) -> Result<Compiler, Failure> {
        let files = [
            package::sdk(),
            vec![package::manifest("submission", crates), ("src/lib.rs".into(), String::new())],
        ]
        .concat();
        let folder = cache().join(format!("{:016x}", rustc_hash::FxBuildHasher.hash_one(&files)));
        let failed =
            |why: Problem| Failure::Run(why.within(|cause| message!(cannot_build_sdk, folder, cause)));
        // Another grader may be at the same work.
        let lock = std::fs::create_dir_all(&folder).and_then(|()| std::fs::File::create(folder.join("lock")));
        let _lock = lock
            .and_then(|file| file.lock().map(|()| file))
            .map_err(|error| failed(Problem::verbatim(error)))?;
        package::write_all(&folder, &files)?;

        let cargo = |arguments: &[&str]| {
            let mut command = Command::new("cargo");
            command
                .args(arguments)
                .arg("--quiet")
                .current_dir(&folder)
                .env("CARGO_TARGET_DIR", folder.join("target"));
            match tool::run(&mut command, keep_going).map_err(failed)? {
                Some(output) if output.succeeded => Ok(output),
                output => Err(failed(Problem::verbatim(
                    output.map(|output| output.errors().join("\n")).unwrap_or_default(),
                ))),
            }
        };
        let built = cargo(&["build", "--message-format=json"])?;
        let metadata = cargo(&["metadata", "--format-version=1"])?;
        let graph = &metadata.json()["resolve"];
        let root = graph["nodes"].as_array().into_iter().flatten().find(|node| node["id"] == graph["root"]);

        // Where Cargo puts each crate differs between its versions, so only its own account is used.
        let joined =
            |key: &str, path: &Path| OsString::from_iter([key.as_ref(), "=".as_ref(), path.as_os_str()]);
        let mut arguments = Vec::new();
        for dependency in root.and_then(|root| root["deps"].as_array()).into_iter().flatten() {
            let mut artifacts =
                built.artifacts().filter(|artifact| artifact["package_id"] == dependency["pkg"]);
            let files = artifacts
                .find_map(|artifact| Some(files_of_crate(artifact)).filter(|files| !files.is_empty()));
            let name = dependency["name"].as_str().unwrap_or_default();
            arguments.extend(files.iter().flatten().flat_map(|file| ["--extern".into(), joined(name, file)]));
        }
        let files: Vec<_> = built.artifacts().flat_map(files_of_crate).collect();
        let folders: BTreeSet<_> = files.iter().filter_map(|file| file.parent()).collect();
        arguments.extend(folders.into_iter().flat_map(|folder| ["-L".into(), joined("dependency", folder)]));
        Ok(Compiler { arguments, megabytes: 2000 })
    }

    /// The command that compiles `src/lib.rs` in a folder to a `library`.
    pub(super) fn command(&self, folder: &Path, edition: &str, library: &Path) -> Command {
        let mut command = tool::rustc();
        command.args([
            "src/lib.rs",
            "--crate-type=cdylib",
            "--crate-name=submission",
            "--error-format=json",
            "--cap-lints=allow",
        ]);
        // With the checks of a student's own `cargo build`, so that it fails as it does for them.
        command
            .args(["--edition", edition, "-Copt-level=2", "-Cdebug-assertions", "-Cstrip=debuginfo", "-o"])
            .arg(library);
        command.args(&self.arguments).current_dir(folder).env("CARGO_PKG_NAME", "submission");
        command
    }

    /// Compiles a submission to a library in its own folder, within limits.
    pub fn compile(&self, folder: &Path, edition: &str) -> Result<PathBuf, Rejection> {
        let library = folder.join(format!("{DLL_PREFIX}submission{DLL_SUFFIX}"));
        let mut command = self.command(folder, edition, &library);
        platform::limit_memory(&mut command, self.megabytes);
        platform::limit_processor_time(&mut command, PROCESSOR_SECONDS);
        let started = Instant::now();
        let output = tool::run(&mut command, &|| started.elapsed() < PATIENCE).map_err(Rejection::Grader)?;
        let Some(output) = output else {
            return Err(Rejection::Grader(problem!(compiler_is_stuck, seconds = PATIENCE.as_secs())));
        };
        let errors = output.errors();
        let first: String = errors[0].chars().take(1500).collect();

        Err(match output.death {
            _ if output.succeeded => return Ok(library),
            Death::OutOfTime => {
                Rejection::Work(problem!(compiler_too_slow, processor_seconds = PROCESSOR_SECONDS))
            }
            Death::Killed => Rejection::Grader(problem!(compiler_was_killed)),
            Death::Exit if !output.blames_the_source() => Rejection::Grader(problem!(compiler_failed, first)),
            // A crash is the work's fault too, because the compiler aborts at its limit of memory.
            _ if errors.len() == 1 => Rejection::Work(problem!(compile_error, first)),
            _ => Rejection::Work(problem!(compile_errors, more = errors.len() - 1, first)),
        })
    }
}

/// The files through which rustc uses a crate. Its metadata may be in a file of its own.
fn files_of_crate(artifact: &serde_json::Value) -> Vec<PathBuf> {
    let code = tool::file_of(artifact, "rlib").or_else(|| tool::file_of(artifact, DLL_EXTENSION));
    code.into_iter().chain(tool::file_of(artifact, "rmeta")).collect()
}

fn cache() -> PathBuf {
    let standard = || Some(platform::user_folders()?.cache_dir().to_path_buf());
    let folder = std::env::var_os("FORCELAB_CACHE")
        .map(PathBuf::from)
        .or_else(standard)
        .unwrap_or(std::env::temp_dir().join("forcelab"));
    std::path::absolute(&folder).unwrap_or(folder)
}
