//! Declares a type for each entry of the catalogue, with a field for each of its variables. The macros
//! build that type, so a wrong key or a missing variable is an error of the compiler's.

use std::collections::BTreeSet;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=catalogue");
    let source = std::fs::read_to_string("catalogue/en.ftl")?;
    let catalogue =
        fluent_syntax::parser::parse(source.as_str()).map_err(|(_, errors)| format!("{errors:?}"))?;
    let mut code = String::new();
    for entry in &catalogue.body {
        let Entry::Message(message) = entry else { continue };
        let patterns = message.value.iter().chain(message.attributes.iter().map(|remedy| &remedy.value));
        let names: BTreeSet<_> = patterns.flat_map(variables).collect();
        let fields: String = names.iter().map(|name| format!("pub {name}: (),")).collect();
        let (key, has_remedy) = (message.id.name, !message.attributes.is_empty());
        code += &format!("pub struct {key} {{ {fields} }}\n");
        code += &format!("impl {key} {{ pub const HAS_REMEDY: bool = {has_remedy}; }}\n");
    }
    Ok(std::fs::write(std::env::var("OUT_DIR")? + "/keys.rs", code)?)
}

fn variables<'a>(pattern: &Pattern<&'a str>) -> impl Iterator<Item = &'a str> {
    pattern.elements.iter().filter_map(|element| match element {
        PatternElement::Placeable {
            expression: Expression::Inline(InlineExpression::VariableReference { id }),
        } => Some(id.name),
        _ => None,
    })
}
