//! Timed commands, the solver swap, and checkpoints.

use forcelab_sim::Action;

use crate::rig::*;

const PILOT: &str = r#"(plugin: "magnets", params: { "autoplay": true })"#;

#[test]
fn swapping_the_solver_keeps_every_position_rotation_velocity_and_spin() {
    let mut rig = run(PILOT, "verlet", 1.0, DT);
    for (solver, time) in ["rapier", "euler", "rapier", "rk4", "symplectic-euler"].into_iter().zip(2..) {
        let before: Vec<_> = rig.frame.bodies().map(|view| view.body).collect();
        rig = rig.after(Action::Solver(solver.into()));
        assert_eq!(rig.frame.solver, solver);
        assert!(rig.frame.bodies().map(|view| view.body).eq(before.iter().copied()));
        assert!(before.iter().any(|body| body.spin.norm() > 0.5));
        rig = rig.until(time.into());
    }
}

#[test]
fn new_solver_carries_on_the_same_motion() {
    let lab = r#"(gravity: (0, 0, 0), bodies: [(name: "ball", shape: Sphere(radius: 1), velocity: (1, 2, 3), spin: (0.3, 0, 0.4))])"#;
    let swapped = |rig: Rig, time, solver: &str| rig.at(time, Action::Solver(solver.into()));
    let rig = swapped(swapped(run(lab, "verlet", 0.0, DT), 1.0, "rapier"), 2.0, "rk4").until(3.0);
    assert_eq!(rig.frame.solver, "rk4");
    near_vector(rig.body("ball").position, [3.0, 6.0, 9.0], 1e-10);
    near_vector(rig.body("ball").rotation.scaled_axis(), [0.9, 0.0, 1.2], 1e-6);
}

#[test]
fn a_command_takes_effect_at_its_time_whatever_the_step() {
    for dt in [0.1, 0.01] {
        let rig = run(r#"(plugin: "magnets")"#, "verlet", 0.0, dt).at(0.5, key("north"));
        let rig = rig.until(0.5 - dt);
        let before = rig.force("north 1", "coulomb").y;
        near(before, 0.0, 1e-9);
        assert!(rig.until(0.5).force("north 1", "coulomb").y < -0.01);
    }
}

#[test]
fn a_command_that_cannot_be_obeyed_warns_and_the_run_goes_on() {
    let refused = [
        (Action::Solver("verlett".into()), "`verlet`"),
        (set("drag", "7"), "from 0 to 1"),
        (set("maze_size", "7"), "start"),
    ];
    let mut rig = run(PILOT, "verlet", 1.0, DT);
    for (action, remedy) in refused {
        rig = rig.after(action);
        assert!(rig.frame.warnings[0].to_string().contains(remedy), "{:?}", rig.frame.warnings);
    }
    assert_eq!(rig.until(2.0).frame.hash(), run(PILOT, "verlet", 2.0, DT).frame.hash());
}

#[test]
fn watching_changes_no_bit_of_a_run() {
    for solver in BACKENDS {
        let mut watched = run(PILOT, solver, 0.0, DT);
        while watched.simulation.step_towards(4.0).unwrap() {
            watched = watched.look();
        }
        assert_eq!(watched.frame.hash(), run(PILOT, solver, 4.0, DT).frame.hash());
    }
}

#[test]
fn restored_checkpoint_goes_on_as_the_original_does_after_a_swap() {
    for solver in BACKENDS {
        let original = run(PILOT, solver, 2.0, DT).after(set("ring_charge", 80)).until(5.0);
        let mut restored = run(PILOT, solver, 0.0, DT);
        restored.simulation = restored.simulation.restore(original.simulation.checkpoint().unwrap()).unwrap();
        let (original, restored) =
            (original.after(Action::Solver(solver.into())).until(12.0), restored.until(12.0));
        assert_eq!(restored.frame.moving, original.frame.moving);
        assert_eq!(
            (restored.frame.readouts, restored.frame.statistics),
            (original.frame.readouts, original.frame.statistics)
        );
    }
}
