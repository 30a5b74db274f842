//! The frames of a run, thinned with age.

use std::sync::Arc;

use forcelab_sdk::Vec3;
use forcelab_sim::{BodyView, ContactView, Description, Dot, Drawing, Frame, Occurrence};

use super::thinning::thin;

/// Frames are asked for so often that a second of them at normal speed takes about this many bytes.
const BYTES_A_SECOND: f64 = 1.5e6;

/// No more are asked for than this many a second, however short the step.
const MOST_FRAMES_A_SECOND: f64 = 250.0;

/// This many of the latest events are kept.
const MOST_EVENTS: usize = 10_000;

/// What is counted for each allocation beyond its contents, and for a short text.
const OVERHEAD: usize = 32;
const TEXT: usize = 64;

/// Frames in order of time.
#[derive(Clone, Debug)]
pub struct Reel {
    frames: Vec<Frame>,
    /// The events so far, in order.
    pub events: Vec<Occurrence>,
    /// The most bytes that the frames may take.
    pub bound: usize,
    /// About how many bytes the frames take now.
    bytes: usize,
    revision: u64,
}

impl Reel {
    /// The bound of a window's frames, for all its runs together.
    pub const BOUND: usize = 192_000_000;

    /// Starts a reel with a run's first frame.
    pub fn new(first: Frame, bound: usize) -> Reel {
        let mut reel = Reel { frames: Vec::new(), events: Vec::new(), bound, bytes: 0, revision: 0 };
        reel.add(first);
        reel
    }

    /// The frames, of which there is always at least one.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The latest frame.
    pub fn last(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    /// Changes when frames are taken out. While it does not, only the last is ever replaced.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Adds a frame, in place of the last if no time has passed.
    pub fn add(&mut self, mut frame: Frame) {
        self.events.append(&mut frame.events);
        if self.events.len() > 2 * MOST_EVENTS {
            self.events.drain(..self.events.len() - MOST_EVENTS);
        }
        frame.warnings = Vec::new();
        if let Some(old) = self.frames.pop_if(|last| last.time >= frame.time) {
            self.bytes -= weight(&old, self.frames.last());
        }
        self.bytes += weight(&frame, self.frames.last());
        self.frames.push(frame);
        if self.bytes > self.bound {
            thin(&mut self.frames, self.bound, |frame| frame.time, weight_of_all);
            self.weigh_again();
        }
    }

    /// Forgets all that came after `time`.
    pub fn cut_after(&mut self, time: f64) {
        self.frames.truncate(self.index_at(time) + 1);
        self.events.retain(|event| event.time <= time);
        self.weigh_again();
    }

    /// The index of the last frame at or before `time`, or else of the first frame.
    pub fn index_at(&self, time: f64) -> usize {
        self.frames.partition_point(|frame| frame.time <= time).max(1) - 1
    }

    /// The frame that is nearest to `time`.
    pub fn nearest(&self, time: f64) -> &Frame {
        let index = self.index_at(time);
        let next =
            self.frames.get(index + 1).filter(|next| next.time - time < time - self.frames[index].time);
        next.unwrap_or(&self.frames[index])
    }

    /// How many steps apart frames should be asked for, when it plays at `speed`. It is a power of two,
    /// so that they stay evenly spaced as it changes.
    pub fn stride(&self, lab: &Description, speed: f64) -> u64 {
        let bytes = weight(self.last(), Some(self.last())) as f64;
        let frames = (BYTES_A_SECOND / bytes).min(MOST_FRAMES_A_SECOND);
        ((speed * lab.pace() / lab.dt / frames).ceil().min(1e15) as u64).next_power_of_two()
    }

    fn weigh_again(&mut self) {
        (self.bytes, self.revision) = (weight_of_all(&self.frames), self.revision + 1);
    }
}

fn weight_of_all(frames: &[Frame]) -> usize {
    (0..frames.len()).map(|index| weight(&frames[index], frames[..index].last())).sum()
}

/// The bytes that a frame takes beyond the one `before` it, with which it may share its fixed bodies.
fn weight(frame: &Frame, before: Option<&Frame>) -> usize {
    fn list<T>(items: &Vec<T>, extra: impl Fn(&T) -> usize) -> usize {
        OVERHEAD + items.capacity() * size_of::<T>() + items.iter().map(extra).sum::<usize>()
    }
    let body = |view: &BodyView| {
        let lists = 2 + usize::from(!view.torques.is_empty()) * 2;
        TEXT + lists * (OVERHEAD + view.forces.len().max(4) * size_of::<Vec3>())
    };
    let contact = |_: &ContactView| 2 * TEXT;
    let drawing = |drawing: &Drawing| match drawing {
        Drawing::Dots(dots) => list(dots, |_: &Dot| 0),
        Drawing::Label { text, .. } | Drawing::Status(text) | Drawing::Banner(text) => OVERHEAD + text.len(),
        Drawing::Force { .. } | Drawing::Record { .. } => 2 * TEXT,
        _ => 0,
    };
    let is_shared = before.is_some_and(|before| Arc::ptr_eq(&before.fixed, &frame.fixed));
    // The list of frames may have as much room again as it uses.
    2 * size_of::<Frame>()
        + 4 * TEXT
        + 24 * (frame.readouts.len() + frame.potentials.len() + frame.means.len())
        + list(&frame.moving, body)
        + if is_shared { 0 } else { list(&frame.fixed, |_| TEXT) }
        + list(&frame.contacts, contact)
        + list(&frame.impacts, contact)
        + list(&frame.joints, |_| 2 * TEXT)
        + list(&frame.law_forces, |_| 2 * TEXT)
        + list(&frame.drawings, drawing)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_stays_within_the_bound_and_keeps_its_last_second_whole() {
        let frame = |step: u64| Frame { time: step as f64 / 240.0, steps: step, ..Frame::default() };
        let mut reel = Reel::new(frame(0), 8_000_000);
        for step in 1..=3600 * 240 {
            reel.add(frame(step));
            assert!(reel.bytes <= reel.bound);
        }
        let frames = reel.frames();
        assert_eq!((frames[0].steps, frames[frames.len() - 241].steps), (0, 3599 * 240));
        // No stretch has been lost whole: each gap is small beside its age.
        assert!(
            frames
                .windows(2)
                .all(|pair| pair[1].time - pair[0].time <= 0.01 * (3600.0 - pair[0].time) + 0.005)
        );
    }
}
