//! Every kind of plugin, loaded from a real library; and every way in which one can fail.

use std::time::Duration;

use forcelab_session::{Between, LabSource, Launch, Reply, Request, Worker};
use forcelab_sim::{Action, Command, Frame, Options};
use pollster::FutureExt;

use crate::launch::*;

/// A point in the trap, which moves as x = cos 2t.
const TRAPPED: &str = r#"(gravity: (0, 0, 0), bodies: [(shape: Point, position: (1, 0, 0))],
    forces: [Plugin(name: "trap", params: { "k": 4 })])"#;

fn trapped(more: &str) -> serde_json::Value {
    Folder::new()
        .with("lab.ron", TRAPPED)
        .run(&format!("run lab.ron --plugin SPECIMENS --time 1 --json {more}"))
        .json()
}

#[test]
fn force_plugin_gives_its_motion_arrow_and_energy() {
    let summary = trapped("--solver rk4");
    assert!((vector(&summary["bodies"][0]["position"]).x - 2_f64.cos()).abs() < 1e-9);
    assert!((vector(&summary["bodies"][0]["forces"]["trap"]).x + 4.0 * 2_f64.cos()).abs() < 1e-8);
    assert_eq!(summary["energy"]["start"], 2.0);
}

#[test]
fn integrator_plugins_run_inside_the_engine() {
    let error = |dt| {
        (vector(&trapped(&format!("--solver heun --dt {dt}"))["bodies"][0]["position"]).x - 2_f64.cos()).abs()
    };
    assert!(((error(0.01) / error(0.005)).log2() - 2.0).abs() < 0.05);
    assert_eq!(trapped("--solver leapfrog")["hash"], trapped("--solver verlet")["hash"]);
}

#[test]
fn backend_plugin_runs_what_it_supports_and_refuses_the_rest() {
    let position = |solver: &str| vector(&trapped(&format!("--solver {solver}"))["bodies"][0]["position"]);
    assert!((position("particles") - position("symplectic-euler")).norm() < 1e-13);
    forcelab("run magnets --plugin SPECIMENS --solver particles")
        .fails(2, &["`particles` has no spheres", "`verlet`"]);
}

#[test]
fn parameters_of_every_type_reach_a_plugin() {
    let lab = r#"(plugin: "echo", params: { "number": "1/4", "integer": 1, "file": "data.txt" })"#;
    let folder = Folder::new().with("lesson/lab.ron", lab).with("lesson/data.txt", "\u{feff}é\r\n");
    let said = folder.run("run lesson/lab.ron --plugin SPECIMENS --set integer=-2 --set switch=yes --set choice=Three --set text=a=b~c --json");
    let expected = serde_json::json!({ "number": 0.25, "integer": -2.0, "switch": 1.0, "choice": 5.0, "text": 5.0, "file": 2.0 });
    assert_eq!(said.json()["readouts"], expected);
    folder
        .run("run echo --plugin SPECIMENS --set file=absent.txt")
        .fails(2, &["absent.txt", "Check the path"]);
}

#[test]
fn plugin_loads_scenes_and_texts_from_its_lab_file() {
    let lab = r#"(plugin: "librarian", texts: { "first": "town" }, scenes: {
        "moon": (bodies: [(shape: Point)]),
        "town": (bodies: [(name: "ground", shape: Plane(normal: (0, 1, 0))), (name: "house", shape: Box(size: (1, 2, 1)), on: "ground")]),
    })"#;
    let run =
        |lab: &str| Folder::new().with("lab.ron", lab).run("run lab.ron --plugin SPECIMENS --steps 0 --json");
    let bodies = run(lab).json()["bodies"].clone();
    assert_eq!(
        (bodies.as_array().unwrap().len(), &bodies[1]["name"], vector(&bodies[1]["position"]).y),
        (2, &"house".into(), 2.0)
    );
    run(&lab.replacen("town", "city", 1)).fails(2, &["no scene `city`", "`scenes`"]);
    run(&lab.replace("(1, 2, 1)", "(1, 0, 1)")).fails(2, &["lab.ron:3:", "`size`"]);
}

#[test]
fn plugin_in_the_users_folder_is_a_lab_by_its_name() {
    let name = format!("installed/mine{}", std::env::consts::DLL_SUFFIX);
    let folder = Folder::new().with(&name, std::fs::read(specimens()).unwrap());
    assert_eq!(folder.run("run echo --json").json()["readouts"]["integer"], 3.0);
}

#[test]
fn what_a_plugin_prints_stays_out_of_the_result() {
    let said = forcelab("run faulty --plugin SPECIMENS --time 20 --json");
    assert_eq!(said.json()["time"], 20.0);
    assert!(said.err.contains("a plugin's own words"));
}

#[test]
fn flood_of_output_is_cut_short_and_the_run_goes_on() {
    let said = forcelab("run faulty --plugin SPECIMENS --set fault=flood --time 5 --json");
    assert!(said.json()["time"] == 5.0 && said.err.len() < 1_100_000 && said.err.ends_with("not shown.\n"));
}

#[test]
fn each_fault_ends_the_run_with_its_cause() {
    let cases: &[(&str, &[&str])] = &[
        ("panic", &["`faulty` panicked in `update`", "the answer was 42", "lib.rs:"]),
        (
            "panic~in~forces --solver heun",
            &["`faulty` panicked in `forces`", "no force `blessing`", "lib.rs:"],
        ),
        ("stale", &["stale handle", "specimens"]),
        ("error", &["t = 0.100 s", "out of cheese"]),
        ("massless", &["`ball`", "mass"]),
        ("nan", &["`curse`", "`ball`", "finite"]),
        ("nan --solver rapier", &["`ball`", "finite"]),
        ("abort", &["aborted"]),
        ("segfault", &["segmentation fault"]),
        ("exit", &["ended itself", "7"]),
        ("overflow", &["stack overflowed"]),
        ("memory --memory 200", &["more than its 200 MB"]),
        ("loop --timeout 2", &["no answer for 2 s", "endless loop"]),
    ];
    for (fault, words) in cases {
        forcelab(&format!("run faulty --plugin SPECIMENS --set fault={fault}")).fails(1, words);
    }
}

#[test]
fn stall_without_a_plugin_is_not_blamed_on_one() {
    // One step holds over a hundred thousand swings.
    let lab = r#"(bodies: [(name: "a", shape: Point, position: (1, 0, 0)), (name: "b", shape: Point, fixed: true)],
        forces: [Spring(between: ("a", "b"), stiffness: 1e8, length: 0.9)], gravity: (0, 0, 0))"#;
    let folder = Folder::new().with("lab.ron", lab);
    let said = folder.run("run lab.ron --solver reference --dt 100 --time 100 --timeout 1");
    assert!(
        said.status == 1 && said.err.contains("Try `verlet`") && !said.err.contains("plugin"),
        "{}",
        said.err
    );
}

fn advance(worker: &mut Worker, commands: Vec<Command>, until: f64) -> Frame {
    let Ok(Reply::Advanced(progress)) = worker
        .ask(Request::Advance {
            commands,
            until,
            ending: forcelab_session::Ending::Before,
            budget: Duration::MAX,
            between: Between::Nothing,
        })
        .block_on()
    else {
        panic!()
    };
    progress.frame
}

#[test]
fn checkpoints_carry_a_run_to_another_worker_with_or_without_save() {
    let launcher = launcher_with_specimens();
    for (lab, key, solver) in
        [("magnets", "north", "verlet"), ("fountain", "throw", "verlet"), ("fountain", "throw", "rapier")]
    {
        let launch = Launch {
            lab: LabSource::Named(lab.into()),
            options: Options { solver: Some(solver.into()), ..Options::default() },
        };
        let (mut first, mut second) = (launcher.start().unwrap(), launcher.start().unwrap());
        first.open(&launch).block_on().unwrap();
        // The last key press is still waiting when the checkpoint is made.
        let presses = [0.1, 0.4, 0.7, 1.0, 2.5]
            .map(|time| Command { time, action: Action::Key { name: key.into(), down: true } });
        let at_checkpoint = advance(&mut first, presses.to_vec(), 2.0);
        let Ok(Reply::Checkpoint(checkpoint)) = first.ask(Request::Checkpoint).block_on() else { panic!() };
        second.ask(Request::Open(launch, Some(checkpoint))).block_on().unwrap();

        let original =
            advance(&mut first, vec![Command { time: 2.0, action: Action::Solver(solver.into()) }], 4.0);
        let restored = advance(&mut second, Vec::new(), 4.0);
        assert_ne!(original.hash(), at_checkpoint.hash());
        assert_eq!(
            (restored.moving, restored.fixed, restored.readouts),
            (original.moving, original.fixed, original.readouts)
        );
    }
}
