//! `forcelab replay`.

use forcelab_host::read_recording;
use forcelab_session::Launcher;
use forcelab_sim::Failure;
use pollster::FutureExt;

use crate::arguments::Replay;
use crate::output::{print, warn_of};
use crate::{summary, window};

pub fn replay(launcher: &Launcher, arguments: &Replay) -> Result<(), Failure> {
    let recording = read_recording(&arguments.file, launcher.megabytes)?;
    if !arguments.json {
        return window::replay(launcher, recording, &arguments.room);
    }
    let replay = recording.replay(launcher).block_on()?;
    warn_of(replay.doubt.as_slice());
    let mut summary = summary::json(&recording.description, &replay.last);
    summary["stored"] = replay.doubt.is_some().into();
    print(&summary.to_string())
}
