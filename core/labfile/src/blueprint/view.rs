//! The `view` of a lab file, and the desk around it.

use forcelab_sdk::Vec3;
use serde::{Deserialize, Serialize};

use super::Builder;
use super::numbers::{Allowed, place_of};
use crate::{Desk, Problem, Spanned, syntax};

/// How the window first shows a lab.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The middle and the edge lengths of the box of space to frame, if the lab file says.
    pub frame: Option<[Vec3; 2]>,
    /// The direction from the scene to the camera, if the lab file says.
    pub from: Option<Vec3>,
    /// How many times nearer the camera is than it must be to see the whole frame.
    pub zoom: f64,
    /// The camera's place and the point that it looks at, if it is not to frame the scene.
    pub camera: Option<[Vec3; 2]>,
    /// The side from which the scene is seen with no perspective, over a grid.
    pub flat: Option<Flat>,
    /// The body with which the camera moves.
    pub follow: Option<String>,
    /// The body that is selected.
    pub select: Option<String>,
    /// Whether force arrows are on.
    pub forces: bool,
    /// Whether contacts are shown.
    pub contacts: bool,
    /// Whether velocity arrows are on.
    pub velocities: bool,
    /// Whether momentum arrows are on.
    pub momenta: bool,
    /// The factor on the length of all arrows.
    pub arrow_size: f64,
    /// Whether trails are on.
    pub trails: bool,
    /// Whether the plots are open.
    pub plots: bool,
    /// Whether to pause at the end of the lab's duration.
    pub pause: bool,
    /// Whether to wait for Play at the start, so that a class can predict.
    pub wait: bool,
    /// Whether solvers that are compared share one pane.
    pub ghosts: bool,
    /// How many times faster than usual it plays.
    pub speed: f64,
    /// The force labels whose arrows are off.
    pub hide: Vec<String>,
}

impl Default for View {
    fn default() -> View {
        View {
            frame: None,
            from: None,
            zoom: 1.0,
            camera: None,
            flat: None,
            follow: None,
            select: None,
            forces: true,
            contacts: true,
            velocities: false,
            momenta: false,
            arrow_size: 1.0,
            trails: false,
            plots: false,
            pause: false,
            wait: false,
            ghosts: false,
            speed: 1.0,
            hide: Vec::new(),
        }
    }
}

/// A view with no perspective.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Flat {
    /// x to the right, and y up.
    Side,
    /// x to the right, and z down the screen.
    Top,
}

impl Builder<'_> {
    pub(super) fn view(&self, view: &syntax::View) -> Result<View, Problem> {
        let center = self.vector_or(&view.center, Vec3::zeros(), "center")?;
        let frame = match (&view.center, &view.size) {
            (_, Some(size)) => Some([center, self.vector(size, "size", Allowed::Positive)?]),
            (Some(center), None) => {
                return self.refuse(
                    place_of(center),
                    "a view with a `center` needs a `size`",
                    "Add `size: (x, y, z)`.",
                );
            }
            (None, None) => None,
        };
        // A plugin's bodies are not known yet.
        let body = |name: &Option<Spanned<String>>| match name {
            Some(name) if self.document.plugin().is_none() && !self.has_body(name) => {
                self.find(name).map(|_| None)
            }
            name => Ok(name.as_ref().map(|name| name.value.clone())),
        };
        Ok(View {
            frame,
            from: view.from.as_ref().map(|from| self.direction(from, "from")).transpose()?,
            zoom: self.number_or(&view.zoom, 1.0, "zoom", Allowed::Positive)?,
            camera: view.camera.as_deref().map(|camera| self.camera(camera)).transpose()?,
            flat: view.flat,
            follow: body(&view.follow)?,
            select: body(&view.select)?,
            forces: view.forces.unwrap_or(true),
            contacts: view.contacts.unwrap_or(true),
            velocities: view.velocities,
            momenta: view.momenta,
            arrow_size: self.number_or(&view.arrow_size, 1.0, "arrow_size", Allowed::Positive)?,
            trails: view.trails,
            plots: view.plots.unwrap_or(!self.document.file.plots.is_empty()),
            pause: view.pause,
            wait: view.wait,
            ghosts: view.ghosts,
            speed: self.number_or(&view.speed, 1.0, "speed", Allowed::Positive)?,
            hide: view.hide.iter().map(|label| label.value.clone()).collect(),
        })
    }

    fn has_body(&self, name: &str) -> bool {
        self.bodies.iter().any(|(known, _)| known == name)
    }

    fn camera(&self, [eye, focus]: &[syntax::Vector; 2]) -> Result<[Vec3; 2], Problem> {
        let points = [self.vector(eye, "camera", Allowed::Any)?, self.vector(focus, "camera", Allowed::Any)?];
        if !(points[0] - points[1]).norm().is_normal() {
            let help = "Give its place, and then another point for it to look at.";
            return self.refuse(place_of(focus), "the camera looks at itself", help);
        }
        Ok(points)
    }

    pub(super) fn desk(&self) -> Result<Desk, Problem> {
        let file = &self.document.file;
        let require = |holds: bool, place, message: &str, help: &str| {
            if holds { Ok(()) } else { self.refuse(place, message, help) }
        };
        for plot in &file.plots {
            let is_range = plot.range.is_none_or(|[low, high]| low <= high && (high - low).is_finite());
            require(is_range, plot.place, "this plot's `range` is empty", "Write the smaller number first.")?;
        }
        for series in &file.measured {
            let is_finite =
                series.readings.as_flattened().iter().chain([&series.start]).all(|x| x.is_finite());
            let is_sound = is_finite && series.readings.is_sorted_by_key(|[time, _]| *time);
            let message = "these readings are not finite, or not in order of time";
            require(is_sound, series.place, message, "Write each as (time, value).")?;
        }
        if let Some(tools) = &file.tools {
            let points = tools.ruler.iter().flatten().chain(tools.protractor.iter().flatten());
            let is_finite = points.flatten().all(|x| x.is_finite());
            require(
                is_finite,
                tools.place,
                "a tool's place is not finite",
                "Write each point as (x, y, z).",
            )?;
            let flashes = tools.strobe.is_none_or(|time| time > 0.0 && time.is_finite());
            require(
                flashes,
                tools.place,
                "`strobe` must be more than zero",
                "It is the time between flashes.",
            )?;
        }
        if let Some(trials) = &file.trials {
            let fits = trials.rows.iter().all(|row| row.len() <= trials.columns.len());
            require(fits, trials.place, "a trial has more cells than there are columns", "Add its column.")?;
        }
        Ok(Desk {
            plots: file.plots.iter().map(|plot| plot.value.clone()).collect(),
            tools: file.tools.as_deref().cloned().unwrap_or_default(),
            trials: file.trials.as_deref().cloned().unwrap_or_default(),
            measured: file.measured.iter().map(|series| series.value.clone()).collect(),
        })
    }
}
