//! The SDK's source is compiled in, so a new file in it must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=../sdk");
}
