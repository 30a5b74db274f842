//! `forcelab replay`.

use forcelab_host::Launcher;
use forcelab_sim::Failure;
use forcelab_study::timeline::Recording;

use crate::arguments::Replay;
use crate::output::{print, warn_of};
use crate::{summary, window};

pub fn replay(launcher: &Launcher, arguments: &Replay) -> Result<(), Failure> {
    let recording = Recording::read(&arguments.file, launcher.megabytes)?;
    if !arguments.json {
        return window::replay(launcher, recording, &arguments.room);
    }
    let replay = recording.replay(launcher)?;
    warn_of(replay.doubt.as_slice());
    let mut summary = summary::json(&recording.description, &replay.last);
    summary["stored"] = replay.doubt.is_some().into();
    print(&summary.to_string())
}
