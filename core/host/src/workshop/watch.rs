//! Builds a plugin whenever its folder changes.

use std::collections::VecDeque;
use std::env::consts::DLL_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, mpsc};
use std::thread;
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use forcelab_grading::SCENE;
use forcelab_session::{LabSource, Launch, Launcher};
use forcelab_sim::{Failure, Options, SolverChoice};
use forcelab_wording::{Problem, problem};
use pollster::FutureExt;
use tempfile::TempPath;

use super::tool;
use crate::read_lab;

/// How often the folder is looked at. Looking works alike on every system, and on network drives.
const GLANCE: Duration = Duration::from_millis(150);

/// A folder that is being watched, until this is dropped.
pub struct Watch {
    news: Receiver<Watched>,
    is_over: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

/// What a [`Watch`] has to tell.
pub enum Watched {
    /// Something has changed, and is being built.
    Building,
    /// Why it cannot be run: the compiler's errors, most often.
    Broken(Problem),
    /// It can be run.
    Built {
        /// The libraries to load.
        plugins: Vec<PathBuf>,
        /// The lab to try it in.
        lab: LabSource,
        /// If it is a solver: itself, and the reference.
        solvers: Vec<SolverChoice>,
    },
}

impl Watch {
    /// Builds what is in a folder now, and again after each change.
    pub fn new(launcher: &Launcher, folder: &Path) -> Result<Watch, Failure> {
        if !["Cargo.toml", SCENE].iter().any(|name| folder.join(name).is_file()) {
            return Err(Failure::Input(problem!(nothing_to_watch, path = folder, scene = SCENE)));
        }
        let ((sender, news), is_over) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let mut builder = Builder {
            launcher: launcher.clone(),
            folder: folder.into(),
            is_over: is_over.clone(),
            copies: VecDeque::new(),
        };
        Ok(Watch { news, is_over, thread: Some(thread::spawn(move || builder.keep_watch(&sender))) })
    }

    /// The next thing that has happened, if it does so within `wait`.
    pub fn news(&self, wait: Duration) -> Option<Watched> {
        self.news.recv_timeout(wait).ok()
    }
}

impl Drop for Watch {
    /// Stops a build that is under way, and removes the copies.
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

struct Builder {
    launcher: Launcher,
    folder: PathBuf,
    is_over: Arc<AtomicBool>,
    /// Of the last two good libraries: the older may still be running.
    copies: VecDeque<TempPath>,
}

impl Builder {
    fn keep_watch(&mut self, news: &Sender<Watched>) {
        let (mut built, mut seen) = (None, self.survey());
        while !self.is_over.load(Ordering::Relaxed) {
            // An editor may save in several steps, so the folder must look the same twice.
            let now = self.survey();
            if now == seen && built.as_ref() != Some(&now) {
                built = Some(now.clone());
                // If nobody is listening, the watch is about to end.
                let _ = news.send(Watched::Building);
                let _ = news.send(self.build().unwrap_or_else(Watched::Broken));
            }
            seen = now;
            thread::sleep(GLANCE);
        }
    }

    /// Each file that matters, with its length and time.
    fn survey(&self) -> Vec<(PathBuf, u64, Option<SystemTime>)> {
        let roots = ["src", "Cargo.toml", SCENE]
            .map(|name| walkdir::WalkDir::new(self.folder.join(name)).sort_by_file_name());
        // Editors keep their drafts in hidden files, or mark them with ~ or #.
        let is_draft = |name: &str| name.starts_with(['.', '#']) || name.ends_with('~');
        let files =
            roots.into_iter().flatten().flatten().filter(|entry| {
                !entry.file_type().is_dir() && !is_draft(&entry.file_name().to_string_lossy())
            });
        let stamp = |entry: walkdir::DirEntry| {
            let metadata = entry.path().metadata().ok()?;
            Some((entry.into_path(), metadata.len(), metadata.modified().ok()))
        };
        files.filter_map(stamp).collect()
    }

    fn build(&mut self) -> Result<Watched, Problem> {
        let library = self.folder.join("Cargo.toml").is_file().then(|| self.compile()).transpose()?;
        let plugins =
            self.launcher.plugins.iter().cloned().chain(library.as_deref().map(PathBuf::from)).collect();
        let launcher = Launcher { plugins, ..self.launcher.quiet() };
        let (lab, solvers) = self.try_out(&launcher, library.as_deref()).map_err(Failure::problem)?;
        self.copies.extend(library);
        self.copies.drain(..self.copies.len().saturating_sub(2));
        Ok(Watched::Built { plugins: launcher.plugins, lab, solvers })
    }

    /// Returns a copy of the library. Its own name is new, so no system takes it for the old one,
    /// and the linker is free to write the original again.
    fn compile(&self) -> Result<TempPath, Problem> {
        let mut command = Command::new("cargo");
        command.args(["build", "--quiet", "--lib", "--message-format=json"]).current_dir(&self.folder);
        let output = tool::run(&mut command, &|| !self.is_over.load(Ordering::Relaxed))?
            .ok_or(problem!(build_was_stopped))?;
        if !output.succeeded {
            return Err(Problem::verbatim(output.errors().join("\n\n")));
        }
        let is_library = |artifact: &&serde_json::Value| {
            artifact["target"]["crate_types"].as_array().is_some_and(|types| types.contains(&"cdylib".into()))
        };
        let library = output
            .artifacts()
            .filter(is_library)
            .filter_map(|artifact| tool::file_of(artifact, DLL_EXTENSION))
            .last();
        let library = library.ok_or(problem!(crate_is_no_library))?;
        let copy = || -> std::io::Result<TempPath> {
            let suffix = format!(".{DLL_EXTENSION}");
            let copy = tempfile::Builder::new()
                .prefix("watched-")
                .suffix(&suffix)
                .tempfile_in(library.parent().unwrap_or(&library))?
                .into_temp_path();
            std::fs::copy(&library, &copy).map(|_| copy)
        };
        copy().map_err(|error| problem!(cannot_copy, path = library, error))
    }

    /// Finds what to run it in, and checks that that starts.
    fn try_out(
        &self,
        launcher: &Launcher,
        library: Option<&Path>,
    ) -> Result<(LabSource, Vec<SolverChoice>), Failure> {
        let mut worker = launcher.start()?;
        let listing = worker.list().block_on()?;
        let own = |kinds: &[&str]| {
            listing
                .plugins_of(library?)
                .find(|plugin| kinds.contains(&plugin.kind.as_str()))
                .map(|plugin| plugin.name.clone())
        };
        let lab = match (self.folder.join(SCENE), own(&["lab"])) {
            (scene, _) if scene.is_file() => read_lab(&scene)?,
            (_, Some(lab)) => listing.lab(&lab),
            _ => {
                return Err(Failure::Input(problem!(no_scene_to_watch, scene = SCENE)));
            }
        };
        let solver = own(&["integrator", "backend"]);
        worker
            .open(&Launch {
                lab: lab.clone(),
                options: Options { solver: solver.clone(), ..Options::default() },
            })
            .block_on()?;
        Ok((
            lab,
            solver.iter().flat_map(|own| [own.as_str(), "reference"]).map(SolverChoice::named).collect(),
        ))
    }
}
