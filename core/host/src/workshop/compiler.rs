//! Compiles what students hand in.
//!
//! Cargo builds the SDK and the assignment's crates once. Each submission is then compiled by
//! rustc alone, in a folder of its own. So submissions share nothing that they can write to, can
//! be compiled side by side, and no manifest or build script of theirs is ever used.

use std::env::consts::{DLL_EXTENSION, DLL_PREFIX, DLL_SUFFIX};
use std::ffi::OsString;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use forcelab_sim::Failure;

use super::tool;
use crate::platform;

/// How long one submission may take to compile, and how much memory, in MB.
const PATIENCE: Duration = Duration::from_secs(60);
const MOST_MEGABYTES: u64 = 2000;

/// rustc, with the crates that a submission may use.
pub struct Compiler {
    arguments: Vec<OsString>,
}

impl Compiler {
    /// Builds the SDK and these crates, or finds them built. The first time takes about a minute,
    /// and needs the network.
    pub fn new(crates: &[(String, String)]) -> Result<Compiler, Failure> {
        let files =
            [super::sdk(), vec![super::manifest("submission", crates), ("src/lib.rs".into(), String::new())]]
                .concat();
        let folder = cache().join(format!("{:016x}", rustc_hash::FxBuildHasher.hash_one(&files)));
        let failed =
            |why: String| Failure::Run(format!("cannot build the SDK in {}: {why}", folder.display()));
        // Another grader may be at the same work.
        let lock = std::fs::create_dir_all(&folder).and_then(|()| std::fs::File::create(folder.join("lock")));
        let _lock =
            lock.and_then(|file| file.lock().map(|()| file)).map_err(|error| failed(error.to_string()))?;
        super::write_all(&folder, &files)?;

        let cargo = |arguments: &[&str]| {
            let mut command = Command::new("cargo");
            command
                .args(arguments)
                .arg("--quiet")
                .current_dir(&folder)
                .env("CARGO_TARGET_DIR", folder.join("target"));
            match tool::run(&mut command, &|| true).map_err(failed)? {
                Some(output) if output.succeeded => Ok(output),
                output => Err(failed(output.map(|output| output.errors().join("\n")).unwrap_or_default())),
            }
        };
        let built = cargo(&["build", "--message-format=json"])?;
        let metadata = cargo(&["metadata", "--format-version=1"])?;
        let graph = &metadata.json()["resolve"];
        let root = graph["nodes"].as_array().into_iter().flatten().find(|node| node["id"] == graph["root"]);

        let mut arguments = Vec::new();
        for dependency in root.and_then(|root| root["deps"].as_array()).into_iter().flatten() {
            let mut artifacts =
                built.artifacts().filter(|artifact| artifact["package_id"] == dependency["pkg"]);
            let file = artifacts.find_map(|artifact| tool::file_of(artifact, &["rlib", DLL_EXTENSION]));
            let Some((name, file)) = dependency["name"].as_str().zip(file) else { continue };
            let joined =
                |key: &str, path: &Path| OsString::from_iter([key.as_ref(), "=".as_ref(), path.as_os_str()]);
            arguments.extend([
                "--extern".into(),
                joined(name, &file),
                "-L".into(),
                joined("dependency", file.parent().unwrap_or(&file)),
            ]);
        }
        Ok(Compiler { arguments })
    }

    /// Compiles `src/lib.rs` in a folder to a library there. An error is for the student to read.
    pub fn compile(&self, folder: &Path, edition: &str) -> Result<PathBuf, String> {
        let library = folder.join(format!("{DLL_PREFIX}submission{DLL_SUFFIX}"));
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
            .arg(&library);
        command.args(&self.arguments).current_dir(folder).env("CARGO_PKG_NAME", "submission");
        platform::limit_memory(&mut command, MOST_MEGABYTES);
        let started = Instant::now();
        match tool::run(&mut command, &|| started.elapsed() < PATIENCE)? {
            Some(output) if output.succeeded => Ok(library),
            Some(output) => {
                let errors = output.errors();
                let first: String = errors[0].chars().take(1500).collect();
                let more = if errors.len() > 1 {
                    format!("\nand {} more errors", errors.len() - 1)
                } else {
                    String::new()
                };
                Err(format!("it does not compile:\n{first}{more}"))
            }
            None => Err(format!("it had not compiled after {} s.", PATIENCE.as_secs())),
        }
    }
}

fn cache() -> PathBuf {
    let standard = || Some(directories::ProjectDirs::from("", "", "forcelab")?.cache_dir().to_path_buf());
    let folder = std::env::var_os("FORCELAB_CACHE")
        .map(PathBuf::from)
        .or_else(standard)
        .unwrap_or(std::env::temp_dir().join("forcelab"));
    std::path::absolute(&folder).unwrap_or(folder)
}
