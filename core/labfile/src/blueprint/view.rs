//! The `view` of a lab file, and the desk around it.

use forcelab_sdk::Vec3;
use forcelab_wording::{Problem, problem};

use super::builder::Builder;
use super::numbers::{Allowed, place_of};
use crate::{Desk, Spanned, Swept, View, syntax};

impl Builder<'_> {
    pub(super) fn view(&self, view: &syntax::View) -> Result<View, Problem> {
        let center = self.vector_or(&view.center, Vec3::zeros(), "center")?;
        let frame = match (&view.center, &view.size) {
            (_, Some(size)) => Some([center, self.vector(size, "size", Allowed::Positive)?]),
            (Some(center), None) => {
                return self.refuse(place_of(center), problem!(view_needs_size));
            }
            (None, None) => None,
        };
        if let (Some(riding), None) = (&view.riding, &view.frame) {
            return self.refuse(riding.place, problem!(riding_needs_frame));
        }
        let body =
            |name: &Option<Spanned<String>>| name.as_ref().map(|name| self.seen_body(name)).transpose();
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
            accelerations: view.accelerations,
            arrow_size: self.number_or(&view.arrow_size, 1.0, "arrow_size", Allowed::Positive)?,
            trails: view.trails,
            torques: view.torques,
            masses: view.masses,
            swept: view.swept.as_ref().map(|swept| self.swept(swept)).transpose()?,
            carrier: body(&view.frame)?,
            riding: view.riding.as_ref().is_none_or(|riding| riding.value),
            plots: view.plots.unwrap_or(!self.document.file.plots.is_empty()),
            pause: view.pause,
            wait: view.wait,
            ghosts: view.ghosts,
            speed: self.number_or(&view.speed, 1.0, "speed", Allowed::Positive)?,
            hide: view.hide.iter().map(|label| label.value.clone()).collect(),
        })
    }

    /// The name of a body that the view needs. A plugin's bodies are not known yet.
    fn seen_body(&self, name: &Spanned<String>) -> Result<String, Problem> {
        if self.document.plugin().is_none() && !self.bodies.iter().any(|(known, _)| *known == name.value) {
            self.find(name)?;
        }
        Ok(name.value.clone())
    }

    fn swept(&self, syntax::Swept { body, around, every }: &syntax::Swept) -> Result<Swept, Problem> {
        if body.value == around.value {
            return self.refuse(around.place, problem!(swept_around_itself));
        }
        let every = self.number(every, "every", Allowed::Positive)?;
        Ok(Swept { body: self.seen_body(body)?, around: self.seen_body(around)?, every })
    }

    fn camera(&self, [eye, focus]: &[syntax::Vector; 2]) -> Result<[Vec3; 2], Problem> {
        let points = [self.vector(eye, "camera", Allowed::Any)?, self.vector(focus, "camera", Allowed::Any)?];
        if !(points[0] - points[1]).norm().is_normal() {
            return self.refuse(place_of(focus), problem!(camera_looks_at_itself));
        }
        Ok(points)
    }

    pub(super) fn desk(&self) -> Result<Desk, Problem> {
        let file = &self.document.file;
        let require = |holds: bool, place, problem| {
            if holds { Ok(()) } else { self.refuse(place, problem) }
        };
        for plot in &file.plots {
            let is_range = plot.range.is_none_or(|[low, high]| low <= high && (high - low).is_finite());
            require(is_range, plot.place, problem!(plot_range_is_empty))?;
        }
        for series in &file.measured {
            let is_finite =
                series.readings.as_flattened().iter().chain([&series.start]).all(|x| x.is_finite());
            let is_sound = is_finite && series.readings.is_sorted_by_key(|[time, _]| *time);
            require(is_sound, series.place, problem!(readings_unsound))?;
        }
        if let Some(tools) = &file.tools {
            let points = tools.ruler.iter().flatten().chain(tools.protractor.iter().flatten());
            let is_finite = points.flatten().all(|x| x.is_finite());
            require(is_finite, tools.place, problem!(tool_not_finite))?;
            let flashes = tools.strobe.is_none_or(|time| time > 0.0 && time.is_finite());
            require(flashes, tools.place, problem!(strobe_not_positive))?;
        }
        if let Some(trials) = &file.trials {
            let fits = trials.rows.iter().all(|row| row.len() <= trials.columns.len());
            require(fits, trials.place, problem!(trial_too_long))?;
        }
        Ok(Desk {
            plots: file.plots.iter().map(|plot| plot.value.clone()).collect(),
            tools: file.tools.as_deref().cloned().unwrap_or_default(),
            trials: file.trials.as_deref().cloned().unwrap_or_default(),
            measured: file.measured.iter().map(|series| series.value.clone()).collect(),
        })
    }
}
