//! The gallery. Each picture is drawn from the lab itself, so that a new plugin has one at once.

use std::collections::BTreeMap;
use std::time::Duration;

use forcelab_session::{
    Between, Ending, LabEntry, Launch, Launcher, Listing, Log, Reply, Request, Shelf, Task,
};
use forcelab_sim::{Failure, Options};
use forcelab_wording::{Language, Problem, Translations, text};

use crate::playback::Run;
use crate::scene::{Cast, Ghost, Layers, View};
use crate::screen::EMPTY_SCENE;

/// The topics of a course, in its order. Any other topic comes after them.
const TOPICS: [&str; 9] = [
    "Motion",
    "Forces",
    "Circles and gravity",
    "Energy",
    "Momentum",
    "Rotation",
    "Oscillations and waves",
    "Fluids and heat",
    "Charges",
];

/// The parts of the gallery, in their order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    /// The labs that a teacher is serving.
    Served,
    /// The lessons, whatever their topics.
    Lessons,
    /// The labs of one topic: its place in the course, and its name.
    Topic(usize, String),
    /// Scenes with no topic.
    Classics,
    /// Labs with a plugin and no topic.
    Games,
    /// Comparisons of solvers with no topic.
    Comparisons,
}

impl Section {
    /// The section of a lab that is on this shelf, and may have a topic.
    fn of(shelf: Shelf, topic: Option<String>) -> Section {
        match (shelf, topic.filter(|topic| !topic.trim().is_empty())) {
            (Shelf::Lessons, _) => Section::Lessons,
            (_, Some(topic)) => {
                Section::Topic(TOPICS.iter().position(|known| *known == topic).unwrap_or(TOPICS.len()), topic)
            }
            (Shelf::Classics, None) => Section::Classics,
            (Shelf::Plugins, None) => Section::Games,
            (Shelf::Comparisons, None) => Section::Comparisons,
        }
    }

    /// What is written over it. A topic may be among the `translations` of its first lab.
    fn heading(&self, translations: &Translations) -> String {
        match self {
            Section::Served => text!(shelf_served),
            Section::Lessons => text!(shelf_lessons),
            Section::Topic(_, topic) => translations.say(topic),
            Section::Classics => text!(shelf_classics),
            Section::Games => text!(shelf_games),
            Section::Comparisons => text!(shelf_comparisons),
        }
    }
}

/// The labs to choose from.
pub struct Gallery {
    /// There are no labs until a worker has listed them.
    pub labs: Vec<LabEntry>,
    /// The topic of each lab, or "".
    topics: Vec<String>,
    /// The indices of the labs in each section that has any.
    sections: BTreeMap<Section, Vec<usize>>,
    /// What has gone wrong, for the user to read.
    pub problems: Vec<String>,
    /// The previews that are ready, until the shell takes them to draw.
    pub previews: Vec<Preview>,
    launcher: Launcher,
    listing: Task<Result<Listing, Failure>>,
    /// The index of the first lab that the user can see. The pictures are made from there down.
    pub first_in_sight: Option<usize>,
    /// For each lab, whether its preview has been begun.
    is_previewed: Vec<bool>,
    /// The language of the numbers and the words in the pictures.
    language: Language,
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
            topics: Vec::new(),
            sections: BTreeMap::new(),
            first_in_sight: None,
            is_previewed: Vec::new(),
            language: Language::chosen(),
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
        if std::mem::replace(&mut self.language, Language::chosen()).tag() != self.language.tag() {
            self.is_previewed.fill(false);
            self.start_preview();
        }
        match (self.listing.take(), self.next.as_mut().and_then(Task::take)) {
            (Some(listing), _) => {
                let Listing { labs, warnings, .. } = listing.unwrap_or_else(|failure| Listing {
                    warnings: vec![failure.problem()],
                    ..Listing::default()
                });
                // The empty scene has a button of its own.
                for lab in labs.into_iter().filter(|lab| lab.name != EMPTY_SCENE) {
                    let topic = lab.topic();
                    self.file(Section::of(lab.shelf, topic.clone()), topic, lab);
                }
                self.problems.extend(warnings.iter().map(Problem::to_string));
            }
            (_, Some(preview)) => self.previews.push(preview),
            (None, None) => return false,
        }
        self.start_preview();
        true
    }

    /// The heading of each section, and the indices of its labs that have all the words of a `search`.
    pub fn found(&self, search: &str) -> Vec<(String, Vec<usize>)> {
        let search = search.to_lowercase();
        let section = |(section, labs): (&Section, &Vec<usize>)| {
            let heading = section.heading(&self.labs[*labs.first()?].translations);
            let is_wanted = |index: &usize| {
                let (LabEntry { name, title, translations, .. }, texts) =
                    (&self.labs[*index], self.texts(*index));
                let topic = &self.topics[*index];
                let words = format!(
                    "{heading} {topic} {} {name} {title} {}",
                    translations.say(topic),
                    texts.join(" ")
                )
                .to_lowercase();
                search.split_whitespace().all(|word| words.contains(word))
            };
            let labs: Vec<_> = labs.iter().copied().filter(is_wanted).collect();
            (!labs.is_empty()).then_some((heading, labs))
        };
        self.sections.iter().filter_map(section).collect()
    }

    /// The title and the summary of the lab with this index, in the chosen language if it has them.
    pub fn texts(&self, index: usize) -> [String; 2] {
        let LabEntry { title, summary, translations, .. } = &self.labs[index];
        [title, summary].map(|text| translations.say(text))
    }

    /// Adds a lab that a teacher is serving, once the others have been listed.
    pub fn add_served(&mut self, lab: LabEntry) {
        self.file(Section::Served, lab.topic(), lab);
        if self.next.is_none() {
            self.start_preview();
        }
    }

    fn file(&mut self, section: Section, topic: Option<String>, lab: LabEntry) {
        self.topics.push(topic.unwrap_or_default());
        self.sections.entry(section).or_default().push(self.labs.len());
        self.is_previewed.push(false);
        self.labs.push(lab);
    }

    fn start_preview(&mut self) {
        let in_order = self.sections.values().flatten().copied();
        let from_sight = in_order.clone().skip_while(|index| Some(*index) != self.first_in_sight);
        let next = from_sight.chain(in_order).find(|index| !self.is_previewed[*index]);
        self.next = next.map(|index| {
            self.is_previewed[index] = true;
            Task::new(Preview::of(self.launcher.clone(), index, self.labs[index].clone()))
        });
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
    let end = if lab.view.trails || lab.view.swept.is_some() { 0.8 * lab.duration } else { 0.6 * lab.pace() }
        .min(5.0 * lab.pace() * lab.view.speed);
    let mut run = Run::new(lab, frame);
    for frame in 1..=60 {
        let (until, budget) = (end * f64::from(frame) / 60.0, Duration::from_millis(5));
        let request = Request::Advance {
            commands: Vec::new(),
            until,
            ending: Ending::Before,
            budget,
            between: Between::Nothing,
        };
        let Ok(Reply::Advanced(progress)) = worker.ask(request).await else { break };
        run.advance(*progress);
    }
    Ok(run)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gallery_has_lessons_first_and_then_the_topics_of_a_course_in_order() {
        let mut sections = [
            (Shelf::Plugins, None),
            (Shelf::Classics, None),
            (Shelf::Classics, Some("Astronomy")),
            (Shelf::Classics, Some("Energy")),
            (Shelf::Comparisons, Some("Motion")),
            (Shelf::Lessons, Some("Charges")),
        ]
        .map(|(shelf, topic)| Section::of(shelf, topic.map(String::from)));
        sections.sort();
        assert_eq!(sections[0], Section::Lessons);
        assert!(sections[1..].iter().map(|section| section.heading(&Translations::default())).eq([
            "Motion",
            "Energy",
            "Astronomy",
            "Classic experiments",
            "Games"
        ]));
    }
}
