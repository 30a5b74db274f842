//! Renaming and deleting the parts of a scene, so that nothing is left naming what has gone.

use std::ops::Range;

use super::scene::Part;
use super::{Source, quoted};
use crate::tokens::tokens;

/// The lists whose items cannot be without a body, a joint or a readout that they name.
const DEPENDENTS: [&str; 6] = ["discs", "chains", "forces", "joints", "readouts", "events"];

/// Only these fields can use a readout. Elsewhere the same word, such as `speed`, means something else.
const READERS: [&str; 6] = ["readouts", "events", "plots", "measured", "trials", "reveal"];

/// The fields whose text is a body's name, and those whose text is neither a name nor a formula.
const NAMING: [&str; 9] = ["between", "on", "follow", "select", "frame", "body", "around", "Impact", "Join"];
const PROSE: [&str; 20] = [
    "name", "title", "summary", "topic", "notes", "unit", "help", "color", "plugin", "solver", "compare",
    "hide", "columns", "params", "label", "id", "caption", "ask", "choices", "hint",
];

/// The fields of the view that name a body, each with those that go if that body does.
const OF_THE_VIEW: [(&str, &[&str]); 5] = [
    ("follow", &["follow"]),
    ("select", &["select"]),
    ("frame", &["frame", "riding"]),
    ("swept/body", &["swept"]),
    ("swept/around", &["swept"]),
];

/// A name that is to be replaced wherever it is used.
struct Renaming<'a> {
    /// The list of the part that has the name.
    list: &'a str,
    old: &'a str,
    new: &'a str,
    /// The names of the file's bodies.
    bodies: Vec<String>,
}

impl Source {
    /// Gives a body, joint, slider or readout another name, wherever it is used.
    pub fn rename(&mut self, part: Part, new: &str) {
        if let Some(old) = self.shown(&part.path("name")) {
            self.replace_everywhere(&self.renaming(part.list, &old, new));
        }
        self.set(&part.path("name"), &quoted(new));
    }

    /// Removes a part. A slider leaves its value behind in every formula. Whatever needs a body, a joint or a
    /// readout goes with it, and is counted in the result.
    pub fn delete(&mut self, part: Part) -> usize {
        let (name, value) = (self.shown(&part.path("name")), self.shown(&part.path("value")));
        self.remove(&part.path(""));
        let Some(name) = name.filter(|_| ["bodies", "joints", "sliders", "readouts"].contains(&part.list))
        else {
            return 0;
        };
        if part.list == "sliders" {
            self.replace_everywhere(&self.renaming(
                part.list,
                &name,
                &format!("({})", value.unwrap_or_default()),
            ));
            self.remove(&format!("params/{}", quoted(&name)));
            return 0;
        } else if part.list == "bodies" {
            self.forget_body(&name);
        }
        let renaming = self.renaming(part.list, &name, "");
        let needs = |item: &Source| item.clone().replace_uses(&renaming, &[""]) > 0;
        let mut count = 0;
        let is_revealed = |item: &Source| needs(&Source(format!("(reveal: [{}])", item.0)));
        while let Some(index) = self.items("reveal").iter().position(is_revealed) {
            self.remove(&format!("reveal/{index}"));
        }
        // An event is still timed when one of the things that it does has gone.
        for acts in (0..self.items("events").len())
            .map(|index| format!("events/{index}/then"))
            .filter(|_| part.list != "readouts")
        {
            while let Some(index) = self.items(&acts).iter().position(needs) {
                self.remove(&format!("{acts}/{index}"));
                count += 1;
                if self.items(&acts).is_empty() {
                    self.remove(&acts);
                }
            }
        }
        for list in DEPENDENTS.into_iter().filter(|list| part.list != "readouts" || READERS.contains(list)) {
            while let Some(index) = self.items(list).iter().position(needs) {
                count += 1 + self.delete(Part { list, index });
            }
        }
        count
    }

    /// Takes a body's name out of the fields that can do without it.
    fn forget_body(&mut self, name: &str) {
        let lists = ["bodies", "regions", "chains"]
            .map(|list| (0..self.items(list).len()).map(move |index| Part { list, index }));
        for path in lists.into_iter().flatten().flat_map(|part| [part.path("on"), part.path("body/on")]) {
            if self.shown(&path).as_deref() == Some(name) {
                self.remove(&path);
            }
        }
        for (field, gone) in OF_THE_VIEW {
            if self.shown(&format!("view/{field}")).as_deref() == Some(name) {
                gone.iter().for_each(|field| self.remove(&format!("view/{field}")));
            }
        }
    }

    fn renaming<'a>(&self, list: &'a str, old: &'a str, new: &'a str) -> Renaming<'a> {
        Renaming {
            list,
            old,
            new,
            bodies: self.items("bodies").iter().filter_map(|body| body.shown("name")).collect(),
        }
    }

    fn replace_everywhere(&mut self, renaming: &Renaming) {
        self.replace_uses(renaming, if renaming.list == "readouts" { &READERS } else { &[""] });
    }

    /// Looks only `within` the values with these paths, and returns how many strings it changed.
    fn replace_uses(&mut self, renaming: &Renaming, within: &[&str]) -> usize {
        let open = Vec::from_iter(within.iter().filter_map(|path| self.find(path)));
        let private = self.spans_without_names();
        let (mut changes, mut field, mut last) = (Vec::new(), "", "");
        for token in tokens(&self.0, 0..self.0.len()) {
            let written = &self.0[token.clone()];
            let is_whole_value = std::mem::replace(&mut last, written) == ":";
            let is_in = |spans: &[Range<usize>]| spans.iter().any(|span| span.contains(&token.start));
            match written.ends_with(['"', '#']).then(|| crate::spanned::parse::<String>(written)) {
                Some(Ok(text)) if is_in(&open) && !is_in(&private) => {
                    let changed = renaming.applied_to(&text, field, is_whole_value);
                    changes.extend((changed != text).then(|| (token, quoted(&changed))));
                }
                None if written.starts_with(char::is_alphabetic) && written != "Some" => field = written,
                _ => {}
            }
        }
        changes.iter().rev().for_each(|(span, text)| self.0.replace_range(span.clone(), text));
        changes.len()
    }

    /// Where no word names a part: in a plugin's own data, in the translations, and in a question with
    /// choices, whose answers are those choices and not formulas.
    fn spans_without_names(&self) -> Vec<Range<usize>> {
        let questions = self.items("questions").into_iter().enumerate();
        let with_choices = questions
            .filter(|(_, question)| !question.items("choices").is_empty())
            .map(|(index, _)| format!("questions/{index}"));
        let paths =
            ["scenes", "texts", "files", "translations"].map(String::from).into_iter().chain(with_choices);
        paths.filter_map(|path| self.find(&path)).collect()
    }
}

impl Renaming<'_> {
    /// A string of a `field`, with the name replaced. It is the field's whole value, or else is in brackets.
    fn applied_to(&self, text: &str, field: &str, is_whole_value: bool) -> String {
        let Renaming { list, old, new, ref bodies } = *self;
        let name_in = |named: &str| if list == named && text == old { new } else { text }.to_string();
        match field {
            "Cut" => name_in("joints"),
            // The end of a chain is a body's name, or a point.
            "from" | "to" if is_whole_value => name_in("bodies"),
            _ if NAMING.contains(&field) => name_in("bodies"),
            _ if PROSE.contains(&field) && (field, list) != ("params", "sliders") => text.into(),
            _ => renamed_in(text, list, [old, new], bodies),
        }
    }
}

/// A formula, or a quantity's name, with the name of a part of this `list` changed. The name of a body or a
/// joint stands before a dot, or at either end of `BODY.LABEL.OTHER`. The scene has these `bodies`.
pub fn renamed_in(formula: &str, list: &str, [old, new]: [&str; 2], bodies: &[String]) -> String {
    let is_body = |name: &str| bodies.iter().any(|body| body == name);
    // A body's quantities win over those of a joint with the same name.
    let has_parts = list == "bodies" || (list == "joints" && !is_body(old));
    let rename = |name: &str| match name.rsplit_once('.') {
        Some((owner, part)) if has_parts && owner == old => Some(format!("{new}.{part}")),
        Some((start, other)) if has_parts && !is_body(start) => {
            let (owner, label) = start.rsplit_once('.').filter(|(owner, _)| *owner == old || other == old)?;
            let [owner, other] = [owner, other].map(|name| if name == old { new } else { name });
            Some(format!("{owner}.{label}.{other}"))
        }
        _ if ["bodies", "joints"].contains(&list) => None,
        Some(("readout", name)) if name == old => Some(format!("readout.{new}")),
        _ => (name == old).then(|| new.to_string()),
    };
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
    let piece = |piece: &str| {
        let name = piece.trim_end_matches(|letter| !is_in_name(letter));
        let is_call = piece.ends_with('(');
        rename(name).filter(|_| !is_call).map_or(piece.to_string(), |new| new + &piece[name.len()..])
    };
    // A name that no formula could hold, such as one with a space, may be all of a quantity's name.
    let whole = rename(formula).filter(|_| !old.chars().all(is_in_name));
    whole.unwrap_or_else(|| formula.split_inclusive(|letter| !is_in_name(letter)).map(piece).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAB: &str = r#"(notes: "a.x", sliders: [(name: "k", value: 4, range: (1, 9))],
        bodies: [(name: "a", shape: Plane(normal: (0, 1, 0))), (name: "aa", shape: Sphere(radius: "k/8"), on: "a")],
        forces: [Spring(between: ("a", "aa"), stiffness: "k"), Drag(linear: 1)],
        readouts: [(name: "gap", value: "aa.y - a.y"), (name: "a", value: "2*gap"), (name: "own", value: "aa.x")],
        events: [(name: "hit", when: Impact("aa", "a"))])"#;

    #[test]
    fn new_name_reaches_every_use_and_no_other_word() {
        let mut source = Source(LAB.into());
        source.rename(Part { list: "bodies", index: 0 }, "b");
        let wanted = LAB.replacen("name: \"a\"", "name: \"b\"", 1).replace("- a.y", "- b.y");
        assert_eq!(source.0, wanted.replace("\"a\")", "\"b\")").replace("(\"a\"", "(\"b\""));
    }

    #[test]
    fn choices_and_translations_keep_a_word_that_is_also_a_sliders_name() {
        let words = r#"(ask: "Is the load light?", choices: ["No load", "A load"], answer: "No load",
            mistakes: [(answer: "A load", hint: "Weigh the load.")])],
            translations: { "fr": { "Is the load light?": "La charge (load) est-elle légère ?" } })"#;
        let lesson = |name: &str| {
            format!(
                r#"(sliders: [(name: "{name}", value: 4, range: (1, 9))],
                questions: [(ask: "Double it.", answer: "2*{name}"), {words}"#
            )
        };
        let (mut source, slider) = (Source(lesson("load")), Part { list: "sliders", index: 0 });
        source.rename(slider, "cargo");
        assert_eq!(source.0, lesson("cargo"));

        let mut source = Source(lesson("load"));
        source.delete(slider);
        assert!(source.0.contains("2*(4)") && source.0.ends_with(words), "{}", source.0);
    }

    #[test]
    fn what_needs_a_deleted_part_goes_with_it() {
        let mut source = Source(LAB.into());
        assert_eq!(source.delete(Part { list: "sliders", index: 0 }), 0);
        assert_eq!(source.delete(Part { list: "bodies", index: 0 }), 4);
        let counts = ["bodies", "forces", "readouts", "events"].map(|list| source.items(list).len());
        assert_eq!((counts, source.get("bodies/0/on")), ([1, 1, 1, 0], None));
        assert_eq!(source.shown("bodies/0/shape/radius").as_deref(), Some("(4)/8"));
    }
}
