//! The fields of one part of a lab file. Any number may be typed as a formula, and an empty field has
//! its default.

use egui::{ComboBox, Label, RichText, Ui};
use forcelab_labfile::edit::{Part, Source, quoted, typed};

use crate::lab::controls::{field, paragraph};
use crate::theme;
use crate::wording::words;

/// What the user has done.
pub enum Change {
    /// Paths, each with its new value, or none to remove it.
    Put(Vec<(String, Option<String>)>),
    Rename(Part, String),
}

struct Form<'a> {
    ui: &'a mut Ui,
    source: &'a Source,
    /// What all paths start with.
    prefix: String,
    change: Option<Change>,
}

/// What a part is called in a menu.
pub fn title(item: &Source, part: Part) -> String {
    let ends: Vec<_> =
        ["between/0", "between/1", "on"].into_iter().filter_map(|path| item.shown(path)).collect();
    match (part.list, item.shown("name")) {
        ("bodies", name) => name.unwrap_or(format!("body {}", part.index + 1)),
        ("forces" | "joints", _) => format!("{} {}", item.variant("").unwrap_or_default(), ends.join(" – ")),
        (list, name) => format!("{} {}", words(list.trim_end_matches('s')), name.unwrap_or_default()),
    }
}

pub fn show(ui: &mut Ui, source: &Source, part: Option<Part>) -> Option<Change> {
    let mut form =
        Form { ui, source, prefix: part.map_or(String::new(), |part| part.path("") + "/"), change: None };
    let Some(part) = part else {
        form.scene();
        return form.change;
    };
    if !["forces", "joints"].contains(&part.list) {
        let name =
            form.row("Name", |form| field(form.ui, &part.path("name"), &form.shown("name"), "", 150.0));
        form.change = name.map(|name| Change::Rename(part, name.trim().into()));
    }
    match part.list {
        "bodies" => form.body(part),
        "sliders" => {
            form.number("Value", "value", "");
            form.numbers("Range", "range", &["0", "1"]);
            form.text("Unit", "unit");
            form.ui.small("Type its name into any field for a number.");
        }
        "readouts" => {
            form.text("Value", "value");
            form.text("Expected", "expected");
            form.text("Unit", "unit");
        }
        "events" => {
            match source.variant(&part.path("when")) {
                Some("Zero") => form.text("At zero of", "when/0"),
                _ => form.pair("when"),
            }
            form.switch("Stops the run", "stop");
        }
        _ => form.law(source.variant(&part.path("")).unwrap_or_default()),
    }
    form.change
}

impl Form<'_> {
    fn scene(&mut self) {
        self.text("Title", "title");
        self.numbers("Gravity (m/s²)", "gravity", &["0", "-9.81", "0"]);
        self.number("Step, dt (s)", "dt", "1/240");
        self.number("Duration (s)", "duration", "10");
        self.switch("Pause at its end", "view/pause");
        self.switch("Wait for Play at the start", "view/wait");
        self.ui.weak("Notes, in Markdown");
        if let Some(notes) = paragraph(self.ui, "notes", &self.source.shown("notes").unwrap_or_default()) {
            self.put("notes", (!notes.is_empty()).then(|| quoted(&notes)));
        }
    }

    fn body(&mut self, part: Part) {
        let shape = self.source.variant(&part.path("shape")).unwrap_or_default();
        match (shape, self.source.tilt_of(part)) {
            ("Sphere", _) => self.number("Radius (m)", "shape/radius", ""),
            ("Box", _) => self.numbers("Size (m)", "shape/size", &["1"; 3]),
            ("Plane", Some(tilt)) => {
                let new = self.row("Angle (°)", |form| field(form.ui, &part.path("tilt"), &tilt, "", 150.0));
                new.into_iter().for_each(|new| {
                    self.put("shape/normal", Some(Source::tilted(typed(&new).trim_matches('"'))))
                });
            }
            ("Plane", None) => self.numbers("Normal", "shape/normal", &["0", "1", "0"]),
            ("Ground", _) => self.number("Hole (m)", "shape/hole", ""),
            _ => {}
        }
        let is_endless = ["Plane", "Ground"].contains(&shape);
        let moves = !is_endless && self.shown("fixed") != "true";
        self.numbers("Position (m)", "position", &["0"; 3]);
        if moves {
            self.numbers("Velocity (m/s)", "velocity", &["0"; 3]);
        }
        if !is_endless {
            self.number("Mass (kg)", "mass", "1");
        }
        if shape != "Point" {
            self.number("Friction", "friction", "the other's, or 0");
            self.number("Restitution", "restitution", "the other's, or 1");
            self.number("Static friction", "static_friction", "as friction");
        }
        if !is_endless {
            self.body_menu("Stands on", "on", true, |body| {
                matches!(body.variant("shape"), Some("Plane" | "Ground"))
            });
            self.switch("Fixed", "fixed");
            // A body that has just been fixed loses its motion.
            if let Some(Change::Put(fields)) = self.change.as_mut().filter(|_| moves) {
                let is_fixed_now = fields.iter().any(|(path, _)| *path == part.path("fixed"));
                fields.extend(
                    ["velocity", "spin"]
                        .map(|field| (part.path(field), None))
                        .into_iter()
                        .filter(|_| is_fixed_now),
                );
            }
            self.number("Charge (C)", "charge", "0");
        }
        if shape == "Box" && self.source.get(&part.path("rotation")).is_some() {
            self.number("Turned by (°)", "rotation/degrees", "");
            self.numbers("about", "rotation/axis", &["0", "0", "1"]);
        } else if shape == "Box" {
            let new = self
                .row("Turned by (°)", |form| field(form.ui, &part.path("rotation/degrees"), "", "0", 150.0));
            new.into_iter().for_each(|new| {
                self.put("rotation", Some(format!("(axis: (0, 0, 1), degrees: {})", typed(&new))))
            });
        }
        if moves && shape != "Point" {
            self.numbers("Spin (rad/s)", "spin", &["0"; 3]);
        }
        if shape == "Sphere" {
            self.number("I / mr²", "inertia_factor", "0.4");
        }
        self.text("Colour", "color");
    }

    fn law(&mut self, kind: &str) {
        if ["Spring", "Rod", "Rope", "Pulley"].contains(&kind) {
            self.pair("between");
            self.number("Length (m)", "length", "as it starts");
        }
        match kind {
            "Spring" => {
                self.number("Stiffness (N/m)", "stiffness", "");
                self.number("Damping (kg/s)", "damping", "0");
            }
            "Pulley" => [("Over (m)", "over/0"), ("and (m)", "over/1")]
                .into_iter()
                .for_each(|(title, path)| self.numbers(title, path, &["0"; 3])),
            "Push" => {
                self.body_menu("On", "on", false, |_| true);
                self.numbers("Force (N)", "force", &["0"; 3]);
            }
            "Drag" => {
                self.body_menu("Only on", "on", true, |_| true);
                self.number("Linear (kg/s)", "linear", "0");
                self.number("Quadratic (kg/m)", "quadratic", "0");
            }
            "Gravitation" => self.number("G", "g", "6.674e-11"),
            "Coulomb" => self.number("k", "k", "8.988e9"),
            "Field" => {
                self.numbers("E (V/m)", "electric", &["0"; 3]);
                self.numbers("B (T)", "magnetic", &["0"; 3]);
            }
            _ => {}
        }
    }

    fn shown(&self, path: &str) -> String {
        self.source.shown(&format!("{}{path}", self.prefix)).unwrap_or_default()
    }

    fn put(&mut self, path: &str, value: Option<String>) {
        self.change = Some(Change::Put(vec![(format!("{}{path}", self.prefix), value)]));
    }

    fn row<T>(&mut self, title: &str, contents: impl FnOnce(&mut Form) -> T) -> T {
        let Form { ui, source, prefix, change } = self;
        let row = ui.horizontal(|ui| {
            let size = egui::vec2(theme::scaled(116.0), ui.spacing().interact_size.y);
            ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.set_min_size(size);
                ui.add(Label::new(RichText::new(title).size(theme::scaled(14.5))).truncate());
            });
            let mut inner = Form { ui, source, prefix: prefix.clone(), change: None };
            (contents(&mut inner), inner.change)
        });
        *change = row.inner.1.or(change.take());
        row.inner.0
    }

    fn entry(&mut self, title: &str, path: &str, hint: &str, written: fn(&str) -> String) {
        self.row(title, |form| {
            if let Some(new) =
                field(form.ui, &format!("{}{path}", form.prefix), &form.shown(path), hint, 200.0)
            {
                form.put(path, (!new.trim().is_empty()).then(|| written(new.trim())));
            }
        });
    }

    fn number(&mut self, title: &str, path: &str, hint: &str) {
        self.entry(title, path, hint, typed);
    }

    fn text(&mut self, title: &str, path: &str) {
        self.entry(title, path, "", quoted);
    }

    fn numbers(&mut self, title: &str, path: &str, defaults: &[&str]) {
        self.row(title, |form| {
            for (index, default) in defaults.iter().enumerate() {
                let own = format!("{path}/{index}");
                let Some(new) =
                    field(form.ui, &format!("{}{own}", form.prefix), &form.shown(&own), default, 60.0)
                else {
                    continue;
                };
                let mut whole = Source(
                    form.source
                        .get(&format!("{}{path}", form.prefix))
                        .filter(|_| !form.shown(&own).is_empty())
                        .map_or(format!("({})", defaults.join(", ")), String::from),
                );
                whole.set(&index.to_string(), &typed(if new.trim().is_empty() { default } else { &new }));
                form.put(path, Some(whole.0));
            }
        });
    }

    fn switch(&mut self, title: &str, path: &str) {
        let mut is_on = self.shown(path) == "true";
        if self.ui.checkbox(&mut is_on, title).changed() {
            self.put(path, is_on.then(|| "true".into()));
        }
    }

    fn pair(&mut self, path: &str) {
        self.body_menu("Between", &format!("{path}/0"), false, |_| true);
        self.body_menu("and", &format!("{path}/1"), false, |_| true);
    }

    fn body_menu(&mut self, title: &str, path: &str, may_be_none: bool, is_able: fn(&Source) -> bool) {
        self.row(title, |form| {
            let (old, source) = (form.shown(path), form.source);
            let mut new = old.clone();
            ComboBox::from_id_salt(path)
                .width(theme::scaled(200.0))
                .selected_text(if old.is_empty() { "–" } else { &old })
                .show_ui(form.ui, |ui| {
                    if may_be_none {
                        ui.selectable_value(&mut new, String::new(), "–");
                    }
                    for name in source
                        .items("bodies")
                        .iter()
                        .filter(|body| is_able(body))
                        .filter_map(|body| body.shown("name"))
                    {
                        ui.selectable_value(&mut new, name.clone(), name);
                    }
                });
            if new != old {
                form.put(path, (!new.is_empty()).then(|| quoted(&new)));
            }
        });
    }
}
