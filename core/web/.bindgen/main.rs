//! Finishes a WebAssembly module, and writes it, packed with xz, and its JavaScript bindings into a folder:
//! `bindgen MODULE FOLDER`.
//!
//! The `wasm-bindgen` program writes the same bindings, but takes several times as long to build.

use std::io::Write;
use std::path::Path;

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use walrus::Module;
use walrus::ir::UnaryOp;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().collect();
    let [_, module, folder] = &arguments[..] else { return Err("give a module and a folder".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    let mut output = bindgen.remove_name_section(true).generate_output()?;
    use_square_root_instruction(output.wasm_mut())?;
    output.emit(folder)?;
    let module = std::fs::read(Path::new(folder).join("forcelab_web_bg.wasm"))?;
    Ok(std::fs::write(Path::new(folder).join("forcelab_web_bg.wasm.xz"), packed(&module)?)?)
}

/// This is a quarter smaller than the best gzip. The page's decoder knows no other check than CRC-32.
fn packed(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut options = XzOptions::with_preset(7);
    options.set_check_sum_type(CheckType::Crc32);
    let mut writer = XzWriter::new(Vec::new(), options)?;
    writer.write_all(bytes)?;
    writer.finish()
}

/// On stable Rust, `libm` works out a square root in software, and nalgebra and Rapier call it for every
/// length. WebAssembly has an instruction for it. Both round correctly, so they give the same bits.
fn use_square_root_instruction(module: &mut Module) -> Result<(), Box<dyn std::error::Error>> {
    let is_root = |name: &str| name.starts_with("libm::math::sqrt::sqrt::");
    let root = module.funcs.iter().find(|function| function.name.as_deref().is_some_and(is_root));
    let root = root.ok_or("the module has no `libm::sqrt`, so this step may no longer be needed")?.id();
    let function = module.funcs.get_mut(root).kind.unwrap_local_mut();
    let number = function.args[0];
    let mut body = function.builder_mut().func_body();
    body.instrs_mut().clear();
    body.local_get(number).unop(UnaryOp::F64Sqrt);
    Ok(())
}
