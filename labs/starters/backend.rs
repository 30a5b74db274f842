use forcelab_sdk::prelude::*;

export!(backend: MyBackend);

/// Symplectic Euler, with balls that bounce off planes but not yet off each other.
#[derive(Default)]
struct MyBackend;

impl Backend for MyBackend {
    fn info(&self) -> Info {
        Info::new("my-plugin").supports(Features::SPHERES | Features::PLANES)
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
        Ok(())
    }
}

#[test]
fn ball_comes_back_from_a_wall() {
    let ball = Body::sphere(0.1).at(Vec3::x()).with_velocity(-Vec3::x());
    let mut bench = forcelab_sdk::testing::Bench::new([ball, Body::plane(Vec3::x())]);
    bench.step(&mut MyBackend, 0.01, 200).unwrap();
    assert_eq!(bench.body(0).velocity, Vec3::x());
}
