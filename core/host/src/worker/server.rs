//! The worker's end of the pipes.

use std::io;
use std::io::BufReader;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use forcelab_session::Server;

use crate::pipe::{LOADING, MESSAGE, OUT_OF_MEMORY, OUT_OF_TIME};
use crate::{loader, pipe, platform, python};

/// Answers requests from standard input until it closes, and then ends the process.
pub fn serve(extra: &[PathBuf], megabytes: u64, processor_seconds: Option<f64>) -> io::Result<()> {
    // From here on a plugin's `println!` goes to standard error, and cannot garble a reply.
    let (input, mut output) = platform::take_standard_pipes()?;

    // This thread notices that the host has gone even while a plugin is stuck in a loop.
    let (sender, requests) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        while pipe::read(&mut input).is_ok_and(|(_, request)| sender.send(request).is_ok()) {}
        platform::end_family_of(std::process::id());
        std::process::exit(0);
    });

    // The systems' own limits differ, and macOS enforces none. Watching works alike on all.
    std::thread::spawn(move || {
        let mut python = python::Usage::default();
        loop {
            let (its_memory, its_time) = python.now();
            if platform::megabytes_in_use() + its_memory >= megabytes {
                std::process::exit(OUT_OF_MEMORY);
            }
            if processor_seconds
                .is_some_and(|most| (platform::processor_time() + its_time).as_secs_f64() > most)
            {
                std::process::exit(OUT_OF_TIME);
            }
            std::thread::sleep(Duration::from_millis(25));
        }
    });

    let mut server = Server::new(loader::session(extra, |path| {
        // If the host has gone, the next write will say so.
        let _ = pipe::write(&mut output, LOADING, path.to_string_lossy().as_bytes());
    }));
    pipe::write(&mut output, LOADING, &[])?;
    requests.iter().try_for_each(|request| pipe::write(&mut output, MESSAGE, &server.answer(&request)))
}
