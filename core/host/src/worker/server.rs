//! The worker's end of the pipes.

use std::io::{self, BufReader};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use super::wire::{self, Message, Scenery};
use crate::{Bundled, Request, Runner, Session, platform};

/// The exit status of a worker that has passed its limit of memory.
pub const OUT_OF_MEMORY: i32 = 113;

/// That of one that has used up its processor time.
pub const OUT_OF_TIME: i32 = 114;

/// Answers requests from standard input until it closes, and then ends the process.
pub fn serve(
    bundled: &[Bundled],
    extra: &[PathBuf],
    megabytes: u64,
    processor_seconds: Option<f64>,
) -> io::Result<()> {
    // From here on a plugin's `println!` goes to standard error, and cannot garble a reply.
    let (input, mut output) = platform::take_standard_pipes()?;

    // This thread notices that the host has gone even while a plugin is stuck in a loop.
    let (sender, requests) = mpsc::channel::<Request>();
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        while wire::read(&mut input).is_ok_and(|request| sender.send(request).is_ok()) {}
        platform::end_family_of(std::process::id());
        std::process::exit(0);
    });

    // The systems' own limits differ, and macOS enforces none. Watching works alike on all.
    std::thread::spawn(move || {
        while platform::megabytes_in_use() < megabytes {
            if processor_seconds.is_some_and(|most| platform::processor_time().as_secs_f64() > most) {
                std::process::exit(OUT_OF_TIME);
            }
            std::thread::sleep(Duration::from_millis(25));
        }
        std::process::exit(OUT_OF_MEMORY);
    });

    let mut session = Session::new(bundled, extra, |path| {
        // If the host has gone, the next write will say so.
        let _ = wire::write(&mut output, &Message::Loading(path.display().to_string()));
    });
    wire::write(&mut output, &Message::Loaded)?;

    let mut scenery = Scenery::default();
    for request in requests {
        let mut answer =
            session.as_mut().map_err(|failure| failure.clone()).and_then(|session| session.ask(request));
        answer.iter_mut().for_each(|reply| scenery.strip(reply));
        wire::write(&mut output, &Message::Answer(answer))?;
    }
    Ok(())
}
