//! The lists of flags, keys and names, which may grow but never lose a line.

use std::collections::BTreeSet;

use super::files::hand_in;
use crate::frozen::{bundled_names, copy_of, flags_of, keys_and_columns, still_has};
use crate::launch::*;

#[test]
fn commands_keep_their_flags() {
    let commands = "open list run replay compare shot share serve new watch grade check doctor completions";
    still_has("release-0.2/flags.txt", flags_of(commands));
}

#[test]
fn bundled_things_keep_their_names() {
    still_has("release-0.2/names.txt", bundled_names());
}

#[test]
fn json_keeps_its_keys_and_tables_their_columns() {
    // The first check is handed out, and the second is withheld. The work comes as Canvas names it.
    let assignment = r#"(title: "A fall", kind: LabFile, withheld: { "secret": 1 },
        checks: [(name: "falls", points: 1, time: 0.5, expect: [Value(of: "dust.vy", is: -4, within: 1e-6)])])"#;
    let folder = copy_of(&["format-1", "format-2"]);
    let download =
        |name: &str, text: String| zipped(&[(&format!("onestudent_LATE_101_9001_{name}"), text.as_bytes())]);
    let downloads =
        [download("scene.ron", folder.read("shapes.ron")), download("work.html", hand_in("Steadily", 1.0))];
    let folder = folder
        .with("y.csv", "t,y\n0,50\n100,46\n")
        .with("fall.ron", assignment)
        .with("scenes.zip", &downloads[0])
        .with("hand-ins.zip", &downloads[1])
        .with("torn.html", &hand_in("Steadily", 1.0)[..90]);
    let commands = [
        ("list", "list"),
        ("run", "run lab.ron --measured y.csv --match y=ball.y --measured-unit cm --measured-unit t=ms"),
        ("run", "run joints.ron --time 0.01"),
        ("run", "run lesson.ron --pupil Student~One --csv run.csv"),
        ("run", "run lab.ron --time 0.3 --sweep g=4 --csv sweep.csv"),
        ("replay", "replay recording-hand.rec"),
        ("replay", "replay recording-scene.rec"),
        (
            "compare",
            "compare orbit --solver euler,rk4,dopri5 --converge --structure --time 2 --every 1 --csv compare.csv \
             --trajectories trajectories.csv --energies energies.csv",
        ),
        ("grade", "grade fall.ron scenes.zip --csv grade.csv"),
        ("grade", "grade assignment-lab-file.ron lab-with-plugin.ron --gradescope results.json"),
        ("grade-lesson", "grade lesson.ron hand-ins.zip torn.html --csv lesson.csv"),
    ];
    let tables = [
        "run.csv",
        "sweep.csv",
        "compare.csv",
        "trajectories.csv",
        "energies.csv",
        "grade.csv",
        "lesson.csv",
    ];
    still_has("release-0.2/keys.txt", keys_and_columns(&folder, &commands, &tables));
}

#[test]
fn python_package_keeps_its_names() {
    if !has_python() {
        return;
    }
    let said =
        super::plugins::python(&Folder::new().with("names.py", include_str!("python_names.py")), "names.py");
    assert_eq!(said.status, 0, "{}", said.err);
    still_has("release-0.2/python-names.txt", BTreeSet::from_iter(said.out.lines().map(String::from)));
}
