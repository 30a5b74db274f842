//! `compare --structure`, the pictures of phase space, and the tables of trajectories and energies.

use serde_json::Value;

use crate::launch::*;

/// A spring with ω = 1 rad/s and 0.5 J, whose mass passes the middle at t = π/2, 3π/2 and so on.
const SPRING: &str = r#"(dt: 0.1, duration: 20, gravity: (0, 0, 0), events: [(name: "<middle>", when: Zero("b.x"))],
    forces: [Spring(between: ("a", "b"), stiffness: 1, length: 0)],
    bodies: [(name: "a", shape: Point, fixed: true), (name: "b", shape: Point, position: (1, 0, 0))])"#;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

/// The size of a polynomial with these `terms` at z = x + iy.
fn size(terms: &[f64], x: f64, y: f64) -> f64 {
    let (re, im) =
        terms.iter().rev().fold((0.0, 0.0), |(re, im), term| (re * x - im * y + term, re * y + im * x));
    re.hypot(im)
}

/// Verlet's drift is a shear. Each of its half kicks multiplies v by p = (1 + x/2)/(1 − x/2), and adds a shear.
/// So the step's matrix has the determinant p², and the trace 1 + p² − q·(1 + p), with q = |z|²/(2 − x).
fn verlet(x: f64, y: f64) -> f64 {
    let (p, q) = ((2.0 + x) / (2.0 - x), (x * x + y * y) / (2.0 - x));
    let mean = (1.0 + p * p - q * (1.0 + p)) / 2.0;
    if mean.abs() < p.abs() { p.abs() } else { mean.abs() + (mean * mean - p * p).sqrt() }
}

#[test]
fn stability_maps_match_their_formulas() {
    let solvers = "euler,verlet,rk4,heun,implicit-midpoint,gauss4";
    let result =
        forcelab(&format!("compare orbit --time 1 --plugin SPECIMENS --solver {solvers} --structure --json"))
            .json();
    let formulas: [fn(f64, f64) -> f64; 6] = [
        |x, y| size(&[1.0, 1.0], x, y),
        verlet,
        |x, y| size(&[1.0, 1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0], x, y),
        |x, y| size(&[1.0, 1.0, 1.0 / 2.0], x, y),
        |x, y| size(&[1.0, 0.5], x, y) / size(&[1.0, -0.5], x, y),
        |x, y| size(&[1.0, 0.5, 1.0 / 12.0], x, y) / size(&[1.0, -0.5, 1.0 / 12.0], x, y),
    ];
    let parts = |name: &str| result["structure"][name].as_array().unwrap().iter().map(number).enumerate();
    for (solver, formula) in result["solvers"].as_array().unwrap().iter().zip(formulas) {
        // The implicit methods have a pole at a real part of 2.
        for ((row, y), (column, x)) in
            parts("imaginary_parts").flat_map(|y| parts("real_parts").map(move |x| (y, x)))
        {
            let (got, wanted) = (&solver["structure"]["stability"]["growths"][row][column], formula(x, y));
            // With critical damping the eigenvalue is double, so it has only half the digits of the matrix.
            let allowed = if y == 0.0 { 1e-5 } else { 1e-6 };
            let is_right = || (number(got) - wanted).abs() <= allowed * wanted.max(1.0);
            assert!(
                x == 2.0 || wanted > 50.0 && got.is_null() || is_right(),
                "{} at {x}, {y}: {got} for {wanted}",
                solver["name"]
            );
        }
    }
    let limit = |solver: usize, name: &str| &result["solvers"][solver]["structure"]["stability"][name];
    // RK4's real limit is the root of 1 + x/2 + x²/6 + x³/24.
    for (solver, undamped, critical) in [(0, 0.0, 2.0), (2, 8_f64.sqrt(), 2.7853), (3, 0.0, 2.0)] {
        near(number(limit(solver, "undamped_limit")), undamped, 2e-4);
        near(number(limit(solver, "critical_limit")), critical, 2e-4);
    }
    near(number(limit(1, "undamped_limit")), 2.0, 2e-4);
    assert!([4, 5].iter().all(
        |&solver| limit(solver, "undamped_limit").is_null() && limit(solver, "critical_limit").is_null()
    ));
}

#[test]
fn symmetric_methods_come_back_and_symplectic_ones_keep_area() {
    let solvers =
        "euler,backward-euler,symplectic-euler,verlet,implicit-midpoint,boris,yoshida4,gauss4,wisdom-holman";
    let result = Folder::new()
        .with("lab.ron", SPRING)
        .run(&format!("compare lab.ron --solver {solvers} --structure --json"))
        .json();
    let of = |solver: usize, name: &str| number(&result["solvers"][solver]["structure"][name]);
    assert_eq!(result["structure"]["forward_and_back"]["own_lab"], true);
    // Each of Euler's 400 steps widens the swing by √(1 + dt²), and the way back undoes the turning.
    near(of(0, "forward_and_back"), 1.01_f64.powi(200) - 1.0, 1e-10);
    near(of(1, "forward_and_back"), 1.0 - 1.01_f64.powi(-200), 1e-10);
    assert!(of(2, "forward_and_back") > 1e-3 && (3..8).all(|solver| of(solver, "forward_and_back") < 1e-12));
    assert!(of(0, "area_ratio") > 1.5 && of(1, "area_ratio") < 0.7);
    (2..8).for_each(|solver| near(of(solver, "area_ratio"), 1.0, 1e-10));
    assert!(result["solvers"][8]["structure"]["failure"].as_str().unwrap().contains("Gravitation"));

    // A magnetic field does not let the true motion come back.
    let said = forcelab("compare cyclotron --solver verlet --structure");
    assert!(said.out.contains("not a free flight") && said.out.contains("kick=explicit"), "{}", said.out);
    // The engine's joints are not to be blamed on a method, and an adaptive method has no map.
    let result =
        forcelab("compare pendulum --time 1 --solver implicit-midpoint,dopri5 --structure --json").json();
    assert!(number(&result["solvers"][0]["structure"]["forward_and_back"]) < 1e-12);
    assert!(["stability", "failure"].iter().all(|key| result["solvers"][1]["structure"][key].is_null()));
}

#[test]
fn tables_have_each_solvers_motion_and_signed_energy_error_at_the_same_times() {
    let folder = Folder::new().with("lab.ron", SPRING);
    let solvers = "--solver euler,backward-euler@0.05";
    let said = folder.run(&format!(
        "compare lab.ron {solvers} --trajectories x.csv --energies e.csv --every 0.5 --html p.html"
    ));
    assert_eq!(said.status, 0, "{}", said.err);
    let rows = |name: &str| {
        Vec::from_iter(csv::Reader::from_path(folder.path(name)).unwrap().into_records().flatten())
    };
    let (places, energies) = (rows("x.csv"), rows("e.csv"));
    assert_eq!([places.len(), energies.len()], [3 * 41; 2]);
    for (place, energy) in places.iter().zip(&energies) {
        let [time, x]: [f64; 2] = [1, 3].map(|column| place[column].parse().unwrap());
        let (dt, sign) = match &place[0] {
            "reference" => (1e-9, 0.0),
            "euler" => (0.1_f64, 1.0),
            _ => (0.05, -1.0),
        };
        let gain = (1.0 + dt * dt).powf(sign * time / dt);
        near(x, gain.sqrt() * (dt.atan() * time / dt).cos(), 1e-10);
        near(energy[4].parse().unwrap(), gain / 2.0, 1e-10);
        near(energy[5].parse().unwrap_or(0.0), (gain - 1.0) / 2.0, 1e-10);
    }
    let page = folder.read("p.html");
    let headings =
        ["Energy error", "Phase portraits", "Poincaré section", "Forward and back", "Regions of stability"];
    assert!(headings.iter().all(|heading| page.contains(heading)) && page.contains("&lt;middle&gt;"));

    folder.run("compare lab.ron --energies e.csv --every 1e-9").fails(2, &["--every"]);
    folder.run("compare lab.ron --energies e.csv --trajectories e.csv").fails(2, &["e.csv"]);
    assert_eq!(rows("e.csv"), energies);
}
