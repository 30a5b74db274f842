//! How one body moves, and each force on it with what exerts that force.

use forcelab_sdk::Vec3;
use forcelab_sim::BodyView;
use forcelab_sim::labels::GRAVITY;
use forcelab_wording::{sentence, text};

use super::phrases::{brief, direction, is_at_rest, place_of};
use crate::playback::Run;
use crate::scene::{View, bodies, forces};

/// A force this small beside the largest on the body is not told.
const NEGLIGIBLE: f64 = 1e-6;
/// An acceleration that is within this many radians of square to the velocity does not change the speed, and one
/// that is as near to parallel does not bend the path.
const SQUARE: f64 = 0.01;
/// At most this many forces are told, the largest first.
const MOST_FORCES: usize = 12;

/// The sentences about the selected body. With none selected, they are about the first body that moves.
pub fn of_chosen_body(run: &Run, view: &View) -> Vec<String> {
    let chosen = view.selection(run.seen()).or_else(|| bodies::listed(run.seen(), None).next());
    chosen.map_or(vec![text!(said_no_body)], |own| of_body(run, view, own))
}

/// Where a body is, how it moves, and what acts on it.
pub fn of_body(run: &Run, view: &View, own: &BodyView) -> Vec<String> {
    let (lab, thing) = (&run.description, run.description.body_caption(&own.name));
    let mut lines = vec![match place_of(run, view, own) {
        Some(place) => text!(cursor_on, thing, place),
        None => thing,
    }];
    lines.extend(of_velocity(run, view, own));
    lines.extend(of_spin(run, own));
    if !own.body.fixed && !lab.solvers.is_empty() {
        lines.extend(of_acceleration(run, view, own));
        lines.extend(of_forces(run, own));
    }
    lines.iter().map(|line| sentence(line)).collect()
}

/// Whether a vector may be told whole: its size is shown, or each component that it has. `parts` are their names.
fn is_shown(run: &Run, own: &BodyView, parts: [&str; 4], vector: Vec3) -> bool {
    let shows = |part: &str| run.description.reveals_any(&own.name, &[part]);
    let has_each = (0..3).all(|axis| vector[axis] == 0.0 || shows(parts[axis + 1]));
    shows(parts[0]) || (has_each && parts.into_iter().any(shows))
}

/// Each component of a vector that a mystery leaves shown.
fn of_components(run: &Run, own: &BodyView, parts: [&str; 4], vector: Vec3, unit: &str) -> Vec<String> {
    let names = parts[1..].iter().map(|part| format!("{}.{part}", own.name));
    let shown = names.zip(&vector).filter(|(name, _)| run.description.reveals(name));
    let line = |(name, value): (String, &f64)| {
        text!(said_body, body = run.description.caption(&name), facts = format!("{} {unit}", brief(*value)))
    };
    shown.map(line).collect()
}

pub fn of_velocity(run: &Run, view: &View, own: &BodyView) -> Vec<String> {
    match own.body.velocity {
        velocity if !is_shown(run, own, bodies::VELOCITY, velocity) => {
            of_components(run, own, bodies::VELOCITY, velocity, "m/s")
        }
        velocity if is_at_rest(run, view, velocity) => vec![text!(said_at_rest)],
        velocity => {
            vec![text!(said_velocity, speed = brief(velocity.norm()), direction = direction(velocity))]
        }
    }
}

fn of_spin(run: &Run, own: &BodyView) -> Option<String> {
    let (vector, lab) = (own.body.spin, &run.description);
    (vector.norm() * lab.pace() > NEGLIGIBLE && is_shown(run, own, ["spin", "wx", "wy", "wz"], vector))
        .then_some(())?;
    let spin = brief(vector.norm());
    Some(match vector.z {
        _ if vector.xy().norm() > SQUARE * vector.norm() => text!(said_spin, spin),
        0.0.. => text!(said_spin_anticlockwise, spin),
        _ => text!(said_spin_clockwise, spin),
    })
}

fn of_acceleration(run: &Run, view: &View, own: &BodyView) -> Vec<String> {
    let largest = own.forces.iter().map(Vec3::norm).fold(0.0, f64::max) / own.body.mass;
    let acceleration = forces::acceleration(run, forces::in_lab(run, own));
    let acceleration = acceleration.map(|part| if part.abs() > NEGLIGIBLE * largest { part } else { 0.0 });
    if !is_shown(run, own, bodies::ACCELERATION, acceleration) {
        return of_components(run, own, bodies::ACCELERATION, acceleration, "m/s²");
    }
    let (size, velocity) = (acceleration.norm(), own.body.velocity);
    let mut lines = Vec::from_iter(
        (size > 0.0)
            .then(|| text!(said_acceleration, size = brief(size), direction = direction(acceleration))),
    );
    if !is_at_rest(run, view, velocity) && is_shown(run, own, bodies::VELOCITY, velocity) {
        let along = acceleration.dot(&velocity.normalize());
        lines.push(match along {
            _ if along.abs() <= SQUARE * size => text!(said_steady_speed),
            0.0.. => text!(said_speeding_up),
            _ => text!(said_slowing_down),
        });
        let across = acceleration.cross(&velocity.normalize()).norm();
        lines.extend((across > SQUARE * size).then(|| text!(said_curving)));
    }
    lines
}

fn of_forces(run: &Run, own: &BodyView) -> Vec<String> {
    let lab = &run.description;
    let real = forces::real(run, &[own]).concat().into_iter().map(|each| {
        let (label, by) = (&lab.labels[each.label], each.by.as_deref().map(|name| lab.body_caption(name)));
        let (force, by) =
            (lab.force_caption(label), by.or_else(|| (label == GRAVITY).then(|| text!(the_earth))));
        (by.map_or(force.clone(), |by| text!(force_from, force, by)), each.force)
    });
    let fictitious = forces::fictitious(run, own).into_iter().map(|(kind, force)| (kind.caption(), force));
    let mut all: Vec<_> = real.chain(fictitious).collect();
    let net: Vec3 = all.iter().map(|(_, force)| force).sum();
    all.sort_by(|(_, a), (_, b)| b.norm().total_cmp(&a.norm()));
    let floor = NEGLIGIBLE * all.first().map_or(0.0, |(_, largest)| largest.norm());
    all.retain(|(_, force)| force.norm() > floor);

    let line = |(force, vector): &(String, Vec3)| {
        text!(said_force, force, size = brief(vector.norm()), direction = direction(*vector))
    };
    let sum = match all.len() {
        _ if lab.has_mystery() => Some(text!(free_body_mystery)),
        0 => Some(text!(said_no_forces)),
        1 => None,
        _ if net.norm() <= floor => Some(text!(said_balanced)),
        _ => Some(line(&(text!(net_force), net))),
    };
    all.iter().take(MOST_FORCES).map(line).chain(sum).collect()
}
