//! The lab files, assignments and recordings of format 2. Every run lasts half a second, and any gravity is 8 m/s².

use std::f64::consts::E;

use forcelab_labfile::{Assignment, Document, Language, Swept};
use forcelab_sdk::vec3;
use forcelab_session::Launch;
use forcelab_sim::{Action, Options};
use pollster::FutureExt;
use serde_json::json;

use super::{REST, frozen, has_readouts, translated};
use crate::frozen::{describe, has_vectors, keeps_every_field};
use crate::launch::*;

/// The mysteries of Student One in `lesson.ron`, by the algorithm in the manual.
const MASS: f64 = 1.222974829575631;
const ENGINES: f64 = 9.0;

#[test]
fn shapes_and_driven_bodies_have_the_textbooks_answers() {
    let summary = frozen().run("run shapes.ron --json").json();
    let velocities = [
        // A cylinder that starts by sliding ends by rolling at v/(1 + I/(m·r²)).
        ("roller", vec3(3.0 / 1.5, 0.0, 0.0)),
        ("hoop", vec3(3.0 / 2.0, 0.0, 0.0)),
        ("skier", vec3(0.8, -0.6, 0.0) * 8.0 * 0.6 * 0.5),
        ("parcel", vec3(0.25 * 8.0 * 0.5, 0.0, 0.0)),
        ("rider", vec3(0.0, 2.0 * 0.5, 0.0)),
        // The cork's buoyancy exceeds its weight by 8 N, so its terminal speed is 2 m/s. Its time constant is
        // 0.5 s.
        ("cork", vec3(0.0, 2.0 * (1.0 - 1.0 / E), 0.0)),
        ("dust", vec3(0.0, -4.0, 0.0)),
    ];
    has_vectors(&summary, "velocity", &velocities);
    // An octahedron whose corners are a from its centre has I = m·a²/5, which is 1 kg·m² here.
    has_vectors(&summary, "spin", &[("gem", vec3(0.0, 0.0, 2.0 * 0.5)), ("roller", vec3(0.0, 0.0, -4.0))]);
    let readouts = [
        ("weight in the lift", 8.0 + 2.0),
        ("acceleration of the lift", 2.0),
        ("turn of the gem", 0.25),
        ("torque on the gem", 2.0 + 2.0),
    ];
    has_readouts(&summary, &readouts);
}

#[test]
fn joints_and_chains_have_the_textbooks_answers() {
    let summary = frozen().run("run joints.ron --json").json();
    let velocities = [
        ("heavy", vec3(0.0, -8.0 * (3.0 - 1.0) / (3.0 + 1.0) * 0.5, 0.0)),
        // The drum's I/r² equals the bucket's mass, and so halves its acceleration.
        ("bucket", vec3(0.0, -4.0 * 0.5, 0.0)),
        ("sledge", vec3(0.6, -0.8, 0.0) * (8.0 * 0.8 - 2.4) * 0.5),
        ("bead", vec3(0.8, -0.6, 0.0) * 8.0 * (0.6 - 0.25 * 0.8) * 0.5),
        // The car has landed on its track, with no bounce.
        ("car", vec3(1.0, 0.0, 0.0)),
        ("sinker", vec3(0.0, -4.0, 0.0)),
        // This knot's rope is still slack.
        ("knot2", vec3(0.0, -4.0, 0.0)),
        // The reduced mass is 0.5 kg, so ω = 2 rad/s.
        ("coil1", vec3(1_f64.sin() / 2.0, -4.0, 0.0)),
    ];
    has_vectors(&summary, "velocity", &velocities);
    let held = ["rodded", "roped", "door", "piston", "top", "beam", "stander", "link2"];
    has_vectors(&summary, "velocity", &held.map(|name| (name, REST)));
    let spins = [
        ("drum", vec3(0.0, 0.0, 2.0 / 0.5)),
        ("driven", vec3(0.0, 0.0, 2.0 * 0.5)),
        ("braked", vec3(0.0, 0.0, 3.0 - 0.5 / 0.25 * 0.5)),
        ("top", vec3(0.0, 3.0, 0.0)),
    ];
    has_vectors(&summary, "spin", &spins);
    let readouts = [
        ("pull of the rod", 8.0),
        ("pull of the pulley", 8.0 + 4.0),
        ("pull of the hook", 2.0 * 8.0),
        ("push of the socket", 8.0),
        ("height on the rope", -1.25 - 0.25),
        ("turn of the motor", 0.25),
        ("turn of the door", 30.0),
        ("torque of the brake", -0.5),
        ("torque at the root", 2.0 * 8.0 * 1.0),
        ("travel of the ram", 0.5),
    ];
    has_readouts(&summary, &readouts);
}

#[test]
fn forces_have_the_textbooks_answers() {
    let summary = frozen().run("run forces.ron --json").json();
    // Every orbit and oscillation has ω = 2 rad/s, and so has gone through one radian.
    let (sin, cos) = 1_f64.sin_cos();
    let velocities = [
        ("electron", vec3(-sin, cos, 0.0) * 2.0),
        ("ion", vec3(cos, -sin, 2.0 * 0.25)),
        // The buffer is critically damped, so v = −ω²·x₀·t·exp(−ω·t).
        ("buffer", vec3(-4.0 * 0.5 * 0.5 / E, 0.0, 0.0)),
        ("feather", vec3(1.0 / E, 0.0, 0.0)),
        ("shuttle", vec3(1.0 / (1.0 + 2.0 * 0.5), 0.0, 0.0)),
        ("trapped", vec3(-2.0 * sin, 0.0, 0.0)),
        ("left", vec3(sin / 2.0, 0.0, 0.0)),
        ("follower", vec3(3.0 * 0.5, 0.0, 0.0)),
    ];
    has_vectors(&summary, "velocity", &velocities);
    has_vectors(&summary, "spin", &[("firework", vec3(0.0, 0.0, 0.5)), ("balance", vec3(0.0, 0.0, cos))]);
    has_readouts(&summary, &[("energy in the trap", 2.0 * cos * cos), ("pull of the nucleus", 4.0)]);
}

#[test]
fn disc_circles_a_softened_mass() {
    let folder = frozen();
    let summary = folder.run("run cluster.ron --json").json();
    let stars = &summary["bodies"].as_array().unwrap()[1..];
    assert_eq!(stars.len(), 60);
    for star in stars {
        let (position, velocity) = (vector(&star["position"]), vector(&star["velocity"]));
        let r = position.norm();
        // In Plummer's potential, v² = G·M·r²/(r² + ε²)^(3/2).
        let speed = (125.0 * r * r / (r * r + 9.0).powf(1.5)).sqrt();
        assert!((4.0..=8.0).contains(&r), "{star}");
        near((velocity - speed * vec3(0.0, 1.0, 0.0).cross(&position) / r).norm(), 0.0, 1e-6);
    }
    assert!(describe(forcelab_host::read_lab(&folder.path("cluster.ron")).unwrap()).has_tree);
}

#[test]
fn events_act_and_formulas_keep_their_meanings() {
    let summary = frozen().run("run acts.ron --json").json();
    let velocities = [
        ("puck", vec3(3.0 / 2.0, 0.0, 0.0)),
        ("stone", vec3(-0.5_f64.sin(), 0.5_f64.cos(), 0.0) * 2.0),
        ("dart", vec3(4.0 / (1.0 + 3.0), 0.0, 0.0)),
        ("target", vec3(1.0, 0.0, 0.0)),
    ];
    has_vectors(&summary, "velocity", &velocities);
    let events = summary["events"].as_array().unwrap();
    assert_eq!(events.len(), 4);
    for (event, time) in events.iter().chain([&summary]).zip([0.125, 0.25, 1.25 / 4.0, 0.5, 0.5]) {
        near(event["time"].as_f64().unwrap(), time, 1e-6);
    }
    let readouts = [
        ("put in", 3.0 * 3.0 / (2.0 * 2.0)),
        ("taken out", 8.0 - 2.0),
        ("average", 1.5),
        ("arithmetic", -4.0 + 6.0),
        ("comparisons", 2.0 + 4.0),
        ("if()", 10.0 + 2.0),
        ("sin()", 0.5),
        ("cos()", -1.0),
        ("tan()", 1.0),
        ("asin()", 30.0),
        ("acos()", 60.0),
        ("atan()", 45.0),
        ("atan2()", 135.0),
        ("sinh()", 0.75),
        ("cosh()", 1.25),
        ("tanh()", 0.6),
        ("sqrt()", 3.0),
        ("cbrt()", -2.0),
        ("exp()", 9.0),
        ("log10()", 3.0),
        ("abs()", 2.0),
        ("sign()", -1.0),
        ("floor()", -2.0),
        ("ceil()", 2.0),
        ("round()", 2.0),
        ("min()", 3.0),
        ("max()", 4.0),
        ("hypot()", 5.0),
    ];
    has_readouts(&summary, &readouts);
}

#[test]
fn lesson_opens_whole() {
    let folder = frozen();
    let read = |name: &str| Document::read(name, &folder.read(name)).unwrap();
    for (name, is_for_pupils) in [("lesson.ron", false), ("lesson-for-pupils.ron", true)] {
        for (pupil, speed) in [("", 3.0 / 2.0), ("--pupil Student~One", ENGINES / MASS)] {
            let summary = folder.run(&format!("run {name} {pupil} --json")).json();
            has_vectors(&summary, "velocity", &[("cart", vec3(speed, 0.0, 0.0))]);
        }
        let lesson = read(name).lesson().unwrap();
        assert_eq!((lesson.is_for_pupils, lesson.has_answers()), (is_for_pupils, !is_for_pupils));
        assert_eq!(Vec::from_iter(lesson.questions.iter().map(|it| it.is_prediction)), [true, false, false]);
    }
    assert_eq!(read("lesson.ron").topic(), Some("Forces"));

    let launch = Launch {
        lab: forcelab_host::read_lab(&folder.path("lesson.ron")).unwrap(),
        options: Options { pupil: Some("Student One".into()), is_on_screen: true, ..Options::default() },
    };
    let (pupils, _) = forcelab_host::launcher(PROGRAM.into()).try_out(&launch).block_on().unwrap();
    assert_eq!(["cart.vx", "cart.vy", "cart.mass"].map(|name| pupils.reveals(name)), [true, false, false]);

    let lab = describe(launch.lab);
    let view = &lab.view;
    assert!(view.accelerations && view.torques && view.masses && !view.riding);
    assert_eq!(view.swept, Some(Swept { body: "cart".into(), around: "tree".into(), every: 0.125 }));
    assert_eq!((view.carrier.as_deref(), &lab.captions[0][1][..]), (Some("cart"), "the red cart"));
    assert_eq!(translated(&lab, "fr", &lab.title), "Deux mystères");
    assert_eq!(translated(&lab, "es", "3 of the red cart"), "de el carro rojo, 3");
}

/// A hand-in for `lesson.ron` that has nothing but its block of data.
pub fn hand_in(motion: &str, acceleration: f64) -> String {
    let answers = [
        ("How does the cart move?", motion),
        ("Find its acceleration.", &format!("{acceleration} m/s²")),
        ("Explain how you found it.", "I timed it."),
    ];
    let answers = answers.map(|(ask, text)| json!({ "ask": ask, "text": text }));
    let data = json!({ "format": 1, "lesson": "two-mysteries", "pupil": "Student One", "answers": answers });
    format!(r#"<script type="application/json" id="forcelab-hand-in">{data}</script>"#)
}

#[test]
fn lesson_keeps_its_points_tolerance_and_hints() {
    let marked = |motion: &str, acceleration: f64| {
        let folder = frozen().with("work.html", hand_in(motion, acceleration));
        folder.run("grade lesson.ron work.html --json").json()["submissions"][0].clone()
    };
    assert_eq!(marked("Faster and faster", 1.08 * 2.0 * ENGINES / MASS)["score"], 1.0 + 3.0);
    let wrong = marked("Steadily", ENGINES / MASS);
    assert_eq!(wrong["score"], 0.0);
    for hint in ["A steady force gives an acceleration.", "That is its last speed."] {
        assert!(wrong.to_string().contains(hint), "{wrong}");
    }
}

#[test]
fn assignment_keeps_its_starters_and_its_hidden_check() {
    let folder = frozen();
    let read = |name: &str| Assignment::read(name, &folder.read(name)).unwrap();
    let own = read("assignment.ron");
    assert_eq!(own.starter(Language::Rust).unwrap(), "// Begin here, in Rust.\n");
    assert!(own.starter(Language::Python).unwrap().starts_with("import forcelab as fl\n\n@fl.force"));
    assert!(!own.starter_compiles());
    for copy in [own.for_students().unwrap(), read("assignment-for-students.ron")] {
        assert_eq!((copy.checks().len(), copy.withheld()), (1, vec![("law", 2.0)]));
    }
    if !has_python() {
        return;
    }
    for (assignment, points) in [("assignment.ron", 1.0 + 2.0), ("assignment-for-students.ron", 1.0)] {
        let result = folder.run(&format!("grade {assignment} plugins.py --json")).json();
        assert_eq!(result["submissions"][0]["score"], points, "{result}");
    }
}

#[test]
fn recording_of_the_hand_opens_whole_and_its_commands_keep_their_meanings() {
    let (folder, name) = (frozen(), "recording-hand.rec");
    assert!(std::fs::read(folder.path(name)).unwrap().starts_with(b"Forcelab recording, format 2\n"));
    keeps_every_field(&folder, name);

    // The puck is placed at x = 1 m, and is thrown at 2 m/s for the last quarter of a second.
    let (puck, summary) =
        (vec3(1.0 + 2.0 * 0.25, 0.0, 0.0), folder.run(&format!("replay {name} --json")).json());
    has_vectors(&summary, "position", &[("puck", puck)]);
    has_vectors(&summary, "spin", &[("wheel", vec3(0.0, 0.0, 1.0 / 0.25 * 0.5))]);

    // Another build shows the stored frames, so the commands are obeyed afresh here.
    let mut journal = forcelab_host::read_recording(&folder.path(name), 1000).unwrap().journal;
    let actions = Vec::from_iter(journal.commands.iter().map(|command| &command.action));
    let [Action::Place(_), Action::Pull(Some(_)), Action::Pull(None), Action::Throw { .. }] = actions[..]
    else {
        panic!("the commands are {actions:?}")
    };
    let mut worker = forcelab_host::launcher(PROGRAM.into()).start().unwrap();
    let frame = journal.go_back_to(0.5, &mut worker).block_on().unwrap().1.frame;
    near((frame.body("puck").unwrap().body.position - puck).norm(), 0.0, 1e-6);
    // The gem was pulled straight up. How hard the hand pulls is no part of the promise.
    let gem = frame.body("gem").unwrap().body.velocity;
    assert!(gem.y > 0.1 && gem.xz().norm() < 1e-9, "{gem}");
}

/// On the desktop, the text that is kept under a key lies in a file of the user's data folder.
#[test]
#[cfg(target_os = "linux")]
fn desktop_finds_what_it_has_kept() {
    let device = root().join("tests/frozen/device-1");
    let keys = std::fs::read_to_string(device.join("keys.txt")).unwrap();
    let kept = Vec::from_iter(keys.lines().map(|line| {
        let (file, key) = line.split_once(' ').unwrap();
        (file, key.replace("\\n", "\n"), std::fs::read_to_string(device.join("work").join(file)).unwrap())
    }));
    if std::env::var_os("IS_ON_FROZEN_DEVICE").is_some() {
        return kept
            .into_iter()
            .for_each(|(_, key, text)| assert_eq!(forcelab_host::read_kept(&key).unwrap(), Some(text)));
    }
    // The environment names the data folder, so this test starts itself again with a folder of its own.
    let folder = kept.iter().fold(Folder::new(), |folder, (file, _, text)| {
        folder.with(&format!("data/forcelab/work/{file}"), text)
    });
    let mut again = folder.command_of(&std::env::current_exe().unwrap(), "desktop_finds_what_it_has_kept");
    let said = Said::by(again.env("IS_ON_FROZEN_DEVICE", "1"));
    assert!(said.status == 0 && said.out.contains("1 passed"), "{}{}", said.out, said.err);
}
