//! Editing a scene. Each change is made to the lab file's text, and the run starts again from that text.
//! So what is edited is what is saved, and a change that the lab refuses is simply not made.

mod adding;
mod aiming;
mod dragging;
mod field;
mod form;
mod grip;
mod handles;
mod history;
mod pieces;
mod pose;
mod questions;
mod snapping;
mod typing;

use forcelab_labfile::Document;
use forcelab_labfile::edit::{Part, Source, quoted};
use forcelab_sdk::Vec3;
use forcelab_session::Launch;
use forcelab_wording::{Problem, problem, text};

pub use self::adding::Addition;
pub(crate) use self::aiming::{aimed, draw_velocity, velocity_handle};
pub use self::field::{Edit, Field, FieldKind, Row};
use self::grip::Grip;
pub use self::handles::Handle;
use self::history::History;
pub use self::pieces::Piece;
use self::pieces::{Room, is_free};
pub use self::questions::Card;
use self::typing::Draft;
use crate::playback::{Playback, Run};
use crate::scene::View;

const LISTS: [&str; 6] = ["bodies", "forces", "joints", "sliders", "readouts", "events"];

/// The lab file as it is being edited.
pub struct Editor {
    history: History,
    /// The launch that the text was taken from.
    origin: Option<Launch>,
    /// The part whose form is shown. With none, the scene's own settings are shown.
    part: Option<Part>,
    /// Whether the next start is of an edit, which keeps the camera and selects the part.
    pub(crate) is_pending: bool,
    /// Whether a body that is added or dragged near a surface is set on it.
    pub snaps: bool,
    grip: Option<Grip>,
    /// The points of the file's joints, and how many bodies it lists.
    points: Vec<handles::Point>,
    body_count: usize,
    /// The list and the text of the part that has been copied.
    copied: Option<(&'static str, Source)>,
    draft: Option<Draft>,
    /// Whether the text has ever been typed in, and so may have changed the view or the plots too.
    pub(crate) was_typed_in: bool,
}

impl Default for Editor {
    fn default() -> Editor {
        Editor {
            history: History::EMPTY,
            origin: None,
            part: None,
            is_pending: false,
            snaps: true,
            grip: None,
            points: Vec::new(),
            body_count: 0,
            copied: None,
            draft: None,
            was_typed_in: false,
        }
    }
}

impl Editor {
    /// Takes in whatever the lab has accepted, or the user has set elsewhere.
    pub fn refresh(&mut self, playback: &Playback) {
        let launch = &playback.setup().launch;
        if let Some(run) =
            playback.run().filter(|_| !playback.is_starting() && self.origin.as_ref() != Some(launch))
        {
            let source = launch.source(&run.description);
            // A slider that has been moved is a step to undo. An edit that the lab has refused is none.
            match self.origin.replace(launch.clone()) {
                Some(_) if source != self.history.source => self.history.push(source),
                _ => self.history.source = source,
            }
            let source = &self.history.source;
            (self.points, self.body_count) =
                (handles::points(source, &run.description), source.items("bodies").len());
            self.part.take_if(|part| self.history.source.get(&part.path("")).is_none());
        }
    }

    /// The lab file's text, as it has been typed.
    pub fn text(&self) -> &str {
        self.draft.as_ref().map_or(&self.history.source.0, |draft| &draft.text)
    }

    /// Takes a new text. The scene follows it once the typing pauses, unless it has a fault.
    pub fn type_text(&mut self, text: String) {
        let fault = self.draft.take().and_then(|draft| draft.fault);
        self.draft = (text != self.history.source.0).then(|| Draft::new(text, fault));
    }

    /// Why the scene does not follow the text that has been typed.
    pub fn fault(&self) -> Option<&Problem> {
        self.draft.as_ref()?.fault.as_ref()
    }

    /// Whether there is typed text that the scene does not follow.
    pub fn has_draft(&self) -> bool {
        self.draft.is_some()
    }

    pub(crate) fn work(&mut self) -> bool {
        self.draft.as_mut().is_some_and(Draft::work)
    }

    /// Lets `seconds` pass. Returns whether a typed text has been accepted or refused.
    pub(crate) fn tick(&mut self, playback: &mut Playback, seconds: f64) -> bool {
        let Some(verdict) = self.draft.as_mut().and_then(|draft| draft.tick(playback, seconds)) else {
            return false;
        };
        if let Some(lab) = verdict {
            self.history.push(Source(lab.text()));
            playback.retype(lab);
            (self.draft, self.origin, self.is_pending, self.was_typed_in) = (None, None, true, true);
        }
        true
    }

    /// The part whose form is shown.
    pub fn part(&self) -> Option<Part> {
        self.part
    }

    /// What a menu calls that part.
    pub fn title(&self) -> String {
        let title =
            |part: Part| Some(form::title(&Source(self.history.source.get(&part.path(""))?.into()), part));
        self.part.and_then(title).unwrap_or(text!(the_scene))
    }

    /// The scene and all its parts, each with its title.
    pub fn parts(&self) -> Vec<(Option<Part>, String)> {
        let parts = LISTS.into_iter().flat_map(|list| {
            let items = self.history.source.items(list).into_iter().enumerate();
            items.map(move |(index, item)| {
                (Some(Part { list, index }), form::title(&item, Part { list, index }))
            })
        });
        [(None, text!(the_scene))].into_iter().chain(parts).collect()
    }

    /// The form that is shown.
    pub fn form(&self) -> Vec<Row> {
        form::rows(&self.history.source, self.part)
    }

    /// The form of the lesson's questions and mysteries.
    pub fn cards(&self, run: &Run) -> Vec<Card> {
        questions::cards(&self.history.source, run)
    }

    /// The names of the file's bodies.
    pub fn bodies(&self) -> Vec<String> {
        form::bodies(&self.history.source, false)
    }

    /// Whether the run has bodies from a plugin or a region, which are not in the file's list.
    pub fn lacks_bodies_of(&self, run: &Run) -> bool {
        run.frame().bodies().count() > self.body_count
    }

    /// Whether there is an edit to undo, or with `forward` one to redo.
    pub fn can_undo(&self, forward: bool) -> bool {
        self.history.can_go(forward)
    }

    /// Undoes an edit, or with `forward` redoes one.
    pub fn undo(&mut self, playback: &mut Playback, forward: bool) {
        self.refresh(playback);
        if self.history.go(forward) {
            self.run(playback);
        }
    }

    /// Adds a body, and shows its form.
    pub fn add_piece(&mut self, playback: &mut Playback, view: &View, piece: Piece) {
        let (start, snaps) =
            (playback.run().map(|run| run.reel.frames()[0].clone()).unwrap_or_default(), self.snaps);
        self.part = Some(self.change(playback, |source| piece.add_to(source, &start, view, snaps)));
    }

    /// The other parts that can be added.
    pub fn additions(&self, run: &Run, view: &View) -> Vec<Addition> {
        adding::additions(&self.history.source, self.part, &run.reel.frames()[0], view)
    }

    /// Adds one of those parts, and shows its form.
    pub fn add(&mut self, playback: &mut Playback, addition: &Addition) {
        self.part = self.change(playback, |source| addition.add_to(source));
    }

    /// Copies the part that is shown.
    pub fn copy(&mut self) {
        let text = |part: Part| Some((part.list, Source(self.history.source.get(&part.path(""))?.into())));
        self.copied = self.part.and_then(text).or(self.copied.take());
    }

    /// Whether a part has been copied.
    pub fn can_paste(&self) -> bool {
        self.copied.is_some()
    }

    /// Adds the part that was copied, under a new name. A body goes to a free place in view, beside the old one.
    pub fn paste(&mut self, playback: &mut Playback, view: Option<&View>) {
        let Some(((list, mut item), (run, view))) = self.copied.clone().zip(playback.run().zip(view)) else {
            return;
        };
        let (start, room, name) = (&run.reel.frames()[0], Room::of(view), item.shown("name"));
        if let Some(own) = name.as_ref().and_then(|name| start.body(name)).filter(|_| list == "bodies") {
            let (old, stride) = (own.body, own.body.rotation * Vec3::x() * room.unit);
            let places = (1..40)
                .flat_map(|count| [1.0, -1.0].map(|side| old.position + stride * (side * f64::from(count))));
            let free = places
                .filter(|place| room.within(*place) == *place)
                .find(|place| is_free(&old.at(*place), start, room.unit));
            pose::write_vector(
                &mut item,
                "position",
                old.position,
                free.unwrap_or(old.position + Vec3::y() * room.unit),
            );
        }
        let index = self.change(playback, |source| {
            name.inspect(|name| {
                item.set("name", &quoted(&source.free_name(list, name.trim_end_matches(char::is_numeric))))
            });
            source.push(list, &item.0)
        });
        self.part = Some(Part { list, index });
    }

    /// Deletes the part that is shown. Returns how many other parts needed it, and have gone with it.
    pub(crate) fn delete(&mut self, playback: &mut Playback) -> usize {
        self.part.take().map_or(0, |part| self.change(playback, |source| source.delete(part)))
    }

    /// Gives a field a new value. Returns false if that is a name which cannot be used.
    pub(crate) fn fill(&mut self, playback: &mut Playback, field: &Field, new: &str) -> bool {
        let is_taken = |list| {
            self.history
                .source
                .items(list)
                .iter()
                .any(|item| item.shown("name").as_deref() == Some(new.trim()))
        };
        if matches!(field.kind, FieldKind::Name(part) if new.trim().is_empty() || is_taken(part.list)) {
            playback.notices.push(problem!(name_is_taken));
            return false;
        }
        self.change(playback, |source| field.write(source, new));
        true
    }

    /// Shows a part's form, and selects its body in the scene.
    pub fn choose(&mut self, part: Option<Part>, run: &Run, view: &mut View) {
        self.part = part;
        // The file's bodies are made first, in the file's order.
        let index = part.filter(|part| part.list == "bodies").map(|part| part.index as u64);
        view.selected = run.frame().bodies().find(|view| Some(view.order) == index).map(|view| view.body.id);
    }

    /// Shows the form of the body that is selected in the scene.
    pub(crate) fn follow_selection(&mut self, playback: &Playback, view: Option<&View>) {
        self.refresh(playback);
        let selected = playback.run().zip(view).and_then(|(run, view)| view.selection(run.frame()));
        let part = selected.map(|body| Part { list: "bodies", index: body.order as usize });
        self.part = part.filter(|part| self.history.source.get(&part.path("")).is_some());
    }

    fn change<T>(&mut self, playback: &mut Playback, change: impl FnOnce(&mut Source) -> T) -> T {
        self.refresh(playback);
        let mut new = self.history.source.clone();
        let result = change(&mut new);
        match Document::read("", &new.0) {
            Err(problem) => playback.notices.push(problem),
            Ok(_) if new == self.history.source => {}
            Ok(_) => {
                self.history.push(new);
                self.run(playback);
            }
        }
        result
    }

    fn run(&mut self, playback: &mut Playback) {
        playback.edit(self.history.source.0.clone());
        (self.origin, self.is_pending) = (None, true);
    }
}
