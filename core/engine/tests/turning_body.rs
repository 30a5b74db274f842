//! A force may depend on a body's orientation alone.

use forcelab_engine::integrators::ENGINES;
use forcelab_sdk::hosting::StepHost;
use forcelab_sdk::{Backend, Body, Contact, Depends, Params, Step, Vec3, vec3};

/// Pushes a body with 1 N for each radian that it has turned beyond a half.
struct Cam;

impl StepHost for Cam {
    fn loads(&mut self, _: f64, bodies: &[Body], totals: &mut [Vec3], _: &mut [Vec3]) {
        totals[0] = Vec3::x() * (bodies[0].rotation.angle() - 0.5).max(0.0);
    }

    fn report(&mut self, _: &[Contact]) {}

    fn warn(&mut self, message: &str) {
        panic!("{message}");
    }
}

#[test]
fn box_that_spins_in_place_feels_the_force_of_its_present_angle() {
    let mut engine = ENGINES.iter().map(|make| make()).find(|engine| engine.info().name == "verlet").unwrap();
    let mut bodies = [Body::cuboid(vec3(1.0, 1.0, 1.0)).with_mass(1.0).with_spin(Vec3::z())];
    let params: Params =
        engine.info().parameters.into_iter().map(|option| (option.name, option.default)).collect();
    for number in 0..100 {
        let mut step = Step {
            time: f64::from(number) * 0.01,
            dt: 0.01,
            params: &params,
            bodies: &mut bodies,
            moving: 1,
            joints: &mut [],
            mountings: &mut [],
            depends: Depends::POSITION,
            layout_revision: 0,
            force_revision: 0,
            host: &mut Cam,
        };
        engine.step(&mut step).unwrap();
    }
    // The integral of t − ½ from ½ to 1, which the trapezium rule gives exactly.
    assert!((bodies[0].velocity.x - 0.125).abs() < 1e-10, "{}", bodies[0].velocity.x);
}
