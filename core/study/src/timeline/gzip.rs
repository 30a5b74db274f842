//! Reads gzip within bounds, since a small file can stand for a huge one.

use std::io;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};

use flate2::bufread::GzDecoder;
use forcelab_wording::{Problem, problem};

/// A recording may unpack to this many GB.
const LARGEST: u64 = 2;

/// Memory is looked at after so many bytes.
const STRIDE: usize = 1 << 18;

/// How much memory the reading of a file may take.
#[derive(Clone, Copy)]
pub struct MemoryLimit {
    /// The most that it may add, in MB.
    pub megabytes: u64,
    /// Measures the memory that the program holds, in MB.
    pub in_use: fn() -> u64,
}

/// Bytes that stop coming once this process has grown too large.
pub struct Metered<R> {
    bytes: GzDecoder<R>,
    in_use: fn() -> u64,
    most_megabytes: u64,
    is_over: bool,
}

impl<R: BufRead> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.is_over |= (self.in_use)() > self.most_megabytes;
        if self.is_over { Err(io::ErrorKind::OutOfMemory.into()) } else { self.bytes.read(buffer) }
    }
}

/// What `parse` makes of the rest of a file, within a limit of memory. The error says
/// why there is nothing.
pub fn unzip<R: BufRead + Seek, T>(
    mut file: R,
    MemoryLimit { megabytes, in_use }: MemoryLimit,
    parse: impl FnOnce(&mut BufReader<Metered<R>>) -> Option<T>,
) -> Result<T, Problem> {
    let damaged = || problem!(recording_is_damaged);
    // Unpacking is far quicker than parsing, so the size and the checksum are tried first.
    let start = file.stream_position().map_err(|error| problem!(recording_is_stream, error))?;
    let size = io::copy(&mut GzDecoder::new(&mut file).take(LARGEST << 30), &mut io::sink());
    if size.map_err(|_| damaged())? == LARGEST << 30 {
        return Err(problem!(recording_too_large, largest = LARGEST));
    }
    file.seek(SeekFrom::Start(start)).map_err(|_| damaged())?;

    let most_megabytes = in_use().saturating_add(megabytes);
    let metered = Metered { bytes: GzDecoder::new(file), in_use, most_megabytes, is_over: false };
    let mut input = BufReader::with_capacity(STRIDE, metered);
    parse(&mut input).ok_or_else(|| match input.get_ref().is_over {
        true => problem!(recording_needs_memory, megabytes),
        false => damaged(),
    })
}
