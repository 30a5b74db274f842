//! One way of looking at a run.

use std::collections::BTreeSet;

use forcelab_engine::geometry::Bounds;
use forcelab_labfile::{Flat, Tools, View as Viewpoint};
use forcelab_sdk::{Body, BodyId, Shape, Vec3};
use forcelab_sim::{BodyView, Drawing, Frame};

use crate::bodies::{foot, is_visible};
use crate::camera::Camera;
use crate::overlay::{CROWD, Scale};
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
    /// An arrow for each momentum.
    pub momenta: bool,
    /// Where each body has been.
    pub trails: bool,
}

impl Layers {
    /// Those that the lab starts with.
    pub(crate) fn wanted_by(run: &Run) -> Layers {
        let view = &run.description.view;
        Layers {
            forces: view.forces,
            normals: view.contacts,
            velocities: view.velocities,
            momenta: view.momenta,
            trails: view.trails,
        }
    }
}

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
    /// The name of the body that the camera keeps in the middle.
    pub follow: Option<String>,
    pub tools: Tools,
    pub force_scale: Scale,
    pub speed_scale: Scale,
    pub momentum_scale: Scale,
    /// The user's factor on the length of all arrows.
    pub arrow_size: f64,
}

impl View {
    pub fn new(run: &Run, layers: Layers, aspect: f64) -> View {
        let (stage, wanted) = (stage_of(run), run.description.view.clone());
        let (force_scale, speed_scale, momentum_scale) = Default::default();
        let mut camera = framing(&stage, &wanted, aspect);
        match wanted.camera {
            Some([eye, focus]) if camera.is_flat => {
                camera.distance = (eye - focus).norm();
                camera.look_at(focus);
            }
            Some(points) => camera = Camera::between(points),
            None => {}
        }
        View {
            camera,
            stage,
            layers,
            hidden: wanted.hide.iter().cloned().collect(),
            selected: wanted.select.as_ref().and_then(|name| run.frame().body(name)).map(|view| view.body.id),
            follow: wanted.follow.clone(),
            tools: run.description.desk.tools.clone(),
            force_scale,
            speed_scale,
            momentum_scale,
            arrow_size: wanted.arrow_size,
            wanted,
        }
    }

    /// The run's own view, changed so that it opens as this one is now.
    pub fn to_save(&self, run: &Run, aspect: f64) -> Viewpoint {
        let (own, Layers { forces, normals, velocities, momenta, trails }) =
            (&run.description.view, self.layers);
        let is_named = |name: &String| run.reel.frames()[0].body(name).is_some();
        let has_grown = self.stage != stage_at(own, &run.reel.frames()[0]);
        Viewpoint {
            frame: if has_grown {
                Some([
                    self.stage.center(),
                    (self.stage.high - self.stage.low).map(|side| side.max(1e-6 * self.size())),
                ])
            } else {
                own.frame
            },
            camera: (!self.is_framed(aspect)).then(|| [self.camera.eye(), self.camera.focus()]),
            flat: self.flat(),
            follow: self.follow.clone().filter(is_named),
            select: self.selection(run.frame()).map(|view| view.name.to_string()).filter(is_named),
            forces,
            contacts: normals,
            velocities,
            momenta,
            trails,
            arrow_size: self.arrow_size,
            hide: run
                .description
                .labels
                .iter()
                .filter(|label| self.hidden.contains(*label))
                .cloned()
                .collect(),
            ..own.clone()
        }
    }

    pub fn selection<'a>(&self, frame: &'a Frame) -> Option<&'a BodyView> {
        frame.bodies().find(|view| Some(view.body.id) == self.selected)
    }

    pub fn flat(&self) -> Option<Flat> {
        self.wanted.flat.filter(|_| self.camera.is_flat)
    }

    pub fn set_flat(&mut self, side: Option<Flat>, aspect: f64) {
        self.wanted.flat = side;
        self.frame(aspect);
    }

    /// Puts the camera where it sees the whole stage.
    pub fn frame(&mut self, aspect: f64) {
        self.camera = framing(&self.stage, &self.wanted, aspect);
    }

    /// Whether the camera is as it framed the stage, and the user has not moved it.
    pub fn is_framed(&self, aspect: f64) -> bool {
        self.camera == framing(&self.stage, &self.wanted, aspect)
    }

    /// Moves with the body that is followed. Or else widens the stage for a body that leaves it, unless
    /// the lab file has fixed it.
    pub fn keep_up(&mut self, run: &Run, aspect: f64) {
        if let Some(view) = self.follow.as_ref().and_then(|name| run.frame().body(name)) {
            // The stage goes along, because planes and shadows are drawn only across it.
            let shift = view.body.position - self.stage.center();
            self.stage = Bounds { low: self.stage.low + shift, high: self.stage.high + shift };
            return self.camera.look_at(view.body.position);
        }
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
        // Among many bodies arrows are shorter, as the room between the bodies is.
        let crowding = (frame.moving.len() as f64 / CROWD as f64).cbrt().clamp(1.0, 4.0);
        let largest = |sizes: &mut dyn Iterator<Item = f64>| crowding * sizes.fold(0.0, f64::max);
        let bodies = || frame.moving.iter().map(|view| &view.body);
        self.force_scale
            .follow(largest(&mut forces.map(|(force, _)| force).chain(drawn).map(Vec3::norm)), seconds);
        self.speed_scale.follow(largest(&mut bodies().map(|body| body.velocity.norm())), seconds);
        self.momentum_scale
            .follow(largest(&mut bodies().map(|body| body.mass * body.velocity.norm())), seconds);
    }
}

fn framing(stage: &Bounds, wanted: &Viewpoint, aspect: f64) -> Camera {
    if let Some(side) = wanted.flat {
        return Camera::flat(stage, side, aspect);
    }
    let mut camera = Camera::framing(stage, wanted.from, aspect);
    camera.zoom(1.0 / wanted.zoom, (stage.high - stage.low).norm());
    camera
}

/// What the lab file says to frame, or else all that can be seen. Of a plane, that is the place
/// under the other bodies.
pub fn stage_of(run: &Run) -> Bounds {
    stage_at(&run.description.view, run.frame())
}

fn stage_at(wanted: &Viewpoint, frame: &Frame) -> Bounds {
    if let Some([center, size]) = wanted.frame {
        return Bounds { low: center - size / 2.0, high: center + size / 2.0 };
    }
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
