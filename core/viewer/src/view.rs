//! One way of looking at a run.

use std::collections::BTreeSet;

use forcelab_engine::geometry::{Bounds, Solid};
use forcelab_sdk::{Body, BodyId, Pattern, Ray, Shape, Vec3};
use forcelab_sim::{Drawing, Frame, Viewpoint};

use crate::camera::{Camera, Projection};
use crate::overlay::Scale;
use crate::playback::Run;

/// What is drawn over the scene.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layers {
    /// An arrow for each force.
    pub forces: bool,
    /// Contact points, their normals, and impacts.
    pub normals: bool,
    /// An arrow for each velocity.
    pub velocities: bool,
    /// Where each body has been.
    pub trails: bool,
}

impl Layers {
    /// Those that the lab starts with.
    pub(crate) fn wanted_by(run: &Run) -> Layers {
        let view = &run.description.view;
        Layers { forces: view.forces, normals: view.contacts, velocities: false, trails: view.trails }
    }
}

/// No body is drawn with a radius of fewer points than this, so a particle can be seen and picked.
pub const SMALLEST_RADIUS: f64 = 2.0;
pub const PARTICLE_RADIUS: f64 = 7.0;
/// A point that its lab draws is taken to look about this large.
const CUSTOM_RADIUS: f64 = 12.0;

pub struct View {
    pub camera: Camera,
    /// How the lab wants the stage to be seen.
    wanted: Viewpoint,
    /// The part of space that the lab is about.
    pub stage: Bounds,
    pub layers: Layers,
    /// The force labels whose arrows are off.
    pub hidden: BTreeSet<String>,
    pub selected: Option<BodyId>,
    pub force_scale: Scale,
    pub speed_scale: Scale,
    /// The user's factor on the length of all arrows.
    pub arrow_size: f64,
}

impl View {
    pub fn new(run: &Run, layers: Layers, aspect: f64) -> View {
        let (stage, hidden) = (stage_of(run), run.description.view.hide.iter().cloned().collect());
        let (force_scale, speed_scale) = Default::default();
        let wanted = run.description.view.clone();
        let camera = framing(&stage, &wanted, aspect);
        View {
            camera,
            wanted,
            stage,
            layers,
            hidden,
            selected: None,
            force_scale,
            speed_scale,
            arrow_size: 1.0,
        }
    }

    /// Puts the camera where it sees the whole stage.
    pub fn frame(&mut self, aspect: f64) {
        self.camera = framing(&self.stage, &self.wanted, aspect);
    }

    /// Whether the camera is as it framed the stage, and the user has not moved it.
    pub fn is_framed(&self, aspect: f64) -> bool {
        self.camera == framing(&self.stage, &self.wanted, aspect)
    }

    /// Widens the stage for a body that leaves it, unless the lab file has fixed it.
    pub fn keep_up(&mut self, run: &Run, aspect: f64) {
        let moving = run
            .frame()
            .moving
            .iter()
            .map(|view| Bounds::at(view.body.position))
            .fold(Bounds::EMPTY, Bounds::join);
        if run.description.view.frame.is_none() && !self.stage.holds(&moving) {
            let was_framed = self.is_framed(aspect);
            let beyond = self.stage.join(moving);
            // With room to spare, so that it does not creep at every frame.
            let room = |edge: Vec3, old: Vec3| {
                edge + (edge - old)
                    .map(|over| if over == 0.0 { 0.0 } else { over.signum() * 0.2 * self.size() })
            };
            self.stage =
                Bounds { low: room(beyond.low, self.stage.low), high: room(beyond.high, self.stage.high) };
            if was_framed {
                self.frame(aspect);
            }
        }
    }

    /// Whether any force arrows are drawn. The selected body always has its own.
    pub fn shows_forces(&self) -> bool {
        self.layers.forces || self.selected.is_some()
    }

    /// The length of the stage's diagonal.
    pub fn size(&self) -> f64 {
        (self.stage.high - self.stage.low).norm()
    }

    /// Keeps the arrows at a readable length as `seconds` pass.
    pub fn rescale(&mut self, frame: &Frame, labels: &[String], seconds: f64) {
        // The contact force of an impact is huge and brief, and would shrink all the rest.
        let counts = |label: &String| {
            !["normal", "friction"].contains(&label.as_str()) && !self.hidden.contains(label)
        };
        let forces = frame
            .moving
            .iter()
            .flat_map(|view| view.forces.iter().zip(labels).filter(|(_, label)| counts(label)));
        let drawn = frame.drawings.iter().filter_map(|drawing| match drawing {
            Drawing::Force { label, force, .. } if counts(label) => Some(force),
            _ => None,
        });
        self.force_scale
            .follow(forces.map(|(force, _)| force).chain(drawn).map(Vec3::norm).fold(0.0, f64::max), seconds);
        self.speed_scale
            .follow(frame.moving.iter().map(|view| view.body.velocity.norm()).fold(0.0, f64::max), seconds);
    }
}

fn framing(stage: &Bounds, wanted: &Viewpoint, aspect: f64) -> Camera {
    let mut camera = Camera::framing(stage, wanted.from, aspect);
    camera.zoom(1.0 / wanted.zoom, (stage.high - stage.low).norm());
    camera
}

pub fn is_visible(body: &Body) -> bool {
    body.look.color.0[3] > 0
}

/// The radius with which a point or a sphere is drawn.
pub fn drawn_radius(body: &Body, projection: &Projection) -> f64 {
    let least = match (body.shape(), body.look.pattern) {
        (Shape::Point, Pattern::CUSTOM) => CUSTOM_RADIUS,
        (Shape::Point, _) => PARTICLE_RADIUS,
        _ => SMALLEST_RADIUS,
    };
    body.shape().outer_radius().max(least * projection.grain(body.position))
}

/// The point of a plane or a ground that is under `point`, and the normal there.
pub fn foot(endless: &Body, point: Vec3) -> (Vec3, Vec3) {
    let normal =
        endless.rotation * if let Shape::Plane { normal } = endless.shape() { normal } else { Vec3::y() };
    (point - normal * (point - endless.position).dot(&normal), normal)
}

/// The first body that is seen along a ray.
pub fn pick(frame: &Frame, projection: &Projection, ray: Ray) -> Option<BodyId> {
    let hit = |body: &Body| match body.shape() {
        // A few points of grace make a small, moving ball easier to hit.
        Shape::Point | Shape::Sphere { .. } => ray.hit_sphere(
            body.position,
            drawn_radius(body, projection) + 4.0 * projection.grain(body.position),
        ),
        shape if shape.is_endless() => {
            Solid::from(body).hit_by(ray, 1e3 * body.distance_to(ray.origin).0.abs())
        }
        _ => Solid::from(body).hit_by(ray, (body.position - ray.origin).norm() + body.shape().outer_radius()),
    };
    let hits = frame
        .bodies()
        .filter(|view| is_visible(&view.body))
        .filter_map(|view| Some((view.body.id, hit(&view.body)?)));
    hits.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(id, _)| id)
}

/// What the lab file says to frame, or else all that can be seen. Of a plane, that is the place
/// under the other bodies.
pub fn stage_of(run: &Run) -> Bounds {
    if let Some([center, size]) = run.description.view.frame {
        return Bounds { low: center - size / 2.0, high: center + size / 2.0 };
    }
    let frame = run.frame();
    let visible = || frame.bodies().map(|view| &view.body).filter(|body| is_visible(body));
    let is_plane = |body: &&Body| body.shape().is_endless();
    let solids = visible().filter(|body| !is_plane(body)).map(|body| Bounds::of(&body.into()));
    let drawings = frame.drawings.iter().filter_map(|drawing| match drawing {
        Drawing::Ring { center, radius, .. } | Drawing::Disc { center, radius, .. } => {
            Some(Bounds::at(*center).padded(*radius))
        }
        Drawing::Line { from, to, .. } => Some(Bounds::at(*from).join(Bounds::at(*to))),
        Drawing::Block { center, size, .. } => {
            Some(Bounds { low: center - size / 2.0, high: center + size / 2.0 })
        }
        _ => None,
    });
    let things = solids.chain(drawings).reduce(Bounds::join).unwrap_or(Bounds::at(Vec3::zeros()));
    let feet = visible().filter(is_plane).map(|plane| Bounds::at(foot(plane, things.center()).0));
    let stage = feet.fold(things, Bounds::join);
    // Bodies with no walls round them need room to move in, and one body alone has no scale.
    let size = (stage.high - stage.low).norm();
    let is_walled = frame.fixed.iter().filter(|view| view.body.shape() != Shape::Point).count() >= 4;
    let widest =
        visible().filter(|body| !body.fixed).map(|body| body.shape().outer_radius()).fold(0.0, f64::max);
    match size {
        _ if is_walled => stage,
        0.0 => stage.padded(1.0),
        _ => stage.padded((0.35 * size).max(3.0 * widest)),
    }
}
