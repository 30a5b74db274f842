//! Packets on a pipe. Each is its kind in one byte, its length in four, and then its contents.

use std::io;
use std::io::{Read, Write};

/// The kind of packet that holds a request or an answer.
pub const MESSAGE: u8 = 0;

/// The kind of packet that holds the path of the library that the worker is about to load. An empty one
/// says that all have been loaded.
pub const LOADING: u8 = 1;

/// The kind of packet with which a worker and its Python call each other. A message answers it.
pub const CALL: u8 = 2;

/// The exit status of a worker that has passed its limit of memory.
pub const OUT_OF_MEMORY: i32 = 113;

/// The exit status of a worker that has used up its processor time.
pub const OUT_OF_TIME: i32 = 114;

/// Sends one packet.
pub fn write(pipe: &mut impl Write, kind: u8, contents: &[u8]) -> io::Result<()> {
    let length = u32::try_from(contents.len()).map_err(io::Error::other)?;
    pipe.write_all(&[&[kind][..], &length.to_le_bytes(), contents].concat())
}

/// Waits for one packet, and gives its kind and its contents.
pub fn read(pipe: &mut impl Read) -> io::Result<(u8, Vec<u8>)> {
    let mut head = [0; 5];
    pipe.read_exact(&mut head)?;
    let [kind @ (MESSAGE | LOADING | CALL), length @ ..] = head else {
        return Err(io::ErrorKind::InvalidData.into());
    };
    // Past a large frame's size the buffer grows only as bytes arrive, so a false length costs little.
    let length = u32::from_le_bytes(length);
    let mut contents = Vec::with_capacity(length.min(1 << 24) as usize);
    match pipe.take(length.into()).read_to_end(&mut contents)? == length as usize {
        true => Ok((kind, contents)),
        false => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}
