//! The translations that a lab file or a plugin carries.
//!
//! Each text is looked up by its own words. So a text that has been reworded falls back on the original, and is
//! never shown with a translation that is out of date.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::language::best_for;
use crate::{Language, Problem, problem, shortened};

/// In a text that is to be translated, this stands for a part that varies.
const GAP: &str = "{}";
/// A text may have this many gaps.
const MOST_GAPS: usize = 9;
/// What fills a gap is translated too, down to this depth.
const DEEPEST: usize = 3;
/// A text may have this many characters, and so may its translation.
const LONGEST: usize = 10_000;

type Phrases = BTreeMap<String, String>;

/// For each language's tag, the translation of each text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Translations(BTreeMap<String, Phrases>);

impl Translations {
    /// Adds the translation of one text, in place of any that it had.
    pub fn add(&mut self, language: &Language, text: &str, translation: &str) -> Result<(), Problem> {
        if [text, translation].iter().any(|text| text.chars().nth(LONGEST).is_some()) {
            return Err(problem!(translation_too_long, text = shortened(text, 60), most = LONGEST));
        }
        let gaps = text.matches(GAP).count();
        if gaps > MOST_GAPS
            || translation.trim().is_empty()
            || fill(translation, vec![String::new(); gaps]).is_none()
        {
            return Err(problem!(translation_is_unsound, text = shortened(text, 60)));
        }
        self.0.entry(language.tag().into()).or_default().insert(text_key(text), translation.trim().into());
        Ok(())
    }

    /// Adds other translations, which win over these.
    pub fn extend(&mut self, others: Translations) {
        others.0.into_iter().for_each(|(tag, phrases)| self.0.entry(tag).or_default().extend(phrases));
    }

    /// Keeps only the translations of some texts.
    pub fn only_of<'a>(mut self, texts: impl IntoIterator<Item = &'a str>) -> Translations {
        let keys: Vec<_> = texts.into_iter().map(text_key).collect();
        self.0.values_mut().for_each(|phrases| phrases.retain(|text, _| keys.contains(text)));
        self
    }

    /// The tag of each language.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Whether a text of one paragraph has a translation into the chosen language.
    pub fn has(&self, text: &str) -> bool {
        self.chosen().and_then(|phrases| look_up(phrases, text, DEEPEST)).is_some()
    }

    /// A text in the chosen language, paragraph by paragraph. What has no translation stays as it is.
    pub fn say(&self, text: &str) -> String {
        let say = |phrases: &Phrases| match paragraphs(text).nth(1) {
            Some(_) if !phrases.contains_key(&text_key(text)) => {
                let parts = paragraphs(text).map(|part| look_up(phrases, &part, DEEPEST).unwrap_or(part));
                Some(Vec::from_iter(parts).join("\n\n"))
            }
            _ => look_up(phrases, text, DEEPEST),
        };
        self.chosen().and_then(say).or_else(|| common_word(text)).unwrap_or_else(|| text.into())
    }

    fn chosen(&self) -> Option<&Phrases> {
        best_for(Language::chosen().tag(), self.0.iter(), |(tag, _)| tag).map(|(_, phrases)| phrases)
    }
}

/// The parts of a text that blank lines divide.
pub fn paragraphs(text: &str) -> impl Iterator<Item = String> {
    let lines: Vec<_> = text.lines().collect();
    let parts = lines.split(|line| line.trim().is_empty()).filter(|part| !part.is_empty());
    Vec::from_iter(parts.map(|part| part.join("\n"))).into_iter()
}

/// What a text is looked up by. Runs of white space count as one space, and so does the `_` in a name.
pub fn text_key(text: &str) -> String {
    Vec::from_iter(text.replace('_', " ").split_whitespace()).join(" ")
}

/// The catalogue's translation of a word such as "ball" or "the ball", which may have a number after it.
fn common_word(text: &str) -> Option<String> {
    let catalogue = Some(Language::chosen().catalogue).filter(|catalogue| catalogue.tag != crate::ENGLISH)?;
    let (word, number) =
        text.split_at(text.trim_end_matches(|sign: char| sign.is_ascii_digit()).trim_end().len());
    Some(catalogue.common_word(word.replace('_', " ").trim_start_matches("the "))? + number)
}

/// Of the phrases with gaps that fit a text, the one with the most words of its own is taken.
fn look_up(phrases: &Phrases, text: &str, depth: usize) -> Option<String> {
    let text = text_key(text);
    if let Some(translation) = phrases.get(&text) {
        return Some(translation.clone());
    }
    // A phrase of nothing but gaps would fit an empty gap, and multiply itself at every depth.
    if depth == 0 || text.is_empty() {
        return None;
    }
    let fits = phrases.iter().filter_map(|(own, new)| Some((gaps(own, &text)?, new)));
    let (gaps, translation) = fits.min_by_key(|(gaps, _)| gaps.concat().len())?;
    let said = |gap: &&str| look_up(phrases, gap, depth - 1).unwrap_or_else(|| gap.to_string());
    fill(translation, gaps.iter().map(said).collect())
}

/// What fills each gap of a `phrase`, if that fits the text. Each gap takes as little as it can.
fn gaps<'a>(phrase: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let (first, others) = phrase.split_once(GAP)?;
    let (middle, last) =
        others.rsplit_once(GAP).map_or((None, others), |(middle, last)| (Some(middle), last));
    let (mut rest, mut gaps) = (text.strip_prefix(first)?.strip_suffix(last)?, Vec::new());
    for words in middle.into_iter().flat_map(|middle| middle.split(GAP)) {
        let (gap, after) = rest.split_once(words)?;
        gaps.push(gap);
        rest = after;
    }
    gaps.push(rest);
    Some(gaps)
}

/// Puts the parts into a translation: the next part for `{}`, and the second for `{2}`. Each part can be used
/// only once.
fn fill(translation: &str, parts: Vec<String>) -> Option<String> {
    let (mut parts, mut next) = (Vec::from_iter(parts.into_iter().map(Some)), 0..);
    let mut pieces = translation.split('{');
    let mut filled = pieces.next()?.to_string();
    for piece in pieces {
        let (index, rest) = match piece.as_bytes() {
            [b'}', ..] => (next.next()?, &piece[1..]),
            [digit @ b'1'..=b'9', b'}', ..] => (usize::from(digit - b'1'), &piece[2..]),
            _ => {
                filled.extend(["{", piece]);
                continue;
            }
        };
        filled.extend([&parts.get_mut(index)?.take()?, rest]);
    }
    Some(filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(tag: &str, text: &str) -> String {
        let (mut translations, spanish) = (Translations::default(), Language::new("es").unwrap());
        for (text, translation) in [
            ("left mass", "masa izquierda"),
            ("One.", "Uno."),
            ("Two and\nthree.", "Dos y tres."),
            ("{} of {} home", "de {2}, {1} en casa"),
            ("{}. Press G.", "{}. Pulsa G."),
            ("{} G.", "nunca"),
        ] {
            translations.add(&spanish, text, translation).unwrap();
        }
        Language::new(tag).unwrap().during(|| translations.say(text))
    }

    #[test]
    fn text_is_found_by_its_words_and_paragraph_by_paragraph() {
        assert_eq!(said("es-MX", "left_mass"), "masa izquierda");
        assert_eq!(said("es", "One.\r\n\r\nNew.\n \nTwo  and three.\n"), "Uno.\n\nNew.\n\nDos y tres.");
        assert_eq!([said("en", "left_mass"), said("fr", "One.")], ["left_mass", "One."]);
    }

    #[test]
    fn gaps_are_filled_and_translated() {
        assert_eq!(said("es", "3 of 4 home. Press G."), "de 4, 3 en casa. Pulsa G.");
    }

    #[test]
    fn empty_gap_stays_empty() {
        let mut translations = Translations::default();
        translations.add(&Language::english(), "{}{}", "<{}>").unwrap();
        assert_eq!(translations.say("word"), "<>");
    }

    #[test]
    fn common_word_comes_from_the_catalogue() {
        assert_eq!(said("es", "wall 12"), "pared 12");
    }

    #[test]
    fn translation_with_a_gap_too_many_is_refused() {
        let add = |text, new| Translations::default().add(&Language::english(), text, new).is_ok();
        assert_eq!(
            [add("a {}", "{} {}"), add("a {}", "{2}"), add("a {}", "{1}{1}"), add("a", " ")],
            [false; 4]
        );
        assert!(add("a {}", "{x} {1}"));
    }
}
