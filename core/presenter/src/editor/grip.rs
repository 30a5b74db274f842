//! A drag in the editor: of a body, its velocity, its size, or a point of a joint.

use emath::{Pos2, Vec2};
use forcelab_labfile::edit::{Part, Source};
use forcelab_sdk::{Body, Shape, Vec3};
use forcelab_sim::figures::plain;
use forcelab_sim::{BodyView, Frame};

use super::aiming::aimed;
use super::handles::{Handle, Point, sides};
use super::pose::{write_pose, write_vector};
use super::snapping::{Guides, snap};
use crate::numbers::{round_below, rounded};
use crate::scene::{Projection, View};

/// Things snap from this many points away.
const SNAP: f64 = 14.0;

/// A wedge's slope snaps to multiples of this many degrees.
const SLOPE_STEP: f64 = 5.0;

/// A drag that is under way.
pub struct Grip {
    pub handle: Handle,
    pub part: Part,
    /// The body as it was, and as it is now, unless a point is dragged.
    pub bodies: Option<[Body; 2]>,
    /// Where the handle was, and where it is now.
    pub places: [Vec3; 2],
    /// From the pointer to the handle.
    offset: Vec2,
    /// The index, among the file's bodies, of the plane that the body is on.
    plane: Option<u64>,
    pub guides: Guides,
    /// The points of joints that go along.
    carried: Vec<Point>,
}

/// A copy of a frame in which one body is replaced.
pub fn with_body(frame: &Frame, body: Body) -> Frame {
    let mut frame = frame.clone();
    let views = if body.fixed { std::sync::Arc::make_mut(&mut frame.fixed) } else { &mut frame.moving };
    views.iter_mut().filter(|view| view.body.id == body.id).for_each(|view| view.body = body);
    frame
}

impl Grip {
    /// Takes hold of a point of a joint, from which the pointer is at an `offset`.
    pub fn of_point(handle: Handle, point: &Point, offset: Vec2, start: &Frame) -> Grip {
        let mut guides = Guides::default();
        let tied = point.tied.iter().filter_map(|name| start.body(name));
        tied.for_each(|view| guides.add_string(start, &view.body));
        if point.tied.is_empty() {
            guides.add_corners(start);
        }
        let (part, places, carried) = (point.part, [point.place; 2], vec![point.clone()]);
        Grip { handle, part, bodies: None, places, offset, plane: None, guides, carried }
    }

    /// Takes hold of a body by a handle that is at a `place`. The file has these `points`, and these `ties`
    /// between its bodies.
    pub fn of_body(
        (handle, place): (Handle, Vec3),
        view: &BodyView,
        offset: Vec2,
        start: &Frame,
        (points, ties): (&[Point], &[[String; 2]]),
    ) -> Grip {
        let (name, body, mut guides) = (&*view.name, view.body, Guides::default());
        let others =
            ties.iter().filter_map(|ends| start.body(&ends[1 - ends.iter().position(|end| end == name)?]));
        if body.shape() == Shape::Point && body.fixed {
            others.for_each(|other| guides.add_string(start, &other.body));
            guides.add_corners(start);
        } else {
            // A body hangs straight under its pulley or its anchor.
            let pulleys = points
                .iter()
                .filter(|point| point.tied.iter().any(|tied| tied == name))
                .map(|point| point.place);
            let anchors = others.filter(|other| other.body.fixed).map(|other| other.body.position);
            guides.lines.extend(pulleys.chain(anchors).map(|above| [above, Vec3::y()]));
        }
        let is_carried =
            |point: &&Point| handle == Handle::Body(body.id) && point.carrier.as_deref() == Some(name);
        let (part, carried) = (
            Part { list: "bodies", index: view.order as usize },
            points.iter().filter(is_carried).cloned().collect(),
        );
        Grip {
            handle,
            part,
            bodies: Some([body; 2]),
            places: [place; 2],
            offset,
            plane: None,
            guides,
            carried,
        }
    }

    /// Values are rounded to about a point of the screen, so that the file has short numbers.
    pub fn follow(
        &mut self,
        pointer: Pos2,
        start: &Frame,
        view: &View,
        snaps: bool,
        projection: &Projection,
    ) {
        let (from, grain) = (self.places[0], projection.grain(self.places[0]));
        let Some(free) = projection.dragged(from, pointer + self.offset) else { return };
        let step = round_below(2.0 * grain);
        let free = free.zip_map(&from, |new, old| if new == old { old } else { rounded(new, step) });
        let guided = self.guides.snapped(free, SNAP * grain).filter(|_| snaps);
        self.places[1] = guided.unwrap_or(free);
        let Some([old, new]) = &mut self.bodies else { return };
        match self.handle {
            Handle::Velocity(_) => {
                return new.velocity = aimed(old, pointer, view, projection).unwrap_or(new.velocity);
            }
            Handle::Size(_) => *new = resized(old, free, step, snaps),
            _ => *new = old.at(self.places[1]),
        }
        // A body that has snapped under its pulley hangs free, even beside a table.
        let may_land = snaps
            && !new.shape().is_endless()
            && (guided.is_none() || matches!(self.handle, Handle::Size(_)));
        self.plane = may_land.then(|| snap(new, start, SNAP * grain)).flatten();
    }

    /// What is written beside the handle: the new size, or a wedge's slope.
    pub fn reading(&self) -> Option<String> {
        let [_, body] = self.bodies.filter(|_| matches!(self.handle, Handle::Size(_)))?;
        Some(match body.shape() {
            Shape::Wedge { size } => format!("{}°", plain(rounded(size.y.atan2(size.x).to_degrees(), 0.1))),
            Shape::Box { size } => format!("{} m × {} m", plain(size.x), plain(size.y)),
            shape => format!("r = {} m", plain(radius_of(shape)?)),
        })
    }

    pub fn write(&self, source: &mut Source) {
        let [from, to] = self.bodies.map_or(self.places, |bodies| bodies.map(|body| body.position));
        for point in &self.carried {
            point
                .paths
                .iter()
                .for_each(|path| write_vector(source, path, point.place, point.place + (to - from)));
        }
        match (self.bodies, self.handle) {
            (Some([old, new]), Handle::Velocity(_)) => {
                write_vector(source, &self.part.path("velocity"), old.velocity, new.velocity)
            }
            (Some(bodies), _) => write_pose(source, self.part, bodies, self.plane),
            (None, _) => {}
        }
    }
}

fn radius_of(shape: Shape) -> Option<f64> {
    if let Shape::Sphere { radius } | Shape::Cylinder { radius, .. } = shape { Some(radius) } else { None }
}

/// A body whose handle for its size has been dragged to a `place`. The opposite corner stays where it is. Lengths
/// are multiples of `step`.
fn resized(old: &Body, place: Vec3, step: f64, snaps: bool) -> Body {
    let length = |length: f64| rounded(length, step).max(4.0 * step);
    let radius = length((place - old.position).norm());
    let reshaped = |shape| {
        let mut new = *old;
        new.set_shape(shape);
        new
    };
    let Some((part, size)) = sides(old.shape()) else {
        return reshaped(match old.shape() {
            Shape::Cylinder { length, .. } => Shape::Cylinder { radius, length },
            _ => Shape::Sphere { radius },
        });
    };
    let corner = old.position - old.rotation * (size * part).xy().push(0.0);
    let mut new = (old.rotation.inverse() * (place - corner)).xy().map(length).push(size.z);
    let shape = if let Shape::Wedge { .. } = old.shape() {
        let slope = rounded(new.y.atan2(new.x).to_degrees(), SLOPE_STEP).clamp(SLOPE_STEP, 90.0 - SLOPE_STEP);
        new.y = if snaps { new.x * slope.to_radians().tan() } else { new.y };
        Shape::Wedge { size: new }
    } else {
        Shape::Box { size: new }
    };
    reshaped(shape).at(corner + old.rotation * (new * part).xy().push(0.0))
}
