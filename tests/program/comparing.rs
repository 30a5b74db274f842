//! `compare`: errors, the checked reference, and what it writes.

use serde_json::{Value, json};

use crate::launch::*;

const G: f64 = 9.81;
const FALL: &str = "(duration: 2, bodies: [(shape: Point)])";

fn compare(lab: &str, arguments: &str) -> Value {
    Folder::new().with("lab.ron", lab).run(&format!("compare lab.ron --json {arguments}")).json()
}

#[test]
fn errors_of_a_fall_are_the_textbooks() {
    // Euler lags by g·t·dt/2, and symplectic Euler leads by as much. Rapier's dt is a substep.
    let result = compare(FALL, "--dt 0.02 --solver euler@0.01,symplectic-euler,rapier:substeps=1,verlet");
    let [euler, symplectic, rapier, verlet] = each(&result, "error");
    near(euler, G * 0.01, 1e-9);
    near(symplectic, G * 0.02, 1e-9);
    near(rapier, G * 0.02, 1e-9);
    near(verlet, 0.0, 1e-11);
    near(each::<4>(&result, "energy_drift")[0], G * G * 2.0 * 0.01 / 2.0, 1e-9);
    near(each::<4>(&result, "force_evaluations")[0], 200.0, 1.0);
    assert_eq!(result["solvers"][0]["name"], "euler@0.01");

    // The fall is 2·g long, and 1% of that is passed when t·dt = 0.04.
    near(result["reference"]["extent"].as_f64().unwrap(), 2.0 * G, 1e-9);
    let late = compare(FALL, "--solver euler@1/37,euler@1/60");
    near(late["solvers"][0]["diverges_at"].as_f64().unwrap(), 0.04 * 37.0, 0.03);
    assert!(late["solvers"][1]["diverges_at"].is_null() && late["reference"]["ends_at"].is_null());
}

#[test]
fn checks_between_steps_see_what_run_sees_and_change_nothing() {
    let result = forcelab("compare orbit --solver verlet@0.07 --time 3.3 --json").json();
    let run = |solver: &str, time: f64| {
        forcelab(&format!("run orbit --solver {solver} --time {time} --json")).json()
    };
    for sample in [0, 40, 99].map(|index| &result["solvers"][0]["distances"][index]) {
        let time = sample[0].as_f64().unwrap();
        let [own, truth] =
            ["verlet@0.07", "reference"].map(|solver| vector(&run(solver, time)["bodies"][1]["position"]));
        near(sample[1].as_f64().unwrap(), (own - truth).norm(), 1e-11);
    }
    assert_eq!(each(&result, "force_evaluations"), [(3.3f64 / 0.07).floor() + 1.0]);
}

#[test]
fn options_reach_their_solvers() {
    let result = forcelab("compare orbit --dt 0.5 --solver rapier:substeps=8,rapier@0.0625:substeps=1,dopri5:tolerance=1e-4,dopri5 --json").json();
    let [substeps, steps, loose, tight] = each(&result, "error");
    near(substeps, steps, 0.02 * steps);
    assert!(loose > 1e3 * tight && tight < 1e-7, "{loose} and {tight}");
}

#[test]
fn solvers_that_the_reference_cannot_tell_apart_share_a_rank() {
    let result = compare(FALL, "--solver verlet,euler,rk4,yoshida4");
    assert_eq!(each(&result, "rank"), [1.0, 4.0, 1.0, 1.0]);
    assert!(
        result["solvers"][0]["resolved"] == false
            && result["verdict"].as_str().unwrap().contains("cannot tell")
    );
}

#[test]
fn samples_that_all_fall_at_one_place_of_an_orbit_still_find_its_extent() {
    let result = forcelab("compare orbit --solver yoshida4 --dt 0.01 --time 200*pi --json").json();
    near(result["reference"]["extent"].as_f64().unwrap(), 7f64.sqrt(), 0.01);
    assert!(result["reference"]["ends_at"].is_null());
}

#[test]
fn reference_of_the_double_pendulum_ends_and_nothing_is_judged_after_that() {
    let said = forcelab("compare double-pendulum --solver verlet,rk4");
    assert!(
        said.out.contains("No reference after t = ") && said.out.contains("Energy is kept best"),
        "{}",
        said.out
    );

    let result = forcelab("compare double-pendulum --solver verlet,rk4 --json").json();
    let end = result["reference"]["ends_at"].as_f64().unwrap();
    let [verlet, rk4] = each(&result, "diverges_at");
    assert!(verlet < rk4 && rk4 < end && end < 40.0);
    near(
        result["solvers"][0]["distances"].as_array().unwrap().last().unwrap()[0].as_f64().unwrap(),
        end - 0.2,
        0.2 + 1e-9,
    );
    // A third run, with a step of its own, bears the reference out until then.
    let place = |solver: &str| {
        vector(
            &forcelab(&format!("run double-pendulum --solver {solver} --time {end} --json")).json()["bodies"]
                [2]["position"],
        )
    };
    let best = result["reference"]["runs"][0].as_str().unwrap();
    assert!((place(best) - place("reference@0.01")).norm() < 0.05);

    let gentle =
        forcelab("compare double-pendulum --solver rk4 --set upper_angle=10 --set lower_angle=10 --json")
            .json();
    assert!(gentle["reference"]["ends_at"].is_null());
}

#[test]
fn long_run_still_finds_a_reference_that_ends_before_its_first_check() {
    let result =
        forcelab("compare double-pendulum --solver verlet,yoshida4 --dt 0.02 --time 5000 --json").json();
    let (end, leaves) = (result["reference"]["ends_at"].as_f64().unwrap(), each::<2>(&result, "diverges_at"));
    assert!((10.0..30.0).contains(&end) && leaves.iter().all(|time| *time <= end), "{result}");
}

#[test]
fn turning_of_a_box_counts_as_error() {
    let result = forcelab("compare tumbling-box --solver euler@0.1,rk4 --json").json();
    let [euler, rk4] = each(&result, "error");
    assert!(euler > 0.1 && rk4 < 1e-4 && each(&result, "rank") == [2.0, 1.0]);
}

#[test]
fn reference_takes_shorter_steps_than_the_solvers_where_bodies_touch() {
    let result = forcelab("compare ramp --solver verlet@0.02,rapier@0.01 --json").json();
    assert_eq!(result["reference"]["runs"], json!(["reference@0.0025", "reference@0.005:tolerance=1e-11"]));
    assert_eq!(each(&result, "rank"), [1.0, 2.0]);
}

#[test]
fn solver_that_crashes_hangs_or_lacks_something_is_marked_and_the_rest_go_on() {
    let solvers = "doomed,doomed:fault=abort,doomed:fault=loop,doomed:fault=none,symplectic-euler";
    let result =
        forcelab(&format!("compare orbit --plugin SPECIMENS --timeout 3 --solver {solvers} --json")).json();
    for (solver, cause) in
        result["solvers"].as_array().unwrap().iter().zip(["panicked", "aborted", "no answer"])
    {
        assert!(solver["failure"].as_str().unwrap().contains(cause) && solver["error"].is_null(), "{solver}");
    }
    assert_eq!([&result["solvers"][3]["rank"], &result["solvers"][4]["rank"]], [1, 1]);

    let said = forcelab("compare atwood --solver rapier,verlet");
    assert!(said.status == 0 && said.out.contains("`rapier` stopped") && said.out.contains("Pulley"));
    assert_eq!(forcelab("compare atwood --solver rapier").status, 1);
}

#[test]
fn bodies_that_only_one_run_has_are_reported_and_their_names_stay_text() {
    let folder = Folder::new();
    let result = folder.run("compare hatchery --plugin SPECIMENS --solver euler@0.05,doomed --time 2 --json --csv t.csv --html p.html").json();
    let euler = &result["solvers"][0];
    assert_eq!(euler["unmatched"], json!(["=<img src=x>"]));
    // The two balls of that name are 99 m apart. The late start of the second costs under 2 m.
    assert!(euler["error"].as_f64().unwrap() < 2.0, "{euler}");

    let page = std::fs::read_to_string(folder.path("p.html")).unwrap();
    assert!(
        ["&lt;script&gt;alert(1)", "=&lt;img src=x&gt;", "&lt;b&gt;doomed"]
            .iter()
            .all(|text| page.contains(text))
    );
    assert!(
        ["<script", "<img", "<b>doomed", "<link", "href=", "url(", "NaN"]
            .iter()
            .all(|text| !page.contains(text))
    );
    assert!(page.matches("<svg").count() >= 2 + 5);

    let rows: Vec<_> =
        csv::Reader::from_path(folder.path("t.csv")).unwrap().into_records().map(Result::unwrap).collect();
    assert_eq!((&rows[0][0], &rows[0][10], &rows[1][1]), ("euler@0.05", "'=<img src=x>", "convergence"));
    assert_eq!(rows[0][3].parse::<f64>().ok(), euler["error"].as_f64());
}

#[test]
fn page_is_made_even_if_nothing_moves() {
    for lab in [
        "(bodies: [])",
        "(gravity: (0, 0, 0), bodies: [(shape: Point)])",
        "(bodies: [(shape: Plane(normal: (0, 1, 0)))])",
    ] {
        let folder = Folder::new().with("lab.ron", lab);
        let said = folder.run("compare lab.ron --solver euler,rk4 --time 1 --html p.html");
        let page = std::fs::read_to_string(folder.path("p.html")).unwrap();
        assert!(
            said.status == 0 && !page.contains("NaN") && !said.out.contains("chaos"),
            "{lab}: {}{}",
            said.out,
            said.err
        );
    }
}

#[test]
fn wrong_input_is_refused_before_any_work_and_old_files_are_kept() {
    let folder = Folder::new()
        .with("old.html", "precious")
        .with("one.ron", "(\ncompare: [\"rk4\"])")
        .with("typo.ron", "(compare: [\"rk4\",\n\"eulr@1\"])");
    let cases: [(&str, &[&str]); 12] = [
        ("compare orbit --solver rk4,verlett --html old.html", &["`verlet`"]),
        ("compare orbit --solver rk4@0", &["step `0`"]),
        ("compare orbit --solver rk4,,euler", &["not a solver"]),
        ("compare orbit --solver rapier:substep=2", &["`substeps`"]),
        ("compare orbit --solver rapier:substeps=0", &["from 1 to 64"]),
        ("compare orbit --solver rk4:tolerance=1", &["no options"]),
        ("compare orbit --csv no/such.csv", &["such.csv"]),
        ("compare orbit --time 0", &["more than zero"]),
        ("compare magnet-grid", &["no solvers"]),
        ("run orbit --solver rk4,euler", &["one solver"]),
        ("check one.ron", &["one.ron:2:", "two to four"]),
        ("check typo.ron", &["typo.ron:2:", "`euler`"]),
    ];
    cases.into_iter().for_each(|(arguments, words)| folder.run(arguments).fails(2, words));
    assert_eq!(std::fs::read(folder.path("old.html")).unwrap(), b"precious");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 3);
}
