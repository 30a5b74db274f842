//! Every block is of a kind that is tested, and all RON loads, in a block or in running text.

use super::pages::*;
use super::require;
use crate::launch::*;

/// What a fragment may name. Each is left out if the fragment has that field itself.
const SURROUNDINGS: [(&str, &str); 3] = [
    (
        "bodies:",
        r#"[(name: "ball", shape: Sphere(radius: 0.1), position: (0, 1, 0)),
            (name: "a", shape: Point, position: (-0.5, 0, 0)), (name: "b", shape: Point, position: (0.5, 0, 0)),
            (name: "post", shape: Point, fixed: true, position: (0, 3, -1)),
            (name: "wheel", shape: Cylinder(radius: 0.5, length: 0.1), position: (0, 3, 0)),
            (name: "floor", shape: Plane(normal: (0, 1, 0)), position: (0, -2, 0))]"#,
    ),
    ("sliders:", r#"[(name: "angle", value: 30, range: (0, 60))]"#),
    ("readouts:", r#"[(name: "speed", value: "ball.speed")]"#),
];

/// Where in a lab file a sample in running text may belong. It takes the place of the `@`.
const PLACES: [&str; 18] = [
    "@,",
    "@,\nbodies: [],\nreadouts: [],",
    "plugin: \"magnets\", @,\nbodies: [],\nreadouts: [],",
    "forces: [@],",
    "joints: [@],",
    "view: (@),",
    "bodies: [(shape: @)],\nreadouts: [],",
    "bodies: [(shape: Point, rotation: @)],\nreadouts: [],",
    "forces: [Drag(linear: 1, @)],",
    r#"sliders: [(name: "n", value: 1, range: (0, 2), @)],"#,
    r#"events: [(name: "gate", when: Zero("t - 1"), @)],"#,
    r#"joints: [Rope(between: ("a", "b"), @)],"#,
    r#"joints: [Hinge(between: ("post", "wheel"), at: (0, 3, 0), @)],"#,
    r#"joints: [Track(on: "ball", @)],"#,
    r#"joints: [Track(on: "ball", x: "s", y: 1, z: 0, range: (-1, 1), @)],"#,
    r#"joints: [Rod(name: "string", between: ("a", "b"))], events: [(name: "snip", when: Zero("t - 1"), @)],"#,
    r#"chains: [(count: 2, @, to: (2, 3, -1), body: (name: "bead", shape: Point), link: Rod())],"#,
    // An assignment's test.
    r#"(title: "", kind: Integrator, checks: [(name: "it", points: 1, scene: "it", expect: [@])],
        scenes: { "it": (duration: 1, sliders: [(name: "k", value: 1, range: (1, 2))],
                         bodies: [(name: "ball", shape: Point)], forces: [Drag(linear: "k")]) })"#,
];

#[test]
fn every_block_is_of_a_known_kind() {
    check_each(|_, item| {
        let Item::Block { language, text } = item else { return Ok(false) };
        let is_known = match language.as_str() {
            "sh" | "ron" | "rust" => true,
            // The tests of Python run each starter.
            "python" => text.starts_with("{{#include ../../labs/starters/") && text.lines().count() == 1,
            // A file under the command that reads it, or else equations.
            "text" => text.starts_with("# forcelab ") || text.lines().all(|line| line.contains(" = ")),
            _ => false,
        };
        require(is_known, format!("nothing tests this `{language}` block"))?;
        Ok(true)
    });
}

#[test]
fn every_ron_block_passes_check_with_no_warning() {
    check_each(|_, item| match item {
        Item::Block { language, text } if language == "ron" => {
            let said = Folder::new().with("sample.ron", whole(text)).run("check sample.ron");
            require(said.status == 0 && said.err.is_empty(), said.err).map(|()| true)
        }
        _ => Ok(false),
    });
}

#[test]
fn every_piece_of_ron_in_running_text_passes_check_in_some_place() {
    check_each(|_, item| match item {
        Item::Code(code) if is_ron(code) => {
            let attempt = |place: &&str| {
                let folder = Folder::new().with("sample.ron", whole(&place.replace('@', code)));
                let said = folder.run("check sample.ron --plugin SPECIMENS");
                said.status == 0 && said.err.is_empty()
            };
            require(PLACES.iter().any(attempt), format!("`{code}` fits nowhere")).map(|()| true)
        }
        _ => Ok(false),
    });
}

/// Whether a phrase in backticks starts as `Drag(`, `stop: ` or `(axis: ` does.
fn is_ron(code: &str) -> bool {
    let code = code.trim_start_matches('(');
    let rest = code.trim_start_matches(|sign: char| sign.is_ascii_alphabetic() || sign == '_');
    rest.starts_with(": ") || (rest.starts_with('(') && code.starts_with(char::is_uppercase))
}

fn whole(sample: &str) -> String {
    if sample.starts_with('(') {
        return sample.into();
    }
    let lacking =
        SURROUNDINGS.iter().filter(|(field, _)| !sample.lines().any(|line| line.starts_with(field)));
    format!("({sample}{})", lacking.map(|(field, value)| format!("{field} {value},\n")).collect::<String>())
}
