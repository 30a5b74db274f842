//! The strobe picture: where the bodies were at even times.

use forcelab_sdk::Body;

use super::bodies;
use crate::playback::Run;

/// A picture has at most this many bodies in all, and this many flashes.
const MOST_BODIES: usize = 2000;
const MOST_FLASHES: usize = 80;

/// The moving bodies as they were at each flash so far.
pub fn flashes(run: &Run, interval: f64) -> Vec<Body> {
    let (frames, latest) = (run.reel.frames(), (run.frame().time / interval + 1e-9).floor());
    let count = (MOST_BODIES / run.frame().moving.len().max(1)).min(MOST_FLASHES);
    let mut bodies = Vec::new();
    for time in
        (0..count).map(|back| (latest - back as f64) * interval).filter(|time| *time >= frames[0].time)
    {
        let index = run.reel.index_at(time);
        let (before, after) = (&frames[index], frames.get(index + 1).unwrap_or(&frames[index]));
        // Frames that have been thinned too far cannot tell where the bodies were.
        if after.time - before.time > interval {
            continue;
        }
        let fraction =
            if after.time > before.time { (time - before.time) / (after.time - before.time) } else { 0.0 };
        let [from, to] = [before, after].map(|frame| {
            let observer = run.observer_in(frame);
            frame
                .moving
                .iter()
                .map(move |view| observer.map_or(view.body, |observer| observer.body(&view.body)))
        });
        let pairs = from.zip(to);
        let pairs = pairs.filter(|(old, new)| old.id == new.id && bodies::is_visible(old));
        bodies.extend(pairs.map(|(old, new)| {
            let turn = (new.rotation / old.rotation).powf(fraction);
            old.at(old.position.lerp(&new.position, fraction)).with_rotation(turn * old.rotation)
        }));
    }
    bodies
}
