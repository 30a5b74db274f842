//! Packs the bodies' motion into the long vectors that an integrator works on.

use forcelab_sdk::{State, Vec3, Vector};

use crate::geometry::Solid;

/// The centres' positions and velocities, with room for `more` groups of three after them.
pub fn pack(solids: &[Solid], more: usize, t: f64) -> State {
    let zeros = Vector::zeros(3 * (solids.len() + more));
    let mut state = State { t, x: zeros.clone(), v: zeros };
    for (index, solid) in solids.iter().enumerate() {
        set_triple(&mut state.x, index, solid.position);
        set_triple(&mut state.v, index, solid.velocity);
    }
    state
}

/// The `index`th group of three coordinates.
#[inline]
pub fn triple(vector: &Vector, index: usize) -> Vec3 {
    vector.as_slice().as_chunks::<3>().0[index].into()
}

#[inline]
pub fn set_triple(vector: &mut Vector, index: usize, value: Vec3) {
    vector.as_mut_slice().as_chunks_mut::<3>().0[index] = value.into();
}
