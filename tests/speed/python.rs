//! Plugins in Python: the wait after a save, the speed of a force, and the marking of a class.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use forcelab_host::{Tryout, Watch, Watched, find_python};
use forcelab_session::{Ending, LabSource, Launch, Launcher};
use forcelab_sim::Options;
use pollster::FutureExt;

use crate::timing::{Sheet, in_turn, seconds};

const PROGRAM: &str = env!("CARGO_BIN_EXE_forcelab");
const TRAP: &str = include_str!("../../labs/starters/force.py");
const VERLET: &str = include_str!("../solutions/verlet.py");

/// The simulated time of the force's run, in s.
const TIME: f64 = 10.0;
const STUDENTS: usize = 30;

pub fn plugins(sheet: &mut Sheet) {
    let python = match find_python() {
        Ok(python) => python,
        Err(why) => return sheet.target(false, why, "Python"),
    };
    sheet.heading(format!("Python {}", python.version));
    let (launcher, folder) =
        (forcelab_host::launcher(PROGRAM.into()), tempfile::tempdir().expect("there is a disk"));
    reloading(sheet, &launcher, &folder.path().join("watched.py"), &python.program);
    force(sheet, &launcher, &folder.path().join("trap.py"));
    class(sheet, &folder.path().join("class"));
}

fn write(path: &Path, text: &str) {
    std::fs::write(path, text).expect("there is room");
}

/// From the save until a new worker has taken a step, as under `watch`. The baseline only starts Python.
fn reloading(sheet: &mut Sheet, launcher: &Launcher, path: &Path, python: &Path) {
    write(path, VERLET);
    let (watch, mut text) = (Watch::new(launcher, path).expect("it is there"), VERLET.to_string());
    let step = || loop {
        match watch.news(Duration::from_secs(30)).expect("the save is seen") {
            Watched::Building => {}
            Watched::Broken(why) => panic!("{why}"),
            Watched::Built(tryout) => {
                let Tryout { launcher, lab, solvers } = *tryout;
                return run(&launcher, &Launch { lab, options: Options::default() }.on(&solvers[0]), 0.02);
            }
        }
    };
    step();
    let mut save = || {
        text.push('\n');
        write(path, &text);
        step();
    };
    let start = || drop(Command::new(python).args(["-c", ""]).status());
    let [saving, starting] = in_turn([&mut || seconds(&mut save), &mut || seconds(start)]);
    sheet.target(
        saving.best() < 1.0,
        format!("from save to step: {saving}; Python starts in {starting}"),
        "1 s",
    );
}

/// Runs a lab until `time`, and returns the seconds that its steps took.
fn run(launcher: &Launcher, launch: &Launch, time: f64) -> f64 {
    let mut worker = launcher.start().expect("it starts");
    worker.open(launch).block_on().expect("it opens");
    worker.run_to(time, Ending::Exactly).block_on().expect("it runs").step_seconds
}

/// The baseline is the same law, typed in the lab file.
fn force(sheet: &mut Sheet, launcher: &Launcher, path: &Path) {
    write(path, TRAP);
    let launcher = &Launcher { plugins: vec![path.into()], ..launcher.clone() };
    let [python, typed] = [r#"Plugin(name: "my-plugin")"#, r#"Potential(energy: "2*(x^2 + y^2 + z^2)")"#]
        .map(|law| {
            let text = format!(
                r#"(solver: "rk4", dt: "1/240", gravity: (0, 0, 0), forces: [{law}],
                regions: [(count: 10, size: (2, 2, 2), speed: 1, body: (shape: Point))])"#
            );
            Launch { lab: LabSource::Named("trap".into()).with_text(text), options: Options::default() }
        });
    let [python, typed] =
        in_turn([&mut || run(launcher, &python, TIME), &mut || run(launcher, &typed, TIME)]);
    let pace = TIME / python.best();
    let finding = format!(
        "a force on 10 bodies: {pace:.1} times real time, {} the time of a typed law",
        python.over(typed)
    );
    sheet.target(pace >= 4.0, finding, "4 times");
}

/// This is timed once, on the assignment with the most steps. The baseline is a class of one.
fn class(sheet: &mut Sheet, folder: &Path) {
    std::fs::create_dir(folder).expect("there is room");
    (0..STUDENTS).for_each(|number| write(&folder.join(format!("{number}.py")), VERLET));
    let mut full_marks = 0;
    let [one, all] = [&folder.join("0.py"), folder].map(|work| {
        seconds(|| {
            let output = Command::new(PROGRAM).args(["grade", "verlet", "--json"]).arg(work).output();
            let result: serde_json::Value =
                serde_json::from_slice(&output.expect("it starts").stdout).unwrap_or_default();
            let marked = result["submissions"].as_array().into_iter().flatten();
            full_marks = marked.filter(|student| student["score"] == student["max_score"]).count();
        })
    });
    let finding =
        format!("{STUDENTS} submissions: {all:.0} s, and {one:.1} s for one; {full_marks} have full marks");
    sheet.target(all < 120.0 && full_marks == STUDENTS, finding, "120 s");
}
