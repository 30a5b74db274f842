//! `list` and `run`.

use std::path::Path;

use crate::launch::*;

pub const THROW: &str = r#"(duration: 2, bodies: [
    (name: "floor", shape: Plane(normal: (0, 1, 0)), position: (0, -50, 0)),
    (name: "=ball", shape: Sphere(radius: 0.1), mass: 2, position: (0, 0, 1), velocity: (3, 4, 0)),
])"#;

#[test]
fn pilot_wins_on_both_backends_and_nobody_wins_without_it() {
    for solver in ["rapier", "verlet"] {
        let readouts = |set: &str| {
            forcelab(&format!("run magnets {set} --time 300 --json --solver {solver}")).json()["readouts"]
                .clone()
        };
        let (piloted, idle) = (readouts("--set autoplay=true"), readouts(""));
        assert_eq!((&piloted["won"], &piloted["captured"]), (&1.0.into(), &piloted["balls"]), "{solver}");
        assert_eq!(idle["won"], 0.0, "{solver}");
    }
}

#[test]
fn star_cluster_ends_with_the_same_bits_on_any_number_of_threads() {
    let lab = "(gravity: (0, 0, 0), forces: [Gravitation(g: 1e-3)],
        regions: [(count: 600, size: (2, 2, 2), speed: 0.3, body: (shape: Point))])";
    let folder = Folder::new().with("cluster.ron", lab);
    let hash = |more: &str| folder.run(&format!("run cluster.ron --json {more}")).json()["hash"].clone();
    let one = hash("--steps 20 --threads 1");
    assert!(one == hash("--steps 20 --threads 2") && one != hash("--steps 21 --threads 2"));
}

#[test]
fn magnets_is_loaded_from_its_library_file() {
    let list = forcelab("list --json").json();
    let named = |kind: &str, name: &str| {
        list[kind].as_array().unwrap().iter().find(|entry| entry["name"] == name).cloned()
    };
    assert!(Path::new(named("plugins", "magnets").unwrap()["path"].as_str().unwrap()).is_file());
    assert!(
        named("labs", "magnets").and(named("solvers", "rapier")).is_some() && list["assignments"].is_array()
    );
}

#[test]
fn program_alone_falls_back_on_its_linked_plugins_with_the_same_result() {
    // A hard link, because a copy that has just been written may be too busy to run.
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = home.path().join(Path::new(PROGRAM).file_name().unwrap());
    std::fs::hard_link(PROGRAM, &program).unwrap();
    let alone = |arguments| Said::by(&mut Folder::new().command_of(&program, arguments)).json();

    assert!(alone("list --json")["plugins"][0]["path"].is_null());
    let run = "run magnets --set autoplay=true --time 3 --json";
    assert_eq!(alone(run)["hash"], forcelab(run).json()["hash"]);
}

#[test]
fn every_bundled_lab_runs() {
    for lab in forcelab("list --json").json()["labs"].as_array().unwrap() {
        let said = forcelab(&format!("run {} --steps 100 --json", lab["name"].as_str().unwrap()));
        assert_eq!((said.json()["steps"].as_u64(), said.err.as_str()), (Some(100), ""));
    }
}

#[test]
fn summary_holds_the_physics_under_its_names() {
    let summary = Folder::new().with("a throw.ron", THROW).run("run a~throw.ron --dt 3/100 --json").json();
    assert_eq!(
        (&summary["solver"], &summary["time"], &summary["steps"]),
        (&"verlet".into(), &2.0.into(), &67.into())
    );
    let ball = &summary["bodies"][1];
    let vy = 4.0 - 2.0 * 9.81;
    let expected = [
        (&ball["position"], [6.0, 8.0 - 2.0 * 9.81, 1.0]),
        (&ball["velocity"], [3.0, vy, 0.0]),
        (&ball["forces"]["gravity"], [0.0, -2.0 * 9.81, 0.0]),
        (&summary["momentum"]["end"], [6.0, 2.0 * vy, 0.0]),
        (&summary["angular_momentum"]["start"], [-8.0, 6.0, 0.0]),
    ];
    for (got, want) in expected {
        assert!((vector(got) - forcelab_sdk::Vec3::from(want)).norm() < 1e-10, "{got} is not {want:?}");
    }
    assert_eq!(
        (&summary["bodies"][0]["name"], &ball["rotation"]),
        (&"floor".into(), &[0.0, 0.0, 0.0, 1.0].into())
    );
    assert_eq!(summary["energy"]["start"], 25.0);
    assert!(summary["energy"]["max_drift"].as_f64().unwrap() < 1e-10);
}

#[test]
fn seed_and_options_alone_decide_a_run() {
    let hash = |more: &str| {
        forcelab(&format!("run magnets --set autoplay=on --time 2.001 --json {more}")).json()["hash"].clone()
    };
    let plain = hash("");
    assert_eq!(
        [hash("--in-process"), hash("--seed 1"), hash("--csv t.csv --every 0.37")],
        [&plain; 3].map(Clone::clone)
    );
    assert_ne!(hash("--seed 2"), plain);
}

#[test]
fn check_reports_every_file_and_sliders_are_set_as_parameters() {
    let good = r#"(sliders: [(name: "k", value: 2, range: (1, 5))], readouts: [(name: "r", value: "k*t", expected: 6)])"#;
    let folder = Folder::new().with("good.ron", good).with("bad.ron", "(dt: 0)");
    let said = folder.run("check bad.ron good.ron absent.ron");
    assert_eq!((said.status, said.out.as_str()), (2, "good.ron: ok\n"));
    assert!(said.err.contains("bad.ron:1:6") && said.err.contains("absent.ron"));

    let summary = folder.run("run good.ron --set k=3 --time 2 --json").json();
    assert_eq!((&summary["readouts"]["r"], &summary["expected"]["r"]), (&6.0.into(), &6.0.into()));
    folder.run("run good.ron --set k=6").fails(2, &["from 1 to 5"]);
}

#[test]
fn table_has_a_row_for_each_sample_and_no_formulas() {
    let folder = Folder::new().with("throw.ron", THROW);
    assert_eq!(folder.run("run throw.ron --csv t.csv --every 0.5").status, 0);
    let mut table = csv::Reader::from_path(folder.path("t.csv")).unwrap();
    assert_eq!(&table.headers().unwrap()[3], "'=ball.y (m)");
    let rows: Vec<Vec<f64>> = table.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.iter().map(|row| row[0]).collect::<Vec<_>>(), [0.0, 0.5, 1.0, 1.5, 2.0]);
    assert!(rows.iter().all(|row| (row[3] - (4.0 - 9.81 / 2.0 * row[0]) * row[0]).abs() < 1e-10));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_why_and_compares_solvers_on_the_orbit() {
    let said = forcelab("");
    assert_eq!(said.status, 0);
    assert!(
        said.err.contains(if cfg!(feature = "viewer") { "no display" } else { "`viewer`" })
            && !said.err.contains("panicked")
    );
    assert!(["Orbit", "rapier", "verlet", "`rk4` is closest"].iter().all(|word| said.out.contains(word)));
}
