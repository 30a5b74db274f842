//! Joints that are attached away from a body's centre, so that their rows have angular terms.

use forcelab_sdk::hosting::StepHost;
use forcelab_sdk::{
    Backend, Body, Contact, Depends, Joint, JointKind, Params, Rotation, Step, Vec3, libm, vec3,
};

use super::Linkages;
use super::distance::Distance;
use crate::Engine;
use crate::integrators::ENGINES;

struct Gravity;

impl StepHost for Gravity {
    fn loads(&mut self, _: f64, bodies: &[Body], totals: &mut [Vec3], _: &mut [Vec3]) {
        totals.iter_mut().zip(bodies).for_each(|(total, body)| *total = Vec3::y() * (-10.0 * body.mass));
    }

    fn report(&mut self, _: &[Contact]) {}

    fn warn(&mut self, message: &str) {
        panic!("{message}");
    }
}

/// A plank after `steps` that last a second in all. Two rods hold its end on the z axis, as a hinge would.
fn swung(solver: &str, steps: u32) -> Body {
    let mut engine: Engine =
        ENGINES.iter().map(|make| make()).find(|engine| engine.info().name == solver).unwrap();
    let plank = Body::cuboid(vec3(1.0, 0.2, 0.1)).at(vec3(0.5, 0.0, 0.0));
    let hooks = [vec3(0.0, 1.0, 0.0), vec3(-1.0, 0.0, 0.0)].map(|place| Body::point().at(place).fixed());
    let none = [Vec3::zeros(); 2];
    let mut joints = [1, 2].map(|hook| Joint {
        kind: JointKind::ROD,
        between: [0, hook],
        length: 1.0,
        over: none,
        impulses: none,
        pulls: none,
    });
    let (mut bodies, params) = ([plank, hooks[0], hooks[1]], Params::default());
    for number in 0..steps {
        let dt = 1.0 / f64::from(steps);
        let mut step = Step {
            time: f64::from(number) * dt,
            dt,
            params: &params,
            bodies: &mut bodies,
            moving: 1,
            joints: &mut joints,
            mountings: &mut [],
            depends: Depends::NOTHING,
            layout_revision: 0,
            force_revision: 0,
            host: &mut Gravity,
        };
        if number == 0 {
            engine.read_bodies(&step);
            let anchors = [vec3(-0.5, 0.0, 0.0), Vec3::zeros()];
            let at_end =
                step.joints.iter().map(|joint| Distance { anchors, ..Distance::new(joint) }).collect();
            engine.world.linkages = Linkages::new(step.bodies, 1, at_end);
        }
        engine.step(&mut step).unwrap();
    }
    bodies[0]
}

/// The plank's angle and spin after a second, from I·θ̈ = −m·g·d·cos θ in many small steps of its own.
fn exact_angle_and_spin() -> (f64, f64) {
    let (h, rate) = (1e-6, 10.0 * 0.5 / (1.04 / 12.0 + 0.25));
    let leapfrog = |(angle, spin): (f64, f64), _| {
        let halfway = angle + spin * h / 2.0;
        let spin = spin - h * rate * libm::cos(halfway);
        (halfway + spin * h / 2.0, spin)
    };
    (0..1_000_000).fold((0.0, 0.0), leapfrog)
}

#[test]
fn each_method_swings_a_compound_pendulum_at_its_order() {
    let (angle, spin) = exact_angle_and_spin();
    let place = Rotation::from_scaled_axis(Vec3::z() * angle) * vec3(0.5, 0.0, 0.0);
    for (solver, wanted) in
        [("symplectic-euler", 1.0), ("midpoint", 2.0), ("verlet", 2.0), ("rk4", 4.0), ("yoshida4", 4.0)]
    {
        let error = |steps| {
            let plank = swung(solver, steps);
            (plank.position - place).norm() + 0.1 * (plank.spin.z - spin).abs()
        };
        let order = libm::log2(error(100) / error(200));
        assert!(
            (order - wanted).abs() < 0.3 && error(200) < libm::pow(0.02, wanted),
            "{solver} has order {order}, and error {}",
            error(200)
        );
    }
}
