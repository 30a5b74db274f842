use forcelab_sdk::prelude::*;

export!(backend: MyBackend);

/// Symplectic Euler, with balls that bounce off planes and each other.
#[derive(Default)]
struct MyBackend;

impl Backend for MyBackend {
    fn info(&self) -> Info {
        Info::new("my-collisions").supports(Features::SPHERES | Features::PLANES)
    }

    fn step(&mut self, step: &mut Step) -> Result {
        let (forces, dt) = (step.forces(step.time), step.dt);
        let (balls, walls) = step.bodies.split_at_mut(step.moving);
        for (ball, force) in balls.iter_mut().zip(forces) {
            ball.velocity += force / ball.mass * dt;
            ball.position += ball.velocity * dt;
            for (distance, normal) in walls.iter().map(|wall| wall.distance_to(ball.position)) {
                let closing = -ball.velocity.dot(&normal);
                if distance < ball.shape().outer_radius() && closing > 0.0 {
                    ball.velocity += normal * (2.0 * closing);
                }
            }
        }
        for i in 0..balls.len() {
            for j in i + 1..balls.len() {
                let [a, b] = balls.get_disjoint_mut([i, j])?;
                let offset = b.position - a.position;
                let normal = offset.normalize();
                let closing = (a.velocity - b.velocity).dot(&normal);
                if offset.norm() < a.shape().outer_radius() + b.shape().outer_radius() && closing > 0.0 {
                    let e = a.material.against(&b.material).restitution;
                    let (first, second) = (a.mass, b.mass);
                    let impulse = normal * ((1.0 + e) * closing / (1.0 / first + 1.0 / second));
                    a.velocity -= impulse / first;
                    b.velocity += impulse / second;
                }
            }
        }
        Ok(())
    }
}
