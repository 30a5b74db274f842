//! One step of the engine.

use forcelab_sdk::{Backend, Depends, Features, Info, Result, Step};

use crate::contact::impact::Impact;
use crate::contact::overlap;
use crate::contact::patch::Contacts;
use crate::crowd::BUSY_FLIGHTS;
use crate::engine::Engine;
use crate::flight::Group;
use crate::geometry::Bounds;
use crate::joint::link::Link;
use crate::particles::{Particles, are_particles};
use crate::world::{Status, World};

impl Backend for Engine {
    fn info(&self) -> Info {
        let shapes = Features::SPHERES
            | Features::PLANES
            | Features::GROUND
            | Features::FIXED_BOXES
            | Features::MOVING_BOXES
            | Features::CYLINDERS
            | Features::WEDGES
            | Features::HULLS;
        let lines =
            Features::RODS | Features::ROPES | Features::PULLEYS | Features::ANCHORS | Features::SPOOLS;
        let bearings =
            Features::HINGES | Features::RAILS | Features::BALL_JOINTS | Features::WELDS | Features::TRACKS;
        let motions = Features::DRIVEN | Features::PLANAR | Features::TORQUES;
        let frictions = Features::FRICTION | Features::STATIC_FRICTION;
        let info = self.flight.info();
        match info.is_planetary {
            true => info.supports(Features::SPHERES | Features::PLANAR | frictions),
            false => info.supports(shapes | lines | bearings | motions | frictions),
        }
    }

    // ANCHOR: step
    /// A step is one flight, unless something turns too fast for that or a joint changes its state.
    fn step(&mut self, step: &mut Step) -> Result {
        self.flight.prepare(step);
        if are_particles(step) {
            self.step_particles(step);
            return Ok(());
        }
        let is_rearranged = self.read_bodies(step);
        self.take_up_joints(step, is_rearranged, true);
        let mut left = step.dt;
        while left > 0.0 {
            self.savepoint.take(&mut self.world);
            let everything = self.begin_flight(step, left);
            let duration = self.plan(step, &everything, left, true);
            while let Some(event) = self.events.pop().filter(|_| !self.world.is_overworked()) {
                self.handle(step, event, duration);
            }
            if self.world.is_overworked() {
                self.start_again_as_crowd();
            } else {
                self.end_flight(step, duration);
                left -= duration;
            }
        }
        self.correct_positions(step);
        self.write_bodies(step);
        Ok(())
    }
    // ANCHOR_END: step
}

impl Engine {
    /// The same step where there is nothing to plan for. It only saves time, and gives the same bits.
    fn step_particles(&mut self, step: &mut Step) {
        self.particles.take_if(|particles| particles.group.bodies.len() != step.moving);
        let particles = self.particles.get_or_insert_with(|| {
            let statuses = vec![Status::default(); step.moving];
            self.world = World { patience: self.world.patience, statuses, ..World::default() };
            self.layout_revision = None;
            Particles::new(step.moving)
        });
        particles.read(step);
        self.world.ledger.begin(0);
        self.flight.integrate(step, &mut self.world, (&particles.group, &[]), &mut particles.state, step.dt);
        particles.write(step);
        self.world.ledger.report(step);
    }

    /// As [`report_forces`](crate::report_forces).
    pub(crate) fn report_forces(mut self, step: &mut Step) {
        let is_rearranged = self.read_bodies(step);
        self.take_up_joints(step, is_rearranged, true);
        self.world.ledger.begin(step.joints.len());
        let everything = self.begin_flight(step, step.dt);
        let duration = self.plan(step, &everything, step.dt, true);
        for island in &self.islands {
            let patches = island.contacts.patches.iter();
            patches.for_each(|patch| self.world.ledger.enter(&island.contacts, patch, 1.0, 0));
        }
        self.crowd.book(&mut self.world);
        for contact in &mut self.world.ledger.contacts {
            contact.normal_impulse *= step.dt / duration;
            contact.friction_impulse *= step.dt / duration;
            contact.impacts = 0;
        }
        self.report(step, 0);
    }

    /// As [`fit_to_joints`](crate::fit_to_joints), or with `jerks` as [`jerk_joints`](crate::jerk_joints).
    pub(crate) fn obey_joints(mut self, step: &mut Step, jerks: bool) {
        self.read_bodies(step);
        self.take_up_joints(step, true, jerks);
        self.write_bodies(step);
    }

    /// As [`fit_to_surroundings`](crate::fit_to_surroundings).
    pub(crate) fn make_room(mut self, step: &mut Step) {
        self.read_bodies(step);
        self.take_up_joints(step, true, false);
        let (paths, broad_phase) = (&self.world.paths, &mut self.world.broad_phase);
        broad_phase.cover(step.bodies, |body| Bounds::of(paths.of(body).start));
        (self.touched, self.has_overlap) = (broad_phase.pairs().collect(), true);
        self.correct_positions(step);
        self.write_bodies(step);
    }

    /// Fits the bodies that the lab has moved to their joints, or all the bodies if it has rearranged them. With
    /// `jerks`, a joint stops at once any motion that it forbids.
    fn take_up_joints(&mut self, step: &Step, is_rearranged: bool, jerks: bool) {
        for index in 0..self.world.linkages.all.len() {
            let linkage = &self.world.linkages.all[index];
            if !(is_rearranged
                || linkage.is_driven
                || linkage.bodies.iter().any(|&body| self.world.statuses[body].is_new))
            {
                continue;
            }
            self.world.load(index);
            self.world.linkages.all[index].follow(step.dt);
            self.fit(step, index);
            let (world, linkage) = (&self.world, &self.world.linkages.all[index]);
            let is_jerked = |&(place, link): &(usize, &Link)| {
                link.is_rigid()
                    && !link.is_one_sided()
                    && world.row((index, place)).opening.abs() > world.rounding_speed(link.between, link.size)
            };
            let jerked = || linkage.links.iter().enumerate().filter(is_jerked);
            if jerks && jerked().next().is_some() {
                let (members, lost) = (linkage.bodies.clone(), world.ledger.lost_to_impacts);
                let is_motor_starting = jerked().all(|(_, link)| link.is_motor());
                Impact::new(world, step.bodies, &members, Contacts::default()).resolve(&mut self.world, 0.0);
                // A motor that comes up to speed, however quickly, does only the work that the bodies gain.
                if is_motor_starting {
                    let ledger = &mut self.world.ledger;
                    ledger.work -= std::mem::replace(&mut ledger.lost_to_impacts, lost) - lost;
                }
            }
        }
    }

    /// Sets the clock for a flight that begins with the time `left` in the step, and returns all its bodies.
    fn begin_flight(&mut self, step: &Step, left: f64) -> Group {
        self.world.time = step.time + (step.dt - left);
        self.world.drive(left);
        self.events.begin(step.moving);
        self.is_frozen = step.depends == Depends::NOTHING;
        self.islands.clear();
        self.world.allow_work();
        self.island_of.clear();
        self.island_of.resize(step.moving, None);
        self.crowd.choose(&mut self.world, step.bodies, left);
        let (bodies, linkages) = ((0..step.moving).collect(), (0..self.world.linkages.all.len()).collect());
        Group { bodies, linkages, since: 0.0, is_live: true }
    }

    /// Takes back a flight whose impacts were too many to follow. The bodies that they shook will be a crowd.
    fn start_again_as_crowd(&mut self) {
        let costly: Vec<_> =
            (0..self.world.statuses.len()).filter(|&body| self.world.statuses[body].is_costly).collect();
        self.savepoint.restore(&mut self.world);
        costly.into_iter().for_each(|body| self.world.statuses[body].busy_for = BUSY_FLIGHTS);
    }

    /// Books what is left of the flight, and makes its end the next one's start.
    fn end_flight(&mut self, step: &mut Step, duration: f64) {
        for island in 0..self.islands.len() {
            let ends: Vec<_> =
                self.islands[island].bodies.iter().map(|&body| *self.world.paths.of(body).end).collect();
            self.close_island(island, duration, &ends);
        }
        self.crowd.book(&mut self.world);
        self.world.paths.finish(duration);
        self.world.time += duration;
        if step.bodies.first().is_some_and(|body| body.is_planar()) {
            self.world.paths.flatten();
        }
        // After the step the host sets the holes exactly.
        self.world.paths.grounds().for_each(|(body, solid)| step.bodies[body].position = solid.position);
    }

    /// Undoes what the step's errors have left of overlap, and of joints that are too long.
    fn correct_positions(&mut self, step: &Step) {
        if self.has_overlap {
            self.touched.sort_unstable();
            self.touched.dedup();
            overlap::part(&mut self.world, step.bodies, &self.touched);
        }
        (0..self.world.linkages.all.len()).for_each(|linkage| self.fit(step, linkage));
    }

    /// Moves the bodies of a linkage until every rod has its length and no rope is too long.
    fn fit(&mut self, step: &Step, linkage: usize) {
        self.world.load(linkage);
        let (linkage, paths) = (&mut self.world.linkages.all[linkage], &mut self.world.paths);
        if linkage.fit(step.bodies) {
            linkage
                .bodies
                .iter()
                .zip(&linkage.solids)
                .for_each(|(&body, solid)| paths.restart(body, 0.0, *solid));
        }
    }
}
