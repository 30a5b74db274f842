//! From a joint as a lab file or a plugin asks for it to one that a backend can be given.

use forcelab_sdk::{Body, Joint, JointKind, JointPlan, Mounting, Rotation, Shape, Vec3, libm};
use forcelab_wording::{Problem, problem};

use crate::Curve;

/// A body may start this fraction of its track's size away from that track, and is then moved on to it.
const NEAR: f64 = 0.05;

/// Works out where a joint is attached to its `bodies` as they now stand, which are `between` these indices. A
/// track comes with its `curve`.
pub fn mount(
    plan: &JointPlan,
    between: [usize; 2],
    bodies: [&Body; 2],
    curve: Option<&Curve>,
) -> Result<(Joint, Mounting), Problem> {
    check(plan, bodies)?;
    let (none, kind) = (Default::default(), plan.kind);
    let mut joint = Joint { kind, between, length: 0.0, over: plan.over, impulses: none, pulls: none };
    let mut mounting =
        Mounting { friction: plan.friction, has_motor: plan.motor.is_some(), ..Mounting::default() };
    mounting.limits = plan.limits.unwrap_or(mounting.limits);
    let (centers, point) = (bodies.map(|body| body.position), bodies.iter().rfind(|body| is_particle(body)));
    match (kind, curve) {
        (JointKind::ROD | JointKind::ROPE | JointKind::PULLEY, _) => {
            let places = plan.at.unwrap_or(centers);
            mounting.anchors = anchors(bodies, places)?;
            joint.length = plan.length.unwrap_or(joint.span(places));
            if joint.legs(places).contains(&Vec3::zeros()) && (kind != JointKind::ROPE || joint.length == 0.0)
            {
                return Err(problem!(joint_has_no_direction));
            }
        }
        (JointKind::WELD, _) if bodies.into_iter().all(is_particle) && centers[0] != centers[1] => {
            (joint.kind, joint.length) = (JointKind::ROD, (centers[1] - centers[0]).norm());
        }
        (JointKind::HINGE, _) if point.is_some() => return Err(problem!(hinge_on_point)),
        (JointKind::HINGE | JointKind::BALL | JointKind::RAIL | JointKind::WELD, _) => {
            let at = plan.at.filter(|_| kind != JointKind::RAIL);
            mounting.anchors =
                anchors(bodies, [at.map_or(point.unwrap_or(&bodies[1]).position, |at| at[0]); 2])?;
            let axis = if matches!(kind, JointKind::HINGE | JointKind::RAIL) { plan.axis } else { Vec3::z() };
            mounting.frames = bodies.map(|body| body.rotation.inverse() * frame_along(axis));
        }
        (JointKind::SPOOL, _) => joint.length = wind(&mut mounting, bodies, plan.at.unwrap_or_default()[1])?,
        (JointKind::TRACK, Some(curve)) => {
            (mounting.limits, mounting.is_one_sided) = (curve.range, plan.is_one_sided);
            (joint.length, mounting.coordinate) =
                (curve.size(), curve.nearest(centers[1], bodies[1].velocity));
            check_start(curve, &joint, &mounting, centers[1])?;
        }
        _ => return Err(problem!(joint_kind_unknown)),
    }
    Ok((joint, mounting))
}

/// Whether a body is a point that moves, and so can be neither turned nor held away from its centre.
pub(crate) fn is_particle(body: &Body) -> bool {
    !body.fixed && body.shape() == Shape::Point
}

fn check(plan: &JointPlan, bodies: [&Body; 2]) -> Result<(), Problem> {
    let (has_freedom, is_track) =
        (matches!(plan.kind, JointKind::HINGE | JointKind::RAIL), plan.kind == JointKind::TRACK);
    let places: f64 = plan.at.iter().flatten().chain(&plan.over).chain([&plan.axis]).map(Vec3::sum).sum();
    Err(if bodies.iter().all(|body| body.fixed) {
        if is_track { problem!(track_on_fixed) } else { problem!(joint_is_fixed) }
    } else if !(places + plan.motor.unwrap_or(0.0) + plan.friction).is_finite()
        || plan.friction < 0.0
        || plan.length.is_some_and(|length| !(length > 0.0 && length.is_finite()))
    {
        problem!(joint_numbers_unsound)
    } else if has_freedom && plan.axis == Vec3::zeros() {
        problem!(field_has_no_direction, field = "axis")
    } else if !has_freedom
        && (plan.limits.is_some() || plan.motor.is_some() || (plan.friction > 0.0 && !is_track))
    {
        problem!(joint_has_no_freedom)
    } else if plan.limits.is_some_and(|[least, most]| !(least <= 0.0 && 0.0 <= most && least < most)) {
        problem!(limits_leave_out_start)
    } else {
        return Ok(());
    })
}

/// Each of two `places` in its own body's frame.
fn anchors(bodies: [&Body; 2], places: [Vec3; 2]) -> Result<[Vec3; 2], Problem> {
    let anchor = |end: usize| match (bodies[end], places[end] - bodies[end].position) {
        (body, arm) if !is_particle(body) => Ok(body.rotation.inverse_transform_vector(&arm)),
        (body, arm) if arm.norm() <= 1e-9 * body.position.norm() => Ok(Vec3::zeros()),
        _ => Err(problem!(point_has_no_arm)),
    };
    Ok([anchor(0)?, anchor(1)?])
}

/// A rotation that takes z to an `axis` of any length.
fn frame_along(axis: Vec3) -> Rotation {
    let upside_down = Rotation::from_scaled_axis(Vec3::x() * std::f64::consts::PI);
    let axis = axis / axis.amax();
    // The shortest turn is well defined only while it is well short of half a turn.
    match axis.z < 0.0 {
        true => Rotation::rotation_between(&-Vec3::z(), &axis).unwrap_or_default() * upside_down,
        false => Rotation::rotation_between(&Vec3::z(), &axis).unwrap_or_default(),
    }
}

/// Winds a spool's rope on its drum, which it leaves `at` a point. Returns the length of its straight part.
fn wind(mounting: &mut Mounting, [body, drum]: [&Body; 2], at: Vec3) -> Result<f64, Problem> {
    if !matches!(drum.shape(), Shape::Cylinder { .. }) {
        return Err(problem!(spool_needs_cylinder));
    }
    let [at, end] =
        [at, body.position].map(|point| drum.rotation.inverse_transform_vector(&(point - drum.position)));
    let (radius, side) = (at.xy().norm(), at.xy().perp(&end.xy()));
    if radius <= 1e-9 * drum.shape().outer_radius() {
        return Err(problem!(spool_has_no_radius));
    } else if end.xy().norm() <= radius || side.abs() <= 1e-9 * radius * end.xy().norm() {
        return Err(problem!(spool_has_no_side));
    }
    (mounting.radius, mounting.anchors[1]) = (radius.copysign(side), Vec3::z() * at.z);
    let (angle, leaves, _) = mounting.unwound(end - mounting.anchors[1]);
    mounting.frames[1] = Rotation::from_scaled_axis(Vec3::z() * angle);
    Ok((end - mounting.anchors[1] - leaves).norm())
}

/// A body must start on its track, or over one that only pushes.
fn check_start(curve: &Curve, joint: &Joint, mounting: &Mounting, place: Vec3) -> Result<(), Problem> {
    let ([point, slope, _], extent) = (curve.at(mounting.coordinate), curve.extent());
    if mounting.is_one_sided && extent.z > 1e-9 * extent.amax() {
        return Err(problem!(track_not_flat));
    }
    let (offset, near) = (place - point, NEAR * joint.length);
    let is_over =
        mounting.is_one_sided && Vec3::z().cross(&slope).dot(&offset) > 0.0 && offset.z.abs() <= near;
    if offset.norm() <= if is_over { extent.amax() } else { near } {
        return Ok(());
    }
    let digits = (3.0 - libm::log10(extent.amax())).clamp(0.0, 30.0) as usize;
    let nearest = format!("({:.digits$}, {:.digits$}, {:.digits$})", point.x, point.y, point.z);
    Err(if mounting.is_one_sided {
        problem!(body_not_over_track, nearest)
    } else {
        problem!(body_far_from_track, nearest)
    })
}
