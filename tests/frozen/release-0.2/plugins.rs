//! A lab, a force and a backend, which between them make the calls that release 0.2 added to the SDK.

use forcelab_sdk::nalgebra::Matrix3;
use forcelab_sdk::prelude::*;
use forcelab_sdk::testing::Bench;
use forcelab_sdk::{HullError, libm};

export!(lab: Workshop, force: Twist, backend: Follower);

/// Cuts the lab file's string, and hangs a body on a joint of each kind.
#[derive(Default)]
struct Workshop {
    post: BodyId,
    gem: BodyId,
}

impl Lab for Workshop {
    fn info(&self) -> Info {
        Info::new("workshop")
            .readout("corners", "")
            .adds_joints(Features::WELDS)
            .translations("es", &[("workshop", "taller")])
    }

    fn start(&mut self, world: &mut World) -> Result {
        let string: JointId = world.find_joint("string").ok_or("there is no string")?;
        assert!(world.remove_joint(JointId::from_bits(string.to_bits())) && !world.remove_joint(string));

        let axes = [Vec3::x(), Vec3::y(), Vec3::z()];
        let hull = Hull::new(&[axes.map(|axis| axis / 2.0), axes.map(|axis| -axis / 2.0), [Vec3::zeros(); 3]].concat())?;
        world.set_readout("corners", hull.vertices().len() as f64);

        let at = |x, y| vec3(x, y, 0.0);
        let (ball, wheel) = (Body::sphere(0.25), Body::cylinder(0.5, 0.2).with_mass(2.0));
        let post = world.add("post", Body::point().at(at(0.0, 1.0)).fixed());
        let gem = world.add("gem", Body::new(Shape::Hull(hull)).at(at(26.0, 0.0)));
        let rodded = world.add("rodded", ball.at(at(2.0, -1.0)));
        let roped = world.add("roped", ball.at(at(4.0, -1.0)));
        let heavy = world.add("heavy", ball.with_mass(3.0).at(at(6.0, -2.0)));
        let light = world.add("light", ball.at(at(8.0, -2.0)));
        let drum = world.add("drum", wheel.at(at(10.0, 0.0)));
        let bucket = world.add("bucket", ball.at(at(9.5, -2.0)));
        let driven = world.add("driven", wheel.at(at(12.0, 0.0)));
        let braked = world.add("braked", wheel.at(at(14.0, 0.0)).with_spin(3.0 * Vec3::z()));
        let wedge = world.add("wedge", Body::wedge(Vec3::repeat(0.5)).at(at(16.0, 0.0)));
        let top = world.add("top", ball.at(at(18.0, -1.0)));
        let bead = world.add("bead", ball.at(at(20.0, 0.0)).with_velocity(2.0 * Vec3::x()));
        (self.post, self.gem) = (post, gem);

        for plan in [
            JointPlan::rod([post, rodded]).attached_at([at(2.0, 0.0), at(2.0, -0.75)]),
            JointPlan::rope([post, roped]).attached_at([at(4.0, 0.0), at(4.0, -0.75)]).with_length(1.25),
            JointPlan::pulley([heavy, light], [at(6.0, 0.0), at(8.0, 0.0)]),
            JointPlan::hinge([post, drum], at(10.0, 0.0), Vec3::z()),
            JointPlan::spool([bucket, drum], at(9.5, 0.0)),
            JointPlan::hinge([post, driven], at(12.0, 0.0), Vec3::z()).with_motor(3.0),
            JointPlan::hinge([post, braked], at(14.0, 0.0), Vec3::z()).with_friction(0.5),
            JointPlan::rail([post, wedge], -Vec3::y()).with_limits(-1.0, 0.125),
            JointPlan::ball([post, top], at(18.0, 0.0)),
            JointPlan::track(bead, &[19.0, 20.0, 21.0, 22.0].map(|x| at(x, 0.0))).one_sided().with_friction(0.25),
        ] {
            world.add_joint("", plan)?;
        }
        assert!(world.add_joint("", JointPlan::rail([post, gem], Vec3::zeros())).is_err());
        Ok(())
    }

    /// Catches the gem after a quarter of a second.
    fn update(&mut self, world: &mut World) -> Result {
        if world.time >= 0.25 && world.find_joint("catch").is_none() {
            world.add_joint("catch", JointPlan::weld([self.post, self.gem]))?;
        }
        Ok(())
    }
}

/// A steady thrust and a steady couple.
#[derive(Default)]
struct Twist;

impl Force for Twist {
    fn info(&self) -> Info {
        Info::new("twist")
            .force("thrust", Depends::NOTHING)
            .force("couple", Depends::ROTATION)
            .translations("es", &[("twist", "giro")])
    }

    fn forces(&self, _: &Scene, forces: &mut Forces) {
        forces.labelled("thrust").fill(Vec3::x());
        forces.torques("couple").fill(2.0 * Vec3::z());
    }
}

/// It knows only what its scene has: a free ball, a motor about z, and a bead on a track.
#[derive(Default)]
struct Follower;

impl Backend for Follower {
    fn info(&self) -> Info {
        let bodies = Features::SPHERES | Features::CYLINDERS | Features::DRIVEN | Features::PLANAR;
        Info::new("follower")
            .supports(bodies | Features::TORQUES | Features::HINGES | Features::TRACKS)
            .translations("es", &[("follower", "seguidor")])
    }

    fn step(&mut self, step: &mut Step) -> Result {
        let (dt, (forces, torques)) = (step.dt, step.loads(step.time + step.dt / 2.0));
        for ((body, force), torque) in step.moving_mut().iter_mut().zip(forces).zip(torques) {
            assert!(body.is_planar() && !body.is_driven());
            if let Shape::Sphere { .. } = body.shape() {
                body.velocity += force / body.mass * dt;
                body.spin.z += torque.z / body.inertia()[(2, 2)] * dt;
            }
        }
        for joint in 0..step.joints.len() {
            let Joint { kind, between: [_, body], .. } = step.joints[joint];
            if step.mountings[joint].has_motor {
                let [rate, growth] = step.motor(joint, step.time);
                step.bodies[body].spin.z = rate + growth * dt;
            } else if kind == JointKind::TRACK {
                // The parameter s is a length, and the bead keeps its speed of 1 m/s.
                step.mountings[joint].coordinate += dt;
                let [point, tangent, _] = step.curve(joint, step.mountings[joint].coordinate);
                (step.bodies[body].position, step.bodies[body].velocity) = (point, tangent);
            }
        }
        Ok(())
    }
}

/// It only has to compile.
pub fn the_rest(step: &mut Step, body: &Body, mounting: &mut Mounting) -> Vec<Vec3> {
    step.drive(libm::sin(body.angle()));
    let _: (Matrix3<f64>, f64, usize) = (body.inertia(), body.shape().volume(), Hull::MOST_POINTS);
    match body.shape() {
        Shape::Cylinder { radius, length } => _ = radius * length,
        Shape::Wedge { size } => _ = size.norm(),
        Shape::Hull(hull) => _ = hull.points()[0] - hull.center(),
        _ => {}
    }
    let _ = matches!(Hull::new(&[]), Err(HullError::Flat | HullError::TooManyPoints));
    let _ = Features::WEDGES | Features::HULLS | Features::ANCHORS | Features::RAILS | Features::BALL_JOINTS;
    let _ = (Features::SPOOLS, [JointKind::HINGE, JointKind::RAIL, JointKind::BALL, JointKind::WELD, JointKind::SPOOL]);
    let _: (bool, JointId) = (JointKind::HINGE.is_bearing(), JointId::default());

    let Mounting { anchors, frames, limits, friction, radius, is_one_sided, .. } = Mounting::default();
    let _: ([Vec3; 2], [Rotation; 2], [f64; 2], f64, f64, bool) = (anchors, frames, limits, friction, radius, is_one_sided);
    let _: (f64, Vec3, f64) = mounting.unwound(Vec3::x());
    (mounting.angular_impulses, mounting.torques) = ([Vec3::zeros(); 2], [Vec3::zeros(); 2]);
    (mounting.friction_impulse, mounting.friction_force, mounting.is_broken) = (Vec3::zeros(), Vec3::zeros(), false);
    Bench::new([Body::sphere(1.0)]).torques(&Twist)
}
