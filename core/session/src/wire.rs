//! Requests and answers as bytes, in the postcard encoding.

use std::sync::Arc;

use forcelab_sim::{BodyView, Description, Failure, Frame};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Reply, out_of_turn};

/// What a worker sends back for one request.
pub type Answer = Result<Reply, Failure>;

/// Turns a request or an answer into bytes.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("writing to memory does not fail")
}

/// Turns bytes back into a request or an answer.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Failure> {
    postcard::from_bytes(bytes).map_err(|_| out_of_turn())
}

/// What a client keeps of a worker's earlier replies.
#[derive(Default)]
pub struct Inbox {
    fixed: FixedBodies,
    lab: Description,
}

impl Inbox {
    /// Decodes an answer, and puts back what it has left out. Refuses frames that do not fit their run.
    pub fn read(&mut self, bytes: &[u8]) -> Answer {
        let mut reply = decode::<Answer>(bytes)??;
        self.fixed.for_unchanged(&mut reply, |frame, kept| frame.fixed = kept.clone());
        let fits = match &reply {
            Reply::Opened(opened) => {
                self.lab = opened.0.clone();
                self.lab.fits(&opened.1)
            }
            Reply::Advanced(progress) => {
                let frames = || progress.between.iter().chain([&progress.frame]);
                let crossings =
                    frames().flat_map(|frame| &frame.events).filter_map(|event| event.crossing.as_deref());
                frames().chain(crossings).all(|frame| self.lab.fits(frame))
            }
            Reply::Listed(_) | Reply::Checkpoint(_) | Reply::Tables(_) | Reply::Growths(_) => true,
        };
        if fits { Ok(reply) } else { Err(out_of_turn()) }
    }
}

/// The fixed bodies of the last frame. Each end keeps them, so that walls cross the pipe only
/// when they change.
#[derive(Default)]
pub(crate) struct FixedBodies {
    revision: u64,
    bodies: Arc<Vec<BodyView>>,
}

impl FixedBodies {
    /// Before sending: leaves out what the other end has.
    pub fn strip(&mut self, reply: &mut Reply) {
        self.for_unchanged(reply, |frame, _| frame.fixed = Arc::default());
    }

    /// Changes each of the reply's frames whose fixed bodies are the ones kept. Keeps those of any other.
    fn for_unchanged(&mut self, reply: &mut Reply, change: fn(&mut Frame, &Arc<Vec<BodyView>>)) {
        let (between, last, same_run) = match reply {
            Reply::Advanced(progress) => (&mut progress.between[..], &mut progress.frame, true),
            Reply::Opened(opened) => (&mut [][..], &mut opened.1, false),
            Reply::Listed(_) | Reply::Checkpoint(_) | Reply::Tables(_) | Reply::Growths(_) => return,
        };
        for frame in between.iter_mut().chain([last]) {
            if same_run && frame.layout_revision == self.revision {
                change(frame, &self.bodies);
            } else {
                *self = FixedBodies { revision: frame.layout_revision, bodies: frame.fixed.clone() };
            }
        }
    }
}
