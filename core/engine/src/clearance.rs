//! A quick proof that two neighbours do not touch during a flight. It succeeds for nearly all pairs, so few
//! are left for the exact search of [`time_of_impact`](crate::time_of_impact).
//!
//! The proof is the first step of that search, with each moving body replaced by a ball that holds it.

use crate::geometry::TOUCHING;
use crate::path::Paths;

/// Whether a pair surely stays further apart than touching, from `now` to `horizon`.
#[inline]
pub fn stays_clear(paths: &Paths, pair: [usize; 2], now: f64, horizon: f64) -> bool {
    let [first, second] = paths.of_pair(pair);
    let place = first.position_at(now);
    let (distance, normal) = if pair[1] < paths.moving() {
        let offset = place - second.position_at(now);
        let length = offset.norm();
        (length - second.course.radius, offset * (1.0 / length))
    } else if second.start.is_ground() {
        return false;
    } else if paths.is_driven(pair[1]) {
        let (solid, swing) = (second.shape_at(now), second.start.swing().norm());
        let (distance, normal) = solid.distance_to(place);
        // No bit of its outline moves faster than this by turning.
        let rim = if swing > 0.0 { solid.spin.norm() * second.course.radius } else { 0.0 };
        (distance - rim * (horizon - now), normal)
    } else {
        second.start.distance_to(place)
    };
    let (slope, bend) = (first.slope_at(now) - second.slope_at(now), first.course.bend - second.course.bend);
    // A parabola stays within the triangle of its two ends and the crossing of their tangents.
    let (gap, s) = (distance - first.course.radius * (1.0 + 2.0 * TOUCHING), horizon - now);
    let (rate, bend) = (normal.dot(&slope), normal.dot(&bend));
    (gap > 0.0) & (gap + rate * s / 2.0 > 0.0) & (gap + (rate + bend * s) * s > 0.0)
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::{Body, Rotation, Vec3};

    use super::*;
    use crate::geometry::{Solid, pair_size, touches};
    use crate::time_of_impact::time_of_impact;

    #[test]
    fn pair_that_is_called_clear_never_touches() {
        let mut phase = 0.0_f64;
        let mut any = || {
            Vec3::from_fn(|_, _| {
                phase += 1.0;
                (phase * phase).sin()
            })
        };
        let shapes = [Body::sphere(0.3), Body::cuboid(Vec3::new(0.2, 0.5, 0.4)), Body::plane(Vec3::y())];
        let (mut clear, mut met) = (0, 0);
        for case in 0..6000 {
            let mut place =
                |body: Body| body.at(any()).with_rotation(Rotation::from_scaled_axis(any() * 3.0));
            let mut bodies = [place(shapes[case % 2]), place(shapes[case / 2 % 3])];
            bodies[1].fixed |= case % 5 == 0;
            let moving = if bodies[1].fixed { 1 } else { 2 };
            let start: Vec<Solid> = bodies[..moving]
                .iter()
                .map(|body| (&body.with_velocity(any()).with_spin(any())).into())
                .collect();
            let end: Vec<_> =
                start.iter().map(|solid| solid.coasted(1.0).displaced(any() / 2.0, Vec3::zeros())).collect();
            let mut paths = Paths::new(start, bodies[moving..].iter().map(Solid::from).collect());
            end.iter().enumerate().for_each(|(index, end)| paths.route(index, 1.0, end));
            let pair = paths.of_pair([0, 1]);
            let [a, b] = &pair.map(|path| path.shape_at(0.25));
            let meets = time_of_impact(&pair, 0.25, 1.0, &|_, _| false).is_some()
                || !touches(a, b, TOUCHING * pair_size(a, b)).is_empty();
            let is_clear = stays_clear(&paths, [0, 1], 0.25, 1.0);
            assert!(!(is_clear && meets), "case {case}");
            (clear, met) = (clear + usize::from(is_clear), met + usize::from(meets));
        }
        assert!(clear > 2000 && met > 1000, "{clear} clear, {met} met");
    }
}
