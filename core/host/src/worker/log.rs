//! What plugins print. However much that is, it costs bounded memory and terminal.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex, PoisonError};

/// How many bytes of a worker's last words are kept for the report of its death.
const LAST_WORDS: usize = 400;

/// A log keeps this many bytes.
const KEPT: usize = 32 << 10;

/// No more than this many bytes of one worker reach the terminal.
const FLOOD: usize = 1 << 20;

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

    fn add(&self, more: &[u8]) {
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

/// Passes what a worker prints to a log, and to our standard error unless `is_quiet`. Returns the
/// end of it.
pub fn relay(mut printed: impl Read, log: &Log, is_quiet: bool) -> Vec<u8> {
    let (mut tail, mut buffer, mut total) = (Vec::new(), [0; 16 << 10], 0);
    while let Ok(count @ 1..) = printed.read(&mut buffer) {
        let bytes = &buffer[..count];
        if total <= FLOOD && !is_quiet {
            let note = if total + count > FLOOD {
                "\nnote: a plugin has printed over 1 MB. The rest is not shown.\n"
            } else {
                ""
            };
            // If this fails there is nowhere left to say so.
            let _ = std::io::stderr().write_all(&[bytes, note.as_bytes()].concat());
        }
        total += count;
        log.add(bytes);
        tail.extend_from_slice(bytes);
        tail.drain(..tail.len().saturating_sub(LAST_WORDS));
    }
    tail
}
