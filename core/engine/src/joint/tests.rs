//! Each condition's derivatives, held against differences of the condition itself.

use std::sync::Arc;

use forcelab_sdk::hosting::{Driven, Script};
use forcelab_sdk::{Body, Mounting, Rotation, Vec3, libm, vec3};

use super::bearing::{Offset, Square};
use super::condition::Condition;
use super::distance::Distance;
use super::spool::Spool;
use super::track::{Direction, Track};
use super::travel::{Freedom, Role, Travel};
use crate::geometry::Solid;

struct Helix;

impl Script for Helix {
    fn driven(&self) -> &[usize] {
        &[]
    }

    fn motion(&self, _: usize, _: f64) -> Driven {
        Driven::default()
    }

    fn motor(&self, _: usize, time: f64) -> [f64; 2] {
        [libm::exp(2.0 * time), 2.0 * libm::exp(2.0 * time)]
    }

    fn curve(&self, _: usize, s: f64) -> [Vec3; 3] {
        let (sine, cosine) = libm::sincos(s);
        [vec3(cosine, sine, s / 2.0), vec3(-sine, cosine, 0.5), vec3(-cosine, -sine, 0.0)]
    }
}

fn any(seed: usize) -> Vec3 {
    Vec3::from_fn(|axis, _| libm::sin((3 * seed + axis).pow(2) as f64))
}

fn solid(seed: usize) -> Solid {
    let placed = Body::cuboid(vec3(1.0, 1.0, 1.0)).at(any(seed) * 3.0).with_velocity(any(seed + 1));
    Solid::from(&placed.with_spin(any(seed + 2)).with_rotation(Rotation::from_scaled_axis(any(seed + 3))))
}

fn check(condition: Condition, [a, b]: [Solid; 2]) {
    let (h, gap) = (1e-4, |time: f64| condition.measure([&a.coasted(time), &b.coasted(time)], time).gap);
    let measure = condition.measure([&a, &b], 0.0);
    assert!((measure.rate([&a, &b]) - (gap(h) - gap(-h)) / (2.0 * h)).abs() < 1e-7);
    assert!((measure.curvature - (gap(h) - 2.0 * gap(0.0) + gap(-h)) / (h * h)).abs() < 1e-5);
}

#[test]
fn rate_and_curvature_are_the_derivatives_of_the_gap() {
    let (anchors, frames) = ([any(10), any(11)], [12, 13].map(|seed| Rotation::from_scaled_axis(any(seed))));
    let offset = |turns| Offset { anchors, axis: any(14).normalize(), turns };
    let spool = |radius| {
        Box::new(Spool { length: 2.0, mounting: Mounting { anchors, frames, radius, ..Mounting::default() } })
    };
    let motor = Role::Motor { script: Arc::new(Helix), joint: 0, limits: Mounting::default().limits };
    let conditions = [
        Condition::Distance(Distance { length: 2.0, anchors, over: None }),
        Condition::Distance(Distance { length: 2.0, anchors, over: Some([any(20), any(21)]) }),
        Condition::Offset(offset(true)),
        Condition::Offset(offset(false)),
        Condition::Square(Square { axes: anchors }),
        Condition::Spool(spool(0.3)),
        Condition::Spool(spool(-0.3)),
        Condition::Travel(Box::new(Travel {
            freedom: Freedom::Slide(offset(true)),
            role: motor,
            coordinate: 0.0,
            since: 0.0,
        })),
    ];
    conditions.into_iter().for_each(|condition| check(condition, [solid(1), solid(5)]));
}

#[test]
fn track_has_those_derivatives_for_a_body_that_moves_along_it() {
    for direction in [Direction::Left, Direction::Up] {
        let mut track = Box::new(Track::new(Arc::new(Helix), 0, [-9.0, 9.0], 0.9, false));
        let [position, slope, _] = Helix.curve(0, 1.0);
        track.direction = direction;
        check(Condition::Track(track), [solid(1), Solid { position, velocity: slope * 2.0, ..solid(5) }]);
    }
}
