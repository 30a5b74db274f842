//! Reads a language's tag, as a link, a file or the system gives it.

use unic_langid::LanguageIdentifier;

use crate::{Language, Problem, problem};

impl Language {
    /// The language with a tag such as `es`, `pt-BR` or `pt_BR`.
    pub fn new(tag: &str) -> Result<Language, Problem> {
        let parsed = tag.trim().parse::<LanguageIdentifier>().ok();
        // The standard allows codes of more than three letters but defines none, so "spanish" is a slip.
        let parsed =
            parsed.filter(|parsed| parsed.language.as_str().len() <= 3 && !parsed.language.is_empty());
        Ok(Language::of(&parsed.ok_or_else(|| problem!(not_a_language, tag))?.to_string()))
    }
}
