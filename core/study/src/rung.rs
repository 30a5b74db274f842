//! One run of a sweep, held against the reference.

use forcelab_engine::geometry::Bounds;
use forcelab_session::{Ending, Launch, Launcher};
use forcelab_sim::SolverChoice;

use crate::Reference;
use crate::snapshot::Snapshot;

/// A run is unstable if it gains this many times the reference's kinetic energy. A spring's swing is then five
/// times too wide.
const MOST_GAIN: f64 = 24.0;

/// One run of a sweep, as far as the reference goes.
#[derive(Clone, Debug, Default)]
pub struct Rung {
    /// The step, in s.
    pub dt: f64,
    /// The tolerance, if that is what the sweep varies.
    pub tolerance: Option<f64>,
    /// The time up to which it was to run, in s.
    pub until: f64,
    /// The largest distance from the reference, in m, unless the run stopped.
    pub error: Option<f64>,
    /// Whether it got to the end, with no body far outside the space that the reference moves in, and with no
    /// great gain of energy.
    pub is_stable: bool,
    /// The largest error of its energy, in J.
    pub(crate) energy_error: f64,
    /// How it stood at each of the reference's checks that it reached.
    pub(crate) marks: Vec<Mark>,
    /// Whether its process crashed or hung, so that more runs are a waste of time.
    pub(crate) is_fatal: bool,
}

/// How a run stands at one time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    /// The largest distance from the reference so far, in m.
    pub error: f64,
    /// How often it has asked for the forces.
    pub force_evaluations: u64,
    /// The wall time that it has spent stepping, in s.
    pub step_seconds: f64,
    /// Whether the engine has divided any step, so that the run is not one of the method at this step.
    pub is_divided: bool,
}

impl Rung {
    /// How it stood at the last check that it reached.
    pub fn last(&self) -> Mark {
        self.marks.last().copied().unwrap_or_default()
    }

    /// Whether it shows that the method is stable at its step.
    pub(crate) fn is_sound(&self) -> bool {
        self.is_stable && !self.last().is_divided
    }
}

/// What every run of a sweep is held against.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub launcher: &'a Launcher,
    pub launch: &'a Launch,
    pub reference: &'a Reference,
    /// The reference at each check and spot check up to its horizon.
    pub truth: &'a [Snapshot],
}

impl Course<'_> {
    /// The time of its last check, in s.
    pub fn until(&self) -> f64 {
        self.truth.last().map_or(0.0, |last| last.time)
    }

    pub async fn run(&self, choice: &SolverChoice, dt: f64) -> Rung {
        let mut rung = Rung { dt, until: self.until(), ..Rung::default() };
        let Ok(mut worker) = self.launcher.start() else { return Rung { is_fatal: true, ..rung } };
        if worker.open(&self.launch.on(&choice.with_dt(dt)).without_events()).await.is_err() {
            return Rung { is_fatal: true, ..rung };
        }
        rung.is_stable = true;
        let room = self.reference.room.padded(self.reference.leeway());
        let most_gain = if self.reference.has_moved() {
            MOST_GAIN * self.reference.drifts.scales[0]
        } else {
            f64::INFINITY
        };
        for truth in self.truth {
            let Ok(progress) = worker.run_to(truth.time, Ending::Glimpse).await else {
                return Rung { is_stable: false, is_fatal: worker.death().is_some(), ..rung };
            };
            let (own, statistics) = (Snapshot::of(&progress.frame), progress.frame.statistics);
            let is_inside = |(id, place)| !truth.places.contains_key(id) || room.holds(&Bounds::at(place));
            let gain = own.energy_change - truth.energy_change;
            rung.is_stable &=
                gain <= most_gain && own.places.iter().map(|(id, place)| (id, place.center)).all(is_inside);
            rung.energy_error = rung.energy_error.max(gain.abs());
            rung.marks.push(Mark {
                error: rung.last().error.max(own.distance(truth).unwrap_or(0.0)),
                force_evaluations: statistics.force_evaluations,
                step_seconds: progress.step_seconds,
                is_divided: statistics.divided_steps > 0,
            });
        }
        Rung { error: Some(rung.last().error), ..rung }
    }
}
