//! Files as people save and type them.

use crate::launch::*;

/// After one second, `Würfel` is at y = 10 − 8/2.
const LAB: &str = r#"(
    format: 1,
    title: "Chute, déjà vu",
    gravity: (0, -8.0, 0),
    bodies: [
        (name: "Würfel", shape: Sphere(radius: 0.5), mass: 2.5, position: (0, 10, 0), fixed: false),
    ],
    readouts: [(name: "höhe", value: "Würfel.y", unit: "m")],
)
"#;

fn assignment() -> String {
    let lab = LAB.replace("    format: 1,\n", "");
    let check = r#"(name: "für", points: 1, scene: "é", expect: [Value(of: "Würfel.y", is: 6)])"#;
    format!(
        "(\nformat: 1,\ntitle: \"Été\",\nkind: Integrator,\nscenes: {{ \"é\": {lab} }},\nchecks: [{check}],\n)\n"
    )
}

/// The same text, as different editors save it.
fn savings(text: &str, comment: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    vec![
        marked.clone().into(),
        text.replace('\n', "\r").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.chars().map(|letter| u8::try_from(letter).unwrap()).collect(),
        text.replace('ü', "u\u{308}").replace('É', "E\u{301}").into(),
        format!("{comment}\n\n{}", text.replace('\n', &format!("\t{comment}\n"))).into(),
    ]
}

const PATH: &str = "Física 2/mi archivo";

fn each_saving(text: &str, comment: &str, extension: &str, check: impl Fn(&Folder, &str)) {
    for bytes in savings(text, comment) {
        let name = format!("{PATH}.{extension}");
        check(&Folder::new().with(&name, bytes), &name.replace(' ', "~"));
    }
}

#[test]
fn lab_gives_the_same_run_however_it_is_saved() {
    for comment in ["// a (note", "/* a ] \" note */"] {
        each_saving(LAB, comment, "ron", |folder, name| {
            let summary = folder.run(&format!("run {name} --time 1 --json")).json();
            near(summary["readouts"]["höhe"].as_f64().unwrap(), 6.0, 1e-9);
            assert_eq!(summary["bodies"][0]["name"], "Würfel");
        });
    }
}

#[test]
fn assignment_gives_the_same_starter_however_it_is_saved() {
    each_saving(&assignment(), "// a (note", "ron", |folder, name| {
        assert_eq!(folder.run(&format!("new work --assignment {name}")).status, 0);
        assert!(folder.read("work/README.md").starts_with("# Été\n"));
        let summary = folder.run("run work/scene.ron --time 1 --json").json();
        near(summary["readouts"]["höhe"].as_f64().unwrap(), 6.0, 1e-9);
    });
}

#[test]
fn letters_start_at_the_same_places_however_they_are_saved() {
    each_saving("É 1 2.5 -3\nB 0 4 5\n", "# a note", "txt", |folder, name| {
        let summary = folder.run(&format!("run boids --set letters={name} --steps 0 --json")).json();
        let bodies = summary["bodies"].as_array().unwrap();
        let letter = bodies.iter().find(|body| body["name"].as_str().unwrap().starts_with('É')).unwrap();
        assert_eq!(vector(&letter["position"]), forcelab_sdk::vec3(1.0, 2.5, -3.0));
    });
}

#[test]
fn slip_is_named_and_its_line_shown_in_a_lab_and_in_an_assignment() {
    let slips: &[(&str, &str, &[&str])] = &[
        ("\"Chute, déjà vu\"", "“Chute”", &["straight double quotes", "title: “Chute”"]),
        ("vu\"", "vu”", &["quote is not closed", "title: \"Chute"]),
        ("höhe\"", "höhe”", &["quote is not closed", "name: \"höhe”"]),
        ("\"Würfel\"", "'Würfel'", &["straight double quotes", "name: 'Würfel'"]),
        ("mass: 2.5", "mass: 2,5", &["with a point: 2.5", "mass: 2,5"]),
        ("-8.0", "-8,1", &["with a point: -8.1", "gravity: (0, -8,1, 0)"]),
        ("0.5)", "0,5)", &["with a point: 0.5", "radius: 0,5"]),
        ("-8.0", "−8.0", &["minus", "gravity: (0, −8.0"]),
        ("2.5,", "2.5", &["expected a comma", "mass: 2.5 position"]),
        ("-8.0, 0),", "-8.0, 0)", &["expected a comma", "bodies: ["]),
        ("2.5,", "2.5 kg,", &["SI units", "mass: 2.5 kg"]),
        ("false),", "false,", &["closing bracket is missing", "The `(` on line"]),
        ("0.5),", "0.5,", &["closing bracket is missing", "radius: 0.5, mass"]),
        ("    ],\n", "", &["closing bracket is missing", "The `[` on line", "readouts: ["]),
        ("radius: 0.5", "0.5", &["name of a field", "Sphere(0.5)"]),
        ("(0, -8.0, 0)", "-8.0", &["(0, -9.81, 0)", "gravity: -8.0"]),
        ("Sphere", "sphere", &["Did you mean `Sphere`", "shape: sphere"]),
        ("mass", "Mass", &["Did you mean `mass`", "Mass: 2.5"]),
        ("false", "False", &["small letters", "fixed: False"]),
        ("mass:", "mass =", &["name: value", "mass = 2.5"]),
        ("    gravity", "    # down\n    gravity", &["start with //", "# down"]),
        ("format: 1,", "format: 3, wind <- 3,", &["format 3", "newer Forcelab", "format: 3,"]),
    ];
    for text in [LAB.to_string(), assignment()] {
        for (right, wrong, words) in slips {
            assert!(text.contains(right));
            let said = Folder::new().with("a.ron", text.replacen(right, wrong, 1)).run("check a.ron");
            said.fails(2, &[words, &["a.ron:"][..]].concat());
        }
    }
}
