//! Finding the time of each of a lab file's events.
//!
//! After a step in which one has happened, that step is taken again with shorter and shorter lengths
//! by a new backend, and the time is found by bisection. Those are only trials: unless the event
//! stops the run or [acts](super::acts), it changes no bit of it.

use std::collections::HashMap;
use std::ops::Range;

use forcelab_engine::geometry::{Solid, pair_size, touches};
use forcelab_wording::problem;

use super::Simulation;
use super::averaged::Detail;
use super::lookout::{Lookout, Memory, Sign};
use super::observer::Observer;
use crate::clock::{Clock, SHORTEST};
use crate::quantity::Named;
use crate::store::Store;
use crate::window::Window;
use crate::{Failure, Frame, Occurrence, Probe, Statistics};

/// A time is found to within this fraction of a step.
const PRECISION: f64 = 1e-10;

/// A value this small beside the largest that it has had is rounding error, and has no sign. So is
/// an overlap this small beside the bodies.
const NOISE: f64 = 1e-9;

/// Two bodies have parted when their gap is this fraction of the smaller.
const PARTED: f64 = 1e-3;

/// Of one pair's impacts in one step, this many are timed.
const MOST_IMPACTS: u64 = 64;

/// How an event stands at the end of a step.
#[derive(Clone, Copy, Default)]
struct Sighting {
    /// A formula's value, or a pair's gap over its size.
    value: f64,
    /// The pair's impacts in that step, and whether anything passed between them at all.
    reported: u64,
    is_pushed: bool,
}

impl Sighting {
    fn is_in_contact(&self) -> bool {
        self.value < -NOISE || (self.is_pushed && self.value <= PARTED)
    }
}

/// All that a step changes, but for the backend.
#[derive(Clone)]
pub(super) struct State {
    pub store: Store,
    clock: Clock,
    statistics: Statistics,
    energy: f64,
    windows: Vec<Window>,
}

/// What is needed to go back to the start of a step, besides the observer's copy of the bodies.
pub struct Bookmark {
    clock: Clock,
    statistics: Statistics,
    energy: f64,
    windows: Vec<Window>,
    /// The coordinate of each joint.
    coordinates: Vec<f64>,
    memories: Vec<Memory>,
}

fn in_order([a, b]: [usize; 2]) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

impl Simulation {
    pub(super) fn bookmark(&self) -> Bookmark {
        let windows = if self.lookouts.is_empty() { Vec::new() } else { self.windows.clone() };
        let coordinates = self
            .store
            .joints
            .iter()
            .take_while(|_| !self.lookouts.is_empty())
            .map(|joint| joint.coordinate)
            .collect();
        Bookmark {
            clock: self.clock,
            statistics: self.statistics,
            energy: self.energy,
            windows,
            coordinates,
            memories: self.memories(),
        }
    }

    pub(super) fn memories(&self) -> Vec<Memory> {
        self.lookouts.iter().map(|lookout| lookout.sign.memory()).collect()
    }

    pub(super) fn recall(&mut self, memories: &[Memory]) {
        self.lookouts.iter_mut().zip(memories).for_each(|(lookout, memory)| lookout.sign.recall(*memory));
    }

    pub(super) fn state(&self) -> State {
        State {
            store: self.store.clone(),
            clock: self.clock,
            statistics: self.statistics,
            energy: self.energy,
            windows: self.windows.clone(),
        }
    }

    /// Forgets what the lookouts have seen, and starts to wait for each event from the present state.
    pub(super) fn post_lookouts(&mut self) -> Result<(), Failure> {
        self.lookouts.iter_mut().for_each(|lookout| lookout.sign.recall(Memory::default()));
        self.counts()?;
        // An act that is due at the very start, as with `t - delay` and no delay, has no earlier sign to change.
        let soon = Frame { time: PRECISION * self.clock.dt, ..Frame::default() };
        for Lookout { sign, acts, .. } in self.lookouts.iter_mut().filter(|_| self.clock.steps == 0) {
            if let Sign::Zero { probe, side: side @ 0.0, .. } = sign
                && !acts.is_empty()
                && probe.is_of_time_alone()
                && probe.value(&soon) != 0.0
            {
                *side = -probe.value(&soon).signum();
            }
        }
        Ok(())
    }

    /// Notes the events of the step that has just been taken, and goes back to the first that stops the run or
    /// acts. Returns how much of the step is left standing.
    pub(super) fn time_events(&mut self, bookmark: Bookmark, dt: f64) -> Result<f64, Failure> {
        let counts = if self.lookouts.is_empty() { Vec::new() } else { self.counts()? };
        if counts.iter().all(|count| *count == 0) {
            return Ok(dt);
        }
        let Bookmark { clock, statistics, energy, windows, coordinates, memories } = bookmark;
        let mut start = State { store: self.store.clone(), clock, statistics, energy, windows };
        start.store.bodies[..self.store.moving].copy_from_slice(&self.observer.before);
        for (index, position) in start.store.holes_after(-dt) {
            start.store.bodies[index].position = position;
        }
        start.store.drive(clock.time());
        for body in &mut start.store.bodies[self.store.moving..] {
            body.note_angle(body.noted_angle() - body.spin.z * dt);
        }
        start
            .store
            .joints
            .iter_mut()
            .zip(coordinates)
            .for_each(|(joint, coordinate)| joint.coordinate = coordinate);
        let (end, mut observer) = (self.swap_state(start.clone()), std::mem::take(&mut self.observer));

        let mut found = Vec::new();
        for (lookout, count) in counts.into_iter().enumerate() {
            if count > MOST_IMPACTS {
                let name = &self.lookouts[lookout].name;
                observer.warn(problem!(event_too_often, name, most_impacts = MOST_IMPACTS));
            }
            let (_, [were_apart, _]) = memories[lookout];
            for count in 1..=count.min(MOST_IMPACTS) {
                found.push((self.bisect(&start, dt, lookout, count, were_apart && count == 1)?, lookout));
            }
        }
        found.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let last = found
            .iter()
            .find(|(_, lookout)| self.lookouts[*lookout].stop || self.is_to_act(*lookout))
            .map(|(length, _)| *length);
        // Events that are found to within the precision of each other happen together.
        found.retain(|(length, _)| last.is_none_or(|last| *length <= last + 2.0 * PRECISION * dt));
        for &(length, lookout) in &found {
            self.try_step(&start, length)?;
            let (name, frame) = (self.lookouts[lookout].name.clone(), self.instant(true)?);
            let (time, readouts) = (frame.time, frame.readouts.clone());
            let crossing = self.lookouts[lookout].is_crossing().then(|| Box::new(frame));
            observer.events.push(Occurrence { name, time, readouts, crossing });
        }
        let Some(length) = last else {
            self.swap_state(end);
            self.observer = observer;
            return Ok(dt);
        };
        self.try_step(&start, length)?;
        self.observer.inherit(observer);
        let together: Vec<_> =
            found.iter().filter(|(own, _)| *own >= length).map(|(_, lookout)| *lookout).collect();
        self.is_over = together.iter().any(|&lookout| self.lookouts[lookout].stop);
        if together.iter().any(|&lookout| self.is_to_act(lookout)) {
            self.look_on_from_here(&memories, &together)?;
            let is_at_start = length < SHORTEST * dt;
            if is_at_start {
                self.swap_state(start);
            }
            together.into_iter().try_for_each(|lookout| self.act(lookout))?;
            return Ok(if is_at_start { 0.0 } else { length });
        }
        Ok(length)
    }

    /// The lookouts have seen a whole step, of which only a part stands. This takes them back to their `memories`
    /// of its start, and on to the present. Some have been found `here`, and must not be found again.
    fn look_on_from_here(&mut self, memories: &[Memory], here: &[usize]) -> Result<(), Failure> {
        let later = self.memories();
        self.recall(memories);
        self.counts()?;
        here.iter()
            .for_each(|&lookout| self.lookouts[lookout].sign.recall((later[lookout].0, [false, true])));
        Ok(())
    }

    /// How often each event has happened since this was last asked.
    fn counts(&mut self) -> Result<Vec<u64>, Failure> {
        let sightings = self.sight(0..self.lookouts.len())?;
        Ok(sightings.into_iter().enumerate().map(|(lookout, seen)| self.count(lookout, seen)).collect())
    }

    fn count(&mut self, lookout: usize, seen: Sighting) -> u64 {
        let Sighting { value, reported, .. } = seen;
        match &mut self.lookouts[lookout].sign {
            Sign::Zero { side, largest, .. } => {
                *largest = largest.max(if value.is_finite() { value.abs() } else { 0.0 });
                let now = if value.abs() > NOISE * *largest { value.signum() } else { *side };
                (std::mem::replace(side, now) * now < 0.0).into()
            }
            Sign::Impact { were_apart, is_owed, .. } => {
                let is_unreported = *were_apart && seen.is_in_contact() && reported == 0;
                let count = reported.saturating_sub((*is_owed).into()) + u64::from(is_unreported);
                *is_owed = is_unreported || (*is_owed && reported == 0 && value <= PARTED);
                *were_apart = value > PARTED || (*were_apart && count == 0);
                count
            }
        }
    }

    /// How some of the events stand. They share one frame and one pass over the contacts, so that
    /// each further event costs only its own formula or pair.
    fn sight(&mut self, lookouts: Range<usize>) -> Result<Vec<Sighting>, Failure> {
        let probes = || {
            self.lookouts[lookouts.clone()].iter().filter_map(|lookout| match &lookout.sign {
                Sign::Zero { probe, .. } => Some(probe),
                Sign::Impact { .. } => None,
            })
        };
        let (formulas, with_readouts) = (probes().count(), probes().any(Probe::uses_readouts));
        let detail = if probes().any(Probe::uses_forces) { Detail::Forces } else { Detail::Motion };
        let frame = match formulas {
            0 => Frame::default(),
            _ if with_readouts => self.instant(true)?,
            _ => self.instant_in_detail(detail)?,
        };
        let mut reports = HashMap::<_, Sighting>::new();
        for contact in self.observer.contacts.iter().filter(|_| formulas < lookouts.len()) {
            let report = reports.entry(in_order(contact.between)).or_default();
            report.reported += contact.impacts;
            report.is_pushed |= contact.normal_impulse.norm() > 0.0;
        }

        let bodies = &self.store.bodies;
        let find = |body: &Named| body.index(bodies.len(), |index| self.store.name_of(index));
        let sight = |lookout: &Lookout| match &lookout.sign {
            Sign::Zero { probe, .. } => Sighting { value: probe.signed_value(&frame), ..Sighting::default() },
            Sign::Impact { between, .. } => {
                let [Some(first), Some(second)] = between.each_ref().map(find) else {
                    return Sighting { value: f64::NAN, ..Sighting::default() };
                };
                let [a, b] = &[first, second].map(|index| Solid::from(&bodies[index]));
                let size = pair_size(a, b);
                let gap = touches(a, b, size).iter().map(|touch| touch.gap / size).fold(1.0, f64::min);
                Sighting {
                    value: gap,
                    ..reports.get(&in_order([first, second])).copied().unwrap_or_default()
                }
            }
        };
        Ok(self.lookouts[lookouts].iter().map(sight).collect())
    }

    /// The longest step after which an event has not yet happened `count` times. So the state at an
    /// impact is that on arrival. In a very short step an impact is reported as resting contact, so any contact
    /// counts if it `is_first`.
    fn bisect(
        &mut self,
        start: &State,
        dt: f64,
        lookout: usize,
        count: u64,
        is_first: bool,
    ) -> Result<f64, Failure> {
        // Bodies that touch as the step starts are stopped by the shortest of steps, so they arrive before any.
        let (mut early, mut late) = (if is_first { 0.0 } else { PRECISION * dt }, dt);
        while late - early > PRECISION * dt {
            let middle = (early + late) / 2.0;
            self.try_step(start, middle)?;
            let seen @ Sighting { value, reported, .. } = self.sight(lookout..lookout + 1)?[0];
            let has_happened = match self.lookouts[lookout].sign {
                Sign::Zero { side, .. } => value * side >= 0.0,
                Sign::Impact { is_owed, .. } => {
                    reported >= count
                        || (is_owed && value < 0.0)
                        || ((is_owed || is_first) && seen.is_in_contact())
                }
            };
            *(if has_happened { &mut late } else { &mut early }) = middle;
        }
        Ok(early)
    }

    /// Puts the run where a step of this length from `start` leaves it.
    fn try_step(&mut self, start: &State, length: f64) -> Result<(), Failure> {
        self.swap_state(start.clone());
        self.observer = Observer::default();
        if length == 0.0 {
            self.observer.begin_step(start.clock.time(), 0.0, self.store.moving());
            return Ok(());
        }
        let fresh = self.solver.fresh(&self.catalog)?;
        let own = std::mem::replace(&mut self.solver, fresh);
        let outcome = self.move_bodies(length);
        self.solver = own;
        self.clock.set(start.clock.time() + length);
        outcome.and_then(|()| self.sample_means(length))
    }

    pub(super) fn swap_state(&mut self, new: State) -> State {
        State {
            store: std::mem::replace(&mut self.store, new.store),
            clock: std::mem::replace(&mut self.clock, new.clock),
            statistics: std::mem::replace(&mut self.statistics, new.statistics),
            energy: std::mem::replace(&mut self.energy, new.energy),
            windows: std::mem::replace(&mut self.windows, new.windows),
        }
    }
}
