//! What a lab file adds to its bodies besides forces, and that never changes: motions, motors and curves, the
//! look of springs and fluids, and readouts. The file names bodies by their order in it, and the simulation
//! by their handles.

use std::sync::Arc;

use forcelab_labfile::formula::Function;
use forcelab_labfile::{Act, Blueprint, Curve, LawKind};
use forcelab_sdk::{Body, BodyId, JointKind, Vec3};

use crate::joints::{Source, StoredJoint};
use crate::script::{Drive, Prescription};
use crate::sketch::Sketch;
use crate::store::Store;
use crate::{Drawing, Frame, Probe};

/// A track is drawn with about this many lines at most.
const TRACK_LINES: usize = 300;

/// In a scene with more springs than this, such as a string, each is drawn as a plain line.
const MOST_COILS: usize = 16;

/// What a joint of the file has besides its mounting.
struct Extras {
    motor: Option<Arc<Function>>,
    curve: Option<(Arc<Curve>, Vec<[Vec3; 3]>)>,
}

struct Spring {
    between: [BodyId; 2],
    /// From each body's centre to its end of the spring, in the body's own frame.
    arms: [Vec3; 2],
    /// The radius with which its coil is drawn.
    radius: f64,
}

pub struct Fittings {
    joints: Vec<Extras>,
    /// Each body that has a motion, its place, and the formulas that are added to that.
    motions: Vec<(BodyId, Vec3, Arc<[Function; 3]>)>,
    springs: Vec<Spring>,
    /// The level of each fluid, and the middle and size of the space in which those are drawn.
    fluids: Vec<f64>,
    space: [Vec3; 2],
    /// A body that an event will weld to another, if there is one.
    pub joined: Option<String>,
    /// For each of the file's readouts, the formula of its value, and the textbook's formula if there is one.
    pub readouts: Vec<(Probe, Option<Probe>)>,
}

impl Fittings {
    /// Adds the file's joints to a `store`, in which its bodies have these `ids`.
    pub fn new(blueprint: &Blueprint, ids: &[BodyId], store: &mut Store) -> Fittings {
        let (mut springs, mut fluids, mut joints) = (Vec::new(), Vec::new(), Vec::new());
        for (index, named) in blueprint.joints.iter().enumerate() {
            let bodies = named.joint.between.map(|body| ids[body]);
            store.add_joint(StoredJoint::new(
                named.name.as_deref(),
                bodies,
                &named.joint,
                &named.mounting,
                Source::File(index),
            ));
            joints.push(Extras {
                motor: named.motor.clone(),
                curve: named.curve.as_ref().map(|curve| (curve.clone(), curve.outline(TRACK_LINES))),
            });
        }
        for law in &blueprint.laws {
            match law.kind {
                LawKind::Spring { between, arms, length, .. } => {
                    let [a, b] = between.map(|body| blueprint.bodies[body].1.position);
                    springs.push(Spring {
                        between: between.map(|body| ids[body]),
                        arms,
                        radius: 0.05 * length.max((b - a).norm()),
                    });
                }
                LawKind::Fluid { level, .. } => fluids.push(level),
                _ => {}
            }
        }
        let mut acts = blueprint.events.iter().flat_map(|event| &event.then);
        Fittings {
            joints,
            motions: blueprint
                .motions
                .iter()
                .map(|motion| (ids[motion.body], motion.place, motion.formulas.clone()))
                .collect(),
            springs,
            fluids,
            space: blueprint.view.frame.unwrap_or_else(|| space_round(&store.bodies)),
            joined: acts
                .find_map(|act| if let Act::Join([name, _]) = act { Some(name.value.clone()) } else { None }),
            readouts: Vec::new(),
        }
    }

    /// Gives a store its script, unless it has one. Its bodies are as they are at the time `now`.
    pub fn prescribe(&self, store: &mut Store, now: f64) {
        if store.script.0.is_some() {
            return;
        }
        let mut script = Prescription::default();
        for (index, body) in
            store.bodies.iter().enumerate().skip(store.moving).filter(|(_, body)| body.is_driven())
        {
            let motion = self
                .motions
                .iter()
                .find(|(id, ..)| *id == body.id)
                .map(|(_, place, formulas)| (*place, formulas.clone()));
            script.driven.push(index);
            script.drives.push(Drive { body: *body, since: now, motion });
        }
        (script.motors, script.curves) = store.joints.iter().map(|joint| self.extras_of(joint)).unzip();
        store.script.0 = Some(Arc::new(script));
    }

    fn extras_of(&self, joint: &StoredJoint) -> (Option<Arc<Function>>, Option<Arc<Curve>>) {
        match &joint.source {
            Source::File(index) => self.joints.get(*index).map_or((None, None), |Extras { motor, curve }| {
                (motor.clone(), curve.as_ref().map(|(curve, _)| curve.clone()))
            }),
            Source::Added { motor, through } => (
                (*motor != 0.0).then(|| Arc::new(Function::constant(*motor))),
                Curve::through(through).ok().map(Arc::new),
            ),
        }
    }

    /// The joints, the springs and the fluids.
    pub fn drawings(&self, store: &Store) -> Vec<Drawing> {
        let mut sketch = Sketch::default();
        for ((joint, mounting), stored) in store.linked().iter().zip(&store.joints) {
            let bodies = joint.between.map(|index| &store.bodies[index]);
            let mut track = |outline: &[[Vec3; 3]]| {
                sketch.track(outline, mounting.is_one_sided, bodies[1].shape().inner_radius())
            };
            match &stored.source {
                _ if joint.kind != JointKind::TRACK => sketch.joint(joint, mounting, bodies),
                Source::File(index) => self
                    .joints
                    .get(*index)
                    .iter()
                    .flat_map(|own| &own.curve)
                    .for_each(|(_, outline)| track(outline)),
                Source::Added { through, .. } => {
                    Curve::through(through).into_iter().for_each(|curve| track(&curve.outline(TRACK_LINES)))
                }
            }
        }
        for Spring { between, arms, radius } in &self.springs {
            let end = |end: usize| {
                store
                    .bodies()
                    .index_of(between[end])
                    .map(|index| &store.bodies[index])
                    .map(|body| body.position + body.rotation * arms[end])
            };
            if let (Some(a), Some(b)) = (end(0), end(1)) {
                sketch.spring([a, b], if self.springs.len() > MOST_COILS { 0.0 } else { *radius });
            }
        }
        self.fluids.iter().for_each(|level| sketch.fluid(*level, self.space));
        sketch.0
    }

    /// Adds the file's readouts to a frame that is otherwise whole.
    pub fn read_out(&self, frame: &mut Frame) {
        frame.expected = vec![None; frame.readouts.len()];
        for (value, expected) in &self.readouts {
            frame.expected.push(expected.as_ref().map(|formula| formula.value(frame)));
            frame.readouts.push(value.value(frame));
        }
    }
}

/// The middle and the size of a box of space that holds some bodies, with room to spare.
fn space_round(bodies: &[Body]) -> [Vec3; 2] {
    let finite = || bodies.iter().filter(|body| !body.shape().is_endless());
    let corner = |side: f64| {
        finite().map(move |body| body.position.add_scalar(2.0 * side * body.shape().outer_radius()))
    };
    let (low, high) = (
        corner(-1.0).reduce(|a, b| a.inf(&b)).unwrap_or_default(),
        corner(1.0).reduce(|a, b| a.sup(&b)).unwrap_or_default(),
    );
    [(low + high) / 2.0, high - low]
}
