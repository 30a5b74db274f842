//! What a lab file adds to its bodies besides forces: joints, the look of springs, and readouts.
//! The file names bodies by their order in it, and the simulation by their handles.

use forcelab_labfile::{Blueprint, Law, LawKind};
use forcelab_sdk::hosting::Bodies;
use forcelab_sdk::{BodyId, Joint, JointKind, Vec3};

use crate::{Drawing, Frame, Probe};

const ROD_COLOR: [u8; 4] = [0x55, 0x5e, 0x6b, 0xff];
const ROPE_COLOR: [u8; 4] = [0xb0, 0x8a, 0x55, 0xff];

pub struct Fittings {
    /// The handle of each of the file's bodies.
    ids: Vec<BodyId>,
    joints: Vec<Joint>,
    /// The bodies of each, and the arms from their centres to its ends.
    springs: Vec<([usize; 2], [Vec3; 2])>,
    /// The value of each, and the textbook's.
    pub readouts: Vec<(Probe, Option<Probe>)>,
}

impl Fittings {
    pub fn new(blueprint: &Blueprint, ids: Vec<BodyId>) -> Fittings {
        let ends = |law: &Law| {
            if let LawKind::Spring { between, arms, .. } = law.kind { Some((between, arms)) } else { None }
        };
        Fittings {
            ids,
            springs: blueprint.laws.iter().filter_map(ends).collect(),
            joints: blueprint.joints.clone(),
            readouts: Vec::new(),
        }
    }

    fn find(&self, bodies: Bodies, [a, b]: [usize; 2]) -> Option<[usize; 2]> {
        Some([bodies.index_of(self.ids[a])?, bodies.index_of(self.ids[b])?])
    }

    /// The joints whose bodies still exist, with those as indices into `bodies`.
    pub fn joints(&self, bodies: Bodies) -> Vec<Joint> {
        self.joints
            .iter()
            .filter_map(|joint| Some(Joint { between: self.find(bodies, joint.between)?, ..*joint }))
            .collect()
    }

    /// Lines for the joints and the springs.
    pub fn drawings(&self, bodies: Bodies) -> Vec<Drawing> {
        let mut drawings = Vec::new();
        let mut draw = |points: &[Vec3], width: f64, color: [u8; 4]| {
            drawings.extend(points.windows(2).map(|pair| Drawing::Line {
                from: pair[0],
                to: pair[1],
                width,
                color,
            }));
        };
        let places = |between: [usize; 2]| between.map(|index| bodies.all[index].position);
        for joint in self.joints(bodies) {
            let [a, b] = places(joint.between);
            match joint.kind {
                JointKind::ROD => draw(&[a, b], 3.5, ROD_COLOR),
                JointKind::ROPE => draw(&[a, b], 2.5, ROPE_COLOR),
                JointKind::PULLEY => draw(&[a, joint.over[0], joint.over[1], b], 2.5, ROPE_COLOR),
                other => unreachable!("no lab file has a joint of {other:?}"),
            }
        }
        for (between, arms) in &self.springs {
            let Some(ends) = self.find(bodies, *between).map(|ends| ends.map(|index| &bodies.all[index]))
            else {
                continue;
            };
            let [a, b] = [0, 1].map(|end| ends[end].position + ends[end].rotation * arms[end]);
            let across = (b - a).cross(&if (b - a).iamax() == 2 { Vec3::y() } else { Vec3::z() }) * 0.05;
            let side =
                |turn: u8| if (3..=17).contains(&turn) { f64::from(turn % 2) * 2.0 - 1.0 } else { 0.0 };
            let zigzag: Vec<_> =
                (0..=20).map(|turn| a.lerp(&b, f64::from(turn) / 20.0) + across * side(turn)).collect();
            draw(&zigzag, 2.5, ROD_COLOR);
        }
        drawings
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
