//! One moment of a run, for a picture.

use forcelab_session::{Ending, Launch, Worker};
use forcelab_sim::Failure;
use forcelab_wording::Problem;

use crate::playback::Run;
use crate::scene::{Layers, View};

/// The run is followed through this many frames, for the trails and the framing.
const FRAMES: u32 = 300;

/// A run that has been taken to the moment that is to be drawn.
pub struct Still {
    /// The run.
    pub run: Run,
    /// A view that has kept up with it.
    pub view: View,
    /// What the run warned of on the way.
    pub warnings: Vec<Problem>,
}

impl Still {
    /// Starts a lab, for a picture with this aspect ratio.
    pub async fn open(
        worker: &mut Worker,
        launch: &Launch,
        layers: Layers,
        aspect: f64,
    ) -> Result<Still, Failure> {
        let (description, frame) = worker.open(launch).await?;
        let (warnings, run) = (frame.warnings.clone(), Run::new(description, frame));
        Ok(Still { view: View::new(&run, layers, aspect), run, warnings })
    }

    /// Runs to `time`, or else to the end of the lab's duration.
    pub async fn run_to(&mut self, worker: &mut Worker, time: Option<f64>) -> Result<(), Failure> {
        let Still { run, view, warnings } = self;
        let end = time.unwrap_or(run.description.duration);
        for index in 1..=FRAMES {
            let ending = if index == FRAMES { Ending::Exactly } else { Ending::Before };
            let mut progress = worker.run_to(end * (f64::from(index) / f64::from(FRAMES)), ending).await?;
            warnings.append(&mut progress.frame.warnings);
            run.recent.fade((progress.frame.time - run.frame().time) / run.description.pace());
            run.advance(progress);
            view.keep_up(run);
        }
        Ok(())
    }
}
