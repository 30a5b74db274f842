//! Messages on a pipe: each is its length in four bytes, and then its postcard encoding.

use std::io::{self, Read, Write};
use std::sync::Arc;

use forcelab_sim::{BodyView, Failure, Frame};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Reply;

/// What a worker says.
#[derive(Serialize, Deserialize)]
pub enum Message {
    /// It is about to load this library.
    Loading(String),
    /// It has loaded them all.
    Loaded,
    Answer(Result<Reply, Failure>),
}

pub fn write(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut bytes = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = u32::try_from(bytes.len() - 4).map_err(io::Error::other)?;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    pipe.write_all(&bytes)
}

pub fn read<T: DeserializeOwned>(pipe: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 4];
    pipe.read_exact(&mut length)?;
    // Past a large frame's size the buffer grows only as bytes arrive, so a false length costs little.
    let length = u32::from_le_bytes(length);
    let mut bytes = Vec::with_capacity(length.min(1 << 24) as usize);
    pipe.take(length.into()).read_to_end(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}

/// The fixed bodies of the last frame. Each end keeps them, so that walls cross the pipe only
/// when they change.
#[derive(Default)]
pub struct Scenery {
    revision: u64,
    bodies: Arc<Vec<BodyView>>,
}

impl Scenery {
    /// Before sending: leaves out what the other end has.
    pub fn strip(&mut self, reply: &mut Reply) {
        self.for_unchanged(reply, |frame, _| frame.fixed = Arc::default());
    }

    /// After receiving: puts it back.
    pub fn fill(&mut self, reply: &mut Reply) {
        self.for_unchanged(reply, |frame, kept| frame.fixed = kept.clone());
    }

    /// Changes each of the reply's frames whose fixed bodies are the ones kept. Keeps those of any other.
    fn for_unchanged(&mut self, reply: &mut Reply, change: fn(&mut Frame, &Arc<Vec<BodyView>>)) {
        let (between, last, same_run) = match reply {
            Reply::Advanced(progress) => (&mut progress.between[..], &mut progress.frame, true),
            Reply::Opened(opened) => (&mut [][..], &mut opened.1, false),
            Reply::Listed(_) | Reply::Checkpoint(_) => return,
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
