//! `compare --converge`: orders and limits of stability.

use crate::launch::*;

#[track_caller]
fn has_orders<const N: usize>(folder: &Folder, arguments: &str, orders: [f64; N]) {
    let result = folder.run(&format!("compare {arguments} --converge --json")).json();
    let measured: [f64; N] = each(&result, "order");
    assert!(
        measured.iter().zip(orders).all(|(got, want)| (got - want).abs() <= 0.2),
        "{arguments}: {measured:?}"
    );
}

#[test]
fn orbit_gives_each_method_its_order_even_at_a_whole_period() {
    for time in ["10", "2*pi"] {
        has_orders(
            &Folder::new(),
            &format!("orbit --solver euler,verlet,rk4,rapier --time {time}"),
            [1.0, 2.0, 4.0, 1.0],
        );
    }
}

#[test]
fn other_smooth_scenes_give_the_same_orders() {
    let folder = Folder::new()
        .with("electron.ron", r#"(dt: 1e-12, duration: 2e-10, gravity: (0, 0, 0), forces: [Field(electric: (1e4, 0, 0), magnetic: (0, 0, 0.1))],
            bodies: [(shape: Point, mass: 9.11e-31, charge: -1.6e-19, velocity: (0, 1e6, 2e5))])"#)
        .with("binary.ron", r#"(dt: 3600, duration: 3e6, gravity: (0, 0, 0), forces: [Gravitation()], bodies: [
            (shape: Sphere(radius: 6.4e6), mass: 6e24), (shape: Sphere(radius: 1.7e6), mass: 7e22, position: (3.8e8, 0, 0), velocity: (0, 200, 900))])"#);
    for lab in [
        "electron.ron",
        "binary.ron",
        "spring-chain --time 3",
        "three-body --time 4",
        "cyclotron --time 4",
        "tumbling-box --time 1",
    ] {
        has_orders(&folder, &format!("{lab} --solver euler,verlet,rk4,rapier"), [1.0, 2.0, 4.0, 1.0]);
    }
    let others = "--solver symplectic-euler,backward-euler,midpoint,yoshida4,heun --plugin SPECIMENS";
    has_orders(&folder, &format!("pendulum --time 2 {others}"), [1.0, 1.0, 2.0, 4.0, 2.0]);
}

#[test]
fn checks_that_fall_on_whole_periods_mislead_neither_the_order_nor_the_reader() {
    let spring = r#"(duration: 100, gravity: (0, 0, 0), forces: [Spring(between: ("a", "b"), stiffness: "4*pi^2", length: 0)],
        bodies: [(name: "a", shape: Point, fixed: true), (name: "b", shape: Point, position: (1, 0, 0))])"#;
    let folder = Folder::new().with("lab.ron", spring);
    has_orders(&folder, "lab.ron --solver symplectic-euler,verlet,rk4", [1.0, 2.0, 4.0]);
    assert!(folder.run("compare lab.ron --solver verlet").out.contains("in step with the motion"));
}

#[test]
fn largest_stable_step_of_a_spring_is_the_textbooks() {
    // ω = 10 rad/s. The spring has no length, so it is linear however far it swings.
    let spring = r#"(gravity: (0, 0, 0), forces: [Spring(between: ("a", "b"), stiffness: 100, length: 0)],
        bodies: [(name: "a", shape: Point, fixed: true), (name: "b", shape: Point, position: (1, 0, 0))])"#;
    let arguments = "compare lab.ron --solver verlet,rk4@0.5,euler,backward-euler --converge --json";
    let result = Folder::new().with("lab.ron", spring).run(arguments).json();
    let [verlet, rk4, euler, _] = each(&result, "largest_stable_dt");
    near(verlet, 2.0 / 10.0, 0.004);
    near(rk4, 8f64.sqrt() / 10.0, 0.006);
    // Euler's amplitude grows as exp(ω²·dt·t/2), and five times is too much.
    near(euler, 2.0 * 5f64.ln() / (100.0 * 10.0), 0.0003);
    assert_eq!(
        [&result["solvers"][0]["stability_limit_found"], &result["solvers"][3]["stability_limit_found"]],
        [true, false]
    );
}

#[test]
fn there_is_no_order_where_the_error_follows_no_power_law() {
    let folder = Folder::new().with("fall.ron", "(bodies: [(shape: Point)])");
    let exact = folder.run("compare fall.ron --solver verlet --converge");
    assert!(exact.out.contains("none") && exact.out.contains("too small to measure"), "{}", exact.out);
    let cradle = forcelab("compare cradle --solver rapier --time 2 --converge --json").json();
    assert!(cradle["solvers"][0]["order"].is_null(), "{cradle}");
}

#[test]
fn in_chaos_each_figure_comes_from_runs_that_can_show_it() {
    let result =
        forcelab("compare double-pendulum --solver symplectic-euler,verlet --converge --json").json();
    for (solver, wanted) in result["solvers"].as_array().unwrap().iter().zip([1.0, 2.0]) {
        near(solver["order"].as_f64().unwrap(), wanted, 0.1);
        assert!(solver["order_until"].as_f64() < result["reference"]["ends_at"].as_f64());
        let points: Vec<[f64; 2]> = serde_json::from_value(solver["order_errors"].clone()).unwrap();
        assert!(points.len() >= 4);
        points.windows(2).for_each(|pair| near((pair[1][1] / pair[0][1]).log2(), wanted, 0.3));
        // The lower bob swings at over 5 rad/s, and the engine divides a step that turns a rod by 0.5 rad.
        assert!(
            solver["largest_stable_dt"].as_f64().unwrap() < 0.1 && solver["stability_limit_found"] == false
        );
    }
}

#[test]
fn adaptive_method_has_its_tolerance_varied_and_no_order_or_stable_step() {
    let result = forcelab("compare orbit --solver dopri5,rk4 --converge --json").json();
    let solver = &result["solvers"][0];
    assert!(solver["order"].is_null() && solver["largest_stable_dt"].is_null());
    let of = |tolerance: f64, name: &str| {
        let mut runs = solver["convergence"].as_array().unwrap().iter();
        runs.find(|run| run["tolerance"] == tolerance).unwrap()[name].as_f64().unwrap()
    };
    // The method's estimate of the error goes as h⁴, so a tolerance 10⁴ times tighter takes ten times the
    // steps.
    near(of(1e-10, "force_evaluations") / of(1e-6, "force_evaluations"), 10.0, 3.0);
    assert!(of(1e-10, "error") < 1e-4 * of(1e-6, "error"));
}
