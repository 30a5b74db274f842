//! Seams. A floor of flush slabs has edges and sides that no body can really touch, but rounding lets
//! a body graze them (*ghost collisions*).
//!
//! Suppose that a body lies on a face of one slab, and that a second slab is wholly behind the plane of
//! that face. The plane then separates the body from the second slab. So the second slab can push only
//! along the plane's normal, and a contact that says otherwise is dropped.

use forcelab_sdk::{Shape, Vec3};

use super::patch::{Contacts, Patch};
use crate::geometry::{Solid, TOUCHING};
use crate::time_of_impact::SINKING;

/// A patch of a face or an edge whose normal has at least this cosine with the plane's is flat on the plane, and
/// has only taken its normal from the wrong one of the two faces.
const FLAT: f64 = 0.99;

/// A patch as one of its bodies sees it, when the other body is a slab or a plane. Any solid with faces is a slab.
#[derive(Clone, Copy)]
struct View {
    body: usize,
    other: usize,
    patch: usize,
}

/// Drops or straightens the patches that lie in a seam between slabs that stay put. Returns the pairs that have lost one.
pub fn smooth(
    contacts: &mut Contacts,
    solid: impl Fn(usize) -> Solid + Copy,
    shape: impl Fn(usize) -> Shape,
    stays_put: impl Fn(usize) -> bool,
    moving: usize,
) -> Vec<[usize; 2]> {
    let is_slab = |body: usize| !matches!(shape(body), Shape::Sphere { .. }) && !shape(body).is_endless();
    if contacts.patches.len() < 2
        || !contacts.patches.iter().any(|patch| is_slab(patch.pair[0]) || is_slab(patch.pair[1]))
    {
        return Vec::new();
    }
    let mut views = Vec::new();
    for (patch, &Patch { pair: [a, b], .. }) in contacts.patches.iter().enumerate() {
        let sides = [View { body: a, other: b, patch }, View { body: b, other: a, patch }].into_iter();
        views.extend(sides.filter(|view| {
            view.body < moving
                && stays_put(view.other)
                && !matches!(shape(view.other), Shape::Sphere { .. } | Shape::Ground { .. })
        }));
    }
    views.sort_unstable_by_key(|view| (view.body as u64) << 32 | view.patch as u64);

    let (mut dropped, mut straightened) = (Vec::new(), Vec::new());
    for views in views.chunk_by(|a, b| a.body == b.body) {
        for suspect in views.iter().filter(|view| is_slab(view.other)) {
            let supports = views.iter().filter(|support| support.other != suspect.other);
            let Some(up) =
                supports.into_iter().find_map(|support| separating_normal(contacts, suspect, support, solid))
            else {
                continue;
            };
            let patch = &contacts.patches[suspect.patch];
            if lies_flat(&solid(suspect.body), towards(patch, suspect.body), up) {
                straightened.push((suspect.patch, up * up.dot(&patch.normal).signum()));
            } else {
                dropped.push(suspect.patch);
            }
        }
    }
    straightened.into_iter().for_each(|(patch, normal)| contacts.patches[patch].normal = normal);
    dropped.sort_unstable();
    let pairs = dropped.iter().map(|&patch| contacts.patches[patch].pair).collect();
    let mut indices = 0..;
    contacts.patches.retain(|_| indices.next().is_some_and(|index| dropped.binary_search(&index).is_err()));
    pairs
}

/// Whether a `body` with a patch of this `normal` is flat on a plane whose normal is `up`. A normal that is
/// turned round a cylinder's axis belongs to another of its lines, which is off the plane.
fn lies_flat(body: &Solid, normal: Vec3, up: Vec3) -> bool {
    let is_turned = || (body.rotation * Vec3::z()).cross(&up).dot(&normal).abs() > 1e-9;
    body.has_faces() && normal.dot(&up) > FLAT && !(body.is_cylinder() && is_turned())
}

/// A patch's normal, pointing at one of its bodies.
fn towards(patch: &Patch, body: usize) -> Vec3 {
    if patch.pair[1] == body { patch.normal } else { -patch.normal }
}

/// The normal of the face on which a body has its `support`, if the plane of that face separates the
/// body from the `suspect`, and the suspect's own normal differs.
fn separating_normal(
    contacts: &Contacts,
    suspect: &View,
    support: &View,
    solid: impl Fn(usize) -> Solid,
) -> Option<Vec3> {
    let (patch, under) = (&contacts.patches[suspect.patch], &contacts.patches[support.patch]);
    let (normal, size) = (towards(under, support.body), patch.size);
    if towards(patch, suspect.body) == normal && under.points().len() > 2 && patch.points().len() > 2 {
        return None;
    }
    let gaps = contacts.points_of(patch)[0].gap.abs() + contacts.points_of(under)[0].gap.abs();
    if (patch.center - under.center).dot(&normal).abs() > SINKING * size + gaps {
        return None;
    }
    let slab = solid(support.other);
    let (up, height) = slab.face_towards(normal).unwrap_or((normal, 0.0));
    let [body, other] = [suspect.body, suspect.other].map(solid);
    let above = |solid: &Solid| (solid.position - slab.position).dot(&up) - height;
    let differs = (towards(patch, suspect.body) - up).amax() > 1e-9;
    let separates = || {
        above(&body) - body.extent(-up) >= -SINKING * size
            && above(&other) + other.extent(up) <= TOUCHING * size
    };
    let is_on_face = normal.dot(&up) > 1.0 - 1e-12 || lies_flat(&body, normal, up);
    (differs && is_on_face && separates()).then_some(up)
}
