//! Measures the jet: what droplets bring to the first surface that they meet.

use std::collections::VecDeque;

use forcelab_sdk::prelude::*;
use serde::{Deserialize, Serialize};

/// The force is a mean over this time, in s.
const WINDOW: f64 = 0.5;

/// One hit's normal is shown from each of this many steps, evenly spread through the window.
const SAMPLES: usize = 10;

/// Sums over the droplets that arrive in one step.
#[derive(Default, Serialize, Deserialize)]
pub struct Arrivals {
    duration: f64,
    count: f64,
    impulse: Vec3,
    points: Vec3,
    normal_speeds: f64,
    /// The point and normal of the latest hit.
    sample: Option<[Vec3; 2]>,
}

impl Arrivals {
    pub fn during(duration: f64) -> Arrivals {
        Arrivals { duration, ..Arrivals::default() }
    }

    pub fn add(&mut self, hit: &Hit, impulse: Vec3, velocity: Vec3) {
        self.count += 1.0;
        self.impulse += impulse;
        self.points += hit.point;
        self.normal_speeds += (hit.velocity - velocity).dot(&hit.normal).max(0.0);
        self.sample = Some([hit.point, hit.normal]);
    }
}

pub struct Reading {
    /// The jet's mean force, in N.
    pub force: Vec3,
    /// Where it has been landing.
    pub point: Vec3,
    /// The mean speed of arrival, along the normal, in m/s.
    pub speed: f64,
}

/// The last steps' arrivals, newest first.
#[derive(Default, Serialize, Deserialize)]
pub struct Meter(VecDeque<Arrivals>);

impl Meter {
    pub fn add(&mut self, arrivals: Arrivals) {
        self.0.push_front(arrivals);
        let mut age = 0.0;
        // A step that lies more in the window than out of it is kept.
        self.0.retain(|step| {
            age += step.duration;
            age - step.duration / 2.0 < WINDOW.max(step.duration)
        });
    }

    pub fn reading(&self) -> Reading {
        let total = |of: fn(&Arrivals) -> f64| self.0.iter().map(of).sum::<f64>();
        let vector = |of: fn(&Arrivals) -> Vec3| self.0.iter().map(of).sum::<Vec3>();
        let (count, duration) =
            (total(|step| step.count).max(1.0), total(|step| step.duration).max(f64::MIN_POSITIVE));
        Reading {
            force: vector(|step| step.impulse) / duration,
            point: vector(|step| step.points) / count,
            speed: total(|step| step.normal_speeds) / count,
        }
    }

    /// The points and normals of a few of the latest hits.
    pub fn samples(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.0.iter().step_by(self.0.len() / SAMPLES + 1).filter_map(|step| step.sample)
    }
}
