//! Where the bytes of students' work are kept while it is searched.

use std::ffi::OsStr;
use std::io;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

/// Bytes that can be read in any order, as those of a ZIP must be.
pub trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

/// A tree of named bytes. On the desktop it is the disk, because a class's work may not fit in memory.
pub trait Storage {
    /// An empty folder into which ZIPs may be unpacked.
    fn scratch(&self) -> &Path;
    /// Whether there is a file at this path.
    fn is_file(&self, path: &Path) -> bool;
    /// Whether there is a folder at this path.
    fn is_folder(&self, path: &Path) -> bool;
    /// Whether the path is a link to another place.
    fn is_link(&self, path: &Path) -> bool;
    /// The whole path, with its links followed. The error says why there is nothing there.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;
    /// The paths of all that is in a folder, in any order.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
    /// The bytes of a file.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Seekable>>;
    /// The text of a file, unless it cannot be read or is too large.
    fn text(&self, path: &Path) -> Option<String>;
    /// Makes a folder, and any that it lies in.
    fn create_folder(&self, path: &Path) -> io::Result<()>;
    /// Makes a file in a folder that is there, and returns its length.
    fn create_file(&self, path: &Path, contents: &mut dyn Read) -> io::Result<u64>;
    /// Frees the room that an unpacked folder takes, if that can be done.
    fn remove_folder(&self, path: &Path);
}

/// Whether a file or folder is something that tools leave beside the work.
pub fn is_clutter(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with('.')
        || ["target", "forcelab-sdk", "__MACOSX", "Thumbs.db", "desktop.ini", "README.md"].contains(&&*name)
}

#[cfg(test)]
pub(crate) mod tests {
    use std::cell::RefCell;
    use std::collections::BTreeMap;

    use super::*;
    use crate::{HandedIn, Whose, Work};

    /// Files in memory. A folder has no bytes. As on a disk, no name may be very long.
    #[derive(Default)]
    pub struct Memory(RefCell<BTreeMap<PathBuf, Option<Vec<u8>>>>);

    impl Memory {
        pub fn with<const N: usize>(files: [(&str, Vec<u8>); N]) -> Memory {
            let memory = Memory::default();
            for (path, bytes) in files {
                memory.create_folder(Path::new(path).parent().unwrap()).unwrap();
                memory.create_file(path.as_ref(), &mut &bytes[..]).unwrap();
            }
            memory
        }

        fn bytes(&self, path: &Path) -> Option<Vec<u8>> {
            self.0.borrow().get(path)?.clone()
        }
    }

    impl Storage for Memory {
        fn scratch(&self) -> &Path {
            "scratch".as_ref()
        }

        fn is_file(&self, path: &Path) -> bool {
            self.bytes(path).is_some()
        }

        fn is_folder(&self, path: &Path) -> bool {
            self.0.borrow().get(path) == Some(&None)
        }

        fn is_link(&self, _: &Path) -> bool {
            false
        }

        fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
            self.0.borrow().get(path).map(|_| path.into()).ok_or(io::ErrorKind::NotFound.into())
        }

        fn list(&self, folder: &Path) -> Vec<PathBuf> {
            self.0.borrow().keys().filter(|path| path.parent() == Some(folder)).cloned().collect()
        }

        fn open(&self, path: &Path) -> io::Result<Box<dyn Seekable>> {
            Ok(Box::new(io::Cursor::new(self.bytes(path).ok_or(io::ErrorKind::NotFound)?)))
        }

        fn text(&self, path: &Path) -> Option<String> {
            String::from_utf8(self.bytes(path)?).ok()
        }

        fn create_folder(&self, path: &Path) -> io::Result<()> {
            self.0.borrow_mut().extend(path.ancestors().map(|folder| (folder.into(), None)));
            Ok(())
        }

        fn create_file(&self, path: &Path, contents: &mut dyn Read) -> io::Result<u64> {
            if path.file_name().unwrap().len() > 255 {
                return Err(io::ErrorKind::InvalidFilename.into());
            }
            let mut bytes = Vec::new();
            let length = io::copy(contents, &mut bytes)?;
            self.0.borrow_mut().insert(path.into(), Some(bytes));
            Ok(length)
        }

        fn remove_folder(&self, folder: &Path) {
            self.0.borrow_mut().retain(|path, _| !path.starts_with(folder));
        }
    }

    #[test]
    fn platforms_download_is_searched_with_no_disk() {
        let names = ["class/ada_LATE_7_70_scene.ron", "class/ada_7_71_report.pdf", "class/bo_8_text.html"];
        let storage = Memory::with(names.map(|name| (name, b"()".to_vec())));
        let found =
            HandedIn::gather(&storage, &["class".into()], forcelab_labfile::Kind::LabFile, Whose::Unknown)
                .unwrap();
        let students: Vec<_> =
            found.students().into_iter().map(|(name, sender)| (name, sender.unwrap().is_late)).collect();
        assert_eq!(students, [("ada", Some(true)), ("bo", Some(false))]);
        let [Work::LabFile(path), Work::Unusable(_)] = [0, 1].map(|index| &found.submissions[index].work)
        else {
            panic!()
        };
        assert_eq!(storage.text(path).unwrap(), "()");
    }
}
