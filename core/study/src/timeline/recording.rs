//! A run in a file: the lab, the commands, and sampled frames.
//!
//! The file is one line of text that gives its format, and then gzip. Inside are CBOR values with
//! named fields, so that a later version can still read the frames: a header, and then each frame. A
//! frame has its fixed bodies only if its `layout_revision` is new.

use std::io::{BufRead, Read, Seek, Write};
use std::path::Path;

use forcelab_labfile::edit::Source;
use forcelab_session::{Ending, LabSource, Launch, Launcher, Listing, Progress};
use forcelab_sim::{Action, Command, Description, Failure, Frame, Occurrence, Options, SolverChoice};
use forcelab_wording::{Problem, message, problem};
use serde::{Deserialize, Serialize};

use super::gzip::unzip;
use super::{Journal, MemoryLimit, Reel};

const MAGIC: &str = "Forcelab recording, format ";

/// The newest format. A recording has the lowest format that holds its lab file.
const FORMAT: u32 = forcelab_labfile::FORMAT;

/// A run that can be played again.
pub struct Recording {
    /// The lab as it was at the end of the run.
    pub description: Description,
    /// How to work it out again.
    pub journal: Journal,
    /// The run's stored frames.
    pub reel: Reel,
    /// The time to which it was run. An event may have stopped it sooner.
    pub until: f64,
    /// Forcelab and each plugin that the run used, as in [`Listing::builds`].
    builds: Vec<(String, u64)>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    builds: Vec<(String, u64)>,
    name: String,
    /// The lab file's text.
    lab: String,
    options: Options,
    /// A checkpoint, packed in a way that only the same build can read.
    base: Option<Vec<u8>>,
    commands: Vec<Command>,
    until: f64,
    description: Description,
    events: Vec<Occurrence>,
    frames: u64,
}

/// How a recording ends.
pub struct Replay {
    /// The last frame, with all the events of the run.
    pub last: Progress,
    /// Why that is the stored frame, if it could not be worked out again.
    pub doubt: Option<Problem>,
}

impl Recording {
    /// The bound on the frames that `run --record` keeps.
    pub const BOUND: usize = 48_000_000;

    /// Records a run whose workers come from `launcher`.
    pub async fn new(
        launcher: &Launcher,
        description: Description,
        mut journal: Journal,
        reel: Reel,
        until: f64,
    ) -> Result<Recording, Failure> {
        // It must not depend on any other file.
        let mut source = Source(journal.origin.lab.text());
        source.enclose(&description.files);
        journal.origin.lab = journal.origin.lab.with_text(source.0);
        let mut recording = Recording { description, journal, reel, until, builds: Vec::new() };
        recording.builds = recording.builds_in(launcher.list().await?);
        Ok(recording)
    }

    fn builds_in(&self, listing: Listing) -> Vec<(String, u64)> {
        let swaps = self.journal.commands.iter().filter_map(|command| match &command.action {
            Action::Solver(choice) => Some(choice.parse::<SolverChoice>().ok()?.name),
            _ => None,
        });
        let first = self.reel.frames()[0].solver.clone();
        let used: Vec<_> = self.description.plugins.iter().cloned().chain(swaps).chain([first]).collect();
        listing.builds.into_iter().filter(|(name, _)| name.is_empty() || used.contains(name)).collect()
    }

    /// Says so if it was made by another build of Forcelab, or of a plugin, than `launcher` starts.
    pub async fn other_build(&self, launcher: &Launcher) -> Result<Option<Problem>, Failure> {
        let ours = self.builds_in(launcher.list().await?);
        let what = |(name, _): &(String, u64)| match name.as_str() {
            "" => message!(other_forcelab),
            name if ours.iter().any(|(known, _)| known == name) => message!(other_plugin, name),
            name => message!(missing_plugin, name),
        };
        let other = self.builds.iter().find(|build| !ours.contains(build));
        Ok(other.map(|build| problem!(recording_of_other_build, build = what(build))))
    }

    /// Works the run out again if this is the build that made it.
    pub async fn replay(&self, launcher: &Launcher) -> Result<Replay, Failure> {
        let stored = Frame { events: self.reel.events.clone(), ..self.reel.last().clone() };
        let start = self.journal.base.clone();
        let doubt = match self.other_build(launcher).await? {
            Some(doubt) => doubt,
            None => {
                match self.journal.play(&mut launcher.start()?, start, 0, self.until, Ending::Exactly).await {
                    Ok((_, last)) if (last.frame.hash(), last.frame.time) == (stored.hash(), stored.time) => {
                        return Ok(Replay { last, doubt: None });
                    }
                    Ok(_) => problem!(replay_differs),
                    Err(failure) => failure.problem().within(|cause| message!(replay_failed, cause)),
                }
            }
        };
        Ok(Replay { last: Progress::at(stored), doubt: Some(doubt) })
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Journal { origin, base, commands, .. } = &self.journal;
        let header = Header {
            builds: self.builds.clone(),
            name: origin.lab.name().into(),
            lab: origin.lab.text(),
            options: origin.options.clone(),
            base: base.as_ref().and_then(|base| postcard::to_stdvec(base).ok()),
            commands: commands.clone(),
            until: self.until,
            description: self.description.clone(),
            events: self.reel.events.clone(),
            frames: self.reel.frames().len() as u64,
        };
        // Format 1 has no commands for the user's hand.
        let is_handled = self.reel.frames().iter().any(|frame| frame.is_handled);
        let format = Source(header.lab.clone()).lowest_format().max(if is_handled { 2 } else { 1 });
        let write = || -> Result<Vec<u8>, Box<dyn std::error::Error>> {
            let packer = flate2::write::GzEncoder::new(
                format!("{MAGIC}{format}\n").into_bytes(),
                flate2::Compression::fast(),
            );
            let (mut out, mut layout) = (std::io::BufWriter::new(packer), None);
            ciborium::into_writer(&header, &mut out)?;
            for frame in self.reel.frames() {
                let is_known = layout.replace(frame.layout_revision) == Some(frame.layout_revision);
                let fixed = if is_known { Default::default() } else { frame.fixed.clone() };
                ciborium::into_writer(&Frame { fixed, ..frame.clone() }, &mut out)?;
            }
            out.flush()?;
            Ok(out.into_inner()?.finish()?)
        };
        write().expect("writing to memory does not fail")
    }

    /// Whether some bytes start as a recording does.
    pub fn starts(mut bytes: impl Read) -> bool {
        let mut start = [0; MAGIC.len()];
        bytes.read_exact(&mut start).is_ok() && start == MAGIC.as_bytes()
    }

    /// Reads the bytes of the file that the user knows as `path`.
    pub fn read(
        path: &Path,
        mut file: impl BufRead + Seek,
        limit: MemoryLimit,
    ) -> Result<Recording, Failure> {
        let refuse = |why: Problem| Failure::Input(why.within(|cause| message!(cannot_play, path, cause)));
        let mut line = String::new();
        // Anything that is not text leaves the line empty.
        let _ = file.by_ref().take(80).read_line(&mut line);
        match line.strip_prefix(MAGIC).and_then(|format| format.trim().parse::<u32>().ok()) {
            Some(1..=FORMAT) => unzip(file, limit, |input| Recording::unpack(input, path)).map_err(refuse),
            Some(newer @ 1..) => Err(refuse(problem!(recording_too_new, newer, format = FORMAT))),
            _ => Err(refuse(problem!(not_a_recording))),
        }
    }

    fn unpack(mut input: impl Read, path: &Path) -> Option<Recording> {
        let Header { builds, name, lab, options, base, commands, until, description, events, frames } =
            ciborium::from_reader(&mut input).ok()?;
        let mut reel: Option<Reel> = None;
        for _ in 0..frames {
            let mut frame: Frame = ciborium::from_reader(&mut input).ok()?;
            description.fits(&frame).then_some(())?;
            let Some(reel) = &mut reel else {
                reel = Some(Reel::new(frame, Reel::BOUND));
                continue;
            };
            if frame.layout_revision == reel.last().layout_revision {
                frame.fixed = reel.last().fixed.clone();
            }
            (frame.time > reel.last().time).then(|| reel.add(frame))?;
        }
        (input.read(&mut [0]).ok()? == 0).then_some(())?;
        let lab = LabSource::File { name, folder: path.parent()?.into(), text: lab };
        let mut journal =
            Journal::new(Launch { lab, options }, base.and_then(|bytes| postcard::from_bytes(&bytes).ok()));
        let mut reel = reel?;
        (journal.commands, reel.events) = (commands, events);
        Some(Recording { description, journal, reel, until, builds })
    }
}
