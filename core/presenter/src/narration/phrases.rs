//! Places, directions and lists in words.

use forcelab_labfile::Flat;
use forcelab_sdk::Vec3;
use forcelab_sim::BodyView;
use forcelab_sim::figures::{plain, significant, with_point};
use forcelab_wording::{list_of_numbers, text};

use crate::playback::Run;
use crate::scene::View;

/// A vector that is within this many radians of an axis is said to be along it.
const ALONG: f64 = 0.009;

/// A length or a speed that is this small beside the scene's own is taken for zero.
const NEGLIGIBLE: f64 = 1e-7;

/// A number to three figures, without the zeros at its end. It is quicker to hear.
pub fn brief(value: f64) -> String {
    with_point(value, 3).parse().map_or_else(|_| significant(value, 3), plain)
}

/// Which way a vector points, such as "to the right, 30° above the horizontal".
pub fn direction(vector: Vec3) -> String {
    let [x, y, z] = vector.normalize().map(|part| if part.abs() < ALONG { 0.0 } else { part }).into();
    let across = if x > 0.0 { text!(direction_right) } else { text!(direction_left) };
    let towards = if z > 0.0 { text!(direction_front) } else { text!(direction_back) };
    let side = match (x, z) {
        (0.0, 0.0) => return if y > 0.0 { text!(direction_up) } else { text!(direction_down) },
        (_, 0.0) => across,
        (0.0, _) => towards,
        _ => text!(
            direction_turned,
            side = across,
            angle = z.abs().atan2(x.abs()).to_degrees().round(),
            towards
        ),
    };
    let angle = vector.y.abs().atan2(vector.xz().norm()).to_degrees().round();
    match y {
        0.0 => side,
        0.0.. => text!(direction_above, side, angle),
        _ => text!(direction_below, side, angle),
    }
}

/// Whether a body is at rest in this view of a run.
pub fn is_at_rest(run: &Run, view: &View, velocity: Vec3) -> bool {
    velocity.norm() <= NEGLIGIBLE * view.size() / run.description.pace()
}

/// The coordinates of a point that `is_shown`. A scene that is seen from the side has no use for z.
pub fn coordinates(view: &View, point: Vec3, is_shown: impl Fn(&str) -> bool) -> String {
    let point = point.map(|part| if part.abs() < NEGLIGIBLE * view.size() { 0.0 } else { part });
    let count = if view.flat() == Some(Flat::Side) && point.z == 0.0 { 2 } else { 3 };
    let axes = ["x", "y", "z"].into_iter().zip(&point).take(count).filter(|(axis, _)| is_shown(axis));
    list_of_numbers(&Vec::from_iter(axes.map(|(axis, value)| format!("{axis} = {} m", brief(*value)))))
}

/// Where a body is, unless a mystery hides all of that.
pub fn place_of(run: &Run, view: &View, own: &BodyView) -> Option<String> {
    let place = coordinates(view, own.body.position, |axis| run.description.reveals_any(&own.name, &[axis]));
    (!place.is_empty()).then_some(place)
}

/// Some phrases with commas between them.
pub fn listed(phrases: impl IntoIterator<Item = String>) -> String {
    phrases.into_iter().reduce(|first, second| text!(list_comma, first, second)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use forcelab_sdk::vec3;

    use super::*;

    #[test]
    fn direction_is_named_by_its_side_and_its_angle() {
        assert_eq!(direction(vec3(1e-4, -9.8, 0.0)), "down");
        assert_eq!(direction(vec3(-2.0, 0.0, 0.0)), "to the left");
        assert_eq!(direction(vec3(3_f64.sqrt(), 1.0, 0.0)), "to the right, 30° above the horizontal");
        assert_eq!(
            direction(vec3(-1.0, -2_f64.sqrt(), 1.0)),
            "to the left, turned 45° to the front, 45° below the horizontal"
        );
    }
}
