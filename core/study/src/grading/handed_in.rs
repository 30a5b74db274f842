//! Finds the submissions among what has been handed in.
//!
//! A folder or ZIP that is given may hold a class. Within it, each file or folder is one student's,
//! and gives its name to the submission, however deep that lies. A student whose work cannot be
//! used still gets a row, with the reason.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use forcelab_labfile::Kind;
use forcelab_sim::Failure;
use tempfile::TempDir;

use super::archive;

/// Folders and ZIPs may lie this deep in each other.
const DEEPEST: usize = 12;

/// Files that a student may well have meant as their work.
const UNUSABLE: [&str; 10] = ["7z", "rar", "tar", "gz", "tgz", "pdf", "doc", "docx", "rtf", "rlib"];

/// All that is to be marked.
pub struct Pile {
    pub(super) submissions: Vec<Submission>,
    /// The files that were taken for nobody's work.
    pub passed_over: Vec<String>,
    /// Holds what has been unpacked.
    scratch: TempDir,
    unpacked: usize,
    kind: Kind,
}

pub struct Submission {
    pub name: String,
    pub work: Work,
}

pub enum Work {
    /// A crate's root file, in the folder that has its modules.
    Source {
        root: PathBuf,
        edition: &'static str,
        is_alone: bool,
    },
    Library(PathBuf),
    LabFile(PathBuf),
    /// Why it cannot be marked.
    Unusable(String),
}

/// Whether a file or folder is something that tools leave beside the work.
pub fn is_clutter(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with('.')
        || ["target", "forcelab-sdk", "__MACOSX", "Thumbs.db", "desktop.ini", "assignment.ron", "README.md"]
            .contains(&&*name)
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A folder's name, or a file's without its extension. Every starter has a `lib.rs` or a
/// `scene.ron`, so for those it is their folder's.
fn name_of(path: &Path) -> String {
    let whole = path.canonicalize().unwrap_or(path.into());
    let is_mute = |path: &&Path| ["lib.rs", "src", "scene.ron"].iter().any(|name| path.ends_with(name));
    let path = whole.ancestors().find(|path| !is_mute(path)).unwrap_or(&whole);
    if path.is_dir() { path.file_name() } else { path.file_stem() }
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let entries =
        folder.read_dir().into_iter().flatten().flatten().filter(|entry| !is_clutter(&entry.file_name()));
    Vec::from_iter(BTreeSet::from_iter(entries.map(|entry| entry.path())))
}

/// Whether a folder holds several folders or ZIPs, and is no crate.
fn holds_a_class(folder: &Path) -> bool {
    let packages = children(folder).into_iter().filter(|path| path.is_dir() || extension(path) == "zip");
    packages.count() > 1 && !["Cargo.toml", "src", "lib.rs"].iter().any(|name| folder.join(name).exists())
}

impl Pile {
    /// With `is_one_students`, no path is taken for a class.
    pub fn gather(paths: &[PathBuf], kind: Kind, is_one_students: bool) -> Result<Pile, Failure> {
        let scratch = TempDir::new()
            .map_err(|error| Failure::Run(format!("cannot make a temporary folder: {error}")))?;
        let mut pile = Pile { submissions: Vec::new(), passed_over: Vec::new(), scratch, unpacked: 0, kind };
        for path in paths {
            if let Err(error) = path.metadata() {
                return Err(Failure::Input(format!(
                    "cannot read {}: {error}. Check the path.",
                    path.display()
                )));
            }
            let mut found = pile.find(path, usize::from(is_one_students));
            match &mut found[..] {
                [] => found.push(Submission { name: name_of(path), work: pile.nothing() }),
                // It was no class after all.
                [only] if paths.len() > 1 || path.is_file() => only.name = name_of(path),
                _ => {}
            }
            pile.submissions.append(&mut found);
        }
        let mut names = BTreeSet::new();
        for submission in &mut pile.submissions {
            let numbered = (2..).map(|number| format!("{} ({number})", submission.name));
            let free =
                [submission.name.clone()].into_iter().chain(numbered).find(|name| names.insert(name.clone()));
            submission.name = free.unwrap_or_default();
        }
        Ok(pile)
    }

    /// How many submissions there are.
    pub fn count(&self) -> usize {
        self.submissions.len()
    }

    fn nothing(&self) -> Work {
        let wanted = if self.kind == Kind::LabFile {
            "a lab file, ending in .ron"
        } else {
            "a crate with src/lib.rs, or that file alone"
        };
        Work::Unusable(format!("there is nothing to mark here. Hand in {wanted}, as it is or in a ZIP."))
    }

    /// The submissions in a file or folder. At depth 0 it may be a class.
    fn find(&mut self, path: &Path, depth: usize) -> Vec<Submission> {
        let wants_code = self.kind != Kind::LabFile;
        let work = match extension(path).as_str() {
            _ if depth > DEEPEST => return Vec::new(),
            _ if path.is_dir() => return self.find_in_folder(path, depth),
            "zip" => {
                self.unpacked += 1;
                let folder = self.scratch.path().join(self.unpacked.to_string()).join(name_of(path));
                match archive::unpack(path, &folder) {
                    Ok(()) => return self.find_in_folder(&folder, depth),
                    Err(why) => Work::Unusable(why),
                }
            }
            "rs" if wants_code => Work::Source { root: path.into(), edition: "2024", is_alone: true },
            "txt" if wants_code && name_of(path).ends_with(".rs") => {
                Work::Source { root: path.into(), edition: "2024", is_alone: true }
            }
            "so" | "dll" | "dylib" if wants_code => Work::Library(path.into()),
            "ron" if !wants_code => Work::LabFile(path.into()),
            other if UNUSABLE.contains(&other) && depth <= 1 => self.nothing(),
            _ => return Vec::new(),
        };
        vec![Submission { name: name_of(path), work }]
    }

    fn find_in_folder(&mut self, folder: &Path, depth: usize) -> Vec<Submission> {
        let (all, source) = (children(folder), folder.join("src/lib.rs"));
        if self.kind != Kind::LabFile && source.is_file() {
            let manifest =
                std::fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default().replace(' ', "");
            let edition = if manifest.contains("edition=\"2021\"") { "2021" } else { "2024" };
            return vec![Submission {
                name: name_of(folder),
                work: Work::Source { root: source, edition, is_alone: false },
            }];
        }
        // What lies beside a `lib.rs` is its own, unless this is a class and it does not say so.
        let root = std::fs::read(folder.join("lib.rs"))
            .ok()
            .filter(|_| self.kind != Kind::LabFile)
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let is_roots = |path: &PathBuf| {
            let is_module = |root: &String| root.contains(&format!("mod {};", name_of(path)));
            path.ends_with("lib.rs") || root.as_ref().is_some_and(|root| depth > 0 || is_module(root))
        };
        let own = |_| Submission {
            name: name_of(folder),
            work: Work::Source { root: folder.join("lib.rs"), edition: "2024", is_alone: false },
        };
        let mut found = Vec::from_iter(root.as_ref().map(own));

        for child in all.iter().filter(|path| !is_roots(path)) {
            // A class may come wrapped in a folder, as it does in most ZIPs.
            let is_wrapped = depth == 0 && all.len() == 1 && holds_a_class(child);
            let mut within = self.find(child, if is_wrapped { 0 } else { depth + 1 });
            let is_a_students = depth == 0 && (child.is_dir() || extension(child) == "zip");
            match &mut within[..] {
                [] if is_a_students => within.push(Submission { name: name_of(child), work: self.nothing() }),
                [] if depth == 0 => self.passed_over.push(child.display().to_string()),
                [only] => only.name = name_of(child),
                _ if all.len() == 1 => {}
                several => {
                    several.iter_mut().for_each(|one| one.name = format!("{}/{}", name_of(child), one.name))
                }
            }
            found.append(&mut within);
        }
        // One student's source counts before the library that was built from it, and that before a report.
        let rank = |submission: &Submission| match submission.work {
            Work::Source { .. } | Work::LabFile(_) => 0,
            Work::Library(_) => 1,
            Work::Unusable(_) => 2,
        };
        let best = found.iter().map(rank).min();
        found.retain(|submission| depth == 0 || Some(rank(submission)) == best);
        found
    }
}
