//! Editing a scene. Each change is made to the lab file's text, and the run starts again from that text.
//! So what is edited is what is saved, and a change that the lab refuses is simply not made.

mod adding;
mod field;
mod form;
mod grip;
mod history;
mod typing;

use emath::Pos2;
use forcelab_labfile::Document;
use forcelab_labfile::edit::{Part, Piece, Source};
use forcelab_sdk::Body;
use forcelab_session::Launch;
use forcelab_wording::{Problem, problem, text};

pub use self::adding::{Addition, piece_name};
pub use self::field::{Field, FieldKind};
pub use self::form::Row;
use self::grip::Grip;
use self::history::History;
use self::typing::Draft;
use crate::marks::Sheet;
use crate::playback::{Playback, Run};
use crate::scene::{Projection, View};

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
    draft: Option<Draft>,
    /// Whether the text has ever been typed in, and so may have changed the view or the plots too.
    pub(crate) was_typed_in: bool,
}

/// What the pointer is doing to the selected body, or to the handle of its velocity.
pub struct Drag {
    /// Where the button went down, if the drag has just begun.
    pub origin: Option<Pos2>,
    /// Whether it is the velocity that is dragged.
    pub aims: bool,
    /// Where the pointer is.
    pub place: Option<Pos2>,
    /// Whether the button is still down.
    pub is_held: bool,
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
            (self.history.source, self.origin) = (launch.source(&run.description), Some(launch.clone()));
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

    /// The names of the file's bodies, or only of its planes and grounds.
    pub fn bodies(&self, only_planes: bool) -> Vec<String> {
        let is_able =
            |body: &Source| !only_planes || matches!(body.variant("shape"), Some("Plane" | "Ground"));
        self.history
            .source
            .items("bodies")
            .into_iter()
            .filter(is_able)
            .filter_map(|body| body.shown("name"))
            .collect()
    }

    /// Whether the run has bodies from a plugin or a region, which are not in the file's list.
    pub fn lacks_bodies_of(&self, run: &Run) -> bool {
        run.frame().bodies().count() > self.history.source.items("bodies").len()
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
        self.part =
            Some(self.change(playback, |source| adding::add_piece(source, piece, &start, view, snaps)));
    }

    /// The other parts that can be added.
    pub fn additions(&self, run: &Run, view: &View) -> Vec<Addition> {
        adding::additions(&self.history.source, self.part, &run.reel.frames()[0], view)
    }

    /// Adds one of those parts, and shows its form.
    pub fn add(&mut self, playback: &mut Playback, addition: &Addition) {
        self.part = self.change(playback, |source| addition.add_to(source));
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

    pub(crate) fn is_dragging(&self) -> bool {
        self.grip.is_some()
    }

    /// The body that can be dragged now, as it is in the file. Only the start of a run is in the file.
    fn draggable(&self, playback: &Playback, view: &View) -> Option<Body> {
        let is_at_start = !playback.is_starting() && !playback.is_playing() && playback.time() == 0.0;
        self.part.filter(|part| is_at_start && part.list == "bodies")?;
        // A driven body is not at its `position`, but wherever its `motion` adds to that.
        Some(view.selection(&playback.run()?.reel.frames()[0])?.body).filter(|body| !body.is_scripted())
    }

    /// Draws the velocity of the body that can be dragged, and returns where the handle that aims it goes.
    pub fn draw_velocity(
        &self,
        sheet: &mut Sheet,
        playback: &Playback,
        view: &View,
        projection: &Projection,
    ) -> Option<Pos2> {
        let body = self.draggable(playback, view).filter(|body| !body.fixed)?;
        let shown = self.grip.as_ref().map_or(body, |grip| grip.bodies[1]);
        let scale = view.scales.speed.points_per_unit(view.arrow_size);
        Some(grip::draw_velocity(sheet, &shown, projection.point(shown.position)?, scale, projection))
    }

    /// Moves or aims the selected body. The run starts again when the button is let go.
    pub(crate) fn drag(
        &mut self,
        playback: &mut Playback,
        view: &View,
        projection: &Projection,
        drag: &Drag,
    ) -> Option<()> {
        let (body, part) = self.draggable(playback, view).zip(self.part)?;
        if let Some(origin) = drag.origin {
            let offset = projection.point(body.position)? - origin;
            self.grip = Some(Grip::new(body, (!drag.aims).then_some(offset)));
        }
        let (grip, start) = (self.grip.as_mut()?, &playback.run()?.reel.frames()[0]);
        let scale = view.scales.speed.points_per_unit(view.arrow_size);
        drag.place.into_iter().for_each(|place| grip.follow(place, start, scale, self.snaps, projection));
        if drag.is_held {
            let preview = grip::with_body(start, grip.bodies[1]);
            playback.runs_mut().for_each(|run| run.preview = Some(preview.clone()));
        } else {
            let grip = self.grip.take()?;
            self.change(playback, |source| grip.write(source, part));
        }
        Some(())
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
