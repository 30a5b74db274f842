//! Makes a piece of work ready to run: copies it, compiles it, and finds its plugin.

use std::env::consts::DLL_EXTENSION;
use std::fs::File;
use std::path::{Path, PathBuf};

use forcelab_host::{Compiler, LabSource, Launcher, Rejection, Runner, Starter, read_text};
use forcelab_labfile::{Assignment, Document, Kind};
use forcelab_sim::{Failure, SolverChoice};
use tempfile::TempDir;

use super::film;
use super::handed_in::{Work, is_clutter};
use super::paper::Paper;

/// Work that is ready to run, on any seed.
pub struct Entry {
    pub role: Role,
    pub library: Option<PathBuf>,
    /// Holds the library.
    _folder: TempDir,
}

/// How the work takes part in a scene.
pub enum Role {
    Solver(SolverChoice),
    /// A lab or a force, under the name that the student gave it.
    Named(String),
    Scene(LabSource),
}

/// Prepares the work for one assignment, and makes sure that a failure is not its own.
pub struct Preparer<'a> {
    paper: &'a Paper,
    compiler: Option<Compiler>,
}

impl<'a> Preparer<'a> {
    /// It needs a compiler only if there is source. The assignment's own starter is tried at once.
    pub fn new(paper: &'a Paper, compiler: Option<Compiler>) -> Result<Preparer<'a>, Failure> {
        let (preparer, assignment) = (Preparer { paper, compiler }, &paper.assignment);
        let Some(starter) = assignment.starter().filter(|_| assignment.starter_compiles()) else {
            return Ok(preparer);
        };
        let outcome = match &preparer.compiler {
            _ if assignment.kind() == Kind::LabFile => {
                Document::read("scene.ron", &starter).map(drop).map_err(|problem| problem.to_string().into())
            }
            Some(compiler) => with_file("lib.rs", &starter, |root| {
                compile(compiler, &Work::lone_source(root), &scratch()?).map(drop)
            }),
            None => Ok(()),
        };
        match outcome {
            Ok(()) => Ok(preparer),
            Err(rejection) => {
                preparer.check_toolchain()?;
                let (Rejection::Work(why) | Rejection::Grader(why)) = rejection;
                let why = why.replace('\n', "\n  ");
                Err(Failure::Input(format!(
                    "the starter of {} is broken, so nothing was marked: {why}\nMend it. If students are to fill \
                     its gaps before it compiles, add `starter_compiles: false` to the assignment.",
                    assignment.name()
                )))
            }
        }
    }

    /// The outer error means that no work can be marked on this machine.
    pub fn prepare(&self, work: &Work) -> Result<Result<Entry, Rejection>, Failure> {
        let entry = self.try_to_prepare(work);
        if entry.is_err() && matches!(work, Work::Source { .. }) {
            self.check_toolchain()?;
        }
        Ok(entry)
    }

    /// The same for the starter that a student of this assignment is given.
    pub fn prepare_starter(&self) -> Result<Entry, Rejection> {
        self.prepare_text(Some(&self.paper.assignment))
    }

    /// Forcelab's own starter is known to be sound. If it fails here, so would every student's work.
    fn check_toolchain(&self) -> Result<(), Failure> {
        match self.compiler.as_ref().map(|_| self.prepare_text(None)) {
            Some(Err(Rejection::Work(why) | Rejection::Grader(why))) => Err(Failure::Run(format!(
                "nothing was marked, because even Forcelab's own starter fails on this machine: {}\n\
                 Run `forcelab doctor`, and check that the disk is not full.",
                why.replace('\n', "\n  ")
            ))),
            _ => Ok(()),
        }
    }

    fn prepare_text(&self, assignment: Option<&Assignment>) -> Result<Entry, Rejection> {
        let kind = self.paper.assignment.kind();
        let text = Starter { kind, assignment }.work();
        match kind {
            Kind::LabFile => {
                with_file("scene.ron", &text, |path| self.try_to_prepare(&Work::LabFile(path.into())))
            }
            _ => with_file("lib.rs", &text, |path| self.try_to_prepare(&Work::lone_source(path))),
        }
    }

    fn try_to_prepare(&self, work: &Work) -> Result<Entry, Rejection> {
        let folder = scratch()?;
        let library = match work {
            Work::Source { .. } => {
                compile(self.compiler.as_ref().expect("source comes with a compiler"), work, &folder)?
            }
            Work::Library(path) => {
                let copy = folder.path().join("submission").with_extension(DLL_EXTENSION);
                std::fs::copy(path, &copy).map_err(disk_trouble)?;
                copy
            }
            Work::LabFile(path) => {
                return Ok(Entry { role: self.role_of_file(path)?, library: None, _folder: folder });
            }
            Work::Unusable(why) => return Err(Rejection::Work(why.clone())),
            Work::Unread(why) => return Err(Rejection::Grader(why.clone())),
        };
        Ok(Entry { role: self.role_of_library(&library)?, library: Some(library), _folder: folder })
    }

    fn role_of_library(&self, library: &Path) -> Result<Role, Rejection> {
        let assignment = &self.paper.assignment;
        let listing = film::supervise(&launcher_with(self.paper, Some(library)), |worker| worker.list());
        let listing = listing.map_err(|breakdown| match breakdown.into() {
            Rejection::Work(why) => why.replace(&library.display().to_string(), "the library").into(),
            trouble => trouble,
        })?;
        let kind = format!("{:?}", assignment.kind()).to_lowercase();
        let own = || {
            listing.plugins_of(library).filter(|plugin| plugin.kind == kind).map(|plugin| plugin.name.clone())
        };
        let name = own().find(|name| Some(name.as_str()) == assignment.plugin()).or(own().next());
        let name =
            name.ok_or(format!("it has no {kind}. It needs a line such as `export!({kind}: Mine);`."))?;
        let is_solver = matches!(assignment.kind(), Kind::Integrator | Kind::Backend);
        Ok(if is_solver { Role::Solver(SolverChoice::named(&name)) } else { Role::Named(name) })
    }

    fn role_of_file(&self, path: &Path) -> Result<Role, Rejection> {
        let (name, text) =
            (path.file_name().unwrap_or_default().to_string_lossy().into_owned(), text_of(path)?);
        let document = Document::read(&name, &text).map_err(|problem| problem.to_string())?;
        let wanted = self.paper.assignment.plugin();
        if document.plugin().map(|plugin| plugin.as_str()) != wanted {
            return Err(Rejection::Work(wanted.map_or("it must have no `plugin`.".into(), |wanted| {
                format!("it must have `plugin: \"{wanted}\"`.")
            })));
        }
        let starter = self.paper.assignment.starter().and_then(|text| Document::read(&name, &text).ok());
        if starter.is_some_and(|starter| starter.has_levels()) && !document.has_levels() {
            return Err(Rejection::Work(
                "it must have `scenes` or `texts` of its own, as the starter has.".into(),
            ));
        }
        Ok(Role::Scene(LabSource::File { name, folder: path.parent().unwrap_or(path).into(), text }))
    }
}

/// Starts workers within a paper's limits, with a student's library.
pub fn launcher_with(paper: &Paper, library: Option<&Path>) -> Launcher {
    let plugins = paper.launcher.plugins.iter().cloned().chain(library.map(PathBuf::from)).collect();
    Launcher { plugins, log: Default::default(), ..paper.launcher.clone() }
}

fn disk_trouble(error: std::io::Error) -> Rejection {
    Rejection::Grader(format!(
        "its files cannot be copied: {error}. Check their permissions, and that the disk is not full."
    ))
}

fn scratch() -> Result<TempDir, Rejection> {
    tempfile::tempdir().map_err(disk_trouble)
}

/// Lends a temporary file with this name and text.
fn with_file<T>(
    name: &str,
    text: &str,
    use_it: impl FnOnce(&Path) -> Result<T, Rejection>,
) -> Result<T, Rejection> {
    let folder = scratch()?;
    std::fs::write(folder.path().join(name), text).map_err(disk_trouble)?;
    use_it(&folder.path().join(name))
}

/// A file that is too large is its author's fault, but one that cannot be opened here is not.
fn text_of(path: &Path) -> Result<String, Rejection> {
    File::open(path).map_err(disk_trouble)?;
    Ok(read_text(path)?)
}

/// Copies a crate's source into a folder, in UTF-8 whatever it was saved in, and compiles it there.
fn compile(compiler: &Compiler, work: &Work, folder: &TempDir) -> Result<PathBuf, Rejection> {
    let Work::Source { root, edition, is_alone } = work else { unreachable!("only source is compiled") };
    let (from, to) = (root.parent().unwrap_or(root), folder.path().join("src"));
    let tree = walkdir::WalkDir::new(from)
        .min_depth(1)
        .into_iter()
        .filter_entry(|entry| !(entry.file_type().is_dir() && is_clutter(entry.file_name())));
    let others = tree
        .flatten()
        .take(if *is_alone { 0 } else { usize::MAX })
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path);
    let named = others.filter_map(|path| Some((to.join(path.strip_prefix(from).ok()?), path)));
    for (copy, original) in named.chain([(to.join("lib.rs"), root.clone())]) {
        std::fs::create_dir_all(copy.parent().unwrap_or(&to)).map_err(disk_trouble)?;
        if original == *root || original.extension().is_some_and(|extension| extension == "rs") {
            std::fs::write(copy, text_of(&original)?).map_err(disk_trouble)?;
        } else {
            std::fs::copy(original, copy).map_err(disk_trouble)?;
        }
    }
    compiler.compile(folder.path(), edition)
}
