//! What a screen knows of one run.

use std::collections::BTreeMap;
use std::sync::Arc;

use forcelab_session::Progress;
use forcelab_sim::ContactView;
use forcelab_sim::{BodyView, Description, Drawing, Frame};
use forcelab_study::timeline::Reel;
use forcelab_wording::with_decimal_mark;

use super::observer::Observer;
use super::recent::Recent;

/// A run remembers this many happenings that nobody has taken.
const MOST_HAPPENINGS: usize = 400;

/// Something that has happened in a run.
pub(crate) enum Happening {
    /// The first of these two bodies has hit the second. A fixed body is always the second.
    Impact([Arc<str>; 2]),
    /// One of the lab file's events.
    Event { name: String, time: f64 },
}

/// The names of the bodies in a contact, with a fixed body second.
pub(crate) fn moving_first(ContactView { between: [a, b], fixed, .. }: &ContactView) -> [&Arc<str>; 2] {
    if fixed[0] { [b, a] } else { [a, b] }
}

/// A run that has started.
pub struct Run {
    /// What the lab has said of itself.
    pub description: Description,
    /// The furthest that the run has got.
    pub progress: Progress,
    /// The frames so far.
    pub reel: Reel,
    /// The trails and impacts at the frame that is shown.
    pub recent: Recent,
    /// The least time under each title, from this run and those before it.
    pub records: BTreeMap<String, f64>,
    /// What is shown in place of any real frame while a body is being dragged.
    pub preview: Option<Frame>,
    /// What has happened since this was last taken.
    pub(super) happenings: Vec<Happening>,
    /// The earlier time that is shown, if one is.
    past: Option<f64>,
    /// The name of the body from which the run is seen, unless it is seen from the lab.
    carrier: Option<String>,
    /// The observer on that body, and what it sees of the frame that is shown.
    seen: Option<(Observer, Frame)>,
}

impl Run {
    /// Starts a run at its first frame.
    pub fn new(description: Description, frame: Frame) -> Run {
        Run::of_reel(description, Reel::new(frame, Reel::BOUND))
    }

    /// Makes a run that has got as far as its stored frames go.
    pub fn of_reel(description: Description, reel: Reel) -> Run {
        let mut recent = Recent::default();
        reel.frames().iter().for_each(|frame| recent.add(frame, None, description.pace()));
        let (progress, is_riding) = (Progress::at(reel.last().clone()), description.view.riding);
        let (records, preview, happenings, past, carrier, seen) = Default::default();
        let mut run =
            Run { description, progress, reel, recent, records, preview, happenings, past, carrier, seen };
        run.ride(is_riding);
        run
    }

    /// The frame that is shown, as it is seen in the scene: from the lab, or from the body that is ridden.
    /// Only its bodies, contacts and drawings may be used.
    pub fn seen(&self) -> &Frame {
        self.seen.as_ref().filter(|_| self.preview.is_none()).map_or_else(|| self.frame(), |(_, frame)| frame)
    }

    /// The observer of the frame that is shown, unless that is seen from the lab.
    pub fn observer(&self) -> Option<&Observer> {
        self.seen.as_ref().filter(|_| self.preview.is_none()).map(|(observer, _)| observer)
    }

    /// The observer of any frame of the run, likewise.
    pub(crate) fn observer_in(&self, frame: &Frame) -> Option<Observer> {
        Observer::on(self.carrier.as_ref()?, &self.reel, frame)
    }

    /// Sees the run from the body that its lab file names, or from the lab. Returns whether that is a change.
    pub(crate) fn ride(&mut self, is_riding: bool) -> bool {
        let carrier = self.description.view.carrier.as_ref().filter(|_| is_riding);
        let is_new = carrier != self.carrier.as_ref();
        if is_new {
            self.carrier = carrier.cloned();
            self.retrace();
        }
        is_new
    }

    fn retrace(&mut self) {
        self.recent.go_to(&self.reel, self.frame().time, self.carrier.as_deref(), self.description.pace());
        self.observe();
    }

    fn observe(&mut self) {
        let on = |name| Observer::with_rates(name, &self.reel, self.frame(), self.description.dt);
        self.seen =
            self.carrier.as_deref().and_then(on).map(|observer| (observer, observer.frame(self.frame())));
    }

    /// Whether the force with this index has a place in the legend. The hand has none until it is used, and a
    /// force that would tell a mystery has none.
    pub(crate) fn shows_label(&self, index: usize) -> bool {
        let (lab, frame) = (&self.description, self.frame());
        let reveals = |view: &BodyView| lab.reveals_any(&view.name, &[&lab.labels[index]]);
        (lab.hand != Some(index) || frame.is_handled)
            && (!lab.has_mystery() || frame.moving.iter().any(reveals))
    }

    /// A text that the lab has drawn, in the chosen language and with its decimal mark.
    pub fn say_drawn(&self, text: &str) -> String {
        with_decimal_mark(&self.description.say(text))
    }

    /// The lab's title in the chosen language.
    pub fn title(&self) -> String {
        self.description.say(&self.description.title)
    }

    /// The frame that is shown, as it is in the lab.
    pub fn frame(&self) -> &Frame {
        let past = || self.past.map(|time| &self.reel.frames()[self.reel.index_at(time)]);
        self.preview.as_ref().or_else(past).unwrap_or(&self.progress.frame)
    }

    /// Shows the frame of an earlier time, or the latest frame if no time is given.
    pub fn show(&mut self, past: Option<f64>) {
        if std::mem::replace(&mut self.past, past) != past {
            self.retrace();
        }
    }

    fn note_happenings(&mut self, frame: &Frame) {
        let impacts =
            frame.impacts.iter().map(|impact| Happening::Impact(moving_first(impact).map(Arc::clone)));
        let events =
            frame.events.iter().map(|event| Happening::Event { name: event.name.clone(), time: event.time });
        let room = MOST_HAPPENINGS.saturating_sub(self.happenings.len());
        self.happenings.extend(impacts.take(room / 2).chain(events).take(room));
    }

    /// Takes in the frames that a worker has sent.
    pub fn advance(&mut self, mut progress: Progress) {
        for frame in std::mem::take(&mut progress.between).into_iter().chain([progress.frame.clone()]) {
            if self.past.is_none() {
                self.recent.add(&frame, self.observer_in(&frame), self.description.pace());
            }
            self.note_happenings(&frame);
            self.reel.add(frame);
        }
        for drawing in &progress.frame.drawings {
            if let Drawing::Record { title, seconds } = drawing {
                let best = self.records.entry(title.clone()).or_insert(*seconds);
                *best = best.min(*seconds);
            }
        }
        self.progress = progress;
        self.observe();
    }
}
