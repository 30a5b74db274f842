//! Looks an entry up, and fills in its variables.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

static ENGLISH: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| {
    let source = include_str!("../catalogue/en.ftl").into();
    let mut bundle = FluentBundle::new_concurrent(vec!["en".parse().expect("it is a language tag")]);
    // Fluent would put invisible marks of direction around each variable, and a terminal prints them.
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(FluentResource::try_new(source).expect("the build script has read it"));
    bundle
});

/// The words of an entry, or of its remedy. Only a worker from another build can name a key that is
/// unknown, and then the key itself is shown.
pub fn word(key: &str, wants_remedy: bool, variables: &FluentArgs) -> String {
    let pattern = ENGLISH.get_message(key).and_then(|entry| match wants_remedy {
        true => Some(entry.get_attribute("remedy")?.value()),
        false => entry.value(),
    });
    pattern.map_or(key.into(), |pattern| {
        ENGLISH.format_pattern(pattern, Some(variables), &mut Vec::new()).into()
    })
}
