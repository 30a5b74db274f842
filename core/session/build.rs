//! Works out the number by which a recording knows the build that made it.
//!
//! It is a hash of the sources that decide a run's result. So it is the same for the desktop program and
//! for the page, whichever system and compiler have built them.

use std::hash::Hasher;

const SOURCES: [&str; 9] = [
    "Cargo.lock",
    "core/sdk/src",
    "core/engine/src",
    "core/rapier/src",
    "core/labfile/src",
    "core/sim/src",
    "core/session/src",
    "labs",
    "plugins",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut hasher = fnv::FnvHasher::default();
    for source in SOURCES.map(|source| format!("../../{source}")) {
        println!("cargo::rerun-if-changed={source}");
        for entry in walkdir::WalkDir::new(source).sort_by_file_name() {
            let path = entry?.into_path();
            if path
                .extension()
                .is_some_and(|ending| ["rs", "ron", "lock"].iter().any(|known| ending == *known))
            {
                // Git may check a file out with the line ends of Windows.
                hasher.write(std::fs::read_to_string(path)?.replace('\r', "").as_bytes());
            }
        }
    }
    Ok(std::fs::write(std::env::var("OUT_DIR")? + "/build.rs", hasher.finish().to_string())?)
}
