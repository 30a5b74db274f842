//! The worker's end of a link.

use std::time::Duration;

use forcelab_sim::Failure;
use forcelab_wording::Problem;

use crate::wire::FixedBodies;
use crate::{Death, Link, Session, wire};

/// Takes a request as bytes, and gives the answer as bytes.
pub struct Server {
    /// If the plugins could not be loaded, every request is answered with the reason.
    session: Result<Session, Failure>,
    sent: FixedBodies,
    /// The answer that has not been fetched yet, when the server is used as a link.
    waiting: Option<Vec<u8>>,
}

impl Server {
    /// Makes a server for a session, or for the reason why there is none.
    pub fn new(session: Result<Session, Failure>) -> Server {
        Server { session, sent: FixedBodies::default(), waiting: None }
    }

    /// Answers one request.
    pub fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        let session = self.session.as_mut().map_err(|failure| failure.clone());
        let mut answer = session.and_then(|session| session.ask(wire::decode(request)?));
        answer.iter_mut().for_each(|reply| self.sent.strip(reply));
        wire::encode(&answer)
    }
}

/// A server is its own link for a debugger or a test. It then does the work while the request is sent,
/// and a plugin that crashes takes the caller with it.
impl Link for Server {
    fn send(&mut self, bytes: Vec<u8>) {
        self.waiting = Some(self.answer(&bytes));
    }

    fn poll(&mut self, _: Duration) -> Result<Option<Vec<u8>>, (Death, Problem)> {
        Ok(self.waiting.take())
    }
}
