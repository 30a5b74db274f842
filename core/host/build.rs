//! The bundled labs and the SDK's source are compiled in, so a new file there must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=../../labs");
    println!("cargo::rerun-if-changed=../sdk");
}
