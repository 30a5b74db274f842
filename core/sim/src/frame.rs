//! One instant of a run: all that a window, a table or a test is told.

use std::sync::Arc;

use forcelab_sdk::{Body, Vec3};
use forcelab_wording::Problem;
use serde::{Deserialize, Serialize};

use crate::Drawing;
use crate::joint_view::JointView;

/// The state of a run between two steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Frame {
    /// In s.
    pub time: f64,
    /// How many steps have been taken.
    pub steps: u64,
    /// The name of the solver in use.
    pub solver: String,
    /// The bodies that move.
    pub moving: Vec<BodyView>,
    /// The fixed bodies, driven ones included. Frames share this list while `layout_revision` stays the same.
    pub fixed: Arc<Vec<BodyView>>,
    /// Changes when a body is added or removed, or a fixed one changes.
    pub layout_revision: u64,
    /// The contacts of the last step. If there was none, or a slider has moved since, they are those with
    /// which the next step will begin.
    pub contacts: Vec<ContactView>,
    /// The joints, with their forces from the same step as the contacts.
    pub joints: Vec<JointView>,
    /// The forces of those laws that act between two bodies or on one alone, and of all that may have a torque.
    pub law_forces: Vec<LawForce>,
    /// The latest impacts since the frame before, so that none is too brief to be seen.
    pub impacts: Vec<ContactView>,
    /// In the order of [`Description::readouts`](crate::Description::readouts).
    pub readouts: Vec<f64>,
    /// For each readout, the textbook's value, if the lab file gives a formula for it.
    pub expected: Vec<Option<f64>>,
    /// What the lab has drawn.
    pub drawings: Vec<Drawing>,
    /// Energy and momentum now.
    pub totals: Totals,
    /// The potential energy by its sources, as in [`Description::potentials`](crate::Description::potentials).
    pub potentials: Vec<f64>,
    /// The run so far.
    pub statistics: Statistics,
    /// What the user should know, since the frame before.
    pub warnings: Vec<Problem>,
    /// The lab file's events, since the frame before.
    pub events: Vec<Occurrence>,
    /// Whether an event has ended the run.
    pub is_over: bool,
    /// In the order of [`Description::means`](crate::Description::means).
    pub means: Vec<f64>,
    /// Whether the user's hand has changed the run, so that the textbook's values no longer hold.
    pub is_handled: bool,
}

/// An event that has happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Occurrence {
    /// As in the lab file.
    pub name: String,
    /// In s. It mostly falls between two steps.
    pub time: f64,
    /// The readouts at that time.
    pub readouts: Vec<f64>,
    /// The run at that time, if it is a point of one of the [`sections`](crate::Description::sections).
    #[serde(default)]
    pub crossing: Option<Box<Frame>>,
}

/// One body in a frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodyView {
    /// Unique in the run at any time.
    pub name: Arc<str>,
    /// How many bodies were added before it.
    pub order: u64,
    /// The body itself.
    #[serde(with = "crate::record::one")]
    pub body: Body,
    /// One force for each of [`Description::labels`](crate::Description::labels), or none for a
    /// fixed body. A law's or a joint's is its value now. A contact's is the last step's
    /// impulse over its time. [`Frame::interactions`] gives each force apart.
    pub forces: Vec<Vec3>,
    /// What happened to it in the last step, unless there was none, or a command has changed
    /// its forces since.
    pub last_step: Option<LastStep>,
    /// The torque about its centre under each label, in N·m, as its forces are. The list is empty if all are zero.
    #[serde(default)]
    pub torques: Vec<Vec3>,
    /// The acceleration that is prescribed for it, if it is driven.
    #[serde(default)]
    pub driven_acceleration: Option<Vec3>,
}

/// The two sides of F = m·a and of τ = dL/dt over one step, each measured by itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LastStep {
    /// As [`BodyView::forces`], but each is its mean over the step.
    pub forces: Vec<Vec3>,
    /// The change of velocity over the step's time.
    pub acceleration: Vec3,
    /// As [`BodyView::torques`], but each is its mean over the step.
    #[serde(default)]
    pub torques: Vec<Vec3>,
    /// The change of the angular momentum about the centre over the step's time, in N·m.
    #[serde(default)]
    pub spin_momentum_rate: Vec3,
}

/// One point of contact.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContactView {
    /// The names of the two bodies.
    pub between: [Arc<str>; 2],
    /// Where they touch.
    pub point: Vec3,
    /// The unit vector from the first body to the second.
    pub normal: Vec3,
    /// The normal force and friction on the second body, in N.
    pub force: Vec3,
    /// How far they overlap, in m.
    pub depth: f64,
    /// Whether the first body is fixed, and whether the second is.
    pub fixed: [bool; 2],
    /// The part of the force that is friction. A recording of release 0.1 does not say.
    #[serde(default)]
    pub friction: Option<Vec3>,
}

impl ContactView {
    /// The part of the force that is friction.
    pub fn friction(&self) -> Vec3 {
        self.friction.unwrap_or_else(|| self.force - self.normal * self.force.dot(&self.normal))
    }
}

/// The force of one law on one body. Only a spring's is given for a fixed body.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LawForce {
    /// The name of that body.
    pub on: Arc<str>,
    /// The name of the body that exerts the force, if one does.
    pub by: Option<Arc<str>>,
    /// Its label's index in [`Description::labels`](crate::Description::labels).
    pub label: usize,
    /// Its value now, in N.
    pub force: Vec3,
    /// Its mean over the last step.
    pub mean: Vec3,
    /// Where it acts, unless that is at the body's centre.
    #[serde(default)]
    pub point: Option<Vec3>,
    /// Where its mean acts on the body as it now stands, unless that is at the body's centre.
    #[serde(default)]
    pub mean_point: Option<Vec3>,
    /// The couple that comes with it, besides the moment of the force at its point, in N·m.
    #[serde(default)]
    pub torque: Vec3,
    /// The mean of that couple over the last step.
    #[serde(default)]
    pub mean_torque: Vec3,
}

/// The quantities that physics conserves, summed over the moving bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    /// Of translation and rotation, in J.
    pub kinetic: f64,
    /// In J.
    pub potential: f64,
    /// In kg·m/s.
    pub momentum: Vec3,
    /// About the origin, in kg·m²/s.
    pub angular_momentum: Vec3,
}

impl Totals {
    /// The totals of these moving bodies, which have this potential energy.
    pub fn of(moving: &[Body], potential: f64) -> Totals {
        let mut totals = Totals { potential, ..Totals::default() };
        for body in moving {
            let momentum = body.mass * body.velocity;
            let of_spin = if body.spin == Vec3::zeros() { body.spin } else { body.spin_momentum() };
            totals.kinetic += (body.mass * body.velocity.norm_squared() + body.spin.dot(&of_spin)) / 2.0;
            totals.momentum += momentum;
            totals.angular_momentum += body.position.cross(&momentum) + of_spin;
        }
        totals
    }

    /// Kinetic and potential energy together, in J.
    pub fn energy(&self) -> f64 {
        self.kinetic + self.potential
    }

    /// The size against which a change of energy is judged. The energy itself may be zero.
    pub(crate) fn energy_scale(&self) -> f64 {
        self.kinetic + self.potential.abs()
    }
}

/// Figures that cover a whole run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Statistics {
    /// The totals at the start.
    pub start: Totals,
    /// The furthest that the energy has been from its start after any step, in J.
    pub max_drift: f64,
    /// How many impacts there have been. Lasting contact is not counted.
    pub impacts: u64,
    /// How often the solver has asked for the forces.
    pub force_evaluations: u64,
    /// The energy that has left the bodies.
    pub lost: Losses,
    /// The work that has been done on the bodies from outside, in J: by forces and torques with no potential, by
    /// potentials that change, and by motors and driven bodies.
    pub work: f64,
    /// How many steps the hand-written engine has divided, because something turned too fast.
    pub divided_steps: u64,
    /// Whether the solver has made a kick that had to be solved by iteration.
    pub has_implicit_kick: bool,
}

/// Mechanical energy that has become heat, in J.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Losses {
    /// In sliding.
    pub friction: f64,
    /// In impacts, and in ropes that snap taut.
    pub impacts: f64,
    /// To a lab file's `Drag` and `Fluid`, and to the damping of its springs.
    pub drag: f64,
}

impl Losses {
    /// The sum of the three kinds of loss, in J.
    pub fn total(&self) -> f64 {
        self.friction + self.impacts + self.drag
    }
}

impl Frame {
    /// Every body: the moving ones, then the fixed ones.
    pub fn bodies(&self) -> impl Iterator<Item = &BodyView> + Clone {
        self.moving.iter().chain(self.fixed.iter())
    }

    /// A body by its name.
    pub fn body(&self, name: &str) -> Option<&BodyView> {
        self.bodies().find(|view| &*view.name == name)
    }

    /// Every body, in the order in which they were added.
    pub fn bodies_in_order(&self) -> Vec<&BodyView> {
        let mut bodies: Vec<_> = self.bodies().collect();
        bodies.sort_by_key(|view| view.order);
        bodies
    }

    /// How much the energy has grown since the start, in J.
    pub fn energy_change(&self) -> f64 {
        self.totals.energy() - self.statistics.start.energy()
    }

    /// The part of the kinetic energy that is in spin, in J.
    pub fn rotational_energy(&self) -> f64 {
        self.moving.iter().map(|view| view.body.spin.dot(&view.body.spin_momentum()) / 2.0).sum()
    }

    /// The centre of mass of the moving bodies, if there are any.
    pub fn center_of_mass(&self) -> Option<Vec3> {
        let bodies = || self.moving.iter().map(|view| &view.body);
        let mass: f64 = bodies().map(|body| body.mass).sum();
        (mass > 0.0).then(|| bodies().map(|body| body.position * (body.mass / mass)).sum())
    }

    /// A fingerprint of every bit of every body's place and motion, the same on any machine.
    pub fn hash(&self) -> u64 {
        use std::hash::Hasher;
        let mut hasher = fnv::FnvHasher::default();
        for BodyView { body, .. } in self.bodies_in_order() {
            let numbers =
                body.position.iter().chain(&body.rotation.coords).chain(&body.velocity).chain(&body.spin);
            numbers.for_each(|number| hasher.write(&number.to_le_bytes()));
        }
        hasher.finish()
    }
}
