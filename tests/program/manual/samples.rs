//! Every block is of a kind that is tested, and those in RON load.

use super::pages::*;
use super::require;
use crate::launch::*;

/// What a fragment may name. Each is left out if the fragment has that field itself.
const SURROUNDINGS: [(&str, &str); 3] = [
    (
        "bodies:",
        r#"[(name: "ball", shape: Sphere(radius: 0.1), position: (0, 1, 0)),
            (name: "floor", shape: Plane(normal: (0, 1, 0)), position: (0, -2, 0))]"#,
    ),
    ("sliders:", r#"[(name: "angle", value: 30, range: (0, 60))]"#),
    ("readouts:", r#"[(name: "speed", value: "ball.speed")]"#),
];

#[test]
fn every_block_is_of_a_known_kind() {
    check_each(|_, item| {
        let Item::Block { language, text } = item else { return Ok(false) };
        let is_known = match language.as_str() {
            "sh" | "ron" | "rust" => true,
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

fn whole(sample: &str) -> String {
    if sample.starts_with('(') {
        return sample.into();
    }
    let lacking =
        SURROUNDINGS.iter().filter(|(field, _)| !sample.lines().any(|line| line.starts_with(field)));
    format!("({sample}{})", lacking.map(|(field, value)| format!("{field} {value},\n")).collect::<String>())
}
