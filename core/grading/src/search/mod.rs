//! Finds the submissions among what has been handed in.
//!
//! A folder or ZIP that is given may hold a class. Within it, each file or folder is one student's,
//! and gives its name to the submission, however deep that lies. A student whose work cannot be
//! used still gets a row, with the reason. In a learning platform's download, the names tell whose
//! each file is.

mod layout;
mod senders;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use forcelab_labfile::{Document, Kind};
use forcelab_sim::Failure;
use forcelab_wording::{Problem, problem};

use self::layout::{
    children, crate_in, extension, has_plugin, holds_a_class, is_package, is_renamed, may_be_code, name_of,
};
use crate::archive::Tally;
use crate::download::Sender;
use crate::storage::numbered_names;
use crate::submission::by_sender;
use crate::{Rejection, SCRIPT, Storage, Submission, Work, archive};

/// Folders and ZIPs may lie this deep in each other.
const DEEPEST: usize = 12;

/// Files that a student may well have meant as their work.
const ARCHIVES: [&str; 5] = ["7z", "rar", "tar", "gz", "tgz"];
const DOCUMENTS: [&str; 6] = ["pdf", "doc", "docx", "rtf", "rlib", "ipynb"];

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

/// What kind of work is searched for.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// A plugin's source or library.
    Code,
    /// A scene.
    LabFile,
    /// The answers to a lesson.
    HandIn,
}

impl From<Kind> for Wanted {
    fn from(kind: Kind) -> Wanted {
        if kind == Kind::LabFile { Wanted::LabFile } else { Wanted::Code }
    }
}

/// All that is to be marked.
pub struct HandedIn<'a> {
    /// Every piece of work.
    pub submissions: Vec<Submission>,
    /// A warning for each file that was passed over.
    pub warnings: Vec<Problem>,
    /// The files that were taken for work, which no result may replace.
    pub files: Vec<PathBuf>,
    storage: &'a dyn Storage,
    /// How many folders have been made in the storage's scratch folder.
    unpacked: usize,
    /// How much has been unpacked for the student whose work is being searched.
    tally: Tally,
    /// The path that is being searched, as it was given.
    given: PathBuf,
    kind: Wanted,
    /// Whether what is being searched is known to be one student's.
    is_one_students: bool,
}

impl<'a> HandedIn<'a> {
    /// Searches the paths for work of this kind.
    pub fn gather(
        storage: &'a dyn Storage,
        paths: &[PathBuf],
        kind: impl Into<Wanted>,
        whose: Whose,
    ) -> Result<HandedIn<'a>, Failure> {
        let is_one_students = whose == Whose::OneStudent;
        let mut handed_in = HandedIn {
            submissions: Vec::new(),
            warnings: Vec::new(),
            files: Vec::new(),
            storage,
            unpacked: 0,
            tally: Tally::default(),
            given: PathBuf::new(),
            kind: kind.into(),
            is_one_students,
        };
        for path in paths {
            storage.resolve(path).map_err(|error| problem!(cannot_read, path, error))?;
        }
        let mut others = paths.to_vec();
        handed_in.submissions = handed_in.take_download(&mut others, 0);
        for path in &others {
            (handed_in.tally, handed_in.given) = (Tally::default(), path.clone());
            let mut found = handed_in.find(path, usize::from(is_one_students));
            // One piece of work among reports and pictures, in a ZIP or among other paths, is no class.
            let is_class =
                has_senders(&found) || (whose == Whose::WholeClass && paths.len() == 1 && found.len() > 1);
            let may_be_one = (paths.len() > 1 || storage.is_file(path)) && !is_class;
            if may_be_one && found.iter().filter(|submission| submission.is_usable()).count() == 1 {
                for other in found.extract_if(.., |submission| !submission.is_usable()) {
                    handed_in.pass_over(&path.join(other.name));
                }
            }
            match &mut found[..] {
                [] => found.push(Submission::new(name_of(storage, path), handed_in.nothing())),
                [only] if may_be_one => only.name = name_of(storage, path),
                _ => {}
            }
            handed_in.submissions.append(&mut found);
        }
        handed_in.make_names_differ();
        handed_in.warnings.sort_by_cached_key(Problem::to_string);
        handed_in.warnings.dedup();
        Ok(handed_in)
    }

    /// Passes over an unusable file, such as a report, that has the name of some usable work. Other
    /// submissions that share a name are numbered.
    fn make_names_differ(&mut self) {
        let (sent, others) =
            std::mem::take(&mut self.submissions).into_iter().partition(|one| one.sender.is_some());
        self.submissions = others;
        let usable = self.submissions.iter().filter(|submission| submission.is_usable());
        let usable: BTreeSet<_> = usable.map(|submission| submission.name.clone()).collect();
        let is_beside_work = |other: &mut Submission| !other.is_usable() && usable.contains(&other.name);
        for Submission { name, .. } in self.submissions.extract_if(.., is_beside_work) {
            self.warnings.push(problem!(same_name_passed_over, name));
        }
        let mut names = BTreeSet::new();
        for submission in &mut self.submissions {
            let free = numbered_names(&submission.name).find(|name| names.insert(name.clone()));
            submission.name = free.unwrap_or_default();
        }
        self.submissions.splice(..0, by_sender(sent));
    }

    fn pass_over(&mut self, path: &Path) {
        self.warnings.push(problem!(not_a_submission, path = self.shown(path)));
    }

    /// What has been unpacked is named by its place in its ZIP.
    fn shown(&self, path: &Path) -> PathBuf {
        let unpacked = path.strip_prefix(self.storage.scratch());
        unpacked.map_or(path.into(), |within| within.iter().skip(1).collect())
    }

    /// Each student's name, with what a learning platform says of them.
    pub fn students(&self) -> Vec<(&str, Option<&Sender>)> {
        let all = self.submissions.iter().map(|one| (one.student_name(), one.sender.as_ref()));
        let mut students: Vec<_> = all.collect();
        students.dedup();
        students
    }

    /// The text of one of the files that have been found.
    pub(crate) fn text_of(&self, path: &Path) -> Option<String> {
        self.storage.text(path)
    }

    /// A new place in the scratch folder.
    fn spare_folder(&mut self, name: &str) -> PathBuf {
        self.unpacked += 1;
        self.storage.scratch().join(self.unpacked.to_string()).join(name)
    }

    /// Starts the tally of the next student, whose work lies at or in `path`. Students who come out of one
    /// ZIP also share a bound.
    fn start_tally(&mut self, path: &Path) {
        let is_zipped = path.starts_with(self.storage.scratch());
        self.tally = if is_zipped { self.tally.next() } else { Tally::default() };
    }

    fn nothing(&self) -> Work {
        Work::Unusable(match self.kind {
            Wanted::LabFile => problem!(no_lab_file_found),
            Wanted::HandIn => problem!(not_a_hand_in),
            Wanted::Code => problem!(no_crate_found),
        })
    }

    /// The submissions in a file or folder. At depth 0 it may be a class.
    fn find(&mut self, path: &Path, depth: usize) -> Vec<Submission> {
        let (storage, wants_code) = (self.storage, self.kind == Wanted::Code);
        let wants_scene = self.kind == Wanted::LabFile;
        // A teacher's links to folders are followed. Those within a student's work could lead in circles.
        let is_teachers = path.ancestors().take(2).any(|path| path == self.given);
        let work = match extension(path).as_str() {
            _ if depth > DEEPEST || (storage.is_folder(path) && storage.is_link(path) && !is_teachers) => {
                return Vec::new();
            }
            _ if storage.is_folder(path) => return self.find_in_folder(path, depth),
            "zip" => {
                self.files.push(path.into());
                let folder = self.spare_folder(&name_of(storage, path));
                match archive::unpack(storage, path, &folder, &mut self.tally) {
                    Ok(()) => return self.find_in_folder(&folder, depth),
                    Err(why) => {
                        storage.remove_folder(&folder);
                        match why {
                            Rejection::Work(why) => Work::Unusable(why),
                            Rejection::Grader(why) => Work::Unread(why),
                        }
                    }
                }
            }
            "rs" if wants_code => Work::lone_source(path),
            "txt"
                if wants_code
                    && is_renamed(storage, path, ".rs", |text| text.contains("use forcelab_sdk")) =>
            {
                Work::lone_source(path)
            }
            // A script that only draws a plot is no piece of work.
            "py" if wants_code
                && (path.ends_with(SCRIPT) || storage.text(path).is_some_and(|it| has_plugin(&it))) =>
            {
                Work::Python(path.into())
            }
            "txt" if wants_code && is_renamed(storage, path, ".py", has_plugin) => Work::Python(path.into()),
            "txt"
                if wants_scene
                    && is_renamed(storage, path, ".ron", |text| Document::read("", text).is_ok()) =>
            {
                Work::LabFile(path.into())
            }
            "so" | "dll" | "dylib" if wants_code => Work::Library(path.into()),
            "ron" if wants_scene => Work::LabFile(path.into()),
            "html" | "htm" | "txt" if self.kind == Wanted::HandIn => Work::HandIn(path.into()),
            other if ARCHIVES.contains(&other) => Work::Unusable(problem!(archive_is_unknown, other)),
            other if DOCUMENTS.contains(&other) && depth <= 1 => self.nothing(),
            _ => return Vec::new(),
        };
        self.files.push(path.into());
        vec![Submission::new(name_of(storage, path), work)]
    }

    fn find_in_folder(&mut self, folder: &Path, depth: usize) -> Vec<Submission> {
        let storage = self.storage;
        let (own, mut others) = if self.kind != Wanted::Code {
            (None, children(storage, folder))
        } else {
            crate_in(storage, folder)
        };
        if let Some(Work::Source { root, .. }) = &own {
            self.files.push(root.clone());
        }
        let mut sent = if own.is_none() { self.take_download(&mut others, depth) } else { Vec::new() };
        let mut found = Vec::from_iter(own.map(|work| Submission::new(name_of(storage, folder), work)));
        let is_crate = storage.is_file(&folder.join("src/lib.rs")) && !found.is_empty();
        let is_only_package = others.iter().filter(|path| is_package(storage, path)).count() == 1;
        for child in &others {
            // In a crate, only a class that one student has spilt theirs into is worth searching.
            if is_crate && !(depth == 0 && (storage.is_folder(child) || may_be_code(child))) {
                if may_be_code(child) {
                    self.warnings.push(problem!(beside_crate, path = self.shown(child)));
                }
                continue;
            }
            if depth == 0 {
                self.start_tally(folder);
            }
            let mut within = self.find(child, depth + 1);
            if has_senders(&within) {
                sent.append(&mut within);
                continue;
            }
            let is_class =
                depth == 0 && holds_a_class(storage, child) && (within.len() > 1 || is_only_package);
            if is_class {
                within = self.find(child, 0);
            }
            let name = name_of(storage, child);
            match &mut within[..] {
                [] if depth == 0 && is_package(storage, child) => {
                    within.push(Submission::new(name, self.nothing()))
                }
                [] if depth == 0 => self.pass_over(child),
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
