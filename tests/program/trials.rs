//! `run --sweep`, and the tables of the teacher's guide.

use crate::launch::*;

#[test]
fn sweep_gives_a_trial_for_each_pair_of_values() {
    let sweep = forcelab("run lesson-2-range --sweep speed=3,12 --sweep angle=15,45,80 --json").json();
    let pairs = [3.0, 12.0].into_iter().flat_map(|speed| [15.0, 45.0, 80.0_f64].map(|angle| (speed, angle)));
    assert_eq!(sweep["trials"].as_array().unwrap().len(), 6);
    for (trial, (speed, angle)) in sweep["trials"].as_array().unwrap().iter().zip(pairs) {
        assert_eq!(trial["set"], serde_json::json!({ "speed": speed, "angle": angle }));
        let (landing, angle) = (&trial["events"][0], angle.to_radians());
        near(landing["time"].as_f64().unwrap(), 2.0 * speed * angle.sin() / 9.81, 1e-8);
        near(trial["readouts"]["range"].as_f64().unwrap(), speed * speed * (2.0 * angle).sin() / 9.81, 1e-7);
        assert_eq!((&landing["time"], &landing["readouts"]), (&trial["time"], &trial["readouts"]));
    }
}

#[test]
fn wrong_sweep_is_refused_before_any_trial() {
    let refusals: [(&str, &[&str]); 4] = [
        ("speed=4,40", &["from 2 to 12"]),
        ("sped=4", &["`speed`"]),
        ("speed=4,,5", &["speed"]),
        ("speed=4 --sweep speed=5", &["swept twice"]),
    ];
    for (sweep, words) in refusals {
        forcelab(&format!("run lesson-2-range --sweep {sweep}")).fails(2, words);
    }
}

/// The guide's figures come from its formulas. Each table follows the command that must give it.
#[test]
fn guides_measurements_are_what_a_class_gets() {
    let pages = root().join("book/src").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.file_name().unwrap().to_string_lossy().starts_with("lesson-"));
    let guide: String = pages.map(|page| std::fs::read_to_string(page).unwrap()).collect();
    let mut labs = std::collections::BTreeSet::new();
    for part in guide.split("```sh\nforcelab ").skip(1) {
        let (command, folder) = (part.lines().next().unwrap(), Folder::new());
        let said = folder.run(&format!("{command} --csv trials.csv"));
        assert_eq!((said.status, said.err.as_str()), (0, ""), "{command}");
        labs.insert(command.split(' ').nth(1).unwrap());

        let lines =
            part.lines().skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|'));
        let table: Vec<Vec<_>> =
            lines.map(|line| line.trim_matches('|').split('|').map(str::trim).collect()).collect();
        let mut trials = csv::Reader::from_path(folder.path("trials.csv")).unwrap();
        let header = trials.headers().unwrap().clone();
        let trials: Vec<_> = trials.records().map(Result::unwrap).collect();
        // The guide has a row for each quantity, and the row of `---` under the first is passed over.
        for row in table.iter().filter(|row| row[0] != "---") {
            let column = header
                .iter()
                .position(|title| title == row[0])
                .unwrap_or_else(|| panic!("{row:?} in {header:?}"));
            assert_eq!(row.len(), 1 + trials.len(), "{command}");
            for (printed, trial) in row[1..].iter().zip(&trials) {
                let last_digit =
                    10_f64.powi(-(printed.split_once('.').map_or(0, |(_, digits)| digits.len()) as i32));
                let (got, want): (f64, f64) =
                    (trial[column].parse().unwrap(), printed.replace('−', "-").parse().unwrap());
                assert!((got - want).abs() <= 0.5001 * last_digit, "{command}: {got} is not in {row:?}");
            }
        }
    }
    assert_eq!(labs.len(), 12);
}

#[test]
fn trial_that_ends_before_its_event_is_warned_of() {
    // In 1 s a body falls 4.9 m.
    let lab = r#"(duration: 1, sliders: [(name: "h", value: 1, range: (1, 9))],
        bodies: [(name: "a", shape: Point, position: (0, "h", 0))], events: [(name: "down", when: Zero("a.y"), stop: true)])"#;
    let folder = Folder::new().with("a.ron", lab);
    let said = folder.run("run a.ron --sweep h=4.8,5");
    assert!(
        said.status == 0 && said.err.lines().count() == 1 && said.err.contains("h=5: `down`"),
        "{}",
        said.err
    );
    assert_eq!(folder.run("run a.ron --sweep h=4.8,5 --time 2").err, "");
}
