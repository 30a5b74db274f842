//! Lists the catalogues, and declares a type for each English entry, with a field for each of its variables. The
//! macros build that type, so a wrong key or a missing variable is an error of the compiler's.

use std::error::Error;
use std::fs;

use fluent_syntax::ast::Entry;

#[path = "build/variables.rs"]
mod variables;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=catalogue");
    println!("cargo::rerun-if-changed=untranslated.ftl");
    let folder = std::env::var("OUT_DIR")?;
    fs::write(format!("{folder}/keys.rs"), keys()?)?;
    Ok(fs::write(format!("{folder}/catalogues.rs"), catalogues()?)?)
}

fn keys() -> Result<String, Box<dyn Error>> {
    let source = fs::read_to_string("catalogue/en.ftl")? + &fs::read_to_string("untranslated.ftl")?;
    let catalogue =
        fluent_syntax::parser::parse(source.as_str()).map_err(|(_, errors)| format!("{errors:?}"))?;
    let mut code = String::new();
    for entry in &catalogue.body {
        let Entry::Message(message) = entry else { continue };
        let fields: String = variables::of(message).iter().map(|name| format!("pub {name}: (),")).collect();
        let (key, has_remedy) = (message.id.name, !message.attributes.is_empty());
        code += &format!("pub struct {key} {{ {fields} }}\n");
        code += &format!("impl {key} {{ pub const HAS_REMEDY: bool = {has_remedy}; }}\n");
    }
    Ok(code)
}

/// A list of the tag and the text of each file in `catalogue`, with English first.
fn catalogues() -> Result<String, Box<dyn Error>> {
    let mut files = Vec::new();
    for file in fs::read_dir("catalogue")? {
        let name = file?.file_name().to_string_lossy().into_owned();
        files.extend(name.strip_suffix(".ftl").map(String::from));
    }
    files.sort_by_key(|tag| (tag != "en", tag.clone()));
    let item = |tag: &String| {
        format!(r#"("{tag}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/catalogue/{tag}.ftl"))),"#)
    };
    Ok(format!("&[{}]", files.iter().map(item).collect::<String>()))
}
