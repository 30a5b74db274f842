//! The gallery. Each picture is drawn from the lab itself, so that a new plugin has one at once.

use std::time::Duration;

use forcelab_session::{Ending, LabEntry, Launch, Launcher, Listing, Log, Reply, Request, Shelf, Task};
use forcelab_sim::{Failure, Options};
use forcelab_wording::{Problem, text};

use crate::playback::Run;
use crate::scene::{Cast, Ghost, Layers, View};

/// The labs to choose from.
pub struct Gallery {
    /// The labs in the order of their shelves. There are none until a worker has listed them.
    pub labs: Vec<LabEntry>,
    /// What has gone wrong, for the user to read.
    pub problems: Vec<String>,
    /// The previews that are ready, until the shell takes them to draw.
    pub previews: Vec<Preview>,
    launcher: Launcher,
    listing: Task<Result<Listing, Failure>>,
    /// The preview that is being made.
    next: Option<Task<Preview>>,
}

/// A moment of a lab, on each solver that it shows.
pub struct Preview {
    /// The lab's index in the gallery.
    pub index: usize,
    is_comparison: bool,
    /// A lab that cannot start has no runs, and so no picture.
    runs: Vec<Run>,
}

impl Gallery {
    /// `refusal` says why a file that was asked for is not shown instead.
    pub fn new(launcher: &Launcher, refusal: Option<&Problem>) -> Gallery {
        let launcher = Launcher { log: Log::default(), ..launcher.clone() };
        let lister = launcher.clone();
        Gallery {
            labs: Vec::new(),
            problems: Vec::from_iter(refusal.map(Problem::located)),
            previews: Vec::new(),
            launcher,
            listing: Task::new(async move { lister.list().await }),
            next: None,
        }
    }

    /// Does a little of the work of listing the labs and running them. Returns whether there is more to do.
    pub fn work(&mut self) -> bool {
        self.listing.advance() || self.next.as_mut().is_some_and(Task::advance)
    }

    /// Takes in the work that is finished. Returns whether there is anything new to show.
    pub fn tick(&mut self) -> bool {
        let next = match (self.listing.take(), self.next.as_mut().and_then(Task::take)) {
            (Some(listing), _) => {
                let Listing { labs, warnings, .. } = listing.unwrap_or_else(|failure| Listing {
                    warnings: vec![failure.problem()],
                    ..Listing::default()
                });
                self.labs = labs;
                self.problems.extend(warnings.iter().map(Problem::to_string));
                0
            }
            (_, Some(preview)) => self.previews.push_mut(preview).index + 1,
            (None, None) => return false,
        };
        self.start_preview(next);
        true
    }

    /// Puts the labs into another order. Call it as soon as they have been listed.
    pub fn reorder<K: Ord>(&mut self, key: impl FnMut(&LabEntry) -> K) {
        self.labs.sort_by_key(key);
        self.start_preview(0);
    }

    /// Adds a lab after those that have been listed.
    pub fn add(&mut self, lab: LabEntry) {
        self.labs.push(lab);
        if self.next.is_none() {
            self.start_preview(self.labs.len() - 1);
        }
    }

    fn start_preview(&mut self, index: usize) {
        let preview = |lab: &LabEntry| Task::new(Preview::of(self.launcher.clone(), index, lab.clone()));
        self.next = self.labs.get(index).map(preview);
    }

    /// The heading over a shelf. The first shelves have none.
    pub fn heading(shelf: Shelf) -> Option<String> {
        match shelf {
            Shelf::Plugins | Shelf::Classics => None,
            Shelf::Lessons => Some(text!(shelf_lessons)),
            Shelf::Comparisons => Some(text!(shelf_comparisons)),
        }
    }
}

impl Preview {
    async fn of(launcher: Launcher, index: usize, lab: LabEntry) -> Preview {
        let (launch, is_comparison) =
            (Launch { lab: lab.source, options: Options::default() }, lab.shelf == Shelf::Comparisons);
        let mut runs = Vec::from_iter(run_briefly(&launcher, &launch).await);
        for solver in runs.pop_if(|_| is_comparison).into_iter().flat_map(|run| run.description.compare) {
            runs.extend(run_briefly(&launcher, &launch.on(&solver)).await);
        }
        Preview { index, is_comparison, runs }
    }

    /// What to draw in a picture with this aspect ratio, and how.
    pub fn picture(&self, aspect: f64) -> Option<(Cast<'_>, View)> {
        let (lead, runs) = (self.runs.last()?, self.runs.iter().enumerate());
        let ghosts =
            runs.filter(|_| self.is_comparison).map(|(index, run)| Ghost::of_solver(index, run)).collect();
        let mut view = View::new(lead, Layers { normals: false, ..Layers::wanted_by(lead) }, aspect);
        view.arrow_size = 0.35;
        Some((Cast { lead, is_solid: !self.is_comparison, ghosts }, view))
    }
}

async fn run_briefly(launcher: &Launcher, launch: &Launch) -> Result<Run, Failure> {
    let mut worker = launcher.start()?;
    let (lab, frame) = worker.open(launch).await?;
    // A lab that shows trails needs time to draw them.
    let end = if lab.view.trails { 0.8 * lab.duration } else { 0.6 * lab.pace() }
        .min(5.0 * lab.pace() * lab.view.speed);
    let mut run = Run::new(lab, frame);
    for frame in 1..=60 {
        let (until, budget) = (end * f64::from(frame) / 60.0, Duration::from_millis(5));
        let request =
            Request::Advance { commands: Vec::new(), until, ending: Ending::Before, budget, every: 0 };
        let Ok(Reply::Advanced(progress)) = worker.ask(request).await else { break };
        run.advance(*progress);
    }
    Ok(run)
}
