//! One way of looking at a run.

use std::collections::BTreeSet;

use emath::{Rect, Vec2};
use forcelab_engine::geometry::Bounds;
use forcelab_labfile::{Flat, Tools, View as Viewpoint};
use forcelab_sdk::{BodyId, Shape, Vec3};
use forcelab_sim::{BodyView, Frame};
use forcelab_wording::text;

use super::scales::Scales;
use super::stage::stage_at;
use super::{Camera, ForceChoice, Projection, Scale, bodies};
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
    /// An arrow for each acceleration.
    pub accelerations: bool,
    /// An arrow for each momentum.
    pub momenta: bool,
    /// Where each body has been.
    pub trails: bool,
}

impl Layers {
    /// The layers that the lab starts with.
    pub(crate) fn wanted_by(run: &Run) -> Layers {
        let view = &run.description.view;
        Layers {
            forces: view.forces,
            normals: view.contacts,
            velocities: view.velocities,
            accelerations: view.accelerations,
            momenta: view.momenta,
            trails: view.trails,
        }
    }
}

/// The camera, the selection, and all else that decides how a run looks.
#[derive(Clone)]
pub struct View {
    /// Where the scene is seen from.
    pub camera: Camera,
    /// How the lab wants the stage to be seen.
    wanted: Viewpoint,
    /// The part of space that the lab is about.
    pub stage: Bounds,
    /// The layers that are on.
    pub layers: Layers,
    /// The force labels whose arrows are off.
    pub(crate) hidden: BTreeSet<String>,
    /// The body that the user has selected.
    pub selected: Option<BodyId>,
    /// The name of the body that the camera keeps in the middle.
    pub follow: Option<String>,
    /// The measuring tools that are on.
    pub tools: Tools,
    /// Whether torques are drawn, as curved arrows.
    pub shows_torques: bool,
    /// Whether the run is seen from the body that the lab file names, if it names one.
    pub is_riding: bool,
    pub(crate) scales: Scales,
    /// The user's factor on the length of all arrows.
    pub arrow_size: f64,
    /// The width of a pane over its height.
    aspect: f64,
    /// Whether the run has a mystery, which the energy bars and the centre of mass would tell.
    pub has_mystery: bool,
    /// The first pane, once a shell has laid it out.
    pane: Option<Rect>,
    /// The force on the selected body whose third-law partner is shown.
    pub chosen_force: Option<ForceChoice>,
}

impl View {
    /// Makes the view that the lab asks for, in a pane with this aspect ratio.
    pub fn new(run: &Run, layers: Layers, aspect: f64) -> View {
        let (stage, wanted) = (stage_at(&run.description.view, run.seen()), run.description.view.clone());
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
            shows_torques: wanted.torques && !run.description.has_mystery(),
            is_riding: wanted.riding,
            scales: Scales::default(),
            arrow_size: wanted.arrow_size,
            wanted,
            aspect,
            has_mystery: run.description.has_mystery(),
            pane: None,
            chosen_force: None,
        }
    }

    /// The lab's own view, changed so that it opens as this view is now.
    pub fn to_save(&self, run: &Run) -> Viewpoint {
        let (own, Layers { forces, normals, velocities, accelerations, momenta, trails }) =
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
            camera: (!self.is_framed()).then(|| [self.camera.eye(), self.camera.focus()]),
            flat: self.flat(),
            follow: self.follow.clone().filter(is_named),
            select: self.selection(run.frame()).map(|view| view.name.to_string()).filter(is_named),
            forces,
            contacts: normals,
            velocities,
            accelerations,
            momenta,
            trails,
            torques: self.shows_torques,
            riding: self.is_riding || own.carrier.is_none(),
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

    /// The selected body, as it is in a frame.
    pub fn selection<'a>(&self, frame: &'a Frame) -> Option<&'a BodyView> {
        frame.bodies().find(|view| Some(view.body.id) == self.selected)
    }

    /// The side from which the scene is seen, if the view is orthographic.
    pub fn flat(&self) -> Option<Flat> {
        self.wanted.flat.filter(|_| self.camera.is_flat)
    }

    /// Looks at the whole stage from one side, or in perspective if no side is given.
    pub fn set_flat(&mut self, side: Option<Flat>) {
        self.wanted.flat = side;
        self.frame();
    }

    /// A camera that the user has not moved goes on framing the stage as the pane changes its shape.
    pub(crate) fn set_pane(&mut self, pane: Rect) {
        let was_framed = self.is_framed();
        (self.aspect, self.pane) = (pane.aspect_ratio().into(), Some(pane));
        if was_framed {
            self.frame();
        }
    }

    /// Takes the stage from a run that has started again. The camera stays where the user put it, unless
    /// it `may_move` and the scene has changed.
    pub(crate) fn restage(&mut self, run: &Run, may_move: bool) {
        let (stage, was_framed) = (stage_at(&run.description.view, run.seen()), self.is_framed());
        let moved = (stage.low - self.stage.low).norm() + (stage.high - self.stage.high).norm();
        let has_changed = may_move && self.follow.is_none() && moved > 0.1 * self.size();
        self.stage = stage;
        if was_framed || has_changed {
            self.frame();
        }
    }

    /// Starts afresh in another frame of reference, where paths and velocities are of other sizes.
    pub(crate) fn change_frame(&mut self, run: &Run) {
        let was_framed = self.is_framed();
        (self.stage, self.scales) =
            (stage_at(&run.description.view, &run.reel.frames()[0]), Scales::default());
        if was_framed {
            self.frame();
        }
    }

    /// Stops following a body, and goes back to the lab's own stage.
    pub fn stop_following(&mut self, run: &Run) {
        (self.follow, self.stage) = (None, stage_at(&run.description.view, run.seen()));
    }

    /// Lets the camera fly, or brings it back to its orbit.
    pub fn toggle_flight(&mut self) {
        if self.camera.is_flying { self.frame() } else { self.camera.take_off(self.size()) }
    }

    /// Hides or shows the arrows of the force with this label.
    pub fn toggle_force(&mut self, label: &str) {
        if !self.hidden.remove(label) {
            self.hidden.insert(label.into());
        }
        // With a large force hidden, the small ones can be drawn larger.
        self.scales.force = Scale::default();
    }

    /// The label and the caption of each force that has an arrow, and whether that arrow is on.
    pub fn force_switches(&self, run: &Run) -> Vec<(String, String, bool)> {
        let lab = &run.description;
        let listed = lab.labels.iter().enumerate().filter(|(index, _)| run.shows_label(*index));
        let real = listed.map(|(_, label)| (label.clone(), lab.force_caption(label)));
        let all = real.chain(self.scales.fictitious.iter().map(|kind| (kind.label().into(), kind.caption())));
        all.map(|(label, caption)| (label.clone(), caption, !self.hidden.contains(&label))).collect()
    }

    /// Moves the view a little in a direction on the screen. A view in perspective goes round the scene.
    pub fn nudge(&mut self, direction: Vec2) {
        let [right, up, _] = self.camera.axes();
        match self.camera.is_flat {
            true => self.camera.shift(
                (right * f64::from(direction.x) - up * f64::from(direction.y)) * (0.3 * self.reach()[1]),
            ),
            false => self.camera.turn(-40.0 * direction),
        }
    }

    /// Brings the camera a step nearer, or takes it a step away.
    pub fn zoom(&mut self, is_in: bool) {
        self.camera.zoom(if is_in { 0.8 } else { 1.25 }, self.size());
    }

    /// Puts the camera where it sees the whole stage.
    pub fn frame(&mut self) {
        self.camera = framing(&self.stage, &self.wanted, self.aspect);
    }

    /// Whether the camera is as it framed the stage, and the user has not moved it.
    pub fn is_framed(&self) -> bool {
        self.camera == framing(&self.stage, &self.wanted, self.aspect)
    }

    /// Moves the camera with the body that it follows. If it follows none, widens the stage for a body that
    /// leaves it, unless the lab file has fixed the stage.
    pub fn keep_up(&mut self, run: &Run) {
        if let Some(view) = self.follow.as_ref().and_then(|name| run.seen().body(name)) {
            // The stage goes along, because planes and shadows are drawn only across it.
            let shift = view.body.position - self.stage.center();
            self.stage = Bounds { low: self.stage.low + shift, high: self.stage.high + shift };
            return self.camera.look_at(view.body.position);
        }
        let moving = run
            .seen()
            .moving
            .iter()
            .map(|view| Bounds::at(view.body.position))
            .fold(Bounds::EMPTY, Bounds::join);
        if run.description.view.frame.is_none() && !self.stage.holds(&moving) {
            let was_framed = self.is_framed();
            let beyond = self.stage.join(moving);
            // With room to spare, so that it does not creep at every frame.
            let room = |edge: Vec3, old: Vec3| {
                edge + (edge - old)
                    .map(|over| if over == 0.0 { 0.0 } else { over.signum() * 0.2 * self.size() })
            };
            self.stage =
                Bounds { low: room(beyond.low, self.stage.low), high: room(beyond.high, self.stage.high) };
            if was_framed {
                self.frame();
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
    pub fn rescale(&mut self, run: &Run, seconds: f64) {
        self.scales.follow(run, &self.hidden, &self.camera, seconds);
        if let Some(pane) = self.pane.filter(|_| self.shows_forces()) {
            self.scales.keep_in_view(
                run,
                &self.hidden,
                &Projection::new(&self.camera, pane),
                self.arrow_size,
            );
        }
        if self.shows_torques {
            self.scales.follow_torques(run, seconds);
        }
    }

    /// The switch of each layer that this lab has a use for, with its title.
    pub fn switches(&mut self, run: &Run) -> Vec<(String, &mut bool)> {
        let (lab, moving) = (&run.description, &run.frame().moving);
        let has = |parts: &[&str]| {
            !lab.has_mystery() || moving.iter().any(|view| lab.reveals_any(&view.name, parts))
        };
        let has_solver = !lab.solvers.is_empty();
        let may_turn = has_solver && moving.iter().any(|view| view.body.shape() != Shape::Point);
        let Layers { forces, normals, velocities, accelerations, momenta, trails } = &mut self.layers;
        let all = [
            (
                !lab.has_mystery() || (0..lab.labels.len()).any(|label| run.shows_label(label)),
                text!(layer_forces),
                forces,
            ),
            (has(&bodies::VELOCITY), text!(layer_velocities), velocities),
            (has_solver && has(&bodies::ACCELERATION), text!(layer_accelerations), accelerations),
            (has(&bodies::MOMENTUM), text!(layer_momenta), momenta),
            (
                (may_turn || lab.view.torques) && !lab.has_mystery(),
                text!(layer_torques),
                &mut self.shows_torques,
            ),
            (true, text!(layer_contacts), normals),
            (true, text!(layer_trails), trails),
        ];
        let riding = lab
            .view
            .carrier
            .as_deref()
            .map(|name| (text!(seen_from, name = lab.say(name)), &mut self.is_riding));
        all.into_iter()
            .filter_map(|(is_of_use, title, is_on)| is_of_use.then_some((title, is_on)))
            .chain(riding)
            .collect()
    }

    /// Shows the third-law partner of a force on the selected body, or hides it if it is shown.
    pub fn choose_force(&mut self, force: ForceChoice) {
        self.chosen_force = (self.chosen_force.as_ref() != Some(&force)).then_some(force);
    }

    /// Half the width and half the height of what is seen at the depth of the camera's focus.
    pub(crate) fn reach(&self) -> [f64; 2] {
        [self.aspect, 1.0].map(|side| side * self.camera.distance * self.camera.lens())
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
