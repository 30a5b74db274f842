//! A run with no screen, as `forcelab run` makes it, so that a browser can be held against the desktop.

use forcelab_presenter::sharing::read_link;
use forcelab_session::{Ending, Progress, Task};
use forcelab_sim::Failure;
use wasm_bindgen::prelude::*;

use crate::link::launcher;

/// A link's lab, on its way to a time in a worker.
#[wasm_bindgen]
pub struct HeadlessRun(Task<Result<Progress, Failure>>);

#[wasm_bindgen]
impl HeadlessRun {
    /// Starts the run.
    pub fn start(link: String, time: f64) -> HeadlessRun {
        HeadlessRun(Task::new(async move {
            let mut worker = launcher().start()?;
            worker.open(&read_link(&link)?.launch).await?;
            worker.run_to(time, Ending::Exactly).await
        }))
    }

    /// Once the run has ended, gives JSON with its `hash` and its `step_seconds`.
    pub fn poll(&mut self) -> Result<Option<String>, JsError> {
        self.0.advance();
        Ok(self.0.take().transpose()?.map(|Progress { frame, step_seconds, .. }| {
            serde_json::json!({ "hash": format!("{:016x}", frame.hash()), "step_seconds": step_seconds })
                .to_string()
        }))
    }
}
