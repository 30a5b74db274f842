//! Editing a scene. Each change is made to the lab file's text, and the run starts again from that.
//! So what is edited is what is saved, and a change that the lab refuses is simply not made.

mod dragging;
mod form;

use egui::{Button, ComboBox, Ui};
use forcelab_host::Launch;
use forcelab_labfile::Document;
use forcelab_labfile::edit::{Part, Piece, Source, quoted, renamed_in};
use forcelab_sdk::Vec3;
use forcelab_sim::figures::significant;

use self::form::Change;
use super::LabScreen;
use super::controls::subheading;
use crate::{overlay, theme, view};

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
                if ui.button(theme::words(piece.name())).on_hover_text("Add one").clicked() {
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

    /// It goes at a free place in the middle of the view, and on the last plane if there is one.
    fn add_piece(&mut self, piece: Piece) {
        let (Some(run), Some(view)) = (self.playback.run(), &self.view) else { return };
        let size = overlay::round_below(0.07 * view.size());
        let middle = view.camera.focus().map(|coordinate| overlay::rounded(coordinate, size));
        let start = &run.reel.frames()[0];
        let plane =
            start.fixed.iter().filter(|view| view.body.shape().is_endless()).max_by_key(|view| view.order);
        let plane = plane.filter(|_| self.editor.snaps && matches!(piece, Piece::Ball | Piece::Block));
        let is_free = |place: &Vec3| {
            let landed = plane.map_or(*place, |plane| view::foot(&plane.body, *place).0);
            start
                .bodies()
                .all(|view| view.body.shape().is_endless() || view.body.distance_to(landed).0 > size)
        };
        let place = match piece {
            Piece::Ramp | Piece::Floor => Vec3::zeros(),
            Piece::Anchor => middle + Vec3::y() * (4.0 * size),
            _ => (0..100)
                .map(|count| middle + Vec3::x() * (2.0 * size * f64::from(count)))
                .find(is_free)
                .unwrap_or(middle),
        };
        let on = plane
            .map(|plane| plane.order)
            .and_then(|index| self.editor.source.shown(&format!("bodies/{index}/name")));
        let mut added = None;
        self.edit(|source| {
            let part = *added.insert(source.add_body(
                piece,
                place.map(|coordinate| overlay::rounded(coordinate, size)),
                size,
            ));
            source.put(&part.path("on"), on.as_deref().map(quoted).as_deref());
        });
        self.editor.part = added;
    }

    /// What joins bodies starts between the selected one and the last other.
    fn add_menu(&mut self, ui: &mut Ui) {
        let bodies = self.editor.source.items("bodies");
        let selected = self.editor.part.filter(|part| part.list == "bodies").map(|part| part.index);
        let mut order: Vec<_> = (0..bodies.len()).rev().collect();
        let moves =
            |body: &Source| body.variant("shape") != Some("Plane") && body.get("fixed") != Some("true");
        order.sort_by_key(|index| (!moves(&bodies[*index]), Some(*index) != selected));
        let names: Vec<_> = order
            .into_iter()
            .filter_map(|index| {
                Some((bodies[index].shown("name")?, bodies[index].variant("shape") == Some("Plane")))
            })
            .collect();
        let first = names.first().map(|(name, _)| name.clone());
        let other = |wants_plane: bool| {
            names.iter().skip(1).min_by_key(|(_, is_plane)| *is_plane != wants_plane).map(|(name, _)| name)
        };
        let pair =
            |wants_plane| Some(format!("{}, {}", quoted(first.as_ref()?), quoted(other(wants_plane)?)));
        let formula = |part: &str| Some(quoted(&format!("{}.{part}", first.as_ref()?)));
        // With a length of its own, a spring is stretched when its body is dragged.
        let start = self.playback.run().map(|run| &run.reel.frames()[0]);
        let place = |name: &String| Some(start?.body(name)?.body.position);
        let length =
            first.as_ref().and_then(place).zip(other(false).and_then(place)).map(|(a, b)| (a - b).norm());
        let length = length.map_or(String::new(), |length| format!(", length: {}", significant(length, 3)));
        let offers = [
            (
                "Spring",
                "forces",
                "",
                pair(false).map(|pair| format!("Spring(between: ({pair}), stiffness: 20{length})")),
            ),
            ("Rod", "joints", "", pair(false).map(|pair| format!("Rod(between: ({pair}))"))),
            ("Rope", "joints", "", pair(false).map(|pair| format!("Rope(between: ({pair}))"))),
            ("Pulley", "joints", "", self.pulley(first.as_deref().zip(other(false).map(String::as_str)))),
            (
                "Push",
                "forces",
                "",
                first.as_ref().map(|name| format!("Push(on: {}, force: (1, 0, 0))", quoted(name))),
            ),
            ("Drag", "forces", "", Some("Drag(linear: 0.1)".into())),
            ("Gravitation", "forces", "", Some("Gravitation()".into())),
            ("Coulomb force", "forces", "", Some("Coulomb()".into())),
            ("Field", "forces", "", Some("Field(magnetic: (0, 0, 1))".into())),
            ("Slider", "sliders", "value", Some("value: 1, range: (0, 10)".into())),
            (
                "Readout",
                "readouts",
                "reading",
                formula("speed").map(|value| format!("value: {value}, unit: \"m/s\"")),
            ),
            ("Event: a gate", "events", "gate", formula("x - 1").map(|value| format!("when: Zero({value})"))),
            ("Event: an impact", "events", "impact", pair(true).map(|pair| format!("when: Impact({pair})"))),
        ];
        for (title, list, name, text) in offers {
            let button = ui
                .add_enabled(text.is_some(), Button::new(title))
                .on_disabled_hover_text("Add its bodies first");
            let Some(text) = text.filter(|_| button.clicked()) else { continue };
            let mut added = None;
            self.edit(|source| {
                added = Some(if name.is_empty() {
                    Part { list, index: source.push(list, &text) }
                } else {
                    source.add_named(list, name, &text)
                })
            });
            self.editor.part = added;
        }
    }

    /// Over two points that stand above the bodies.
    fn pulley(&self, names: Option<(&str, &str)>) -> Option<String> {
        let ((a, b), start) = (names?, &self.playback.run()?.reel.frames()[0]);
        let places = [start.body(a)?, start.body(b)?].map(|view| view.body.position);
        let height = places[0].y.max(places[1].y) + overlay::round_below(0.3 * self.view.as_ref()?.size());
        let over = places.map(|place| forcelab_labfile::edit::vector([place.x, height, place.z]));
        Some(format!("Pulley(between: ({}, {}), over: ({}))", quoted(a), quoted(b), over.join(", ")))
    }
}
