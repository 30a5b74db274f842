//! Varies each solver's step, to measure its order and the largest step at which it is stable.
//!
//! From its own step it is halved until the error is too small to measure or the runs grow too
//! long, and doubled until the run is unstable. So each solver is tried over its own range. A solver
//! that chooses its own steps has its tolerance varied instead.

use std::ops::Range;

use forcelab_sim::Description;
use forcelab_sim::figures::significant;
use forcelab_wording::{Message, message, text};

use crate::rung::{Course, Mark, Rung};
use crate::structure::examine;
use crate::{Entrant, Order, Watcher, order};

/// A run of one body takes at most about this many steps, unless its own step needs more.
const MOST_STEPS: f64 = 1e5;

/// A run takes at least this many.
const FEWEST_STEPS: f64 = 4.0;

/// Where the tolerance is varied, a run has this many of the engine's steps, so that they hardly limit its own.
const LONG_STEPS: f64 = 16.0;

/// An error counts if it is this many times the reference's resolution, but under this fraction of the motion's
/// extent.
const CLEAR: f64 = 10.0;
const SATURATED: f64 = 0.25;

/// The rounding of very many steps may be this many times the least error that counts.
const NOISE: f64 = 100.0;

/// The limit of stability is found to within 2 to the power of minus this.
const BISECTIONS: usize = 7;

/// One solver at many steps, or at many tolerances.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// The runs from the most accurate on. Each has twice the last one's step, or ten times its tolerance.
    pub rungs: Vec<Rung>,
    /// The solver's order, or why it has none.
    pub order: Result<Order, Message>,
    /// How long its step may be.
    pub stability: Stability,
    /// The largest error of the energy at that step, as a fraction of the reference's kinetic energy.
    pub(crate) energy_error: f64,
    /// The steps and errors from which the order was found.
    pub order_errors: Vec<[f64; 2]>,
    /// The runs whose errors count, each as it stood at the one time for which all solvers' costs are compared.
    pub(crate) costs: Vec<Mark>,
}

/// The largest stable step, in s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stability {
    /// No step that was tried is both stable and left whole by the engine, or the solver chooses its own.
    Unknown,
    /// A slightly longer one is unstable.
    UpTo(f64),
    /// The longest that was tried is stable.
    AtLeast(f64),
    /// The engine divides a slightly longer one, so the method's own limit cannot be seen.
    Undivided(f64),
}

impl Stability {
    /// The longest step that is known to be stable.
    pub fn step(self) -> Option<f64> {
        match self {
            Stability::Unknown => None,
            Stability::UpTo(dt) | Stability::AtLeast(dt) | Stability::Undivided(dt) => Some(dt),
        }
    }
}

impl Sweep {
    fn without_order(rungs: Vec<Rung>, why: Message) -> Sweep {
        let (order_errors, costs) = Default::default();
        Sweep {
            rungs,
            order: Err(why),
            stability: Stability::Unknown,
            energy_error: 0.0,
            order_errors,
            costs,
        }
    }
}

impl Course<'_> {
    /// A sweep for each of the `entrants`, and the time up to which their costs are compared.
    pub async fn sweep_all(
        &self,
        lab: &Description,
        entrants: &[Entrant],
        watcher: Watcher<'_>,
    ) -> (Vec<Sweep>, f64) {
        let mut finished = 0.0;
        let mut tell = |done: f64, doing: &str| {
            watcher((finished + done) / entrants.len() as f64, doing);
            finished += f64::from(u8::from(done == 1.0));
        };
        let (mut of_steps, mut ranges) = (Vec::new(), Vec::new());
        for entrant in entrants {
            let range = examine(self.launcher, &entrant.choice).await.ok().and_then(|(_, range)| range);
            of_steps.push(if range.is_none() {
                Some(self.sweep_steps(entrant, &mut tell).await)
            } else {
                None
            });
            ranges.push(range);
        }
        // In chaos most errors are as large as the motion, so costs are compared over a part of the run.
        let curves = |part: &Course| {
            of_steps.iter().flatten().filter(|sweep| part.costs(&sweep.rungs).len() >= 3).count()
        };
        let shared = self.parts().into_iter().rev().max_by_key(curves).unwrap_or(*self);

        let mut sweeps = Vec::new();
        for ((entrant, mut sweep), range) in entrants.iter().zip(of_steps).zip(ranges) {
            if let Some(range) = range {
                sweep = shared.sweep_tolerances(lab, entrant, range, &mut tell).await;
            }
            let sweep = match sweep {
                Some(sweep) => sweep,
                None => self.sweep_steps(entrant, &mut tell).await,
            };
            sweeps.push(Sweep { costs: shared.costs(&sweep.rungs), ..sweep });
        }
        (sweeps, shared.until())
    }

    /// The whole course, its first half, and so on. With contact there is only the whole, because the part before
    /// the first impact would say nothing of the rest.
    fn parts(&self) -> Vec<Course<'_>> {
        let shorter = |part: &Course| {
            let half = part.truth.partition_point(|snapshot| snapshot.time <= part.until() / 2.0);
            (half >= 4 && !self.reference.has_touched).then(|| Course { truth: &self.truth[..half], ..*self })
        };
        std::iter::successors(Some(*self), shorter).collect()
    }

    /// The errors that mean something by its end.
    fn trusted(&self) -> Range<f64> {
        CLEAR * self.reference.resolution(self.until())..SATURATED * self.reference.extent()
    }

    /// How a run stood at its end, if the error counts and the run had enough steps by then.
    fn mark(&self, rung: &Rung) -> Option<Mark> {
        let mark = rung.marks.get(self.truth.len().checked_sub(1)?).copied()?;
        let is_own = rung.tolerance.is_some() || (!mark.is_divided && FEWEST_STEPS * rung.dt <= self.until());
        (is_own && self.trusted().contains(&mark.error)).then_some(mark)
    }

    fn costs(&self, rungs: &[Rung]) -> Vec<Mark> {
        rungs.iter().rev().filter_map(|rung| self.mark(rung)).collect()
    }

    /// The sweep of an adaptive solver, unless that solver cannot run this lab.
    async fn sweep_tolerances(
        &self,
        lab: &Description,
        entrant: &Entrant,
        [tightest, loosest]: [f64; 2],
        watcher: Watcher<'_>,
    ) -> Option<Sweep> {
        let work = 10.0 * MOST_STEPS
            / (1.0 + self.truth.last().filter(|_| entrant.dt > 0.0)?.places.len() as f64 / 4.0);
        // Contact and a lab's rules act once in each of the engine's steps, so those must stay as they are.
        let keeps_step = self.reference.has_touched || !lab.plugins.is_empty() && lab.may_jolt;
        let dt = if keeps_step { entrant.dt } else { self.until() / LONG_STEPS };
        let mut rungs = Vec::new();
        for text in (1..=16).map(|power| format!("1e-{power}")) {
            let Some(tolerance) = text.parse().ok().filter(|value| (tightest..=loosest).contains(value))
            else {
                continue;
            };
            watcher(0.0, &text!(progress_tolerance, solver = entrant.choice.name, tolerance = text));
            let mut choice = entrant.choice.clone();
            choice.set_option("tolerance", text);
            let rung = Rung { tolerance: Some(tolerance), ..self.run(&choice, dt).await };
            let is_last = rung.is_fatal
                || rung.error.is_some_and(|error| error < self.trusted().start)
                || rung.last().force_evaluations as f64 > work;
            rungs.insert(0, rung);
            if is_last {
                break;
            }
        }
        watcher(1.0, "");
        (!rungs.is_empty()).then(|| Sweep::without_order(rungs, message!(order_is_adaptive)))
    }

    async fn sweep_steps(&self, entrant: &Entrant, watcher: Watcher<'_>) -> Sweep {
        let Some(last) = self.truth.last() else {
            return Sweep::without_order(Vec::new(), message!(order_lacks_reference));
        };
        if entrant.dt == 0.0 {
            return Sweep::without_order(Vec::new(), message!(order_cannot_run));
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
            let doing = text!(progress_sweep, solver = entrant.choice.name, dt = significant(dt, 2));
            watcher(f64::min(work, 0.99), &doing);
            work += shortest / (2.0 * dt);
            self.run(&entrant.choice, dt).await
        };

        let is_measurable = |rung: &Rung| rung.error.is_none_or(|error| error > self.trusted().start);
        let mut rungs = vec![run(first).await];
        while rungs[0].dt / 2.0 >= shortest && is_measurable(&rungs[0]) && !rungs[0].is_fatal {
            rungs.insert(0, run(rungs[0].dt / 2.0).await);
        }
        while let Some(rung) = rungs.last().filter(|rung| rung.is_sound() && 2.0 * rung.dt <= longest) {
            rungs.push(run(2.0 * rung.dt).await);
        }

        let sound = rungs.iter().take_while(|rung| rung.is_sound()).count();
        let mut good = rungs[..sound].last().cloned();
        let mut bad = rungs.get(sound).filter(|rung| !rung.is_fatal).cloned();
        for _ in 0..BISECTIONS {
            let Some((good, bad)) = good.as_mut().zip(bad.as_mut()) else { break };
            let middle = run((good.dt + bad.dt) / 2.0).await;
            *(if middle.is_sound() { good } else { bad }) = middle.clone();
        }
        watcher(1.0, "");
        let stability = good.as_ref().map_or(Stability::Unknown, |good| match &bad {
            None => Stability::AtLeast(good.dt),
            Some(bad) if bad.is_stable => Stability::Undivided(good.dt),
            Some(_) => Stability::UpTo(good.dt),
        });
        let good = good.filter(|_| self.reference.has_moved());
        let energy_error = good.map_or(0.0, |good| good.energy_error / self.reference.drifts.scales[0]);
        let (order, order_errors) = self
            .order(&rungs)
            .map_or_else(|why| (Err(why), Vec::new()), |(order, errors)| (Ok(order), errors));
        Sweep { rungs, order, stability, energy_error, order_errors, costs: Vec::new() }
    }

    /// The order, with the steps and errors that it came from. In chaos, or over many periods, the error may be as
    /// large as the motion at every step that can be afforded. A shorter part of the run may still show the order.
    fn order(&self, rungs: &[Rung]) -> Result<(Order, Vec<[f64; 2]>), Message> {
        let errors = |part: &Course| -> Vec<_> {
            rungs.iter().map(|rung| (rung.dt, part.mark(rung).map(|mark| mark.error))).collect()
        };
        let parts = self.parts();
        let found: Vec<_> = parts
            .iter()
            .filter_map(|part| order::find(&errors(part), part.until(), NOISE * part.trusted().start))
            .collect();
        if let Some(order) = order::choose(&found) {
            let all = parts.iter().filter(|part| part.until() == order.until).flat_map(errors);
            let used = all.filter(|(dt, _)| (order.steps[0]..=order.steps[1]).contains(dt));
            return Ok((order, used.filter_map(|(dt, error)| Some([dt, error?])).collect()));
        }
        let is_tiny = |rung: &&Rung| rung.error.is_some_and(|error| error <= self.trusted().start);
        Err(match rungs.iter().filter(is_tiny).count() {
            _ if rungs.iter().all(|rung| rung.error.is_none()) => message!(order_always_stops),
            count if count == rungs.len() => message!(order_error_too_small),
            _ if rungs[0].last().is_divided => message!(order_always_divided),
            count if count > 0 && rungs.len() - count < 4 => message!(order_too_few_steps),
            _ => message!(order_no_power_law),
        })
    }
}
