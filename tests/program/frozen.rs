//! The two promises: what was written or saved with a release works in every later one.
//!
//! These are the tests of release 0.1, and the helpers that the tests of later releases share.

use std::collections::BTreeSet;
use std::io::Read;

use ciborium::Value as Cbor;
use forcelab_labfile::{Components, Flat, Model, Tools, View};
use forcelab_sdk::{Vec3, vec3};
use forcelab_session::{LabSource, Launch};
use forcelab_sim::{Description, Options};
use pollster::FutureExt;
use serde_json::Value;

use crate::launch::*;

/// With a copy of the frozen files of release 0.1.
pub fn frozen() -> Folder {
    copy_of(&["format-1", "release-0.1"])
}

/// With a copy of the files in some folders of `tests/frozen`.
pub fn copy_of(folders: &[&str]) -> Folder {
    folders
        .iter()
        .flat_map(|name| root().join("tests/frozen").join(name).read_dir().unwrap())
        .flatten()
        .filter(|file| file.path().is_file())
        .fold(Folder::new(), |folder, file| {
            folder.with(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap())
        })
}

pub fn describe(lab: LabSource) -> Description {
    let launch = Launch { lab, options: Options::default() };
    forcelab_host::launcher(PROGRAM.into()).start().unwrap().open(&launch).block_on().unwrap().0
}

/// One vector of each named body, such as its `velocity`, is within a millionth of its answer.
#[track_caller]
pub fn has_vectors(summary: &Value, key: &str, answers: &[(&str, Vec3)]) {
    for (name, answer) in answers {
        let body = summary["bodies"].as_array().unwrap().iter().find(|body| body["name"] == *name);
        let got = vector(&body.unwrap_or_else(|| panic!("{name} is lost"))[key]);
        assert!((got - answer).norm() < 1e-6, "the {key} of {name} is {got:?}, and not {answer:?}");
    }
}

/// `lab.ron` after its half second, with g = 8.
fn has_the_textbooks_answers(summary: &Value) {
    let bodies = summary["bodies"].as_array().unwrap();
    let answers = [
        // The ball lands at 2 m/s after a quarter of a second, and leaves at 1.5 m/s.
        ("ball", vec3(1.0, 1.5 - 8.0 * 0.25, 0.0)),
        ("crate", vec3(4.0 - 0.25 * 8.0 * 0.5, 0.0, 0.0)),
        ("bob", vec3(0.0, -8.0 / 4.0 * 2_f64.sin(), 0.0)),
        ("rodded", vec3(0.0, 0.0, 0.0)),
        ("roped", vec3(0.0, 0.0, 0.0)),
        ("heavy", vec3(0.0, -8.0 / 2.0 * 0.5, 0.0)),
        // The electric field bears the ion's weight, and the ion turns at q·B/m.
        ("ion", vec3(1_f64.cos(), -1_f64.sin(), 0.0)),
        ("feather", vec3(0.0, -2.0, 0.0)),
        ("rocket", vec3(3.0, -4.0, 0.0)),
    ];
    has_vectors(summary, "velocity", &answers);
    assert_eq!((bodies.len(), &summary["steps"], &summary["solver"]), (18, &100.into(), &"rk4".into()));
    for (number, answer) in [
        (&summary["readouts"]["climb"], 2.0),
        (&summary["expected"]["climb"], 2.0),
        (&summary["events"][0]["time"], 0.1234),
        (&summary["events"][1]["time"], 0.25),
    ] {
        near(number.as_f64().unwrap(), answer, 1e-6);
    }
}

#[test]
fn lab_files_open_whole() {
    let folder = frozen();
    has_the_textbooks_answers(&folder.run("run lab.ron --json").json());
    let Description { title, summary, notes, seed, compare, view, desk, .. } =
        describe(forcelab_host::read_lab(&folder.path("lab.ron")).unwrap());
    assert_eq!([title, summary, notes], ["Every field", "One of each.", "Some \"notes\" in *Markdown*."]);
    assert_eq!((seed, compare.len()), (7, 2));
    let View { frame, from, camera, flat, follow, select, hide, .. } = view.clone();
    assert_eq!((frame, from), (Some([vec3(1.0, 2.0, 3.0), vec3(4.0, 5.0, 6.0)]), Some(vec3(0.0, 0.0, 1.0))));
    assert_eq!((camera, flat), (Some([vec3(0.0, 1.0, 5.0), vec3(0.0, 1.0, 0.0)]), Some(Flat::Side)));
    assert_eq!([follow.unwrap(), select.unwrap(), hide.concat()], ["ball", "crate", "drag"]);
    assert_eq!([view.zoom, view.arrow_size, view.speed], [2.0, 1.5, 0.5]);
    assert!(!view.forces && !view.contacts && view.velocities && view.momenta && view.trails);
    assert!(view.plots && view.pause && view.wait && view.ghosts);

    let fits: Vec<_> = desk.plots.iter().filter_map(|plot| plot.fit).collect();
    assert_eq!(fits, [Model::Line, Model::Parabola, Model::Sine, Model::Exponential]);
    assert!(desk.plots[0].range == Some([0.0, 0.25]) && desk.plots[0].y.len() == 2 && desk.plots[3].trials);
    let Tools { ruler, protractor, stopwatch, strobe, center_of_mass, energy_bars, components } = desk.tools;
    assert!(ruler.is_some() && protractor.is_some() && stopwatch && center_of_mass && energy_bars);
    assert_eq!((strobe, components), (Some(0.1), Some(Components::Surface)));
    assert_eq!(desk.trials.rows, [vec![8.0, 2.0], vec![4.0]]);
    assert_eq!(
        (desk.measured[0].start, &desk.measured[0].readings[..]),
        (1.0, &[[1.0, 0.5], [1.1, 0.46]][..])
    );

    let flock = folder.run("run lab-with-plugin.ron --steps 0 --json").json();
    assert!(
        flock["bodies"]
            .as_array()
            .unwrap()
            .iter()
            .any(|body| vector(&body["position"]) == vec3(1.0, 2.5, -3.0))
    );
}

#[test]
fn plugin_of_each_kind_earns_all_the_marks_of_its_assignment() {
    let folder = frozen();
    let plugins = ["lab", "force", "integrator", "backend"].map(|kind| (kind, format!("{kind}.rs")));
    for (kind, work) in plugins.into_iter().chain([("lab-file", "lab-with-plugin.ron".into())]) {
        let marked =
            &folder.run(&format!("grade assignment-{kind}.ron {work} --json")).json()["submissions"][0];
        assert!(marked["score"] == marked["max_score"] && marked["score"] != 0.0, "{kind}: {marked}");
    }
}

fn values_in(recording: &[u8]) -> Vec<Cbor> {
    let (packed, mut bytes) = (recording.splitn(2, |byte| *byte == b'\n').nth(1).unwrap(), Vec::new());
    flate2::read::GzDecoder::new(packed).read_to_end(&mut bytes).unwrap();
    let mut rest = &bytes[..];
    std::iter::from_fn(|| (!rest.is_empty()).then(|| ciborium::from_reader(&mut rest).unwrap())).collect()
}

/// Everything in the old value must be in the new one, which may have more fields.
fn keeps(old: &Cbor, new: &Cbor, path: &str) {
    match (old, new) {
        (Cbor::Map(old), Cbor::Map(new)) => old.iter().for_each(|(key, old)| {
            let (path, new) =
                (format!("{path}.{}", key.as_text().unwrap()), new.iter().find(|(own, _)| own == key));
            keeps(old, &new.unwrap_or_else(|| panic!("{path} is lost")).1, &path);
        }),
        (Cbor::Array(old), Cbor::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| keeps(old, new, path));
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

/// A field of a recording that had been renamed would be passed over silently, but would not be written again.
pub fn keeps_every_field(folder: &Folder, name: &str) {
    let files = [
        std::fs::read(folder.path(name)).unwrap(),
        forcelab_host::read_recording(&folder.path(name), 1000).unwrap().to_bytes(),
    ];
    let [old, new] = files.map(|bytes| Cbor::Array(values_in(&bytes)));
    keeps(&old, &new, name);
}

#[test]
fn recordings_open_whole() {
    let folder = frozen();
    has_the_textbooks_answers(&folder.run("replay recording-scene.rec --json").json());
    for name in ["recording-scene.rec", "recording-plugin.rec"] {
        keeps_every_field(&folder, name);
    }
}

/// Every line of a frozen list is still among those of today.
#[track_caller]
pub fn still_has(list: &str, today: BTreeSet<String>) {
    let text = std::fs::read_to_string(root().join("tests/frozen").join(list)).unwrap();
    let lost: Vec<_> = text.lines().filter(|line| !today.contains(*line)).collect();
    assert!(!text.is_empty() && lost.is_empty(), "{list} has lost {lost:#?}");
}

/// Each value's path and type.
fn keys_of(value: &Value, path: String, keys: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(fields) => {
            return fields.iter().for_each(|(key, value)| keys_of(value, format!("{path}.{key}"), keys));
        }
        Value::Array(items) => return items.iter().for_each(|item| keys_of(item, format!("{path}[]"), keys)),
        Value::Null => None,
        Value::Bool(_) => Some("boolean"),
        Value::Number(_) => Some("number"),
        Value::String(_) => Some("string"),
    };
    keys.extend(kind.map(|kind| format!("{path}: {kind}")).into_iter().chain([path]));
}

/// The keys of the JSON that some commands print, each under its heading, and of the `results.json` that one of
/// them writes for Gradescope. Then come the columns of the `tables` that they write.
pub fn keys_and_columns(folder: &Folder, commands: &[(&str, &str)], tables: &[&str]) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    for (heading, arguments) in commands {
        keys_of(&folder.run(&format!("{arguments} --json")).json(), heading.to_string(), &mut keys);
    }
    keys_of(&serde_json::from_str(&folder.read("results.json")).unwrap(), "gradescope".into(), &mut keys);
    for table in tables {
        keys.extend(folder.table(table)[0].iter().map(|title| format!("{table}: {title}")));
    }
    keys
}

#[test]
fn json_keeps_its_keys_and_tables_their_columns() {
    let folder = frozen().with("y.csv", "t,y\n0,0.5\n0.1,0.46\n");
    let commands = [
        "list",
        "run lab.ron --measured y.csv --match y=ball.y",
        "run lab.ron --time 0.01 --csv run.csv",
        "run lab.ron --time 0 --sweep g=4",
        "replay recording-scene.rec",
        "compare orbit --solver euler,rk4 --converge --time 2 --csv compare.csv",
        "grade assignment-lab-file.ron lab-with-plugin.ron --gradescope results.json --csv grade.csv",
    ];
    let commands = commands.map(|arguments| (arguments.split(' ').next().unwrap(), arguments));
    let keys = keys_and_columns(&folder, &commands, &["run.csv", "compare.csv", "grade.csv"]);
    still_has("release-0.1/keys.txt", keys);
}

/// Each flag in the help of some commands, whose names have spaces between them.
pub fn flags_of(commands: &str) -> BTreeSet<String> {
    let of_command = |command: &str| {
        let help = forcelab(&format!("{command} --help")).out;
        let flags = help.lines().filter(|line| line.trim_start().starts_with('-')).flat_map(|line| {
            line.split([' ', ',']).filter(|word| !word.is_empty()).take_while(|word| word.starts_with('-'))
        });
        flags.map(|flag| format!("{command} {flag}")).collect::<Vec<_>>()
    };
    commands.split(' ').flat_map(of_command).collect()
}

#[test]
fn commands_keep_their_flags() {
    let commands = "open list run replay compare shot new watch grade check doctor completions";
    still_has("release-0.1/flags.txt", flags_of(commands));
}

/// All that `list` names, with each solver's options and each lab's parameters and readouts.
pub fn bundled_names() -> BTreeSet<String> {
    let (listing, mut names) = (forcelab("list --json").json(), BTreeSet::new());
    for (kind, entries) in listing.as_object().unwrap() {
        for entry in entries.as_array().unwrap() {
            let name = entry["name"].as_str().unwrap();
            let options = entry["options"].as_array().into_iter().flatten();
            let mut parts: Vec<_> =
                options.map(|it| format!(" option {}", it["name"].as_str().unwrap())).collect();
            if kind == "labs" {
                let lab = describe(LabSource::Named(name.into()));
                parts.extend(lab.parameters.iter().map(|it| format!(" parameter {}", it.name)));
                parts.extend(lab.readouts.iter().map(|it| format!(" readout {}", it.name)));
            }
            names.extend([String::new()].into_iter().chain(parts).map(|part| format!("{kind} {name}{part}")));
        }
    }
    names
}

#[test]
fn bundled_things_keep_their_names() {
    still_has("release-0.1/names.txt", bundled_names());
}
