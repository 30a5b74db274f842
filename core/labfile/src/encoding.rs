//! Text as editors really save it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

/// Reads UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, and makes every kind
/// of line end a line feed. An accent that is stored apart from its letter is joined to it.
pub fn decode(bytes: &[u8]) -> String {
    let guess: &'static Encoding = match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    guess.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n").nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let utf16: Vec<u8> = "(é)\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let marked = [&[0xff, 0xfe][..], &utf16].concat();
        for bytes in ["(e\u{301})\n".as_bytes(), "\u{feff}(é)\r\n".as_bytes(), b"(\xe9)\r", &utf16, &marked]
        {
            assert_eq!(decode(bytes), "(é)\n");
        }
    }
}
