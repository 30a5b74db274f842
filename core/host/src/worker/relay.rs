//! Passes on what a worker prints. However much that is, the terminal gets a bounded amount.

use std::io::{Read, Write};

use forcelab_session::Log;
use forcelab_wording::text;

/// How many bytes from the end of a worker's output are kept for the report of its death.
const LAST_WORDS: usize = 400;

/// No more than this many bytes of one worker reach the terminal.
const FLOOD: usize = 1 << 20;

/// Passes what a worker prints to a log, and to our standard error unless `is_quiet`. Returns the
/// end of it.
pub fn relay(mut printed: impl Read, log: &Log, is_quiet: bool) -> Vec<u8> {
    let (mut tail, mut buffer, mut total) = (Vec::new(), [0; 16 << 10], 0);
    while let Ok(count @ 1..) = printed.read(&mut buffer) {
        let bytes = &buffer[..count];
        if total <= FLOOD && !is_quiet {
            let note =
                if total + count > FLOOD { format!("\n{}\n", text!(output_flood)) } else { String::new() };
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
