//! The screens that the window can go to.

use std::path::Path;

use forcelab_host::{Watch, is_recording, read_lab, read_recording, read_text};
use forcelab_presenter::playback::{Playback, Setup};
use forcelab_presenter::screen::{EMPTY_SCENE, is_hand_in, is_lab_file};
use forcelab_presenter::sharing::open_hand_in;
use forcelab_session::{LabSource, Launch, Launcher};
use forcelab_sim::{Failure, Options};
use forcelab_study::timeline::Recording;
use forcelab_wording::{Problem, problem};
use pollster::FutureExt;

/// What the window shows.
pub enum Start {
    /// The gallery of labs.
    Gallery,
    /// The gallery, with the reason why a file could not be opened.
    Refusal(Problem),
    /// One lab.
    Lab(Setup),
    /// A recording, which plays at once.
    Recording(Box<Recording>),
    /// A lesson that a pupil goes on with.
    HandIn(Box<Playback>),
    /// A plugin that is being written.
    Watch(Watch),
}

impl Start {
    /// What a file opens as, if it is a lab file, a recording or a hand-in.
    pub fn of_file(launcher: &Launcher, path: &Path) -> Result<Start, Failure> {
        Ok(open(launcher, path)?.ok_or(problem!(not_a_lab_file, path))?)
    }

    /// A lab with its own settings.
    pub(crate) fn lab(lab: LabSource) -> Start {
        Start::Lab(Setup::of(lab))
    }

    pub(crate) fn empty_scene() -> Start {
        Start::lab(LabSource::Named(EMPTY_SCENE.into()))
    }
}

/// Opens a lab file, a recording or a hand-in. Any other file gives nothing, and may be measured data. A lab that
/// cannot start is refused here, so that the lab that is open is not given up for it.
pub fn open(launcher: &Launcher, path: &Path) -> Result<Option<Start>, Failure> {
    if is_recording(path) {
        return Ok(Some(Start::Recording(Box::new(read_recording(path, launcher.megabytes)?))));
    }
    if is_hand_in(path) {
        return Ok(Some(Start::HandIn(Box::new(open_hand_in(launcher, &read_text(path)?)?))));
    }
    if !is_lab_file(path, || read_text(path).ok()) {
        return Ok(None);
    }
    let launch = Launch { lab: read_lab(path)?, options: Options::default() };
    launcher.try_out(&launch).block_on()?;
    Ok(Some(Start::lab(launch.lab)))
}

/// Where the user wants to go from a lab.
pub enum Exit {
    To(Box<Start>),
    /// Out of the program.
    Close,
}

impl Exit {
    pub fn to(start: Start) -> Exit {
        Exit::To(Box::new(start))
    }
}
