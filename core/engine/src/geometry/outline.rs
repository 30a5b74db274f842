//! Cuts an outline down to the part that lies over a face (I. Sutherland and G. Hodgman, 1974).

use forcelab_sdk::Vec3;

/// A point of an outline, and a number that tells it from the others.
pub type Corner = (Vec3, u32);

/// One side of a face. A point is within it if `outward·x ≤ limit`.
pub struct Side {
    pub outward: Vec3,
    pub limit: f64,
}

/// The corners of what is within all the `sides`. Some may be in one place.
pub fn clip(mut outline: Vec<Corner>, sides: &[Side]) -> Vec<Corner> {
    let mut old = Vec::new();
    for (number, side) in (1..).zip(sides) {
        let overhang = |point: Vec3| point.dot(&side.outward) - side.limit;
        if outline.iter().all(|corner| overhang(corner.0) <= 0.0) {
            continue;
        }
        std::mem::swap(&mut old, &mut outline);
        outline.clear();
        for (index, &(from, name)) in old.iter().enumerate() {
            let to = old.get(index + 1).unwrap_or(&old[0]).0;
            let (here, there) = (overhang(from), overhang(to));
            if here <= 0.0 {
                outline.push((from, name));
            }
            if (here <= 0.0) != (there <= 0.0) {
                outline.push((from.lerp(&to, here / (here - there)), name + (number << 8)));
            }
        }
    }
    outline
}
