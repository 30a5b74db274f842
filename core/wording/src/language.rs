//! The language in which this thread words its messages and writes its numbers.
//!
//! The language is English until a screen chooses another. Workers and commands never choose one, so no result
//! depends on the language.

use std::cell::RefCell;
use std::rc::Rc;

use crate::Catalogue;

/// The tag of English.
pub const ENGLISH: &str = "en";

/// A language that the user has asked for. A lab may have a translation into it even if Forcelab has none.
#[derive(Clone)]
pub struct Language {
    tag: Rc<str>,
    /// The catalogue that suits it best, which may be English.
    pub catalogue: &'static Catalogue,
    has_decimal_comma: bool,
    /// Whether its catalogue is written from right to left.
    pub is_right_to_left: bool,
}

thread_local! {
    /// Everything that is shown needs the language, and everything is shown from one thread.
    static CHOSEN: RefCell<Language> = RefCell::new(Language::english());
}

impl Language {
    /// The language of commands and of files.
    pub fn english() -> Language {
        Language::of(ENGLISH)
    }

    /// The language of a tag that is in the standard spelling.
    pub(crate) fn of(tag: &str) -> Language {
        let all = Catalogue::all();
        let catalogue = best_for(tag, all.iter(), |catalogue| catalogue.tag).unwrap_or(&all[0]);
        Language {
            tag: tag.into(),
            has_decimal_comma: catalogue.has_decimal_comma(),
            is_right_to_left: catalogue.is_right_to_left(),
            catalogue,
        }
    }

    /// The language that is in use.
    pub fn chosen() -> Language {
        CHOSEN.with_borrow(Language::clone)
    }

    /// Uses this language from now on.
    pub fn choose(self) {
        CHOSEN.set(self);
    }

    /// Uses this language while `work` runs.
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        let (before, result) = (CHOSEN.replace(self), work());
        before.choose();
        result
    }

    /// Its tag, in the standard spelling.
    pub fn tag(&self) -> &str {
        &self.tag
    }

    /// Whether Forcelab's own words can be had in it.
    pub fn has_catalogue(&self) -> bool {
        are_kin(&self.tag, self.catalogue.tag)
    }

    /// Whether another is the same language, though perhaps of another region.
    pub fn is_kin_of(&self, other: &Language) -> bool {
        are_kin(&self.tag, &other.tag)
    }
}

/// The item of `all` that has the `wanted` tag. Failing that, it is an item of the same language, and if
/// possible one that names no region.
pub(crate) fn best_for<T>(wanted: &str, all: impl Iterator<Item = T>, tag_of: fn(&T) -> &str) -> Option<T> {
    all.filter(|one| are_kin(tag_of(one), wanted))
        .min_by_key(|one| (tag_of(one) != wanted, tag_of(one).len()))
}

fn are_kin(a: &str, b: &str) -> bool {
    a.split('-').next() == b.split('-').next()
}

/// Gives each number in a text the decimal mark of the chosen language.
pub fn with_decimal_mark(text: &str) -> String {
    if !CHOSEN.with_borrow(|language| language.has_decimal_comma) {
        return text.into();
    }
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let is_mark = |at: usize, sign: char| sign == '.' && is_digit(at.wrapping_sub(1)) && is_digit(at + 1);
    text.char_indices().map(|(at, sign)| if is_mark(at, sign) { ',' } else { sign }).collect()
}

/// Joins texts that have numbers in them. A comma would not do where it is the decimal mark.
pub fn list_of_numbers(items: &[String]) -> String {
    items.join(if CHOSEN.with_borrow(|language| language.has_decimal_comma) { "; " } else { ", " })
}
