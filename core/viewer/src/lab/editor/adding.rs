//! Adding a body, force, joint, slider, readout or event, with first values that suit the scene.

use egui::{Button, Ui};
use forcelab_labfile::edit::{Part, Piece, Source, quoted, vector};
use forcelab_sdk::Vec3;
use forcelab_sim::figures::significant;

use crate::bodies;
use crate::lab::LabScreen;
use crate::rounding::{round_below, rounded};

impl LabScreen {
    /// It goes at a free place in the middle of the view, and on the last plane if there is one.
    pub(super) fn add_piece(&mut self, piece: Piece) {
        let (Some(run), Some(view)) = (self.playback.run(), &self.view) else { return };
        let size = round_below(0.07 * view.size());
        let middle = view.camera.focus().map(|coordinate| rounded(coordinate, size));
        let start = &run.reel.frames()[0];
        let plane =
            start.fixed.iter().filter(|view| view.body.shape().is_endless()).max_by_key(|view| view.order);
        let plane = plane.filter(|_| self.editor.snaps && matches!(piece, Piece::Ball | Piece::Block));
        let is_free = |place: &Vec3| {
            let landed = plane.map_or(*place, |plane| bodies::foot(&plane.body, *place).0);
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
                place.map(|coordinate| rounded(coordinate, size)),
                size,
            ));
            source.put(&part.path("on"), on.as_deref().map(quoted).as_deref());
        });
        self.editor.part = added;
    }

    /// What joins bodies starts between the selected one and the last other.
    pub(super) fn add_menu(&mut self, ui: &mut Ui) {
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
        let height = places[0].y.max(places[1].y) + round_below(0.3 * self.view.as_ref()?.size());
        let over = places.map(|place| vector([place.x, height, place.z]));
        Some(format!("Pulley(between: ({}, {}), over: ({}))", quoted(a), quoted(b), over.join(", ")))
    }
}
