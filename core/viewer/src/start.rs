//! The screens that the window can go to.

use forcelab_host::Watch;
use forcelab_presenter::playback::Setup;
use forcelab_presenter::screen::EMPTY_SCENE;
use forcelab_session::LabSource;
use forcelab_study::timeline::Recording;
use forcelab_wording::Problem;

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
    /// A plugin that is being written.
    Watch(Watch),
}

impl Start {
    /// A lab with its own settings.
    pub(crate) fn lab(lab: LabSource) -> Start {
        Start::Lab(Setup::of(lab))
    }

    pub(crate) fn empty_scene() -> Start {
        Start::lab(LabSource::Named(EMPTY_SCENE.into()))
    }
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
