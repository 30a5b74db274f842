//! Finds the submissions among what has been handed in.
//!
//! A folder or ZIP that is given may hold a class. Within it, each file or folder is one student's,
//! and gives its name to the submission, however deep that lies. A student whose work cannot be
//! used still gets a row, with the reason. In a learning platform's download, the names tell whose
//! each file is.

mod senders;

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use forcelab_host::{Rejection, read_text};
use forcelab_labfile::{Document, Kind};
use forcelab_sim::Failure;
use tempfile::TempDir;

use self::senders::by_sender;
use super::archive::{self, Tally};
use super::download::Sender;
use super::feedback;

/// Folders and ZIPs may lie this deep in each other.
const DEEPEST: usize = 12;

/// Files that a student may well have meant as their work.
const ARCHIVES: [&str; 5] = ["7z", "rar", "tar", "gz", "tgz"];
const DOCUMENTS: [&str; 5] = ["pdf", "doc", "docx", "rtf", "rlib"];

const NO_SUBMISSION: &str = "is not a submission";

/// What is known of the paths that are to be marked.
#[derive(Clone, Copy, PartialEq)]
pub enum Whose {
    /// None of them holds a class.
    OneStudent,
    /// Between them they hold a class.
    WholeClass,
    /// Their contents must tell.
    Unknown,
}

/// All that is to be marked.
pub struct Pile {
    pub(super) submissions: Vec<Submission>,
    /// A sentence for each file that was passed over.
    pub warnings: BTreeSet<String>,
    /// The files that were taken for work, which no result may replace.
    pub files: Vec<PathBuf>,
    /// Holds what has been unpacked.
    scratch: TempDir,
    /// How many folders are in that.
    unpacked: usize,
    /// Of the student whose work is being searched.
    tally: Tally,
    /// The path that is being searched, as it was given.
    given: PathBuf,
    kind: Kind,
    /// Whether what is being searched is known to be one student's.
    is_one_students: bool,
}

pub struct Submission {
    /// After its file or folder.
    pub name: String,
    /// Who handed it in, if it came from a learning platform. One student's pieces are next to each other.
    pub sender: Option<Sender>,
    pub work: Work,
}

impl Submission {
    fn new(name: String, work: Work) -> Submission {
        Submission { name, sender: None, work }
    }

    /// One student's source counts before the library that was built from it, and that before a report.
    fn rank(&self) -> u8 {
        match self.work {
            Work::Source { .. } | Work::LabFile(_) | Work::Unread(_) => 0,
            Work::Library(_) => 1,
            Work::Unusable(_) => 2,
        }
    }

    fn is_usable(&self) -> bool {
        !matches!(self.work, Work::Unusable(_))
    }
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
    /// Why the grader could not look at it, through no fault of the student's.
    Unread(String),
}

impl Work {
    /// A source file that has no modules.
    pub fn lone_source(path: &Path) -> Work {
        Work::Source { root: path.into(), edition: "2024", is_alone: true }
    }
}

/// Whether a file or folder is something that tools leave beside the work.
pub fn is_clutter(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with('.')
        || ["target", "forcelab-sdk", "__MACOSX", "Thumbs.db", "desktop.ini", "README.md"].contains(&&*name)
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A folder's name, or a file's without its extension. Every starter has a `lib.rs` or a
/// `scene.ron`, so for those it is their folder's.
fn name_of(path: &Path) -> String {
    let whole = path.canonicalize().unwrap_or(path.into());
    let is_mute = |path: &&Path| {
        ["lib.rs", "lib.rs.txt", "src", "scene.ron", "scene.ron.txt"].iter().any(|name| path.ends_with(name))
    };
    let path = whole.ancestors().find(|path| !is_mute(path)).unwrap_or(&whole);
    if path.is_dir() { path.file_name() } else { path.file_stem() }
        .unwrap_or_default()
        .to_string_lossy()
        .trim_end_matches(".tar")
        .trim_end_matches(".ron")
        .trim_end_matches(".rs")
        .to_string()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let entries =
        folder.read_dir().into_iter().flatten().flatten().filter(|entry| !is_clutter(&entry.file_name()));
    let paths =
        entries.map(|entry| entry.path()).filter(|path| !feedback::fills(path) && !is_assignment(path));
    Vec::from_iter(BTreeSet::from_iter(paths))
}

/// Whether it is the copy of the assignment that comes with a starter, and not work that has taken its name.
fn is_assignment(path: &Path) -> bool {
    let is_work = |text: String| Document::read("", &text).is_ok();
    path.ends_with("assignment.ron") && !read_text(path).is_ok_and(is_work)
}

fn is_package(path: &Path) -> bool {
    path.is_dir() || extension(path) == "zip"
}

fn may_be_code(path: &Path) -> bool {
    ["rs", "zip"].contains(&extension(path).as_str()) && !path.ends_with("build.rs")
}

/// Whether a folder holds several folders or ZIPs, and is no crate.
fn holds_a_class(folder: &Path) -> bool {
    let packages = children(folder).into_iter().filter(|path| is_package(path));
    packages.count() > 1 && !["Cargo.toml", "src", "lib.rs"].iter().any(|name| folder.join(name).exists())
}

impl Pile {
    /// Searches the paths for work of this kind.
    pub fn gather(paths: &[PathBuf], kind: Kind, whose: Whose) -> Result<Pile, Failure> {
        let is_one_students = whose == Whose::OneStudent;
        let scratch = TempDir::new()
            .map_err(|error| Failure::Run(format!("cannot make a temporary folder: {error}")))?;
        let mut pile = Pile {
            submissions: Vec::new(),
            warnings: BTreeSet::new(),
            files: Vec::new(),
            scratch,
            unpacked: 0,
            tally: Tally::default(),
            given: PathBuf::new(),
            kind,
            is_one_students,
        };
        for path in paths {
            if let Err(error) = path.metadata() {
                return Err(Failure::Input(format!(
                    "cannot read {}: {error}. Check the path.",
                    path.display()
                )));
            }
        }
        let mut others = paths.to_vec();
        pile.submissions = pile.take_download(&mut others, 0);
        for path in &others {
            (pile.tally, pile.given) = (Tally::default(), path.clone());
            let mut found = pile.find(path, usize::from(is_one_students));
            // One piece of work among reports and pictures, in a ZIP or among other paths, is no class.
            let is_class =
                has_senders(&found) || (whose == Whose::WholeClass && paths.len() == 1 && found.len() > 1);
            let may_be_one = (paths.len() > 1 || path.is_file()) && !is_class;
            if may_be_one && found.iter().filter(|submission| submission.is_usable()).count() == 1 {
                for other in found.extract_if(.., |submission| !submission.is_usable()) {
                    pile.pass_over(&path.join(other.name), NO_SUBMISSION);
                }
            }
            match &mut found[..] {
                [] => found.push(Submission::new(name_of(path), pile.nothing())),
                [only] if may_be_one => only.name = name_of(path),
                _ => {}
            }
            pile.submissions.append(&mut found);
        }
        pile.make_names_differ();
        Ok(pile)
    }

    /// Work keeps its name before a report of the same name, and other namesakes are numbered.
    fn make_names_differ(&mut self) {
        let (sent, others) =
            std::mem::take(&mut self.submissions).into_iter().partition(|one| one.sender.is_some());
        self.submissions = others;
        let usable = self.submissions.iter().filter(|submission| submission.is_usable());
        let usable: BTreeSet<_> = usable.map(|submission| submission.name.clone()).collect();
        let is_beside_work = |other: &mut Submission| !other.is_usable() && usable.contains(&other.name);
        for Submission { name, .. } in self.submissions.extract_if(.., is_beside_work) {
            self.warnings.insert(format!(
                "{name} was marked, and something of the same name that cannot be was passed over."
            ));
        }
        let mut names = BTreeSet::new();
        for submission in &mut self.submissions {
            let numbered = (2..).map(|number| format!("{} ({number})", submission.name));
            let free =
                [submission.name.clone()].into_iter().chain(numbered).find(|name| names.insert(name.clone()));
            submission.name = free.unwrap_or_default();
        }
        self.submissions.splice(..0, by_sender(sent));
    }

    /// What has been unpacked is named by its place in its ZIP.
    fn pass_over(&mut self, path: &Path, why: &str) {
        let unpacked = path.strip_prefix(self.scratch.path());
        let shown = unpacked.map_or(path.into(), |within| within.iter().skip(1).collect::<PathBuf>());
        self.warnings.insert(format!("{} {why}, and was passed over.", shown.display()));
    }

    /// How many submissions there are.
    pub fn count(&self) -> usize {
        self.submissions.len()
    }

    /// Each student's name, with what a learning platform says of them.
    pub fn students(&self) -> Vec<(&str, Option<&Sender>)> {
        let all = self
            .submissions
            .iter()
            .map(|one| (one.sender.as_ref().map_or(&*one.name, |sender| &*sender.name), one.sender.as_ref()));
        let mut students: Vec<_> = all.collect();
        students.dedup();
        students
    }

    pub(super) fn has_source(&self) -> bool {
        self.submissions.iter().any(|submission| matches!(submission.work, Work::Source { .. }))
    }

    /// A new place in the scratch folder.
    fn spare_folder(&mut self, name: &str) -> PathBuf {
        self.unpacked += 1;
        self.scratch.path().join(self.unpacked.to_string()).join(name)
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
        // A teacher's links to folders are followed. Those within a student's work could lead in circles.
        let is_teachers = path.ancestors().take(2).any(|path| path == self.given);
        let work = match extension(path).as_str() {
            _ if depth > DEEPEST || (path.is_dir() && path.is_symlink() && !is_teachers) => {
                return Vec::new();
            }
            _ if path.is_dir() => return self.find_in_folder(path, depth),
            "zip" => {
                self.files.push(path.into());
                let folder = self.spare_folder(&name_of(path));
                match archive::unpack(path, &folder, &mut self.tally) {
                    Ok(()) => return self.find_in_folder(&folder, depth),
                    Err(why) => {
                        // What is left, if this fails, goes with the scratch folder.
                        let _ = std::fs::remove_dir_all(folder);
                        match why {
                            Rejection::Work(why) => Work::Unusable(why),
                            Rejection::Grader(why) => Work::Unread(why),
                        }
                    }
                }
            }
            "rs" if wants_code => Work::lone_source(path),
            "txt" if wants_code && is_renamed(path, ".rs", |text| text.contains("use forcelab_sdk")) => {
                Work::lone_source(path)
            }
            "txt" if !wants_code && is_renamed(path, ".ron", |text| Document::read("", text).is_ok()) => {
                Work::LabFile(path.into())
            }
            "so" | "dll" | "dylib" if wants_code => Work::Library(path.into()),
            "ron" if !wants_code => Work::LabFile(path.into()),
            other if ARCHIVES.contains(&other) => {
                Work::Unusable(format!("a .{other} archive cannot be opened. Unpack it, or hand in a ZIP."))
            }
            other if DOCUMENTS.contains(&other) && depth <= 1 => self.nothing(),
            _ => return Vec::new(),
        };
        self.files.push(path.into());
        vec![Submission::new(name_of(path), work)]
    }

    fn find_in_folder(&mut self, folder: &Path, depth: usize) -> Vec<Submission> {
        let (own, mut others) =
            if self.kind == Kind::LabFile { (None, children(folder)) } else { crate_in(folder) };
        if let Some(Work::Source { root, .. }) = &own {
            self.files.push(root.clone());
        }
        let mut sent = if own.is_none() { self.take_download(&mut others, depth) } else { Vec::new() };
        let mut found = Vec::from_iter(own.map(|work| Submission::new(name_of(folder), work)));
        let is_crate = folder.join("src/lib.rs").is_file() && !found.is_empty();
        let is_only_package = others.iter().filter(|path| is_package(path)).count() == 1;
        for child in &others {
            // In a crate, only a class that one student has spilt theirs into is worth searching.
            if is_crate && !(depth == 0 && (child.is_dir() || may_be_code(child))) {
                if may_be_code(child) {
                    self.pass_over(child, "lies beside the crate that was marked");
                }
                continue;
            }
            if depth == 0 {
                let is_zipped = folder.starts_with(self.scratch.path());
                self.tally = if is_zipped { self.tally.next() } else { Tally::default() };
            }
            let mut within = self.find(child, depth + 1);
            if has_senders(&within) {
                sent.append(&mut within);
                continue;
            }
            let is_class = depth == 0 && holds_a_class(child) && (within.len() > 1 || is_only_package);
            if is_class {
                within = self.find(child, 0);
            }
            let name = name_of(child);
            match &mut within[..] {
                [] if depth == 0 && is_package(child) => within.push(Submission::new(name, self.nothing())),
                [] if depth == 0 => self.pass_over(child, NO_SUBMISSION),
                [only] => only.name = name,
                // A class may come wrapped in a folder, as it does in most ZIPs.
                _ if is_only_package && (is_class || others.len() == 1) => {}
                several => several
                    .iter_mut()
                    .filter(|one| one.name != name)
                    .for_each(|one| one.name = format!("{name}/{}", one.name)),
            }
            found.append(&mut within);
        }
        let best = found.iter().map(Submission::rank).min();
        let is_class = depth == 0 && (!is_crate || found.iter().filter(|one| one.rank() == 0).count() > 1);
        found.retain(|submission| is_class || Some(submission.rank()) == best);
        found.append(&mut sent);
        found
    }
}

fn has_senders(found: &[Submission]) -> bool {
    found.iter().any(|submission| submission.sender.is_some())
}

/// Whether a `.txt` file is work that an editor or a platform has renamed, as in `scene.ron.txt`.
fn is_renamed(path: &Path, ending: &str, is_work: fn(&str) -> bool) -> bool {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    // Canvas numbers a file that is handed in again, as in `scene.ron-1.txt`.
    let has_ending = name.ends_with(ending) || name.contains(&format!("{ending}-"));
    has_ending || read_text(path).is_ok_and(|text| is_work(&text) && !feedback::is_feedback(&text))
}

/// The crate that a folder is, if it is one, and the things in it that are no part of that.
fn crate_in(folder: &Path) -> (Option<Work>, Vec<PathBuf>) {
    let read = |name: &str| read_text(&folder.join(name));
    let mut others = children(folder);
    let (root, edition) = if folder.join("src/lib.rs").is_file() {
        others
            .retain(|path| !["src", "tests", "examples", "benches"].iter().any(|part| path.ends_with(part)));
        let is_older =
            read("Cargo.toml").is_ok_and(|manifest| manifest.replace(' ', "").contains("edition=\"2021\""));
        ("src/lib.rs", if is_older { "2021" } else { "2024" })
    } else if let Ok(source) = read("lib.rs") {
        others
            .retain(|path| !path.ends_with("lib.rs") && !source.contains(&format!("mod {};", name_of(path))));
        ("lib.rs", "2024")
    } else {
        return (None, others);
    };
    (Some(Work::Source { root: folder.join(root), edition, is_alone: false }), others)
}
