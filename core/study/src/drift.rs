//! How far the conserved quantities have drifted.

use forcelab_sim::Frame;

/// How far energy, momentum and angular momentum have each been from their start, and the most
/// of each that has been in motion.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Drifts {
    pub furthest: [f64; 3],
    pub scales: [f64; 3],
}

impl Drifts {
    pub fn add(&mut self, frame: &Frame) {
        let (start, now) = (frame.statistics.start, frame.totals);
        let drifts = [
            frame.statistics.max_drift,
            (now.momentum - start.momentum).norm(),
            (now.angular_momentum - start.angular_momentum).norm(),
        ];
        let mut scales = [now.kinetic, 0.0, 0.0];
        for body in frame.moving.iter().map(|view| &view.body) {
            scales[1] += body.mass * body.velocity.norm();
            scales[2] +=
                body.mass * body.velocity.norm() * body.position.norm() + body.spin_momentum().norm();
        }
        self.furthest = [0, 1, 2].map(|index| self.furthest[index].max(drifts[index]));
        self.scales = [0, 1, 2].map(|index| self.scales[index].max(scales[index]));
    }

    /// Whether each has stayed the same, as far as any solver could be asked to keep it.
    pub fn kept(&self) -> [bool; 3] {
        [0, 1, 2].map(|index| self.furthest[index] <= 1e-5 * self.scales[index])
    }
}
