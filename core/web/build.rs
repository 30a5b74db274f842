//! Sets the limits of the WebAssembly module's memory.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        // The stack is as large as on the desktop, so that a file may nest as deep.
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
        println!("cargo::rustc-link-arg=--max-memory={}", 2048_u64 << 20);
    }
}
