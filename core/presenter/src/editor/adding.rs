//! New bodies, forces, joints, sliders, readouts and events, with first values that suit the scene.

use forcelab_labfile::edit::{Part, Piece, Source, quoted, vector};
use forcelab_sdk::Vec3;
use forcelab_sim::Frame;
use forcelab_sim::figures::significant;
use forcelab_wording::text;

use crate::numbers::{round_below, rounded};
use crate::scene::{View, bodies};

/// What people call a piece.
pub fn piece_name(piece: Piece) -> String {
    match piece {
        Piece::Ball => text!(piece_ball),
        Piece::Block => text!(piece_block),
        Piece::Ramp => text!(piece_ramp),
        Piece::Floor => text!(piece_floor),
        Piece::Wall => text!(piece_wall),
        Piece::Anchor => text!(piece_anchor),
    }
}

/// Adds a piece at a free place in the middle of the view. If it `snaps`, a ball or a block stands on the
/// last plane.
pub fn add_piece(source: &mut Source, piece: Piece, start: &Frame, view: &View, snaps: bool) -> Part {
    let size = round_below(0.07 * view.size());
    let middle = view.camera.focus().map(|coordinate| rounded(coordinate, size));
    let plane =
        start.fixed.iter().filter(|view| view.body.shape().is_endless()).max_by_key(|view| view.order);
    let plane = plane.filter(|_| snaps && matches!(piece, Piece::Ball | Piece::Block));
    let is_free = |place: &Vec3| {
        let landed = plane.map_or(*place, |plane| bodies::foot(&plane.body, *place).0);
        start.bodies().all(|view| view.body.shape().is_endless() || view.body.distance_to(landed).0 > size)
    };
    let mut row = (0..100).map(|count| middle + Vec3::x() * (2.0 * size * f64::from(count)));
    let place = match piece {
        Piece::Ramp | Piece::Floor => Vec3::zeros(),
        Piece::Anchor => middle + Vec3::y() * (4.0 * size),
        _ => row.find(is_free).unwrap_or(middle),
    };
    let on = plane.and_then(|plane| source.shown(&format!("bodies/{}/name", plane.order)));
    let part = source.add_body(piece, place.map(|coordinate| rounded(coordinate, size)), size);
    source.put(&part.path("on"), on.as_deref().map(quoted).as_deref());
    part
}

/// A part other than a body that can be added to a scene.
pub struct Addition {
    /// What a menu calls it.
    pub title: String,
    /// Its text in the lab file. There is none while the scene lacks the bodies that it needs.
    pub text: Option<String>,
    list: &'static str,
    /// What its name starts with. A force or a joint has no name.
    name: &'static str,
}

impl Addition {
    pub(super) fn add_to(&self, source: &mut Source) -> Option<Part> {
        let (list, text) = (self.list, self.text.as_ref()?);
        Some(if self.name.is_empty() {
            Part { list, index: source.push(list, text) }
        } else {
            source.add_named(list, self.name, text)
        })
    }
}

/// Lists the additions. Whatever joins two bodies starts between the selected body and the last other one.
pub fn additions(source: &Source, selected: Option<Part>, start: &Frame, view: &View) -> Vec<Addition> {
    let (bodies, selected) =
        (source.items("bodies"), selected.filter(|part| part.list == "bodies").map(|part| part.index));
    let is_plane = |index: usize| bodies[index].variant("shape") == Some("Plane");
    let mut order: Vec<_> = (0..bodies.len()).rev().collect();
    order.sort_by_key(|index| {
        (is_plane(*index) || bodies[*index].get("fixed") == Some("true"), Some(*index) != selected)
    });
    let names: Vec<_> =
        order.into_iter().filter_map(|index| Some((bodies[index].shown("name")?, is_plane(index)))).collect();
    let first = names.first().map(|(name, _)| name);
    let other = |wants_plane: bool| {
        names.iter().skip(1).min_by_key(|(_, is_plane)| *is_plane != wants_plane).map(|(name, _)| name)
    };
    let pair = |wants_plane| Some(format!("{}, {}", quoted(first?), quoted(other(wants_plane)?)));
    let formula = |part: &str| Some(quoted(&format!("{}.{part}", first?)));
    let place = |name: Option<&String>| Some(start.body(name?)?.body.position);
    let places = place(first).zip(place(other(false)));
    // With a length of its own, a spring is stretched when its body is dragged.
    let length =
        places.map_or(String::new(), |(a, b)| format!(", length: {}", significant((a - b).norm(), 3)));
    let pulley = pair(false).zip(places).map(|(pair, (a, b))| {
        let height = a.y.max(b.y) + round_below(0.3 * view.size());
        format!(
            "Pulley(between: ({pair}), over: ({}))",
            [a, b].map(|end| vector([end.x, height, end.z])).join(", ")
        )
    });
    let spring = pair(false).map(|pair| format!("Spring(between: ({pair}), stiffness: 20{length})"));
    let speed = formula("speed").map(|value| format!("value: {value}, unit: \"m/s\""));
    let all = [
        (text!(add_spring), "forces", "", spring),
        (text!(add_rod), "joints", "", pair(false).map(|pair| format!("Rod(between: ({pair}))"))),
        (text!(add_rope), "joints", "", pair(false).map(|pair| format!("Rope(between: ({pair}))"))),
        (text!(add_pulley), "joints", "", pulley),
        (
            text!(add_push),
            "forces",
            "",
            first.map(|name| format!("Push(on: {}, force: (1, 0, 0))", quoted(name))),
        ),
        (text!(add_drag), "forces", "", Some("Drag(linear: 0.1)".into())),
        (text!(add_gravitation), "forces", "", Some("Gravitation()".into())),
        (text!(add_coulomb), "forces", "", Some("Coulomb()".into())),
        (text!(add_field), "forces", "", Some("Field(magnetic: (0, 0, 1))".into())),
        (text!(add_slider), "sliders", "value", Some("value: 1, range: (0, 10)".into())),
        (text!(add_readout), "readouts", "reading", speed),
        (text!(add_gate), "events", "gate", formula("x - 1").map(|value| format!("when: Zero({value})"))),
        (text!(add_impact), "events", "impact", pair(true).map(|pair| format!("when: Impact({pair})"))),
    ];
    all.into_iter().map(|(title, list, name, text)| Addition { title, text, list, name }).collect()
}
