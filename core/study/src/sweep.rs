//! Varies a solver's step, to measure its order and the largest step at which it is stable.
//!
//! From its own step it is halved until the error is too small to measure or the runs grow too
//! long, and doubled until the run is unstable. So each solver is tried over its own range.

use forcelab_engine::geometry::Bounds;
use forcelab_session::{Ending, Launch, Launcher};
use forcelab_sim::SolverChoice;
use forcelab_sim::figures::significant;
use forcelab_wording::{Message, message, text};

use crate::snapshot::Snapshot;
use crate::{Entrant, Order, Reference, Watcher, order};

/// A run of one body takes at most about this many steps, unless its own step needs more.
const MOST_STEPS: f64 = 1e5;

/// A run takes at least this many.
const FEWEST_STEPS: f64 = 4.0;

/// An error counts towards an order if it is this many times the reference's resolution, but
/// under this fraction of the motion's extent.
const CLEAR: f64 = 10.0;
const SATURATED: f64 = 0.25;

/// The limit of stability is found to within 2 to the power of minus this.
const BISECTIONS: usize = 7;

/// One solver at many steps.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// The runs from the shortest step up. Each step is twice the last.
    pub rungs: Vec<Rung>,
    /// The solver's order, or why it has none.
    pub order: Result<Order, Message>,
    /// How long its step may be.
    pub stability: Stability,
}

/// One run of a sweep, as far as the reference goes.
#[derive(Clone, Debug, Default)]
pub struct Rung {
    /// The step, in s.
    pub dt: f64,
    /// The largest distance from the reference, in m, unless the run stopped.
    pub error: Option<f64>,
    /// Whether it got to the end, with no body far outside the space that the reference moves in.
    pub is_stable: bool,
    /// How often it asked for the forces.
    pub force_evaluations: u64,
    /// The wall time that it spent stepping, in s.
    pub step_seconds: f64,
    /// The error by each of the reference's checks that it reached.
    errors: Vec<f64>,
    /// Whether its process crashed or hung, so that more runs are a waste of time.
    is_fatal: bool,
}

/// The largest stable step, in s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stability {
    /// No step that was tried is stable.
    Unknown,
    /// A slightly longer one is unstable.
    UpTo(f64),
    /// The longest that was tried is stable.
    AtLeast(f64),
}

/// What every run of a sweep is held against.
pub struct Course<'a> {
    pub launcher: &'a Launcher,
    pub launch: &'a Launch,
    pub reference: &'a Reference,
    /// The reference at each check and spot check up to its horizon.
    pub truth: &'a [Snapshot],
}

impl Course<'_> {
    pub async fn sweep(&self, entrant: &Entrant, watcher: Watcher<'_>) -> Sweep {
        let nothing = |why| Sweep { rungs: Vec::new(), order: Err(why), stability: Stability::Unknown };
        let Some(last) = self.truth.last() else { return nothing(message!(order_lacks_reference)) };
        if entrant.dt == 0.0 {
            return nothing(message!(order_cannot_run));
        }
        let longest = last.time / FEWEST_STEPS;
        let first = entrant.dt.min(longest);
        // With contact the reference itself depends on its step, and cannot judge shorter ones.
        let shortest = match self.reference.has_touched {
            true => first / 2.0,
            false => (last.time * (1.0 + last.places.len() as f64 / 4.0) / MOST_STEPS).min(first / 8.0),
        };
        // Most of the work is in the shortest steps.
        let mut work = 0.0;
        let mut run = async |dt: f64| {
            watcher(
                f64::min(work, 1.0),
                &text!(progress_sweep, solver = entrant.choice.name, dt = significant(dt, 2)),
            );
            work += shortest / (2.0 * dt);
            self.run(&entrant.choice, dt).await
        };

        let is_measurable =
            |rung: &Rung| rung.error.is_none_or(|error| error > CLEAR * self.reference.resolution(last.time));
        let mut rungs = vec![run(first).await];
        while rungs[0].dt / 2.0 >= shortest && is_measurable(&rungs[0]) && !rungs[0].is_fatal {
            rungs.insert(0, run(rungs[0].dt / 2.0).await);
        }
        while let Some(rung) = rungs.last().filter(|rung| rung.is_stable && 2.0 * rung.dt <= longest) {
            rungs.push(run(2.0 * rung.dt).await);
        }

        let stability = match rungs.iter().position(|rung| !rung.is_stable) {
            None => Stability::AtLeast(rungs[rungs.len() - 1].dt),
            Some(0) => Stability::Unknown,
            Some(first_bad) if rungs[first_bad].is_fatal => Stability::AtLeast(rungs[first_bad - 1].dt),
            Some(first_bad) => {
                let (mut good, mut bad) = (rungs[first_bad - 1].dt, rungs[first_bad].dt);
                for _ in 0..BISECTIONS {
                    let middle = (good + bad) / 2.0;
                    *(if run(middle).await.is_stable { &mut good } else { &mut bad }) = middle;
                }
                Stability::UpTo(good)
            }
        };
        Sweep { order: self.order(&rungs), rungs, stability }
    }

    async fn run(&self, choice: &SolverChoice, dt: f64) -> Rung {
        let mut rung = Rung { dt, ..Rung::default() };
        let Ok(mut worker) = self.launcher.start() else { return Rung { is_fatal: true, ..rung } };
        if worker.open(&self.launch.on(&choice.with_dt(dt)).without_events()).await.is_err() {
            return Rung { is_fatal: true, ..rung };
        }
        rung.is_stable = true;
        let (room, mut largest) = (self.reference.room.padded(self.reference.leeway()), 0.0_f64);
        for truth in self.truth {
            let Ok(progress) = worker.run_to(truth.time, Ending::Glimpse).await else {
                return Rung { is_stable: false, is_fatal: worker.death().is_some(), ..rung };
            };
            let own = Snapshot::of(&progress.frame);
            largest = largest.max(own.distance(truth).unwrap_or(0.0));
            rung.errors.push(largest);
            let is_inside = |(id, place)| !truth.places.contains_key(id) || room.holds(&Bounds::at(place));
            rung.is_stable &= own.places.iter().map(|(id, place)| (id, place.center)).all(is_inside);
            (rung.force_evaluations, rung.step_seconds) =
                (progress.frame.statistics.force_evaluations, progress.step_seconds);
        }
        Rung { error: Some(largest), ..rung }
    }

    /// In chaos, or over many periods, the error may be as large as the motion at every step that
    /// can be afforded. Then a shorter part of the run may still show the order. That is not tried
    /// with contact, where the part before the first impact would say nothing of the rest.
    fn order(&self, rungs: &[Rung]) -> Result<Order, Message> {
        let shorter = |checks: &usize| {
            let half =
                self.truth.partition_point(|snapshot| snapshot.time <= self.truth[checks - 1].time / 2.0);
            (half >= 4 && !self.reference.has_touched).then_some(half)
        };
        let over = |checks: usize| {
            let until = self.truth[checks - 1].time;
            let trusted = CLEAR * self.reference.resolution(until)..SATURATED * self.reference.extent();
            let error =
                |rung: &Rung| rung.errors.get(checks - 1).copied().filter(|error| trusted.contains(error));
            order::find(&rungs.iter().map(|rung| (rung.dt, error(rung))).collect::<Vec<_>>(), until)
        };
        let floor = CLEAR * self.reference.resolution(self.reference.horizon());
        let is_tiny = |rung: &&Rung| rung.error.is_some_and(|error| error <= floor);
        std::iter::successors(Some(self.truth.len()), shorter).find_map(over).ok_or(
            match rungs.iter().filter(is_tiny).count() {
                _ if rungs.iter().all(|rung| rung.error.is_none()) => message!(order_always_stops),
                count if count == rungs.len() => message!(order_error_too_small),
                count if count > 0 && rungs.len() - count < 4 => message!(order_too_few_steps),
                _ => message!(order_no_power_law),
            },
        )
    }
}
