//! Gathers each student's files from a learning platform's download.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use forcelab_wording::problem;

use super::layout::{extension, is_package};
use super::{HandedIn, Wanted};
use crate::download::{Item, Platform, are_canvas_files};
use crate::{Storage, Submission, Work};

/// Of one student's pieces of work, no more than this many are marked.
const MOST_PIECES: usize = 10;

impl HandedIn<'_> {
    /// Takes out those of the paths that a platform has named, and returns the work in them.
    pub(super) fn take_download(&mut self, paths: &mut Vec<PathBuf>, depth: usize) -> Vec<Submission> {
        if self.is_one_students {
            return Vec::new();
        }
        let (storage, has_canvas) = (self.storage, is_from_canvas(self.storage, paths, self.kind, depth));
        let mut students = BTreeMap::<_, Vec<_>>::new();
        paths.retain(|path| {
            let item = Item::of(path, storage.is_folder(path))
                .filter(|item| has_canvas || item.sender.platform != Platform::Canvas);
            let Some(item) = item else { return true };
            students
                .entry((item.sender.id.clone(), item.sender.name.clone()))
                .or_default()
                .push((path.clone(), item));
            false
        });
        self.is_one_students = true;
        let found = students.values().flat_map(|items| self.work_of_one(items)).collect();
        self.is_one_students = false;
        found
    }

    /// The pieces of one student's work, or one submission that says why there are none.
    fn work_of_one(&mut self, items: &[(PathBuf, Item)]) -> Vec<Submission> {
        let (storage, mut sender) = (self.storage, items[0].1.sender.clone());
        sender.is_late = items.iter().map(|(_, item)| item.sender.is_late).max().flatten();
        self.start_tally(&items[0].0);

        // Loose files go into one folder under their own names, so that a crate finds its modules.
        let (loose, mut found) = (self.spare_folder("work"), Vec::new());
        for (path, item) in items {
            self.files.push(path.clone());
            match &item.original {
                Some(_) if storage.is_folder(path) => found.extend(self.find_in_folder(path, 1)),
                Some(original) => {
                    let copy = storage.create_folder(&loose).and_then(|()| storage.open(path));
                    let copy = copy.and_then(|mut file| {
                        storage.create_file(&place_of(storage, original, item, &loose), &mut file)
                    });
                    let unread =
                        |error: std::io::Error| Work::Unread(problem!(cannot_copy_file, path, error));
                    found.extend(copy.err().map(|error| Submission::new(original.clone(), unread(error))));
                }
                None => {}
            }
        }
        found.extend(self.find_in_folder(&loose, 1));

        if found.is_empty() {
            let is_typed = items.iter().all(|(_, item)| item.original.is_none());
            let typed = Work::Unusable(problem!(only_text_entry));
            found.push(Submission::new(sender.name.clone(), if is_typed { typed } else { self.nothing() }));
        }
        for piece in &mut found {
            piece.sender = Some(sender.clone());
            if let Work::Source { root: path, .. }
            | Work::Python(path)
            | Work::Library(path)
            | Work::LabFile(path)
            | Work::HandIn(path) = &piece.work
            {
                piece.name = shown_name(path, &piece.name);
            }
        }
        if found.len() > MOST_PIECES && found.iter().all(Submission::is_usable) {
            self.warnings.push(problem!(
                too_many_pieces,
                name = sender.name,
                count = found.len(),
                most_pieces = MOST_PIECES
            ));
            found.truncate(MOST_PIECES);
        }
        found
    }
}

/// Moodle's names cannot be mistaken, but anyone may put two numbers into a file's name. So in a class's
/// folder, Canvas's names must be at least as many as the other pieces of work. In a deeper folder, which may
/// be a student's, every piece of work must have such a name.
fn is_from_canvas(storage: &dyn Storage, paths: &[PathBuf], kind: Wanted, depth: usize) -> bool {
    let endings: &[&str] = if kind == Wanted::HandIn { &["html", "htm"] } else { &["rs", "py", "ron"] };
    let items: Vec<_> = paths.iter().filter_map(|path| Item::of(path, storage.is_folder(path))).collect();
    let may_be_work =
        |path: &&PathBuf| is_package(storage, path) || endings.contains(&extension(path).as_str());
    let others = paths
        .iter()
        .filter(may_be_work)
        .filter(|path| Item::of(path, storage.is_folder(path)).is_none())
        .count();
    let has_work = paths.iter().filter(may_be_work).count() > others;
    are_canvas_files(&items) && if depth == 0 { items.len() >= others } else { others == 0 && has_work }
}

/// Where a loose file goes. Canvas numbers one that is handed in again, as in `lib-1.rs`, but a crate
/// knows its files by their first names.
fn place_of(storage: &dyn Storage, original: &str, item: &Item, folder: &Path) -> PathBuf {
    let is_count = |text: &str| text.chars().all(|sign| sign.is_ascii_digit()) || text.len() == 36;
    let numbered = original
        .strip_suffix(".rs")
        .and_then(|stem| stem.split_once('-'))
        .filter(|(_, count)| is_count(count));
    let names = numbered.map(|(stem, _)| format!("{stem}.rs")).into_iter().chain([original.into()]);
    let free = names
        .filter(|name| !name.starts_with('.'))
        .map(|name| folder.join(name))
        .find(|path| storage.resolve(path).is_err());
    free.unwrap_or_else(|| folder.join(format!("{}_{original}", item.file_id)))
}

/// What to call a piece of work beside the same student's others: its file, after its ZIP or folder if
/// that has another name.
fn shown_name(path: &Path, found_as: &str) -> String {
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let holder = found_as.rsplit('/').next().unwrap_or_default();
    let is_mute = file.starts_with(holder) || holder == "work" || Item::of(holder.as_ref(), false).is_some();
    if is_mute { file.into() } else { format!("{holder}/{file}") }
}
