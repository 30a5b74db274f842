//! The catalogue of each language that Forcelab has. It looks an entry up, and fills in its variables.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

/// The tag and the text of each file in `catalogue`. English is the first.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/catalogues.rs"));
const UNTRANSLATED: &str = include_str!("../untranslated.ftl");

static ALL: LazyLock<Vec<Catalogue>> = LazyLock::new(|| {
    FILES.iter().map(|&(tag, source)| Catalogue { tag, source, bundle: OnceLock::new() }).collect()
});

/// The key of each common word, by its English.
static COMMON_WORDS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let entries = FILES[0].1.lines().filter(|line| line.starts_with("word_"));
    entries.filter_map(|line| line.split_once(" = ")).map(|(key, word)| (word, key)).collect()
});

/// Forcelab's own words in one language.
pub struct Catalogue {
    /// The language's tag, such as `es` or `zh-Hans`.
    pub tag: &'static str,
    /// The text of its file.
    pub source: &'static str,
    /// The file is read when it is first needed.
    bundle: OnceLock<FluentBundle<FluentResource>>,
}

impl Catalogue {
    /// Every catalogue, with English first.
    pub fn all() -> &'static [Catalogue] {
        &ALL
    }

    /// What the language calls itself.
    pub fn name(&self) -> String {
        self.own("language_name").unwrap_or(self.tag.into())
    }

    /// Whether the language is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.own("text_direction").is_some_and(|direction| direction == "rtl")
    }

    pub(crate) fn has_decimal_comma(&self) -> bool {
        self.own("decimal_mark").is_some_and(|mark| mark == ",")
    }

    /// The translation of an English word that many labs use, such as "ball".
    pub(crate) fn common_word(&self, english: &str) -> Option<String> {
        self.own(COMMON_WORDS.get(english)?)
    }

    /// The words of an entry, or of its remedy. What is missing or broken here is taken from English. Only a worker
    /// from another build can name a key that English lacks too, and then the key itself is shown.
    pub(crate) fn word(&self, key: &str, wants_remedy: bool, variables: &FluentArgs) -> String {
        let words = self.format(key, wants_remedy, variables);
        words.or_else(|| ALL[0].format(key, wants_remedy, variables)).unwrap_or_else(|| key.into())
    }

    fn own(&self, key: &str) -> Option<String> {
        self.format(key, false, &FluentArgs::new())
    }

    fn format(&self, key: &str, wants_remedy: bool, variables: &FluentArgs) -> Option<String> {
        let (bundle, mut faults) = (self.bundle.get_or_init(|| self.read()), Vec::new());
        let entry = bundle.get_message(key)?;
        let pattern = if wants_remedy { entry.get_attribute("remedy")?.value() } else { entry.value()? };
        let words = bundle.format_pattern(pattern, Some(variables), &mut faults);
        (faults.is_empty() || self.tag == FILES[0].0).then(|| words.into())
    }

    fn read(&self) -> FluentBundle<FluentResource> {
        let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(self.tag.parse()));
        // Fluent would put invisible marks of direction around every variable, and a terminal prints them.
        bundle.set_use_isolating(false);
        for source in [self.source].into_iter().chain((self.tag == FILES[0].0).then_some(UNTRANSLATED)) {
            // An entry that cannot be read is left out, and the tests name it.
            let resource = FluentResource::try_new(source.into()).unwrap_or_else(|(rest, _)| rest);
            bundle.add_resource_overriding(resource);
        }
        bundle
    }
}
