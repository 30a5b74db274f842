//! Text as editors really save it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use unicode_normalization::UnicodeNormalization;

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, or the older encoding of any language,
/// and makes every kind of line end a line feed. An accent that is stored apart from its letter is
/// joined to it.
pub fn decode(bytes: &[u8]) -> String {
    // The detector is for the older encodings. It never answers UTF-16.
    let guess = match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            // A sign that stands alone among ASCII, as in `µs` or `°C`, would be taken for half of a Chinese
            // character. It is left out, and a Western country's domain settles doubt for Windows-1252.
            let is_ascii = |index: usize| bytes.get(index).is_none_or(u8::is_ascii);
            let is_alone =
                |index: usize| !is_ascii(index) && is_ascii(index.wrapping_sub(1)) && is_ascii(index + 1);
            let words = (0..bytes.len()).filter(|index| !is_alone(*index)).map(|index| bytes[index]);
            detector.feed(&Vec::from_iter(words), true);
            detector.guess(Some(b"de"), Utf8Detection::Deny)
        }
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

    #[test]
    fn any_western_sign_among_ascii_is_read_however_often_it_comes() {
        for sign in 0xa0..=0xff_u8 {
            let bytes = [b"1.2 ", &[sign][..], b"m;20", &[sign], b"C\n"].concat().repeat(100);
            assert_eq!(decode(&bytes), bytes.iter().copied().map(char::from).collect::<String>());
        }
    }

    #[test]
    fn older_encodings_are_told_apart_by_a_few_words() {
        use encoding_rs::{BIG5, GBK, IBM866, KOI8_R, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
        let western =
            ["t (µs);y (µm)", "h / cm ± 0.1", "a (m/s²);w (°/s)", "Ø 1 2 3", "Durée;Größe", "// ½·a – “b”"];
        let others = [
            (WINDOWS_1251, "Время (с);y (м)"),
            (KOI8_R, "Время, с;Высота, м"),
            (IBM866, "Время, с;Высота, м"),
            (GBK, "时间(s),y(m)"),
            (BIG5, "時間(s),高度(m)"),
            (SHIFT_JIS, "時間(s),位置(m)"),
        ];
        for (encoding, header) in western.map(|header| (WINDOWS_1252, header)).into_iter().chain(others) {
            let text = format!("{header}\n0;1\n");
            assert_eq!(decode(&encoding.encode(&text).0), text);
        }
    }
}
