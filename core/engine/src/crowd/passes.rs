//! The three things that a crowd's rows are solved for: to stop gaps closing, to bounce, and to part what
//! overlaps. Each takes up only the islands that need it, so those at rest cost little.

use forcelab_sdk::{Body, Vec3};

use crate::constraint::row::{SolverBody, Spatial};
use crate::constraint::wide::{Effort, WideSolver};
use crate::constraint::{self, Accuracy, Problem};
use crate::contact::overlap::SLOP;
use crate::contact::patch::{Contacts, Patch, Point};
use crate::contact::resting::trial_velocity;
use crate::geometry::TOUCHING;
use crate::island::{IslandBuilder, Islands, Sorted};
use crate::joint::rows::JointRow;
use crate::lanes::Arch;
use crate::ledger::contact_at;
use crate::spin::kinetic_energy;
use crate::warnings;
use crate::world::World;

/// The iterations that go to stopping the gaps, and to each of the other passes. What one flight leaves
/// unsolved, the next goes on with.
const ITERATIONS: usize = 14;
const FEW_ITERATIONS: usize = 6;

/// Speeds are judged against the *kick*: the most speed that the forces give any body in the flight.
/// An island is solved if no row is out by more than this fraction of that.
const TOLERANCE: f64 = 1e-6;

/// A stack gets more iterations if a row is out by more than this fraction.
const STACK_TOLERANCE: f64 = 1e-4;

/// A contact sticks, and a body is still, below this fraction of the kick.
const CREEP: f64 = 0.01;

/// Where Gauss–Seidel leaves a row out by this fraction of the speeds that it was given, it has failed.
const FAILED: f64 = 0.25;

/// An island of up to this many bodies is then solved directly. A structure of boxes may have up to the
/// second number, because once it has its exact forces it costs nothing.
const MOST_DIRECT: [usize; 2] = [64, 2048];

/// A stack of n boxes needs some 10·n iterations. One that is lower than the first height needs no more than
/// a heap, one that is taller than the second may need a direct solve, and none gets more than the third.
const LOW: f64 = 3.0;
const TALL: f64 = 12.0;
const TALLEST: f64 = 40.0;

/// An island whose masses differ by more than this ratio is solved directly, if it is small enough.
const UNEVEN: f64 = 200.0;

/// A direct solve takes about this many factorisations if nothing slips, and may take this many at most.
const EASY: usize = 8;
const MOST_FACTORISATIONS: usize = 60;

/// What is known of one island, which the crowd's rows link.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// The most speed that the forces give any of its bodies in the flight.
    pub kick: f64,
    /// The fastest that any of its bodies starts, and that any of its points closes.
    speed: f64,
    closing: f64,
    /// Whether any impulse differs from the trial's, which had none but those of the held joints.
    pub is_pushed: bool,
    /// Whether anything in it has been hit, or has landed.
    pub is_hit: bool,
    /// Whether it pushes or pulls on a fixed body.
    pub is_anchored: bool,
    has_boxes: bool,
    /// The largest mass of its bodies, and the largest inverse mass.
    heaviest: f64,
    lightness: f64,
}

impl Summary {
    /// Gauss–Seidel needs about as many iterations as the ratio of the masses, and its errors would fling
    /// the light bodies.
    fn is_uneven(&self) -> bool {
        self.heaviest * self.lightness > UNEVEN
    }

    fn tolerance(&self) -> f64 {
        TOLERANCE * self.kick + 1e-14 * self.speed
    }
}

#[derive(Default)]
pub struct Passes {
    pub contacts: Contacts,
    pub joints: Vec<JointRow>,
    /// One for each moving body, and then the fixed one.
    pub solver_bodies: Vec<SolverBody>,
    pub islands: Islands,
    /// The bodies, patches and joints of each island.
    pub members: Sorted,
    pub patches: Sorted,
    pub joined: Sorted,
    pub summaries: Vec<Summary>,
    /// The length of the flight, and the energy that friction and impacts take in it.
    pub duration: f64,
    pub losses: [f64; 2],
    wide: WideSolver,
    /// The patches that the wide solver holds.
    arranged: Vec<usize>,
}

impl Passes {
    #[inline]
    pub fn velocities(&self, pair: [usize; 2]) -> [Spatial; 2] {
        let fixed = self.solver_bodies.len() - 1;
        [self.solver_bodies[pair[0].min(fixed)].velocity, self.solver_bodies[pair[1].min(fixed)].velocity]
    }

    /// Solves for the velocities with which no gap closes by more than it has.
    pub fn stop_closing(&mut self, world: &mut World, bodies: &[Body], members: &[usize], h: f64) {
        self.find_islands(world, bodies, members);
        self.warm_start(world, bodies, h);
        let mut unsolved = Vec::new();
        for island in 0..self.islands.count() {
            unsolved.extend((!self.is_within(island, self.summaries[island].tolerance())).then_some(island));
        }
        unsolved.retain(|&island| !self.is_iterated(island) || !self.solve_new_loads(island, world));
        self.solve(&unsolved, ITERATIONS);
        unsolved.retain(|&island| self.is_iterated(island));
        self.go_on(&unsolved, world, h);

        let mut loosened = Vec::new();
        for index in 0..self.contacts.patches.len() {
            let pair = self.contacts.patches[index].pair;
            let (island, velocities) = (self.islands.of(pair[0]), self.velocities(pair));
            let has_two_laws = self.contacts.patches[index].material.static_friction
                > self.contacts.patches[index].material.friction;
            if has_two_laws
                && self.contacts.break_loose(index, velocities, CREEP * self.summaries[island].kick)
            {
                loosened.push(island);
            }
        }
        loosened.sort_unstable();
        loosened.dedup();
        self.solve(&loosened, ITERATIONS);
        self.take_stock(world, bodies, h);
    }

    fn fits_directly(&self, island: usize) -> bool {
        self.members.of(island).len() <= MOST_DIRECT[usize::from(self.summaries[island].has_boxes)]
    }

    /// Solves an island directly if it is still but has new loads, as a structure has when a run begins. Its
    /// supports then share them evenly. Returns whether that has solved it.
    fn solve_new_loads(&mut self, island: usize, world: &mut World) -> bool {
        let summary = self.summaries[island];
        let has_new_loads =
            summary.speed <= CREEP * summary.kick && !self.is_within(island, FAILED * summary.kick);
        has_new_loads
            && self.fits_directly(island)
            && self.try_directly(island, world)
            && self.is_within(island, summary.tolerance())
    }

    /// A few iterations are enough for a heap, but a stack stands or falls by its exact forces. So this goes
    /// on with those of some `islands` that are stacks, and solves directly where iterating has failed.
    fn go_on(&mut self, islands: &[usize], world: &mut World, h: f64) {
        let heights: Vec<_> = islands.iter().map(|&island| self.height(island, h)).collect();
        let (mut stacks, mut tallest) = (Vec::new(), 0.0_f64);
        for (&island, &height) in islands.iter().zip(&heights) {
            if height > LOW && !self.is_within(island, STACK_TOLERANCE * self.summaries[island].kick) {
                tallest = tallest.max(height);
                stacks.push(island);
            }
        }
        self.solve(&stacks, (10.0 * tallest.min(TALLEST)) as usize);
        for (&island, height) in islands.iter().zip(heights) {
            let (summary, members) = (self.summaries[island], self.members.of(island));
            // Iterating misses the slow sway of a whole stack, in which no one row is far out.
            let fastest = || {
                members
                    .iter()
                    .map(|&body| self.solver_bodies[body].velocity.linear.amax())
                    .fold(0.0, f64::max)
            };
            let sways =
                || summary.speed <= CREEP * summary.kick && fastest() > STACK_TOLERANCE * summary.kick;
            let is_doubtful = match height {
                TALL.. => sways() || !self.is_within(island, STACK_TOLERANCE * summary.kick),
                LOW.. if sways() => true,
                _ => {
                    members.len() <= MOST_DIRECT[0]
                        && !self.is_within(island, FAILED * (summary.kick + summary.closing))
                }
            };
            if is_doubtful && self.fits_directly(island) {
                self.try_directly(island, world);
            }
        }
    }

    /// Solves an island directly, unless it must wait for that. An easy problem may come again at once, and
    /// a hard one waits in proportion to its cost.
    fn try_directly(&mut self, island: usize, world: &mut World) -> bool {
        let size = self.members.of(island).len();
        let may = self.members.of(island).iter().all(|&body| world.statuses[body].direct_in == 0);
        if may {
            let wait = (self.solve_directly(island) * size.div_ceil(256)).saturating_sub(EASY) as u16;
            self.members.of(island).iter().for_each(|&body| world.statuses[body].direct_in = wait);
        }
        may
    }

    fn patches_of(&self, island: usize) -> impl Iterator<Item = &Patch> {
        self.patches.of(island).iter().map(|&patch| &self.contacts.patches[patch])
    }

    /// Whether a patch has been hit, or has landed.
    #[inline]
    fn is_struck(&self, patch: &Patch, h: f64) -> bool {
        let is_struck = |point: &Point| {
            point.impulse > 0.0 && (point.closing.abs() * h).max(point.gap) > TOUCHING * patch.size
        };
        self.contacts.points_of(patch).iter().any(is_struck)
    }

    /// The most load on any body of an island, as a multiple of that body's weight. It is zero for an
    /// island that is no stack: one that has no box, or is being hit.
    fn height(&self, island: usize, h: f64) -> f64 {
        if !self.summaries[island].has_boxes || self.patches_of(island).any(|patch| self.is_struck(patch, h))
        {
            return 0.0;
        }
        let load = |patch: &Patch| {
            let [a, b] =
                patch.pair.map(|body| self.solver_bodies.get(body).map_or(0.0, |body| body.inverse_mass));
            self.contacts.points_of(patch).iter().map(|point| point.impulse).sum::<f64>() * a.max(b)
        };
        self.patches_of(island).map(load).fold(0.0, f64::max) / self.summaries[island].kick
    }

    /// Starts from the velocities of the trial flight.
    fn find_islands(&mut self, world: &World, bodies: &[Body], members: &[usize]) {
        let moving = world.paths.moving();
        let mut builder = IslandBuilder::new(moving);
        self.contacts.patches.iter().for_each(|patch| builder.link(patch.pair));
        world.linkages.link_all(&mut builder);
        self.islands = builder.finish();
        self.members = self.islands.bodies();
        self.patches = self.islands.sort(self.contacts.patches.iter().map(|patch| patch.pair[0]));
        self.joined = self.islands.sort(self.joints.iter().map(JointRow::moving_end));
        self.arranged.clear();

        self.solver_bodies.resize(moving + 1, SolverBody::default());
        self.solver_bodies[moving] = SolverBody::default();
        self.summaries.clear();
        self.summaries.resize(self.islands.count(), Summary::default());
        for &body in members {
            let (path, summary) = (world.paths.of(body), &mut self.summaries[self.islands.of(body)]);
            self.solver_bodies[body] = SolverBody {
                velocity: trial_velocity(world, body),
                ..SolverBody::new(&bodies[body], path.start)
            };
            summary.kick =
                summary.kick.max(world.statuses[body].applied.amax() / bodies[body].mass * path.course.until);
            summary.speed = summary
                .speed
                .max(path.start.velocity.amax().max(path.start.spin.amax() * path.course.radius));
            summary.heaviest = summary.heaviest.max(bodies[body].mass);
            summary.lightness = summary.lightness.max(self.solver_bodies[body].inverse_mass);
            summary.has_boxes |= path.start.is_box();
        }
    }

    /// Gives each row its bias, and the impulse that its last force would give.
    fn warm_start(&mut self, world: &World, bodies: &[Body], h: f64) {
        let fixed = world.paths.moving();
        for index in 0..self.contacts.patches.len() {
            let patch = &mut self.contacts.patches[index];
            let summary = &mut self.summaries[self.islands.of(patch.pair[0])];
            for point in &mut self.contacts.points[patch.points()] {
                point.bias = -(point.gap - SLOP * patch.size).max(0.0) / h - patch.rim_speed;
                summary.closing = summary.closing.max(point.closing);
            }
            patch.slot = world.cache.slot(bodies, patch);
            let (cached, patch) = (world.cache.at(patch.slot), &self.contacts.patches[index]);
            let places = [patch.pair[0], patch.pair[1].min(fixed)];
            if patch.material.static_friction > patch.material.friction {
                let is_still = self.contacts.slip_speed(patch, patch.pair.map(|body| world.velocity(body)))
                    <= CREEP * summary.kick;
                if is_still || cached.is_some_and(|cached| cached.sticks) {
                    self.contacts.patches[index].friction =
                        self.contacts.patches[index].material.static_friction;
                }
            }
            if let Some(cached) = cached {
                if self.contacts.patches[index].points().len() > 2
                    && cached.is_near_limit(self.contacts.patches[index].friction)
                {
                    self.contacts.measure_evenness(index);
                }
                cached.warm_start(&mut self.contacts, index, h);
                self.contacts.apply(&self.contacts.patches[index], &mut self.solver_bodies, places);
            }
        }
        for joint in self.joints.iter().filter(|joint| joint.link(&world.linkages).held_at.is_none()) {
            (0..2).for_each(|end| {
                self.solver_bodies[joint.pair[end].min(fixed)].apply(joint.jacobian[end] * joint.impulse)
            });
        }
    }

    /// Whether no row of an island is out by more than the speed `enough`.
    fn is_within(&self, island: usize, enough: f64) -> bool {
        let out = |error: f64, is_free: bool| if is_free { error.abs() } else { -error };
        let mut worst = 0.0_f64;
        for joint in self.joined.of(island).iter().map(|&joint| &self.joints[joint]) {
            let error = joint.rate(|body| self.velocities([body; 2])[0]) - joint.bias;
            worst = worst.max(if joint.is_rope && joint.impulse < 0.0 {
                f64::INFINITY
            } else {
                out(error, !joint.is_rope || joint.impulse > 0.0)
            });
        }
        for patch in self.patches.of(island).iter().map(|&patch| &self.contacts.patches[patch]) {
            if worst > enough {
                break;
            }
            let (velocities, points) = (self.velocities(patch.pair), self.contacts.points_of(patch));
            let relative = patch.relative_velocity(velocities);
            worst = points
                .iter()
                .map(|point| out(patch.rate(&relative, point) - point.bias, point.impulse > 0.0))
                .fold(worst, f64::max);
            let limit = patch.friction * points.iter().map(|point| point.impulse).sum::<f64>();
            if limit > 0.0 {
                // A patch that slips has friction at its limit, and straight against the slip.
                let slip = self.contacts.slip_speed(patch, velocities);
                let opposed = -patch.across(relative.linear).dot(&patch.friction_impulse) / limit;
                worst = worst.max((slip * slip - opposed.max(0.0).powi(2)).max(0.0).sqrt());
            }
        }
        worst <= enough
    }

    /// Whether an island goes to the wide solver, which knows no joints.
    fn is_iterated(&self, island: usize) -> bool {
        self.joined.of(island).is_empty()
            && !(self.summaries[island].is_uneven() && self.members.of(island).len() <= MOST_DIRECT[0])
    }

    /// Solves some islands, each by the method that suits it.
    fn solve(&mut self, islands: &[usize], most_iterations: usize) {
        let (mut chosen, mut has_boxes, mut tolerance) = (Vec::new(), false, f64::INFINITY);
        for &island in islands {
            if self.is_iterated(island) {
                chosen.extend(self.patches.of(island));
                has_boxes |= self.summaries[island].has_boxes;
                tolerance = tolerance.min(0.1 * TOLERANCE * self.summaries[island].kick);
            } else {
                self.solve_directly(island);
            }
        }
        if chosen.is_empty() {
            return;
        } else if chosen != self.arranged {
            self.wide.arrange(&self.solver_bodies, &self.contacts, &chosen, has_boxes);
            self.arranged = chosen;
        }
        let effort = Effort { most_iterations, tolerance, is_accelerated: true };
        self.wide.solve(&mut self.solver_bodies, &mut self.contacts, effort, Arch::new());
    }

    /// Returns how many factorisations that took.
    fn solve_directly(&mut self, island: usize) -> usize {
        let (members, patches, joints) =
            (self.members.of(island), self.patches.of(island), self.joined.of(island));
        let mut problem = Problem::new(members.iter().map(|&body| self.solver_bodies[body]));
        self.contacts.pose(patches, members, &mut problem);
        joints.iter().for_each(|&joint| self.joints[joint].pose(members, &mut problem));
        let before = problem.residual();
        let speed = self.summaries[island].kick.max(before);
        let most_factorisations = if self.is_iterated(island) { MOST_FACTORISATIONS } else { usize::MAX };
        let after = constraint::solve(
            &mut problem,
            Accuracy { most_factorisations, ..Accuracy::new(speed, 0.01 * TOLERANCE * speed) },
        );
        if after > before && self.is_iterated(island) {
            return problem.factorisations;
        }
        members.iter().zip(&problem.bodies).for_each(|(&body, solved)| self.solver_bodies[body] = *solved);
        self.contacts.take_impulses(patches, &problem);
        let rows = &problem.rows[problem.rows.len() - joints.len()..];
        joints.iter().zip(rows).for_each(|(&joint, row)| self.joints[joint].impulse = row.impulse);
        problem.factorisations
    }

    /// Remembers the forces, and notes what each island has been through.
    fn take_stock(&mut self, world: &mut World, bodies: &[Body], h: f64) {
        let moving = world.paths.moving();
        world.statuses.iter_mut().filter(|status| status.in_crowd).for_each(|status| status.rests = false);
        for patch in &self.contacts.patches {
            let is_struck = self.is_struck(patch, h);
            let (summary, points) =
                (&mut self.summaries[self.islands.of(patch.pair[0])], self.contacts.points_of(patch));
            let loaded = || points.iter().filter(|point| point.impulse > 0.0);
            if loaded().next().is_some() {
                world.cache.store(bodies, &self.contacts, patch, h, u8::MAX);
                summary.is_pushed = true;
                summary.is_anchored |= patch.pair[1] >= moving;
                summary.is_hit |= is_struck;
            }
            if points.iter().any(|point| point.impulse > 0.0 || point.gap <= TOUCHING * patch.size) {
                patch
                    .pair
                    .into_iter()
                    .filter(|&body| body < moving)
                    .for_each(|body| world.statuses[body].rests = true);
            }
        }
        for joint in &self.joints {
            let (summary, link) =
                (&mut self.summaries[self.islands.of(joint.moving_end())], joint.link(&world.linkages));
            summary.is_anchored |= joint.pair.iter().any(|&body| body >= moving);
            summary.is_pushed |=
                link.held_at.map_or(joint.impulse > 0.0, |_| joint.is_rope && joint.impulse == 0.0);
            if link.held_at.is_none() && joint.impulse > 0.0 {
                let (ends, length) = (world.ends(link), link.distance.joint.length);
                summary.is_hit |=
                    (link.distance.rate(ends).abs() * h).max(link.distance.gap(ends)) > SLOP * length;
            }
        }
    }

    /// Whether a point came fast enough to make an impact, and was stopped.
    #[inline]
    pub fn is_blow(&self, patch: &Patch, point: &Point, h: f64) -> bool {
        point.impulse > 0.0
            && (point.closing - 2.0 * self.summaries[self.islands.of(patch.pair[0])].kick) * h
                > TOUCHING * patch.size
    }

    /// A point that has landed leaves at e times the speed at which it came, as the flight ends. `gaps`
    /// are those of that moment. An island that this would give more energy than it had does not bounce.
    pub fn bounce(&mut self, bodies: &[Body], world: &World, gaps: &[f64], h: f64) {
        let mut bouncing = Vec::new();
        for index in 0..self.contacts.patches.len() {
            let patch = &self.contacts.patches[index];
            let island = self.islands.of(patch.pair[0]);
            for place in patch.points().filter(|_| self.summaries[island].is_hit) {
                let point = &self.contacts.points[place];
                let rebound = if self.is_blow(patch, point, h) {
                    point.closing * patch.material.restitution
                } else {
                    0.0
                };
                self.contacts.points[place].bias =
                    rebound - (gaps[place] - SLOP * patch.size).max(0.0) / h - patch.rim_speed;
                bouncing.extend((rebound > 0.0 && bouncing.last() != Some(&island)).then_some(island));
            }
        }
        bouncing.sort_unstable();
        bouncing.dedup();
        if bouncing.is_empty() {
            return;
        }
        let stopped: Vec<_> = self.solver_bodies.iter().map(|body| body.velocity).collect();
        let impulses: Vec<_> = self.contacts.points.iter().map(|point| point.impulse).collect();
        let frictions: Vec<_> = self.contacts.patches.iter().map(|patch| patch.friction_impulse).collect();
        self.solve(&bouncing, FEW_ITERATIONS);
        for island in bouncing {
            let members = self.members.of(island);
            let gain = |&body: &usize| {
                let (start, end) = (world.paths.of(body).start, self.solver_bodies[body].velocity);
                let work = world.statuses[body].applied.dot(&stopped[body].linear) * h;
                kinetic_energy(&bodies[body], start, end)
                    - kinetic_energy(&bodies[body], start, Spatial::velocity_of(start))
                    - work
            };
            let has_rim =
                self.patches.of(island).iter().any(|&patch| self.contacts.patches[patch].rim_speed != 0.0);
            if !has_rim && members.iter().map(gain).sum::<f64>() > 0.0 {
                members.iter().for_each(|&body| self.solver_bodies[body].velocity = stopped[body]);
                for &index in self.patches.of(island) {
                    self.contacts.patches[index].friction_impulse = frictions[index];
                    self.contacts.patches[index]
                        .points()
                        .for_each(|place| self.contacts.points[place].impulse = impulses[place]);
                }
            }
        }
    }

    /// The shift and turn that take each body out of the others, as [`overlap`](crate::contact::overlap)
    /// finds them, if these `gaps` are left. The list is empty if nothing overlaps.
    pub fn part(&mut self, gaps: &[f64]) -> Vec<Spatial> {
        let overlaps =
            |patch: &&Patch| gaps[patch.points()].iter().any(|gap| *gap < -2.0 * TOUCHING * patch.size);
        let mut overlapping: Vec<_> = self
            .contacts
            .patches
            .iter()
            .filter(overlaps)
            .map(|patch| self.islands.of(patch.pair[0]))
            .collect();
        overlapping.dedup();
        overlapping.sort_unstable();
        overlapping.dedup();
        if overlapping.is_empty() {
            return Vec::new();
        }
        let velocities: Vec<_> =
            self.solver_bodies.iter_mut().map(|body| std::mem::take(&mut body.velocity)).collect();
        let impulses: Vec<_> =
            self.contacts.points.iter_mut().map(|point| std::mem::take(&mut point.impulse)).collect();
        let (mut frictions, joints) = (Vec::with_capacity(self.contacts.patches.len()), self.joints.clone());
        for patch in &mut self.contacts.patches {
            frictions.push((
                std::mem::take(&mut patch.friction),
                std::mem::replace(&mut patch.friction_impulse, Vec3::zeros()),
            ));
            patch
                .points()
                .for_each(|place| self.contacts.points[place].bias = -gaps[place] - TOUCHING * patch.size);
        }
        self.joints.iter_mut().for_each(|joint| (joint.bias, joint.impulse) = (0.0, 0.0));
        self.solve(&overlapping, FEW_ITERATIONS);

        self.joints = joints;
        self.contacts.points.iter_mut().zip(impulses).for_each(|(point, impulse)| point.impulse = impulse);
        for (patch, friction) in self.contacts.patches.iter_mut().zip(frictions) {
            (patch.friction, patch.friction_impulse) = friction;
        }
        self.solver_bodies
            .iter_mut()
            .zip(velocities)
            .map(|(body, velocity)| std::mem::replace(&mut body.velocity, velocity))
            .collect()
    }

    /// Enters the impulses in the ledger.
    pub fn book(&self, world: &mut World) {
        let (h, ledger) = (self.duration, &mut world.ledger);
        for patch in &self.contacts.patches {
            let points = self.contacts.points_of(patch);
            let total: f64 = points.iter().map(|point| point.impulse).sum();
            let mut impacts = u64::from(points.iter().any(|point| self.is_blow(patch, point, h)));
            if impacts > 0 {
                ledger.warn(warnings::CROWD);
                let status = &mut world.statuses[patch.pair[0]];
                status.busy_for = if status.busy_for > 0 { super::BUSY_FLIGHTS } else { 0 };
            }
            for point in points.iter().filter(|point| point.impulse > 0.0 || point.gap <= 0.0) {
                let contact = contact_at(patch, point, if total > 0.0 { point.impulse / total } else { 0.0 });
                ledger
                    .contacts
                    .push(forcelab_sdk::Contact { impacts: std::mem::take(&mut impacts), ..contact });
            }
        }
        for joint in &self.joints {
            ledger.enter_joint(joint.link(&world.linkages).index, &joint.jacobian, joint.impulse);
            if self.summaries[self.islands.of(joint.moving_end())].is_hit {
                ledger.warn(warnings::CROWD);
            }
        }
        ledger.lost_to_friction += self.losses[0];
        ledger.lost_to_impacts += self.losses[1];
    }
}
