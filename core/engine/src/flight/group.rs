//! The bodies and joints of one flight.

/// Bodies that are flown together, from the same time.
#[derive(Clone, Default)]
pub struct Group {
    /// In rising order. If the group is live, these are all the moving bodies.
    pub bodies: Vec<usize>,
    pub linkages: Vec<usize>,
    pub since: f64,
    /// Whether the force laws are asked at each stage. Otherwise each body keeps the force that it
    /// last had, which is exact if the forces are uniform, and lets a few bodies fly alone.
    pub is_live: bool,
}

impl Group {
    /// Where a body is among the group's.
    #[inline]
    pub fn place(&self, body: usize) -> usize {
        if self.is_live { body } else { self.bodies.partition_point(|&other| other < body) }
    }
}
