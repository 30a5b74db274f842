//! The bundled labs are compiled in, so a new file among them must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=../../labs");
}
