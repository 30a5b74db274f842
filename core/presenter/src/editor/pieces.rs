//! The bodies that can be added with one click, and where in the view each appears.

use forcelab_engine::geometry::{Solid, touches};
use forcelab_labfile::edit::{Part, Source, number, vector};
use forcelab_sdk::{Body, Shape, Vec3, vec3};
use forcelab_sim::Frame;
use forcelab_wording::text;

use super::pose::{tidy, write_pose};
use super::snapping::{Surface, set_down};
use crate::numbers::{round_below, rounded};
use crate::scene::View;

/// A body that can be added.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is called what it is")]
pub enum Piece {
    Table,
    Ramp,
    Floor,
    Wall,
    Block,
    Ball,
    Wheel,
    Weight,
    Anchor,
}

const WOOD: &str = r#"fixed: true, restitution: 0, color: "burlywood", pattern: Plain"#;

impl Piece {
    /// Every one.
    pub const ALL: [Piece; 9] = {
        use Piece::*;
        [Table, Ramp, Floor, Wall, Block, Ball, Wheel, Weight, Anchor]
    };

    /// What people call it.
    pub fn title(self) -> String {
        match self {
            Piece::Table => text!(piece_table),
            Piece::Ramp => text!(piece_ramp),
            Piece::Floor => text!(piece_floor),
            Piece::Wall => text!(piece_wall),
            Piece::Block => text!(piece_block),
            Piece::Ball => text!(piece_ball),
            Piece::Wheel => text!(piece_wheel),
            Piece::Weight => text!(piece_weight),
            Piece::Anchor => text!(piece_anchor),
        }
    }

    /// The name of the first of its kind, its body in a scene whose blocks are `unit` wide, and its other fields.
    fn design(self, unit: f64) -> (&'static str, Body, &'static str) {
        let size = |x: f64, y: f64, z: f64| vec3(x, y, z).map(|side| tidy(side * unit));
        match self {
            Piece::Table => ("table", Body::cuboid(size(10.0, 5.0, 3.0)).fixed(), WOOD),
            Piece::Ramp => ("ramp", Body::wedge(size(12.0, 12.0 / 3_f64.sqrt(), 3.0)).fixed(), WOOD),
            Piece::Floor => ("floor", Body::plane(Vec3::y()), "restitution: 0"),
            Piece::Wall => (
                "wall",
                Body::cuboid(size(0.5, 8.0, 3.0)).fixed(),
                r#"fixed: true, color: "silver", pattern: Plain"#,
            ),
            Piece::Block => {
                ("block", Body::cuboid(size(1.5, 1.0, 1.0)), r#"color: "lightskyblue", pattern: Plain"#)
            }
            Piece::Ball => ("ball", Body::sphere(unit / 2.0), r#"color: "lightpink""#),
            Piece::Wheel => ("wheel", Body::cylinder(unit, unit / 2.0), r#"friction: 1, color: "lightgray""#),
            Piece::Weight => (
                "weight",
                Body::cuboid(size(0.75, 1.0, 0.75)),
                r#"mass: 0.25, color: "khaki", pattern: Plain"#,
            ),
            Piece::Anchor => ("anchor", Body::point().fixed(), r#"fixed: true, color: "dimgray""#),
        }
    }

    /// Adds the piece where it can be seen. If it `snaps`, it stands on the last table, ramp or floor. A weight
    /// hangs beside that.
    pub(super) fn add_to(self, source: &mut Source, start: &Frame, view: &View, snaps: bool) -> Part {
        let room = Room::of(view);
        let ((name, mut body, fields), Room { unit, middle, .. }) = (self.design(room.unit), room);
        let surfaces =
            start.fixed.iter().rev().filter_map(|view| Surface::on_top_of(&view.body, middle, unit));
        let is_furniture = matches!(self, Piece::Table | Piece::Ramp | Piece::Wall);
        let surface = surfaces.filter(|_| snaps).find(|surface| !is_furniture || surface.is_endless);
        let (first, step) = match (self, &surface) {
            (Piece::Floor, _) => {
                (vec3(middle.x, lowest(start).unwrap_or(middle.y - 4.0 * unit), middle.z), Vec3::zeros())
            }
            (Piece::Anchor, _) => (middle + Vec3::y() * (5.0 * unit), Vec3::x()),
            (Piece::Weight, Some(surface)) if !surface.is_endless => {
                let [far, near] = surface.ends;
                (near + vec3((near.x - far.x).signum(), -1.5, 0.0) * unit, -Vec3::y())
            }
            (Piece::Weight, _) => (middle + Vec3::y() * unit, Vec3::x()),
            (_, Some(surface)) => {
                let ([far, near], height) = (surface.ends, body.shape().inner_radius());
                (
                    far.lerp(&near, if far.y == near.y { 0.2 } else { 0.55 }) + surface.normal * height,
                    (near - far).normalize(),
                )
            }
            (Piece::Table | Piece::Ramp, None) => (middle - vec3(1.0, 1.5, 0.0) * unit, Vec3::x()),
            (_, None) => (middle, Vec3::x()),
        };
        let lands = surface.is_some() && !matches!(self, Piece::Floor | Piece::Anchor | Piece::Weight);
        let candidate = |count: i32| {
            let shift =
                step * (2.0 * unit * f64::from(if count % 2 == 0 { -count / 2 } else { (count + 1) / 2 }));
            let mut placed =
                body.at(room.within((first + shift).map(|coordinate| rounded(coordinate, unit / 100.0))));
            let ground = surface.as_ref().filter(|_| lands).map(|surface| surface.of);
            ground.inspect(|ground| set_down(&mut placed, ground, 20.0 * unit));
            placed
        };
        body = (0..30)
            .map(candidate)
            .find(|placed| is_free(placed, start, unit))
            .unwrap_or_else(|| candidate(0));
        let part =
            source.add_named("bodies", name, &format!("shape: {}, {fields}", shape_text(body.shape())));
        let plane = surface.filter(|surface| lands && surface.is_endless && !is_furniture);
        let order = plane
            .and_then(|plane| start.fixed.iter().find(|view| view.body.id == plane.of.id))
            .map(|view| view.order);
        write_pose(source, part, [self.design(unit).1, body], order);
        part
    }
}

/// The part of the scene that can be seen.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// A round length that suits a small body here.
    pub unit: f64,
    pub middle: Vec3,
    /// How far a new part may be from the middle.
    pub reach: Vec3,
}

impl Room {
    pub fn of(view: &View) -> Room {
        let [across, up] = view.reach();
        let unit = round_below(0.16 * up.min(across));
        let middle = view.camera.focus().map(|coordinate| rounded(coordinate, unit));
        Room { unit, middle, reach: vec3(across, up, up) - Vec3::repeat(1.5 * unit) }
    }

    /// The nearest place to a `point` that is in view.
    pub fn within(&self, point: Vec3) -> Vec3 {
        let edge = self.reach.map(|reach| rounded(reach, self.unit / 10.0));
        point.sup(&(self.middle - edge)).inf(&(self.middle + edge))
    }
}

/// Whether a body would overlap no other.
pub(super) fn is_free(body: &Body, frame: &Frame, unit: f64) -> bool {
    frame.bodies().all(|view| match (view.body.shape(), body.shape()) {
        (Shape::Point, Shape::Point) => (view.body.position - body.position).norm() > unit,
        (own, new) if own.is_endless() && new.is_endless() => true,
        _ => touches(&Solid::from(&view.body), &Solid::from(body), 0.0)
            .iter()
            .all(|touch| touch.gap > -1e-6 * unit),
    })
}

/// The height of the lowest point of all the bodies that have an end.
fn lowest(frame: &Frame) -> Option<f64> {
    let ground = Solid::from(&Body::plane(Vec3::y()));
    let finite = frame.bodies().filter(|view| !view.body.shape().is_endless());
    let gaps =
        finite.flat_map(|view| touches(&ground, &Solid::from(&view.body), f64::MAX)).map(|touch| touch.gap);
    gaps.reduce(f64::min)
}

/// One of the shapes that the editor makes, as a lab file has it.
fn shape_text(shape: Shape) -> String {
    match shape {
        Shape::Sphere { radius } => format!("Sphere(radius: {})", number(radius)),
        Shape::Cylinder { radius, length } => {
            format!("Cylinder(radius: {}, length: {})", number(radius), number(length))
        }
        Shape::Box { size } => format!("Box(size: {})", vector(size)),
        Shape::Wedge { size } => format!("Wedge(size: {})", vector(size)),
        Shape::Plane { normal } => format!("Plane(normal: {})", vector(normal)),
        _ => "Point".into(),
    }
}
