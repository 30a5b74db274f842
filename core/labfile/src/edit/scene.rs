//! Adding, renaming and deleting the parts of a scene, so that nothing is left naming what has gone.

use forcelab_sdk::Vec3;

use super::tokens::tokens;
use super::{Source, number, quoted, vector};

/// The lists whose items cannot be without a body or a readout that they name.
const DEPENDENTS: [&str; 4] = ["forces", "joints", "readouts", "events"];

/// The fields whose text is a body's name, and those whose text is neither that nor a formula.
const NAMING: [&str; 5] = ["between", "on", "follow", "select", "Impact"];
const PROSE: [&str; 14] = [
    "name", "title", "summary", "notes", "unit", "help", "color", "plugin", "solver", "compare", "hide",
    "columns", "params", "label",
];

/// An item of one of a lab file's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    /// Such as `bodies`.
    pub list: &'static str,
    /// Its place there.
    pub index: usize,
}

impl Part {
    /// The path of one of its fields.
    pub fn path(self, field: &str) -> String {
        format!("{}/{}/{field}", self.list, self.index).trim_end_matches('/').into()
    }
}

/// A body that can be added.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is called what it is")]
pub enum Piece {
    Ball,
    Block,
    Ramp,
    Floor,
    Wall,
    Anchor,
}

impl Piece {
    /// Every one.
    pub const ALL: [Piece; 6] =
        [Piece::Ball, Piece::Block, Piece::Ramp, Piece::Floor, Piece::Wall, Piece::Anchor];

    /// The name of the first of its kind.
    pub fn name(self) -> &'static str {
        ["ball", "block", "ramp", "floor", "wall", "anchor"][self as usize]
    }
}

impl Source {
    /// Adds a body about `size` wide, under a name that is free.
    pub fn add_body(&mut self, piece: Piece, position: Vec3, size: f64) -> Part {
        let shape = match piece {
            Piece::Ball => format!("Sphere(radius: {})", number(size / 2.0)),
            Piece::Block => format!("Box(size: {})", vector([size, size / 2.0, size])),
            Piece::Ramp => format!("Plane(normal: {}), restitution: 0", Source::tilted("20")),
            Piece::Floor => "Plane(normal: (0, 1, 0))".into(),
            Piece::Wall => {
                format!("Box(size: {}), fixed: true", vector([size / 2.0, 4.0 * size, 4.0 * size]))
            }
            Piece::Anchor => "Point, fixed: true".into(),
        };
        self.add_named("bodies", piece.name(), &format!("shape: {shape}, position: {}", vector(position)))
    }

    /// Adds an item with these fields, and with `name`, or that and a number if it is taken.
    pub fn add_named(&mut self, list: &'static str, name: &str, fields: &str) -> Part {
        let taken: Vec<_> = self.items(list).iter().filter_map(|item| item.shown("name")).collect();
        let mut names = [name.to_string()].into_iter().chain((2..).map(|count| format!("{name}{count}")));
        let name = names.find(|name| !taken.contains(name)).unwrap_or_default();
        Part { list, index: self.push(list, &format!("(name: {}, {fields})", quoted(&name))) }
    }

    /// The normal of a plane that falls to the right at an angle: degrees, or a formula for them.
    pub fn tilted(angle: &str) -> String {
        let is_simple = angle.chars().all(|letter| letter.is_alphanumeric() || "._".contains(letter));
        let angle = if is_simple { angle.to_string() } else { format!("({angle})") };
        format!("({}, {}, 0)", quoted(&format!("sin({angle}*deg)")), quoted(&format!("cos({angle}*deg)")))
    }

    /// The angle of a plane whose normal is written as [`tilted`](Self::tilted) writes it.
    pub fn tilt_of(&self, plane: Part) -> Option<String> {
        let [x, y, z] = [0, 1, 2].map(|axis| self.shown(&plane.path(&format!("shape/normal/{axis}"))));
        let (x, y, z) = (x?, y?, z?);
        let angle = x.strip_prefix("sin(").and_then(|rest| rest.strip_suffix("*deg)"));
        match angle.filter(|angle| y == format!("cos({angle}*deg)") && z == "0") {
            Some(angle) => {
                Some(angle.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(angle).into())
            }
            None => ([x, y, z] == ["0", "1", "0"]).then(|| "0".into()),
        }
    }

    /// Gives a body, slider or readout another name, wherever it is used.
    pub fn rename(&mut self, part: Part, new: &str) {
        if let Some(old) = self.shown(&part.path("name")) {
            self.replace_uses(part.list, &old, new);
        }
        self.set(&part.path("name"), &quoted(new));
    }

    /// Removes a part. A slider leaves its value behind in every formula. Whatever needs a body or a
    /// readout goes with it, and is counted in the result.
    pub fn delete(&mut self, part: Part) -> usize {
        let (name, value) = (self.shown(&part.path("name")), self.shown(&part.path("value")));
        self.remove(&part.path(""));
        let Some(name) = name.filter(|_| ["bodies", "sliders", "readouts"].contains(&part.list)) else {
            return 0;
        };
        if part.list == "sliders" {
            self.replace_uses(part.list, &name, &format!("({})", value.unwrap_or_default()));
            self.remove(&format!("params/{}", quoted(&name)));
            return 0;
        }
        let lists = ["bodies", "regions"]
            .map(|list| (0..self.items(list).len()).map(move |index| Part { list, index }));
        let stands = lists.into_iter().flatten().flat_map(|part| [part.path("on"), part.path("body/on")]);
        for path in stands.chain(["view/follow", "view/select"].map(String::from)) {
            if part.list == "bodies" && self.shown(&path).as_ref() == Some(&name) {
                self.remove(&path);
            }
        }
        let needs = |item: &Source| item.clone().replace_uses(part.list, &name, "") > 0;
        let mut count = 0;
        for list in DEPENDENTS {
            while let Some(index) = self.items(list).iter().position(needs) {
                count += 1 + self.delete(Part { list, index });
            }
        }
        count
    }

    /// Returns how many strings it changed. A plugin's own data is left alone.
    fn replace_uses(&mut self, list: &str, old: &str, new: &str) -> usize {
        let private: Vec<_> =
            ["scenes", "texts", "files"].iter().filter_map(|field| self.find(field)).collect();
        let (mut changes, mut field) = (Vec::new(), "");
        for token in tokens(&self.0, 0..self.0.len()) {
            let written = &self.0[token.clone()];
            let text = match written.ends_with(['"', '#']).then(|| crate::spanned::parse::<String>(written)) {
                Some(Ok(text)) if !private.iter().any(|span| span.contains(&token.start)) => text,
                _ => {
                    field = if written.starts_with(char::is_alphabetic) && written != "Some" {
                        written
                    } else {
                        field
                    };
                    continue;
                }
            };
            let changed = if NAMING.contains(&field) {
                if list == "bodies" && text == old { new.to_string() } else { continue }
            } else if PROSE.contains(&field) && (field, list) != ("params", "sliders") {
                continue;
            } else {
                renamed_in(&text, old, new, list == "bodies")
            };
            changes.extend((changed != text).then(|| (token, quoted(&changed))));
        }
        changes.iter().rev().for_each(|(span, text)| self.0.replace_range(span.clone(), text));
        changes.len()
    }
}

/// A formula, or a quantity's name, with one name in it changed. A body's is the part before a dot.
pub fn renamed_in(formula: &str, old: &str, new: &str, is_body: bool) -> String {
    let rename = |name: &str| match name.rsplit_once('.') {
        Some((body, part)) if is_body && body == old => Some(format!("{new}.{part}")),
        Some(("readout", name)) if !is_body && name == old => Some(format!("readout.{new}")),
        _ => (!is_body && name == old).then(|| new.to_string()),
    };
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_.".contains(letter);
    let piece = |piece: &str| {
        let name = piece.trim_end_matches(|letter| !is_in_name(letter));
        let is_call = piece.ends_with('(');
        rename(name).filter(|_| !is_call).map_or(piece.to_string(), |new| new + &piece[name.len()..])
    };
    rename(formula)
        .unwrap_or_else(|| formula.split_inclusive(|letter| !is_in_name(letter)).map(piece).collect())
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
    fn what_needs_a_deleted_part_goes_with_it() {
        let mut source = Source(LAB.into());
        assert_eq!(source.delete(Part { list: "sliders", index: 0 }), 0);
        assert_eq!(source.delete(Part { list: "bodies", index: 0 }), 4);
        let counts = ["bodies", "forces", "readouts", "events"].map(|list| source.items(list).len());
        assert_eq!((counts, source.get("bodies/0/on")), ([1, 1, 1, 0], None));
        assert_eq!(source.shown("bodies/0/shape/radius").as_deref(), Some("(4)/8"));
    }

    #[test]
    fn tilt_is_read_back_as_it_was_typed() {
        for angle in ["20", "-5", "angle", "2*(a + 1)"] {
            let source = Source(format!("(bodies: [(shape: Plane(normal: {}))])", Source::tilted(angle)));
            assert_eq!(source.tilt_of(Part { list: "bodies", index: 0 }).as_deref(), Some(angle));
        }
    }
}
