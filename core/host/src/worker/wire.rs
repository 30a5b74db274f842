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
    // The buffer grows only as bytes arrive, so a false length costs no memory.
    let mut bytes = Vec::new();
    pipe.take(u32::from_le_bytes(length).into()).read_to_end(&mut bytes)?;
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
        if let Some(frame) = self.unchanged(reply) {
            frame.fixed = Arc::default();
        }
    }

    /// After receiving: puts it back.
    pub fn fill(&mut self, reply: &mut Reply) {
        if let Some(frame) = self.unchanged(reply) {
            frame.fixed = self.bodies.clone();
        }
    }

    /// The reply's frame if its fixed bodies are the ones kept. Otherwise keeps those.
    fn unchanged<'a>(&mut self, reply: &'a mut Reply) -> Option<&'a mut Frame> {
        let (frame, same_run) = match reply {
            Reply::Advanced(progress) => (&mut progress.frame, true),
            Reply::Opened(opened) => (&mut opened.1, false),
            Reply::Listed(_) | Reply::Checkpoint(_) => return None,
        };
        if same_run && frame.layout_revision == self.revision {
            return Some(frame);
        }
        *self = Scenery { revision: frame.layout_revision, bodies: frame.fixed.clone() };
        None
    }
}
