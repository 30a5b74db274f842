//! Hands the reader that `READER` names to libFuzzer, with its samples written into `CORPUS`.

#![no_main]

#[path = "../../tests/fuzz/readers/mod.rs"]
mod readers;

use std::sync::LazyLock;

use readers::{READERS, Reader};

static READER: LazyLock<&Reader> = LazyLock::new(|| {
    let name = std::env::var("READER").expect("READER is set");
    READERS.iter().find(|reader| reader.name == name).expect("there is such a reader")
});

fn write_samples() {
    let corpus = std::env::var("CORPUS").expect("CORPUS is set");
    for (number, sample) in (READER.samples)().iter().enumerate() {
        std::fs::write(format!("{corpus}/sample-{number}"), sample).expect("the folder is there");
    }
}

libfuzzer_sys::fuzz_target!(init: write_samples(), |bytes: &[u8]| {
    (READER.read)(bytes);
});
