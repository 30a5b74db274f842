//! Finds the variables of an entry, for the build script and for the test of the translations.

use std::collections::BTreeSet;

use fluent_syntax::ast::{Expression, InlineExpression, Message, Pattern, PatternElement};

/// The names of the variables in an entry's value and in its remedy.
pub fn of<'a>(message: &Message<&'a str>) -> BTreeSet<&'a str> {
    let remedies = message.attributes.iter().map(|remedy| &remedy.value);
    message.value.iter().chain(remedies).flat_map(in_pattern).collect()
}

fn in_pattern<'a>(pattern: &Pattern<&'a str>) -> Vec<&'a str> {
    let name = |expression: &InlineExpression<&'a str>| match expression {
        InlineExpression::VariableReference { id } => Some(id.name),
        _ => None,
    };
    let in_element = |element: &PatternElement<&'a str>| match element {
        PatternElement::TextElement { .. } => Vec::new(),
        PatternElement::Placeable { expression: Expression::Inline(inline) } => Vec::from_iter(name(inline)),
        PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
            variants.iter().flat_map(|variant| in_pattern(&variant.value)).chain(name(selector)).collect()
        }
    };
    pattern.elements.iter().flat_map(in_element).collect()
}
