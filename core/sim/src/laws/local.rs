//! A law that visits only the bodies that it acts on, so that n springs or pushes cost n and not n².

use std::ops::Range;

use forcelab_sdk::prelude::*;

/// A force at one point of a body, and a couple.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    /// The index of that body, which may be a fixed one.
    pub on: usize,
    /// The index of the body that exerts it, if one does.
    pub by: Option<usize>,
    pub force: Vec3,
    /// From the body's centre to where the force acts.
    pub arm: Vec3,
    pub couple: Vec3,
}

impl Load {
    /// A force at the centre.
    pub fn central(on: usize, force: Vec3) -> Load {
        Load { on, force, ..Load::default() }
    }

    /// τ = r × F + couple, about the centre.
    pub fn torque(&self) -> Vec3 {
        self.arm.cross(&self.force) + self.couple
    }

    /// P = F·v + τ·ω.
    pub fn power(&self, scene: &Scene) -> f64 {
        let body = &scene.all()[self.on];
        self.force.dot(&body.velocity) + self.torque().dot(&body.spin)
    }
}

/// How fast energy passes into and out of the scene, other than through a potential, in W.
#[derive(Clone, Copy, Debug, Default)]
pub struct Power {
    /// What becomes heat.
    pub lost: f64,
    /// What is put in from outside.
    pub work: f64,
}

/// A force law that gives each of its loads apart. It has one label.
pub trait LocalLaw {
    /// What its loads are functions of.
    fn depends(&self) -> Depends;

    /// Gives each load. Which bodies get one, and in what order, must not depend on where they are.
    fn loads(&self, scene: &Scene, add: &mut dyn FnMut(Load));

    /// Whether it has a potential energy.
    fn has_potential(&self) -> bool {
        false
    }

    /// Gives each part of that energy, with the index of a body that has it.
    fn potentials(&self, _scene: &Scene, _add: &mut dyn FnMut(usize, f64)) {}

    /// Unless a law says otherwise, the work of loads with no potential comes from outside.
    fn power(&self, scene: &Scene) -> Power {
        Power { lost: 0.0, work: if self.has_potential() { 0.0 } else { self.power_of_loads(scene) } }
    }

    /// The rate at which all its loads do work.
    fn power_of_loads(&self, scene: &Scene) -> f64 {
        let mut power = 0.0;
        self.loads(scene, &mut |load| power += load.power(scene));
        power
    }

    /// Adds each moving body's charge times its magnetic field to `couplings`. Says whether the rest of the law
    /// is free of velocity.
    fn add_magnetic_couplings(&self, _scene: &Scene, _couplings: &mut [Vec3]) -> bool {
        !self.depends().on(Depends::VELOCITY)
    }

    /// Whether it uses the angle of this body, which counts its whole turns.
    fn reads_angle_of(&self, _body: BodyId) -> bool {
        false
    }
}

/// The one body that a law acts on, or none if it acts on all that move.
#[derive(Clone, Copy)]
pub struct Subjects(pub Option<BodyId>);

impl Subjects {
    /// The indices of the bodies that the law acts on. A body that is fixed, or has been removed, is left
    /// out.
    pub fn moving(self, scene: &Scene) -> Range<usize> {
        match self.0.map(|id| scene.index_of(id)) {
            None => 0..scene.moving().len(),
            Some(Some(index)) if index < scene.moving().len() => index..index + 1,
            Some(_) => 0..0,
        }
    }

    pub fn include(self, body: BodyId) -> bool {
        self.0.is_none_or(|id| id == body)
    }
}

/// `depends` if the test holds.
pub fn only_if(test: bool, depends: Depends) -> Depends {
    if test { depends } else { Depends::NOTHING }
}

/// What a law must declare if it `turns` a body.
pub fn turning(turns: bool) -> Depends {
    only_if(turns, Depends::ROTATION | Depends::POSITION)
}
