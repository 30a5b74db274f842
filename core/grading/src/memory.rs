//! A storage that needs no disk.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::io::Read;
use std::path::{Path, PathBuf};

use forcelab_labfile::decode;
use forcelab_session::LARGEST_FILE;

use crate::{Seekable, Storage};

/// Files in memory, such as those that are dropped on a web page. A path with no bytes is a folder. As on a
/// disk, a very long name is refused.
#[derive(Default)]
pub struct Memory(RefCell<BTreeMap<PathBuf, Option<Vec<u8>>>>);

impl Memory {
    /// Makes a storage that holds these files, each at its path.
    pub fn with<Name: AsRef<Path>>(files: impl IntoIterator<Item = (Name, Vec<u8>)>) -> Memory {
        let memory = Memory::default();
        for (path, bytes) in files {
            let mut all = memory.0.borrow_mut();
            all.extend(path.as_ref().ancestors().skip(1).map(|folder| (folder.into(), None)));
            all.insert(path.as_ref().into(), Some(bytes));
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
        matches!(self.0.borrow().get(path), Some(Some(_)))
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
        self.bytes(path).filter(|bytes| bytes.len() as u64 <= LARGEST_FILE).map(|bytes| decode(&bytes))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.0.borrow_mut().extend(path.ancestors().map(|folder| (folder.into(), None)));
        Ok(())
    }

    fn create_file(&self, path: &Path, contents: &mut dyn Read) -> io::Result<u64> {
        if path.file_name().unwrap_or_default().len() > 255 {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{HandedIn, Whose, Work};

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
