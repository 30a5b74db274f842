//! What plugins print. However much that is, it takes a bounded amount of memory.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

/// A log keeps this many bytes.
const KEPT: usize = 32 << 10;

/// The end of what has been printed. Its clones share it.
#[derive(Clone, Debug, Default)]
pub struct Log(Arc<Mutex<(VecDeque<u8>, usize)>>);

impl Log {
    /// The text that is kept.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(self.with(|(bytes, _)| Vec::from(bytes.clone())).as_slice()).into_owned()
    }

    /// How many bytes there have ever been.
    pub fn count(&self) -> usize {
        self.with(|(_, count)| *count)
    }

    /// Forgets the text.
    pub fn clear(&self) {
        self.with(|(bytes, _)| bytes.clear());
    }

    /// Appends what a worker has printed.
    pub fn add(&self, more: &[u8]) {
        self.with(|(bytes, count)| {
            bytes.extend(more);
            bytes.drain(..bytes.len().saturating_sub(KEPT));
            *count += more.len();
        });
    }

    fn with<T>(&self, use_it: impl FnOnce(&mut (VecDeque<u8>, usize)) -> T) -> T {
        use_it(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
