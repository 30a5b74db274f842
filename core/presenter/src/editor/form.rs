//! The fields of one part of a lab file.

use forcelab_labfile::edit::{Part, Source, vector};
use forcelab_wording::text;

use super::field::{Edit, Field, FieldKind, Row};

/// What a part is called in a menu.
pub fn title(item: &Source, part: Part) -> String {
    let ends: Vec<_> =
        ["between/0", "between/1", "on"].into_iter().filter_map(|path| item.shown(path)).collect();
    let name = item.shown("name");
    match part.list {
        "bodies" => name.unwrap_or(text!(part_body, number = part.index + 1)),
        "sliders" => text!(part_slider, name = name.unwrap_or_default()),
        "readouts" => text!(part_readout, name = name.unwrap_or_default()),
        "events" => text!(part_event, name = name.unwrap_or_default()),
        _ => format!("{} {}", item.variant("").unwrap_or_default(), ends.join(" – ")),
    }
}

/// The names of a file's bodies, or only of its planes and grounds.
pub fn bodies(source: &Source, only_planes: bool) -> Vec<String> {
    let is_able = |body: &Source| !only_planes || matches!(body.variant("shape"), Some("Plane" | "Ground"));
    source.items("bodies").into_iter().filter(is_able).filter_map(|body| body.shown("name")).collect()
}

/// The form of a part, or of the scene's own settings if no part is given.
pub fn rows(source: &Source, part: Option<Part>) -> Vec<Row> {
    let mut form =
        Form { source, prefix: part.map_or(String::new(), |part| part.path("") + "/"), rows: Vec::new() };
    let Some(part) = part else {
        form.scene();
        return form.rows;
    };
    if !["forces", "joints"].contains(&part.list) {
        form.add(text!(form_name), "name", "", FieldKind::Name(part));
    }
    match part.list {
        "bodies" => form.body(part),
        "sliders" => {
            form.number(text!(form_value), "value", "");
            form.numbers(text!(form_range), "range", &["0", "1"]);
            form.text(text!(form_unit), "unit");
            form.rows.push(Row { title: text!(form_slider_use), fields: Vec::new() });
        }
        "readouts" => {
            form.text(text!(form_value), "value");
            form.text(text!(form_expected), "expected");
            form.text(text!(form_unit), "unit");
        }
        "events" => {
            match source.variant(&part.path("when")) {
                Some("Zero") => form.text(text!(form_zero_of), "when/0"),
                _ => form.pair("when"),
            }
            form.add(text!(form_stops), "stop", "", FieldKind::Switch);
        }
        _ => form.law(source.variant(&part.path("")).unwrap_or_default()),
    }
    form.rows
}

struct Form<'a> {
    source: &'a Source,
    /// What all the paths start with.
    prefix: String,
    rows: Vec<Row>,
}

const ZERO: &[&str] = &["0"; 3];

impl Form<'_> {
    fn scene(&mut self) {
        self.text(text!(form_title), "title");
        self.numbers(text!(form_gravity), "gravity", &["0", "-9.81", "0"]);
        self.number(text!(form_step), "dt", "1/240");
        self.number(text!(form_duration), "duration", "10");
        self.add(text!(form_pause), "view/pause", "", FieldKind::Switch);
        self.add(text!(form_wait), "view/wait", "", FieldKind::Switch);
        self.add(text!(form_notes), "notes", "", FieldKind::Notes);
    }

    fn body(&mut self, part: Part) {
        let shape = self.source.variant(&part.path("shape")).unwrap_or_default();
        match (shape, self.source.tilt_of(part)) {
            ("Sphere", _) => self.number(text!(form_radius), "shape/radius", ""),
            ("Cylinder", _) => {
                self.number(text!(form_radius), "shape/radius", "");
                self.number(text!(form_length), "shape/length", "");
            }
            ("Box" | "Wedge", _) => self.numbers(text!(form_size), "shape/size", &["1"; 3]),
            ("Plane", Some(tilt)) => {
                let field = Field { shown: tilt, ..self.field("shape/normal", "", FieldKind::Tilt) };
                self.rows.push(Row { title: text!(form_angle), fields: vec![field] });
            }
            ("Plane", None) => self.numbers(text!(form_normal), "shape/normal", &["0", "1", "0"]),
            ("Ground", _) => self.number(text!(form_hole), "shape/hole", ""),
            _ => {}
        }
        if let Some(shown) = self.source.slope_of(part).filter(|_| shape == "Wedge") {
            let field = Field { shown, ..self.field("shape/slope", "", FieldKind::Slope(part)) };
            self.rows.push(Row { title: text!(form_angle), fields: vec![field] });
        }
        let is_endless = ["Plane", "Ground"].contains(&shape);
        let moves = !is_endless && self.source.get(&part.path("fixed")) != Some("true");
        self.numbers(text!(form_position), "position", ZERO);
        if moves {
            self.numbers(text!(form_velocity), "velocity", ZERO);
        }
        if !is_endless {
            self.number(text!(form_mass), "mass", "1");
        }
        if shape != "Point" {
            self.number(text!(form_friction), "friction", &text!(form_friction_default));
            self.number(text!(form_restitution), "restitution", &text!(form_restitution_default));
            self.number(text!(form_static_friction), "static_friction", &text!(form_static_default));
        }
        if !is_endless {
            self.add(
                text!(form_stands_on),
                "on",
                "",
                FieldKind::Menu { values: bodies(self.source, true), is_optional: true },
            );
            self.add(text!(form_fixed), "fixed", "", FieldKind::Fixed);
            self.number(text!(form_charge), "charge", "0");
        }
        let can_turn = ["Box", "Cylinder", "Wedge", "Hull"].contains(&shape);
        if can_turn && self.source.get(&part.path("rotation")).is_some() {
            self.number(text!(form_turn), "rotation/degrees", "");
            self.numbers(text!(form_axis), "rotation/axis", &["0", "0", "1"]);
        } else if can_turn {
            self.add(text!(form_turn), "rotation/degrees", "0", FieldKind::FirstTurn);
        }
        if moves && shape != "Point" {
            self.numbers(text!(form_spin), "spin", ZERO);
        }
        if shape == "Sphere" || shape == "Cylinder" {
            self.number("I / mr²".into(), "inertia_factor", if shape == "Sphere" { "0.4" } else { "0.5" });
        }
        self.text(text!(form_colour), "color");
    }

    fn law(&mut self, kind: &str) {
        if ["Spring", "Rod", "Rope", "Pulley"].contains(&kind) {
            self.pair("between");
            self.number(text!(form_length), "length", &text!(form_length_default));
        }
        match kind {
            "Spring" => {
                self.number(text!(form_stiffness), "stiffness", "");
                self.number(text!(form_damping), "damping", "0");
            }
            "Rod" | "Rope" => {}
            "Pulley" => {
                self.numbers(text!(form_over), "over/0", ZERO);
                self.numbers(text!(form_and_over), "over/1", ZERO);
            }
            "Hinge" => {
                self.pair("between");
                self.numbers(text!(form_position), "at", ZERO);
                self.number(text!(form_hinge_friction), "friction", "0");
                self.number(text!(form_motor), "motor", &text!(form_motor_default));
            }
            "Track" => {
                self.body_menu(text!(form_on), "on", false);
                self.number(text!(form_friction), "friction", "0");
                self.longer_track();
            }
            "Push" => {
                self.body_menu(text!(form_on), "on", true);
                self.numbers(text!(form_force), "force", ZERO);
            }
            "Drag" => {
                self.body_menu(text!(form_only_on), "on", true);
                self.number(text!(form_linear), "linear", "0");
                self.number(text!(form_quadratic), "quadratic", "0");
            }
            "Gravitation" => {
                self.number("G".into(), "g", "6.674e-11");
                self.number(text!(form_softening), "softening", "0");
                self.number(text!(form_opening), "opening", "0");
            }
            "Coulomb" => self.number("k".into(), "k", "8.988e9"),
            "Field" => {
                self.numbers("E (V/m)".into(), "electric", ZERO);
                self.numbers("B (T)".into(), "magnetic", ZERO);
            }
            _ => self.rows.push(Row { title: text!(form_only_as_text), fields: Vec::new() }),
        }
    }

    /// Buttons that give a track one more point, in line with its last two, or take its last away.
    fn longer_track(&mut self) {
        let list = format!("{}through", self.prefix);
        let points = self.source.items(&list);
        let [.., before, last] = &points[..] else { return };
        let next = [0, 1, 2].map(|axis| {
            let [before, last] =
                [before, last].map(|point| point.get(&axis.to_string())?.parse::<f64>().ok());
            Some(((2.0 * last? - before?) * 1e9).round() / 1e9)
        });
        let more = next
            .iter()
            .copied()
            .collect::<Option<Vec<_>>>()
            .map(|next| Edit::Push(list.clone(), vector([next[0], next[1], next[2]])));
        let fewer = (points.len() > 2).then(|| Edit::Put(format!("{list}/{}", points.len() - 1), None));
        let button = |(title, edit): (String, Option<Edit>)| {
            Some(Field {
                path: format!("{list}/{title}"),
                shown: title,
                hint: String::new(),
                kind: FieldKind::Button(vec![edit?]),
            })
        };
        let fields =
            [(text!(track_more), more), (text!(track_fewer), fewer)].into_iter().filter_map(button).collect();
        self.rows.push(Row { title: String::new(), fields });
    }

    fn field(&self, path: &str, hint: &str, kind: FieldKind) -> Field {
        Field::of(self.source, &format!("{}{path}", self.prefix), hint, kind)
    }

    fn add(&mut self, title: String, path: &str, hint: &str, kind: FieldKind) {
        self.rows.push(Row { title, fields: vec![self.field(path, hint, kind)] });
    }

    fn number(&mut self, title: String, path: &str, hint: &str) {
        self.add(title, path, hint, FieldKind::Number);
    }

    fn text(&mut self, title: String, path: &str) {
        self.add(title, path, "", FieldKind::Text);
    }

    fn numbers(&mut self, title: String, path: &str, defaults: &'static [&'static str]) {
        let field = |index| {
            self.field(&format!("{path}/{index}"), defaults[index], FieldKind::Component { index, defaults })
        };
        let fields = (0..defaults.len()).map(field).collect();
        self.rows.push(Row { title, fields });
    }

    fn body_menu(&mut self, title: String, path: &str, is_optional: bool) {
        self.add(title, path, "", FieldKind::Menu { values: bodies(self.source, false), is_optional });
    }

    fn pair(&mut self, path: &str) {
        self.body_menu(text!(form_between), &format!("{path}/0"), false);
        self.body_menu(text!(form_and), &format!("{path}/1"), false);
    }
}
