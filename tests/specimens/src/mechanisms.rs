//! Plugins that use joints, torques and driven bodies.

use forcelab_sdk::prelude::*;

/// A cube of 6 kg and 1 m that a torque of 2 N·m turns on a hinge. At 1 s a second cube is welded on, and at
/// 2 s the lab file's rope is cut.
#[derive(Default)]
pub struct Mill {
    cubes: [BodyId; 2],
    weld: JointId,
}

impl Lab for Mill {
    fn info(&self) -> Info {
        Info::new("mill")
            .parameter(Parameter::choice("fault", "none", &["none", "axis", "twice"]))
            .force("wind", Depends::ROTATION)
            .adds_joints(Features::WELDS)
    }

    fn start(&mut self, world: &mut World) -> Result {
        let corner = |number: usize| Vec3::from_fn(|axis, _| (number >> axis & 1) as f64);
        let cube = Body::new(Shape::Hull(Hull::new(&Vec::from_iter((0..8).map(corner)))?)).with_mass(6.0);
        let post = world.add("post", Body::point().fixed());
        self.cubes = [0.0, 2.0].map(|z| world.add("cube", cube.at(vec3(0.0, 0.0, z))));
        let axis = if world.params.text("fault") == "axis" { Vec3::zeros() } else { Vec3::z() };
        for cube in self.cubes {
            world.add_joint("", JointPlan::hinge([post, cube], Vec3::zeros(), axis))?;
        }
        Ok(())
    }

    fn update(&mut self, world: &mut World) -> Result {
        if world.time > 1.0 - world.dt / 2.0 && self.weld == JointId::default() {
            self.weld = world.add_joint("clutch", JointPlan::weld(self.cubes))?;
            if world.params.text("fault") == "twice" {
                world.add_joint("clutch", JointPlan::weld(self.cubes))?;
            }
        }
        if let Some(rope) = world.find_joint("rope").filter(|_| world.time > 2.0 - world.dt / 2.0) {
            assert!(world.remove_joint(rope) && !world.remove_joint(rope));
        }
        Ok(())
    }

    fn forces(&self, scene: &Scene, forces: &mut Forces) {
        scene.index_of(self.cubes[0]).into_iter().for_each(|index| forces.torques("wind")[index].z += 2.0);
    }
}

/// A backend that only shows what it is told. It moves a body along its track at one unit of s each second,
/// gives a hinged body the spin of its motor plus its torque, and gives any other the last driven body's velocity.
#[derive(Default)]
pub struct Puppet;

impl Backend for Puppet {
    fn info(&self) -> Info {
        let joints = Features::HINGES | Features::TRACKS;
        Info::new("puppet").supports(joints | Features::SPHERES | Features::DRIVEN | Features::TORQUES)
    }

    fn step(&mut self, step: &mut Step) -> Result {
        let end = step.time + step.dt;
        let (_, torques) = step.loads(end);
        let velocity = step.bodies.iter().rfind(|body| body.is_driven()).map(|body| body.velocity);
        step.moving_mut().iter_mut().for_each(|body| body.velocity = velocity.unwrap_or_default());
        for index in 0..step.joints.len() {
            let body = step.joints[index].between[1];
            if step.joints[index].kind == JointKind::TRACK {
                step.mountings[index].coordinate += step.dt;
                step.bodies[body].position = step.curve(index, step.mountings[index].coordinate)[0];
            } else {
                step.bodies[body].spin = Vec3::z() * step.motor(index, end)[0] + torques[body];
            }
        }
        Ok(())
    }
}
