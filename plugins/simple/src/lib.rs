//! The physics of a first course in graphics: move, then mend whatever overlaps.
//!
//! Each short cut here has a price, which shows beside the other solvers:
//!
//! - Moving before accelerating (Euler's method) adds energy to every flight.
//! - A body that is put back on a surface is lifted for nothing.
//! - Treating all masses as equal does not conserve momentum.
//! - One factor stands for restitution and friction together, so nothing rolls.
//!
//! This crate is an ordinary plugin. It uses nothing of Forcelab's but the SDK.

use forcelab_sdk::prelude::*;

export!(as forcelab_entry_simple; backend: Simple);

/// Every bounce multiplies speed by this.
const KEPT: f64 = 0.9;

/// The backend.
#[derive(Default)]
pub struct Simple;

impl Backend for Simple {
    fn info(&self) -> Info {
        let shapes = Features::SPHERES | Features::PLANES | Features::GROUND;
        Info::new("simple")
            .title("Simple")
            .summary("The first-course model: spheres only, equal masses, and every bounce keeps 0.9 of the speed.")
            .supports(shapes | Features::FRICTION | Features::STATIC_FRICTION)
    }

    fn step(&mut self, step: &mut Step) -> Result {
        let (forces, dt) = (step.forces(step.time), step.dt);
        for (body, force) in step.moving_mut().iter_mut().zip(&forces) {
            body.position += body.velocity * dt;
            body.velocity += force / body.mass * dt;
            body.rotation = Rotation::from_scaled_axis(body.spin * dt) * body.rotation;
        }

        let mut contacts = Vec::new();
        for (first, force) in forces.iter().enumerate() {
            for second in first + 1..step.bodies.len() {
                let [ball, other] = step.bodies.get_disjoint_mut([first, second])?;
                let Some(mut contact) = collide(ball, other) else { continue };
                // What the forces alone could do in two steps is resting, and no impact.
                let resting = 4.0 * force.norm() * dt;
                contact.impacts = u64::from(contact.normal_impulse.norm() > resting);
                contacts.push(Contact { between: [first, second], ..contact });
            }
        }
        let states_any = |index: usize| step.bodies[index].material != Material::default();
        if contacts.iter().flat_map(|contact| contact.between).any(states_any) {
            step.warn("`simple` ignores the restitution and friction of bodies: every bounce keeps 0.9 of the speed");
        }
        step.report(&contacts);
        Ok(())
    }
}

// ANCHOR: collide
/// Parts a ball from a boundary or from another ball, if they overlap, and makes them bounce.
fn collide(ball: &mut Body, other: &mut Body) -> Option<Contact> {
    let Shape::Sphere { radius } = ball.shape() else { return None };
    let (distance, normal) = other.distance_to(ball.position);
    let depth = radius - distance;
    if depth <= 0.0 || other.shape() == Shape::Point {
        return None;
    }
    let before = [ball.velocity, other.velocity];
    if other.fixed {
        ball.position += normal * depth;
        let closing = -ball.velocity.dot(&normal);
        if closing > 0.0 {
            ball.velocity = (ball.velocity + normal * (2.0 * closing)) * KEPT;
        }
    } else {
        ball.position += normal * (depth / 2.0);
        other.position -= normal * (depth / 2.0);
        let closing = (other.velocity - ball.velocity).dot(&normal);
        if closing > 0.0 {
            ball.velocity = (ball.velocity + normal * closing) * KEPT;
            other.velocity = (other.velocity - normal * closing) * KEPT;
        }
    }
    Some(contact(ball, other, before, -normal, ball.position - normal * radius, depth))
}
// ANCHOR_END: collide

/// What to show of a bounce. Two balls' impulses need not be opposite here, so it is their mean.
fn contact(ball: &Body, other: &Body, before: [Vec3; 2], normal: Vec3, point: Vec3, depth: f64) -> Contact {
    let given = (before[0] - ball.velocity) * ball.mass;
    let impulse = if other.fixed { given } else { (given + (other.velocity - before[1]) * other.mass) / 2.0 };
    let normal_impulse = normal * impulse.dot(&normal);
    Contact {
        point,
        normal,
        depth,
        normal_impulse,
        friction_impulse: impulse - normal_impulse,
        ..Contact::default()
    }
}
