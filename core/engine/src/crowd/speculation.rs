//! The points and ropes of a crowd that could close during a flight.

use forcelab_sdk::{Body, Shape, Vec3};

use crate::constraint::row::SolverBody;
use crate::contact::patch::Contacts;
use crate::contact::resting::trial_velocity;
use crate::geometry::{Bounds, Solid, TOUCHING, Touch, against_sphere, pair_size, patch};
use crate::joint::rows::JointRow;
use crate::time_of_impact::time_of_impact;
use crate::world::World;

/// A body may be turned aside by this fraction of the way that it was to go.
const SWERVE: f64 = 0.25;

/// A pair that moves by more than this fraction of its size may pass without meeting.
const PASSING: f64 = 0.1;

/// Where a body may get to.
#[derive(Clone, Copy, Default)]
struct Reach {
    /// Its shift if it flies freely, and if it is knocked as the last solution says.
    shifts: [Vec3; 2],
    /// How much further its surface may go in any direction, by turning or swerving.
    slack: f64,
    /// The furthest that its surface may go in all.
    furthest: f64,
}

impl Reach {
    /// The reach of a body with these `shifts`, whose surface goes as far as `turning` by turning.
    fn new(shifts: [Vec3; 2], turning: f64) -> Reach {
        let way = shifts[0].norm_squared().max(shifts[1].norm_squared()).sqrt();
        let slack = SWERVE * way + turning;
        Reach { shifts, slack, furthest: way + slack }
    }

    /// The reach of a moving body that turns by the rotation vector `turn`.
    fn of(solid: &Solid, shifts: [Vec3; 2], turn: Vec3) -> Reach {
        Reach::new(shifts, if solid.is_oriented() { turn.norm() * solid.shape.outer_radius() } else { 0.0 })
    }

    /// How far it may go in a direction. It may also be stopped.
    #[inline]
    fn along(&self, direction: Vec3) -> f64 {
        self.shifts[0].dot(&direction).max(self.shifts[1].dot(&direction)).max(0.0) + self.slack
    }
}

#[derive(Default)]
pub struct Speculation {
    /// For each moving body that is in a crowd.
    reaches: Vec<Reach>,
    /// For each moving body, the centre and radius of a ball that holds all of its reach. A body outside the
    /// crowds has the radius NaN, so it is near to nothing.
    balls: Vec<(Vec3, f64)>,
    /// The pairs with a fixed body that have a row, in rising order.
    with_fixed: Vec<[usize; 2]>,
}

impl Speculation {
    /// Starts from the trial flight, of length `h`.
    pub fn begin(&mut self, world: &World, members: &[usize], h: f64) {
        self.reaches.resize(world.paths.moving(), Reach::default());
        for &body in members {
            let end = world.paths.of(body).end;
            self.reaches[body] = Reach::of(end, [end.velocity * h, Vec3::zeros()], end.spin * h);
        }
    }

    pub fn has_row_with_fixed(&self, pair: [usize; 2]) -> bool {
        self.with_fixed.binary_search(&pair).is_ok()
    }

    /// Replaces the `contacts` by those that could close.
    pub fn find(
        &mut self,
        world: &mut World,
        bodies: &[Body],
        members: &[usize],
        h: f64,
        contacts: &mut Contacts,
    ) {
        world.broad_phase.cover(bodies, |body| {
            let path = world.paths.of(body);
            match self.reaches[body].shifts[1] {
                knock if world.statuses[body].in_crowd && knock != Vec3::zeros() => {
                    path.reach().join(Bounds::at(path.start.position + knock).padded(path.course.radius))
                }
                _ => path.reach(),
            }
        });
        contacts.clear();
        self.balls.clear();
        self.balls.resize(world.paths.moving(), (Vec3::zeros(), f64::NAN));
        for &body in members {
            let path = world.paths.of(body);
            self.balls[body] =
                (path.start.position, path.course.radius * (1.0 + TOUCHING) + self.reaches[body].furthest);
        }
        // Most neighbours are too far apart, in no pattern that a processor could guess. So each is written
        // down, and only those that are near enough are counted.
        let (mut near, mut count) = (vec![[0; 2]; world.broad_phase.pair_count() + 1], 0);
        for pair @ [a, b] in world.broad_phase.pairs() {
            let (first, second) = (&self.balls[a], self.balls.get(b).unwrap_or(&self.balls[a]));
            near[count] = pair;
            count += usize::from((first.0 - second.0).norm_squared() <= (first.1 + second.1).powi(2));
        }
        for &pair in &near[..count] {
            self.add_points(world, bodies, pair, h, contacts);
        }
        // Slabs that are knocked about do not stay flush.
        let stays_put = |body: usize| {
            self.reaches
                .get(body)
                .is_none_or(|reach| reach.furthest < PASSING * world.paths.of(body).course.radius)
        };
        let in_seams = world.smooth_seams(contacts, stays_put);
        let pairs = contacts.patches.iter().map(|patch| patch.pair).chain(in_seams);
        self.with_fixed.clear();
        self.with_fixed.extend(pairs.filter(|[_, b]| *b >= world.paths.moving()));
        self.with_fixed.sort_unstable();
    }

    /// Replaces the `joints` by the links that are held or could come taut, and notes those that are `sliding`.
    pub fn find_joints(
        &self,
        world: &World,
        members: &[usize],
        h: f64,
        joints: &mut Vec<JointRow>,
        sliding: &mut Vec<JointRow>,
    ) {
        joints.clear();
        sliding.clear();
        let linkages = world.linkages.among(members);
        for (place, link) in world.linkages.links(&linkages).filter(|(_, link)| !link.is_off) {
            let mut row = JointRow { impulse: link.impulse_over(h), ..world.row(place) };
            let furthest: f64 = link
                .between
                .iter()
                .filter_map(|&body| self.reaches.get(body))
                .map(|reach| reach.furthest)
                .sum();
            if link.held_at.is_some() {
                // The trial has kept this joint's length already.
                joints.push(JointRow { bias: row.rate(|body| trial_velocity(world, body)), ..row });
            } else if !link.is_slack() {
                sliding.extend((link.sliding != 0.0).then_some(row));
            } else if row.gap <= furthest + 2.0 * row.opening.abs() * h + TOUCHING * link.size {
                row.bias -= row.gap.max(0.0) / h + row.curvature * h / 2.0 + world.drive_change(&row, 0.0, h);
                joints.push(row);
            }
        }
    }

    #[inline]
    fn add_points(&self, world: &World, bodies: &[Body], pair: [usize; 2], h: f64, contacts: &mut Contacts) {
        let paths = world.paths.of_pair(pair);
        let (a, b) = (paths[0].start, paths[1].start);
        let of_fixed;
        let (first, second) = match self.reaches.get(pair[1]) {
            Some(second) => (&self.reaches[pair[0]], second),
            None => {
                let shift = if world.paths.is_driven(pair[1]) {
                    paths[1].end.position - b.position
                } else {
                    b.velocity * h
                };
                of_fixed = Reach::new(
                    [shift; 2],
                    b.swing().norm() * h * ((a.position - b.position).norm() + paths[0].course.radius),
                );
                (&self.reaches[pair[0]], &of_fixed)
            }
        };
        let margin = first.furthest + second.furthest + TOUCHING * paths[0].course.radius;
        let (size, shift, mut passes) = (pair_size(a, b), first.shifts[0] - second.shifts[0], None);
        let may_close = |touch: &Touch| {
            touch.gap <= first.along(touch.normal) + second.along(-touch.normal) + TOUCHING * size
        };
        // A point stands for an endless plane, which would also stop a body that flies past. So for such
        // a pair the plane is moved out of its way.
        let mut make_way = |touch: &mut Touch| {
            let blocked = shift.dot(&touch.normal) + TOUCHING * size;
            if shift.norm_squared() > (PASSING * size).powi(2)
                && (TOUCHING * size..=blocked).contains(&touch.gap)
                && *passes.get_or_insert_with(|| time_of_impact(&paths, 0.0, h, &|_, _| false).is_none())
            {
                touch.gap = blocked;
            }
        };
        if let (Shape::Sphere { .. }, Shape::Sphere { radius }) = (a.shape, b.shape) {
            // This is the commonest pair, and it needs no list of points.
            let mut touch = against_sphere(a, b.position, radius);
            if may_close(&touch) {
                make_way(&mut touch);
                contacts.add_patch(bodies, pair, [a, b], [&touch].into_iter());
            }
        } else {
            let mut manifold = patch(a, b, margin);
            manifold.retain(|touch| may_close(touch));
            manifold.iter_mut().for_each(make_way);
            contacts.add(bodies, pair, [a, b], &manifold);
        }
    }

    /// If a solution sends any body much further than was allowed for, allows for that, and says so.
    pub fn allow_for(&mut self, world: &World, members: &[usize], solved: &[SolverBody], h: f64) -> bool {
        let surprises = |&body: &usize| {
            let allowed = self.reaches[body].furthest + world.paths.of(body).start.shape.inner_radius() / 2.0;
            (solved[body].velocity.linear * h).norm_squared() > allowed * allowed
        };
        if !members.iter().any(surprises) {
            return false;
        }
        for &body in members {
            let (reach, knock) = (&mut self.reaches[body], solved[body].velocity * h);
            *reach = Reach::of(world.paths.of(body).start, [reach.shifts[0], knock.linear], knock.angular);
        }
        true
    }
}
