//! Reads gzip within bounds, since a small file can stand for a huge one.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use flate2::bufread::GzDecoder;
use forcelab_host::megabytes_in_use;

/// It may unpack to this many GB.
const LARGEST: u64 = 2;

/// Memory is looked at after so many bytes.
const STRIDE: usize = 1 << 18;

/// Bytes that stop coming once this process has grown too large.
pub struct Metered<R> {
    bytes: GzDecoder<R>,
    most_megabytes: u64,
    is_over: bool,
}

impl<R: BufRead> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.is_over |= megabytes_in_use() > self.most_megabytes;
        if self.is_over { Err(io::ErrorKind::OutOfMemory.into()) } else { self.bytes.read(buffer) }
    }
}

/// What `parse` makes of the rest of a file, in no more than `megabytes` of memory. The error says
/// why there is nothing.
pub fn unzip<R: BufRead + Seek, T>(
    mut file: R,
    megabytes: u64,
    parse: impl FnOnce(&mut BufReader<Metered<R>>) -> Option<T>,
) -> Result<T, String> {
    let damaged = || "it is damaged, or cut short. Copy it again.".to_string();
    // Unpacking is far quicker than parsing, so the size and the checksum are tried first.
    let start = file.stream_position().map_err(|error| format!("{error}. Save it as a file first."))?;
    let size = io::copy(&mut GzDecoder::new(&mut file).take(LARGEST << 30), &mut io::sink());
    if size.map_err(|_| damaged())? == LARGEST << 30 {
        return Err(format!("it unpacks to over {LARGEST} GB. Check that it is the right file."));
    }
    file.seek(SeekFrom::Start(start)).map_err(|_| damaged())?;

    let most_megabytes = megabytes_in_use().saturating_add(megabytes);
    let metered = Metered { bytes: GzDecoder::new(file), most_megabytes, is_over: false };
    let mut input = BufReader::with_capacity(STRIDE, metered);
    parse(&mut input).ok_or_else(|| match input.get_ref().is_over {
        true => format!("it takes more than {megabytes} MB of memory. Allow more with `--memory MB`."),
        false => damaged(),
    })
}
