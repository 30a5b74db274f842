//! Where the bodies of a crowd go once their velocities are known, and the energy that they have lost.

use forcelab_sdk::{Body, Vec3};

use super::angular_momentum;
use super::rows::CrowdRows;
use crate::constraint::row::{Spatial, kinetic_energy};
use crate::contact::patch::{AT_LIMIT, Patch};
use crate::geometry::Solid;
use crate::spin::Inertia;
use crate::world::World;

/// A body that is not a ball is tumbled through at most this many radians at a time.
const WIDEST_TURN: f64 = 0.5;

/// How far each moving body shifts and turns in a flight of length `h`.
///
/// An island that is hit moves at its new velocities, which is what its rows assume. An island that only
/// rests or slides moves as under constant forces. A body that nothing pushes keeps the shift of its trial.
pub fn moves(rows: &CrowdRows, world: &World, h: f64) -> Vec<Spatial> {
    let of_body = |body: usize| {
        let (path, summary) = (world.paths.of(body), &rows.summaries[rows.islands.of(body)]);
        let new = rows.solver_bodies[body].velocity;
        if !summary.is_pushed || (summary.is_hit && new == Spatial::velocity_of(path.end)) {
            Spatial { linear: path.end.position - path.start.position, angular: path.start.spin * h }
        } else if summary.is_hit {
            new * h
        } else {
            (Spatial::velocity_of(path.start) + new) * (h / 2.0)
        }
    };
    (0..world.paths.moving()).map(of_body).chain([Spatial::default()]).collect()
}

/// A crowd's patch has the drive of the flight's end. This is the mean over the flight.
#[inline]
fn mean_drive(world: &World, patch: &Patch, h: f64) -> Spatial {
    Spatial { linear: patch.drive.linear - world.driven_change(patch.pair[1], 0.0, h) / 2.0, ..patch.drive }
}

/// What the bodies' `moves` leave of each point's gap.
pub fn gaps_after(rows: &CrowdRows, world: &World, moves: &[Spatial], h: f64) -> Vec<f64> {
    let mut gaps = vec![0.0; rows.contacts.points.len()];
    for patch in &rows.contacts.patches {
        let relative = patch.relative_velocity(patch.pair.map(|body| moves[body.min(moves.len() - 1)]))
            + mean_drive(world, patch, h) * h;
        for (gap, point) in gaps[patch.points()].iter_mut().zip(rows.contacts.points_of(patch)) {
            *gap = point.gap + patch.rate(&relative, point);
        }
    }
    gaps
}

/// Sends each body of the crowds to its end, after its move and any shift out of an overlap.
pub fn reroute(
    rows: &mut CrowdRows,
    world: &mut World,
    bodies: &[Body],
    moves: &[Spatial],
    shifts: &[Spatial],
    h: f64,
) {
    (rows.losses, rows.work) = ([0.0; 2], 0.0);
    rows.duration = h;
    let mut ends = Vec::new();
    for island in 0..rows.islands.count() {
        let (members, summary) = (rows.members.of(island), rows.summaries[island]);
        if !world.statuses[members[0]].in_crowd {
            continue;
        }
        ends.clear();
        for &body in members {
            let mut end = moved(
                &bodies[body],
                world.paths.of(body).start,
                moves[body],
                rows.solver_bodies[body].velocity,
                h,
            );
            if let Some(shift) = shifts.get(body) {
                end = end.displaced(shift.linear, shift.angular);
            }
            ends.push(end);
        }
        if summary.is_pushed {
            let [work, more] =
                if summary.is_driven { work_of_drives(rows, world, island, h) } else { [0.0; 2] };
            rows.work += work;
            return_to_joints(rows, world, bodies, island, &mut ends, h);
            if !summary.is_anchored {
                // The trial has not turned the boxes, which changes no angular momentum.
                angular_momentum::keep(bodies, members, |body| *world.paths.of(body).end, &mut ends);
            }
            let friction = friction_loss(rows, world, island);
            let mut total = if summary.is_hit || !shifts.is_empty() {
                energy_loss(world, bodies, members, &ends) + work + more
            } else {
                friction
            };
            if total < 0.0 && summary.is_anchored && !summary.is_driven {
                total += slow_down(bodies, members, &mut ends, -total);
            }
            let friction = friction.min(total).max(0.0);
            rows.losses = [rows.losses[0] + friction, rows.losses[1] + total - friction];
        }
        members.iter().zip(&ends).for_each(|(&body, end)| world.paths.route(body, h, end));
    }
}

/// A body after a move, with a new velocity. Any body that is not a ball tumbles freely on the way.
#[inline]
fn moved(body: &Body, start: &Solid, by: Spatial, new: Spatial, h: f64) -> Solid {
    let mut end =
        Solid { position: start.position + by.linear, velocity: new.linear, spin: new.angular, ..*start };
    if !start.is_oriented() {
        end.turn(by.angular);
    } else if by.angular != Vec3::zeros() {
        let (parts, mean_spin) = ((by.angular.norm() / WIDEST_TURN).ceil().clamp(1.0, 1e3), by.angular / h);
        let mut spin = mean_spin;
        for _ in 0..parts as usize {
            (end.rotation, spin) = Inertia::of(body).tumble(end.rotation, spin, h / parts);
        }
        end.rotation.renormalize_fast();
        end.spin += spin - mean_spin;
    }
    end
}

/// Takes an island's `ends` back to its joints, and notes their tensions.
fn return_to_joints(
    rows: &CrowdRows,
    world: &mut World,
    bodies: &[Body],
    island: usize,
    ends: &mut [Solid],
    h: f64,
) {
    let (members, joints) = (rows.members.of(island), rows.joined.of(island));
    let (linkages, place) =
        (world.linkages.among(members), |body: usize| members.partition_point(|&other| other < body));
    for &linkage in &linkages {
        world.linkages.all[linkage]
            .links
            .iter_mut()
            .filter(|link| link.sliding == 0.0)
            .for_each(|link| link.tensions = [0.0; 2]);
    }
    for joint in joints.iter().map(|&joint| &rows.joints[joint]) {
        let link = &mut world.linkages.all[joint.place.0].links[joint.place.1];
        link.tensions = [joint.impulse / h; 2];
        link.held_at = link.held_at.filter(|_| !joint.is_one_sided || joint.impulse > 0.0);
    }
    for linkage in linkages {
        let linkage = &mut world.linkages.all[linkage];
        linkage.note_overload();
        linkage.load(world.time + h, |body| ends[place(body)]);
        linkage.project_positions(bodies);
        linkage.fit(bodies);
        linkage.project_velocities(bodies);
        linkage.bodies.iter().zip(&linkage.solids).for_each(|(&body, solid)| ends[place(body)] = *solid);
    }
}

/// The work that an island's drives do through its contacts, and what they do through its joints beyond that
/// of the trial.
fn work_of_drives(rows: &CrowdRows, world: &World, island: usize, h: f64) -> [f64; 2] {
    let of_patch = |patch: &Patch| rows.contacts.work(patch, mean_drive(world, patch, h));
    let of_joint = |&index: &usize| {
        let (joint, link) = (&rows.joints[index], rows.joints[index].link(&world.linkages));
        (link.held_at.map_or(0.0, |_| link.impulse_over(h)) - joint.impulse) * joint.drive
    };
    [rows.patches_of(island).map(of_patch).sum(), rows.joined.of(island).iter().map(of_joint).sum()]
}

/// The work of friction on an island's patches: each impulse times the mean of its slip before and after.
fn friction_loss(rows: &CrowdRows, world: &World, island: usize) -> f64 {
    let work = |patch: &Patch| {
        let total = rows.contacts.normal_impulse(patch);
        if total == 0.0 || patch.friction_impulse.norm_squared() < (AT_LIMIT * patch.friction * total).powi(2)
        {
            return 0.0;
        }
        let ([a, b], [old_a, old_b]) =
            (rows.velocities(patch.pair), patch.pair.map(|body| world.velocity(body)));
        let [_, rubbing] = rows.contacts.wrenches(patch);
        rubbing.dot(&patch.relative_velocity([a + old_a, b + old_b])) / 2.0 + rubbing.dot(&patch.drive)
    };
    -rows.patches_of(island).map(work).sum::<f64>()
}

/// A solve that is cut short can leave an island with an `excess` of energy. This takes as much of that as it
/// can from the motion of its `members`, and returns how much.
fn slow_down(bodies: &[Body], members: &[usize], ends: &mut [Solid], excess: f64) -> f64 {
    let of = |(&body, end): (&usize, &Solid)| kinetic_energy(&bodies[body], end, Spatial::velocity_of(end));
    let kinetic: f64 = members.iter().zip(&*ends).map(of).sum();
    let factor = if kinetic > excess { (1.0 - excess / kinetic).sqrt() } else { 0.0 };
    ends.iter_mut().for_each(|end| (end.velocity, end.spin) = (end.velocity * factor, end.spin * factor));
    excess.min(kinetic)
}

/// How much less energy the `members` have at their `ends` than at those of their trial.
fn energy_loss(world: &World, bodies: &[Body], members: &[usize], ends: &[Solid]) -> f64 {
    let loss = |(&body, end): (&usize, &Solid)| {
        let trial = world.paths.of(body).end;
        let kinetic = |solid: &Solid| kinetic_energy(&bodies[body], solid, Spatial::velocity_of(solid));
        kinetic(trial) - kinetic(end) + world.statuses[body].applied.dot(&(end.position - trial.position))
    };
    members.iter().zip(ends).map(loss).sum()
}
