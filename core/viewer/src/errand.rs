//! Work that is done on a thread of its own, so that the window never waits for it.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

/// Dropping it tells the work that it is no longer wanted.
pub struct Errand<T> {
    outcome: Receiver<T>,
    _wanted: Arc<()>,
}

impl<T: Send + 'static> Errand<T> {
    /// The work is given a way to ask whether it is still wanted.
    pub fn start(work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static) -> Errand<T> {
        let ((sender, outcome), wanted) = (mpsc::channel(), Arc::new(()));
        let sign = Arc::downgrade(&wanted);
        std::thread::spawn(move || drop(sender.send(work(&|| sign.strong_count() > 0))));
        Errand { outcome, _wanted: wanted }
    }

    /// The result, once, if it has come.
    pub fn outcome(&self) -> Option<T> {
        self.outcome.try_recv().ok()
    }
}
