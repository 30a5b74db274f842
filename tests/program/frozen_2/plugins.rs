//! The plugins in C, Rust and Python. Every run lasts half a second, and any gravity is 8 m/s².

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;

use forcelab_sdk::vec3;
use forcelab_session::{Between, Ending, Launch, Worker};
use forcelab_sim::{Action, Command, Description, Drawing, Options};
use pollster::FutureExt;

use super::{REST, frozen, has_readouts, translated};
use crate::frozen::has_vectors;
use crate::launch::*;

fn open(folder: &Folder, plugin: &str, lab: &str) -> (Worker, Description) {
    let mut launcher = forcelab_host::launcher(PROGRAM.into());
    launcher.plugins.push(folder.path(plugin));
    let launch =
        Launch { lab: forcelab_host::read_lab(&folder.path(lab)).unwrap(), options: Options::default() };
    let mut worker = launcher.start().unwrap();
    let (description, _) = worker.open(&launch).block_on().unwrap();
    (worker, description)
}

/// `plugins.c` and `plugins.rs` have the same three plugins, and so the same answers.
fn library_has_the_textbooks_answers(folder: &Folder, library: &str) {
    let run = |lab: &str| folder.run(&format!("run {lab}.ron --plugin {library} --json")).json();
    let workshop = run("workshop");
    let velocities = [
        ("stone", vec3(0.0, -4.0, 0.0)),
        ("heavy", vec3(0.0, -8.0 * (3.0 - 1.0) / (3.0 + 1.0) * 0.5, 0.0)),
        ("bucket", vec3(0.0, -4.0 * 0.5, 0.0)),
        ("bead", vec3(2.0 - 0.25 * 8.0 * 0.5, 0.0, 0.0)),
    ];
    has_vectors(&workshop, "velocity", &velocities);
    has_vectors(&workshop, "velocity", &["rodded", "top", "gem"].map(|name| (name, REST)));
    // The rope has snapped taut, the wedge is at its rail's limit, and the gem fell for a quarter of a second.
    let places = [
        ("roped", vec3(4.0, -1.5, 0.0)),
        ("wedge", vec3(16.0, -0.125, 0.0)),
        ("gem", vec3(26.0, -0.25, 0.0)),
    ];
    has_vectors(&workshop, "position", &places);
    let spins = [("driven", vec3(0.0, 0.0, 3.0)), ("braked", vec3(0.0, 0.0, 3.0 - 0.5 / 0.25 * 0.5))];
    has_vectors(&workshop, "spin", &spins);
    has_readouts(&workshop, &[("corners", 6.0)]);

    let twist = run("twist");
    has_vectors(&twist, "velocity", &[("ball", vec3(1.0 / 2.5 * 0.5, 0.0, 0.0))]);
    has_vectors(&twist, "spin", &[("ball", vec3(0.0, 0.0, 2.0 * 0.5))]);

    // The force on the ball is 2·t, and the bead goes round a circle of 1 m at 1 m/s.
    let follower = run("follower");
    let velocities =
        [("ball", vec3(0.25 / 2.5, 0.0, 0.0)), ("bead", vec3(0.5_f64.cos(), -0.5_f64.sin(), 0.0))];
    has_vectors(&follower, "velocity", &velocities);
    has_vectors(&follower, "spin", &["ball", "wheel"].map(|name| (name, vec3(0.0, 0.0, 2.0 * 0.5))));

    for (name, spanish) in [("workshop", "taller"), ("twist", "giro"), ("follower", "seguidor")] {
        let (_, lab) = open(folder, library, &format!("{name}.ron"));
        assert_eq!(translated(&lab, "es", name), spanish);
    }
}

#[test]
#[cfg(unix)]
fn plugins_in_c_work_with_their_own_header_and_with_todays() {
    let folder = frozen();
    for header in [&folder.read("forcelab.h"), include_str!("../../../core/sdk/include/forcelab.h")] {
        let Some(built) = crate::c_plugins::built_with(header, &folder.read("plugins.c")) else { return };
        let library = std::fs::read(built.path("plugin.so")).unwrap();
        library_has_the_textbooks_answers(&frozen().with("plugin.so", library), "plugin.so");
    }
}

#[test]
fn plugins_in_rust_compile_with_todays_sdk_and_work() {
    let folder = frozen();
    assert_eq!(folder.run("new frozen-two").status, 0);
    let source = folder.read("plugins.rs");
    let folder = folder.with("frozen-two/src/lib.rs", source);
    let said =
        Said::by(&mut folder.command_of("cargo".as_ref(), "build --manifest-path frozen-two/Cargo.toml"));
    assert_eq!(said.status, 0, "{}", said.err);
    let library = format!("{DLL_PREFIX}frozen_two{DLL_SUFFIX}");
    let built = std::fs::read(Path::new(env!("CARGO_TARGET_TMPDIR")).join("crates/debug").join(&library));
    library_has_the_textbooks_answers(&folder.with(&library, built.unwrap()), &library);
}

#[test]
fn plugins_in_python_have_the_textbooks_answers() {
    if !has_python() {
        return;
    }
    let folder = frozen();
    let run = |lab: &str| folder.run(&format!("run {lab}.ron --plugin plugins.py --json")).json();
    let (trap, playground, (sin, cos)) = (run("trap"), run("playground"), 1_f64.sin_cos());
    has_vectors(&trap, "velocity", &[("ball", vec3(-2.0 * sin, 0.0, 0.0))]);
    near(trap["energy"]["start"].as_f64().unwrap(), 4.0 / 2.0, 1e-9);
    has_vectors(&run("lorentz"), "velocity", &[("ion", vec3(cos, -sin, 2.0 * 0.25))]);
    // The ball lands at 2 m/s after a quarter of a second, and leaves at 1.5 m/s.
    has_vectors(&run("bouncer"), "velocity", &[("ball", vec3(0.0, 1.5 - 8.0 * 0.25, 0.0))]);

    let velocities = [
        ("balloon", vec3(0.0, (4.0 / 2.0 - 8.0) * 0.5, 0.0)),
        ("crate", vec3(4.0 - 0.25 * 8.0 * 0.5, 0.0, 0.0)),
        ("rodded", REST),
        ("roped", REST),
    ];
    has_vectors(&playground, "velocity", &velocities);
    // The readout `bodies` counts 10 for each of the four moving bodies, and 1 for each of the two fixed
    // ones.
    has_readouts(&playground, &[("clock", 0.5), ("bodies", 42.0)]);
    // This is the crate's kinetic energy, the potential energy of each weight, and that of the lift.
    let energy = 8.0 + 8.0 * (2.0 * 10.0 + 0.25 + 6.0 + 4.0) - 4.0 * 10.0;
    near(playground["energy"]["start"].as_f64().unwrap(), energy, 1e-9);
}

#[test]
fn lab_in_python_answers_keys_draws_and_is_translated() {
    if !has_python() {
        return;
    }
    let folder = frozen();
    let (mut worker, lab) = open(&folder, "plugins.py", "playground.ron");
    let jump = Command { time: 0.0, action: Action::Key { name: "jump".into(), down: true } };
    let run = worker.run_with(vec![jump], 0.125, Ending::Exactly, Between::Nothing, &mut drop).block_on();
    let frame = run.unwrap().frame;
    near(frame.body("balloon").unwrap().body.velocity.x, 1.0, 1e-9);
    for drawing in [Drawing::Status("3 left".into()), Drawing::Banner("Done".into())] {
        assert!(frame.drawings.contains(&drawing), "{drawing:?}");
    }
    let has = |wanted: fn(&Drawing) -> bool| frame.drawings.iter().any(wanted);
    assert!(has(|it| matches!(it, Drawing::Line { color: [255, 0, 0, 255], .. })));
    assert!(has(|it| matches!(it, Drawing::Label { text, color: [0, 0, 255, 255], .. } if text == "here")));

    let texts = [&lab.notes[..], "3 left", "leapfrog", "bouncer"].map(|text| translated(&lab, "es", text));
    assert_eq!(texts, ["Un globo baja.", "quedan 3", "salto de rana", "rebotador"]);
    assert_eq!(translated(&open(&folder, "plugins.py", "trap.ron").1, "es", "trap"), "trampa");
}

/// Runs a script with today's package.
pub fn python(folder: &Folder, script: &str) -> Said {
    let mut command =
        folder.command_of(&forcelab_host::find_python().unwrap().program, &format!("-B {script}"));
    Said::by(command.env("PYTHONPATH", root().join("python")).env("FORCELAB_PROGRAM", PROGRAM))
}

#[test]
fn notebook_runs_and_compares() {
    if has_python() {
        let said = python(&frozen(), "in_a_notebook.py");
        assert_eq!((said.status, said.out.trim()), (0, "All is as it was."), "{}", said.err);
    }
}
