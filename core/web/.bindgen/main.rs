//! Writes the JavaScript bindings of a WebAssembly module into a folder: `bindgen MODULE FOLDER`.
//!
//! The `wasm-bindgen` program does the same, but takes several times as long to build.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().collect();
    let [_, module, folder] = &arguments[..] else { return Err("give a module and a folder".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).generate(folder)?)
}
