//! The Jacobians of Rapier's joints, which turn its impulses into forces and torques.
//!
//! Rapier tells one impulse for each row of a joint, but not the rows. It makes the locked rows, and then
//! the limit's, orthogonal in the metric of the inverse mass matrix, by Gram–Schmidt:
//!
//! ```text
//! Jᵢ ← Jᵢ − Jⱼ·(Jᵢ·M⁻¹·Jⱼᵀ)/(Jⱼ·M⁻¹·Jⱼᵀ)          for every locked row j before i
//! ```
//!
//! Its impulses belong to those mixed rows, so we make the same rows here, in the same order.

use forcelab_sdk::hosting::nearest_turn;
use forcelab_sdk::nalgebra::Matrix3;
use forcelab_sdk::{Body, JointKind, Mounting, Rotation, Vec3, libm};
use rapier3d_f64::prelude::{GenericJoint, ImpulseJoint};

use crate::shapes::inverse_mass_of;

/// Rapier drops a row whose J·M⁻¹·Jᵀ is smaller than this.
const NOTHING: f64 = 1e-20;

/// Rapier's axes are the three linear ones, and then the three angular ones. Its rows come in this order.
const ORDER: [usize; 6] = [3, 4, 5, 0, 1, 2];

/// The axis that a hinge or a rail leaves free.
pub fn free_axis(kind: JointKind) -> Option<usize> {
    match kind {
        JointKind::HINGE => Some(5),
        JointKind::RAIL => Some(2),
        _ => None,
    }
}

/// What a unit of impulse gives the first body, and takes from the second. Each angular part is about
/// that body's centre.
#[derive(Clone, Copy, Default)]
pub struct Row {
    pub linear: Vec3,
    pub angular: [Vec3; 2],
}

impl Row {
    fn plus(self, other: Row, factor: f64) -> Row {
        let angular = [0, 1].map(|end| self.angular[end] + other.angular[end] * factor);
        Row { linear: self.linear + other.linear * factor, angular }
    }
}

/// Where the two halves of a joint stand at one instant.
pub struct Placement {
    /// From each body's centre to its anchor.
    arms: [Vec3; 2],
    /// From the first anchor to the second.
    pub gap: Vec3,
    /// From the first half's frame to the world's.
    frame: Rotation,
    /// From the second half's frame to the first's.
    turn: Rotation,
}

impl Placement {
    pub fn of(mounting: &Mounting, ends: [&Body; 2]) -> Placement {
        let arms = [0, 1].map(|end| ends[end].rotation * mounting.anchors[end]);
        let [frame, second] = [0, 1].map(|end| ends[end].rotation * mounting.frames[end]);
        let gap = ends[1].position + arms[1] - ends[0].position - arms[0];
        Placement { arms, gap, frame, turn: frame.inverse() * second }
    }

    /// How far the second half has moved along one of the six axes, or turned about it. An angle is the one
    /// nearest to `near`.
    pub fn coordinate(&self, axis: usize, near: f64) -> f64 {
        match axis {
            0..3 => self.gap.dot(&self.direction(axis)),
            _ => nearest_turn(2.0 * libm::atan2(self.turn.imag()[axis - 3], self.turn.w), near),
        }
    }

    /// From each body's centre to the second anchor, where a bearing's force acts.
    pub fn levers(&self) -> [Vec3; 2] {
        [self.arms[0] + self.gap, self.arms[1]]
    }

    /// How far a locked axis has given way: in m along it, or in rad about it.
    pub fn error(&self, axis: usize) -> f64 {
        if axis < 3 { self.coordinate(axis, 0.0).abs() } else { 2.0 * self.turn.imag()[axis - 3].abs() }
    }

    fn direction(&self, axis: usize) -> Vec3 {
        self.frame * Vec3::ith(axis % 3, 1.0)
    }

    /// The row of a motor or a limit on one of the six axes, or of a locked linear axis. On the first body
    /// the force acts where the second anchor has slid to.
    pub fn row(&self, twin: &GenericJoint, axis: usize) -> Row {
        let direction = self.direction(axis);
        if axis >= 3 {
            return Row { linear: Vec3::zeros(), angular: [direction; 2] };
        }
        let free = (0..3).filter(|&axis| !is_locked(twin, axis));
        let slid: Vec3 = free.map(|axis| self.direction(axis) * self.coordinate(axis, 0.0)).sum();
        Row {
            linear: direction,
            angular: [self.arms[0] + slid, self.arms[1]].map(|arm| arm.cross(&direction)),
        }
    }

    /// A locked angular axis keeps one component of the vector part v of the quaternion (w, v) of the `turn`
    /// at zero. With ω in the first frame, v̇ = (w·ω + ω × v)/2. Rapier takes the quaternion with w > 0.
    fn locked_row(&self, twin: &GenericJoint, axis: usize) -> Row {
        if axis < 3 {
            return self.row(twin, axis);
        }
        let unit = Vec3::ith(axis - 3, 0.5_f64.copysign(self.turn.w));
        let about = self.frame * (unit * self.turn.w + self.turn.imag().cross(&unit));
        Row { linear: Vec3::zeros(), angular: [about; 2] }
    }
}

pub fn is_locked(twin: &GenericJoint, axis: usize) -> bool {
    twin.locked_axes.bits() & 1 << axis != 0
}

/// The rows of one joint for one substep.
#[derive(Default)]
pub struct Rows {
    /// By axis. They are zero for an axis that is free.
    locks: [Row; 6],
    /// The axis of the limit and the motor, with their rows.
    axis: usize,
    limit: Row,
    pub motor: Row,
    /// The inertia that the motor has to move, over the inertia that its own row sees. Rapier does not make
    /// that row orthogonal to the locked ones, so it needs about this many iterations.
    pub inertia_ratio: f64,
}

impl Rows {
    /// A rod or a rope has one row, along itself, which Rapier files under its first axis.
    pub fn of_line(placement: &Placement) -> Rows {
        let linear = placement.gap.try_normalize(0.0).unwrap_or_default();
        let row = Row { linear, angular: placement.arms.map(|arm| arm.cross(&linear)) };
        Rows { limit: row, motor: row, ..Rows::default() }
    }

    pub fn of_bearing(
        kind: JointKind,
        placement: &Placement,
        twin: &GenericJoint,
        ends: [&Body; 2],
        mass_unit: f64,
    ) -> Rows {
        let inverse: [(Vec3, Matrix3<f64>); 2] = ends.map(|body| inverse_mass_of(body, mass_unit));
        let dot = |a: &Row, b: &Row| {
            let of = |end: usize| {
                a.linear.dot(&inverse[end].0.component_mul(&b.linear))
                    + a.angular[end].dot(&(inverse[end].1 * b.angular[end]))
            };
            of(0) + of(1)
        };
        let orthogonal = |row: Row, locks: &[Row; 6]| {
            ORDER.iter().map(|&axis| locks[axis]).fold(row, |row, lock| {
                let square = dot(&lock, &lock);
                if square < NOTHING { row } else { row.plus(lock, -dot(&row, &lock) / square) }
            })
        };
        let mut rows = Rows::default();
        for axis in ORDER.into_iter().filter(|&axis| is_locked(twin, axis)) {
            rows.locks[axis] = orthogonal(placement.locked_row(twin, axis), &rows.locks);
        }
        if let Some(axis) = free_axis(kind) {
            (rows.axis, rows.motor) = (axis, placement.row(twin, axis));
            rows.limit = orthogonal(rows.motor, &rows.locks);
            rows.inertia_ratio = dot(&rows.motor, &rows.motor) / dot(&rows.limit, &rows.limit).max(NOTHING);
        }
        rows
    }

    /// All that the joint has given its first body in the substep, and taken from its second, times a `scale`.
    pub fn impulse(&self, twin: &ImpulseJoint, scale: f64) -> Row {
        let add = |sum: Row, axis: usize| sum.plus(self.locks[axis], twin.impulses[axis] * scale);
        (0..6)
            .fold(Row::default(), add)
            .plus(self.limit, twin.data.limits[self.axis].impulse * scale)
            .plus(self.motor, twin.data.motors[self.axis].impulse * scale)
    }
}
