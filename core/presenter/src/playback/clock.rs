//! Turns the wall time that a shell reports into the simulated time that is due.

use forcelab_sim::Description;

/// A run that falls more seconds than this behind the wall clock does not try to catch up.
const MOST_LAG: f64 = 0.5;

pub struct Clock {
    /// Whether the user wants time to pass.
    pub is_running: bool,
    /// The user's factor on the lab's own pace.
    pub speed: f64,
    /// The simulated time that the wall clock calls for.
    pub due: f64,
    /// The earlier time that is shown, if the timeline has been dragged back.
    pub past: Option<f64>,
    /// The longest that the screen has lately taken over a frame, in s.
    pub frame_seconds: f64,
}

impl Clock {
    pub const START: Clock = Clock { is_running: true, speed: 1.0, due: 0.0, past: None, frame_seconds: 0.0 };

    /// Lets `seconds` pass for a run that has reached `time` in steps of `dt`. The clock stops at the end
    /// of a lab that asks for a pause there.
    pub fn run(&mut self, seconds: f64, lab: &Description, time: f64, dt: f64) {
        let (rate, was_due) = (self.speed * lab.pace(), self.due.max(time));
        self.due = (was_due + seconds * rate).min(time + MOST_LAG * rate + dt);
        if lab.view.pause && was_due < lab.duration - dt && self.due >= lab.duration - dt {
            (self.due, self.is_running) = (lab.duration, false);
        }
    }
}
