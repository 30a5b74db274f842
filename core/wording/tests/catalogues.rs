//! Holds each translation against the English catalogue, and tries the choice of a language.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::Entry;
use forcelab_wording::{Catalogue, Language, problem, text, with_decimal_mark};

#[path = "../build/variables.rs"]
mod variables;

/// For each key, its variables and the names of its attributes.
type Entries<'a> = BTreeMap<&'a str, (BTreeSet<&'a str>, Vec<&'a str>)>;

fn entries<'a>(source: &'a str, faults: &mut Vec<String>) -> Entries<'a> {
    let (file, mut entries) =
        (fluent_syntax::parser::parse(source).unwrap_or_else(|(rest, _)| rest), Entries::new());
    for entry in file.body {
        match entry {
            Entry::Junk { content } => faults.push(format!("this is not Fluent: {}", content.trim())),
            Entry::Message(message) => {
                let (key, attributes) = (message.id.name, message.attributes.iter().map(|it| it.id.name));
                if entries.insert(key, (variables::of(&message), attributes.collect())).is_some() {
                    faults.push(format!("`{key}` comes twice"));
                }
            }
            _ => {}
        }
    }
    entries
}

fn faults_of(source: &str, english: &str) -> Vec<String> {
    let mut faults = Vec::new();
    let (own, english) = (entries(source, &mut faults), entries(english, &mut faults));
    for (key, (variables, attributes)) in &english {
        match own.get(key) {
            None => faults.push(format!("`{key}` is missing")),
            Some((own, _)) if own != variables => {
                faults.push(format!("`{key}` needs the variables {variables:?}"))
            }
            Some((_, own)) if own != attributes => {
                faults.push(format!("`{key}` needs the attributes {attributes:?}"))
            }
            Some(_) => {}
        }
    }
    faults.extend(
        own.keys().filter(|key| !english.contains_key(*key)).map(|key| format!("`{key}` is unknown")),
    );
    faults
}

#[test]
fn no_translation_has_a_missing_or_broken_entry() {
    let all = Catalogue::all();
    let of_one = |one: &'static Catalogue| {
        faults_of(one.source, all[0].source).into_iter().map(|fault| format!("{}.ftl: {fault}\n", one.tag))
    };
    let faults: String = all.iter().flat_map(of_one).collect();
    assert!(all.len() > 1 && faults.is_empty(), "\n{faults}");
    for Catalogue { tag, .. } in all {
        let language = Language::new(tag).unwrap();
        assert_eq!(language.tag(), *tag, "the file's name must be a tag in its standard spelling");
        let [mark, direction] = language.during(|| [text!(decimal_mark), text!(text_direction)]);
        assert!([".", ","].contains(&&*mark) && ["ltr", "rtl"].contains(&&*direction), "{tag}");
    }
}

#[test]
fn each_kind_of_fault_is_found() {
    let english = "a = { $x }\nb = B\n    .remedy = R\nc = C\nd = D\n";
    let faults = faults_of("a = { $y }\nb = B\ne = E\ne = E\nc = {\n", english).join("\n");
    for fault in
        ["not Fluent: c", "`e` comes twice", "`a` needs", "`b` needs", "`d` is missing", "`e` is unknown"]
    {
        assert!(faults.contains(fault), "{fault} is not in\n{faults}");
    }
}

#[test]
fn tag_finds_the_catalogue_of_its_language() {
    let found = |tag| Language::new(tag).ok().map(|language| language.catalogue.tag);
    assert_eq!(["es_MX", "FR", "zh-CN", "pt-BR"].map(found), ["es", "fr", "zh-Hans", "en"].map(Some));
    assert_eq!(["", "spanish", "C", "e s", "<b>"].map(found), [None; 5]);
}

#[test]
fn numbers_get_the_decimal_mark_when_they_are_shown() {
    let (problem, german) =
        (problem!(outside_slider_range, value = 2.5, low = "0.5", high = 1), Language::new("de"));
    let (shown, text) = german.unwrap().during(|| (problem.brief(), with_decimal_mark("v.x = -1.25e-3. 2.")));
    assert!(shown.contains("2,5") && shown.contains("0.5"), "{shown}");
    assert_eq!(text, "v.x = -1,25e-3. 2.");
    assert!(problem.brief().starts_with("2.5 is outside"));
}

#[test]
fn entry_that_is_not_translated_is_in_english() {
    assert_eq!(Language::new("fr").unwrap().during(|| text!(check_not_run)), "Not run.");
}
