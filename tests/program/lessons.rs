//! Each lesson shows what its notes say that it does.

use serde_json::Value;

use crate::launch::*;

fn lesson(arguments: &str) -> Value {
    forcelab(&format!("compare {arguments} --json")).json()
}

#[test]
fn eulers_radius_grows_as_the_notes_say() {
    // The energy of a circle is −1/2r.
    let [long, short, verlet] = each(&lesson("euler-spiral"), "energy_drift");
    for (drift, dt) in [(long, 0.02), (short, 0.01)] {
        near(drift, 0.5 - 0.5 / (1.0 + 6.0 * dt * 40.0f64).cbrt(), 0.002);
    }
    near(verlet, 0.0, 1e-6);
}

#[test]
fn euler_multiplies_a_springs_energy_and_its_symplectic_twin_only_wobbles() {
    let (energy, turn) = (16.0 * 0.4 * 0.4 / 2.0, 4.0 * 0.008f64);
    let [euler, symplectic, rapier] = each(&lesson("why-symplectic"), "energy_drift");
    near(euler, energy * ((1.0 + turn * turn).powi(1500) - 1.0), 1e-6);
    near(symplectic, energy * turn / 2.0, 0.02 * symplectic);
    near(rapier, symplectic, 1e-9);
}

#[test]
fn rk4_is_better_for_one_orbit_but_only_its_energy_drifts() {
    let (one, hundred, thousand) = (
        lesson("thousand-orbits --time 2*pi"),
        lesson("thousand-orbits --time 200*pi"),
        lesson("thousand-orbits"),
    );
    let ([rk4, verlet], costs) = (each(&one, "error"), each::<2>(&thousand, "force_evaluations"));
    assert!(rk4 < verlet);
    near(costs[0] / costs[1], 1.0, 1e-4);
    let (early, late): ([f64; 2], [f64; 2]) =
        (each(&hundred, "energy_drift"), each(&thousand, "energy_drift"));
    near(late[0] / early[0], 10.0, 1.0);
    near(late[1] / early[1], 1.0, 0.01);
    assert!(late[0] > 10.0 * late[1]);
}

#[test]
fn stiff_spring_defeats_each_explicit_method_at_its_own_limit() {
    // ω·dt passes 2 at a stiffness of 14,400 N/m, and √8 at 28,800.
    for (stiffness, wanted) in [
        (14_000, [true; 3]),
        (15_000, [false, true, true]),
        (28_000, [false, true, true]),
        (40_000, [false, false, true]),
    ] {
        let drifts: [f64; 3] =
            each(&lesson(&format!("stiff-spring --set stiffness={stiffness}")), "energy_drift");
        // The whole swing has m·g·L·(1 − cos 40°) = 2.3 J.
        assert_eq!(drifts.map(|drift| drift < 2.3), wanted, "{stiffness}: {drifts:?}");
    }
    assert_eq!(lesson("stiff-spring")["solvers"][2]["rank"], 1);
}

#[test]
fn game_engine_gets_the_cradle_and_the_gas_wrong() {
    let cradle = lesson("game-cradle --time 2");
    let [textbook, game] = each(&cradle, "error");
    assert!(textbook < 1e-3 && game > 0.1);

    let gas = lesson("game-gas --time 10");
    let [textbook, game] = each(&gas, "energy_drift");
    assert!(textbook < 1e-9 && game > 0.1 * 200.0 && gas["reference"]["ends_at"].as_f64().unwrap() < 10.0);
}

#[test]
fn simple_gives_the_heavy_ball_the_light_ones_speed() {
    let [simple, verlet, rapier] = each(&lesson("short-cuts"), "momentum_drift");
    near(simple, 10.0 * 0.9 - 1.0, 1e-9);
    near(verlet + rapier, 0.0, 1e-9);
}

#[test]
fn in_chaos_each_better_solver_lasts_only_a_little_longer() {
    let result = lesson("chaos");
    let ([verlet, rk4, finer], end) =
        (each(&result, "diverges_at"), result["reference"]["ends_at"].as_f64().unwrap());
    assert!(verlet < rk4 && rk4 < finer && finer < end);
    // An eighth of the step makes the error 8⁴ times smaller. Even the reference ends within the lab's 40 s.
    assert!(finer < 2.0 * rk4 && end < 40.0);
}
