//! Opening and saving files. Each takes a while, because it waits for the browser or for a worker.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use forcelab_labfile::{Assignment, decode};
use forcelab_presenter::classroom::Picture;
use forcelab_presenter::coding::Coding;
use forcelab_presenter::playback::{Playback, Setup};
use forcelab_presenter::screen::{Screen, is_hand_in, is_lab_file};
use forcelab_presenter::sharing::{offline_file, open_hand_in};
use forcelab_session::python::is_python;
use forcelab_session::{LARGEST_FILE, LabSource, Launcher, Task};
use forcelab_sim::Failure;
use forcelab_study::measured::Book;
use forcelab_study::timeline::{MemoryLimit, Recording};
use forcelab_wording::{Problem, problem};
use wasm_bindgen::{JsCast, JsValue};

use crate::bridge;
use crate::bridge::{File, cause_of, megabytes_in_use};
use crate::storage::LocalStorage;

/// A recording may take this many MB of the page's memory.
const RECORDING_MEGABYTES: u64 = 1000;

/// What has come of an errand.
pub enum Outcome {
    /// The user has chosen these files, which may be none.
    Chosen(Vec<File>),
    /// A lab or a recording, which is known to start.
    Opened(Box<Playback>),
    /// A teacher's assignment.
    Assignment(Box<Coding>),
    /// The text of a file of Python.
    Python(String),
    Readings(Book),
    /// A class's hand-ins, each with its name.
    HandIns(Vec<(String, Vec<u8>)>),
    /// The pictures for a pupil's hand-in.
    Pictures(Vec<Picture>),
    /// A file of this name has been handed to the browser.
    Saved(String),
}

pub type Errand = Task<Result<Outcome, Failure>>;

/// Lets the user choose a file, or `several`.
pub fn choose(several: bool) -> Errand {
    Task::new(async move { Ok(Outcome::Chosen(files_in(&bridge::choose_files(several).await))) })
}

pub fn files_in(array: &JsValue) -> Vec<File> {
    js_sys::Array::from(array).iter().map(JsCast::unchecked_into).collect()
}

/// Opens the files that the user has chosen or dropped. Measured data and a class's hand-ins need a `screen`.
pub fn open(launcher: &Launcher, files: Vec<File>, screen: Option<&Screen>) -> Errand {
    let names: Vec<_> = files.iter().map(|file| PathBuf::from(file.name())).collect();
    let size = files.iter().map(File::size).sum::<f64>() as u64;
    let room = screen.filter(|screen| screen.marks(&names)).map(|screen| screen.marking.check_room(size));
    let (launcher, has_lab) = (launcher.clone(), screen.is_some());
    Task::new(async move {
        match (room.transpose()?, &files[..]) {
            (Some(()), _) => {
                let mut all = Vec::new();
                for file in &files {
                    // A file that cannot be read is named in the summary, as an empty one is.
                    all.push((file.name(), bytes_of(file).await.unwrap_or_default()));
                }
                Ok(Outcome::HandIns(all))
            }
            (None, [file]) => read(&launcher, file, has_lab).await,
            (None, _) => Err(problem!(several_files).into()),
        }
    })
}

async fn bytes_of(file: &File) -> Result<Vec<u8>, Problem> {
    let bytes = bridge::read_file(file).await;
    Ok(bytes.map_err(|error| problem!(cannot_load, name = file.name(), cause = cause_of(&error)))?.to_vec())
}

async fn read(launcher: &Launcher, file: &File, has_lab: bool) -> Result<Outcome, Failure> {
    let name = file.name();
    if file.size() > LARGEST_FILE as f64 {
        return Err(problem!(file_too_large, most = LARGEST_FILE >> 20, path = name).into());
    }
    let (bytes, path) = (bytes_of(file).await?, Path::new(&name));
    if Recording::starts(&bytes[..]) {
        let limit = MemoryLimit { megabytes: RECORDING_MEGABYTES, in_use: megabytes_in_use };
        let recording = Recording::read(path, Cursor::new(bytes), limit)?;
        Ok(Outcome::Opened(Box::new(Playback::of_recording(launcher, recording).await)))
    } else if is_hand_in(path) {
        Ok(Outcome::Opened(Box::new(open_hand_in(launcher, &decode(&bytes))?)))
    } else if is_python(path) {
        Ok(Outcome::Python(decode(&bytes)))
    } else if is_lab_file(path, || None) && Assignment::is_meant_by(&decode(&bytes)) {
        Ok(Outcome::Assignment(Box::new(Coding::of_file(&name, &decode(&bytes), Rc::new(LocalStorage))?)))
    } else if is_lab_file(path, || Some(decode(&bytes))) {
        let setup = Setup::of(LabSource::File { name, folder: PathBuf::new(), text: decode(&bytes) });
        launcher.try_out(&setup.launch).await?;
        Ok(Outcome::Opened(Box::new(Playback::new(launcher, setup))))
    } else if has_lab {
        Book::read(name, bytes, launcher).await.map(Outcome::Readings)
    } else {
        Err(problem!(not_a_lab_file, path).into())
    }
}

/// Hands a file to the browser, once its contents are ready.
pub fn save(name: String, contents: impl Future<Output = Result<Vec<u8>, Failure>> + 'static) -> Errand {
    Task::new(async move {
        bridge::download(&name, contents.await?);
        Ok(Outcome::Saved(name))
    })
}

/// The contents of one of the site's own files.
pub async fn site_file(name: &str) -> Result<Vec<u8>, Problem> {
    let bytes =
        bridge::read_site(name).await.map_err(|error| problem!(cannot_load, name, cause = cause_of(&error)));
    Ok(bytes?.to_vec())
}

/// The one file that opens a link offline.
pub async fn offline_page(link: String) -> Result<Vec<u8>, Failure> {
    Ok(offline_file(&link, site_file).await?.into_bytes())
}
