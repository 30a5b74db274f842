//! `forcelab grade` on a lesson's hand-ins.

use serde_json::{Value, json};

use crate::launch::*;

const LESSON: &str = include_str!("../frozen/hand-in-1/lesson.ron");

/// The masses of Pupil A and Pupil B, by the algorithm in the manual.
const MASSES: [f64; 2] = [4.498586378356192, 1.1611333862269637];

/// A hand-in that has nothing but its block of data.
pub fn hand_in(pupil: &str, mass: &str, words: &str) -> String {
    let answers = [
        ("How does the block move?", "Steadily"),
        ("Find the block's mass.", mass),
        ("Explain how you found it.", words),
    ];
    let answers = answers.map(|(ask, text)| json!({ "ask": ask, "text": text }));
    let data = json!({ "format": 1, "lesson": "find-the-mass", "pupil": pupil, "answers": answers });
    format!(
        r#"<script type="application/json" id="forcelab-hand-in">{}</script>"#,
        data.to_string().replace('<', "\\u003c")
    )
}

fn class() -> Folder {
    Folder::new()
        .with("lesson.ron", LESSON)
        .with("in/a.html", hand_in("Pupil A", &format!("{:.0} g", 1000.0 * MASSES[0]), "F = m·a"))
        .with("in/b.html", hand_in("Pupil B", &format!("{:.1}", 9.81 * MASSES[1]).replace('.', ","), ""))
}

fn scores(result: &Value) -> Value {
    result["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|each| json!([each["name"], each["score"]]))
        .collect()
}

#[test]
fn pupils_name_draws_the_mystery_and_set_overrides_the_files_value() {
    let folder = class();
    let mass = |options: &str| {
        3.0 / folder.run(&format!("run lesson.ron --json {options}")).json()["readouts"]["speed"]
            .as_f64()
            .unwrap()
    };
    let cases =
        [("", 2.0), ("--set mass=4", 4.0), ("--pupil Pupil~A", MASSES[0]), ("--pupil ~PUPIL~~b", MASSES[1])];
    for (options, wanted) in cases {
        near(mass(options), wanted, 1e-12);
    }
}

#[test]
fn each_pupil_is_marked_against_their_own_mystery() {
    let folder = class();
    let result = folder.run("grade lesson.ron in --json --feedback notes").json();
    assert_eq!(scores(&result), json!([["Pupil A", 2.0], ["Pupil B", 0.0]]));
    assert!(folder.read(&format!("notes/{}", folder.names_in("notes")[1])).contains("That is its weight."));
    assert_eq!(result["questions"][0]["counts"][0], json!({ "answer": "Steadily", "pupils": 2 }));
}

#[test]
fn damaged_stray_and_repeated_hand_ins_are_named_and_cost_nobody_else_a_mark() {
    let folder = class()
        .with("in/repeated.html", hand_in("pupil  a", "99", ""))
        .with("in/torn.html", &hand_in("Pupil C", "1", "")[..90])
        .with("in/stray.html", hand_in("Pupil D", "1", "").replace("find-the-mass", "another"))
        .with("in/newer.html", hand_in("Pupil E", "1", "").replace(r#""format":1"#, r#""format":99"#))
        .with("in/hollow.html", "");
    let result = folder.run("grade lesson.ron in --json --html class.html").json();
    assert_eq!(scores(&result), json!([["Pupil A", 2.0], ["Pupil B", 0.0]]));
    for name in ["torn", "stray", "repeated", "newer", "hollow"] {
        assert!(
            result["notes"].to_string().contains(name) && folder.read("class.html").contains(name),
            "{name}"
        );
    }
}

#[test]
fn pupils_words_stay_text() {
    let folder = class().with("in/c.html", hand_in("=1+1<b>", "<i>2", "<img src=x>"));
    assert_eq!(folder.run("grade lesson.ron in --csv marks.csv --html class.html").status, 0);
    let page = folder.read("class.html");
    assert!(
        page.contains("&lt;img src=x&gt;") && ["<img", "<b>", "<i>"].iter().all(|tag| !page.contains(tag))
    );
    let cells = folder.table("marks.csv").concat();
    assert!(
        cells.iter().any(|cell| cell.contains("=1+1")) && !cells.iter().any(|cell| cell.starts_with('='))
    );
}

#[test]
fn platforms_id_comes_before_the_typed_name() {
    let work = hand_in("Pupil A", &MASSES[0].to_string(), "");
    let roster = "Student,ID,SIS User ID,SIS Login ID,Section,Find the mass (77)\n    Points Possible,,,,,2\n\
        \"One, Pupil\",101,,,S,\n\"Two, Pupil\",102,,,S,\n";
    let folder = class()
        .with("all.zip", zipped(&[("twopupil_102_9001_work.html", work.as_bytes())]))
        .with("roster.csv", roster);
    let said = folder.run("grade lesson.ron all.zip --roster roster.csv --csv marks.csv");
    assert_eq!(said.status, 0, "{}", said.err);
    let table = folder.table("marks.csv");
    let mark = |id: &str| table.iter().find(|row| row[1] == id).map_or("", |row| row.last().unwrap());
    assert_eq!([mark("101"), mark("102")], ["0", "2"]);
}

#[test]
fn frozen_hand_ins_keep_their_marks() {
    let frozen = root().join("tests/frozen/hand-in-1");
    let result = class()
        .run(&format!("grade lesson.ron {0}/page.html {0}/window.html --json", frozen.display()))
        .json();
    assert_eq!(
        (scores(&result), &result["notes"]),
        (json!([["Pupil A", 2.0], ["Pupil B", 0.0]]), &json!([]))
    );
    assert!(
        result["submissions"][1]["checks"][0]["message"].as_str().unwrap().contains("That is its weight.")
    );
}
