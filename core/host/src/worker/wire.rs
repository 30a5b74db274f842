//! Messages on a pipe: each is its length in four bytes, and then its postcard encoding.

use std::io::{self, Read, Write};
use std::sync::Arc;

use forcelab_sim::{BodyView, Description, Failure, Frame};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Reply, out_of_turn};

/// What a worker says.
#[derive(Serialize, Deserialize)]
pub enum Message {
    /// It is about to load this library.
    Loading(String),
    /// It has loaded them all.
    Loaded,
    /// To the last request.
    Answer(Result<Reply, Failure>),
}

/// Sends one message.
pub fn write(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut bytes = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = u32::try_from(bytes.len() - 4).map_err(io::Error::other)?;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    pipe.write_all(&bytes)
}

/// Waits for one message.
pub fn read<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 4];
    pipe.read_exact(&mut length)?;
    // Past a large frame's size the buffer grows only as bytes arrive, so a false length costs little.
    let length = u32::from_le_bytes(length);
    let mut bytes = Vec::with_capacity(length.min(1 << 24) as usize);
    pipe.take(length.into()).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}

/// What the host keeps of a worker's earlier replies.
#[derive(Default)]
pub struct Inbox {
    scenery: Scenery,
    lab: Description,
}

impl Inbox {
    /// Puts back what a reply has left out, and refuses one whose frames do not fit their run.
    pub fn complete(&mut self, reply: &mut Reply) -> Result<(), Failure> {
        self.scenery.for_unchanged(reply, |frame, kept| frame.fixed = kept.clone());
        let fits = match reply {
            Reply::Opened(opened) => {
                self.lab = opened.0.clone();
                self.lab.fits(&opened.1)
            }
            Reply::Advanced(progress) => {
                progress.between.iter().chain([&progress.frame]).all(|frame| self.lab.fits(frame))
            }
            Reply::Listed(_) | Reply::Checkpoint(_) | Reply::Tables(_) => true,
        };
        if fits { Ok(()) } else { Err(out_of_turn()) }
    }
}

/// The fixed bodies of the last frame. Each end keeps them, so that walls cross the pipe only
/// when they change.
#[derive(Default)]
pub(super) struct Scenery {
    revision: u64,
    bodies: Arc<Vec<BodyView>>,
}

impl Scenery {
    /// Before sending: leaves out what the other end has.
    pub fn strip(&mut self, reply: &mut Reply) {
        self.for_unchanged(reply, |frame, _| frame.fixed = Arc::default());
    }

    /// Changes each of the reply's frames whose fixed bodies are the ones kept. Keeps those of any other.
    fn for_unchanged(&mut self, reply: &mut Reply, change: fn(&mut Frame, &Arc<Vec<BodyView>>)) {
        let (between, last, same_run) = match reply {
            Reply::Advanced(progress) => (&mut progress.between[..], &mut progress.frame, true),
            Reply::Opened(opened) => (&mut [][..], &mut opened.1, false),
            Reply::Listed(_) | Reply::Checkpoint(_) | Reply::Tables(_) => return,
        };
        for frame in between.iter_mut().chain([last]) {
            if same_run && frame.layout_revision == self.revision {
                change(frame, &self.bodies);
            } else {
                *self = Scenery { revision: frame.layout_revision, bodies: frame.fixed.clone() };
            }
        }
    }
}
