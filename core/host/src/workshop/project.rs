//! The plugin that `watch` is given, and one build of it.

use std::collections::VecDeque;
use std::env::consts::{DLL_EXTENSION, DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use forcelab_grading::{SCENE, SCRIPT, Tryout};
use forcelab_session::python::is_python;
use forcelab_session::{Launcher, Task};
use forcelab_sim::Failure;
use forcelab_wording::{Problem, problem};
use tempfile::TempDir;

use super::compiler::Compiler;
use super::{package, tool};
use crate::{find_assignment, read_lab, read_text};

const MANIFEST: &str = "Cargo.toml";

/// Says whether some work is still wanted.
type KeepGoing<'a> = &'a dyn Fn() -> bool;

/// A crate or a file of Python, a scene, or both.
pub struct Project {
    pub files: Files,
    launcher: Launcher,
    /// Copies of the last two good builds, of which the older may still be running. Each has a path of its own,
    /// so no system takes it for the one before, and the original is free to be written again.
    copies: VecDeque<TempDir>,
}

/// Where a project is.
#[derive(Clone)]
pub struct Files {
    folder: PathBuf,
    /// Its file of Python, unless it is a crate or only a scene.
    script: Option<PathBuf>,
}

impl Files {
    /// Each file that matters, with its length and time.
    pub fn survey(&self) -> Vec<(PathBuf, u64, Option<SystemTime>)> {
        let of_crate = || ["src", MANIFEST].map(|name| self.folder.join(name)).into();
        let code = self.script.clone().map_or_else(of_crate, |script| vec![script]);
        let roots = code.into_iter().chain([self.folder.join(SCENE)]);
        // Editors keep their drafts in hidden files, or mark them with ~ or #.
        let is_draft = |name: &str| name.starts_with(['.', '#']) || name.ends_with('~');
        let entries = roots.flat_map(|root| walkdir::WalkDir::new(root).sort_by_file_name()).flatten();
        let files = entries
            .filter(|entry| !entry.file_type().is_dir() && !is_draft(&entry.file_name().to_string_lossy()));
        let stamp = |entry: walkdir::DirEntry| {
            let metadata = entry.path().metadata().ok()?;
            Some((entry.into_path(), metadata.len(), metadata.modified().ok()))
        };
        files.filter_map(stamp).collect()
    }
}

impl Project {
    /// The project in a folder, or the one around a file of Python.
    pub fn at(launcher: &Launcher, path: &Path) -> Result<Project, Failure> {
        let has = |name: &str| path.join(name).is_file();
        let files = if is_python(path) && !path.is_dir() {
            read_text(path)?;
            Files { folder: path.parent().unwrap_or(path).into(), script: Some(path.into()) }
        } else if [MANIFEST, SCRIPT, SCENE].into_iter().any(has) {
            Files { folder: path.into(), script: (has(SCRIPT) && !has(MANIFEST)).then(|| path.join(SCRIPT)) }
        } else {
            return Err(problem!(nothing_to_watch, path, script = SCRIPT, scene = SCENE).into());
        };
        Ok(Project { files, launcher: launcher.clone(), copies: VecDeque::new() })
    }

    /// Builds it, and checks that it runs. The check is also given up when the files are no longer `current`,
    /// because it may be stuck in a loop that has just been mended.
    pub fn build(&mut self, keep_going: KeepGoing, is_current: KeepGoing) -> Result<Tryout, Problem> {
        let copy = TempDir::with_prefix("forcelab-watched-")
            .map_err(|error| problem!(no_temporary_folder, error))?;
        let Files { folder, script } = &self.files;
        let plugin = match script {
            Some(script) => Some(copied(script, copy.path())?),
            None => {
                folder.join(MANIFEST).is_file().then(|| self.compile(copy.path(), keep_going)).transpose()?
            }
        };
        let scene = Some(folder.join(SCENE)).filter(|scene| scene.is_file());
        let scene = scene.map(|scene| read_lab(&scene)).transpose().map_err(Failure::problem)?;
        let plugins = self.launcher.plugins.iter().cloned().chain(plugin.clone()).collect();
        let launcher = Launcher { plugins, ..self.launcher.clone() };

        let mut task = Task::new(async move { Tryout::new(launcher, plugin.as_deref(), scene).await });
        while task.advance() && keep_going() && is_current() {}
        let tryout = task.take().ok_or(problem!(build_was_stopped))?.map_err(|failure| {
            // The copy's folder would mean nothing to the student.
            let within = format!("{}{}", copy.path().display(), std::path::MAIN_SEPARATOR);
            Problem::verbatim(failure.problem().to_string().replace(&within, ""))
        })?;
        self.copies.push_back(copy);
        self.copies.drain(..self.copies.len().saturating_sub(2));
        Ok(tryout)
    }

    /// Compiles the crate to a library in the folder `to`. A crate as `new` writes it is compiled as `grade`
    /// compiles it, on the same build of the SDK. One that has been given more needs Cargo.
    fn compile(&self, to: &Path, keep_going: KeepGoing) -> Result<PathBuf, Problem> {
        let folder = &self.files.folder;
        let crates =
            find_assignment(&folder.join("assignment.ron")).map(|it| it.crates()).unwrap_or_default();
        let run = |command: &mut Command| match tool::run(command, keep_going)? {
            Some(output) if output.succeeded => Ok(output),
            Some(output) => Err(Problem::verbatim(output.errors().join("\n\n"))),
            None => Err(problem!(build_was_stopped)),
        };
        if package::is_usual(&read_text(&folder.join(MANIFEST))?, &crates)
            && !folder.join("build.rs").exists()
        {
            let library = to.join(format!("{DLL_PREFIX}plugin{DLL_SUFFIX}"));
            let compiler = Compiler::new(&crates, keep_going).map_err(Failure::problem)?;
            return run(&mut compiler.command(folder, "2024", &library)).map(|_| library);
        }
        let arguments = ["build", "--quiet", "--lib", "--message-format=json"];
        let output = run(Command::new("cargo").args(arguments).current_dir(folder))?;
        let is_library = |artifact: &&serde_json::Value| {
            artifact["target"]["crate_types"].as_array().is_some_and(|types| types.contains(&"cdylib".into()))
        };
        let libraries = output.artifacts().filter(is_library);
        let library = libraries.filter_map(|artifact| tool::file_of(artifact, DLL_EXTENSION)).last();
        copied(&library.ok_or(problem!(crate_is_no_library))?, to)
    }
}

fn copied(path: &Path, folder: &Path) -> Result<PathBuf, Problem> {
    let copy = folder.join(path.file_name().unwrap_or_default());
    std::fs::copy(path, &copy).map(|_| copy).map_err(|error| problem!(cannot_copy, path, error))
}
