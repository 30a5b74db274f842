//! Makes a piece of work ready to run: copies it, and compiles it.

use std::env::consts::DLL_EXTENSION;
use std::fs::File;
use std::path::{Path, PathBuf};

use forcelab_grading::{AnswerKey, Entry, Rejection, SCENE, SCRIPT, Starter, Work, is_clutter};
use forcelab_labfile::{Document, Kind, Language};
use forcelab_session::python::is_python;
use forcelab_sim::Failure;
use forcelab_wording::problem;
use pollster::FutureExt;
use tempfile::TempDir;

use crate::workshop::Compiler;
use crate::{find_python, read_text};

/// Prepares the work for one assignment, and makes sure that a failure is not the machine's.
pub struct Preparer<'a> {
    key: &'a AnswerKey,
    compiler: Option<Compiler>,
}

impl<'a> Preparer<'a> {
    /// A compiler is needed only if there is Rust. The assignment's own starters are tried at once.
    pub fn new(
        key: &'a AnswerKey,
        compiler: Option<Compiler>,
        has_python: bool,
    ) -> Result<Preparer<'a>, Failure> {
        let has_rust = compiler.is_some() || key.assignment.kind() == Kind::LabFile;
        let preparer = Preparer { key, compiler };
        if has_python {
            find_python().map_err(Failure::Run)?;
            preparer.check_starter(Language::Python)?;
        }
        if has_rust { preparer.check_starter(Language::Rust).map(|()| preparer) } else { Ok(preparer) }
    }

    fn check_starter(&self, language: Language) -> Result<(), Failure> {
        let (assignment, folder) = (&self.key.assignment, scratch()?);
        let Some(starter) = assignment.starter(language).filter(|_| assignment.starter_compiles()) else {
            return Ok(());
        };
        let outcome = match &self.compiler {
            _ if assignment.kind() == Kind::LabFile => {
                Document::read(SCENE, &starter).map(drop).map_err(Rejection::Work)
            }
            Some(compiler) if language == Language::Rust => {
                saved(&starter, assignment.kind(), language, folder.path())
                    .and_then(|work| compile(compiler, &work, folder.path()))
                    .map(drop)
            }
            _ => self.prepare_text(&starter, language, folder.path()).map(drop),
        };
        let Err(rejection) = outcome else { return Ok(()) };
        self.check_toolchain(language)?;
        Err(problem!(starter_broken, assignment = assignment.name(), cause = indented(rejection)).into())
    }

    /// Prepares some work in an empty `folder`, which must last for as long as the entry is used. The
    /// outer error means that no work can be marked on this machine.
    pub fn prepare(&self, work: &Work, folder: &Path) -> Result<Result<Entry, Rejection>, Failure> {
        let entry = self.try_to_prepare(work, folder);
        // The disk may have filled since the last check, so each failure is followed by a new one.
        if let Some(language) = work.language().filter(|_| entry.is_err()) {
            self.check_toolchain(language)?;
        }
        Ok(entry)
    }

    /// Prepares work that is only a text, such as a starter.
    pub fn prepare_text(&self, text: &str, language: Language, folder: &Path) -> Result<Entry, Rejection> {
        self.try_to_prepare(&saved(text, self.key.assignment.kind(), language, folder)?, folder)
    }

    /// Forcelab's own starter is known to be sound. If it fails here, so would every student's work.
    fn check_toolchain(&self, language: Language) -> Result<(), Failure> {
        let (kind, folder) = (self.key.assignment.kind(), scratch()?);
        let starter = Starter::new(kind, language, None, "starter").work;
        match (kind != Kind::LabFile).then(|| self.prepare_text(&starter, language, folder.path())) {
            Some(Err(rejection)) => {
                Err(Failure::Run(problem!(toolchain_broken, cause = indented(rejection))))
            }
            _ => Ok(()),
        }
    }

    fn try_to_prepare(&self, work: &Work, folder: &Path) -> Result<Entry, Rejection> {
        let library = match work {
            Work::Source { .. } => {
                compile(self.compiler.as_ref().expect("source comes with a compiler"), work, folder)?
            }
            Work::Python(path) => {
                let name = path.file_name().filter(|_| is_python(path)).unwrap_or(SCRIPT.as_ref());
                std::fs::write(folder.join(name), text_of(path)?).map_err(disk_trouble)?;
                folder.join(name)
            }
            Work::Library(path) => {
                let copy = folder.join("submission").with_extension(DLL_EXTENSION);
                std::fs::copy(path, &copy).map_err(disk_trouble)?;
                copy
            }
            Work::LabFile(path) => return Entry::of_lab_file(&self.key.assignment, path, text_of(path)?),
            Work::HandIn(_) => return Err(Rejection::Work(problem!(no_crate_found))),
            Work::Unusable(why) => return Err(Rejection::Work(why.clone())),
            Work::Unread(why) => return Err(Rejection::Grader(why.clone())),
        };
        Entry::of_library(self.key, library).block_on()
    }
}

/// Makes a temporary folder for one piece of work.
pub fn scratch() -> Result<TempDir, Failure> {
    TempDir::new().map_err(|error| Failure::Run(problem!(no_temporary_folder, error)))
}

fn indented(rejection: Rejection) -> String {
    rejection.problem().to_string().replace('\n', "\n  ")
}

fn disk_trouble(error: std::io::Error) -> Rejection {
    Rejection::Grader(problem!(cannot_copy_work, error))
}

/// Writes a text into a folder as work of this kind.
fn saved(text: &str, kind: Kind, language: Language, folder: &Path) -> Result<Work, Rejection> {
    let (name, work): (_, fn(PathBuf) -> Work) = match language {
        _ if kind == Kind::LabFile => (SCENE, Work::LabFile),
        Language::Rust => ("lib.rs", |path| Work::lone_source(&path)),
        Language::Python => (SCRIPT, Work::Python),
    };
    std::fs::write(folder.join(name), text).map_err(disk_trouble)?;
    Ok(work(folder.join(name)))
}

/// A file that is too large is its author's fault, but one that cannot be opened here is not.
fn text_of(path: &Path) -> Result<String, Rejection> {
    File::open(path).map_err(disk_trouble)?;
    Ok(read_text(path)?)
}

/// Copies a crate's source into a folder, in UTF-8 whatever it was saved in, and compiles it there.
fn compile(compiler: &Compiler, work: &Work, folder: &Path) -> Result<PathBuf, Rejection> {
    let Work::Source { root, edition, is_alone } = work else { unreachable!("only source is compiled") };
    let (from, to) = (root.parent().unwrap_or(root), folder.join("src"));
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
    compiler.compile(folder, edition)
}
