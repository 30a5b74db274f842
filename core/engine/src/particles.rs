//! The bodies of a step as one state, for a scene in which nothing can touch or turn.

use forcelab_sdk::{Body, Shape, State, Step, Vec3, Vector};

use crate::coordinates::{set_triple, triple};
use crate::flight::Group;

/// Whether every moving body is a point with no joint. A step is then one flight, and needs no plan.
pub fn are_particles(step: &Step) -> bool {
    let is_particle = |body: &Body| matches!(body.shape(), Shape::Point) && body.spin == Vec3::zeros();
    step.moving > 0
        && step.joints.is_empty()
        && step.bodies[..step.moving].iter().all(is_particle)
        && !step.bodies[step.moving..].iter().any(Body::is_driven)
}

pub struct Particles {
    pub group: Group,
    pub state: State,
    /// The z of each body, if they are planar.
    planes: Vec<f64>,
}

impl Particles {
    pub fn new(count: usize) -> Particles {
        let group = Group { bodies: (0..count).collect(), is_live: true, ..Group::default() };
        let zeros = Vector::zeros(3 * count);
        Particles { group, state: State { t: 0.0, x: zeros.clone(), v: zeros }, planes: Vec::new() }
    }

    pub fn read(&mut self, step: &Step) {
        let moving = &step.bodies[..step.moving];
        self.state.t = step.time;
        for (index, body) in moving.iter().enumerate() {
            set_triple(&mut self.state.x, index, body.position);
            set_triple(&mut self.state.v, index, body.velocity);
        }
        self.planes.clear();
        self.planes.extend(moving.iter().take_while(|body| body.is_planar()).map(|body| body.position.z));
    }

    pub fn write(&self, step: &mut Step) {
        for (index, body) in step.moving_mut().iter_mut().enumerate() {
            (body.position, body.velocity) = (triple(&self.state.x, index), triple(&self.state.v, index));
        }
        for (body, z) in step.bodies.iter_mut().zip(&self.planes) {
            (body.position.z, body.velocity.z) = (*z, 0.0);
        }
    }
}
