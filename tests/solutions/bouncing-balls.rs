use forcelab_sdk::prelude::*;

export!(backend: MyEngine);

#[derive(Default)]
struct MyEngine;

impl Backend for MyEngine {
    fn info(&self) -> Info {
        Info::new("my-engine").supports(Features::SPHERES | Features::PLANES)
    }

    fn step(&mut self, step: &mut Step) -> Result {
        let (forces, dt) = (step.forces(step.time), step.dt);
        let (balls, walls) = step.bodies.split_at_mut(step.moving);
        for (ball, force) in balls.iter_mut().zip(forces) {
            ball.velocity += force / ball.mass * dt;
            ball.position += ball.velocity * dt;
            for wall in walls.iter() {
                let (distance, n) = wall.distance_to(ball.position);
                let (radius, e) = (ball.shape().outer_radius(), ball.material.against(&wall.material).restitution);
                let u = -ball.velocity.dot(&n);
                if distance < radius && u > 0.0 {
                    ball.velocity += (1.0 + e) * u * n;
                }
            }
        }
        Ok(())
    }
}
