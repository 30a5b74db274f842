//! Builds a plugin whenever its files change.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;
use std::{path::Path, thread};

use forcelab_grading::Tryout;
use forcelab_session::Launcher;
use forcelab_sim::Failure;
use forcelab_wording::Problem;

use super::project::Project;

/// How often the folder is looked at. Looking works alike on every system, and on network drives.
const GLANCE: Duration = Duration::from_millis(80);

/// A folder that is being watched, until this is dropped.
pub struct Watch {
    news: Receiver<Watched>,
    is_over: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

/// What a [`Watch`] has to tell.
pub enum Watched {
    /// Something has changed, and is being built.
    Building,
    /// Why it cannot be run: the compiler's errors, most often.
    Broken(Problem),
    /// It can be run.
    Built(Box<Tryout>),
}

impl Watch {
    /// Builds what is in a folder, or one file of Python, now and again after each change.
    pub fn new(launcher: &Launcher, path: &Path) -> Result<Watch, Failure> {
        let ((sender, news), is_over) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let (project, flag) = (Project::at(launcher, path)?, is_over.clone());
        Ok(Watch { news, is_over, thread: Some(thread::spawn(move || keep_watch(project, &flag, &sender))) })
    }

    /// The next thing that has happened, if it does so within `wait`.
    pub fn news(&self, wait: Duration) -> Option<Watched> {
        self.news.recv_timeout(wait).ok()
    }
}

impl Drop for Watch {
    /// Stops a build that is under way, and removes the copies.
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

fn keep_watch(mut project: Project, is_over: &AtomicBool, news: &Sender<Watched>) {
    let files = project.files.clone();
    let (mut built, mut seen) = (None, files.survey());
    while !is_over.load(Ordering::Relaxed) {
        // An editor may save in several steps, so the files must look the same twice.
        let now = files.survey();
        if now == seen && built.as_ref() != Some(&now) {
            // If nobody is listening, the watch is about to end.
            let _ = news.send(Watched::Building);
            let is_wanted = || !is_over.load(Ordering::Relaxed);
            let outcome = project.build(&is_wanted, &|| files.survey() == now);
            let _ =
                news.send(outcome.map_or_else(Watched::Broken, |tryout| Watched::Built(Box::new(tryout))));
            built = Some(now.clone());
        }
        seen = now;
        thread::sleep(GLANCE);
    }
}
