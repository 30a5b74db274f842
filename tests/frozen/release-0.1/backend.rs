use forcelab_sdk::prelude::*;
use forcelab_sdk::testing::Bench;

export!(backend: Bouncer);

/// Symplectic Euler, with balls that bounce off planes.
#[derive(Default)]
struct Bouncer;

impl Backend for Bouncer {
    fn info(&self) -> Info {
        Info::new("frozen-bouncer").supports(Features::SPHERES | Features::PLANES)
    }

    fn step(&mut self, step: &mut Step) -> Result {
        let (forces, dt, mut contacts) = (step.forces(step.time), step.dt, Vec::new());
        for (ball, force) in step.moving_mut().iter_mut().zip(forces) {
            ball.velocity += force * ball.inverse_mass() * dt;
            ball.position += ball.velocity * dt;
        }
        for between @ [a, b] in (step.moving..step.bodies.len()).flat_map(|a| (0..step.moving).map(move |b| [a, b])) {
            let (wall, ball) = (step.bodies[a], &mut step.bodies[b]);
            let (distance, normal) = wall.distance_to(ball.position);
            let (depth, point) = (ball.shape().outer_radius() - distance, ball.position - normal * distance);
            let closing = -ball.velocity_at(point).dot(&normal);
            if depth > 0.0 && closing > 0.0 {
                let PairMaterial { restitution, .. } = wall.material.against(&ball.material);
                let normal_impulse = normal * (ball.mass * (1.0 + restitution) * closing);
                ball.apply_impulse(normal_impulse, point);
                let friction_impulse = Vec3::zeros();
                contacts.push(Contact { between, point, normal, depth, normal_impulse, friction_impulse, impacts: 1 });
            }
        }
        step.report(&contacts);
        Ok(())
    }
}

/// It only has to compile.
pub fn the_rest(step: &mut Step) -> Result<Vec<Contact>> {
    let _: (u64, u64, &Params) = (step.layout_revision, step.force_revision, step.params);
    if step.depends != Depends::NOTHING && step.depends.on(Depends::VELOCITY | Depends::TIME) {
        step.warn("forces vary");
    }
    for joint in step.joints.iter_mut() {
        let places = joint.between.map(|index| step.bodies[index].position);
        let _: (f64, f64, bool, [Vec3; 2]) = (joint.span(places), joint.length, joint.can_slacken(), joint.over);
        if [JointKind::ROD, JointKind::ROPE, JointKind::PULLEY].contains(&joint.kind) {
            (joint.impulses, joint.pulls) = (joint.legs(places), [Vec3::zeros(); 2]);
        }
    }
    let _ = Features::NONE | Features::FIXED_BOXES | Features::MOVING_BOXES | Features::GROUND;
    let _ = Features::FRICTION | Features::STATIC_FRICTION | Features::RODS | Features::ROPES | Features::PULLEYS;
    Bench::new([Body::sphere(1.0)]).step(&mut Bouncer, 0.01, 10)
}
