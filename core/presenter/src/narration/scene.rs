//! What is in the scene: its bodies, what joins them, what touches what, and what the lab has written on it.

use std::collections::BTreeSet;

use forcelab_sdk::{JointKind, Shape, Vec3};
use forcelab_sim::labels::SPRING;
use forcelab_sim::{BodyView, Drawing, JointView};
use forcelab_wording::{list_of_numbers, sentence, text};

use super::phrases::{brief, coordinates, listed, place_of};
use crate::playback::{Run, moving_first};
use crate::scene::{View, bodies};

/// At most this many of each are told: bodies that move, fixed bodies, joints, contacts and texts.
const MOST: usize = 12;

/// The scene in one or two sentences: how many bodies it has, and which of them move.
pub fn overview(run: &Run) -> String {
    let frame = run.seen();
    let count = |all: &[BodyView]| all.iter().filter(|own| bodies::is_visible(&own.body)).count();
    let counts = text!(said_counts, moving = count(&frame.moving), fixed = count(&frame.fixed));
    match frame.moving.len() {
        1..=4 => {
            let names = listed(frame.moving.iter().map(|own| run.description.body_caption(&own.name)));
            format!("{counts} {}", text!(said_moving, names))
        }
        _ => counts,
    }
}

/// A sentence for each thing that is there.
pub fn of_scene(run: &Run, view: &View) -> Vec<String> {
    let frame = run.seen();
    let mut lines = vec![format!("{} {}", overview(run), text!(said_axes))];
    let mut left_out = 0;
    for all in [&frame.moving[..], &frame.fixed[..]] {
        let mut visible = all.iter().filter(|own| bodies::is_visible(&own.body));
        lines.extend(visible.by_ref().take(MOST).map(|own| of_one(run, view, own)));
        left_out += visible.count();
    }
    lines.extend((left_out > 0).then(|| text!(said_more_bodies, count = left_out)));
    lines.extend(run.frame().joints.iter().take(MOST).filter_map(|joint| of_joint(run, joint)));
    let (frame, lab) = (run.frame(), &run.description);
    let springs = frame.law_forces.iter().filter(|law| lab.labels[law.label] == SPRING);
    let springs = pairs(springs.filter_map(|law| Some([&*law.on, law.by.as_deref()?])));
    let touching = pairs(frame.contacts.iter().map(|contact| moving_first(contact).map(|name| &**name)));
    let captions = |pair: [&str; 2]| pair.map(|name| lab.body_caption(name));
    lines.extend(springs.map(captions).map(|[a, b]| text!(said_joint, joint = text!(said_spring), a, b)));
    lines.extend(touching.map(captions).map(|[a, b]| text!(said_touch, a, b)));
    lines.extend(run.seen().drawings.iter().filter_map(|drawing| of_drawing(run, view, drawing)).take(MOST));
    lines.iter().map(|line| sentence(line)).collect()
}

/// The first few different pairs.
fn pairs<'a>(all: impl Iterator<Item = [&'a str; 2]>) -> impl Iterator<Item = [&'a str; 2]> {
    let mut seen = BTreeSet::new();
    all.filter(move |&[a, b]| seen.insert([a.min(b), a.max(b)])).take(MOST)
}

fn of_one(run: &Run, view: &View, own: &BodyView) -> String {
    let (lab, body) = (&run.description, &own.body);
    let (kind, size) = shape(own);
    let shows = |part: &str| !body.fixed && lab.reveals_any(&own.name, &[part]);
    let facts = [
        Some(kind),
        body.fixed.then(|| if body.is_driven() { text!(said_driven) } else { text!(said_fixed) }),
        // A size or a charge may be what the pupil is to find.
        size.filter(|_| !lab.has_mystery()),
        shows("mass").then(|| text!(said_mass, mass = brief(body.mass))),
        (body.charge != 0.0 && !lab.has_mystery()).then(|| text!(said_charge, charge = brief(body.charge))),
        place_of(run, view, own).map(|place| text!(said_place, place)),
    ];
    text!(said_body, body = lab.body_caption(&own.name), facts = listed(facts.into_iter().flatten()))
}

/// What a body is, and its size or its slope.
fn shape(BodyView { body, .. }: &BodyView) -> (String, Option<String>) {
    let radius = |radius: f64| Some(text!(said_radius, radius = brief(radius)));
    let size = |size: Vec3| text!(said_size, size = size.data.0[0].map(brief).join(" × "));
    let tilt = |angle: f64| text!(said_tilt, angle = brief(angle.to_degrees()));
    match body.shape() {
        Shape::Point => (text!(said_point), None),
        Shape::Sphere { radius: own } => (text!(said_sphere), radius(own)),
        Shape::Cylinder { radius: own, .. } => (text!(said_cylinder), radius(own)),
        Shape::Box { size: own } => (text!(said_box), Some(size(own))),
        Shape::Wedge { size: own } => {
            (text!(said_wedge), Some(list_of_numbers(&[size(own), tilt(own.y.atan2(own.x))])))
        }
        Shape::Plane { normal } => match (body.rotation * normal).y.abs().min(1.0).acos() {
            ..1e-4 => (text!(said_level), None),
            angle if angle.cos() < 1e-4 => (text!(said_upright), None),
            angle => (text!(said_slope), Some(tilt(angle))),
        },
        Shape::Ground { .. } => (text!(said_ground), None),
        _ => (text!(said_hull), None),
    }
}

fn of_joint(run: &Run, joint: &JointView) -> Option<String> {
    let [a, b] = joint.between.each_ref().map(|name| run.description.body_caption(name));
    let joint = match joint.kind() {
        JointKind::TRACK => return Some(text!(said_track, body = a)),
        JointKind::ROD => text!(said_rod),
        JointKind::ROPE => text!(said_rope),
        JointKind::PULLEY => text!(said_pulley),
        JointKind::HINGE => text!(said_hinge),
        JointKind::RAIL => text!(said_rail),
        JointKind::BALL => text!(said_ball_joint),
        JointKind::WELD => text!(said_weld),
        JointKind::SPOOL => text!(said_spool),
        _ => return None,
    };
    Some(text!(said_joint, joint, a, b))
}

fn of_drawing(run: &Run, view: &View, drawing: &Drawing) -> Option<String> {
    match drawing {
        Drawing::Status(text) | Drawing::Banner(text) => Some(run.say_drawn(text)),
        Drawing::Label { at, text, .. } => {
            let facts = text!(said_place, place = coordinates(view, *at, |_| true));
            Some(text!(said_body, body = run.say_drawn(text), facts))
        }
        _ => None,
    }
}
