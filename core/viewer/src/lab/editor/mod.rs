//! Editing a scene. Each change is made to the lab file's text, and the run starts again from that.
//! So what is edited is what is saved, and a change that the lab refuses is simply not made.

mod adding;
mod dragging;
mod form;

use egui::{Button, ComboBox, Ui};
use forcelab_host::Launch;
use forcelab_labfile::Document;
use forcelab_labfile::edit::{Part, Piece, Source, renamed_in};

use self::form::Change;
use super::LabScreen;
use super::controls::subheading;
use crate::theme;
use crate::wording::words;

/// Undo keeps at most this many bytes of earlier texts.
const UNDO_BYTES: usize = 64_000_000;

const LISTS: [&str; 6] = ["bodies", "forces", "joints", "sliders", "readouts", "events"];

pub struct Editor {
    /// The lab file as it is being edited, and the launch that it was taken from.
    source: Source,
    origin: Option<Launch>,
    /// The texts to go back to, and those to go forward to again.
    stacks: [Vec<Source>; 2],
    /// With none, the scene's own settings are shown.
    part: Option<Part>,
    /// Whether the next start is of an edit, which keeps the camera and selects the part.
    pub is_pending: bool,
    snaps: bool,
    grip: Option<dragging::Grip>,
}

impl Default for Editor {
    fn default() -> Editor {
        Editor {
            source: Source(String::new()),
            origin: None,
            stacks: Default::default(),
            part: None,
            is_pending: false,
            snaps: true,
            grip: None,
        }
    }
}

impl Editor {
    pub fn is_dragging(&self) -> bool {
        self.grip.is_some()
    }
}

impl LabScreen {
    /// Takes in whatever the lab has accepted, or the user has set elsewhere.
    fn refresh_source(&mut self) {
        let (launch, editor) = (self.playback.launch().0, &mut self.editor);
        if let Some(run) = self
            .playback
            .run()
            .filter(|_| !self.playback.is_starting() && editor.origin.as_ref() != Some(launch))
        {
            (editor.source, editor.origin) = (launch.source(&run.description), Some(launch.clone()));
            editor.part.take_if(|part| editor.source.get(&part.path("")).is_none());
        }
    }

    fn edit(&mut self, change: impl FnOnce(&mut Source)) {
        self.refresh_source();
        let mut new = self.editor.source.clone();
        change(&mut new);
        match Document::read("the scene", &new.0) {
            Err(problem) => self.playback.notices.push(problem.to_string()),
            Ok(_) if new == self.editor.source => {}
            Ok(_) => {
                let [undo, redo] = &mut self.editor.stacks;
                undo.push(self.editor.source.clone());
                undo.drain(..undo.len().saturating_sub((UNDO_BYTES / new.0.len()).max(1)));
                redo.clear();
                self.run_source(new);
            }
        }
    }

    fn run_source(&mut self, source: Source) {
        self.playback.edit(source.0.clone());
        (self.editor.source, self.editor.origin, self.editor.is_pending) = (source, None, true);
    }

    /// Or with `forward`, redoes.
    pub(super) fn undo(&mut self, forward: bool) {
        self.refresh_source();
        let (editor, from) = (&mut self.editor, usize::from(forward));
        // A change that was refused has left the text as it was.
        while editor.stacks[from].pop_if(|text| *text == editor.source).is_some() {}
        if let Some(source) = editor.stacks[from].pop() {
            editor.stacks[1 - from].push(editor.source.clone());
            self.run_source(source);
        }
    }

    pub(super) fn delete_part(&mut self) {
        let Some(part) = self.editor.part.take() else { return };
        let mut others = 0;
        self.edit(|source| others = source.delete(part));
        if others > 0 {
            self.tell(
                format!("What needed it has gone with it: {others} more. Undo brings all back."),
                false,
            );
        }
    }

    /// A body that is clicked in the scene is the one that is edited.
    pub(super) fn edit_selection(&mut self) {
        self.refresh_source();
        let order = self
            .playback
            .run()
            .zip(self.view.as_ref())
            .and_then(|(run, view)| Some(view.selection(run.frame())?.order as usize));
        self.editor.part = order
            .map(|index| Part { list: "bodies", index })
            .filter(|part| self.editor.source.get(&part.path("")).is_some());
    }

    /// And the other way round. The file's bodies are made first, in its order.
    pub(super) fn select_edited(&mut self) {
        let (Some(run), Some(view)) = (self.playback.run(), &mut self.view) else { return };
        let part = self.editor.part.filter(|part| part.list == "bodies");
        view.selected = part
            .and_then(|part| run.frame().bodies().find(|view| view.order == part.index as u64))
            .map(|view| view.body.id);
    }

    pub(super) fn edit_page(&mut self, ui: &mut Ui) {
        self.refresh_source();
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        ui.spacing_mut().button_padding.x = 7.0;
        ui.horizontal_wrapped(|ui| {
            for piece in Piece::ALL {
                if ui.button(words(piece.name())).on_hover_text("Add one").clicked() {
                    self.add_piece(piece);
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.menu_button("Add more…", |ui| self.add_menu(ui));
            for (title, keys, forward) in [("Undo", "Ctrl+Z", false), ("Redo", "Ctrl+Y", true)] {
                if ui
                    .add_enabled(!self.editor.stacks[usize::from(forward)].is_empty(), Button::new(title))
                    .on_hover_text(keys)
                    .clicked()
                {
                    self.undo(forward);
                }
            }
            ui.checkbox(&mut self.editor.snaps, "Snap")
                .on_hover_text("A body that is added or dragged near a surface is set on it");
        });
        ui.separator();
        ui.horizontal(|ui| {
            let (source, was) = (&self.editor.source, self.editor.part);
            let title =
                was.and_then(|part| Some(form::title(&Source(source.get(&part.path(""))?.into()), part)));
            let menu = ComboBox::from_id_salt("part").width(theme::scaled(250.0)).height(420.0).truncate();
            menu.selected_text(title.unwrap_or("The scene".into())).show_ui(ui, |ui| {
                ui.selectable_value(&mut self.editor.part, None, "The scene");
                for list in LISTS {
                    for (index, item) in source.items(list).iter().enumerate() {
                        ui.selectable_value(
                            &mut self.editor.part,
                            Some(Part { list, index }),
                            form::title(item, Part { list, index }),
                        );
                    }
                }
            });
            if self.editor.part != was {
                self.select_edited();
            }
            if ui.add_enabled(self.editor.part.is_some(), Button::new("Delete")).clicked() {
                self.delete_part();
            }
        });
        match form::show(ui, &self.editor.source, self.editor.part) {
            Some(Change::Put(fields)) => {
                self.edit(|source| fields.iter().for_each(|(path, value)| source.put(path, value.as_deref())))
            }
            Some(Change::Rename(part, new)) => self.rename(part, &new),
            None => {}
        }
        let is_made = self
            .playback
            .run()
            .is_some_and(|run| run.frame().bodies().count() > self.editor.source.items("bodies").len());
        if is_made && self.editor.part.is_none() {
            subheading(ui, "Bodies from a plugin or a region are not edited here.");
        }
    }

    fn rename(&mut self, part: Part, new: &str) {
        let source = &self.editor.source;
        if new.is_empty()
            || source.items(part.list).iter().any(|item| item.shown("name").as_deref() == Some(new))
        {
            return self.playback.notices.push("Give it a name that no other has.".into());
        }
        let old = source.shown(&part.path("name")).unwrap_or_default();
        self.edit(|source| source.rename(part, new));
        let plots = self
            .desk
            .plots
            .iter_mut()
            .filter(|plot| !plot.trials)
            .flat_map(|plot| plot.y.iter_mut().chain([&mut plot.x]));
        for name in plots.chain(self.desk.measured.iter_mut().map(|series| &mut series.quantity)) {
            *name = renamed_in(name, &old, new, part.list == "bodies");
        }
    }
}
