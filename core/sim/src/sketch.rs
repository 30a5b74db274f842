//! How joints, springs and fluids are drawn: as in a textbook's figure.

use std::f64::consts::TAU;

use forcelab_sdk::{Body, BodyId, Joint, JointKind, Mounting, Rotation, Shape, Vec3, libm};

use crate::joints::{axis_of, points_of};
use crate::store::Store;
use crate::{Drawing, Grip};

const METAL: [u8; 4] = [0x55, 0x5e, 0x6b, 0xff];
const PALE_METAL: [u8; 4] = [0xb8, 0xc0, 0xcc, 0xff];
const ROPE: [u8; 4] = [0xb0, 0x8a, 0x55, 0xff];
const WATER: [u8; 4] = [0x4a, 0x9d, 0xe0, 0x50];

/// The turns of a spring's coil, and the straight pieces of each turn.
const TURNS: u8 = 8;
const PIECES: u8 = 10;

/// A list of drawings under way.
#[derive(Default)]
pub struct Sketch(pub Vec<Drawing>);

/// The spring with which the user's hand pulls.
pub fn hand(Grip { body, arm, target }: Grip, store: &Store) -> Option<Vec<Drawing>> {
    let (body, mut sketch) =
        (&store.bodies[store.bodies().index_of(BodyId::from_bits(body))?], Sketch::default());
    let point = body.position + body.rotation * arm;
    sketch.spring([point, target], (0.3 * body.shape().inner_radius()).min(0.1 * (target - point).norm()));
    Some(sketch.0)
}

impl Sketch {
    fn line(&mut self, points: &[Vec3], width: f64, color: [u8; 4]) {
        self.0.extend(points.windows(2).map(|two| Drawing::Line { from: two[0], to: two[1], width, color }));
    }

    /// Any joint but a track.
    pub fn joint(&mut self, joint: &Joint, mounting: &Mounting, bodies: [&Body; 2]) {
        let ([a, b], axis) = (points_of(joint, mounting, bodies), axis_of(mounting, bodies[0]));
        let sizes = bodies.iter().filter(|body| !body.fixed).map(|body| body.shape().outer_radius());
        let size = sizes.fold(0.0, f64::max);
        match joint.kind {
            JointKind::ROD => self.line(&[a, b], 3.5, METAL),
            JointKind::ROPE => self.line(&[a, b], 2.5, ROPE),
            JointKind::PULLEY => self.pulley([a, b], joint.over, joint.length),
            JointKind::SPOOL => {
                self.line(&[a, b], 2.5, ROPE);
                self.on_both_ends(bodies[1], |center, axis| Drawing::Ring {
                    center,
                    axis,
                    radius: mounting.radius.abs(),
                    color: ROPE,
                });
            }
            JointKind::RAIL => {
                // A rail with no limits is drawn from where its body started to a little beyond where it is.
                let (start, travel) = (a - axis * mounting.coordinate, mounting.coordinate);
                let shown = [travel.min(0.0) - 2.0 * size, travel.max(0.0) + 2.0 * size];
                let ends = [0, 1].map(|end| {
                    if mounting.limits[end].is_finite() { mounting.limits[end] } else { shown[end] }
                });
                self.line(&ends.map(|end| start + axis * end), 3.5, METAL);
            }
            JointKind::WELD => self.bracket(bodies[0], b),
            _ => {
                bodies.into_iter().for_each(|body| self.bracket(body, b));
                self.pin(
                    b,
                    if joint.kind == JointKind::HINGE { axis } else { Vec3::z() },
                    bodies,
                    0.06 * size,
                );
            }
        }
    }

    /// A bar from a body to a joint that lies outside it.
    fn bracket(&mut self, body: &Body, to: Vec3) {
        let (distance, normal) = body.distance_to(to);
        if distance > 1e-6 * body.shape().outer_radius() && !body.shape().is_endless() {
            self.line(&[to - normal * distance, to], 3.5, METAL);
        }
    }

    /// The two heads of a pin through the `bodies`.
    fn pin(&mut self, at: Vec3, axis: Vec3, bodies: [&Body; 2], radius: f64) {
        for side in [axis, -axis] {
            let depth = |body: &&Body| {
                let far = at + side * 2.0 * body.shape().outer_radius();
                let is_through = !body.shape().is_endless() && body.distance_to(at).0 <= radius;
                if is_through { (far - at).norm() - body.distance_to(far).0 } else { 0.0 }
            };
            let center = at + side * (bodies.iter().map(depth).fold(0.0, f64::max) + radius / 10.0);
            self.0.push(Drawing::Disc { center, axis: side, radius, color: METAL });
        }
    }

    fn on_both_ends(&mut self, drum: &Body, drawing: impl Fn(Vec3, Vec3) -> Drawing) {
        let (axis, Shape::Cylinder { length, .. }) = (drum.rotation * Vec3::z(), drum.shape()) else {
            return;
        };
        self.0.extend([axis, -axis].map(|side| drawing(drum.position + side * (0.52 * length), side)));
    }

    /// The rope of a pulley turns at each point `over` which it runs. A wheel is fitted into each such corner.
    fn pulley(&mut self, ends: [Vec3; 2], over: [Vec3; 2], length: f64) {
        let across = (over[1] - over[0]).norm();
        let corners = match across > 0.0 {
            true => vec![[ends[0], over[0], over[1]], [over[0], over[1], ends[1]]],
            false => vec![[ends[0], over[0], ends[1]]],
        };
        let mut rope = vec![ends[0]];
        for [before, corner, after] in corners {
            let (first, second) = ((before - corner).normalize(), (after - corner).normalize());
            let (axis, half) = (first.cross(&second), libm::acos(first.dot(&second).clamp(-1.0, 1.0)) / 2.0);
            // How far from the corner the rope meets the wheel.
            let tangent = (0.04 * length).min(if across > 0.0 { across / 2.0 } else { f64::INFINITY });
            let Some(axis) = axis.try_normalize(0.1) else {
                rope.push(corner);
                continue;
            };
            let radius = (tangent * libm::tan(half)).min(0.04 * length);
            let center = corner + (first + second).normalize() * (radius / libm::sin(half));
            let spoke = corner + first * (radius / libm::tan(half)) - center;
            let wrap = |part: u8| {
                Rotation::from_scaled_axis(axis * ((2.0 * half - TAU / 2.0) * f64::from(part) / 6.0))
            };
            rope.extend((0..=6).map(|part| center + wrap(part) * spoke));
            self.0.push(Drawing::Disc { center, axis, radius, color: PALE_METAL });
            self.0.push(Drawing::Ring { center, axis, radius: radius / 5.0, color: METAL });
        }
        rope.push(ends[1]);
        self.line(&rope, 2.5, ROPE);
    }

    /// A track, from c and c′ along it. One that only pushes is drawn under a body that has this `radius`.
    pub fn track(&mut self, outline: &[[Vec3; 3]], is_one_sided: bool, radius: f64) {
        let shift = if is_one_sided { radius } else { 0.0 };
        let under = |[point, slope, _]: &[Vec3; 3]| {
            point - Vec3::z().cross(slope).try_normalize(0.0).unwrap_or_default() * shift
        };
        self.line(&Vec::from_iter(outline.iter().map(under)), if is_one_sided { 4.0 } else { 2.5 }, METAL);
    }

    /// A coil of this `radius`, with a straight piece at each end. With no radius it is a plain line.
    pub fn spring(&mut self, [a, b]: [Vec3; 2], radius: f64) {
        let Some(along) = (b - a).try_normalize(0.0).filter(|_| radius > 0.0) else {
            return self.line(&[a, b], 2.5, METAL);
        };
        let across = along.cross(&if along.iamax() == 2 { Vec3::y() } else { Vec3::z() }).normalize();
        let count = TURNS * PIECES;
        let coil = (0..=count).map(|piece| {
            let (sine, cosine) = libm::sincos(TAU * f64::from(piece) / f64::from(PIECES));
            // The turns lean a little, so that they show as loops from the side.
            let lean = along * (0.35 * (1.0 - cosine));
            a.lerp(&b, 0.12 + 0.76 * f64::from(piece) / f64::from(count))
                + (across * sine + along.cross(&across) * cosine + lean) * radius
        });
        self.line(
            &Vec::from_iter([a, a.lerp(&b, 0.12)].into_iter().chain(coil).chain([a.lerp(&b, 0.88), b])),
            2.0,
            METAL,
        );
    }

    /// The part below y = `level` of the box of space that has this `center` and `size`.
    pub fn fluid(&mut self, level: f64, [center, size]: [Vec3; 2]) {
        let bottom = (center.y - size.y / 2.0).min(level - size.y / 4.0);
        let (center, size) = (
            Vec3::new(center.x, (level + bottom) / 2.0, center.z),
            Vec3::new(size.x, level - bottom, size.z),
        );
        self.0.push(Drawing::Block { center, rotation: Rotation::identity(), size, color: WATER });
    }
}
